package atomicfile

import (
	"bytes"
	"encoding/json"
	"os"
)

// EncodeJSON returns v as a file for people to read: indented, with < and >
// as they are, and a final line end.
func EncodeJSON(v any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	return indent(buf.Bytes()), nil
}

// maxIndent is the deepest level that gets lines of its own. Without a limit, a
// file grows with the square of the depth of the values that it passes on.
const maxIndent = 16

// indent is [json.Indent] for valid, compact JSON, down to maxIndent.
func indent(compact []byte) []byte {
	out, depth := make([]byte, 0, len(compact)+len(compact)/4), 0
	newline := func(level int) {
		if depth <= maxIndent {
			out = append(out, '\n')
			for range level {
				out = append(out, "  "...)
			}
		}
	}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; c {
		case '"':
			start := i
			for i++; compact[i] != '"'; i++ {
				if compact[i] == '\\' {
					i++
				}
			}
			out = append(out, compact[start:i+1]...)
		case '{', '[':
			out, depth = append(out, c), depth+1
			if next := compact[i+1]; next != '}' && next != ']' {
				newline(depth)
			}
		case '}', ']':
			if last := compact[i-1]; last != '{' && last != '[' {
				newline(depth - 1)
			}
			out, depth = append(out, c), depth-1
		case ',':
			out = append(out, c)
			newline(depth)
		case ':':
			out = append(out, ": "...)
		default:
			out = append(out, c)
		}
	}
	return out
}

// WriteJSON replaces path with [EncodeJSON] of v, unless it already holds that.
func WriteJSON(path string, v any) error {
	data, err := EncodeJSON(v)
	if err != nil {
		return err
	}
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return Write(path, data)
}
