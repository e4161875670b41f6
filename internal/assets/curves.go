package assets

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

// ResponseCurve is the sort of the files that turn a fraction into a score.
var ResponseCurve = &Sort{Noun: "response curve", Folder: "Server/ResponseCurves"}

type curveShape uint8

const (
	flat curveShape = iota
	exponential
	logistic
	step
)

// Curve turns a quantity into a score from 0 to 1. The zero Curve always gives 0.
type Curve struct {
	shape       curveShape
	from, width float64 // the inputs that are mapped onto 0 to 1
	scale, bend float64
	right, up   float64
	// A step is at from.
	before, after float64
}

// At returns the score of a quantity.
func (c *Curve) At(quantity float64) float64 {
	var y float64
	switch x := geom.Clamp((quantity-c.from)/c.width, 0, 1); {
	case c.shape == exponential:
		y = float64(c.scale*geom.Pow(x-c.right, c.bend)) + c.up
	case c.shape == logistic:
		y = c.scale/(1+geom.Pow(100, float64(2*c.bend*(c.right-x)))) + c.up
	case quantity < c.from:
		y = c.before
	default:
		y = c.after
	}
	if math.IsNaN(y) {
		return 0
	}
	return geom.Clamp(y, 0, 1)
}

// curve reads a response curve, by id or written out.
func (r *decisionReader) curve(v *jsondoc.Value) Curve {
	if strings.EqualFold(v.Str, "SimpleLogistic") && !r.Index(ResponseCurve).Has(v.Str) {
		r.note("the response curve SimpleLogistic is missing: a plain logistic curve stands in")
		return Curve{shape: logistic, width: 1, scale: 1, bend: 1, right: 0.5}
	}
	if v = r.resolve(ResponseCurve, v, "it scores 0"); v == nil {
		return Curve{}
	}
	switch r.typeOf(v, ResponseCurve.Noun, []string{"Exponential", "Logistic"}, "it scores 0") {
	case "Exponential":
		f := struct {
			Type, Parent                                    string
			Slope, Exponent, HorizontalShift, VerticalShift float64
		}{Slope: 1, Exponent: 1}
		r.decode(v, &f, "the curve")
		return Curve{shape: exponential, width: 1, scale: f.Slope, bend: f.Exponent, right: f.HorizontalShift, up: f.VerticalShift}
	case "Logistic":
		f := struct {
			Type, Parent                                          string
			Ceiling, RateOfChange, HorizontalShift, VerticalShift float64
		}{Ceiling: 1, RateOfChange: 1, HorizontalShift: 0.5}
		r.decode(v, &f, "the curve")
		return Curve{shape: logistic, width: 1, scale: f.Ceiling, bend: f.RateOfChange, right: f.HorizontalShift, up: f.VerticalShift}
	}
	return Curve{}
}

// scaledCurve reads a curve over a quantity that is no fraction.
func (r *decisionReader) scaledCurve(v *jsondoc.Value) Curve {
	if v.Kind != jsondoc.Object {
		r.Log.Error(diag.WrongType, v.Span, "this Curve must be an object, not %s", v.Describe()).
			Help(`give a ResponseCurve with its XRange, or "Type": "Switch" with a SwitchPoint`)
		return Curve{}
	}
	kind := "Default"
	if v.Get("Type") != nil {
		kind = r.typeOf(v, "scaled curve", []string{"Default", "Switch"}, "it scores 0")
	}
	switch kind {
	case "Switch":
		f := struct {
			Type                     string
			SwitchPoint              float64 `check:"required"`
			InitialState, FinalState float64 `check:"min=0,max=1"`
		}{FinalState: 1}
		r.decode(v, &f, "the curve")
		return Curve{shape: step, from: f.SwitchPoint, width: 1, before: f.InitialState, after: f.FinalState}
	case "Default":
		f := struct {
			jsondoc.Source
			Type          string
			ResponseCurve *jsondoc.Value `check:"required"`
			XRange        [2]float64
		}{XRange: [2]float64{0, 1}}
		if !r.decode(v, &f, "the curve") {
			break
		}
		if f.XRange[0] >= f.XRange[1] {
			r.Log.Error(diag.BadValue, f.Span("XRange"), "XRange must go from the smaller to the larger")
		}
		c := r.curve(f.ResponseCurve)
		c.from, c.width = f.XRange[0], f.XRange[1]-f.XRange[0]
		return c
	}
	return Curve{}
}
