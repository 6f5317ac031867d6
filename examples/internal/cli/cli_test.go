package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWriteJSONIsSafeInATerminal(t *testing.T) {
	const name = "é\x1b\x7f\u009b\u202e\n"
	var out strings.Builder
	if err := WriteJSON(&out, name); err != nil {
		t.Fatal(err)
	}
	if want := `"é\u001b\u007f\u009b\u202e\n"` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
	var back string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != name {
		t.Errorf("read back %q, %v", back, err)
	}
}
