package report

import (
	"bufio"
	"fmt"
	"io"
	"sync"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/scoring"
)

// A failures is the rows of one category that score 0.
type failures struct {
	category dataset.Category
	rows     []*scoring.Outcome
}

func failuresByCategory(run *scoring.Run) map[string]*failures {
	all := map[string]*failures{}
	var f *failures
	for i := range run.Outcomes {
		o := &run.Outcomes[i]
		if category := o.Case.Category; f == nil || f.category.Name != category.Name {
			if f = all[category.Name]; f == nil {
				f = &failures{category: category}
				all[category.Name] = f
			}
		}
		if !o.Verdict.Valid && run.Counts(o) {
			f.rows = append(f.rows, o)
		}
	}
	return all
}

var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 128<<10) }}

// writeScoreFile writes a category's score, then a line for each failed row,
// and as in the official files no final newline.
func writeScoreFile(file io.Writer, summary *scoring.Summary, score scoring.Score, failed []*scoring.Outcome) error {
	w := writers.Get().(*bufio.Writer)
	defer writers.Put(w)
	w.Reset(file)
	fmt.Fprintf(w, `{"accuracy": %s, "correct_count": %d, "total_count": %d`, value.Float(score.Accuracy), score.Correct, score.Total)
	if summary.Partial {
		w.WriteString(`, "partial": true`)
	}
	if summary.Custom {
		w.WriteString(`, "custom": true`)
	}
	w.WriteString("}")
	for _, o := range failed {
		w.Write(appendFailure(append(w.AvailableBuffer(), '\n'), summary.Model, o))
	}
	return w.Flush()
}

func appendFailure(b []byte, model string, o *scoring.Outcome) []byte {
	text := func(before, s string) { b = value.Str(s).AppendJSON(append(b, before...)) }
	text(`{"id": `, o.Case.ID)
	text(`, "model_name": `, model)
	text(`, "test_category": `, o.Case.Category.Name)
	text(`, "valid": false, "error": [`, o.Verdict.Explain())
	text(`], "error_type": `, string(o.Verdict.ErrorType))
	b = append(append(b, `, "prompt": `...), o.Case.JSON()...)

	if !o.Case.Category.Kind.HasGold() {
		b = appendReply(append(b, `, "model_result": `...), o)
		return append(appendCalls(append(b, `, "decoded_result": `...), o.Calls), '}')
	}
	b = appendReply(append(b, `, "model_result_raw": `...), o)
	if o.Calls != nil || o.Verdict.ErrorType == checker.WrongOutputFormat {
		b = appendCalls(append(b, `, "model_result_decoded": `...), o.Calls)
	}
	return append(append(append(b, `, "possible_answer": `...), o.Case.GoldJSON()...), '}')
}

func appendReply(b []byte, o *scoring.Outcome) []byte {
	if o.Verdict.ErrorType == checker.MissingResult {
		return append(b, "null"...)
	}
	return o.Reply.AppendJSON(b)
}

func appendCalls(b []byte, calls []checker.Call) []byte {
	if calls == nil {
		return append(b, "null"...)
	}
	objects := make([]value.Value, len(calls))
	for i, c := range calls {
		objects[i] = value.Dict(value.Field(c.Name, c.Args))
	}
	return value.List(objects...).AppendJSON(b)
}
