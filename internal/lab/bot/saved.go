package bot

import (
	"errors"
	"maps"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Saved is a crew as plain data. Bots and marks name each other by their place in its lists.
type Saved struct {
	bots  []savedBot
	marks []savedMark
}

type savedBot struct {
	bot
	knows []int
	hears []int // the mark of each piece of news, plus 1
}

type savedMark struct {
	mark
	serial  *uint32 // while it is filling
	stoodIn []int
}

// Saved returns what holds until the crew next acts.
func (c *Crew) Saved() *Saved {
	saved, numbers := new(Saved), map[*mark]int{}
	number := func(m *mark) int {
		if _, known := numbers[m]; !known && m != nil {
			entry := savedMark{mark: *m}
			for _, b := range m.threatened {
				entry.stoodIn = append(entry.stoodIn, slices.Index(c.bots, b))
			}
			saved.marks = append(saved.marks, entry)
			numbers[m] = len(saved.marks)
		}
		return numbers[m]
	}
	for _, serial := range slices.Sorted(maps.Keys(c.marks)) {
		i := number(c.marks[serial]) - 1
		saved.marks[i].serial = &serial
	}
	for _, b := range c.bots {
		entry := savedBot{bot: *b}
		for _, m := range b.marks {
			entry.knows = append(entry.knows, number(m)-1)
		}
		for _, n := range b.news {
			entry.hears = append(entry.hears, number(n.mark))
		}
		saved.bots = append(saved.bots, entry)
	}
	return saved
}

var errUnsound = errors.New("its bots are not those that a crew can have")

// Load returns a crew that takes over what was saved. Wanted makes the test of whom a bot wants.
func (s *Saved) Load(w *world.World, wanted func(string) func(*world.Body) bool) (*Crew, error) {
	c := NewCrew(w)
	outside := func(list []int, length int) bool {
		return slices.ContainsFunc(list, func(i int) bool { return i < 0 || i >= length })
	}
	for i := range s.bots {
		entry := &s.bots[i]
		b := &entry.bot
		if b.check() != nil || !b.isSound() || outside(entry.knows, len(s.marks)) || outside(entry.hears, len(s.marks)+1) || len(entry.hears) != len(b.news) {
			return nil, errUnsound
		}
		for _, known := range entry.knows {
			b.marks = append(b.marks, &s.marks[known].mark)
		}
		for j, heard := range entry.hears {
			if heard > 0 {
				b.news[j].mark = &s.marks[heard-1].mark
			}
		}
		b.crew, b.Wanted, c.bots, c.byID[b.id] = c, wanted(b.Wants), append(c.bots, b), b
	}
	for i := range s.marks {
		entry := &s.marks[i]
		if entry.Blast == nil || !entry.at.Valid() || outside(entry.stoodIn, len(c.bots)) {
			return nil, errUnsound
		}
		for _, who := range entry.stoodIn {
			entry.threatened = append(entry.threatened, c.bots[who])
		}
		if entry.serial != nil {
			c.marks[*entry.serial] = &entry.mark
		}
	}
	return c, nil
}

func (b *bot) isSound() bool {
	places := slices.Concat(b.escape, []geom.Vec3{b.at, b.centre, b.foe.at, geom.Vec3{}.Shift(b.push)})
	if b.mission.bound != nil {
		places = append(places, *b.mission.bound)
	}
	return b.struck >= 0 && b.route.path.IsSound() && !slices.ContainsFunc(places, func(at geom.Vec3) bool { return !at.Valid() })
}
