package install

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	homeVariable = "VOICEAGENT_HOME"
	maxValue     = 4000 // bytes; escaped, it still fits one line of a batch file
	notice       = "Browsers run this to start VoiceAgent. Installing again rewrites it."
)

var (
	validName  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,99}$`)
	secretName = regexp.MustCompile(`(?i)(^|_)(KEY|TOKEN|SECRET|PASSWORD)$`)

	shellEscaper = strings.NewReplacer(`'`, `'\''`)
	// Values are escaped rather than quoted, as nothing escapes a quote inside quotes.
	batchEscaper = strings.NewReplacer(
		"%", "%%", "^", "^^", `"`, `^"`, "&", "^&", "|", "^|", "<", "^<", ">", "^>", "(", "^(", ")", "^)")
)

// launcherScript returns the script that gives the host its environment.
func (in installation) launcherScript(extra map[string]string) ([]byte, error) {
	env := map[string]string{}
	maps.Copy(env, extra)
	env[homeVariable] = in.home
	for name, value := range env {
		if err := checkVariable(name, value); err != nil {
			return nil, err
		}
	}
	if in.windows {
		return batchScript(env), nil
	}
	return shellScript(in.binary(), env), nil
}

func checkVariable(name, value string) error {
	switch {
	case !validName.MatchString(name):
		return fmt.Errorf("%.100q cannot be the name of an environment variable", name)
	case secretName.MatchString(name):
		return fmt.Errorf("%s looks like a secret, which does not belong in the launcher", name)
	case len(value) > maxValue || !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
		return fmt.Errorf("%s must be one line of UTF-8 text, of at most %d bytes. Change it and install again.", name, maxValue)
	}
	return nil
}

func shellScript(binary string, env map[string]string) []byte {
	script := []byte("#!/bin/sh\n# " + notice + "\n")
	for _, name := range slices.Sorted(maps.Keys(env)) {
		script = fmt.Appendf(script, "export %s='%s'\n", name, shellEscaper.Replace(env[name]))
	}
	return fmt.Appendf(script, "exec '%s' host \"$@\"\n", shellEscaper.Replace(binary))
}

func batchScript(env map[string]string) []byte {
	lines := []string{
		"@echo off",
		"rem " + notice,
		"setlocal DisableDelayedExpansion",
		// The lines that follow are UTF-8. chcp must not touch the protocol's pipes.
		`"%SystemRoot%\System32\chcp.com" 65001 <nul >nul 2>nul`,
	}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		lines = append(lines, "set "+name+"="+batchEscaper.Replace(env[name]))
	}
	// On one line, or cmd would come back to read on in a file that an upgrade may have replaced.
	lines = append(lines, `"%~dp0voiceagent.exe" host %* & exit /b`, "")
	return []byte(strings.Join(lines, "\r\n"))
}
