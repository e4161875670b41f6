package expr

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/diag"
)

// MaxLength is the most bytes that an expression may have. It also bounds how
// deep the parser and the evaluator recurse.
const MaxLength = 4096

// Scope is the variables that an expression may read.
type Scope interface {
	// Lookup returns a variable's place among the values given to Eval, and
	// its type, which is Invalid if there is no such variable.
	Lookup(name string) (index int, t Type)
	// Names lists the variables, for suggestions.
	Names() []string
}

// Error is the first fault of an expression.
type Error struct {
	Start, End    int // bytes of the source
	Message, Hint string
}

func (e *Error) Error() string { return e.Message }

// Expr is a checked expression.
type Expr struct {
	Source   string
	Type     Type
	Random   bool  // it draws a random number
	Reads    []int // the variables that it mentions
	root     *node
	variable int
}

// Variable returns the index of the variable that is all of the expression, or -1.
func (e *Expr) Variable() int { return e.variable }

type node struct {
	apply      operation // nil for a constant or a variable
	args       []*node
	variable   int // or -1
	constant   Value
	typ        Type
	start, end int
}

type parser struct {
	source string
	scope  Scope
	token  token
	expr   *Expr
	err    *Error
}

// Compile parses and checks source. The scope may be nil.
func Compile(source string, scope Scope) (*Expr, *Error) {
	if len(source) > MaxLength {
		return nil, &Error{End: len(source), Message: fmt.Sprintf("the expression is longer than the limit of %d characters", MaxLength)}
	}
	p := parser{source: source, scope: scope, expr: &Expr{Source: source}}
	p.advance()
	root := p.binary(0)
	if p.token.kind != end {
		p.unexpected("an operator")
	}
	if p.err != nil {
		return nil, p.err
	}
	p.expr.root, p.expr.Type, p.expr.variable = root, root.typ, root.variable
	return p.expr, nil
}

// kept is an Error that the parser has already, so that a caller need only add a hint.
type kept Error

// fail keeps the first error. Later ones, which follow from it, go nowhere.
func (p *parser) fail(start, end int, format string, args ...any) *kept {
	err := &Error{Start: start, End: end, Message: fmt.Sprintf(format, args...)}
	if p.err == nil {
		p.err = err
	}
	return (*kept)(err)
}

func (p *parser) unexpected(wanted string) {
	if p.token.kind == end {
		p.fail(0, len(p.source), "the expression ends where %s should follow", wanted)
	} else if err := p.fail(p.token.start, p.token.end, "expected %s, not %s", wanted, p.token.text); p.token.text == "[" {
		err.Hint = "lists cannot be indexed"
	}
}

func (p *parser) accept(text string) bool {
	if p.err != nil || p.token.kind != symbol || p.token.text != text {
		return false
	}
	p.advance()
	return true
}

// binary parses operators that bind at least as tightly as the given level.
func (p *parser) binary(level int) *node {
	left := p.unary()
	for p.err == nil && p.token.kind == symbol {
		text := p.token.text
		op, ok := binaryOperators[text]
		if !ok || op.level < level {
			break
		}
		p.advance()
		next := op.level + 1
		if text == "**" {
			next = op.level // it groups to the right
		}
		right := p.binary(next)
		signature := op.function
		if (text == "==" || text == "!=") && left.typ == Bool {
			signature.params = []Type{Bool, Bool}
		}
		left = p.call(text, signature, left.start, right.end, left, right)
	}
	return left
}

func (p *parser) unary() *node {
	t := p.token
	if op, ok := unaryOperators[t.text]; ok && p.accept(t.text) {
		operand := p.unary()
		return p.call(t.text, op, t.start, operand.end, operand)
	}
	n := &node{variable: -1, start: t.start, end: t.end}
	switch {
	case p.accept("("):
		n = p.binary(0)
		if n.start, n.end = t.start, p.token.end; !p.accept(")") {
			p.unexpected(")")
		}
	case p.accept("["):
		n.args, n.end = p.arguments("]")
		p.checkList(n)
	case t.kind == literal:
		n.constant, n.typ = t.value, t.value.Type
		p.advance()
	case t.kind == name:
		if p.advance(); p.accept("(") {
			return p.function(t)
		}
		p.resolve(n, t.text)
	default:
		p.unexpected("a value")
	}
	return n
}

func (p *parser) arguments(closer string) (args []*node, end int) {
	for p.err == nil {
		if end = p.token.end; p.accept(closer) {
			break
		}
		if len(args) > 0 && !p.accept(",") {
			p.unexpected(", or " + closer)
		}
		args = append(args, p.binary(0))
	}
	return args, end
}

func (p *parser) checkList(n *node) {
	n.typ, n.constant = EmptyList, ListOf()
	for _, item := range n.args {
		if item.typ.IsList() || item.typ != n.args[0].typ {
			p.fail(item.start, item.end, "a list holds only numbers, only texts or only true and false")
			return
		}
		n.typ = item.typ.List()
	}
}

// Functions lists the functions that an expression may call.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

var constants = map[string]Value{"true": BoolOf(true), "false": BoolOf(false), "PI": NumberOf(math.Pi)}

func (p *parser) resolve(n *node, name string) {
	if p.scope != nil {
		if index, t := p.scope.Lookup(name); t != Invalid {
			n.variable, n.typ = index, t
			p.expr.Reads = append(p.expr.Reads, index)
			return
		}
	}
	if value, ok := constants[name]; ok {
		n.constant, n.typ = value, value.Type
		return
	}
	known := slices.Sorted(maps.Keys(constants))
	if p.scope != nil {
		known = append(known, p.scope.Names()...)
	}
	p.fail(n.start, n.end, "unknown name %q", name).suggest(name, known)
}

func (e *kept) suggest(written string, known []string) {
	if closest := diag.Closest(written, known); closest != "" {
		e.Hint = fmt.Sprintf("did you mean %q?", closest)
	}
}

func (p *parser) function(name token) *node {
	f, ok := functions[name.text]
	if !ok {
		p.fail(name.start, name.end, "unknown function %q", name.text).suggest(name.text, Functions())
	}
	p.expr.Random = p.expr.Random || f.random
	args, end := p.arguments(")")
	return p.call(name.text, f, name.start, end, args...)
}

func (p *parser) call(name string, f function, start, end int, args ...*node) *node {
	n := &node{apply: f.apply, args: args, variable: -1, typ: f.result, start: start, end: end}
	if len(args) != len(f.params) {
		p.fail(start, end, "%s takes %s, not %d", name, [...]string{"no values", "1 value", "2 values"}[len(f.params)], len(args))
		return n
	}
	for i, arg := range args {
		if !f.params[i].Accepts(arg.typ) {
			err := p.fail(arg.start, arg.end, "%s needs %s, but this is %s", name, f.params[i], arg.typ)
			if _, operator := binaryOperators[name]; operator && arg.typ == String {
				err.Hint = "texts cannot be joined or compared"
			}
		}
	}
	return n
}
