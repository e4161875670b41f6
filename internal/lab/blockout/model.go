package blockout

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/gltf"
)

// model returns the body as glTF has it. Its joints are the first nodes.
func (b *body) model(rig string, declared []art.Joint, clips []art.Clip) *gltf.Model {
	m, joints := &gltf.Model{Skins: []gltf.Skin{{}}}, b.declare(declared)
	m.Extras = extras(map[string]string{"rig": rig})
	m.Nodes = make([]gltf.Node, len(joints))
	for i, j := range joints {
		n := &m.Nodes[i]
		n.Name, n.Mesh, n.Skin, n.Transform = j.name, gltf.None, gltf.None, gltf.Rest
		if n.Translation = j.at.Array(); j.parent < 0 {
			m.Roots = append(m.Roots, i)
		} else {
			n.Translation = j.at.Sub(joints[j.parent].at).Array()
			m.Nodes[j.parent].Children = append(m.Nodes[j.parent].Children, i)
		}
		unbind := gltf.Identity
		unbind[12], unbind[13], unbind[14] = -j.at.X, -j.at.Y, -j.at.Z
		m.Skins[0].Joints, m.Skins[0].InverseBind = append(m.Skins[0].Joints, i), append(m.Skins[0].InverseBind, unbind)
	}
	for _, s := range b.solids {
		s.addTo(partFor(m, s))
	}
	for _, c := range clips {
		m.Animations = append(m.Animations, b.animation(c, joints))
	}
	return m
}

func extras(value any) json.RawMessage {
	text, _ := json.Marshal(value) // of text and finite numbers
	return text
}

// partFor returns the part that has the solids of one mesh and one colour.
func partFor(m *gltf.Model, s solid) *gltf.Part {
	material := slices.IndexFunc(m.Materials, func(other gltf.Material) bool { return other.Name == s.paint.name })
	if material < 0 {
		material, m.Materials = len(m.Materials), append(m.Materials, gltf.Material{Name: s.paint.name, Colour: s.paint.linear()})
	}
	if last := len(m.Meshes) - 1; last < 0 || m.Meshes[last].Name != s.mesh {
		m.Roots = append(m.Roots, len(m.Nodes))
		m.Nodes = append(m.Nodes, gltf.Node{Name: s.mesh, Mesh: len(m.Meshes), Transform: gltf.Rest})
		m.Meshes = append(m.Meshes, gltf.Mesh{Name: s.mesh})
	}
	mesh := &m.Meshes[len(m.Meshes)-1]
	i := slices.IndexFunc(mesh.Parts, func(p gltf.Part) bool { return p.Material == material })
	if i < 0 {
		i, mesh.Parts = len(mesh.Parts), append(mesh.Parts, gltf.Part{Material: material, Influences: [][]gltf.Influence{nil}})
	}
	return &mesh.Parts[i]
}

func narrow(v vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func (s solid) addTo(part *gltf.Part) {
	first, normals := uint32(len(part.Positions)), make([]vec, len(s.vertices))
	for _, t := range s.triangles {
		corner := s.vertices[t[0]].at
		facing := s.vertices[t[1]].at.Sub(corner).Cross(s.vertices[t[2]].at.Sub(corner))
		for _, i := range t {
			normals[i] = normals[i].Add(facing)
		}
		part.Triangles = append(part.Triangles, [3]uint32{first + t[0], first + t[1], first + t[2]})
	}
	for i, v := range s.vertices {
		var influence gltf.Influence
		used := 0
		for j, w := range v.weights {
			if w > 0 {
				influence.Joints[used], influence.Weights[used] = uint16(j), float32(w)
				used++
			}
		}
		part.Positions, part.Normals = append(part.Positions, narrow(v.at)), append(part.Normals, narrow(unit(normals[i])))
		part.Influences[0] = append(part.Influences[0], influence)
	}
}

func (b *body) animation(c art.Clip, joints []joint) gltf.Animation {
	a := gltf.Animation{Name: c.Name}
	if c.Telegraph != nil {
		a.Extras = extras(map[string]any{"telegraph": c.Telegraph})
	}
	var times []float32
	var frames [][]place
	for _, k := range motion(c, b.find("hand_l") >= 0) {
		at := float32(mul(k.at, c.Seconds))
		if last := len(times) - 1; last >= 0 && at <= times[last] { // of two keys at one time, the later counts
			at, times, frames = times[last], times[:last], frames[:last]
		}
		times, frames = append(times, at), append(frames, follow(b.pose(k.posture), joints))
	}
	for i, j := range joints {
		if j.parent < 0 {
			continue
		}
		rest := j.at.Sub(joints[j.parent].at)
		turns := gltf.Channel{Node: i, Path: "rotation", Interpolation: "LINEAR", Times: times}
		shifts := gltf.Channel{Node: i, Path: "translation", Interpolation: "LINEAR", Times: times}
		var turning, shifting bool
		for _, places := range frames {
			p := places[j.parent].inner(places[i])
			turning, shifting = turning || math.Abs(p.turn[3]) < 1-1e-9, shifting || p.at.Dist(rest) > 1e-6
			turns.Values = append(turns.Values, [4]float32{float32(p.turn[0]), float32(p.turn[1]), float32(p.turn[2]), float32(p.turn[3])})
			shifts.Values = append(shifts.Values, [4]float32{float32(p.at.X), float32(p.at.Y), float32(p.at.Z)})
		}
		if turning {
			a.Channels = append(a.Channels, turns)
		}
		if shifting {
			a.Channels = append(a.Channels, shifts)
		}
	}
	return a
}
