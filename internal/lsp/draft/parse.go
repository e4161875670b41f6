package draft

import (
	"encoding/json"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
)

// Parse reads any text.
func Parse(text string) *Node {
	root, _ := ParseAt(text, -1)
	return root
}

// ParseAt also returns the key or the value that is being typed at a cursor, which may be an empty one.
// That is nil in a comment, and outside the first value of the text.
func ParseAt(text string, cursor int) (root, typed *Node) {
	p := parser{text: text, cursor: cursor, tokens: scan(text, cursor)}
	for _, t := range p.tokens {
		switch t.kind {
		case '{', '[':
			p.unclosed++
		case '}', ']':
			p.unclosed--
		}
	}
	for p.peek(0).kind != last && (!p.startsValue() || p.peek(0).start == p.peek(0).end) {
		p.tokens = p.tokens[1:]
	}
	if root = new(Node); p.startsValue() {
		p.value(root, 0)
	}
	return root, p.typed
}

type parser struct {
	text     string
	cursor   int
	tokens   []token
	typed    *Node
	unclosed int // how many brackets the rest of the text leaves open
}

func (p *parser) peek(ahead int) token { return p.tokens[min(ahead, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)-1):]
	return t
}

func (p *parser) startsValue() bool { return strings.IndexByte(`{["w`, p.peek(0).kind) >= 0 }

func (p *parser) startsMember() bool {
	return (p.peek(0).kind == quoted || p.peek(0).kind == word) && p.peek(1).kind == ':'
}

func (p *parser) value(n *Node, depth int) {
	t := p.take()
	n.Start, n.End, n.Line = t.start, t.end, t.line
	switch raw := p.text[t.start:t.end]; {
	case t.kind == quoted:
		n.Kind, n.Whole, n.Text = jsondoc.String, !t.open, raw[1:]
		if n.Whole {
			n.Text = raw[1 : len(raw)-1]
		}
		if n.Whole && strings.Contains(raw, `\`) {
			_ = json.Unmarshal([]byte(raw), &n.Text) // with a stray backslash it stays as written
		}
	case t.kind == word:
		n.Text, n.Whole = raw, json.Valid([]byte(raw))
		if raw == "true" || raw == "false" {
			n.Kind = jsondoc.Bool
		} else if n.Whole && raw != "null" {
			n.Kind = jsondoc.Number
		}
	case depth < jsondoc.MaxDepth:
		p.container(n, t, depth+1)
		return
	}
	if n.holds(p.cursor) {
		p.typed = n
	}
}

// container reads what follows an opening bracket.
func (p *parser) container(n *Node, opener token, depth int) {
	closer, other := byte('}'), jsondoc.Array
	if n.Kind = jsondoc.Object; opener.kind == '[' {
		n.Kind, closer, other = jsondoc.Array, ']', jsondoc.Object
	}
	for lacksComma := 0; ; {
		t, inner := p.peek(0), n.Parent != nil
		// Where a bracket is missing, the indentation tells which.
		outdented := inner && p.unclosed > 0 && t.leads && t.start < t.end &&
			(t.indent < opener.indent || t.indent == opener.indent && t.kind != closer)
		switch {
		case t.kind == closer && !outdented:
			n.End, n.Whole = p.take().end, true
			return
		case t.kind == last, outdented,
			(t.kind == '}' || t.kind == ']') && n.within(other),
			inner && n.Parent.Kind == other && (closer == '}' && t.kind == '{' || closer == ']' && p.startsMember()):
			n.End = t.start
			p.unclosed--
			return
		case !p.startsValue():
			if p.take().kind == ',' {
				lacksComma = 0
			}
			continue
		}
		item := &Node{Parent: n, LacksComma: lacksComma}
		if n.Kind == jsondoc.Object && t.kind != '{' && t.kind != '[' {
			p.member(item, depth)
		} else {
			p.value(item, depth)
		}
		n.Items, lacksComma = append(n.Items, item), item.End
	}
}

func (p *parser) member(n *Node, depth int) {
	n.Key = &Node{Parent: n}
	p.value(n.Key, depth)
	n.Start, n.End, n.Line = n.Key.End, n.Key.End, n.Key.Line
	if t := p.peek(0); t.start == t.end && p.peek(1).kind == ':' { // the cursor, where nothing can stand
		p.take()
	}
	if n.Colon = p.peek(0).kind == ':'; n.Colon {
		p.take()
	}
	if n.Colon && p.startsValue() && !p.startsMember() {
		p.value(n, depth)
	}
}
