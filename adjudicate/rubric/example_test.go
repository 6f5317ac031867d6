package rubric_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/bfcl/bfcl/adjudicate/rubric"
	"github.com/bfcl/bfcl/adjudicate/verdicts"
)

func Example() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	const ids = `"competitor_id": "tool", "corpus_id": "Q1"`
	os.CopyFS(dir, fstest.MapFS{
		"corpus.yml":               {Data: []byte("- {id: Q1, prompt: 'What does sorted() return?', answer_key: A new list.}")},
		"scoring/tool/Q1.json":     {Data: []byte(`{` + ids + `, "status": "placeholder"}`)},
		"transcripts/tool/Q1.json": {Data: []byte(`{` + ids + `, "status": "succeeded", "answer": "A list."}`)},
		"verdicts.json":            {Data: []byte(`[{` + ids + `, "score": 0.5}]`)},
	})
	cfg := rubric.Config{Dir: dir, Corpus: filepath.Join(dir, "corpus.yml")}

	scored, err := rubric.Score(cfg)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("queued:", scored.Queued)

	entries, err := verdicts.Read(filepath.Join(dir, "verdicts.json"))
	if err != nil {
		log.Fatal(err)
	}
	ingested, err := rubric.Ingest(cfg, entries)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("queued:", ingested.Queued, "mean:", *ingested.Rollups.Overall.Mean)
	// Output:
	// queued: 1
	// queued: 0 mean: 0.5
}
