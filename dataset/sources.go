package dataset

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// A Snapshot is a pinned copy of the official data.
type Snapshot string

// The snapshots.
const (
	SnapshotV3 Snapshot = "v3"    // gorilla's tag v1.3
	SnapshotV4 Snapshot = "v4"    // gorilla's commit 6ea57973
	SnapshotHF Snapshot = "v3-hf" // the Hugging Face dataset, which is v3
)

// Edition returns the snapshot's edition, or an error if there is no such snapshot.
func (s Snapshot) Edition() (Edition, error) {
	switch s {
	case SnapshotV3, SnapshotHF:
		return V3, nil
	case SnapshotV4:
		return V4, nil
	}
	return 0, fmt.Errorf("the snapshot %q is unknown; use v3, v4 or v3-hf", s)
}

//go:embed sources.json
var sourcesJSON []byte

// A source is where a snapshot's files are, and what they must be.
type source struct {
	BaseURL string `json:"base_url"`
	Files   map[string]pin
	// Wording maps each entry to its parts, or names the snapshot that does.
	Wording json.RawMessage
}

// A pin has a checksum, or where the host offers none, a row count.
type pin struct {
	SHA256 string
	Rows   int
}

var pins = sync.OnceValue(func() (sources map[Snapshot]source) {
	if err := json.Unmarshal(sourcesJSON, &sources); err != nil {
		panic("dataset: the embedded sources.json: " + err.Error())
	}
	return sources
})

func (p pin) verify(data []byte) error {
	if p.SHA256 != "" {
		sum := sha256.Sum256(data)
		if got := hex.EncodeToString(sum[:]); got != p.SHA256 {
			return fmt.Errorf("its SHA-256 is %s, not the pinned %s", got, p.SHA256)
		}
		return nil
	}
	rows, number := 0, 0
	for line := range strings.Lines(string(data)) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		if rows++; !json.Valid([]byte(line)) {
			return fmt.Errorf("its line %d is not JSON", number)
		}
	}
	if rows != p.Rows {
		return fmt.Errorf("it has %d rows, not the pinned %d", rows, p.Rows)
	}
	return nil
}
