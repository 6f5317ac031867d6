package rubric

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bfcl/bfcl/internal/rubrictest"
	"github.com/bfcl/bfcl/internal/testenv"
)

const strictSchema = `{
  "properties": {"questions": {"items": {
    "required": ["id", "category"],
    "properties": {
      "id": {"type": "string", "pattern": "^[0-9.]+$"},
      "category": {"type": "string", "enum": ["concept", "applied"]},
      "python_version": {"oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
    }
  }}},
  "x-category-distribution": {"concept": 2, "applied": 0}
}`

const cleanCorpus = `questions:
- {id: "007", category: concept, python_version: "3.10", prompt: p, answer_key: "1.0"}
- {id: "1.10", category: concept, python_version: ["3.9", "3.10"], prompt: p, answer_key: "True"}
`

func TestCorpusAsPeopleTypeIt(t *testing.T) {
	files := rubrictest.New(t, 0)
	for _, schema := range []string{"", files.Write("schema.json", "\uFEFF"+strictSchema)} {
		want, err := loadCorpus(files.Write("clean.yml", cleanCorpus), schema)
		must(t, err)
		for name, text := range map[string]string{
			"unquoted.yml": strings.ReplaceAll(cleanCorpus, `"`, ""),
			"capitals.yml": strings.Replace(cleanCorpus, "concept", "CONCEPT", 1),
			"bare.yaml":    strings.TrimPrefix(cleanCorpus, "questions:\n"),
			"numbers.json": `[{"id":"007","category":"concept","python_version":3.10,"prompt":"p","answer_key":1.0},
				{"id":1.10,"category":"Concept ","python_version":[3.9,3.10],"prompt":"p","answer_key":"True"}]`,
		} {
			got, err := loadCorpus(files.Write(name, text), schema)
			if diff := cmp.Diff(want, got, cmp.AllowUnexported(question{})); err != nil || diff != "" {
				t.Errorf("%s: %v\n%s", name, err, diff)
			}
		}
	}
}

func TestBadCorpus(t *testing.T) {
	files := rubrictest.New(t, 0)
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCorpus) }
	for _, tc := range []struct {
		corpus, schema string
		want           []string
	}{
		{edit("1.10", "007"), strictSchema, []string{`c.yml:3: duplicate id "007", first used at line 2`}},
		{edit("007", "x", "concept", "trivia"), strictSchema, []string{`c.yml:2: at "/questions/0/id"`, `c.yml:3: at "/questions/1/category"`, `not "trivia"`}},
		{edit("concept", "applied"), strictSchema, []string{`"applied" has 2 questions`, `"concept" has 0 questions`}},
		{edit(`"True"`, `" "`), strictSchema, []string{"c.yml:3: the question has no answer_key"}},
		{"questions: []", strictSchema, []string{"c.yml:1: want a list of one or more questions"}},
		{cleanCorpus, `{"x-category-distribution": {"concept": -1}}`, []string{"s.json:1: x-category-distribution"}},
		{cleanCorpus, `{"type": 7}`, []string{"s.json: not a usable JSON Schema"}},
	} {
		_, err := loadCorpus(files.Write("c.yml", tc.corpus), files.Write("s.json", tc.schema))
		for _, want := range tc.want {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
}

func TestUpstreamCorpus(t *testing.T) {
	base := filepath.Join(testenv.Shared(t), "adjudication", "upstream_corpus")
	for _, schema := range []string{"", base + ".schema.json"} {
		if questions, err := loadCorpus(base+".yml", schema); len(questions) != 50 {
			t.Errorf("got %d questions: %v", len(questions), err)
		}
	}
}
