package town

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// maxLine is the longest line of a save.
const maxLine = 16 << 20

// Load replaces a world's clock, weather, town and townsfolk with those of a save, and returns the new ids in its order.
// If it fails, nothing has changed. Species returns that of a ScheduleId, with a role in place of its own.
func Load(w *world.World, from io.Reader, species func(schedule, role string) (*world.Species, error)) ([]world.ID, error) {
	head, npcs, err := read(from)
	if err != nil {
		return nil, fmt.Errorf("cannot load the schedules: %w", err)
	}
	old := slices.Collect(w.Residents)
	if len(npcs) > w.Room()+len(old) {
		return nil, world.ErrFull
	}
	t := townOf(w)
	for i := range npcs {
		if err := npcs[i].link(t, species); err != nil {
			return nil, fmt.Errorf("cannot load %q, on line %d: %w", npcs[i].Name, i+2, err)
		}
	}
	if err := w.Apply(world.SetClock{Seconds: head.Clock}); err != nil {
		return nil, fmt.Errorf("cannot load the schedules: %w", err)
	}
	err = w.Apply(world.SetWeather{Weather: head.Weather})
	for _, id := range slices.Backward(old) { // the last to be freed is the first to be used again
		err = cmp.Or(err, w.Apply(world.Remove{Who: id}))
	}
	t.seed, t.facts, t.friendships = head.Seed, map[string]bool{}, map[schedule.Pair]float64{}
	for _, fact := range head.Facts {
		t.facts[strings.ToLower(fact)] = true
	}
	for _, f := range head.Friendships {
		t.friendships[schedule.PairOf(f.Between[0], f.Between[1])] = f.Level
	}
	ids, schedules := make([]world.ID, len(npcs)), make([]*schedule.Schedule, len(npcs))
	for i := range npcs {
		schedules[i] = ScheduleOf(npcs[i].species)
	}
	defer Expect(w, schedules)()
	for i := range npcs {
		n := &npcs[i]
		id, problem := Settle(w, n.species, Settler{Placed: true, DryRun: n.DryRun, Watched: n.Watched, saved: n, Arrival: world.Arrival{
			Name: n.Name, At: geom.FromArray(n.At), Facing: geom.Vec2{X: n.Facing[0], Z: n.Facing[1]}, Health: n.MaxHealth, HostMoved: n.HostMoved}})
		if ids[i], err = id, cmp.Or(err, problem); n.Distant {
			w.Recede(id)
		}
	}
	return ids, err
}

func read(from io.Reader) (head saved, npcs []savedNPC, err error) {
	lines := bufio.NewScanner(from)
	if lines.Buffer(nil, maxLine); !lines.Scan() {
		return head, nil, cmp.Or(lines.Err(), errors.New("the save is empty"))
	}
	switch err := json.Unmarshal(lines.Bytes(), &head); {
	case head.Format > SaveFormat:
		return head, nil, fmt.Errorf("the save has format %d, and this release reads up to %d", head.Format, SaveFormat)
	case err != nil || head.Format < 1 || head.Weather == "" || head.NPCs < 0:
		return head, nil, errors.New("this is not a save of schedules, or its first line is damaged")
	case head.NPCs > world.MaxNPCs:
		return head, nil, world.ErrFull
	}
	for len(npcs) <= head.NPCs && lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		npcs = append(npcs, savedNPC{})
		if err := json.Unmarshal(lines.Bytes(), &npcs[len(npcs)-1]); err != nil {
			return head, nil, fmt.Errorf("line %d is damaged: %w", len(npcs)+1, err)
		}
	}
	if err := lines.Err(); err != nil || len(npcs) == head.NPCs {
		return head, npcs, err
	}
	return head, nil, fmt.Errorf("the save is cut short or damaged: it should have %d NPCs", head.NPCs)
}

// link finds what a saved NPC names, and tests all that could fail later.
func (n *savedNPC) link(t *Town, species func(schedule, role string) (*world.Species, error)) (err error) {
	if n.species, err = species(n.Schedule, n.Role); err != nil {
		return err
	}
	s := ScheduleOf(n.species)
	const longest = 60 * schedule.MaxInterruptionMinutes
	if !geom.FromArray(n.At).Valid() || !geom.FromArray(n.Pause.At).Valid() || !geom.FromArray([3]float64{n.Facing[0], 0, n.Facing[1]}).Valid() ||
		!(n.Health > 0 && n.Health <= n.MaxHealth && n.MaxHealth <= math.MaxFloat32) ||
		n.Pause.Left > longest || len(n.Pause.Dropped) > schedule.DayMinutes ||
		slices.ContainsFunc(n.Pause.Dropped, func(d savedDrop) bool {
			return d.Left > longest || schedule.CheckID(d.Block, schedule.BlockPrefix) != nil
		}) {
		return errors.New("its place, health or interruption is out of bounds")
	}
	if n.Pause.ID != "" {
		n.pause = &pause{order: n.Pause.Order, at: geom.FromArray(n.Pause.At), interrupted: n.Pause.Interrupted}
		n.pause.Interruption, err = n.Pause.Resolve(s)
	}
	return cmp.Or(err, t.checkMap(s))
}

// restore gives a new NPC what was saved. If its schedule has been edited since, it goes by the new one.
func (p *person) restore(n *savedNPC) {
	if p.Health = n.Health; n.pause != nil {
		w := p.World()
		var drops []drop
		for _, d := range n.Pause.Dropped {
			drops = append(drops, drop{block: d.Block, ends: w.Lived() + d.Left})
		}
		n.pause.ends = w.Lived() + n.Pause.Left
		n.pause.setDrops(w, drops)
		p.town.pauses[p.ID] = n.pause
		p.set(paused, true)
	}
	d := p.review()
	p.suppress(suppressed, n.Suppressed)
	same := d.location == nil && n.Destination == "" || d.location != nil && strings.EqualFold(d.location.ID, n.Destination)
	if same && n.Spot != nil {
		p.memory[spotWord] = *n.Spot
		p.set(forSeat, p.is(reserves) && !n.Standing)
	}
	switch {
	case same && n.Staged && d.due && d.block.SuppressCommands:
		p.set(begun|there|arriveTold, true)
		p.suppress(staged, true)
	case !same && d.location != nil && !p.is(suppressed|dryRun) && !p.HostMoved:
		p.Teleport(p.spot().At)
	}
}
