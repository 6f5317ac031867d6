// Package textfile reads text as people save it: UTF-8, or UTF-16 with a byte
// order mark.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the longest line, in bytes, that [Lines] returns.
const MaxLine = 64 << 20

var (
	errEncoding = errors.New("the text is not UTF-8; save the file as UTF-8")
	errLongLine = fmt.Errorf("the line is longer than the limit of %d MiB", MaxLine>>20)
)

// An Error is a fault at a line of a file.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Read returns the text of a file as UTF-8 without a byte order mark.
func Read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, data)
}

// Decode is [Read] for a file's content.
func Decode(path string, data []byte) (_ []byte, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	n := 0
	for line := range bytes.Lines(data) {
		if n++; !isText(line) {
			return nil, &Error{path, n, errEncoding}
		}
	}
	return data, nil
}

// isText also refuses NUL, which is how UTF-16 without a mark shows.
func isText(b []byte) bool { return utf8.Valid(b) && bytes.IndexByte(b, 0) < 0 }

// A Line is one line that is not blank, without the space around it.
type Line struct {
	Number int
	Text   string
	Err    error // why the line has no Text; later lines are still read
	More   bool  // the next line has arrived too, so reading it will not wait
}

// Lines calls each for every line of r that is not blank, as it arrives. An
// error from each ends the reading and is returned as an [*Error] in name.
func Lines(name string, r io.Reader, each func(Line) error) error {
	const bufferSize = 64 << 10
	text := transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
	in := bufio.NewReaderSize(text, bufferSize/4)
	var long []byte
	for n := 1; ; n++ {
		b, err := in.ReadSlice('\n')
		if err == bufio.ErrBufferFull {
			long = append(long[:0], b...)
			for err == bufio.ErrBufferFull {
				if b, err = in.ReadSlice('\n'); len(long) <= MaxLine {
					long = append(long, b...)
				}
			}
			b = long
		}
		if err != nil && err != io.EOF {
			return &Error{name, n, err}
		}
		if line := newLine(n, b); line.Text != "" || line.Err != nil {
			rest, _ := in.Peek(in.Buffered())
			line.More = bytes.IndexByte(rest, '\n') > 0 && '!' <= rest[0] && rest[0] <= '~'
			if err := each(line); err != nil {
				return &Error{name, n, err}
			}
		}
		if err == io.EOF {
			return nil
		}
	}
}

func newLine(n int, b []byte) Line {
	switch {
	case len(b) > MaxLine:
		return Line{Number: n, Err: errLongLine}
	case !isText(b):
		return Line{Number: n, Err: errEncoding}
	}
	return Line{Number: n, Text: string(bytes.TrimSpace(b))}
}
