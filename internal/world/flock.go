package world

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// FlockRule is what a flock file says.
type FlockRule struct {
	Name    string
	MinSize int
	// Weights are the odds of each size from MinSize up. Without them, each up to MaxSize is as likely.
	Weights     []float64
	MaxSize     int
	Grows       bool  // the file gives MaxGrowSize
	MaxGrowSize int   // the size at which it takes no more joiners
	Blocked     Group // who may not join
}

// Equals goes by value, since a world that was loaded has copies.
func (r *FlockRule) Equals(other *FlockRule) bool {
	return r == other || other != nil && r.Name == other.Name && r.MinSize == other.MinSize && r.MaxSize == other.MaxSize && r.Grows == other.Grows &&
		r.MaxGrowSize == other.MaxGrowSize && slices.Equal(r.Weights, other.Weights) && slices.Equal(r.Blocked, other.Blocked)
}

// DrawSize picks a size, which counts the first NPC. It is 0 if no weight is positive.
func (w *World) DrawSize(r *FlockRule) int {
	if r.Weights == nil {
		return r.MinSize + w.Dice().Intn(r.MaxSize-r.MinSize+1)
	}
	if i := w.Dice().Pick(len(r.Weights), func(i int) float64 { return r.Weights[i] }); i >= 0 {
		return r.MinSize + i
	}
	return 0
}

// Flock is two or more bodies that belong together.
type Flock struct {
	Leader    ID
	Size      int32
	HasPlayer bool

	first   int32 // slot, plus 1
	founder int32 // species
	rule    int32 // index, plus 1

	// The worst of the last hits that a member and the leader took, and dealt.
	Took, LeaderTook, Dealt, LeaderDealt Blow
}

// FlockOf returns a body's flock, or nil.
func (w *World) FlockOf(v *View) *Flock {
	if v.flock == 0 {
		return nil
	}
	return w.flocks.at(v.flock)
}

var unruled = FlockRule{MaxGrowSize: math.MaxInt}

// RuleOf returns the file that a flock was spawned from, or nil.
func (w *World) RuleOf(f *Flock) *FlockRule {
	if f.rule == 0 {
		return nil
	}
	return w.rules[f.rule-1]
}

// MayJoin reports whether a flock has room for a kind, and allows it.
func (w *World) MayJoin(f *Flock, kind Kind) bool {
	rule := cmp.Or(w.RuleOf(f), &unruled)
	return int(f.Size) < rule.MaxGrowSize && w.species[f.founder].Flocking.Allowed.Lists(kind) && !rule.Blocked.Lists(kind)
}

// Members yields the bodies of a flock, the newest first. A mind may read only their ids.
func (w *World) Members(f *Flock) func(func(*Body) bool) {
	return func(yield func(*Body) bool) {
		for next := f.first; next != 0; {
			b := &w.bodies[next-1]
			if next = b.nextMate; !yield(b) {
				return
			}
		}
	}
}

// Band makes a flock of bodies that have none. The first leads, whether or not it could. The rule may be nil.
func (w *World) Band(members []ID, rule *FlockRule) error {
	if slices.ContainsFunc(members, func(id ID) bool { return w.body(id) == nil || w.body(id).flock != 0 }) {
		return errors.New("a new flock takes only bodies that are in none")
	}
	if len(members) < 2 {
		return nil
	}
	leader := w.body(members[0])
	f := w.found(leader, leader)
	if rule != nil {
		if f.rule = int32(slices.IndexFunc(w.rules, rule.Equals)) + 1; f.rule == 0 {
			w.rules = append(w.rules, rule)
			f.rule = int32(len(w.rules))
		}
	}
	for _, id := range members[1:] {
		w.admit(leader.flock, w.body(id))
	}
	return nil
}

func (w *World) found(leader, founder *Body) *Flock {
	var h handle
	f := w.flocks.need(&h)
	f.Leader, f.founder = leader.ID, founder.species
	w.admit(h, leader)
	return f
}

func (w *World) admit(h handle, b *Body) {
	f := w.flocks.at(h)
	if b.Class == Player {
		if f.HasPlayer && f.Leader != b.ID {
			return
		}
		f.HasPlayer, f.Leader = true, b.ID
	}
	b.flock, b.nextMate, f.first = h, f.first, w.SlotOf(b.ID)+1
	f.Size++
	w.views[w.SlotOf(b.ID)].flock = h
	w.emit(b.ID, Event{Kind: JoinEvent, Other: f.Leader})
}

// JoinFlock asks that the actor and another body be in one flock. The claim is
// tested when its turn comes, since either may have joined another by then.
func (a *Actor) JoinFlock(other ID) {
	a.queue(effect{to: other, apply: func(w *World, e *effect) { w.unite(w.body(e.from), w.body(e.to)) }})
}

func (w *World) unite(b, other *Body) {
	if b == nil || other == nil || b == other || !b.Alive || !other.Alive || other.Class == Item {
		return
	}
	if b.flock == 0 && other.flock == 0 {
		if w.species[b.species].Flocking.CanLead {
			w.found(b, b)
		} else {
			w.found(other, b)
		}
	}
	if b.flock == 0 {
		w.admit(other.flock, b)
	} else if other.flock == 0 {
		w.admit(b.flock, other)
	}
}

// LeaveFlock takes the actor out of its flock.
func (a *Actor) LeaveFlock() {
	a.queue(effect{apply: func(w *World, e *effect) { w.leaveFlock(w.body(e.from)) }})
}

func (w *World) leaveFlock(b *Body) {
	if b == nil || b.flock == 0 {
		return
	}
	h, f := b.flock, w.flocks.at(b.flock)
	link := &f.first
	for *link != w.SlotOf(b.ID)+1 {
		link = &w.bodies[*link-1].nextMate
	}
	*link = b.nextMate
	f.Size--
	f.HasPlayer = f.HasPlayer && b.Class != Player
	w.part(b)
	if f.Leader == b.ID {
		f.Leader = Nobody
		for member := range w.Members(f) {
			if member.Alive && w.species[member.species].Flocking.CanLead {
				f.Leader = member.ID // the last of the list has been there longest
			}
		}
	}
	if f.Size < 2 || f.Leader == Nobody {
		for member := range w.Members(f) {
			w.part(member)
		}
		w.flocks.free(h)
	}
}

func (w *World) part(b *Body) {
	b.flock, b.nextMate, w.views[w.SlotOf(b.ID)].flock = 0, 0, 0
	w.emit(b.ID, Event{Kind: LeaveEvent})
}

// Largest returns the most members that it can draw.
func (r *FlockRule) Largest() int { return max(r.MaxSize, r.MinSize+len(r.Weights)-1) }
