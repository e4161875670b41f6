package draft

import (
	"reflect"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

func TestWhatIsMissingIsMadeUpFor(t *testing.T) {
	for _, tt := range []struct{ rule, text, want string }{
		{"brackets at the end", `{"a": [1, {"b": 2`, `{"a":[1,{"b":2,},],}`},
		{"a comma", `{"a": 1 "b": 2}`, `{"a":1,"b":2,}`},
		{"a value", `{"a": "b": 2}`, `{"b":2,}`},
		{"a closing quote", `{"a": "x, "b": 2}`, `{"b":2,}`},
		{"a list's bracket before a key", `{"a": [1, "b": 2}`, `{"a":[1,],"b":2,}`},
		{"a brace, by the indentation", "{\n  \"a\": {\n    \"b\": 1,\n  \"c\": 2\n}", "{\n\"a\":{\n\"b\":1,},\n\"c\":2,}"},
		{"nothing, among comments", "{/* } */ \"a\": 1, // ]\n}", `{"a":1,}`},
	} {
		if got := Mend(Parse(tt.text)); got != tt.want {
			t.Errorf("%s: got %q", tt.rule, got)
		}
	}
}

// Any text is read, and sound JSON as jsondoc reads it.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, true, null, "x\"y"], /* c */ "b": {},}`, `{"a`, `[[{]}`, `{"a" 1, : "b": }`, "\"\\", "/*", strings.Repeat("[", 300)} {
		f.Add(seed, len(seed)/2)
	}
	f.Fuzz(func(t *testing.T, text string, cursor int) {
		text = strings.ToValidUTF8(text, "?")
		if _, typed := ParseAt(text, min(cursor, len(text))); typed != nil && (typed.Start > cursor || typed.End > len(text)) {
			t.Errorf("what is typed at %d lies from %d to %d", cursor, typed.Start, typed.End)
		}
		read := func(text string) *jsondoc.Value { return jsondoc.Parse(&diag.File{Text: text}, new(diag.Log)) }
		root := Parse(text)
		if sound := read(text); sound != nil && !reflect.DeepEqual(read(Mend(root)).Plain(), sound.Plain()) {
			t.Errorf("it mends to %s", Mend(root))
		}
	})
}
