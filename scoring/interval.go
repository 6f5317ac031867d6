package scoring

import "math"

// z is the normal quantile for a two-sided 95% interval.
const z = 1.959963984540054

// wilson returns the Wilson score interval for the rate p of n rows.
func wilson(p, n float64) (low, high float64) {
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return min(p, max(0, (centre-half)/scale)), max(p, min(1, (centre+half)/scale))
}

// A sample is the rows behind one stratum.
type sample struct{ weight, correct, rows float64 }

// interval returns a 95% interval for rate, the weighted sum of the samples'
// rates. It is Wilson's at the number of rows that would give the same
// variance, and so exactly Wilson's for one sample.
func interval(rate float64, samples []sample) (low, high float64) {
	if len(samples) == 1 {
		return wilson(rate, samples[0].rows)
	}
	var mean, variance float64
	for _, s := range samples {
		p := (s.correct + 0.5) / (s.rows + 1) // a perfect stratum still has variance
		mean += s.weight * p
		variance += s.weight * s.weight * p * (1 - p) / s.rows
	}
	return wilson(rate, mean*(1-mean)/variance)
}
