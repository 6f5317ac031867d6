package testenv

import (
	"errors"
	"testing"

	"github.com/bfcl/bfcl/internal/treesitter"
)

// HasCgo reports whether Java and JavaScript Prompt replies can be read.
func HasCgo() bool {
	_, _, err := treesitter.JavaScript("f()")
	return !errors.Is(err, treesitter.ErrUnavailable)
}

// NeedCgo skips a test that grades such replies, in a build that cannot.
func NeedCgo(t testing.TB) {
	t.Helper()
	if !HasCgo() {
		t.Skip("Java and JavaScript Prompt replies need cgo")
	}
}
