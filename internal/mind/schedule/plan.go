package schedule

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Choose appends the rules that apply, in their order: the first day pattern, and all of the others.
func (s *Schedule) Choose(rules []*Rule, c *Circumstances) []*Rule {
	patterned := false
	for _, rule := range s.Rules {
		if (!patterned || rule.Stage != DayPattern) && rule.Hindrance(c) == "" {
			rules, patterned = append(rules, rule), patterned || rule.Stage == DayPattern
		}
	}
	return rules
}

// Plan is one day, from the calendar's DayStart to the next. Its minutes count from there.
// A block that runs past its end goes on at its beginning, so each plan is whole by itself.
type Plan struct {
	Schedule *Schedule
	Rules    []*Rule
	Without  string // the ids of the blocks that interruptions have dropped, with spaces between
	Blocks   []Laid
	Segments []Segment // cover every minute once

	edges []int
	leads []lead // from each edge to the next
	edits []edit
}

// edit is one entry of a file that went into a block.
type edit struct {
	entry  *Block
	before int // the index of the edit before it, or -1
}

// Laid is a block as the rules leave it.
type Laid struct {
	Block
	// Which rule did what to it, or nil. Of those that changed it, the last is kept.
	AddedBy, ChangedBy, SuppressedBy *Rule

	edit int // the index of its last
}

// Stage returns the stage that brought the block in.
func (l *Laid) Stage() Stage {
	if l.AddedBy == nil {
		return Base
	}
	return l.AddedBy.Stage
}

// Segment is some minutes in which one block is active.
type Segment struct {
	Start, End int
	Laid       *Laid // nil in a gap
	// Block is that of Laid, or the fallback. Location is where it is held, and never nil.
	Block    *Block
	Location *Location
}

// Lay makes a plan of some rules, reusing its room.
func (s *Schedule) Lay(p *Plan, rules []*Rule, without string) {
	p.Schedule, p.Rules, p.Without, p.Blocks = s, append(p.Rules[:0], rules...), without, p.Blocks[:0]
	p.edits = p.edits[:0]
	for i := range s.Blocks {
		p.Blocks = append(p.Blocks, Laid{Block: s.Blocks[i], edit: p.note(&s.Blocks[i], -1)})
	}
	for _, rule := range rules {
		p.apply(rule)
	}
	p.edges = append(p.edges[:0], 0, DayMinutes)
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.SuppressedBy == nil {
			p.edges = append(p.edges, p.Minute(b.Start), p.Minute(b.End))
		}
	}
	slices.Sort(p.edges)
	p.edges, p.Segments = slices.Compact(p.edges), p.Segments[:0]
	p.leads = append(p.leads[:0], make([]lead, len(p.edges)-1)...)
	for i, b := range p.covers {
		p.leads[i].offer(b)
	}
	for i, start := range p.edges[:len(p.edges)-1] {
		winner := p.leads[i].winner()
		if last := len(p.Segments) - 1; last >= 0 && p.Segments[last].Laid == winner {
			p.Segments[last].End = p.edges[i+1]
		} else {
			p.Segments = append(p.Segments, Segment{Start: start, End: p.edges[i+1], Laid: winner})
		}
	}
	p.place()
}

func (p *Plan) drops(id string) bool {
	for dropped := range strings.FieldsSeq(p.Without) {
		if dropped == id {
			return true
		}
	}
	return false
}

// Minute turns a minute after midnight into one of the plan.
func (p *Plan) Minute(afterMidnight int) int {
	return modulo(afterMidnight-p.Schedule.Book.Calendar.DayStart, DayMinutes)
}

func (p *Plan) apply(rule *Rule) {
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.SuppressedBy == nil && len(rule.Suppress) > 0 && rule.Suppress.Match(b.folded) {
			b.SuppressedBy = rule
		}
	}
	for i := range rule.Changes {
		c := &rule.Changes[i]
		known := p.find(cmp.Or(c.Target, c.ID))
		if c.Target != "" {
			if known != nil {
				c.apply(&known.Block)
				known.ChangedBy, known.edit = rule, p.note(&c.Block, known.edit)
			}
			continue
		}
		// The ordinary day's edits come first, so each has the index of its block.
		added := Laid{Block: c.Block, AddedBy: rule, edit: p.note(&c.Block, c.putsBack-1)}
		if known != nil && rule.Stage != SocialRule {
			*known = added
		} else {
			p.Blocks = append(p.Blocks, added)
		}
	}
}

func (p *Plan) find(id string) *Laid {
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.SuppressedBy == nil && b.ID == id {
			return b
		}
	}
	return nil
}

func (p *Plan) note(entry *Block, before int) int {
	p.edits = append(p.edits, edit{entry, before})
	return len(p.edits) - 1
}

// Entries yields the schedule's blocks and the rules' changes that went into a block, the last one first.
func (p *Plan) Entries(l *Laid) iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for i := l.edit; i >= 0 && yield(p.edits[i].entry); {
			i = p.edits[i].before
		}
	}
}

// Rivals yields the blocks that cover a minute of the plan, whether they win it or not.
func (p *Plan) Rivals(minute int) iter.Seq[*Laid] {
	return func(yield func(*Laid) bool) {
		afterMidnight := minute + p.Schedule.Book.Calendar.DayStart
		for i := range p.Blocks {
			if b := &p.Blocks[i]; b.SuppressedBy == nil && b.Covers(afterMidnight) && !p.drops(b.ID) && !yield(b) {
				return
			}
		}
	}
}

// covers yields each block with the index of each edge that it covers.
func (p *Plan) covers(yield func(int, *Laid) bool) {
	for i := range p.Blocks {
		b := &p.Blocks[i]
		if b.SuppressedBy != nil || p.drops(b.ID) {
			continue
		}
		edge, _ := slices.BinarySearch(p.edges, p.Minute(b.Start))
		for left := b.Length(); left > 0; edge++ {
			if edge == len(p.edges)-1 {
				edge = 0
			}
			if left -= p.edges[edge+1] - p.edges[edge]; !yield(edge, b) {
				return
			}
		}
	}
}

// lead is the order of precedence. Of the NPC's own blocks, that of the latest stage wins. A social rule's
// takes its place, unless that has a higher priority. Ties go to the higher priority, the shorter block, the earlier one in the file.
type lead struct{ own, social *Laid }

func (l *lead) offer(b *Laid) {
	best := &l.own
	if b.Stage() == SocialRule {
		best = &l.social
	}
	if other := *best; other == nil ||
		cmp.Or(cmp.Compare(b.Stage(), other.Stage()), cmp.Compare(b.Priority, other.Priority), cmp.Compare(other.Length(), b.Length())) > 0 {
		*best = b
	}
}

func (l *lead) winner() *Laid {
	if l.social != nil && (l.own == nil || l.social.Priority >= l.own.Priority) {
		return l.social
	}
	return l.own
}

// place gives each segment its block and location. A fallback without one stays where the block before it was.
func (p *Plan) place() {
	s := p.Schedule
	last := s.Locations[0]
	for _, segment := range p.Segments {
		if segment.Laid != nil {
			last = segment.Laid.Location
		}
	}
	for i := range p.Segments {
		segment := &p.Segments[i]
		if segment.Block = &s.Fallback; segment.Laid != nil {
			segment.Block = &segment.Laid.Block
		}
		last = cmp.Or(segment.Block.Location, last)
		segment.Location = last
	}
}

// At returns the index of the segment that has a minute.
func (p *Plan) At(minute int) int {
	i, _ := slices.BinarySearchFunc(p.Segments, minute, func(s Segment, minute int) int { return cmp.Compare(s.End, minute+1) })
	return i
}
