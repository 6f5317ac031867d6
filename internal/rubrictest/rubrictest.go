// Package rubrictest makes rubric runs for tests.
package rubrictest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bfcl/bfcl/internal/atomicfile"
)

// An Object is a JSON object.
type Object = map[string]any

// A Run is a run folder with its corpus inside.
type Run struct {
	t           testing.TB
	Dir, Corpus string
}

// New makes a run in which each competitor answers the questions Q0 to Q<n-1>.
func New(t testing.TB, n int, competitors ...string) *Run {
	r := &Run{t: t, Dir: t.TempDir()}
	corpus := []string{"questions:"}
	for i := range n {
		id := fmt.Sprint("Q", i)
		corpus = append(corpus, fmt.Sprintf("- id: %s\n  category: concept\n  prompt: What is %d?\n  answer_key: It is %[2]d.\n"+
			"  citations: [the manual]\n  expected_properties: [names the number]\n  ambiguity_notes:", id, i))
		for _, c := range competitors {
			ids := Object{"competitor_id": c, "corpus_id": id}
			r.Edit("scoring/"+c+"/"+id+".json", ids, Object{"status": "placeholder", "score": nil, "requires_manual_scoring": true})
			r.Edit("transcripts/"+c+"/"+id+".json", ids, Object{"status": "succeeded", "answer": fmt.Sprint("Maybe ", i), "tool_calls": nil})
		}
	}
	r.Corpus = r.Write("corpus.yml", strings.Join(corpus, "\n")+"\n")
	return r
}

func (r *Run) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Path returns the path of a file in the run.
func (r *Run) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Write replaces a file in the run and returns its path.
func (r *Run) Write(name, text string) string {
	r.t.Helper()
	r.must(atomicfile.Write(r.Path(name), []byte(text)))
	return r.Path(name)
}

// Text returns a file in the run.
func (r *Run) Text(name string) string {
	r.t.Helper()
	text, err := os.ReadFile(r.Path(name))
	r.must(err)
	return string(text)
}

// Read returns a JSON file in the run.
func (r *Run) Read(name string) (o Object) {
	r.t.Helper()
	r.must(json.Unmarshal([]byte(r.Text(name)), &o))
	return o
}

// Edit sets fields of a JSON file, which it creates if need be.
func (r *Run) Edit(name string, changes ...Object) {
	r.t.Helper()
	o := Object{}
	if _, err := os.Stat(r.Path(name)); err == nil {
		o = r.Read(name)
	}
	for _, c := range changes {
		maps.Copy(o, c)
	}
	r.must(atomicfile.WriteJSON(r.Path(name), o))
}
