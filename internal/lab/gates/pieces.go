package gates

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Separate pieces, as shares of the size.
const (
	touchingGap = 0.005 // between the boxes of two that touch at rest
	partedGap   = 0.04  // and once they have come apart

	mostPieces = 500 // the largest are tried
)

// piece is some triangles that share no vertex with the rest.
type piece struct {
	skin     int
	vertices []int32
	box      geom.Box
	seated   bool // at rest it lies around a bone that moves it, so that bone is no mistake
}

func (p *piece) move(at []geom.Vec3) {
	p.box = noBox
	for _, v := range p.vertices {
		p.box = union(p.box, geom.Box{Min: at[v], Max: at[v]})
	}
}

func (p *piece) size() float64 { return p.box.Min.Dist(p.box.Max) }

func (p *piece) within(gap float64, other *piece) bool {
	margin := geom.Vec3{X: gap, Y: gap, Z: gap}
	return overlap(&geom.Box{Min: p.box.Min.Sub(margin), Max: p.box.Max.Add(margin)}, &other.box)
}

// assembly is the pieces of a model. No edge joins them, so one on the wrong bone stretches nothing.
type assembly struct {
	*body
	skins    []*skin
	pieces   []*piece // the largest first
	contacts [][2]int32
}

func (b *body) assemble(skins []*skin) *assembly {
	a := &assembly{body: b, skins: skins}
	for i, s := range skins {
		found := map[int32]*piece{}
		for _, t := range s.triangles {
			if found[s.piece[t[0]]] == nil {
				found[s.piece[t[0]]] = &piece{skin: i}
				a.pieces = append(a.pieces, found[s.piece[t[0]]])
			}
		}
		for v, first := range s.piece {
			if p := found[first]; p != nil && s.welded[v] == int32(v) {
				p.vertices = append(p.vertices, int32(v))
			}
		}
	}
	for _, p := range a.pieces {
		p.move(skins[p.skin].rest)
	}
	slices.SortStableFunc(a.pieces, func(p, q *piece) int { return cmp.Compare(q.size(), p.size()) })
	a.pieces = a.pieces[:min(len(a.pieces), mostPieces)]
	for i, p := range a.pieces {
		p.seated = slices.ContainsFunc(b.bones(skins[p.skin].node, p.vertices), func(bone int) bool {
			at := vector(b.rest[bone][12:])
			return p.within(float64(touchingGap*b.size), &piece{box: geom.Box{Min: at, Max: at}})
		})
		for k, larger := range a.pieces[:i] {
			if p.within(float64(touchingGap*b.size), larger) {
				a.contacts = append(a.contacts, [2]int32{int32(k), int32(i)})
			}
		}
	}
	return a
}

// parted finds a piece that a pose takes from what it touched at rest, with nothing else left to join them.
func (a *assembly) parted(placed [][]geom.Vec3, pose int) (fault string) {
	groups := make(sets, len(a.pieces))
	for i, p := range a.pieces {
		p.move(placed[p.skin])
		groups[i] = int32(i)
	}
	for _, c := range a.contacts {
		if a.pieces[c[0]].within(float64(partedGap*a.size), a.pieces[c[1]]) {
			x, y := groups.find(c[0]), groups.find(c[1])
			groups[max(x, y)] = min(x, y)
		}
	}
	seated := make([]bool, len(a.pieces))
	for i, p := range a.pieces {
		group := groups.find(int32(i))
		seated[group] = seated[group] || p.seated
	}
	for _, c := range a.contacts {
		x, y := groups.find(c[0]), groups.find(c[1])
		if loose := max(x, y); x != y && !seated[loose] {
			p := a.pieces[loose]
			return fmt.Sprintf("it comes apart in pose %d: the piece %s leaves what it touched at rest", pose, a.where(a.skins[p.skin].node, p.vertices[0]))
		}
	}
	return ""
}

// sets has for each thing another of its set, and so in the end the one that stands for them all.
type sets []int32

func (s sets) find(i int32) int32 {
	for ; s[i] != i; i = s[i] {
		s[i] = s[s[i]]
	}
	return i
}
