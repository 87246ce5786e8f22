package tools

import (
	"slices"
	"strings"
)

// A key is a key press, in lower case.
type key struct {
	name      string
	modifiers []string
}

// keyOf reads a key such as "Control+Enter".
func keyOf(text string) key {
	parts := strings.Split(strings.ToLower(text), "+")
	k := key{parts[len(parts)-1], parts[:len(parts)-1]}
	if k.name == "return" || k.name == "numpadenter" {
		k.name = "enter"
	}
	return k
}

func (k key) holds(modifiers ...string) bool {
	return slices.ContainsFunc(k.modifiers, func(m string) bool { return slices.Contains(modifiers, m) })
}

// riskAsShortcut judges a key that activates no control.
func (k key) riskAsShortcut(inField bool) risk {
	command := k.holds("control", "meta")
	switch {
	case command && k.name == "v", k.holds("shift") && k.name == "insert":
		return pastes
	case command && k.name == "d", k.name == "#" && !inField: // as in Outlook and Gmail
		return deletes
	case k.holds("alt") && len(k.name) == 1, k.name == "!" && !inField: // an access key; reporting spam
		return unknown
	default:
		return harmless
	}
}

func isEraser(name string) bool { return name == "delete" || name == "backspace" }

func (c Click) isField() bool {
	return c.Role == "textbox" || c.Role == "searchbox" || c.Role == "combobox" || c.Role == "spinbutton"
}

// riskOfKey judges a key press, unless it is the same as a click on the control.
func (c Click) riskOfKey() (r risk, decided bool) {
	k := keyOf(c.Key)
	shifted := slices.Equal(k.modifiers, []string{"shift"})
	switch {
	case isEraser(k.name) && c.isField():
		return harmless, true
	case isEraser(k.name):
		return deletes, true
	case k.name != "enter":
		return harmless, false
	case c.isField():
		return c.riskOfEnter(shifted), true
	case len(k.modifiers) > 0 && !shifted && !c.sendsRequest() && c.has("draft"): // the usual shortcut to send
		return sends, true
	default:
		return harmless, false
	}
}

// riskOfEnter judges Enter in a field that has no button to speak for it.
func (c Click) riskOfEnter(shifted bool) risk {
	searches := c.Role == "searchbox" || c.has("search")
	switch {
	case c.Role == "searchbox" && !c.sendsRequest():
		return harmless
	case searches && c.hasOnly("search", "choice") && (!c.writes() || c.Role == "searchbox" || phraseOf(c.Name).namesASearch()):
		return harmless
	case c.has("card"):
		return pays
	case c.has("draft") && shifted && !c.Submits: // a new line
		return harmless
	case c.has("draft"):
		return sends
	case c.writes():
		return submits
	case phraseOf(c.Name).namesASearch():
		return harmless
	case !c.Submits && (c.Role == "combobox" || c.Role == "spinbutton"): // it takes a suggestion or a number
		return harmless
	default: // a chat's input is often a plain one that a script sends
		return submits
	}
}
