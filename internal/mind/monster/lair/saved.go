package lair

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Saved is a world's areas and bosses as plain data.
type Saved struct {
	areas           []savedArea
	groups          [][]world.ID
	living, waiting []savedPost
	numbers         []savedNumber
}

type savedArea struct {
	id     string
	ground *Ground
}

type savedPost struct {
	holder            world.ID
	due               int64
	monster           string
	elite             bool
	area, kind, group int32
	boss              *world.Arrival
}

type savedNumber struct {
	monster string
	last    int
}

// SavedOf returns those of a world, or nil if it has never had a monster.
func SavedOf(w *world.World) *Saved {
	if of(w) == nil {
		return nil
	}
	return of(w).Saved().(*Saved)
}

// Saved implements [world.Commons].
func (l *lairs) Saved() any {
	s := &Saved{groups: l.groups}
	for _, a := range l.areas {
		s.areas = append(s.areas, savedArea{a.ID, a.ground})
	}
	for _, id := range slices.SortedFunc(maps.Keys(l.living), func(a, b world.ID) int {
		return cmp.Or(cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.Generation, b.Generation))
	}) {
		s.living = append(s.living, l.living[id].saved(id, 0))
	}
	for _, v := range l.waiting {
		s.waiting = append(s.waiting, v.saved(world.Nobody, v.due))
	}
	for _, id := range slices.Sorted(maps.Keys(l.numbers)) {
		s.numbers = append(s.numbers, savedNumber{id, l.numbers[id]})
	}
	return s
}

func (p post) saved(holder world.ID, due int64) savedPost {
	return savedPost{holder, due, p.monster.ID, p.monster.Elite, p.area, p.kind, p.group, p.boss}
}

var errUnsound = errors.New("its areas are not those that a world can have")

// Load adds to a world's commons. It returns the ids of the areas that can no longer be filled. Their monsters live on, but none comes back.
// After an edit, the areas are surveyed on a terrain; without one, they are as they were.
func (s *Saved) Load(commons map[string]world.Commons, b *monster.Bestiary, species Species, edited *terrain.Terrain) (closed []string, err error) {
	l := &lairs{groups: slices.Clone(s.groups), living: map[world.ID]post{}, numbers: map[string]int{}}
	areas := make([]int32, len(s.areas)) // the new number of each, or -1
	for i, saved := range s.areas {
		a := openArea{ground: saved.ground}
		if at := slices.IndexFunc(b.Areas, func(a *monster.Area) bool { return a.ID == saved.id && !a.Broken }); at >= 0 {
			a.Area = b.Areas[at]
		}
		if a.Area != nil && edited != nil {
			a.ground, _ = Survey(edited, a.Area, species)
		}
		if a.Area == nil || a.ground == nil {
			areas[i], closed = -1, append(closed, saved.id)
			continue
		}
		if len(a.ground.spots) != len(Site{Area: a.Area}.Monsters()) || slices.ContainsFunc(a.ground.spots, func(spots []geom.Vec3) bool {
			return len(spots) == 0 || slices.ContainsFunc(spots, func(at geom.Vec3) bool { return !at.Valid() })
		}) {
			return nil, errUnsound
		}
		areas[i], l.areas = int32(len(l.areas)), append(l.areas, a)
	}
	for i, saved := range slices.Concat(s.living, s.waiting) {
		if saved.group < -1 || int(saved.group) >= len(l.groups) || saved.boss == nil && (saved.area < 0 || int(saved.area) >= len(areas)) {
			return nil, errUnsound
		}
		switch p, held := l.link(saved, b, areas); {
		case !held:
		case i < len(s.living):
			l.living[saved.holder] = p
		default:
			l.push(vacancy{p, saved.due})
		}
	}
	for _, n := range s.numbers {
		l.numbers[n.monster] = n.last
	}
	commons[commonsName] = l
	return closed, nil
}

// link finds a post in the bestiary, if that still has it.
func (l *lairs) link(saved savedPost, b *monster.Bestiary, areas []int32) (post, bool) {
	p := post{group: saved.group, boss: saved.boss}
	if p.boss != nil {
		p.monster = b.Monster(saved.monster)
		return p, p.monster != nil && p.monster.Boss != nil && !p.monster.Broken
	}
	if p.area = areas[saved.area]; p.area < 0 {
		return p, false
	}
	kinds := Site{Area: l.areas[p.area].Area}.Monsters()
	same := func(m *monster.Monster) bool { return m.ID == saved.monster && m.Elite == saved.elite }
	if p.kind = saved.kind; p.kind < 0 || int(p.kind) >= len(kinds) || !same(kinds[p.kind]) {
		p.kind = int32(slices.IndexFunc(kinds, same))
	}
	if p.kind >= 0 {
		p.monster = kinds[p.kind]
	}
	return p, p.kind >= 0
}
