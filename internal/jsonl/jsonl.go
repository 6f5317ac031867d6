// Package jsonl reads files that hold one JSON object a line.
package jsonl

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/internal/textfile"
)

// ReadFile calls each with the number and text of every line of a file that
// is not blank. Errors name the file as label.
func ReadFile(fsys fs.FS, path, label string, each func(number int, text string) error) error {
	f, err := fsys.Open(path)
	if pe, ok := errors.AsType[*fs.PathError](err); ok {
		err = pe.Err
	}
	if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	defer f.Close()
	return textfile.Lines(label, f, func(line textfile.Line) error {
		if err := Check(line); err != nil {
			return err
		}
		return each(line.Number, line.Text)
	})
}

// Check names the cause when a line is plainly not one object.
func Check(line textfile.Line) error {
	const remedy = "each line must hold one whole object"
	switch {
	case line.Err != nil:
		return line.Err
	case line.Text[0] == '[':
		return errors.New("this is a JSON array, but " + remedy + "; convert it with jq -c '.[]'")
	case line.Text == "{":
		return errors.New("this is pretty-printed JSON, but " + remedy + "; convert it with jq -c .")
	case strings.HasPrefix(line.Text, "version https://git-lfs"):
		return errors.New("this is a Git LFS pointer, not the file itself; run git lfs pull")
	}
	return nil
}

// ID reads the next value as an id. A number stands for its spelling.
func ID(r *value.Reader) string {
	if r.Peek() == value.KindFloat {
		return r.Skip()
	}
	return r.Value().Text()
}

// ErrNoID is the fault of a row whose id is absent, empty or no text.
var ErrNoID = errors.New(`the row has no "id"`)
