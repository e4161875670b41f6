package blockout

import (
	"fmt"
	"image"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/lab/render"
	"github.com/throng/throng/internal/world"
)

// The layout of a sheet, in pixels.
const (
	sheetWidth, sheetHeight = 1440, 1080
	heading, gutter         = 92, 16
	margin                  = 48 // within a panel, for its labels
)

var views = []struct {
	name          string
	around, above float64
}{{"Front", 0, 0}, {"Side", 90, 0}, {"Back", 180, 0}, {"Three-quarter", 42, 28}}

// sheet is a turnaround in the making.
type sheet struct {
	pen    *gg.Context
	font   *opentype.Font
	model  *gltf.Model
	figure *render.Figure
	hitBox world.Shape
}

// Turnaround draws a blockout from four sides at one scale, with its joints and its hit box.
func Turnaround(m *gltf.Model, name, about string, hitBox world.Shape) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, sheetWidth, sheetHeight))
	regular, _ := opentype.Parse(goregular.TTF) // it is built in
	s := sheet{gg.NewContextForRGBA(picture), regular, m, render.Posed(m, m.RestPose()), hitBox}
	s.pen.SetHexColor("#dfe1e4")
	s.pen.Clear()
	triangles := 0
	for _, mesh := range m.Meshes {
		for _, part := range mesh.Parts {
			triangles += len(part.Triangles)
		}
	}
	s.write(32, "#20242a", diag.Printable(name), gutter+4, 44, 0)
	s.write(16, "#4a505a", fmt.Sprintf("%s  ·  %d triangles  ·  %d joints  ·  %d clips  ·  hit box %.3g × %.3g m (dashed)",
		diag.Printable(about), triangles, len(m.Skins[0].Joints), len(m.Animations), hitBox.Width, hitBox.Height), gutter+4, 74, 0)

	// The views stand in a square or in a row, whichever makes them larger.
	panels, scale := s.layOut(2)
	if row, larger := s.layOut(4); larger > scale {
		panels, scale = row, larger
	}
	for i, view := range views {
		panel, camera := panels[i], render.From(view.around, view.above)
		s.pen.SetHexColor("#f7f7f5")
		s.pen.DrawRectangle(float64(panel.Min.X), float64(panel.Min.Y), float64(panel.Dx()), float64(panel.Dy()))
		s.pen.Fill()
		box := s.extent(i)
		camera.Scale = scale
		if camera.Centre(box, panel); view.above == 0 {
			s.measure(panel, camera)
		}
		if s.figure.Draw(picture, panel, camera); view.above == 0 {
			s.joints(camera)
		}
		s.write(18, "#20242a", view.name, float64(panel.Min.X+panel.Dx()/2), float64(panel.Min.Y+26), 0.5)
	}
	return picture
}

// extent returns what a view has to show, in metres.
func (s sheet) extent(view int) geom.Box {
	box := s.figure.Bounds(render.From(views[view].around, views[view].above), math.Inf(-1))
	if half := mul(s.hitBox.Width, 0.5); views[view].above == 0 {
		box.Min, box.Max = xyz(min(box.Min.X, -half), min(box.Min.Y, -s.hitBox.Height), 0), xyz(max(box.Max.X, half), 0, 0)
	}
	return box
}

func (s sheet) layOut(columns int) (panels []image.Rectangle, scale float64) {
	width, height := (sheetWidth-gutter)/columns, (sheetHeight-heading)/(len(views)/columns)
	scale = math.Inf(1)
	for i := range views {
		panels = append(panels, image.Rect(0, 0, width-gutter, height-gutter).Add(image.Pt(gutter+i%columns*width, heading+i/columns*height)))
		box := s.extent(i)
		scale = min(scale, float64(panels[i].Dx()-2*margin)/(box.Max.X-box.Min.X), float64(panels[i].Dy()-2*margin)/(box.Max.Y-box.Min.Y))
	}
	return panels, scale
}

func (s sheet) write(points float64, colour, text string, x, y, anchor float64) {
	face, _ := opentype.NewFace(s.font, &opentype.FaceOptions{Size: points, DPI: 72}) // it has no way to fail
	s.pen.SetFontFace(face)
	s.pen.SetHexColor(colour)
	width, _ := s.pen.MeasureString(text)
	s.pen.DrawString(text, x-mul(width, anchor), y)
}

func (s sheet) stroke(colour string, width float64, dashes ...float64) {
	s.pen.SetHexColor(colour)
	s.pen.SetLineWidth(width)
	s.pen.SetDash(dashes...)
	s.pen.Stroke()
}

// measure draws a square grid with its heights in metres, the ground and the hit box.
func (s sheet) measure(panel image.Rectangle, c render.Camera) {
	step := 0.01
	for i := 0; mul(step, c.Scale) < 44; i++ {
		step = mul(step, []float64{2, 2.5, 2}[i%3])
	}
	from, to, top, apart := float64(panel.Min.X+margin), float64(panel.Max.X-gutter), float64(panel.Min.Y+margin-8), mul(step, c.Scale)
	for x := from + math.Mod(c.X-from, apart); x < to; x += apart {
		s.pen.DrawLine(x, top, x, c.Y)
	}
	for i := 0.0; c.Y-mul(i, apart) > top; i++ {
		y := c.Y - mul(i, apart)
		s.pen.DrawLine(from, y, to, y)
		s.write(12, "#6a707a", fmt.Sprintf("%.3g m", mul(i, step)), from-4, y+4, 1)
	}
	s.stroke("#e1e2e2", 1)
	s.pen.DrawLine(from, c.Y, to, c.Y)
	s.stroke("#8a9099", 1.5)
	width, height := mul(s.hitBox.Width, c.Scale), mul(s.hitBox.Height, c.Scale)
	s.pen.DrawRectangle(c.X-mul(width, 0.5), c.Y-height, width, height)
	s.stroke("#7d9cc4", 1.2, 6, 5)
}

func (s sheet) joints(c render.Camera) {
	parents := s.model.Parents()
	for _, joint := range s.model.Skins[0].Joints {
		at := c.See(s.figure.At(joint))
		if parent := parents[joint]; parent != gltf.None && parents[parent] != gltf.None {
			from := c.See(s.figure.At(parent))
			s.pen.DrawLine(from.X, from.Y, at.X, at.Y)
			s.stroke("#ffffff58", 1)
		}
		s.pen.DrawCircle(at.X, at.Y, 2.6)
		s.pen.SetHexColor("#ffffffb0")
		s.pen.FillPreserve()
		s.stroke("#20242a90", 0.8)
	}
}
