package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/browsertest"
)

func TestAPageIsReadAloudPausedAndResumed(t *testing.T) {
	const (
		filler = "The keeper climbed the stairs and looked out over the sea. "
		lit    = `[...CSS.highlights.get("voiceagent-sentence") ?? []]`
	)
	p, r, page := listenOn(t, `<title>Story</title><nav>Home</nav><main><p>The old lighthouse stood on a rock.<p>`+
		strings.Repeat(filler, 40)+`</main>`)
	place := func() (offset int) {
		page.Eval(lit+`[0].startOffset`, &offset)
		return offset
	}

	r.insist(t, "Read this page.", page.Holds(lit+`.join("").startsWith("The keeper")`))
	// For its first seconds, the browser's echo canceller smothers a short command.
	page.Wait(fmt.Sprintf("%s[0].startOffset >= %d", lit, 3*len(filler)))
	r.insist(t, "Pause the reading.", listensWhile(p, ""))
	if played := strings.ToLower(transcribe(t, sounding(r.speaker.Samples()))); !strings.Contains(played, "keeper") || strings.Contains(played, "home") {
		t.Errorf("the speaker played %q", played)
	}

	paused := place()
	r.insist(t, "Keep reading.", func() bool {
		return strings.Contains(p.Status().ReplyHTML, fmt.Sprintf("from sentence %d of 41", 2+paused/len(filler)))
	})
	page.Wait(fmt.Sprintf("%s[0].startOffset > %d", lit, paused))

	page.Close()
	browsertest.Eventually(t, "the reading's end", listensWhile(p, ""))

	p.Run("session", "stop")
	p.Send("Read this page")
	browsertest.Eventually(t, "word that reading needs a speaker", func() bool {
		problem := p.Status().Problem
		return problem != nil && strings.Contains(problem.Message, "voice session")
	})
}
