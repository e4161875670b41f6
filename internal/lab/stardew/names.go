package stardew

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	oddLetters = regexp.MustCompile(`[^\pL\pN\pM._-]+`)
	devices    = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)($|\.)`) // no file on Windows can be called so
	separators = strings.NewReplacer(".", "", "_", "", "-", "")
)

// slug makes a name fit for an id and for a file. Most are as they stand.
func slug(name string) string {
	const most = 100 // bytes, which leaves room for the rest of an id
	name = oddLetters.ReplaceAllString(strings.NewReplacer("{", "", "}", "").Replace(name), "_")
	name = strings.Trim(strings.ToValidUTF8(name[:min(len(name), most)], ""), "._")
	if devices.MatchString(name) {
		return "_" + name
	}
	return cmp.Or(name, "unnamed")
}

// slugs hands out slugs that differ by more than letter case and separators.
type slugs struct{ count map[string]int }

func (s *slugs) of(name string) string {
	if s.count == nil {
		s.count = map[string]int{}
	}
	for name = slug(name); ; {
		key := fold(separators.Replace(name))
		if s.count[key]++; s.count[key] == 1 {
			return name
		}
		name = fmt.Sprint(name, "-v", s.count[key])
	}
}
