// Package lair fills areas and arenas with their monsters, and brings those back after they die.
//
// All that it remembers is part of the world's state. It learns of deaths from
// the events that [Notice] is shown, and does nothing in a tick without one until a return is [Due].
package lair

import (
	"maps"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

const commonsName = "lairs"

// lairs is the state of a world's areas and bosses.
type lairs struct {
	areas   []openArea
	groups  [][]world.ID // the living members of each linked group. A list is replaced, and never changed
	living  map[world.ID]post
	waiting []vacancy      // a heap, the soonest first
	numbers map[string]int // the last that was given to each kind of monster
}

type openArea struct {
	*monster.Area
	ground *Ground
}

// post is a place in the world's order that one monster after another holds.
type post struct {
	monster           *monster.Monster
	area, kind, group int32          // for one of an area; the group is -1 if it is alone
	boss              *world.Arrival // for a boss: how it first came
}

func of(w *world.World) *lairs {
	l, _ := w.Commons(commonsName).(*lairs)
	return l
}

// need founds the state on first use, so that a world without monsters has none.
func need(w *world.World) *lairs {
	if of(w) == nil {
		w.Share(commonsName, &lairs{living: map[world.ID]post{}, numbers: map[string]int{}})
	}
	return of(w)
}

// Clone implements [world.Commons].
func (l *lairs) Clone() world.Commons {
	return &lairs{slices.Clone(l.areas), slices.Clone(l.groups), maps.Clone(l.living), slices.Clone(l.waiting), maps.Clone(l.numbers)}
}

// Name returns id#1 for a kind of monster, then id#2, and so on.
func Name(w *world.World, m *monster.Monster) string {
	l := need(w)
	l.numbers[m.ID]++
	return m.ID + "#" + strconv.Itoa(l.numbers[m.ID])
}

// Reserve keeps [Name] from giving the numbers up to one.
func Reserve(w *world.World, m *monster.Monster, last int) {
	l := need(w)
	l.numbers[m.ID] = max(l.numbers[m.ID], last)
}

// Spawn adds a monster. If it is a boss with a respawn time, it comes back in the same way after each death.
func Spawn(w *world.World, m *monster.Monster, arrival world.Arrival, species Species) (world.ID, error) {
	id, err := w.Spawn(species(m), arrival)
	if err == nil && m.Boss != nil {
		need(w).living[id] = post{monster: m, group: -1, boss: new(arrival)}
	}
	return id, err
}
