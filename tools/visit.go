package tools

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"
)

// A Visit is the intent to open an address.
type Visit struct {
	Address *url.URL // from [ParseAddress]

	// Link is the link to this address that a page showed, if one did. The
	// visit is then judged as a click on it.
	Link *Click
}

func (v Visit) judge(call Call) verdict {
	if v.Address == nil || !isWeb(v.Address.Scheme) {
		return verdict{refusal: "Only http and https addresses are opened."}
	}
	if call.ByUser || wasGiven(v.Address, call.UserWords) {
		return verdict{}
	}
	if v.Link != nil {
		return v.Link.judge(call)
	}
	var why string
	switch risk := riskOfAddress(v.Address); {
	case isLocal(v.Address.Hostname()):
		why = "It is on your local network."
	case risk != harmless:
		why = string(risk)
	case carriesData(v.Address, call.UserWords):
		why = "It carries data to that site."
	default:
		return verdict{}
	}
	// The host comes first and alone, since user@host can pose as another site.
	return verdict{question: fmt.Sprintf("Open an address on %s that you did not give? %s The address is %s",
		v.Address.Host, why, clip(v.Address.String(), 300))}
}

// maxSaidWords is how many of the user's words a made-up address may repeat:
// enough for a title, too few to pass on the conversation.
const maxSaidWords = 5

// ordinaryWords are parts of addresses that tell a site nothing.
var ordinaryWords = phrases(`www, m, app, web, mail, maps, news, docs, drive, calendar, translate, wiki, blog, help,
	support, about, contact, home, index, html, login, account, settings, inbox, cart, orders, shop, store, search,
	pricing, products, faq, download, downloads, weather, sport, developer, r,
	en, de, fr, es, pt, it, nl, ru, ja, zh, us, uk`)

// carriesData reports whether an address could tell its site something. Paths
// and subdomains carry data as well as queries do, so each of their words must
// be an ordinary one or the user's own.
func carriesData(address *url.URL, userWords string) bool {
	if address.RawQuery != "" || address.Fragment != "" || address.User != nil {
		return true
	}
	text := subdomain(address.Hostname()) + address.Path
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("/._- ", r) }) {
		return true
	}
	words := slices.DeleteFunc(phraseOf(text).words(), func(word string) bool { return phrase(word).isAny(ordinaryWords) })
	said := phraseOf(userWords).words()
	return len(text) > 100 || len(words) > maxSaidWords ||
		slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(said, word) })
}

func subdomain(host string) string {
	if _, err := netip.ParseAddr(host); err == nil {
		return ""
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		return host
	}
	return strings.TrimSuffix(host, site)
}
