package brain

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// Death is the reaction to the last hit. Its clip is the style of the death.
const Death = "death"

// Brace implements [world.Victim].
func (b *beast) Brace(block []uint32, hit *world.Impact) bool {
	b.take(block)
	state := b.combatState()
	switch {
	case b.is(returning):
		b.Emit(world.Event{Kind: EvadeEvent, Other: hit.By, Text: "returning"})
		return false
	case b.shown == Changing && b.Age < b.stunEnds:
		b.Emit(world.Event{Kind: EvadeEvent, Other: hit.By, Text: "transition"})
		b.noteDamage(hit.By)
		return false
	}
	if boss := b.mind.Boss; boss != nil {
		if state == monster.Broken {
			hit.Amount = float64(hit.Amount * boss.Break.DamageTaken)
		}
		hit.Amount = min(hit.Amount, max(0, b.Health-b.floor()))
	}
	reaction, _ := b.mind.Reaction(hit.Weight, state)
	if hit.Push = (geom.Vec3{Y: reaction.Lift}).Shift(hit.Away.Scale(reaction.Knockback)); hit.By == world.Nobody {
		hit.Push = geom.Vec3{}
	}
	b.before = b.Health
	return true
}

// Feel implements [world.Victim].
func (b *beast) Feel(block []uint32, hit *world.Impact) {
	b.take(block)
	state := b.combatState()
	b.provoke(hit.By, max(hit.Amount, 1), b.before-b.Health)
	b.noteDamage(hit.By)
	told := world.Event{Kind: ReactionEvent, Other: hit.By, From: state.String(), Details: b.mind.impacts[hit.Weight]}
	if b.Health == 0 {
		b.crossThresholds()
		told.Text, told.To = Death, b.mind.ReactionSet.Deaths[hit.Weight]
		b.Emit(told)
		b.awardXP()
		return
	}
	if hit.By != world.Nobody { // poison and falls have no weight
		reaction, clip := b.mind.Reaction(hit.Weight, state)
		told.Text, told.To, told.Amount = reaction.ID, clip, reaction.Stun
		b.Emit(told)
		b.react(reaction)
		b.press(hit.Weight)
	}
	b.crossThresholds()
}

func (b *beast) react(r *monster.Reaction) {
	if r.Stun == 0 {
		return
	}
	if b.Age > b.stunEnds+uint32(b.World().Ticks(stunGap)) || b.stunSince == 0 {
		b.stunSince = b.Age
	}
	// A lesser stun does not cut a greater one short.
	if seconds := max(r.Stun, b.stunLeft()); r.Lift > 0 {
		b.stun(monster.Airborne, Airborne, seconds)
	} else {
		b.stun(monster.Staggered, Staggered, seconds)
	}
	// Nobody can keep a monster down for ever.
	if combat := b.mind.Bestiary.Combat; b.Seconds(b.stunEnds-b.stunSince) >= combat.MaxStun {
		b.poiseEnds, b.stunSince = b.stunEnds+uint32(b.World().Ticks(combat.Poise)), 0
	}
}

// stunGap is the most seconds between two stuns for them to count as one upon another.
const stunGap = 0.5

func (b *beast) stun(state monster.State, shown State, seconds float64) {
	b.stunned, b.stunEnds = uint32(state), b.After(seconds)
	b.set(cutShort, true)
	b.StopAttack()
	b.show(shown)
}
