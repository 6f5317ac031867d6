package scoring

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
)

// ErrDifferentData is wrapped by the error for runs whose editions differ, or
// whose ids, questions, functions or gold differ in a category that both ran.
var ErrDifferentData = errors.New("the runs are on different data")

// A side is a run with its rows by category.
type side struct {
	*Run
	categories []string
	rows       map[string][]*Outcome
}

func sideOf(r *Run) side {
	s := side{Run: r, rows: map[string][]*Outcome{}}
	for i := range r.Outcomes {
		name := r.Outcomes[i].Case.Category.Name
		if s.rows[name] == nil {
			s.categories = append(s.categories, name)
		}
		s.rows[name] = append(s.rows[name], &r.Outcomes[i])
	}
	return s
}

// A pairTally counts the rows of one category that both runs score.
type pairTally struct {
	rows, correct int // correct in the base
	gained, lost  int
}

// paired is two runs, row by row.
type paired struct {
	data       dataset.Info
	categories []string
	tallies    map[string]pairTally
}

// pair joins the categories that both sides ran. It calls visit, unless nil, for every row of them.
func pair(base, next side, visit func(base, next *Outcome)) (paired, error) {
	differ := func(format string, args ...any) error {
		return fmt.Errorf("cannot compare %q with %q: %w: %s", base.Model, next.Model, ErrDifferentData, fmt.Sprintf(format, args...))
	}
	if base.Data.Edition != next.Data.Edition {
		return paired{}, differ("one is %s and the other %s", base.Data.Edition, next.Data.Edition)
	}
	p := paired{data: base.Data, tallies: map[string]pairTally{}}
	p.data.Official = base.Data.Official && next.Data.Official
	for _, name := range base.categories {
		as, bs := base.rows[name], next.rows[name]
		if bs == nil {
			continue
		} else if len(as) != len(bs) {
			return paired{}, differ("%s has %d cases in one and %d in the other", name, len(as), len(bs))
		}
		if !slices.EqualFunc(as, bs, func(a, b *Outcome) bool { return a.Case.ID == b.Case.ID }) {
			as, bs = sortedByID(as), sortedByID(bs)
		}
		var t pairTally
		for i, a := range as {
			b := bs[i]
			if how := caseDifference(a.Case, b.Case); how != "" {
				return paired{}, differ("%q %s", min(a.Case.ID, b.Case.ID), how)
			}
			if base.Counts(a) && next.Counts(b) {
				t.add(a.Verdict.Valid, b.Verdict.Valid)
			}
			if visit != nil {
				visit(a, b)
			}
		}
		if t.rows > 0 {
			p.categories, p.tallies[name] = append(p.categories, name), t
		}
	}
	return p, nil
}

func (t *pairTally) add(before, after bool) {
	t.rows++
	if before {
		t.correct++
	}
	if after && !before {
		t.gained++
	} else if before && !after {
		t.lost++
	}
}

// sortedByID is stable, as rows that share an id pair in file order.
func sortedByID(rows []*Outcome) []*Outcome {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b *Outcome) int { return strings.Compare(a.Case.ID, b.Case.ID) })
}

// caseDifference says how two cases differ, apart from the spelling of their JSON.
func caseDifference(a, b *dataset.Case) string {
	switch {
	case a == b:
	case a.ID != b.ID:
		return "is in only one of them"
	case a.Category != b.Category:
		return "is graded by other rules"
	case !sameJSON(a.GoldJSON(), b.GoldJSON()):
		return "has other gold"
	case !sameJSON(a.FunctionsJSON(), b.FunctionsJSON()):
		return "offers other functions"
	case a.JSON() != b.JSON() && a.Question() != b.Question():
		return "asks another question"
	}
	return ""
}

func sameJSON(a, b string) bool {
	if a == b {
		return true
	}
	x, errX := value.Parse(a)
	y, errY := value.Parse(b)
	return errX == nil && errY == nil && x.String() == y.String() // Equal would take 1 for True
}

func (p paired) rate(f formula, points func(pairTally) int) float64 {
	rate, _ := f.eval(func(category string) (float64, int) {
		t := p.tallies[category]
		return float64(points(t)), t.rows
	})
	return rate
}

// change returns the difference in the score f, and the rows behind it.
func (p paired) change(f formula) (difference float64, strata pairing) {
	for _, s := range f.strata() {
		sum := flips{weight: s.weight}
		for _, name := range s.categories {
			t := p.tallies[name]
			sum.gained, sum.lost, sum.rows = sum.gained+float64(t.gained), sum.lost+float64(t.lost), sum.rows+float64(t.rows)
		}
		strata = append(strata, sum)
	}
	difference = p.rate(f, func(t pairTally) int { return t.gained - t.lost })
	if math.Abs(difference) < roundoff {
		difference = 0
	}
	return difference, strata
}

// roundoff is above the error in a sum of rates, and far below the worth of a row.
const roundoff = 1e-13
