package adjudicate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
)

// A Key names a cell. Its parts are any text, and are never used as paths.
type Key struct {
	Competitor string `json:"competitor_id"`
	Case       string `json:"corpus_id"`
}

// quoted is safe to print. As String, it would take over the printing of every
// type that embeds a Key.
func (k Key) quoted() string { return fmt.Sprintf("%q/%q", k.Competitor, k.Case) }

// A Cell is one competitor's answer to one case.
type Cell struct {
	Key
	Category string

	// What a verdict is about: a change to any of these makes it stale. They
	// may be JSON; Panels has the readable form, to put in a judge's prompt.
	Question, Gold, Answer string

	// Finding is what a checker made of the answer. The same text can be right
	// for one competitor and wrong for another, and those cells are no twins.
	// A change to it makes no verdict stale.
	Finding string

	Failed  bool     // no answer came: the cell scores 0 and takes no verdict
	Default Decision // what the source makes of the cell; a Policy may differ
	Flags   []string // labels to show and to filter by

	// Panels, if set, lays the cell out for a reader in place of Question,
	// Answer and Gold. It is called only for a cell that is shown or queued.
	Panels func() []Panel
}

// A Panel is a titled piece of plain text.
type Panel struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	Role  Role   `json:"role"`
	Code  bool   `json:"code,omitempty"` // wants a fixed-width font
}

// A Role says which side of a comparison a panel is on.
type Role string

// The review page gives each role a column.
const (
	RoleQuestion Role = "question" // what was asked
	RoleAnswer   Role = "answer"   // what came back, and what a checker said of it
	RoleGold     Role = "gold"     // what was expected
)

// halfDigest is the length of each of the two parts of a digest.
const halfDigest = 32

// Digest identifies the question, gold and answer, in 64 hex digits. The first
// half covers the question and gold, and the second the answer.
func (c *Cell) Digest() string { return digest(c.Question, c.Gold) + digest(c.Answer) }

func digest(parts ...string) string {
	h := sha256.New()
	for _, p := range parts {
		io.WriteString(h, strconv.Itoa(len(p))+":")
		io.WriteString(h, p)
	}
	return hex.EncodeToString(h.Sum(nil)[:halfDigest/2])
}

// A Decision gives a cell a score or leaves it to someone else. The zero
// Decision defers.
type Decision struct {
	Decided bool
	Score   float64
	Reason  string
}

// Decide gives a cell a score: from 0 to 1 in a [Policy], and 1, 0.5 or 0 from
// an [Adjudicator].
func Decide(score float64, reason string) Decision { return Decision{true, score, reason} }

// Defer leaves a cell in the queue.
func Defer(reason string) Decision { return Decision{Reason: reason} }

// A Policy decides or defers a cell that has not failed. It is called once for
// each cell, and its decisions are not stored.
type Policy func(*Cell) Decision
