package art

import (
	"slices"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// Gestures are the clips that a line of dialogue may name.
var Gestures = []string{"greet", "nod", "shake_head", "point", "shrug", "bow", "laugh", "farewell"}

// ClipName returns the name of the clip for what an event tells: the id of an ability or a phase, or the clip of a reaction or a death.
// The kind goes in front, so that an ability "walk" or a death "flinch" has a clip of its own.
func ClipName(kind ClipKind, id string) string { return string(kind) + "_" + id }

func gaits() []Clip {
	return []Clip{
		{Name: "idle", Kind: Locomotion, Seconds: 2}, {Name: "idle_2", Kind: Locomotion, Seconds: 3},
		{Name: "walk", Kind: Locomotion, Seconds: 1}, {Name: "run", Kind: Locomotion, Seconds: 0.6}, {Name: "turn", Kind: Locomotion, Seconds: 0.8},
	}
}

// TownsfolkClips returns the clips that every townsperson must have.
func TownsfolkClips() []Clip {
	clips := append(gaits(), Clip{Name: "talk", Kind: Talk, Seconds: 2})
	for _, gesture := range Gestures {
		clips = append(clips, Clip{Name: gesture, Kind: Talk, Seconds: 1.5})
	}
	return clips
}

// Clips returns those that a monster and its elite must have. No two have the same [Plain] name. The monster must not be broken.
func Clips(m *monster.Monster) []Clip {
	// The basic attack ends with its blow, since the monster is then free to do something else.
	clips := append(gaits(), Clip{Name: "spawn", Kind: Locomotion, Seconds: 1}, Clip{Name: "attack", Kind: Attack, Seconds: m.Basic.Windup, Timed: true})
	for _, a := range m.Abilities {
		f := a.Figure
		clips = append(clips, Clip{
			Name: ClipName(Ability, a.ID), Kind: Ability, Seconds: a.Track + a.Cast + a.Recovery, Timed: true, HoldFrom: a.Track, HoldTo: a.Track + a.Cast,
			Telegraph: &Telegraph{f.Outline.String(), a.Fill, string(a.AimLock), f.Radius, f.Inner, f.Angle, f.Length, f.Width},
		})
	}
	clips = addReactions(clips, m)
	if m.AsElite != nil {
		clips = addReactions(clips, m.AsElite)
	}
	for i, style := range m.ReactionSet.Deaths {
		if !slices.ContainsFunc(m.ReactionSet.Deaths[:i], func(other string) bool { return Plain(other) == Plain(style) }) {
			clips = append(clips, Clip{Name: ClipName(Death, style), Kind: Death, Seconds: 1.5})
		}
	}
	if m.Boss == nil {
		return clips
	}
	if guard := m.Boss.Break; guard.Pressure > 0 {
		clips = append(clips, Clip{Name: "break_pressure", Kind: Break, Seconds: 1}, Clip{Name: "break", Kind: Break, Seconds: guard.Seconds, Timed: true})
	}
	for _, phase := range m.Boss.Phases[1:] {
		clips = append(clips, lasting(Phase, phase.ID, phase.Transition, 1))
	}
	return clips
}

// lasting returns a clip that is timed if what it shows takes any time.
func lasting(kind ClipKind, id string, seconds, otherwise float64) Clip {
	if seconds == 0 {
		return Clip{Name: ClipName(kind, id), Kind: kind, Seconds: otherwise}
	}
	return Clip{Name: ClipName(kind, id), Kind: kind, Seconds: seconds, Timed: true}
}

// addReactions adds those of the states that a monster can be in, which its reactions add to.
func addReactions(clips []Clip, m *monster.Monster) []Clip {
	states := []monster.State{monster.Idle, monster.Moving, monster.Attacking}
	reach := func(state monster.State, can bool) {
		if can && !slices.Contains(states, state) {
			states = append(states, state)
		}
	}
	for _, a := range m.Abilities {
		reach(monster.Casting, a.Interruptible)
		reach(monster.Unstoppable, !a.Interruptible)
	}
	reach(monster.Broken, m.Boss != nil && m.Boss.Break.Pressure > 0)
	for i := 0; i < len(states); i++ {
		for _, hit := range []world.Weight{world.Light, world.Heavy, world.Launching} {
			r, name := m.Reaction(hit, states[i])
			reach(monster.Staggered, r.Stun > 0 && r.Lift == 0)
			reach(monster.Airborne, r.Lift > 0)
			reach(monster.Unstoppable, r.Stun > 0)
			clip := lasting(Reaction, name, r.Stun, 0.3)
			clip.Lifts = r.Lift > 0
			switch j := slices.IndexFunc(clips, func(c Clip) bool { return Plain(c.Name) == Plain(clip.Name) }); {
			case name == "none":
			case j < 0:
				clips = append(clips, clip)
			case clips[j].Seconds != clip.Seconds || !clip.Timed:
				// One clip for stuns of two lengths can match neither.
				clips[j].Seconds, clips[j].Timed = max(clips[j].Seconds, clip.Seconds), false
			}
		}
	}
	return clips
}
