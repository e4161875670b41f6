package assets

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// Appearance is what Throng takes from a model.
type Appearance struct {
	ID         string
	Animations []string
	Whole      bool // no parent is missing, so these are all its animations
	HasHitBox  bool

	shape           world.Shape
	hasEyes         bool
	smallest, large float64
}

// Shape returns the model's hit box and eye height, at the middle of its range of scales.
func (a *Appearance) Shape() world.Shape {
	shape, scale := a.shape, (a.smallest+a.large)/2
	if !a.hasEyes {
		shape.EyeHeight = shape.Height * world.DefaultShape.EyeHeight / world.DefaultShape.Height
	}
	size := func(x float64) float64 { return geom.Clamp(x*scale, 0, 1024) }
	return world.Shape{Width: size(shape.Width), Height: size(shape.Height), EyeHeight: size(shape.EyeHeight)}
}

// Model returns a model, with what it inherits.
func (l *Library) Model(ref jsondoc.Name) (*Appearance, Status) {
	return load(l, &l.models, Model, ref, func(doc *pack.Document) (*Appearance, Status) {
		a := Appearance{Whole: true, shape: world.DefaultShape, smallest: 1, large: 1}
		status := Found
		if name := doc.Root.Get("Parent"); name != nil {
			var parent *Appearance
			if parent, status = l.Model(nameOf(name)); parent != nil {
				a = *parent
			}
			a.Whole = a.Whole && status == Found
		}
		a.ID, a.Animations = doc.ID, slices.Clone(a.Animations)
		for _, set := range doc.Root.Get("AnimationSets").List() {
			a.Animations = append(a.Animations, set.Key)
		}
		if box := doc.Root.Get("HitBox"); box != nil {
			size := l.vector(box.Get("Max")).Sub(l.vector(box.Get("Min")))
			a.shape.Width, a.shape.Height, a.HasHitBox = max(size.X, size.Z), size.Y, true
		}
		if eyes := doc.Root.Get("EyeHeight"); eyes != nil {
			a.shape.EyeHeight, a.hasEyes = l.number(eyes, 0), true
		}
		a.smallest, a.large = l.number(doc.Root.Get("MinScale"), a.smallest), l.number(doc.Root.Get("MaxScale"), a.large)
		return &a, status.ofPart()
	})
}

func nameOf(v *jsondoc.Value) jsondoc.Name { return jsondoc.Name{Text: v.Str, Span: v.Span} }

// largest bounds the numbers of the wider game's files, which have no stated
// range, so that no product of them overflows.
const largest = 1e9

// number reads an optional member that must be a number.
func (l *Library) number(v *jsondoc.Value, fallback float64) float64 {
	if v != nil && v.Kind != jsondoc.Number && v.Kind != jsondoc.Null {
		l.Log.Error(diag.WrongType, v.Span, "%s must be a number, not %s", v.Key, v.Describe())
	}
	return geom.Clamp(v.NumberOr(fallback), -largest, largest)
}

func (l *Library) vector(v *jsondoc.Value) geom.Vec3 {
	return geom.Vec3{X: l.number(v.Get("X"), 0), Y: l.number(v.Get("Y"), 0), Z: l.number(v.Get("Z"), 0)}
}
