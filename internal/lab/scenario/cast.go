package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// entryOf returns the name of the entry that a body came from: "sheep" for "sheep#3".
func entryOf(name string) string {
	entry, _, _ := strings.Cut(name, "#")
	return entry
}

// answersTo reports whether a body is meant by a name, which may be that of its entry or have * in it.
func answersTo(body, name string) bool {
	if strings.ContainsAny(name, "*?") {
		return body != "" && pack.Match(strings.ToLower(name), strings.ToLower(body))
	}
	return strings.EqualFold(body, name) || strings.EqualFold(entryOf(body), name)
}

// meant returns the entries that a name can mean.
func (s *Scenario) meant(name string) (npcs []*npc, players int) {
	entry, suffix, hasNumber := strings.Cut(name, "#")
	number, err := strconv.Atoi(suffix)
	for _, n := range s.entries() {
		exists := !hasNumber || n.numbered() && (err != nil && strings.ContainsAny(suffix, "*?") || number >= 1 && (number <= n.most() || n.party == nil && n.schedule == nil && n.monster == nil))
		if exists && answersTo(n.Name, entry) || n.numbered() && answersTo(n.Name+"#1", name) {
			npcs = append(npcs, n)
		}
	}
	for _, p := range s.Players {
		exists := !hasNumber || p.Count > 0 && (err != nil && strings.ContainsAny(suffix, "*?") || number >= 1 && number <= p.Count)
		if exists && answersTo(p.Name, entry) || p.Count > 0 && answersTo(p.Name+"#1", name) {
			players++
		}
	}
	return npcs, players
}

// checkName reports a name that can mean nobody, since nothing could ever happen to it.
func (s *Scenario) checkName(name jsondoc.Name, log *diag.Log) {
	if npcs, players := s.meant(name.Text); name.Span.File == nil || len(npcs)+players > 0 || s.mayBeAnyone(name.Text) {
		return
	}
	var known []string
	for _, n := range s.entries() {
		known = append(known, n.Name)
	}
	for _, p := range s.Players {
		known = append(known, p.Name)
	}
	log.Error(diag.BadValue, name.Span, "nobody in the scenario is called %q", name.Text).Suggest(name.Text, known)
}

// cast is who was spawned for each entry.
type cast struct {
	names    []string // of the entries, in order
	ids      map[string][]world.ID
	numbered map[string]bool
	late     []arrival // in order
}

// arrival is an NPC that was spawned during the run.
type arrival struct {
	name string
	id   world.ID
}

func facing(at geom.Vec3, lookAt *place) geom.Vec2 {
	if lookAt == nil {
		return geom.Vec2{}
	}
	return at.Toward(lookAt.vector()).Unit(geom.Vec2{})
}

func (p *place) target() *geom.Vec3 {
	if p == nil {
		return nil
	}
	return new(p.vector())
}

func (n *npc) bring() engine.Bring {
	in := engine.Bring{Role: n.Role.Text, Flock: n.Flock.Text, Name: n.Name, Count: n.Count, At: n.At.vector(), LookAt: n.LookAt.target(), Spread: n.Spread,
		Health: n.Health, Elite: n.Elite, Linked: n.Linked, Placed: n.Has("At"), DryRun: n.DryRun, Watched: n.Watched}
	if n.monster != nil {
		in.Monster = n.monster.ID
	} else if n.schedule != nil {
		in.Schedule = n.schedule.ID
	}
	return in
}

// populate brings those who are there from the start.
func (r *run) populate(ctx context.Context) error {
	s := r.Scenario
	r.cast = &cast{ids: map[string][]world.ID{}, numbered: map[string]bool{}}
	var together []*schedule.Schedule
	for _, n := range s.NPCs {
		if n.schedule != nil && n.Second == nil {
			together = append(together, n.schedule)
		}
	}
	defer town.Expect(r.world.World, together)()
	for i := range s.NPCs {
		if s.NPCs[i].Second != nil {
			continue
		} else if err := r.bringNPCs(ctx, &s.NPCs[i]); err != nil {
			return fmt.Errorf("%s: %w", s.NPCs[i].Span("At"), err)
		}
	}
	for i := range s.Players {
		if s.Players[i].Second != nil {
			continue
		} else if err := r.bringPlayers(&s.Players[i]); err != nil {
			return fmt.Errorf("%s: %w", s.Players[i].Span("At"), err)
		}
	}
	return nil
}

func (r *run) bringNPCs(ctx context.Context, n *npc) error {
	ids, err := r.world.Bring(ctx, n.bring())
	r.enrol(n.Name, n.numbered(), ids)
	return err
}

func (r *run) bringPlayers(p *player) error {
	w := r.world
	ids, err := w.Bring(context.Background(), engine.Bring{Name: p.Name, Count: p.Count, At: p.At.vector(), LookAt: p.LookAt.target(), Spread: p.Spread, Health: p.Health})
	for _, id := range ids {
		err = cmp.Or(err, w.Apply(world.Hold{Who: id, Item: p.Holding}), w.Apply(world.Crouch{Who: id, Crouching: p.Crouching}))
	}
	r.enrol(p.Name, p.Count > 0, ids)
	return err
}

// enrol has a name stand for some bodies. Once the run has begun, they are among those who come late.
func (r *run) enrol(name string, numbered bool, ids []world.ID) {
	c := r.cast
	if r.story == nil {
		c.names, c.numbered[name], c.ids[name] = append(c.names, name), numbered, ids
		return
	}
	for _, id := range ids {
		c.late = append(c.late, arrival{r.world.Name(id), id})
		r.story.admit(id, r.world.Name(id), r.world.SpeciesOf(&r.world.Body(id).View).Name, r.world.Tick())
	}
}

// stage is a part of a tick, ahead of the world's own step.
type stage int

const (
	npcStage stage = iota
	playerStage
	scriptStage
)

// entrance is an entry of the cast with a Second.
type entrance struct {
	tick  int64
	stage stage
	at    diag.Span
	bring func() error
}

// cue lines up the steps and the entrances that are still to come. Those before now were taken before the run was saved.
func (r *run) cue() {
	w, s := r.world, r.Scenario
	r.script = slices.DeleteFunc(slices.Clone(s.Script), func(st step) bool { return w.Ticks(float64(st.Second)) < w.Tick() })
	add := func(second *clock.Seconds, in stage, at diag.Span, bring func() error) {
		if second != nil && w.Ticks(float64(*second)) >= w.Tick() {
			r.entrances = append(r.entrances, entrance{w.Ticks(float64(*second)), in, at, bring})
		}
	}
	for i := range s.NPCs {
		n := &s.NPCs[i]
		add(n.Second, npcStage, n.Span("At"), func() error { return r.bringNPCs(context.Background(), n) })
	}
	for i := range s.Players {
		p := &s.Players[i]
		add(p.Second, playerStage, p.Span("At"), func() error { return cmp.Or(r.bringPlayers(p), r.startBot(p)) })
	}
	slices.SortStableFunc(r.entrances, func(a, b entrance) int { return cmp.Compare(a.tick, b.tick) })
}

// admitDue brings those who arrive in this tick, up to a stage of it.
func (r *run) admitDue(last stage) error {
	for len(r.entrances) > 0 && r.entrances[0].tick <= r.world.Tick() && r.entrances[0].stage <= last {
		e := r.entrances[0]
		r.entrances = r.entrances[1:]
		if err := e.bring(); err != nil {
			return fmt.Errorf("%s: %w", e.at, err)
		}
	}
	return nil
}

// find returns the bodies that were spawned under a name, whether or not they are still there.
func (c *cast) find(name string) (ids []world.ID) {
	for _, entry := range c.names {
		members := c.ids[entry]
		if answersTo(entry, name) {
			ids = append(ids, members...)
			continue
		}
		if !c.numbered[entry] || !strings.ContainsAny(name, "#*?") {
			continue
		}
		for i := range members {
			if answersTo(entry+"#"+strconv.Itoa(i+1), name) {
				ids = append(ids, members[i])
			}
		}
	}
	return c.findLate(ids, name, 0)
}

// findLate appends those who answer to a name, from one arrival on.
func (c *cast) findLate(ids []world.ID, name string, from int) []world.ID {
	for _, a := range c.late[from:] {
		if answersTo(a.name, name) {
			ids = append(ids, a.id)
		}
	}
	return ids
}
