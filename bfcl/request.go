package bfcl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
)

// A Request is what a [Model] is asked for one case.
type Request struct {
	ID       string // the case's
	Messages []dataset.Message
	Tools    []value.Value // in OpenAI's format; none for the Prompt protocol

	// How it was rendered, which [Generate] records.
	Protocol Protocol
	Wording  dataset.Wording

	contentFirst []bool // for each message: a few rows put content before role
}

// Body returns the request's part of a chat completion's body: messages and,
// if there are any, tools.
func (r Request) Body() value.Value {
	messages := make([]value.Value, len(r.Messages))
	for i, m := range r.Messages {
		members := []value.Entry{value.Field("role", value.Str(m.Role)), value.Field("content", value.Str(m.Content))}
		if i < len(r.contentFirst) && r.contentFirst[i] {
			slices.Reverse(members)
		}
		messages[i] = value.Dict(members...)
	}
	body := value.Dict(value.Field("messages", value.List(messages...)))
	if len(r.Tools) > 0 {
		body = with(body, "tools", value.List(r.Tools...))
	}
	return body
}

func (t *task) Request(c *dataset.Case) (Request, error) {
	if c == nil {
		return Request{}, errors.New("there is no case to render")
	}
	wording, err := t.requestWording()
	if err != nil {
		return Request{}, err
	}
	r := Request{ID: c.ID, Protocol: t.protocol, Wording: wording, contentFirst: keyOrders(c)}
	if r.Messages, err = c.Messages(); err != nil {
		return Request{}, err
	}
	declared, err := value.Parse(c.FunctionsJSON())
	if err != nil {
		return Request{}, fmt.Errorf("the functions of %q: %w", c.ID, err)
	}
	functions := make([]value.Value, len(declared.Items()))
	for i, f := range declared.Items() {
		functions[i] = hinted(f, c.Category.Language, &wording)
	}
	if !t.protocol.usesTools() {
		r.Messages = prompted(r.Messages, value.List(functions...), wording.SystemPrompt, t.data.Info().Edition)
		if len(r.Messages) > len(r.contentFirst) {
			r.contentFirst = slices.Insert(r.contentFirst, 0, false)
		}
		return r, nil
	}
	for _, f := range functions {
		r.Tools = append(r.Tools, asTool(f, t.protocol == FC, &wording))
	}
	return r, nil
}

func keyOrders(c *dataset.Case) (contentFirst []bool) {
	row := value.NewReader(c.JSON())
	for key := range row.Members {
		if key != "question" {
			continue
		}
		for _, turn := range row.Value().Items() {
			for _, m := range turn.Items() {
				contentFirst = append(contentFirst, len(m.Entries()) > 0 && m.Entries()[0].Key.Is("content"))
			}
		}
		break
	}
	return contentFirst
}

// findWording also refuses the protocols that have no request.
func (t *task) findWording() (w dataset.Wording, err error) {
	switch {
	case t.wording != nil:
		w = *t.wording
	case t.protocol != Prompt && !t.protocol.usesTools():
		return w, fmt.Errorf("the protocol %q is for grading recorded runs; generate with prompt, fc or fc-dotted, or give it a wording that asks for its dialect", t.protocol)
	default:
		w, err = dataset.WordingOf(t.data)
	}
	if err == nil && !t.protocol.usesTools() && !strings.Contains(w.SystemPrompt, functionsMark) {
		err = errors.New("the wording's system_prompt lacks " + functionsMark + ", so the model would never see them")
	}
	return w, err
}

const functionsMark = "{functions}"

// prompted lists the functions in the system turn, ahead of the row's own text.
func prompted(messages []dataset.Message, functions value.Value, template string, e dataset.Edition) []dataset.Message {
	var list string
	if e == dataset.V3 {
		list = functions.String() // Python's repr, though the prompt calls it JSON
	} else {
		list = functions.IndentJSON(4)
	}
	system := dataset.Message{Role: "system", Content: strings.ReplaceAll(template, functionsMark, list)}
	if messages[0].Role == system.Role {
		system.Content += "\n\n" + messages[0].Content
		messages = messages[1:]
	}
	return slices.Insert(messages, 0, system)
}
