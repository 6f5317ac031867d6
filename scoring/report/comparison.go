package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/scoring"
)

// ComparisonTable writes a comparison for a terminal. The gate may be nil.
func ComparisonTable(w io.Writer, c *scoring.Comparison, gate *scoring.GateResult) error {
	var m terminal
	writeComparison(&m, c, gate)
	_, err := m.WriteTo(w)
	return err
}

// ComparisonMarkdown writes a comparison for a pull request, with the categories
// and the flipped rows folded away. The gate may be nil.
func ComparisonMarkdown(w io.Writer, c *scoring.Comparison, gate *scoring.GateResult) error {
	var m markdown
	writeComparison(&m, c, gate)
	_, err := m.WriteTo(w)
	return err
}

func writeComparison(m medium, c *scoring.Comparison, gate *scoring.GateResult) {
	describe := func(s *scoring.Summary) string {
		return fmt.Sprintf("%s, protocol %s; outages: %d, missing rows: %d", m.quote(labelled(s)), m.quote(s.Protocol), s.Outages, s.Missing)
	}
	m.list("BFCL "+c.Base.Edition.String()+", compared row by row", "Base: "+describe(c.Base), "New:  "+describe(c.New))
	if gate != nil {
		writeGate(m, gate)
	}
	writeGaps(m, c)
	writeDifferences(m, "rollup", c.Rollups)
	categories := func() { writeDifferences(m, "category", c.Categories) }
	if len(c.Rollups) == 0 {
		categories()
	} else {
		m.fold("Categories", categories)
	}
	m.text(methodNotes(m, c)...)
	if len(c.Flips) == 0 {
		m.text("No row flipped.")
		return
	}
	m.fold(fmt.Sprintf("Flipped rows: %d", len(c.Flips)), func() {
		writeGroups(m, "flips by model error", c.ErrorTypes)
		writeGroups(m, "flips by unanswered row", c.Unanswered)
		writeGroups(m, "flips by audit flag", c.Flags)
	})
}

// scoreNames lists rollups by their titles, and categories, whose names are data, quoted.
func scoreNames(m medium, names ...string) string {
	names = slices.Clone(names)
	for i, name := range names {
		if names[i] = m.quote(name); slices.Contains(rollupNames(), name) {
			names[i] = title(name)
		}
	}
	return strings.Join(names, ", ")
}

func rollupNames() []string {
	return []string{scoring.NonLive, scoring.Live, scoring.NonLiveAST, scoring.LiveAST, scoring.SimpleAST, scoring.Irrelevance, scoring.All}
}

func writeGate(m medium, gate *scoring.GateResult) {
	heading, items := "Gate passed", []string(nil)
	for _, f := range gate.Failures {
		if heading = "Gate failed"; f.Score != "" {
			f.Score = scoreNames(m, f.Score)
		}
		items = append(items, f.String())
	}
	m.list(heading, append(items, fmt.Sprintf("largest drop allowed, in points: %v, for %s", gate.MaxDrop, scoreNames(m, gate.Watched...)))...)
}

// writeGaps says which rows to ask again, and how much of the change is no doing of the model's.
func writeGaps(m medium, c *scoring.Comparison) {
	const named = 5
	var items, ids []string
	for _, id := range c.Lacking.IDs[:min(len(c.Lacking.IDs), named)] {
		ids = append(ids, m.quote(id))
	}
	if more := len(c.Lacking.IDs) - named; more > 0 {
		ids = append(ids, fmt.Sprintf("and %d more", more))
	}
	if ids != nil {
		items = append(items, "answered only in the base: "+strings.Join(ids, ", "))
	}
	var gained, lost int
	for _, g := range c.Unanswered {
		gained, lost = gained+len(g.Gained), lost+len(g.Lost)
	}
	if lost > 0 {
		items = append(items, fmt.Sprintf("rows lost only because the new run has no answer: %d", lost))
	}
	if gained > 0 {
		items = append(items, fmt.Sprintf("rows gained where the base has no answer, which can hide a drop: %d", gained))
	}
	if items != nil {
		m.list("Unanswered rows", items...)
	}
}

func writeDifferences(m medium, heading string, differences []scoring.Difference) {
	rows := [][]string{{heading, "base", "new", "change", "95% interval", "gained", "lost", "p", "McNemar", ""}}
	for _, d := range differences {
		finding := ""
		if d.P < scoring.Significance && d.Change > 0 {
			finding = "better"
		} else if d.P < scoring.Significance {
			finding = "worse"
		}
		rows = append(rows, []string{
			scoreNames(m, d.Name), percent(d.Base), percent(d.New), fmt.Sprintf("%+.2f", 100*d.Change),
			fmt.Sprintf("%+.1f to %+.1f", 100*d.Low, 100*d.High), fmt.Sprint(d.Gained), fmt.Sprint(d.Lost), pValue(d.P), pValue(d.McNemar), finding,
		})
	}
	if !slices.ContainsFunc(differences, func(d scoring.Difference) bool { return d.Stratified }) {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 7, 8) // p is McNemar's
		}
	}
	m.table(rows)
}

func pValue(p float64) string {
	if p < 0.0001 {
		return "<0.0001"
	}
	return fmt.Sprintf("%.4f", p)
}

func methodNotes(m medium, c *scoring.Comparison) []string {
	notes := []string{"Changes are in points; better and worse mark p < 0.05. McNemar is the exact test of rows gained against lost."}
	if slices.ContainsFunc(c.Rollups, func(d scoring.Difference) bool { return d.Stratified }) {
		notes = append(notes, "Where a rollup is a mean of rates, its rows differ in weight: there p, not McNemar, tests the printed change.")
	}
	if c.Base.Partial || c.New.Partial {
		notes = append(notes, "Rows that a partial run lacks are left out of both.")
	}
	if len(c.OnlyBase) > 0 {
		notes = append(notes, "Only in the base, so not compared: "+scoreNames(m, c.OnlyBase...)+".")
	}
	if len(c.OnlyNew) > 0 {
		notes = append(notes, "Only in the new run, so not compared: "+scoreNames(m, c.OnlyNew...)+".")
	}
	return notes
}

func writeGroups(m medium, heading string, groups []scoring.Group) {
	rows := [][]string{{heading, "gained", "lost", "for example"}}
	for _, g := range groups {
		var examples []string
		if len(g.Lost) > 0 {
			examples = append(examples, "lost "+m.quote(g.Lost[0]))
		}
		if len(g.Gained) > 0 {
			examples = append(examples, "gained "+m.quote(g.Gained[0]))
		}
		rows = append(rows, []string{m.quote(g.Name), fmt.Sprint(len(g.Gained)), fmt.Sprint(len(g.Lost)), strings.Join(examples, ", ")})
	}
	m.table(rows)
}
