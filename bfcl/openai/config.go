package openai

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/bfcl/bfcl/checker/value"
)

// DefaultRetries is how often a failed request is tried again unless told.
const DefaultRetries = 5

const (
	defaultTemperature = 0.001
	defaultTimeout     = 5 * time.Minute
)

// A Config describes an endpoint. Only BaseURL and Model are required.
type Config struct {
	BaseURL string // such as http://localhost:8000/v1
	Model   string
	APIKey  string      // sent as a bearer token
	Header  http.Header // extra headers, which replace ours
	Stream  bool

	Temperature     *float64 // nil for the official harness's 0.001
	OmitTemperature bool     // for models that refuse one
	// ExtraBody is a JSON object of more body fields, such as {"max_tokens": 512}.
	// They replace ours, and null leaves one out.
	ExtraBody string

	Timeout time.Duration // of each try, to the reply's last byte; 0 for five minutes
	Retries int           // 0 for [DefaultRetries], negative for none
	Backoff time.Duration // the first wait, which then doubles, with jitter; 0 for half a second
	MaxWait time.Duration // the longest wait, whatever Retry-After says; 0 for a minute

	Transport http.RoundTripper // nil for the usual one
}

// complete fills in the defaults.
func (c *Config) complete() error {
	if strings.TrimSpace(c.Model) == "" {
		return errors.New("the model's name is missing (--model)")
	}
	if min(c.Timeout, c.Backoff, c.MaxWait) < 0 {
		return errors.New("a timeout or wait cannot be negative")
	}
	c.Timeout, c.Retries = cmp.Or(c.Timeout, defaultTimeout), cmp.Or(c.Retries, DefaultRetries)
	c.Backoff, c.MaxWait = cmp.Or(c.Backoff, time.Second/2), cmp.Or(c.MaxWait, time.Minute)
	if usual, ok := http.DefaultTransport.(*http.Transport); ok && c.Transport == nil {
		t := usual.Clone()
		t.MaxIdleConns, t.MaxIdleConnsPerHost = 0, 4096 // the usual 2 would have workers reconnect
		c.Transport = t
	}
	return nil
}

// endpoint never quotes the URL, which may hold a password.
func (c *Config) endpoint() (*url.URL, error) {
	const example = "such as http://localhost:8000/v1 (--base-url)"
	if c.BaseURL == "" {
		return nil, errors.New("the base URL is missing, and there is no default; give one " + example)
	}
	u, err := url.Parse(strings.TrimSpace(c.BaseURL))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, errors.New("the base URL must be an http or https URL, " + example)
	}
	if u = u.JoinPath("/"); strings.HasSuffix(u.Path, "/chat/completions/") {
		u = u.JoinPath("../..")
	}
	u.Fragment = ""
	return url.Parse(u.JoinPath("chat/completions").String())
}

// header never quotes what it refuses, which may be a key.
func (c *Config) header(user *url.Userinfo) (http.Header, error) {
	h := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"bfcl-go"}}
	if user != nil {
		password, _ := user.Password()
		h.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	} else if key := strings.TrimSpace(c.APIKey); key != "" {
		h.Set("Authorization", "Bearer "+key)
	}
	for name, values := range c.Header {
		if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) }) {
			return nil, errors.New("a header's name is empty, or has a space or separator in it")
		}
		h.Del(name)
		for _, v := range values {
			h.Add(name, strings.TrimSpace(v))
		}
	}
	for name, values := range h {
		if strings.ContainsFunc(strings.Join(values, ""), unicode.IsControl) {
			return nil, fmt.Errorf("the key or value for the header %s has a line break or control character in it", name)
		}
	}
	return h, nil
}

func (c *Config) fields() (fields []value.Entry, _ error) {
	if t := cmp.Or(c.Temperature, new(defaultTemperature)); !(*t >= 0) || math.IsInf(*t, 0) {
		return nil, fmt.Errorf("the temperature is %v; it must be a number from 0 up", *t)
	} else if !c.OmitTemperature {
		fields = append(fields, value.Field("temperature", value.Float(*t)))
	}
	if c.Stream {
		fields = append(fields, value.Field("stream", value.Bool(true)), value.Field("stream_options", value.Dict(value.Field("include_usage", value.Bool(true)))))
	}
	extra, err := value.Parse(cmp.Or(c.ExtraBody, "{}"))
	if err != nil {
		return nil, fmt.Errorf("the extra body is not JSON: %w", err)
	} else if extra.Kind() != value.KindDict {
		return nil, errors.New(`the extra body must be a JSON object, such as {"max_tokens": 512}`)
	}
	for _, name := range []string{"model", "messages", "tools", "stream"} {
		if _, ok := extra.Get(name); ok {
			return nil, fmt.Errorf("the extra body cannot set %q, which the run itself does", name)
		}
	}
	fields = value.Dict(append(fields, extra.Entries()...)...).Entries()
	return slices.DeleteFunc(fields, func(f value.Entry) bool { return f.Value.Kind() == value.KindNone }), nil
}
