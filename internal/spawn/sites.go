package spawn

import (
	"cmp"
	"errors"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// site is a beacon or a marker at a place.
type site struct {
	siteState
	beacon *Beacon
	marker *Marker
}

type siteState struct {
	Serial  int64
	At      geom.Vec3
	Manual  bool
	Passing bool // a beacon that its environment raised
	Alive   int
	Next    deadline // of its next spawn
	Vacant  deadline // when it has been without players for long enough

	// Of a marker.
	Choice int  // its last
	Held   bool // its NPCs were alive when it last looked
	Stored int  // how many of them are put away
}

func (t *site) name() string {
	if t.beacon != nil {
		return t.beacon.Name
	}
	return t.marker.Name
}

func (s *Spawner) addSite(t site) *site {
	s.serial++
	t.Serial = s.serial
	s.sites = append(s.sites, t)
	return &s.sites[len(s.sites)-1]
}

// site returns nil for one that is gone.
func (s *Spawner) site(serial int64) *site {
	if i, found := slices.BinarySearchFunc(s.sites, serial, func(t site, serial int64) int { return cmp.Compare(t.Serial, serial) }); found {
		return &s.sites[i]
	}
	return nil
}

func (s *Spawner) removeSites(goes func(*site) bool) {
	kept := 0
	for i := range s.sites {
		if !goes(&s.sites[i]) {
			s.sites[kept] = s.sites[i]
			kept++
		}
	}
	if kept < len(s.sites) {
		s.sites = s.sites[:kept]
		s.suppressors = slices.DeleteFunc(s.suppressors, func(p suppressor) bool { return p.site != 0 && s.site(p.site) == nil })
	}
}

// Remove takes away the beacons, markers and suppressors within a radius of a place. Their NPCs stay.
func (s *Spawner) Remove(at geom.Vec3, radius float64) error {
	if !at.Valid() {
		return errPlace
	}
	if !(radius >= 0) {
		return errors.New("a radius must be at least 0")
	}
	s.removeSites(func(t *site) bool { return near(t.At, at, radius) })
	s.suppressors = slices.DeleteFunc(s.suppressors, func(p suppressor) bool { return near(p.at, at, radius) })
	return nil
}

type suppressor struct {
	*Suppression
	at   geom.Vec3
	site int64 // the beacon that brought it, or 0
}

// AddSuppressor places a suppression.
func (s *Spawner) AddSuppressor(p *Suppression, at geom.Vec3) error {
	if !at.Valid() {
		return errPlace
	}
	s.suppressors = append(s.suppressors, suppressor{p, at, 0})
	return nil
}

func (s *Spawner) suppressed(at geom.Vec3, party *Party, site int64) bool {
	return slices.ContainsFunc(s.suppressors, func(p suppressor) bool {
		return near(p.at, at, p.Radius) && (p.site == 0 || p.site != site) && (p.All || p.Roles.Lists(party.leader().Kind))
	})
}
