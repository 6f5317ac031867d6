// Grade is a line filter that gives the official verdict on each reply.
//
//	in:  {"id": "simple_1", "protocol": "prompt", "result": "[math.factorial(number=5)]"}
//	out: {"id": "simple_1", "valid": true, "error_type": null, "error": null, "flags": []}
package main

import (
	"context"
	"flag"
	"io"
	"os"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/examples/internal/cli"
)

func main() { cli.Main("grade", command(os.Stdin)) }

func command(stdin io.Reader) cli.Command {
	return func(ctx context.Context, stdout, stderr io.Writer, args []string) error {
		var source cli.Data
		flags := flag.NewFlagSet("grade", flag.ContinueOnError)
		source.Register(flags)
		if _, err := cli.Parse(flags, stderr, args); err != nil {
			return err
		}
		data, err := source.Open(ctx, dataset.V4)
		if err != nil {
			return err
		}
		return bfcl.GradeLines(ctx, data, "stdin", stdin, stdout)
	}
}
