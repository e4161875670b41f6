package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// haunts finds the distant residents who may be near a player. It knows where each can ever be,
// and not where it is, so that nothing is done when a million of them move.
type haunts struct {
	places  map[[2]int32][]haunt
	members [][]int32 // by species
	at      []int32   // by resident: its place among those
	strays  map[[2]int32][]int32
	watched []int32 // in order

	// Room to work in.
	waking   []waker
	strayed  []int32
	looked   uint64
	lookedAt []uint64 // by species
}

type haunt struct {
	at      geom.Vec3
	species int32
}

type waker struct {
	index int32
	walks bool
}

// pollReach is how near a haunt a player must be for those who use it to be looked at.
// It is well outside sight, so that they have been for a while when the player gets there.
func (w *World) pollReach() float64 { return float64(w.settings.WakeRadius*sleepMargin) + 2*HauntReach }

func (w *World) hauntCell(at geom.Vec3) [2]int32 {
	return [2]int32{int32(math.Floor(at.X / w.pollReach())), int32(math.Floor(at.Z / w.pollReach()))}
}

// addHaunts takes in the next species.
func (w *World) addHaunts(s *Species) {
	h := &w.haunts
	for _, at := range s.Haunts {
		h.places[w.hauntCell(at)] = append(h.places[w.hauntCell(at)], haunt{at, int32(len(h.members))})
	}
	h.members, h.lookedAt = append(h.members, nil), append(h.lookedAt, 0)
}

func (h *haunts) add(index int32, r *resident) {
	members := &h.members[r.Species]
	h.at[index], *members = int32(len(*members)), append(*members, index)
	if r.Strays {
		h.strays[r.Stray] = append(h.strays[r.Stray], index)
	}
}

func (h *haunts) remove(index int32, r *resident) {
	members := &h.members[r.Species]
	if last, _ := pop(members); last != index {
		(*members)[h.at[index]], h.at[last] = last, h.at[index]
	}
	h.unstray(index, r)
}

func (h *haunts) unstray(index int32, r *resident) {
	if !r.Strays {
		return
	}
	if h.strays[r.Stray] = slices.DeleteFunc(h.strays[r.Stray], func(i int32) bool { return i == index }); len(h.strays[r.Stray]) == 0 {
		delete(h.strays, r.Stray)
	}
	r.Strays, r.Stray = false, [2]int32{}
}

func (w *World) noteStray(index int32, where *Whereabouts) {
	r, cell := &w.residents[index], w.hauntCell(where.Stray)
	if r.Strays && where.Strays && r.Stray == cell {
		return
	}
	if w.haunts.unstray(index, r); where.Strays {
		r.Strays, r.Stray, w.haunts.strays[cell] = true, cell, append(w.haunts.strays[cell], index)
	}
}

func (w *World) inSight(at geom.Vec3, margin float64) bool {
	reach := w.wakeRadius() * margin
	if w.audience.fresh {
		return w.audience.nearestSq(at, reach) <= reach*reach
	}
	return slices.ContainsFunc(w.players, func(slot int32) bool { return w.bodies[slot].Pos.DistSq(at) <= reach*reach })
}

// meetResidents gives a body to the distant residents who come into sight, and has the watched ones report.
func (w *World) meetResidents() {
	h, reach := &w.haunts, w.pollReach()
	if len(w.residents) == 0 {
		return
	}
	// Everyone is looked at once a tick, so the order of these lists changes nothing.
	polled := func(index int32) bool { return w.residents[index].Polled == uint32(w.settings.Tick+1) }
	h.looked++
	for _, player := range w.players {
		at := w.bodies[player].Pos
		centre := w.hauntCell(at)
		for i := range int32(9) {
			cell := [2]int32{centre[0] + i%3 - 1, centre[1] + i/3 - 1}
			h.strayed = append(h.strayed, h.strays[cell]...) // a poll may change that list
			for _, place := range h.places[cell] {
				if h.lookedAt[place.species] != h.looked && place.at.DistSq(at) <= reach*reach {
					h.lookedAt[place.species] = h.looked
					for _, index := range h.members[place.species] {
						w.poll(index)
					}
				}
			}
		}
	}
	for _, index := range h.strayed {
		if !polled(index) {
			w.poll(index)
		}
	}
	slices.SortFunc(h.waking, func(a, b waker) int { return cmp.Compare(a.index, b.index) })
	for _, waker := range h.waking {
		w.embody(waker.index, waker.walks)
	}
	h.waking, h.strayed = h.waking[:0], h.strayed[:0]
	for _, index := range h.watched {
		if r := &w.residents[index]; r.Slot == distant {
			w.refresh(index)
		}
	}
}

// refresh brings a distant resident's place up to date.
func (w *World) refresh(index int32) {
	r := &w.residents[index]
	if w.settings.Tick < r.Alarm && r.Stirs == w.settings.Stirs {
		return
	}
	where := w.picture(index, &w.standIn)
	r.Pos, r.Alarm, r.Stirs = where.At, w.settings.Tick+where.Lasts, w.settings.Stirs
	if w.noteStray(index, &where); r.Watched {
		routine, memory := w.routine(&w.standIn)
		routine.Report(memory)
	}
}

// followed reports whether a distant resident's place is known as of the last tick.
func (w *World) followed(r *resident) bool {
	return r.Polled == uint32(w.settings.Tick) || r.Born == w.settings.Tick
}

// poll wakes a resident whose place is in sight. If the player has come to it, it is simply there.
// If it has just been sent there, it would appear out of nowhere, so it walks from where it was: unless that ground is unknown.
func (w *World) poll(index int32) {
	r, tick := &w.residents[index], w.settings.Tick
	followed := w.followed(r)
	if r.Polled = uint32(tick + 1); followed && (tick >= r.Alarm || r.Stirs != w.settings.Stirs) {
		if where := w.picture(index, &w.standIn); where.At != r.Pos && w.terrain.Known(r.Pos) && (w.inSight(where.At, sleepMargin) || w.inSight(r.Pos, 1)) {
			w.haunts.waking = append(w.haunts.waking, waker{index, true})
			return
		}
	}
	if w.refresh(index); w.inSight(r.Pos, 1) && w.terrain.Known(r.Pos) {
		w.haunts.waking = append(w.haunts.waking, waker{index, false})
	}
}
