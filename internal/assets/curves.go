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

type exponentialFile struct {
	Type            string  `as:"exponential" doc:"The formula."`
	Parent          string  `refers:"response curve" doc:"The curve whose keys it inherits."`
	Slope           float64 `doc:"A factor on the score. Default: 1."`
	Exponent        float64 `doc:"The power that the input is raised to. Default: 1."`
	HorizontalShift float64 `doc:"Moves the curve to the right."`
	VerticalShift   float64 `doc:"Moves the curve up."`
}

type logisticFile struct {
	Type            string  `as:"logistic" doc:"The formula."`
	Parent          string  `refers:"response curve" doc:"The curve whose keys it inherits."`
	Ceiling         float64 `doc:"The score that it nears. Default: 1."`
	RateOfChange    float64 `doc:"How steep it is. Default: 1."`
	HorizontalShift float64 `doc:"The input at its middle. Default: 0.5."`
	VerticalShift   float64 `doc:"Moves the curve up."`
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
		f := exponentialFile{Slope: 1, Exponent: 1}
		r.decode(v, &f, "the curve")
		return Curve{shape: exponential, width: 1, scale: f.Slope, bend: f.Exponent, right: f.HorizontalShift, up: f.VerticalShift}
	case "Logistic":
		f := logisticFile{Ceiling: 1, RateOfChange: 1, HorizontalShift: 0.5}
		r.decode(v, &f, "the curve")
		return Curve{shape: logistic, width: 1, scale: f.Ceiling, bend: f.RateOfChange, right: f.HorizontalShift, up: f.VerticalShift}
	}
	return Curve{}
}

type switchFile struct {
	Type         string  `as:"switch" doc:"Switch: one score below a point, and another from there."`
	SwitchPoint  float64 `check:"required" doc:"The quantity at which the score changes."`
	InitialState float64 `check:"min=0,max=1" doc:"The score below it. Default: 0."`
	FinalState   float64 `check:"min=0,max=1" doc:"The score from there. Default: 1."`
}

type scaledFile struct {
	jsondoc.Source
	Type          string         `as:"scaled" doc:"Default: a response curve, stretched over a range."`
	ResponseCurve *jsondoc.Value `check:"required" as:"curve or id" doc:"Its id, or one written out."`
	XRange        [2]float64     `doc:"The quantities that stand for 0 and 1. Default: [0, 1]."`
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
		f := switchFile{FinalState: 1}
		r.decode(v, &f, "the curve")
		return Curve{shape: step, from: f.SwitchPoint, width: 1, before: f.InitialState, after: f.FinalState}
	case "Default":
		f := scaledFile{XRange: [2]float64{0, 1}}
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
