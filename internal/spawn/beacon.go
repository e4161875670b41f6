package spawn

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// AddBeacon places a beacon. A manual one spawns only when it is triggered.
func (s *Spawner) AddBeacon(b *Beacon, at geom.Vec3, manual bool) error {
	if !at.Valid() {
		return errPlace
	}
	s.addBeacon(b, at).Manual = manual
	return nil
}

func (s *Spawner) addBeacon(b *Beacon, at geom.Vec3) *site {
	t := s.addSite(site{beacon: b, siteState: siteState{At: at, Next: s.after(s.world.Dice().Between(b.FirstPause[0], b.FirstPause[1]), false)}})
	if b.Suppression != nil {
		s.suppressors = append(s.suppressors, suppressor{b.Suppression, at, t.Serial})
	}
	return t
}

func (s *Spawner) runBeacon(t *site) {
	b, dice := t.beacon, s.world.Dice()
	if t.Manual || !s.anyPlayer(t.At, b.Radius) {
		return
	}
	if t.Vacant = s.after(b.VacantTime, true); !s.past(t.Next) || t.Alive >= b.Most {
		return
	}
	served := s.players[dice.Pick(len(s.players), func(i int) float64 {
		if near(s.players[i].at, t.At, b.Radius) {
			return 1
		}
		return 0
	})]
	if s.round(t, served.at, served.id) {
		t.Next = s.after(dice.Between(b.Pause[0], b.Pause[1]), !b.RealTime)
	}
}

// round spawns a beacon's round about a place, and reports whether anyone came.
func (s *Spawner) round(t *site, about geom.Vec3, target world.ID) bool {
	b, before := t.beacon, t.Alive
	for left := b.Round[0] + s.world.Dice().Intn(b.Round[1]-b.Round[0]+1); left > 0 && t.Alive < b.Most; left-- {
		place, c := s.bestSpot(t, about)
		if c == nil {
			break
		}
		t.Alive += s.bring(c.Party, Call{Arrival: s.arrival(&place, c), State: b.State, Target: target, Slot: b.Slot,
			most: b.Most - t.Alive, rule: &b.Rule, site: t.Serial})
	}
	return t.Alive > before
}

// bestSpot returns, of a few spots that would do, the one whose distance is closest to the beacon's ideal.
func (s *Spawner) bestSpot(t *site, about geom.Vec3) (best spot, choice *Choice) {
	const tries = 16
	b, dice, least := t.beacon, s.world.Dice(), math.Inf(1)
	for range tries {
		from := t.At.Shift(dice.Heading().Scale(b.SpawnRadius * math.Sqrt(dice.Float())))
		from.Y = about.Y + dice.Between(b.Heights[0], b.Heights[1])
		place, found := s.ground(from, b.Heights[1]-b.Heights[0]+1)
		rise, miss := place.at.Y-math.Floor(about.Y), math.Abs(place.at.Dist(about)-b.Distance)
		if !found || rise < b.Heights[0] || rise > b.Heights[1] || miss >= least || s.anyPlayer(place.at, b.MinDistance) {
			continue
		}
		if c := s.choose(b.Choices, &place, t.Serial); c != nil {
			best, choice, least = place, c, miss
		}
	}
	return best, choice
}

// TriggerBeacon has the nearest beacon of a type spawn a round at once, if it has room.
func (s *Spawner) TriggerBeacon(r *world.Request) {
	asker := s.world.Body(r.From)
	if asker == nil {
		return
	}
	var nearest *site
	about, reach := asker.Pos, r.Range
	for i := range s.sites {
		if t := &s.sites[i]; t.beacon != nil && near(t.At, about, reach) && strings.EqualFold(t.beacon.Name, r.Name) {
			nearest, reach = t, t.At.Dist(about)
		}
	}
	if nearest == nil || nearest.Alive >= nearest.beacon.Most {
		return
	}
	if target := s.world.Body(r.Target); target != nil {
		about = target.Pos
	}
	s.findPlayers()
	s.round(nearest, about, r.Target)
}
