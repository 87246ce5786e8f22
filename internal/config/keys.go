package config

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxValueBytes = 20_000

// A Key is one setting.
type Key struct {
	Name    string
	Default any // a string, bool, int64 or float64
	Help    string

	read func(text string) (any, error) // its error says what is wanted
}

// Keys lists every setting.
var Keys = []Key{
	{"engine", "", "local, openrouter or chatgpt; empty means openrouter if there is a key", oneOf("local", "openrouter", "chatgpt")},
	{"language", "auto", "the language you speak, such as en or de", languageCode},
	{"theme", "system", "light, dark or system, for the extension's pages", oneOf("system", "light", "dark")},

	{"listen.provider", "", "what transcribes; empty follows the engine", lowerCase},
	{"listen.model", "", "its model; empty means its default", plain},
	{"listen.url", "", "its address, if not the usual one", address},
	{"listen.draft", true, "start on local Whisper's transcript, where it is installed", onOff},
	{"reason.provider", "", "what answers; empty follows the engine", lowerCase},
	{"reason.model", "", "its model; empty means its default", plain},
	{"reason.url", "", "its address, if not the usual one", address},
	{"reason.immediate", true, "answer immediately, without reasoning first", onOff},
	{"reason.see_page", true, "send the open page with each question", onOff},
	{"vision.provider", "", "what describes pictures for a model that cannot see; empty follows reason.provider", lowerCase},
	{"vision.model", "", "its model; empty means none", plain},
	{"speak.provider", "", "what speaks; empty follows the engine", lowerCase},
	{"speak.model", "", "its model; empty means its default", plain},
	{"speak.voice", "", "one of that model's voices", plain},
	{"speak.url", "", "its address, if not the usual one", address},
	{"speak.speed", 1.0, "the pace of speech", speed},

	{"chatgpt.live", true, "talk through a GPT-Live call; off, this machine listens and speaks", onOff},
	{"chatgpt.live_model", "gpt-live-1-codex", "the call's model", plain},
	{"chatgpt.voice", "cove", "the call's voice: arbor, breeze, cove, ember, juniper, maple, sol, spruce or vale", lowerCase},
	{"chatgpt.fallback_model", "gpt-5.6-terra", "what answers if the account lacks reason.model; none for nothing", plain},
	{"chatgpt.effort", "", "how much the model thinks; empty means low with reason.immediate, else high", oneOf("none", "minimal", "low", "medium", "high", "xhigh", "max")},
	{"chatgpt.auth_url", "https://auth.openai.com", "the address that signs you in", guardedAddress},
	{"chatgpt.base_url", "https://chatgpt.com/backend-api/codex", "the address of calls and answers", guardedAddress},

	{"turn.mode", "open", "open, or push for push-to-talk", oneOf("open", "push")},
	{"turn.patience_ms", int64(0), "more milliseconds of silence before your turn ends", wholeNumber(0, 5000)},

	{"wake.phrase", "hey browser", "what wakes the agent", wakePhrase},
	{"wake.with_browser", false, "start asleep whenever the browser starts", onOff},
	{"wake.over_sound", true, "need the wake phrase while a tab plays sound", onOff},
	{"idle.minutes", int64(10), "time with no turn before the session rests", wholeNumber(1, 1440)},
	{"idle.action", "", "stop or sleep; empty means sleep if it starts with the browser", oneOf("stop", "sleep")},

	{"dictation.vocabulary", "", "your own names and terms, with commas between them", anyText},

	{"pill.show", true, "show the state and captions on the page, and warn before leaving one that the agent works on", onOff},

	{"audio.input", "", "the browser's id of a microphone", plain},
	{"audio.output", "", "the browser's id of a speaker", plain},
	{"audio.sensitivity", int64(50), "0 for a loud room to 100 for a soft voice", wholeNumber(0, 100)},

	{"reminders.sound", true, "play a sound with a task's reminder", onOff},

	{"privacy.no_retention", false, "keep to providers that store no data", onOff},
	{"privacy.local_only", false, "lock every stage to this machine", onOff},

	{"sites.blocked", "", "sites that the agent neither reads nor opens", sites},
	{"sites.read_only", "", "sites that it reads but does not act on", sites},
	{"sites.trusted", "", "sites where final actions other than payment ask nothing", sites},
	{"sites.own_click", "", `sites where your own "click Send" is its approval`, sites},

	{clientsKey, "", "the MCP clients that may use your tabs, speaker and microphone", clientNames},

	{"search.provider", "", "openrouter, duckduckgo, wikipedia or searxng; empty follows search.url, then the engine", oneOf("openrouter", "duckduckgo", "wikipedia", "searxng")},
	{"search.url", "", "the address of your own SearXNG", address},
	{"image.model", "", "the OpenRouter model that makes pictures; empty means its default", plain},

	{"workspace.folder", "", "the folder whose files the agent reads and writes; empty means its own", path},
	{"workspace.quota_mb", int64(500), "megabytes that the folder may grow to", wholeNumber(1, 1_000_000)},

	{"limits.turns_per_minute", int64(12), "spoken requests to the model in one minute", wholeNumber(1, 600)},
	{"limits.steps", int64(16), "rounds of tool calls for one request", wholeNumber(1, 200)},
	{"limits.seconds", int64(120), "time for one request", wholeNumber(1, 3600)},
	{"limits.spend", 0.25, "US dollars on the model for one request", dollars},
	{"limits.daily_spend", 0.0, "US dollars on all paid requests in one day; 0 for no cap", dollarsOrNone},

	{"history.keep_days", int64(0), "days after its last turn that a chat is deleted, unless pinned; 0 keeps all", wholeNumber(0, 36500)},

	{"local.source", "", "a folder to take models from instead of the network", path},
	{"local.runtime", "", "your own ONNX Runtime library", path},
	{"local.espeak", "", "your own espeak-ng program", path},
}

// Lookup returns the key with a name.
func Lookup(name string) (Key, error) {
	i := slices.IndexFunc(Keys, func(k Key) bool { return k.Name == name })
	if i < 0 {
		return Key{}, fmt.Errorf("There is no setting %.60q. `voiceagent config list` shows them all.", name)
	}
	return Keys[i], nil
}

// parse returns nil for empty text.
func (k Key) parse(text string) (any, error) {
	switch text = strings.TrimSpace(text); {
	case text == "":
		return nil, nil
	case len(text) > maxValueBytes:
		return nil, fmt.Errorf("The value for %s is over the limit of %d bytes.", k.Name, maxValueBytes)
	case strings.ContainsFunc(text, unicode.IsControl), !utf8.ValidString(text):
		return nil, fmt.Errorf("The value for %s must be one line of text.", k.Name)
	}
	value, err := k.read(text)
	if err != nil {
		// The value is not quoted: it may be a key pasted in the wrong place.
		return nil, fmt.Errorf("The value for %s must be %w.", k.Name, err)
	}
	return value, nil
}
