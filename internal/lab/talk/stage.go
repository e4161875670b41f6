// Package talk plays one townsperson's conversations in a terminal. It runs them in a real world, through the inputs that a game uses.
package talk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/audit"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// Options says who talks to whom, and when.
type Options struct {
	NPC, Player   string
	Done, Steps   []string // quests; quests that are on offer, or steps as quest.step
	Flags, Facts  []string
	Items         []Stack
	Date, Weather string
	Hour          *float64 // default: the first from noon on at which the NPC would talk
	Choices       []string // to take in place of asking
}

// Stack is some of an item.
type Stack struct {
	Item  string
	Count int
}

// Session is a player who stands beside an NPC.
type Session struct {
	world       *engine.World
	book        *quest.Book
	speaker     *quest.Speaker
	player, npc world.ID
	choices     []string
}

// Stage sets one up. An error that is no [diag.Failure] is a mistake in the options.
func Stage(c *content.Content, o Options) (*Session, error) {
	book, err := c.PlayableQuests()
	if err = cmp.Or(c.SettingsErr(), err); err != nil {
		return nil, err
	}
	found, err := timeline.Find(c.Book(), o.NPC)
	if err != nil {
		return nil, err
	}
	day, err := c.Schedule(jsondoc.Name{Text: found.ID})
	if err != nil {
		return nil, err
	}
	s := &Session{book: book, speaker: book.Speaker(day.NpcID), choices: o.Choices}
	if s.speaker == nil {
		return nil, fmt.Errorf("%s has nothing to say: give it a greeting under \"speakers\" in %s/quests.json", day.NpcID, quest.Folder)
	}
	for later := 0.0; ; later++ {
		if err := s.settle(c, day, &o, *cmp.Or(o.Hour, new(float64((12+int(later))%24)))); err != nil {
			return nil, err
		}
		if refusal, _, _ := town.Ear(s.world.World, s.npc); refusal == "" || o.Hour != nil || later == 23 {
			return s, s.prepare(&o)
		}
	}
}

func (s *Session) settle(c *content.Content, day *schedule.Schedule, o *Options, hour float64) error {
	ground, err := c.Map(jsondoc.Name{Text: day.Locations[0].Map})
	if err != nil {
		return err
	}
	w, err := engine.New(c, world.Config{Seed: 1, Workers: 1, Terrain: ground})
	if err != nil {
		return err
	}
	date := 0
	if o.Date != "" {
		if date, err = c.Calendar().ParseDate(o.Date); err != nil {
			return fmt.Errorf("--date: %w", err)
		}
	}
	if known := c.Calendar().Weathers; o.Weather != "" && known != nil && !prose.Has(known, o.Weather) {
		return diag.NotFound("weather", o.Weather, known)
	}
	err = cmp.Or(w.Apply(world.SetDay{Day: date}), w.Apply(world.SetTime{Hour: hour}), w.Apply(world.SetWeather{Weather: cmp.Or(o.Weather, world.DefaultWeather)}))
	for _, fact := range o.Facts {
		err = cmp.Or(err, w.Feed(engine.SetFact{Fact: fact, On: true}))
	}
	if err != nil {
		return err
	}
	if s.npc, err = w.Settle(day, nil, town.Settler{}); err != nil {
		return err
	}
	s.world = w
	s.player, err = w.World.Spawn(world.Players, world.Arrival{Name: o.Player, At: w.Body(s.npc).Pos, HostMoved: true})
	for range 3 { // it takes its seat, or lies down
		w.Step()
	}
	return err
}

// prepare gives the player what it would have by then: the quests, flags and letters of the way that the check finds.
func (s *Session) prepare(o *Options) (err error) {
	w, state, x := s.world, s.book.NewState(), audit.NewExplorer(s.book, s.world.Content.Supply())
	for i, name := range slices.Concat(o.Done, o.Steps) {
		id, step, _ := strings.Cut(name, ".")
		q, stage, err := journal.Position{Quest: id, Step: step, Done: i < len(o.Done)}.Resolve(s.book)
		if err != nil {
			return err
		}
		moves, _ := x.Path(state, q, max(stage, 1)) // without one, the player is simply put there
		for _, m := range moves {
			if stage > 0 || !slices.ContainsFunc(m.Result, func(set audit.Setting) bool { return set.Var == q.Var }) {
				m.Play(s.book, state)
			}
		}
		state[q.Var] = stage
	}
	for v, value := range state {
		switch variable := s.book.Variables[v]; {
		case value == 0:
		case variable.Kind == quest.QuestVar:
			q := s.book.Quest(variable.Name)
			err = cmp.Or(err, w.Feed(engine.SetQuest{Who: s.player, At: journal.Position{Quest: q.ID, Done: value == q.Done(), Step: cmp.Or(q.Current(state), new(quest.Step)).ID}}))
		case variable.Kind == quest.FlagVar:
			o.Flags = append(o.Flags, variable.Name)
		case variable.Kind == quest.ItemVar:
			o.Items = append(o.Items, Stack{variable.Name, int(value)})
		case variable.Kind == quest.FactVar:
			err = cmp.Or(err, w.Feed(engine.SetFact{Fact: variable.Name, On: true}))
		}
	}
	for _, flag := range o.Flags {
		err = cmp.Or(err, w.Feed(engine.SetQuestFlag{Who: s.player, Flag: flag, On: true}))
	}
	for _, stack := range o.Items {
		err = cmp.Or(err, w.Apply(world.Give{Who: s.player, Item: stack.Item, Count: stack.Count}))
	}
	w.Flush()
	return err
}
