package scene

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// CueKind is the sort of a cue.
type CueKind string

// The kinds.
const (
	Hit    CueKind = "hit"    // Who loses Amount to Other, by the ability Text if any. On a monster it has a Weight and a Reaction
	Evade  CueKind = "evade"  // a hit by Other does nothing to Who, for the reason Text
	Attack CueKind = "attack" // Who swings at Other
	Aggro  CueKind = "aggro"  // Who turns on Other
	Cast   CueKind = "cast"   // Who begins the ability Text
	Land   CueKind = "land"   // the Telegraph of Who lands
	Death  CueKind = "death"  // Who is killed by Other. A monster's style is Reaction
	Phase  CueKind = "phase"  // Who enters the phase Text
	Break  CueKind = "break"  // Who is broken for Amount seconds
	Leash  CueKind = "leash"  // Who gives up, for the cause Text
	Log    CueKind = "log"    // the role of Who logs Text
	State  CueKind = "state"  // Who, which is no monster, enters the state Text
	Block  CueKind = "block"  // the block Text of the schedule of Who falls due
	Say    CueKind = "say"    // Who speaks the line Text to Other, or chooses it. WhoName is as the dialogue has it
)

// Cue is something that happened, and that an onlooker would notice.
type Cue struct {
	Kind               CueKind
	Tick               int64
	Who, Other         world.ID
	WhoName, OtherName string
	At                 geom.Vec3 // where Who was after that step
	Text               string
	Amount             float64
	Weight, Reaction   string
	Telegraph          Telegraph
}

var cueKinds = map[world.EventKind]CueKind{
	world.DamageEvent: Hit, brain.EvadeEvent: Evade, world.AttackEvent: Attack, brain.TargetEvent: Aggro, brain.CastEvent: Cast,
	world.TelegraphEndEvent: Land, world.DeathEvent: Death, brain.PhaseEvent: Phase, brain.BreakEvent: Break, brain.LeashEvent: Leash,
	world.LogEvent: Log, world.StateEvent: State, town.BlockEvent: Block, journal.SayEvent: Say, journal.ChooseEvent: Say,
}

// Note adds the cues of a step's events in an area.
func (s *Scene) Note(w *engine.World, events []world.Event, area Area) {
	var last *world.Event // the reaction to the last hit
	for i := range events {
		e := &events[i]
		if e.Kind == brain.ReactionEvent {
			s.addReaction(e)
			last = e
		}
		kind := cueKinds[e.Kind]
		if kind == "" {
			continue
		}
		cue := Cue{Kind: kind, Tick: e.Tick, Who: e.Who, Other: e.Other, WhoName: e.WhoName, OtherName: e.OtherName, Text: e.Text, Amount: e.Amount}
		if kind == Say && (e.Kind == journal.ChooseEvent || e.From == e.OtherName) { // these events are about the NPC, but the words are the player's
			cue.Who, cue.Other, cue.WhoName, cue.OtherName = e.Other, e.Who, e.OtherName, e.WhoName
		} else if kind == Say {
			cue.WhoName = e.From
		}
		b, reach := w.Body(cue.Who), 0.0
		if b != nil {
			cue.At = b.Pos
		}
		switch {
		case kind == Land:
			j, found := slices.BinarySearchFunc(s.filling, uint32(e.Amount), func(t Telegraph, serial uint32) int { return cmp.Compare(t.Serial, serial) })
			if !found || e.To != world.TelegraphHit {
				continue
			}
			cue.Telegraph, cue.At, cue.Amount, reach = s.filling[j], s.filling[j].At, 0, s.filling[j].Figure.Reach()
			cue.Telegraph.Full = 1
		case b == nil, kind == State && b.Kind == world.MonsterKind:
			continue
		case kind == Phase, kind == State:
			cue.Text = e.To
		case kind == Death && last != nil && last.Who == e.Who:
			cue.Reaction = last.To
		}
		if area.Near(cue.At, reach) {
			s.Cues = append(s.Cues, cue)
		}
	}
	s.filling = appendTelegraphs(s.filling[:0], w, Everywhere)
}

// addReaction completes the hit that it follows.
func (s *Scene) addReaction(e *world.Event) {
	if len(s.Cues) == 0 {
		return
	}
	if hit := &s.Cues[len(s.Cues)-1]; hit.Kind == Hit && hit.Who == e.Who && hit.Tick == e.Tick {
		hit.Reaction = e.Text
		for _, d := range e.Details {
			if d.Key == "hit" {
				hit.Weight, _ = d.Value.(string)
			}
		}
	}
}
