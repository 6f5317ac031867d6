package bfcl

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/internal/atomicfile"
	"github.com/bfcl/bfcl/internal/textfile"
	"github.com/bfcl/bfcl/scoring"
)

// A QueuePolicy queues rows for a person besides the flagged ones.
type QueuePolicy struct {
	// ErrorTypes are whole ones, or a family such as "value_error".
	ErrorTypes []checker.ErrorType `json:"error_types,omitempty"`
	// Sample is the share of cases to queue, from 0 to 1, right and wrong alike.
	// The seed and a case's id alone decide, so every model gets the same cases.
	Sample float64 `json:"sample,omitempty"`
	Seed   int64   `json:"seed,omitempty"`
}

// Reason returns why the policy queues a row, or "".
func (p QueuePolicy) Reason(o *scoring.Outcome) string {
	family, _, _ := strings.Cut(string(o.Verdict.ErrorType), ":")
	for _, t := range p.ErrorTypes {
		if t == o.Verdict.ErrorType || string(t) == family {
			return string(o.Verdict.ErrorType)
		}
	}
	if p.Sample > 0 {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", p.Seed, o.Case.ID))
		if float64(binary.BigEndian.Uint32(sum[:])) < p.Sample*(1<<32) {
			return "sample"
		}
	}
	return ""
}

func (p QueuePolicy) check() error {
	if !(0 <= p.Sample && p.Sample <= 1) {
		return fmt.Errorf("the sample is %v, but must be a share from 0 to 1, such as 0.02", p.Sample)
	}
	return nil
}

type policyFile struct {
	Version int `json:"version"`
	QueuePolicy
}

func policyPath(f adjudicate.Folder) string {
	return filepath.Join(filepath.Dir(f.QueuePath()), "policy.json")
}

// Save makes p the policy of a run folder, for [AdjudicateFolder].
func (p QueuePolicy) Save(f adjudicate.Folder) error {
	if err := p.check(); err != nil {
		return err
	}
	return atomicfile.WriteJSON(policyPath(f), policyFile{1, p})
}

func loadQueuePolicy(f adjudicate.Folder) (QueuePolicy, error) {
	text, err := textfile.Read(policyPath(f))
	if errors.Is(err, fs.ErrNotExist) {
		return QueuePolicy{}, nil
	} else if err != nil {
		return QueuePolicy{}, err
	}
	var file policyFile
	if err = json.Unmarshal(text, &file); err == nil {
		err = file.check()
	}
	if err == nil && file.Version != 1 {
		err = fmt.Errorf("its format version is %d, and this release reads 1", file.Version)
	}
	if err != nil {
		return QueuePolicy{}, fmt.Errorf("%s: %w", policyPath(f), err)
	}
	return file.QueuePolicy, nil
}
