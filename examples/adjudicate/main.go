// Adjudicate lets people decide what a checker cannot.
//
//	adjudicate score  --run-dir DIR SOURCE
//	adjudicate ingest --run-dir DIR SOURCE --verdicts FILE
//	adjudicate review --run-dir DIR SOURCE [--addr HOST:PORT]
//
// SOURCE is --corpus FILE [--schema FILE] for a rubric run, or [--data DIR]
// --result-dir DIR for BFCL runs. With no flags, review opens an embedded sample.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os/user"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/adjudicate/review"
	"github.com/bfcl/bfcl/adjudicate/verdicts"
	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/examples/internal/cli"
)

const commands = `want one of these commands; see --help for the flags
  score   decide what needs no judgment, and write the queue and the rollups
  ingest  apply a file of verdicts, all or none
  review  judge the queue in a browser`

func main() { cli.Main("adjudicate", run) }

type options struct {
	runDir, verdicts, addr, adjudicator string
	corpus, schema                      string
	runs                                cli.Runs
	policy                              *bfcl.QueuePolicy // nil keeps the run folder's
	seeded, sampled                     bool
}

func run(ctx context.Context, stdout, stderr io.Writer, args []string) error {
	var o options
	flags := flag.NewFlagSet("adjudicate", flag.ContinueOnError)
	flags.StringVar(&o.runDir, "run-dir", "", "the run `folder`, which gets the ledger, the queue and the rollups")
	flags.StringVar(&o.corpus, "corpus", "", "a rubric run's answer keys, a YAML or JSON `file`")
	flags.StringVar(&o.schema, "schema", "", "the corpus's JSON Schema `file` (default: a general one)")
	flags.StringVar(&o.verdicts, "verdicts", "", "ingest: the YAML or JSON `file` of verdicts")
	flags.StringVar(&o.addr, "addr", "", "review: the loopback `host:port` (default: a free port)")
	flags.StringVar(&o.adjudicator, "adjudicator", "", "review: the `name` on verdicts (default: your login)")
	o.runs.Register(flags)
	o.registerPolicy(flags)
	rest, err := cli.Parse(flags, stderr, args, "score|ingest|review")
	if err != nil {
		return err
	}
	command := strings.Join(rest, " ")
	switch {
	case !slices.Contains([]string{"score", "ingest", "review"}, command):
		return errors.New(commands)
	case (command == "ingest") != (o.verdicts != ""):
		return errors.New("ingest needs --verdicts, and no other command takes it")
	case command != "review" && o.addr+o.adjudicator != "":
		return errors.New("only review takes --addr and --adjudicator")
	case o.seeded && !o.sampled:
		return errors.New("--seed needs --sample, since these flags replace the run folder's whole policy")
	}
	return execute(ctx, command, o, stdout, stderr)
}

func execute(ctx context.Context, command string, o options, stdout, stderr io.Writer) error {
	src, err := open(ctx, command, o, stderr)
	if err != nil {
		return err
	}
	var summary any
	switch command {
	case "score":
		summary, err = src.score()
	case "ingest":
		summary, err = ingest(src, o, stderr)
	case "review":
		summary, err = serve(ctx, src, o, stderr)
	}
	if err != nil {
		return err
	}
	return cli.WriteJSON(stdout, summary)
}

func ingest(src *source, o options, stderr io.Writer) (summary any, err error) {
	entries, err := verdicts.Read(o.verdicts)
	if err != nil {
		return nil, err
	}
	summary, receipt, err := src.ingest(entries)
	for _, note := range receipt.Outdated {
		fmt.Fprintln(stderr, note)
	}
	return summary, err
}

// serve runs the page until it is interrupted, and returns the summary then.
func serve(ctx context.Context, src *source, o options, stderr io.Writer) (summary any, err error) {
	if _, err := src.score(); err != nil {
		return nil, err
	}
	src.page.Adjudicator = o.adjudicator
	if me, err := user.Current(); err == nil {
		src.page.Adjudicator = cmp.Or(o.adjudicator, me.Username)
	}
	src.page.Derive = func() error { _, err := src.score(); return err }
	err = review.Serve(ctx, o.addr, review.New(src.docket, src.page), func(url string) {
		fmt.Fprintf(stderr, "Review at %s\nEach verdict is saved as you give it. Press Ctrl-C to stop.\n", url)
	})
	if err != nil {
		return nil, err
	}
	return src.score()
}
