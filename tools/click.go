package tools

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// A Click is the intent to activate one control on a page. It holds facts
// alone, as the page showed them, and no field's value but the recipient.
type Click struct {
	Site    string `json:"site"`    // the page's host
	Role    string `json:"role"`    // as in ARIA, or "summary", or "clickable" for none
	Name    string `json:"name"`    // the accessible name
	Text    string `json:"text"`    // what is written on it, which may differ
	Hints   string `json:"hints"`   // ids, classes and icon names
	Context string `json:"context"` // the text of its row, form or dialog

	// Address is where a link leads or a form goes. It is empty if only a script knows.
	Address string `json:"address"`

	// Method is the HTTP method that the markup declares, if any.
	Method string `json:"method"`

	// Key is the key that activates it, such as "Enter" or "Control+Enter" in a
	// field, or empty for the pointer. The other facts are then those of the
	// form's default button, if it has one, and else the field's own.
	Key string `json:"key"`

	// Recipient is who a message or payment would go to, if the form says.
	Recipient string `json:"recipient"`

	// Amount is the total that the control's form or dialog shows, if any.
	Amount string `json:"amount"`

	Submits  bool `json:"submits"`  // it submits a form
	Expands  bool `json:"expands"`  // it opens a menu or a section
	InDialog bool `json:"inDialog"` // it answers a short dialog, whose text is Context

	// Fields has the kind of each field that belongs with the control: "search",
	// "choice", "text", "draft" (written prose), "file", "card" or "secret".
	Fields []string `json:"fields"`
}

func (c Click) judge(s setting) verdict {
	v := s.toward(c.Address, c.verdict(s))
	v = s.on(c.Site, v.allows() && c.isLink(), v)
	if v.refusal == "" && c.isUsersOwn(s) {
		return verdict{}
	}
	return v
}

// verdict judges the click by its facts, before the user's rules apply.
func (c Click) verdict(s setting) verdict {
	if scheme, _, _ := strings.Cut(c.Address, ":"); c.Address != "" && !isWeb(scheme) {
		return verdict{refusal: fmt.Sprintf("Not clicked: %s leads to a %s: address, and only http and https are opened. "+
			"Ask the user to click it.", c.describe(), clip(scheme, 20))}
	}
	risk := c.risk()
	switch {
	case risk == harmless:
		return verdict{}
	case risk == pays && c.onlyMentionsPaying():
		return c.ask("Click "+c.describe(), risk)
	case c.isPlainPayment(s.page), risk == pays && !s.trusts(c.Site):
		return refusePayment(c.describe())
	case c.Key != "":
		return c.ask(fmt.Sprintf("Press %s at %s", clip(c.Key, 40), c.describe()), risk)
	default:
		return c.ask("Click "+c.describe(), risk)
	}
}

// ask puts a step with this control to the user.
func (c Click) ask(step string, risk risk) verdict {
	question := fmt.Sprintf("%s on %s? %s", step, c.Site, risk)
	if c.Recipient != "" {
		question += " It goes to " + quote(c.Recipient) + "."
	}
	if c.Amount != "" {
		question += " The amount is " + quote(c.Amount) + "."
	}
	return ask(actionFor(risk), question, c.announce(actionFor(risk)))
}

// announce says in a few words what the step does, as in "send this to Ada on mail.example".
func (c Click) announce(a action) string {
	label, context := speakable(c.Name, 40), speakable(c.Context, 60)
	what := string(a) + " this"
	switch {
	case c.Recipient != "" && (a == actSend || a == actSubmit):
	case c.Key != "" && c.isField(), a == actPaste:
	case label != "" && !phraseOf(label).isAny(answers().actions[a]):
		what = "press " + label
	case context != "" && context != label && a != actSend && a != actSubmit:
		what += ", " + context + ","
	}
	if to := speakable(c.Recipient, 80); to != "" {
		what += " to " + to
	}
	if amount := speakable(c.Amount, 20); amount != "" {
		what += " for " + amount
	}
	return what + " on " + speakableHost(c.Site)
}

// describe names the control so that the user can tell which one is meant.
func (c Click) describe() string {
	what := "an unlabelled control"
	if c.Name != "" {
		what = quote(c.Name)
	}
	if c.Text != "" && !strings.Contains(c.Name, c.Text) {
		what += ", which shows " + quote(c.Text) + ","
	}
	if c.Context != "" && c.Context != c.Text {
		what += " in " + quote(c.Context)
	}
	return strings.TrimSuffix(what, ",")
}

// quote escapes what could hide or reorder the text around it.
func quote(text string) string { return fmt.Sprintf("%q", clip(text, 100)) }

func (c Click) risk() risk {
	if risk, decided := c.riskOfKey(); decided {
		return risk
	}
	said := c.riskOfWords()
	switch {
	case c.isPayment(said):
		return pays
	case c.isSearch() && (said == harmless || said != deletes && c.isLabelledAsSearch()):
		return harmless
	case said != harmless:
		return said
	default:
		return c.riskOfStructure()
	}
}

// riskOfWords reads the label, then the address.
func (c Click) riskOfWords() risk {
	for _, label := range []phrase{phraseOf(c.Name), phraseOf(c.Text)} {
		if risk := c.riskOfLabel(label); risk != harmless {
			return risk
		}
	}
	if c.isUnlabelled() {
		if risk := riskOfIcon(c.Hints + " " + c.Name); risk != harmless {
			return risk
		}
	}
	if address, err := url.Parse(c.Address); err == nil {
		return riskOfAddress(address)
	}
	return harmless
}

func (c Click) riskOfLabel(label phrase) risk {
	switch {
	case c.sendsRequest():
		return label.riskAsButton()
	case c.onlySelects():
		return harmless
	case c.isToggle():
		return label.riskAsTitle().asChoice()
	case c.leadsAway() || c.Expands:
		return label.riskAsTitle()
	case c.isLink() || c.Role == "clickable" && !label.isShort(): // a script acts on it
		return label.riskAsSentence()
	default:
		return label.riskAsButton()
	}
}

func (c Click) riskOfStructure() risk {
	switch {
	case c.isFilter():
		return harmless
	case c.sendsRequest():
		return submits
	case c.isLink() || c.Expands || c.onlySelects() || c.isToggle():
		return harmless
	case c.isUnlabelled():
		if phraseOf(c.Hints).hasAny(harmlessIcons) {
			return harmless
		}
		return unknown
	case phraseOf(c.Name).isAny(vocabulary().dismiss):
		return harmless
	case phraseOf(c.Hints).hasAny(dangerHints):
		return unknown
	case c.has("draft") || c.has("card"):
		return submits
	case c.InDialog:
		return phraseOf(c.Context).riskAsProse()
	default:
		return harmless
	}
}

func (c Click) has(field string) bool { return slices.Contains(c.Fields, field) }

func (c Click) hasOnly(fields ...string) bool {
	return !slices.ContainsFunc(c.Fields, func(field string) bool { return !slices.Contains(fields, field) })
}

func (c Click) reads() bool { return strings.EqualFold(c.Method, http.MethodGet) }

func (c Click) writes() bool { return c.Method != "" && !c.reads() }

func (c Click) sendsRequest() bool { return c.Submits || c.writes() }

func (c Click) isLink() bool { return c.Address != "" && !c.sendsRequest() }

// leadsAway reports whether the control is a link to another document.
func (c Click) leadsAway() bool { return c.isLink() && !strings.Contains(c.Address, "#") }

func (c Click) isToggle() bool {
	return c.Role == "checkbox" || c.Role == "switch" || c.Role == "menuitemcheckbox"
}

// onlySelects reports whether the control's label names a thing and not an action.
func (c Click) onlySelects() bool {
	switch c.Role {
	case "tab", "summary", "radio", "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider":
		return true
	default:
		return false
	}
}

func (c Click) isUnlabelled() bool {
	name := phraseOf(c.Name)
	return name == "" || name == "x"
}

func (c Click) isSearch() bool {
	if !c.Submits || !c.has("search") || !c.hasOnly("search", "choice") {
		return false
	}
	// A form that posts may wrap a whole page, search box and all.
	return !c.writes() || phraseOf(c.Name).isAny(vocabulary().query) ||
		c.isUnlabelled() && phraseOf(c.Hints).hasAny(searchIcons)
}

// isLabelledAsSearch allows for the many search boxes whose button says "Submit".
func (c Click) isLabelledAsSearch() bool {
	name := phraseOf(c.Name)
	return name.namesASearch() || name == "submit" || c.hasOnly("search") && name.isAny(answers().actions[actSubmit])
}

// isFilter reports whether the control submits a form that only narrows down a
// list. No method is not enough for that: scripts send such forms anywhere.
func (c Click) isFilter() bool {
	if !c.Submits || c.writes() || len(c.Fields) == 0 {
		return false
	}
	return c.reads() && c.hasOnly("choice") ||
		phraseOf(c.Name).isAny(vocabulary().query) && c.hasOnly("search", "choice", "text")
}
