package plain

import "testing"

func TestTextStaysText(t *testing.T) {
	for _, tc := range []struct{ got, want string }{
		{Text("a\x1b[2J\u009b\r\n\tb\u202eé"), `a\x1b[2J\u009b\r` + "\n\t" + `b\u202eé`},
		{Line("a\n\tb"), `a\n\tb`},
		{Line("\x00~\x7f\u2028模\x9b2J"), `\x00~\x7f\u2028模` + "\ufffd2J"},
		{Cell("=1+1"), "'=1+1"}, {Cell(" @a"), "' @a"}, {Cell("\t=1"), `\t=1`}, {Cell("gpt-4"), "gpt-4"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}
