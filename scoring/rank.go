package scoring

import (
	"cmp"
	"math"
	"slices"

	"github.com/bfcl/bfcl/dataset"
)

// A Ranking orders the runs that have one score, best first.
type Ranking struct {
	Name       string     `json:"name"`       // of the rollup or category
	Categories []string   `json:"categories"` // that the score is over
	Standings  []Standing `json:"standings"`
}

// A Standing is a run's place in a ranking.
type Standing struct {
	Run   int   `json:"run"`  // an index into the runs that were ranked
	Rank  int   `json:"rank"` // from 1; equal scores share one
	Score Score `json:"score"`
	// Ties are the runs, best first, that the paired test of this score cannot
	// separate from this one: its p-value is not below [Significance]. Ties
	// are not transitive, so they do not divide a ranking into groups.
	Ties []int `json:"ties"`
}

// Rank returns a ranking for each rollup, and then each category, that any of
// the runs has. Runs on different data are refused with [ErrDifferentData].
func Rank(runs ...*Run) ([]Ranking, error) {
	if len(runs) == 0 {
		return nil, nil
	}
	sides, summaries := make([]side, len(runs)), make([]*Summary, len(runs))
	pairs := make([][]paired, len(runs)) // of each run with those before it
	var present []string
	for i, run := range runs {
		sides[i], summaries[i], pairs[i] = sideOf(run), run.Summary(), make([]paired, i)
		for j := range i {
			var err error
			if pairs[i][j], err = pair(sides[j], sides[i], nil); err != nil {
				return nil, err
			}
		}
		for _, name := range sides[i].categories {
			if !slices.Contains(present, name) {
				present = append(present, name)
			}
		}
	}
	official := runs[0].Data.Edition.Categories()
	place := func(name string) uint {
		return uint(slices.IndexFunc(official, func(c dataset.Category) bool { return c.Name == name })) // others go last
	}
	slices.SortStableFunc(present, func(a, b string) int { return cmp.Compare(place(a), place(b)) })

	var rankings []Ranking
	for _, f := range slices.Concat(rollups(runs[0].Data, present), categories(present...)) {
		standings := standingsIn(f, summaries)
		for i := range standings {
			for j := range i {
				a, b := &standings[i], &standings[j]
				if !pairs[max(a.Run, b.Run)][min(a.Run, b.Run)].separates(f) {
					a.Ties, b.Ties = append(a.Ties, b.Run), append(b.Ties, a.Run)
				}
			}
		}
		if len(standings) > 0 {
			rankings = append(rankings, Ranking{f.name, f.categories(), standings})
		}
	}
	return rankings, nil
}

// standingsIn leaves out a run that lacks a category of f. Its own score for
// [All] is over other rows.
func standingsIn(f formula, summaries []*Summary) (standings []Standing) {
	for i, s := range summaries {
		if score, ok := s.Score(f.name); ok && f.within(func(name string) bool { _, ok := s.Score(name); return ok }) {
			standings = append(standings, Standing{Run: i, Score: score, Ties: []int{}})
		}
	}
	order := func(a, b Standing) int {
		if math.Abs(a.Score.Accuracy-b.Score.Accuracy) < roundoff {
			return 0
		}
		return cmp.Compare(b.Score.Accuracy, a.Score.Accuracy)
	}
	slices.SortStableFunc(standings, order)
	for i := range standings {
		if standings[i].Rank = i + 1; i > 0 && order(standings[i-1], standings[i]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}

func (p paired) separates(f formula) bool {
	if !f.within(func(name string) bool { return p.tallies[name].rows > 0 }) {
		return false // partial runs with no row of some category in common
	}
	change, strata := p.change(f)
	return strata.test(change) < Significance
}
