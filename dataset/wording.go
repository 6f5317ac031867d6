package dataset

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfcl/bfcl/checker/value"
	"github.com/bfcl/bfcl/internal/textfile"
)

const wordingFile = "wording.json"

// A Wording is the text that a request adds to a case. All but the system
// prompt are appended to a description, so they start with a space.
type Wording struct {
	// SystemPrompt is for the Prompt protocol; {functions} stands for their list.
	SystemPrompt string `json:"system_prompt"`

	// For each function of that language.
	PythonHint     string `json:"python_hint"`
	JavaHint       string `json:"java_hint"`
	JavaScriptHint string `json:"javascript_hint"`

	// For parameters that travel as strings; {type} stands for the declared type.
	JavaAny        string `json:"java_any"`
	JavaType       string `json:"java_type"`
	JavaScriptAny  string `json:"javascript_any"`
	JavaScriptType string `json:"javascript_type"`
	ListItems      string `json:"list_items"`   // {type} is the items' type
	DictEntries    string `json:"dict_entries"` // {properties} is their schema

	// Float is for a float parameter of a tool.
	Float string `json:"float"`
}

// BuiltinWording returns the module's own wording, for custom data. Scores
// made with it cannot be compared with the leaderboard's.
func BuiltinWording() Wording {
	return Wording{
		SystemPrompt: "Answer the user by calling the functions listed below.\n\n" +
			"Write every call that is needed in one bracketed list, and nothing else:\n" +
			"[first_function(name=value, other=value), second_function(name=value)]\n\n" +
			"Pass each argument by name. When no function fits, or a required value is not given, make no call and say why.\n\n" +
			"Functions:\n{functions}\n",
		PythonHint:     " Language: Python.",
		JavaHint:       " Language: Java.",
		JavaScriptHint: " Language: JavaScript.",
		JavaAny:        " Give any Java expression, as source text.",
		JavaType:       " Give a Java {type}, as source text.",
		JavaScriptAny:  " Give any JavaScript expression, as source text.",
		JavaScriptType: " Give a JavaScript {type}, as source text.",
		ListItems:      " Each item is a plain {type}.",
		DictEntries:    " Its entries are plain values: {properties}",
		Float:          " May have a fraction.",
	}
}

// Digest returns a SHA-256 of the text, however its file was laid out.
func (w Wording) Digest() string {
	texts := w.texts()
	var entries []value.Entry
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		entries = append(entries, value.Field(key, value.Str(texts[key])))
	}
	return fmt.Sprintf("%x", sha256.Sum256(value.Dict(entries...).AppendJSON(nil)))
}

func (w Wording) texts() (texts map[string]string) {
	data, _ := json.Marshal(w) // strings cannot fail
	_ = json.Unmarshal(data, &texts)
	return texts
}

// Name returns "official v3", "official v4", "builtin" or "custom".
func (w Wording) Name() string {
	switch w.Digest() {
	case "2126b0e7b7128c2056e8089900ceb738ecf24ca104b45de215f0b47f7c65234e":
		return "official v3"
	case "a7255169daa43682c3c51cdd1614e6bdec4118add93312f9d95960f2814c768c":
		return "official v4"
	case BuiltinWording().Digest():
		return "builtin"
	}
	return "custom"
}

// IsOfficial reports whether w is the text of the edition's leaderboard.
func (w Wording) IsOfficial(e Edition) bool { return w.Name() == "official "+e.String() }

// ReadWording reads a JSON object that has every key of a [Wording].
func ReadWording(path string) (Wording, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Wording{}, err
	}
	return parseWording(path, data)
}

func parseWording(name string, data []byte) (w Wording, err error) {
	if data, err = textfile.Decode(name, data); err != nil {
		return w, err
	}
	var given map[string]*string
	if err := json.Unmarshal(data, &given); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return w, &textfile.Error{File: name, Line: 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), Err: err}
		}
		return w, fmt.Errorf("%s: a wording must be one JSON object of strings", name)
	}
	keys := slices.Sorted(maps.Keys(w.texts()))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(keys, key) {
			return w, fmt.Errorf("%s: the key %.40q is unknown; a wording has %s", name, key, strings.Join(keys, ", "))
		}
	}
	if keys = slices.DeleteFunc(keys, func(key string) bool { return given[key] != nil }); len(keys) > 0 {
		return w, fmt.Errorf(`%s lacks %s; write "" for no text`, name, strings.Join(keys, ", "))
	}
	err = json.Unmarshal(data, &w)
	return w, err
}

// WordingOf returns the wording that belongs to a dataset: wording.json in the
// folder that its cases came from. Without that file, custom data has
// [BuiltinWording], and a gorilla checkout has the text in its sources.
// Official data gets its edition's official wording or an error.
func WordingOf(d Dataset) (Wording, error) {
	info := d.Info()
	var from *categoryFile
	for c := range d.Cases() {
		from = c.file
		break
	}
	w, err := from.wording(info)
	const remedy = "download the data with its wording (--snapshot in place of --data), or choose a wording (--wording)"
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && !info.Official:
		return BuiltinWording(), nil
	case absent:
		return Wording{}, fmt.Errorf("%s has no %s, the official prompt text; %s", info.Name, wordingFile, remedy)
	case err != nil:
		return Wording{}, fmt.Errorf("%w; %s", err, remedy)
	case info.Official && !w.IsOfficial(info.Edition):
		return Wording{}, fmt.Errorf("%s holds the %s wording, not the official %s one; %s", from.label(wordingFile), w.Name(), info.Edition, remedy)
	}
	return w, nil
}

// wording looks beside the file, which is nil for cases made in memory.
func (f *categoryFile) wording(info Info) (Wording, error) {
	if f == nil {
		return Wording{}, fs.ErrNotExist
	}
	data, err := fs.ReadFile(f.fsys, wordingFile)
	if errors.Is(err, fs.ErrNotExist) && info.Official {
		data, err = pins()[Snapshot(info.Edition.String())].checkoutWording(f.dir)
	}
	if err != nil {
		return Wording{}, err
	}
	return parseWording(f.label(wordingFile), data)
}

// checkoutWording returns wording.json for the data folder of a gorilla checkout.
func (s source) checkoutWording(dir string) ([]byte, error) {
	return s.buildWording(func(name string) ([]byte, error) {
		path := dir + filepath.FromSlash("/../"+name) // not cleaned: the folder may be a link
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) // as Git checks out on Windows
		if s.Files[name].verify(text) != nil {
			return nil, fmt.Errorf("%s is not from the pinned commit, so the official prompt text cannot be taken from it", path)
		}
		return text, nil
	})
}

// buildWording returns wording.json, cut from the pinned files that read returns.
func (s source) buildWording(read func(name string) ([]byte, error)) ([]byte, error) {
	var entries map[string][]json.RawMessage
	if err := json.Unmarshal(s.Wording, &entries); err != nil {
		return nil, err
	}
	files, texts := map[string][]byte{}, map[string]string{}
	for key, parts := range entries {
		for _, part := range parts {
			var literal string
			if json.Unmarshal(part, &literal) == nil {
				texts[key] += literal
				continue
			}
			var span struct {
				File           string
				Offset, Length int
			}
			err := json.Unmarshal(part, &span)
			if err == nil && files[span.File] == nil {
				files[span.File], err = read(span.File)
			}
			if err != nil {
				return nil, err
			}
			if span.Offset+span.Length > len(files[span.File]) {
				return nil, fmt.Errorf("%s is too short to hold the wording", span.File)
			}
			texts[key] += string(files[span.File][span.Offset:][:span.Length])
		}
	}
	return json.MarshalIndent(texts, "", " ")
}
