package role

import (
	"cmp"

	"github.com/throng/throng/internal/geom"
)

// Sector is a field of view that is centred on an NPC's head.
type Sector struct {
	degrees Number
	shared  geom.Sector
}

// Sector declares a field of view.
func (a *Attrs) Sector(name string) Sector {
	degrees := a.Number(name, "The full horizontal angle around the way that its head points, in degrees. 0 is all round.").Between(0, 360).Or(0)
	return Sector{degrees, geom.SectorOf(cmp.Or(degrees.value, 360))}
}

// Holds reports whether a place is in view.
func (s Sector) Holds(n *NPC, at geom.Vec3) bool {
	sector := s.shared
	if s.degrees.own != 0 {
		sector = geom.SectorOf(cmp.Or(s.degrees.Of(n), 360))
	}
	return sector.Holds(n.Head, n.Pos.Toward(at))
}
