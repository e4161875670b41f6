package prose

import (
	"fmt"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	list := []string{"a", "b", "c", "d"}
	for _, tt := range []struct{ rule, got, want string }{
		{"one is singular", Count(1, "role"), "1 role"},
		{"none is plural", Count(0, "role"), "0 roles"},
		{"a half rounds away from zero", Round(0.25, 1), "0.3"},
		{"zeros at the end go", Round(2.999, 2), "3"},
		{"zero has no sign", Round(-0.01, 1), "0"},
		{"a huge number stays short", Round(1e308, 2), "1e+308"},
		{"a cut counts the rest", strings.Join(Cut(list, 2), "|"), "a|b|and 2 more"},
		{"a cut leaves the list alone", strings.Join(list, ""), "abcd"},
		{"a list that fits is whole", First(list, 4), "a, b, c, d"},
		{"First keeps to its limit", First(list, 3), "a, b, c and 1 more"},
		{"Few names a last one", Few(list, 3), "a, b, c, d"},
		{"but not two", Few(list, 2), "a, b and 2 more"},
		{"a text is cut between characters", Shorten("größer", 3), "grö..."},
		{"any letter can be a capital", Title("öl_händler"), "Öl Händler"},
		{"nothing has no capital", Capital(""), ""},
		{"a name is found in any case", fmt.Sprint(Index(list, "C"), Has(list, "e")), "2 false"},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.rule, tt.got, tt.want)
		}
	}
}
