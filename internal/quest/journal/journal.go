// Package journal runs quests and conversations in a world.
//
// A player's progress belongs to its name, and outlasts its body. A world has no journal, and pays nothing
// for one, until somebody talks or the host sets a quest.
package journal

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// The events of quests. Each is about a player, and has the quest in Text.
const (
	StartEvent    world.EventKind = "quest-start"
	StepEvent     world.EventKind = "quest-step"     // the step From begins
	ProgressEvent world.EventKind = "quest-progress" // the step From has Amount of Health
	EndEvent      world.EventKind = "quest-end"      // with Amount of XP
	MarkerEvent   world.EventKind = "marker"         // the NpcId Sort now shows the symbol From in the colour To, or nothing
)

const commonsName = "quests"

// Journal is the progress and the conversations of a world's players.
type Journal struct {
	book    *quest.Book
	records map[string]*record
	talks   []*talk // the oldest first
	kills   []kill  // that have yet to be counted

	tasks int                 // of all records together
	found map[string]world.ID // who last had each NpcId; only a guess
}

// record is one player's progress.
type record struct {
	state  quest.State
	counts map[*quest.Quest]int32 // of the current step, if above 0
	aside  savedRecord            // what the content has lost

	// What follows from the state. These lists are replaced, and never changed.
	tasks   []*quest.Step // the current steps that the world completes
	markers []quest.Marker
}

func of(w *world.World) *Journal {
	j, _ := w.Commons(commonsName).(*Journal)
	return j
}

func newJournal(book *quest.Book) *Journal {
	return &Journal{book: book, records: map[string]*record{}, found: map[string]world.ID{}}
}

func open(w *world.World, book *quest.Book) *Journal {
	if of(w) == nil {
		w.Share(commonsName, newJournal(book))
	}
	return of(w)
}

// Clone implements [world.Commons].
func (j *Journal) Clone() world.Commons {
	c := newJournal(j.book)
	c.kills, c.tasks = slices.Clone(j.kills), j.tasks
	for name, r := range j.records {
		c.records[name] = &record{slices.Clone(r.state), maps.Clone(r.counts), r.aside, r.tasks, r.markers}
	}
	for _, t := range j.talks {
		c.talks = append(c.talks, new(*t))
	}
	return c
}

// ErrNoPlayer says that an input needs a player.
var ErrNoPlayer = errors.New("only a player talks and has quests")

func checkPlayer(w *world.World, id world.ID) error {
	if b := w.Body(id); b == nil {
		return world.ErrGone
	} else if b.Class != world.Player {
		return ErrNoPlayer
	}
	return nil
}

// keyOf tells apart players who have no name.
func keyOf(w *world.World, player world.ID) string {
	if name := w.Name(player); name != "" {
		return name
	}
	return fmt.Sprint("#", player.Slot, ".", player.Generation)
}

func (j *Journal) newRecord() *record {
	r := &record{state: j.book.NewState(), counts: map[*quest.Quest]int32{}}
	j.derive(r)
	return r
}

func (j *Journal) record(w *world.World, player world.ID) *record {
	key := keyOf(w, player)
	if j.records[key] == nil {
		j.records[key] = j.newRecord()
	}
	return j.records[key]
}

func (j *Journal) derive(r *record) {
	j.tasks -= len(r.tasks)
	r.tasks, r.markers = nil, make([]quest.Marker, len(j.book.Speakers))
	for _, q := range j.book.Quests {
		if step := q.Current(r.state); step != nil && step.Task != quest.Talk {
			r.tasks = append(r.tasks, step)
		}
	}
	for i, sp := range j.book.Speakers {
		r.markers[i] = sp.Marker(r.state)
	}
	j.tasks += len(r.tasks)
}

// player is a record while something is played on it.
type player struct {
	*Journal
	*record
	world   *world.World
	id, npc world.ID // with whom it talks, if anyone
	moved   bool     // the quest state has changed
}

func (j *Journal) player(w *world.World, id, npc world.ID) *player {
	p := &player{Journal: j, record: j.record(w, id), world: w, id: id, npc: npc}
	lookAround(w, j.book, id, p.state)
	return p
}

// lookAround fills in the variables that the world decides.
func lookAround(w *world.World, book *quest.Book, player world.ID, s quest.State) {
	for v, variable := range book.Variables {
		switch variable.Kind {
		case quest.ItemVar:
			s[v] = w.Carried(&w.Body(player).View, variable.Name)
		case quest.FactVar:
			if s[v] = 0; town.Fact(w, variable.Name) {
				s[v] = 1
			}
		case quest.WeatherVar:
			s[v] = book.WeatherValue(w.Word(w.Weather()))
		case quest.MinuteVar:
			s[v] = int32(town.MinuteOfDay(w))
		}
	}
}

// changed carries out in the world what a scene has done to a variable. None of that can fail for a player who is there.
func (p *player) changed(v quest.Var, was int32) {
	switch variable, now := p.book.Variables[v], p.state[v]; variable.Kind {
	case quest.ItemVar:
		_ = p.world.Apply(world.Give{Who: p.id, Item: variable.Name, Count: int(now - was), By: p.npc})
	case quest.FactVar:
		_ = town.SetFact(p.world, variable.Name, now != 0)
	case quest.FlagVar:
		p.moved = true
	case quest.QuestVar:
		q := p.book.Quest(variable.Name)
		if p.moved = true; was == 0 {
			p.world.Emit(p.id, world.Event{Kind: StartEvent, Text: q.ID, Other: p.npc})
		}
		if delete(p.counts, q); now == q.Done() {
			p.world.Emit(p.id, world.Event{Kind: EndEvent, Text: q.ID, Amount: q.XP, Other: p.npc})
		} else {
			step := q.Current(p.state)
			p.world.Emit(p.id, world.Event{Kind: StepEvent, Text: q.ID, From: step.ID, To: step.Text})
		}
	}
}

// close tells the host of the markers that have changed.
func (p *player) close() {
	if !p.moved {
		return
	}
	before := p.markers
	p.derive(p.record)
	for i, m := range p.markers {
		if m == before[i] {
			continue
		}
		e := world.Event{Kind: MarkerEvent, Sort: p.book.Speakers[i].NpcID, From: m.Symbol, To: m.Colour()}
		if m.Quest != nil {
			e.Text = m.Quest.ID
		}
		p.world.Emit(p.id, e)
	}
}

// Position is where a player stands in a quest. With neither Step nor Done, it is not begun.
type Position struct {
	Quest, Step string
	Count       int // of the step's kills
	Done        bool
}

// Resolve returns the quest and the stage of a position.
func (at Position) Resolve(book *quest.Book) (q *quest.Quest, stage int32, err error) {
	switch q = book.Quest(at.Quest); {
	case q == nil:
		return nil, 0, diag.NotFound("quest", at.Quest, book.QuestIDs())
	case at.Done && at.Step != "" || at.Count < 0:
		return nil, 0, errors.New("a quest is at a step or done, and a count is 0 or more")
	case at.Done:
		return q, q.Done(), nil
	case at.Step == "":
		return q, 0, nil
	case q.Step(at.Step) == nil:
		return nil, 0, fmt.Errorf("in %s, %w", q.ID, diag.NotFound("step", at.Step, q.StepIDs()))
	}
	return q, q.Step(at.Step).Stage, nil
}

// SetQuest puts a player at a position. It gives no reward, and emits only the markers that change.
func SetQuest(w *world.World, book *quest.Book, id world.ID, at Position) error {
	q, stage, err := at.Resolve(book)
	if err = errors.Join(checkPlayer(w, id), err); err != nil {
		return err
	}
	p := open(w, book).player(w, id, world.Nobody)
	p.state[q.Var], p.moved = stage, true
	if delete(p.counts, q); at.Count > 0 && q.Current(p.state) != nil {
		p.counts[q] = int32(min(at.Count, int(q.Current(p.state).Count)))
	}
	p.close()
	return nil
}

// SetFlag sets or clears one of a player's flags.
func SetFlag(w *world.World, book *quest.Book, id world.ID, flag string, on bool) error {
	v, known := book.Lookup(quest.FlagVar, flag)
	if err := checkPlayer(w, id); err != nil {
		return err
	} else if !known {
		return diag.NotFound("flag", flag, book.Names(quest.FlagVar))
	}
	p := open(w, book).player(w, id, world.Nobody)
	if p.state[v], p.moved = 0, true; on {
		p.state[v] = 1
	}
	p.close()
	return nil
}
