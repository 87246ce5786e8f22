package voice

import (
	"os"
	"strings"
	"testing"

	"github.com/looplab/fsm"
)

func TestTheManualDrawsTheRealMachine(t *testing.T) {
	diagram, err := fsm.VisualizeForMermaidWithGraphType(newFloor(nil).machine, fsm.StateDiagram)
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(manual), diagram) {
		t.Errorf("docs/architecture.md should have this diagram:\n%s", diagram)
	}
}
