package assets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// DecisionCondition is the sort of the files that hold one condition.
var DecisionCondition = &Sort{Noun: "condition", Folder: "Server/NPC/DecisionMaking/Conditions"}

// Condition is one thing that an evaluator scores from 0 to 1. Its type says which fields count.
type Condition struct {
	Type  string // "" if it is missing or unknown, and scores 0
	Curve Curve
	Stat  jsondoc.Name
	// False and True are the scores of a test, or the ends of a random score.
	False, True     float64
	State, SubState string
	Slot            string
	Range           float64
	Group           world.Group
	Enemies, Allies bool // whom it counts
}

// conditionKeys has the keys that each type of condition needs.
var conditionKeys = map[string][]string{
	"OwnStatPercent": {"Stat", "Curve"}, "TargetStatPercent": {"Stat", "Curve"},
	"OwnStatAbsolute": {"Stat", "Curve"}, "TargetStatAbsolute": {"Stat", "Curve"},
	"TimeOfDay": {"Curve"}, "TimeSinceLastUsed": {"Curve"}, "TargetDistance": {"Curve"}, "KnownTargetCount": {"Curve"},
	"RecentSustainedDamage": {"Curve"}, "TotalSustainedDamage": {"Curve"}, "NearbyCount": {"Range", "NPCGroup", "Curve"},
	"Randomiser": nil, "HasTarget": nil, "IsInState": {"State"}, "TargetMovementState": {"State"},
}

var counted = []string{"Hostile", "Friendly", "All"}

var conditionTypes = slices.Sorted(maps.Keys(conditionKeys))

// MovementStates are the ways to move that a condition can ask about. Those that are a [world.Gait] come first, in its order.
var MovementStates = []string{"Idle", "Walking", "Running", "Sprinting", "Climbing", "Jumping", "Falling", "Flying", "Crouching", "Any"}

type conditionFile struct {
	jsondoc.Source
	Type       string         `as:"condition type" doc:"What is scored."`
	Parent     string         `refers:"condition" doc:"The condition whose keys it inherits."`
	SubState   string         `doc:"For IsInState: the sub-state."`
	TargetSlot string         `doc:"For HasTarget: the slot. Default: LockedTarget."`
	Stat       jsondoc.Name   `refers:"stat" doc:"The stat that is scored."`
	NPCGroup   jsondoc.Name   `refers:"group" doc:"For NearbyCount: who is counted."`
	State      jsondoc.Name   `doc:"For IsInState the main state, and for TargetMovementState the way of moving."`
	TargetType jsondoc.Name   `as:"counted" doc:"For KnownTargetCount: who is counted. Default: Hostile."`
	Curve      *jsondoc.Value `as:"any curve" doc:"Turns the quantity into a score."`
	Range      float64        `check:"above=0" doc:"For NearbyCount: within how many blocks."`
	MinValue   float64        `doc:"For Randomiser: the lowest score. Default: 0."`
	MaxValue   float64        `doc:"For Randomiser: the highest score. Default: 1."`
	TrueValue  float64        `check:"min=0,max=1" doc:"The score of a test that holds. Default: 1."`
	FalseValue float64        `check:"min=0,max=1" doc:"The score of a test that fails. Default: 0."`
}

// Reading is how reading an evaluator or an attack went.
type Reading struct {
	Broken         bool
	Approximations []string
	Gaps           world.Gaps
}

func (r *Reading) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Approximations, note) {
		r.Approximations = append(r.Approximations, note)
	}
}

// decisionReader reads one evaluator, with the conditions and curves that it names.
type decisionReader struct {
	*Library
	Reading
	raised int
}

func (l *Library) decisionReader() *decisionReader {
	return &decisionReader{Library: l, raised: l.Log.Raised()}
}

func (r *decisionReader) finish() Reading {
	r.Broken = r.Broken || r.Log.Raised() > r.raised
	return r.Reading
}

// resolve returns the fields of an id or an object, or nil. It notes what follows if the file is missing.
func (r *decisionReader) resolve(s *Sort, v *jsondoc.Value, otherwise string) *jsondoc.Value {
	found := r.inherit(s, v, 0)
	if r.Broken = r.Broken || found.broken; found.absent != "" {
		r.note("the %s %s is missing: %s", s.Noun, found.absent, otherwise)
	}
	if found.broken || found.absent != "" {
		return nil
	}
	return found.fields
}

// decode fills a struct, and calls the object by a name in its messages.
func (r *decisionReader) decode(v *jsondoc.Value, target any, name string) bool {
	named := *v
	named.Key = name
	return jsondoc.Decode(&named, target, r.Log, diag.Warning)
}

// typeOf returns an object's Type if that is a known one. Of any other it notes what follows.
func (r *decisionReader) typeOf(v *jsondoc.Value, noun string, known []string, otherwise string) string {
	switch name := v.Get("Type"); {
	case name == nil:
		r.Log.Error(diag.MissingAttribute, v.Span, `the %s needs "Type"`, noun).Help("it can be %s", diag.Either(known))
	case name.Kind != jsondoc.String:
		r.Log.Error(diag.WrongType, name.Span, "Type must be text, not %s", name.Describe())
	case slices.Contains(known, name.Str):
		return name.Str
	default:
		r.Log.Warn(diag.PluginType, name.Span, "the %s type %q is unknown: it may come from a plug-in or a newer game", noun, name.Str).
			Help("here %s", otherwise).Suggest(name.Str, known)
		r.note("the %s type %s comes from a plug-in: %s", noun, name.Str, otherwise)
		r.Gaps |= world.LacksPlugin
	}
	return ""
}

// choice returns the index of a word among some. An absent one is the first.
func (r *decisionReader) choice(word jsondoc.Name, key string, choices ...string) int {
	i := prose.Index(choices, word.Text)
	if i < 0 && word.Span.File != nil {
		r.Log.Error(diag.BadValue, word.Span, "%s must be %s, not %q", key, diag.Either(choices), word.Text).Suggest(word.Text, choices)
	}
	return max(i, 0)
}

func (r *decisionReader) conditions(list []*jsondoc.Value) []Condition {
	conditions := make([]Condition, len(list))
	for i, v := range list {
		if v = r.resolve(DecisionCondition, v, "it scores 0"); v != nil {
			conditions[i] = r.condition(v)
		}
	}
	return conditions
}

func (r *decisionReader) condition(v *jsondoc.Value) Condition {
	kind := r.typeOf(v, DecisionCondition.Noun, conditionTypes, "it scores 0")
	f := conditionFile{TrueValue: 1, MaxValue: 1}
	if kind == "" || !r.decode(v, &f, "the "+kind+" condition") {
		return Condition{}
	}
	for _, key := range conditionKeys[kind] {
		if !f.Has(key) {
			r.Log.Error(diag.MissingAttribute, v.Span, "the %s condition needs %q", kind, key)
			return Condition{}
		}
	}
	c := Condition{Type: kind, Stat: f.Stat, False: f.FalseValue, True: f.TrueValue, State: f.State.Text, SubState: f.SubState,
		Slot: cmp.Or(f.TargetSlot, "LockedTarget"), Range: f.Range}
	r.Need(Stat, f.Stat)
	if strings.HasSuffix(kind, "Percent") {
		c.Curve = r.curve(f.Curve)
	} else if slices.Contains(conditionKeys[kind], "Curve") {
		c.Curve = r.scaledCurve(f.Curve)
	}
	switch kind {
	case "Randomiser":
		if c.False, c.True = f.MinValue, f.MaxValue; f.MinValue > f.MaxValue {
			r.Log.Error(diag.BadValue, f.Span("MinValue"), "MinValue must not be above MaxValue")
		}
	case "NearbyCount":
		var status Status
		c.Group, status = r.Group(f.NPCGroup)
		r.Broken = r.Broken || status == Broken
	case "KnownTargetCount":
		const hostile, friendly = 0, 1
		whom := r.choice(f.TargetType, "TargetType", counted...)
		c.Enemies, c.Allies = whom != friendly, whom != hostile
	case "TargetMovementState":
		c.State = MovementStates[r.choice(f.State, "State", MovementStates...)]
	}
	return c
}
