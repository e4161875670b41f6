package expr

import (
	"math"

	"github.com/throng/throng/internal/geom"
)

// Dice supplies the numbers, in [0, 1), that random() and randomInRange() draw.
type Dice interface{ Float() float64 }

// Eval returns the expression's value. Dice may be nil unless e.Random.
func (e *Expr) Eval(variables []Value, dice Dice) Value { return e.root.eval(variables, dice) }

func (n *node) eval(variables []Value, dice Dice) Value {
	switch {
	case n.variable >= 0:
		return variables[n.variable]
	case n.apply != nil:
		var args [2]Value
		for i, arg := range n.args {
			args[i] = arg.eval(variables, dice)
		}
		return n.apply(args[0], args[1], dice)
	case len(n.args) > 0:
		items := make([]Value, len(n.args))
		for i, arg := range n.args {
			items[i] = arg.eval(variables, dice)
		}
		return ListOf(items...)
	}
	return n.constant
}

type operation func(a, b Value, dice Dice) Value

type function struct {
	params []Type
	result Type
	apply  operation
	random bool
}

func arithmetic(f func(a, b float64) float64) function {
	return function{params: []Type{Number, Number}, result: Number,
		apply: func(a, b Value, _ Dice) Value { return NumberOf(f(a.Num, b.Num)) }}
}

func bitwise(f func(a, b int32) int32) function {
	return arithmetic(func(a, b float64) float64 { return float64(f(integer(a), integer(b))) })
}

// integer saturates, since Go leaves the conversion of a larger number to the processor.
func integer(x float64) int32 {
	if math.IsNaN(x) {
		return 0
	}
	return int32(geom.Clamp(x, math.MinInt32, math.MaxInt32))
}

func test(of Type, f func(a, b float64) bool) function {
	return function{params: []Type{of, of}, result: Bool,
		apply: func(a, b Value, _ Dice) Value { return BoolOf(f(a.Num, b.Num)) }}
}

func single(param, result Type, f func(a Value) Value) function {
	return function{params: []Type{param}, result: result, apply: func(a, _ Value, _ Dice) Value { return f(a) }}
}

var unaryOperators = map[string]function{
	"+": single(Number, Number, func(a Value) Value { return a }),
	"-": single(Number, Number, func(a Value) Value { return NumberOf(-a.Num) }),
	"~": single(Number, Number, func(a Value) Value { return NumberOf(float64(^integer(a.Num))) }),
	"!": single(Bool, Bool, func(a Value) Value { return BoolOf(!a.True()) }),
}

var binaryOperators = map[string]struct {
	level int // higher binds tighter
	function
}{
	"||": {0, test(Bool, func(a, b float64) bool { return a != 0 || b != 0 })},
	"&&": {1, test(Bool, func(a, b float64) bool { return a != 0 && b != 0 })},
	"|":  {2, bitwise(func(a, b int32) int32 { return a | b })},
	"^":  {3, bitwise(func(a, b int32) int32 { return a ^ b })},
	"&":  {4, bitwise(func(a, b int32) int32 { return a & b })},
	"==": {5, test(Number, func(a, b float64) bool { return a == b })},
	"!=": {5, test(Number, func(a, b float64) bool { return a != b })},
	"<":  {6, test(Number, func(a, b float64) bool { return a < b })},
	"<=": {6, test(Number, func(a, b float64) bool { return a <= b })},
	">":  {6, test(Number, func(a, b float64) bool { return a > b })},
	">=": {6, test(Number, func(a, b float64) bool { return a >= b })},
	"+":  {7, arithmetic(func(a, b float64) float64 { return a + b })},
	"-":  {7, arithmetic(func(a, b float64) float64 { return a - b })},
	"*":  {8, arithmetic(func(a, b float64) float64 { return a * b })},
	"/":  {8, arithmetic(func(a, b float64) float64 { return a / b })},
	"%":  {8, arithmetic(math.Mod)},
	"**": {9, arithmetic(geom.Pow)},
}

func hasNoItems(a Value) Value { return BoolOf(len(a.Items) == 0) }

var functions = map[string]function{
	"min":                arithmetic(func(a, b float64) float64 { return min(a, b) }),
	"max":                arithmetic(func(a, b float64) float64 { return max(a, b) }),
	"isEmpty":            single(String, Bool, func(a Value) Value { return BoolOf(a.Str == "") }),
	"isEmptyStringArray": single(Strings, Bool, hasNoItems),
	"isEmptyNumberArray": single(Numbers, Bool, hasNoItems),
	"makeRange":          single(Number, Numbers, func(a Value) Value { return ListOf(a, a) }),
	"random": {result: Number, random: true,
		apply: func(_, _ Value, dice Dice) Value { return NumberOf(dice.Float()) }},
	"randomInRange": {params: []Type{Number, Number}, result: Number, random: true,
		apply: func(a, b Value, dice Dice) Value { return NumberOf(geom.Lerp(a.Num, b.Num, dice.Float())) }},
}
