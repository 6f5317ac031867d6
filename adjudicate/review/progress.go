package review

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bfcl/bfcl/adjudicate"
)

// A progress counts the work done and left, twins once.
type progress struct {
	Judged  int     `json:"judged"`
	Pending int     `json:"pending"`
	Scores  []Score `json:"scores"`
	Warning string  `json:"warning,omitempty"`
}

func (h *Handler) progress(standing adjudicate.Standing, names bool) progress {
	p := progress{Scores: h.opts.Scores(standing), Warning: h.warning()}
	if !names {
		p.Scores = withoutNames(p.Scores)
	}
	pending, judged := make([]bool, len(standing)), make([]bool, len(standing))
	for _, s := range standing {
		if s.Pending && !pending[s.Group] {
			p.Pending, pending[s.Group] = p.Pending+1, true
		} else if s.Verdict != nil && !judged[s.Group] {
			p.Judged, judged[s.Group] = p.Judged+1, true
		}
	}
	return p
}

func (h *Handler) warning() string {
	if _, err := h.deriver.status(); err != nil {
		return "Your verdicts are saved, but the queue and rollups could not be rewritten: " + err.Error()
	}
	return ""
}

// withoutNames prefers scores that are nobody's, since the one that moves with a
// verdict tells whose answer it was.
func withoutNames(scores []Score) []Score {
	scores = slices.Clone(scores)
	if slices.ContainsFunc(scores, func(s Score) bool { return s.Competitor == "" }) {
		return slices.DeleteFunc(scores, func(s Score) bool { return s.Competitor != "" })
	}
	for i := range scores {
		scores[i].Competitor, scores[i].Label = "", cmp.Or(scores[i].Label, "Name hidden")
	}
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(b.Low, a.Low) })
	return scores
}

func meanScores(standing adjudicate.Standing) []Score {
	all := standing.Rollup()
	scores := []Score{{Label: "Mean score", Value: all.Mean, Low: all.Lowest, High: all.Highest}}
	rollups := standing.RollupBy(adjudicate.ByCompetitor)
	for _, name := range slices.Sorted(maps.Keys(rollups)) {
		r := rollups[name]
		scores = append(scores, Score{Competitor: name, Value: r.Mean, Low: r.Lowest, High: r.Highest})
	}
	return scores
}
