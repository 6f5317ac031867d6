package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"time"

	"github.com/bfcl/bfcl/adjudicate"
)

const maxBody = 1 << 20

var errRequest = errors.New("bad request")

// endpoint answers with what serve returns, as JSON.
func endpoint[T any](serve func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		reply, err := serve(r)
		var body []byte
		if err == nil {
			body, err = json.Marshal(reply)
		}
		if err != nil {
			http.Error(w, err.Error(), statusOf(err))
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Write(body)
	}
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, errRequest), errors.Is(err, adjudicate.ErrInvalid):
		return http.StatusBadRequest
	case errors.Is(err, adjudicate.ErrUnknown):
		return http.StatusNotFound
	case errors.Is(err, adjudicate.ErrChanged), errors.Is(err, adjudicate.ErrFailed):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

// decode insists on JSON's content type, which no form can send.
func decode[T any](r *http.Request) (body T, err error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return body, fmt.Errorf("%w: the content type must be application/json", errRequest)
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return body, fmt.Errorf("%w: %w", errRequest, err)
	}
	return body, nil
}

// showNames reports whether a request asks for competitors' names. Without
// that, none is sent to the browser.
func showNames(r *http.Request) bool { return r.URL.Query().Get("names") == "true" }

type setup struct {
	Title       string `json:"title"`
	Adjudicator string `json:"adjudicator"`
	Grounding   bool   `json:"grounding"`
}

func (h *Handler) setup(*http.Request) (setup, error) {
	return setup{h.opts.Title, h.opts.Adjudicator, h.opts.Grounding}, nil
}

// A detail is a cell as the page shows it.
type detail struct {
	row
	Category string             `json:"category"`
	Flags    []string           `json:"flags"`
	Reason   string             `json:"reason"`
	Digest   string             `json:"digest"`
	Twins    int                `json:"twins"`
	Panels   []adjudicate.Panel `json:"panels"`
	History  []past             `json:"history"` // the latest first
	Progress progress           `json:"progress"`
}

// A past is an [adjudicate.Past] without the competitor's name.
type past struct {
	ID     string          `json:"id"`
	Score  float64         `json:"score"`
	Kind   adjudicate.Kind `json:"kind"`
	By     string          `json:"adjudicator"`
	Notes  string          `json:"notes"`
	At     time.Time       `json:"at"`
	Stale  bool            `json:"stale"`
	Undone bool            `json:"undone"`
	Counts bool            `json:"counts"`
}

func (h *Handler) cell(r *http.Request) (*detail, error) {
	const maxHistory = 50
	key, err := h.current(r.URL.Query().Get("id"))
	if err == nil {
		err = h.docket.Refresh()
	}
	if err != nil {
		return nil, err
	}
	s, ok := h.docket.State(key)
	if !ok {
		return nil, adjudicate.ErrUnknown
	}
	d := &detail{row: h.row(s, showNames(r)), Category: s.Category, Flags: s.Flags, Reason: s.Reason, Digest: s.Digest(), Panels: panels(s.Cell)}
	standing := h.docket.Standing()
	d.Progress = h.progress(standing, showNames(r))
	for _, other := range standing {
		if other.Group == s.Group && other.Key != key {
			d.Twins++
		}
	}
	history := h.docket.History(key)
	for i := len(history) - 1; i >= 0 && len(d.History) < maxHistory; i-- {
		p := history[i]
		d.History = append(d.History, past{p.ID, p.Score, p.Kind, p.By, p.Notes, p.At, p.Stale, p.Undone, s.Verdict != nil && s.Verdict.ID == p.ID})
	}
	return d, nil
}

func panels(c *adjudicate.Cell) []adjudicate.Panel {
	if c.Panels != nil {
		return c.Panels()
	}
	return []adjudicate.Panel{
		{Title: "Question", Text: c.Question, Role: adjudicate.RoleQuestion},
		{Title: "Answer", Text: c.Answer, Role: adjudicate.RoleAnswer},
		{Title: "Gold", Text: c.Gold, Role: adjudicate.RoleGold},
	}
}

// saved is the answer to a verdict or an undo, sent once the store has it.
type saved struct {
	Verdict  string   `json:"verdict,omitempty"`
	Progress progress `json:"progress"`
}

func (h *Handler) verdict(r *http.Request) (*saved, error) {
	body, err := decode[struct {
		ID         string   `json:"id"`
		Digest     string   `json:"digest"`
		Score      *float64 `json:"score"`
		By         string   `json:"adjudicator"`
		Notes      string   `json:"notes"`
		Ungrounded *bool    `json:"correct_but_ungrounded"`
	}](r)
	if err != nil {
		return nil, err
	} else if body.Score == nil || body.Digest == "" {
		return nil, fmt.Errorf("%w: a verdict needs a score and the digest of what was shown", errRequest)
	}
	key, err := h.current(body.ID)
	if err != nil {
		return nil, err
	}
	v, err := h.docket.Record(adjudicate.Verdict{
		Key: key, Score: *body.Score, Kind: adjudicate.Human, By: h.name(body.By), Notes: body.Notes, Ungrounded: body.Ungrounded, Digest: body.Digest,
	})
	if err != nil {
		return nil, err
	}
	return h.saved(r, v.ID), nil
}

func (h *Handler) undo(r *http.Request) (*saved, error) {
	body, err := decode[struct {
		Verdict string `json:"verdict"`
		By      string `json:"adjudicator"`
	}](r)
	if err == nil {
		err = h.docket.Undo(body.Verdict, h.name(body.By))
	}
	if err != nil {
		return nil, err
	}
	return h.saved(r, ""), nil
}

func (h *Handler) saved(r *http.Request, id string) *saved {
	reply := &saved{id, h.progress(h.docket.Standing(), showNames(r))}
	h.deriver.request()
	reply.Progress.Warning = h.warning()
	return reply
}

func (h *Handler) name(typed string) string {
	if typed == "" {
		return h.opts.Adjudicator
	}
	return typed
}
