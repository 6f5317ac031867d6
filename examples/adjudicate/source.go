package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/adjudicate/review"
)

// A source is a kind of run, as the commands need it. Its summaries are printed
// as JSON.
type source struct {
	docket *adjudicate.Docket
	score  func() (summary any, err error) // also writes the derived files
	ingest func([]adjudicate.Entry) (summary any, _ adjudicate.Receipt, _ error)
	page   review.Options
}

func open(ctx context.Context, command string, o options, stderr io.Writer) (_ *source, err error) {
	isRubric := o.corpus+o.schema != ""
	switch {
	case isRubric && (!o.runs.IsSample() || o.policy != nil):
		return nil, errors.New("--corpus and --schema are for a rubric run, and do not go with the flags for BFCL runs")
	case !isRubric && o.runs.IsSample() && o.runDir == "" && command == "review":
		if o.runDir, err = os.MkdirTemp("", "bfcl-review-"); err != nil {
			return nil, err
		}
		fmt.Fprintf(stderr, "This is the embedded sample, which is synthetic. Its verdicts go to %s\n", o.runDir)
	case o.runDir == "":
		return nil, errors.New("--run-dir is missing")
	case o.corpus == "" && o.runs.Dir == "":
		return nil, errors.New("give --corpus for a rubric run, or --result-dir for BFCL runs")
	case isRubric:
		return openRubric(command, o)
	}
	return openBFCL(ctx, o, stderr)
}
