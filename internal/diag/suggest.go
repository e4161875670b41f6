package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the known name that written is most likely a slip for, or "".
func Closest(written string, known []string) string {
	return Within(written, known, min(max(2, len(written)/3), len(written)-1, 5))
}

// Within returns the known name nearest to written, if it takes at most the
// given number of edits to get there, else "". Letter case is no edit.
func Within(written string, known []string, edits int) string {
	best, lower := "", strings.ToLower(written)
	edits = max(edits, 0)
	for _, name := range known {
		if name == written || len(name) > len(written)+edits || len(written) > len(name)+edits {
			continue
		}
		if d := levenshtein.ComputeDistance(lower, strings.ToLower(name)); d < edits || d == edits && best == "" {
			best, edits = name, d
		}
	}
	return best
}

// Either joins words as "a, b or c".
func Either(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
