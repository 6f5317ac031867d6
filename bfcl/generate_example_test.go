package bfcl_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/checker/decode"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/sample"
)

// terse is a task that adds to the official requests.
type terse struct{ bfcl.Task }

func (t terse) Request(c *dataset.Case) (bfcl.Request, error) {
	r, err := t.Task.Request(c)
	r.Messages = append(r.Messages, dataset.Message{Role: "user", Content: "Be brief."})
	return r, err
}

// Any function can be the model; package openai has one for endpoints.
func ExampleGenerate() {
	data, err := dataset.Load(sample.Data(), "sample", dataset.Options{Custom: true})
	if err != nil {
		log.Fatal(err)
	}
	task, _ := bfcl.NewTask(data, bfcl.Prompt)
	model := bfcl.ModelFunc(func(context.Context, bfcl.Request) (bfcl.Response, error) {
		return bfcl.Response{Reply: decode.Reply{Text: "I cannot help with that."}}, nil
	})
	dir, _ := os.MkdirTemp("", "result")
	defer os.RemoveAll(dir)

	for range 2 {
		g, err := bfcl.Generate(context.Background(), terse{task}, model,
			bfcl.GenerateOptions{Name: "shy", ResultDir: dir, Categories: []string{"irrelevance"}})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(g.Answered, "answered,", g.Resumed, "resumed")
	}
	recordings, _ := bfcl.FindRecordings(dir)
	fmt.Println(recordings[0].Model, recordings[0].Protocol)
	// Output:
	// 4 answered, 0 resumed
	// 0 answered, 4 resumed
	// shy prompt
}

func ExampleWithWording() {
	c, _ := dataset.NewCase(dataset.NewCategory("irrelevance"), `{"id": "q1",
		"question": [[{"role": "user", "content": "Hello"}]],
		"function": [{"name": "ping", "description": "Pings."}]}`, "")
	data, _ := dataset.New(dataset.Info{Edition: dataset.V3}, c)

	wording := dataset.BuiltinWording()
	wording.SystemPrompt = "Reply with [calls()] to {functions}"
	task, _ := bfcl.NewTask(data, bfcl.Prompt, bfcl.WithWording(wording))
	request, _ := task.Request(c)
	fmt.Println(request.Messages[0].Content)
	// Output: Reply with [calls()] to [{'name': 'ping', 'description': 'Pings. Language: Python.'}]
}
