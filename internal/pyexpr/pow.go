package pyexpr

import (
	"math"
	"math/big"
)

// pow returns x**y correctly rounded, as C libraries nearly always do.
// math.Pow can be several units off, which would fail a right answer.
func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	base := math.Abs(x)
	if exponent := y * math.Log2(base); rough != rough || exponent == 0 || !(math.Abs(exponent) < 1100) {
		return rough // exact, or far out of range
	}
	return math.Copysign(wideExp(wideLog(base).mul(wide{hi: y})), rough)
}

// A wide is the sum of two floats, which holds about 106 bits.
type wide struct{ hi, lo float64 }

func wideLn2() wide {
	const hi = 0x1.62e42fefa39efp-1
	return wide{hi, math.Ln2 - hi}
}

func exactSum(a, b float64) wide {
	sum := a + b
	bPart := sum - a
	return wide{sum, (a - (sum - bPart)) + (b - bPart)}
}

func (a wide) add(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return exactSum(sum.hi, sum.lo+(a.lo+b.lo))
}

func (a wide) mul(b wide) wide {
	hi := float64(a.hi * b.hi)
	return exactSum(hi, math.FMA(a.hi, b.hi, -hi)+(a.hi*b.lo+a.lo*b.hi))
}

func (a wide) div(b wide) wide {
	hi := a.hi / b.hi
	return exactSum(hi, (math.FMA(-hi, b.hi, a.hi)+a.lo-hi*b.lo)/b.hi)
}

// wideLog returns ln x, as twice the series of atanh((m-1)/(m+1)) for the m near 1
// that is x over a power of two.
func wideLog(x float64) wide {
	m, twos := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, twos = 2*m, twos-1
	}
	s := wide{hi: m - 1}.div(exactSum(m, 1))
	square := s.mul(s)
	var sum wide
	for n := 39.0; n > 0; n -= 2 {
		sum = sum.mul(square).add(wide{hi: 2}.div(wide{hi: n}))
	}
	return sum.mul(s).add(wideLn2().mul(wide{hi: float64(twos)}))
}

// wideExp returns the float nearest to e**x.
func wideExp(x wide) float64 {
	twos := math.Round(x.hi / math.Ln2)
	x = x.add(wideLn2().mul(wide{hi: -twos}))
	sum := wide{hi: 1}
	for n := 21.0; n > 0; n-- {
		sum = sum.mul(x.div(wide{hi: n})).add(wide{hi: 1})
	}
	// Rounding to 85 bits first drops the noise from a result that is exactly
	// between two floats, such as 10.0**23.
	f := new(big.Float).SetPrec(85).Add(big.NewFloat(sum.hi), big.NewFloat(sum.lo))
	nearest, _ := f.SetMantExp(f, int(twos)).Float64()
	return nearest
}
