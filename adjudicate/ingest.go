package adjudicate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// An Entry is a verdict offered to [Docket.Ingest].
type Entry struct {
	Verdict
	Pos string // where it stands, such as "verdicts.yml:12"; by default its number
	Err error  // what its reader found wrong, to be listed with the other problems
}

func (e *Entry) label() string {
	if e.Key == (Key{}) {
		return e.Pos
	}
	return e.Pos + ": " + e.quoted()
}

// A Receipt says what an ingest did.
type Receipt struct {
	Applied  int `json:"verdicts_applied"`
	Repeated int `json:"verdicts_repeated"` // entries skipped because they came in before

	// Outdated explains each repeated entry that no longer holds, because it was
	// since corrected, undone or made stale.
	Outdated []string `json:"verdicts_outdated,omitempty"`
}

// Ingest stores a batch of verdicts, all or none. The error lists every problem
// with its position: a bad score, an unknown, failed or changed cell, or two
// entries that disagree on a cell or its twins.
//
// An entry that says just what an ingested or imported one said (cell, score,
// kind, adjudicator, notes, grounding, and digest if it has one) is skipped. So
// an old file, even with new entries added, revives nothing that was corrected,
// undone or made stale. To give such a verdict again, change its notes.
func (d *Docket) Ingest(entries []Entry) (Receipt, error) { return d.ingest(entries, nil) }

// ingest takes the digests with which cells were last queued, if they are known.
func (d *Docket) ingest(entries []Entry, queued map[Key]string) (Receipt, error) {
	var in ingest
	err := d.update(func() ([]Verdict, error) {
		in = ingest{d: d, queued: queued, first: map[subject]Entry{}, added: map[Key][]Verdict{}}
		var problems []error
		for i, e := range entries {
			if e.Pos == "" {
				e.Pos = "entry " + strconv.Itoa(i+1)
			}
			for _, err := range in.add(e) {
				problems = append(problems, fmt.Errorf("%s: %w", e.label(), err))
			}
		}
		if len(problems) > 0 {
			return nil, fmt.Errorf("no verdict was applied:\n%w", errors.Join(problems...))
		}
		return in.batch, nil
	})
	if err != nil {
		return Receipt{}, err
	}
	return in.receipt, nil
}

// An ingest is a batch in the making.
type ingest struct {
	d       *Docket
	queued  map[Key]string
	first   map[subject]Entry // the earliest entry that says the most on each
	added   map[Key][]Verdict
	batch   []Verdict
	receipt Receipt
}

// A subject is what an entry judges. Twins have the same one.
type subject struct {
	Key
	digest, finding string
}

// add takes an entry into the batch, or returns its problems.
func (in *ingest) add(e Entry) []error {
	if e.Err == nil {
		e.Err = e.Check()
	}
	if e.Err != nil {
		if e.Competitor == "" || e.Case == "" {
			return []error{e.Err}
		}
		return slices.DeleteFunc([]error{e.Err, in.bind(&e.Verdict)}, func(err error) bool { return err == nil })
	}
	old := in.d.ingested(&e.Verdict)
	if old != nil {
		e.Digest, e.Finding = old.Digest, old.Finding
	} else if err := in.bind(&e.Verdict); err != nil {
		return []error{err}
	}
	if err := in.conflict(e); err != nil {
		return []error{err}
	}
	switch {
	case old != nil:
		in.receipt.Repeated++
		if why := in.d.outdated(old); why != "" {
			in.receipt.Outdated = append(in.receipt.Outdated, e.label()+": skipped: it was ingested before, and "+why)
		}
	case slices.ContainsFunc(in.added[e.Key], func(v Verdict) bool { return repeats(&e.Verdict, &v) }):
		in.receipt.Repeated++
	default:
		v := e.stamped(ViaIngest)
		in.batch, in.added[e.Key] = append(in.batch, v), append(in.added[e.Key], v)
		in.receipt.Applied++
	}
	return nil
}

// bind is [Docket.bind] for a verdict that was given on an earlier day, from
// the queue, and whose ids were typed.
func (in *ingest) bind(v *Verdict) error {
	stated := v.Digest != ""
	err := in.d.bind(v)
	switch queued := in.queued[v.Key]; {
	case err == nil && !stated && queued != "" && queued != v.Digest:
		return fmt.Errorf("%w (run score to queue it as it is now)", ErrChanged)
	case err != ErrUnknown:
		return err
	case in.d.byCase[v.Case] == nil:
		return fmt.Errorf("%w: none has this corpus_id", err)
	}
	return fmt.Errorf("%w: none with this corpus_id has this competitor_id", err)
}

func (in *ingest) conflict(e Entry) error {
	s := subject{e.Key, e.Digest, e.Finding}
	if in.d.opts.Share {
		s.Competitor = ""
	}
	first, ok := in.first[s]
	switch {
	case ok && first.Score != e.Score:
		return fmt.Errorf("the score %v conflicts with %v at %s, for the same answer", e.Score, first.Score, first.Pos)
	case !ok || first.Ungrounded == nil && e.Ungrounded != nil:
		in.first[s] = e
	case e.Ungrounded != nil && *e.Ungrounded != *first.Ungrounded:
		return fmt.Errorf("correct_but_ungrounded conflicts with that at %s", first.Pos)
	}
	return nil
}

// ingested returns the latest stored verdict that v repeats, or nil.
func (d *Docket) ingested(v *Verdict) *Verdict {
	for _, n := range slices.Backward(d.log.byKey[v.Key]) {
		if old := d.log.all[n]; old.Via != "" && repeats(v, old) {
			return old
		}
	}
	return nil
}

func repeats(v, old *Verdict) bool {
	if v.Score != old.Score || v.Kind != old.Kind || v.By != old.By || v.Notes != old.Notes || v.Digest != "" && v.Digest != old.Digest {
		return false
	}
	if v.Ungrounded == nil {
		// An imported verdict does not tell a stated grounding from a derived one.
		return old.Ungrounded == nil || old.Via == ViaImport
	}
	return old.Ungrounded != nil && *old.Ungrounded == *v.Ungrounded
}

// outdated says why a stored verdict does not give its cell's score, or "".
func (d *Docket) outdated(v *Verdict) string {
	const again = "; to give it again, change its notes"
	i, ok := d.byKey[v.Key]
	switch {
	case !ok:
		return "its cell is not among these"
	case d.states[i].Failed:
		return "its cell has failed since"
	case v.Digest != d.digest(i):
		return "the question, gold or answer has changed since; if it holds for the new one, change its notes or set its digest to " + d.digest(i)
	case d.log.undone[v.ID]:
		return "then undone" + again
	case d.states[i].Pending || d.states[i].Score != v.Score:
		return "another verdict overrules it" + again
	}
	return ""
}
