package tools

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// searches maps a well-known search page to the parameter that holds its query.
var searches = []struct {
	page      *regexp.Regexp
	parameter string
}{
	{regexp.MustCompile(`^google\.(com|co\.uk|de|fr|es|pt|com\.br|it|nl|ru|co\.jp|ca|com\.au)/(search|maps)$`), "q"},
	{regexp.MustCompile(`^(bing\.com|ecosia\.org|search\.brave\.com|kagi\.com|github\.com|stackoverflow\.com|reddit\.com)/search$`), "q"},
	{regexp.MustCompile(`^(duckduckgo\.com|qwant\.com)$`), "q"},
	{regexp.MustCompile(`^search\.yahoo\.(com|co\.jp)/search$`), "p"},
	{regexp.MustCompile(`^yandex\.(com|ru)/search$`), "text"},
	{regexp.MustCompile(`^baidu\.com/s$`), "wd"},
	{regexp.MustCompile(`^youtube\.com/results$`), "search_query"},
	{regexp.MustCompile(`^amazon\.(com|co\.uk|de|fr|es|com\.br|it|nl|co\.jp|ca|com\.au)/s$`), "k"},
	{regexp.MustCompile(`^[a-z]{2}\.wikipedia\.org/(w/index\.php|wiki/Special:Search)$`), "search"},
}

var (
	// plainQuery has none of the signs with which a search site redirects.
	plainQuery = regexp.MustCompile(`^[\pL\pM\pN '’",.?+#&-]+$`)

	draftPage       = regexp.MustCompile(`^mail\.google\.com/mail(/u/\d)?$`)
	draftParameters = []string{"view", "fs", "tf", "to", "cc", "bcc", "su", "body"}
)

// split returns an address's host and path, and its query. The page is empty
// if the address is not https, or could hold data anywhere else.
func split(address *url.URL) (page string, query url.Values) {
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil || address.Scheme != "https" || address.User != nil || address.Fragment != "" {
		return "", nil
	}
	return strings.TrimPrefix(address.Host, "www.") + strings.TrimSuffix(address.Path, "/"), query
}

// isSearchFor reports whether an address searches a well-known site for nothing but the user's own words.
func isSearchFor(address *url.URL, userWords string) bool {
	page, query := split(address)
	said := phraseOf(userWords).words()
	for _, search := range searches {
		if terms := query[search.parameter]; search.page.MatchString(page) && len(query) == 1 && len(terms) == 1 {
			return isPlainQuery(terms[0]) &&
				!slices.ContainsFunc(phraseOf(terms[0]).words(), func(word string) bool { return !slices.Contains(said, word) })
		}
	}
	return false
}

// isDraft reports whether an address only opens a draft in the user's own Gmail, which sends nothing.
func isDraft(address *url.URL) bool {
	page, query := split(address)
	for name := range query {
		if !slices.Contains(draftParameters, name) {
			return false
		}
	}
	return draftPage.MatchString(page) && (slices.Equal(query["view"], []string{"cm"}) || query.Get("tf") == "cm" && !query.Has("view"))
}

// A counted repeat of such wide classes would take megabytes to compile.
func isPlainQuery(query string) bool {
	return utf8.RuneCountInString(query) <= 200 && plainQuery.MatchString(query)
}
