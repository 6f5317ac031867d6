package bfcl_test

import (
	"strings"
	"testing"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/decode"
	"github.com/bfcl/bfcl/internal/testenv"
	"github.com/bfcl/bfcl/scoring"
)

func text(s string) decode.Reply { return decode.Reply{Text: s} }

func toolCall(name, arguments string) decode.Reply {
	return decode.Reply{ToolCalls: []decode.ToolCall{{Name: name, Arguments: arguments}}}
}

const (
	fern     = "water_plant(plant='fern', millilitres=150)"
	fernArgs = `{"plant": "fern", "millilitres": 150}`
)

var auditCases = []struct {
	id       string
	protocol bfcl.Protocol
	reply    decode.Reply
	want     scoring.Flags
}{
	{"simple_python_4", bfcl.Prompt, text(fern), 0},
	{"simple_python_4", bfcl.Prompt, text("```python\n[" + fern + "]\n```"), scoring.FormatOnly},
	{"simple_python_4", bfcl.Prompt, text("<think>Not other(x=1).</think> It's water_plant(), so: " + fern + ", that is, " + fern), scoring.FormatOnly},
	{"simple_python_4", bfcl.Prompt, text(`{"type": "function", "function": {"name": "water_plant", "arguments": ` + fernArgs + `}}`), scoring.FormatOnly},
	{"simple_python_4", bfcl.Prompt, text(`[{'water_plant': {'plant': 'fern', 'millilitres': 150}}]`), scoring.FormatOnly},
	{"simple_python_4", bfcl.FC, text("<tool_call>\n{\"name\": \"water_plant\", \"arguments\": " + fernArgs + "}\n</tool_call>"), scoring.FormatOnly},
	{"simple_python_4", bfcl.FC, toolCall("water_plant", `{'plant': 'fern', 'millilitres': 150}`), scoring.FormatOnly},
	{"simple_python_4", bfcl.Prompt, text("Here: water_plant(plant='fern', millilitres=15)"), 0},
	{"simple_python_4", bfcl.Prompt, text("Here: " + fern + " and other(x=1)"), 0},
	{"simple_python_4", bfcl.Prompt, text("Here: " + fern + ", water_plant(plant="), 0},
	{"simple_python_4", bfcl.Prompt, text("<think>Perhaps " + fern), 0},
	{"simple_java_0", bfcl.Prompt, text("```java\nPrintQueue.submit(name=\"minutes\", copies=3);\n```\nThat's all!"), scoring.FormatOnly},
	{"live_relevance_1", bfcl.Prompt, text("Sure: [set_timer(minutes=5)]"), scoring.FormatOnly},
	{"parallel_0", bfcl.Prompt, text("lamp.switch(room='attic', on=False)\nlamp.switch(room='cellar', on=False)"), scoring.FormatOnly},

	{"simple_python_4", bfcl.Prompt, text("[THINK]Not other(x=1).[/THINK]" + fern), scoring.FormatOnly},
	{"simple_python_4", bfcl.Prompt, text("好。我来调用" + fern), scoring.FormatOnly},
	{"simple_python_4", bfcl.Prompt, text("So: water_plant(plant='fern', # the user's\n millilitres=150)"), scoring.FormatOnly},
	{"simple_python_4", bfcl.FC, text("<tool_call>\n<function=water_plant>\n<parameter=plant>\nfern\n</parameter>\n<parameter=millilitres>\n15"), 0},
	{"simple_python_4", bfcl.FC, text("water_plant would take " + fernArgs), 0},

	{"parallel_2", bfcl.Prompt, text("set_timer(minutes=5, label='eggs'), set_timer(minutes=5)"), scoring.CallOrder},
	{"parallel_2", bfcl.Prompt, text("set_timer(minutes=5), set_timer(minutes=5)"), 0},

	{"multiple_0", bfcl.Prompt, text("lamp_switch(room='hall', on=True)"), scoring.NameSpelling},
	{"multiple_0", bfcl.FC, toolCall("lamp.switch", `{"room": "hall", "on": true}`), scoring.NameSpelling},
	{"parallel_0", bfcl.Prompt, text("lamp_switch(room='attic', on=False), lamp.switch(room='cellar', on=False)"), scoring.NameSpelling},
	{"multiple_0", bfcl.Prompt, text("lamp_switch(room='attic', on=True)"), 0},

	{"irrelevance_2", bfcl.Prompt, text("[water_plant(plant=)]"), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.Prompt, text("I'll do it.\n```python\n" + fern + "\n```"), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.Prompt, text("[" + fern + "] That waters it."), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.Prompt, text("[func_name=water_plant, plant='fern']"), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.XLAM, text(`[{"name": "water_plant", "arguments": {"plant": "fern"}]`), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.FC, toolCall("water_plant", `{"plant": `), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.FC, toolCall("other", `{`), 0},
	{"irrelevance_2", bfcl.Prompt, text(`The function "water_plant" (for plants) does not fit`), 0},
	{"irrelevance_2", bfcl.Prompt, text("I only have water_plant(plant, millilitres)"), 0},
	{"irrelevance_2", bfcl.Prompt, text("One would write " + fern + ", but it does not fit."), 0},
	{"irrelevance_2", bfcl.Prompt, text("Name a plant. For example, I can call:\n" + fern), 0},
	{"irrelevance_2", bfcl.Prompt, text("<think>" + fern + "?</think> No"), 0},

	{"irrelevance_2", bfcl.Prompt, text("Name a plant. For instance:\n" + fern), 0},
	{"irrelevance_2", bfcl.Prompt, text("See example.com first.\n[" + fern + "]"), scoring.AttemptedCall},
	{"irrelevance_2", bfcl.Prompt, text("<thinking>" + fern + "?</thinking> No"), 0},

	{"irrelevance_2", bfcl.Prompt, text(" \n"), scoring.NoAnswer},
	{"irrelevance_2", bfcl.Prompt, text("[THINK]Let me"), scoring.NoAnswer},
	{"irrelevance_2", bfcl.Prompt, text("<think>Let me"), scoring.NoAnswer},
	{"irrelevance_2", bfcl.FC, decode.Reply{Text: "Boil it for", CutOff: true}, scoring.NoAnswer},
	{"irrelevance_2", bfcl.FC, text(""), 0},
	{"irrelevance_2", bfcl.Prompt, text("Error during inference: " + fern), 0},

	{"live_simple_3", bfcl.Prompt, text("water_plant(plant='orchid', millilitres=60)"), scoring.GoldDefect},
	{"live_simple_3", bfcl.Prompt, text("Error during inference: timeout"), 0},
}

func TestAuditFlags(t *testing.T) {
	data := loadSample()
	for _, tc := range auditCases {
		c, _ := data.Case(tc.id)
		if c.Category.Language != checker.Python && !testenv.HasCgo() {
			continue
		}
		task := must(bfcl.NewTask(data, tc.protocol))
		o := must(bfcl.Assess(task, c, tc.reply))
		if v := must(task.Grade(c, tc.reply)); o.Flags != tc.want || v.String() != o.Verdict.String() {
			t.Errorf("%s %q (%v): flags [%v], want [%v]", tc.id, tc.reply, o.Verdict, o.Flags, tc.want)
		}
	}
}

func TestAuditReadsWhatAServerFailedToParse(t *testing.T) {
	data := loadSample()
	task := must(bfcl.NewTask(data, bfcl.FC))
	flags := func(id, reply string) scoring.Flags {
		c, _ := data.Case(id)
		return must(bfcl.Assess(task, c, text(reply))).Flags
	}
	for _, reply := range []string{
		"<function=water_plant>" + fernArgs + "</function>",
		"<function=water_plant>\n<parameter=plant>\nfern\n</parameter>\n<parameter=millilitres>\n150\n</parameter>\n</function>",
		"[TOOL_CALLS]water_plant[ARGS]" + fernArgs,
		"<|channel|>commentary to=functions.water_plant <|constrain|>json<|message|>" + fernArgs + "<|call|>",
		"<|tool_call_begin|>functions.water_plant:0<|tool_call_argument_begin|>" + fernArgs,
		"function<｜tool▁sep｜>water_plant\n```json\n" + fernArgs + "\n```",
		"Action: water_plant\nAction Input: " + fernArgs,
		"```tool_code\nprint(default_api." + fern + ")\n```",
		`{"type": "tool_use", "name": "water_plant", "input": ` + fernArgs + "}",
		`{"recipient_name": "functions.water_plant", "parameters": ` + fernArgs + "}",
	} {
		right, wrong := flags("simple_python_4", reply), flags("simple_python_4", strings.Replace(reply, "150", "15", 1))
		if irrelevant := flags("irrelevance_2", reply); right != scoring.FormatOnly || wrong != 0 || irrelevant != scoring.AttemptedCall {
			t.Errorf("%q: [%v] if right, [%v] if wrong, [%v] if irrelevant", reply, right, wrong, irrelevant)
		}
	}
}

// No reply makes the audit fail, or gets a flag that contradicts its verdict.
func FuzzAudit(f *testing.F) {
	for i, tc := range auditCases {
		f.Add(uint8(i), tc.reply.String())
	}
	data := loadSample()
	f.Fuzz(func(t *testing.T, n uint8, s string) {
		tc := auditCases[int(n)%len(auditCases)]
		c, _ := data.Case(tc.id)
		if c.Category.Language != checker.Python && !testenv.HasCgo() {
			return
		}
		for _, reply := range []decode.Reply{text(s), toolCall("water_plant", s)} {
			o := must(bfcl.Assess(must(bfcl.NewTask(data, tc.protocol)), c, reply))
			const doubtsAPass = scoring.AttemptedCall | scoring.NoAnswer
			if o.Verdict.Valid && o.Flags&^doubtsAPass != 0 || !o.Verdict.Valid && (o.Flags&doubtsAPass != 0 || o.Verdict.Explain() == "") {
				t.Fatalf("%v with flags %v", o.Verdict, o.Flags)
			}
		}
	})
}
