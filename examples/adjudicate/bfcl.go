package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/adjudicate/review"
	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/examples/internal/cli"
	"github.com/bfcl/bfcl/scoring"
)

func (o *options) registerPolicy(flags *flag.FlagSet) {
	add := func(name, usage string, set func(*bfcl.QueuePolicy, string) error) {
		flags.Func(name, usage, func(text string) error {
			if o.policy == nil {
				o.policy = new(bfcl.QueuePolicy)
			}
			return set(o.policy, text)
		})
	}
	add("queue-error-type", "BFCL: also queue these error `types` or families, such as value_error:string; kept in the run folder", func(p *bfcl.QueuePolicy, text string) error {
		var types cli.List
		types.Set(text)
		for _, t := range types {
			p.ErrorTypes = append(p.ErrorTypes, checker.ErrorType(t))
		}
		return nil
	})
	add("sample", "BFCL: also queue this `share` of all cases, such as 0.02; kept in the run folder", func(p *bfcl.QueuePolicy, text string) (err error) {
		o.sampled = true
		p.Sample, err = strconv.ParseFloat(text, 64)
		return err
	})
	add("seed", "BFCL: the `number` that picks the sample", func(p *bfcl.QueuePolicy, text string) (err error) {
		o.seeded = true
		p.Seed, err = strconv.ParseInt(text, 10, 64)
		return err
	})
}

func openBFCL(ctx context.Context, o options, stderr io.Writer) (*source, error) {
	data, recordings, err := o.runs.Open(ctx)
	if err != nil {
		return nil, err
	}
	runs, err := bfcl.ReplayAll(ctx, data, recordings, bfcl.ReplayOptions{Categories: o.runs.Data.Categories})
	if err != nil {
		return nil, err
	}
	folder := adjudicate.Folder(o.runDir)
	if o.policy != nil {
		noteUnseen(stderr, o.policy.ErrorTypes, runs)
		if err := o.policy.Save(folder); err != nil {
			return nil, err
		}
	}
	a, err := bfcl.AdjudicateFolder(runs, folder)
	if err != nil {
		return nil, err
	}
	return &source{
		docket: a.Docket(),
		score:  func() (any, error) { return a.Write(folder) },
		ingest: func(entries []adjudicate.Entry) (any, adjudicate.Receipt, error) {
			receipt, err := folder.Ingest(a.Docket(), entries)
			if errors.Is(err, adjudicate.ErrUnknown) {
				err = fmt.Errorf("%w\nThe cells are those that --result-dir, --model and --test-category choose", err)
			}
			if err != nil {
				return nil, receipt, err
			}
			summary, err := a.Write(folder)
			if err != nil {
				return nil, receipt, fmt.Errorf("the verdicts are in the ledger, but score must be run to finish the other files: %w", err)
			}
			return struct {
				adjudicate.Receipt
				Remaining int `json:"remaining_queued_cells"`
				*bfcl.AdjudicationSummary
			}{receipt, summary.Queued, summary}, receipt, nil
		},
		page: review.Options{Title: "Review BFCL runs", Scores: func(s adjudicate.Standing) []review.Score { return liveScores(a.Summaries(s)) }},
	}, nil
}

// liveScores gives each model's overall scores, and their means, which give no
// name away.
func liveScores(summaries []*scoring.Summary) (scores []review.Score) {
	var means []review.Score
	place, counts := map[string]int{}, map[string]float64{}
	for _, run := range summaries {
		for _, s := range headlines(run) {
			a := s.Adjudicated
			s.Name = strings.TrimSuffix(s.Name, "_mean")
			scores = append(scores, review.Score{Label: s.Name, Competitor: run.Model, Value: &a.Accuracy, Low: a.Lowest, High: a.Highest})
			if counts[s.Name]++; counts[s.Name] == 1 {
				place[s.Name], means = len(means), append(means, review.Score{Label: "mean " + s.Name, Value: new(0.0)})
			}
			mean, n := &means[place[s.Name]], counts[s.Name]
			*mean.Value += (a.Accuracy - *mean.Value) / n
			mean.Low += (a.Lowest - mean.Low) / n
			mean.High += (a.Highest - mean.High) / n
		}
	}
	return append(means, scores...)
}

// headlines are a run's overall scores, or its categories' if it has none.
func headlines(s *scoring.Summary) (scores []scoring.Score) {
	for _, name := range []string{scoring.NonLive, scoring.Live, scoring.Irrelevance} {
		if score, ok := s.Score(name); ok {
			scores = append(scores, score)
		}
	}
	if scores == nil {
		return s.Categories
	}
	return scores
}

// noteUnseen points out an error type that no row has, which may be misspelt.
func noteUnseen(stderr io.Writer, types []checker.ErrorType, runs []*scoring.Run) {
	for _, t := range types {
		only := bfcl.QueuePolicy{ErrorTypes: []checker.ErrorType{t}}
		if !slices.ContainsFunc(runs, func(run *scoring.Run) bool {
			return slices.ContainsFunc(run.Outcomes, func(o scoring.Outcome) bool { return only.Reason(&o) != "" })
		}) {
			fmt.Fprintf(stderr, "No row has the error type %q.\n", t)
		}
	}
}
