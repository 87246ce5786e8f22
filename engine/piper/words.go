package piper

// A noun is an English word in the singular and the plural.
type noun struct{ one, many string }

func regular(word string) noun { return noun{word, word + "s"} }

func (n noun) count(amount string) string {
	if amount == "1" {
		return "1 " + n.one
	}
	return amount + " " + n.many
}

var currencies = map[string]struct{ unit, cent noun }{
	"$": {regular("dollar"), regular("cent")},
	"€": {regular("euro"), regular("cent")},
	"£": {regular("pound"), noun{"penny", "pence"}},
	"¥": {unit: noun{"yen", "yen"}},
	"₹": {unit: regular("rupee")},
}

var scales = map[string]string{"k": "thousand", "K": "thousand", "M": "million", "B": "billion", "bn": "billion"}

var units = map[string]noun{
	"°C":   {"degree Celsius", "degrees Celsius"},
	"°F":   {"degree Fahrenheit", "degrees Fahrenheit"},
	"km/h": {"kilometer per hour", "kilometers per hour"},
	"mph":  {"mile per hour", "miles per hour"},
	"ft":   {"foot", "feet"},
	"kHz":  {"kilohertz", "kilohertz"},
	"MHz":  {"megahertz", "megahertz"},
	"GHz":  {"gigahertz", "gigahertz"},

	"km": regular("kilometer"), "cm": regular("centimeter"), "mm": regular("millimeter"),
	"kg": regular("kilogram"), "mg": regular("milligram"), "ml": regular("milliliter"),
	"lb": regular("pound"), "oz": regular("ounce"),
	"hr": regular("hour"), "min": regular("minute"), "ms": regular("millisecond"),
	"KB": regular("kilobyte"), "MB": regular("megabyte"), "GB": regular("gigabyte"), "TB": regular("terabyte"),
}

var plurals = map[string]string{
	"10": "tens", "20": "twenties", "30": "thirties", "40": "forties", "50": "fifties",
	"60": "sixties", "70": "seventies", "80": "eighties", "90": "nineties",
}

var fractions = map[string]string{
	"1/2": "one half", "1/3": "one third", "2/3": "two thirds", "1/4": "one quarter", "3/4": "three quarters",
	"24/7": "24 7",
}

var abbreviations = map[string]string{
	"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Prof": "Professor", "Mt": "Mount",
	"vs": "versus", "approx": "approximately", "e.g": "for example", "i.e": "that is",
	"Jan": "January", "Feb": "February", "Aug": "August", "Sep": "September", "Sept": "September",
	"Oct": "October", "Nov": "November", "Dec": "December",
}
