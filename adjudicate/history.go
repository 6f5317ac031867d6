package adjudicate

import "slices"

// A history is the verdicts of a store, indexed by their place in all.
// Withdrawals are only in all and undone.
type history struct {
	all     []*Verdict
	byID    map[string]*Verdict
	byKey   map[Key][]int
	byReply map[reply][]int // only if twins share
	cases   map[string]bool
	undone  map[string]bool
}

// A reply is an answer to a case, whoever gave it and whatever the gold was.
type reply struct{ id, answerDigest string }

func newHistory() history {
	return history{
		byID:    map[string]*Verdict{},
		byKey:   map[Key][]int{},
		byReply: map[reply][]int{},
		cases:   map[string]bool{},
		undone:  map[string]bool{},
	}
}

func (h *history) add(v *Verdict, share bool) {
	n := len(h.all)
	h.all = append(h.all, v)
	if v.Undoes != "" {
		h.undone[v.Undoes] = true
		return
	}
	if h.byID[v.ID] != nil { // a line that a merge of two copies doubled
		return
	}
	h.byID[v.ID] = v
	h.byKey[v.Key] = append(h.byKey[v.Key], n)
	h.cases[v.Case] = true
	if share {
		r := reply{v.Case, v.Digest[halfDigest:]}
		h.byReply[r] = append(h.byReply[r], n)
	}
}

// verdictsOn returns the places of the verdicts that bear on cell i, oldest first.
func (d *Docket) verdictsOn(i int) []int {
	c := d.states[i].Cell
	if !d.log.cases[c.Case] {
		return nil
	}
	own := d.log.byKey[c.Key]
	if !d.opts.Share || c.Failed {
		return own
	}
	both := slices.Clone(own)
	for _, n := range d.log.byReply[reply{c.Case, d.digest(i)[halfDigest:]}] {
		// New gold may have changed the finding, so a stale verdict bears on it anyway.
		if v := d.log.all[n]; v.Finding == c.Finding || v.Finding == "" || v.Digest != d.digest(i) {
			both = append(both, n)
		}
	}
	slices.Sort(both)
	return slices.Compact(both)
}

// resolve works out the state of cell i.
func (d *Docket) resolve(i int) {
	s := &d.states[i]
	*s = State{Cell: s.Cell, Group: s.Group}
	if s.Failed {
		return
	}
	var best *Verdict
	bestRank := 0
	for _, n := range slices.Backward(d.verdictsOn(i)) {
		v := d.log.all[n]
		if r := rank(v, d.digest(i)); r > bestRank && !d.log.undone[v.ID] {
			best, bestRank = v, r
		}
	}
	decision := d.decisions[i]
	switch {
	case best == nil && decision.Decided:
		s.Score, s.Reason = decision.Score, decision.Reason
	case best == nil:
		s.Pending, s.Reason = true, decision.Reason
	case best.Digest != d.digest(i):
		s.Pending, s.Stale, s.Reason = true, best, "stale_verdict"
	default:
		s.Score, s.Verdict, s.Reason = best.Score, best, decision.Reason
	}
}

// rank orders the verdicts on a cell. A person's stale verdict is above a
// machine's fresh one, so that the cell waits for a person.
func rank(v *Verdict, digest string) int {
	r := 1
	if v.Digest == digest {
		r++
	}
	if v.Kind == Human {
		r += 2
	}
	return r
}

// A Past is a verdict with what has become of it.
type Past struct {
	Verdict
	Stale  bool `json:"stale"`
	Undone bool `json:"undone"`
}

// History returns every verdict on a cell and its twins, oldest first.
func (d *Docket) History(key Key) []Past {
	d.mu.Lock()
	defer d.mu.Unlock()
	i, ok := d.byKey[key]
	if !ok {
		return nil
	}
	var past []Past
	for _, n := range d.verdictsOn(i) {
		v := d.log.all[n]
		past = append(past, Past{*v, v.Digest != d.digest(i), d.log.undone[v.ID]})
	}
	return past
}
