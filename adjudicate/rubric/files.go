package rubric

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/adjudicate/internal/document"
	"github.com/bfcl/bfcl/internal/parallel"
	"github.com/bfcl/bfcl/internal/textfile"
)

// A file is a scoring record or a transcript as it was read. It is not modified.
type file struct {
	path   string
	sum    [sha256.Size]byte // of its text
	key    adjudicate.Key    // from its content: no path is ever made from an id
	fields object
}

// readFile reads path. It returns old, which may be nil, if the text is the same.
func readFile(path string, old *file) (*file, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	f := &file{path: path, sum: sha256.Sum256(text)}
	if old != nil && old.sum == f.sum {
		return old, nil
	}
	if line, err := document.Unmarshal(text, &f.fields); err != nil {
		return nil, &textfile.Error{File: path, Line: line, Err: err}
	}
	for _, name := range []string{"competitor_id", "corpus_id", "status"} {
		if f.fields.text(name) == "" {
			return nil, fmt.Errorf("%s: %s is missing", path, name)
		}
	}
	f.key = adjudicate.Key{Competitor: f.fields.text("competitor_id"), Case: f.fields.text("corpus_id")}
	return f, nil
}

// readFiles reads dir/*/*.json, reusing the old files that have not changed.
func readFiles(dir string, old map[adjudicate.Key]*file) (map[adjudicate.Key]*file, error) {
	paths, err := listFiles(dir)
	if err != nil {
		return nil, err
	}
	byPath := make(map[string]*file, len(old))
	for _, f := range old {
		byPath[f.path] = f
	}
	files := make([]*file, len(paths))
	err = parallel.Each(len(paths), func(i int) (err error) {
		files[i], err = readFile(paths[i], byPath[paths[i]])
		return err
	})
	if err != nil {
		return nil, err
	}
	byKey := make(map[adjudicate.Key]*file, len(files))
	for _, f := range files {
		if first := byKey[f.key]; first != nil {
			return nil, fmt.Errorf("%s and %s are both for %q/%q; remove one", first.path, f.path, f.key.Competitor, f.key.Case)
		}
		byKey[f.key] = f
	}
	return byKey, nil
}

func listFiles(dir string) ([]string, error) {
	competitors, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, c := range competitors {
		sub := filepath.Join(dir, c.Name())
		if info, err := os.Stat(sub); err != nil {
			return nil, err
		} else if !info.IsDir() {
			continue
		}
		entries, err := os.ReadDir(sub)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			// macOS leaves a "._" file of attributes beside each file that it copies.
			if strings.HasSuffix(e.Name(), ".json") && !strings.HasPrefix(e.Name(), "._") {
				paths = append(paths, filepath.Join(sub, e.Name()))
			}
		}
	}
	return paths, nil
}
