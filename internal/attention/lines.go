package attention

import "github.com/voiceagent/voiceagent/internal/phrase"

var (
	tooManyTurns = phrase.Line{
		"en": "That's too many questions for one minute. Please wait a little.",
		"es": "Son demasiadas preguntas en un minuto. Espera un poco.",
		"de": "Das sind zu viele Fragen in einer Minute. Bitte warte kurz.",
		"fr": "Cela fait trop de questions en une minute. Patientez un peu.",
	}
	tooMuchTalk = phrase.Line{
		"en": "I keep hearing talk that may not be for me, so I'll stop listening.",
		"es": "Sigo oyendo voces que quizá no son para mí, así que dejo de escuchar.",
		"de": "Ich höre ständig Gespräche, die wohl nicht mir gelten, und höre nicht mehr zu.",
		"fr": "J'entends des paroles qui ne me sont peut-être pas destinées, alors j'arrête d'écouter.",
	}
	cannotSleep = phrase.Line{
		"en": "To sleep, I need you to download the Whisper model. I'll stop listening instead.",
		"es": "Para dormir necesito que descargues el modelo Whisper. Mientras tanto, dejo de escuchar.",
		"de": "Zum Schlafen musst du das Whisper-Modell herunterladen. Ich höre stattdessen nicht mehr zu.",
		"fr": "Pour dormir, il faut télécharger le modèle Whisper. J'arrête plutôt d'écouter.",
	}
	alreadyOff = phrase.Line{
		"en": "This conversation has no microphone.",
		"es": "Esta conversación no tiene micrófono.",
		"de": "Dieses Gespräch hat kein Mikrofon.",
		"fr": "Cette conversation n'a pas de micro.",
	}
)
