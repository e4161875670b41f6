package clip

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/world"
)

// draws is how much each cue draws the eye, beside 1 for someone who walks.
var draws = map[scene.CueKind]float64{
	scene.Death: 120, scene.Phase: 110, scene.Break: 100, scene.Say: 90, scene.Cast: 80, scene.Land: 70, scene.Hit: 60, scene.Evade: 50,
	scene.Aggro: 45, scene.Attack: 40, scene.Leash: 30, scene.Log: 10, scene.State: 4, scene.Block: 1,
}

const (
	standing = 0.15  // how much someone who does nothing draws the eye
	cooling  = 0.975 // what is left of a cue's pull after a frame
	cellSide = 16    // blocks. The camera weighs three by three of these against each other
	// The camera leaves a place only after some frames, and for one that draws it more. For far more it leaves at once.
	leastStay, betterBy, urgentBy = 2 * FrameRate, 1.7, 8
)

// scout finds, for each frame, where the most is happening.
type scout struct {
	*Clip
	heat    map[world.ID]float64
	cells   map[[2]int]float64
	seen    []sighting
	focus   geom.Vec2
	movedAt int
	foes    map[world.ID]int // of the one who is followed, and the frame of their last dealing
	found   bool
	names   []string // some, to suggest
}

type sighting struct {
	id      world.ID
	at      geom.Vec2
	species *world.Species
	weight  float64
}

// scout plays the run for the first time.
func (c *Clip) scout(ctx context.Context) error {
	s := &scout{Clip: c, heat: map[world.ID]float64{}, cells: map[[2]int]float64{}, foes: map[world.ID]int{}, movedAt: -leastStay}
	err := c.watch(ctx, func(int) scene.Area { return scene.Everywhere }, s.look)
	if err == nil && c.follow != "" && !s.found {
		err = fmt.Errorf("%w: nobody is called %q%s", ErrNothingToShow, c.follow, diag.Afterthought(c.follow, s.names))
	}
	return err
}

func (s *scout) look(i int, w *engine.World, seen *scene.Scene) error {
	f := &s.frames[i]
	s.ground, f.light = w.Terrain(), int(math.Round(scene.Daylight(w.Hour())*fullLight))
	s.weigh(w, seen.Cues)
	var cast func(*sighting) bool
	switch lead := s.lead(w); {
	case lead != nil:
		cast = s.company(i, lead, seen.Cues)
	case s.follow != "" && s.found: // it is gone, and the camera stays
		cast = func(*sighting) bool { return false }
	default:
		cast = s.busiest(i)
	}
	var box *scene.Area
	include := func(a scene.Area) { box = new(union(*cmp.Or(box, &a), a)) }
	var casters []world.ID
	for j := range s.seen {
		if b := &s.seen[j]; cast(b) {
			include(scene.Around(b.at, b.species.Shape.Width))
			if f.heat = max(f.heat, b.weight); b.species.Kind == world.MonsterKind {
				casters = append(casters, b.id)
			}
			if b.species.Class == world.NPC && b.species.Haunts == nil {
				s.dress(b.species)
			}
		}
	}
	// The marks that flit by while a boss is waited out are not worth a wider view.
	framed := !f.hurried || i < s.chapter("light").first
	for j := range w.Telegraphs() {
		if t := &w.Telegraphs()[j]; framed && slices.Contains(casters, t.By) {
			for _, corner := range outline(w.BlastOf(t).Figure, t.Toward, 1)[0] {
				include(scene.Around(t.At.Flat().Add(corner), 0))
			}
		}
	}
	if len(s.seen) == 0 && s.follow == "" && i%FrameRate == 0 { // a map may have nothing but its crowds
		w.VisitCrowd(geom.Vec3{}, 2*geom.MaxCoordinate, func(m crowd.Member) { include(scene.Around(m.At.Flat(), 1)) })
	}
	f.box = *cmp.Or(box, &s.frames[max(i-1, 0)].box)
	for _, cue := range seen.Cues {
		if f.box.Near(cue.At, 2) && draws[cue.Kind] > draws[f.beat] {
			f.beat = cue.Kind
		}
	}
	return nil
}

// weigh lists everyone, with how much they draw the eye.
func (s *scout) weigh(w *engine.World, cues []scene.Cue) {
	for id := range s.heat {
		if s.heat[id] *= cooling; s.heat[id] < 1 {
			delete(s.heat, id)
		}
	}
	for _, cue := range cues {
		s.heat[cue.Who], s.heat[cue.Other] = max(s.heat[cue.Who], draws[cue.Kind]), max(s.heat[cue.Other], draws[cue.Kind])
	}
	s.seen = s.seen[:0]
	for b := range w.Bodies {
		if b.Class == world.Item {
			continue
		}
		weight := standing
		if b.Gait != world.Idle && !b.Asleep {
			weight = 1
		}
		if b.Class == world.Player {
			weight *= 3
		}
		s.seen = append(s.seen, sighting{b.ID, b.Pos.Flat(), w.SpeciesOf(&b.View), weight + s.heat[b.ID]})
	}
}

// lead returns whom the camera is to stay on, or nil. A name without its number means the first of those that have it.
func (s *scout) lead(w *engine.World) *sighting {
	if s.follow == "" && s.subject == world.Nobody {
		return nil
	}
	for i, b := range s.seen {
		name := w.Name(b.id)
		entry, _, _ := strings.Cut(name, "#")
		if b.id == s.subject || s.follow != "" && (strings.EqualFold(name, s.follow) || strings.EqualFold(entry, s.follow)) {
			s.found = true
			return &s.seen[i]
		}
		if len(s.names) < 256 && !slices.Contains(s.names, entry) {
			s.names = append(s.names, entry)
		}
	}
	return nil
}

// company is the lead, and those nearby with whom it has lately had to do.
func (s *scout) company(frame int, lead *sighting, cues []scene.Cue) func(*sighting) bool {
	for _, cue := range cues {
		if cue.Who == lead.id {
			s.foes[cue.Other] = frame
		} else if cue.Other == lead.id {
			s.foes[cue.Who] = frame
		}
	}
	maps.DeleteFunc(s.foes, func(_ world.ID, last int) bool { return frame-last > 3*FrameRate })
	return func(b *sighting) bool {
		_, foe := s.foes[b.id]
		return b == lead || foe && b.at.Sub(lead.at).Len() < 2*cellSide || s.subject != world.Nobody && b.species.Class == world.Player
	}
}

func cellOf(at geom.Vec2) [2]int {
	return [2]int{int(math.Floor(at.X / cellSide)), int(math.Floor(at.Z / cellSide))}
}

// busiest is those who stand out in the busiest place.
func (s *scout) busiest(frame int) func(*sighting) bool {
	clear(s.cells)
	for _, b := range s.seen {
		// By squares, so that one fight outweighs any number of strollers.
		s.cells[cellOf(b.at)] += float64(b.weight * b.weight)
	}
	pull := func(c [2]int) (sum float64) {
		for i := range 9 {
			sum += s.cells[[2]int{c[0] + i%3 - 1, c[1] + i/3 - 1}]
		}
		return sum + s.cells[c]
	}
	best, most := [2]int{}, 0.0
	for c := range s.cells {
		if sum := pull(c); sum > most || sum == most && slices.Compare(c[:], best[:]) < 0 {
			best, most = c, sum
		}
	}
	here := pull(cellOf(s.focus))
	if most > 0 && frame == 0 || most > here*urgentBy*urgentBy || frame-s.movedAt >= leastStay && most > here*betterBy*betterBy {
		s.focus, s.movedAt = xy(float64(best[0])+0.5, float64(best[1])+0.5).Scale(cellSide), frame
	}
	// The focus drifts along with those whom it is on.
	var sum geom.Vec2
	var total, top float64
	near := func(b *sighting) bool { return b.at.Sub(s.focus).Len() < 1.6*cellSide }
	for i := range s.seen {
		if b := &s.seen[i]; near(b) {
			square := float64(b.weight * b.weight)
			sum, total, top = sum.Add(b.at.Sub(s.focus).Scale(square)), total+square, max(top, b.weight)
		}
	}
	if total > 0 {
		s.focus = s.focus.Add(sum.Scale(1 / total))
	}
	return func(b *sighting) bool {
		return near(b) && (b.weight >= top/4 || b.at.Sub(s.focus).Len() < cellSide/3)
	}
}
