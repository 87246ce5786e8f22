package stages

import (
	"cmp"
	"slices"

	"github.com/voiceagent/voiceagent/internal/assets"
	"github.com/voiceagent/voiceagent/internal/config"
)

// localListener returns the Whisper that can listen beside a stage elsewhere:
// the default size, or another if only that is installed. It also returns what Whisper lacks.
func (p Plan) localListener() (Choice, []assets.Need) {
	size := ""
	for _, m := range p.Store.Catalog() {
		if m.Kind == assets.Whisper && m.Installed && (size == "" || m.Name == assets.DefaultWhisper) {
			size = m.Name
		}
	}
	// None of these can fail: the values are the catalog's, and the rest has made a plan before.
	p.Settings, _ = p.Settings.With("listen.provider", Whisper)
	p.Settings, _ = p.Settings.With("listen.model", cmp.Or(size, assets.DefaultWhisper))
	choice, _ := p.choose(config.Listen)
	needs, _ := p.Store.Needs(choice.Model, "")
	return choice, needs
}

// sleepNeeds lists what is missing for hearing the wake phrase on this machine,
// if the settings have sessions sleep.
func (p Plan) sleepNeeds() []assets.Need {
	s := p.Settings
	sleeps := s.Bool("wake.with_browser") || s.Text("idle.action") == "sleep"
	switch local := p.Choice(config.Listen).Local; {
	case !sleeps || s.Text("turn.mode") == "push":
		return nil
	case local && p.Live():
		return p.Needs(config.Listen)
	case local:
		return nil
	}
	_, needs := p.localListener()
	have := p.Needs(config.Stages...) // a local voice needs the runtime too
	return slices.DeleteFunc(needs, func(need assets.Need) bool {
		return slices.ContainsFunc(have, func(n assets.Need) bool { return n.Title == need.Title })
	})
}
