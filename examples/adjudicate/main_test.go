package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bfcl/bfcl/examples/internal/cli"
	"github.com/bfcl/bfcl/internal/rubrictest"
	"github.com/bfcl/bfcl/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func command(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = cli.Exit("adjudicate", &errs, run(t.Context(), &out, &errs, args))
	return code, out.String(), errs.String()
}

func on(files *rubrictest.Run, command string, more ...string) []string {
	return append([]string{command, "--run-dir", files.Dir, "--corpus", files.Corpus}, more...)
}

func TestCommands(t *testing.T) {
	files := rubrictest.New(t, 2, "a")
	verdicts := func(name, text string) []string { return on(files, "ingest", "--verdicts", files.Write(name, text)) }
	first := verdicts("first.yml", "- {competitor_id: a, corpus_id: Q0, score: 1, adjudicator: p}")
	for _, tc := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{nil, 2, "", "want one of these commands"},
		{[]string{"-h"}, 0, "", "Usage:"},
		{[]string{"scores"}, 2, "", "want one of these commands"},
		{[]string{"score", "--corpus", files.Corpus}, 2, "", "--run-dir"},
		{on(files, "ingest"), 2, "", "needs --verdicts"},
		{on(files, "score"), 0, `"queued_for_adjudication_cells": 2`, ""},
		{verdicts("bad.yml", "- {competitor_id: a, corpus_id: Q0, score: 1}\n- {competitor_id: a, corpus_id: Q9, score: 1}"), 2, "", `bad.yml:2 (entry 2): "a"/"Q9": no such cell`},
		{first, 0, `"verdicts_applied": 1`, ""},
		{verdicts("second.yml", "- {competitor_id: a, corpus_id: Q0, score: 0, adjudicator: q}"), 0, `"kappa": 0`, ""},
		{first, 0, `"verdicts_applied": 0`, "another verdict overrules it"},
	} {
		code, stdout, stderr := command(t, tc.args...)
		if code != tc.code || !strings.Contains(stdout, tc.stdout) || !strings.Contains(stderr, tc.stderr) {
			t.Errorf("%q: exit %d\n%s%s", tc.args, code, stdout, stderr)
		}
	}
}

func TestReferenceOutput(t *testing.T) {
	shared := &rubrictest.Run{Dir: filepath.Join(testenv.Shared(t), "adjudication")}
	files := rubrictest.New(t, 0)
	files.Corpus = shared.Path("corpus.yml")
	must(t, os.CopyFS(files.Dir, os.DirFS(shared.Path("run"))))
	for _, step := range []struct {
		name string
		args []string
	}{
		{"1_score", on(files, "score")},
		{"2_ingest", on(files, "ingest", "--verdicts", shared.Path("verdicts.yml"))},
		{"3_score_again", on(files, "score")},
	} {
		var want struct {
			Stdout any
			Files  map[string]any
		}
		text, err := os.ReadFile(shared.Path("expected_" + step.name + ".json"))
		must(t, err)
		must(t, json.Unmarshal(text, &want))
		code, stdout, stderr := command(t, append(step.args, "--schema", shared.Path("corpus.schema.json"))...)
		var summary any
		if err := json.Unmarshal([]byte(stdout), &summary); code != 0 || err != nil || len(want.Files) == 0 {
			t.Fatalf("%s: exit %d: %v: %s", step.name, code, err, stderr)
		}
		covers(t, step.name+" stdout", summary, want.Stdout)
		for name, content := range want.Files {
			covers(t, step.name+" "+name, files.Read(name), content)
		}
	}
}

// covers checks that got has all that want has. "*" matches anything.
func covers(t *testing.T, path string, got, want any) {
	gotObject, _ := got.(rubrictest.Object)
	gotList, _ := got.([]any)
	if object, ok := want.(rubrictest.Object); ok {
		for name, value := range object {
			if _, ok := gotObject[name]; !ok {
				t.Errorf("%s: %s is missing", path, name)
			}
			covers(t, path+"."+name, gotObject[name], value)
		}
	} else if list, ok := want.([]any); ok && gotList != nil && len(list) == len(gotList) {
		for i := range list {
			covers(t, path+"[]", gotList[i], list[i])
		}
	} else if want != "*" && !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", path, got, want)
	}
}
