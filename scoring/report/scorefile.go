package report

import (
	"fmt"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/scoring"
)

// scoreFile returns a category's score file: its score, then a line for each
// failed row, and as in the official ones no final newline.
func scoreFile(run *scoring.Run, summary *scoring.Summary, score scoring.Score) (b []byte, category dataset.Category) {
	var failed []*scoring.Outcome
	size := 100
	for i := range run.Outcomes {
		if o := &run.Outcomes[i]; o.Case.Category.Name == score.Name {
			if category = o.Case.Category; !o.Verdict.Valid && run.Counts(o) {
				failed = append(failed, o)
				size += len(o.Case.JSON()) + 2*len(o.Case.GoldJSON()) + 2*len(o.Reply.Text) + 800
			}
		}
	}
	b = fmt.Appendf(make([]byte, 0, size), `{"accuracy": %s, "correct_count": %d, "total_count": %d`, value.Float(score.Accuracy), score.Correct, score.Total)
	if summary.Partial {
		b = append(b, `, "partial": true`...)
	}
	if summary.Custom {
		b = append(b, `, "custom": true`...)
	}
	b = append(b, '}')
	for _, o := range failed {
		b = appendFailure(append(b, '\n'), run.Model, o)
	}
	return b, category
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
