package scoring

import "math"

// flips are the paired rows behind one stratum. Each is worth +1 if it was
// gained, -1 if it was lost, and otherwise 0.
type flips struct{ weight, gained, lost, rows float64 }

// shift returns how far the stratum's likeliest mean lies below the observed
// one, under a Lagrange multiplier t > 0 that pulls it down.
func (f flips) shift(t float64) float64 {
	gained, lost, same := f.gained/f.rows, f.lost/f.rows, (f.rows-f.gained-f.lost)/f.rows
	// The likeliest shares are gained/(v+t), same/v and lost/(v-t), for the v
	// that makes them sum to 1. From this start Newton's steps only rise. If
	// there is no such v, no row was lost and the rest of the sum goes there.
	v := max(gained-t, same, lost+t)
	for {
		up, level := gained/(v+t), same/v
		sum, slope := up+level, up/(v+t)+level/v
		if lost > 0 {
			sum, slope = sum+lost/(v-t), slope+lost/((v-t)*(v-t))
		}
		next := v + (sum-1)/slope
		if !(next > v) {
			return gained - lost - (2*up + level - 1)
		}
		v = next
	}
}

// A pairing is a difference between two scores: a weighted sum of its strata's means.
type pairing []flips

// shift is as for [margin].
func (p pairing) shift(t float64) (sum float64) {
	for _, f := range p {
		sum += f.weight * f.shift(t*f.weight/f.rows)
	}
	return sum
}

func (p pairing) reversed() pairing {
	r := make(pairing, len(p))
	for i, f := range p {
		r[i] = flips{f.weight, f.lost, f.gained, f.rows}
	}
	return r
}

// interval returns the 95% score interval around the observed difference. For
// one stratum it is Tango's.
func (p pairing) interval(difference float64) (low, high float64) {
	return max(-1, difference-margin(p.shift)), min(1, difference+margin(p.reversed().shift))
}

// test returns the two-sided p-value that the true difference is zero: the
// exact McNemar test for one stratum, else the score test that interval inverts.
func (p pairing) test(difference float64) float64 {
	switch {
	case len(p) == 1:
		return mcNemar(int(p[0].gained), int(p[0].lost))
	case difference == 0:
		return 1
	case difference < 0:
		p, difference = p.reversed(), -difference
	}
	t := threshold(func(t float64) bool { return p.shift(t) >= difference })
	return math.Erfc(math.Sqrt(t * difference / 2))
}

// mcNemar returns the exact two-sided p-value: the chance that tosses of a fair
// coin split at least as unevenly.
func mcNemar(gained, lost int) float64 {
	n, k := gained+lost, min(gained, lost)
	if n-2*k <= 1 {
		return 1
	}
	// The tail is summed relative to its largest term, so nothing overflows.
	sum, term := 1.0, 1.0
	for i := k; i > 0; i-- {
		term *= float64(i) / float64(n-i+1)
		sum += term
	}
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n-1)*math.Ln2 + math.Log(sum))
}
