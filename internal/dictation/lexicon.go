package dictation

import "strings"

// A list is lower-case words with white space between them.
type list string

func (l list) has(word string) bool {
	word = strings.ToLower(strings.ReplaceAll(word, "’", "'"))
	for known := range strings.FieldsSeq(string(l)) {
		if known == word {
			return true
		}
	}
	return false
}

const titles list = "mr mrs ms dr prof sr sra dra hr mme mlle vs etc bzw usw"

// A lexicon is what the seams need to know of a language. The lists are model-written.
type lexicon struct {
	hanging    list // a sentence does not end with these
	joining    list // nor, as a rule, start with these
	small      list // other words that are never names
	proper     list // these always have a capital
	beforeName list // a capital after one of these is likely a name's

	capitalNouns bool
}

func (l lexicon) isSmall(word string) bool {
	return l.hanging.has(word) || l.joining.has(word) || l.small.has(word)
}

func lexiconOf(language string) lexicon {
	switch language {
	case "es":
		return lexicon{
			hanging:    "el la los las un una unos unas mi mis tu tus su sus y o pero porque que de del al a con para por en sin entre",
			joining:    "y o pero porque sino ni",
			small:      "yo tú él ella nosotros ellos me te se lo le nos no es está este esta eso todo todos muy casa",
			beforeName: "hola querido querida estimado estimada señor señora sr sra dr dra",
		}
	case "de":
		return lexicon{
			hanging: "der dem des eine einen einem einer meine meinen meinem und oder aber weil dass ob für von vom zum zur im am ins",
			joining: "und oder dass sondern weil",
			small: `ich du er es wir man mich mir dich dir uns sich die das den ein mein dein kein keine dieser diese dieses
				ist sind war waren bin bist hat habe haben hatte wird werden wurde kann können muss müssen soll will möchte
				in an auf aus bei mit nach zu um über unter vor durch gegen ohne seit bis als wie wenn denn doch
				nicht auch noch schon nur sehr so dann da hier dort heute gestern jetzt immer bitte gut viel was wer wo`,
			capitalNouns: true,
		}
	case "fr":
		return lexicon{
			hanging:    "le la les un une des du de au aux mon ma mes votre vos notre et ou mais que parce pour dans à chez sur je",
			joining:    "et ou mais car parce ni",
			small:      "tu il elle on nous vous ils elles moi toi lui ce cette ces tout tous ne pas est très",
			beforeName: "bonjour salut cher chère monsieur madame mme dr chez",
		}
	default:
		return lexicon{
			hanging: "the a an my your our their its and or but because if whether than of with from into very i we they",
			joining: "and or but because which nor than whereas",
			small: `to for in on at by about as so that this these those there here it he she you me him her us them his
				is are was were be been have has had do does did will would can could should not no all some any each every
				what when where who how why then now today tomorrow yesterday home work school least last next noon night
				time order fact case front again everyone everybody one two three four five six seven eight nine ten`,
			proper: `i monday tuesday wednesday thursday friday saturday sunday january february april june july august
				september october november december english spanish german french chinese japanese american european christmas`,
			beforeName: "dear hi hello hey thanks mr mrs ms dr prof professor named called in at from with",
		}
	}
}
