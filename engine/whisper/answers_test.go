package whisper

import "testing"

func TestSpellings(t *testing.T) {
	answers := []string{"7", "17", "21", "70", "300", "yes, send"}
	for _, test := range []struct{ language, text, want string }{
		{"en", " Seven.", "7"},
		{"en", "70!", "70"},
		{"en", "Seventy", "70"},
		{"en", "Yes. Send!", "yes, send"},
		{"es", "¡Diecisiete!", "17"},
		{"de", "siebzig", "70"},
		{"fr", "dix sept", "17"},
		{"ja", "21", "21"},
		{"en", "sieben", ""},
		{"en", "twenty", ""},
		{"en", "1.7", ""},
		{"en", "$7", ""},
		{"en", "yes", ""},
	} {
		if got := spell(answers, test.language).find(test.text); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestOnlyASlipIsNearAnApproval(t *testing.T) {
	for text, want := range map[string]bool{
		"Yes, sent.": true, "yes sand": true, "Yes, sends": true,
		"Yes": false, "No, send.": false, "Yet, send": false, "Yes, and": false, "Yes, end.": false,
		"Yes, save": false, "Yes, send later": false, "": false,
	} {
		if got := nearlySpells(text, "yes, send"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	if nearlySpells("now", "no") {
		t.Error(`"now" is near "no"`)
	}
}

func TestACloseCallPicksNothing(t *testing.T) {
	for _, test := range []struct {
		odds map[string]float64
		want string
	}{
		{map[string]float64{"4": 0.3, "3": 0.1}, "4"},
		{map[string]float64{"4": 0.3, "3": 0.2}, ""},
		{map[string]float64{"4": 0.05}, ""},
		{nil, ""},
	} {
		if got := clearWinner(test.odds, numberOverWords); got != test.want {
			t.Errorf("%v: got %q", test.odds, got)
		}
	}
}

func TestACommandMustBeatTheWordsItReplaces(t *testing.T) {
	for _, test := range []struct {
		heard, command   string
		probability, own float64
		want             bool
	}{
		{"and do", "Undo", 0.6, 0.13, true},
		{"Pay now", "Play now", 0.3, 0.64, false},
		{"Shop", "Stop", 0.04, 0, false},
		{"soup", "Zoom in", 0.6, 0, true},
		{"Loham", "Go on", 0.19, 0, false},
		{"Give rid of this tab", "Get rid of this tab", 0.25, 0.56, true},
		{"Give rid of this tab", "Get rid of this tab", 0.04, 0.9, false},
	} {
		if got := (hearing{text: test.heard, probability: 0.5, speech: true}).givesWayTo(test.command, test.probability, test.own); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}
