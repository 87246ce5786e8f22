package whisper

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestFindLoop(t *testing.T) {
	if keep, found := findLoop(append([]int{9, 8}, slices.Repeat([]int{1, 2, 3}, 11)...)); !found || keep != 5 {
		t.Errorf("got %d, %v; want to keep 5", keep, found)
	}
	for _, said := range [][]int{slices.Repeat([]int{0, 11}, 8), slices.Repeat([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, 3)} {
		if _, found := findLoop(said); found {
			t.Errorf("%v is a loop", said)
		}
	}
}

func TestASentenceIsRepeatedOnlyIfItWasSaidTwice(t *testing.T) {
	for name, c := range map[string]struct {
		voicedSeconds []int
		want          []int
	}{
		"silence after":  {[]int{0, 1}, []int{1, 2}},
		"silence before": {[]int{2, 3}, []int{1, 2}},
		"twice":          {[]int{0, 2}, []int{1, 2, 1, 2}},
	} {
		d := draft{speechEnd: 4 * second}
		for _, s := range c.voicedSeconds {
			d.voice.at = append(d.voice.at, s*second)
		}
		for _, token := range []int{tokenTime, 1, 2, tokenTime + 100, tokenTime + 100, 1, 2, tokenTime + 200} {
			d.add(token, 0)
		}
		if !slices.Equal(d.text, c.want) {
			t.Errorf("%s: got %v, want %v", name, d.text, c.want)
		}
	}
}

func TestLongAudioIsCutInAPause(t *testing.T) {
	loud := slices.Repeat([]int16{1000, -1000}, 20*second)
	rapid.Check(t, func(t *rapid.T) {
		samples := slices.Clone(loud[:rapid.IntRange(latestCut+1, len(loud)).Draw(t, "length")])
		at := rapid.IntRange(earliestCut, 24*second).Draw(t, "pause")
		clear(samples[at : at+pause])
		if cut := firstCut(samples); cut < at || cut > at+pause {
			t.Fatalf("cut at %d", cut)
		}
	})
}

func TestTheLikelyLanguageWinsCloseCalls(t *testing.T) {
	const en, de, no = 1, 2, 3
	tokens := map[string]int{"en": en, "de": de, "no": no}
	for _, c := range []struct {
		forced, likely string
		germanLead     float32
		voiced, want   int
	}{
		{"", "", 5, second / 4, en},
		{"", "", 5, second, de},
		{"", "", 2, second, en},
		{"", "", 2, 2 * second, de},
		{"", "nb_NO", 1, second, no},
		{"", "tlh", 1, second, en},
		{"EN-gb", "de", 20, second, en},
	} {
		l, err := newLanguages(tokens, c.forced, c.likely)
		if got := l.choose([]float32{de: c.germanLead, no: 0}, c.voiced); err != nil || got != c.want {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

func TestAToneLandsInItsMelBand(t *testing.T) {
	samples := make([]int16, second)
	for i := range samples {
		samples[i] = int16(10000 * math.Sin(2*math.Pi*1000*float64(i)/second))
	}
	mel, frames := newSpectrum().logMel(samples)
	// 1 kHz is 15 of the scale's 45.2 mels, so the 27th of 81 steps.
	if band := argMax(mel) / frames; band != 26 || frames != 800 {
		t.Errorf("got band %d of a window of %d frames", band, frames)
	}
	if span := slices.Max(mel) - slices.Min(mel); math.Abs(float64(span)-2) > 1e-5 {
		t.Errorf("the features span %v, want 2", span)
	}
}
