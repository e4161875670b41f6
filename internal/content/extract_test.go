package content

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAnExtractHasEverySort(t *testing.T) {
	names, _ := filepath.Glob(filepath.Join("..", "*", "*.go"))
	sorts := 0
	for _, name := range names {
		code, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`Sort\{.*"(Server/[^"]+)"`).FindAllSubmatch(code, -1) {
			sorts++
			if !slices.ContainsFunc(slices.Concat(readFolders, listedFolders), func(f string) bool { return strings.HasPrefix(string(match[1])+"/", f+"/") }) {
				t.Errorf("an extract lacks %s", match[1])
			}
		}
	}
	if sorts == 0 {
		t.Error("no sorts were found")
	}
}
