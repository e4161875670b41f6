package throng

import (
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/geom"
)

// CrowdMember is one of a crowd without AI, as it is now. It is no body: nothing senses it, and it takes no time in a step.
type CrowdMember struct {
	// Crowd and Index tell it from all others, at any time.
	Crowd  string
	Index  int
	At     Vec3    // of its feet
	Facing Vec3    // level, and of length 1
	Speed  float64 // blocks a second; 0 at a halt
	Look   string  // the same at any time
	Clip   string
	Phase  float64 // of the clip's cycle, from 0 to below 1
	Rate   float64 // cycles a second, for drawing between two steps
}

// AppendCrowd adds to a list the members of the map's crowds who are within a radius of a place, seen from above.
// They follow from the packs and the game's clock alone. With room in the list, it allocates nothing.
func (w *World) AppendCrowd(list []CrowdMember, centre Vec3, radius float64) []CrowdMember {
	w.world.VisitCrowd(geom.Vec3(centre), radius, func(m crowd.Member) {
		list = append(list, CrowdMember{m.Crowd.ID, m.Index, Vec3(m.At), flat(m.Facing), m.Speed, m.Look, m.Clip, m.Phase, m.Rate})
	})
	return list
}
