package bfcl

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/dataset"
)

// A Recording is one model's folder of official result files, not yet read.
type Recording struct {
	Model   string // the folder's name
	Edition dataset.Edition
	// Protocol is what to grade it by: at first, the one that [Generate]
	// recorded. If empty, it is told from the replies.
	Protocol Protocol

	fsys  fs.FS
	root  string // stands for fsys in messages
	dir   string // the model's folder in fsys
	files []resultFile
	asked map[string]digests // from the manifest, if any
}

type resultFile struct {
	path     string
	edition  dataset.Edition
	category string
}

func (r *Recording) label(path string) string { return filepath.Join(r.root, path) }

// FindRecordings lists the runs in dir, which is one model's folder or a
// folder of them, by model name.
func FindRecordings(dir string) ([]Recording, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("the result folder: %w", err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the folder that holds the result files", dir)
	}
	return FindRecordingsFS(os.DirFS(dir), dir)
}

// FindRecordingsFS is [FindRecordings] for the root of any file system. name
// stands for it in errors, and names the model if the root is a model's folder.
func FindRecordingsFS(fsys fs.FS, name string) (recordings []Recording, _ error) {
	self, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	_, folders, err := listFolder(fsys, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	taken := map[string]bool{}
	for _, dir := range append([]string{"."}, folders...) {
		r := Recording{Model: dir, fsys: fsys, root: name, dir: dir}
		if dir == "." {
			r.Model = filepath.Base(self)
		}
		if r.files, err = modelFiles(fsys, dir); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		// A subfolder such as live/ belongs to the root, if the root is a model's.
		if r.files = slices.DeleteFunc(r.files, func(f resultFile) bool { return taken[f.path] }); len(r.files) == 0 {
			continue
		}
		for _, f := range r.files {
			taken[f.path] = true
		}
		r.Edition = r.files[0].edition
		if m, err := r.manifest(); err != nil {
			return nil, err
		} else if m != nil {
			r.Protocol, r.asked = m.Protocol, m.Categories
		}
		recordings = append(recordings, r)
	}
	if len(recordings) == 0 {
		return nil, fmt.Errorf("%s holds no result file such as BFCL_v3_simple_result.json or non_live/BFCL_v4_simple_python_result.json, nor a model's folder that does", name)
	}
	return recordings, nil
}

// modelFiles returns the result files in dir and in v4's subfolders of it.
func modelFiles(fsys fs.FS, dir string) ([]resultFile, error) {
	files, folders, err := listFolder(fsys, dir)
	for _, folder := range folders {
		depth := map[string]int{"non_live": 1, "live": 1, "multi_turn": 1, "format_sensitivity": 1, "agentic": 3}[path.Base(folder)]
		for level := []string{folder}; depth > 0 && len(level) > 0; depth-- {
			var next []string
			for _, folder := range level {
				more, inner, err := listFolder(fsys, folder)
				if err != nil {
					return nil, err
				}
				next = append(next, inner...)
				files = append(files, slices.DeleteFunc(more, func(f resultFile) bool { return f.edition == dataset.V3 })...)
			}
			level = next
		}
	}
	return files, err
}

// listFolder follows symbolic links and passes over hidden folders.
func listFolder(fsys fs.FS, dir string) (files []resultFile, folders []string, _ error) {
	entries, err := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		edition, stem, ok := dataset.ParseFileName(entry.Name())
		if category, isResult := strings.CutSuffix(stem, "_result"); ok && isResult {
			files = append(files, resultFile{name, edition, category})
			continue
		}
		isDir := entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			info, err := fs.Stat(fsys, name)
			isDir = err == nil && info.IsDir()
		}
		if isDir && !strings.HasPrefix(entry.Name(), ".") {
			folders = append(folders, name)
		}
	}
	return files, folders, err
}
