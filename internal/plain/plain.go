// Package plain keeps other people's text from acting as anything but text.
package plain

import (
	"strconv"
	"strings"
	"unicode"
)

// Text escapes what a terminal would act on: control characters other than
// newline and tab, and the marks that reorder text.
func Text(s string) string { return escape(s, "\n\t") }

// Line is [Text] for one line or one cell of a table.
func Line(s string) string { return escape(s, "") }

func escape(s, keep string) string {
	var b strings.Builder
	for _, r := range s {
		if (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) && !strings.ContainsRune(keep, r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Cell is [Line] for a spreadsheet, which runs text that starts like a formula.
func Cell(s string) string {
	s = Line(s)
	if start := strings.TrimSpace(s); start != "" && strings.IndexByte("=+-@", start[0]) >= 0 {
		return "'" + s
	}
	return s
}
