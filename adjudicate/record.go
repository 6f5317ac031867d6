package adjudicate

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Record stores a verdict on any cell that has not failed, queued or not, and
// returns it as stored. A correction is simply a later verdict.
func (d *Docket) Record(v Verdict) (Verdict, error) {
	v = v.stamped("")
	err := d.update(func() ([]Verdict, error) {
		if err := errors.Join(v.Check(), d.bind(&v)); err != nil {
			return nil, err
		}
		return []Verdict{v}, nil
	})
	if err != nil {
		return Verdict{}, err
	}
	return v, nil
}

// bind ties v to what its cell holds now.
func (d *Docket) bind(v *Verdict) error {
	i, ok := d.byKey[v.Key]
	switch {
	case !ok:
		return ErrUnknown
	case d.states[i].Failed:
		return ErrFailed
	case v.Digest != "" && v.Digest != d.digest(i):
		return ErrChanged
	}
	v.Digest, v.Finding = d.digest(i), d.states[i].Finding
	return nil
}

// Undo withdraws the verdict with the given ID, in the name of a person. Its
// cell is then as if the verdict had not been given. Undoing twice is harmless.
func (d *Docket) Undo(id, by string) error {
	return d.update(func() ([]Verdict, error) {
		v := d.log.byID[id]
		if v == nil {
			return nil, fmt.Errorf("%w: none has the id %q", ErrInvalid, id)
		} else if d.log.undone[id] {
			return nil, nil
		}
		undo := Verdict{Key: v.Key, Kind: Human, By: by, Digest: v.Digest}.stamped("")
		undo.Undoes = id
		return []Verdict{undo}, undo.Check()
	})
}

// Import stores verdicts that were given elsewhere, all or none. They keep their
// ID, time and digest, so one may be stale from the start. Each needs an ID, and
// those whose ID is in the store are skipped.
func (d *Docket) Import(verdicts []Verdict) error {
	known := func(v Verdict) bool { return d.log.byID[v.ID] != nil }
	d.mu.Lock()
	verdicts = slices.DeleteFunc(slices.Clone(verdicts), known)
	d.mu.Unlock()
	if len(verdicts) == 0 {
		return nil
	}
	return d.update(func() (batch []Verdict, _ error) {
		for _, v := range verdicts {
			if known(v) {
				continue
			}
			if i, ok := d.byKey[v.Key]; ok && v.Digest == "" {
				v.Digest = d.digest(i)
			}
			if v.At.IsZero() {
				v.At = now()
			}
			if err := v.checkStored(); err != nil {
				return nil, fmt.Errorf("%s: %w", v.quoted(), err)
			}
			v.Via, v.Undoes = ViaImport, ""
			batch = append(batch, v)
		}
		return batch, nil
	})
}

// An Adjudicator judges queued cells in process.
type Adjudicator struct {
	Name string
	Kind Kind

	// Judge decides a cell, with a score of 1, 0.5 or 0 and a reason that becomes
	// the verdict's notes, or defers it.
	Judge func(context.Context, *Cell) (Decision, error)
}

// Adjudicate calls a with each queued cell, stores each verdict as it comes,
// and returns their number. It stops at the first error; a later call goes on
// from there. A cell with a person's stale verdict is offered only to a person.
func (d *Docket) Adjudicate(ctx context.Context, a Adjudicator) (judged int, err error) {
	if err := errors.Join((&Verdict{Kind: a.Kind, By: a.Name}).Check(), d.Refresh()); err != nil {
		return 0, err
	}
	offered := map[int]bool{}
	for _, s := range d.Standing() {
		if !s.Pending || offered[s.Group] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return judged, err
		}
		latest, _ := d.State(s.Key)
		if !latest.Pending || latest.Stale != nil && latest.Stale.Kind == Human && a.Kind != Human {
			continue
		}
		offered[s.Group] = true
		decision, err := a.Judge(ctx, s.Cell)
		if err == nil && !decision.Decided {
			continue
		} else if err == nil {
			_, err = d.Record(Verdict{Key: s.Key, Score: decision.Score, Kind: a.Kind, By: a.Name, Notes: decision.Reason, Digest: s.Digest()})
		}
		if err != nil {
			return judged, fmt.Errorf("the adjudicator %q on %s: %w", a.Name, s.quoted(), err)
		}
		judged++
	}
	return judged, nil
}
