// Leaderboard grades recorded BFCL runs and writes them as one HTML page that
// works offline. With no flags it uses an embedded sample.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/examples/internal/cli"
	"github.com/bfcl/bfcl/internal/atomicfile"
	"github.com/bfcl/bfcl/internal/plain"
	"github.com/bfcl/bfcl/scoring/report"
)

func main() { cli.Main("leaderboard", run) }

const sampleNote = `This was the embedded sample. It is synthetic, and its scores say nothing about any model.
To rank real runs, in the official result format (the data is downloaded once):

  go run ./examples/leaderboard --result-dir result --out leaderboard.html
`

func run(ctx context.Context, stdout, stderr io.Writer, args []string) error {
	var source cli.Runs
	opts := report.LeaderboardOptions{Prices: map[string]report.Price{}}
	flags := flag.NewFlagSet("leaderboard", flag.ContinueOnError)
	source.Register(flags)
	out := flags.String("out", "leaderboard.html", "the `file` to write")
	runDir := flags.String("run-dir", "", "the `folder` of the adjudicate command, to show adjudicated scores too; it is only read")
	partial := flags.Bool("partial-eval", false, "score only the rows present, and label the result partial")
	flags.StringVar(&opts.Title, "title", "", "the page's `heading`")
	flags.Func("price", "`MODEL=IN,OUT` in dollars for a million input and output tokens; repeat it for each model", func(text string) error {
		return addPrice(opts.Prices, text)
	})
	if _, err := cli.Parse(flags, stderr, args); err != nil {
		return err
	}
	if info, err := os.Stat(*out); *out == "" || err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("--out: %q is not a file; give a name such as leaderboard.html", *out)
	}
	if _, err := os.ReadDir(*runDir); *runDir != "" && err != nil {
		return fmt.Errorf("--run-dir: %w", err)
	}
	data, recordings, err := source.Open(ctx)
	if err != nil {
		return err
	}
	runs, err := bfcl.ReplayAll(ctx, data, recordings, bfcl.ReplayOptions{Categories: source.Data.Categories, Partial: *partial})
	if err != nil {
		return err
	}
	if *runDir != "" {
		a, err := bfcl.AdjudicateFolder(runs, adjudicate.Folder(*runDir))
		if err != nil {
			return err
		}
		runs = a.Runs()
	}

	var page, note bytes.Buffer
	opts.Synthetic = source.IsSample()
	if err := report.Leaderboard(&page, runs, opts); err != nil {
		return err
	}
	if err := atomicfile.Write(*out, page.Bytes()); err != nil {
		return err
	}
	fmt.Fprintf(&note, "Wrote %s, with these runs:\n", plain.Line(*out))
	for _, run := range runs {
		fmt.Fprintf(&note, "  %s, protocol %s\n", plain.Line(run.Model), run.Protocol)
	}
	if opts.Synthetic {
		note.WriteString("\n" + sampleNote)
	}
	_, err = note.WriteTo(stdout)
	return err
}

func addPrice(prices map[string]report.Price, text string) error {
	at := strings.LastIndexByte(text, '=')
	in, out, _ := strings.Cut(text[at+1:], ",")
	input, errIn := strconv.ParseFloat(strings.TrimSpace(in), 64)
	output, errOut := strconv.ParseFloat(strings.TrimSpace(out), 64)
	if at < 1 || errIn != nil || errOut != nil {
		return errors.New("write it as MODEL=IN,OUT, such as gpt-4.1=2.00,8.00")
	}
	model := bfcl.ModelFolder(text[:at])
	if _, repeated := prices[model]; repeated {
		return fmt.Errorf("%q has a price already", model)
	}
	prices[model] = report.Price{Input: input, Output: output}
	return nil
}
