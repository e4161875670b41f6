package diag

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func spanOf(f *File, text string) Span {
	at := strings.Index(f.Text, text)
	return Span{f, int32(at), int32(at + len(text))}
}

func wolfLog() *Log {
	f := &File{Path: "Roles/Wolf Black.json", Text: "{\n  \"Type\": \"Variant\",\n  \"Reference\": \"Template_Predator\",\n\n  \"Modify\": {\n    \"VeiwRange\": 10,\n"}
	log := new(Log)
	log.Error(UnknownParameter, spanOf(f, `"VeiwRange"`), "Template_Predator has no parameter %q", "VeiwRange").
		Suggest("VeiwRange", []string{"HearingRange", "ViewRange"}).
		Note(spanOf(f, `"Template_Predator"`), "Wolf_Black inherits from it here")
	return log
}

func TestTextPointsExplainsAndOffersTheFix(t *testing.T) {
	const want = `Roles/Wolf Black.json:6:5: error: Template_Predator has no parameter "VeiwRange" [unknown-parameter]
  6 |     "VeiwRange": 10,
    |     ^^^^^^^^^^^ did you mean "ViewRange"?
Roles/Wolf Black.json:3:16: note: Wolf_Black inherits from it here`
	if got := wolfLog().Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	var coloured strings.Builder
	if err := WriteText(&coloured, wolfLog().Sorted(), true); err != nil || !strings.Contains(coloured.String(), "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("in colour: %q, %v", coloured.String(), err)
	}
}

func TestExcerpts(t *testing.T) {
	r := strings.Repeat
	for _, tt := range []struct{ rule, text, marked, place, line, carets string }{
		{"columns count characters", "éé x", "x", "1:4", "éé x", "   ^"},
		{"a tab is four spaces", "\tx", "x", "1:2", "    x", "    ^"},
		{"CRLF is not shown", "a\r\nx y\r\n", "x", "2:1", "x y", "^"},
		{"only a span's first line is shown", "a {\n}", "{\n}", "1:3", "a {", "  ^"},
		{"control characters are replaced", "\x1bx", "x", "1:2", "\uFFFDx", " ^"},
		{"a long line is cut", r("a", 999) + "x" + r("b", 999), "x", "1:1000", "..." + r("a", 40) + "x" + r("b", 40) + "...", r(" ", 43) + "^"},
		{"a long span is cut", r("x", 999), r("x", 999), "1:1", r("x", 80) + "...", r("^", 80)},
	} {
		var log Log
		log.Error(Syntax, spanOf(&File{Path: "f", Text: tt.text}, tt.marked), "m")
		want := fmt.Sprintf("f:%s: error: m [syntax]\n  %c | %s\n    | %s", tt.place, tt.place[0], tt.line, tt.carets)
		if got := log.Err().Error(); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", tt.rule, got, want)
		}
	}
}

func TestAFaultWithoutAPlace(t *testing.T) {
	var log Log
	log.Error(NeedsBase, Span{}, "m").Help("h")
	if got, want := log.Err().Error(), "error: m [needs-base]\n  h"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatALogKeeps(t *testing.T) {
	a, b, base := &File{Path: "a", Text: "xyz"}, &File{Path: "b", Text: "xyz"}, &File{Path: "c", Text: "xyz", Base: true}
	var log Log
	log.Warn(BadValue, spanOf(b, "x"), "later file")
	if log.Err() != nil {
		t.Error("a warning is no failure")
	}
	for range 2 {
		log.Error(BadValue, spanOf(a, "z"), "repeated").Note(spanOf(b, "y"), "note")
	}
	log.Warn(BadValue, spanOf(a, "z"), "outranked by the error")
	log.Warn(BadValue, spanOf(a, "x"), "earlier place")
	log.Warn(BadValue, spanOf(base, "x"), "not the user's to mend")
	log.Error(BadValue, spanOf(base, "y"), "error in a base")
	var got []string
	for _, d := range log.Sorted() {
		got = append(got, d.Message+strings.Repeat("+", len(d.Notes)))
	}
	if want := []string{"earlier place", "repeated+", "later file", "error in a base"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if log.Raised() != 3 || len(log.Since(log.Len()-1)) != 1 {
		t.Errorf("Raised = %d, want 3, repeats included", log.Raised())
	}
}

func TestFaultsPastTheLimitAreSummedUp(t *testing.T) {
	var log Log
	at := spanOf(&File{Text: "x"}, "x")
	for _, tt := range []struct{ faults, want int }{{MaxPerFile, MaxPerFile}, {1, MaxPerFile}, {2 * MaxPerFile, MaxPerFile + 1}} {
		for i := range tt.faults {
			log.Error(BadValue, at, "%d", i)
		}
		if log.Len() != tt.want {
			t.Fatalf("after %d faults, Len = %d, want %d", tt.faults, log.Len(), tt.want)
		}
	}
	if got := log.Since(MaxPerFile)[0].Message; got != "this file has more than 1000 faults; further errors are not listed" {
		t.Errorf("summary: %s", got)
	}
}

func sameJSON(t *testing.T, got, want string) {
	t.Helper()
	var a, b any
	if json.Unmarshal([]byte(got), &a) != nil || json.Unmarshal([]byte(want), &b) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestJSON(t *testing.T) {
	for want, list := range map[string][]Diagnostic{
		`{"roles": 3, "errors": 0, "warnings": 0, "diagnostics": []}`: nil,
		`{"roles": 3, "errors": 1, "warnings": 0, "diagnostics": [{"severity": "error", "code": "unknown-parameter",
		  "file": "Roles/Wolf Black.json", "line": 6, "column": 5, "hint": "did you mean \"ViewRange\"?",
		  "message": "Template_Predator has no parameter \"VeiwRange\"; did you mean \"ViewRange\"?",
		  "notes": [{"file": "Roles/Wolf Black.json", "line": 3, "column": 16, "message": "Wolf_Black inherits from it here"}]}]}`: wolfLog().Sorted(),
	} {
		var out strings.Builder
		if err := WriteJSON(&out, list, 3); err != nil {
			t.Fatal(err)
		}
		sameJSON(t, out.String(), want)
	}
}

func TestSARIF(t *testing.T) {
	var out strings.Builder
	if err := WriteSARIF(&out, append(wolfLog().Sorted(), Diagnostic{Code: UnknownParameter, Message: "nowhere"})); err != nil {
		t.Fatal(err)
	}
	sameJSON(t, out.String(), `{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{
	  "tool": {"driver": {"name": "throng", "rules": [{"id": "unknown-parameter"}]}}, "columnKind": "unicodeCodePoints",
	  "results": [{"ruleId": "unknown-parameter", "level": "error",
	    "message": {"text": "Template_Predator has no parameter \"VeiwRange\"; did you mean \"ViewRange\"?"},
	    "locations": [{"physicalLocation": {"artifactLocation": {"uri": "Roles/Wolf%20Black.json"},
	      "region": {"startLine": 6, "startColumn": 5, "endLine": 6, "endColumn": 16}}}],
	    "relatedLocations": [{"id": 0, "message": {"text": "Wolf_Black inherits from it here"},
	      "physicalLocation": {"artifactLocation": {"uri": "Roles/Wolf%20Black.json"},
	      "region": {"startLine": 3, "startColumn": 16, "endLine": 3, "endColumn": 35}}}]},
	    {"ruleId": "unknown-parameter", "level": "warning", "message": {"text": "nowhere"}}]}]}`)

	out.Reset()
	absolute := Span{File: &File{Path: filepath.Join(t.TempDir(), "a.json")}}
	if err := WriteSARIF(&out, []Diagnostic{{Span: absolute}}); err != nil || !strings.Contains(out.String(), `"uri": "file:///`) {
		t.Errorf("an absolute path is no file URI: %s, %v", out.String(), err)
	}
}

func TestWords(t *testing.T) {
	known := []string{"Ranges", "Range", "Timer", "X"}
	for _, tt := range []struct{ rule, got, want string }{
		{"the nearest name wins", Closest("Rnge", known), "Range"},
		{"letter case costs nothing", Closest("TIMER", known), "Timer"},
		{"a far name is no slip", Closest("Velocity", known), ""},
		{"one letter is no slip for another", Closest("Y", known), ""},
		{"Within takes any letter case", Within("TIMER", known, 0), "Timer"},
		{"Within keeps to its edits", Within("Tamar", known, 1), ""},
		{"one choice stands alone", Either(known[:1]), "Ranges"},
		{"the last choice follows or", Either(known[1:]), "Range, Timer or X"},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.rule, tt.got, tt.want)
		}
	}
}
