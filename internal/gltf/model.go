// Package gltf reads and writes the part of glTF 2.0 that tells a model's shape, rig and clips.
//
// A [Model] is plain data in which every index is in range, and the nodes form trees.
// Lengths are metres, Y is up, and a model faces +Z.
package gltf

import "encoding/json"

// None is the index of nothing.
const None = -1

// Model is one glTF or GLB file.
type Model struct {
	Nodes      []Node
	Roots      []int // the nodes of the scene that is shown
	Meshes     []Mesh
	Materials  []Material
	Skins      []Skin
	Animations []Animation
	Extras     json.RawMessage // of the asset
	// Lost has the uri of each texture whose file cannot be found, and why.
	Lost []string
}

// Node is a joint, or what carries a mesh.
type Node struct {
	Name       string
	Children   []int
	Mesh, Skin int // or None
	Transform
	Extras json.RawMessage
}

// Transform places a node in its parent.
type Transform struct {
	Translation [3]float64
	Rotation    [4]float64 // a quaternion: x, y, z, w
	Scale       [3]float64
}

// Rest is the transform that changes nothing.
var Rest = Transform{Rotation: [4]float64{3: 1}, Scale: [3]float64{1, 1, 1}}

// Matrix is 4 by 4, column after column.
type Matrix [16]float64

// Mesh is some surfaces.
type Mesh struct {
	Name  string
	Parts []Part
}

// Part is a primitive of triangles. Strips and fans are unrolled.
type Part struct {
	Positions [][3]float32
	Normals   [][3]float32 // may be nil
	Triangles [][3]uint32
	// Influences has a list for each set of JOINTS and WEIGHTS, with an entry for each position.
	Influences [][]Influence
	Material   int // or None
}

// Influence is how far four joints of a skin move a vertex.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// Material is a plain colour.
type Material struct {
	Name   string
	Colour [4]float64 // linear red, green, blue and alpha
}

// Skin binds a mesh to joints.
type Skin struct {
	Joints      []int    // nodes
	InverseBind []Matrix // one for each
}

// Animation is a clip.
type Animation struct {
	Name     string
	Channels []Channel
	Extras   json.RawMessage
}

// Seconds returns the time of the last key.
func (a *Animation) Seconds() (last float64) {
	for _, c := range a.Channels {
		if len(c.Times) > 0 {
			last = max(last, float64(c.Times[len(c.Times)-1]))
		}
	}
	return last
}

// Channel moves one property of one node.
type Channel struct {
	Node          int    // or None
	Path          string // "translation", "rotation", "scale" or "weights"
	Interpolation string // "LINEAR", "STEP" or "CUBICSPLINE"
	Times         []float32
	// Values has one for each time or, for a spline, three. It is nil for "weights".
	Values [][4]float32
}
