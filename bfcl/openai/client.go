// Package openai is a [bfcl.Model] for any server with OpenAI's chat
// completions API, such as vLLM, Ollama, llama.cpp, SGLang or a hosted one.
package openai

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/checker/value"
)

// A Client sends requests to one model. It is safe for concurrent use.
type Client struct {
	config   Config
	endpoint *url.URL
	header   http.Header
	fields   []value.Entry // the body's, besides the request and the model
	secrets  secrets
	http     http.Client

	reached  atomic.Bool // a connection has been made
	answered atomic.Bool // a request has succeeded
}

// New checks the configuration. It makes no request.
func New(config Config) (*Client, error) {
	c := &Client{config: config}
	err := c.config.complete()
	if err != nil {
		return nil, err
	}
	if c.endpoint, err = config.endpoint(); err != nil {
		return nil, err
	}
	if c.header, err = config.header(c.endpoint.User); err != nil {
		return nil, err
	}
	if c.fields, err = config.fields(); err != nil {
		return nil, err
	}
	c.secrets = findSecrets(c.endpoint, c.header, c.fields)
	c.endpoint.User = nil // it is in the header now
	c.http = http.Client{Transport: c.config.Transport, CheckRedirect: c.checkRedirect}
	return c, nil
}

// checkRedirect keeps the request, and so the key, on the endpoint's origin.
func (c *Client) checkRedirect(next *http.Request, via []*http.Request) error {
	if next.URL.Scheme != c.endpoint.Scheme || next.URL.Host != c.endpoint.Host || next.Method != http.MethodPost || len(via) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

// Settings returns the body fields that shape the answers, as JSON, for
// [bfcl.Generate] to record.
func (c *Client) Settings() map[string]string {
	settings := map[string]string{}
	for _, f := range withoutSecrets(value.Dict(c.fields...), func(string) {}).Entries() {
		if name := f.Key.Text(); name != "stream_options" {
			settings[name] = c.secrets.fromReply(f.Value.JSON(), nil)
		}
	}
	return settings
}

// Complete asks for one completion, retrying what may pass. Its errors hold no
// credential, and may wrap [bfcl.ErrFatal] or [bfcl.ErrRejected].
func (c *Client) Complete(ctx context.Context, r bfcl.Request) (bfcl.Response, error) {
	body := value.Dict(slices.Concat([]value.Entry{value.Field("model", value.Str(c.config.Model))}, r.Body().Entries(), c.fields)...).AppendJSON(nil)
	waits := backoff.ExponentialBackOff{InitialInterval: c.config.Backoff, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: c.config.MaxWait}
	for tries, spent := 1, 0.0; ; tries++ {
		response, f := c.try(ctx, body)
		if f == nil {
			c.answered.Store(true)
			return response, nil
		} else if ctx.Err() != nil {
			return bfcl.Response{}, ctx.Err()
		}
		if spent++; f.rateLimited {
			spent -= 0.5 // limits are often by the minute, so they get twice the tries
		}
		if !f.retry || spent > float64(c.config.Retries) {
			return bfcl.Response{}, f.final(c.secrets, tries)
		}
		wait := waits.NextBackOff()
		if asked := min(f.retryAfter, c.config.MaxWait); asked > 0 {
			wait = max(wait, asked+rand.N(asked/10+1))
		}
		select {
		case <-time.After(min(wait, c.config.MaxWait)):
		case <-ctx.Done():
			return bfcl.Response{}, ctx.Err()
		}
	}
}

var errTimeout = errors.New("timeout")

func (c *Client) try(ctx context.Context, body []byte) (bfcl.Response, *failure) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.config.Timeout, errTimeout)
	defer cancel()
	start := time.Now()
	var answer completion
	err := c.exchange(ctx, body, &answer, cancel)
	if f, ok := errors.AsType[*failure](err); ok {
		return bfcl.Response{}, f
	} else if err != nil && context.Cause(ctx) == errTimeout {
		return bfcl.Response{}, &failure{message: fmt.Sprintf("no whole reply within the timeout of %v (--timeout)", c.config.Timeout), retry: true}
	} else if err != nil {
		return bfcl.Response{}, c.connectionFailure(err)
	}
	response := answer.response(func(text string) string { return c.secrets.fromReply(text, body) })
	response.Usage.Latency = time.Since(start).Seconds()
	return response, nil
}

func (c *Client) exchange(ctx context.Context, body []byte, answer *completion, abort func()) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header, req.Host = c.header.Clone(), cmp.Or(c.header.Get("Host"), req.Host)
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	c.reached.Store(true)
	defer func() {
		// Reading to the end lets the connection be used again, but is not worth a wait.
		defer time.AfterFunc(50*time.Millisecond, abort).Stop()
		io.CopyN(io.Discard, resp.Body, maxErrorBody)
		resp.Body.Close()
	}()
	if resp.StatusCode/100 != 2 {
		return c.statusFailure(resp)
	}
	err = answer.read(resp.Body)
	if reported, ok := errors.AsType[*apiError](err); ok {
		return c.classify(reported)
	}
	return err
}
