package gates

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/rng"
)

// The thresholds of the skinning test. A share of the size is one of the diagonal of the model's box.
const (
	testPoses   = 20
	testDegrees = 35 // the most that a joint turns

	mostStretch   = 3    // times an edge's length
	stretchLeeway = 0.08 // of the size: an edge may always grow by this
	leastVolume   = 0.5  // of a closed piece
	crushedArea   = 0.2  // of a triangle
	mostCrushed   = 0.05 // of the surface

	mostPosed = 400_000 // triangles or vertices of a model that is put in poses
)

// bound is a rig as a model has it.
type bound struct {
	*art.Rig
	nodes []int // for each joint, or None
}

func (b *body) bind(rig *art.Rig) bound {
	named := map[string]int{}
	for _, node := range b.Under(b.Roots...) {
		// A mesh may share its name with a joint. Exporters leave a joint that has no weights out of the skin.
		name := art.Plain(b.Nodes[node].Name)
		if first, taken := named[name]; !taken || b.joints[node] && !b.joints[first] {
			named[name] = node
		}
	}
	r := bound{Rig: rig}
	for _, joint := range rig.Joints {
		node, ok := named[art.Plain(joint.Name)]
		if !ok {
			node = gltf.None
		}
		r.nodes = append(r.nodes, node)
	}
	return r
}

// owners returns for each node the rig's joint that it is, or hangs from most nearly, or None.
func (b *body) owners(r bound) []int {
	owners := make([]int, len(b.Nodes))
	for i := range owners {
		owners[i] = gltf.None
	}
	for joint, node := range r.nodes {
		if node != gltf.None {
			owners[node] = joint
		}
	}
	for _, node := range b.Under(b.Roots...) {
		if owners[node] == gltf.None && b.parents[node] != gltf.None {
			owners[node] = owners[b.parents[node]]
		}
	}
	return owners
}

// skeleton allows more joints than the rig has, between its own too.
func (b *body) skeleton(r bound, remark string) Check {
	if len(b.joints) == 0 {
		return check("joints", Failed, "the model has no skin, and needs the %s rig%s", r.Name, remark)
	}
	var absent, faults []string
	for i, node := range r.nodes {
		if node == gltf.None {
			absent = append(absent, r.Joints[i].Name)
		}
	}
	if len(absent) > 0 {
		return check("joints", Failed, "it lacks %d of the %d joints of the %s rig%s: %s", len(absent), len(r.nodes), r.Name, remark, some(absent, ", ", 8))
	}
	owners := b.owners(r)
	for i, joint := range r.Joints[1:] {
		parent := b.parents[r.nodes[i+1]]
		if parent == gltf.None || owners[parent] == gltf.None || art.Plain(r.Joints[owners[parent]].Name) != art.Plain(joint.Parent) {
			faults = append(faults, fmt.Sprintf("%s must hang from %s", joint.Name, joint.Parent))
		}
	}
	if fault := b.sides(r); fault != "" {
		faults = append(faults, fault)
	}
	return verdict("joints", faults, "the %d joints of the %s rig%s", len(r.nodes), r.Name, remark)
}

// sides wants each left joint to the left of its fellow. That is +X, for a model that faces +Z.
func (b *body) sides(r bound) (fault string) {
	for i, left := range r.Joints {
		stem, sided := strings.CutSuffix(art.Plain(left.Name), "_l")
		if !sided {
			continue
		}
		k := slices.IndexFunc(r.Joints, func(j art.Joint) bool { return art.Plain(j.Name) == stem+"_r" })
		if k >= 0 && b.rest[r.nodes[k]][12]-b.rest[r.nodes[i]][12] > 0.01*b.size {
			return fmt.Sprintf("%s is to the right of %s: the sides are exchanged, or it does not face +Z", left.Name, r.Joints[k].Name)
		}
	}
	return ""
}

// testPose turns every joint but the root. The first six bend them all one way, and the rest each its own way.
func (b *body) testPose(r bound, number int) []gltf.Matrix {
	pose, random := b.RestPose(), rng.New(1, uint64(number))
	for _, node := range r.nodes[1:] {
		var axis [3]float64
		degrees := float64(testDegrees)
		if number < 6 {
			axis[number/2] = float64(1 - number%2*2)
		} else {
			up, around := random.Between(-1, 1), random.Heading()
			flat := math.Sqrt(1 - float64(up*up))
			axis, degrees = [3]float64{around.X * flat, up, around.Z * flat}, random.Between(testDegrees/2, testDegrees)
		}
		pose[node].Rotation = gltf.Compose(pose[node].Rotation, gltf.Turn(axis, degrees))
	}
	return b.World(pose)
}

// unposable says why a model cannot be put in poses, or is "".
func (b *body) unposable() string {
	vertices := 0
	for _, node := range b.shown {
		vertices += len(b.surface(node).welded)
	}
	switch {
	case max(vertices, b.triangles(b.shown)) > mostPosed:
		return fmt.Sprintf("it has more than the limit of %d triangles or vertices for a test in poses", mostPosed)
	case !(b.size > 0) || math.IsInf(b.size, 0):
		return "at rest it has no size, or an endless one"
	}
	return ""
}

// skinning is the test in twenty poses, of a model that has the whole rig.
func (b *body) skinning(r bound) Check {
	if why := b.unposable(); why != "" {
		return Check{"skinning", Failed, why}
	}
	if fault := b.weights(r); fault != "" {
		return Check{"skinning", Failed, fault}
	}
	var skins []*skin
	whole := 0.0
	for _, node := range b.shown {
		s := b.newSkin(node)
		skins, whole = append(skins, s), whole+s.area
	}
	var stretch, collapse, apart string
	pieces, all := b.assemble(skins), make([][]geom.Vec3, len(skins))
	for number := range testPoses {
		world, crushed, example := b.testPose(r, number), 0.0, func() string { return "" }
		for i, s := range skins {
			placed := b.place(s.node, world)
			all[i] = placed
			if edge, from, to := s.stretched(placed, stretchLeeway*b.size); stretch == "" && to > 0 {
				stretch = fmt.Sprintf("it stretches in pose %d: an edge %s goes from %.2f to %.2f m", number+1, b.where(s.node, edge[0], edge[1]), from, to)
			}
			if vertex, share := s.shrunk(placed); collapse == "" && share < leastVolume {
				collapse = fmt.Sprintf("it collapses in pose %d: the piece %s keeps %.0f%% of its volume", number+1, b.where(s.node, vertex), 100*max(share, 0))
			}
			if vertex, area := s.crushed(placed); area > 0 {
				crushed, example = crushed+area, func() string { return b.where(s.node, vertex) }
			}
		}
		if apart == "" {
			apart = pieces.parted(all, number+1)
		}
		if collapse == "" && crushed > mostCrushed*whole {
			collapse = fmt.Sprintf("it collapses in pose %d: %.0f%% of its surface is crushed, such as %s", number+1, 100*crushed/whole, example())
		}
	}
	var faults []string
	for _, fault := range []string{stretch, collapse, apart} {
		if fault != "" {
			faults = append(faults, fault)
		}
	}
	return verdict("skinning", faults, "no collapse, stretch or loose piece in %d poses", testPoses)
}

// weights keeps a mesh that the rig does not move from passing for one that bends well.
func (b *body) weights(r bound) (fault string) {
	owners, moving := b.owners(r), map[int]bool{}
	for _, node := range b.shown {
		n, vertex := &b.Nodes[node], int32(0)
		for _, part := range b.Meshes[n.Mesh].Parts {
			for v := range part.Positions {
				skinned, held := n.Skin != gltf.None && len(part.Influences) > 0, false
				if !skinned {
					held, moving[owners[node]] = owners[node] != gltf.None, true
				}
				for _, set := range part.Influences {
					for k, weight := range set[v].Weights {
						if skinned && weight > 0 {
							joint := owners[b.Skins[n.Skin].Joints[set[v].Joints[k]]]
							held, moving[joint] = held || joint != gltf.None, true
						}
					}
				}
				if !held {
					return "no joint of the rig moves the vertex " + b.where(node, vertex)
				}
				vertex++
			}
		}
	}
	if delete(moving, gltf.None); 2*len(moving) < len(r.nodes) {
		return fmt.Sprintf("the mesh is weighted to only %d of the rig's %d joints", len(moving), len(r.nodes))
	}
	return ""
}

// skin is a node's surface at rest.
type skin struct {
	*surface
	node    int
	rest    []geom.Vec3
	area    float64
	piece   sets      // for each vertex, one that stands for all that it is joined to
	volumes []float64 // by that vertex; 0 if the piece is open, or flat
}

func (b *body) newSkin(node int) *skin {
	s := &skin{surface: b.surface(node), node: node, rest: b.place(node, b.rest)}
	s.piece = append(s.piece, s.welded...)
	find := s.piece.find
	for _, t := range s.triangles {
		s.piece[find(t[1])] = find(t[0])
		s.piece[find(t[2])] = find(t[0])
	}
	for v := range s.piece {
		s.piece[v] = find(int32(v))
	}
	areas := make([]float64, len(s.rest))
	for _, t := range s.triangles {
		a := area(s.rest, t)
		s.area, areas[s.piece[t[0]]] = s.area+a, areas[s.piece[t[0]]]+a
	}
	s.volumes = s.enclosed(s.rest)
	for v, volume := range s.volumes {
		// A ball has 0.094. What a sheet encloses is mostly the error of its triangles.
		if math.Abs(volume) < 0.015*areas[v]*math.Sqrt(areas[v]) {
			s.volumes[v] = 0
		}
	}
	for _, e := range s.open {
		s.volumes[s.piece[e[0]]] = 0
	}
	return s
}

func (s *skin) enclosed(at []geom.Vec3) []float64 {
	volumes := make([]float64, len(at))
	for _, t := range s.triangles {
		piece := s.piece[t[0]]
		volumes[piece] += float64(at[t[0]].Sub(at[piece]).Dot(normal(at, t)) / 6)
	}
	return volumes
}

// stretched returns the edge that is furthest past what it may be, or zeros. A seam that opens is an edge that had no length.
func (s *skin) stretched(at []geom.Vec3, leeway float64) (edge [2]int32, from, to float64) {
	try := func(a, b int32) {
		if now := at[a].Dist(at[b]); now > leeway {
			if was := s.rest[a].Dist(s.rest[b]); now > mostStretch*was && now-was > max(leeway, to-from) {
				edge, from, to = [2]int32{a, b}, was, now
			}
		}
	}
	for _, t := range s.triangles {
		for i, corner := range t {
			try(corner, t[(i+1)%3])
			try(corner, s.welded[corner])
		}
	}
	return edge, from, to
}

// shrunk returns the closed piece that keeps the least share of its volume.
func (s *skin) shrunk(at []geom.Vec3) (vertex int32, share float64) {
	share = 1
	for v, volume := range s.enclosed(at) {
		if s.volumes[v] != 0 && volume/s.volumes[v] < share {
			vertex, share = int32(v), volume/s.volumes[v]
		}
	}
	return vertex, share
}

// crushed returns the area at rest of the triangles that have lost most of it.
func (s *skin) crushed(at []geom.Vec3) (vertex int32, sum float64) {
	for _, t := range s.triangles {
		if was := area(s.rest, t); area(at, t) < crushedArea*was {
			vertex, sum = t[0], sum+was
		}
	}
	return vertex, sum
}
