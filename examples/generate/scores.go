package main

import (
	"context"
	"fmt"
	"io"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/internal/plain"
	"github.com/bfcl/bfcl/scoring"
	"github.com/bfcl/bfcl/scoring/report"
)

// printScores grades the folder as it stands, resumed rows and all.
func printScores(ctx context.Context, w io.Writer, task bfcl.Task, g *bfcl.Generation, categories []string) error {
	recordings, err := bfcl.FindRecordings(g.Dir)
	if err != nil {
		return err
	}
	runs, err := bfcl.ReplayAll(ctx, task.Dataset(), recordings[:1], bfcl.ReplayOptions{Categories: categories, Task: task})
	if err != nil {
		return err
	}
	run := runs[0]
	if err := report.Table(w, run.Summary()); err != nil {
		return err
	}
	if p := bfcl.Protocol(run.Protocol); (p == bfcl.FC || p == bfcl.FCDotted) && neverCalls(run) {
		fmt.Fprintln(w, "No reply has a tool call, so the server may be ignoring tools or lack a tool parser: turn that on, or use --protocol prompt, with another --result-dir.")
	}
	wording := g.Wording.Name()
	if run.Data.Official && !g.Wording.IsOfficial(run.Data.Edition) {
		wording += ", so these scores cannot be compared with the leaderboard"
	}
	_, err = fmt.Fprintf(w, "Wording: %s.\nResults: %s (%d resumed, %d new).\n", wording, plain.Line(g.Dir), g.Resumed, g.Answered)
	return err
}

// neverCalls reports whether some answers were due a call, and none has any.
func neverCalls(run *scoring.Run) (due bool) {
	for _, o := range run.Outcomes {
		if len(o.Reply.ToolCalls) > 0 {
			return false
		}
		due = due || o.Verdict.Answered() && o.Case.Category.Kind.HasGold()
	}
	return due
}
