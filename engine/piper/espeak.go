package piper

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// languageSwitch is how espeak-ng marks a foreign word, as in "(en)".
var languageSwitch = regexp.MustCompile(`\([\w-]+\)`)

// runEspeak returns the IPA for one clause of [plain] text, which goes in on
// standard input so that it can never be an option.
func runEspeak(ctx context.Context, program, language, words string) (string, error) {
	if program == "" {
		return "", errors.New("the program was not found")
	}
	cmd := exec.CommandContext(ctx, program, "-q", "--ipa", "-b", "1", "-v", language, "--stdin")
	cmd.Stdin = strings.NewReader(words + "\n")
	cmd.WaitDelay = 5 * time.Second
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("%w: %s", err, strings.TrimSpace(string(exit.Stderr)))
	}
	if err != nil {
		return "", err
	}
	return strings.Join(strings.Fields(languageSwitch.ReplaceAllString(string(out), "")), " "), nil
}
