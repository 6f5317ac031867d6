package scoring

import (
	"math"
	"slices"
)

// A UsageSummary is a run's tokens, and the latency in seconds of the rows
// that record one.
type UsageSummary struct {
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	TimedRows    int     `json:"timed_rows"`
	LatencyMean  float64 `json:"latency_mean"`
	LatencySD    float64 `json:"latency_sd"`  // of a sample, so 0 for one row
	LatencyP95   float64 `json:"latency_p95"` // interpolated linearly, as NumPy does
}

func summarizeUsage(outcomes []Outcome) (s UsageSummary) {
	latencies := make([]float64, 0, len(outcomes))
	for i := range outcomes {
		u := outcomes[i].Usage
		s.InputTokens, s.OutputTokens = s.InputTokens+u.InputTokens, s.OutputTokens+u.OutputTokens
		if u.Latency > 0 {
			latencies = append(latencies, u.Latency)
			s.LatencyMean += u.Latency
		}
	}
	n := len(latencies)
	if s.TimedRows = n; n == 0 {
		return s
	}
	s.LatencyMean /= float64(n)
	for _, l := range latencies {
		s.LatencySD += (l - s.LatencyMean) * (l - s.LatencyMean)
	}
	s.LatencySD = math.Sqrt(s.LatencySD / float64(max(n-1, 1)))
	slices.Sort(latencies)
	whole, fraction := math.Modf(0.95 * float64(n-1))
	below, above := latencies[int(whole)], latencies[min(int(whole)+1, n-1)]
	s.LatencyP95 = below + (above-below)*fraction
	return s
}
