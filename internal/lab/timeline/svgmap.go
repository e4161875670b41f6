package timeline

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

const (
	pathInk    = "#7c3aed"
	otherPaths = "#52606d"
)

var groundColours = []struct {
	kind       byte
	fill, name string
}{{open, "#eef4e6", ""}, {rise, "#cfdfba", "higher ground"}, {floor, "#f3e6cf", "floor"}, {road, "#ddd3bf", "road"}, {water, "#a8d1f0", "water"}, {wall, "#8b939e", "wall"}}

// chart is the ground on the page.
type chart struct {
	*canvas
	ground *Ground
	frame  image.Rectangle
	scale  float64           // pixels a block
	taken  []image.Rectangle // by pins and labels
}

func (m *chart) pixel(p Point) image.Point {
	return m.frame.Min.Add(image.Pt(int((p[0]-float64(m.ground.X))*m.scale), int((p[2]-float64(m.ground.Z))*m.scale)))
}

// drawMap returns where the map ends.
func (s *Sheet) drawMap(c *canvas, x, y int) int {
	g, title := s.Ground, "The paths, on "+schedule.MapWords(s.Ground.Map)
	if g.HostTerrain {
		title = "The paths, taken as straight: the game supplies the terrain"
	}
	y = c.heading(x, y, mapWidth, title)
	columns := len(g.Rows[0])
	m := &chart{c, g, image.Rect(x, y, x+mapWidth, y+len(g.Rows)*mapWidth/columns), mapWidth / float64(columns*g.Step), nil}
	legend := m.drawGround()
	for i := range s.Walks {
		m.drawPath(&s.Walks[i].Path, "", otherPaths, 1.3)
	}
	if s.Path != nil {
		m.drawPath(s.Path, "", "#fff", 6)
		m.drawPath(s.Path, "path", pathInk, 3)
		m.drawArrow(s.Path)
	}
	m.drawScale()
	m.drawPlaces(s.Day)
	y = c.swatches(x, m.frame.Max.Y+10, mapWidth,
		append([][2]string{{nowInk, "now"}, {pathInk, "planned path"}, {otherPaths, "other walks"}}, legend...))
	return c.paragraph(x, y+6, mapWidth, smallFont, "North is up. The numbers are those of the blocks held there.")
}

// drawGround returns the legend of what it drew.
func (m *chart) drawGround() (legend [][2]string) {
	m.box(m.frame.Min.X, m.frame.Min.Y, m.frame.Dx(), m.frame.Dy(), 0, groundColours[0].fill, hairline)
	m.add(`<g transform="translate(%d %d) scale(%.4f)" shape-rendering="crispEdges">`, m.frame.Min.X, m.frame.Min.Y, m.scale*float64(m.ground.Step))
	for _, colour := range groundColours[1:] {
		var runs strings.Builder
		for z, row := range m.ground.Rows {
			for x := 0; x < len(row); x++ {
				if length := len(row[x:]) - len(strings.TrimLeft(row[x:], string(colour.kind))); length > 0 {
					fmt.Fprintf(&runs, "M%d %dh%dv1h-%[3]dz", x, z, length)
					x += length
				}
			}
		}
		if runs.Len() > 0 {
			m.add(`<path d="%s" fill="%s"/>`, runs.String(), colour.fill)
			legend = append(legend, [2]string{colour.fill, colour.name})
		}
	}
	m.add(`</g>`)
	return legend
}

func (m *chart) drawPath(p *Path, class, colour string, width float64) {
	var points []string
	for _, corner := range p.Corners {
		points = append(points, fmt.Sprintf("%d,%d", m.pixel(corner).X, m.pixel(corner).Y))
	}
	more := ""
	if !p.Found {
		more = ` stroke-dasharray="2 7"`
	}
	if class != "" {
		more += ` class="` + class + `"`
	}
	m.add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="%v" stroke-linejoin="round" stroke-linecap="round"%s/>`,
		strings.Join(points, " "), colour, width, more)
}

// drawArrow shows the direction, in the middle of the longest leg.
func (m *chart) drawArrow(p *Path) {
	var middle image.Point
	var longest geom.Vec2
	for i, corner := range p.Corners[1:] {
		from, to := m.pixel(p.Corners[i]), m.pixel(corner)
		if leg := (geom.Vec2{X: float64(to.X - from.X), Z: float64(to.Y - from.Y)}); leg.LenSq() > longest.LenSq() {
			middle, longest = from.Add(to).Div(2), leg
		}
	}
	if way := longest.Unit(geom.Vec2{}); longest.Len() > 24 {
		m.add(`<path d="M8 0L-6 7V-7z" fill="%s" stroke="#fff" transform="matrix(%.3f %.3f %.3f %.3[2]f %[5]d %[6]d)"/>`, pathInk, way.X, way.Z, -way.Z, middle.X, middle.Y)
		m.taken = append(m.taken, around(middle, 8))
	}
}

func around(p image.Point, reach int) image.Rectangle { return image.Rectangle{p, p}.Inset(-reach) }

func (m *chart) drawScale() {
	blocks := 1
	for i := 0; float64(blocks)*m.scale < 40; i++ {
		blocks = blocks * []int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10
	}
	f, label := font{11, false, ink}, fmt.Sprint(blocks, " blocks")
	x, y, length := m.frame.Min.X+10, m.frame.Max.Y-9, int(math.Round(float64(blocks)*m.scale))
	area := image.Rect(x-5, y-12, x+length+f.width(label)+10, y+5)
	m.box(area.Min.X, area.Min.Y, area.Dx(), area.Dy(), 3, "#fff", "none")
	m.add(`<path d="M%d %dv5h%dv-5" fill="none" stroke="%s"/>`, x, y-6, length, ink)
	m.text(x+length+5, y, f, "start", label)
	m.taken = append(m.taken, area)
}

func (m *chart) drawPlaces(d *Day) {
	numbers := map[string][]string{}
	for i, s := range d.Segments {
		numbers[s.Location] = append(numbers[s.Location], strconv.Itoa(i+1))
	}
	for _, l := range d.Locations {
		m.taken = append(m.taken, around(m.pixel(l.At), 6))
	}
	now := m.pixel(d.Current.At)
	m.taken = append(m.taken, around(now, 9))
	var route []image.Rectangle
	if d.Path != nil {
		for i, corner := range d.Path.Corners[1:] {
			from, leg := m.pixel(d.Path.Corners[i]), m.pixel(corner).Sub(m.pixel(d.Path.Corners[i]))
			steps := max(leg.X, -leg.X, leg.Y, -leg.Y)/8 + 1
			for step := range steps {
				route = append(route, around(from.Add(leg.Mul(step).Div(steps)), 3))
			}
		}
	}
	labels, f := new(canvas), font{11, false, ink}
	for _, l := range d.Locations {
		label, pin := f.fit(bare(l.ID), 170), m.pixel(l.At)
		if list := numbers[l.ID]; len(list) > 5 {
			label += " · " + strings.Join(list[:4], ", ") + ", …"
		} else if list != nil {
			label += " · " + strings.Join(list, ", ")
		}
		size := image.Pt(f.width(label)+8, 17)
		area, found := m.room(pin, size, route, 60)
		if !found {
			area, found = m.room(pin, size, nil, mapWidth)
		}
		if found {
			m.line(pin.X, pin.Y, min(max(pin.X, area.Min.X), area.Max.X), min(max(pin.Y, area.Min.Y), area.Max.Y), "#9aa5b1")
			labels.box(area.Min.X, area.Min.Y, size.X, size.Y, 3, "#fff", "#9aa5b1")
			labels.text(area.Min.X+size.X/2, area.Min.Y+12, f, "middle", label)
		}
	}
	m.WriteString(labels.String())
	for _, l := range d.Locations {
		m.add(`<circle cx="%d" cy="%d" r="4.5" fill="%s" stroke="#fff" stroke-width="1.5"><title>%s</title></circle>`,
			m.pixel(l.At).X, m.pixel(l.At).Y, ink, escape(fmt.Sprint(l.ID, " ", l.At)))
	}
	m.add(`<circle class="npc" cx="%d" cy="%d" r="7" fill="%s" stroke="#fff" stroke-width="2"/>`, now.X, now.Y, nowInk)
}

// room takes the nearest free place for a label, up to some pixels from its pin.
func (m *chart) room(pin, size image.Point, avoid []image.Rectangle, farthest int) (image.Rectangle, bool) {
	sides := []image.Point{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}
	for reach := 11; reach <= farthest; reach += 10 {
		for _, side := range sides {
			corner := pin.Add(image.Pt(side.X*reach+(side.X-1)*size.X/2, side.Y*reach+(side.Y-1)*size.Y/2))
			corner.X = min(max(corner.X, m.frame.Min.X+2), m.frame.Max.X-2-size.X)
			area := image.Rectangle{corner, corner.Add(size)}
			if area.In(m.frame) && !slices.ContainsFunc(m.taken, area.Overlaps) && !slices.ContainsFunc(avoid, area.Overlaps) {
				m.taken = append(m.taken, area.Inset(-2))
				return area, true
			}
		}
	}
	return image.Rectangle{}, false
}
