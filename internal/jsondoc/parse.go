package jsondoc

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/throng/throng/internal/diag"
)

// MaxDepth is how many levels of objects and lists a file may nest.
const MaxDepth = 256

// Parse reads a file. If it cannot, it reports why and returns nil. Of two
// members with one key the last wins, as in the game.
func Parse(file *diag.File, log *diag.Log) *Value {
	if at := tooDeep(file.Text); at >= 0 {
		log.Error(diag.Limit, diag.Span{File: file, Start: int32(at), End: int32(at + 1)},
			"the file nests deeper than the limit of %d levels", MaxDepth)
		return nil
	}
	// The newline ends a last // comment.
	tree, err := hujson.Parse(append([]byte(file.Text), '\n'))
	if err != nil {
		reportSyntax(file, err, log)
		return nil
	}
	before, root := log.Raised(), new(Value)
	converter{file, log}.convert(root, &tree)
	if log.Raised() > before {
		return nil
	}
	return root
}

// tooDeep returns the offset of the first bracket past MaxDepth, or -1. It
// runs ahead of the parser, which would overflow its stack instead.
func tooDeep(text string) int {
	skipTo := func(from int, end string) int {
		if n := strings.Index(text[from:], end); n >= 0 {
			return from + n + len(end) - 1
		}
		return len(text)
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '{', '[':
			if depth++; depth > MaxDepth {
				return i
			}
		case '}', ']':
			depth--
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '/':
			if strings.HasPrefix(text[i:], "//") {
				i = skipTo(i, "\n")
			} else if strings.HasPrefix(text[i:], "/*") {
				i = skipTo(i+2, "*/")
			}
		}
	}
	return -1
}

// reportSyntax turns the parser's error, which has its place only as text, into a diagnostic.
func reportSyntax(file *diag.File, err error, log *diag.Log) {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) // else the start of the file
	at := 0
	for ; line > 1 && at < len(file.Text); at++ {
		if file.Text[at] == '\n' {
			line--
		}
	}
	at = min(at+column-1, len(strings.TrimRight(file.Text, " \t\r\n")))
	first, size := utf8.DecodeRuneInString(file.Text[at:])
	span := diag.Span{File: file, Start: int32(at), End: int32(at + size)}
	problem := errors.Unwrap(err).Error()
	switch {
	case strings.TrimSpace(file.Text) == "":
		log.Error(diag.Syntax, span, "the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		log.Error(diag.Syntax, span, "the file ends too early").Help("a bracket, quote or comment is still open")
	case strings.ContainsRune("'‘’“”„", first):
		log.Error(diag.Syntax, span, "JSON has no quotation mark %c", first).Help(`use the plain one, "`)
	case first >= utf8.RuneSelf && size > 1: // pasted in, and often invisible
		log.Error(diag.Syntax, span, "%#U cannot stand outside quotes", first).Help("delete it, or type this part anew")
	case strings.HasPrefix(problem, "invalid literal") && first == '"':
		log.Error(diag.Syntax, span, "this text has a line break, a tab or a stray backslash in it").
			Help(`close the quote, or write \n, \t or \\`)
	case strings.HasPrefix(problem, "invalid literal"):
		word := strings.TrimPrefix(problem, "invalid literal: ")
		span.End = span.Start + int32(len(word))
		log.Error(diag.Syntax, span, "%s is not a JSON value", shorten(word)).
			Help("text needs quotes, true and false are lower case, and numbers look like 0.5")
	case strings.Contains(problem, "expecting ','"):
		log.Error(diag.Syntax, span, "%s", problem).Help("is a comma or a bracket missing before this?")
	default:
		log.Error(diag.Syntax, span, "%s", problem)
	}
}

type converter struct {
	file *diag.File
	log  *diag.Log
}

func (c converter) convert(to *Value, from *hujson.Value) {
	to.Span = diag.Span{File: c.file, Start: int32(from.StartOffset), End: int32(from.EndOffset)}
	switch v := from.Value.(type) {
	case *hujson.Object:
		to.Kind, to.Items = Object, make([]Value, len(v.Members))
		for i := range v.Members {
			member, name := &to.Items[i], &v.Members[i].Name
			member.Key, member.keyStart, member.keyEnd = c.text(name), int32(name.StartOffset), int32(name.EndOffset)
			c.convert(member, &v.Members[i].Value)
		}
		to.Items = c.lastWins(to.Items)
	case *hujson.Array:
		to.Kind, to.Items = Array, make([]Value, len(v.Elements))
		for i := range v.Elements {
			c.convert(&to.Items[i], &v.Elements[i])
		}
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			to.Kind, to.Str = String, c.text(from)
		case 't', 'f':
			to.Kind, to.Bool = Bool, v.Bool()
		case '0':
			number, err := strconv.ParseFloat(c.file.Text[from.StartOffset:from.EndOffset], 64)
			if err != nil {
				c.log.Error(diag.Syntax, to.Span, "this number is too large")
			}
			to.Kind, to.Num = Number, number
		}
	}
}

// text returns a string literal's value, sharing the file's bytes where it has no escapes.
func (c converter) text(v *hujson.Value) string {
	if raw := c.file.Text[v.StartOffset+1 : v.EndOffset-1]; !strings.Contains(raw, `\`) {
		return raw
	}
	return v.Value.(hujson.Literal).String()
}

func (c converter) lastWins(members []Value) []Value {
	if len(members) < 2 {
		return members
	}
	last := make(map[string]int, len(members))
	for i := range members {
		last[members[i].Key] = i
	}
	if len(last) == len(members) {
		return members
	}
	kept := make([]Value, 0, len(last))
	for i, m := range members {
		if winner := &members[last[m.Key]]; last[m.Key] == i {
			kept = append(kept, m)
		} else if !IsRemark(m.Key) {
			c.log.Warn(diag.DuplicateKey, m.KeySpan(), "%q is given again below, and only the last one counts", m.Key).
				Note(winner.KeySpan(), "this one counts")
		}
	}
	return kept
}

// IsRemark reports whether a key holds a comment or an editor's data, and not content.
func IsRemark(key string) bool { return key == "Comment" || strings.HasPrefix(key, "$") }
