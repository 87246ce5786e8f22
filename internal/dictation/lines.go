package dictation

import "github.com/voiceagent/voiceagent/internal/phrase"

// A problem is why a step of dictation was not taken.
type problem string

func (p problem) Error() string { return string(p) }

// The first four are also those of [protocol.TextField].
const (
	noField     problem = "none"
	secret      problem = "secret"
	tooLong     problem = "long"
	changed     problem = "changed"
	forbidden   problem = "forbidden"
	elsewhere   problem = "elsewhere"
	unreachable problem = "unreachable"
	notTaken    problem = "not taken"
	nothingLeft problem = "nothing left"
	edited      problem = "edited"
	notFound    problem = "not found"
)

// line returns what the user is told. None quotes them.
func (p problem) line() phrase.Line {
	switch p {
	case noField:
		return phrase.Line{
			"en": "No text field has the focus.", "es": "No hay ningún campo de texto activo.",
			"de": "Es ist kein Textfeld aktiv.", "fr": "Aucun champ de texte n'est actif.",
		}
	case secret:
		return phrase.Line{
			"en": "I don't type passwords, codes or card numbers.", "es": "No escribo contraseñas, códigos ni números de tarjeta.",
			"de": "Passwörter, Codes und Kartennummern tippe ich nicht.", "fr": "Je ne saisis ni mots de passe, ni codes, ni numéros de carte.",
		}
	case tooLong:
		return phrase.Line{
			"en": "That field is too long. My limit is a hundred thousand characters.",
			"es": "Ese campo es demasiado largo. Mi límite es de cien mil caracteres.",
			"de": "Das Feld ist zu lang. Meine Grenze sind hunderttausend Zeichen.",
			"fr": "Ce champ est trop long. Ma limite est de cent mille caractères.",
		}
	case forbidden:
		return phrase.Line{
			"en": "Your settings don't let me type on this site.", "es": "Tus ajustes no me dejan escribir en este sitio.",
			"de": "Deine Einstellungen lassen mich auf dieser Seite nicht tippen.", "fr": "Vos réglages m'interdisent d'écrire sur ce site.",
		}
	case elsewhere:
		return phrase.Line{
			"en": "This is another site, so I typed nothing. Start dictation again to type here.",
			"es": "Este es otro sitio, así que no escribí nada. Vuelve a iniciar el dictado para escribir aquí.",
			"de": "Das ist eine andere Website, also habe ich nichts getippt. Starte das Diktat neu, um hier zu schreiben.",
			"fr": "C'est un autre site, je n'ai donc rien écrit. Relancez la dictée pour écrire ici.",
		}
	case notTaken:
		return phrase.Line{
			"en": "The field didn't take all of that.", "es": "El campo no lo aceptó todo.",
			"de": "Das Feld hat nicht alles angenommen.", "fr": "Le champ n'a pas tout accepté.",
		}
	case nothingLeft:
		return phrase.Line{
			"en": "There's nothing to take back here.", "es": "Aquí no hay nada que borrar.",
			"de": "Hier gibt es nichts zurückzunehmen.", "fr": "Il n'y a rien à effacer ici.",
		}
	case edited:
		return phrase.Line{
			"en": "That has been edited, so I left it.", "es": "Eso se ha editado, así que lo dejé.",
			"de": "Das wurde bearbeitet, also lasse ich es stehen.", "fr": "Ce texte a été modifié, je l'ai donc laissé.",
		}
	case notFound:
		return phrase.Line{
			"en": "I can't find those words.", "es": "No encuentro esas palabras.",
			"de": "Ich finde diese Wörter nicht.", "fr": "Je ne trouve pas ces mots.",
		}
	default:
		return phrase.Line{
			"en": "I can't type on this page just now.", "es": "Ahora no puedo escribir en esta página.",
			"de": "Ich kann auf dieser Seite gerade nicht tippen.", "fr": "Je ne peux pas écrire sur cette page pour le moment.",
		}
	}
}

func markLine() phrase.Line {
	return phrase.Line{"en": "Dictating", "es": "Dictando", "de": "Diktat", "fr": "Dictée"}
}

func startedLine() phrase.Line {
	return phrase.Line{"en": "Dictation started.", "es": "Dictado iniciado.", "de": "Diktat gestartet.", "fr": "Dictée commencée."}
}

func endedLine() phrase.Line {
	return phrase.Line{"en": "Dictation ended.", "es": "Dictado terminado.", "de": "Diktat beendet.", "fr": "Dictée terminée."}
}

// languageLine tells which of the tables a book speaks.
func languageLine() phrase.Line { return phrase.Line{"en": "en", "es": "es", "de": "de", "fr": "fr"} }
