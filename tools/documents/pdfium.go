package documents

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	maxPDFMemory = 256 << 20
	wasmPageSize = 64 << 10
)

// pdfText undoes PDFium's line ends, and its marks for a hyphen that breaks a word.
var pdfText = strings.NewReplacer("\r\n", "\n", "\x02", "-", "\ufffe", "-", "\x00", "")

// extract reads pages from first on. PDFium runs in a sandbox with no files and
// no network, which lasts for this one call.
func extract(ctx context.Context, cacheDir string, file []byte, first int) (excerpt, error) {
	defer debug.FreeOSMemory() // or an idle process would keep the sandbox's memory for minutes
	var cache wazero.CompilationCache
	if cacheDir != "" {
		if c, err := wazero.NewCompilationCacheWithDir(cacheDir); err == nil { // else it is only slower
			defer c.Close(context.WithoutCancel(ctx))
			cache = c
		}
	}
	pool, err := startPDFium(ctx, cache)
	if err != nil && cache != nil && ctx.Err() == nil {
		dropCache(cacheDir) // it may be damaged, or the disk full
		pool, err = startPDFium(ctx, nil)
	}
	if err != nil {
		return excerpt{}, fmt.Errorf("The PDF reader could not start: %w", err)
	}
	defer pool.Close()
	reader, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return excerpt{}, fmt.Errorf("The PDF reader could not start: %w", err)
	}
	defer reader.Close()
	return readPages(reader, file, first)
}

func startPDFium(ctx context.Context, cache wazero.CompilationCache) (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		// With more than one worker, compiling also stops when ctx ends.
		Context:  experimental.WithCompilationWorkers(ctx, 4),
		MaxTotal: 1,
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxPDFMemory / wasmPageSize).
			WithCloseOnContextDone(true).
			WithCompilationCache(cache),
	})
}

// dropCache removes what wazero has put in a folder, and nothing else.
func dropCache(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "wazero-") {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name())) // the next call tries again
		}
	}
}

func readPages(reader pdfium.Pdfium, file []byte, first int) (excerpt, error) {
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &file})
	if err != nil {
		return excerpt{}, explainPDF(err)
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return excerpt{}, explainPDF(err)
	}
	e := excerpt{first: first, total: count.PageCount}
	if first > e.total {
		return excerpt{}, fmt.Errorf("There is no page %d: the PDF has %d.", first, e.total)
	}
	room := maxPDFChars
	for n := first; n <= e.total && len(e.pages) < maxPDFPages; n++ {
		page, err := reader.GetPageText(&requests.GetPageText{
			Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: n - 1}},
		})
		if err != nil && n == first {
			return excerpt{}, fmt.Errorf("Page %d of %d is damaged, or too complex to read. Try the next.", n, e.total)
		} else if err != nil {
			break // the next call begins with that page, and says so
		}
		text := strings.TrimSpace(pdfText.Replace(page.Text))
		if room -= utf8.RuneCountInString(text); room < 0 {
			if n == first {
				e.pages, e.cut = []string{string([]rune(text)[:maxPDFChars])}, true
			}
			break
		}
		e.pages = append(e.pages, text)
	}
	return e, nil
}

func explainPDF(err error) error {
	switch {
	case errors.Is(err, pdferrors.ErrPassword):
		return errors.New("The PDF is encrypted and needs a password. Ask the user to open it themselves.")
	case errors.Is(err, pdferrors.ErrSecurity):
		return errors.New("The PDF is encrypted in a way that cannot be read here. Ask the user to open it themselves.")
	default:
		return errors.New("The PDF is damaged or incomplete, and cannot be opened. Ask the user for another copy.")
	}
}
