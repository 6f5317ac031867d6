package atomicfile

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func TestEncodeJSONIndentsOnlyNearTheTop(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + "1,2" + strings.Repeat("]", depth) }
	for _, text := range []string{`{"a":[],"<b>":{},"c\\":["\"[{,:",-1e9,null,[{}]]}`, `"x"`, `1`, nested(maxIndent)} {
		var want bytes.Buffer
		json.Indent(&want, []byte(text+"\n"), "", "  ")
		if got, err := EncodeJSON(json.RawMessage(text)); string(got) != want.String() {
			t.Errorf("got %s, %v; want %s", got, err, &want)
		}
	}
	deep := nested(5000)
	got, err := EncodeJSON(json.RawMessage(deep))
	if len(got) > 2*len(deep) || strings.Join(strings.Fields(string(got)), "") != deep {
		t.Errorf("%d bytes became %d: %v", len(deep), len(got), err)
	}
}
