package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

// Sites returns the areas and arenas that some ids or patterns name, each once, for a world that began with a terrain (nil: flat ground).
// A pattern picks among those of that map. One that has no map can be named in any world.
func (c *Content) Sites(names []jsondoc.Name, origin *terrain.Terrain) ([]lair.Site, error) {
	var mistake error
	sites, err := fetch(c, func() (sites []lair.Site, sound bool) {
		all, taken := lair.Sites(c.readBestiary()), map[lair.Site]bool{}
		sound = true
		for _, name := range names {
			found, problem, known := pickSites(all, name.Text, origin)
			switch {
			case problem == "":
			case name.Span.File != nil:
				c.log.Error(diag.MissingReference, name.Span, "there is no %s", problem).Suggest(name.Text, known)
				sound = false
			default:
				mistake = cmp.Or(mistake, fmt.Errorf("%w %s%s", ErrNotFound, problem, diag.Afterthought(name.Text, known)))
			}
			for _, s := range found {
				if !taken[s] {
					taken[s] = true
					surveyed, ok := c.survey(s)
					sites, sound = append(sites, surveyed), sound && ok
				}
			}
		}
		return sites, sound
	})
	if err = cmp.Or(mistake, err); err != nil {
		return nil, err
	}
	return sites, nil
}

// pickSites finds those with a name. If there is none, it says what is missing, and what may have been meant.
func pickSites(all []lair.Site, name string, origin *terrain.Terrain) (found []lair.Site, missing string, known []string) {
	pattern := strings.ContainsAny(name, "*?")
	missing = fmt.Sprintf("area, or boss with an arena, called %q", name)
	for _, s := range all {
		place := s.Place()
		switch {
		case !pack.Match(strings.ToLower(name), strings.ToLower(s.ID())):
			known = append(known, s.ID())
		case place.Terrain == origin || place.Map == "" && (origin == nil || !pattern):
			found = append(found, s)
		default:
			missing = fmt.Sprintf("area or arena called %q on this map: %s is on %s", name, s.ID(), cmp.Or(place.Map, "flat ground"))
		}
	}
	if found != nil {
		return found, "", nil
	}
	return nil, missing, known
}

// surveyed is a site on its own map.
type surveyed struct {
	lair.Site
	sound bool
}

// survey finds a site's ground, once, and reports if its monsters have no room there.
func (c *Content) survey(s lair.Site) (lair.Site, bool) {
	if s.Area != nil && s.Area.Broken || s.Boss != nil && s.Boss.Broken {
		return s, false
	}
	if known, ok := c.sites[s]; ok {
		return known.Site, known.sound
	}
	result := surveyed{Site: s}
	var fault *lair.Fault
	var source jsondoc.Source
	if s.Area != nil {
		result.Ground, fault = lair.Survey(s.Area.Terrain, s.Area, c.monsterSpecies)
		source = s.Area.Source
	} else {
		_, fault = lair.Throne(s.Place().Terrain, s.Boss, c.monsterSpecies)
		source = s.Boss.Boss.Arena.Source
	}
	// Without a map, the host may yet send the ground. Flat ground is then only the first guess.
	if result.sound = fault == nil || s.Place().Map == ""; !result.sound {
		c.log.Error(diag.BrokenRule, source.Span(fault.Key), "%s", fault.Problem).Help("%s", fault.Help)
	} else if fault != nil {
		c.log.Warn(diag.BrokenRule, source.Span(fault.Key), "on flat ground, %s", fault.Problem).Help(`%s; or name its "map"`, fault.Help)
	}
	put(&c.sites, s, result)
	return result.Site, result.sound
}

// checkSites returns the ids of the packs' own that can be opened.
func (c *Content) checkSites() (ids []string) {
	for _, s := range lair.Sites(c.readBestiary()) {
		if s.Area != nil && !s.Area.Own || s.Boss != nil && !s.Boss.Own {
			continue
		}
		if _, sound := c.survey(s); sound {
			ids = append(ids, s.ID())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// SiteIDs lists the packs' own areas, and bosses with an arena, that can be opened.
func (c *Content) SiteIDs() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.checkSites()
}
