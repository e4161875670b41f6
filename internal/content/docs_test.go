package content_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestManualListsEveryCode(t *testing.T) {
	found := func(path, pattern string) (names []string) {
		text, err := os.ReadFile(filepath.FromSlash(path))
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
		slices.Sort(names)
		return names
	}
	codes := found("../diag/codes.go", `Code += "(.+?)"`)
	listed := found("../../docs/diagnostics.md", "(?m)^\\| `([a-z-]+)` \\| (?:error|warning|both) \\|")
	if len(codes) == 0 || !slices.Equal(codes, listed) {
		t.Errorf("the codes are\n%v\nand the manual lists\n%v", codes, listed)
	}
}
