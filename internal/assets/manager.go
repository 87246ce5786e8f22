package assets

import (
	"context"
	"os"
	"slices"
	"strings"
)

// A manager is a system's package manager.
type manager struct {
	name        string
	install     string // its arguments, before the package
	refresh     string // those that renew its lists, if installing does not
	root        bool   // it must run as root
	espeak, pip string // its names for those packages

	path string
}

var managers = []manager{
	{name: "apt-get", install: "install -y", refresh: "update", root: true, espeak: espeakName, pip: "python3-pip"},
	{name: "dnf", install: "install -y", root: true, espeak: espeakName, pip: "python3-pip"},
	{name: "pacman", install: "-S --needed --noconfirm", root: true, espeak: espeakName, pip: "python-pip"},
	{name: "zypper", install: "--non-interactive install", root: true, espeak: espeakName, pip: "python3-pip"},
	{name: "apk", install: "add", refresh: "update", root: true, espeak: espeakName, pip: "py3-pip"},
	{name: "brew", install: "install", espeak: espeakName, pip: "python"},
	{
		name: "winget", install: "install --accept-source-agreements --accept-package-agreements --exact --id",
		espeak: "eSpeak-NG.eSpeak-NG", pip: "Python.Python.3.12",
	},
}

var isRoot = os.Geteuid() == 0

func findManager() (manager, bool) {
	for _, m := range managers {
		var ok bool
		if m.path, ok = findProgram(m.name); ok {
			return m, true
		}
	}
	return manager{}, false
}

func (m manager) needsSudo() bool { return m.root && !isRoot }

// command is what the user would type to install a package.
func (m manager) command(pkg string) string {
	command := m.name + " " + m.install + " " + pkg
	if m.needsSudo() {
		return "sudo " + command
	}
	return command
}

func (m manager) installPackage(ctx context.Context, pkg string, terminal *Terminal) error {
	program := []string{m.path}
	if m.needsSudo() {
		sudo, _ := findProgram("sudo")
		program = []string{sudo, "-n", m.path}
		if terminal != nil {
			program = []string{sudo, m.path}
			// Ask once: a refused password is no reason to renew the lists and ask again.
			if err := run(ctx, "", terminal, sudo, "-v"); err != nil {
				return err
			}
		}
	}
	do := func(args string) error {
		return run(ctx, "", terminal, slices.Concat(program, strings.Fields(args))...)
	}
	err := do(m.install + " " + pkg)
	if err != nil && m.refresh != "" && do(m.refresh) == nil {
		// A fresh system has no lists yet, and an idle one has stale ones.
		err = do(m.install + " " + pkg)
	}
	return err
}
