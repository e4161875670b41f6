package draft

import "strings"

// The tokens that are no punctuation.
const (
	quoted = '"'
	word   = 'w'
	last   = 0
)

type token struct {
	kind       byte
	start, end int
	open       bool // a text without its closing quote
	line       int
	indent     int  // of its line
	leads      bool // nothing stands before it on its line
}

type scanner struct {
	text   string
	cursor int
	tokens []token
	at     token // the line that is being read
	placed bool  // the cursor is in a token or a comment
}

// scan ends with a token of the kind last. A cursor between tokens becomes an empty word.
func scan(text string, cursor int) []token {
	s := scanner{text: text, cursor: cursor, at: token{leads: true}, placed: cursor < 0}
	for i := 0; ; {
		if !s.placed && i >= cursor && (i == len(text) || !inWord(text[i])) {
			s.add(word, i, i)
		}
		if i == len(text) {
			return append(s.tokens, token{kind: last, start: i, end: i, line: s.at.line})
		}
		i = s.next(i)
	}
}

func inWord(c byte) bool { return !strings.ContainsRune(" \t\r\n{}[]:,\"/", rune(c)) }

func (s *scanner) add(kind byte, start, end int) {
	t := s.at
	t.kind, t.start, t.end = kind, start, end
	s.tokens, s.at.leads = append(s.tokens, t), false
	s.placed = s.placed || kind == word && s.cursor <= end
}

// next reads what stands at an offset, and returns where that ends.
func (s *scanner) next(i int) (end int) {
	switch c, rest := s.text[i], s.text[i:]; {
	case c == '\n':
		s.at = token{line: s.at.line + 1, leads: true}
	case c == ' ' || c == '\t' || c == '\r':
		if s.at.leads {
			s.at.indent++
		}
	case strings.HasPrefix(rest, "//"):
		end = i + lineLength(rest)
		s.placed = s.placed || s.cursor <= end
		return end
	case strings.HasPrefix(rest, "/*"):
		body, _, closed := strings.Cut(rest[2:], "*/")
		end = min(i+len(body)+len("/**/"), len(s.text))
		s.placed = s.placed || s.cursor < end || !closed
		s.at.line += strings.Count(body, "\n")
		return end
	case c == '"':
		end, open := s.textEnd(i)
		s.add(quoted, i, end)
		s.tokens[len(s.tokens)-1].open = open
		s.placed = s.placed || s.cursor < end || open && s.cursor == end
		return end
	case inWord(c):
		for end = i; end < len(s.text) && inWord(s.text[end]); end++ {
		}
		s.add(word, i, end)
		return end
	case c != '/':
		s.add(c, i, i+1)
	}
	return i + 1
}

func lineLength(text string) int {
	if n := strings.IndexAny(text, "\r\n"); n >= 0 {
		return n
	}
	return len(text)
}

// textEnd finds the end of the text that opens at an offset. One that is not closed ends at the cursor's word, or where a value could.
func (s *scanner) textEnd(start int) (end int, open bool) {
	text, limit := s.text, start+1
	for ; limit < len(text) && !strings.ContainsRune("\"\r\n", rune(text[limit])); limit++ {
		if text[limit] == '\\' && limit+1 < len(text) && (text[limit+1] == '"' || text[limit+1] == '\\') {
			limit++
		}
	}
	// A quote with a word right after it opens the next text.
	if limit < len(text) && text[limit] == '"' && (limit+1 == len(text) || !inWord(text[limit+1])) {
		return limit + 1, false
	}
	if start < s.cursor && s.cursor <= limit {
		for end = s.cursor; end < limit && inWord(text[end]); end++ {
		}
		return end, true
	}
	if n := strings.IndexAny(text[start:limit], ",}]"); n >= 0 {
		limit = start + n
	}
	return start + len(strings.TrimRight(text[start:limit], " \t")), true
}
