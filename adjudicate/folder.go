package adjudicate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/bfcl/bfcl/internal/atomicfile"
)

// A Folder is a run folder. The ledger and the queue are in its subfolder
// "adjudication".
type Folder string

func (f Folder) path(name string) string { return filepath.Join(string(f), "adjudication", name) }

// Ledger returns the folder's ledger. Nothing is created until it is written to.
func (f Folder) Ledger() *Ledger { return &Ledger{path: f.path("ledger.jsonl")} }

// QueuePath returns the file that [WriteQueue] writes.
func (f Folder) QueuePath() string { return f.path("queue.json") }

// RollupsPath returns the file for a source's rollups.
func (f Folder) RollupsPath() string { return filepath.Join(string(f), "scoring-rollups.json") }

// Derive calls write, which rewrites the files that derive from d's standing.
// Processes take turns and d is refreshed first, so whoever writes last writes
// every verdict. Verdicts can be stored meanwhile. Calls must not be nested.
func (f Folder) Derive(d *Docket, write func() error) error {
	return withLock(f.path("derive.lock"), func() error {
		if err := d.Refresh(); err != nil {
			return err
		}
		return write()
	})
}

// Ingest is [Docket.Ingest] for verdicts given from the folder's queue file. It
// also refuses an entry without a digest if its cell has changed since that file
// was written, because nobody has been shown the new one.
func (f Folder) Ingest(d *Docket, entries []Entry) (Receipt, error) {
	var queue struct {
		Cells []struct {
			Key
			Digest string
			Twins  []Key
		}
	}
	// The file is derived, so one that is missing or damaged merely tells nothing.
	text, _ := os.ReadFile(f.QueuePath())
	json.Unmarshal(text, &queue)
	queued := make(map[Key]string, len(queue.Cells))
	for _, c := range queue.Cells {
		for _, key := range append(c.Twins, c.Key) {
			queued[key] = c.Digest
		}
	}
	return d.ingest(entries, queued)
}

// A QueueEntry is an item of the queue as a file holds it.
type QueueEntry struct {
	Key
	Category string   `json:"category"`
	Reason   string   `json:"reason"`
	Flags    []string `json:"flags,omitempty"`
	Question string   `json:"question"`
	Answer   string   `json:"answer"`
	Gold     string   `json:"gold,omitempty"`
	Panels   []Panel  `json:"panels,omitempty"`
	Digest   string   `json:"digest"`
	Twins    []Key    `json:"twins,omitempty"`
	Stale    *Verdict `json:"stale_verdict,omitempty"`
}

// QueueEntries returns the queue in the form for [WriteQueue].
func (st Standing) QueueEntries() []QueueEntry {
	var entries []QueueEntry
	for _, it := range st.Queue() {
		e := QueueEntry{it.Key, it.Category, it.Reason, it.Flags, it.Question, it.Answer, it.Gold, nil, it.Digest(), it.Twins, it.Stale}
		if it.Panels != nil {
			e.Panels = it.Panels()
		}
		entries = append(entries, e)
	}
	return entries
}

// WriteQueue writes a folder's queue file, unless it already holds these cells.
// They are of type [QueueEntry], or of a source's own with more fields.
func WriteQueue[E any](f Folder, cells []E) error {
	rest, err := atomicfile.EncodeJSON(struct {
		RunDir Folder `json:"run_dir"`
		Cells  []E    `json:"cells"`
	}{f, append([]E{}, cells...)})
	if err != nil {
		return err
	}
	rest = rest[len("{"):]
	if old, err := os.ReadFile(f.QueuePath()); err == nil && bytes.HasSuffix(old, rest) {
		return nil
	}
	return atomicfile.Write(f.QueuePath(), fmt.Appendf(nil, "{\n  \"generated_at\": %q,%s", now().Format(time.RFC3339), rest))
}
