package jsondoc

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
)

func parse(text string) (*Value, *diag.Log) {
	log := new(diag.Log)
	return Parse(&diag.File{Text: text}, log), log
}

// faults gives a line for each diagnostic: its place and its message.
func faults(log *diag.Log) string {
	var lines []string
	for _, d := range log.Sorted() {
		line, column := d.Span.Position()
		lines = append(lines, fmt.Sprintf("%d:%d %s", line, column, d.WholeMessage()))
	}
	return strings.Join(lines, "\n")
}

func TestParse(t *testing.T) {
	deepest, brackets := strings.Repeat("[", MaxDepth)+strings.Repeat("]", MaxDepth), strings.Repeat("[", 300)
	for _, tt := range []struct{ rule, text, want, warning string }{
		{"comments go anywhere", "// a\n[/* b */ 1] // c", "[1]", ""},
		{"a comma may trail", `{"a": [true, null,],}`, `{"a": [true, null]}`, ""},
		{"escapes are read, in keys too", `{"\u0061": "\n//"}`, `{"a": "\n//"}`, ""},
		{"the last of two keys wins", `{"a": 1, "a": 2}`, `{"a": 2}`, `1:2 "a" is given again below, and only the last one counts`},
		{"remarks may repeat", `{"$C": 1, "$C": 2}`, `{"$C": 2}`, ""},
		{"256 levels are allowed", deepest, deepest, ""},
		{"brackets in text do not nest", `"\"` + brackets + `"`, `"\"` + brackets + `"`, ""},
		{"nor do those in comments", "/*/" + brackets + "*/ 1 //" + brackets, "1", ""},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			var want any
			if err := json.Unmarshal([]byte(tt.want), &want); err != nil {
				t.Fatal(err)
			}
			if v, log := parse(tt.text); v == nil || !reflect.DeepEqual(v.Plain(), want) || faults(log) != tt.warning {
				t.Errorf("got %+v and %q", v, faults(log))
			}
		})
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{" \n", "1:1 the file is empty"},
		{"{\"a\": [1\n\n", "1:9 the file ends too early; a bracket, quote or comment is still open"},
		{"[1 /* open", "1:4 the file ends too early"},
		{"{\r\n \"é\": 1 \"b\": 2}", "2:9 invalid character '\"' after object value (expecting ',' or '}'); is a comma or a bracket missing before this?"},
		{"['a']", "1:2 JSON has no quotation mark '"},
		{"[“a”]", "1:2 JSON has no quotation mark “"},
		{"[1,\u00a02]", "1:4 U+00A0 cannot stand outside quotes"},
		{"[1，2]", "1:3 U+FF0C '，' cannot stand outside quotes"},
		{`["C:\path"]`, "1:2 this text has a line break, a tab or a stray backslash in it"},
		{"[\n  True]", "2:3 True is not a JSON value; text needs quotes"},
		{"[.5]", "1:2 .5 is not a JSON value"},
		{"[1e999]", "1:2 this number is too large"},
		{"{} }", "1:4 invalid character '}' after top-level value"},
		{strings.Repeat("[", 1<<20), "1:257 the file nests deeper than the limit of 256 levels"},
	} {
		if v, log := parse(tt.text); v != nil || !strings.HasPrefix(faults(log), tt.want) {
			t.Errorf("%.20q: got %q, want %q", tt.text, faults(log), tt.want)
		}
	}
}

func TestADamagedFileIsReadOrReported(t *testing.T) {
	dice, pieces := rand.New(rand.NewPCG(1, 1)), strings.Split("{}[]\",:/*\\\n\r\x00\xffé1e-", "")
	for range 10000 {
		text := "{\"a\": [1.5, true, \"\\né\"], // c\n \"b\": {/* d */},}"
		for range 1 + dice.IntN(3) {
			at := dice.IntN(len(text))
			text = text[:at] + pieces[dice.IntN(len(pieces))] + text[min(len(text), at+dice.IntN(9)):]
		}
		v, log := parse(text)
		if err := log.Err(); (v == nil) != (err != nil) || err != nil && !strings.Contains(err.Error(), "[syntax]") {
			t.Fatalf("%q: got %v, %v", text, v, err)
		}
	}
}

func TestValues(t *testing.T) {
	v, _ := parse("{\n \"n\": 2, \"s\": \"x\", \"b\": true}")
	missing := v.Get("N").Get("deeper")
	for _, tt := range []struct {
		rule      string
		got, want any
	}{
		{"a value knows its place", v.Get("n").Span.String(), ":2:7"},
		{"and its key's", v.Get("n").KeySpan().String(), ":2:2"},
		{"what is there can be read", fmt.Sprint(v.Get("n").NumberOr(9), v.Get("s").Text(), v.Get("b").IsTrue()), "2xtrue"},
		{"what is missing too", fmt.Sprint(missing.NumberOr(9), missing.Text(), missing.IsTrue(), missing.List()), "9false []"},
		{"binary noise is hidden", FormatNumber(0.30000000000000004), "0.3"},
		{"whole numbers are written out", FormatNumber(1e14), "100000000000000"},
		{"0 has no sign", FormatNumber(math.Copysign(0, -1)), "0"},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %v, want %v", tt.rule, tt.got, tt.want)
		}
	}
}
