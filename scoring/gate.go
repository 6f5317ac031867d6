package scoring

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bfcl/bfcl/dataset"
)

// A Gate decides whether a new run is too much worse than its base. The zero
// Gate allows no drop.
type Gate struct{ maxDrop float64 }

// NewGate returns a gate that allows a score to fall by that many percentage points.
func NewGate(maxDrop float64) (Gate, error) {
	if !(maxDrop >= 0) || math.IsInf(maxDrop, 0) {
		return Gate{}, fmt.Errorf("the largest drop must be a number of points, 0 or more, not %v", maxDrop)
	}
	return Gate{math.Abs(maxDrop)}, nil // not -0
}

// A GateResult is a gate's decision.
type GateResult struct {
	Passed   bool          `json:"passed"`
	MaxDrop  float64       `json:"max_drop"` // percentage points
	Watched  []string      `json:"watched"`  // the scores held to MaxDrop
	Failures []GateFailure `json:"failures"`
}

// A GateFailure is one reason that a gate failed.
type GateFailure struct {
	Score  string `json:"score,omitempty"` // the rollup or category, if it is about one
	Reason string `json:"reason"`
}

func (f GateFailure) String() string { return strings.TrimSpace(f.Score + " " + f.Reason) }

// Check fails if a watched score fell by more than the limit, or if the new run
// lacks an answer that the base has. It watches the overall scores that both
// runs have, and on its own any category that they leave out.
func (g Gate) Check(c *Comparison) *GateResult {
	r := &GateResult{MaxDrop: g.maxDrop, Failures: []GateFailure{}}
	fail := func(score, format string, args ...any) {
		r.Failures = append(r.Failures, GateFailure{score, fmt.Sprintf(format, args...)})
	}
	for _, d := range c.watched() {
		if r.Watched = append(r.Watched, d.Name); -d.Change > g.maxDrop/100+roundoff {
			fail(d.Name, "fell by %s points", above(-100*d.Change, g.maxDrop))
		}
	}
	if l := c.Lacking; l.Missing+l.Outages+l.NotRun > 0 {
		fail("", "the new run lacks %d of the base's answers (missing rows: %d, outages: %d, in categories not run: %d)",
			l.Missing+l.Outages+l.NotRun, l.Missing, l.Outages, l.NotRun)
	}
	if len(c.Base.ErrorTypes) == 0 && !slices.ContainsFunc(c.Base.Categories, func(s Score) bool { return s.Correct > 0 }) {
		fail("", "the base has no answers to hold the new run to")
	}
	r.Passed = len(r.Failures) == 0
	return r
}

// above writes a drop with four digits, or as many as show that it is past the limit.
func above(drop, limit float64) string {
	for digits := 4; ; digits++ {
		text := strconv.FormatFloat(drop, 'g', digits, 64)
		if shown, _ := strconv.ParseFloat(text, 64); shown > limit || shown == drop {
			return text
		}
	}
}

func (c *Comparison) watched() (watched []Difference) {
	var present, covered []string
	for _, d := range c.Categories {
		present = append(present, d.Name)
	}
	for _, f := range rollups(dataset.Info{Edition: c.Base.Edition, Official: !c.Base.Custom && !c.New.Custom}, present) {
		// v4 leaves irrelevance out of both overall scores, and v3 has it in them.
		if f.name == NonLive || f.name == Live || f.name == All || f.name == Irrelevance && c.Base.Edition == dataset.V4 {
			d, _ := c.Difference(f.name)
			watched, covered = append(watched, d), append(covered, f.categories()...)
		}
		if f.name == Live {
			// Alone, one of its 16 rows in v4 is 6 points. A model that stops calling shows in live.
			covered = append(covered, "live_relevance")
		}
	}
	for _, d := range c.Categories {
		if !slices.Contains(covered, d.Name) {
			watched = append(watched, d)
		}
	}
	return watched
}
