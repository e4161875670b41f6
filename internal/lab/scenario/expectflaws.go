package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// FlawKind is a way in which an NPC misbehaves over time, which no single event shows.
type FlawKind string

// The kinds, as FreeOf names them.
const (
	Flicker  FlawKind = "Flicker"
	Stuck    FlawKind = "Stuck"
	DeadEnd  FlawKind = "DeadEnd"
	Straying FlawKind = "Straying"
	Siege    FlawKind = "Siege"
	YoYo     FlawKind = "YoYo"
	Misses   FlawKind = "Misses"
	Standoff FlawKind = "Standoff"
	NoShow   FlawKind = "NoShow"
)

// Flaw is one case of misbehaving.
type Flaw struct {
	Kind   FlawKind
	Second float64 // from which it was plain
	Text   string  // follows the NPC's name

	// What it is about, as far as that applies. A flicker goes from State to Next.
	State, Next, Attack, Ability, Block string
}

// Same reports whether two flaws are of one kind and about the same thing.
func (f Flaw) Same(other Flaw) bool {
	f.Second, f.Text = other.Second, other.Text
	return f == other
}

// limits is how much of something is no flaw yet.
type limits struct{ seconds, count, distance float64 }

// flawSpec is how one kind is written and found.
type flawSpec struct {
	kind   FlawKind
	takes  string // its keys beside Who, with spaces between
	needs  string // what Who must have, if anything
	usual  limits
	detect func(*suspect) detector
}

var flawSpecs = []flawSpec{
	{Flicker, "State Count Seconds", "", limits{seconds: 3, count: 30}, func(s *suspect) detector { return &flicker{suspect: s} }},
	{Stuck, "State Block Seconds", "", limits{seconds: 20}, func(s *suspect) detector { return &stuck{suspect: s} }},
	{DeadEnd, "State Seconds", "", limits{seconds: 120}, func(s *suspect) detector { return &deadEnd{suspect: s} }},
	{Straying, "State Distance", "", limits{}, func(s *suspect) detector { return &straying{suspect: s} }},
	{Siege, "Seconds", "Monster", limits{seconds: 60}, func(s *suspect) detector { return &siege{suspect: s} }},
	{YoYo, "Count", "Monster", limits{count: 2}, func(s *suspect) detector { return &yoYo{suspect: s} }},
	{Misses, "Attack Ability Count", "", limits{count: 5}, func(s *suspect) detector { return &misses{suspect: s} }},
	{Standoff, "State Seconds", "", limits{seconds: 30}, func(s *suspect) detector { return &standoff{suspect: s} }},
	{NoShow, "Block", "Schedule", limits{}, func(s *suspect) detector { return &noShow{suspect: s} }},
}

// flawSpec returns what FreeOf names, or nil.
func (x *expectation) flawSpec() *flawSpec {
	if i := slices.IndexFunc(flawSpecs, func(f flawSpec) bool { return strings.EqualFold(string(f.kind), x.FreeOf.Text) }); i >= 0 {
		return &flawSpecs[i]
	}
	return nil
}

// checkFreeOf refuses a flaw that could never be found, since that would pass unnoticed.
func (s *Scenario) checkFreeOf(x *expectation, log *diag.Log, ordered bool) {
	spec := x.flawSpec()
	if spec == nil {
		var names []string
		for _, f := range flawSpecs {
			names = append(names, string(f.kind))
		}
		log.Error(diag.BadValue, x.Span("FreeOf"), "there is no flaw %q", x.FreeOf.Text).Help("it is %s", diag.Either(names)).Suggest(x.FreeOf.Text, names)
		return
	}
	takes, known := strings.Fields("Who "+spec.takes), 1
	for _, key := range takes {
		if x.Has(key) {
			known++
		}
	}
	npcs, players := s.meant(x.Who.Text)
	sure := len(npcs)+players > 0 && !s.mayBeAnyone(x.Who.Text)
	able := func(n *npc) bool {
		return spec.needs == "" || n.Has(spec.needs) || spec.needs == "Monster" && n.monster != nil
	}
	switch at := x.Span("FreeOf"); {
	case ordered:
		log.Error(diag.BadValue, at, "FreeOf is about the whole run, so it cannot be a step of InOrder")
	case known < x.Keys():
		log.Error(diag.IgnoredKey, at, "%s takes only %s", spec.kind, strings.Join(takes, ", "))
	case x.Who.Text == "":
		log.Error(diag.MissingAttribute, at, `FreeOf needs "Who"`).Help(`"*" means every NPC`)
	case spec.kind == Straying && x.Distance == nil:
		log.Error(diag.MissingAttribute, at, `Straying needs "Distance"`)
	case x.Has("Attack") && x.Has("Ability"):
		log.Error(diag.BadValue, at, "Attack and Ability cannot be used together")
	case sure && !slices.ContainsFunc(npcs, able):
		log.Error(diag.BadValue, at, "%s needs %s, which is not true of %s", spec.kind,
			map[string]string{"": "an NPC", "Monster": "a monster", "Schedule": "a schedule"}[spec.needs], x.Who.Text)
	}
	for i, limit := range []*bounds{x.Seconds, x.Count, x.Distance} {
		if key := [...]string{"Seconds", "Count", "Distance"}[i]; limit != nil && (!limit.single || limit.high < 0 || key == "Seconds" && limit.high == 0) {
			log.Error(diag.BadValue, x.Span(key), "with FreeOf, %s is one number, and above 0 if it is a time", key)
		}
	}
	if seconds := x.limits().seconds; spec.kind != Flicker && seconds > float64(s.Duration) {
		log.Error(diag.BadValue, x.Span("FreeOf"), "%s takes %s to show, and the scenario ends at second %v", spec.kind, formatSeconds(seconds), float64(s.Duration)).
			Help(`raise "Duration", or lower "Seconds"`)
	}
	s.checkName(x.Who, log)
	s.checkAmong(x.State, "state", cmp.Or(x.Who.Text, "*"), log)
	if sure {
		s.checkBlame(x, npcs, log)
	}
}

// checkBlame refuses an attack, an ability or a block that none of some NPCs has.
func (s *Scenario) checkBlame(x *expectation, npcs []*npc, log *diag.Log) {
	var attacks, abilities, blocks []string
	for _, n := range npcs {
		if n.monster == nil && n.schedule == nil && n.party == nil {
			return // another error covers it
		}
		for _, r := range n.roles {
			for _, species := range r.Species {
				for _, a := range species.Attacks {
					attacks = append(attacks, a.Name)
				}
			}
		}
		if n.monster != nil {
			attacks = append(attacks, brain.BasicAttack)
			for _, a := range n.monster.Abilities {
				abilities = append(abilities, a.ID)
			}
		}
		if n.schedule != nil {
			for b := range n.schedule.EachBlock {
				blocks = append(blocks, b.ID)
			}
			blocks = append(blocks, n.schedule.Fallback.ID)
		}
	}
	checkFits(x.Attack, x.Who.Text+" has no attack", attacks, log)
	checkFits(x.Ability, x.Who.Text+" has no ability", abilities, log)
	checkFits(x.Block, x.Who.Text+" has no block", blocks, log)
}

func (x *expectation) limits() limits {
	l := x.flawSpec().usual
	or := func(given *bounds, usual float64) float64 { return cmp.Or(given, &bounds{high: usual}).high }
	return limits{or(x.Seconds, l.seconds), or(x.Count, l.count), or(x.Distance, l.distance)}
}

// detector follows one NPC for one kind of flaw.
type detector interface {
	see(*world.Event)  // those that the NPC has a part in
	watch(*world.Body) // every glance, while it is alive and awake
	end()
}

// glance is the ticks between two looks at a body. Flaws take seconds, so more looks would only cost time.
const glance = 6

// suspect is an NPC under watch. As a detector it finds nothing.
type suspect struct {
	limits
	judge *flawJudge
	id    world.ID
	name  string
}

func (*suspect) see(*world.Event)  {}
func (*suspect) watch(*world.Body) {}
func (*suspect) end()              {}

func (s *suspect) world() *world.World { return s.judge.run.world.World }

func (s *suspect) now() float64 { return s.judge.run.seconds(s.world().Tick()) }

// step returns the seconds between two glances.
func (s *suspect) step() float64 { return s.judge.run.seconds(glance) }

// minds reports whether the expectation is about a state.
func (s *suspect) minds(state string) bool {
	return s.judge.State.Text == "" || isState(state, s.judge.State.Text)
}

// report notes a flaw, unless it is known or the expectation is about something else. Without a time, it is now.
func (s *suspect) report(f Flaw, format string, args ...any) {
	j := s.judge
	about := func(want jsondoc.Name, got string) bool { return want.Text == "" || got != "" && fits(got, want.Text) }
	if f.Kind = j.flawSpec().kind; slices.ContainsFunc(j.flaws, f.Same) || !about(j.Attack, f.Attack) || !about(j.Ability, f.Ability) || !about(j.Block, f.Block) {
		return
	}
	f.Second, f.Text = cmp.Or(f.Second, s.now()), fmt.Sprintf(format, args...)
	j.flaws = append(j.flaws, f)
	j.found.add(func() string { return fmt.Sprintf("%s  %s %s", formatTick(f.Second), s.name, f.Text) })
}

// flawJudge judges FreeOf.
type flawJudge struct {
	*expectation
	run       *run
	ids       []world.ID
	detectors map[world.ID]detector
	arrivals  int // how many of the cast's have been looked at
	flaws     []Flaw
	found     sample
}

func newFlawJudge(x *expectation, r *run) *flawJudge {
	j := &flawJudge{expectation: x, run: r, detectors: map[world.ID]detector{}}
	j.admit(r.cast.find(x.Who.Text))
	return j
}

func (j *flawJudge) admit(ids []world.ID) {
	j.arrivals = len(j.run.cast.late)
	for _, id := range ids {
		if b := j.run.world.Body(id); b == nil || b.Class == world.NPC { // distant townsfolk have no body
			j.ids = append(j.ids, id)
			j.detectors[id] = j.flawSpec().detect(&suspect{j.limits(), j, id, j.run.world.Name(id)})
		}
	}
}

func (j *flawJudge) see(e *world.Event) {
	if e.Kind == world.SpawnEvent {
		j.admit(j.run.cast.findLate(nil, j.Who.Text, j.arrivals))
	}
	if d := j.detectors[e.Who]; d != nil {
		d.see(e)
	}
	if d := j.detectors[e.Other]; d != nil && e.Other != e.Who {
		d.see(e)
	}
}

func (j *flawJudge) watch() {
	if j.run.world.Tick()%glance != 0 {
		return
	}
	for _, id := range j.ids {
		if b := j.run.world.Body(id); b != nil && b.Alive && !b.Asleep && !b.Faulted {
			j.detectors[id].watch(b)
		}
	}
}

func (j *flawJudge) verdict() Verdict {
	for _, id := range j.ids {
		j.detectors[id].end()
	}
	words := []string{j.Who.Text + ": free of " + string(j.flawSpec().kind)}
	for _, c := range j.conditions() {
		words = append(words, fieldWords(c.key, c.words))
	}
	return Verdict{At: j.Span(""), Expected: strings.Join(words, ", "), Met: len(j.flaws) == 0, Instead: j.found.list(), Flaws: j.flaws}
}
