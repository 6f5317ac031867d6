package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/plain"
	"github.com/bfcl/bfcl/scoring"
)

const notAvailable = "N/A"

// A sheet is one of the official CSVs, without its Rank column.
type sheet struct {
	name    string
	rankBy  []string // the scores whose sum orders the models
	columns []column
}

type column struct {
	heading string
	cell    func(*scoring.Summary) string
}

func sheets(e dataset.Edition) []sheet {
	model := column{"Model", func(s *scoring.Summary) string { return plain.Cell(labelled(s)) }}
	simple := e.Categories()
	nonLiveHeading, agentic, format := "Non_Live Overall Acc", []column(nil), []column(nil)
	if e == dataset.V4 {
		nonLiveHeading = "Non-Live Overall Acc"
		agentic = ungraded("Web Search Acc", "Web Search Base", "Web Search No Snippet", "Memory Acc", "Memory KV", "Memory Vector", "Memory Recursive Summarization")
		format = ungraded("Format Sensitivity Max Delta", "Format Sensitivity Standard Deviation")
	}
	return []sheet{
		{"data_non_live.csv", []string{scoring.NonLive}, []column{
			model, accuracy(nonLiveHeading, scoring.NonLive), accuracy("AST Summary", scoring.NonLiveAST),
			accuracy("Simple AST", scoring.SimpleAST), accuracy("Python Simple AST", simple[0].Name),
			accuracy("Java Simple AST", simple[1].Name), accuracy("JavaScript Simple AST", simple[2].Name),
			accuracy("Multiple AST", "multiple"), accuracy("Parallel AST", "parallel"),
			accuracy("Parallel Multiple AST", "parallel_multiple"), accuracy("Irrelevance Detection", "irrelevance"),
		}},
		{"data_live.csv", []string{scoring.Live}, []column{
			model, accuracy("Live Overall Acc", scoring.Live), accuracy("AST Summary", scoring.LiveAST),
			accuracy("Python Simple AST", "live_simple"), accuracy("Python Multiple AST", "live_multiple"),
			accuracy("Python Parallel AST", "live_parallel"), accuracy("Python Parallel Multiple AST", "live_parallel_multiple"),
			accuracy("Irrelevance Detection", "live_irrelevance"), accuracy("Relevance Detection", "live_relevance"),
		}},
		{"data_overall.csv", []string{scoring.NonLive, scoring.Live}, slices.Concat(
			ungraded("Overall Acc"), []column{model}, ungraded("Model Link", "Total Cost ($)"),
			[]column{
				latency("Latency Mean (s)", func(u scoring.UsageSummary) float64 { return u.LatencyMean }),
				latency("Latency Standard Deviation (s)", func(u scoring.UsageSummary) float64 { return u.LatencySD }),
				latency("Latency 95th Percentile (s)", func(u scoring.UsageSummary) float64 { return u.LatencyP95 }),
				accuracy("Non-Live AST Acc", scoring.NonLiveAST), accuracy("Non-Live Simple AST", scoring.SimpleAST),
				accuracy("Non-Live Multiple AST", "multiple"), accuracy("Non-Live Parallel AST", "parallel"),
				accuracy("Non-Live Parallel Multiple AST", "parallel_multiple"), accuracy("Live Acc", scoring.Live),
				accuracy("Live Simple AST", "live_simple"), accuracy("Live Multiple AST", "live_multiple"),
				accuracy("Live Parallel AST", "live_parallel"), accuracy("Live Parallel Multiple AST", "live_parallel_multiple"),
			},
			ungraded("Multi Turn Acc", "Multi Turn Base", "Multi Turn Miss Func", "Multi Turn Miss Param", "Multi Turn Long Context"),
			agentic,
			[]column{accuracy("Relevance Detection", "live_relevance"), accuracy("Irrelevance Detection", scoring.Irrelevance)},
			format, ungraded("Organization", "License"),
		)},
	}
}

func accuracy(heading, name string) column {
	return column{heading, func(s *scoring.Summary) string {
		if score, ok := s.Score(name); ok {
			return percent(score.Accuracy)
		}
		return notAvailable
	}}
}

func latency(heading string, seconds func(scoring.UsageSummary) float64) column {
	return column{heading, func(s *scoring.Summary) string {
		if s.Usage.TimedRows == 0 {
			return notAvailable
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(seconds(s.Usage), 'f', 2, 64), 64)
		return value.Float(rounded).String()
	}}
}

func ungraded(headings ...string) (columns []column) {
	for _, heading := range headings {
		columns = append(columns, column{heading, func(*scoring.Summary) string { return notAvailable }})
	}
	return columns
}

// csv sorts summaries. As in the official files, there is no final newline.
func (sh sheet) csv(summaries []*scoring.Summary) []byte {
	standing := func(s *scoring.Summary) (sum float64) {
		for _, name := range sh.rankBy {
			score, ok := s.Score(name)
			if !ok {
				return -1
			}
			sum += score.Accuracy
		}
		return sum
	}
	slices.SortStableFunc(summaries, func(a, b *scoring.Summary) int { return cmp.Compare(standing(b), standing(a)) })
	records := [][]string{{"Rank"}}
	for i := range summaries {
		records = append(records, []string{strconv.Itoa(i + 1)})
	}
	for _, c := range sh.columns {
		records[0] = append(records[0], c.heading)
		for i, s := range summaries {
			records[i+1] = append(records[i+1], c.cell(s))
		}
	}
	var b bytes.Buffer
	csv.NewWriter(&b).WriteAll(records) // a Buffer does not fail
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func percent(rate float64) string { return strconv.FormatFloat(100*rate, 'f', 2, 64) + "%" }

// labelled returns the model's name, marked if its scores do not compare with
// published ones.
func labelled(s *scoring.Summary) string {
	var labels []string
	if s.Custom {
		labels = append(labels, "custom")
	}
	if s.Partial {
		labels = append(labels, "partial")
	}
	if labels == nil {
		return s.Model
	}
	return s.Model + " (" + strings.Join(labels, ", ") + ")"
}
