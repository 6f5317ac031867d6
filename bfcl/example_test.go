package bfcl_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/bfcl/bfcl/adjudicate"
	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/decode"
	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/scoring"
)

// garden is a dataset of two cases. For the official data, see dataset.Download.
func garden() dataset.Dataset {
	const row = `{"id": %q, "question": [[{"role": "user", "content": %q}]], "function": [
		{"name": "water", "parameters": {"properties": {"plant": {"type": "string"}, "ml": {"type": "integer"}}}}]}`
	call, errCall := dataset.NewCase(dataset.NewCategory("simple_python"),
		fmt.Sprintf(row, "simple_python_0", "Give the fern 150 ml."), `[{"water": {"plant": ["fern"], "ml": [150]}}]`)
	decline, errDecline := dataset.NewCase(dataset.NewCategory("irrelevance"), fmt.Sprintf(row, "irrelevance_0", "Boil the beetroot."), "")
	if err := errors.Join(errCall, errDecline); err != nil {
		log.Fatal(err)
	}
	data, err := dataset.New(dataset.Info{Name: "garden"}, call, decline)
	if err != nil {
		log.Fatal(err)
	}
	return data
}

func ExampleNewTask() {
	data := garden()
	task, _ := bfcl.NewTask(data, bfcl.Prompt)
	c, _ := data.Case("simple_python_0")
	fmt.Println(c.Question())
	fmt.Println(task.Grade(c, decode.Reply{Text: "[water(plant='Fern', ml=15)]"}))
	// Output:
	// Give the fern 150 ml.
	// value_error:others: call 1 to 'water': parameter 'ml' is 15; accepted: 150 <nil>
}

// For a folder on disk, use FindRecordings.
func ExampleReplay() {
	recordings, _ := bfcl.FindRecordingsFS(fstest.MapFS{
		"large/BFCL_v4_simple_python_result.json": {Data: []byte(`{"id": "simple_python_0", "result": "[water(plant='fern', ml=150)]"}`)},
		"small/BFCL_v4_simple_python_result.json": {Data: []byte(`{"id": "simple_python_0", "result": [{"water": "{\"ml\": 150}"}]}`)},
	}, "result")
	for run, err := range bfcl.Replay(context.Background(), garden(), recordings, bfcl.ReplayOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		score, _ := run.Summary().Score("simple_python")
		fmt.Printf("%s (%s): %d of %d\n", run.Model, run.Protocol, score.Correct, score.Total)
	}
	// Output:
	// large (prompt): 1 of 1
	// small (fc): 0 of 1
}

// A reward for reinforcement learning. Officially, any text that does not
// decode passes irrelevance, so a policy could earn credit by breaking its calls.
func ExampleAssess() {
	data := garden()
	task, _ := bfcl.NewTask(data, bfcl.Prompt)
	c, _ := data.Case("irrelevance_0")
	for _, text := range []string{"No function boils beetroot.", "[water(plant=]", ""} {
		o, _ := bfcl.Assess(task, c, decode.Reply{Text: text})
		fmt.Println(o.Verdict, o.Flags.Names(), "rewarded:", o.Verdict.Valid && o.Flags == 0)
	}
	// Output:
	// valid [] rewarded: true
	// valid [attempted_call] rewarded: false
	// valid [no_answer] rewarded: false
}

// A harness with its own dataset, dialect, checker and adjudicator.
func Example_harness() {
	data := shop{order("order_0", "tea"), order("order_1", "jam"), order("order_2", "rye")}
	task, err := bfcl.NewTask(data, "words", bfcl.WithDecoder(decode.Func(words)), bfcl.WithChecker(lowerCase{}))
	if err != nil {
		log.Fatal(err)
	}

	run := &scoring.Run{Model: "my-model", Data: data.Info()}
	for i, text := range []string{"order tea", "order JAM", "I would call order(item='rye')"} {
		outcome, err := bfcl.Assess(task, data[i], decode.Reply{Text: text})
		if err != nil {
			log.Fatal(err)
		}
		run.Outcomes = append(run.Outcomes, outcome)
		fmt.Println(outcome.Verdict, outcome.Flags.Names())
	}

	review, _ := bfcl.Adjudicate([]*scoring.Run{run}, bfcl.AdjudicationOptions{})
	review.Docket().Adjudicate(context.Background(), adjudicate.Adjudicator{Name: "house rules", Kind: adjudicate.Code,
		Judge: func(context.Context, *adjudicate.Cell) (adjudicate.Decision, error) {
			return adjudicate.Decide(0.5, "right call, wrong format"), nil
		}})
	score, _ := review.Runs()[0].Summary().Score("orders")
	fmt.Printf("checker %.2f, adjudicated %.2f\n", score.Accuracy, score.Adjudicated.Accuracy)
	// Output:
	// valid []
	// shop:shouting: "JAM" is not in lower case []
	// ast_decoder:decoder_failed: the reply cannot be decoded: want two words, got 4 [format_only]
	// checker 0.33, adjudicated 0.50
}

// shop is a Dataset. dataset.New would make the same of these cases.
type shop []*dataset.Case

func (s shop) Info() dataset.Info             { return dataset.Info{Name: "shop"} }
func (s shop) Cases() iter.Seq[*dataset.Case] { return slices.Values(s) }

func (s shop) Case(id string) (*dataset.Case, bool) {
	if i := slices.IndexFunc(s, func(c *dataset.Case) bool { return c.ID == id }); i >= 0 {
		return s[i], true
	}
	return nil, false
}

func order(id, item string) *dataset.Case {
	c, err := dataset.NewCase(dataset.NewCategory("orders"),
		fmt.Sprintf(`{"id": %q, "question": [[{"role": "user", "content": "Some %s, please."}]], "function": [
			{"name": "order", "parameters": {"properties": {"item": {"type": "string"}}}}]}`, id, item),
		fmt.Sprintf(`[{"order": {"item": [%q]}}]`, item))
	if err != nil {
		log.Fatal(err)
	}
	return c
}

// words reads a reply such as "order tea".
func words(text string, _ checker.Language) ([]checker.Call, error) {
	fields := strings.Fields(text)
	if len(fields) != 2 {
		return nil, fmt.Errorf("want two words, got %d", len(fields))
	}
	return []checker.Call{{Name: fields[0], Args: value.Dict(value.Field("item", value.Str(fields[1])))}}, nil
}

// lowerCase is a Checker that adds a rule to the official one.
type lowerCase struct{}

func (lowerCase) Check(want *checker.Expectation, got []checker.Call) (checker.Verdict, error) {
	for _, call := range got {
		if item, _ := call.Args.Get("item"); item.Text() != strings.ToLower(item.Text()) {
			return checker.Fail("shop:shouting", "%q is not in lower case", item.Text()), nil
		}
	}
	return checker.Official{}.Check(want, got)
}
