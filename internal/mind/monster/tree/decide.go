package tree

import (
	"github.com/throng/throng/internal/rng"
)

// Status is how a node stands.
type Status uint8

// The statuses.
const (
	Running Status = iota
	Success
	Failure
)

// Senses is all that a tree asks about its monster. Distances are in blocks, and times in ticks of the monster's age.
type Senses struct {
	Now      uint32
	Health   float32 // percent
	FromHome float32
	ToPlayer float32 // the nearest that it would attack unprovoked; infinite for none
	ToTarget float32 // from its own edge to the target's, if Engaged
	Engaged  bool
	Sees     bool // its target
	Fled     bool // in this fight
	Phase    uint8
	Result   Status   // of the running leaf, unless that is a plug-in's
	Ready    []uint32 // from when it can use its basic attack, and each ability

	Rate float32 // ticks a second
	Seed uint64  // its own, for Random
	// Plugin runs a plug-in's leaf for a tick.
	Plugin func(leaf *Bound, starts bool) Status

	tried [maxRandoms]uint32 // room to work in: a bit for each child of each Random
}

// Decision is what a tree has chosen.
type Decision struct {
	Leaf    int16 // that runs now, or -1
	Aborted int16 // that ran before and has not finished, or -1
	Starts  bool  // Leaf does, in this tick
	Aggro   bool  // the monster is to attack the nearest player
}

// A state's first word is the running leaf plus 1, and the others are when each cooldown ends.
const outdated = 1 << 16 // in the first: the leaf started in an earlier phase

// RunningLeaf returns the leaf of a state, or nil.
func (t *Tree) RunningLeaf(state []uint32) *Bound {
	if state[0] == 0 {
		return nil
	}
	return t.Leaves[state[0]&^outdated-1]
}

// Decide runs the tree for one tick.
func (t *Tree) Decide(state []uint32, s *Senses) Decision {
	running := int16(state[0]) - 1
	d, open := Decision{Leaf: -1, Aborted: -1}, running >= 0 // open: the running leaf has not ended
	if open && s.Result != Running {
		open = false
		t.arm(state, running, s)
	}
	steps, again := t.steps, running >= 0
	for at := t.entries[running+1]; ; {
		st, passes := &steps[at], false
		switch st.op {
		case opEnd:
			// After a leaf has ended, the tree starts over at once, so that no tick is lost.
			if again && !open {
				again, running, at = false, -1, t.entries[0]
				continue
			}
			return t.choose(state, s, d, running, open, -1)
		case opAggro:
			passes = s.Engaged
			if !passes && s.ToPlayer <= st.high {
				d.Aggro = true
				return t.choose(state, s, d, running, open, -1) // the rest needs the target, which it has by the next tick
			}
		case opHealthBelow:
			passes = s.Health < st.high
		case opTargetWithin:
			passes = s.Engaged && s.ToTarget <= st.high
		case opInPhase:
			passes = s.Phase == st.index
		case opGate:
			passes = s.Now >= state[1+st.index]
		case opArm:
			state[1+st.index], passes = s.after(st.high), true
		case opDraw, opDrawNext:
			at = t.choices[st.choice].draw(st, s)
			continue
		case opResume:
			if open {
				d.Leaf = running
				return d
			}
			passes = s.Result == Success
		case opPlugin:
			resumes := open && st.leaf == running
			status := s.Plugin(t.Leaves[st.leaf], !resumes)
			if status == Running && resumes {
				d.Leaf = running
				return d
			} else if status == Running {
				return t.choose(state, s, d, running, open, st.leaf)
			}
			if passes = status == Success; resumes {
				open = false
				t.arm(state, running, s)
			}
		case opChase:
			if passes = s.Engaged; passes && (s.ToTarget > st.high || !s.Sees) {
				return t.choose(state, s, d, running, open, st.leaf)
			}
		case opAttack:
			if st.canAttack(s) {
				return t.choose(state, s, d, running, open, st.leaf)
			}
		case opCanAttack:
			passes = st.canAttack(s)
		case opLeash:
			if s.FromHome > st.high {
				return t.choose(state, s, d, running, open, st.leaf)
			}
		case opFlee:
			if s.Health <= st.high && s.Engaged && !s.Fled {
				return t.choose(state, s, d, running, open, st.leaf)
			}
		case opWander:
			if st.high > 0 {
				return t.choose(state, s, d, running, open, st.leaf)
			}
			passes = true
		case opStart:
			return t.choose(state, s, d, running, open, st.leaf)
		}
		if at = st.fail; passes {
			at = st.pass
		}
	}
}

func (st *step) canAttack(s *Senses) bool {
	return s.Now >= s.Ready[st.index] && s.Engaged && s.Sees && s.ToTarget <= st.high && s.ToTarget >= st.low && st.phases>>s.Phase&1 != 0
}

// choose starts a leaf, or none, in place of the one that was running.
func (t *Tree) choose(state []uint32, s *Senses, d Decision, running int16, open bool, leaf int16) Decision {
	if open {
		d.Aborted = running
		t.arm(state, running, s)
	}
	if state[0], d.Leaf, d.Starts = uint32(leaf+1), leaf, leaf >= 0; leaf >= 0 {
		for _, cooldown := range t.timers[leaf].clears {
			state[1+cooldown.Index] = 0
		}
	}
	return d
}

// Abort ends the running leaf from outside the tree, and returns it, or nil.
func (t *Tree) Abort(state []uint32, s *Senses) *Bound {
	leaf := t.RunningLeaf(state)
	if leaf != nil {
		t.arm(state, int16(leaf.Leaf), s)
	}
	if state[0]&outdated != 0 { // a new phase has cut it off, and is not to begin with its cooldown
		t.NewPhase(state)
	}
	state[0] = 0
	return leaf
}

// NewPhase forgets the cooldowns whose scope is the phase.
func (t *Tree) NewPhase(state []uint32) {
	if state[0] != 0 {
		state[0] |= outdated
	}
	for _, cooldown := range t.cooldowns {
		if cooldown.Scope == Phase {
			state[1+cooldown.Index] = 0
		}
	}
}

// arm starts the cooldowns over a leaf that has ended, however it did.
func (t *Tree) arm(state []uint32, leaf int16, s *Senses) {
	for _, cooldown := range t.timers[leaf].arms {
		state[1+cooldown.Index] = s.after(float32(cooldown.Seconds))
	}
}

func (s *Senses) after(seconds float32) uint32 {
	return s.Now + uint32(float64(float64(seconds)*float64(s.Rate))+0.999)
}

// draw returns the entry of a child that has not been tried. The order follows from the time alone:
// with a new draw in every tick, a rare child would come sooner on a server that ticks faster.
func (c *choice) draw(st *step, s *Senses) int32 {
	mask := &s.tried[c.node.Index]
	if st.op == opDraw {
		*mask = 0
	}
	total := 0.0
	for i, child := range c.node.Children {
		if *mask>>i&1 == 0 {
			total += child.Weight
		}
	}
	if total == 0 {
		return st.fail
	}
	left, picked := float64(Roll(s.Seed, c.node.Index, *mask, float64(s.Now)/float64(s.Rate)/c.node.Seconds)*total), 0
	for i, child := range c.node.Children {
		if *mask>>i&1 == 0 && left >= 0 {
			picked, left = i, left-child.Weight
		}
	}
	*mask |= 1 << picked
	return c.entries[picked]
}

// Roll returns the number from 0 to below 1 by which a monster's nth Random picks among the children
// that it has not tried. It is the same throughout each whole stretch of the node's seconds.
func Roll(seed uint64, nth int, tried uint32, stretch float64) float64 {
	dice := rng.New(seed+uint64(nth)<<32+uint64(tried)<<37, uint64(stretch))
	return dice.Float()
}
