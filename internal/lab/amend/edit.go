package amend

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// Edit is what is to become of one block of a day. What it leaves empty stays.
type Edit struct {
	Block    string `json:"block"`
	Start    string `json:"start"`
	End      string `json:"end"`
	Location string `json:"location"`
	// Rule is one of the block's [Block.Rules], on whose days alone the edit is to hold. Without it, each value changes where it is written.
	Rule  string `json:"rule"`
	Alone bool   `json:"alone"` // its neighbours do not give way
}

// Outcome is what comes of an edit.
type Outcome struct {
	Draft    *Draft  `json:"draft"`    // nil if it is refused
	Refused  []Fault `json:"refused"`  // why
	Warnings []Fault `json:"warnings"` // that it brings
	Values   []Value `json:"values"`   // that it changes, or would
}

// Try makes an edit on a day, and judges the result on every day.
func (e *Editor) Try(d Draft, on Occasion, edit Edit) (*Outcome, error) {
	before, err := e.Open(d)
	if err != nil {
		return nil, err
	}
	s, q, err := before.query(on)
	if err != nil {
		return nil, err
	}
	c := change{Editor: e, plan: lay(s, q), draft: Draft{map[string][]byte{}, slices.Clone(d.Values)}, made: []Value{}}
	maps.Copy(c.draft.Held, d.Held)
	if err := c.make(edit); err != nil {
		return &Outcome{Refused: []Fault{{Error: true, Message: err.Error()}}, Values: []Value{}}, nil
	}
	maps.DeleteFunc(c.draft.Held, func(path string, _ []byte) bool {
		return !slices.ContainsFunc(c.draft.Values, func(v Value) bool { return v.File == path })
	})
	after, err := e.Open(c.draft)
	if err != nil {
		return nil, err
	} else if refused := after.refusals(before); refused != nil {
		return &Outcome{Refused: refused, Values: c.made}, nil
	}
	return &Outcome{Draft: &c.draft, Warnings: after.news(before), Values: c.made}, nil
}

// change turns one edit into values.
type change struct {
	*Editor
	plan  *schedule.Plan
	draft Draft
	made  []Value
}

func (c *change) make(edit Edit) error {
	s := c.plan.Schedule
	var b *schedule.Laid
	for _, segment := range c.plan.Segments {
		if strings.EqualFold(segment.Block.ID, edit.Block) {
			if b = segment.Laid; b == nil {
				return c.placeFallback(edit)
			}
		}
	}
	for i := range c.plan.Blocks { // one that wins no minute
		if l := &c.plan.Blocks[i]; b == nil && l.SuppressedBy == nil && strings.EqualFold(l.ID, edit.Block) {
			b = l
		}
	}
	if b == nil {
		return fmt.Errorf("this day has no %s", edit.Block)
	}
	var rule *schedule.Rule
	if edit.Rule != "" {
		rules := rulesFor(c.plan, b)
		i := slices.IndexFunc(rules, func(r *schedule.Rule) bool { return strings.EqualFold(r.ID, edit.Rule) })
		if i < 0 {
			return fmt.Errorf("%s cannot change %s on this day", edit.Rule, b.ID)
		}
		rule = rules[i]
	}
	if edit.Location != "" {
		l := s.Book.Location(edit.Location)
		if l == nil {
			return diag.NotFound("location", edit.Location, s.Book.LocationIDs())
		} else if err := c.set(b, rule, locationKey, l.ID); err != nil {
			return err
		}
	}
	return c.retime(b, rule, edit)
}

func (c *change) retime(b *schedule.Laid, rule *schedule.Rule, edit Edit) error {
	start, err := minuteOf(cmp.Or(edit.Start, clock.FormatMinute(b.Start)))
	end, other := minuteOf(cmp.Or(edit.End, clock.FormatMinute(b.End)))
	if err = cmp.Or(err, other); err != nil {
		return err
	}
	to := stretchOf(&schedule.Block{Start: schedule.WithinDay(start), End: end})
	if to.length == 0 {
		return fmt.Errorf("%s would start and end at %s, and so have no length", b.ID, clock.FormatMinute(to.start))
	}
	stretches := map[*schedule.Laid]stretch{b: to}
	if !edit.Alone {
		if err := giveWay(c.plan, b, stretches); err != nil {
			return err
		}
	}
	// A boundary that one rule moves is that rule's on both sides, or else its other days would have a gap.
	shared := rule
	for key, moves := range map[string]bool{startKey: to.start != b.Start, endKey: to.end() != schedule.WithinDay(b.End)} {
		if own := target(c.plan, b, rule, key).rule; moves && slices.Index(c.plan.Rules, own) > slices.Index(c.plan.Rules, shared) {
			shared = own
		}
	}
	for i := range c.plan.Blocks {
		l := &c.plan.Blocks[i]
		if to, moves := stretches[l]; moves {
			if err := cmp.Or(c.set(l, shared, startKey, clock.FormatMinute(to.start)), c.set(l, shared, endKey, clock.FormatMinute(cmp.Or(to.end(), day)))); err != nil {
				return err
			}
		}
	}
	return nil
}

func valueOf(b *schedule.Block, key string) string {
	switch {
	case key == startKey:
		return clock.FormatMinute(b.Start)
	case key == endKey:
		return clock.FormatMinute(b.End)
	case b.Location != nil:
		return b.Location.ID
	}
	return ""
}

func (c *change) placeFallback(edit Edit) error {
	s := c.plan.Schedule
	l := s.Book.Location(edit.Location)
	if edit.Start != "" || edit.End != "" || !s.HasFallback {
		return errors.New(gapWords(s))
	} else if l == nil {
		return diag.NotFound("location", edit.Location, s.Book.LocationIDs())
	}
	return c.write(place{entry: &s.Fallback, at: s.Source.Span("Fallback")}, Value{Key: locationKey, To: l.ID, Block: s.Fallback.ID, From: valueOf(&s.Fallback, locationKey)})
}

func (c *change) set(b *schedule.Laid, rule *schedule.Rule, key, to string) error {
	return c.write(target(c.plan, b, rule, key), Value{Key: key, To: to, Block: b.ID, From: valueOf(&b.Block, key)})
}

// write notes a value in the draft. One that goes back to what the file had is no edit, so its bytes stay.
func (c *change) write(p place, v Value) error {
	if same(v.Key, v.From, v.To) {
		return nil
	} else if why := c.lock(p); why != "" {
		return errors.New(why)
	}
	v.File = p.at.Path()
	held, edited := c.draft.Held[v.File]
	if !edited {
		var err error
		if held, err = c.read(v.File); err != nil {
			return err
		}
	}
	first, err := parse(v.File, held)
	if err != nil {
		return err
	} else if !edited && first.read != p.at.File.Text {
		return fmt.Errorf("%s has just changed on disk, so try again", filepath.Base(v.File))
	}
	shown, err := parse(v.File, []byte(p.at.File.Text))
	if err != nil {
		return err
	}
	if v.Entry = shown.way(p.at); p.entry == nil {
		v.Entry = append(v.Entry, p.id)
	}
	if p.rule != nil {
		v.Rule = p.rule.ID
	}
	c.draft.Held[v.File], c.made = held, append(c.made, v)
	if i := slices.IndexFunc(c.draft.Values, func(o Value) bool {
		return o.File == v.File && o.Key == v.Key && slices.EqualFunc(o.Entry, v.Entry, strings.EqualFold)
	}); i >= 0 {
		v.From, c.draft.Values = c.draft.Values[i].From, slices.Delete(c.draft.Values, i, i+1)
	}
	if lacked := plain(member(first.find(v.Entry), v.Key)) == ""; !first.has(v) && (!lacked || !same(v.Key, p.inherited, v.To)) {
		c.draft.Values = append(c.draft.Values, v)
	}
	return nil
}
