package stages

import "github.com/voiceagent/voiceagent/internal/phrase"

// progressIn returns what to say while each tool runs long.
func progressIn(book *phrase.Book) func(tool string) string {
	return func(tool string) string {
		if line := progressOf(tool); line != nil {
			return book.Say(line)
		}
		return ""
	}
}

func progressOf(tool string) phrase.Line {
	switch tool {
	case "request_user_action", "highlight", "upload": // these wait for the user
		return nil
	case "snapshot", "read_page", "find", "extract", "screenshot":
		return phrase.Line{"en": "Reading the page.", "es": "Leyendo la página.", "de": "Ich lese die Seite.", "fr": "Je lis la page."}
	case "read_pdf", "parse_csv", "read", "grep":
		return phrase.Line{"en": "Reading the file.", "es": "Leyendo el archivo.", "de": "Ich lese die Datei.", "fr": "Je lis le fichier."}
	case "navigate", "tabs":
		return phrase.Line{"en": "Opening the page.", "es": "Abriendo la página.", "de": "Ich öffne die Seite.", "fr": "J'ouvre la page."}
	case "wait":
		return phrase.Line{"en": "Waiting for the page.", "es": "Esperando a la página.", "de": "Ich warte auf die Seite.", "fr": "J'attends la page."}
	case "type", "fill_form":
		return phrase.Line{"en": "Filling it in.", "es": "Rellenándolo.", "de": "Ich fülle es aus.", "fr": "Je le remplis."}
	case "download":
		return phrase.Line{"en": "Downloading.", "es": "Descargando.", "de": "Ich lade es herunter.", "fr": "Je télécharge."}
	default:
		return phrase.Line{"en": "Working on it.", "es": "Estoy en ello.", "de": "Ich bin dabei.", "fr": "Je m'en occupe."}
	}
}
