package spawn

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// AddMarker places a marker.
func (s *Spawner) AddMarker(m *Marker, at geom.Vec3) error {
	if !at.Valid() {
		return errPlace
	}
	s.addSite(site{marker: m, siteState: siteState{At: at, Manual: m.Manual}})
	return nil
}

func (s *Spawner) runMarker(t *site) {
	m := t.marker
	if t.Held && t.Alive+t.Stored == 0 {
		t.Held, t.Next = false, s.after(m.Choices[t.Choice].Wait, !m.RealTime)
	}
	if !s.anyPlayer(t.At, m.Distance) {
		if t.Alive > 0 && s.past(t.Vacant) {
			s.putAway(t)
		}
		return
	}
	t.Vacant = s.after(m.Patience, false)
	switch {
	case t.Stored > 0:
		s.fill(t, t.Stored)
	case !t.Manual && !t.Held && s.past(t.Next) && (m.Exclusion == 0 || !s.anyPlayer(t.At, m.Exclusion)):
		s.draw(t)
	}
}

// putAway removes a marker's NPCs, all together, unless one is busy or has a player near.
func (s *Spawner) putAway(t *site) {
	w := s.world
	if slices.ContainsFunc(s.wards, func(d ward) bool {
		b := w.Body(d.ID)
		return d.Site == t.Serial && b != nil && (w.Busy(b) || !s.past(d.Check) || s.anyPlayer(b.Pos, t.marker.Distance))
	}) {
		return
	}
	for i := range s.wards {
		if s.wards[i].Site == t.Serial && s.dismiss(s.wards[i].ID) {
			t.Stored++
		}
	}
	t.Alive = 0
}

// draw picks a marker's next choice and spawns it. It reports false if the marker is suppressed, or has none.
func (s *Spawner) draw(t *site) bool {
	if slices.ContainsFunc(s.suppressors, func(p suppressor) bool { return p.Markers && near(p.at, t.At, p.Radius) }) {
		return false
	}
	choices := t.marker.Choices
	i := s.world.Dice().Pick(len(choices), func(i int) float64 { return choices[i].Weight })
	if i < 0 {
		return false
	}
	if t.Choice = i; choices[i].Party == nil {
		t.Next = s.after(choices[i].Wait, !t.marker.RealTime)
	} else {
		s.fill(t, 0)
	}
	return true
}

// fill spawns a marker's choice, in the size given or else in one that is drawn.
func (s *Spawner) fill(t *site, size int) {
	terrain, party := s.world.Terrain(), t.marker.Choices[t.Choice].Party
	walker := party.leader().Walker()
	at := terrain.Lift(t.At, walker)
	if y, found := terrain.FloorBelow(at, walker, t.marker.MaxDrop); found && !terrain.At(at.Cell()).Water {
		at.Y = y
	}
	if t.Alive = s.bring(party, Call{Arrival: world.Arrival{At: at, Facing: s.world.Dice().Heading()}, size: size, site: t.Serial}); t.Alive > 0 {
		t.Held, t.Stored, t.Vacant = true, 0, s.after(t.marker.Patience, false)
	}
}

// TriggerMarkers has manual markers spawn, if their last NPCs are dead. Where more could than are asked for, they are drawn.
func (s *Spawner) TriggerMarkers(r *world.Request) {
	asker := s.world.Body(r.From)
	if asker == nil {
		return
	}
	at, ready := asker.Pos, s.ready[:0]
	for i := range s.sites {
		t := &s.sites[i]
		if t.marker != nil && t.Manual && t.Alive+t.Stored == 0 && near(t.At, at, r.Range) && (r.Name == "" || strings.EqualFold(r.Name, t.marker.Name)) {
			ready = append(ready, i)
		}
	}
	s.ready = ready
	for done := 0; len(ready) > 0 && (r.Count == 0 || done < r.Count); ready = ready[1:] {
		i := s.world.Dice().Intn(len(ready))
		if ready[0], ready[i] = ready[i], ready[0]; s.draw(&s.sites[ready[0]]) {
			done++
		}
	}
}
