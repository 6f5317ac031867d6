package openai

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
)

// secrets are what a server might echo that must not be stored or printed,
// the longest first.
type secrets []secret

type secret struct {
	text       string
	credential bool // else the value of some header or query parameter, which may be one
}

const redacted = "[redacted]"

func findSecrets(endpoint *url.URL, header http.Header, fields []value.Entry) (s secrets) {
	add := func(text string, credential bool) {
		if text == "" || !credential && len(text) < 8 {
			return
		}
		quoted := strings.Trim(value.Str(text).JSON(), `"`)
		for _, form := range []string{text, quoted, strings.ReplaceAll(quoted, "/", `\/`), url.QueryEscape(text), url.PathEscape(text)} {
			if !slices.Contains(s, secret{form, credential}) {
				s = append(s, secret{form, credential})
			}
		}
	}
	if password, ok := endpoint.User.Password(); ok && password != "" {
		add(password, true)
	} else {
		add(endpoint.User.Username(), true)
	}
	for _, named := range []map[string][]string{header, endpoint.Query()} {
		for name, values := range named {
			for _, v := range values {
				if scheme, token, ok := strings.Cut(v, " "); ok && strings.HasSuffix(name, "Authorization") && scheme != "" {
					v = token
				}
				if name != "Content-Type" {
					add(v, namesAny(name, "auth", "key", "token", "secret", "password", "cookie", "sig"))
				}
			}
		}
	}
	withoutSecrets(value.Dict(fields...), func(text string) { add(strings.TrimPrefix(text, "Bearer "), true) })
	slices.SortStableFunc(s, func(a, b secret) int { return len(b.text) - len(a.text) })
	return s
}

// withoutSecrets moves credentials from body fields to found. They may be at any
// depth, since gateways take the next server's key or headers in the body.
func withoutSecrets(v value.Value, found func(text string)) value.Value {
	switch v.Kind() {
	case value.KindList:
		var items []value.Value
		for _, item := range v.Items() {
			items = append(items, withoutSecrets(item, found))
		}
		return value.List(items...)
	case value.KindDict:
		var kept []value.Entry
		for _, e := range v.Entries() {
			inner := withoutSecrets(e.Value, found)
			bare := inner.Kind() == value.KindStr && (e.Key.Is("key") || e.Key.Is("token"))
			if bare || namesAny(e.Key.Text(), "api_key", "api-key", "apikey", "access_key", "access_token", "session_token", "auth", "secret", "password") {
				found(inner.Text())
			} else {
				kept = append(kept, value.Entry{Key: e.Key, Value: inner})
			}
		}
		return value.Dict(kept...)
	}
	return v
}

func namesAny(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// fromError removes the secrets from a message. A very short key, such as the
// "x" that local servers get, is removed only where it stands as a word.
func (s secrets) fromError(text string) string {
	for _, secret := range s {
		parts := strings.Split(text, secret.text)
		var b strings.Builder
		b.WriteString(parts[0])
		for i, part := range parts[1:] {
			before := parts[i][max(len(parts[i])-1, 0):]
			if len(secret.text) < 6 && strings.ContainsFunc(before+part[:min(len(part), 1)], isWordRune) {
				b.WriteString(secret.text)
			} else {
				b.WriteString(redacted)
			}
			b.WriteString(part)
		}
		text = b.String()
	}
	return text
}

func isWordRune(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' }

// fromReply removes credentials from an answer, but must not change one that
// the model could have written by itself: a placeholder key such as EMPTY, or
// text from the question.
func (s secrets) fromReply(text string, question []byte) string {
	for _, secret := range s {
		unlikely := len(secret.text) >= 16 || len(secret.text) >= 8 && strings.ContainsAny(secret.text, "-0123456789")
		if secret.credential && unlikely && strings.Contains(text, secret.text) && !bytes.Contains(question, []byte(secret.text)) {
			text = strings.ReplaceAll(text, secret.text, redacted)
		}
	}
	return text
}
