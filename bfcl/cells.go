package bfcl

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/scoring"
)

// A caseText is what a verdict's digest covers of a case. It is written anew
// from the parsed row, so that saving the data another way leaves no verdict
// stale. Stored digests depend on it: it must never change.
type caseText struct{ question, gold string }

func textOf(c *dataset.Case) caseText {
	row, _ := value.Parse(c.JSON())
	question, _ := row.Get("question")
	functions, _ := row.Get("function")
	text := caseText{question: value.List(question, functions).JSON(), gold: c.Category.Kind.String()}
	if gold, err := value.Parse(c.GoldJSON()); err == nil {
		text.gold = gold.JSON()
	}
	return text
}

// answerOf is to a reply what a caseText is to a case.
func answerOf(o *scoring.Outcome) string {
	answer := o.Reply.Text
	if !o.Reply.IsText() {
		answer = string(o.Reply.AppendJSON(nil))
	}
	if o.Reply.CutOff {
		answer += "\n(cut off)"
	}
	return answer
}

// findingOf keeps apart a text that is right in one model's protocol and a
// format error in another's. The protocol itself would also part equal replies.
func findingOf(o *scoring.Outcome) string {
	finding := cmp.Or(string(o.Verdict.ErrorType), "valid")
	if o.Flags != 0 {
		finding += ", " + o.Flags.String()
	}
	return finding
}

// appendCells adds a cell for each of a run's outcomes, in order.
func appendCells(cells []adjudicate.Cell, run *scoring.Run, texts map[*dataset.Case]*caseText, queue func(*scoring.Outcome) string) []adjudicate.Cell {
	seen := make(map[string]int, len(run.Outcomes))
	for i := range run.Outcomes {
		o := &run.Outcomes[i]
		cell := adjudicate.Cell{
			Key:      adjudicate.Key{Competitor: run.Model, Case: o.Case.ID},
			Category: o.Case.Category.Name,
			Question: texts[o.Case].question, Gold: texts[o.Case].gold, Answer: answerOf(o),
			Finding: findingOf(o),
			Failed:  !o.Verdict.Answered(),
			Default: adjudicate.Decide(0, "official_verdict"),
			Panels:  func() []adjudicate.Panel { return panelsOf(o) },
		}
		if seen[o.Case.ID]++; seen[o.Case.ID] > 1 {
			cell.Case += fmt.Sprint("#", seen[o.Case.ID])
		}
		if o.Verdict.Valid {
			cell.Default.Score = 1
		}
		if o.Flags != 0 {
			cell.Flags = o.Flags.Names()
			cell.Default = adjudicate.Defer(o.Flags.String())
		} else if queue != nil && !cell.Failed {
			if reason := queue(o); reason != "" {
				cell.Flags, cell.Default = []string{reason}, adjudicate.Defer(reason)
			}
		}
		cells = append(cells, cell)
	}
	return cells
}

var flagMeanings = []struct {
	flag    scoring.Flags
	meaning string
}{
	{scoring.CallOrder, "The checker pairs calls with gold greedily; another pairing passes."},
	{scoring.FormatOnly, "The reply did not decode, but the calls inside it pass."},
	{scoring.NameSpelling, "Only dots against underscores in a function's name are wrong."},
	{scoring.AttemptedCall, "It passed only because its call did not decode."},
	{scoring.NoAnswer, "It passed with a reply that is blank or was cut off."},
	{scoring.GoldDefect, "No sensible reply can pass this case's gold."},
}

func panelsOf(o *scoring.Outcome) []adjudicate.Panel {
	verdict := "Right."
	if !o.Verdict.Valid {
		verdict = fmt.Sprintf("Wrong (%s): %s", o.Verdict.ErrorType, o.Verdict.Explain())
	}
	panels := []adjudicate.Panel{
		{Title: "Question", Text: o.Case.Question(), Role: adjudicate.RoleQuestion},
		{Title: "Functions", Text: describeFunctions(o.Case), Role: adjudicate.RoleQuestion, Code: true},
		{Title: "Reply", Text: o.Reply.String(), Role: adjudicate.RoleAnswer, Code: true},
		{Title: "Official verdict", Text: verdict, Role: adjudicate.RoleAnswer},
	}
	for _, f := range flagMeanings {
		if o.Flags&f.flag != 0 {
			panels = append(panels, adjudicate.Panel{Title: "Flag: " + f.flag.String(), Text: f.meaning, Role: adjudicate.RoleAnswer})
		}
	}
	panels = append(panels, adjudicate.Panel{Title: "Gold", Text: o.Case.Expected(), Role: adjudicate.RoleGold, Code: o.Case.Want.Kind().HasGold()})
	if defects := o.Case.Want.Defects(); defects != nil {
		panels = append(panels, adjudicate.Panel{Title: "Defects of the gold", Text: strings.Join(defects, "\n"), Role: adjudicate.RoleGold})
	}
	return panels
}

// describeFunctions is a third as long as the indented JSON, and loses nothing
// of a parameter's schema.
func describeFunctions(c *dataset.Case) string {
	functions, _ := value.Parse(c.FunctionsJSON())
	var b strings.Builder
	for _, f := range functions.Items() {
		field := func(v value.Value, key string) value.Value { v, _ = v.Get(key); return v }
		schema := field(f, "parameters")
		fmt.Fprintf(&b, "%s\n  %s\n", field(f, "name").Text(), field(f, "description").Text())
		for _, p := range field(schema, "properties").Entries() {
			facts := []string{field(p.Value, "type").Text()}
			for _, name := range field(schema, "required").Items() {
				if name.Equal(p.Key) {
					facts = append(facts, "required")
				}
			}
			for _, e := range p.Value.Entries() {
				if !e.Key.Is("type") && !e.Key.Is("description") {
					facts = append(facts, e.Key.Text()+" "+e.Value.String())
				}
			}
			fmt.Fprintf(&b, "  - %s (%s): %s\n", p.Key.Text(), strings.Join(facts, ", "), field(p.Value, "description").Text())
		}
		b.WriteString("\n")
	}
	if b.Len() == 0 {
		return "none offered"
	}
	return strings.TrimSpace(b.String())
}
