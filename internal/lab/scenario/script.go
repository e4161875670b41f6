package scenario

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// What a step does unless it says.
const (
	defaultSpeed  = 3
	defaultDamage = 10
)

// step is one entry of a script.
type step struct {
	jsondoc.Source
	Second  clock.Seconds  `check:"required" doc:"When it happens."`
	Do      jsondoc.Name   `check:"required" as:"verb" doc:"What happens."`
	Who     jsondoc.Name   `refers:"cast" doc:"Who takes the step."`
	Target  jsondoc.Name   `refers:"cast" doc:"Whom it is done to."`
	To      *jsondoc.Value `doc:"The place, time, state or other value that it goes to."`
	At      *place         `doc:"The place."`
	Speed   float64        `check:"above=0,max=1000" doc:"Blocks a second. Default: 3."`
	Damage  *float64       `check:"min=0,max=1e30" doc:"Hit points. Default: 10."`
	Health  float64        `check:"min=0,max=1e30" doc:"Hit points."`
	Item    string         `refers:"item" doc:"The item's id."`
	Context string         `doc:"Such as Shear. Default: the plain use."`
	Block   string         `doc:"The block's name."`
	Flag    jsondoc.Name   `doc:"The flag's name."`
	Slot    jsondoc.Name   `doc:"The slot's name."`
	Sensor  jsondoc.Name   `doc:"The type of sensor."`
	Weight  weight         `doc:"Decides how a monster reacts. Default: light."`
	Amount  float64        `check:"min=-1e30,max=1e30" doc:"The threat that is gained."`
	orderKeys
	questKeys

	verb    *verb
	to      place
	hour    clock.Hour
	weather string
	state   jsondoc.Name
	truth   bool
	phase   int
	subject string // the state, flag, slot or sensor, as the role spells it
	block   terrain.Block
	tactics tactics
}

// verb is something that a step can do.
type verb struct {
	name        string
	needs, may  string // its keys, with spaces between
	playersOnly bool
	to          func(*step) any // where its To is read into
	input       func(s *step, who *world.Body, target world.ID) world.Input
	check       func(*Scenario, *step, *diag.Log)          // may be nil
	words       func(*step) string                         // for one that step.String does not know
	act         func(*step, *engine.World) error           // in place of input, for what is no input of the world
	instruct    func(*step, *engine.World, world.ID) error // in place of input, for each NPC with a schedule
	direct      func(*step, *run, world.ID) error          // in place of input, for each that Who names, dead or alive
}

func toPlace(s *step) any { return &s.to }

func idOf(b *world.Body) world.ID {
	if b == nil {
		return world.Nobody
	}
	return b.ID
}

var verbs = slices.Concat(bodyVerbs, mindVerbs, blockVerbs, spawnVerbs, townVerbs, botVerbs, monsterVerbs, questVerbs)

var bodyVerbs = []*verb{
	{name: "Hit", needs: "Target", may: "Who Damage Weight", input: func(s *step, who *world.Body, target world.ID) world.Input {
		return world.Hit{Who: target, By: idOf(who), Damage: *cmp.Or(s.Damage, new(float64(defaultDamage))), Weight: world.Weight(s.Weight)}
	}},
	{name: "Move", needs: "Who To", may: "Speed", playersOnly: true, to: toPlace, input: func(s *step, who *world.Body, _ world.ID) world.Input {
		return world.Walk{Who: who.ID, To: s.to.vector(), Speed: cmp.Or(s.Speed, defaultSpeed)}
	}},
	{name: "Teleport", needs: "Who To", to: toPlace, input: func(s *step, who *world.Body, _ world.ID) world.Input {
		return world.Place{Who: who.ID, At: s.to.vector(), Teleport: true}
	}},
	{name: "Interact", needs: "Who Target", may: "Context", playersOnly: true, input: func(s *step, who *world.Body, target world.ID) world.Input {
		return world.Interact{Who: target, By: who.ID, Context: s.Context}
	}},
	{name: "Hold", needs: "Who", may: "Item", input: func(s *step, who *world.Body, _ world.ID) world.Input {
		return world.Hold{Who: who.ID, Item: s.Item}
	}},
	{name: "Drop", needs: "Item", may: "Who At", input: func(s *step, who *world.Body, _ world.ID) world.Input {
		if s.At == nil {
			return world.Drop{Item: s.Item, At: who.Pos, By: who.ID}
		}
		return world.Drop{Item: s.Item, At: s.At.vector(), By: idOf(who)}
	}},
	{name: "Crouch", needs: "Who", input: func(_ *step, who *world.Body, _ world.ID) world.Input {
		return world.Crouch{Who: who.ID, Crouching: true}
	}},
	{name: "Stand", needs: "Who", input: func(_ *step, who *world.Body, _ world.ID) world.Input { return world.Crouch{Who: who.ID} }},
	{name: "SetHealth", needs: "Who Health", input: func(s *step, who *world.Body, _ world.ID) world.Input {
		return world.SetHealth{Who: who.ID, Health: s.Health}
	}},
	{name: "Remove", needs: "Who", input: func(_ *step, who *world.Body, _ world.ID) world.Input { return world.Remove{Who: who.ID} }},
	{name: "SetTime", needs: "To", to: func(s *step) any { return &s.hour }, input: func(s *step, _ *world.Body, _ world.ID) world.Input {
		return world.SetTime{Hour: float64(s.hour)}
	}},
	{name: "SetWeather", needs: "To", to: func(s *step) any { return &s.weather }, input: func(s *step, _ *world.Body, _ world.ID) world.Input {
		return world.SetWeather{Weather: s.weather}
	}},
}

func (s *Scenario) checkStep(st *step, log *diag.Log) {
	var names []string
	for _, v := range verbs {
		if names = append(names, v.name); strings.EqualFold(v.name, st.Do.Text) {
			st.verb = v
		}
	}
	if st.verb == nil {
		if st.Do.Span.File != nil {
			log.Error(diag.BadValue, st.Do.Span, "a step cannot %q", st.Do.Text).Help("it can %s", diag.Either(names)).Suggest(st.Do.Text, names)
		}
		return
	}
	needs, may := strings.Fields(st.verb.needs), strings.Fields(st.verb.may)
	for _, key := range strings.Fields("Who Target To At Speed Damage Weight Amount Health Item Context Block Flag Slot Sensor Quest Count " + orderKeyNames) {
		if !st.Has(key) && slices.Contains(needs, key) {
			log.Error(diag.MissingAttribute, st.Do.Span, "%s needs %q", st.verb.name, key)
		} else if st.Has(key) && !slices.Contains(needs, key) && !slices.Contains(may, key) {
			log.Error(diag.IgnoredKey, st.Span(key), "%s takes no %s", st.verb.name, key).Help("it takes %s", strings.Join(slices.Concat(needs, may), ", "))
		}
	}
	if st.verb.name == "Drop" && !st.Has("Who") && !st.Has("At") {
		log.Error(diag.MissingAttribute, st.Do.Span, `Drop needs "Who" or "At"`)
	}
	if st.To != nil && st.verb.to != nil {
		jsondoc.Decode(st.To, st.verb.to(st), log, diag.Error)
	}
	s.checkName(st.Who, log)
	s.checkName(st.Target, log)
	if npcs, _ := s.meant(st.Who.Text); st.verb.playersOnly && len(npcs) > 0 {
		log.Error(diag.BadValue, st.Who.Span, "only a player can %s, and %s is an NPC", st.verb.name, npcs[0].Name)
	}
	if st.verb.instruct != nil {
		s.checkHasSchedule(st, log)
	}
	if st.verb.check != nil {
		st.verb.check(s, st, log)
	}
	if st.Second >= s.Duration {
		log.Warn(diag.Unreachable, st.Span("Second"), "this step is never reached: the scenario ends at second %v", float64(s.Duration))
	}
}

// perform carries a step out for everyone that it names. It returns why it could not, or "".
func (st *step) perform(r *run) (hindrance string) {
	w, c := r.world, r.cast
	present := func(name jsondoc.Name, needsLife bool) []world.ID {
		if name.Text == "" {
			return []world.ID{world.Nobody}
		}
		spawned := c.find(name.Text)
		ids := slices.DeleteFunc(slices.Clone(spawned), func(id world.ID) bool { return w.Body(id) == nil || needsLife && !w.Body(id).Alive })
		if len(spawned) == 0 {
			hindrance = "there is no " + name.Text + " with this seed"
		} else if len(ids) == 0 {
			hindrance = name.Text + " is dead or gone"
		}
		return ids
	}
	note := func(err error) {
		if err != nil {
			hindrance = err.Error()
		} else {
			r.effects++
		}
	}
	if st.verb.act != nil {
		note(st.verb.act(st, w))
		return hindrance
	}
	targets := present(st.Target, true)
	for _, who := range present(st.Who, st.verb.name != "SetHealth" && st.verb.name != "Remove" && st.verb.direct == nil) {
		if st.verb.direct != nil {
			note(st.verb.direct(st, r, who))
			continue
		}
		if st.verb.instruct != nil {
			// A name such as * may mean others too.
			if err := st.verb.instruct(st, w, who); !errors.Is(err, world.ErrNoRoutine) {
				note(err)
			}
			continue
		}
		for _, target := range targets {
			in := st.verb.input(st, w.Body(who), target)
			if jump, ok := in.(world.Place); ok {
				jump.At = w.Terrain().Lift(jump.At, w.SpeciesOf(&w.Body(who).View).Walker())
				in = jump
			}
			note(w.Apply(in))
		}
	}
	return hindrance
}

// String words the step for a summary, to follow the name of who takes it.
func (st *step) String() string {
	switch st.verb.name {
	case "Hit":
		if st.Who.Text == "" {
			return "something hits " + st.Target.Text
		}
		return "hits " + st.Target.Text
	case "Move":
		return "walks to " + formatPlace(st.to.vector())
	case "Teleport":
		return "teleports to " + formatPlace(st.to.vector())
	case "Interact":
		if st.Context != "" {
			return "interacts with " + st.Target.Text + ": " + st.Context
		}
		return "interacts with " + st.Target.Text
	case "Hold":
		return "holds " + cmp.Or(st.Item, "nothing")
	case "Drop":
		if st.Who.Text == "" {
			return st.Item + " appears at " + formatPlace(st.At.vector())
		}
		return "puts down " + st.Item
	case "Crouch":
		return "crouches"
	case "Stand":
		return "stands up"
	case "SetHealth":
		return "is set to " + prose.Round(st.Health, 1) + " health"
	case "Remove":
		return "leaves the world"
	case "SetTime":
		return "the clock is set to " + clock.FormatHour(float64(st.hour))
	case "SetWeather":
		return "the weather turns to " + st.weather
	}
	return st.verb.words(st)
}
