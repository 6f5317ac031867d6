package value

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"unsafe"
)

// Limits on what is read from text, so that no text can exhaust time or memory.
const (
	MaxDepth  = 200  // levels of nesting
	MaxDigits = 4300 // digits of a decimal integer, as in Python
)

// ErrLimit is wrapped by the error for text that is past one of the limits.
var ErrLimit = errors.New("the limit")

// Parse reads JSON as Python's json.loads does: NaN and Infinity are numbers,
// integers have any size, 1.0 stays a float, and a repeated key keeps its last
// value. The result shares memory with text.
func Parse(text string) (Value, error) {
	r := NewReader(text)
	v := r.Value()
	if err := r.Finish(); err != nil {
		return Value{}, err
	}
	return v, nil
}

// A Reader walks JSON text and builds only the values asked for. After its
// first fault it yields nothing more; [Reader.Finish] reports the fault.
type Reader struct {
	text  string
	pos   int
	depth int
	err   error
}

// NewReader returns a Reader at the start of text.
func NewReader(text string) *Reader { return &Reader{text: text} }

// Offset returns the number of bytes read.
func (r *Reader) Offset() int { return r.pos }

// Finish returns the first fault, or an error if text remains.
func (r *Reader) Finish() error {
	if r.next(); r.pos < len(r.text) {
		r.want("the end of the text")
	}
	return r.err
}

type syntaxError struct {
	offset int
	want   string
	found  string // the text from offset on
}

func (e *syntaxError) Error() string {
	if e.found == "" {
		return "the JSON ends early: expected " + e.want
	}
	r, _ := decodeRune(e.found)
	return fmt.Sprintf("invalid JSON at byte %d: expected %s, found %q", e.offset+1, e.want, r)
}

func (r *Reader) want(what string) {
	if r.err == nil {
		r.fail(&syntaxError{r.pos, what, r.text[r.pos:]})
	}
	r.pos = len(r.text)
}

func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.pos = len(r.text)
}

// Peek returns the kind of the next value without reading it. Every number
// is a KindFloat, and anything unreadable a KindNone.
func (r *Reader) Peek() Kind {
	switch c := r.next(); {
	case c == '"':
		return KindStr
	case c == '{':
		return KindDict
	case c == '[':
		return KindList
	case c == 't' || c == 'f':
		return KindBool
	case c == '-' || isDigit(c) || c == 'N' || c == 'I':
		return KindFloat
	}
	return KindNone
}

// Members ranges over the keys of the next value, which must be an object.
// The loop's body may read the member's value; if it does not, it is skipped.
func (r *Reader) Members(yield func(key string) bool) {
	for more := r.open('{', '}', "an object"); more; more = r.more('}') {
		key := r.key()
		start := r.pos
		if r.err != nil || !yield(key) {
			return
		}
		if r.pos == start {
			r.Skip()
		}
	}
}

// Items is [Reader.Members] for an array.
func (r *Reader) Items(yield func(index int) bool) {
	for i, more := 0, r.open('[', ']', "an array"); more; i, more = i+1, r.more(']') {
		r.next()
		start := r.pos
		if !yield(i) {
			return
		}
		if r.pos == start {
			r.Skip()
		}
	}
}

// Value reads the next value.
func (r *Reader) Value() Value {
	switch c := r.next(); c {
	case '"':
		return Str(r.string())
	case '{', '[':
		if r.depth++; r.depth > MaxDepth {
			r.fail(fmt.Errorf("nested deeper than %w of %d levels", ErrLimit, MaxDepth))
			return Value{}
		}
		var v Value
		if c == '{' {
			v = r.dict()
		} else {
			v = r.list()
		}
		r.depth--
		return v
	}
	return r.word()
}

// dict gathers on the stack, so that a small dict takes one allocation.
func (r *Reader) dict() Value {
	entries := make([]Entry, 0, 6)
	for more := r.open('{', '}', ""); more; more = r.more('}') {
		key := r.key()
		entries = append(entries, Entry{Str(key), r.Value()})
	}
	kept := make([]Entry, len(entries))
	copy(kept, entries)
	return Dict(kept...)
}

func (r *Reader) list() Value {
	items := make([]Value, 0, 6)
	for more := r.open('[', ']', ""); more; more = r.more(']') {
		items = append(items, r.Value())
	}
	kept := make([]Value, len(items))
	copy(kept, items)
	return List(kept...)
}

func (r *Reader) key() (key string) {
	if r.next() != '"' {
		r.want(wantKey)
		return ""
	}
	if key = r.string(); r.next() != ':' {
		r.want("':'")
		return ""
	}
	r.pos++
	r.next()
	return key
}

func (r *Reader) string() string {
	body, hasEscape := r.scanString()
	if !hasEscape {
		return body
	}
	b := unescape(body)
	return unsafe.String(unsafe.SliceData(b), len(b))
}

func (r *Reader) word() Value {
	word, kind := r.scanWord()
	switch kind {
	case KindBool:
		return Bool(word == "true")
	case KindFloat:
		if v, ok := ParseFloat(word); ok {
			return v
		}
		f, _ := strconv.ParseFloat(word, 64) // NaN or Infinity
		return Float(f)
	case KindInt:
		if len(word) <= 18 {
			n, _ := strconv.ParseInt(word, 10, 64)
			return Int(n)
		}
		if len(word) > MaxDigits+1 || len(word) > MaxDigits && word[0] != '-' {
			r.fail(fmt.Errorf("an integer is longer than %w of %d digits", ErrLimit, MaxDigits))
			return Value{}
		}
		n, _ := new(big.Int).SetString(word, 10)
		return BigInt(n)
	}
	return Value{}
}
