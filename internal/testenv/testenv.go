// Package testenv finds the reference material that conformance tests read.
package testenv

import (
	"os"
	"testing"
)

// Shared returns the folder named by BFCL_CONFORMANCE, or skips the test.
func Shared(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("BFCL_CONFORMANCE")
	if dir == "" {
		t.Skip("set BFCL_CONFORMANCE to the folder with the official data, runs and verdicts")
	}
	if _, err := os.Stat(dir); err != nil {
		t.Fatalf("BFCL_CONFORMANCE: %v", err)
	}
	return dir
}
