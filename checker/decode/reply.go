package decode

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
)

// A Reply is what a model answered: text, or the tool calls of an API.
type Reply struct {
	Text      string
	ToolCalls []ToolCall // when not nil, even if empty, this is the reply and Text is ignored
	CutOff    bool       // generation stopped at the token limit

	stored  string // the JSON that it was read from, if the fields above lose some of it
	neither bool   // neither text nor tool calls, such as null
}

// A ToolCall is one call as an API returns it.
type ToolCall struct {
	Name      string
	Arguments string // JSON
}

// IsText reports whether the reply is text.
func (r Reply) IsText() bool { return r.ToolCalls == nil && !r.neither }

// Outage reports whether the reply is the note that a harness stores when a
// request fails, and so is no answer of the model's.
func (r Reply) Outage() bool { return r.IsText() && strings.HasPrefix(r.Text, outagePrefix) }

const outagePrefix = "Error during inference:"

// OutageReply returns the reply that records a failed request.
func OutageReply(cause error) Reply { return Reply{Text: fmt.Sprint(outagePrefix, " ", cause)} }

func (r Reply) text() (string, error) {
	switch {
	case !r.IsText():
		return "", errNotText
	case len(r.Text) > MaxReply:
		return "", errTooLong
	}
	return r.Text, nil
}

var errNotText = &Error{Err: errors.New("it is not text")}

// ReadReply reads the next value of in as the result field of an official
// result file. Any JSON is a reply, though only text and lists of
// {name: arguments} can be decoded.
func ReadReply(in *value.Reader) Reply {
	if in.Peek() == value.KindStr {
		return Reply{Text: in.Value().Text()}
	}
	start := *in
	if in.Peek() == value.KindList {
		if calls, plain, ok := readToolCalls(in); ok && plain {
			return Reply{ToolCalls: calls}
		} else if ok {
			return Reply{ToolCalls: calls, stored: start.Skip()}
		}
	}
	*in = start
	return Reply{stored: in.Skip(), neither: true}
}

// readToolCalls takes the first key of each object, as the official decoder
// does. plain is false if writing the calls would not give the same JSON.
func readToolCalls(in *value.Reader) (calls []ToolCall, plain, ok bool) {
	calls, plain = []ToolCall{}, true
	for range in.Items {
		if in.Peek() != value.KindDict {
			return nil, false, false
		}
		var call ToolCall
		members, hasArguments := 0, false
		for name := range in.Members {
			if members++; members > 1 && name != call.Name {
				continue
			}
			call.Name, hasArguments = name, true
			switch in.Peek() {
			case value.KindStr:
				call.Arguments = in.Value().Text()
			case value.KindDict:
				call.Arguments, plain = in.Skip(), false
			default:
				hasArguments = false
			}
		}
		if !hasArguments {
			return nil, false, false
		}
		calls, plain = append(calls, call), plain && members == 1
	}
	return calls, plain, true
}

// UnmarshalJSON reads the result field of an official result file.
func (r *Reply) UnmarshalJSON(data []byte) error {
	in := value.NewReader(string(data))
	*r = ReadReply(in)
	return in.Finish()
}

// MarshalJSON writes the result field of an official result file.
func (r Reply) MarshalJSON() ([]byte, error) { return r.AppendJSON(nil), nil }

// AppendJSON appends what [Reply.MarshalJSON] returns to b.
func (r Reply) AppendJSON(b []byte) []byte {
	if r.IsText() {
		return value.Str(r.Text).AppendJSON(b)
	}
	if r.stored != "" {
		return append(b, r.stored...)
	}
	calls := make([]value.Value, len(r.ToolCalls))
	for i, c := range r.ToolCalls {
		calls[i] = value.Dict(value.Field(c.Name, value.Str(c.Arguments)))
	}
	return value.List(calls...).AppendJSON(b)
}

// String returns the reply for a person to read. It is the model's text, so it
// may hold control characters.
func (r Reply) String() string {
	switch {
	case r.IsText():
		return r.Text
	case r.neither:
		return r.stored
	case len(r.ToolCalls) == 0:
		return "[]"
	}
	lines := make([]string, len(r.ToolCalls))
	for i, c := range r.ToolCalls {
		lines[i] = c.Name + "(" + c.Arguments + ")"
	}
	return strings.Join(lines, "\n")
}
