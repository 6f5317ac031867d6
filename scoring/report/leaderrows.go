package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/parallel"
	"github.com/bfcl/bfcl/internal/plain"
	"github.com/bfcl/bfcl/scoring"
)

// boardRows is what the page reads when a cell is first opened. Runs fail the
// same cases in the same ways, so each case and each text is stored once.
type boardRows struct {
	Texts []string     `json:"texts"`
	Cases []boardCase  `json:"cases"`
	Runs  [][]boardRow `json:"runs"`
}

// A textRef is an index into Texts.
type textRef int

type boardCase struct {
	ID        textRef `json:"id"`
	Category  string  `json:"in"`
	Question  textRef `json:"q"`
	Functions textRef `json:"f"`
	Gold      textRef `json:"g"`
}

type boardRow struct {
	Case    int               `json:"c"` // an index into Cases
	Error   checker.ErrorType `json:"e,omitempty"`
	Reply   textRef           `json:"r"`
	Why     textRef           `json:"w"`
	Flags   scoring.Flags     `json:"f,omitempty"`
	Valid   bool              `json:"valid,omitempty"`
	Pending bool              `json:"pending,omitempty"`
	Judged  *float64          `json:"judged,omitempty"`
}

func collectRows(runs []*scoring.Run) *boardRows {
	rows := &boardRows{Runs: make([][]boardRow, len(runs))}
	texts, cases := map[string]textRef{}, map[*dataset.Case]int{}
	ref := func(text string) textRef {
		at, ok := texts[text]
		if !ok {
			at = textRef(len(rows.Texts))
			texts[text], rows.Texts = at, append(rows.Texts, text)
		}
		return at
	}
	for n, run := range runs {
		rows.Runs[n] = []boardRow{}
		for i := range run.Outcomes {
			o := &run.Outcomes[i]
			if o.Verdict.Valid && o.Flags == 0 && o.Review == (scoring.Review{}) {
				continue
			}
			at, ok := cases[o.Case]
			if c := o.Case; !ok {
				at, cases[c] = len(rows.Cases), len(rows.Cases)
				rows.Cases = append(rows.Cases, boardCase{ref(c.ID), c.Category.Name, ref(c.Question()), ref(offered(c)), ref(c.Expected())})
			}
			row := boardRow{at, o.Verdict.ErrorType, ref(o.Reply.String()), ref(o.Verdict.Explain()), o.Flags, o.Verdict.Valid, o.Review.Pending, nil}
			if o.Review.Judged {
				row.Judged = &o.Review.Score
			}
			rows.Runs[n] = append(rows.Runs[n], row)
		}
	}
	parallel.Each(len(rows.Texts), func(i int) error {
		rows.Texts[i] = plain.Text(strings.ReplaceAll(clip(rows.Texts[i]), "\r\n", "\n"))
		return nil
	})
	return rows
}

func offered(c *dataset.Case) string {
	var names []string
	for _, f := range c.Want.Functions() {
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}

// clip keeps both ends of a long text: a call comes after the reasoning, and a
// question after the system prompt.
func clip(text string) string {
	const keep = 800 // bytes at each end
	if len(text) <= 2*keep+400 {
		return text
	}
	head, tail := keep, len(text)-keep
	for range utf8.UTFMax - 1 {
		if !utf8.RuneStart(text[head]) {
			head--
		}
		if !utf8.RuneStart(text[tail]) {
			tail++
		}
	}
	return fmt.Sprintf("%s\n\n[… %d characters clipped from this page …]\n\n%s", text[:head], utf8.RuneCountInString(text[head:tail]), text[tail:])
}
