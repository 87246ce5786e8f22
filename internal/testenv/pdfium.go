package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// PDFCache returns a folder for the compiled PDF reader. Compiling it takes a
// minute under the race detector, so all tests and runs share the result.
func PDFCache(tb testing.TB) string {
	tb.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		return tb.TempDir()
	}
	dir := filepath.Join(cache, "voiceagent-test", "pdfium")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		tb.Fatal(err)
	}
	return dir
}
