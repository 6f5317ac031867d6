package openai

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	maxReply  = 8 << 20   // a plain body, an event, or the text that a stream adds up to
	maxStream = 256 << 20 // a stream spends some 300 bytes on each token
	maxCalls  = 4096
)

func tooLarge() error {
	return &failure{message: fmt.Sprintf("the response is past the limits of %d MiB, %d tool calls, or %d MiB as a stream", maxReply>>20, maxCalls, maxStream>>20)}
}

func malformed(format string, args ...any) error {
	return &failure{message: "malformed response: " + fmt.Sprintf(format, args...), retry: true}
}

// read goes by what the body is, since servers ignore the stream field and
// mislabel the content type.
func (c *completion) read(body io.Reader) error {
	limited := &io.LimitedReader{R: body, N: maxStream}
	in := bufio.NewReader(limited)
	head, err := in.Peek(6)
	if err != nil && err != io.EOF {
		return err
	}
	// Proxies send blank lines to keep either kind of response alive.
	for len(head) > 0 && head[0] <= ' ' {
		in.Discard(1)
		if head, err = in.Peek(6); err != nil && err != io.EOF {
			return err
		}
	}
	if slices.ContainsFunc([]string{"data:", "event:", "error:", "id:", "retry:", ":"}, func(s string) bool { return bytes.HasPrefix(head, []byte(s)) }) {
		if err = c.readStream(in); limited.N == 0 {
			return tooLarge()
		}
	} else {
		err = c.readPlain(in)
	}
	if err == nil && !c.hasMessage {
		return malformed("it has no choice with a message")
	} else if err == nil && slices.ContainsFunc(c.calls, func(c *call) bool { return c.name == "" && len(c.arguments) == 0 }) {
		return malformed("a tool call has neither name nor arguments")
	}
	return err
}

func (c *completion) readPlain(in io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(in, maxReply+1))
	if err != nil {
		return err
	} else if len(data) > maxReply {
		return tooLarge()
	}
	return c.add(data)
}

// readStream reads server-sent events. A reply is whole once it has a
// finish_reason or [DONE]; only the token counts may follow the former.
func (c *completion) readStream(in io.Reader) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxReply)
	var data []byte
	var isError bool
	for more := true; more; {
		more = lines.Scan()
		name, text, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		switch text = bytes.TrimSpace(text); string(name) {
		case "event":
			isError = string(text) == "error"
		case "error", "data": // the former is llama.cpp's
			if string(text) == "[DONE]" && len(data) == 0 {
				return nil
			}
			isError = isError || string(name) == "error"
			if data = append(append(data, text...), '\n'); len(data) > maxReply {
				return tooLarge()
			}
		}
		if len(lines.Bytes()) > 0 || len(bytes.TrimSpace(data)) == 0 {
			continue
		}
		if isError {
			return parseError(data)
		}
		err := c.add(data)
		if _, isFailure := errors.AsType[*failure](err); err != nil && (more || !isFailure) { // the last event may be torn
			return err
		}
		data = data[:0]
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong) || c.size > maxReply:
		return tooLarge()
	case c.finishReason != "":
		return nil
	case err != nil:
		return err
	}
	return malformed("the stream ended without finish_reason or [DONE]")
}
