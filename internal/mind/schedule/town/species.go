package town

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// Mind is a schedule as the first mind of a species.
type Mind struct {
	Schedule  *schedule.Schedule
	yields    []string // the states of the role, if there is one, in which the schedule has the body
	blockIDs  []string // in order
	described *world.Layout
}

// Species returns that of a schedule's NPCs. If they have a role too, its species is given, and the states that yield.
func Species(s *schedule.Schedule, role *world.Species, yields []string) *world.Species {
	species := world.Species{Kind: world.TownsfolkKind, MaxHealth: 100, KnockbackScale: 1, DeathTime: 5, Shape: world.DefaultShape,
		Legs: world.Legs{Speed: s.WalkSpeed, Acceleration: 10 * s.WalkSpeed, TurnRate: 900, HeadTurnRate: 360, Gravity: 32, FallSpeed: 50, SinkSpeed: 4,
			Climb: schedule.Walker.Climb, Drop: schedule.Walker.Drop, ClimbSpeed: 5 * s.WalkSpeed, RunsAbove: 2}}
	if role != nil {
		species = *role
		species.Role, species.OwnRole = role.Name, !strings.EqualFold(role.Name, s.Role.Text)
	}
	// Each has a spot of its own, from which nobody pushes it.
	species.Separation = cmp.Or(species.Separation, world.Separation{Distance: 1.5 * species.Shape.Width, Weight: 1, StandsFirm: true})
	species.Separation.Avoids = true
	species.Name, species.Sort, species.OpensDoors = s.ID, Sort, schedule.Walker.Opens
	var ids []string
	for b := range s.EachBlock {
		ids = append(ids, b.ID)
	}
	species.Minds = append([]world.Mind{&Mind{s, yields, slices.Compact(slices.Sorted(slices.Values(ids))), layoutOf(s)}}, species.Minds...)
	for _, l := range s.Locations {
		species.Haunts = append(species.Haunts, l.At)
	}
	return species.Finish()
}

// ScheduleOf returns the schedule that a species follows, or nil.
func ScheduleOf(s *world.Species) *schedule.Schedule {
	if s.Haunts == nil {
		return nil
	}
	return s.Minds[0].(*Mind).Schedule
}

// The words of an NPC's block.
const (
	copyWord  = iota // which of those who follow the schedule it is
	flagsWord        //
	blockWord        // a digest of the block that the host was last told of
	boundWord        // and of the one whose place it is bound for
	placeWord        // that location's number, plus 1; 0 to stay where it is
	spotWord         // which of its seats or standing spots
	alarmWord        // the age at which to look again at what is due
	stirsWord
	nextWord      // if a block falls due at the alarm: its cue
	stepWord      // which step of the activity
	stepEndsWord  // the age at which that ends, or 0
	roleEndsWord  // the age at which the role is called back, or 0 while it yields
	roleBlockWord // a digest of the id of the block that the role interrupted
	partnerWord   // with the next, the id of the player whom it talks to
	_
	words
)

// flag is a bit of the flags word.
type flag uint32

const (
	suppressed flag = 1 << iota // by the host
	dryRun
	paused    // the town has an interruption for it, which may be over
	pauseTold // the host knows that this is in force
	due       // the block that it is bound for has begun
	reserves  // and takes a seat
	forSeat   // its spot is a seat
	there     // it stands on its spot
	departTold
	arriveTold
	stuckTold
	begun     // the activity
	waiting   // for a seat or for company, and the host knows
	social    // its step needs company
	cued      // the host has been told of the block in the next word, and the rest is yet to be looked at
	staged    // the activity has begun, and suppresses commands
	strolling // its spot is a stop of a stroll
	passing   // at which it does not pause
)

// memory is an NPC's block.
type memory [words]uint32

func (m *memory) is(f flag) bool { return flag(m[flagsWord])&f != 0 }

func (m *memory) set(f flag, on bool) {
	if m[flagsWord] &^= uint32(f); on {
		m[flagsWord] |= uint32(f)
	}
}

// Words implements [world.Mind].
func (*Mind) Words() int { return words }

// Layout implements [world.Mind].
func (m *Mind) Layout() *world.Layout { return m.described }

// Bind implements [world.Mind].
func (m *Mind) Bind(a *world.Actor) world.Thinker {
	return &person{Actor: a, Mind: m, town: townOf(a.World()), agenda: schedule.Agenda{Schedule: m.Schedule}}
}

// person is the thinker: the NPC whose turn it is, and its block.
type person struct {
	*world.Actor
	*Mind
	*memory
	town          *Town
	agenda        schedule.Agenda
	circumstances schedule.Circumstances
}

func (p *person) take(block []uint32) { p.memory = (*memory)(block) }

// State implements [world.Thinker]. A schedule has blocks, and no states.
func (*person) State([]uint32) string { return "" }

// Busy implements [world.Thinker].
func (*person) Busy([]uint32) bool { return false }

// Start implements [world.Thinker]. [Settle] does what there is to do.
func (*person) Start([]uint32) {}

// Hear implements [world.Thinker].
func (p *person) Hear(_ []uint32, m *world.Message) {
	if m.Topic == world.Use && p.Species.Role == "" {
		p.Emit(world.Event{Kind: world.InteractEvent, Other: m.About, Text: m.Name})
	}
}

// End implements [world.Routine].
func (p *person) End(id world.ID) {
	delete(p.town.pauses, id)
	p.town.count(p.World(), p.Schedule, -1)
}
