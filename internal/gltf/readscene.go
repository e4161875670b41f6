package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/diag"
)

func (r *reader) indices(v *value, key, list string) (all []int) {
	for _, index := range r.list(v, key) {
		all = append(all, r.index(&index, list))
	}
	return all
}

func (r *reader) node(v *value) Node {
	n := Node{Name: r.get(v, "name").Text(), Children: r.indices(v, "children", "nodes"), Transform: Rest, Extras: r.extras(v),
		Mesh: r.index(r.get(v, "mesh"), "meshes"), Skin: r.index(r.get(v, "skin"), "skins")}
	if instancing := r.get(v, "extensions").Get("EXT_mesh_gpu_instancing"); instancing != nil {
		r.stop(diag.BadModel, instancing, "export it without GPU instances", "it has EXT_mesh_gpu_instancing, which Throng cannot read")
	}
	var m Matrix
	if r.floats(v, "matrix", m[:]) {
		n.Transform = decompose(m)
	}
	r.floats(v, "translation", n.Translation[:])
	r.floats(v, "scale", n.Scale[:])
	if r.floats(v, "rotation", n.Rotation[:]) && n.Rotation == [4]float64{} {
		r.fail(v, "its rotation is all zeros")
	}
	return n
}

// decompose splits a node's matrix, which glTF allows no shear.
func decompose(m Matrix) Transform {
	t := Transform{Translation: [3]float64(m[12:])}
	var c [3][3]float64 // the columns, as unit vectors
	for i := range c {
		x, y, z := m[4*i], m[4*i+1], m[4*i+2]
		if t.Scale[i] = math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z)); t.Scale[i] == 0 {
			c[i][i] = 1
		} else {
			c[i] = [3]float64{x / t.Scale[i], y / t.Scale[i], z / t.Scale[i]}
		}
	}
	determinant := 0.0
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		determinant += float64(c[0][i] * (float64(c[1][j]*c[2][k]) - float64(c[1][k]*c[2][j])))
	}
	if determinant < 0 { // a mirror image
		t.Scale[0], c[0] = -t.Scale[0], [3]float64{-c[0][0], -c[0][1], -c[0][2]}
	}
	// Each row is the quaternion times four times one of its components. The largest is the most exact.
	xy, xz, yz, xw, yw, zw := c[0][1]+c[1][0], c[0][2]+c[2][0], c[1][2]+c[2][1], c[1][2]-c[2][1], c[2][0]-c[0][2], c[0][1]-c[1][0]
	rows := [4][4]float64{
		{1 + c[0][0] - c[1][1] - c[2][2], xy, xz, xw},
		{xy, 1 - c[0][0] + c[1][1] - c[2][2], yz, yw},
		{xz, yz, 1 - c[0][0] - c[1][1] + c[2][2], zw},
		{xw, yw, zw, 1 + c[0][0] + c[1][1] + c[2][2]},
	}
	best := 3
	for i := range 3 {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	for i, x := range rows[best] {
		t.Rotation[i] = x / (2 * math.Sqrt(rows[best][best]))
	}
	return t
}

func (r *reader) skin(v *value) Skin {
	s := Skin{Joints: r.indices(v, "joints", "nodes")}
	if len(s.Joints) == 0 {
		r.fail(v, "it has no joints")
	}
	r.spend(len(Matrix{}) * len(s.Joints))
	s.InverseBind = slices.Repeat([]Matrix{Identity}, len(s.Joints))
	if index := r.get(v, "inverseBindMatrices"); index != nil {
		numbers := r.accessor(index, "MAT4")
		if len(numbers) < 16*len(s.Joints) {
			r.fail(index, "it has %d inverse bind matrices for %d joints", len(numbers)/16, len(s.Joints))
		}
		for i, x := range numbers[:16*len(s.Joints)] {
			s.InverseBind[i/16][i%16] = float64(x)
		}
	}
	return s
}

func (r *reader) animation(v *value) Animation {
	a, samplers := Animation{Name: r.get(v, "name").Text(), Extras: r.extras(v)}, r.list(v, "samplers")
	for _, channel := range r.list(v, "channels") {
		i := r.whole(r.need(&channel, "sampler"), 0)
		if i >= len(samplers) {
			r.fail(&channel, "sampler is %d, and the list of samplers has %d", i, len(samplers))
		}
		a.Channels = append(a.Channels, r.channel(r.need(&channel, "target"), &samplers[i]))
	}
	return a
}

func (r *reader) channel(target, sampler *value) Channel {
	c := Channel{Node: r.index(r.get(target, "node"), "nodes"), Path: r.need(target, "path").Text(),
		Interpolation: cmp.Or(r.get(sampler, "interpolation").Text(), "LINEAR"), Times: r.accessor(r.need(sampler, "input"), "SCALAR")}
	if len(c.Times) == 0 || !slices.IsSorted(c.Times) {
		r.fail(sampler, "a channel must have keys, in the order of their times")
	}
	each := map[string]int{"LINEAR": 1, "STEP": 1, "CUBICSPLINE": 3}[c.Interpolation]
	if each == 0 {
		r.fail(sampler, "%.20q is no interpolation", c.Interpolation)
	}
	kind := "VEC3"
	switch c.Path {
	case "rotation":
		kind = "VEC4"
	case "translation", "scale":
	case "weights":
		return c
	case "pointer": // it moves something else, such as a colour, and only its length counts
		c.Node, c.Path = None, "weights"
		return c
	default:
		r.fail(target, "%.20q is no path of a channel", c.Path)
	}
	numbers, width := r.accessor(r.need(sampler, "output"), kind), elementWidths[kind]
	if len(numbers) != width*each*len(c.Times) {
		r.fail(sampler, "a channel has %d values for %d keys", len(numbers)/width, len(c.Times))
	}
	c.Values = make([][4]float32, len(numbers)/width)
	for i := range c.Values {
		copy(c.Values[i][:], numbers[i*width:][:width])
	}
	return c
}

// scene makes sure that the nodes form trees, and returns the roots that are shown. Without a scene, all are.
func (r *reader) scene(m *Model) (roots []int) {
	nodes, isChild := r.list(r.root, "nodes"), make([]bool, len(m.Nodes))
	for _, n := range m.Nodes {
		for _, child := range n.Children {
			if isChild[child] {
				r.fail(&nodes[child], "node %d is a child twice", child)
			}
			isChild[child] = true
		}
	}
	for i := range m.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	reached := slices.Clone(roots)
	for i := 0; i < len(reached); i++ {
		reached = append(reached, m.Nodes[reached[i]].Children...)
	}
	if len(reached) < len(m.Nodes) {
		r.fail(r.get(r.root, "nodes"), "some nodes are their own ancestors")
	}
	shown, scenes := max(r.index(r.get(r.root, "scene"), "scenes"), 0), r.list(r.root, "scenes")
	if len(scenes) == 0 {
		return roots
	}
	roots = nil
	for _, root := range r.indices(&scenes[shown], "nodes", "nodes") {
		if isChild[root] {
			r.fail(&scenes[shown], "the scene lists node %d, which is a child or is listed twice", root)
		}
		roots, isChild[root] = append(roots, root), true
	}
	return roots
}

// bind makes sure that each skinned mesh names only joints of its skin, and counts what its copies cost.
func (r *reader) bind(m *Model) {
	needed, size, shown := make([]int, len(m.Meshes)), make([]int, len(m.Meshes)), make([]bool, len(m.Meshes))
	for i, mesh := range m.Meshes {
		for _, p := range mesh.Parts {
			size[i] += 1 + len(p.Positions)*(3+8*len(p.Influences)) + 3*len(p.Triangles)
			for _, set := range p.Influences {
				for _, influence := range set {
					needed[i] = max(needed[i], int(slices.Max(influence.Joints[:]))+1)
				}
			}
		}
	}
	for i, n := range m.Nodes {
		if n.Mesh == None {
			continue
		}
		if shown[n.Mesh] {
			r.spend(size[n.Mesh])
		}
		if shown[n.Mesh] = true; n.Skin == None {
			continue
		}
		joints := len(m.Skins[n.Skin].Joints)
		if r.spend(joints); needed[n.Mesh] > joints {
			r.fail(&r.list(r.root, "nodes")[i], "mesh %d is weighted to joint %d, and skin %d has %d joints", n.Mesh, needed[n.Mesh]-1, n.Skin, joints)
		}
	}
}
