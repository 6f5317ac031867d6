package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/checker"
)

// An Edition is a version of the benchmark. Editions differ in some names, in
// how a Prompt reply is read, and in their rollups. The zero Edition is V4.
type Edition uint8

// The editions.
const (
	V4 Edition = iota
	V3
)

// String returns "v3" or "v4".
func (e Edition) String() string {
	if e == V3 {
		return "v3"
	}
	return "v4"
}

// MarshalText returns [Edition.String].
func (e Edition) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads "v3" or "v4".
func (e *Edition) UnmarshalText(text []byte) error {
	for _, *e = range []Edition{V3, V4} {
		if strings.EqualFold(string(text), e.String()) {
			return nil
		}
	}
	return fmt.Errorf("the edition %q is unknown; use v3 or v4", text)
}

// A Category is a group of cases that are graded alike and scored together.
type Category struct {
	Name     string
	Kind     checker.Kind
	Language checker.Language
	Live     bool // contributed by users, and rolled up apart
}

// NewCategory derives a category from its name, as the official harness does:
// by the words parallel, multiple, relevance, irrelevance, java and javascript
// in it, and the prefix live_. Without them it is simple Python.
func NewCategory(name string) Category {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	c := Category{Name: name, Live: strings.HasPrefix(name, "live_")}
	for _, kind := range []checker.Kind{checker.Multiple, checker.Parallel, checker.Relevance, checker.Irrelevance} {
		if slices.Contains(words, kind.String()) {
			c.Kind = kind
		}
	}
	for _, lang := range []checker.Language{checker.Java, checker.JavaScript} {
		if c.Kind.HasGold() && slices.Contains(words, strings.ToLower(lang.String())) {
			c.Language = lang
		}
	}
	return c
}

// Categories returns the edition's 13 single-turn categories, starting with
// simple Python, Java and JavaScript.
func (e Edition) Categories() []Category {
	names := []string{"simple_python", "simple_java", "simple_javascript",
		"multiple", "parallel", "parallel_multiple", "irrelevance",
		"live_simple", "live_multiple", "live_parallel", "live_parallel_multiple", "live_irrelevance", "live_relevance"}
	if e == V3 {
		copy(names, []string{"simple", "java", "javascript"})
	}
	categories := make([]Category, len(names))
	for i, name := range names {
		categories[i] = NewCategory(name)
	}
	return categories
}

// Path returns where, within a model's folder, the edition keeps a category's
// file of a role: "result" or "score".
func (e Edition) Path(c Category, role string) string {
	name := e.fileName(c.Name + "_" + role)
	switch {
	case e == V3:
		return name
	case c.Live:
		return "live/" + name
	}
	return "non_live/" + name
}

func (e Edition) fileName(stem string) string { return "BFCL_" + e.String() + "_" + stem + ".json" }

// ParseFileName splits a name such as BFCL_v4_parallel.json, in any case.
func ParseFileName(name string) (e Edition, stem string, ok bool) {
	rest, hasPrefix := strings.CutPrefix(strings.ToLower(name), "bfcl_")
	rest, hasSuffix := strings.CutSuffix(rest, ".json")
	edition, stem, _ := strings.Cut(rest, "_")
	ok = hasPrefix && hasSuffix && stem != "" && e.UnmarshalText([]byte(edition)) == nil
	return e, stem, ok
}

// Select returns those of the categories that the names pick; no names pick
// all. A name is a category's, or an official group: all, all_scoring,
// single_turn, ast, live, non_live, python or non_python.
func Select(categories []Category, names ...string) ([]Category, error) {
	if len(names) == 0 {
		return categories, nil
	}
	for _, name := range names {
		if !slices.ContainsFunc(categories, func(c Category) bool { return c.pickedBy(name) }) {
			return nil, unknownCategory(name, categories)
		}
	}
	return slices.DeleteFunc(slices.Clone(categories), func(c Category) bool {
		return !slices.ContainsFunc(names, c.pickedBy)
	}), nil
}

func (c Category) pickedBy(name string) bool {
	switch name = strings.ToLower(name); name {
	case strings.ToLower(c.Name), "all", "all_scoring", "single_turn", "ast":
		return true
	case "live", "non_live":
		return c.Live == (name == "live")
	case "python", "non_python":
		return (c.Language == checker.Python) == (name == "python")
	}
	return false
}

func unknownCategory(name string, categories []Category) error {
	if isUngraded(strings.ToLower(name)) {
		return fmt.Errorf("%q cannot be graded: only the single-turn categories can", name)
	}
	names := make([]string, len(categories))
	for i, c := range categories {
		names[i] = c.Name
	}
	return fmt.Errorf("the data has no category in %q; it has %s (groups: all, live, non_live, python, non_python)", name, strings.Join(names, ", "))
}

// isUngraded reports the official categories that are not single-turn, or retired.
func isUngraded(name string) bool {
	return strings.HasPrefix(name, "multi_turn") || slices.Contains([]string{
		"agentic", "memory", "memory_kv", "memory_vector", "memory_rec_sum", "format_sensitivity",
		"web_search", "web_search_base", "web_search_no_snippet", "rest", "sql", "chatable",
		"exec_simple", "exec_multiple", "exec_parallel", "exec_parallel_multiple",
	}, name)
}
