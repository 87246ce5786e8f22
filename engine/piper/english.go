package piper

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A rewrite replaces each match with what say makes of its groups.
type rewrite struct {
	pattern *regexp.Regexp
	say     func(group []string) string
}

func rule(pattern string, say func(group []string) string) rewrite {
	return rewrite{regexp.MustCompile(pattern), say}
}

func swap(pattern, template string) rewrite {
	re := regexp.MustCompile(pattern)
	return rewrite{re, func(g []string) string { return re.ReplaceAllString(g[0], template) }}
}

const (
	number = `\d+(?:,\d{3})*(?:\.\d+)?`
	year   = `(1[1-9]|20)(\d\d)`
	months = `January|February|March|April|May|June|July|August|September|October|November|December`
)

// english holds what espeak-ng misreads, in the order in which to mend it.
// Plain numbers are left to it.
var english = []rewrite{
	swap(`~ ?([$€£¥₹]?\d)`, "about $1"),
	rule(`\b\d{4}-\d\d-\d\d\b`, sayDate),
	rule(`(?:\(\d{3}\) ?|\b\d{3}-)\d{3}-\d{4}\b`, sayDigits),
	rule(`\b([01]?\d|2[0-3]):([0-5]\d)\b(:\d\d)?( ?(?i:[ap]\.?m\b))?`, sayTime),
	swap(`(\d) ?(?i:a\.?m)\b`, "$1 A.M"),
	swap(`(\d) ?(?i:p\.?m)\b`, "$1 P.M"),
	rule(`[$€£¥₹]?[\d.,]*\d(?:[-–][$€£¥₹]?\d(?:[\d.,]*\d)?)+`, sayRange),
	rule(`(-?)([$€£¥₹]) ?(`+number+`)(?:( thousand| million| billion| trillion|[kKMB]|bn)\b)?`, sayPrice),
	rule(`\b(`+number+`) ?(°[CF]|km/h|mph|km|cm|mm|kg|mg|ml|lbs?|oz|ft|mins?|hrs?|ms|[KMGT]B|[kMG]Hz)\b`, sayUnit),
	rule(`\b`+year+`s\b`, func(g []string) string { return sayYear(g[1], g[2]) + "s" }),
	rule(`\b((?i:in|since|until|from|by|year|of|`+months+`)(?: \d\d?(?:st|nd|rd|th)?,)? )`+year+`\b([.,]\d)?(?: to `+year+`\b)?`, sayYears),
	rule(`\b([1-9]0)s\b`, func(g []string) string { return plurals[g[1]] }),
	rule(`[\d/]*\d/\d[\d/]*`, func(g []string) string { return or(fractions, g[0], g[0]) }),
	swap(`(?:#|\bNo\. ?)(\d)`, "number $1"),

	// A full stop that is not one would end the sentence.
	rule(`\b([A-Z][a-z]+ )?(Dr|St)\.( [A-Z])?`, sayDrOrSt),
	rule(`\b(Mrs?|Ms|Prof|Mt|vs|approx|e\.g|i\.e)\.`, func(g []string) string { return abbreviations[g[1]] }),
	rule(`\b(Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.( \d)`, func(g []string) string { return abbreviations[g[1]] + g[2] }),
	swap(`\b(U\.[SKN])\. `, "$1 "),
	swap(`\b([A-Z])\. ?([A-Z])\. ([A-Z][a-z])`, "$1.$2 $3"),
	swap(`\b([A-Z][a-z]+ [A-Z])\. ([A-Z][a-z])`, "$1 $2"),
}

// spellOut rewrites English text as it is said.
func spellOut(text string) string {
	for _, r := range english {
		text = r.pattern.ReplaceAllStringFunc(text, func(match string) string {
			if group := r.pattern.FindStringSubmatch(match); group != nil {
				return r.say(group)
			}
			return match
		})
	}
	return text
}

func sayDate(g []string) string {
	date, err := time.Parse(time.DateOnly, g[0])
	if err != nil {
		return g[0]
	}
	suffix := "th"
	if day := date.Day(); day/10 != 1 {
		suffix = or(map[string]string{"1": "st", "2": "nd", "3": "rd"}, strconv.Itoa(day%10), suffix)
	}
	return date.Format("January 2") + suffix + date.Format(", 2006")
}

// sayDigits reads a telephone number digit by digit, pausing between groups.
func sayDigits(g []string) string {
	groups := strings.FieldsFunc(g[0], func(r rune) bool { return r < '0' || r > '9' })
	for i, digits := range groups {
		groups[i] = strings.Join(strings.Split(digits, ""), " ")
	}
	return strings.Join(groups, ", ")
}

func sayTime(g []string) string {
	hour, minute, seconds, half := strings.TrimPrefix(g[1], "0"), g[2], g[3], g[4]
	switch {
	case seconds != "" || hour == "":
		return g[0]
	case minute == "00" && half != "":
		return hour + half
	case minute == "00":
		return hour + " o'clock"
	default:
		return hour + " " + sayPair(minute) + half
	}
}

// sayRange reads "5-10" as "5 to 10". With more parts it is some other code.
func sayRange(g []string) string {
	if ends := strings.FieldsFunc(g[0], func(r rune) bool { return r == '-' || r == '–' }); len(ends) == 2 {
		return ends[0] + " to " + ends[1]
	}
	return g[0]
}

func sayPrice(g []string) string {
	sign, money, amount, scale := g[1], currencies[g[2]], g[3], strings.TrimSpace(g[4])
	whole, cents, _ := strings.Cut(amount, ".")
	if scale != "" {
		return sign + amount + " " + or(scales, scale, scale) + " " + money.unit.many
	}
	if len(cents) != 2 || money.cent == (noun{}) {
		return sign + money.unit.count(amount)
	}
	switch cents = strings.TrimPrefix(cents, "0"); {
	case cents == "0":
		return sign + money.unit.count(whole)
	case whole == "0":
		return sign + money.cent.count(cents)
	default:
		return sign + money.unit.count(whole) + " and " + money.cent.count(cents)
	}
}

func sayUnit(g []string) string {
	unit, ok := units[g[2]]
	if !ok {
		unit = units[strings.TrimSuffix(g[2], "s")]
	}
	return unit.count(g[1])
}

func sayYears(g []string) string {
	if g[4] != "" { // the digits go on, so it is no year
		return g[0]
	}
	said := g[1] + sayYear(g[2], g[3])
	if g[5] != "" {
		said += " to " + sayYear(g[5], g[6])
	}
	return said
}

func sayYear(century, rest string) string {
	switch {
	case century == "20" && rest == "00":
		return "2 thousand"
	case century == "20" && rest[0] == '0':
		return century + rest
	case rest == "00":
		return century + " hundred"
	default:
		return century + " " + sayPair(rest)
	}
}

// sayPair reads the last two digits of a time or a year.
func sayPair(digits string) string {
	if digits[0] == '0' {
		return "oh " + digits[1:]
	}
	return digits
}

// sayDrOrSt tells a title, which comes before a name, from a road, which
// follows one.
func sayDrOrSt(g []string) string {
	before, short, after := g[1], g[2], g[3]
	switch {
	case after != "" && short == "Dr":
		return before + "Doctor" + after
	case after != "":
		return before + "Saint" + after
	case short == "St":
		return before + "Street."
	case before != "":
		return before + "Drive."
	default:
		return "Doctor"
	}
}

func or(words map[string]string, key, otherwise string) string {
	if word, ok := words[key]; ok {
		return word
	}
	return otherwise
}
