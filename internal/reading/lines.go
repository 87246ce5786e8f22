package reading

import "github.com/voiceagent/voiceagent/internal/phrase"

// A problem is why there is nothing, or nothing more, to read.
type problem string

const (
	noText      problem = "no text"
	noSelection problem = "no selection"
	unreadable  problem = "unreadable"
	forbidden   problem = "forbidden"
	badPDF      problem = "bad PDF"
	pastLimit   problem = "past the limit"
)

func (p problem) line() phrase.Line {
	switch p {
	case noText:
		return phrase.Line{
			"en": "This page has no text to read.", "es": "Esta página no tiene texto que leer.",
			"de": "Diese Seite hat keinen Text zum Vorlesen.", "fr": "Cette page n'a pas de texte à lire.",
		}
	case noSelection:
		return phrase.Line{
			"en": "Nothing is selected.", "es": "No hay nada seleccionado.",
			"de": "Es ist nichts markiert.", "fr": "Rien n'est sélectionné.",
		}
	case forbidden:
		return phrase.Line{
			"en": "Your settings don't let me read this site.", "es": "Tus ajustes no me dejan leer este sitio.",
			"de": "Deine Einstellungen lassen mich diese Seite nicht lesen.", "fr": "Vos réglages m'interdisent de lire ce site.",
		}
	case badPDF:
		return phrase.Line{
			"en": "I can't get the text of this PDF.", "es": "No puedo obtener el texto de este PDF.",
			"de": "Ich komme nicht an den Text dieser PDF-Datei.", "fr": "Je n'arrive pas à obtenir le texte de ce PDF.",
		}
	case pastLimit:
		return phrase.Line{
			"en": "There is more, but that is as much as I read at a time.", "es": "Hay más, pero no leo más que esto de una vez.",
			"de": "Es geht noch weiter, aber mehr lese ich nicht am Stück.", "fr": "Il y a une suite, mais je ne lis pas plus en une fois.",
		}
	default:
		return phrase.Line{
			"en": "I can't read this tab.", "es": "No puedo leer esta pestaña.",
			"de": "Diesen Tab kann ich nicht vorlesen.", "fr": "Je ne peux pas lire cet onglet.",
		}
	}
}

// The notes are for the model too, so they hold nothing that a page wrote.

func readingLine(selection bool) phrase.Line {
	if selection {
		return phrase.Line{
			"en": "Reading the selection aloud, from sentence %d of %d.", "es": "Leyendo la selección en voz alta, desde la frase %d de %d.",
			"de": "Ich lese die Auswahl vor, ab Satz %d von %d.", "fr": "Lecture de la sélection à voix haute, à partir de la phrase %d sur %d.",
		}
	}
	return phrase.Line{
		"en": "Reading the page aloud, from sentence %d of %d.", "es": "Leyendo la página en voz alta, desde la frase %d de %d.",
		"de": "Ich lese die Seite vor, ab Satz %d von %d.", "fr": "Lecture de la page à voix haute, à partir de la phrase %d sur %d.",
	}
}

func progressLine() phrase.Line {
	return phrase.Line{"en": "Now at sentence %d.", "es": "Voy por la frase %d.", "de": "Jetzt bei Satz %d.", "fr": "J'en suis à la phrase %d."}
}

func pausedLine() phrase.Line {
	return phrase.Line{
		"en": "Paused at sentence %d of %d.", "es": "En pausa en la frase %d de %d.",
		"de": "Pause bei Satz %d von %d.", "fr": "En pause à la phrase %d sur %d.",
	}
}

func endedLine() phrase.Line {
	return phrase.Line{"en": "Reading ended.", "es": "Lectura terminada.", "de": "Vorlesen beendet.", "fr": "Lecture terminée."}
}
