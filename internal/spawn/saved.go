package spawn

import (
	"errors"
	"maps"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Saved is a spawner's state as plain data, with files by their ids.
type Saved struct {
	growth      bool
	natural     *Natural
	moonShift   int
	serial      int64
	counts      []savedCount
	areas       []savedArea
	sites       []savedSite
	suppressors []savedSuppressor
	wards       []savedWard
}

type savedCount struct {
	role  string
	count int64
}

type savedArea struct {
	box         geom.Box
	environment string
}

type savedSite struct {
	siteState      `archive:"state"`
	beacon, marker string
}

type savedSuppressor struct {
	suppression string
	at          geom.Vec3
	site        int64
}

type savedWard struct {
	wardState `archive:"state"`
	rule      *savedRule
	brood     *savedBrood
}

// savedRule is all that a ward asks of its rule.
type savedRule struct {
	name    string
	despawn *Window
}

type savedBrood struct {
	role  string
	flock *world.FlockRule
}

// Saved returns what holds until the state next changes.
func (s *State) Saved() *Saved {
	saved := &Saved{growth: s.Growth, natural: s.natural, moonShift: s.moonShift, serial: s.serial}
	for _, role := range slices.Sorted(maps.Keys(s.counts)) {
		saved.counts = append(saved.counts, savedCount{role, s.counts[role]})
	}
	for _, a := range s.areas {
		saved.areas = append(saved.areas, savedArea{a.box, a.environment.Name})
	}
	for i := range s.sites {
		site := savedSite{siteState: s.sites[i].siteState, marker: s.sites[i].name()}
		if s.sites[i].beacon != nil {
			site.beacon, site.marker = site.marker, ""
		}
		saved.sites = append(saved.sites, site)
	}
	for _, p := range s.suppressors {
		saved.suppressors = append(saved.suppressors, savedSuppressor{p.Name, p.at, p.site})
	}
	for _, d := range s.wards {
		ward := savedWard{wardState: d.wardState}
		if d.rule != nil {
			ward.rule = &savedRule{d.rule.Name, d.rule.Despawn}
		}
		if d.brood != nil {
			ward.brood = &savedBrood{d.brood.leader().Name, d.brood.Flock}
		}
		saved.wards = append(saved.wards, ward)
	}
	return saved
}

// Files finds spawn files by id. Each function returns nil for one that is no more.
type Files struct {
	Environment func(string) *Environment
	Beacon      func(string) *Beacon
	Marker      func(string) *Marker
	Suppression func(string) *Suppression
	Party       func(role string, flock *world.FlockRule) *Party
}

// Load returns the state, without what is placed of files that are no more.
func (saved *Saved) Load(files Files) (State, error) {
	s := State{Growth: saved.growth, natural: saved.natural, moonShift: saved.moonShift, serial: saved.serial, counts: map[string]int64{}}
	sound := s.moonShift >= 0 && s.moonShift < MoonPhases
	if s.natural != nil {
		complete, err := s.natural.Complete()
		sound = sound && err == nil && complete == *s.natural
	}
	for _, c := range saved.counts {
		s.counts[c.role] = c.count
	}
	for _, a := range saved.areas {
		if e := files.Environment(a.environment); e != nil {
			s.areas = append(s.areas, area{a.box, e})
		}
	}
	for _, was := range saved.sites {
		t := site{siteState: was.siteState}
		if was.beacon != "" {
			t.beacon = files.Beacon(was.beacon)
		} else if t.marker = files.Marker(was.marker); t.marker != nil && t.Choice >= len(t.marker.Choices) {
			t.Choice, t.Stored = 0, 0
		}
		if sound = sound && t.At.Valid() && t.Choice >= 0 && t.Stored >= 0 && t.Stored <= world.MaxNPCs; t.beacon != nil || t.marker != nil {
			s.sites = append(s.sites, t)
		}
	}
	for _, p := range saved.suppressors {
		if suppression := files.Suppression(p.suppression); suppression != nil && (p.site == 0 || slices.ContainsFunc(s.sites, func(t site) bool { return t.Serial == p.site })) {
			s.suppressors = append(s.suppressors, suppressor{suppression, p.at, p.site})
		}
	}
	for _, was := range saved.wards {
		d := ward{wardState: was.wardState}
		if was.rule != nil {
			d.rule = &Rule{Name: was.rule.name, Despawn: was.rule.despawn}
		}
		if was.brood != nil && was.brood.flock != nil {
			d.brood = files.Party(was.brood.role, was.brood.flock)
		}
		s.wards = append(s.wards, d)
	}
	if !sound {
		return s, errors.New("its spawning is not that which a world can have")
	}
	return s, nil
}
