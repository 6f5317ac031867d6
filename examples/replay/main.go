// Replay grades recorded BFCL runs, prints their scores, and writes the
// official score files and CSVs. With no flags it grades an embedded sample.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/examples/internal/cli"
	"github.com/bfcl/bfcl/scoring"
	"github.com/bfcl/bfcl/scoring/report"
)

func main() { cli.Main("replay", run) }

const sampleNote = `This was the embedded sample. It is synthetic, and its scores say nothing about any model.
To grade a real run, in the official result format (the data is downloaded once):

  go run ./examples/replay --result-dir result/my-model --score-dir score
`

func run(ctx context.Context, stdout, stderr io.Writer, args []string) error {
	var runs cli.Runs
	flags := flag.NewFlagSet("replay", flag.ContinueOnError)
	runs.Register(flags)
	scoreDir := flags.String("score-dir", "", "`folder` for the official score files and CSVs (default: none are written)")
	partial := flags.Bool("partial-eval", false, "score only the rows present, and label the result partial")
	complete := flags.Bool("require-complete", false, "exit 1 if a row is missing or had an outage, or a category was not run")
	asJSON := flags.Bool("json", false, "print a JSON list of summaries in place of tables")
	explain := flags.String("explain", "", "print the row with this `ID` in full, in place of tables")
	if _, err := cli.Parse(flags, stderr, args); err != nil {
		return err
	}
	data, recordings, err := runs.Open(ctx)
	if err != nil {
		return err
	}
	if _, ok := data.Case(*explain); *explain != "" && !ok {
		return fmt.Errorf("--explain: the data has no case %q in the selected categories", *explain)
	} else if ok && *asJSON {
		return fmt.Errorf("--explain prints text; for a verdict as JSON, use the grade command")
	}
	var scores *report.ScoreDir
	if *scoreDir != "" {
		if scores, err = report.NewScoreDir(*scoreDir); err != nil {
			return err
		}
		defer scores.Close()
	}

	var out bytes.Buffer // held back, so that an error leaves no partial output
	var summaries []*scoring.Summary
	var incomplete []string
	for run, err := range bfcl.Replay(ctx, data, recordings, bfcl.ReplayOptions{Categories: runs.Data.Categories, Partial: *partial}) {
		if err != nil {
			return err
		}
		s := run.Summary()
		if summaries = append(summaries, s); !s.Complete() {
			incomplete = append(incomplete, fmt.Sprintf("%s (%d missing rows, %d outages, %d categories not run)", s.Model, s.Missing, s.Outages, len(s.NotRun)))
		}
		if scores != nil {
			if err := scores.Add(run, s); err != nil {
				return err
			}
		}
		if *explain != "" {
			report.Explain(&out, run, *explain)
		} else if !*asJSON {
			report.Table(&out, s)
		}
		out.WriteString("\n")
	}
	if scores != nil {
		if err := scores.Commit(); err != nil {
			return err
		}
	}

	if *asJSON {
		err = cli.WriteJSON(stdout, summaries)
	} else {
		if runs.IsSample() {
			out.WriteString(sampleNote)
		}
		_, err = out.WriteTo(stdout)
	}
	if err == nil && *complete && incomplete != nil {
		return cli.Failed("incomplete: " + strings.Join(incomplete, "; "))
	}
	return err
}
