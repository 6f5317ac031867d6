package bfcl

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/atomicfile"
	"github.com/bfcl/bfcl/internal/parallel"
	"github.com/bfcl/bfcl/scoring"
)

// An Adjudication puts graded runs before people. Every row is a cell, with the
// model as its competitor; flagged rows are queued, and the others keep their
// official score unless someone judges them. The same reply to the same case, with
// the same official verdict and flags, is judged once. It is safe for concurrent use.
type Adjudication struct {
	runs   []*scoring.Run
	docket *adjudicate.Docket

	mu         sync.Mutex
	summarized []summarized // by run; a verdict changes few of them
}

type summarized struct {
	reviews []scoring.Review
	summary *scoring.Summary
}

// AdjudicationOptions configure [Adjudicate]. The zero value queues the flagged
// rows and keeps verdicts in memory.
type AdjudicationOptions struct {
	// Store keeps the verdicts, as does a run folder's [adjudicate.Folder.Ledger].
	Store adjudicate.Store
	// Queue is a policy of your own, such as [QueuePolicy.Reason]. It says why an
	// unflagged row needs a person too, or returns "".
	Queue func(*scoring.Outcome) (reason string)
}

// Adjudicate reads the verdicts on runs. It writes nothing and never changes runs.
func Adjudicate(runs []*scoring.Run, opts AdjudicationOptions) (*Adjudication, error) {
	var cases []*dataset.Case
	texts, rows := map[*dataset.Case]*caseText{}, 0
	for _, run := range runs {
		for i := range run.Outcomes {
			if c := run.Outcomes[i].Case; texts[c] == nil {
				if c == nil || c.Want == nil {
					return nil, fmt.Errorf("outcome %d of %q has no case from a dataset", i, run.Model)
				}
				texts[c], cases = new(caseText), append(cases, c)
			}
		}
		rows += len(run.Outcomes)
	}
	parallel.Each(len(cases), func(i int) error {
		*texts[cases[i]] = textOf(cases[i])
		return nil
	})
	cells := make([]adjudicate.Cell, 0, rows)
	for _, run := range runs {
		cells = appendCells(cells, run, texts, opts.Queue)
	}
	docket, err := adjudicate.Open(cells, adjudicate.Options{Store: opts.Store, Share: true})
	if err != nil {
		return nil, err
	}
	return &Adjudication{runs: slices.Clone(runs), docket: docket, summarized: make([]summarized, len(runs))}, nil
}

// AdjudicateFolder is [Adjudicate] with a run folder's ledger and saved policy.
func AdjudicateFolder(runs []*scoring.Run, folder adjudicate.Folder) (*Adjudication, error) {
	policy, err := loadQueuePolicy(folder)
	if err != nil {
		return nil, err
	}
	return Adjudicate(runs, AdjudicationOptions{Store: folder.Ledger(), Queue: policy.Reason})
}

// Docket returns the cells, to record verdicts on or to serve for review.
func (a *Adjudication) Docket() *adjudicate.Docket { return a.docket }

// Runs returns copies of the runs with the verdicts so far filled in, so that
// their summaries have the adjudicated scores beside the official ones.
func (a *Adjudication) Runs() (runs []*scoring.Run) {
	for n, reviews := range a.reviews(a.docket.Standing()) {
		runs = append(runs, reviewed(a.runs[n], reviews))
	}
	return runs
}

// Summaries returns each run's summary, which the caller must not change, at a
// standing of [Adjudication.Docket]. It is quick enough to call after every verdict.
func (a *Adjudication) Summaries(standing adjudicate.Standing) (summaries []*scoring.Summary) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for n, reviews := range a.reviews(standing) {
		last := &a.summarized[n]
		if last.summary == nil || !slices.Equal(last.reviews, reviews) {
			*last = summarized{slices.Clone(reviews), reviewed(a.runs[n], reviews).Summary()}
		}
		summaries = append(summaries, last.summary)
	}
	return summaries
}

// reviews yields where each run's rows stand, in a slice that it reuses.
func (a *Adjudication) reviews(standing adjudicate.Standing) iter.Seq2[int, []scoring.Review] {
	return func(yield func(int, []scoring.Review) bool) {
		var reviews []scoring.Review
		for n, run := range a.runs {
			reviews = reviews[:0]
			for _, state := range standing[:len(run.Outcomes)] {
				reviews = append(reviews, scoring.Review{Pending: state.Pending, Judged: !state.Pending && state.Verdict != nil, Score: state.Score})
			}
			if standing = standing[len(reviews):]; !yield(n, reviews) {
				return
			}
		}
	}
}

func reviewed(original *scoring.Run, reviews []scoring.Review) *scoring.Run {
	run := *original
	run.Outcomes, run.Reviewed = slices.Clone(run.Outcomes), true
	for i := range reviews {
		run.Outcomes[i].Review = reviews[i]
	}
	return &run
}

// An AdjudicationSummary is where the adjudication of some runs stands.
type AdjudicationSummary struct {
	Total     int                  `json:"total_cells"`
	Automatic int                  `json:"automatic_decided_cells"`
	Human     int                  `json:"already_human_scored_cells"`
	Queued    int                  `json:"queued_for_adjudication_cells"` // the same reply from several models counts once
	Rollups   AdjudicationRollups  `json:"rollups"`
	Agreement adjudicate.Agreement `json:"agreement,omitzero"`
}

// AdjudicationRollups are each model's BFCL scores, official and adjudicated,
// and the plain counts of cells that rubric runs have too.
type AdjudicationRollups struct {
	Models     []*scoring.Summary           `json:"models"`
	Overall    adjudicate.Rollup            `json:"overall"`
	ByCategory map[string]adjudicate.Rollup `json:"by_category"`
	ByModel    map[string]adjudicate.Rollup `json:"by_tool_model_key"`
}

// Write brings a run folder's queue and scoring-rollups.json up to date.
func (a *Adjudication) Write(folder adjudicate.Folder) (*AdjudicationSummary, error) {
	var s AdjudicationSummary
	err := folder.Derive(a.docket, func() error {
		standing := a.docket.Standing()
		queue, all := standing.QueueEntries(), standing.Rollup()
		s = AdjudicationSummary{all.Total, all.Automatic, all.Human, len(queue), AdjudicationRollups{
			Overall: all, ByCategory: standing.RollupBy(adjudicate.ByCategory), ByModel: standing.RollupBy(adjudicate.ByCompetitor),
		}, a.docket.Agreement()}
		s.Rollups.Models = a.Summaries(standing)
		if err := adjudicate.WriteQueue(folder, queue); err != nil {
			return err
		}
		return atomicfile.WriteJSON(folder.RollupsPath(), s.Rollups)
	})
	if err != nil {
		return nil, err
	}
	return &s, nil
}
