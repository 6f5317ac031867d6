package textfile

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func describe(t *testing.T, r io.Reader) (text string) {
	err := Lines("f", r, func(l Line) error {
		text += fmt.Sprintf("%d:%.8s/%d/%v ", l.Number, l.Text, len(l.Text), l.Err)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSavedForms(t *testing.T) {
	const clean = "é\n\nb\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, "\ufeff" + clean, utf16, "é\r\n \r\nb"} {
		if got := describe(t, strings.NewReader(text)); got != "1:é/2/<nil> 3:b/1/<nil> " {
			t.Errorf("%q: %s", text, got)
		}
		path := filepath.Join(t.TempDir(), "f")
		os.WriteFile(path, []byte(text), 0o666)
		if got, err := Read(path); !strings.HasPrefix(string(got), "é") {
			t.Errorf("Read of %q: %q, %v", text, got, err)
		}
	}
}

func TestBadLinesDoNotEndTheReading(t *testing.T) {
	text := "caf\xe9\n" + strings.Repeat("a", MaxLine+1) + "\n" + strings.Repeat("b", 1e5) + "\nc\x00"
	want := fmt.Sprintf("1:/0/%v 2:/0/%v 3:bbbbbbbb/100000/<nil> 4:/0/%[1]v ", errEncoding, errLongLine)
	if got := describe(t, strings.NewReader(text)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestLinesAreTheSameHoweverTheyArrive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text, want strings.Builder
	for n := 1; n <= 300; n++ {
		line := strings.Repeat(string(rune('a'+n%26)), 1+random.IntN(1<<random.IntN(17)))
		text.WriteString(line + "\n")
		fmt.Fprintf(&want, "%d:%.8s/%d/<nil> ", n, line, len(line))
	}
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
		if describe(t, wrap(strings.NewReader(text.String()))) != want.String() {
			t.Error("the lines differ")
		}
	}
	broken := io.MultiReader(strings.NewReader("one\ntw"), iotest.ErrReader(io.ErrClosedPipe))
	if err := Lines("f", broken, func(Line) error { return nil }); err == nil || !strings.HasPrefix(err.Error(), "f:2: ") {
		t.Errorf("a failed read gave %v", err)
	}
}
