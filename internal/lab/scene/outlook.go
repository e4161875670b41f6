package scene

import (
	"cmp"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// Outlook is what one body has in mind.
type Outlook struct {
	ID       world.ID
	At, Home geom.Vec3
	Gaze     geom.Vec2
	Target   world.ID
	TargetAt geom.Vec3
	// Way and Sure are as [world.World.WayAhead] has them.
	Way         []geom.Vec3
	Sure        bool
	Destination string // of a townsperson

	species *world.Species // nil for a corpse
	state   string
}

func (s *Scene) takeOutlooks(w *engine.World) {
	s.Outlooks = s.Outlooks[:0]
	s.senses.use(w.Content)
	for _, id := range s.Focus {
		b := w.Body(id)
		if b == nil {
			continue
		}
		o := Outlook{ID: id, At: b.Pos, Home: b.Home, Gaze: cmp.Or(b.Head, b.Heading)}
		if b.Alive {
			o.take(w, b)
		}
		s.Outlooks = append(s.Outlooks, o)
	}
}

func (o *Outlook) take(w *engine.World, b *world.Body) {
	o.species, o.state = w.SpeciesOf(&b.View), w.StateOf(b)
	o.Way, o.Sure = w.WayAhead(b)
	target := cmp.Or(w.Recalled(b, role.TargetSort, role.LockedTarget), b.Intent.Target)
	if status, isMonster := brain.StatusOf(w.World, b.ID); isMonster {
		target = status.Target
	} else if status, err := town.StatusOf(w.World, b.ID); err == nil && status.Interruption != town.RoleInterruption {
		o.Destination = status.Destination
	}
	if other := w.Body(target); other != nil && other.Alive {
		o.Target, o.TargetAt = target, other.Pos
	}
}
