package role

import (
	"math"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/rng"
)

// Number is an attribute's value. If its Compute draws a random number, each NPC has its own.
type Number struct {
	value float64
	own   Cell // 0 if all share the value
}

// Of returns the number for one NPC.
func (x Number) Of(n *NPC) float64 {
	if x.own == 0 {
		return x.value
	}
	return n.Float(x.own)
}

// Typical returns the number, or what it is when every draw falls in the middle.
func (x Number) Typical() float64 { return x.value }

// Range is two numbers, from the smaller to the larger.
type Range struct{ Low, High Number }

// Draw picks a number of the range, uniformly.
func (r Range) Draw(n *NPC) float64 { return n.Dice.Between(r.Low.Of(n), r.High.Of(n)) }

// Holds reports whether a number is in the range, ends included.
func (r Range) Holds(n *NPC, x float64) bool { return x >= r.Low.Of(n) && x <= r.High.Of(n) }

// HoldsSq is [Range.Holds] for the square of a distance.
func (r Range) HoldsSq(n *NPC, square float64) bool {
	low, high := r.Low.Of(n), r.High.Of(n)
	return square >= low*low && square <= high*high
}

// Number declares a number.
func (a *Attrs) Number(name, doc string) Attr[Number] {
	return declare(a, name, doc, schema.Double, false, readNumber)
}

func readNumber(a *Attrs, s *schema.Attr, v *value) Number { return a.c.number(s, v, -1) }

// Range declares a range.
func (a *Attrs) Range(name, doc string) Attr[Range] {
	return declare(a, name, doc, schema.Double, true, func(a *Attrs, s *schema.Attr, v *value) Range {
		return Range{a.c.number(s, v, 0), a.c.number(s, v, 1)}
	}).Length(2, 2).Ordered(schema.Ascending)
}

// draw is an expression that each NPC evaluates for itself, when it is made.
type draw struct {
	expr  *expr.Expr
	scope *scope
}

// drawn is a number of an NPC's block that comes from a draw.
type drawn struct {
	draw int32
	item int // of a list, or -1
	cell Cell
	spec *schema.Attr
	at   diag.Span
}

func (c *compiler) number(spec *schema.Attr, v *value, item int) Number {
	x := Number{value: numberIn(v.Value, item, spec)}
	if v.draw != 0 {
		x.own = c.remember(FloatWords)
		c.program.drawn = append(c.program.drawn, drawn{v.draw - 1, item, x.own, spec, v.at})
	}
	return x
}

// numberIn returns a value, or an item of it, held within an attribute's bounds.
func numberIn(v *expr.Value, item int, spec *schema.Attr) float64 {
	if item >= 0 {
		v = itemOf(v, item)
	}
	x := v.Num
	if spec.Type == schema.Integer {
		x = math.Floor(x)
	}
	if math.IsNaN(x) {
		x = 0
	}
	low, high := -schema.Unbounded, schema.Unbounded
	if spec.Min != nil && (!spec.MinusOne || x != -1) {
		if low = spec.Min.Value; spec.Min.Excluded && spec.Type == schema.Integer {
			low++
		}
	}
	if spec.Max != nil {
		high = spec.Max.Value
	}
	return geom.Clamp(x, low, high)
}

// roll evaluates every draw, in order, since later ones may read earlier ones.
func (p *Program) roll(dice expr.Dice) []expr.Value {
	results := make([]expr.Value, len(p.draws))
	var variables []expr.Value
	for i, d := range p.draws {
		if count := len(d.scope.values); len(variables) < count {
			variables = make([]expr.Value, count)
		}
		for _, read := range d.expr.Reads {
			variables[read] = d.scope.values[read]
			if earlier := d.scope.origins[read].draw; earlier != 0 {
				variables[read] = results[earlier-1]
			}
		}
		results[i] = d.expr.Eval(variables, dice)
	}
	return results
}

// loadedDice always fall the same way.
type loadedDice float64

func (d loadedDice) Float() float64 { return float64(d) }

// warnOfDraws looks at what the lowest and the highest draws would give.
func (c *compiler) warnOfDraws() {
	for _, dice := range [...]loadedDice{1e-9, 1 - 1e-9} {
		results := c.program.roll(dice)
		for _, d := range c.program.drawn {
			if p := d.spec.Check(&results[d.draw]); p.Message != "" {
				c.log.Warn(diag.BadValue, d.at, "for some NPCs the random draw breaks a bound: %s", p.Message).
					Help("the game fails to make those; Throng holds the value at the bound")
			}
		}
	}
}

// Versions is how many programs a role gets if a random number decides something
// that its NPCs cannot each keep for themselves, such as Enabled.
const Versions = 20

// evenDice spreads each draw evenly over the versions of a role, in an order of its own.
type evenDice struct {
	version int
	draws   uint64
}

func (d *evenDice) Float() float64 {
	d.draws++
	var order [Versions]int
	shuffle := rng.New(0, d.draws)
	for i := range order {
		j := shuffle.Intn(i + 1)
		order[i] = order[j]
		order[j] = i
	}
	return (float64(order[d.version]) + 0.5) / Versions
}
