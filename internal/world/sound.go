package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Check tests that every number which refers to something does, and that no other could keep a tick from ending.
// Checksums find what a disk does to a file. This finds what a faulty or unfriendly writer does.
func (s *Saved) Check() error {
	for _, test := range []struct {
		what  string
		sound func() bool
	}{
		{"settings", s.soundSettings}, {"species", s.soundSpecies}, {"pools", s.soundPools}, {"bodies", s.soundBodies},
		{"townsfolk", s.soundResidents}, {"flocks", s.soundFlocks}, {"attacks", s.soundAttacks}, {"searches", s.soundSearches},
	} {
		if !test.sound() {
			return fmt.Errorf("its %s %w", test.what, errUnsound)
		}
	}
	return nil
}

var errUnsound = errors.New("are not those that a world can have")

func all[T any](list []T, sound func(*T) bool) bool {
	for i := range list {
		if !sound(&list[i]) {
			return false
		}
	}
	return true
}

func indexes[N ~int8 | ~int16 | ~int32 | ~uint32](length int, numbers ...N) bool {
	return all(numbers, func(n *N) bool { return *n >= 0 && int(*n) < length })
}

// bounded is false for what is no number.
func bounded(most float64, numbers ...float64) bool {
	return all(numbers, func(x *float64) bool { return math.Abs(*x) <= most })
}

func (p *pool[T]) holds(h handle) bool { return indexes(len(p.entries)+1, h) }

func (p *pool[T]) isSound() bool { return indexes(len(p.entries), p.unused...) }

func (s *Saved) soundSettings() bool {
	const forever = 1 << 52
	t := &s.settings
	return t.Rate >= 1 && t.Rate <= 1000 && t.DayLength >= 0.001 && min(t.WakeRadius, t.DetailRadius) >= 0 && bounded(FullDetail, t.WakeRadius, t.DetailRadius) &&
		t.Tick >= 0 && bounded(forever, float64(t.Tick), float64(t.ClockTick), t.ClockBase, t.Jumped) && indexes(len(s.words), t.Weather)
}

func (s *Saved) soundSpecies() bool {
	return len(s.freeMemory) == len(s.Species) && all(s.Species, func(species *SavedSpecies) bool {
		return species.class < classCount && all(species.minds, func(l **Layout) bool {
			return *l != nil && (*l).Words >= 0 && (*l).Words <= math.MaxInt32 && all((*l).Parts, func(p *Part) bool {
				return p.At >= 0 && p.Words >= 0 && p.At <= (*l).Words && p.Words <= (*l).Words-p.At
			})
		})
	})
}

func (s *Saved) holdsBlock(species, at int32) bool {
	return indexes(len(s.Species), species) && at >= 0 && int(at)+s.Species[species].words() <= len(s.memory)
}

func (s *Saved) soundPools() bool {
	for species, free := range s.freeMemory {
		if !all(free, func(at *int32) bool { return s.holdsBlock(int32(species), *at) }) {
			return false
		}
	}
	stack := func(stack *Stack) bool { return indexes(len(s.words), stack.Item) }
	return s.flocks.isSound() && s.paths.isSound() && s.victims.isSound() && s.inventories.isSound() && s.extras.isSound() && s.overrides.isSound() && s.statuses.isSound() &&
		!slices.Contains(s.rules, nil) && !slices.Contains(s.statusKinds, nil) &&
		all(s.statusKinds, func(kind **Status) bool {
			return bounded(math.MaxFloat64, (*kind).Seconds, (*kind).Every, (*kind).Pace)
		}) &&
		all(s.patrols, func(p **Patrol) bool {
			return *p != nil && len((*p).Stops) > 0 && all((*p).Stops, func(stop *Stop) bool { return stop.At.Valid() })
		}) &&
		all(s.victims.entries, func(v *victims) bool { return indexes(MaxVictims+1, v.count) }) &&
		all(s.inventories.entries, func(v *Inventory) bool {
			return indexes(maxHotbar+1, v.held+1) && indexes(maxOffHand+1, v.offHeld+1) && all(v.hotbar[:], stack) && all(v.offHand[:], stack) && all(v.storage[:], stack)
		}) &&
		all(s.overrides.entries, func(list *overrides) bool {
			return all(list[:], func(o *override) bool { return indexes(max(1, len(s.bodies)), o.slot) && o.attitude <= Revered })
		}) &&
		all(s.statuses.entries, func(list *statuses) bool {
			return indexes(len(s.statusKinds)+1, list[0].kind, list[1].kind, list[2].kind, list[3].kind, list[4].kind, list[5].kind)
		}) &&
		all(s.happenings, func(h *Happening) bool { return indexes(len(s.words), h.Block) && h.Kind >= 0 })
}

// eachOnce reports whether a list has each index that is free, once, and no other.
func eachOnce(list []int32, length int, free func(int) bool) bool {
	listed := make([]bool, length)
	for _, i := range list {
		if !indexes(length, i) || listed[i] {
			return false
		}
		listed[i] = true
	}
	for i := range listed {
		if listed[i] != free(i) {
			return false
		}
	}
	return true
}

func (s *Saved) soundBodies() bool {
	if count := len(s.bodies); len(s.names) != count || len(s.generations) != count || len(s.lags) != count ||
		!eachOnce(s.freeSlots, count, func(slot int) bool { return s.bodies[slot].ID == Nobody }) {
		return false
	}
	for slot := range s.bodies {
		b := &s.bodies[slot]
		switch resident := int(b.ID.Slot - firstResident); {
		case b.ID == Nobody:
			if *b != (Body{listed: b.listed}) {
				return false
			}
		case !s.soundBody(b) || b.ID.Generation == 0 || b.Class != NPC && (b.Asleep || b.ID.isResident()):
			return false
		case !b.ID.isResident() && b.ID.Slot != uint32(slot):
			return false
		case b.ID.isResident() && (b.aside || resident >= len(s.residents) || s.residents[resident].Slot != int32(slot) || s.residents[resident].Generation != b.ID.Generation):
			return false
		}
	}
	return true
}

func (s *Saved) soundBody(b *Body) bool {
	const fastest = 1e12
	in := &b.Intent
	return s.holdsBlock(b.species, b.memory) && b.Class == s.Species[b.species].class && b.Medium <= terrain.InWater && b.Gait <= Swimming &&
		(b.Asleep || b.listed && !b.aside) && b.born >= 0 && b.born <= s.settings.Tick &&
		b.Pos.Valid() && b.Home.Valid() && bounded(2, b.Heading.X, b.Heading.Z, b.Head.X, b.Head.Z) && bounded(2*maxSpeed, b.push.X, b.push.Z) &&
		bounded(math.MaxFloat64, b.Speed, b.pace, b.Health, b.MaxHealth, b.Pitch, b.rise, b.lastPos.X, b.lastPos.Z, in.Speed, in.LookRate, b.fight.hold) && b.rise <= 2*maxSpeed &&
		bounded(fastest, in.Goal.At.X, in.Goal.At.Y, in.Goal.At.Z, in.LookAt.X, in.LookAt.Y, in.LookAt.Z, in.Direction.X, in.Direction.Z, in.Face.X, in.Face.Z, float64(in.Slope)) &&
		(in.Move != Glide || in.Goal.At.Valid()) && b.Speed >= 0 && b.pace >= 0 &&
		bounded(4, b.crowd.push.vec().Len(), b.crowd.shove.vec().Len(), float64(b.crowd.holdsUp)) &&
		indexes(len(s.words), b.Hand, b.OffHand) && s.flocks.holds(b.flock) && s.paths.holds(b.route.path) && s.victims.holds(b.fight.victims) &&
		s.inventories.holds(b.inventory) && s.statuses.holds(b.statuses) && s.overrides.holds(b.overrides) && s.extras.holds(b.extras) &&
		(b.extras != 0 || !b.hasSeat && !b.inDoor) && b.attack.index >= -1
}

func (s *Saved) soundResidents() bool {
	if len(s.residentNames) != len(s.residents) || len(s.residents) > MaxNPCs ||
		!eachOnce(s.freeResidents, len(s.residents), func(i int) bool { return s.residents[i].Slot == vacant }) {
		return false
	}
	for i := range s.residents {
		switch r := &s.residents[i]; {
		case r.Slot == vacant:
		case r.Slot >= 0:
			if int(r.Slot) >= len(s.bodies) || s.bodies[r.Slot].ID != (ID{firstResident + uint32(i), r.Generation}) {
				return false
			}
		case r.Slot < setAside || r.Generation == 0 || !s.holdsBlock(r.Species, r.Memory) || !r.Pos.Valid() || r.Medium > terrain.InWater || r.Speed < 0 ||
			!bounded(math.MaxFloat64, r.Health, r.MaxHealth, r.Speed) || !s.inventories.holds(r.Inventory) || !s.statuses.holds(r.Statuses) ||
			!indexes(len(s.words), r.Hand, r.OffHand) || s.Species[r.Species].class != NPC || r.Born < 0 || r.Born > s.settings.Tick:
			return false
		}
	}
	return true
}

// soundFlocks follows each flock's chain, which must hold exactly the bodies that name it.
func (s *Saved) soundFlocks() bool {
	members := make([]int32, len(s.flocks.entries)+1)
	for i := range s.bodies {
		members[s.bodies[i].flock]++
	}
	for i, f := range s.flocks.entries {
		count, leads := int32(0), f.Size == 0
		for next := f.first; next != 0; next = s.bodies[next-1].nextMate {
			if count++; count > f.Size || count > members[i+1] || !indexes(len(s.bodies), next-1) || s.bodies[next-1].flock != handle(i+1) {
				return false
			}
			leads = leads || s.bodies[next-1].ID == f.Leader
		}
		if count != f.Size || count != members[i+1] || !leads || !indexes(len(s.rules)+1, f.rule) || count > 0 && !indexes(len(s.Species), f.founder) {
			return false
		}
	}
	return all(s.flocks.unused, func(i *int32) bool { return members[*i+1] == 0 })
}

func (s *Saved) soundAttacks() bool {
	const farthest = 4 * geom.MaxCoordinate
	return all(s.projectiles, func(p *projectile) bool {
		return indexes(len(s.Species), p.species) && indexes(len(s.Species[p.species].attacks), p.attack) && bounded(farthest, p.pos.X, p.pos.Y, p.pos.Z) &&
			bounded(farthest, p.velocity.X, p.velocity.Y, p.velocity.Z)
	}) && all(s.telegraphs, func(t *Telegraph) bool {
		return indexes(len(s.Species), t.species) && indexes(len(s.Species[t.species].blasts), t.blast) && t.At.Valid() && bounded(2, t.Toward.X, t.Toward.Z)
	}) && all(s.bodies, func(b *Body) bool {
		return !b.attack.running || b.attack.index < 0 || indexes(len(s.Species[b.species].attacks), b.attack.index)
	}) && all(s.pending, func(e *savedEvent) bool {
		return e.Kind != TelegraphEvent || len(e.details) > 0 && e.details[0].blast != nil
	})
}

func (s *Saved) soundSearches() bool {
	const mostNodes = 1 << 26
	r := &s.searching.Request
	for i := range s.paths.entries {
		if !s.paths.entries[i].IsSound() {
			return false
		}
	}
	return indexes(len(s.searching.Goals), s.searching.Goal) && indexes(mostNodes, r.Nodes) && r.From.Valid() && bounded(1e12, r.Goal.At.X, r.Goal.At.Y, r.Goal.At.Z) &&
		all(s.searching.Goals[:], func(g *popularGoal) bool { return indexes(mostNodes, g.Beacon.Nodes) })
}
