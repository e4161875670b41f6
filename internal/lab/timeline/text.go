package timeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

const (
	textWidth  = 100
	sheetBar   = 72 // columns of 20 minutes
	townBar    = 48 // of half an hour
	mostDrift  = 2  // columns that a block is drawn late, to give a short one before it room
	widestName = 20
)

// page is text for a terminal.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight(diag.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
}

// hang writes a text behind a head, and goes on under its start.
func (p *page) hang(head, text string) {
	indent := utf8.RuneCountInString(head)
	for _, line := range wrap(text, float64(textWidth-indent), func(rune) float64 { return 1 }) {
		p.line("%s%s", head, line)
		head = strings.Repeat(" ", indent)
	}
}

func (p *page) writeTo(to io.Writer) error {
	_, err := io.WriteString(to, p.String())
	return err
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "~"
	}
	return text
}

// row is a line in which each column has one character.
type row []rune

func newRow(width int) row { return row(strings.Repeat(" ", width)) }

func (r row) put(column int, text string) { copy(r[column:], []rune(text)) }

// hours labels every so many, each starting at its column.
func (o *Occasion) hours(columns, every int) string {
	r := newRow(columns + 1)
	for minute := 0; minute < schedule.DayMinutes; minute++ {
		if clock := minute + o.dayStart; clock%(60*every) == 0 {
			r.put(minute*columns/schedule.DayMinutes, fmt.Sprintf("%02d", clock/60%24))
		}
	}
	return string(r)
}

// WriteText prints the day as a bar and a table, with the reasons.
func (s *Sheet) WriteText(to io.Writer) error {
	var p page
	p.hang("", fmt.Sprintf("%s  %s (%s)", s.NPC, s.Schedule, s.Source))
	p.hang("", s.words())
	p.line("")
	s.writeBar(&p)
	p.line("")
	p.hang("Now  "+s.Time.Clock+"  ", s.currentWords())
	if s.Next != nil {
		p.hang("Next "+s.Next.Time.Clock+"  ", s.nextWords())
	} else {
		p.hang("Next        ", s.nextWords())
	}
	if spots := s.strollWords(); spots != nil {
		p.hang("Stroll      ", prose.Few(spots, 24))
	}
	p.hang("Path        ", s.pathWords())
	if s.Path != nil {
		var corners []string
		for _, c := range s.Path.Corners {
			corners = append(corners, c.String())
		}
		p.hang("            ", prose.Few(corners, 24))
	}
	p.line("")
	s.writeTable(&p)
	if len(s.Suppressed) > 0 {
		p.line("")
		p.line("Suppressed")
	}
	for _, b := range s.Suppressed {
		p.hang("  "+b.Start+"-"+b.End+"  ", fmt.Sprintf("%s (%s), by %s", b.Block, b.Source, b.By.words()))
	}
	if len(s.Rules) > 0 {
		p.line("")
		p.line("Rules, and whether they apply")
	}
	for _, r := range s.rulings() {
		head := map[bool]string{true: "  yes  ", false: "  no   "}[r.applied]
		if len(head+r.title+r.body)+2 <= textWidth {
			p.line("%s%s  %s", head, r.title, r.body)
		} else {
			p.hang(head, r.title)
			p.hang("         ", r.body)
		}
	}
	return p.writeTo(to)
}

func (s *Sheet) writeBar(p *page) {
	column := func(minute int) int { return min(max(minute, 0)*sheetBar/schedule.DayMinutes, sheetBar) }
	starts := make([]int, len(s.Segments)+1)
	for i := 1; i < len(s.Segments); i++ {
		due := column(s.Segments[i].Start.Minute)
		starts[i] = min(max(due, starts[i-1]+1), due+mostDrift, sheetBar-1)
	}
	starts[len(s.Segments)] = sheetBar
	blocks, walks := newRow(sheetBar+1), newRow(sheetBar+1)
	for i, segment := range s.Segments {
		room, label := starts[i+1]-starts[i], "|"+strconv.Itoa(i+1)
		if room >= len(label)+4 {
			label = clip(label+" "+bare(segment.Block), room)
		} else if room < len(label) {
			label = "|"
		}
		blocks.put(starts[i], label)
	}
	blocks.put(sheetBar, "|")
	for i, w := range s.Walks {
		mark := ">"
		if w.troubled() {
			mark = "!"
		}
		first := column(w.Leave.Minute)
		walks.put(first, strings.Repeat(mark, max(first, min(column(s.walkEnd(i)-1), sheetBar-1))-first+1))
	}
	p.line("       %s", s.hours(sheetBar, 2))
	p.line("blocks %s", string(blocks))
	p.line("walks  %s", string(walks))
	marker := func(column int, label string) {
		r := newRow(sheetBar + 1)
		if r.put(column, "^ "+label); column+len(label)+2 > sheetBar {
			r = newRow(sheetBar + 1)
			r.put(column-len(label)-1, label+" ^")
		}
		p.line("       %s", string(r))
	}
	now := s.Current.Segment
	marker(max(starts[now], min(column(s.Time.Minute), starts[now+1]-1)), "now "+s.Time.Clock)
	if s.Next != nil {
		next := slices.IndexFunc(s.Segments, func(segment Segment) bool { return segment.Start == s.Next.Time })
		if next < 0 {
			next = len(s.Segments)
		}
		marker(starts[next], "next "+s.Next.Time.String())
	}
}

func (s *Sheet) writeTable(p *page) {
	block, doing, location := len("Block"), len("Activity"), 0
	for _, segment := range s.Segments {
		block, doing = max(block, utf8.RuneCountInString(segment.Block)), max(doing, utf8.RuneCountInString(segment.doing()))
		location = max(location, utf8.RuneCountInString(segment.Location))
	}
	digits := len(strconv.Itoa(len(s.Segments)))
	indent := strings.Repeat(" ", digits+4)
	// Where the ids are too long for columns, each block takes two lines.
	columns := len(indent+"00:00-00:00  ")+block+doing+location+4 <= textWidth
	if columns {
		p.line("%sTime         %-*s  %-*s  Location", indent, block, "Block", doing, "Activity")
	}
	for i := range len(s.Segments) + 1 {
		for _, w := range s.walksTo(i) {
			p.hang(indent+"> ", w.words())
		}
		if i == len(s.Segments) {
			break
		}
		segment, mark := &s.Segments[i], " "
		if i == s.Current.Segment {
			mark = "*"
		}
		if head := fmt.Sprintf("%s %*d  %s-%s  ", mark, digits, i+1, segment.Start.Clock, segment.End.Clock); columns {
			p.line("%s%-*s  %-*s  %s", head, block, segment.Block, doing, segment.doing(), segment.Location)
		} else {
			p.hang(head, segment.Block)
			p.hang(strings.Repeat(" ", len(head)), segment.doing()+" at "+segment.Location)
		}
		for _, reason := range segment.reasons() {
			p.hang(indent+"               ", reason)
		}
	}
}

// kinds gives each type of activity its letter, in the order in which the legend has them.
type kinds struct {
	names   []string
	letters map[string]rune
}

var usualLetters = map[string]rune{"Sleep": 'z', "Work": 'W', "Eat": 'e', "Sit": 's', "Socialise": 'S', "Idle": '.', "Travel": 't', "Custom": 'c'}

// kindOf gives every spelling of a type one name.
func kindOf(s *Segment) string {
	first, size := utf8.DecodeRuneInString(s.ActivityType)
	name := strings.ToUpper(string(first)) + strings.ToLower(s.ActivityType[size:])
	return cmp.Or(map[string]string{"Socialize": "Socialise", "Social": "Socialise", "Customanimation": "Custom"}[name], name)
}

func kindsOf(days ...*Day) kinds {
	k, spare := kinds{letters: map[string]rune{}}, []rune("ABCDFGHJKLMNPQRUVXY")
	for _, d := range days {
		for i := range d.Segments {
			name := kindOf(&d.Segments[i])
			if k.letters[name] != 0 {
				continue
			}
			k.names, k.letters[name] = append(k.names, name), cmp.Or(usualLetters[name], '?')
			if usualLetters[name] == 0 && len(spare) > 0 {
				own := max(0, slices.Index(spare, []rune(name)[0]))
				k.letters[name] = spare[own]
				spare = slices.Delete(spare, own, own+1)
			}
		}
	}
	slices.Sort(k.names)
	return k
}

// names tells the NPCs apart by their NpcId, or by the ScheduleId where they share that.
func (t *Town) names() (names []string) {
	count := map[string]int{}
	for _, d := range t.NPCs {
		count[strings.ToLower(d.NPC)]++
	}
	for _, d := range t.NPCs {
		if count[strings.ToLower(d.NPC)] > 1 {
			names = append(names, bare(d.Schedule))
		} else {
			names = append(names, bare(d.NPC))
		}
	}
	return names
}

// clipStart keeps the end of a name, which is what tells it from the others.
func clipStart(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return "~" + string(runes[len(runes)-most+1:])
	}
	return text
}

// WriteText prints a row for each NPC.
func (t *Town) WriteText(to io.Writer) error {
	const span = schedule.DayMinutes / townBar
	var p page
	k, names, width := kindsOf(t.NPCs...), t.names(), 0
	for _, name := range names {
		width = max(width, min(utf8.RuneCountInString(name), widestName))
	}
	p.hang("", t.words())
	p.line("")
	p.line("%*s  %s  Until  At %s", width, "", t.hours(townBar, 2), t.Time.Clock)
	for i, d := range t.NPCs {
		bar, at := newRow(townBar), 0
		for column := range bar {
			middle := column*span + span/2
			if column == t.Time.Minute/span {
				middle = t.Time.Minute
			}
			for d.Segments[at].End.Minute <= middle {
				at++
			}
			bar[column] = k.letters[kindOf(&d.Segments[at])]
			for n, w := range d.Walks {
				if w.Leave.Minute <= middle && middle < d.walkEnd(n) {
					bar[column] = '>'
				}
			}
		}
		for _, w := range d.Walks {
			if w.troubled() {
				bar[min(max(w.Due.Minute, 0)/span, townBar-1)] = '!'
			}
		}
		until := "-"
		if d.Next != nil {
			until = d.Next.Time.Clock
		}
		p.line("%-*s |%s|  %-5s  %s", width, clipStart(names[i], width), string(bar), until, clip(bare(d.Current.Block), textWidth-width-townBar-12))
	}
	p.line("%*s^ now %s", width+2+t.Time.Minute/span, "", t.Time.Clock)
	p.line("")
	var legend []string
	for _, name := range k.names {
		legend = append(legend, fmt.Sprintf("%c %s", k.letters[name], name))
	}
	p.hang("", strings.Join(append(legend, "> walking", "! late, or no way"), "   "))
	return p.writeTo(to)
}
