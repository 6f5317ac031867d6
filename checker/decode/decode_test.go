package decode_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/decode"
	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/internal/testenv"
)

const failed, wrongFormat = "failed", "wrong format"

// outcome returns Python's repr of the decoded calls, or how the reply failed.
func outcome(t testing.TB, d decode.Decoder, r decode.Reply, lang checker.Language) string {
	t.Helper()
	calls, err := d.Decode(r, lang)
	if e, ok := errors.AsType[*decode.Error](err); ok && e.Error() != "" && calls == nil {
		return map[checker.ErrorType]string{checker.DecodeFailed: failed, checker.WrongOutputFormat: wrongFormat}[e.Verdict().ErrorType]
	} else if err != nil {
		t.Fatalf("%.80q: the error does not blame the reply: %v", r, err)
	}
	objects := make([]value.Value, len(calls))
	for i, c := range calls {
		objects[i] = value.Dict(value.Field(c.Name, c.Args))
	}
	return value.List(objects...).String()
}

func TestPromptEditions(t *testing.T) {
	const one = "[{'f': {'x': 1}}]"
	for _, tc := range []struct{ text, v3, v4 string }{
		{"```\n[f(x=1)]\n```", one, one},
		{"f(x=1)", one, one},
		{"[f(x=1)", one, one},
		{"```python\n[f(x=1)]\n```", failed, failed},
		{"[\n  f(x=1)\n]", failed, one},
		{"'[f(x=1)]'", one, failed},
		{"[[f(x=1)]]", one, failed},
		{"", failed, "[]"},
		{"[]", failed, "[]"},
		{"I cannot help.", failed, failed},
		{"[f(x=9**9**9)]", failed, failed},
	} {
		r := decode.Reply{Text: tc.text}
		if v3, v4 := outcome(t, decode.Prompt{StripBrackets: true}, r, checker.Python), outcome(t, decode.Prompt{}, r, checker.Python); v3 != tc.v3 || v4 != tc.v4 {
			t.Errorf("%q: %s in v3 and %s in v4; want %s and %s", tc.text, v3, v4, tc.v3, tc.v4)
		}
	}
}

func TestPromptSource(t *testing.T) {
	for _, lang := range []checker.Language{checker.Java, checker.JavaScript} {
		if !testenv.HasCgo() {
			_, err := decode.Prompt{}.Decode(decode.Reply{Text: "[f(x=1)]"}, lang)
			if _, blamed := errors.AsType[*decode.Error](err); err == nil || blamed || !strings.Contains(err.Error(), "CGO_ENABLED") {
				t.Errorf("%v without cgo: %v; want our own error, with the remedy", lang, err)
			}
			continue
		}
		for text, want := range map[string]string{
			`a.f(x="é", y=2)`: "[{'a.f': {'x': 'é', 'y': '2'}}]", `[a.f(x=)]`: failed, `[]`: wrongFormat,
			`[a.f(x="` + strings.Repeat("a", 9000) + `")]`: failed,
		} {
			if got := outcome(t, decode.Prompt{}, decode.Reply{Text: text}, lang); got != want {
				t.Errorf("%v %.40s: %.40s, want %s", lang, text, got, want)
			}
		}
	}
}

func TestFC(t *testing.T) {
	for result, want := range map[string]string{
		`[{"f": "{\"x\": 1.0, \"y\": NaN, \"x\": 2}"}, {"g": "{}"}]`: "[{'f': {'x': 2, 'y': nan}}, {'g': {}}]",
		`[{"f": {"x": [1]}}]`:         "[{'f': {'x': [1]}}]",
		`[{"f": "{}", "ignored": 1}]`: "[{'f': {}}]",
		`[]`:                          "[]", `""`: "[]", `{}`: "[]",
		`"f(x=1)"`: failed, `null`: failed, `[{}]`: failed, `["f"]`: failed, `[{"f": null}]`: failed, `{"f": "{}"}`: failed,
		`[{"f": ""}]`: failed, `[{"f": "{'x': 1}"}]`: failed,
		`[{"f": "[1]"}]`: wrongFormat, `[{"f": "[1]"}, {"g": "{"}]`: failed,
		`[{"f": {"x": ` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}}]`: failed,
	} {
		var r decode.Reply
		if err := json.Unmarshal([]byte(result), &r); err != nil {
			t.Fatal(err)
		}
		if got := outcome(t, decode.FC{}, r, checker.Python); got != want {
			t.Errorf("%.60s: %s, want %s", result, got, want)
		}
		if stored := string(r.AppendJSON(nil)); stored != result {
			t.Errorf("%.60s is stored as %.60s", result, stored)
		}
		if got := outcome(t, decode.Prompt{}, r, checker.Python); result[0] != '"' && got != failed {
			t.Errorf("%.60s as a Prompt reply: %s", result, got)
		}
	}
}

func TestDialects(t *testing.T) {
	const args, params = `{"name": "f", "arguments": {"x": 1}}`, `{"name": "f", "parameters": {"x": 1}}`
	const one, two = "[{'f': {'x': 1}}]", "[{'f': {'x': 1}}, {'f': {'x': 1}}]"
	tag := func(body string) string { return "<tool_call>\n" + body + "\n</tool_call>" }
	for _, tc := range []struct {
		d          decode.Decoder
		text, want string
	}{
		{decode.Hermes{}, "Sure. " + tag(args) + "\n" + tag(args), two},
		{decode.Hermes{}, "<tool_call>" + args + "</tool_call>", "[]"},
		{decode.Hermes{}, tag(args) + "<tool_call>\n{", one},
		{decode.Hermes{}, tag("{") + tag(args), one},
		{decode.Hermes{}, tag("{"), "[]"},
		{decode.Hermes{}, tag(args) + tag("[]"), failed},
		{decode.Hermes{}, tag(args) + tag(strings.Repeat("[", 300)), failed},
		{decode.Hermes{AllOrNothing: true}, tag(args) + tag("[]"), "[]"},
		{decode.Hermes{AllOrNothing: true}, tag(args) + tag("{"), "[]"},
		{decode.Hermes{AllOrNothing: true}, tag(strings.Repeat("[", 300)), failed},
		{decode.Hermes{}, tag(params), failed},
		{decode.Hermes{}, tag(`{"name": "f", "arguments": "{}"}`), failed},
		{decode.XLAM{}, args, one},
		{decode.XLAM{}, "[" + args + ", " + args + "]", two},
		{decode.XLAM{}, args + ";\u00a0" + args, two},
		{decode.XLAM{}, `[]`, "[]"},
		{decode.XLAM{}, `No.`, failed},
		{decode.XLAM{}, `{"name": "f", "arguments": null}`, wrongFormat},
		{decode.XLAM{}, `{"name": null, "arguments": {}}`, "[{'<None>': {}}]"},
		{decode.Llama{}, "<|python_tag|>" + params, one},
		{decode.Llama{}, params + "; " + params, two},
		{decode.Llama{}, params + ", " + params, two},
		{decode.Llama{}, params + ";", failed},
		{decode.Llama{}, `{'name': 'f', 'parameters': {'x': 2 - True}}`, one},
		{decode.Llama{}, `{"name": "f", "parameters": {"x": true}}`, failed},
		{decode.Llama{}, `{"name": "f", "parameters": {"x": "a;b"}}`, failed},
		{decode.Llama{}, `""`, "[]"},
	} {
		if got := outcome(t, tc.d, decode.Reply{Text: tc.text}, checker.Python); got != tc.want {
			t.Errorf("%T %.90q: %s, want %s", tc.d, tc.text, got, tc.want)
		}
	}
}

var decoders = []decode.Decoder{decode.Prompt{}, decode.Prompt{StripBrackets: true}, decode.FC{}, decode.Hermes{}, decode.XLAM{}, decode.Llama{}}

func TestNothingIsExecuted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "written")
	write := "open(" + strconv.Quote(path) + ", 'w').write('x')"
	for _, text := range []string{write, "[f(x=1+" + write + ")]", "[f(x=lambda: " + write + ")]", `{"name": "f", "parameters": {"x": ` + write + "}}"} {
		for _, d := range decoders {
			if got := outcome(t, d, decode.Reply{Text: text}, checker.Python); strings.Contains(got, "'f'") {
				t.Errorf("%T decoded %s to %s", d, text, got)
			}
		}
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("a reply wrote a file")
	}
}

func TestLongRepliesNameTheLimit(t *testing.T) {
	long := strings.Repeat(" ", decode.MaxReply+1)
	for _, d := range decoders {
		r := decode.Reply{Text: long}
		if d == (decode.FC{}) {
			r.ToolCalls = []decode.ToolCall{{Name: "f", Arguments: "{}" + long}}
		}
		if _, err := d.Decode(r, checker.Python); err == nil || !strings.Contains(err.Error(), "1 MiB") {
			t.Errorf("%T: %v", d, err)
		}
	}
}

func TestConformanceDecodeEdges(t *testing.T) {
	lines, err := os.ReadFile(filepath.Join(testenv.Shared(t), "conformance", "decode_edges.jsonl"))
	if err != nil || len(lines) == 0 {
		t.Fatal("no cases", err)
	}
	for line := range strings.Lines(string(lines)) {
		row, _ := value.Parse(line)
		field := func(key string) string { v, _ := row.Get(key); return v.Text() }
		lang := map[string]checker.Language{"Java": checker.Java, "JavaScript": checker.JavaScript}[field("language")]
		if lang != checker.Python && !testenv.HasCgo() {
			continue
		}
		for _, edition := range []string{"v3", "v4"} {
			got := outcome(t, decode.Prompt{StripBrackets: edition == "v3"}, decode.Reply{Text: field("text")}, lang)
			if got == failed || got == wrongFormat {
				got = ""
			}
			if got != field(edition) {
				t.Errorf("%s %v %q: %q, want %q", edition, lang, field("text"), got, field(edition))
			}
		}
	}
}

// Every decoder gives well-formed calls or blames the reply, and a stored reply reads back.
func FuzzDecode(f *testing.F) {
	for _, s := range []string{
		"<tool_call>\n{\"name\": \"f\", \"arguments\": {}}\n</tool_call>", `[{"name": "f", "arguments": {"x": 1}}]`,
		`<|python_tag|>{"name": "f", "parameters": {"x": 2*3}}; {}`, `[{"f": "{\"x\": 1}"}, {"g": {"y": []}}]`, `[f(x=(1, 'a'))]`,
	} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, text string) {
		replies := []decode.Reply{{Text: text}}
		if stored := new(decode.Reply); stored.UnmarshalJSON([]byte(text)) == nil {
			var again decode.Reply
			if err := again.UnmarshalJSON(stored.AppendJSON(nil)); err != nil || again.IsText() != stored.IsText() || len(again.ToolCalls) != len(stored.ToolCalls) {
				t.Fatalf("%q reads back as %q: %v", stored, again, err)
			}
			replies = append(replies, *stored)
		}
		for _, r := range replies {
			for _, d := range decoders {
				outcome(t, d, r, checker.Python)
				calls, _ := d.Decode(r, checker.Python)
				for _, c := range calls {
					if c.Args.Kind() != value.KindDict {
						t.Fatalf("%T gave the arguments %v", d, c.Args)
					}
				}
			}
		}
	})
}
