package diag

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the known name that written is most likely a slip for, or "".
func Closest(written string, known []string) string {
	return nearest(written, known, min(max(2, len(written)/4), len(written)-1, 4), strings.ToLower)
}

// Suggestion returns `did you mean "x"?` for the [Closest] name, or "".
func Suggestion(written string, known []string) string {
	if closest := Closest(written, known); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return ""
}

// Afterthought is a [Suggestion] to end a message with: it begins with "; ", unless it is "".
func Afterthought(written string, known []string) string {
	if suggestion := Suggestion(written, known); suggestion != "" {
		return "; " + suggestion
	}
	return ""
}

// Within returns the known name that differs from written only in letter case
// or, failing that, the nearest that is at most some edits away, or "".
func Within(written string, known []string, edits int) string {
	return cmp.Or(nearest(written, known, 0, strings.ToLower), nearest(written, known, edits, strings.Clone))
}

func nearest(written string, known []string, edits int, fold func(string) string) (best string) {
	edits, folded := max(edits, 0), fold(written)
	for _, name := range known {
		if name == written || len(name) > len(written)+edits || len(written) > len(name)+edits {
			continue
		}
		if d := levenshtein.ComputeDistance(folded, fold(name)); d < edits || d == edits && best == "" {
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

// ErrNotFound says that the packs have nothing with an id. The noun and the id follow it in a message.
var ErrNotFound = errors.New("there is no")

// NotFound returns an [ErrNotFound] for an id that no file has named, with the closest that there is.
func NotFound(noun, id string, known []string) error {
	return fmt.Errorf("%w %s %q%s", ErrNotFound, noun, id, Afterthought(id, known))
}
