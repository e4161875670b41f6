package lair

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Site is an area, or else a boss with an arena.
type Site struct {
	Area *monster.Area
	Boss *monster.Monster
	// Ground is the area's on the world's terrain as it is now. If it is nil, the area is surveyed as it opens.
	Ground *Ground
}

// Sites lists a bestiary's areas, and then its arenas.
func Sites(b *monster.Bestiary) (sites []Site) {
	for _, a := range b.Areas {
		sites = append(sites, Site{Area: a})
	}
	for _, m := range b.Monsters {
		if m.Boss != nil && m.Boss.Arena != nil {
			sites = append(sites, Site{Boss: m})
		}
	}
	return sites
}

// ID returns that of the area or the boss.
func (s Site) ID() string {
	if s.Area != nil {
		return s.Area.ID
	}
	return s.Boss.ID
}

// Place returns where it lies.
func (s Site) Place() *monster.Place {
	if s.Area != nil {
		return &s.Area.Place
	}
	return &s.Boss.Boss.Arena.Place
}

// Monsters lists the kinds that it brings.
func (s Site) Monsters() (kinds []*monster.Monster) {
	if s.Area == nil {
		return []*monster.Monster{s.Boss}
	}
	for i := 0; kindOf(s.Area, i) != nil; i++ {
		kinds = append(kinds, kindOf(s.Area, i))
	}
	return kinds
}

func (s Site) size() int {
	if s.Area == nil {
		return 1
	}
	size := len(s.Monsters()) - len(s.Area.Dwellers)
	for _, d := range s.Area.Dwellers {
		size += d.Count * d.GroupSize
	}
	return size
}

// Open fills some different sites. It passes over an area that is open, and an arena whose boss is alive or on its way back.
// If it fails, it has changed nothing.
func Open(w *world.World, sites []Site, species Species) error {
	sites = slices.DeleteFunc(slices.Clone(sites), of(w).taken())
	thrones, size := make([]geom.Vec3, len(sites)), 0
	for i := range sites {
		var fault *Fault
		if s := &sites[i]; s.Boss != nil {
			thrones[i], fault = Throne(w.Terrain(), s.Boss, species)
		} else if s.Ground == nil {
			s.Ground, fault = Survey(w.Terrain(), s.Area, species)
		}
		if fault != nil {
			return fault
		}
		if size += sites[i].size(); size > w.Room() {
			return world.ErrFull
		}
	}
	var err error
	for i, s := range sites {
		if s.Area != nil {
			err = cmp.Or(err, need(w).open(w, s, species))
			continue
		}
		arrival := world.Arrival{Name: s.Boss.ID, At: thrones[i]}
		if entrance := s.Boss.Boss.Arena.Entrance; entrance != nil {
			arrival.Facing = arrival.At.Toward(*entrance)
		}
		_, problem := Spawn(w, s.Boss, arrival, species)
		err = cmp.Or(err, problem)
	}
	return err
}

// taken returns the test of whether a site has its monsters.
func (l *lairs) taken() func(Site) bool {
	areas, present := map[*monster.Area]bool{}, map[*monster.Monster]bool{}
	if l != nil {
		for _, a := range l.areas {
			areas[a.Area] = true
		}
		for _, p := range l.living {
			present[p.monster] = true
		}
		for _, v := range l.waiting {
			present[v.monster] = true
		}
	}
	return func(s Site) bool { return areas[s.Area] || present[s.Boss] }
}

func (l *lairs) open(w *world.World, s Site, species Species) error {
	l.areas = append(l.areas, openArea{s.Area, s.Ground})
	for kind, m := range s.Monsters() {
		d := monster.Dwellers{Count: 1, GroupSize: 1}
		if !m.Elite {
			d = s.Area.Dwellers[kind]
		}
		for range d.Count {
			p := post{monster: m, area: int32(len(l.areas) - 1), kind: int32(kind), group: -1}
			if d.GroupSize > 1 {
				p.group, l.groups = int32(len(l.groups)), append(l.groups, nil)
			}
			for range d.GroupSize {
				if err := l.fill(w, p, species); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// fill spawns the next holder of a post.
func (l *lairs) fill(w *world.World, p post, species Species) error {
	if p.boss != nil {
		_, err := Spawn(w, p.monster, *p.boss, species)
		return err
	}
	var mates []world.ID
	if p.group >= 0 {
		mates = slices.DeleteFunc(slices.Clone(l.groups[p.group]), func(id world.ID) bool { return w.Body(id) == nil || !w.Body(id).Alive })
	}
	at, err := l.pickSpot(w, p, mates, species)
	if err != nil {
		return err
	}
	id, err := w.Spawn(species(p.monster), world.Arrival{Name: Name(w, p.monster), At: at, Facing: w.Dice().Heading()})
	if err != nil {
		return err
	}
	if l.living[id] = p; p.group < 0 {
		return nil
	}
	if l.groups[p.group] = append(mates, id); len(mates) == 0 {
		return nil
	}
	if w.FlockOf(&w.Body(mates[0]).View) == nil {
		return w.Band([]world.ID{mates[0], id}, nil)
	}
	w.Unite(id, mates[0])
	return nil
}

// besideTries is how many places around its group a monster tries.
const besideTries = 8

// pickSpot draws one beside a monster's mates, or anywhere if it has none.
func (l *lairs) pickSpot(w *world.World, p post, mates []world.ID, species Species) (geom.Vec3, error) {
	a, t, walker := &l.areas[p.area], w.Terrain(), species(p.monster).Walker()
	for try := 0; len(mates) > 0 && try <= besideTries; try++ {
		at := w.Body(mates[w.Dice().Intn(len(mates))]).Home
		if try < besideTries {
			at, _ = t.Stride(at, w.Dice().Heading().Scale(p.monster.Shape.Width+w.Dice().Between(0.5, 2)), walker)
		}
		if a.At.Toward(at).Len() <= a.Radius && stands(t, at, walker) && t.WaterAt(at) == terrain.Dry {
			return at, nil
		}
	}
	for {
		spots := a.ground.spots[p.kind]
		if at := spots[w.Dice().Intn(len(spots))]; a.ground.holds(t, at, p.monster, walker) {
			return at, nil
		}
		ground, fault := Survey(t, a.Area, species)
		if fault != nil {
			return geom.Vec3{}, fault
		}
		a.ground = ground
	}
}
