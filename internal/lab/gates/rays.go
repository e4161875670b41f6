package gates

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// normal is twice as long as the triangle's area.
func normal(at []geom.Vec3, t [3]int32) geom.Vec3 {
	return at[t[1]].Sub(at[t[0]]).Cross(at[t[2]].Sub(at[t[0]]))
}

func area(at []geom.Vec3, t [3]int32) float64 { return float64(normal(at, t).Len() / 2) }

var noBox = geom.Box{Min: geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}, Max: geom.Vec3{X: math.Inf(-1), Y: math.Inf(-1), Z: math.Inf(-1)}}

func union(a, b geom.Box) geom.Box {
	return geom.Box{
		Min: geom.Vec3{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y), Z: min(a.Min.Z, b.Min.Z)},
		Max: geom.Vec3{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y), Z: max(a.Max.Z, b.Max.Z)},
	}
}

func overlap(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}

// sheet is triangles in a tree of boxes, for short rays. They are sorted once, and a pose only moves the boxes.
type sheet struct {
	at        []geom.Vec3
	triangles [][3]int32
	boxes     []geom.Box // the halves of box i are 2i and 2i+1
	tried     int        // triangles, by all rays
}

const leafTriangles = 4

func newSheet(at []geom.Vec3, triangles [][3]int32) *sheet {
	s := &sheet{at: at, triangles: slices.Clone(triangles), boxes: make([]geom.Box, len(triangles)+2)}
	s.sort(s.triangles)
	s.move(at)
	return s
}

func (s *sheet) sort(list [][3]int32) {
	if len(list) <= leafTriangles {
		return
	}
	box := s.around(list)
	size, axis := box.Max.Sub(box.Min), geom.Vec3{Z: 1}
	if size.X > max(size.Y, size.Z) {
		axis = geom.Vec3{X: 1}
	} else if size.Y > size.Z {
		axis = geom.Vec3{Y: 1}
	}
	along := func(t [3]int32) float64 { return s.at[t[0]].Add(s.at[t[1]]).Add(s.at[t[2]]).Dot(axis) }
	slices.SortFunc(list, func(a, b [3]int32) int { return cmp.Compare(along(a), along(b)) })
	s.sort(list[:len(list)/2])
	s.sort(list[len(list)/2:])
}

func (s *sheet) around(list [][3]int32) geom.Box {
	box := noBox
	for _, t := range list {
		for _, v := range t {
			box = union(box, geom.Box{Min: s.at[v], Max: s.at[v]})
		}
	}
	return box
}

func (s *sheet) move(at []geom.Vec3) {
	s.at = at
	s.fit(1, s.triangles)
}

func (s *sheet) fit(i int, list [][3]int32) geom.Box {
	if len(list) <= leafTriangles {
		s.boxes[i] = s.around(list)
	} else {
		s.boxes[i] = union(s.fit(2*i, list[:len(list)/2]), s.fit(2*i+1, list[len(list)/2:]))
	}
	return s.boxes[i]
}

// ray is a stretch from a point, in a direction of length 1.
type ray struct {
	from, toward geom.Vec3
	reach        float64
	// takes tells which triangles stop it, by the cosine between it and their normal. Without it, all do.
	takes func(cosine float64) bool
	box   geom.Box
	hit   [3]int32
}

// cast cuts a ray short at the first triangle that stops it.
func (s *sheet) cast(r *ray) (stopped bool) {
	reach, to := r.reach, r.from.Add(r.toward.Scale(r.reach))
	r.box = union(geom.Box{Min: r.from, Max: r.from}, geom.Box{Min: to, Max: to})
	s.search(r, 1, s.triangles)
	return r.reach < reach
}

func (s *sheet) search(r *ray, i int, list [][3]int32) {
	if !overlap(&s.boxes[i], &r.box) {
		return
	}
	if len(list) > leafTriangles {
		s.search(r, 2*i, list[:len(list)/2])
		s.search(r, 2*i+1, list[len(list)/2:])
		return
	}
	s.tried += len(list)
	for _, t := range list {
		s.stops(r, t)
	}
}

// stops is Möller and Trumbore's test, with a hair of overlap so that no ray slips between two triangles.
func (s *sheet) stops(r *ray, t [3]int32) bool {
	const hair = 1e-6
	a := s.at[t[0]]
	ab, ac, offset := s.at[t[1]].Sub(a), s.at[t[2]].Sub(a), r.from.Sub(a)
	p := r.toward.Cross(ac)
	determinant := ab.Dot(p)
	u := offset.Dot(p) / determinant
	if !(u >= -hair && u <= 1+hair) {
		return false
	}
	q := offset.Cross(ab)
	v, distance := r.toward.Dot(q)/determinant, ac.Dot(q)/determinant
	if v >= -hair && u+v <= 1+hair && distance > 0 && distance < r.reach && (r.takes == nil || r.takes(-determinant/ab.Cross(ac).Len())) {
		r.reach, r.hit = distance, t
		return true
	}
	return false
}
