// Package report writes scores: the official score files and CSVs, tables for
// a terminal, and pages. Model names and replies stay text in all of them.
package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/parallel"
	"github.com/bfcl/bfcl/scoring"
)

// A ScoreDir writes the official score files and CSVs. Nothing shows in the
// folder until [ScoreDir.Commit], so a replay that fails leaves no output.
type ScoreDir struct {
	dir, staging string
	created      []string // folders that did not exist, innermost first
	summaries    []*scoring.Summary
	unscored     []string // the score files of categories that were asked for and got no score
}

// NewScoreDir prepares to write under dir. Call [ScoreDir.Close] when done.
func NewScoreDir(dir string) (_ *ScoreDir, err error) {
	d := &ScoreDir{dir: filepath.Clean(dir)}
	for dir := d.dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		d.created = append(d.created, dir)
	}
	if err = os.MkdirAll(d.dir, 0o777); err == nil {
		d.staging, err = os.MkdirTemp(d.dir, ".staging-")
	}
	if err != nil {
		return nil, fmt.Errorf("the score folder: %w", err)
	}
	return d, nil
}

// Add writes a run's score files, and keeps its summary for the CSVs.
func (d *ScoreDir) Add(run *scoring.Run, summary *scoring.Summary) error {
	folder := folderName(run.Model)
	for _, other := range d.summaries {
		if other.Edition != summary.Edition {
			return fmt.Errorf("%q is a %s run and %q a %s run; one score folder holds one edition", other.Model, other.Edition, run.Model, summary.Edition)
		} else if folderName(other.Model) == folder {
			return fmt.Errorf("the runs %q and %q would share the score folder %q", other.Model, run.Model, folder)
		}
	}
	d.summaries = append(d.summaries, summary)
	failed := failuresByCategory(run)
	scores := slices.Clone(summary.Categories)
	if slices.ContainsFunc(scores, func(s scoring.Score) bool { return failed[s.Name] == nil }) {
		return fmt.Errorf("the summary of %q is not that of the run %q", summary.Model, run.Model)
	}
	for _, name := range slices.AppendSeq(slices.Clone(run.NotRun), maps.Keys(failed)) {
		if !slices.ContainsFunc(scores, func(s scoring.Score) bool { return s.Name == name }) {
			d.unscored = append(d.unscored, filepath.Join(d.dir, folder, scorePath(run.Data.Edition, dataset.NewCategory(name))))
		}
	}
	// The longest file first, so that the cores finish together.
	slices.SortFunc(scores, func(a, b scoring.Score) int { return len(failed[b.Name].rows) - len(failed[a.Name].rows) })
	return parallel.Each(len(scores), func(i int) error {
		f := failed[scores[i].Name]
		return d.write(filepath.Join(folder, scorePath(run.Data.Edition, f.category)), func(w io.Writer) error {
			return writeScoreFile(w, summary, scores[i], f.rows)
		})
	})
}

func scorePath(e dataset.Edition, c dataset.Category) string {
	c.Name = strings.Map(noSeparator, c.Name)
	return e.Path(c, "score")
}

// folderName spells org/model as the official harness does, and so keeps any
// name inside the folder.
func folderName(model string) string {
	name := strings.Map(noSeparator, model)
	if strings.Trim(name, ".") == "" {
		return "_" + name
	}
	return name
}

func noSeparator(r rune) rune {
	if r == '/' || r == filepath.Separator {
		return '_'
	}
	return r
}

func (d *ScoreDir) write(name string, content func(io.Writer) error) error {
	path := filepath.Join(d.staging, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(content(f), f.Close())
}

// Commit adds the CSVs and moves every file into place, each one whole. Files
// of other models and categories stay; the CSVs cover the runs that were added.
// Where a run's category is now N/A, its earlier file gets the suffix .stale.
func (d *ScoreDir) Commit() error {
	if len(d.summaries) == 0 {
		return nil
	}
	for _, sheet := range sheets(d.summaries[0].Edition) {
		if err := os.WriteFile(filepath.Join(d.staging, sheet.name), sheet.csv(slices.Clone(d.summaries)), 0o666); err != nil {
			return err
		}
	}
	moves, err := planMoves(d.staging, d.dir)
	if err != nil {
		return err
	}
	for _, path := range d.unscored {
		if info, err := os.Lstat(path); err == nil && !info.IsDir() {
			moves = append(moves, move{from: path, to: path + ".stale"})
		}
	}
	return parallel.Each(len(moves), func(i int) error {
		if moves[i].replaces {
			os.Remove(moves[i].to) // renaming over a file makes ext4 write the new one out first
		}
		return os.Rename(moves[i].from, moves[i].to)
	})
}

type move struct {
	from, to string
	replaces bool
}

// planMoves moves a folder whole where it is new, and merges it where it is
// not. It finds what is in the way before anything has changed.
func planMoves(from, to string) (moves []move, _ error) {
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		from, to := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		switch info, err := os.Stat(to); {
		case err == nil && info.IsDir() != entry.IsDir():
			return nil, fmt.Errorf("%s is in the way: the scores need a %s of that name", to, map[bool]string{true: "folder", false: "file"}[entry.IsDir()])
		case err == nil && info.IsDir():
			inner, err := planMoves(from, to)
			if err != nil {
				return nil, err
			}
			moves = append(moves, inner...)
		default:
			moves = append(moves, move{from, to, err == nil})
		}
	}
	return moves, err
}

// Close removes whatever was not committed.
func (d *ScoreDir) Close() error {
	err := os.RemoveAll(d.staging)
	for _, dir := range d.created {
		os.Remove(dir) // fails, as it should, once files were committed
	}
	return err
}
