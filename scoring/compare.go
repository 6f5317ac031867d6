package scoring

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bfcl/bfcl/checker"
)

// A Comparison is how a new run differs from a base, by their official verdicts.
type Comparison struct {
	Base *Summary `json:"base"`
	New  *Summary `json:"new"`

	// Only what both ran is compared.
	Rollups    []Difference `json:"rollups"`
	Categories []Difference `json:"categories"`
	OnlyBase   []string     `json:"only_in_base,omitempty"` // categories that the new run has no score for
	OnlyNew    []string     `json:"only_in_new,omitempty"`

	Lacking Lacking `json:"lacking"`

	// The flips, by the error type of the run that fails. Unanswered has those
	// that are no fault of the model's: outages and missing rows.
	ErrorTypes []Group `json:"error_types"`
	Unanswered []Group `json:"unanswered"`
	Flags      []Group `json:"flags"` // the flips, by either run's audit flags
	Flips      []Flip  `json:"flips"`
}

// Significance is the p-value below which a difference separates two runs.
const Significance = 0.05

// A Difference is the change in a category or a rollup. Rates are from 0 to 1.
type Difference struct {
	Name   string  `json:"name"`
	Base   float64 `json:"base"`
	New    float64 `json:"new"`
	Change float64 `json:"change"` // New less Base
	// Low and High bound the paired 95% interval for Change.
	Low  float64 `json:"low"`
	High float64 `json:"high"`

	Rows   int `json:"rows"`
	Gained int `json:"gained"`
	Lost   int `json:"lost"`

	// P is the two-sided p-value for Change. It is McNemar, unless Stratified.
	P float64 `json:"p"`
	// McNemar is the exact two-sided p-value for Gained against Lost.
	McNemar float64 `json:"mcnemar_p"`
	// Stratified is set for a mean of rates. Its rows differ in weight, so
	// McNemar tests another statistic than Change, and P is a score test.
	Stratified bool `json:"stratified"`
}

// Lacking counts the rows, right or wrong, that the base answered and the new run did not.
type Lacking struct {
	Missing int `json:"missing"`
	Outages int `json:"outages"`
	NotRun  int `json:"not_run"` // in categories that it did not run
	// IDs are those of the missing rows and the outages.
	IDs []string `json:"ids"`
}

func (l *Lacking) add(o *Outcome) {
	l.IDs = append(l.IDs, o.Case.ID)
	if o.Verdict.ErrorType == checker.MissingResult {
		l.Missing++
	} else {
		l.Outages++
	}
}

// A Flip is a row that exactly one of the runs passes.
type Flip struct {
	ID       string `json:"id"`
	Category string `json:"category"`
	Gained   bool   `json:"gained"` // the new run passes
	// ErrorType and Explanation are those of the run that fails.
	ErrorType   checker.ErrorType `json:"error_type"`
	Explanation string            `json:"explanation"`
	Flags       Flags             `json:"flags"` // of either run
}

// A Group is the ids of the flips that share an error type or a flag.
type Group struct {
	Name   string   `json:"name"`
	Gained []string `json:"gained"`
	Lost   []string `json:"lost"`
}

// Compare pairs two runs row by row. A row that a partial run leaves out is
// left out of both. Runs on different data are refused with [ErrDifferentData].
func Compare(base, next *Run) (*Comparison, error) {
	c := &Comparison{Rollups: []Difference{}, ErrorTypes: []Group{}, Unanswered: []Group{}, Flags: []Group{}, Flips: []Flip{}}
	c.Lacking.IDs = []string{}
	before, after := sideOf(base), sideOf(next)
	p, err := pair(before, after, func(a, b *Outcome) {
		if a.Verdict.Answered() && !b.Verdict.Answered() {
			c.Lacking.add(b)
		}
		if a.Verdict.Valid != b.Verdict.Valid && base.Counts(a) && next.Counts(b) {
			c.addFlip(a, b)
		}
	})
	if err != nil {
		return nil, err
	}
	if len(p.categories) == 0 {
		return nil, fmt.Errorf("cannot compare %q with %q: they have no scored row in common", base.Model, next.Model)
	}
	for _, name := range before.categories {
		for _, o := range before.rows[name] {
			if o.Verdict.Answered() && after.rows[name] == nil {
				c.Lacking.NotRun++
			}
		}
	}
	for _, f := range rollups(p.data, p.categories) {
		c.Rollups = append(c.Rollups, p.difference(f))
	}
	for _, f := range categories(p.categories...) {
		c.Categories = append(c.Categories, p.difference(f))
	}
	c.Base, c.New = base.Summary(), next.Summary()
	c.OnlyBase, c.OnlyNew = onlyIn(c.Base, c.New), onlyIn(c.New, c.Base)
	for _, groups := range [][]Group{c.ErrorTypes, c.Unanswered, c.Flags} {
		slices.SortFunc(groups, func(a, b Group) int {
			return cmp.Or(len(b.Lost)-len(a.Lost), len(b.Gained)-len(a.Gained), cmp.Compare(a.Name, b.Name))
		})
	}
	return c, nil
}

// Difference returns the rollup or the category of that name.
func (c *Comparison) Difference(name string) (_ Difference, ok bool) {
	for _, d := range slices.Concat(c.Rollups, c.Categories) {
		if d.Name == name {
			return d, true
		}
	}
	return Difference{}, false
}

func onlyIn(s, other *Summary) (names []string) {
	for _, score := range s.Categories {
		if !slices.ContainsFunc(other.Categories, func(o Score) bool { return o.Name == score.Name }) {
			names = append(names, score.Name)
		}
	}
	return names
}

func (c *Comparison) addFlip(base, next *Outcome) {
	failure := next.Verdict
	if failure.Valid {
		failure = base.Verdict
	}
	f := Flip{base.Case.ID, base.Case.Category.Name, next.Verdict.Valid, failure.ErrorType, failure.Explain(), base.Flags | next.Flags}
	c.Flips = append(c.Flips, f)
	if failure.Answered() {
		c.ErrorTypes = f.join(c.ErrorTypes, string(f.ErrorType))
	} else {
		c.Unanswered = f.join(c.Unanswered, string(f.ErrorType))
	}
	for _, name := range f.Flags.Names() {
		c.Flags = f.join(c.Flags, name)
	}
}

// join adds f to the group of that name.
func (f Flip) join(groups []Group, name string) []Group {
	i := slices.IndexFunc(groups, func(g Group) bool { return g.Name == name })
	if i < 0 {
		i, groups = len(groups), append(groups, Group{name, []string{}, []string{}})
	}
	if g := &groups[i]; f.Gained {
		g.Gained = append(g.Gained, f.ID)
	} else {
		g.Lost = append(g.Lost, f.ID)
	}
	return groups
}

func (p paired) difference(f formula) Difference {
	change, strata := p.change(f)
	d := Difference{
		Name: f.name, Change: change, P: strata.test(change), Stratified: len(strata) > 1,
		Base: p.rate(f, func(t pairTally) int { return t.correct }),
		New:  p.rate(f, func(t pairTally) int { return t.correct + t.gained - t.lost }),
	}
	for _, s := range strata {
		d.Rows, d.Gained, d.Lost = d.Rows+int(s.rows), d.Gained+int(s.gained), d.Lost+int(s.lost)
	}
	d.Low, d.High = strata.interval(change)
	d.McNemar = mcNemar(d.Gained, d.Lost)
	return d
}
