package dataset

import (
	"strings"

	"github.com/bfcl/bfcl/checker"
)

// Question returns the question for a person to read. Where it has several
// messages, each starts with its role.
func (c *Case) Question() string {
	messages, err := c.Messages()
	switch {
	case err != nil:
		return c.question
	case len(messages) == 1:
		return messages[0].Content
	}
	texts := make([]string, len(messages))
	for i, m := range messages {
		texts[i] = m.Role + ": " + m.Content
	}
	return strings.Join(texts, "\n\n")
}

// Expected says, for a person to read, what replies pass: a line for each gold
// call, and under it one for each parameter's accepted values.
func (c *Case) Expected() string {
	switch c.Want.Kind() {
	case checker.Irrelevance:
		return "no call"
	case checker.Relevance:
		return "any call"
	}
	var lines []string
	for _, call := range c.Want.Gold() {
		lines = append(lines, call.Name)
		for _, p := range call.Args.Entries() {
			lines = append(lines, "  "+p.Key.Text()+": "+checker.Accepted(p.Value.Items()))
		}
	}
	return strings.Join(lines, "\n")
}
