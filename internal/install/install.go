// Package install puts the program and the extension in the home folder, and
// tells browsers how to start the host.
//
// Every file is replaced in one step, so a browser sees the old or the new,
// never a part. Installs and uninstalls of one home folder take turns, and one
// that is cut short is mended by the next. Settings, keys and models are never
// touched.
package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/ownerdir"
)

// Options says what to install for.
type Options struct {
	// Browsers is the result of browsers.Find, or one browsers.Profile. Those
	// registered by an earlier install stay registered.
	Browsers []browsers.Browser
	// Env is what the launcher sets besides VOICEAGENT_HOME, in place of what an
	// earlier install set. It must hold no secret.
	Env map[string]string
	// Runtime is the path of an ONNX Runtime to copy beside the installed program.
	// With none, one that an earlier install copied stays.
	Runtime string
}

// A Report says what [Install] did.
type Report struct {
	Extension  string // the folder for a browser to load
	Guide      string // the address of a page on loading it by hand
	Changed    bool   // the program, runtime, launcher or extension is new, so a running host is out of date
	Registered []Registration
	Skipped    []error // why each of the other browsers was left out
}

// Install installs the running program in home, or upgrades what is there.
//
// A browser that cannot be registered with is listed in the report. If that
// leaves none, the files are still installed and the error says why.
func Install(ctx context.Context, home string, o Options) (Report, error) {
	return at(home).install(ctx, o)
}

func (in installation) install(ctx context.Context, o Options) (Report, error) {
	launcher, err := in.launcherScript(o.Env)
	if err != nil {
		return Report{}, err
	}
	if err := ownerdir.Make(in.home); err != nil {
		return Report{}, err
	}
	unlock, err := in.lock(ctx)
	if err != nil {
		return Report{}, err
	}
	defer unlock()
	previous, err := in.readRecord()
	if errors.Is(err, config.ErrNewer) { // a missing or damaged one is replaced
		return Report{}, err
	}
	if err := in.checkExtensionDirIsOurs(); err != nil {
		return Report{}, err
	}

	// The record comes first, so that uninstall knows of whatever follows.
	wanted, skipped := plan(o.Browsers)
	library, err := in.makeWayForRuntime(previous.Runtime, o.Runtime)
	if err != nil {
		return Report{}, err
	}
	if err := in.writeRecord(record{Env: o.Env, Runtime: library, Registrations: in.merge(previous.Registrations, wanted)}); err != nil {
		return Report{}, err
	}
	changed, err := in.writeFiles(launcher, o.Runtime)
	if err != nil {
		return Report{}, fmt.Errorf("installing in %s: %w", in.home, err)
	}

	report := Report{Extension: in.extensionDir(), Guide: in.guideURL(), Changed: changed, Skipped: skipped}
	for _, r := range wanted {
		if r.TakenFrom, err = in.register(r.Location); err != nil {
			report.Skipped = append(report.Skipped, fmt.Errorf("registering with %s: %w", r.Browser, err))
			continue
		}
		report.Registered = append(report.Registered, r)
	}
	switch {
	case len(report.Registered) > 0:
		return report, nil
	case len(report.Skipped) > 0:
		return report, errors.Join(report.Skipped...)
	default:
		return report, browsers.ErrNone
	}
}

func (in installation) writeFiles(launcher []byte, runtime string) (changed bool, err error) {
	if err := os.MkdirAll(in.binDir(), 0o700); err != nil {
		return false, err
	}
	for _, write := range []func() (bool, error){
		// A new host tells an old extension to reload, so the new files must be there first.
		in.writeExtension,
		func() (bool, error) { return in.copyRuntime(runtime) },
		func() (bool, error) { return in.copyCode(runningProgram(), in.binary()) },
		func() (bool, error) { return in.writeFile(in.launcher(), launcher, 0o700) },
	} {
		wrote, err := write()
		if err != nil {
			return false, err
		}
		changed = changed || wrote
	}
	return changed, in.writeGuide()
}

// plan returns the registrations that the browsers need, and why any cannot have one.
func plan(found []browsers.Browser) (wanted []Registration, skipped []error) {
	for _, b := range found {
		if err := b.Usable(); err != nil {
			skipped = append(skipped, err)
			continue
		}
		if len(b.HostLocations) == 0 {
			skipped = append(skipped, fmt.Errorf("Where %s keeps its data is not known. Name that folder with --user-data-dir.", b.Name))
		}
		for _, location := range b.HostLocations {
			wanted = append(wanted, Registration{Browser: b.Name, Location: location})
		}
	}
	return wanted, skipped
}

// merge adds to wanted the earlier registrations that still lead here.
func (in installation) merge(earlier, wanted []Registration) []Registration {
	kept := slices.DeleteFunc(earlier, func(r Registration) bool {
		ours, err := in.owns(r.Location)
		return slices.Contains(wanted, r) || err == nil && !ours
	})
	return append(kept, wanted...)
}
