package bot

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/audit"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

const (
	thinksEvery = 0.5 // seconds between two key presses, or two looks at its quests
	waitsFor    = 5   // seconds before it plans again, while it can only wait
	lootView    = 30  // blocks within which it sees an item lie
)

// mission is the move of a quest that a bot is about. Its numbers are those of the book.
type mission struct {
	scene   int   // plus 1, or 0 for none
	choices []int // where each that is still to be taken leads
	leaves  bool
	result  []audit.Setting
	fetch   string // an item that it must have first
	enough  int32
	talked  bool
	waits   bool // the move cannot be made yet
	// until is when it plans again, or 0 if it stays with this.
	until, thinksAt int64

	bound *geom.Vec3 // where it walks
	near  float64
	loot  world.ID
	prey  []string
}

// Guide lets the crew's bots go on quests in the world that the crew is of.
func (c *Crew) Guide(w *engine.World) *Crew {
	c.guide = w
	return c
}

func (c *Crew) explorerOf(book *quest.Book) *audit.Explorer {
	if c.explored != book {
		c.explorer, c.explored = audit.NewExplorer(book, c.guide.Content.Supply()), book
	}
	return c.explorer
}

// think presses a key, or works out where to go.
func (b *bot) think() error {
	w, m := b.crew.guide, &b.mission
	if b.Do != Quest || w.Tick() < m.thinksAt {
		return nil
	}
	book, state := w.QuestState(b.id)
	var scene *quest.Scene
	if m.scene > 0 && m.scene <= len(book.Scenes) {
		scene = book.Scenes[m.scene-1]
	}
	if window, talking := journal.WindowOf(w.World, b.id); talking {
		m.thinksAt, m.bound, m.prey = w.Tick()+w.Ticks(thinksEvery), nil, nil
		return w.Feed(b.answer(&window, scene, state))
	}
	if scene == nil && w.Tick() >= m.until || scene != nil && (m.talked || !scene.Open.Holds(state) || m.until != 0 && w.Tick() >= m.until) {
		scene = b.plan(book, state)
	}
	m.thinksAt, m.bound, m.loot, m.prey = w.Tick()+w.Ticks(thinksEvery), nil, world.Nobody, nil
	switch {
	case scene == nil:
		return nil
	case m.fetch != "" && w.Carried(&w.Body(b.id).View, m.fetch) < m.enough:
		return b.gather(quest.Collect, m.fetch)
	case scene.Speaker != nil:
		return b.visit(scene.Speaker)
	case scene.Step == nil:
		return nil // it waits for the game
	case scene.Step.Task == quest.Reach:
		m.bound, m.near = &scene.Step.At, scene.Step.Radius/2
		return nil
	}
	return b.gather(scene.Step.Task, scene.Step.Target.Text)
}

func (b *bot) answer(window *journal.Window, scene *quest.Scene, state quest.State) engine.Input {
	m, choice := &b.mission, -1
	m.talked = true
	switch {
	case window.Agenda != nil:
		choice = slices.Index(window.Agenda, scene)
	case window.Scene != scene:
	case window.Menu != nil && len(m.choices) > 0:
		choice, m.choices = slices.IndexFunc(window.Menu, func(c *quest.Choice) bool { return c.To == m.choices[0] }), m.choices[1:]
	case window.Menu == nil && (!m.leaves || len(m.choices) > 0 || !isMet(m.result, state)):
		return engine.SkipLine{Who: b.id}
	}
	if choice < 0 {
		return engine.EndTalk{Who: b.id}
	}
	return engine.Choose{Who: b.id, Choice: choice}
}

func isMet(result []audit.Setting, s quest.State) bool {
	return !slices.ContainsFunc(result, func(set audit.Setting) bool { return set.Var < 0 || int(set.Var) >= len(s) || s[set.Var] != set.Value })
}

func (b *bot) wants(q *quest.Quest) bool {
	return b.Do == Quest && (b.Quests == nil || slices.ContainsFunc(b.Quests, func(name string) bool { return pack.Match(strings.ToLower(name), strings.ToLower(q.ID)) }))
}

// Ahead words what a bot has to do next for a quest that is not done, or returns "" if it is not on that one.
func (c *Crew) Ahead(player world.ID, q *quest.Quest) string {
	if b := c.byID[player]; b == nil || !b.wants(q) {
		return ""
	}
	book, state := c.guide.QuestState(player)
	moves, err := c.explorerOf(book).Path(state, q, q.Done())
	if err != nil {
		return "the bot has no way to its end: " + err.Error()
	}
	return "next: " + c.explorer.Words(moves[0])
}

// plan takes the nearest of the next moves of its quests that can be made now or, if there is none, waits near one.
func (b *bot) plan(book *quest.Book, state quest.State) (scene *quest.Scene) {
	w, least := b.crew.guide, math.Inf(1)
	b.mission = mission{until: w.Tick() + w.Ticks(waitsFor)}
	for _, q := range book.Quests {
		if !b.wants(q) || state[q.Var] == q.Done() {
			continue
		}
		moves, _ := b.crew.explorerOf(book).Path(state, q, q.Done()) // what it has chosen before may have closed the way
		if len(moves) == 0 {
			continue
		}
		if m, cost := b.weigh(book, moves[0], state); cost < least {
			b.mission, least, scene = m, cost, moves[0].Scene
		}
	}
	return scene
}

func (b *bot) weigh(book *quest.Book, move *audit.Move, state quest.State) (m mission, cost float64) {
	const notNow = 1e9
	w, s := b.crew.guide, move.Scene
	m = mission{scene: 1 + slices.Index(book.Scenes, s), leaves: move.Leaves, result: move.Result}
	for _, c := range move.Choices {
		m.choices = append(m.choices, c.To)
	}
	ready, at := s.Kind != quest.HostScene, b.at
	switch {
	case s.Speaker != nil:
		npc := journal.Find(w.World, s.Speaker.NpcID)
		refusal, dialogue, err := town.Ear(w.World, npc)
		if err != nil {
			return m, math.Inf(1)
		}
		if i := slices.IndexFunc(move.Needs, func(n audit.Setting) bool {
			return book.Variables[n.Var].Kind == quest.ItemVar && state[n.Var] < n.Value
		}); i >= 0 && !move.Works(book, state) {
			m.fetch, m.enough = book.Variables[move.Needs[i].Var].Name, move.Needs[i].Value
			m.until = w.Tick() + w.Ticks(waitsFor)
			if w.Content.Supply().Droppers[strings.ToLower(m.fetch)] == nil {
				return m, notNow
			}
			return m, notNow / 2
		}
		ready, at = refusal == "" && slices.Contains(s.Speaker.Agenda(state, dialogue), s) && move.Works(book, state), w.Body(npc).Pos
	case s.Step == nil:
	case s.Step.Task == quest.Reach:
		at = s.Step.At
	default:
		if home, known := b.nearestHome(s.Step.Task, s.Step.Target.Text); known {
			at = home
		}
		// What only other quests give, it does those for.
		ready = s.Step.Task == quest.Kill || w.Content.Supply().Droppers[strings.ToLower(s.Step.Target.Text)] != nil
	}
	if cost = b.at.Dist(at); !ready {
		m.until, m.waits, cost = w.Tick()+w.Ticks(waitsFor), true, cost+notNow
	}
	return m, cost
}

func (b *bot) nearestHome(task quest.Task, target string) (at geom.Vec3, known bool) {
	for _, home := range b.crew.guide.Content.Supply().Homes(task, target) {
		if b.crew.guide.Holds(&home) && (!known || b.at.Dist(home.At) < b.at.Dist(at)) {
			at, known = home.At, true
		}
	}
	return at, known
}

func (b *bot) visit(sp *quest.Speaker) error {
	w, m := b.crew.guide, &b.mission
	npc := journal.Find(w.World, sp.NpcID)
	if refusal, _, err := town.Ear(w.World, npc); err != nil || refusal != "" && !m.waits {
		m.until = w.Tick()
		return nil
	}
	if m.bound, m.near = new(w.Body(npc).Pos), quest.TalkRange/2.0; m.waits || m.fetch != "" || w.Body(b.id).Pos.Dist(*m.bound) > quest.TalkRange {
		return nil
	}
	m.talked, m.bound = true, nil
	return w.Apply(world.Interact{Who: npc, By: b.id})
}

// gather picks up an item that lies near, and else goes after those who have it or are to be killed.
func (b *bot) gather(task quest.Task, target string) error {
	w, m, least := b.crew.guide, &b.mission, float64(lootView)
	for body := range w.Bodies {
		if d := body.Pos.Dist(w.Body(b.id).Pos); task == quest.Collect && body.Class == world.Item && d < least && strings.EqualFold(w.Word(body.Hand), target) {
			m.loot, m.bound, m.near, least = body.ID, new(body.Pos), 1, d
		}
	}
	if least <= world.PickUpRange {
		return w.Apply(world.PickUp{Who: b.id, Item: m.loot})
	} else if m.loot != world.Nobody {
		return nil
	}
	if m.prey = w.Content.Supply().Droppers[strings.ToLower(target)]; task == quest.Kill {
		m.prey = []string{target}
	}
	if home, known := b.nearestHome(task, target); known {
		m.bound, m.near = &home, 3
	}
	if b.choose() == world.Nobody { // until they are back, it has other things to do
		m.until = max(m.until, w.Tick())
	}
	return nil
}

func (b *bot) preysOn(body *world.Body) bool {
	species := b.crew.world.SpeciesOf(&body.View)
	return slices.ContainsFunc(b.mission.prey, func(id string) bool {
		return strings.EqualFold(id, species.Name) || strings.EqualFold(id, species.Role)
	})
}

// journey walks some blocks toward where its mission is.
func (b *bot) journey(reach float64) {
	if m := &b.mission; m.bound != nil && b.at.Dist(*m.bound) > m.near {
		b.travel(*m.bound, m.near, reach)
	}
}

var errNoGuide = errors.New("these bots cannot go on quests")
