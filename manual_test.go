package throng_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	link      = regexp.MustCompile(`\]\(([^)#\s:]*)(?:#([^)\s]*))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	notInName = regexp.MustCompile(`[^\pL\d _-]`)
)

func TestEveryLinkOfTheManualLeadsSomewhereAndEveryPageIsReached(t *testing.T) {
	read := func(page string) string { return codeBlock.ReplaceAllString(string(must(os.ReadFile(page))), "") }
	reached := []string{"README.md"}
	for i := 0; i < len(reached); i++ {
		page := reached[i]
		for _, l := range link.FindAllStringSubmatch(read(page), -1) {
			target := filepath.Join(filepath.Dir(page), l[1])
			if l[1] == "" {
				target = page
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", page, l[1])
				continue
			} else if filepath.Ext(target) == ".md" && !slices.Contains(reached, target) {
				reached = append(reached, target)
			}
			isIt := func(h []string) bool {
				return strings.ReplaceAll(notInName.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == l[2]
			}
			if l[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(target), -1), isIt) {
				t.Errorf("%s links to #%s, which %s lacks", page, l[2], target)
			}
		}
	}
	for _, page := range slices.Concat(must(filepath.Glob("docs/*.md")), must(filepath.Glob("docs/*/*.md"))) {
		if !slices.Contains(reached, page) {
			t.Errorf("no link leads to %s", page)
		}
	}
}
