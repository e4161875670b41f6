package gltf

import (
	"fmt"
	"math"
)

// The modes of primitives. Those before them are points and lines.
const (
	listMode = 4 + iota
	stripMode
	fanMode
)

func (r *reader) material(v *value) Material {
	m := Material{Name: r.get(v, "name").Text(), Colour: [4]float64{1, 1, 1, 1}}
	r.floats(r.get(v, "pbrMetallicRoughness"), "baseColorFactor", m.Colour[:])
	return m
}

func (r *reader) mesh(v *value) Mesh {
	m := Mesh{Name: r.get(v, "name").Text()}
	for _, primitive := range r.list(v, "primitives") {
		attributes, mode := r.need(&primitive, "attributes"), r.whole(r.get(&primitive, "mode"), listMode)
		if mode > fanMode {
			r.fail(&primitive, "%d is no mode of a primitive", mode)
		}
		if mode < listMode || r.get(attributes, "POSITION") == nil { // it has no surface
			continue
		}
		p := Part{Positions: triples(r.accessor(r.get(attributes, "POSITION"), "VEC3")), Material: r.index(r.get(&primitive, "material"), "materials")}
		if r.get(attributes, "NORMAL") != nil {
			p.Normals = triples(r.attribute(attributes, "NORMAL", "VEC3", len(p.Positions)))
		}
		for set := 0; r.get(attributes, fmt.Sprint("JOINTS_", set)) != nil; set++ {
			p.Influences = append(p.Influences, r.influences(attributes, set, len(p.Positions)))
		}
		p.Triangles = r.triangles(&primitive, mode, len(p.Positions))
		m.Parts = append(m.Parts, p)
	}
	return m
}

func triples(numbers []float32) [][3]float32 {
	list := make([][3]float32, len(numbers)/3)
	for i := range list {
		list[i] = [3]float32(numbers[3*i:])
	}
	return list
}

func (r *reader) attribute(attributes *value, name, kind string, vertices int) []float32 {
	numbers := r.accessor(r.need(attributes, name), kind)
	if count := len(numbers) / elementWidths[kind]; count != vertices {
		r.fail(attributes, "%s has %d elements, and POSITION has %d", name, count, vertices)
	}
	return numbers
}

func (r *reader) influences(attributes *value, set, vertices int) []Influence {
	joints := r.attribute(attributes, fmt.Sprint("JOINTS_", set), "VEC4", vertices)
	list := make([]Influence, vertices)
	for i, weight := range r.attribute(attributes, fmt.Sprint("WEIGHTS_", set), "VEC4", vertices) {
		switch {
		case weight == 0: // exporters leave anything in a slot that is not used
		case weight < 0 || !isIndex(joints[i], math.MaxUint16+1):
			r.fail(attributes, "vertex %d has a weight of %v for joint %v", i/4, weight, joints[i])
		default:
			list[i/4].Joints[i%4], list[i/4].Weights[i%4] = uint16(joints[i]), weight
		}
	}
	return list
}

func (r *reader) triangles(primitive *value, mode, vertices int) [][3]uint32 {
	count, corner := vertices, func(i int) uint32 { return uint32(i) }
	if index := r.get(primitive, "indices"); index != nil {
		indices := r.accessor(index, "SCALAR")
		for _, i := range indices {
			if !isIndex(i, vertices) {
				r.fail(index, "a triangle has vertex %.0f, and there are %d", i, vertices)
			}
		}
		count, corner = len(indices), func(i int) uint32 { return uint32(indices[i]) }
	}
	if mode == listMode && count%3 != 0 {
		r.fail(primitive, "%d corners do not make whole triangles", count)
	}
	if mode == listMode {
		count /= 3
	} else {
		count = max(count-2, 0)
		r.spend(2 * count) // unrolled, it has thrice the corners
	}
	list := make([][3]uint32, count)
	for i := range list {
		switch mode {
		case listMode:
			list[i] = [3]uint32{corner(3 * i), corner(3*i + 1), corner(3*i + 2)}
		case stripMode:
			list[i] = [3]uint32{corner(i), corner(i + 1 + i%2), corner(i + 2 - i%2)}
		default:
			list[i] = [3]uint32{corner(i + 1), corner(i + 2), corner(0)}
		}
	}
	return list
}
