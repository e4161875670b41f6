package expr

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	literal
	name
	symbol
)

type token struct {
	kind       tokenKind
	text       string
	value      Value // of a literal
	start, end int
}

// symbols has the longer spellings first.
var symbols = strings.Fields("** <= >= == != && || + - * / % < > & ^ | ! ~ ( ) [ ] ,")

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// advance reads the next token. After an error there is only the end.
func (p *parser) advance() {
	rest := strings.TrimLeftFunc(p.source[p.token.end:], unicode.IsSpace)
	start := len(p.source) - len(rest)
	p.token = token{start: start, end: start}
	if rest == "" || p.err != nil {
		return
	}
	first, length := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(first) || first == '.' && len(rest) > 1 && isDigit(rune(rest[1])):
		length = p.scanNumber(rest)
	case first == '"' || first == '\'':
		length = p.scanString(rest)
	case isWord(first):
		p.token.kind, length = name, len(rest)-len(strings.TrimLeftFunc(rest, isWord))
	default:
		for _, s := range symbols {
			if strings.HasPrefix(rest, s) {
				p.token.kind, length = symbol, len(s)
				break
			}
		}
		if p.token.kind != symbol {
			hint := map[rune]string{'?': "there is no ?: operator", '=': "equality is ==", '.': "there are no fields or methods"}
			p.fail(start, start+length, "unexpected %q", string(first)).Hint = hint[first]
		}
	}
	p.token.text, p.token.end = rest[:length], start+length
}

func (p *parser) scanNumber(rest string) (length int) {
	for ; length < len(rest); length++ {
		c := rune(rest[length])
		exponentSign := (c == '+' || c == '-') && rest[length-1]|0x20 == 'e'
		if !isDigit(c) && c != '.' && c != 'e' && c != 'E' && !exponentSign {
			break
		}
	}
	x, err := strconv.ParseFloat(rest[:length], 64)
	if err != nil {
		p.fail(p.token.start, p.token.start+length, "%s is not a number that can be used", rest[:length])
	}
	p.token.kind, p.token.value = literal, NumberOf(x)
	return length
}

func (p *parser) scanString(rest string) (length int) {
	var text []byte
	for length = 1; length < len(rest); length++ {
		if rest[length] == rest[0] {
			p.token.kind, p.token.value = literal, StringOf(string(text))
			return length + 1
		}
		if rest[length] == '\\' && length+1 < len(rest) {
			length++
		}
		text = append(text, rest[length])
	}
	p.fail(p.token.start, len(p.source), "this text has no closing quote")
	return len(rest)
}
