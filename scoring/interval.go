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

// interval returns the 95% score interval for rate, the weighted sum of the
// samples' rates. For one sample that is Wilson's.
func interval(rate float64, samples []sample) (low, high float64) {
	if len(samples) == 1 {
		return wilson(rate, samples[0].rows)
	}
	side := func(count func(sample) float64) float64 {
		return margin(func(t float64) (shift float64) {
			for _, s := range samples {
				// The likeliest rate q solves p - q = a q (1-q).
				p, a := count(s)/s.rows, t*s.weight/s.rows
				shift += s.weight * (p - 2*p/(1+a+math.Sqrt((1-a)*(1-a)+4*a*(1-p))))
			}
			return shift
		})
	}
	below, above := side(func(s sample) float64 { return s.correct }), side(func(s sample) float64 { return s.rows - s.correct })
	return max(0, rate-below), min(1, rate+above)
}

// margin returns how far below a weighted sum of means its score interval ends.
// shift is how far the likeliest sum lies below the observed one when a Lagrange
// multiplier t pulls it down. The variance there is shift/t, so the score
// statistic is t*shift, which rises with t.
func margin(shift func(t float64) float64) float64 {
	return max(0, shift(threshold(func(t float64) bool { return t*shift(t) >= z*z })))
}

// threshold returns the least t from 1e-12 to 1e12 that is past, to 12 digits.
func threshold(past func(t float64) bool) float64 {
	low, high := 1e-12, 1e12
	for range 46 {
		if middle := math.Sqrt(low * high); past(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
