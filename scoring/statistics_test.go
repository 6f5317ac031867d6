package scoring

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The expected values are from statsmodels 0.15 (Wilson, McNemar) and SciPy 1.18:
// Tango's closed form, and for strata a general constrained optimizer (SLSQP).

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.10g, want %.10g", what, got, want)
	}
}

var nonLiveWeights = []float64{1. / 12, 1. / 12, 1. / 12, .25, .25, .25}
var nonLiveRows = []float64{400, 100, 50, 200, 200, 200}

func TestWilson(t *testing.T) {
	for _, c := range []struct{ correct, rows, low, high float64 }{
		{0, 16, 0, 0.1936076805}, {16, 16, 0.8063923195, 1}, {32, 50, 0.5014101688, 0.7586125035}, {382, 400, 0.9299952708, 0.9713485413},
	} {
		low, high := interval(c.correct/c.rows, []sample{{1, c.correct, c.rows}})
		near(t, "low", low, c.low, 1e-10)
		near(t, "high", high, c.high, 1e-10)
		// Two like halves are the same evidence, so the general method must agree.
		half := sample{0.5, c.correct / 2, c.rows / 2}
		low, high = interval(c.correct/c.rows, []sample{half, half})
		near(t, "low of two halves", low, c.low, 1e-9)
		near(t, "high of two halves", high, c.high, 1e-9)
	}
}

func TestStratifiedInterval(t *testing.T) {
	for _, c := range []struct {
		correct   []float64
		low, high float64
	}{
		{[]float64{382, 64, 39, 188, 185, 177}, 0.8629825, 0.9044598},
		{[]float64{351, 50, 24, 173, 0, 0}, 0.3517738, 0.3889466},
		{nonLiveRows, 0.9940544, 1},
	} {
		var samples []sample
		var rate float64
		for i, w := range nonLiveWeights {
			samples, rate = append(samples, sample{w, c.correct[i], nonLiveRows[i]}), rate+w*c.correct[i]/nonLiveRows[i]
		}
		low, high := interval(rate, samples)
		near(t, "low", low, c.low, 1e-6)
		near(t, "high", high, c.high, 1e-6)
	}
}

func TestMcNemar(t *testing.T) {
	for _, c := range []struct {
		gained, lost int
		p            float64
	}{
		{0, 0, 1}, {1, 0, 1}, {5, 0, 0.0625}, {6, 0, 0.03125}, {1, 7, 0.0703125}, {52, 30, 0.01982691585}, {24, 26, 0.8877248273},
		{700, 701, 1}, {2000, 2150, 0.02071545605}, {5000, 5400, 9.116949315e-05}, {0, 1000, 1.866527237e-301},
		{300, 1500, 1.4548797e-191}, {50000, 50700, 0.02761286943}, {0, 3641, 0},
	} {
		near(t, "p", mcNemar(c.gained, c.lost), c.p, 1e-8*c.p)
		near(t, "p reversed", mcNemar(c.lost, c.gained), c.p, 1e-8*c.p)
	}
}

func TestTangoInterval(t *testing.T) {
	for _, c := range []struct{ gained, lost, rows, low, high float64 }{
		{0, 0, 16, -0.19360768, 0.19360768}, {0, 0, 200, -0.01884533, 0.01884533}, {1, 0, 50, -0.05277455, 0.10495444},
		{0, 3, 3, -1, 0.12299406}, {1, 7, 12, -0.77149234, -0.04217642}, {52, 30, 1351, 0.00321974, 0.02994362},
		{10, 10, 20, -0.40140398, 0.40140398}, {300, 1500, 3641, -0.34963588, -0.30928328},
	} {
		low, high := pairing{{1, c.gained, c.lost, c.rows}}.interval((c.gained - c.lost) / c.rows)
		near(t, "low", low, c.low, 1e-8)
		near(t, "high", high, c.high, 1e-8)
	}
}

func TestStratifiedDifference(t *testing.T) {
	for _, c := range []struct {
		gained, lost [6]float64
		low, high, p float64
	}{
		{[6]float64{7, 9, 6, 4}, [6]float64{11, 3, 5, 5}, -0.0103244, 0.0195842, 0.531910},
		{[6]float64{}, [6]float64{}, -0.0059456, 0.0059456, 1},
		{[6]float64{}, [6]float64{2: 1}, -0.0087462, 0.0043979, 0.317311},
		{[6]float64{30}, [6]float64{0, 4, 9, 3, 5, 9}, -0.0493014, -0.0214245, 0.000003},
	} {
		var p pairing
		var change float64
		for i, w := range nonLiveWeights {
			p, change = append(p, flips{w, c.gained[i], c.lost[i], nonLiveRows[i]}), change+w*(c.gained[i]-c.lost[i])/nonLiveRows[i]
		}
		low, high := p.interval(change)
		near(t, "low", low, c.low, 1e-6)
		near(t, "high", high, c.high, 1e-6)
		near(t, "p", p.test(change), c.p, 1e-6)
	}
}

func TestStratifiedTestAgreesWithItsInterval(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	upTo := func(n int) int { // often none, a few or all
		return []int{0, min(n, random.IntN(4)), random.IntN(n + 1), n}[random.IntN(4)]
	}
	for range 1000 {
		p, change := make(pairing, 2+random.IntN(6)), 0.0
		for i := range p {
			rows := 1 + upTo(100000)
			gained := upTo(rows)
			p[i] = flips{1 / float64(len(p)), float64(gained), float64(upTo(rows - gained)), float64(rows)}
			change += p[i].weight * (p[i].gained - p[i].lost) / p[i].rows
		}
		change = min(1, max(-1, change))
		low, high := p.interval(change)
		if !(-1 <= low && low <= change && change <= high && high <= 1 && low < high) {
			t.Fatalf("%v is not within %v to %v", change, low, high)
		}
		if value := p.test(change); !(0 <= value && value <= 1) || (value < Significance) != (low > 0 || high < 0) {
			t.Fatalf("p is %v for the interval %v to %v", value, low, high)
		}
	}
}
