package pyexpr

import (
	"strings"
	"unicode/utf8"

	"github.com/bfcl/bfcl/checker/value"
)

// A scanner holds the current token, which is src[start:pos].
type scanner struct {
	src        string
	start, pos int
	level      int // open brackets
	body, end  int // a string's content is src[body:end]
	tok        token
	flags      flags // of a name or a string
}

type flags uint8

const (
	nonASCII  flags = 1 << iota // a name that may need normalizing
	escapes                     // a string with a backslash in it
	rawString                   // the prefixes r, b, f and u
	byteString
	formatString
	uString
	decoded // a string node whose text is in parser.texts
)

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' }

// at returns the byte at i, or 0 past the end.
func at(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

// next moves to the next token.
func (p *parser) next() {
	s, i := p.src, p.pos
	for ; uint(i) < uint(len(s)); i++ {
		c := s[i]
		p.start = i
		if c >= utf8.RuneSelf || isLetter(c) {
			p.scanWord(i)
			return
		}
		if mark := &punctuation[c]; mark.alone != tEnd {
			p.tok, p.pos = mark.alone, i+1
			if d := at(s, i+1); d == c && mark.doubled != tEnd {
				p.tok, p.pos = mark.doubled, i+2
			} else if d == '=' && mark.withEqual != tEnd {
				p.tok, p.pos = mark.withEqual, i+2
			}
			return
		}
		switch c {
		case ' ', '\t', '\f':
			continue
		case '\'', '"':
			p.scanString(i, 0)
		case '#':
			i = lineEnd(s, i) - 1
			continue
		case '\\':
			if p.continues(i) {
				i++
				continue
			}
		case '\n':
			if p.level > 0 {
				continue
			}
			if p.skipBlankLines(i+1) < len(s) {
				p.fail(i, "the line ends outside brackets, yet more follows")
			}
			p.stop()
		default:
			switch {
			case isDigit(c) || c == '.' && isDigit(at(s, i+1)):
				p.scanNumber(i)
			case c != '.':
				p.tok, p.pos = tOther, i+1
			case strings.HasPrefix(s[i:], "..."):
				p.tok, p.pos = tEllipsis, i+3
			default:
				p.tok, p.pos = tDot, i+1
			}
		}
		return
	}
	p.stop()
}

func lineEnd(s string, i int) int {
	if n := strings.IndexByte(s[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s)
}

// continues checks that the backslash at i joins two lines.
func (p *parser) continues(i int) bool {
	if at(p.src, i+1) != '\n' || i+2 == len(p.src) {
		p.fail(i, "a backslash outside a string must end a line that another follows")
		return false
	}
	return true
}

// skipBlankLines passes blank and comment lines from the line start i, outside
// brackets, where the line after them may not be indented.
func (p *parser) skipBlankLines(i int) int {
	// A form feed takes indentation back, but not from before a backslash.
	for indented, continued := false, false; ; i++ {
		switch at(p.src, i) {
		case ' ', '\t':
			indented = true
		case '\f':
			indented = false
		case '\\':
			if !p.continues(i) {
				return len(p.src)
			}
			i, continued = i+1, continued || indented
		case '#', '\n':
			if i = lineEnd(p.src, i); i == len(p.src) {
				return i
			}
			indented, continued = false, false
		default:
			if indented || continued {
				p.fail(i, "a line outside brackets is indented")
				return len(p.src)
			}
			return i
		}
	}
}

// wordEnd passes all that could be part of a name, and reports whether any of
// it is beyond ASCII.
func wordEnd(s string, i int) (end int, wide bool) {
	var all byte
	for ; uint(i) < uint(len(s)); i++ {
		c := s[i]
		if !isLetter(c) && !isDigit(c) && c < utf8.RuneSelf {
			break
		}
		all |= c
	}
	return i, all >= utf8.RuneSelf
}

// scanWord reads a name, a keyword or a string with a prefix.
func (p *parser) scanWord(start int) {
	end, wide := wordEnd(p.src, start)
	word := p.src[start:end]
	p.pos, p.flags = end, 0
	if wide {
		p.tok, p.flags = tName, nonASCII
		if i := notInName(word); i >= 0 {
			_, size := utf8.DecodeRuneInString(word[i:])
			p.failOn(start+i, start+i+size, "a character is not allowed outside a string")
		}
		return
	}
	if c := at(p.src, end); len(word) <= 2 && (c == '\'' || c == '"') {
		if prefix, ok := stringPrefix(word); ok {
			p.scanString(end, prefix)
			return
		}
	}
	p.tok = keyword(word)
}

func stringPrefix(word string) (_ flags, ok bool) {
	if word == "u" {
		return uString, true // ast.unparse keeps u, and drops U
	}
	switch strings.ToLower(word) {
	case "u":
		return 0, true
	case "r":
		return rawString, true
	case "b":
		return byteString, true
	case "f":
		return formatString, true
	case "br", "rb":
		return rawString | byteString, true
	case "fr", "rf":
		return rawString | formatString, true
	}
	return 0, false
}

// scanString finds the end of the string whose first quote is at i.
func (p *parser) scanString(i int, prefix flags) {
	s, quote := p.src, p.src[i]
	closer := openingQuotes(s[i:])
	p.body = i + len(closer)
	for i = p.body; uint(i) < uint(len(s)); i++ {
		switch c := s[i]; {
		case c == quote:
			if len(closer) == 1 || strings.HasPrefix(s[i:], closer) {
				p.tok, p.flags, p.end, p.pos = tString, prefix, i, i+len(closer)
				return
			}
		case c == '\\':
			prefix |= escapes
			i++
		case c == '\n' && len(closer) == 1:
			i = len(s)
		}
	}
	p.fail(p.start, "a string is not closed")
}

// openingQuotes returns the one or three quotes that s starts with.
func openingQuotes(s string) string {
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		return s[:3]
	}
	return s[:1]
}

// digitValue returns the worth of a hexadecimal digit, or 16.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case c|0x20-'a' < 6:
		return int(c|0x20-'a') + 10
	}
	return 16
}

// digitsEnd passes digits, each of which may have one underscore before it.
func digitsEnd(s string, i, base int) (end, count int) {
	for ; ; count++ {
		switch c := at(s, i); {
		case digitValue(c) < base:
			i++
		case c == '_' && digitValue(at(s, i+1)) < base:
			i += 2
		default:
			return i, count
		}
	}
}

// intBase returns the base of the number that s starts with.
func intBase(s string) int {
	if s[0] == '0' {
		switch at(s, 1) | 0x20 {
		case 'x':
			return 16
		case 'o':
			return 8
		case 'b':
			return 2
		}
	}
	return 10
}

func (p *parser) scanNumber(start int) {
	s, i, base := p.src, start, intBase(p.src[start:])
	if base != 10 {
		i += 2
	}
	i, count := digitsEnd(s, i, base)
	p.tok = tInt
	if base == 10 {
		i, p.tok = fractionEnd(s, i)
	}
	p.pos = i
	end, _ := wordEnd(s, i)
	switch s[i:end] {
	case "", "and", "else", "for", "if", "in", "is", "not", "or":
	default:
		p.failOn(start, end, "expected a number")
	}
	switch {
	case p.tok != tInt:
	case count == 0:
		p.failOn(start, end, "expected a number")
	case count > value.MaxDigits:
		p.fail(start, "an integer is longer than the limit of %d digits", value.MaxDigits)
	case base == 10 && s[start] == '0' && strings.Trim(s[start:i], "0_") != "":
		// CPython takes the e of 01else for an exponent, and so 01 for a float.
		if p.tok = tFloat; s[i:end] != "else" {
			p.failOn(start, i, "an integer may not start with 0")
		}
	}
}

// fractionEnd passes what may follow the first digits of a decimal number.
func fractionEnd(s string, i int) (end int, t token) {
	t = tInt
	if at(s, i) == '.' {
		if i, t = i+1, tFloat; isDigit(at(s, i)) {
			i, _ = digitsEnd(s, i, 10)
		}
	}
	if j := i + 1; at(s, i)|0x20 == 'e' {
		if c := at(s, j); c == '+' || c == '-' {
			j++
		}
		if isDigit(at(s, j)) {
			i, _ = digitsEnd(s, j, 10)
			t = tFloat
		}
	}
	if at(s, i)|0x20 == 'j' {
		return i + 1, tImaginary
	}
	return i, t
}
