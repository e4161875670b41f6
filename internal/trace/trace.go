// Package trace is how a decision was made, as plain data that every kind of mind fills in alike.
//
// Its types are the JSON of `throng why`.
package trace

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
)

// Turn is what one mind did in one tick.
type Turn struct {
	Mind  string   `json:"mind"` // role, monster or schedule
	Of    string   `json:"of"`   // its id
	Notes []string `json:"notes,omitempty"`
	Steps []*Step  `json:"steps"`
	// Cause is the steps that changed the NPC's state in this turn, from the outermost.
	Cause []*Step `json:"-"`
}

// Step is a part of a mind, and what came of it.
type Step struct {
	// ID numbers the parts of a role or a tree from 1, in the order of their files. It is the same in every tick.
	ID      int     `json:"id,omitempty"`
	Kind    Kind    `json:"kind"`
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	Says    string  `json:"says,omitempty"` // what it found, with the numbers
	Source  *Source `json:"source,omitempty"`
	Values  []Value `json:"values,omitempty"`
	Steps   []*Step `json:"steps,omitempty"`
}

// Kind is the sort of a step.
type Kind string

// The kinds.
const (
	Instruction Kind = "instruction"
	Transition  Kind = "transition"
	Evaluator   Kind = "evaluator"
	Sensor      Kind = "sensor"
	Filter      Kind = "filter"
	Action      Kind = "action"
	Motion      Kind = "motion"
	Node        Kind = "node"
	Block       Kind = "block"
	Rule        Kind = "rule"
)

// Outcome is what came of a step.
type Outcome string

// The outcomes.
const (
	Untested  Outcome = "untested"
	Passed    Outcome = "passed"
	Failed    Outcome = "failed"
	Elsewhere Outcome = "elsewhere" // an instruction that is for another state
	Ran       Outcome = "ran"
	Waiting   Outcome = "waiting"
)

// Verdict returns Passed or Failed.
func Verdict(passed bool) Outcome {
	if passed {
		return Passed
	}
	return Failed
}

// Value is an attribute that a step went by, and where it was really set.
type Value struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Set   Way    `json:"set"`
	// Parameter is the one that it was set under, if that has another name.
	Parameter string  `json:"parameter,omitempty"`
	Formula   string  `json:"formula,omitempty"`
	Drawn     bool    `json:"drawn,omitempty"` // for this NPC alone
	Source    *Source `json:"source,omitempty"`
	From      []Value `json:"from,omitempty"` // what the formula reads
}

// Way is how a value was set.
type Way string

// The ways.
const (
	Written   Way = "written"   // where it is used
	Modified  Way = "modify"    // by the Modify of a variant or a reference
	Parameter Way = "parameter" // by a parameter's default
	Computed  Way = "compute"
	Default   Way = "default" // no file gives it
)

// Source is a place in a file.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
}

// At returns where a span begins, or nil if it is nowhere.
func At(span diag.Span) *Source {
	if span.File == nil {
		return nil
	}
	line, column := span.Position()
	return &Source{span.Path(), line, column}
}

func (s *Source) String() string {
	if s == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", s.Base(), s.Line)
}

// Base returns the file's name without its folder.
func (s *Source) Base() string { return filepath.Base(s.File) }

// Goal is a state, an ability or a block, with all that could have led there.
type Goal struct {
	Name    string   `json:"name"`
	Reached bool     `json:"reached"` // the NPC is there after all
	Routes  []*Route `json:"routes"`
}

// Route is one thing that leads to a goal, and what stood in its way.
type Route struct {
	By       string   `json:"by"`
	ID       int      `json:"id,omitempty"` // of its step
	Source   *Source  `json:"source,omitempty"`
	Obstacle Obstacle `json:"obstacle"`
	Says     string   `json:"says"`
	Needs    string   `json:"needs,omitempty"` // the goal that must be reached first
	// Step is the condition that failed, or what was taken in its place.
	Step *Step `json:"step,omitempty"`
	// Untried is a condition that was never tested, as it would have come out.
	Untried *Step `json:"untried,omitempty"`
}

// Obstacle is the sort of thing that stands in a route's way.
type Obstacle string

// The obstacles.
const (
	None       Obstacle = "none"       // the route was taken
	Condition  Obstacle = "condition"  // it was tested, and failed
	Delay      Obstacle = "delay"      // it is on its way
	Preempted  Obstacle = "preempted"  // it was never tested, since something else came first
	OtherState Obstacle = "otherState" // it lies under a state that the NPC is not in
	Outside    Obstacle = "outside"    // it is not the mind's to decide
)

// Number writes a measure to one decimal.
func Number(x float64) string { return decimals(x, 1) }

// Beside writes a measure with as many decimals as tell it from a bound, so that 10.04 does not read as within 10.
func Beside(x, bound float64) string {
	places := 1
	for places < 6 && x != bound && decimals(x, places) == decimals(bound, places) {
		places++
	}
	return decimals(x, places)
}

func decimals(x float64, places int) string {
	if math.Abs(x) >= 1e15 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', places, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

// Setting writes a number that an author chose, or that was computed from such.
func Setting(x float64) string { return decimals(x, 4) }

// Seconds writes a time finely enough to name its tick, at the usual rate.
func Seconds(x float64) string { return decimals(math.Floor(float64(x*100)+1e-6)/100, 2) + " s" }
