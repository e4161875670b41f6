package role

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// bake returns a value that becomes part of the shared program, and so cannot differ between its NPCs.
func (a *Attrs) bake(v *value) *expr.Value {
	a.c.bakedDraw = a.c.bakedDraw || v.draw != 0
	return v.Value
}

// Bool declares true or false.
func (a *Attrs) Bool(name, doc string) Attr[bool] {
	return declare(a, name, doc, schema.Boolean, false, func(a *Attrs, _ *schema.Attr, v *value) bool { return a.bake(v).True() })
}

// Int declares a whole number.
func (a *Attrs) Int(name, doc string) Attr[int] {
	return declare(a, name, doc, schema.Integer, false, func(a *Attrs, _ *schema.Attr, v *value) int { return int(math.Floor(a.bake(v).Num)) })
}

// Float declares a number that all NPCs of a program share.
func (a *Attrs) Float(name, doc string) Attr[float64] {
	return declare(a, name, doc, schema.Double, false, func(a *Attrs, _ *schema.Attr, v *value) float64 { return a.bake(v).Num })
}

// Floats declares a list of such numbers.
func (a *Attrs) Floats(name, doc string) Attr[[]float64] {
	return declare(a, name, doc, schema.Double, true, func(a *Attrs, _ *schema.Attr, v *value) []float64 {
		list := make([]float64, len(v.Items))
		for i, item := range a.bake(v).Items {
			list[i] = item.Num
		}
		return list
	})
}

func itemOf(v *expr.Value, i int) *expr.Value {
	if i < len(v.Items) {
		return &v.Items[i]
	}
	return &expr.Value{}
}

// Counts declares two whole numbers, the least and the most.
func (a *Attrs) Counts(name, doc string) Attr[Counts] {
	return declare(a, name, doc, schema.Integer, true, func(a *Attrs, _ *schema.Attr, v *value) Counts {
		return Counts{int(math.Floor(itemOf(a.bake(v), 0).Num)), int(math.Floor(itemOf(v.Value, 1).Num))}
	}).Length(2, 2).Ordered(schema.Ascending)
}

// Counts is the least and the most of something.
type Counts struct{ Least, Most int }

// Hold reports whether a count is among them.
func (c Counts) Hold(count int) bool { return count >= c.Least && count <= c.Most }

// Offset declares x, y and z.
func (a *Attrs) Offset(name, doc string) Attr[geom.Vec3] {
	return declare(a, name, doc, schema.Double, true, func(a *Attrs, _ *schema.Attr, v *value) geom.Vec3 {
		return geom.Vec3{X: itemOf(a.bake(v), 0).Num, Y: itemOf(v.Value, 1).Num, Z: itemOf(v.Value, 2).Num}
	}).Length(3, 3)
}

// Durations declares the shortest and the longest of a game time. They are read as seconds.
func (a *Attrs) Durations(name, doc string) Attr[Range] {
	return declare(a, name, doc, schema.Duration, true, func(_ *Attrs, _ *schema.Attr, v *value) (r Range) {
		r.Low.value, _ = schema.ParseDuration(itemOf(v.Value, 0).Str)
		r.High.value, _ = schema.ParseDuration(itemOf(v.Value, 1).Str)
		return r
	}).Length(2, 2).Ordered(schema.Ascending)
}

// Text declares a text.
func (a *Attrs) Text(name, doc string) Attr[string] {
	return declare(a, name, doc, schema.String, false, func(_ *Attrs, _ *schema.Attr, v *value) string { return v.Str })
}

// Texts declares a list of texts.
func (a *Attrs) Texts(name, doc string) Attr[[]string] {
	return declare(a, name, doc, schema.String, true, func(_ *Attrs, _ *schema.Attr, v *value) []string { return v.Texts() })
}

func withChoices[T any](x Attr[T], choices []string) Attr[T] {
	if x.a.Describing() {
		x.spec.Enum = slices.Clone(choices)
	}
	return x
}

// Enum declares one of some words. It is read as its index among them.
func (a *Attrs) Enum(name, doc string, choices ...string) Attr[int] {
	return withChoices(declare(a, name, doc, schema.Enum, false, func(_ *Attrs, s *schema.Attr, v *value) int {
		return max(0, s.Choice(v.Str))
	}), choices)
}

// Enums declares a list of such words.
func (a *Attrs) Enums(name, doc string, choices ...string) Attr[[]int] {
	return withChoices(declare(a, name, doc, schema.Enum, true, func(_ *Attrs, s *schema.Attr, v *value) []int {
		list := make([]int, len(v.Items))
		for i := range list {
			list[i] = max(0, s.Choice(v.Items[i].Str))
		}
		return list
	}), choices)
}

// Attitude declares an attitude.
func (a *Attrs) Attitude(name, doc string) Attr[world.Attitude] {
	return withChoices(declare(a, name, doc, schema.Enum, false, func(_ *Attrs, s *schema.Attr, v *value) world.Attitude {
		return world.Attitude(s.Choice(v.Str) + 1)
	}), world.AttitudeNames)
}

// Ranking gives each attitude its place in a list, from 1, or 0 if it is not listed.
type Ranking [world.Revered + 1]int32

// Attitudes declares a list of attitudes.
func (a *Attrs) Attitudes(name, doc string) Attr[Ranking] {
	return withChoices(declare(a, name, doc, schema.Enum, true, func(_ *Attrs, s *schema.Attr, v *value) (r Ranking) {
		for i := range v.Items {
			r[s.Choice(v.Items[i].Str)+1] = int32(i + 1)
		}
		return r
	}), world.AttitudeNames)
}

// Embedded declares an object in another of the game's formats.
func (a *Attrs) Embedded(name, doc string) Attr[*jsondoc.Value] {
	return declare(a, name, doc, schema.Embedded, false, func(_ *Attrs, _ *schema.Attr, v *value) *jsondoc.Value { return v.written })
}

// Condition declares an expression that is true or false, over the given variables.
func (a *Attrs) Condition(name, doc string, variables expr.Scope) *expr.Expr {
	text := a.Text(name, doc).Fixed().NonEmpty().Required()
	if !a.Given(name) {
		return nil
	}
	e, err := expr.Compile(text, variables)
	if err == nil && e.Type != expr.Bool {
		err = &expr.Error{Message: name + " must be true or false, not " + e.Type.String()}
	}
	if err != nil {
		if err.Hint == "" && a.c.scope.params.Find(text[err.Start:err.End]) >= 0 {
			err.Hint = "it is tested while the NPC runs, and cannot read parameters"
		}
		a.c.report(source.ReportExpression(a.c.log, a.node.Field(name).JSON, err))
		return nil
	}
	return e
}
