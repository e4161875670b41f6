package journal

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// Saved is a journal as plain data. Progress goes by names, so that it outlasts any edit.
type Saved struct {
	program string
	records []savedRecord
	talks   []savedTalk
	kills   []kill
}

type savedRecord struct {
	player string
	quests []savedQuest // that are begun
	flags  []string     // that are set
}

type savedQuest struct {
	id, step     string // no step once it is done
	stage, count int32
}

type savedTalk struct {
	player, npc              world.ID
	speaker                  string // "" if it cannot go on
	agenda                   []int  // scenes
	scene                    int    // or -1
	at, line                 int
	menu                     []int // choices of the op
	began, typed, waitsSince int64
	inTail, greeted          bool
	asksNext                 bool
}

// SavedOf returns that of a world, or nil if it has no journal.
func SavedOf(w *world.World) *Saved {
	if j := of(w); j != nil {
		return j.Saved().(*Saved)
	}
	return nil
}

// Saved implements [world.Commons].
func (j *Journal) Saved() any {
	s := &Saved{program: j.book.Program, kills: slices.Clone(j.kills)}
	for _, name := range slices.Sorted(maps.Keys(j.records)) {
		r := j.records[name]
		saved := savedRecord{name, slices.Clone(r.aside.quests), slices.Clone(r.aside.flags)}
		for _, q := range j.book.Quests {
			if stage := r.state[q.Var]; stage > 0 {
				saved.quests = append(saved.quests, savedQuest{q.ID, cmp.Or(q.Current(r.state), new(quest.Step)).ID, stage, r.counts[q]})
			}
		}
		for v, variable := range j.book.Variables {
			if variable.Kind == quest.FlagVar && r.state[v] != 0 {
				saved.flags = append(saved.flags, variable.Name)
			}
		}
		s.records = append(s.records, saved)
	}
	for _, t := range j.talks {
		s.talks = append(s.talks, t.saved(j.book))
	}
	return s
}

func (t *talk) saved(book *quest.Book) savedTalk {
	s := savedTalk{player: t.player, npc: t.npc, scene: slices.Index(book.Scenes, t.play.Scene), at: t.play.At, line: t.line,
		began: t.began, typed: t.typed, waitsSince: t.waitsSince, inTail: t.play.InTail, greeted: t.greeted, asksNext: t.asksNext}
	if t.speaker != nil {
		s.speaker = t.speaker.NpcID
	}
	for _, scene := range t.agenda {
		s.agenda = append(s.agenda, slices.Index(book.Scenes, scene))
	}
	for i := 0; t.menu != nil && i < len(t.play.Op().Choices); i++ {
		if slices.Contains(t.menu, &t.play.Op().Choices[i]) {
			s.menu = append(s.menu, i)
		}
	}
	if t.agenda != nil && s.agenda == nil {
		s.speaker = "" // nothing is left to talk about
	}
	return s
}

var errUnsound = errors.New("its conversations are not those that a world can have")

// Load adds the journal to a world's commons. It returns the quests that the book has lost, in which progress is kept until they are back.
func (s *Saved) Load(commons map[string]world.Commons, book *quest.Book) (lost []string, err error) {
	j := newJournal(book)
	j.kills, commons[commonsName] = s.kills, j
	for i := range s.records {
		r := j.newRecord()
		s.records[i].fill(r, book)
		j.derive(r)
		j.records[s.records[i].player] = r
		for _, q := range r.aside.quests {
			lost = append(lost, q.id)
		}
	}
	for i := range s.talks {
		t := &talk{player: s.talks[i].player, npc: s.talks[i].npc, play: quest.Play{Book: book}}
		if s.program == book.Program && s.talks[i].speaker != "" && !s.talks[i].fill(t, book) {
			return nil, errUnsound
		}
		j.talks = append(j.talks, t)
	}
	return slices.Compact(slices.Sorted(slices.Values(lost))), nil
}

// fill puts a player whose step is gone at the one that has its place now, or else at the last.
func (s *savedRecord) fill(r *record, book *quest.Book) {
	for _, saved := range s.quests {
		switch q := book.Quest(saved.id); {
		case q == nil:
			r.aside.quests = append(r.aside.quests, saved)
		case saved.step == "":
			r.state[q.Var] = q.Done()
		case q.Step(saved.step) == nil:
			r.state[q.Var] = max(1, min(saved.stage, q.Done()-1))
		default:
			if r.state[q.Var] = q.Step(saved.step).Stage; saved.count > 0 {
				r.counts[q] = saved.count
			}
		}
	}
	for _, flag := range s.flags {
		if v, known := book.Lookup(quest.FlagVar, flag); known {
			r.state[v] = 1
		} else {
			r.aside.flags = append(r.aside.flags, flag)
		}
	}
}

func within[T any](list []T, i int) bool { return i >= 0 && i < len(list) }

func (s *savedTalk) fill(t *talk, book *quest.Book) (sound bool) {
	t.speaker, t.line, t.began, t.typed, t.waitsSince = book.Speaker(s.speaker), s.line, s.began, s.typed, s.waitsSince
	t.play.At, t.play.InTail, t.greeted, t.asksNext = s.at, s.inTail, s.greeted, s.asksNext
	if t.speaker == nil || !within(book.Ops, s.at) || !within(book.Ops, s.line) || s.line != 0 && book.Ops[s.line].Do != quest.Say {
		return false
	}
	for _, i := range s.agenda {
		if !within(book.Scenes, i) {
			return false
		}
		t.agenda = append(t.agenda, book.Scenes[i])
	}
	for _, i := range s.menu {
		if !within(t.play.Op().Choices, i) {
			return false
		}
		t.menu = append(t.menu, &t.play.Op().Choices[i])
	}
	if t.agenda != nil || !within(book.Scenes, s.scene) {
		return t.agenda != nil && t.menu == nil
	}
	t.play.Scene = book.Scenes[s.scene]
	return t.menu != nil || t.play.Op().Do == quest.Say
}
