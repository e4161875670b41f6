package jsondoc

import (
	"testing"

	"github.com/throng/throng/internal/diag"
)

type herd struct {
	Source
	Role  Name    `check:"required"`
	Count int     `check:"min=1,max=9"`
	Speed float64 `check:"above=0"`
	Tame  *bool
	At    [2]int
	Young []struct{ Name string }
	Extra *Value
}

func TestDecodeFills(t *testing.T) {
	v, log := parse(`{"role": "Sheep", "COUNT": 9, "Speed": null, "Tame": false, "At": [1, -2],
		"Young": [{"Name": "a"}], "Extra": [{}], "$Editor": 1, "comment": "in any letter case"}`)
	got := herd{Speed: 3}
	if !Decode(v, &got, log, diag.Error) {
		t.Fatal(log.Err())
	}
	if got.Role.Text != "Sheep" || got.Count != 9 || got.Speed != 3 || *got.Tame || got.At != [2]int{1, -2} ||
		got.Young[0].Name != "a" || got.Extra.Kind != Array {
		t.Errorf("got %+v", got)
	}
	if !got.Has("Count") || got.Has("Speed") || got.Keys() != 7 || got.Span("Role") != got.Role.Span || got.Span("Speed") != v.Span {
		t.Errorf("the source has %d keys, Role at %v and Speed at %v", got.Keys(), got.Span("Role"), got.Span("Speed"))
	}
}

func TestDecodeRefuses(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{`[]`, "1:1 the file must be an object, not a list"},
		{`{"Role": null}`, `1:1 the file needs "Role"`},
		{`{"Role": 1, "Tame": "no"}`, "1:10 Role must be text, not the number 1\n1:21 Tame must be true or false, not the text \"no\""},
		{`{"Role": "", "Count": 0}`, "1:23 Count must be at least 1, not 0"},
		{`{"Role": "", "Count": 10}`, "1:23 Count must be at most 9, not 10"},
		{`{"Role": "", "Speed": 0}`, "1:23 Speed must be above 0, not 0"},
		{`{"Role": "", "Count": 1.5}`, "1:23 Count must be a whole number of up to 15 digits, not 1.5"},
		{`{"Role": "", "At": [1]}`, "1:20 At must have 2 entries, not 1"},
		{`{"Role": "", "At": [1, 1e30]}`, "1:24 an entry of At must be a whole number of up to 15 digits, not 1e+30"},
		{`{"Role": "", "Cuont": 1}`, `1:14 the file has no key "Cuont"; did you mean "Count"?`},
		{`{"Role": "", "Young": [{"Weight": 1}]}`, `1:25 an entry of Young has no key "Weight"; its keys are Name`},
		{`{"Role": "", "role": ""}`, `1:14 "role" is given twice, in different letter case`},
	} {
		if v, log := parse(tt.text); Decode(v, new(herd), log, diag.Error) || faults(log) != tt.want {
			t.Errorf("%s: got %q, want %q", tt.text, faults(log), tt.want)
		}
	}
}

func TestAnUnknownKeyMayOnlyWarn(t *testing.T) {
	if v, log := parse(`{"Role": "", "New": 1}`); !Decode(v, new(herd), log, diag.Warning) || log.Len() != 1 {
		t.Errorf("got %q", faults(log))
	}
}
