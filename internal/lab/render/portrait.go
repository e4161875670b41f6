package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
)

// Portrait returns a square picture of any model at rest, from three quarters. Of one with the joints of townsfolk it is a bust.
func Portrait(m *gltf.Model, pixels int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	for y := range pixels {
		dim := uint8(36 * y / pixels)
		draw.Draw(picture, image.Rect(0, y, pixels, y+1), image.NewUniform(color.RGBA{232 - dim, 234 - dim, 236 - dim, 255}), image.Point{}, draw.Src)
	}
	f, camera := Posed(m, m.RestPose()), From(42, 16)
	box := f.Bounds(camera, math.Inf(-1))
	find := func(name string) int {
		return slices.IndexFunc(m.Nodes, func(n gltf.Node) bool { return strings.EqualFold(n.Name, name) })
	}
	if head := find("head"); head >= 0 && find("hand_l") >= 0 {
		bust := From(24, 4)
		if face := f.Bounds(bust, f.At(head).Y); face.Max.Y > face.Min.Y {
			camera, box = bust, face
			box.Max.Y = geom.Lerp(face.Min.Y, face.Max.Y, 1.65)
		}
	}
	if size := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y); size > 1e-9 {
		camera.Scale = 0.88 * float64(pixels) / size
		camera.Centre(box, picture.Rect)
		f.Draw(picture, picture.Rect, camera)
	}
	return picture
}

// Centre moves the camera so that a box, as it saw that before it was scaled or moved, is in the middle of a part of a picture.
func (c *Camera) Centre(box geom.Box, within image.Rectangle) {
	c.X = mul(float64(within.Min.X+within.Max.X)-mul(box.Min.X+box.Max.X, c.Scale), 0.5)
	c.Y = mul(float64(within.Min.Y+within.Max.Y)-mul(box.Min.Y+box.Max.Y, c.Scale), 0.5)
}
