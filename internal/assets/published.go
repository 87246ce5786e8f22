package assets

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

// publishedVoices holds the names and sizes in [voiceIndex], so that choosing
// a voice needs no network. After moving the pin: go run ./listvoices
//
//go:embed voices.tsv
var publishedVoices string

// Published lists every voice in Piper's index.
func (s Store) Published() []Model {
	var voices []Model
	for line := range strings.Lines(publishedVoices) {
		name, _, _ := strings.Cut(line, "\t")
		if m, err := s.Voice(name); err == nil {
			voices = append(voices, m)
		}
	}
	return voices
}

// publishedBytes returns zero for a voice that is not in the index.
func publishedBytes(name string) int64 {
	for line := range strings.Lines(publishedVoices) {
		if listed, size, _ := strings.Cut(strings.TrimSpace(line), "\t"); listed == name {
			bytes, _ := strconv.ParseInt(size, 10, 64)
			return bytes
		}
	}
	return 0
}

// defaultVoices has one voice for each language in the index: where there is a
// choice, a single speaker at medium quality, which is quick enough to converse.
const defaultVoices = DefaultVoice + `
	es_ES-davefx-medium de_DE-thorsten-medium fr_FR-siwis-medium

	af_ZA-google-medium ar_JO-kareem-medium bg_BG-dimitar-medium bn_BD-google-medium ca_ES-upc_ona-medium
	cs_CZ-jirka-medium cy_GB-gwryw_gogleddol-medium da_DK-talesyntese-medium el_GR-rapunzelina-medium
	et_EE-news-medium eu_ES-maider-medium fa_IR-amir-medium fi_FI-harri-medium gu_IN-google-medium
	he_IL-saspeech-medium hi_IN-pratham-medium hu_HU-anna-medium hy_AM-gor-medium id_ID-news_tts-medium
	is_IS-salka-medium it_IT-paola-medium ja_JP-hi_fi_captain-medium ka_GE-natia-medium kk_KZ-issai-high
	kn_IN-google-medium ko_KR-kss-medium ku_TR-berfin_renas-medium lb_LU-marylux-medium lt_LT-ingute-medium
	lv_LV-aivars-medium ml_IN-meera-medium mr_IN-google-medium ne_NP-chitwan-medium nl_NL-pim-medium
	no_NO-talesyntese-medium pl_PL-gosia-medium pt_BR-faber-medium ro_RO-mihai-medium ru_RU-denis-medium
	si_LK-google-medium sk_SK-lili-medium sl_SI-artur-medium sq_AL-edon-medium sr_RS-serbski_institut-medium
	sv_SE-nst-medium sw_CD-lanfrica-medium ta_IN-google-medium te_IN-maya-medium th_TH-tsync2-medium
	tr_TR-dfki-medium uk_UA-lada-medium ur_PK-fasih-medium uz_UZ-cv30fd02-medium vi_VN-vais1000-medium
	zh_CN-huayan-medium`

// VoiceFor returns the voice for a language such as "de": its default, unless
// that is missing and another voice that speaks the language is installed.
func (s Store) VoiceFor(language string) (voice Model, ok bool) {
	for name := range strings.FieldsSeq(defaultVoices) {
		if !strings.HasPrefix(name, voicePrefix(language)) {
			continue
		}
		if voice, _ = s.Voice(name); !voice.Installed {
			others := s.Installed(Voice)
			if i := slices.IndexFunc(others, func(m Model) bool { return m.Speaks(language) }); i >= 0 {
				voice = others[i]
			}
		}
		return voice, true
	}
	return Model{}, false
}

// Speaks reports whether a voice is known to be for a language such as "de".
func (m Model) Speaks(language string) bool {
	return strings.HasPrefix(m.Language, voicePrefix(language))
}

func voicePrefix(language string) string {
	if language == "nb" || language == "nn" { // Piper has one code for both forms of Norwegian
		language = "no"
	}
	return language + "_"
}
