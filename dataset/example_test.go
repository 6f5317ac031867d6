package dataset_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bfcl/bfcl/dataset"
)

func ExampleDownload() {
	dir, err := dataset.Download(context.Background(), dataset.SnapshotV4, dataset.DownloadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	data, err := dataset.Open(dir, dataset.Options{Categories: []string{"live"}})
	if err != nil {
		log.Fatal(err)
	}
	for c := range data.Cases() {
		fmt.Println(c.ID, c.Question())
	}
}

func ExampleNew() {
	c, err := dataset.NewCase(dataset.NewCategory("home"),
		`{"id": "home_0", "question": [[{"role": "user", "content": "Dim the hall."}]], "function": [
			{"name": "dim", "parameters": {"properties": {"room": {"type": "string"}}, "required": ["room", "level"]}}]}`,
		`[{"dim": {"room": ["hall", "hallway"]}}]`)
	if err != nil {
		log.Fatal(err)
	}
	data, _ := dataset.New(dataset.Info{Name: "home"}, c)
	fmt.Println(c.Expected())
	fmt.Println(dataset.Lint(data)[0].Message)
	// Output:
	// dim
	//   room: 'hall' or 'hallway'
	// dim: parameter 'level' is required but absent from gold
}
