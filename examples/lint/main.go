// Lint lists the cases whose gold no sensible reply passes, and lesser notes.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"

	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/examples/internal/cli"
	"github.com/bfcl/bfcl/internal/plain"
)

func main() { cli.Main("lint", run) }

func run(ctx context.Context, stdout, stderr io.Writer, args []string) error {
	var source cli.Data
	flags := flag.NewFlagSet("lint", flag.ContinueOnError)
	source.Register(flags)
	source.RegisterCategories(flags)
	asJSON := flags.Bool("json", false, "print the findings as a JSON list")
	strict := flags.Bool("strict", false, "exit 1 if there is a defect")
	if _, err := cli.Parse(flags, stderr, args); err != nil {
		return err
	}
	data, err := source.Open(ctx, dataset.V4)
	if err != nil {
		return err
	}

	findings := append([]dataset.Finding{}, dataset.Lint(data)...)
	var defects, notes string
	defective, noted := map[string]bool{}, map[string]bool{}
	for _, f := range findings {
		if line := plain.Line(f.ID+": "+f.Message) + "\n"; f.Defect {
			defects, defective[f.ID] = defects+"defect  "+line, true
		} else {
			notes, noted[f.ID] = notes+"note    "+line, true
		}
	}
	if *asJSON {
		err = cli.WriteJSON(stdout, findings)
	} else {
		_, err = fmt.Fprintf(stdout, "%s%s%d cases have a defect, and %d have a note.\n", defects, notes, len(defective), len(noted))
	}
	if err == nil && *strict && len(defective) > 0 {
		return cli.Failed(fmt.Sprintf("%d cases have a defect", len(defective)))
	}
	return err
}
