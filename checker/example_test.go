package checker_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/decode"
)

// Your own functions and gold, with no dataset.
func Example() {
	weather := checker.Function{Name: "get_weather", Parameters: `{"required": ["city"],
		"properties": {"city": {"type": "string"}, "days": {"type": "integer"}}}`}
	want, err := checker.NewExpectation(checker.Simple, checker.Python, []checker.Function{weather},
		`[{"get_weather": {"city": ["Oslo"], "days": [1, ""]}}]`)
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"[get_weather(city='oslo')]", "[get_weather(city='Oslo', days=3)]"} {
		calls, _ := decode.Prompt{}.Decode(decode.Reply{Text: text}, checker.Python)
		verdict, _ := checker.Official{}.Check(want, calls)
		fmt.Println(verdict)
	}
	// Output:
	// valid
	// value_error:others: call 1 to 'get_weather': parameter 'days' is 3; accepted: 1 or left out
}

func ExampleExpectation_Underscored() {
	want, _ := checker.NewExpectation(checker.Simple, checker.Python, []checker.Function{{Name: "lamp.off"}}, `[{"lamp.off": {}}]`)
	calls, _ := decode.FC{}.Decode(decode.Reply{ToolCalls: []decode.ToolCall{{Name: "lamp_off", Arguments: "{}"}}}, checker.Python)
	fmt.Println(checker.Official{}.Check(want, calls))
	fmt.Println(checker.Official{}.Check(want.Underscored(), calls))
	// Output:
	// simple_function_checker:wrong_func_name: call 1 is to 'lamp_off'; expected 'lamp.off' <nil>
	// valid <nil>
}

// A harness can store verdicts with their explanations, and read them back.
func ExampleVerdict_MarshalJSON() {
	stored, _ := json.Marshal([]checker.Verdict{checker.Pass(), checker.Fail("style:verbose", "it makes %d calls", 9)})
	fmt.Println(string(stored))

	var verdicts []checker.Verdict
	err := json.Unmarshal(stored, &verdicts)
	fmt.Println(verdicts, err)
	// Output:
	// [{"valid":true},{"valid":false,"error_type":"style:verbose","error":"it makes 9 calls"}]
	// [valid style:verbose: it makes 9 calls] <nil>
}
