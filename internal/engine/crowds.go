package engine

import (
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/geom"
)

// VisitCrowd visits the members of the map's crowds who are now within a radius of a place, seen from above.
func (w *World) VisitCrowd(centre geom.Vec3, radius float64, visit func(crowd.Member)) {
	w.Content.CrowdsOn(w.origin).Near(crowd.Time{Clock: w.Clock(), DayLength: w.DayLength()}, centre, radius, visit)
}

// AppendCrowd is [World.VisitCrowd] into a list.
func (w *World) AppendCrowd(list []crowd.Member, centre geom.Vec3, radius float64) []crowd.Member {
	w.VisitCrowd(centre, radius, func(m crowd.Member) { list = append(list, m) })
	return list
}
