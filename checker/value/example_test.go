package value_test

import (
	"fmt"

	"github.com/bfcl/bfcl/checker/value"
)

func ExampleParse() {
	args, _ := value.Parse(`{"city": "Oslo", "days": 2.0, "metric": true}`)
	days, _ := args.Get("days")
	fmt.Println(args)
	fmt.Println(days.Kind(), days.Equal(value.Int(2)))
	// Output:
	// {'city': 'Oslo', 'days': 2.0, 'metric': True}
	// float true
}

func ExampleReader() {
	r := value.NewReader(`{"id": "a_1", "log": ["not", "built"], "result": [1, 2]}`)
	for key := range r.Members {
		switch key {
		case "id":
			fmt.Println(r.Value().Text())
		case "result":
			fmt.Println(r.Skip())
		}
	}
	fmt.Println(r.Finish())
	// Output:
	// a_1
	// [1, 2]
	// <nil>
}
