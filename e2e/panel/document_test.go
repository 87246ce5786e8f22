package panel

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/voiceagent/voiceagent/internal/attachment"
	"github.com/voiceagent/voiceagent/internal/browsertest"
	"github.com/voiceagent/voiceagent/internal/double"
)

func TestADocumentIsMadeByVoiceAndSaved(t *testing.T) {
	d := newVoiceDesk(t, double.Config{Chat: func(c double.Conversation) double.Reply {
		if c.Last().Role == "tool" {
			return double.Say("It is ready.")
		}
		return double.Use("create_document", `{"format":"xlsx","title":"Trip costs","sheets":[{"rows":[["Item","Price"],["=東京",950.5]]}]}`)
	}})
	folder := d.downloads()
	p := d.panel("chat")
	d.say("Make a spreadsheet of the trip's costs.")
	p.see(".turn[data-state=done] .made-file", "Trip costs.xlsx")
	p.press("Save Trip costs.xlsx")
	browsertest.Eventually(t, "the saved workbook", func() bool {
		saved, _ := os.ReadFile(filepath.Join(folder, "Trip costs.xlsx"))
		content, _ := attachment.Reader{}.Read(t.Context(), "", saved)
		return strings.Contains(content.Text, "| 2 | =東京 | 950.5 |")
	})
}
