package content

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// Supply returns what spawns by itself, and what that drops, as far as the quests need to know.
func (c *Content) Supply() *quest.Supply {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.readSupply()
}

// stocktaking adds up a supply.
type stocktaking struct {
	quest.Supply
	spelt map[string]string
}

func (c *Content) readSupply() *quest.Supply {
	if c.quests.supply != nil {
		return c.quests.supply
	}
	s := &stocktaking{quest.Supply{Foes: map[string]*quest.Stock{}, Droppers: map[string][]string{}, Yield: map[string]float64{}, Sure: map[string]float64{}}, map[string]string{}}
	if book := c.readQuests(); len(book.Scenes) > 0 {
		s.addMonsters(c.readBestiary(), book)
		if s.lacks(book) { // only then is it worth compiling every role that spawns
			c.addRoles(s, book)
		}
	}
	s.Items, c.quests.supply = slices.Sorted(maps.Values(s.spelt)), &s.Supply
	return c.quests.supply
}

func (s *stocktaking) add(id string, count float64, homes ...quest.Home) {
	key := strings.ToLower(id)
	if s.Foes[key] == nil {
		s.Foes[key] = new(quest.Stock)
	}
	s.Foes[key].Count += count
	s.Foes[key].Homes = append(s.Foes[key].Homes, homes...)
}

func (s *stocktaking) drop(by, item string, least, most int) {
	key := strings.ToLower(item)
	if s.spelt[key] = item; !slices.Contains(s.Droppers[key], by) {
		s.Droppers[key] = append(s.Droppers[key], by)
	}
	if stock := s.Foes[strings.ToLower(by)]; stock != nil {
		s.Yield[key] += float64(stock.Count * float64(most))
		if math.IsInf(stock.Count, 1) {
			least = most // sooner or later
		}
		s.Sure[key] += float64(stock.Count * float64(least))
	}
}

func (s *stocktaking) addMonsters(b *monster.Bestiary, book *quest.Book) {
	stock := func(count int, respawn float64) float64 {
		if respawn > 0 {
			return math.Inf(1)
		}
		return float64(count)
	}
	home := func(id string, p *monster.Place) quest.Home {
		return quest.Home{ID: id, Map: p.Map, Terrain: p.Terrain, At: p.At, Radius: p.Radius}
	}
	for _, a := range b.Areas {
		if a.Broken {
			continue
		}
		for _, d := range a.Dwellers {
			s.add(d.Monster.ID, stock(d.Count*max(d.GroupSize, 1), a.Respawn), home(a.ID, &a.Place))
		}
		if a.Elite != nil {
			s.add(a.Elite.ID, stock(1, a.EliteRespawn), home(a.ID, &a.Place))
		}
	}
	sound := slices.DeleteFunc(slices.Clone(b.Monsters), func(m *monster.Monster) bool { return m.Broken })
	for _, m := range sound {
		if book.FromHost[strings.ToLower(m.ID)] {
			s.add(m.ID, math.Inf(1))
		}
		if m.Boss != nil && m.Boss.Arena != nil {
			s.add(m.ID, stock(1, m.Boss.Respawn), home(m.ID, &m.Boss.Arena.Place))
		}
	}
	for _, m := range sound {
		master := s.Foes[strings.ToLower(m.ID)]
		for i := 0; master != nil && m.Boss != nil && i < len(m.Boss.Phases); i++ {
			for _, summons := range m.Boss.Phases[i].Summons {
				if s.Foes[strings.ToLower(summons.Monster.ID)] == nil { // nobody is sent to a boss for what lives elsewhere too
					s.add(summons.Monster.ID, 0, master.Homes...)
				}
				s.add(summons.Monster.ID, math.Inf(1)) // a reset brings them again
			}
		}
	}
	for _, m := range sound {
		for _, d := range m.Drops {
			if d.Chance > 0 && d.Max > 0 {
				s.drop(m.ID, d.Item, d.Min*int(d.Chance), d.Max)
			}
		}
	}
}

// lacks reports whether the quests name a foe or an item that does not come without end so far.
func (s *stocktaking) lacks(book *quest.Book) bool {
	for _, q := range book.Quests {
		for _, step := range q.Steps {
			if step.Task == quest.Kill && s.Foes[strings.ToLower(step.Target.Text)] == nil {
				return true
			}
		}
	}
	return slices.ContainsFunc(book.Names(quest.ItemVar), func(item string) bool { return !math.IsInf(s.Yield[strings.ToLower(item)], 1) })
}

// addRoles goes through the roles that a spawn file can bring, and those that they bring or become.
// The bases' files are read apart from the log, since the packs do not meet their faults here.
func (c *Content) addRoles(s *stocktaking, book *quest.Book) {
	scratch := new(diag.Log)
	library := c.assets.Fork(scratch)
	files, queue := c.files.Fork(library), slices.Sorted(maps.Keys(book.FromHost))
	for _, sort := range []*assets.Sort{worldRuleSort, beaconSort, markerSort} {
		for _, id := range library.Index(sort).IDs() {
			var f struct {
				NPCs []struct {
					Id, Name string
					Weight   *float64
				}
			}
			if doc := library.Index(sort).Get(id, scratch); doc != nil && doc.Root != nil {
				jsondoc.Decode(doc.Root, &f, new(diag.Log), diag.Warning)
			}
			for _, e := range f.NPCs {
				if e.Weight == nil || *e.Weight > 0 {
					queue = append(queue, e.Id, e.Name)
				}
			}
		}
	}
	for seen := map[string]bool{"": true}; len(queue) > 0; queue = queue[1:] {
		key := strings.ToLower(queue[0])
		if seen[key] {
			continue
		}
		seen[key] = true
		file := files.File(key)
		if file == nil || file.Body == nil || !file.Spawnable() {
			continue
		}
		s.add(file.ID, math.Inf(1))
		if r := role.Compile(files, file, role.Options{}); r != nil {
			queue = slices.Concat(queue, r.Companions, r.Kin.Becomes, r.Kin.Spawns)
			for _, species := range r.Species {
				s.dropAll(file.ID, species.Drops)
			}
		}
	}
}

func (s *stocktaking) dropAll(by string, d *world.Drops) {
	if d == nil {
		return
	} else if d.Item != "" && d.Max > 0 {
		s.drop(by, d.Item, 0, int(d.Max))
	}
	for _, part := range d.Parts {
		if part.Weight > 0 {
			s.dropAll(by, part.Drops)
		}
	}
}
