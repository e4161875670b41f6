package why

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// change is what a turn did to the state, however many steps that took.
type change struct {
	from, to string
	cause    []*trace.Step
}

// history is what has lately happened to the NPC.
type history struct {
	main, sub, block        *Entry
	hit, death, fault, gone *world.Event
	monster, born           bool
}

func (h *history) see(e *world.Event, now Time, own *change) {
	switch e.Kind {
	case world.SpawnEvent:
		h.born = true
	case world.DamageEvent:
		h.hit = new(*e)
	case world.DeathEvent:
		h.death = new(*e)
	case world.FaultEvent:
		h.fault = new(*e)
	case world.DespawnEvent:
		h.gone = new(*e)
	case brain.ReactionEvent, brain.TargetEvent:
		h.monster = true
	case world.RoleEvent:
		h.main, h.sub = &Entry{Time: now, To: e.To, Says: "it became this role, and was " + e.From + " before"}, nil
	case town.BlockEvent:
		h.block = &Entry{Time: now, To: e.Text, Says: "it became due"}
	case world.StateEvent:
		h.enter(e, now, own)
	}
}

func (h *history) enter(e *world.Event, now Time, own *change) {
	entry := &Entry{Time: now, From: e.From, To: e.To}
	justHit := h.hit != nil && h.hit.OtherName != "" && now.Tick-h.hit.Tick <= 1
	switch {
	case own.to == e.To:
		entry.From, entry.Cause, *own = own.from, own.cause, change{}
	case h.monster && !justHit:
		entry.Says = "its health or a hit did that, and not its tree"
	case !h.monster:
		entry.Says = "a message set it, and none of its own instructions: from a flock mate, its schedule, whoever spawned it, or the host. Or an edit took its state away"
	}
	if justHit && h.monster {
		entry.Says = fmt.Sprintf("%s had just hit it for %s", h.hit.OtherName, trace.Number(h.hit.Amount))
	}
	if h.sub = entry; world.MainState(entry.From) != world.MainState(entry.To) || h.main != nil && h.main.Tick == now.Tick && entry.Cause != nil {
		h.main, h.sub = entry, nil
	}
}

func (h *history) entries() []Entry {
	list := []Entry{}
	for _, entry := range [...]*Entry{h.block, h.main, h.sub} {
		if entry != nil {
			list = append(list, *entry)
		}
	}
	slices.SortStableFunc(list, func(a, b Entry) int { return cmp.Compare(a.Tick, b.Tick) })
	return list
}
