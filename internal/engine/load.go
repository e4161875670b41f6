package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Changes is how the content differs from that which a world ran with, and what that has done to the world.
type Changes struct {
	Files   []string // that differ
	Missing []Missing
}

// Missing is something that a world names, and that the content has lost.
type Missing struct {
	Sort, ID string
	Aside    int // how many NPCs are set aside for it
}

const questSort = "quest"

func (m Missing) String() string {
	switch text := fmt.Sprintf("the %s %s is gone", m.Sort, m.ID); {
	case m.Sort == questSort:
		return text + ": the players' progress is kept aside until it is back"
	case m.Aside == 0:
		return text + ", and is dropped from the world"
	case m.Aside == 1:
		return text + ": its NPC is kept aside until it is back"
	default:
		return fmt.Sprintf("%s: its %d NPCs are kept aside until it is back", text, m.Aside)
	}
}

// loader links one saved world to some content.
type loader struct {
	*Saved
	content *content.Content
	changes Changes
	lost    map[int]Missing // by species
	origin  *terrain.Terrain
	broken  error // the first error in a file that the world needs
}

// Load returns a world that carries on from a saved one, which it takes over. It fails if a file that the world needs has errors.
func Load(c *content.Content, saved *Saved, was content.Fingerprint, workers int) (*World, *Changes, error) {
	w, err := New(c, world.Config{Workers: workers})
	if err != nil {
		return nil, nil, err
	}
	changes, err := w.load(c, saved, was)
	if err != nil {
		return nil, nil, err
	}
	return w, changes, nil
}

// Reload has a running world carry on with other content. If it fails, nothing has changed. What was missing before is not reported again.
func (w *World) Reload(c *content.Content) (*Changes, error) {
	saved, known := w.savedLive(), map[[2]string]bool{}
	saved.world = saved.world.Clone()
	for _, a := range w.Aside() {
		known[[2]string{a.Of.Sort, a.Of.Name}], known[[2]string{"role", a.Of.Role}] = true, true
	}
	before := w.Content
	changes, err := w.load(c, saved, before.Fingerprint())
	if err == nil {
		changes.Missing = slices.DeleteFunc(changes.Missing, func(m Missing) bool {
			return known[[2]string{m.Sort, m.ID}] || m.Sort == questSort && before.Quests().Quest(m.ID) == nil
		})
	}
	return changes, err
}

func (w *World) load(c *content.Content, saved *Saved, was content.Fingerprint) (*Changes, error) {
	if saved.world == nil || saved.town == nil || saved.spawning == nil {
		return nil, damaged(errors.New("a piece of the world is missing"))
	} else if err := saved.world.Check(); err != nil {
		return nil, damaged(err)
	}
	l := &loader{Saved: saved, content: c, changes: Changes{Files: was.Changes(c.Fingerprint())}, lost: map[int]Missing{}, broken: c.SettingsErr()}
	around, err := l.surroundings()
	if err = cmp.Or(l.broken, err); err != nil {
		return nil, err
	}
	spawning, err := saved.spawning.Load(l.spawnFiles())
	if err != nil || l.broken != nil {
		return nil, cmp.Or(l.broken, damaged(err))
	}
	loaded, err := world.Load(saved.world, *around)
	if err != nil || l.broken != nil {
		return nil, cmp.Or(l.broken, damaged(err))
	}
	w.Become(loaded)
	w.Content, w.Spawner.State, w.origin = c, spawning, l.origin
	clear(w.parties)
	l.countAside(w.Aside())
	return &l.changes, nil
}

// found passes on what the content has. It notes the error of a broken file, and reports whether there is no file at all.
func found[T any](l *loader, value *T, err error) (_ *T, gone bool) {
	if _, broken := errors.AsType[diag.Failure](err); broken {
		l.broken = cmp.Or(l.broken, err)
		return nil, false
	}
	return value, err != nil || value == nil
}

// doubt is for what seems to be gone from a folder whose files are not named by id. It may lie in one that cannot be read.
func (l *loader) doubt(folder string) {
	if folder != "" {
		l.broken = cmp.Or(l.broken, l.content.ErrIn(folder))
	}
}

func (l *loader) miss(sort, id string) *Missing {
	i := slices.IndexFunc(l.changes.Missing, func(m Missing) bool { return m.Sort == sort && m.ID == id })
	if i < 0 {
		i, l.changes.Missing = len(l.changes.Missing), append(l.changes.Missing, Missing{Sort: sort, ID: id})
	}
	return &l.changes.Missing[i]
}

func (l *loader) countAside(list []world.Aside) {
	numbers := map[*world.SavedSpecies]int{}
	for i := range l.world.Species {
		numbers[&l.world.Species[i]] = i
	}
	for _, a := range list {
		m := l.lost[numbers[a.Of]]
		l.miss(m.Sort, m.ID).Aside++
	}
}

func (l *loader) surroundings() (*world.Surroundings, error) {
	s := &world.Surroundings{Commons: map[string]world.Commons{}, Edited: len(l.changes.Files) > 0}
	s.Rule = func(name string) *world.FlockRule {
		rule, _ := l.content.Flock(jsondoc.Name{Text: name}) // one that a spawn file writes out has no file
		return rule
	}
	var err error
	if l.origin, err = l.content.Map(jsondoc.Name{Text: l.mapID}); err != nil && l.terrain.isMap {
		return nil, fmt.Errorf("the world lies on a map that does not load: %w", err)
	}
	if s.Terrain, err = l.terrainOf(&l.terrain, nil); err != nil {
		return nil, err
	} else if s.Edited && l.terrain.isMap && slices.ContainsFunc(l.changes.Files, content.MayShapeMaps) {
		l.world.Unsettle()
	}
	for i := range l.world.Species {
		s.Species = append(s.Species, l.species(i))
	}
	return s, cmp.Or(l.loadTown(s), l.loadLairs(s), l.loadQuests(s))
}

func (l *loader) terrainOf(t *savedTerrain, own *terrain.Terrain) (*terrain.Terrain, error) {
	switch {
	case t.isMap && l.origin != nil:
		return l.origin, nil
	case t.isOwn && own != nil:
		return own, nil
	case t.live != nil:
		return t.live, nil
	case t.whole == nil:
		return nil, damaged(errors.New("it has no terrain"))
	}
	loaded, err := t.whole.Load()
	if err != nil {
		return nil, damaged(err)
	}
	return loaded, nil
}

// species returns nil for one that the content has lost, or that is no NPC's.
func (l *loader) species(number int) *world.Species {
	was, c := &l.world.Species[number], l.content
	lose := func(sort, id string) *world.Species {
		l.lost[number] = Missing{Sort: sort, ID: id}
		l.doubt(map[string]string{brain.Sort: monster.Folder, town.Sort: schedule.SchedulesFolder}[sort])
		return nil
	}
	switch was.Sort {
	case brain.Sort:
		m, err := c.Monster(jsondoc.Name{Text: was.Name})
		if m, _ = found(l, m, err); m == nil {
			return lose(was.Sort, was.Name)
		} else if was.Variant == brain.EliteVariant && m.AsElite != nil {
			m = m.AsElite
		}
		return c.MonsterSpecies(m)
	case town.Sort:
		s, err := c.Schedule(jsondoc.Name{Text: was.Name})
		if s, _ = found(l, s, err); s == nil {
			return lose(was.Sort, was.Name)
		}
		// One who had the role that the schedule named follows the schedule to the one that it names now.
		id := was.Role
		if !was.OwnRole {
			id = s.Role.Text
		}
		if id == "" {
			return c.Townsperson(s, nil, nil)
		}
		r, err := c.Role(jsondoc.Name{Text: id})
		if r, _ = found(l, r, err); r == nil {
			return lose("role", id)
		}
		return c.Townsperson(s, r, r.Species[uint(was.Variant)%uint(len(r.Species))])
	case world.Players.Sort, "item":
		return nil
	}
	r, err := c.Role(jsondoc.Name{Text: was.Name})
	if r, _ = found(l, r, err); r == nil {
		return lose("role", was.Name)
	}
	return r.Species[uint(was.Variant)%uint(len(r.Species))]
}

func (l *loader) loadTown(s *world.Surroundings) (err error) {
	setting, folk := town.Setting{Origin: l.origin}, 0
	setting.Folk = func(yield func(world.ID, *schedule.Schedule) bool) {
		for id, number := range l.world.Residents {
			var follows *schedule.Schedule
			if folk++; s.Species[number] != nil {
				follows = town.ScheduleOf(s.Species[number])
			}
			if !yield(id, follows) {
				return
			}
		}
	}
	if l.surveyed != nil {
		if setting.Surveyed, err = l.terrainOf(l.surveyed, s.Terrain); err != nil {
			return err
		}
		setting.Book = l.content.Book()
	}
	for _, id := range l.town.Load(s.Commons, setting) {
		l.miss("interruption", id)
		l.doubt(schedule.InterruptionsFolder)
	}
	if folk > 0 && l.surveyed == nil {
		return damaged(errors.New("its townsfolk have no ground"))
	}
	return nil
}

func (l *loader) loadLairs(s *world.Surroundings) error {
	if l.lairs == nil {
		return nil
	}
	var edited *terrain.Terrain
	if s.Edited {
		edited = s.Terrain
	}
	closed, err := l.lairs.Load(s.Commons, l.content.Bestiary(), l.content.MonsterSpecies, edited)
	if err != nil {
		return damaged(err)
	}
	for _, id := range closed {
		l.miss("area", id)
		l.doubt(monster.Folder)
	}
	return nil
}

func (l *loader) loadQuests(s *world.Surroundings) error {
	if l.quests == nil {
		return nil
	}
	book, err := l.content.PlayableQuests()
	if err != nil {
		return err
	}
	lost, err := l.quests.Load(s.Commons, book)
	if err != nil {
		return damaged(err)
	}
	for _, id := range lost {
		l.miss(questSort, id)
	}
	return nil
}

// finder returns what looks up one sort of spawn file, and notes those that are gone.
func finder[T any](l *loader, sort string, look func(jsondoc.Name) (*T, error)) func(string) *T {
	return func(id string) *T {
		value, err := look(jsondoc.Name{Text: id})
		value, gone := found(l, value, err)
		if gone {
			l.miss(sort, id)
		}
		return value
	}
}

func (l *loader) spawnFiles() spawn.Files {
	c := l.content
	return spawn.Files{
		Environment: finder(l, "environment", func(id jsondoc.Name) (*spawn.Environment, error) { return c.Environment(id.Text) }),
		Beacon:      finder(l, "spawn beacon", c.Beacon),
		Marker:      finder(l, "spawn marker", c.Marker),
		Suppression: finder(l, "spawn suppression", c.Suppression),
		Party: func(id string, flock *world.FlockRule) *Party {
			leader, err := c.Role(jsondoc.Name{Text: id})
			if err != nil {
				return nil
			}
			if now, _ := c.Flock(jsondoc.Name{Text: flock.Name}); now != nil { // as the world's own rules do
				flock = now
			}
			party, _ := withCompanions(c, leader, flock) // without one, its flock no longer grows
			return party
		},
	}
}
