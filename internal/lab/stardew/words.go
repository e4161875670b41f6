package stardew

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// word is a piece of a plan, with its place in the file.
type word struct {
	text     string // without its quotes
	at       diag.Span
	quoted   bool
	unclosed bool
}

func (w word) is(keyword string) bool { return !w.quoted && strings.EqualFold(w.text, keyword) }

func (w word) number() (int, bool) {
	n, err := strconv.Atoi(w.text)
	return n, err == nil && !w.quoted
}

// numeric reports whether the word was meant as a number, even if it is none.
func (w word) numeric() bool {
	rest := strings.TrimLeft(w.text, "+-.")
	return !w.quoted && rest != "" && rest[0] >= '0' && rest[0] <= '9'
}

func (w word) hasToken() bool { return !w.quoted && hasToken(w.text) }

func hasToken(text string) bool { return strings.Contains(text, "{{") }

// part is the words between two slashes: a stop or a command. It is never empty.
type part []word

func (p part) span() diag.Span {
	return diag.Span{File: p[0].at.File, Start: p[0].at.Start, End: p[len(p)-1].at.End}
}

// maxPlan is the most bytes that one plan has.
const maxPlan = 64 << 10

// split cuts a plan at its slashes and spaces, but not within quotes or a {{token}}.
func split(v *jsondoc.Value) (parts []part) {
	text, offsets := v.Str, offsetsOf(v)
	var current part
	for i := 0; i <= len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if i == len(text) || r == '/' {
			if current != nil {
				parts, current = append(parts, current), nil
			}
			i++
			continue
		} else if unicode.IsSpace(r) {
			i += size
			continue
		}
		w, length := firstWord(text[i:])
		w.at = diag.Span{File: v.Span.File, Start: offsets[i], End: offsets[i+length]}
		current, i = append(current, w), i+length
	}
	return parts
}

func endsWord(r rune) bool { return r == '/' || unicode.IsSpace(r) }

func firstWord(text string) (w word, length int) {
	if text[0] == '"' {
		inside, rest, closed := strings.Cut(text[1:], `"`)
		// A quote with a word right behind it opens a later stop's dialogue.
		if next, _ := utf8.DecodeRuneInString(rest); closed && (rest == "" || endsWord(next)) {
			return word{text: inside, quoted: true}, len(inside) + 2
		}
		inside, _, _ = strings.Cut(text, "/")
		return word{text: inside, unclosed: true}, len(inside)
	}
	depth := 0
	for length < len(text) {
		r, size := utf8.DecodeRuneInString(text[length:])
		if strings.HasPrefix(text[length:], "{{") {
			depth, size = depth+1, 2
		} else if strings.HasPrefix(text[length:], "}}") && depth > 0 {
			depth, size = depth-1, 2
		} else if depth == 0 && endsWord(r) {
			break
		}
		length += size
	}
	return word{text: text[:length], unclosed: depth > 0 || strings.Count(text[:length], `"`)%2 == 1}, length
}

// offsetsOf tells where in the file each byte of a string stands, and where its end does. Escapes make the two differ.
func offsetsOf(v *jsondoc.Value) []int32 {
	offsets, raw, at, end := make([]int32, 0, len(v.Str)+1), v.Span.File.Text, v.Span.Start+1, v.Span.End-1
	for _, r := range v.Str {
		size := utf8.RuneLen(r)
		for range size {
			offsets = append(offsets, at)
		}
		switch {
		case raw[at] != '\\':
		case raw[at+1] != 'u':
			size = 2
		case r > 0xFFFF:
			size = 12
		default:
			size = 6
		}
		at = min(at+int32(size), end)
	}
	return append(offsets, end)
}
