package tools

import (
	"net/url"
	"regexp"
	"slices"
)

var (
	amount = regexp.MustCompile(`(?i)\p{Sc}\s?\d|\d\s?(\p{Sc}|円|元|руб|(usd|eur|gbp|chf)\b)|\b(usd|eur|gbp|chf)\s?\d`)

	atOnce        = phrases("now, jetzt, maintenant, ahora, agora, ora, nu, сейчас, 今すぐ, 立即")
	checkoutWords = phrases("checkout, checkouts, payment, pay, kasse, paiement, pago, pagamento, afrekenen")
)

// isPayment reports whether the click may pay, even if its label does not say so.
func (c Click) isPayment(said risk) bool {
	if said == pays {
		return true
	}
	return c.commits(said) && (c.has("card") || amount.MatchString(c.Name) || c.confirmsCharge())
}

// onlyMentionsPaying reports whether a link such as "Pay gap" or "Donate" most
// likely leads to an article or a checkout, so that the user may approve it.
func (c Click) onlyMentionsPaying() bool {
	return c.leadsAway() && !amount.MatchString(c.Name) && !phraseOf(c.Name).hasAny(atOnce)
}

// isPlainPayment is the narrower test that holds on a trusted site too: card
// fields, a checkout, or words that can mean nothing else.
func (c Click) isPlainPayment(page string) bool {
	said := c.riskOfWords()
	switch {
	case c.risk() == deletes:
		return false
	case said == pays:
		onlyShops := func(label string) bool { return label == "" || phraseOf(label).isAny(vocabulary().shop) }
		return c.has("card") || isCheckout(page) || c.isUnlabelled() || !onlyShops(c.Name) || !onlyShops(c.Text)
	case !c.commits(said) && c.Key == "":
		return false
	default:
		return c.has("card") || said != harmless && amount.MatchString(c.Name) ||
			c.showsAmount() && (isCheckout(page) || isCheckout(c.Address) || c.terms().isPlainPayment())
	}
}

func (c Click) commits(said risk) bool {
	return said == sends || said == confirms || c.Submits && said != deletes
}

func (c Click) showsAmount() bool { return c.Amount != "" || amount.MatchString(c.Context) }

func (c Click) confirmsCharge() bool {
	return !c.isSearch() && !c.isFilter() && c.showsAmount() && c.terms().riskAsProse() == pays
}

// terms is what the page says around the control. Beside a draft that is mostly
// the draft itself, and a message about paying pays nothing.
func (c Click) terms() phrase {
	if c.has("draft") {
		return ""
	}
	return phraseOf(c.Context)
}

func isCheckout(address string) bool {
	u, err := url.Parse(address)
	return err == nil && phraseOf(subdomain(u.Hostname())+splitCamelCase(u.Path)).hasAny(checkoutWords)
}

// isPlainPayment looks for words of paying that have no harmless use.
func (p phrase) isPlainPayment() bool {
	return slices.ContainsFunc(vocabulary().verbs[pays].clear, func(verb phrase) bool {
		return !verb.isAny(vocabulary().shop) && p.hasAny([]phrase{verb})
	})
}
