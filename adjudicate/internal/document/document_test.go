package document

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bfcl/bfcl/internal/textfile"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte("a: &x [1, .5, !!str 007, ~]\n? b\n: |\n  text\nc: {<<: {d: *x}}\n"))
	f.Add([]byte(`{"a": [1.10, "\u00e9", null, true], "b": {}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, parse := range []func([]byte) (*Node, error){parseJSON, parseYAML} {
			if n, err := parse(text); err == nil {
				n.Value()
			} else if _, ok := errors.AsType[*textfile.Error](err); !ok {
				t.Fatalf("an error without a line: %v", err)
			}
		}
		var want, got any
		if n, err := parseJSON(text); err == nil && json.Unmarshal(text, &want) == nil {
			again, _ := json.Marshal(n.Value())
			if err := json.Unmarshal(again, &got); err != nil || !cmp.Equal(want, got) {
				t.Fatalf("read %s as %s: %v", text, again, err)
			}
		}
	})
}
