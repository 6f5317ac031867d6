package bfcl

import (
	"slices"
	"strings"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/decode"
)

// attemptsCall reports whether a reply tries to call one of the functions,
// however badly. Naming or describing a function is no attempt.
func attemptsCall(r decode.Reply, functions []checker.Function) bool {
	if r.ToolCalls != nil {
		return slices.ContainsFunc(r.ToolCalls, func(c decode.ToolCall) bool { return countOffered(functions, c.Name) > 0 })
	}
	text, _ := afterReasoning(r.String())
	text = text[:min(len(text), maxSalvage)]
	if strings.IndexByte(text, '(') < 0 && strings.IndexByte(text, '{') < 0 && strings.IndexByte(text, '[') < 0 && strings.IndexByte(text, '<') < 0 {
		return false
	}
	for start, end := 0, 0; start < len(text); start = end + 1 {
		for end = start; end < len(text) && isNameByte(text[end]); {
			end++
		}
		if end > start && countOffered(functions, text[start:end]) > 0 && isCallSite(text[:start], text[end:]) {
			return true
		}
	}
	return false
}

// isCallSite judges a function's name by the text around it.
func isCallSite(before, after string) bool {
	line := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	switch {
	case strings.HasPrefix(after, "("):
		return strings.HasSuffix(strings.TrimSpace(before), "[") || strings.Trim(before, "` \n") == "" ||
			startsWithKeyword(strings.TrimSpace(after[1:]))
	case after != "" && isQuote(after[0]):
		// In JSON, as the value of "name" or as the key of its arguments.
		next := strings.TrimLeft(after[1:], ", \n")
		key := trailingName(strings.TrimRight(line, `"': `))
		return slices.Contains(nameKeys, key) && strings.Contains(before, "{") && !strings.HasPrefix(strings.TrimLeft(next, `"'`), "description") ||
			strings.HasPrefix(next, ":") && strings.HasSuffix(strings.TrimRight(before, "\"' \n"), "{")
	}
	return strings.HasSuffix(line, "<function=")
}
