package tools

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// A risk is what a step may do, in the words that the user is told.
type risk string

const (
	harmless  risk = ""
	pays      risk = "It may make a payment."
	deletes   risk = "It may delete or cancel something."
	sends     risk = "It may send something."
	publishes risk = "It may publish something."
	confirms  risk = "It may confirm something."
	submits   risk = "It may submit what is on the page."
	pastes    risk = "It gives the page whatever you last copied."
	unknown   risk = "There is no telling what it does."
)

// asChoice is the risk of an option or a switch with such words. One that
// sends, pays or confirms only prepares the click that does.
func (r risk) asChoice() risk {
	if r == deletes || r == publishes {
		return r
	}
	return harmless
}

// gravestFirst orders the risks that words can show.
var gravestFirst = []risk{pays, deletes, sends, publishes, confirms}

// Markup and addresses are written in English, whatever the page's language.
var (
	harmlessIcons = phrases("search, magnifier, menu, hamburger, chevron, caret, next, prev, previous, " +
		"expand, collapse, play, pause, zoom, filter, sort")
	searchIcons = phrases("search, magnifier")
	dangerHints = phrases("danger, destructive")

	icons = map[risk][]phrase{
		pays:    phrases("pay, paypal, gpay, buy, purchase"),
		deletes: phrases("trash, trashcan, bin, delete, remove, destroy, discard"),
		sends:   phrases("send, paper plane"),
	}

	addressVerbs = map[risk][]phrase{
		deletes:   phrases("delete, del, remove, destroy, trash, purge, cancel, unsubscribe, deactivate, revoke"),
		sends:     phrases("send, transfer"),
		publishes: phrases("publish, unpublish, vote, upvote"),
		confirms:  phrases("confirm, approve, accept, logout, log out, signout, sign out, pay, buy, purchase"),
	}
	addressObjects = phrases("account, user, profile, item, order, subscription, message, mail, email, post, comment, file, invite, payment, all, now")
	actionKeys     = []string{"action", "act", "do", "op", "cmd", "task", "method", "_method"}
)

// gravest returns the gravest risk whose entry in table matches.
func gravest[T any](table map[risk]T, matches func(T) bool) risk {
	for _, risk := range gravestFirst {
		if matches(table[risk]) {
			return risk
		}
	}
	return harmless
}

func riskOfIcon(hints string) risk {
	if strings.ContainsRune(hints, '🗑') {
		return deletes
	}
	return gravest(icons, phraseOf(splitCamelCase(hints)).hasAny)
}

// riskOfAddress finds the verb of an action link, such as /items/7/delete or
// ?action=remove. An article's slug or a search term is not one.
func riskOfAddress(address *url.URL) risk {
	var parts []string
	for segment := range strings.SplitSeq(address.Path, "/") {
		parts = append(parts, strings.TrimSuffix(segment, path.Ext(segment)))
	}
	for key, values := range address.Query() {
		parts = append(parts, key)
		if slices.Contains(actionKeys, strings.ToLower(key)) {
			parts = append(parts, values...)
		}
	}
	identifies := address.RawQuery != "" || strings.ContainsAny(address.Path, "0123456789")
	return gravest(addressVerbs, func(verbs []phrase) bool {
		return slices.ContainsFunc(parts, func(part string) bool {
			name := phraseOf(splitCamelCase(part))
			// Two words are as likely a title, such as Cancel_culture, unless they act on something.
			return name.isAny(verbs) || len(name.words()) == 2 && name.hasAny(verbs) && (identifies || name.hasAny(addressObjects))
		})
	})
}
