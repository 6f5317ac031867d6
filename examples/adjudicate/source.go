package main

import (
	"errors"
	"path/filepath"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/adjudicate/review"
	"github.com/bfcl/bfcl/adjudicate/rubric"
)

// A source is a kind of run, as the commands need it. Its summaries are printed
// as JSON.
type source struct {
	docket *adjudicate.Docket
	score  func() (summary any, err error) // also writes the derived files
	ingest func([]adjudicate.Entry) (summary any, _ adjudicate.Receipt, _ error)
	page   review.Options
}

func open(o options) (*source, error) {
	switch {
	case o.runDir == "":
		return nil, errors.New("--run-dir is missing")
	case o.corpus == "":
		return nil, errors.New("--corpus is missing")
	}
	return openRubric(o)
}

func openRubric(o options) (*source, error) {
	r, err := rubric.Open(rubric.Config{Dir: o.runDir, Corpus: o.corpus, Schema: o.schema})
	if err != nil {
		return nil, err
	}
	return &source{
		docket: r.Docket(),
		score:  func() (any, error) { return r.Score() },
		ingest: func(entries []adjudicate.Entry) (any, adjudicate.Receipt, error) {
			summary, err := r.Ingest(entries)
			if err != nil {
				return nil, adjudicate.Receipt{}, err
			}
			return summary, summary.Receipt, nil
		},
		page: review.Options{Title: "Review " + filepath.Base(o.runDir), Grounding: true, Refresh: r.Refresh},
	}, nil
}
