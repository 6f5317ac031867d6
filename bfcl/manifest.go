package bfcl

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/bfcl/bfcl/dataset"
	"github.com/bfcl/bfcl/internal/textfile"
)

// The official harness reads every *.json in a model's folder as results.
const (
	manifestFile    = "generate.manifest"
	lockFile        = ".generate.lock"
	manifestVersion = 1
)

// A manifest says how a folder's results were generated.
type manifest struct {
	Version       int                `json:"version"`
	Model         string             `json:"model"`
	Protocol      Protocol           `json:"protocol"`
	Edition       dataset.Edition    `json:"edition"`
	Wording       string             `json:"wording"`
	WordingDigest string             `json:"wording_sha256"`
	Settings      map[string]string  `json:"settings,omitempty"`
	Categories    map[string]digests `json:"categories"` // by name, in lower case
	// Adopted is set when some results came from elsewhere, on the user's word.
	Adopted bool `json:"adopted,omitempty"`
}

// digests identify a category's data, however its files are laid out.
type digests struct {
	Requests  string `json:"requests_sha256"`  // with ids and gold: resuming needs the same
	Questions string `json:"questions_sha256"` // with ids: grading needs the same, so gold can be mended
}

// digestQuestions is part of the stored format: it must never change.
func digestQuestions(cases []*dataset.Case) string {
	hash := sha256.New()
	for _, c := range cases {
		messages, _ := c.Messages() // a question of another shape counts by its id alone
		fmt.Fprintf(hash, "%d:%s", len(c.ID), c.ID)
		for _, m := range messages {
			fmt.Fprintf(hash, "%s %d:%s", m.Role, len(m.Content), m.Content)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// checkQuestions refuses to grade answers to other questions than the section's.
func (r *Recording) checkQuestions(s *section, data string) error {
	if asked, ok := r.asked[strings.ToLower(s.category.Name)]; ok && asked.Questions != s.questions() {
		return fmt.Errorf("%s: this run was asked other %s questions than those in %s; give the data that it was generated on (--data or --snapshot), or delete this file to grade it anyway",
			r.label(path.Join(r.dir, manifestFile)), s.category.Name, data)
	}
	return nil
}

// manifest returns nil for a run that [Generate] did not make.
func (r *Recording) manifest() (*manifest, error) {
	name := path.Join(r.dir, manifestFile)
	data, err := fs.ReadFile(r.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", r.root, err)
	}
	if data, err = textfile.Decode(r.label(name), data); err != nil {
		return nil, err
	}
	var m manifest
	switch err := json.Unmarshal(data, &m); {
	case m.Version > manifestVersion:
		return nil, fmt.Errorf("%s has format version %d, and this release reads up to %d; upgrade it", r.label(name), m.Version, manifestVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged (%w); restore it or delete it", r.label(name), err)
	case m.Version < 1:
		return nil, fmt.Errorf("%s is damaged (it has no version); restore it or delete it", r.label(name))
	}
	return &m, nil
}

// conflict says how the recorded run differs from the one now asked for, or is "".
func (m *manifest) conflict(now *manifest) string {
	switch {
	case m.Model != now.Model:
		return fmt.Sprintf("of the model %q, not %q", m.Model, now.Model)
	case m.Protocol != now.Protocol:
		return fmt.Sprintf("with the protocol %q, not %q", m.Protocol, now.Protocol)
	case m.Edition != now.Edition:
		return fmt.Sprintf("on the %s dataset, not %s", m.Edition, now.Edition)
	case m.WordingDigest != now.WordingDigest:
		return fmt.Sprintf("with another wording: %s (%.8s), not %s (%.8s)", m.Wording, m.WordingDigest, now.Wording, now.WordingDigest)
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(m.Settings)), slices.Sorted(maps.Keys(now.Settings))) {
		if was, is := setting(m.Settings, key), setting(now.Settings, key); was != is {
			return fmt.Sprintf("with %s %s, not %s", key, was, is)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(now.Categories)) {
		if was, ok := m.Categories[name]; ok && was.Requests != now.Categories[name].Requests {
			return fmt.Sprintf("on another dataset: the questions, functions or gold of %s differ", name)
		}
	}
	return ""
}

func setting(settings map[string]string, key string) string {
	if v, ok := settings[key]; ok {
		return cmp.Or(v, "empty")
	}
	return "unset"
}

// ModelFolder returns the name of a model's folder of results. As in the
// official harness, org/model becomes org_model; so does whatever else would
// leave the result folder, hide the run, or not fit in a name.
func ModelFolder(model string) string {
	unfit := `/\`
	if runtime.GOOS == "windows" {
		unfit += `:*?"<>|`
	}
	if rest, hidden := strings.CutPrefix(model, "."); hidden {
		model = "_" + rest
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(unfit, r) || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, model)
}
