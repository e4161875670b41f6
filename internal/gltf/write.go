package gltf

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
)

// GLB returns the model as a binary glTF file. The same model gives the same bytes.
// Channels of no node and of morph targets are left out, and so is a clip that has no others.
// It panics on a number that is not finite, and on extras that are not JSON.
func (m *Model) GLB() []byte {
	w := &glbWriter{top: members{}, known: map[string]int{}}
	w.top["asset"] = members{"version": "2.0", "generator": "Throng"}.with("extras", m.Extras, m.Extras != nil)
	w.top["scene"] = w.add("scenes", members{}.with("nodes", m.Roots, len(m.Roots) > 0))
	for _, n := range m.Nodes {
		w.add("nodes", titled(n.Name, n.Extras).with("children", n.Children, len(n.Children) > 0).
			with("mesh", n.Mesh, n.Mesh != None).with("skin", n.Skin, n.Skin != None).
			with("translation", n.Translation, n.Translation != Rest.Translation).
			with("rotation", n.Rotation, n.Rotation != Rest.Rotation).with("scale", n.Scale, n.Scale != Rest.Scale))
	}
	for _, mesh := range m.Meshes {
		w.mesh(mesh)
	}
	for _, material := range m.Materials {
		plain := members{"baseColorFactor": material.Colour, "metallicFactor": 0, "roughnessFactor": 0.8}
		w.add("materials", titled(material.Name, nil).with("pbrMetallicRoughness", plain, true).with("alphaMode", "BLEND", material.Colour[3] < 1))
	}
	for _, skin := range m.Skins {
		var matrices []float32
		for _, matrix := range skin.InverseBind {
			for _, x := range matrix {
				matrices = append(matrices, float32(x))
			}
		}
		w.add("skins", members{"joints": skin.Joints, "inverseBindMatrices": w.accessor(matrices, 16, 0, false)})
	}
	for _, a := range m.Animations {
		w.animation(a)
	}
	return w.file()
}

// members is a JSON object.
type members map[string]any

func (o members) with(key string, value any, wanted bool) members {
	if wanted {
		o[key] = value
	}
	return o
}

func titled(name string, extras json.RawMessage) members {
	return members{}.with("name", name, name != "").with("extras", extras, extras != nil)
}

type glbWriter struct {
	top   members
	data  []byte
	known map[string]int // accessors by all that they hold, since the channels of a clip share their times
}

// add puts an item in one of the file's lists, and returns its index.
func (w *glbWriter) add(list string, item members) int {
	items, _ := w.top[list].([]members)
	w.top[list] = append(items, item)
	return len(items)
}

// What a buffer view is for.
const (
	forVertices = 34962
	forIndices  = 34963
)

func (w *glbWriter) mesh(mesh Mesh) {
	var primitives []members
	for _, part := range mesh.Parts {
		attributes := members{"POSITION": w.accessor(runTogether(part.Positions), 3, forVertices, true)}
		if part.Normals != nil {
			attributes["NORMAL"] = w.accessor(runTogether(part.Normals), 3, forVertices, false)
		}
		for i, set := range part.Influences {
			var joints []uint16
			var weights []float32
			for _, influence := range set {
				joints, weights = append(joints, influence.Joints[:]...), append(weights, influence.Weights[:]...)
			}
			attributes[fmt.Sprint("JOINTS_", i)] = w.accessor(joints, 4, forVertices, false)
			attributes[fmt.Sprint("WEIGHTS_", i)] = w.accessor(weights, 4, forVertices, false)
		}
		primitives = append(primitives, members{"attributes": attributes, "indices": w.accessor(runTogether(part.Triangles), 1, forIndices, false)}.
			with("material", part.Material, part.Material != None))
	}
	w.add("meshes", titled(mesh.Name, nil).with("primitives", primitives, true))
}

func runTogether[T any](triples [][3]T) []T {
	flat := make([]T, 0, 3*len(triples))
	for _, triple := range triples {
		flat = append(flat, triple[:]...)
	}
	return flat
}

func (w *glbWriter) animation(a Animation) {
	var channels, samplers []members
	for _, c := range a.Channels {
		if c.Node == None || len(c.Values) == 0 {
			continue
		}
		width := 3
		if c.Path == "rotation" {
			width = 4
		}
		var values []float32
		for _, v := range c.Values {
			values = append(values, v[:width]...)
		}
		channels = append(channels, members{"sampler": len(samplers), "target": members{"node": c.Node, "path": c.Path}})
		samplers = append(samplers, members{"input": w.accessor(c.Times, 1, 0, true), "output": w.accessor(values, width, 0, false)}.
			with("interpolation", c.Interpolation, c.Interpolation != "" && c.Interpolation != "LINEAR"))
	}
	if channels != nil {
		w.add("animations", titled(a.Name, a.Extras).with("channels", channels, true).with("samplers", samplers, true))
	}
}

// accessor stores a slice of float32, uint16 or uint32 whose elements are width numbers each, and returns its index.
func (w *glbWriter) accessor(numbers any, width, target int, bounded bool) int {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers) // which fails only on other types
	key := fmt.Sprintf("%T %d %d %t %s", numbers, width, target, bounded, data)
	if index, ok := w.known[key]; ok {
		return index
	}
	view := members{"buffer": 0, "byteOffset": len(w.data), "byteLength": len(data)}.with("target", target, target != 0)
	w.data = filledOut(append(w.data, data...), 0)
	a := members{"bufferView": w.add("bufferViews", view), "type": map[int]string{1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width]}
	switch numbers := numbers.(type) {
	case []uint16:
		a["componentType"], a["count"] = 5123, len(numbers)/width
	case []uint32:
		a["componentType"], a["count"] = 5125, len(numbers)/width
	case []float32:
		a["componentType"], a["count"] = 5126, len(numbers)/width
		if bounded && len(numbers) > 0 {
			low, high := slices.Repeat([]float64{math.MaxFloat32}, width), slices.Repeat([]float64{-math.MaxFloat32}, width)
			for i, x := range numbers {
				low[i%width], high[i%width] = min(low[i%width], float64(x)), max(high[i%width], float64(x))
			}
			a["min"], a["max"] = low, high
		}
	}
	w.known[key] = w.add("accessors", a)
	return w.known[key]
}

// filledOut returns data with a length that four divides.
func filledOut(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

func (w *glbWriter) file() []byte {
	if len(w.data) > 0 {
		w.add("buffers", members{"byteLength": len(w.data)})
	}
	text, err := json.Marshal(w.top)
	if err != nil {
		panic(err)
	}
	file := []byte("glTF\x02\x00\x00\x00size")
	chunk := func(kind string, data []byte) {
		file = append(append(binary.LittleEndian.AppendUint32(file, uint32(len(data))), kind...), data...)
	}
	if chunk("JSON", filledOut(text, ' ')); len(w.data) > 0 {
		chunk("BIN\x00", w.data)
	}
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	return file
}
