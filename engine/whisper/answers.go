package whisper

import (
	"slices"
	"strconv"
	"strings"

	"github.com/voiceagent/voiceagent/internal/prose"
)

// numberNames are the numbers from 0 to 20 and then the tens. Whisper writes
// any other in digits.
var numberNames = map[string]string{
	"en": "Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen " +
		"Sixteen Seventeen Eighteen Nineteen Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety",
	"es": "Cero Uno Dos Tres Cuatro Cinco Seis Siete Ocho Nueve Diez Once Doce Trece Catorce Quince " +
		"Dieciséis Diecisiete Dieciocho Diecinueve Veinte Treinta Cuarenta Cincuenta Sesenta Setenta Ochenta Noventa",
	"de": "Null Eins Zwei Drei Vier Fünf Sechs Sieben Acht Neun Zehn Elf Zwölf Dreizehn Vierzehn Fünfzehn " +
		"Sechzehn Siebzehn Achtzehn Neunzehn Zwanzig Dreißig Vierzig Fünfzig Sechzig Siebzig Achtzig Neunzig",
	"fr": "Zéro Un Deux Trois Quatre Cinq Six Sept Huit Neuf Dix Onze Douze Treize Quatorze Quinze " +
		"Seize Dix-sept Dix-huit Dix-neuf Vingt Trente Quarante Cinquante Soixante Soixante-dix Quatre-vingts Quatre-vingt-dix", //nolint:misspell // French
}

// numberName returns a number in words, or in digits if its name is not listed.
func numberName(n int, language string) string {
	names, i := strings.Fields(numberNames[language]), n
	if n > 20 {
		i = 18 + n/10
	}
	if n < 0 || n > 20 && n%10 != 0 || i >= len(names) {
		return strconv.Itoa(n)
	}
	return names[i]
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// namesNumber reports whether text is a number and nothing else.
func namesNumber(text, language string) bool {
	text = plain(text)
	return isNumber(text) || slices.ContainsFunc(strings.Fields(numberNames[language]), func(name string) bool {
		return plain(name) == text
	})
}

// spellings are the ways to write some answers, all in [plain] form.
type spellings struct {
	answers  map[string]string
	prefixes map[string]bool
}

func spell(answers []string, language string) spellings {
	s := spellings{answers: map[string]string{}, prefixes: map[string]bool{}}
	for _, answer := range answers {
		s.add(answer, answer)
		if n, err := strconv.Atoi(answer); err == nil {
			s.add(numberName(n, language), answer)
		}
	}
	return s
}

func (s spellings) add(written, answer string) {
	written = plain(written)
	if written == "" {
		return
	}
	s.answers[written] = answer
	for i := range len(written) {
		s.prefixes[written[:i+1]] = true
	}
}

// find returns the answer that text spells, or "".
func (s spellings) find(text string) string { return s.answers[plain(text)] }

// nearlySpells reports whether text is answer but for one letter added, lost or
// changed. Words under four letters must be exact: one letter parts "no" from "now".
func nearlySpells(text, answer string) bool {
	got, want := prose.Words(text), prose.Words(answer)
	slips := 0
	return slices.EqualFunc(got, want, func(a, b string) bool {
		if a == b {
			return true
		}
		slips++
		x, y := []rune(a), []rune(b)
		return slips == 1 && min(len(x), len(y)) >= 4 && distance(x, y) == 1
	})
}
