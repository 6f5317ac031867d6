package adjudicate

import (
	"slices"
	"sync"
)

// A Store is an append-only list of verdicts. Several dockets may share one, so
// it must be safe for concurrent use. Callers do not modify what it returns.
type Store interface {
	// Since returns the verdicts after the first n.
	Since(n int) ([]Verdict, error)

	// Update calls plan with the verdicts after the first n and appends those
	// that it returns, all or none, with no other append in between. It returns
	// nil only when they are stored for good.
	Update(n int, plan func(newer []Verdict) ([]Verdict, error)) error
}

// Memory is a [Store] that lasts as long as the process. The zero value is empty.
type Memory struct {
	mu       sync.Mutex
	verdicts []Verdict
}

// Since implements [Store].
func (m *Memory) Since(n int) ([]Verdict, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return after(m.verdicts, n), nil
}

// Update implements [Store].
func (m *Memory) Update(n int, plan func(newer []Verdict) ([]Verdict, error)) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	batch, err := plan(after(m.verdicts, n))
	if err == nil {
		m.verdicts = append(m.verdicts, batch...)
	}
	return err
}

func after(all []Verdict, n int) []Verdict { return slices.Clip(all[min(n, len(all)):]) }
