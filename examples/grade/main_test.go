package main

import (
	"strings"
	"testing"

	"github.com/bfcl/bfcl/examples/internal/clitest"
)

func TestGrade(t *testing.T) {
	data, _ := clitest.Sample(t)
	const line = `{"id": "irrelevance_0", "protocol": "fc", "result": []}` + "\n"
	clitest.Run(t, command(strings.NewReader(line)), 0, `"valid": true`, "--data", data, "--custom")
	out := clitest.Run(t, command(strings.NewReader("oops\n"+line)), 2, "test: stdin:1: invalid JSON", "--data", data, "--custom")
	if !strings.HasPrefix(out, `{"error": `) || !strings.Contains(out, `"valid": true`) {
		t.Errorf("printed %q", out)
	}
}
