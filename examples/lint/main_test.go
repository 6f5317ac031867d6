package main

import (
	"testing"

	"github.com/bfcl/bfcl/examples/internal/clitest"
)

func TestLint(t *testing.T) {
	data, _ := clitest.Sample(t)
	clitest.Run(t, run, 0, "defect  live_simple_3: water_plant: parameter 'millilitres' is required", "--data", data, "--custom")
	clitest.Run(t, run, 1, `"defect": true`, "--data", data, "--custom", "--json", "--strict")
	clitest.Run(t, run, 0, "0 cases have a defect", "--data", data, "--custom", "--strict", "--test-category", "non_live")
}
