package timeline

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/mind/schedule"
)

// All are light enough for dark text.
var (
	usualColours = map[string]string{"Sleep": "#b4bdf0", "Work": "#f7c873", "Eat": "#f6a98f", "Sit": "#a9dba4", "Socialise": "#f0b0d8",
		"Idle": "#dfe3e8", "Travel": "#cdbfa9", "Custom": "#8fd8d8"}
	spareColours = []string{"#d7e57f", "#9fd0f5", "#d3aef0", "#f5e98a", "#8fdcb8", "#e3b7a0", "#b7c7c9", "#f59fb0"}
)

// colour returns that of a type of activity.
func (k kinds) colour(name string) string {
	if usual := usualColours[name]; usual != "" {
		return usual
	}
	others := slices.DeleteFunc(slices.Clone(k.names), func(n string) bool { return usualColours[n] != "" })
	return spareColours[slices.Index(others, name)%len(spareColours)]
}

// axis spreads the minutes of a plan over some pixels.
type axis struct {
	*canvas
	*Occasion
	kinds       kinds
	left, width int
}

func (a *axis) x(minute int) int {
	return a.left + (min(max(minute, 0), schedule.DayMinutes)*a.width+schedule.DayMinutes/2)/schedule.DayMinutes
}

// hourLines draws a line for each hour between two heights, and labels every so many below them.
func (a *axis) hourLines(top, bottom, every int) {
	for minute := 0; minute <= schedule.DayMinutes; minute++ {
		shown := (minute + a.dayStart) % schedule.DayMinutes
		if shown%60 == 0 {
			a.line(a.x(minute), top, a.x(minute), bottom, hairline)
		}
		if shown%(60*every) == 0 {
			a.text(a.x(minute), bottom+14, font{11, shown == 0, muted}, "middle", clock.FormatMinute(shown))
		}
	}
}

// blocks draws the segments without their labels, which differ with the room.
func (a *axis) blocks(d *Day, y, height int) {
	for i := range d.Segments {
		s := &d.Segments[i]
		x, class := a.x(s.Start.Minute), "segment"
		if i == d.Current.Segment {
			class += " current"
		}
		a.add(`<rect class="%s" x="%d" y="%d" width="%d" height="%d" fill="%s" stroke="#fff" stroke-width="0.8"><title>%s</title></rect>`,
			class, x, y, max(1, a.x(s.End.Minute)-x), height, a.kinds.colour(kindOf(s)),
			escape(fmt.Sprintf("%s-%s %s at %s", s.Start.Clock, s.End.Clock, s.Block, s.Location)))
	}
}

func (a *axis) walks(d *Day, y, height int) {
	for i, w := range d.Walks {
		fill, stroke, end := "walk", "#475569", d.walkEnd(i)
		if w.troubled() {
			fill, stroke = "late", lateInk
		}
		if w.Wait > 0 {
			a.box(a.x(end), y+height/2-1, a.x(w.Due.Minute)-a.x(end), 2, 0, stroke, "none")
		}
		a.add(`<rect class="walk" x="%d" y="%d" width="%d" height="%d" fill="url(#%s)" stroke="%s" stroke-width="0.6"><title>%s</title></rect>`,
			a.x(w.Leave.Minute), y, max(2, a.x(end)-a.x(w.Leave.Minute)), height, fill, stroke, escape(w.words()))
	}
}

// flag draws a label with a pole. The label lies to the left of the pole or to the right, as far as the page allows.
func (a *axis) flag(class string, minute, top, bottom int, toLeft bool, colour, label string) {
	f := font{12, true, "#fff"}
	x, width, dashes := a.x(minute), f.width(label)+12, ""
	left := x - 1
	if toLeft {
		left = x + 1 - width
	}
	if left = min(max(left, 4), pageWidth-4-width); class == "next" {
		dashes = ` stroke-dasharray="5 3"`
	}
	a.add(`<path class="%s" d="M%d %dV%d" stroke="%s" stroke-width="2"%s/>`, class, x, top+10, bottom, colour, dashes)
	a.box(left, top, width, 20, 3, colour, "none")
	a.text(left+width/2, top+14, f, "middle", label)
}

// legend names the colours, and returns where it ends.
func (a *axis) legend(y int) int {
	var entries [][2]string
	for _, name := range a.kinds.names {
		entries = append(entries, [2]string{a.kinds.colour(name), smallFont.fit(name, 200)})
	}
	return a.swatches(margin, y, inner, append(entries, [2]string{"url(#walk)", "walking"}, [2]string{"url(#late)", "late, or no way"}))
}

// swatches sets pairs of a fill and its meaning, and returns where they end.
func (c *canvas) swatches(left, y, room int, entries [][2]string) int {
	x := left
	for _, entry := range entries {
		width := smallFont.width(entry[1]) + 19
		if x+width > left+room {
			x, y = left, y+20
		}
		c.box(x, y, 14, 14, 2, entry[0], "#c5ccd5")
		c.text(x+19, y+11, smallFont, "start", entry[1])
		x += width + 12
	}
	return y + 14
}

// labelRoom returns the part of a segment for its label, which keeps to one side of the line for now.
func (a *axis) labelRoom(s *Segment, wanted int) (left, right int) {
	left, right = a.x(s.Start.Minute), a.x(s.End.Minute)
	switch now := a.x(a.Time.Minute); {
	case now <= left || now >= right:
		return left, right
	case now-left >= min(wanted, right-now):
		return left, now
	default:
		return now, right
	}
}
