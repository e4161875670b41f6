// Package audit plays quests and dialogue in every state that a player can reach, and finds the way to each step.
//
// A question about one scene depends on few variables: those that it tests, those that the scenes which write them
// test, and so on. A search covers only those, and takes at once any step that nothing among them can tell from the
// next. So quests that have nothing to do with each other add to the cost, and do not multiply it.
//
// Its effort is bounded by counts, never by time, and it says when it stops short.
package audit

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// maxGivers is how many places may give an item for it to be counted. With more it is money, and may be had in any amount.
const maxGivers = 4

// Explorer searches the states of one book. One goroutine owns it.
type Explorer struct {
	book    *quest.Book
	scenes  map[*quest.Scene]*scene
	writers map[quest.Var][]*scene
	ofQuest map[*quest.Quest][]*scene
	// tried has the values that are tried of each variable that the world decides, the most usual first. It is nil for the others.
	tried [][]int32
	most  []int32 // of an item, beyond which nothing differs

	ears   map[*quest.Speaker]*ears
	asides map[*quest.Op][]aside // by menu

	scratch quest.State
	said    map[*quest.Op]bool // the lines that have been come to
	shown   map[*quest.Choice]bool
	work    int
}

// scene is what a search needs to know of one.
type scene struct {
	*quest.Scene
	inner, outer []quest.Var // the counted variables that it tests or writes; the world's that it tests
	reads        []quest.Var
	writes       []quest.Var
	// tests are those whose failing may lead anywhere that their holding does not. A required quest only opens ways.
	tests []quest.Test
	tried [][]int32 // the values of each outer one
	// A greeting is mute if its speaker never says it. A scene is curtailed if it tests hours at which its speaker does not listen.
	mute, curtailed bool
	visits          map[string]*visit
}

// NewExplorer takes a book that is not broken.
func NewExplorer(book *quest.Book, supply *quest.Supply) *Explorer {
	x := &Explorer{book: book, scenes: map[*quest.Scene]*scene{}, writers: map[quest.Var][]*scene{}, scratch: book.NewState(),
		ofQuest: map[*quest.Quest][]*scene{}, said: map[*quest.Op]bool{}, shown: map[*quest.Choice]bool{}}
	x.ears, x.asides = map[*quest.Speaker]*ears{}, map[*quest.Op][]aside{}
	x.sortVariables(supply)
	x.findAsides()
	for _, s := range book.Scenes {
		x.scenes[s] = x.describe(s)
		x.ofQuest[s.Quest] = append(x.ofQuest[s.Quest], x.scenes[s])
		for _, v := range x.scenes[s].writes {
			x.writers[v] = append(x.writers[v], x.scenes[s])
		}
	}
	return x
}

func testsOf(op *quest.Op, list []quest.Test) []quest.Test {
	list = op.If.Tests(list)
	for i := range op.Choices {
		list = op.Choices[i].If.Tests(list)
	}
	return list
}

// gifts returns, for each variable, the amounts in which dialogue and rewards add to it.
func gifts(book *quest.Book) [][]int32 {
	amounts := make([][]int32, len(book.Variables))
	note := func(ops []quest.Op) {
		for i := range ops {
			if op := &ops[i]; op.Do == quest.Add && op.Amount > 0 {
				amounts[op.Var] = append(amounts[op.Var], op.Amount)
			}
		}
	}
	note(book.Ops)
	for _, q := range book.Quests {
		note(q.Rewards)
	}
	return amounts
}

// sortVariables tells those that are counted from those that the world decides. An item is counted if only a few dialogues and rewards give it.
func (x *Explorer) sortVariables(supply *quest.Supply) {
	b := x.book
	cuts := make([][]int32, len(b.Variables))
	for i := range b.Ops {
		for _, t := range testsOf(&b.Ops[i], nil) {
			cuts[t.Var] = append(cuts[t.Var], t.Least, t.Most+1) // one that overflows is below 0, and goes
		}
	}
	x.tried, x.most = make([][]int32, len(cuts)), make([]int32, len(cuts))
	for v, given := range gifts(b) {
		variable, usual, lowest, highest := b.Variables[v], int32(0), int32(0), int32(1)
		switch key := strings.ToLower(variable.Name); variable.Kind {
		case quest.QuestVar, quest.FlagVar:
			continue
		case quest.ItemVar:
			highest = slices.Max(append(cuts[v], 0))
			if x.most[v] = highest; len(given) > 0 && len(given) <= maxGivers && supply.Yield[key] == 0 && !b.FromHost[key] {
				for _, amount := range given {
					x.most[v] += amount
				}
				continue
			}
			// With plenty, some can be taken and a test still hold.
			x.most[v], highest, cuts[v] = plenty, plenty, append(cuts[v], plenty/2)
		case quest.WeatherVar:
			usual, highest = b.WeatherValue(world.DefaultWeather), int32(len(b.Weathers))
			if b.OnlyThoseWeathers {
				usual, lowest = max(usual, 1), 1
			}
		case quest.MinuteVar:
			usual, highest = schedule.DayMinutes/2, schedule.DayMinutes-1
		}
		values := slices.DeleteFunc(append(cuts[v], lowest), func(value int32) bool { return value < lowest || value > highest || value == usual })
		slices.Sort(values)
		x.tried[v] = append([]int32{usual}, slices.Compact(values)...)
	}
}

const plenty = 1 << 30

func (x *Explorer) describe(s *quest.Scene) *scene {
	d := &scene{Scene: s, visits: map[string]*visit{}}
	if s.Kind == quest.OfferScene {
		d.tests = s.Quest.If.Tests(nil)
	}
	for _, at := range s.Reach {
		op := &x.book.Ops[at]
		switch d.tests = testsOf(op, d.tests); op.Do {
		case quest.Set, quest.Add:
			d.writes = append(d.writes, op.Var)
		case quest.Accept:
			if d.writes = append(d.writes, op.Quest.Var); op.Quest.Offer != s {
				d.tests = op.Quest.Offer.Open.Tests(d.tests)
			}
		case quest.Advance:
			d.noteAdvance(op)
		}
	}
	for _, t := range s.Open.Tests(slices.Clone(d.tests)) {
		if x.tried[t.Var] == nil {
			d.reads = append(d.reads, t.Var)
		} else {
			d.outer = append(d.outer, t.Var)
		}
	}
	d.writes = slices.DeleteFunc(d.writes, func(v quest.Var) bool { return x.tried[v] != nil })
	d.reads, d.writes, d.outer = distinct(d.reads), distinct(d.writes), distinct(d.outer)
	d.inner = distinct(slices.Concat(d.reads, d.writes))
	for _, v := range d.outer {
		d.tried = append(d.tried, x.tried[v])
	}
	if x.keepHours(d); d.mute {
		d.writes = nil
	}
	return d
}

func (d *scene) noteAdvance(op *quest.Op) {
	q := op.Quest
	for _, step := range q.Steps {
		if step.Scene.Speaker != d.Speaker || op.Amount != 0 && op.Amount != step.Stage {
			continue
		}
		d.writes, d.tests = append(d.writes, q.Var), step.Scene.Open.Tests(d.tests)
		for i := 0; step.Stage == q.Done()-1 && i < len(q.Rewards); i++ {
			d.writes = append(d.writes, q.Rewards[i].Var)
		}
	}
}

func distinct(list []quest.Var) []quest.Var {
	slices.Sort(list)
	return slices.Compact(list)
}
