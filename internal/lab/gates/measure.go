package gates

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// Measures is what can be counted in a model.
type Measures struct {
	Triangles int `json:"triangles"` // that the scene draws, so those of a mesh count for each node that shows it
	// Edges have one face, or three or more. They are counted once for each mesh, after welding vertices of equal position.
	OpenEdges        int                `json:"openEdges"`
	NonManifoldEdges int                `json:"nonManifoldEdges"`
	Joints           int                `json:"joints"`
	Clips            map[string]float64 `json:"clips"` // seconds, to a thousandth
}

// Measure counts a model.
func Measure(m *gltf.Model) Measures {
	b := newBody(m)
	all := Measures{Triangles: b.triangles(b.shown), Joints: len(b.joints), Clips: map[string]float64{}}
	for _, s := range b.surfaces {
		if s != nil {
			all.OpenEdges, all.NonManifoldEdges = all.OpenEdges+len(s.open), all.NonManifoldEdges+len(s.branching)
		}
	}
	for i := range m.Animations {
		a := &m.Animations[i]
		name := cmp.Or(a.Name, fmt.Sprint("#", i))
		for _, taken := all.Clips[name]; taken; _, taken = all.Clips[name] {
			name += fmt.Sprint("#", i)
		}
		all.Clips[name] = math.Round(a.Seconds()*1000) / 1000
	}
	return all
}

// surface is a mesh with its parts run together.
type surface struct {
	triangles       [][3]int32
	welded          []int32    // for each vertex, the first at its position
	open, branching [][2]int32 // edges between those
}

func newSurface(mesh *gltf.Mesh) *surface {
	s, first := &surface{}, map[[3]float32]int32{}
	for _, p := range mesh.Parts {
		base := int32(len(s.welded))
		for _, position := range p.Positions {
			if _, ok := first[position]; !ok {
				first[position] = int32(len(s.welded))
			}
			s.welded = append(s.welded, first[position])
		}
		for _, t := range p.Triangles {
			s.triangles = append(s.triangles, [3]int32{base + int32(t[0]), base + int32(t[1]), base + int32(t[2])})
		}
	}
	edges := make([]int64, 0, 3*len(s.triangles))
	for _, t := range s.triangles {
		if a, b, c := s.welded[t[0]], s.welded[t[1]], s.welded[t[2]]; a != b && b != c && c != a { // else it is no face
			for _, e := range [][2]int32{{a, b}, {b, c}, {c, a}} {
				edges = append(edges, int64(min(e[0], e[1]))<<32|int64(max(e[0], e[1])))
			}
		}
	}
	slices.Sort(edges)
	for from, to := 0, 0; from < len(edges); from = to {
		for to < len(edges) && edges[to] == edges[from] {
			to++
		}
		if e := [2]int32{int32(edges[from] >> 32), int32(edges[from])}; to-from == 1 {
			s.open = append(s.open, e)
		} else if to-from > 2 {
			s.branching = append(s.branching, e)
		}
	}
	return s
}

// body is a model, made ready for the gates.
type body struct {
	*gltf.Model
	parents  []int
	shown    []int      // the nodes of the scene that have a mesh
	surfaces []*surface // by mesh; nil if it is not shown
	joints   map[int]bool
	rest     []gltf.Matrix
	box      geom.Box // at rest
	size     float64  // its diagonal
}

func newBody(m *gltf.Model) *body {
	b := &body{Model: m, parents: m.Parents(), surfaces: make([]*surface, len(m.Meshes)), joints: map[int]bool{}, rest: m.World(m.RestPose())}
	box := noBox
	for _, node := range m.Under(m.Roots...) {
		mesh := m.Nodes[node].Mesh
		if mesh == gltf.None {
			continue
		}
		if b.shown = append(b.shown, node); b.surfaces[mesh] == nil {
			b.surfaces[mesh] = newSurface(&m.Meshes[mesh])
		}
		for _, p := range b.place(node, b.rest) {
			box = union(box, geom.Box{Min: p, Max: p})
		}
	}
	if box != noBox {
		b.box, b.size = box, box.Min.Dist(box.Max)
	}
	for _, skin := range m.Skins {
		for _, joint := range skin.Joints {
			b.joints[joint] = true
		}
	}
	return b
}

func (b *body) surface(node int) *surface { return b.surfaces[b.Nodes[node].Mesh] }

func (b *body) triangles(nodes []int) (sum int) {
	for _, node := range nodes {
		sum += len(b.surface(node).triangles)
	}
	return sum
}

// place returns where the vertices of a node's surface are.
func (b *body) place(node int, world []gltf.Matrix) []geom.Vec3 {
	all := make([]geom.Vec3, 0, len(b.surface(node).welded))
	for _, part := range b.Place(node, world) {
		for _, p := range part {
			all = append(all, vector(p[:]))
		}
	}
	return all
}

// where names a place on a node's mesh, so that an artist can find it.
func (b *body) where(node int, vertex int32, others ...int32) string {
	p, n := b.place(node, b.rest)[vertex], &b.Nodes[node]
	tidy := func(x float64) float64 { return cmp.Or(math.Round(x*100)/100, 0) } // and never -0
	var names []string
	for _, bone := range b.bones(node, append([]int32{vertex}, others...)) {
		names = append(names, fmt.Sprintf("%.40s", b.Nodes[bone].Name))
	}
	weights := ""
	if names != nil {
		weights = " (weighted to " + some(names, ", ", 5) + ")"
	}
	return fmt.Sprintf("at (%v, %v, %v) of %.40q%s", tidy(p.X), tidy(p.Y), tidy(p.Z), cmp.Or(n.Name, b.Meshes[n.Mesh].Name, fmt.Sprint("node ", node)), weights)
}

// bones returns the nodes that move some vertices.
func (b *body) bones(node int, vertices []int32) (bones []int) {
	n := &b.Nodes[node]
	if n.Skin == gltf.None {
		return nil
	}
	for _, v := range vertices {
		for _, part := range b.Meshes[n.Mesh].Parts {
			for _, set := range part.Influences {
				for k := 0; k < 4 && v >= 0 && int(v) < len(set); k++ {
					if set[v].Weights[k] > 0 {
						bones = append(bones, b.Skins[n.Skin].Joints[set[v].Joints[k]])
					}
				}
			}
			v -= int32(len(part.Positions))
		}
	}
	slices.Sort(bones)
	return slices.Compact(bones)
}

// How far a model may be from its hit box. Only wrong units or axes are meant to fail.
const (
	mostMisfit = 3    // times
	mostSunk   = 0.25 // of its height
)

// fits compares a model with the hit box. One that is upright must also be taller than it is deep.
func (b *body) fits(hitBox world.Shape, upright bool) Check {
	d := b.box.Max.Sub(b.box.Min)
	size := fmt.Sprintf("%s m wide, %s tall and %s long, for a hit box %s wide and %s tall", prose.Round(d.X, 3), prose.Round(d.Y, 3), prose.Round(d.Z, 3), prose.Round(hitBox.Width, 3), prose.Round(hitBox.Height, 3))
	switch {
	case d.Y > mostMisfit*hitBox.Height || mostMisfit*d.Y < hitBox.Height && mostMisfit*min(d.X, d.Z) < hitBox.Width:
		return check("size", Failed, "it is %s: is it in metres, with Y up?", size)
	case -b.box.Min.Y > mostSunk*d.Y || b.box.Min.Y > mostMisfit*hitBox.Height:
		return check("size", Failed, "its lowest point is at a height of %s m: is Y up, and the origin between its feet?", prose.Round(b.box.Min.Y, 3))
	case upright && d.Z > d.Y:
		return check("size", Failed, "it is %s: is Y up?", size)
	}
	return Check{"size", Passed, size}
}

// budgeted is the gate of triangles.
func budgeted(triangles, budget int, whose string) Check {
	switch {
	case triangles == 0:
		return check("budget", Failed, "the scene shows no triangles")
	case triangles > budget:
		return check("budget", Failed, "%d triangles are over the budget of %d for %s", triangles, budget, whose)
	}
	return check("budget", Passed, "%d of %d triangles", triangles, budget)
}

// manifold lets open edges pass, which cards of hair and hems have.
func (b *body) manifold() Check {
	open, branching, example, seen := 0, 0, "", map[*surface]bool{}
	for _, node := range b.shown {
		if s := b.surface(node); !seen[s] {
			if branching == 0 && len(s.branching) > 0 {
				example = b.where(node, s.branching[0][0])
			}
			open, branching, seen[s] = open+len(s.open), branching+len(s.branching), true
		}
	}
	if branching > 0 {
		return check("manifold", Failed, "%s with three faces or more, such as %s", prose.Count(branching, "non-manifold edge"), example)
	}
	return check("manifold", Passed, "no non-manifold edge; %s", prose.Count(open, "open edge"))
}
