package tools

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// isUsersOwn reports whether the user's naming of the control stands for their approval.
func (c Click) isUsersOwn(s setting) bool {
	label := phraseOf(s.call.Label)
	named := s.call.ByUser && c.Key == "" && label != "" && (label == phraseOf(c.Name) || label == phraseOf(c.Text))
	page := siteOf(s.page)
	return named && s.rules.takesOwnClicks(page) && s.rules.takesOwnClicks(siteOf(page.scheme+"://"+c.Site)) && !c.mayDeleteOrPay()
}

func (r *rules) takesOwnClicks(page site) bool {
	return slices.ContainsFunc(r.ownClick, func(s site) bool { return s.vouchesFor(page) })
}

// mayDeleteOrPay heeds every sign, where risk stops at the first: "OK" confirms
// whatever its dialog asks, and "Submit" does whatever its form does.
func (c Click) mayDeleteOrPay() bool {
	signs := []risk{
		c.risk(), phraseOf(c.Name).riskAsButton(), phraseOf(c.Text).riskAsButton(), c.terms().riskAsProse(), riskOfIcon(c.Hints),
	}
	// A message's Send stands beside its Discard. Any other button may be the end of "Delete this? Tell us why".
	if said := c.riskOfWords(); said != sends && said != publishes {
		signs = append(signs, phraseOf(c.Context).riskAsProse())
	}
	if address, err := url.Parse(c.Address); err == nil {
		signs = append(signs, riskOfAddress(address))
	}
	return slices.Contains(signs, deletes) || slices.Contains(signs, pays) || slices.Contains(signs, unknown) ||
		c.Amount != "" || c.has("card") || isCheckout(c.Address) ||
		phraseOf(c.Hints).hasAny(dangerHints) || strings.EqualFold(c.Method, http.MethodDelete)
}
