package scenario

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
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

func (n *npc) spawn(w *engine.World, arrival world.Arrival, name func() string) ([]world.ID, error) {
	if n.monster != nil {
		arrival.Name = name()
		id, err := w.SpawnMonster(n.monster, arrival)
		return []world.ID{id}, err
	}
	if n.schedule == nil {
		return w.Spawn(n.party, arrival, name)
	}
	arrival.Name = name()
	id, err := n.settle(w, arrival)
	return []world.ID{id}, err
}

func (s *Scenario) populate(ctx context.Context, w *engine.World) (*cast, error) {
	c := &cast{ids: map[string][]world.ID{}, numbered: map[string]bool{}}
	defer town.Expect(w.World, s.schedules())()
	for i := range s.NPCs {
		n := &s.NPCs[i]
		name := engine.Namer(n.Name, n.numbered())
		c.names, c.numbered[n.Name] = append(c.names, n.Name), n.numbered()
		for i := 0; i < max(n.Count, 1) && ctx.Err() == nil; i++ {
			at := n.At.vector()
			if n.Spread > 0 {
				at = at.Shift(w.Dice().Heading().Scale(n.Spread * math.Sqrt(w.Dice().Float())))
			}
			ids, err := n.spawn(w, world.Arrival{At: at, Facing: facing(at, n.LookAt), Health: n.Health}, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", n.Span("At"), err)
			}
			c.ids[n.Name] = append(c.ids[n.Name], ids...)
		}
		if n.Linked {
			if err := w.Band(c.ids[n.Name], nil); err != nil {
				return nil, err
			}
		}
	}
	for _, p := range s.Players {
		name := engine.Namer(p.Name, p.Count > 0)
		c.names, c.numbered[p.Name] = append(c.names, p.Name), p.Count > 0
		for range max(p.Count, 1) {
			at := w.Terrain().Lift(p.At.vector(), world.Players.Walker())
			if p.Spread > 0 { // by a walk, so that none starts on or behind a wall
				at, _ = w.Terrain().Stride(at, w.Dice().Heading().Scale(p.Spread*math.Sqrt(w.Dice().Float())), world.Players.Walker())
			}
			id, err := w.World.Spawn(world.Players, world.Arrival{Name: name(), At: at, Facing: facing(at, p.LookAt), Health: p.Health, HostMoved: true})
			if err = cmp.Or(err, w.Apply(world.Hold{Who: id, Item: p.Holding}), w.Apply(world.Crouch{Who: id, Crouching: p.Crouching})); err != nil {
				return nil, fmt.Errorf("%s: %w", p.Span("At"), err)
			}
			c.ids[p.Name] = append(c.ids[p.Name], id)
		}
	}
	return c, nil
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
