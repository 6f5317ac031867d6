package adjudicate

import (
	"fmt"
	"slices"
	"sync"
)

// Options configure a [Docket]. The zero value is ready to use.
type Options struct {
	Policy Policy // nil takes each cell's Default
	Store  Store  // nil keeps verdicts in a new [Memory]

	// Share makes twins of cells with the same case, question, gold, answer and
	// finding. They are queued once, and a verdict on one counts for all,
	// whichever competitors are present.
	Share bool
}

// A Docket is a set of cells with the verdicts on them. It is safe for
// concurrent use. It sees what others append to its store when it next writes,
// or on [Docket.Refresh].
type Docket struct {
	opts Options

	mu sync.Mutex
	*cellSet
	log history
}

// A cellSet is the cells of a docket. Its slices are in the order of the cells.
type cellSet struct {
	states    []State
	decisions []Decision
	digests   []string // of the first cell of each group, once needed
	byKey     map[Key]int
	byCase    map[string][]int
}

// Open applies the policy to cells and reads the store. The docket keeps cells,
// so the caller must not modify them.
func Open(cells []Cell, opts Options) (*Docket, error) {
	if opts.Store == nil {
		opts.Store = new(Memory)
	}
	if opts.Policy == nil {
		opts.Policy = func(c *Cell) Decision { return c.Default }
	}
	d := &Docket{opts: opts, log: newHistory()}
	if err := d.SetCells(cells); err != nil {
		return nil, err
	}
	if err := d.Refresh(); err != nil {
		return nil, err
	}
	return d, nil
}

// SetCells replaces the cells, for a source that has changed. Verdicts on cells
// that are gone stay in the store.
func (d *Docket) SetCells(cells []Cell) error {
	set, err := newCellSet(cells, d.opts)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cellSet = set
	for i := range d.states {
		d.resolve(i)
	}
	return nil
}

func newCellSet(cells []Cell, opts Options) (*cellSet, error) {
	set := &cellSet{
		states:    make([]State, len(cells)),
		decisions: make([]Decision, len(cells)),
		digests:   make([]string, len(cells)),
		byKey:     make(map[Key]int, len(cells)),
		byCase:    map[string][]int{},
	}
	for i := range cells {
		c := &cells[i]
		if set.byKey[c.Key] = i; len(set.byKey) <= i {
			return nil, fmt.Errorf("two cells are named %s", c.quoted())
		}
		set.states[i] = State{Cell: c, Group: i}
		set.byCase[c.Case] = append(set.byCase[c.Case], i)
		if c.Failed {
			continue
		}
		decision := opts.Policy(c)
		if decision.Decided && !(decision.Score >= 0 && decision.Score <= 1) {
			return nil, fmt.Errorf("the policy gives %s a score of %v; it must be from 0 to 1", c.quoted(), decision.Score)
		}
		set.decisions[i] = decision
	}
	if opts.Share {
		set.groupTwins()
	}
	return set, nil
}

// groupTwins hashes only answers: questions and gold are long, and within a
// case they are nearly always the same strings, which compare at once.
func (s *cellSet) groupTwins() {
	first := map[[2]string]int{}
	for _, cells := range s.byCase {
		clear(first)
		for _, i := range cells {
			c := s.states[i].Cell
			if c.Failed {
				continue
			}
			answer := [2]string{c.Answer, c.Finding}
			j, seen := first[answer]
			if !seen {
				first[answer] = i
				continue
			}
			if !twins(c, s.states[j].Cell) {
				j = cells[slices.IndexFunc(cells, func(k int) bool { return twins(c, s.states[k].Cell) })]
			}
			s.states[i].Group = j
		}
	}
}

func twins(a, b *Cell) bool {
	return !b.Failed && a.Answer == b.Answer && a.Finding == b.Finding && a.Question == b.Question && a.Gold == b.Gold
}

func (s *cellSet) digest(i int) string {
	g := s.states[i].Group
	if s.digests[g] == "" {
		s.digests[g] = s.states[g].Digest()
	}
	return s.digests[g]
}

// Refresh reads the verdicts that others have appended to the store.
func (d *Docket) Refresh() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	newer, err := d.opts.Store.Since(len(d.log.all))
	if err != nil {
		return err
	}
	return d.absorb(newer)
}

// update appends what plan returns. Plan sees the store as it is at the append.
func (d *Docket) update(plan func() ([]Verdict, error)) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	var batch []Verdict
	n := len(d.log.all)
	err := d.opts.Store.Update(n, func(newer []Verdict) (_ []Verdict, err error) {
		// A store may call again, to retry a transaction.
		if err = d.absorb(after(newer, len(d.log.all)-n)); err == nil {
			batch, err = plan()
		}
		return batch, err
	})
	if err != nil {
		return err
	}
	return d.absorb(batch)
}

// absorb adds stored verdicts to the history and settles the cells they touch.
func (d *Docket) absorb(newer []Verdict) error {
	for i := range newer {
		if err := newer[i].checkStored(); err != nil {
			return fmt.Errorf("entry %d of the store: %w", len(d.log.all)+i+1, err)
		}
	}
	touched := map[string]bool{}
	for i := range newer {
		d.log.add(&newer[i], d.opts.Share)
		touched[newer[i].Case] = true
	}
	for id := range touched {
		for _, i := range d.byCase[id] {
			d.resolve(i)
		}
	}
	return nil
}

// Standing returns the state of every cell at one moment, in the order of the cells.
func (d *Docket) Standing() Standing {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.states)
}

// State returns the state of one cell, and whether there is such a cell.
func (d *Docket) State(key Key) (State, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	i, ok := d.byKey[key]
	if !ok {
		return State{}, false
	}
	return d.states[i], true
}
