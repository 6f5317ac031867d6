package main

import (
	"path/filepath"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/adjudicate/review"
	"github.com/bfcl/bfcl/adjudicate/rubric"
)

func openRubric(command string, o options) (*source, error) {
	cfg := rubric.Config{Dir: o.runDir, Corpus: o.corpus, Schema: o.schema}
	if command == "review" {
		r, err := rubric.Open(cfg)
		if err != nil {
			return nil, err
		}
		return &source{
			docket: r.Docket(),
			score:  func() (any, error) { return r.Score() },
			page:   review.Options{Title: "Review " + filepath.Base(o.runDir), Grounding: true, Refresh: r.Refresh},
		}, nil
	}
	return &source{
		score: func() (any, error) { return rubric.Score(cfg) },
		ingest: func(entries []adjudicate.Entry) (any, adjudicate.Receipt, error) {
			summary, err := rubric.Ingest(cfg, entries)
			if err != nil {
				return nil, adjudicate.Receipt{}, err
			}
			return summary, summary.Receipt, nil
		},
	}, nil
}
