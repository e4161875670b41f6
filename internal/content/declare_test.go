package content

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/mind/role/schema"
)

func TestDeclare(t *testing.T) {
	for _, tt := range []struct{ rule, before, after string }{
		{"no file", "", "{\n  \"Plugins\": [\n    NEW\n  ]\n}\n"},
		{"a comment stays with its line", "{\n\t\"Bases\": [] // a, b\n}", "{\n\t\"Bases\": [], // a, b\n\t\"Plugins\": [\n\t\tNEW\n\t]\n}"},
		{"trailing commas go on", "{\"plugins\": [\n   \"A\" /* , */,\n]}", "{\"plugins\": [\n   \"A\" /* , */,\n   NEW,\n]}"},
		{"a mark and line ends stay", "\uFEFF{\r\n \"Plugins\": [\"é\"]\r\n}", "\uFEFF{\r\n \"Plugins\": [\"é\",\r\n  NEW\r\n ]\r\n}"},
		{"null is no list", "{\"Plugins\": null} // end", "{\"Plugins\": [\n  NEW\n]} // end"},
		{"a list of comments", "{\"Plugins\": [ // none\n]}", "{\"Plugins\": [ // none\n  NEW\n]}"},
		{"bad JSON is refused", "{\"Plugins\": [", ""},
		{"so is another type", "{\"Plugins\": 3}", ""},
		{"so is UTF-16", "\xff\xfe{\x00}\x00", ""},
	} {
		got, err := Declare(tt.before, []PluginType{{schema.Sensor, "Tired"}})
		if want := strings.Replace(tt.after, "NEW", `{ "Type": "Tired", "Kind": "Sensor" }`, 1); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", tt.rule, got, err, want)
		}
	}
}
