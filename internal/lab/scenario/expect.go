package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// expectation is one entry of Expect.
type expectation struct {
	jsondoc.Source
	Event jsondoc.Name `as:"event" doc:"The kind of event that should happen."`
	Who   jsondoc.Name `refers:"cast" doc:"Whom it is about. Default: anyone."`

	FreeOf jsondoc.Name `as:"flaw" doc:"In place of Event: a flaw that nobody should show."`

	By           jsondoc.Name   `refers:"cast" doc:"The event's by must fit this. * stands for any text."`
	Target       jsondoc.Name   `refers:"cast" doc:"The event's target must fit this. * stands for any text."`
	Leader       jsondoc.Name   `refers:"cast" doc:"The event's leader must fit this. * stands for any text."`
	From         jsondoc.Name   `refers:"cast state,phase,role" doc:"The state, role or phase that is left."`
	To           jsondoc.Name   `refers:"cast state,phase,role" doc:"The state, role or phase that is entered."`
	State        jsondoc.Name   `refers:"cast state" doc:"Main or Main.Sub."`
	Role         jsondoc.Name   `refers:"role" doc:"The event's role must fit this. * stands for any text."`
	Message      jsondoc.Name   `doc:"The event's message must fit this. * stands for any text."`
	Attack       jsondoc.Name   `refers:"root interaction" doc:"The event's attack must fit this. * stands for any text."`
	Item         jsondoc.Name   `refers:"item" doc:"The event's item must fit this. * stands for any text."`
	Context      jsondoc.Name   `doc:"The event's context must fit this. * stands for any text."`
	Reason       jsondoc.Name   `doc:"The event's reason must fit this. * stands for any text."`
	Type         jsondoc.Name   `doc:"The event's type must fit this. * stands for any text."`
	Effect       jsondoc.Name   `refers:"effect" doc:"The event's effect must fit this. * stands for any text."`
	Block        jsondoc.Name   `refers:"block" doc:"The event's block must fit this. * stands for any text."`
	Schedule     jsondoc.Name   `refers:"schedule" doc:"The event's schedule must fit this. * stands for any text."`
	Location     jsondoc.Name   `refers:"location" doc:"The event's location must fit this. * stands for any text."`
	Step         jsondoc.Name   `doc:"The event's step must fit this. * stands for any text."`
	Animation    jsondoc.Name   `doc:"The event's animation must fit this. * stands for any text."`
	Interruption jsondoc.Name   `refers:"interruption" doc:"The event's interruption must fit this. * stands for any text."`
	Amount       *bounds        `doc:"The event's amount must be this, or from [least, most]."`
	Health       *bounds        `doc:"The event's health must be this, or from [least, most]."`
	Open         *bool          `doc:"Whether the door is open."`
	Attributes   *jsondoc.Value `doc:"Values that an action event must have."`
	monsterFields
	questFields

	Near     *landmark `doc:"A place or a name, from which Distance is measured."`
	Distance *bounds   `doc:"At most that many blocks, or [least, most]."`

	After   *clock.Seconds `doc:"The first second that counts."`
	Within  *clock.Seconds `doc:"The last second that counts."`
	Never   bool           `doc:"It does not happen."`
	Count   *bounds        `doc:"It happens exactly that often, or [least, most] times."`
	InOrder []expectation  `doc:"Expectations that are met one after another."`
}

// bounds is a number, or the least and the most.
type bounds struct {
	low, high float64
	single    bool
}

// DecodeJSON implements [jsondoc.Decoder].
func (b *bounds) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	pair := [2]float64{v.Num, v.Num}
	if v.Kind != jsondoc.Number && jsondoc.Decode(v, &pair, log, diag.Error) && pair[0] > pair[1] {
		log.Error(diag.BadValue, v.Span, "%s must go from the smaller to the larger", v.Key)
	}
	*b = bounds{pair[0], pair[1], v.Kind == jsondoc.Number}
}

func (b *bounds) hold(x float64) bool {
	const slack = 1e-9
	return b == nil || x >= b.low-slack && x <= b.high+slack
}

func (b *bounds) String() string {
	if b.low == b.high {
		return jsondoc.FormatNumber(b.low)
	}
	return jsondoc.FormatNumber(b.low) + " to " + jsondoc.FormatNumber(b.high)
}

// landmark is a place, or the name of whoever stands there.
type landmark struct {
	name jsondoc.Name
	at   place
}

// DecodeJSON implements [jsondoc.Decoder].
func (l *landmark) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if v.Kind == jsondoc.String {
		l.name = jsondoc.Name{Text: v.Str, Span: v.Span}
	} else {
		l.at.DecodeJSON(v, log)
	}
}

func (l *landmark) String() string { return cmp.Or(l.name.Text, formatPlace(l.at.vector())) }

// condition is what one of an event's fields must be.
type condition struct {
	key   string
	words string
	holds func(value any, e *world.Event) bool
}

func isState(state, want string) bool {
	return strings.EqualFold(state, want) || strings.EqualFold(world.MainState(state), want)
}

func fits(text, pattern string) bool {
	return pack.Match(strings.ToLower(pattern), strings.ToLower(text))
}

func (x *expectation) conditions() (list []condition) {
	text := func(key string, want jsondoc.Name, matches func(got, want string) bool) {
		if want.Span.File != nil {
			list = append(list, condition{key, fieldText(key, want.Text), func(value any, _ *world.Event) bool {
				got, _ := value.(string)
				return matches(got, want.Text)
			}})
		}
	}
	number := func(key string, want *bounds) {
		if want != nil {
			list = append(list, condition{key, want.String(), func(value any, _ *world.Event) bool {
				got, ok := value.(float64)
				return ok && want.hold(got)
			}})
		}
	}
	changes := isState
	if x.kind() == world.RoleEvent || x.kind() == brain.PhaseEvent {
		changes = fits
	}
	text("from", x.From, changes)
	text("to", x.To, changes)
	text("state", x.State, isState)
	text("type", x.Type, fits)
	text("role", x.Role, fits)
	text("message", x.Message, func(got, want string) bool { return pack.Match(want, got) })
	text("attack", x.Attack, fits)
	text("item", x.Item, fits)
	text("effect", x.Effect, fits)
	text("block", x.Block, fits)
	text("schedule", x.Schedule, fits)
	text("location", x.Location, fits)
	text("step", x.Step, fits)
	text("animation", x.Animation, fits)
	text("interruption", x.Interruption, fits)
	text("monster", x.Monster, fits)
	text("nameplate", x.Nameplate, fits)
	text("ability", x.Ability, fits)
	text("shape", x.Shape, fits)
	text("outcome", x.Outcome, fits)
	text("cause", x.Cause, fits)
	text("hit", x.Hit, fits)
	text("combatState", x.CombatState, fits)
	text("reaction", x.Reaction, fits)
	text("clip", x.Clip, fits)
	text("material", x.Material, fits)
	text("impact", x.Impact, fits)
	text("by", x.By, answersTo)
	text("target", x.Target, answersTo)
	text("leader", x.Leader, answersTo)
	text("context", x.Context, fits)
	text("reason", x.Reason, fits)
	text("quest", x.Quest, fits)
	text("text", x.Text, fits)
	text("speaker", x.Speaker, fits)
	text("gesture", x.Gesture, fits)
	text("npc", x.Npc, fits)
	text("marker", x.Marker, strings.EqualFold)
	text("colour", x.Colour, fits)
	number("needed", x.Needed)
	number("xp", x.XP)
	number("amount", x.Amount)
	number("health", x.Health)
	number("level", x.Level)
	number("aura", x.Aura)
	number("id", x.ID)
	number("hitTick", x.HitTick)
	number("cooldown", x.Cooldown)
	number("seconds", x.Seconds)
	number("radius", x.Radius)
	number("innerRadius", x.InnerRadius)
	number("angle", x.Angle)
	number("length", x.Length)
	number("width", x.Width)
	if x.Elite != nil {
		list = append(list, condition{"elite", strconv.FormatBool(*x.Elite), func(value any, _ *world.Event) bool { return (value != nil) == *x.Elite }})
	}
	if x.Open != nil {
		list = append(list, condition{"open", strconv.FormatBool(*x.Open), func(value any, _ *world.Event) bool { return value == *x.Open }})
	}
	if x.Choices != nil {
		list = append(list, condition{"choices", fmt.Sprintf("%q", []string(*x.Choices)), func(value any, _ *world.Event) bool {
			shown, _ := value.([]any)
			return slices.EqualFunc(shown, *x.Choices, func(got any, want string) bool { return fits(fmt.Sprint(got), want) })
		}})
	}
	for _, want := range x.Attributes.List() {
		words := want.Span.File.Text[want.Span.Start:want.Span.End]
		list = append(list, condition{"attributes", want.Key + " " + words, func(_ any, e *world.Event) bool {
			return slices.ContainsFunc(e.Details, func(d world.Detail) bool {
				text, isText := d.Value.(string)
				return strings.EqualFold(d.Key, want.Key) &&
					(reflect.DeepEqual(d.Value, want.Plain()) || isText && want.Kind == jsondoc.String && fits(text, want.Str))
			})
		}})
	}
	return list
}

func (x *expectation) kind() world.EventKind { return world.EventKind(strings.ToLower(x.Event.Text)) }

// String words the expectation, without its count.
func (x *expectation) String() string {
	words := []string{cmp.Or(x.Who.Text, "anyone") + ":", string(x.kind())}
	for _, c := range x.conditions() {
		words = append(words, strings.TrimPrefix(fieldWords(c.key, c.words), "attributes "))
	}
	if x.Near != nil {
		words = append(words, x.Distance.String(), "blocks from", x.Near.String())
	}
	if x.After != nil {
		words = append(words, "after", formatSeconds(float64(*x.After)))
	}
	if x.Within != nil {
		words = append(words, "within", formatSeconds(float64(*x.Within)))
	}
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), " ")
}

// checkExpectation refuses what could never match, since with Never it would pass unnoticed.
func (s *Scenario) checkExpectation(x *expectation, log *diag.Log, ordered bool) {
	refuse := func(key, format string, args ...any) {
		log.Error(diag.BadValue, x.Span(key), format, args...)
	}
	if x.Has("InOrder") {
		if ordered || len(x.InOrder) == 0 || x.Keys() > 1 {
			refuse("InOrder", "InOrder stands alone in an entry of Expect, and lists other expectations")
		}
		for i := range x.InOrder {
			s.checkExpectation(&x.InOrder[i], log, true)
		}
		return
	}
	if x.Has("FreeOf") {
		s.checkFreeOf(x, log, ordered)
		return
	}
	switch {
	case ordered && (x.Never || x.Count != nil):
		refuse("Event", "an entry of InOrder happens once: it takes no Never or Count")
	case x.Never && x.Count != nil:
		refuse("Count", "Never and Count cannot be used together")
	case x.Has("Near") != x.Has("Distance"):
		refuse("Near", "Near and Distance go together")
	case x.Event.Text == "" && (x.Near == nil || x.Who.Text == "" || x.Count != nil):
		refuse("Event", "an expectation needs an Event, or else Who, Near and Distance")
	case x.Count != nil && math.Floor(x.Count.high) < max(0, x.Count.low):
		refuse("Count", "nothing happens %s", times(x.Count.String()))
	case x.Distance != nil && x.Distance.high < 0:
		refuse("Distance", "a Distance cannot be below 0")
	case x.kind() == engine.DoneEvent && (x.Has("Who") || x.Has("Near")):
		refuse("Event", "the event %q is about nobody", x.Event.Text)
	case (x.kind() == engine.FinalEvent || x.kind() == engine.DoneEvent) && !ordered && x.Within != nil && *x.Within < s.Duration:
		refuse("Within", "the event %q comes at the end, which is second %v", x.Event.Text, float64(s.Duration))
	case x.After != nil && x.Within != nil && *x.After > *x.Within:
		refuse("After", "nothing can be both after %v s and within %v s", float64(*x.After), float64(*x.Within))
	case x.After != nil && *x.After > s.Duration:
		refuse("After", "the scenario ends at second %v", float64(s.Duration))
	case x.Attributes != nil && x.Attributes.Kind != jsondoc.Object:
		refuse("Attributes", "Attributes must be an object")
	}
	if x.Distance != nil && x.Distance.single {
		x.Distance.low = 0
	}
	for _, name := range []jsondoc.Name{x.Who, x.By, x.Target, x.Leader, cmp.Or(x.Near, &landmark{}).name} {
		s.checkName(name, log)
	}
	noun := "state"
	if x.kind() == world.RoleEvent {
		noun = "role"
	}
	for _, name := range []jsondoc.Name{x.From, x.To, x.State} {
		if x.kind() != brain.PhaseEvent {
			s.checkAmong(name, noun, cmp.Or(x.Who.Text, "*"), log)
		}
	}
	s.checkFields(x, log)
	s.checkDay(x, log)
	s.checkFight(x, log)
	s.checkTalk(x, log)
}

func (s *Scenario) checkFields(x *expectation, log *diag.Log) {
	fields, known := engine.Fields[x.kind()]
	if !known && x.Event.Text != "" {
		var kinds []string
		for _, kind := range slices.Sorted(maps.Keys(engine.Fields)) {
			kinds = append(kinds, string(kind))
		}
		log.Error(diag.BadValue, x.Event.Span, "there is no event %q", x.Event.Text).Help("there are %s", strings.Join(kinds, ", ")).Suggest(x.Event.Text, kinds)
		return
	}
	keys := []string{"who"}
	for _, f := range fields {
		keys = append(keys, f.Key)
	}
	for _, c := range x.conditions() {
		if x.Event.Text == "" {
			log.Error(diag.BadValue, x.Span(c.key), "%s is a field of an event, and this expectation has no Event", c.key)
		} else if !slices.Contains(keys, c.key) {
			log.Error(diag.BadValue, x.Span(c.key), "the event %q has no %s", x.Event.Text, c.key).Help("it has %s", strings.Join(keys, ", "))
		}
	}
}

// checkAmong refuses a state or a role that nobody meant by a name can have.
func (s *Scenario) checkAmong(name jsondoc.Name, noun, who string, log *diag.Log) {
	roles, sure := s.rolesOf(who)
	if name.Span.File == nil || !sure {
		return
	}
	var known []string
	code, matches := diag.BadState, strings.EqualFold
	if noun == "role" {
		code, matches = diag.BadValue, fits
	}
	for _, r := range roles {
		if noun == "role" {
			known = append(known, r.Species[0].Name)
			continue
		}
		for _, state := range r.States() {
			known = append(known, state, world.MainState(state))
		}
	}
	if monsters, _ := s.monstersOf(who); len(monsters) > 0 && noun == "state" {
		for _, state := range brain.States {
			known = append(known, state, world.MainState(state))
		}
	}
	if !slices.ContainsFunc(known, func(k string) bool { return matches(k, name.Text) }) {
		log.Error(code, name.Span, "%s has no %s %q", strings.ReplaceAll(who, "*", "anyone"), noun, name.Text).Suggest(name.Text, known)
	}
}
