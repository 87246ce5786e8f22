package localmodel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// An Ollama is one Ollama server, which may be yet to install.
type Ollama struct {
	URL string

	// Dir holds the program if micromamba installed it, and the log of a server that was started here.
	Dir string

	// SystemDirs are searched for programs after PATH, which a browser's host may lack.
	SystemDirs []string

	// Cloud lets a server that is started here reach Ollama's cloud.
	Cloud bool

	// Hub stands in for https://huggingface.co.
	Hub string

	// Client, if set, carries the requests to the server.
	Client *http.Client
}

// SystemDirs returns where this system's installers put Ollama and the package managers.
func SystemDirs() []string {
	if runtime.GOOS == "windows" {
		local := os.Getenv("LOCALAPPDATA")
		return []string{filepath.Join(local, "Programs", "Ollama"), filepath.Join(local, "Microsoft", "WindowsApps")}
	}
	return []string{"/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/home/linuxbrew/.linuxbrew/bin", "/Applications/Ollama.app/Contents/Resources"}
}

func (o Ollama) prefix() string { return filepath.Join(o.Dir, "conda") }

// Program returns the absolute path of ollama, or "" if it is not installed.
func (o Ollama) Program() string {
	return cmp.Or(o.find("ollama"), findIn("ollama", filepath.Join(o.prefix(), "bin"), filepath.Join(o.prefix(), "Library", "bin")))
}

func (o Ollama) find(name string) string {
	return findIn(name, append(filepath.SplitList(os.Getenv("PATH")), o.SystemDirs...)...)
}

func findIn(name string, dirs ...string) string {
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// An Installer is a package manager that is present, and the arguments with which it installs Ollama.
type Installer struct {
	Title string
	Bytes int64 // roughly, to download

	program string
	args    []string
}

// Installer returns the way to install Ollama here. None of them needs an administrator.
func (o Ollama) Installer() (Installer, bool) {
	for _, in := range []Installer{
		{"Homebrew", 40e6, "brew", []string{"install", "ollama"}},
		{"winget", 2000e6, "winget", []string{"install", "--accept-source-agreements", "--accept-package-agreements", "--silent", "--exact", "--id", "Ollama.Ollama"}},
		{"micromamba", 25e6, "micromamba", []string{"create", "--yes", "--quiet", "--prefix", o.prefix(), "--override-channels", "--channel", "conda-forge", "ollama=*=cpu*"}},
	} {
		if in.program = o.find(in.program); in.program != "" {
			return in, true
		}
	}
	return Installer{}, false
}

// Install installs the program, unless it is there.
func (o Ollama) Install(ctx context.Context, in Installer) error {
	if o.Program() != "" {
		return nil
	}
	if err := os.MkdirAll(o.Dir, 0o700); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, in.program, in.args...)
	cmd.WaitDelay = time.Second // its children may hold the pipes open
	output, err := cmd.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case o.Program() != "":
		return nil
	case err == nil:
		err = errors.New("it is still not in any of the usual folders")
	default:
		err = fmt.Errorf("%w: %s", err, lastLine(output))
	}
	return fmt.Errorf("%s could not install Ollama (%w). Install it from ollama.com, then run `voiceagent setup`.", in.Title, err)
}

func lastLine(output []byte) string {
	text := strings.TrimSpace(string(output))
	return fmt.Sprintf("%.300s", text[strings.LastIndexByte(text, '\n')+1:])
}
