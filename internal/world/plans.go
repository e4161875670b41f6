package world

import "github.com/throng/throng/internal/geom"

// WayAhead returns the corners that a body has yet to pass, and then its goal, or nil if it has none.
// Unless the last stretch is sure, no search has covered it yet.
func (w *World) WayAhead(b *Body) (corners []geom.Vec3, sure bool) {
	if !b.Alive || b.Intent.Move != Travel && b.Intent.Move != Glide {
		return nil, false
	}
	if b.route.path != 0 && b.Intent.Move == Travel {
		path := *w.paths.at(b.route.path)
		for corner, ok := path.Next(); ok; corner, ok = path.Next() {
			corners = append(corners, corner)
			path.Advance()
		}
	}
	sure = b.route.straight || b.Intent.Move == Glide || b.Intent.Way == Direct
	if corners != nil {
		sure = b.Intent.Goal.Reached(corners[len(corners)-1], 1)
	}
	return append(corners, b.Intent.Goal.At), sure
}

// Recalled returns the body that one of a body's minds keeps under a name, or Nobody.
func (w *World) Recalled(b *Body, sort, name string) ID {
	if w.body(b.ID) == nil {
		return Nobody
	}
	minds := w.SpeciesOf(&b.View).Minds
	for _, memory := range w.actors[0].minds(b) {
		if words := minds[0].Layout().Find(memory, sort, name); len(words) >= 2 {
			return ID{words[0], words[1]}
		}
		minds = minds[1:]
	}
	return Nobody
}
