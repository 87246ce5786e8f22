//go:build unix

package onnx_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/voiceagent/voiceagent/internal/onnx"
)

func TestTelemetryIsOffInTheCEnvironmentBeforeAnyLibraryLoads(t *testing.T) {
	t.Setenv("ORT_DISABLE_TELEMETRY", "0")
	path := filepath.Join(t.TempDir(), "library")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if onnx.Check(path) == nil {
		t.Fatal("an empty file loaded")
	}
	var getenv func(string) string
	purego.RegisterLibFunc(&getenv, purego.RTLD_DEFAULT, "getenv")
	if got := getenv("ORT_DISABLE_TELEMETRY"); got != "1" {
		t.Errorf("C sees ORT_DISABLE_TELEMETRY=%q", got)
	}
}
