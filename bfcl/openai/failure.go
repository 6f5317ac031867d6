package openai

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bfcl/bfcl/bfcl"
	"github.com/bfcl/bfcl/checker/value"
)

const maxErrorBody = 64 << 10

// A failure is a try that gave no answer, and what to do about it.
type failure struct {
	message, remedy    string
	reach              error // bfcl.ErrFatal, bfcl.ErrRejected or nil, once the tries are spent
	retry, rateLimited bool
	retryAfter         time.Duration
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.reach }

// final returns the error for the caller: one short line, without secrets.
func (f *failure) final(s secrets, tries int) error {
	message := strings.Join(strings.Fields(s.fromError(f.message)), " ")
	if short := fmt.Sprintf("%.600s", message); short != message {
		message = short + "..."
	}
	if tries > 1 {
		message += fmt.Sprintf(" (tried %d times)", tries)
	}
	if f.remedy != "" {
		message = strings.TrimSuffix(message, ".") + "; " + f.remedy
	}
	return &failure{message: message, reach: f.reach}
}

func publicURL(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }

func (c *Client) connectionFailure(err error) *failure {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // its text has the whole URL
	}
	op, _ := errors.AsType[*net.OpError](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	misconfigured := badCertificate || errors.Is(err, http.ErrSchemeMismatch)
	if !misconfigured && (op == nil || op.Op != "dial" && op.Op != "proxyconnect") {
		c.reached.Store(true)
		return &failure{message: "the connection broke: " + err.Error(), retry: true}
	}
	// A server that was there may be restarting; one that never was is a mistake.
	return &failure{
		message: fmt.Sprintf("cannot connect to %s: %v", publicURL(c.endpoint), err),
		remedy:  "check that the server is running, and the base URL (--base-url)",
		reach:   bfcl.ErrFatal,
		retry:   !misconfigured && c.reached.Load(),
	}
}

func (c *Client) statusFailure(resp *http.Response) *failure {
	if to, err := resp.Location(); err == nil && resp.StatusCode/100 == 3 {
		return &failure{
			message: fmt.Sprintf("HTTP %d: the server redirects to %s", resp.StatusCode, publicURL(to)),
			remedy:  "if you trust that address with the key, make it the base URL (--base-url)",
			reach:   bfcl.ErrFatal,
		}
	}
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)) // the status says enough without it
	e := parseError(body)
	e.status = resp.StatusCode
	f := c.classify(e)
	f.retryAfter = retryAfter(resp.Header)
	return f
}

func retryAfter(h http.Header) time.Duration {
	if wait, err := time.ParseDuration(h.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if seconds, err := strconv.ParseFloat(h.Get("Retry-After"), 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second))
	}
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return time.Until(at)
	}
	return 0
}

// An apiError is an error that a server reports, in a response or a stream.
type apiError struct {
	status               int // 0 if it has none
	message, code, param string
}

func (e *apiError) Error() string {
	if e.status == 0 {
		return "the server reports an error: " + e.message
	}
	return fmt.Sprintf("HTTP %d: %s", e.status, cmp.Or(strings.TrimSpace(e.message), http.StatusText(e.status)))
}

func parseError(body []byte) *apiError {
	v, err := value.Parse(string(body))
	if err != nil {
		v = value.Str(string(body))
	}
	return readError(v)
}

// readError reads {"error": {"message": ...}}, and the flatter forms of other servers.
func readError(body value.Value) *apiError {
	if items := body.Items(); len(items) == 1 { // Gemini's
		body = items[0]
	}
	if inner := get(body, "error"); inner.Kind() == value.KindDict {
		body = inner
	}
	e := &apiError{code: cmp.Or(get(body, "code").Text(), get(body, "type").Text()), param: get(body, "param").Text()}
	if e.message = cmp.Or(get(body, "message").Text(), get(body, "error").Text(), get(body, "detail").Text(), body.Text()); e.message == "" && body.Kind() != value.KindStr {
		e.message = body.JSON()
	}
	if code, _ := get(body, "code").Int64(); code >= 400 && code < 600 {
		e.status = int(code)
	}
	return e
}

func (c *Client) classify(e *apiError) *failure {
	f := &failure{message: e.Error(), remedy: c.fatalRemedy(e), rateLimited: e.status == http.StatusTooManyRequests}
	switch {
	case f.remedy != "":
		f.reach = bfcl.ErrFatal
	case e.code == "exceed_context_size_error": // some releases of llama.cpp give it status 500
		f.reach = bfcl.ErrRejected
	case e.status == 0 || e.status == http.StatusRequestTimeout || f.rateLimited || e.status >= 500:
		f.retry = true
	case e.status != http.StatusForbidden: // which may be a key that has been withdrawn
		f.reach = bfcl.ErrRejected
	}
	return f
}

// ownWords returns the start of a message, in lower case and without quotation
// marks, up to where Ollama, llama.cpp or a validator quotes the reply or request.
func ownWords(message string) string {
	head := strings.NewReplacer("'", "", `"`, "", "`", "").Replace(strings.ToLower(message[:min(len(message), 300)]))
	for _, quote := range []string{"raw=", "input at pos", "input_value=", ", input: "} {
		head, _, _ = strings.Cut(head, quote)
	}
	return head
}

// fatalRemedy returns what to do about an error that every request would get,
// or "" for any other. It looks for whole phrases, since many rows are about
// keys, tools or temperature, and one such row must not stop every resume.
func (c *Client) fatalRemedy(e *apiError) string {
	head := ownWords(e.message)
	says := func(phrases ...string) bool { return namesAny(head, phrases...) }
	refuses := func(name string) bool {
		return e.status/100 == 4 && e.status != http.StatusTooManyRequests && (e.param == name && !says("context", "too large", "too long") ||
			says("unsupported value: "+name, "unsupported parameter: "+name, "unknown parameter: "+name, "argument supplied: "+name,
				"invalid "+name, name+" must be", name+" is not supported", name+" is deprecated", "not support "+name))
	}
	switch {
	case says(
		"--enable-auto-tool-choice", "--tool-call-parser", // vLLM
		"unsupported tool_call_parser",                 // SGLang
		"does not support tools",                       // Ollama
		"requires --jinja", "unsupported param: tools", // llama.cpp, with status 500
		"tools is not supported", "tools are not supported", "unsupported parameter: tools", "argument supplied: tools", "support tool use",
		"tool use is not supported", "tool calling is not supported", "not support tool calling", "not support function calling", "function calling is not"):
		return "the endpoint does not take tools: turn on its tool calling, or use the prompt protocol (--protocol prompt)"
	case says("must provide a chat template"): // vLLM, for a base model
		return "start the server with a chat template"
	case says("cannot use tools with stream"): // older llama.cpp
		return "leave out --stream"
	case e.status == http.StatusUnauthorized || e.status == http.StatusProxyAuthRequired || e.code == "invalid_api_key" ||
		says("api key not valid", "api key expired", "invalid api key", "incorrect api key") ||
		e.status == http.StatusForbidden && !c.answered.Load() && !says("moderation", "flagged"):
		return "check the key (OPENAI_API_KEY) and what it may use"
	case e.status == http.StatusPaymentRequired || e.code == "insufficient_quota" || says("credit balance is too low"):
		return "the account has no credit left"
	case e.status == http.StatusNotFound || e.status == http.StatusMethodNotAllowed || e.code == "model_not_found" || e.param == "model" ||
		says("unexpected endpoint or method") || // LM Studio, with status 200
		e.status/100 == 4 && says("invalid model", "unknown model", "model not found", "model not exist", "not a valid model",
			strings.ToLower(c.config.Model)+" does not exist", strings.ToLower(c.config.Model)+" not found"):
		return "check the model's name (--model), and the base URL (--base-url), which often ends in /v1"
	}
	for _, f := range slices.Backward(c.fields) { // stream_options before stream, which begins its name
		switch name := f.Key.Text(); {
		case !refuses(name):
		case name == "temperature":
			return "choose another temperature, or leave it out (--temperature none)"
		case name == "stream":
			return "leave out --stream"
		default:
			return fmt.Sprintf("change the body field %q, or set it to null to leave it out (--extra-body)", name)
		}
	}
	return ""
}
