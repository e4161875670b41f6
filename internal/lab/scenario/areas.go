package scenario

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/lair"
)

// wilds is the areas and arenas that a scenario fills with their monsters.
type wilds struct {
	Areas jsondoc.OneOrMore[jsondoc.Name] `refers:"area" doc:"The bestiary's areas to fill with their monsters. * stands for any text."`
}

// sites leaves out the arena of a boss that is among the NPCs from the start, so that there are not two of it.
func (s *Scenario) sites() ([]lair.Site, error) {
	if len(s.Areas) == 0 {
		return nil, nil
	}
	sites, err := s.content.Sites(s.Areas, s.terrain)
	return slices.DeleteFunc(sites, func(site lair.Site) bool {
		return site.Boss != nil && slices.ContainsFunc(s.NPCs, func(n npc) bool { return n.monster == site.Boss && n.Second == nil })
	}), err
}

func (s *Scenario) linkWilds() bool {
	if s.terrain == nil && s.Map.Text != "" { // that has been reported, and no area would be on it
		return false
	}
	sites, err := s.sites()
	for _, site := range sites {
		for _, m := range site.Monsters() {
			s.admitMonster(s.content.Bestiary().Monster(m.ID))
		}
	}
	return err == nil
}

func (s *Scenario) openWilds(w *engine.World) error {
	for i := range s.NPCs { // the cast keeps its names
		if n := &s.NPCs[i]; n.monster != nil && n.Second == nil && n.Count > 0 && strings.EqualFold(n.Name, n.monster.ID) {
			lair.Reserve(w.World, n.monster, n.Count)
		}
	}
	sites, err := s.sites()
	if err != nil {
		return err
	}
	return w.Open(sites)
}
