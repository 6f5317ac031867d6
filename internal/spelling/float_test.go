package spelling_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bfcl/bfcl/internal/spelling"
)

func TestExtremeFloats(t *testing.T) {
	zeros := strings.Repeat("0", 200_000)
	check(t, spelling.Java, []row{
		{"double", "", "5e-324", "5e-324"},
		{"double", "", "-2e-324", "-0.0"},
		{"double", "", "3e-324", "5e-324"},
		{"double", "", "1.7976931348623158e308", "1.7976931348623157e+308"},
		{"double", "", "1.7976931348623159e308", "inf"},
		{"double", "", "0e99999999999999999999", "0.0"},
		{"double", "", "1e99999999999999999999", "inf"},
		{"double", "", "1e-99999999999999999999", "0.0"},
		{"double", "", "1" + zeros + "e-200000", "1.0"},
		{"double", "", "0." + zeros + "1e200001", "1.0"},
		{"double", "", "9007199254740993." + zeros, "9007199254740992.0"},
		{"double", "", "9007199254740993." + zeros + "1", "9007199254740994.0"},
	})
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
			if got, _ := spelling.Java(text, "double", "").Float64(); got != want {
				t.Fatalf("%s = %g, want %g", text, got, want)
			}
		}
	}
}
