package audio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

// chirps is two seconds of tones that glide, start and stop, all under 3 kHz.
func chirps(rate int) []int16 {
	samples := make([]int16, 2*rate)
	for i := range samples {
		t := float64(i) / float64(rate)
		envelope := math.Pow(max(0, math.Sin(2*math.Pi*3*t)), 2)
		samples[i] = Quantize(envelope * (0.3*math.Sin(2*math.Pi*(200+150*t)*t) + 0.1*math.Sin(2*math.Pi*(2900-400*t)*t)))
	}
	return samples
}

// likeness returns the signal-to-noise ratio of got, in decibels.
func likeness(want, got []int16) float64 {
	var signal, noise float64
	for i, s := range want[:min(len(want), len(got))] {
		signal += float64(s) * float64(s)
		noise += math.Pow(float64(s)-float64(got[i]), 2)
	}
	return 10 * math.Log10(signal/noise)
}

func save(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// convert has SoX write a file in another format.
func convert(t testing.TB, source, name, options string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if out, err := exec.Command("sox", slices.Concat([]string{"-R", "-D", source}, strings.Fields(options), []string{path})...).CombinedOutput(); err != nil {
		t.Fatalf("sox, which scripts/test installs: %v\n%s", err, out)
	}
	return path
}

func read(t *testing.T, path string) []int16 {
	t.Helper()
	samples, err := ReadFile(path, MicrophoneRate)
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestEveryWAVReadsTheSame(t *testing.T) {
	want := chirps(MicrophoneRate)
	source := save(t, "source.wav", WAV(want, MicrophoneRate))
	for _, options := range []string{
		"-r 8000", "-r 11025 -c 2", "-r 22050 -b 24", "-r 44100 -c 2 -b 24", "-r 48000 -c 2 -e floating-point -b 32",
		"-r 48000 -e floating-point -b 64", "-b 32", "-r 96000 -c 6", "-b 8",
	} {
		got := read(t, convert(t, source, "other.wav", options))
		if snr := likeness(want, got); snr < 30 || len(got) != len(want) {
			t.Errorf("%s: %d samples at %.0f dB", options, len(got), snr)
		}
	}
}

func TestEveryMP3ReadsAsAnotherDecoderReadsIt(t *testing.T) {
	source := save(t, "source.wav", WAV(chirps(MicrophoneRate), MicrophoneRate))
	for _, options := range []string{
		"-r 11025", "-r 12000 -c 2", "-r 16000", "-r 22050", "-r 22050 -C 96", "-r 22050 -c 2 -C 160", "-r 22050 -c 2 -C 32",
		"-r 24000", "-r 32000", "-r 44100 -c 2 --comment Title=Tagged", "-r 48000",
	} {
		file := convert(t, source, "other.mp3", options)
		want, got := read(t, convert(t, file, "decoded.wav", "")), read(t, file)
		if snr := likeness(want, got); snr < 40 || len(got) < len(want) {
			t.Errorf("%s: %d of %d samples at %.0f dB", options, len(got), len(want), snr)
		}
	}
}

func TestWAVsAsProgramsLeaveThem(t *testing.T) {
	want := chirps(MicrophoneRate)
	clean := WAV(want, MicrophoneRate)
	for name, content := range map[string][]byte{
		"an odd chunk first": slices.Concat(clean[:12], []byte("LIST\x03\x00\x00\x00abc\x00"), clean[12:]),
		"tags at the end":    slices.Concat(clean, []byte("id3 \x04\x00\x00\x00\x7f\x7f\x7f\x7f")),
		"written to a pipe":  slices.Concat(clean[:40], []byte("\xff\xff\xff\xff"), clean[44:]),
		"never finished":     slices.Concat(WAVHeader(0, MicrophoneRate), clean[44:], []byte{1}),
	} {
		if got := read(t, save(t, "misnamed.mp3", content)); !slices.Equal(got, want) {
			t.Errorf("%s: %d samples differ from the %d saved", name, len(got), len(want))
		}
	}
}

func TestOtherFilesGetAnErrorThatNamesTheCause(t *testing.T) {
	clean := WAV(chirps(MicrophoneRate), MicrophoneRate)
	source := save(t, "source.wav", clean)
	for path, want := range map[string]string{
		save(t, "a.wav", nil):                                               "empty",
		save(t, "a.wav", []byte("Dear reader, hello")):                      "neither a WAV nor an MP3",
		save(t, "a.wav", clean[:30]):                                        "ends before its audio",
		save(t, "a.wav", clean[:44]):                                        "no audio",
		save(t, "a.wav", WAV([]int16{1}, 1)):                                "sample rate is 1 Hz",
		save(t, "a.mp3", []byte("ID3\x03\x00\x00\x00\x00\x00\x01 no more")): "no audio",
		convert(t, source, "a.flac", ""):                                    "FLAC",
		convert(t, source, "a.wav", "-e a-law"):                             "compressed",
		convert(t, source, "a.mp3", "-r 8000"):                              "8 kHz",
		t.TempDir():                                                         "folder",
	} {
		if _, err := ReadFile(path, MicrophoneRate); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want it to name the file and say %q", err, want)
		}
	}
}

func TestDamageNeverPanics(t *testing.T) {
	source := save(t, "source.wav", WAV(chirps(MicrophoneRate)[:4000], MicrophoneRate))
	var files [][]byte
	for _, path := range []string{source, convert(t, source, "a.mp3", "-r 22050"), convert(t, source, "a.mp3", "-r 44100")} {
		content, _ := os.ReadFile(path)
		files = append(files, content)
	}
	rapid.Check(t, func(t *rapid.T) {
		content := slices.Clone(files[rapid.IntRange(0, len(files)-1).Draw(t, "file")])
		for range rapid.IntRange(1, 8).Draw(t, "faults") {
			content[rapid.IntRange(0, len(content)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		if _, err := decode(bufio.NewReader(bytes.NewReader(content)), MicrophoneRate); err != nil && !errors.Is(err, errFormat) {
			t.Fatalf("%v is not a format error", err)
		}
	})
}

func TestPCMDoesNotDependOnHowItIsRead(t *testing.T) {
	want := chirps(SpeakerRate)
	pcm := Bytes(want)
	var pieces []io.Reader
	for i := 0; len(pcm) > 0; i++ {
		n := min(len(pcm), []int{4063, 1697, 1, 3}[i%4])
		pieces, pcm = append(pieces, bytes.NewReader(pcm[:n])), pcm[n:]
	}
	var got []int16
	err := ReadPCM(iotest.DataErrReader(io.MultiReader(pieces...)), Format{Rate: SpeakerRate, Channels: 1}, func(samples []int16, _ int) error {
		got = append(got, samples...)
		return nil
	})
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the samples differ: %v", err)
	}
}

func TestResamplingKeepsSpeechAndDropsWhatWouldAlias(t *testing.T) {
	for _, from := range []int{8000, 22050, 44100} {
		if snr := likeness(chirps(SpeakerRate), Resample(chirps(from), from, SpeakerRate)); snr < 55 {
			t.Errorf("from %d Hz: %.0f dB", from, snr)
		}
	}
	whistle := make([]int16, 48000)
	for i := range whistle {
		whistle[i] = Quantize(0.5 * math.Sin(2*math.Pi*10000*float64(i)/48000))
	}
	if peak := slices.Max(Resample(whistle, 48000, MicrophoneRate)[100:15000]); peak > 16 {
		t.Errorf("a 10 kHz whistle comes through at %d", peak)
	}
}

func TestResamplingDoesNotDependOnHowTheInputIsCut(t *testing.T) {
	rates := rapid.SampledFrom([]int{8000, 16000, 22050, 24000, 48000})
	rapid.Check(t, func(t *rapid.T) {
		samples, from, to := rapid.SliceOfN(rapid.Int16(), 0, 600).Draw(t, "samples"), rates.Draw(t, "from"), rates.Draw(t, "to")
		r := NewResampler(from, to)
		var got []int16
		for piece := range slices.Chunk(samples, rapid.IntRange(1, 100).Draw(t, "piece")) {
			got = append(got, r.Write(piece)...)
		}
		if got = append(got, r.Flush()...); !slices.Equal(got, Resample(samples, from, to)) {
			t.Fatal("the samples differ")
		}
	})
}
