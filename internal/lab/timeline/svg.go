package timeline

import (
	"fmt"
	"io"
	"strconv"
)

const (
	barHeight  = 96
	badgeSize  = 22 // with the room between two
	mapWidth   = 540
	tableWidth = inner - mapWidth - 36
)

// WriteSVG draws the day on a timeline, the reasons, and the paths on a map.
func (s *Sheet) WriteSVG(to io.Writer) error {
	c := new(canvas)
	a := &axis{c, &s.Occasion, kindsOf(s.Day), margin, inner}
	y := c.header(s.NPC, fmt.Sprintf("%s (%s)", s.Schedule, s.Source), &s.Occasion)
	y = s.drawCards(c, y+14)
	y = s.drawBar(a, y+20)
	y = a.legend(y+10) + 24
	left := s.drawReasons(a, y)
	right := s.drawMap(c, pageWidth-margin-mapWidth, y)
	if right+40 < left {
		right = s.drawRules(c, pageWidth-margin-mapWidth, right+16, mapWidth)
	} else {
		left = s.drawRules(c, margin, left+16, tableWidth)
	}
	return c.writeTo(to, s.NPC+": "+s.PlanDate, max(left, right)+margin-8)
}

func (s *Sheet) drawCards(c *canvas, y int) int {
	const gap, width = 14, (inner - 2*14) / 3
	next := "Next transition"
	if s.Next != nil {
		next += ", " + s.Next.Time.String()
	}
	texts, bottom := new(canvas), y
	cards := [][3]string{{nowInk, "Now, " + s.Time.Clock, s.currentWords()}, {nextInk, next, s.nextWords()}, {pathInk, "Planned path", s.pathWords()}}
	for i, card := range cards {
		x := margin + i*(width+gap) + 14
		texts.text(x, y+21, strongFont.in(card[0]), "start", card[1])
		bottom = max(bottom, texts.paragraph(x, y+28, width-26, plainFont, card[2])+7)
	}
	for i, card := range cards {
		c.box(margin+i*(width+gap), y, width, bottom-y, 4, "#f6f8fa", "none")
		c.box(margin+i*(width+gap), y, 4, bottom-y, 1, card[0], "none")
	}
	c.WriteString(texts.String())
	return bottom
}

// drawBar draws, from the top: the flags, the blocks, the walks, the hours, and the blocks' numbers.
func (s *Sheet) drawBar(a *axis, y int) int {
	nowLabel, nextLabel, nextTop := "now "+s.Time.Clock, "", y
	if s.Next != nil {
		nextLabel = "next " + s.Next.Time.String()
		// At an edge of the page the flags cannot turn away from each other.
		if a.x(s.Time.Minute) < 90 || a.x(s.Next.Time.Minute) > pageWidth-200 {
			y += 24
		}
	}
	top := y + 28
	bottom := top + barHeight + 22
	a.hourLines(top, bottom+4, 1)
	a.blocks(s.Day, top, barHeight)
	a.walks(s.Day, top+barHeight+4, 16)
	if s.Next != nil {
		a.flag("next", s.Next.Time.Minute, nextTop, bottom, false, nextInk, nextLabel)
	}
	a.flag("now", s.Time.Minute, y, bottom, true, nowInk, nowLabel)
	var unnumbered []int
	for i := range s.Segments {
		if !s.labelBlock(a, i, top) {
			unnumbered = append(unnumbered, i)
		}
	}
	if len(unnumbered) == 0 || len(unnumbered)*(badgeSize+4) > inner {
		return bottom + 22
	}
	// Blocks too narrow for their number get it below the hours, on a line from a tick of their colour.
	var wanted []int
	for _, i := range unnumbered {
		wanted = append(wanted, (a.x(s.Segments[i].Start.Minute)+a.x(s.Segments[i].End.Minute))/2)
	}
	for n, x := range spread(wanted, badgeSize+4, margin, margin+inner) {
		i := unnumbered[n]
		a.box(wanted[n]-1, bottom+23, 3, 7, 0, a.kinds.colour(kindOf(&s.Segments[i])), "none")
		a.line(wanted[n], bottom+30, x, bottom+52, "#9aa5b1")
		s.badge(a, i, x, bottom+61)
	}
	return bottom + 74
}

// labelBlock writes as much in a block as it has room for, and reports whether that includes its number.
func (s *Sheet) labelBlock(a *axis, i, top int) bool {
	segment, number := &s.Segments[i], strconv.Itoa(i+1)
	name, f := number+" "+bare(segment.Block), font{12, true, ink}
	left, right := a.labelRoom(segment, max(f.width(name), f.width(bare(segment.Location)), 70)+12)
	switch room := right - left - 10; {
	case room >= min(f.width(name), 76):
		a.text(left+6, top+20, f, "start", f.fit(name, room))
		a.text(left+6, top+37, smallFont.in(ink), "start", smallFont.fit(bare(segment.Location), room))
		if times, small := segment.Start.Clock+"–"+segment.End.Clock, (font{11, false, "#3e4c59"}); small.width(times) <= room {
			a.text(left+6, top+barHeight-10, small, "start", times)
		}
	case right-left >= 14:
		f = font{11, false, ink}
		a.add(`<g transform="translate(%d %d) rotate(90)">`, (left+right)/2-4, top+5)
		a.text(0, 0, f, "start", f.fit(name, barHeight-6))
		a.add(`</g>`)
	default:
		return false
	}
	return true
}

// spread moves some rising positions as little as it can, so that they lie a gap apart and within bounds.
func spread(wanted []int, gap, low, high int) (placed []int) {
	type cluster struct{ sum, count int } // the sum is of where each member would have the first
	start := func(c cluster) int { return max(low, min(c.sum/c.count, high-(c.count-1)*gap)) }
	var clusters []cluster
	for _, x := range wanted {
		c := cluster{x, 1}
		for len(clusters) > 0 {
			last := clusters[len(clusters)-1]
			if start(last)+last.count*gap <= start(c) {
				break
			}
			c, clusters = cluster{last.sum + c.sum - c.count*last.count*gap, last.count + c.count}, clusters[:len(clusters)-1]
		}
		clusters = append(clusters, c)
	}
	for _, c := range clusters {
		for i := range c.count {
			placed = append(placed, start(c)+i*gap)
		}
	}
	return placed
}

func (s *Sheet) badge(a *axis, i, x, y int) {
	f, number := font{11, true, ink}, strconv.Itoa(i+1)
	width := max(badgeSize-2, f.width(number)+3)
	a.box(x-width/2, y-9, width, 18, 4, a.kinds.colour(kindOf(&s.Segments[i])), "none")
	a.text(x, y+4, f, "middle", number)
}

func (s *Sheet) drawReasons(a *axis, y int) int {
	const indent = margin + 122
	const room = tableWidth - (indent - margin) - 6
	y = a.heading(margin, y, tableWidth, "The blocks, and why each won")
	for i := range len(s.Segments) + 1 {
		for _, w := range s.walksTo(i) {
			f, fill := smallFont, "url(#walk)"
			if w.troubled() {
				f, fill = font{12, true, lateInk}, "url(#late)"
			}
			a.box(margin+9, y+2, 14, 12, 0, fill, "none")
			y = a.paragraph(margin+34, y, tableWidth-40, f, w.words()) + 5
		}
		if i == len(s.Segments) {
			break
		}
		segment, row := &s.Segments[i], *a
		row.canvas = new(canvas)
		s.badge(&row, i, margin+16, y+13)
		row.text(margin+34, y+17, plainFont, "start", segment.Start.Clock+"–"+segment.End.Clock)
		end := row.paragraph(indent, y+4, room, strongFont, segment.Block)
		where := fmt.Sprintf("%s at %s", segment.doing(), segment.Location)
		if strongFont.width(segment.Block)+plainFont.width(where)+16 <= room {
			row.text(indent+room, y+17, plainFont, "end", where)
		} else {
			end = row.paragraph(indent, end, room, plainFont, where)
		}
		for _, reason := range segment.reasons() {
			end = row.paragraph(indent, end, room, smallFont, reason)
		}
		if i == s.Current.Segment {
			a.box(margin, y, tableWidth, end+3-y, 4, "#fff5f5", nowInk)
		} else {
			a.box(margin, y, tableWidth, end+3-y, 4, "#f6f8fa", "none")
		}
		a.WriteString(row.String())
		y = end + 8
	}
	return y
}

func (s *Sheet) drawRules(c *canvas, x, y, room int) int {
	if len(s.Rules) > 0 {
		y = c.heading(x, y, room, "The rules, and whether they apply")
	}
	for _, r := range s.rulings() {
		if r.applied {
			c.text(x, y+13, strongFont.in("#1a7f37"), "start", "yes")
			y = c.paragraph(x+34, y, room-34, strongFont, r.title)
		} else {
			c.text(x, y+13, plainFont.in(muted), "start", "no")
			y = c.paragraph(x+34, y, room-34, plainFont, r.title)
		}
		y = c.paragraph(x+34, y, room-34, smallFont, r.body) + 5
	}
	if len(s.Suppressed) > 0 {
		y = c.heading(x, y+12, room, "Suppressed")
	}
	for _, b := range s.Suppressed {
		y = c.paragraph(x, y, room, smallFont, fmt.Sprintf("%s–%s %s (%s), by %s", b.Start, b.End, b.Block, b.Source, b.By.words())) + 2
	}
	return y
}

// WriteSVG draws a row for each NPC.
func (t *Town) WriteSVG(to io.Writer) error {
	const pitch, height, widest = 32, 20, 220
	c, names, nameWidth := new(canvas), t.names(), 40
	for _, name := range names {
		nameWidth = max(nameWidth, min(plainFont.width(name), widest))
	}
	a := &axis{c, &t.Occasion, kindsOf(t.NPCs...), margin + nameWidth + 8, inner - nameWidth - 8}
	top := c.header("Everyone's day", "", &t.Occasion) + 40
	bottom := top + len(t.NPCs)*pitch
	a.hourLines(top-4, bottom, 2)
	for i, d := range t.NPCs {
		y := top + i*pitch
		c.text(margin, y+15, plainFont, "start", plainFont.fit(names[i], nameWidth))
		a.blocks(d, y, height)
		a.walks(d, y+height, 7)
		for _, s := range d.Segments {
			f := font{11, false, ink}
			left, right := a.labelRoom(&s, f.width(bare(s.Block))+8)
			c.text(left+4, y+14, f, "start", f.fit(bare(s.Block), right-left-6))
		}
		if d.Next != nil {
			c.add(`<path class="next" d="M%d %dl-4 -5h8z" fill="%s"><title>%s</title></path>`, a.x(d.Next.Time.Minute), y+3, nextInk, escape(d.nextWords()))
		}
	}
	a.flag("now", t.Time.Minute, top-28, bottom, false, nowInk, "now "+t.Time.Clock)
	y := a.legend(bottom + 34)
	c.add(`<path d="M%d %dl-4 -5h8z" fill="%s"/>`, margin+7, y+17, nextInk)
	c.text(margin+19, y+19, smallFont, "start", "next transition")
	return c.writeTo(to, "Everyone's day: "+t.PlanDate, y+19+margin-8)
}
