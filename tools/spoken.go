package tools

import (
	"cmp"
	"maps"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"
)

// wasGiven reports whether the user's words hold the whole address, written
// or spoken. Naming a site gives its front page and no other address on it.
func wasGiven(address *url.URL, userWords string) bool {
	want := essence(address)
	words := strings.ToLower(userWords)
	for _, text := range []string{words, writeSigns(words)} {
		for _, candidate := range slices.Concat(strings.Fields(text), asciiRun.FindAllString(text, -1)) {
			candidate = strings.TrimLeft(candidate, `"'(<“«`)
			for _, form := range []string{candidate, strings.TrimRight(candidate, `.,;:!?"')>”»。`), strings.TrimRight(candidate, ".,")} {
				if given, err := ParseAddress(form); err == nil && isSpelledOut(form) && essence(given) == want {
					return true
				}
			}
		}
	}
	return false
}

// SpokenAddress reads words that are a web address and nothing else, such as
// "example dot com slash help". The host's name may be two words.
func SpokenAddress(words string) (*url.URL, bool) {
	parts := strings.Fields(strings.ReplaceAll(words, ". ", "."))
	if len(parts) > 1 { // an address that was typed keeps its case
		parts = strings.Fields(writeSigns(strings.ToLower(strings.Join(parts, " "))))
	}
	if len(parts) == 0 || len(parts) > 2 || len(parts) == 2 && strings.ContainsAny(parts[0], ":/") {
		return nil, false
	}
	text := strings.Join(parts, "")
	address, err := ParseAddress(text)
	if err != nil || !isSpelledOut(parts[len(parts)-1]) || address.User != nil {
		return nil, false
	}
	// "report.pdf", "3.5" and "and/or" are not addresses.
	host := address.Hostname()
	ending := host[strings.LastIndex(host, ".")+1:]
	_, isPublic := publicsuffix.PublicSuffix(ending)
	_, notIP := netip.ParseAddr(host)
	isNamed := ending != host && (isPublic || ending == "test" || slices.Contains(localSuffixes, ending))
	return address, isNamed || notIP == nil || host == "localhost" || strings.Contains(text, "://")
}

// asciiRun finds an address in a script that puts no spaces around it.
var asciiRun = regexp.MustCompile(`[!-~]+`)

// isSpelledOut tells an address from a plain word, which could name a local machine too.
func isSpelledOut(text string) bool {
	return text == "localhost" || strings.ContainsAny(strings.TrimRight(text, ".:"), ".:/")
}

// essence leaves out what people leave out when they say an address.
func essence(address *url.URL) string {
	bare := *address
	bare.Scheme, bare.Host = "", strings.TrimPrefix(bare.Host, "www.")
	bare.Path, bare.RawPath = strings.ToLower(strings.TrimSuffix(bare.Path, "/")), ""
	return strings.ToLower(bare.String())
}

// writeSigns turns "example dot com slash a" into "example.com/a".
func writeSigns(words string) string {
	for _, sign := range spokenSigns() {
		words = sign.said.ReplaceAllLiteralString(words, sign.written)
	}
	return words
}

type spokenSign struct {
	said    *regexp.Regexp
	written string
}

var spokenSigns = sync.OnceValue(func() (signs []spokenSign) {
	spoken := vocabulary().spoken
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, word := range slices.SortedFunc(maps.Keys(spoken), longestFirst) {
		space := `\s+`
		if strings.ContainsFunc(word, isUnspaced) {
			space = `\s*`
		}
		signs = append(signs, spokenSign{regexp.MustCompile(space + regexp.QuoteMeta(word) + space), spoken[word]})
	}
	return signs
})
