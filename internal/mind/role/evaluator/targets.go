package evaluator

import (
	"math"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

const (
	// maxTargets is how many enemies an NPC remembers, and how many friends.
	maxTargets  = 8
	targetWords = role.EntityWords + 1 // who, and the age at which they are forgotten
)

// targets is a list of remembered bodies.
type targets role.Cell

func newTargets(a *role.Attrs) targets { return targets(a.Remember(maxTargets * targetWords)) }

func (t targets) entry(i int) role.Cell { return role.Cell(t) + role.Cell(i*targetWords) }

// at returns the body in one place of the list, or nil.
func (t targets) at(n *role.NPC, i int) *world.View {
	if n.Age > *n.Word(t.entry(i) + role.EntityWords) {
		return nil
	}
	return n.Find(n.Entity(t.entry(i)))
}

// add remembers a body for some seconds. A full list keeps the nearest.
func (t targets) add(n *role.NPC, body *world.View, seconds float64) {
	place, farthest := -1, n.Pos.DistSq(body.Pos)
	for i := range maxTargets {
		if n.Entity(t.entry(i)) == body.ID {
			place = i
			break
		}
		distSq := math.Inf(1)
		if known := t.at(n, i); known != nil {
			distSq = n.Pos.DistSq(known.Pos)
		}
		if distSq > farthest {
			place, farthest = i, distSq
		}
	}
	if place >= 0 {
		n.SetEntity(t.entry(place), body.ID)
		*n.Word(t.entry(place) + role.EntityWords) = n.After(seconds)
	}
}

// find returns a body if it is remembered.
func (t targets) find(n *role.NPC, id world.ID) *world.View {
	for i := range maxTargets {
		if n.Entity(t.entry(i)) == id {
			return t.at(n, i)
		}
	}
	return nil
}

func (t targets) count(n *role.NPC) (count int) {
	for i := range maxTargets {
		if t.at(n, i) != nil {
			count++
		}
	}
	return count
}

func (t targets) nearest(n *role.NPC) (best *world.View) {
	for i := range maxTargets {
		if body := t.at(n, i); body != nil && (best == nil || n.Pos.DistSq(body.Pos) < n.Pos.DistSq(best.Pos)) {
			best = body
		}
	}
	return best
}
