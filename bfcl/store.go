package bfcl

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/bfcl/bfcl/checker/decode"
	"github.com/bfcl/bfcl/internal/atomicfile"
)

// A resultStore is one category's result file during generation. Rows are
// appended as they arrive, and the file can be replayed at any moment: no id is
// in it more often than in the data.
type resultStore struct {
	*section
	path     string
	requests []Request

	mu   sync.Mutex
	rows []storedRow // one for each case
	out  *os.File    // nil until the file is fit to append to
	size int64
}

type storedRow struct {
	line     string // "" if there is none
	answered bool
	// twin is set where the data repeats the id. Such replies pair with their
	// cases by position, so they cannot be appended in any order.
	twin bool
}

// load reads the category's file in rec, if there is one.
func (s *resultStore) load(rec *Recording, m *manifest) error {
	s.rows = make([]storedRow, len(s.cases))
	for i, c := range s.cases {
		if first := s.first()[c.ID]; first != i {
			s.rows[first].twin, s.rows[i].twin = true, true
		}
	}
	files := slices.DeleteFunc(slices.Clone(rec.files), func(f resultFile) bool { return !s.is(f.category) })
	switch len(files) {
	case 0:
		s.path = rec.label(m.Edition.Path(s.category, "result"))
		return nil
	case 1:
		s.path = rec.label(files[0].path)
		return s.eachRow(rec, files[0].path, func(i int, row resultRow, text string) {
			s.rows[i].line, s.rows[i].answered = text, !row.reply.Outage()
		})
	}
	return fmt.Errorf("%s and %s hold the same category; keep one", rec.label(files[0].path), rec.label(files[1].path))
}

// save writes case i's row. It then survives the process, and after
// [resultStore.sync] the machine too.
func (s *resultStore) save(i int, line string, answered bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rows[i].line, s.rows[i].answered = line, answered
	if s.out == nil || s.rows[i].twin {
		return s.restart(i)
	}
	n, err := s.out.WriteAt([]byte(line+"\n"), s.size)
	if err != nil {
		return errors.Join(err, s.out.Truncate(s.size))
	}
	s.size += int64(n)
	return nil
}

// restart writes the file without the outages whose retries may be appended,
// but for that of case i.
func (s *resultStore) restart(i int) (err error) {
	data := s.content(func(n int) bool { return n == i || s.rows[n].answered || s.rows[n].twin })
	if err = s.replace(data); err == nil {
		s.size = int64(len(data))
		s.out, err = os.OpenFile(s.path, os.O_WRONLY, 0)
	}
	return err
}

// content returns the rows to keep, in the dataset's order.
func (s *resultStore) content(keep func(i int) bool) (data []byte) {
	lastTwin := map[string]int{}
	for i, row := range s.rows {
		if row.twin && row.line != "" {
			lastTwin[s.cases[i].ID] = i
		}
	}
	for i, row := range s.rows {
		if id := s.cases[i].ID; row.line == "" && i < lastTwin[id] {
			row.line = resultLine(id, decode.OutageReply(errors.New("no reply yet; this row holds its place before the next with its id")))
		}
		if row.line != "" && keep(i) {
			data = append(append(data, row.line...), '\n')
		}
	}
	return data
}

func (s *resultStore) replace(data []byte) error {
	if s.out != nil {
		s.out.Close() // Windows cannot replace an open file
		s.out = nil
	}
	return atomicfile.WriteSynced(s.path, data)
}

// sync does not hold up save while the disk works.
func (s *resultStore) sync() error {
	s.mu.Lock()
	out := s.out
	s.mu.Unlock()
	if out == nil {
		return nil
	}
	if err := out.Sync(); !errors.Is(err, fs.ErrClosed) { // if closed, a synced file has replaced it
		return err
	}
	return nil
}

// close leaves the file in the dataset's order, with the outages that stand.
func (s *resultStore) close() error {
	data := s.content(func(int) bool { return true })
	if old, _ := os.ReadFile(s.path); s.out == nil && string(old) == string(data) {
		return nil
	}
	return s.replace(data)
}
