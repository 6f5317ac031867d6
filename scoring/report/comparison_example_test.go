package report_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/sample"
	"github.com/bfcl/bfcl/scoring"
	"github.com/bfcl/bfcl/scoring/report"
)

// parallelRuns grades one category of the synthetic sample. For files on disk,
// use dataset.Open and bfcl.FindRecordings.
func parallelRuns() (runs []*scoring.Run) {
	data, err := dataset.Load(sample.Data(), "sample", dataset.Options{Custom: true})
	if err != nil {
		log.Fatal(err)
	}
	recordings, err := bfcl.FindRecordingsFS(sample.Results(), "sample")
	if err != nil {
		log.Fatal(err)
	}
	for run, err := range bfcl.Replay(context.Background(), data, recordings, bfcl.ReplayOptions{Categories: []string{"parallel"}}) {
		if err != nil {
			log.Fatal(err)
		}
		runs = append(runs, run)
	}
	return runs
}

func ExampleComparisonTable() {
	runs := parallelRuns()
	c, err := scoring.Compare(runs[0], runs[1])
	if err != nil {
		log.Fatal(err)
	}
	if err := report.ComparisonTable(os.Stdout, c, nil); err != nil {
		log.Fatal(err)
	}
	// Output:
	// BFCL v4, compared row by row
	//   Base: sample-fc (custom), protocol fc; outages: 0, missing rows: 0
	//   New:  sample-fc-faulty-server (custom), protocol fc; outages: 0, missing rows: 0
	//
	//   rollup       base     new  change    95% interval  gained  lost  McNemar
	//   all rows  100.00%  25.00%  -75.00  -95.4 to +10.7       0     3   0.2500
	//
	//   category     base     new  change    95% interval  gained  lost  McNemar
	//   parallel  100.00%  25.00%  -75.00  -95.4 to +10.7       0     3   0.2500
	//
	// Changes are in points; better and worse mark p < 0.05. McNemar is the exact test of rows gained against lost.
	//
	//   flips by model error                            gained  lost  for example
	//   parallel_function_checker_no_order:wrong_count       0     3  lost parallel_0
}

func ExampleLeaderboard() {
	var page strings.Builder
	err := report.Leaderboard(&page, parallelRuns(), report.LeaderboardOptions{
		Title:  "Parallel calls",
		Prices: map[string]report.Price{"sample-fc": {Input: 2, Output: 8}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(page.String(), "<h1>Parallel calls</h1>"))
	// Output: true
}
