package value_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestExtremeFloats(t *testing.T) {
	zeros := strings.Repeat("0", 200_000)
	for _, tc := range [][2]string{
		{"5e-324", "5e-324"},
		{"-2e-324", "-0.0"},
		{"3e-324", "5e-324"},
		{"1.7976931348623158e308", "1.7976931348623157e+308"},
		{"1.7976931348623159e308", "inf"},
		{"0e99999999999999999999", "0.0"},
		{"1e99999999999999999999", "inf"},
		{"1e-99999999999999999999", "0.0"},
		{"1" + zeros + "e-200000", "1.0"},
		{"0." + zeros + "1e200001", "1.0"},
		{"9007199254740993." + zeros, "9007199254740992.0"},
		{"9007199254740993." + zeros + "1", "9007199254740994.0"},
	} {
		if got := parse(t, tc[0]).String(); got != tc[1] {
			t.Errorf("%.40s = %s, want %s", tc[0], got, tc[1])
		}
	}
}

// The point halfway between two floats is the hardest to round, whether it is
// spelled in full or cut short.
func TestFloatsRoundToNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		low := math.Float64frombits(random.Uint64N(math.Float64bits(math.MaxFloat64)) >> (i % 2 * random.IntN(64)))
		middle := new(big.Float).SetPrec(60).Add(big.NewFloat(low), big.NewFloat(math.Nextafter(low, math.Inf(1))))
		middle.SetMantExp(middle, -1)
		for _, digits := range []int{random.IntN(40), 800} {
			text := fmt.Sprintf("%.*e", digits, middle)
			exact, _ := new(big.Rat).SetString(text)
			want, _ := exact.Float64()
			if got, _ := parse(t, text).Float64(); got != want {
				t.Fatalf("%s = %g, want %g", text, got, want)
			}
		}
	}
}
