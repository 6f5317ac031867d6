package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/bfcl/bfcl/internal/plain"
	"github.com/bfcl/bfcl/scoring"
)

// Explain writes a run's row in full for a terminal: question, reply, gold,
// verdict and flags.
func Explain(w io.Writer, run *scoring.Run, id string) error {
	var b bytes.Buffer
	fmt.Fprintf(&b, "%s, %s, protocol %s\n", plain.Line(run.Model), plain.Line(id), plain.Line(run.Protocol))
	heading := b.Len()
	for i := range run.Outcomes {
		if o := &run.Outcomes[i]; o.Case.ID == id {
			explainRow(&b, o)
		}
	}
	if b.Len() == heading {
		b.WriteString("  its category was not run\n")
	}
	_, err := w.Write(b.Bytes())
	return err
}

func explainRow(b *bytes.Buffer, o *scoring.Outcome) {
	field := func(name, text string) {
		if text != "" {
			fmt.Fprintf(b, "  %-10s %s\n", name, strings.ReplaceAll(plain.Text(text), "\n", "\n"+strings.Repeat(" ", 13)))
		}
	}
	var names, calls []string
	for _, f := range o.Case.Want.Functions() {
		names = append(names, f.Name)
	}
	for _, c := range o.Calls {
		calls = append(calls, c.String())
	}
	field("question", o.Case.Question())
	field("functions", strings.Join(names, ", "))
	field("reply", o.Reply.String())
	field("decoded", strings.Join(calls, "\n"))
	field("gold", o.Case.Expected())
	if o.Verdict.Valid {
		field("verdict", "valid")
	}
	field("verdict", string(o.Verdict.ErrorType))
	field("why", o.Verdict.Explain())
	field("flags", o.Flags.String())
}
