// Generate asks a model behind an OpenAI-compatible endpoint every BFCL case,
// saves its replies in the official result format, and prints its scores. The
// same command resumes a run. The key is read from OPENAI_API_KEY.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/bfcl/openai"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/examples/internal/cli"
)

func main() { cli.Main("generate", run) }

func run(ctx context.Context, stdout, stderr io.Writer, args []string) error {
	f, err := parseFlags(stderr, args)
	if err != nil {
		return err
	}
	client, err := openai.New(f.endpoint)
	if err != nil {
		return err
	}
	task, err := f.task(ctx)
	if err != nil {
		return err
	}

	bar := newProgress(stderr)
	f.run.Progress = bar.show
	g, err := bfcl.Generate(ctx, task, client, f.run)
	bar.clear()
	switch {
	case g == nil || errors.Is(err, bfcl.ErrFatal) && g.Answered == 0:
		return err
	case err != nil && ctx.Err() != nil:
		return unfinished(g, "interrupted")
	case err != nil:
		return unfinished(g, err.Error())
	}

	if err := printScores(context.WithoutCancel(ctx), stdout, task, g, f.run.Categories); err != nil || g.Unanswered() == 0 {
		return err
	}
	return unfinished(g, "the last failure: "+g.LastOutage.Error())
}

func unfinished(g *bfcl.Generation, cause string) error {
	next := "The answers so far are saved in " + g.Dir + "; run the same command again to resume."
	if g.Unanswered() == g.Rows {
		next = "The same command asks them again."
	}
	return cli.Failed(fmt.Sprintf("%s\n%d of %d rows have no answer. %s", cause, g.Unanswered(), g.Rows, next))
}

// task takes the edition and protocol that no flag gives from the run being resumed.
func (f *flags) task(ctx context.Context) (_ bfcl.Task, err error) {
	var earlier bfcl.Recording
	if found, err := bfcl.FindRecordings(filepath.Join(f.run.ResultDir, bfcl.ModelFolder(f.run.Name))); err == nil {
		earlier = found[0] // Generate reports a folder that cannot be read
	}
	var data dataset.Dataset
	if f.sample {
		data, err = f.data.Sample()
	} else {
		data, err = f.data.Open(ctx, earlier.Edition)
	}
	if err != nil {
		return nil, err
	}
	return bfcl.NewTask(data, cmp.Or(f.protocol, earlier.Protocol, bfcl.FC), f.options...)
}
