package openai

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func events(chunks ...string) string { return "data: " + strings.Join(chunks, "\n\ndata: ") + "\n\n" }
func delta(d string) string {
	return `{"choices": [{"index": 0, "delta": ` + d + `, "finish_reason": null}], "usage": null}`
}
func message(m string) string {
	return `{"choices": [{"message": ` + m + `, "finish_reason": "stop"}]}`
}

// part is a tool-call delta; head holds its index and id, if any.
func part(head, name, arguments string) string {
	return delta(fmt.Sprintf(`{"tool_calls": [{%s"function": {"name": %q, "arguments": %q}}]}`, head, name, arguments))
}

const (
	stop     = `{"choices": [{"delta": {}, "finish_reason": "stop"}]}`
	usage    = `{"choices": [], "usage": {"prompt_tokens": 3, "completion_tokens": 4}}`
	done     = "[DONE]"
	twoCalls = `[{"f": "{\"a\": 1}"}, {"g": "{}"}] `
	sameName = `[{"f": "{\"a\": 1}"}, {"f": "{}"}] `
)

var bodies = []struct{ name, body, want string }{
	{"text", `{"choices": [{"message": {"content": "é\ud800"}, "finish_reason": "length"}], "usage": {"prompt_tokens": 3, "completion_tokens": 4}, "error": null}`, `"\u00e9\ud800" length  3 4`},
	{"null", "\n\n " + message(`{"content": null}`), `null stop`},
	{"no calls", message(`{"content": null, "tool_calls": []}`), `[] stop`},
	{"refusal", message(`{"content": null, "refusal": "No."}`), `"No." stop`},
	{"bad UTF-8", message("{\"content\": \"a\xff\"}"), `"a\ufffd" stop`},
	{"reasoning twice", message(`{"content": "a", "reasoning": "hm", "reasoning_content": "hm"}`), `"a" stop hm 0`},
	{"parts", message(`{"content": [{"thinking": [{"text": "hm"}]}, {"text": "a"}]}`), `"a" stop hm 0`},
	{"calls", message(`{"tool_calls": [{"function": {"name": "f", "arguments": {"a": 1}}}, {"function": {"name": "g", "arguments": "{}"}}]}`), twoCalls},
	{"indexes of tools", message(`{"tool_calls": [{"index": 1, "function": {"name": "f", "arguments": {"a": 1}}}, {"index": 0, "function": {"name": "g", "arguments": "{}"}}]}`), twoCalls},
	{"empty", ``, "malformed response: it is not JSON"},
	{"page", `<html>`, "malformed response: it is not JSON"},
	{"no choice", `{"choices": []}`, "malformed response: it has no choice"},
	{"no message", `{"choices": [{"finish_reason": "stop"}]}`, "malformed response: it has no choice"},
	{"wrong type", message(`{"tool_calls": "f"}`), "malformed response: tool_calls"},
	{"nameless call", message(`{"tool_calls": [7]}`), "malformed response: a tool call"},
	{"error with 200", `{"error": {"message": "busy", "code": 503}}`, "HTTP 503: busy"},
	{"aborted", `{"choices": [{"message": {"content": "a"}, "finish_reason": "abort"}]}`, "the server reports an error"},

	{"stream", ": ping\n\n" + events(`{"choices": []}`, delta(`{"reasoning": "h"}`), delta(`{"reasoning": "m", "content": "a"}`), delta(`{"content": "b"}`), stop, usage, done), `"ab" stop hm 3 4`},
	{"CRLF, data on two lines", strings.ReplaceAll(events(delta("\ndata: "+`{"content": "a"}`), done), "\n", "\r\n"), `"a" `},
	{"no DONE", events(delta(`{"content": "a"}`)) + "data:" + stop, `"a" stop`},
	{"torn after the finish", events(delta(`{"content": "a"}`), stop) + `data: {"usa`, `"a" stop`},
	{"unfinished", events(delta(`{"content": "a"}`)), "malformed response: the stream ended"},
	{"torn", events(delta(`{"content": "a"}`)) + `data: {"cho`, "malformed response: the stream ended"},
	{"bad chunk", events(delta(`{"content": "a"}`), "{", stop, done), "malformed response: it is not JSON"},
	{"only DONE", events(done), "malformed response: it has no choice"},
	{"error chunk", events(delta(`{"content": "a"}`), `{"object": "error", "message": "oom"}`, done), "the server reports an error: oom"},
	{"error event", events(delta(`{"content": "a"}`)) + "event: error\n" + events("oom", done), "the server reports an error: oom"},
	{"error field", `error: {"code": 400, "message": "too long"}` + "\n\n" + events(done), "HTTP 400: too long"},
	{"blank message", events(delta(`{"content": "a"}`), delta(`{"content": "b"}, "message": {"content": ""}`), done), `"ab" `},
	{"whole message", events(delta(`{"content": "a"}`), delta(`{"content": "b"}, "message": {"content": "ab"}`), done), `"ab" `},
	{"other choices", events(`{"choices": [{"index": 1, "delta": {"content": "x"}}]}`, delta(`{"content": "a"}`), done), `"a" `},
	{"interleaved", events(part(`"index": 0, `, "f", `{"a"`), part(`"index": 1, `, "g", "{"), part(`"index": 0, `, "", ": 1}"), part(`"index": 1, `, "", "}"), done), twoCalls},
	{"no indexes", events(part("", "f", `{"a"`), part("", "", ": 1}"), part("", "g", ""), part("", "", "{}"), done), twoCalls},
	{"no indexes, one name", events(part("", "f", `{"a": 1}`), part("", "f", ""), part("", "", "{}"), done), sameName},
	{"ids alone", events(part(`"id": "x", `, "f", `{"a"`), part(`"id": "y", `, "g", "{}"), part(`"id": "x", `, "", ": 1}"), done), twoCalls},
	{"one index", events(part(`"index": 0, "id": "x", `, "f", `{"a": 1}`), part(`"index": 0, "id": "y", `, "f", ""), part(`"index": 0, `, "", "{}"), done), sameName},
	{"one index, no ids", events(part(`"index": 0, `, "f", `{"a": 1}`), part(`"index": 0, `, "f", "{}"), done), sameName},
	{"name repeated", events(part(`"index": 0, `, "f", "{"), part(`"index": 0, `, "f", "}"), part(`"index": 0, `, "f", ""), done), `[{"f": "{}"}] `},
	{"name in pieces", events(part(`"index": 0, `, "ge", ""), part(`"index": 0, `, "t", "{}"), done), `[{"get": "{}"}] `},
}

func outcome(body io.Reader) string {
	var c completion
	if err := c.read(body); err != nil {
		return err.Error()
	}
	r := c.response(func(s string) string { return s })
	return fmt.Sprintf("%s %s %s %d %d", r.Reply.AppendJSON(nil), r.FinishReason, r.Reasoning, r.Usage.InputTokens, r.Usage.OutputTokens)
}

func TestBodies(t *testing.T) {
	for _, test := range bodies {
		if got := outcome(iotest.OneByteReader(strings.NewReader(test.body))); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestBodiesAreBounded(t *testing.T) {
	long := strings.Repeat("a", 1000)
	for name, body := range map[string]io.Reader{
		"plain":  endless(long),
		"line":   io.MultiReader(strings.NewReader("data: "), endless(long)),
		"event":  endless("data: " + long + "\n"),
		"deltas": endless(events(delta(`{"content": "` + long + `"}`))),
		"calls":  endless(events(part("", "f", "{}"))),
	} {
		if got := outcome(body); !strings.Contains(got, "past the limits") {
			t.Errorf("%s: got %.100s", name, got)
		}
	}
}

func FuzzBody(f *testing.F) {
	for _, test := range bodies {
		f.Add(test.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if whole, split := outcome(strings.NewReader(body)), outcome(iotest.OneByteReader(strings.NewReader(body))); whole != split {
			t.Errorf("read whole: %s; by the byte: %s", whole, split)
		}
	})
}
