package assets

import (
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"time"
)

// A file is one file of a repository.
type file struct {
	repo   repository
	path   string // with slashes
	size   int64  // zero if unknown
	digest string // SHA-256, or MD5 from the index of voices; empty if unknown
}

// in returns the file's place in a flat folder.
func (f file) in(dir string) string { return filepath.Join(dir, path.Base(f.path)) }

// gather returns a checked copy of each file: the user's own, or one that it
// downloads into work.
func (s Store) gather(ctx context.Context, files []file, work string, progress func(done, total int64)) ([]string, error) {
	var (
		paths       []string
		done, total int64
		reported    time.Time
	)
	for _, f := range files {
		total += f.size
	}
	report := func(n int64) {
		if progress != nil && time.Since(reported) >= 100*time.Millisecond {
			reported = time.Now()
			progress(done+n, total)
		}
	}
	for _, f := range files {
		var err error
		found := f.in(work)
		if s.Source != "" {
			report(0)
			found, err = s.findInSource(f)
		} else {
			err = s.download(ctx, f, found, report)
		}
		if err != nil {
			return nil, err
		}
		paths, done = append(paths, found), done+f.size
	}
	if progress != nil {
		progress(total, total)
	}
	return paths, nil
}

var errChecksum = errors.New("wrong checksum")

// checkDigest passes any file if digest is empty.
func checkDigest(path, digest string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if digest == "" {
		return nil
	}
	h := sha256.New()
	if len(digest) == 2*md5.Size {
		h = md5.New()
	}
	if _, err := io.Copy(h, f); err != nil {
		return err
	}
	if hex.EncodeToString(h.Sum(nil)) != digest {
		return errChecksum
	}
	return nil
}

func copyFile(from, to string) error {
	src, err := os.Open(from)
	if err != nil {
		return err
	}
	defer src.Close()
	return writeFile(to, src)
}

// writeFile returns once r's contents are on the disk.
func writeFile(path string, r io.Reader) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := io.Copy(f, r); err != nil {
		return err
	}
	return f.Sync()
}
