// Package render draws glTF models in software: plain colours, soft light and outlines, without perspective.
package render

import (
	"image"
	"image/color"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
)

// Figure is a model in a pose.
type Figure struct {
	World    []gltf.Matrix // of each node
	surfaces []surface
}

type surface struct {
	points    []geom.Vec3
	triangles [][3]uint32
	colour    [3]float64 // as it is shown, from 0 to 255
}

// Posed returns what the model's scene shows in a pose. A part with a point that is not finite is left out.
func Posed(m *gltf.Model, pose gltf.Pose) *Figure {
	f := &Figure{World: m.World(pose)}
	for _, node := range m.Under(m.Roots...) {
		for i, points := range m.Place(node, f.World) {
			part := &m.Meshes[m.Nodes[node].Mesh].Parts[i]
			s, sound := surface{triangles: part.Triangles, colour: [3]float64{190, 190, 190}}, true
			for _, p := range points {
				s.points = append(s.points, geom.Vec3{X: p[0], Y: p[1], Z: p[2]})
				sound = sound && s.points[len(s.points)-1].Valid()
			}
			for c := 0; c < 3 && part.Material != gltf.None; c++ {
				s.colour[c] = mul(255, geom.Pow(geom.Clamp(m.Materials[part.Material].Colour[c], 1e-4, 1), 1/2.2))
			}
			if sound {
				f.surfaces = append(f.surfaces, s)
			}
		}
	}
	return f
}

// At returns where a node is.
func (f *Figure) At(node int) geom.Vec3 {
	return geom.Vec3{X: f.World[node][12], Y: f.World[node][13], Z: f.World[node][14]}
}

// mul is a product that is safe to add to: see package geom.
func mul(a, b float64) float64 { return float64(a * b) }

// Camera turns metres into pixels.
type Camera struct {
	right, up, back geom.Vec3
	Scale           float64 // pixels a metre
	X, Y            float64 // the pixel of the model's origin
}

// From returns a camera that stands some degrees around to the model's left, and some above it.
func From(around, above float64) Camera {
	sin, cos := geom.SinCos(around)
	high, far := geom.SinCos(above)
	level := geom.Vec3{X: sin, Z: cos}
	return Camera{right: geom.Vec3{X: cos, Z: -sin}, up: level.Scale(-high).Up(far), back: level.Scale(far).Up(high), Scale: 1}
}

// See returns a point's pixel, and as Z how many pixels nearer it is than the origin.
func (c Camera) See(p geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: p.Dot(c.right), Y: -p.Dot(c.up), Z: p.Dot(c.back)}.Scale(c.Scale).Add(geom.Vec3{X: c.X, Y: c.Y})
}

// Bounds returns the box around all that a camera sees of the figure above some height, or an empty one.
func (f *Figure) Bounds(c Camera, above float64) (box geom.Box) {
	first := true
	for _, s := range f.surfaces {
		for _, p := range s.points {
			if p.Y < above {
				continue
			}
			if p = c.See(p); first {
				box, first = geom.Box{Min: p, Max: p}, false
			}
			box.Min = geom.Vec3{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y), Z: min(box.Min.Z, p.Z)}
			box.Max = geom.Vec3{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y), Z: max(box.Max.Z, p.Z)}
		}
	}
	return box
}

// fine is how many samples a pixel has each way.
const fine = 2

// film is the samples of a part of a picture.
type film struct {
	width, height int
	depth         []float32
	colour        []color.RGBA // without alpha where there is nothing
}

// Draw paints the figure over a part of a picture.
func (f *Figure) Draw(picture *image.RGBA, within image.Rectangle, c Camera) {
	box := f.Bounds(c, math.Inf(-1))
	limit := func(x float64) int { return int(geom.Clamp(x, -1e6, 1e6)) }
	within = within.Intersect(picture.Rect).Intersect(image.Rect(limit(box.Min.X)-2, limit(box.Min.Y)-2, limit(box.Max.X)+2, limit(box.Max.Y)+2))
	width, height := fine*within.Dx(), fine*within.Dy()
	film := film{width, height, make([]float32, width*height), make([]color.RGBA, width*height)}
	c.X, c.Y, c.Scale = mul(fine, c.X-float64(within.Min.X)), mul(fine, c.Y-float64(within.Min.Y)), mul(fine, c.Scale)
	for _, s := range f.surfaces {
		film.expose(s, c)
	}
	film.develop(picture, within, float32(max(8, mul(box.Min.Dist(box.Max), 0.02*fine))))
}

func (f *film) expose(s surface, c Camera) {
	seen, normals, light := make([]geom.Vec3, len(s.points)), make([]geom.Vec3, len(s.points)), make([]float64, len(s.points))
	for i, p := range s.points {
		seen[i] = c.See(p)
	}
	for _, t := range s.triangles {
		a, b := seen[t[1]].Sub(seen[t[0]]), seen[t[2]].Sub(seen[t[0]])
		facing := geom.Vec3{X: mul(a.Z, b.Y) - mul(a.Y, b.Z), Y: mul(a.X, b.Z) - mul(a.Z, b.X), Z: mul(a.Y, b.X) - mul(a.X, b.Y)}
		for _, i := range t {
			normals[i] = normals[i].Add(facing)
		}
	}
	lamp := geom.Vec3{X: -0.4, Y: -0.62, Z: 0.675} // over the viewer's left shoulder
	for i, n := range normals {
		lit := mul(n.Dot(lamp)/max(n.Len(), 1e-30), 0.5) + 0.5
		light[i] = 0.46 + mul(0.6, mul(lit, lit))
	}
	for _, t := range s.triangles {
		f.fill([3]geom.Vec3{seen[t[0]], seen[t[1]], seen[t[2]]}, geom.Vec3{X: light[t[0]], Y: light[t[1]], Z: light[t[2]]}, s.colour)
	}
}

// fill draws a triangle from either side. The light is that at its three corners.
func (f *film) fill(t [3]geom.Vec3, light geom.Vec3, colour [3]float64) {
	area := mul(t[1].X-t[0].X, t[2].Y-t[0].Y) - mul(t[1].Y-t[0].Y, t[2].X-t[0].X)
	if math.Abs(area) < 1e-9 {
		return
	}
	// The shares of the three corners in a sample change evenly along a row, and down a column.
	perX := geom.Vec3{X: t[1].Y - t[2].Y, Y: t[2].Y - t[0].Y, Z: t[0].Y - t[1].Y}.Scale(1 / area)
	perY := geom.Vec3{X: t[2].X - t[1].X, Y: t[0].X - t[2].X, Z: t[1].X - t[0].X}.Scale(1 / area)
	depths := geom.Vec3{X: t[0].Z, Y: t[1].Z, Z: t[2].Z}
	span := func(a, b, c float64, size int) (from, to int) {
		return int(geom.Clamp(math.Ceil(min(a, b, c)-0.5), 0, float64(size))), int(geom.Clamp(max(a, b, c)+0.5, 0, float64(size)))
	}
	left, right := span(t[0].X, t[1].X, t[2].X, f.width)
	top, bottom := span(t[0].Y, t[1].Y, t[2].Y, f.height)
	for y := top; y < bottom; y++ {
		shares := geom.Vec3{X: 1}.Add(perX.Scale(float64(left) + 0.5 - t[0].X)).Add(perY.Scale(float64(y) + 0.5 - t[0].Y))
		for i := y*f.width + left; i < y*f.width+right; i, shares = i+1, shares.Add(perX) {
			if shares.X < -1e-9 || shares.Y < -1e-9 || shares.Z < -1e-9 {
				continue
			}
			if depth := float32(shares.Dot(depths)); f.colour[i].A == 0 || depth > f.depth[i] {
				lit := shares.Dot(light)
				f.depth[i] = depth
				f.colour[i] = color.RGBA{uint8(min(255, int(colour[0]*lit))), uint8(min(255, int(colour[1]*lit))), uint8(min(255, int(colour[2]*lit))), 255}
			}
		}
	}
}

// develop puts the samples into the picture. One is darker where its neighbour is empty, or more than a step behind it.
func (f *film) develop(picture *image.RGBA, within image.Rectangle, step float32) {
	edge := func(i, x, y int) bool {
		j := y*f.width + x
		return x >= 0 && y >= 0 && x < f.width && y < f.height && (f.colour[j].A == 0 || f.depth[i]-f.depth[j] > step)
	}
	for row := range within.Dy() {
		for column := range within.Dx() {
			pixel := picture.Pix[picture.PixOffset(within.Min.X+column, within.Min.Y+row):][:4]
			var sum [4]int
			for k := range fine * fine {
				x, y := fine*column+k%fine, fine*row+k/fine
				i := y*f.width + x
				c := f.colour[i]
				if c.A == 0 {
					c = color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}
				} else if edge(i, x-2, y) || edge(i, x+2, y) || edge(i, x, y-2) || edge(i, x, y+2) {
					c = color.RGBA{c.R / 2, c.G / 2, c.B / 2, 255}
				}
				sum = [4]int{sum[0] + int(c.R), sum[1] + int(c.G), sum[2] + int(c.B), sum[3] + int(c.A)}
			}
			for k := range pixel {
				pixel[k] = uint8(sum[k] / (fine * fine))
			}
		}
	}
}
