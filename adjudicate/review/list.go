package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/adjudicate"
)

// pageSize is the most rows that one request lists.
const pageSize = 200

// handle names a cell to the browser without naming its competitor.
func handle(key adjudicate.Key) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d:%s%s", len(key.Case), key.Case, key.Competitor))
	return hex.EncodeToString(sum[:12])
}

func (h *Handler) key(id string) (adjudicate.Key, error) {
	if key, ok := h.keys.Load(id); ok {
		return key.(adjudicate.Key), nil
	}
	for _, s := range h.docket.Standing() { // a page that is older than the server
		if handle(s.Key) == id {
			return s.Key, nil
		}
	}
	return adjudicate.Key{}, adjudicate.ErrUnknown
}

// current is key, once the source has brought that cell up to date.
func (h *Handler) current(id string) (adjudicate.Key, error) {
	key, err := h.key(id)
	if err != nil {
		return key, err
	}
	return key, h.opts.Refresh(key)
}

// A row is a cell in the list.
type row struct {
	ID         string  `json:"id"`
	Case       string  `json:"case"`
	Competitor string  `json:"competitor,omitempty"`
	Status     string  `json:"status"`
	Score      float64 `json:"score"`
}

func (h *Handler) row(s adjudicate.State, names bool) row {
	r := row{ID: handle(s.Key), Case: s.Case, Status: "automatic", Score: s.Score}
	h.keys.Store(r.ID, s.Key)
	if names {
		r.Competitor = s.Competitor
	}
	switch {
	case s.Failed:
		r.Status = "failed"
	case s.Stale != nil:
		r.Status = "stale"
	case s.Pending:
		r.Status = "pending"
	case s.Verdict != nil:
		r.Status = "judged"
	}
	return r
}

type listing struct {
	Rows        []row    `json:"rows"`
	Left        int      `json:"left"` // matches after these
	Categories  []string `json:"categories"`
	Flags       []string `json:"flags"`
	Competitors []string `json:"competitors"`
	Progress    progress `json:"progress"`
}

// A place is a cell's turn. Answers to one case are together, so the question is
// read once, in an order that differs by case and so tells nothing of whose they are.
type place struct {
	caseOrder int
	id        string
	state     *adjudicate.State
}

func (p place) compare(q place) int {
	return cmp.Or(p.caseOrder-q.caseOrder, strings.Compare(p.id, q.id))
}

func (h *Handler) list(r *http.Request) (*listing, error) {
	if err := h.docket.Refresh(); err != nil {
		return nil, err
	}
	standing, query, names := h.docket.Standing(), r.URL.Query(), showNames(r)
	matches, err := h.filter(query, standing)
	if err != nil {
		return nil, err
	}
	var places []place
	caseOrder, listed := map[string]int{}, make([]bool, len(standing))
	categories, flags, competitors := set{}, set{}, set{}
	for i := range standing {
		s := &standing[i]
		if caseOrder[s.Case] == 0 {
			caseOrder[s.Case] = i + 1
		}
		categories.add(s.Category)
		flags.add(s.Flags...)
		if names {
			competitors.add(s.Competitor)
		}
		if !listed[s.Group] && matches(s) {
			places, listed[s.Group] = append(places, place{caseOrder[s.Case], handle(s.Key), s}), true
		}
	}
	// The cursor is a cell and not an offset, since judging shortens the list.
	if id := query.Get("after"); id != "" {
		key, err := h.key(id)
		if err != nil {
			return nil, err
		}
		last := place{caseOrder: caseOrder[key.Case], id: id}
		places = slices.DeleteFunc(places, func(p place) bool { return p.compare(last) <= 0 })
	}
	slices.SortFunc(places, place.compare)
	out := &listing{[]row{}, max(0, len(places)-pageSize), categories.sorted(), flags.sorted(), competitors.sorted(), h.progress(standing, names)}
	for _, p := range places[:len(places)-out.Left] {
		out.Rows = append(out.Rows, h.row(*p.state, names))
	}
	return out, nil
}

// filter returns the test that the query's status, category, flag, competitor
// and search make up.
func (h *Handler) filter(query url.Values, standing adjudicate.Standing) (func(*adjudicate.State) bool, error) {
	status, err := h.statusFilter(query, standing)
	category, flag, competitor := query.Get("category"), query.Get("flag"), query.Get("competitor")
	search := strings.ToLower(strings.TrimSpace(query.Get("search")))
	return func(s *adjudicate.State) bool {
		return !s.Failed && (category == "" || s.Category == category) &&
			(flag == "" || slices.Contains(s.Flags, flag)) &&
			(competitor == "" || s.Competitor == competitor) &&
			(search == "" || strings.Contains(strings.ToLower(s.Case), search)) && status(s)
	}, err
}

func (h *Handler) statusFilter(query url.Values, standing adjudicate.Standing) (func(*adjudicate.State) bool, error) {
	switch status := query.Get("status"); status {
	case "", "pending":
		return func(s *adjudicate.State) bool { return s.Pending }, nil
	case "stale":
		return func(s *adjudicate.State) bool { return s.Stale != nil }, nil
	case "judged":
		return func(s *adjudicate.State) bool { return s.Verdict != nil }, nil
	case "all":
		return func(*adjudicate.State) bool { return true }, nil
	case "second":
		me := h.name(query.Get("adjudicator"))
		mine := func(p adjudicate.Past) bool { return p.By == me && p.Kind == adjudicate.Human && !p.Stale && !p.Undone }
		return func(s *adjudicate.State) bool {
			return s.Verdict != nil && !slices.ContainsFunc(h.docket.History(s.Key), mine)
		}, nil
	case "disputed":
		disputed := map[adjudicate.Key]bool{}
		for _, d := range h.docket.Agreement().Disagreements {
			disputed[d.Key] = true
		}
		return func(s *adjudicate.State) bool { return disputed[standing[s.Group].Key] }, nil
	default:
		return nil, fmt.Errorf("%w: no status is named %q", errRequest, status)
	}
}

type set map[string]bool

func (s set) add(names ...string) {
	for _, name := range names {
		if name != "" {
			s[name] = true
		}
	}
}

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }
