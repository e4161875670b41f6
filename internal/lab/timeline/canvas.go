package timeline

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/diag"
)

// The page, in pixels.
const (
	pageWidth = 1280
	margin    = 32
	inner     = pageWidth - 2*margin
)

const (
	ink      = "#1f2933"
	muted    = "#5f6b7a"
	hairline = "#dde2e8"
	nowInk   = "#d1242f"
	nextInk  = "#0b62d6"
	lateInk  = "#b45309"
)

// canvas is the body of an SVG. Users' text gets in only through [escape].
type canvas struct{ strings.Builder }

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(diag.Printable(text))) // a Builder cannot fail
	return b.String()
}

// font is how a text is set.
type font struct {
	size   int
	bold   bool
	colour string
}

var (
	titleFont   = font{24, true, ink}
	headingFont = font{15, true, ink}
	strongFont  = font{13, true, ink}
	plainFont   = font{13, false, ink}
	smallFont   = font{12, false, muted}
)

func (f font) in(colour string) font { return font{f.size, f.bold, colour} }

// advance is an upper bound for Arial and its look-alikes, since the file cannot measure its own text.
func (f font) advance(r rune) float64 {
	hundredths := 59
	switch {
	case r >= 0x2000:
		hundredths = 110
	case strings.ContainsRune("ijl.,:;'|! ", r):
		hundredths = 29
	case strings.ContainsRune("ftrI()[]-/", r):
		hundredths = 35
	case strings.ContainsRune("mwMW@%", r):
		hundredths = 95
	case unicode.IsUpper(r) || r == '&':
		hundredths = 76
	case r > unicode.MaxASCII:
		hundredths = 72
	}
	if f.bold {
		hundredths += 4
	}
	return float64(hundredths*f.size) / 100
}

func (f font) width(text string) int {
	sum := 0.0
	for _, r := range text {
		sum += f.advance(r)
	}
	return int(sum) + 1
}

// fit shortens a text to some room, in the middle if much is left, since ids differ at their ends. It returns "" if too little would be left.
func (f font) fit(text string, room int) string {
	if f.width(text) <= room {
		return text
	}
	runes := []rune(text)
	for kept := min(len(runes)-1, room/3); kept >= 5; kept-- {
		tail := 0
		if kept >= 14 {
			tail = kept * 2 / 5
		}
		if short := string(runes[:kept-tail]) + "…" + string(runes[len(runes)-tail:]); f.width(short) <= room {
			return short
		}
	}
	return ""
}

// text sets a line. Its anchor is start, middle or end.
func (c *canvas) text(x, y int, f font, anchor, text string) {
	if text == "" {
		return
	}
	more := ""
	if f.bold {
		more = ` font-weight="bold"`
	}
	if anchor != "start" {
		more += ` text-anchor="` + anchor + `"`
	}
	c.add(`<text x="%d" y="%d" font-size="%d" fill="%s"%s>%s</text>`, x, y, f.size, f.colour, more, escape(text))
}

// paragraph sets a text below y, and returns where it ends.
func (c *canvas) paragraph(x, y, room int, f font, text string) int {
	for _, line := range wrap(text, float64(room), f.advance) {
		c.text(x, y+f.size, f, "start", line)
		y += f.size + 5
	}
	return y
}

func (c *canvas) box(x, y, width, height, radius int, fill, stroke string) {
	c.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s" stroke="%s"/>`, x, y, width, height, radius, fill, stroke)
}

func (c *canvas) line(x1, y1, x2, y2 int, colour string) {
	c.add(`<path d="M%d %dL%d %d" stroke="%s"/>`, x1, y1, x2, y2, colour)
}

func (c *canvas) heading(x, y, room int, text string) int {
	c.text(x, y+15, headingFont, "start", headingFont.fit(text, room))
	c.line(x, y+24, x+room, y+24, hairline)
	return y + 32
}

// header sets the title, the occasion and its notes, and returns where they end.
func (c *canvas) header(title, subtitle string, o *Occasion) int {
	y := c.paragraph(margin, 26, inner, titleFont, title)
	y = c.paragraph(margin, y+4, inner, font{15, false, ink}, o.words())
	y = c.paragraph(margin, y+1, inner, smallFont, subtitle)
	for _, note := range o.Notes {
		y = c.paragraph(margin, y+3, inner, plainFont.in(lateInk), note)
	}
	return y
}

// writeTo prints the whole file, once its height is known.
func (c *canvas) writeTo(to io.Writer, title string, height int) error {
	hatch := func(id, fill, stroke string) string {
		return fmt.Sprintf(`<pattern id="%s" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">`+
			`<rect width="4" height="4" fill="%s"/><rect width="2" height="4" fill="%s"/></pattern>`, id, fill, stroke)
	}
	_, err := fmt.Fprintf(to, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="Arial, Helvetica, 'Liberation Sans', sans-serif">
<title>%s</title>
<defs>%s%s</defs>
<rect width="%[1]d" height="%[2]d" fill="#fff"/>
%[6]s</svg>
`, pageWidth, height, escape(title), hatch("walk", "#fff", "#475569"), hatch("late", "#fde68a", lateInk), c.String())
	return err
}
