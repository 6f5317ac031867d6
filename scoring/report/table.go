package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/internal/plain"
	"github.com/bfcl/bfcl/scoring"
)

// Table writes a run's scores for a terminal, with what went unanswered, the
// commonest errors, and the points at stake under each audit flag.
func Table(w io.Writer, s *scoring.Summary) error {
	var b bytes.Buffer
	fmt.Fprintf(&b, "%s: BFCL %s, protocol %s\n\n", plain.Line(labelled(s)), s.Edition, plain.Line(s.Protocol))
	writeScores(&b, s)
	writeFaults(&b, s)
	writeFlags(&b, s)
	if u := s.Usage; u.InputTokens+u.OutputTokens > 0 {
		fmt.Fprintf(&b, "Tokens: %d in, %d out.\n", u.InputTokens, u.OutputTokens)
	}
	if u := s.Usage; u.TimedRows > 0 {
		fmt.Fprintf(&b, "Latency: mean %.2f s, standard deviation %.2f s, 95th percentile %.2f s.\n", u.LatencyMean, u.LatencySD, u.LatencyP95)
	}
	_, err := w.Write(b.Bytes())
	return err
}

// writeColumns aligns rows of tab-separated cells.
func writeColumns(b *bytes.Buffer, rows []string) {
	var aligned bytes.Buffer
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	io.WriteString(w, strings.Join(rows, "\n")+"\n")
	w.Flush()
	for line := range strings.Lines(aligned.String()) {
		b.WriteString(strings.TrimRight("  "+line, " \n") + "\n")
	}
	b.WriteString("\n")
}

// title returns the name that people read for a rollup or a category.
func title(name string) string {
	return cmp.Or(map[string]string{
		scoring.NonLive: "non-live", scoring.Live: "live", scoring.NonLiveAST: "non-live AST", scoring.LiveAST: "live AST",
		scoring.SimpleAST: "simple AST", scoring.Irrelevance: "irrelevance (mean)", scoring.All: "all rows",
	}[name], plain.Line(name))
}

func writeScores(b *bytes.Buffer, s *scoring.Summary) {
	rows := []string{"\taccuracy\t95% interval\tright\t"}
	add := func(score scoring.Score, right string) {
		row := fmt.Sprintf("%s\t%8s\t%5.1f to %5.1f\t%s\t", title(score.Name), percent(score.Accuracy), 100*score.Low, 100*score.High, right)
		if a := score.Adjudicated; a != nil {
			rows[0] = "\tofficial\t95% interval\tright\tadjudicated"
			if row += fmt.Sprintf("%7s", percent(a.Accuracy)); a.Pending > 0 {
				row += fmt.Sprintf(" (%s to %s; %d pending)", percent(a.Lowest), percent(a.Highest), a.Pending)
			}
		}
		rows = append(rows, row)
	}
	for _, name := range []string{scoring.NonLive, scoring.Live} {
		if _, ok := s.Score(name); !ok {
			rows = append(rows, fmt.Sprintf("%s\t%8s\t\t\t", title(name), notAvailable))
		}
	}
	for _, score := range s.Rollups {
		add(score, "")
	}
	rows = append(rows, "\t\t\t\t")
	for _, score := range s.Categories {
		add(score, fmt.Sprintf("%d/%d", score.Correct, score.Total))
	}
	writeColumns(b, rows)
}

func writeFaults(b *bytes.Buffer, s *scoring.Summary) {
	switch {
	case s.Missing > 0 && s.Partial:
		fmt.Fprintf(b, "Missing rows: %d, left out of these partial scores.\n", s.Missing)
	case s.Missing > 0:
		fmt.Fprintf(b, "Missing rows: %d, scored 0.\n", s.Missing)
	}
	if s.Outages > 0 {
		fmt.Fprintf(b, "Outages: %d, scored 0. The official harness would credit %d of them as irrelevance.\n", s.Outages, s.CreditedOutages)
	}
	if s.Missing+s.Outages == 0 && len(s.Categories) > 0 {
		b.WriteString("No missing rows and no outages.\n")
	}
	if len(s.NotRun) > 0 {
		fmt.Fprintf(b, "Not run, so N/A: %s.\n", plain.Line(strings.Join(s.NotRun, ", ")))
	}
	if len(s.Skipped) > 0 {
		fmt.Fprintf(b, "Skipped, as not single-turn categories of the data: %s.\n", plain.Line(strings.Join(s.Skipped, ", ")))
	}
	b.WriteString("\n")
	if len(s.ErrorTypes) == 0 {
		return
	}
	types := slices.SortedFunc(maps.Keys(s.ErrorTypes), func(a, b checker.ErrorType) int {
		return cmp.Or(s.ErrorTypes[b]-s.ErrorTypes[a], cmp.Compare(a, b))
	})
	rows := []string{"commonest errors\trows"}
	for _, t := range types[:min(len(types), 5)] {
		rows = append(rows, fmt.Sprintf("%s\t%4d", plain.Line(string(t)), s.ErrorTypes[t]))
	}
	writeColumns(b, rows)
}

func writeFlags(b *bytes.Buffer, s *scoring.Summary) {
	if len(s.Flags) == 0 {
		return
	}
	names := slices.DeleteFunc([]string{scoring.NonLive, scoring.Live, scoring.Irrelevance, scoring.All}, func(name string) bool {
		_, ok := s.Flags[0].Points[name]
		return !ok
	})
	rows := []string{"audit flag\trows"}
	for _, name := range names {
		rows[0] += "\t" + title(name)
	}
	for _, stake := range s.Flags {
		row := fmt.Sprintf("%s\t%4d", stake.Flag, stake.Rows)
		for _, name := range names {
			row += fmt.Sprintf("\t%+.2f", stake.Points[name])
		}
		rows = append(rows, row)
	}
	b.WriteString("Points at stake if the flagged verdicts were reversed:\n")
	writeColumns(b, rows)
}
