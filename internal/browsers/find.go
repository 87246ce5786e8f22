package browsers

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Find lists the browsers whose program or data is on this machine, best
// first. It includes those that are not [Browser.Usable].
func Find() []Browser { return thisSystem().find() }

func (s system) find() []Browser {
	var found []Browser
	for _, p := range catalog {
		b := s.describe(p)
		b.Program, b.Sandbox = s.bestProgram(p.editions[s.goos])
		// The folder alone proves nothing: installers of other hosts create it.
		if b.UserDataDir != "" && (b.Program != "" || exists(filepath.Join(b.UserDataDir, "Local State"))) {
			found = append(found, b)
		}
	}
	return found
}

// bestProgram prefers a copy outside any sandbox.
func (s system) bestProgram(e edition) (program string, sandbox Sandbox) {
	for _, candidate := range e.programs {
		path := s.locate(candidate)
		if path == "" {
			continue
		}
		confinement := s.sandboxOf(path)
		if confinement == "" {
			return path, ""
		}
		if program == "" {
			program, sandbox = path, confinement
		}
	}
	return program, sandbox
}

func (s system) describe(p product) Browser {
	e := p.editions[s.goos]
	b := Browser{
		Name: p.name, UserDataDir: s.expand(e.data), ExtensionsPage: p.extensionsPage, HonoursFlag: p.honoursFlag,
		goos: s.goos, handlers: e.handlers,
	}
	if s.goos == "windows" {
		b.HostLocations = append(b.HostLocations, e.hosts...)
	} else if b.UserDataDir != "" {
		b.HostLocations = []string{filepath.Join(b.UserDataDir, hostsFolder)}
		for _, folder := range e.hosts {
			b.HostLocations = append(b.HostLocations, s.expand(folder))
		}
	}
	return b
}

// Named returns the browser that the user asked for: by a name such as "brave",
// by a command on PATH or by path. A program that it does not recognise is
// taken to behave as Chromium, and needs [Browser.WithUserDataDir].
func Named(name string) (Browser, error) { return thisSystem().named(name) }

func (s system) named(name string) (Browser, error) {
	for _, b := range s.find() {
		if strings.EqualFold(b.Name, name) && b.Program != "" {
			return b, nil
		}
	}
	program, err := exec.LookPath(name)
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return Browser{}, fmt.Errorf("There is no browser %q on this machine. Give the full path of its program.", name)
	}
	b := s.recognise(program)
	b.Program, b.Sandbox = program, s.sandboxOf(program)
	return b, nil
}

func (s system) recognise(program string) Browser {
	for _, p := range catalog {
		for _, candidate := range p.editions[s.goos].programs {
			if candidate == filepath.Base(program) || s.locate(candidate) == program {
				return s.describe(p)
			}
		}
	}
	return s.unknown(filepath.Base(program))
}
