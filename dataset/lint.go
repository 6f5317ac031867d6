package dataset

import (
	"fmt"
	"slices"

	"github.com/bfcl/bfcl/checker"
	"github.com/bfcl/bfcl/checker/value"
)

// A Finding is something wrong with a case's gold.
type Finding struct {
	ID string `json:"id"`
	// Defect is set when no sensible reply passes. Otherwise it is a note.
	Defect  bool   `json:"defect"`
	Message string `json:"message"`
}

// Lint checks each case's gold against its schema. The defects are those of
// [checker.Expectation.Defects]. It notes gold that names another function than
// the schema, accepts a value outside an enum, offers "" beside real values for
// a required parameter, or gives a dict's key no list of accepted values.
func Lint(d Dataset) (findings []Finding) {
	for c := range d.Cases() {
		for _, message := range c.Want.Defects() {
			findings = append(findings, Finding{c.ID, true, message})
		}
		for _, message := range c.notes() {
			findings = append(findings, Finding{c.ID, false, message})
		}
	}
	return findings
}

func (c *Case) notes() (notes []string) {
	note := func(format string, args ...any) {
		if text := fmt.Sprintf(format, args...); !slices.Contains(notes, text) {
			notes = append(notes, text)
		}
	}
	written, _ := value.Parse(c.gold) // NewExpectation has parsed both
	for i, call := range c.Want.Gold() {
		if i < len(written.Items()) {
			if name := written.Items()[i].Entries()[0].Key; !name.Is(call.Name) {
				note("%s: gold calls it %v", call.Name, name)
			}
		}
		functions := c.Want.Functions()
		schema, _ := value.Parse(functions[slices.IndexFunc(functions, func(f checker.Function) bool { return f.Name == call.Name })].Parameters)
		for _, p := range call.Args.Entries() {
			values := slices.DeleteFunc(slices.Clone(p.Value.Items()), func(v value.Value) bool { return v.Is("") || v.Kind() == value.KindNone })
			if len(values) > 0 && has(p.Value, value.Str("")) && has(at(schema, "required"), p.Key) {
				note(`%s: parameter %v is required, but gold offers "" for it`, call.Name, p.Key)
			}
			for _, e := range bareEntries(values) {
				note("%s: parameter %v needs a list of accepted values for its key %v, such as [%s]", call.Name, p.Key, e.Key, e.Value.JSON())
			}
			if outside := outsideEnum(at(schema, "properties", p.Key.Text()), values); len(outside) > 0 {
				note("%s: parameter %v accepts %v, outside its enum", call.Name, p.Key, value.List(outside...))
			}
		}
	}
	return notes
}

// bareEntries looks in the accepted dicts, and in accepted lists of dicts.
func bareEntries(values []value.Value) (bare []value.Entry) {
	for _, v := range values {
		for _, dict := range append([]value.Value{v}, v.Items()...) {
			for _, e := range dict.Entries() {
				if e.Value.Kind() != value.KindList {
					bare = append(bare, e)
				}
			}
		}
	}
	return bare
}

// outsideEnum applies an enum on a list, or on its items, to the items.
func outsideEnum(schema value.Value, values []value.Value) (outside []value.Value) {
	enum := at(schema, "enum")
	for _, v := range values {
		switch {
		case has(enum, v):
		case v.Kind() == value.KindList && enum.Kind() == value.KindList:
			outside = append(outside, outsideEnum(schema, v.Items())...)
		case v.Kind() == value.KindList:
			outside = append(outside, outsideEnum(at(schema, "items"), v.Items())...)
		case enum.Kind() == value.KindList:
			outside = append(outside, v)
		}
	}
	return outside
}

func has(list, v value.Value) bool { return slices.ContainsFunc(list.Items(), v.Equal) }

func at(v value.Value, path ...string) value.Value {
	for _, key := range path {
		v, _ = v.Get(key)
	}
	return v
}
