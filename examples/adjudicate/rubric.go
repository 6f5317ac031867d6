package main

import (
	"path/filepath"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/adjudicate/review"
	"github.com/bfcl/bfcl/adjudicate/rubric"
)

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
