package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAppend(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	for _, text := range []string{"one\n", "two\n"} {
		if err := Append(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); string(got) != "one\ntwo\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWriteJSONLeavesAnEqualFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file.json")
	write := func(text string) os.FileInfo {
		if err := WriteJSON(path, []string{text}); err != nil {
			t.Fatal(err)
		}
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	if first := write("a"); !os.SameFile(first, write("a")) {
		t.Error("an equal file was replaced")
	}
	write("<b>")
	if got, err := os.ReadFile(path); string(got) != "[\n  \"<b>\"\n]\n" {
		t.Errorf("got %q, %v", got, err)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestPrivateFileStaysPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	for _, write := range []func(string, []byte) error{Write, WriteSynced} {
		if err := write(path, []byte("text")); err != nil {
			t.Fatal(err)
		}
		if after, _ := os.Stat(path); after.Mode() != before.Mode() {
			t.Fatalf("the mode went from %v to %v", before.Mode(), after.Mode())
		}
	}
}
