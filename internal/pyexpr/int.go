package pyexpr

import (
	"math"
	"math/big"

	"github.com/bfcl/bfcl/checker/value"
)

// load returns an int or bool for reading, in scratch if it is small.
func load(scratch *big.Int, v value.Value) *big.Int {
	if n, ok := v.Int64(); ok {
		return scratch.SetInt64(n)
	}
	return v.BigInt()
}

// result takes the number out of c.z.
func (c *calculator) result() value.Value {
	if c.z.IsInt64() {
		return value.Int(c.z.Int64())
	}
	return value.BigInt(new(big.Int).Set(&c.z))
}

func (c *calculator) unaryInt(op token, v value.Value) value.Value {
	if n, ok := v.Int64(); ok && op == tMinus && n != math.MinInt64 {
		return value.Int(-n) // every negative argument comes this way
	}
	switch x := load(&c.x, v); op {
	case tMinus:
		c.z.Neg(x)
	case tTilde:
		c.z.Not(x)
	default:
		c.z.Set(x)
	}
	return c.result()
}

func (c *calculator) ints(op token, a, b value.Value) (value.Value, error) {
	x, y, z := load(&c.x, a), load(&c.y, b), &c.z
	switch {
	case op == tAt:
		return value.Value{}, errOperands
	case op == tStarStar && y.Sign() < 0:
		return c.inexact(op, a, b)
	case y.Sign() == 0 && (op == tSlash || op == tSlashSlash || op == tPercent):
		return value.Value{}, errZero
	case y.Sign() < 0 && (op == tShiftLeft || op == tShiftRight):
		return value.Value{}, errShift
	}
	if err := c.charge(max(1, resultBits(op, x, y))); err != nil {
		return value.Value{}, err
	}
	switch op {
	case tPlus:
		z.Add(x, y)
	case tMinus:
		z.Sub(x, y)
	case tStar:
		z.Mul(x, y)
	case tSlash:
		return divide(x, y)
	case tSlashSlash, tPercent:
		floorDivide(op, z, x, y)
	case tStarStar:
		if x.BitLen() <= 1 && y.Sign() > 0 { // 0, 1 and -1 can take any exponent
			y = c.y.SetInt64(2 - int64(y.Bit(0)))
		}
		z.Exp(x, y, nil)
	case tShiftLeft:
		z.Lsh(x, uint(capped(y)))
	case tShiftRight:
		z.Rsh(x, uint(capped(y)))
	case tAmp:
		z.And(x, y)
	case tPipe:
		z.Or(x, y)
	case tCaret:
		z.Xor(x, y)
	}
	if a.Kind() == value.KindBool && b.Kind() == value.KindBool && (op == tAmp || op == tPipe || op == tCaret) {
		return value.Bool(z.Sign() != 0), nil
	}
	return c.result(), nil
}

// capped returns a count, or one that is just as far past every limit.
func capped(count *big.Int) int64 {
	if count.BitLen() > 30 {
		return 1 << 30
	}
	return count.Int64()
}

// resultBits returns the size of x op y, to within a bit or as an upper bound.
func resultBits(op token, x, y *big.Int) int64 {
	xBits, yBits := int64(x.BitLen()), int64(y.BitLen())
	switch op {
	case tStar:
		return xBits + yBits
	case tSlash:
		return floatBits
	case tSlashSlash:
		return xBits - yBits + 1
	case tPercent:
		return yBits
	case tStarStar:
		if xBits <= 1 {
			return 1
		}
		log2 := float64(xBits)
		if f, _ := x.Float64(); !math.IsInf(f, 0) {
			log2 = math.Log2(math.Abs(f))
		}
		return int64(log2*float64(capped(y))) + 1
	case tShiftLeft:
		if xBits == 0 {
			return 1
		}
		return xBits + capped(y)
	case tShiftRight:
		return xBits - capped(y)
	}
	return max(xBits, yBits)
}

// floorDivide sets z to x // y or x % y, which round down and not to zero.
func floorDivide(op token, z, x, y *big.Int) {
	var rest big.Int
	if z.QuoRem(x, y, &rest); rest.Sign() != 0 && rest.Sign() != y.Sign() {
		z.Sub(z, big.NewInt(1))
		rest.Add(&rest, y)
	}
	if op == tPercent {
		z.Set(&rest)
	}
}

// divide returns the float nearest to x / y.
func divide(x, y *big.Int) (value.Value, error) {
	if x.BitLen() <= 53 && y.BitLen() <= 53 {
		return value.Float(float64(x.Int64()) / float64(y.Int64())), nil
	}
	// Take 64 bits of the quotient and mark any remainder in the lowest, so
	// that it is rounded once.
	shift := 64 - (x.BitLen() - y.BitLen())
	var top, bottom, rest big.Int
	top.Abs(top.Lsh(x, uint(max(shift, 0))))
	bottom.Abs(bottom.Lsh(y, uint(max(-shift, 0))))
	if top.QuoRem(&top, &bottom, &rest); rest.Sign() != 0 {
		top.SetBit(&top, 0, 1)
	}
	quotient := new(big.Float).SetInt(&top)
	f, _ := quotient.SetMantExp(quotient, -shift).Float64()
	if math.IsInf(f, 0) {
		return value.Value{}, errRange
	}
	if x.Sign() < 0 != (y.Sign() < 0) {
		f = -f
	}
	return value.Float(f), nil
}
