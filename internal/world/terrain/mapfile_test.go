package terrain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

func readMap(t *testing.T, text string) (*Terrain, error) {
	t.Helper()
	var log diag.Log
	root := jsondoc.Parse(&diag.File{Text: text}, &log)
	must(t, log.Err())
	land := ReadMap(root, &log)
	return land, log.Err()
}

func mustMap(t *testing.T, text string) *Terrain {
	t.Helper()
	land, err := readMap(t, text)
	must(t, err)
	return land
}

func TestTheManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "maps.md"))
	must(t, err)
	_, rest, _ := strings.Cut(string(page), "```jsonc")
	example, _, _ := strings.Cut(rest, "```")
	land := mustMap(t, example)
	for c, want := range map[geom.Cell]string{
		cell(-3, 0, -1): "Hay", cell(-3, 3, -1): "Soil_Grass", cell(-2, 1, 0): "", cell(-2, 2, 0): "Wood_Planks",
		cell(3, 1, -2): "Wood_Fence", cell(-4, -1, 1): "Soil_Pathway", cell(3, -3, 1): "Water",
	} {
		if got := land.At(c).Name; got != want {
			t.Errorf("the example has %q at %v, want %q", got, c, want)
		}
	}
	for key, c := range standardLegend("") {
		if len(c.Stack) > 0 && c.Stack[0] != "" && !strings.Contains(rest, "| `"+string(key)+"` |") {
			t.Errorf("the manual lacks the character %c", key)
		}
	}
	for _, b := range standardBlocks() {
		if b.Name != "" && !strings.Contains(rest, "| `"+b.Name+"` |") {
			t.Errorf("the manual lacks the block %s", b.Name)
		}
	}
}

func TestMapRules(t *testing.T) {
	sand := Block{Name: "Sand", Solid: true}
	for _, tt := range []struct {
		rule, text string
		at         geom.Cell
		want       Block
	}{
		{"an empty map is grass", `{}`, cell(9, -1, 9), Grass},
		{"digits pile up the ground", `{"ground": "Sand", "rows": ["2"]}`, cell(0, 1, 0), sand},
		{"scale widens a character", `{"Scale": 3, "Rows": [".h"]}`, cell(5, 0, 2), hay},
		{"but does not raise it", `{"Scale": 3, "Rows": [".h"]}`, cell(5, 1, 2), Block{}},
		{"heights add up", `{"Origin": [0, 2, 0], "Floors": [{"Y": 3, "Rows": ["h"]}]}`, cell(0, 5, 0), hay},
		{"a key is a character, not a byte", `{"Legend": [{"Key": "é", "Stack": ["Sand"]}], "Rows": ["éh"]}`, cell(1, 0, 0), hay},
		{"a stack may have gaps", `{"Legend": [{"Key": "#", "Stack": ["", "Sand"]}], "Rows": ["#"]}`, cell(0, 0, 0), Block{}},
		{"fills come last", `{"Fill": [{"From": [1, 1, 1], "To": [0, 0, 0], "Block": "AIR"}], "Rows": ["#"]}`, cell(0, 0, 0), Block{}},
		{"water is not solid", `{"Blocks": [{"Name": "Hay", "Water": true}], "Rows": ["h"]}`, cell(0, 0, 0), Block{Name: "Hay", Water: true}},
	} {
		if got := mustMap(t, tt.text).At(tt.at); got != tt.want {
			t.Errorf("%s: got %+v, want %+v", tt.rule, got, tt.want)
		}
	}
}

func TestMapErrors(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{`{"Row": []}`, `did you mean "Rows"?`},
		{`{"Rows": ["..?"]}`, "1:11: error: the legend has no '?', which is character 3 of this row"},
		{`{"Legend": [{"Key": "ab"}]}`, "a legend's Key is one character"},
		{`{"Ground": "Water"}`, `the ground must be a solid block, and "Water" is not`},
		{`{"Ground": "Ice", "Blocks": [{"Name": "Ice", "Solid": true, "Water": true}]}`, "1:55: error: Ice is water, so it cannot be solid"},
		{`{"Blocks": [{"Name": "Sun", "Light": 16}]}`, "Light must be at most 15"},
		{`{"Scale": 0}`, "Scale must be at least 1"},
		{`{"Origin": [0, 0, 1000001]}`, "must be at most 1000000"},
		{`{"Fill": [{"From": [0, 0, 0], "Block": "a"}]}`, `needs "To"`},
		{`{"Fill": [{"From": [0, 0, 0], "To": [1000000, 1000000, 1000000], "Block": "a"}]}`, "the limit of 67108864 blocks [limit]"},
		{`{"Fill": [{"From": [0, 0, 0], "To": [8000, 0, 8000], "Block": "a"}]}`, "131,072 chunks of 16 blocks a side [limit]"},
	} {
		if land, err := readMap(t, tt.text); land != nil || err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.text, err, tt.want)
		}
	}
}
