package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/bfcl/bfcl/bfcl"
)

// progress is a bar over the rows to ask, shown on a terminal only.
type progress struct {
	terminal io.Writer
	bar      *progressbar.ProgressBar
}

func newProgress(w io.Writer) *progress {
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return &progress{terminal: w}
	}
	return &progress{}
}

func (p *progress) show(g bfcl.Generation) {
	if p.terminal == nil || g.Rows == g.Resumed {
		return
	}
	failed := fmt.Sprintf("%d failed", g.Outages)
	if p.bar == nil {
		p.bar = progressbar.NewOptions(g.Rows-g.Resumed,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(failed), progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString("rows"),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	p.bar.Describe(failed)
	p.bar.Set(g.Answered + g.Outages)
}

func (p *progress) clear() {
	if p.bar != nil {
		p.bar.Clear()
	}
}
