package gltf

import (
	"math"
	"sort"

	"github.com/throng/throng/internal/geom"
)

// Pose is a transform for each node of a model.
type Pose []Transform

// RestPose returns the transforms that the nodes have when no clip plays.
func (m *Model) RestPose() Pose {
	pose := make(Pose, len(m.Nodes))
	for i := range m.Nodes {
		pose[i] = m.Nodes[i].Transform
	}
	return pose
}

// PoseAt returns the pose at a time of a clip. Before the first key and after the last, that key holds.
func (m *Model) PoseAt(a *Animation, seconds float64) Pose {
	pose := m.RestPose()
	for i := range a.Channels {
		c := &a.Channels[i]
		if c.Node == None || len(c.Values) == 0 {
			continue
		}
		switch v := c.at(seconds); c.Path {
		case "translation":
			pose[c.Node].Translation = [3]float64(v[:3])
		case "rotation":
			pose[c.Node].Rotation = unit(v)
		case "scale":
			pose[c.Node].Scale = [3]float64(v[:3])
		}
	}
	return pose
}

func (c *Channel) at(seconds float64) [4]float64 {
	// A spline's key is its tangent in, its value, and its tangent out.
	key := func(i, offset int) (v [4]float64) {
		if c.Interpolation == "CUBICSPLINE" {
			i = 3*i + 1 + offset
		}
		for k, x := range c.Values[i] {
			v[k] = float64(x)
		}
		return v
	}
	next := sort.Search(len(c.Times), func(i int) bool { return float64(c.Times[i]) > seconds })
	if next == 0 || next == len(c.Times) || c.Interpolation == "STEP" {
		return key(max(next-1, 0), 0)
	}
	span := float64(c.Times[next]) - float64(c.Times[next-1])
	t, from, to := (seconds-float64(c.Times[next-1]))/span, key(next-1, 0), key(next, 0)
	switch {
	case c.Interpolation == "CUBICSPLINE":
		eased := float64(t * t * (3 - float64(2*t)))
		return mix(mix(from, 1-eased, to, eased), 1, mix(key(next-1, 1), 1-t, key(next, -1), -t), span*t*(1-t))
	case c.Path == "rotation":
		return slerp(unit(from), unit(to), t)
	}
	return mix(from, 1-t, to, t)
}

func mix(a [4]float64, ka float64, b [4]float64, kb float64) [4]float64 {
	for i := range a {
		a[i] = float64(a[i]*ka) + float64(b[i]*kb)
	}
	return a
}

func dot(a, b [4]float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

func unit(q [4]float64) [4]float64 {
	if length := math.Sqrt(dot(q, q)); length > 0 {
		return mix(q, 1/length, q, 0)
	}
	return Rest.Rotation
}

// slerp halves the arc until it is as good as straight. That needs no arc cosine, which differs between processors.
func slerp(a, b [4]float64, t float64) [4]float64 {
	if dot(a, b) < 0 {
		b = mix(b, -1, b, 0)
	}
	for dot(a, b) < 0.9999 {
		if t = float64(2 * t); t < 1 {
			b = unit(mix(a, 1, b, 1))
		} else {
			a, t = unit(mix(a, 1, b, 1)), t-1
		}
	}
	return mix(a, 1-t, b, t)
}

// Turn returns the rotation by some degrees about an axis of length 1, anticlockwise as seen from its tip.
func Turn(axis [3]float64, degrees float64) [4]float64 {
	sin, cos := geom.SinCos(float64(degrees / 2))
	return [4]float64{float64(axis[0] * sin), float64(axis[1] * sin), float64(axis[2] * sin), cos}
}

// Compose returns the rotation that is b, and then a.
func Compose(a, b [4]float64) [4]float64 {
	return [4]float64{
		dot(a, [4]float64{b[3], b[2], -b[1], b[0]}), dot(a, [4]float64{-b[2], b[3], b[0], b[1]}),
		dot(a, [4]float64{b[1], -b[0], b[3], b[2]}), dot(a, [4]float64{-b[0], -b[1], -b[2], b[3]}),
	}
}

// Identity is the matrix that changes nothing.
var Identity = Matrix{0: 1, 5: 1, 10: 1, 15: 1}

// Matrix returns what scales, then rotates, then translates.
func (t Transform) Matrix() Matrix {
	q := t.Rotation
	twice := func(i, j int) float64 { return float64(2 * q[i] * q[j]) }
	xx, yy, zz, xy, xz, yz := twice(0, 0), twice(1, 1), twice(2, 2), twice(0, 1), twice(0, 2), twice(1, 2)
	wx, wy, wz := twice(3, 0), twice(3, 1), twice(3, 2)
	m := Matrix{1 - yy - zz, xy + wz, xz - wy, 0, xy - wz, 1 - xx - zz, yz + wx, 0, xz + wy, yz - wx, 1 - xx - yy, 0, 15: 1}
	for i := range 12 {
		m[i] = float64(m[i] * t.Scale[i/4])
	}
	copy(m[12:], t.Translation[:])
	return m
}

// Times returns the matrix that is b, and then a.
func (a *Matrix) Times(b *Matrix) (m Matrix) {
	for i := range m {
		m[i] = dot([4]float64{a[i%4], a[4+i%4], a[8+i%4], a[12+i%4]}, [4]float64(b[i&^3:]))
	}
	return m
}

// Point returns where a takes a point.
func (a *Matrix) Point(p [3]float64) (to [3]float64) {
	for i := range to {
		to[i] = float64(a[i]*p[0]) + float64(a[4+i]*p[1]) + float64(a[8+i]*p[2]) + a[12+i]
	}
	return to
}

// Parents returns each node's parent, or None.
func (m *Model) Parents() []int {
	parents := make([]int, len(m.Nodes))
	for i := range parents {
		parents[i] = None
	}
	for i := range m.Nodes {
		for _, child := range m.Nodes[i].Children {
			parents[child] = i
		}
	}
	return parents
}

// Under returns some nodes and all that hang from them, each after its parent.
func (m *Model) Under(roots ...int) []int {
	nodes := append([]int(nil), roots...)
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, m.Nodes[nodes[i]].Children...)
	}
	return nodes
}

// World returns where a pose puts each node, also those that the scene does not show.
func (m *Model) World(pose Pose) []Matrix {
	world, parents := make([]Matrix, len(m.Nodes)), m.Parents()
	var roots []int
	for i, parent := range parents {
		if parent == None {
			roots = append(roots, i)
		}
	}
	for _, i := range m.Under(roots...) {
		if world[i] = pose[i].Matrix(); parents[i] != None {
			world[i] = world[parents[i]].Times(&world[i])
		}
	}
	return world
}

// Place returns the positions of each part of a node's mesh, given [Model.World]. The joints move a part that is skinned, and the
// node any other. Weights count as shares of their sum, and a vertex that has none stays where it was bound.
func (m *Model) Place(node int, world []Matrix) [][][3]float64 {
	n := &m.Nodes[node]
	if n.Mesh == None {
		return nil
	}
	var joints []Matrix
	if n.Skin != None {
		skin := &m.Skins[n.Skin]
		for i, joint := range skin.Joints {
			joints = append(joints, world[joint].Times(&skin.InverseBind[i]))
		}
	}
	parts := make([][][3]float64, len(m.Meshes[n.Mesh].Parts))
	for i := range parts {
		part := &m.Meshes[n.Mesh].Parts[i]
		parts[i] = make([][3]float64, len(part.Positions))
		for v, p := range part.Positions {
			bound := [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}
			if len(joints) == 0 || len(part.Influences) == 0 {
				parts[i][v] = world[node].Point(bound)
			} else {
				parts[i][v] = part.skin(v, bound, joints)
			}
		}
	}
	return parts
}

func (p *Part) skin(vertex int, bound [3]float64, joints []Matrix) [3]float64 {
	var sum [4]float64
	for _, set := range p.Influences {
		for k, weight := range set[vertex].Weights {
			if joint := int(set[vertex].Joints[k]); weight > 0 && joint < len(joints) {
				to := joints[joint].Point(bound)
				sum = mix(sum, 1, [4]float64{to[0], to[1], to[2], 1}, float64(weight))
			}
		}
	}
	if sum[3] == 0 {
		return bound
	}
	return [3]float64{sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3]}
}
