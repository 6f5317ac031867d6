package spelling

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bfcl/bfcl/checker/value"
)

// A form is a way to spell a number: an optional minus, digits, and then what
// the fields allow.
type form struct {
	fraction, exponent bool   // optional; a form with a fraction yields a float
	suffixes           string // one of them must end the number
}

// match returns the number in text, in ASCII and without its suffix.
func (f form) match(text string) (number string, ok bool) {
	// Oddity: the official patterns' "$" allows one final newline.
	text = strings.TrimSuffix(text, "\n")
	if f.suffixes != "" {
		if text == "" || strings.IndexByte(f.suffixes, text[len(text)-1]) < 0 {
			return "", false
		}
		text = text[:len(text)-1]
	}
	number = asciiDigits(text)
	digits, rest := cutDigits(strings.TrimPrefix(number, "-"))
	if f.fraction && digits != "" && strings.HasPrefix(rest, ".") {
		digits, rest = cutDigits(rest[1:])
	}
	if f.exponent && digits != "" && hasExponent(rest) {
		digits, rest = cutDigits(unsigned(rest[1:]))
	}
	return number, digits != "" && rest == ""
}

// convert is a converter for numbers of this form.
func (f form) convert(text string) (value.Value, bool) {
	number, ok := f.match(text)
	switch {
	case !ok:
		return value.Str(text), true
	case f.fraction:
		return parseFloat(number)
	}
	return parseInt(number)
}

// pythonNumber is Python's int(text), or failing that its float(text), for
// stripped text.
func pythonNumber(text string) (value.Value, bool) {
	text = asciiDigits(text)
	switch word := unsigned(text); {
	case word == "":
		return value.Value{}, false
	case isDigit(word[0]) || word[0] == '.':
	case strings.EqualFold(word, "nan"):
		return value.Float(math.NaN()), true
	case strings.EqualFold(word, "inf") || strings.EqualFold(word, "infinity"):
		if text[0] == '-' {
			return value.Float(math.Inf(-1)), true
		}
		return value.Float(math.Inf(1)), true
	default:
		return value.Value{}, false
	}
	text = dropUnderscores(text)
	if v, ok := parseInt(text); ok {
		return v, true
	}
	return parseFloat(text)
}

// parseInt reads an optional sign and up to 4,300 ASCII digits.
func parseInt(s string) (value.Value, bool) {
	digits, rest := cutDigits(unsigned(s))
	if digits == "" || rest != "" || len(digits) > value.MaxDigits {
		return value.Value{}, false
	}
	if len(digits) <= 18 {
		n, _ := strconv.ParseInt(s, 10, 64)
		return value.Int(n), true
	}
	n, _ := new(big.Int).SetString(s, 10)
	return value.BigInt(n), true
}

// parseFloat reads a decimal number in ASCII.
func parseFloat(s string) (value.Value, bool) {
	whole, rest := cutDigits(unsigned(s))
	var fraction string
	if strings.HasPrefix(rest, ".") {
		fraction, rest = cutDigits(rest[1:])
	}
	if hasExponent(rest) {
		var digits string
		if digits, rest = cutDigits(unsigned(rest[1:])); digits == "" {
			return value.Value{}, false
		}
	}
	if whole == "" && fraction == "" || rest != "" {
		return value.Value{}, false
	}
	f, _ := strconv.ParseFloat(s, 64) // out of range is infinite, as in Python
	return value.Float(f), true
}

func isDigit(c byte) bool       { return '0' <= c && c <= '9' }
func hasExponent(s string) bool { return s != "" && (s[0] == 'e' || s[0] == 'E') }

func unsigned(s string) string {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:]
	}
	return s
}

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

// dropUnderscores returns s without its underscores, or "" unless each stands
// between two digits.
func dropUnderscores(s string) string {
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || !isDigit(s[i-1]) || !isDigit(s[i+1])) {
			return ""
		}
	}
	return strings.ReplaceAll(s, "_", "")
}

// asciiDigits respells the digits of any script, which Python reads as
// numbers. It returns "" if s holds anything else beyond ASCII.
func asciiDigits(s string) string {
	foreign := false
	s = strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && !foreign {
			return r
		}
		if foreign = foreign || !unicode.IsDigit(r) || !known(r); foreign {
			return -1
		}
		zero := r // each script's digits run from 0 to 9, and some runs adjoin
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, s)
	if foreign {
		return ""
	}
	return s
}
