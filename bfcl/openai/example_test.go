package openai_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/bfcl/openai"
	"github.com/bfcl/bfcl/dataset"
)

// A Client is usually given to [bfcl.Generate], but can be asked directly.
func ExampleNew() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"message": {"content": "Hello.", "reasoning": "A greeting."}, "finish_reason": "stop"}]}`)
	}))
	defer server.Close()

	client, err := openai.New(openai.Config{BaseURL: server.URL + "/v1", Model: "my-model", ExtraBody: `{"max_tokens": 512}`})
	if err != nil {
		log.Fatal(err)
	}
	response, err := client.Complete(context.Background(), bfcl.Request{Messages: []dataset.Message{{Role: "user", Content: "Hi"}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(response.Reply, response.Reasoning, client.Settings())
	// Output: Hello. A greeting. map[max_tokens:512 temperature:0.001]
}
