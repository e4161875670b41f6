package scenario

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// mindVerbs do to an NPC's mind what a mod's own code would.
var mindVerbs = []*verb{
	{name: "SetState", needs: "Who To", to: func(s *step) any { return &s.state }, check: (*Scenario).checkSetState, input: tells(world.SetState),
		words: func(s *step) string { return "is put in the state " + s.subject }},
	{name: "SetFlag", needs: "Who Flag", may: "To", to: toTruth, input: tells(world.SetFlag),
		check: func(s *Scenario, st *step, log *diag.Log) { s.checkPart(st, st.Flag, role.FlagSort, "flag", log) },
		words: func(s *step) string { return "has the flag " + s.subject + s.either(" set", " cleared") }},
	{name: "SetTarget", needs: "Who", may: "Target Slot", input: tells(world.SetTarget),
		check: func(s *Scenario, st *step, log *diag.Log) {
			s.checkPart(st, cmp.Or(st.Slot, jsondoc.Name{Text: role.LockedTarget, Span: st.Do.Span}), role.TargetSort, "target slot", log)
		},
		words: func(s *step) string { return "gets " + cmp.Or(s.Target.Text, "nobody") + " as its " + s.subject }},
	{name: "StorePosition", needs: "Who Slot To", to: toPlace, input: tells(world.StorePosition),
		check: func(s *Scenario, st *step, log *diag.Log) {
			s.checkPart(st, st.Slot, role.PositionSort, "stored position", log)
		},
		words: func(s *step) string { return "gets " + formatPlace(s.to.vector()) + " as its " + s.subject }},
	{name: "Answer", needs: "Who Sensor", may: "To Target At", to: toTruth, check: (*Scenario).checkAnswer, input: tells(world.Answer),
		words: func(s *step) string { return "has its " + s.subject + " sensor" + s.either(" match", " fail") }},
}

// blockVerbs change the terrain, or do something to it that NPCs can notice.
var blockVerbs = []*verb{
	touches("DamageBlock", "damages", world.Damaged),
	touches("DestroyBlock", "destroys", world.Destroyed),
	touches("UseBlock", "uses", world.Used),
	{name: "PutBlocks", needs: "Block At", may: "To", to: toPlace, check: (*Scenario).checkBox,
		input: func(s *step, _ *world.Body, _ world.ID) world.Input {
			return world.FillBlocks{From: s.At.vector().Cell(), To: s.to.vector().Cell(), Block: s.block}
		},
		words: func(s *step) string { return cmp.Or(s.block.Name, "air") + " is put at " + formatPlace(s.At.vector()) }},
	{name: "DropBlocks", needs: "At", may: "To", to: toPlace,
		input: func(s *step, _ *world.Body, _ world.ID) world.Input {
			if s.To == nil {
				return world.DropBlocks{From: s.At.vector().Cell(), To: s.At.vector().Cell()}
			}
			return world.DropBlocks{From: s.At.vector().Cell(), To: s.to.vector().Cell()}
		},
		words: func(s *step) string { return "the chunks at " + formatPlace(s.At.vector()) + " are dropped" }},
}

func toTruth(s *step) any { return &s.truth }

// on returns a To that is true unless it is given.
func (st *step) on() bool { return st.To == nil || st.truth }

func (st *step) either(on, off string) string {
	if st.on() {
		return on
	}
	return off
}

func tells(topic world.Topic) func(*step, *world.Body, world.ID) world.Input {
	return func(s *step, who *world.Body, target world.ID) world.Input {
		m := world.Message{Topic: topic, Name: s.subject, About: target, On: s.on()}
		if topic == world.StorePosition {
			m.At, m.HasAt, m.On = s.to.vector(), true, true
		} else if s.At != nil {
			m.At, m.HasAt = s.At.vector(), true
		}
		return world.Tell{Who: who.ID, Message: m}
	}
}

func touches(name, does string, deed world.Deed) *verb {
	return &verb{name: name, needs: "Who At",
		input: func(s *step, who *world.Body, _ world.ID) world.Input {
			return world.TouchBlock{By: who.ID, At: s.At.vector().Cell(), Deed: deed}
		},
		words: func(s *step) string { return does + " the block at " + formatPlace(s.At.vector()) }}
}

func (s *Scenario) checkSetState(st *step, log *diag.Log) {
	s.checkSubject(st, st.state, "state", (*role.Role).SettableStates, log)
}

func (s *Scenario) checkPart(st *step, name jsondoc.Name, sort, noun string, log *diag.Log) {
	s.checkSubject(st, name, noun, func(r *role.Role) []string { return r.Parts(sort) }, log)
}

func (s *Scenario) checkAnswer(st *step, log *diag.Log) {
	s.checkPart(st, st.Sensor, role.AnswerSort, "plug-in or host sensor", log)
	if st.Has("Target") && st.Has("At") {
		log.Error(diag.BadValue, st.Span("At"), "a sensor hands on a Target or a place At, but not both")
	} else if !st.on() && (st.Has("Target") || st.Has("At")) {
		log.Error(diag.BadValue, st.Span("To"), "a sensor that fails hands nothing on")
	}
}

// checkSubject refuses a name that no role of Who has, and otherwise spells it as the role does.
func (s *Scenario) checkSubject(st *step, name jsondoc.Name, noun string, namesIn func(*role.Role) []string, log *diag.Log) {
	roles, sure := s.rolesOf(st.Who.Text)
	var known []string
	for _, r := range roles {
		known = append(known, namesIn(r)...)
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	if st.subject = name.Text; name.Span.File == nil || slices.Contains(known, name.Text) {
		return
	}
	if i := prose.Index(known, name.Text); i >= 0 {
		st.subject = known[i]
	} else if sure {
		log.Error(diag.BadValue, name.Span, "%s has no %s %q", st.Who.Text, noun, name.Text).
			Help("it has %s", cmp.Or(strings.Join(known, ", "), "none")).Suggest(name.Text, known)
	}
}

func (s *Scenario) checkBox(st *step, log *diag.Log) {
	if st.At == nil {
		return
	}
	if st.To == nil {
		st.to = *st.At
	}
	volume := 1.0
	for i := range st.to {
		volume *= math.Abs(math.Floor(st.to[i])-math.Floor(st.At[i])) + 1
	}
	if volume > terrain.MaxMapBlocks {
		log.Error(diag.Limit, st.Span("To"), "the box passes the limit of %d blocks", terrain.MaxMapBlocks)
	}
}
