package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// fewTownsfolk is the most entries with a schedule whose every block a summary tells.
const fewTownsfolk = 4

// distant is how a summary counts the time in which nobody knew what an NPC did.
const distant = "(distant)"

// day is what a summary says of an entry that has a schedule.
type day struct {
	ticks       map[string]int64 // in each block
	walks       int
	destination string
}

// doing is the block that one member is in.
type doing struct {
	block         string
	since         int64
	interruptions int // in force: the host's, and the role's
}

func (m *member) begin(block string, tick int64) {
	if m.doing.block != "" && tick > m.doing.since {
		m.day.ticks[m.doing.block] += tick - m.doing.since
	}
	m.doing.block, m.doing.since = strings.TrimPrefix(block, schedule.BlockPrefix), tick
}

// seeDay takes in an event of an NPC that has a schedule.
func (s *story) seeDay(m *member, e *world.Event) {
	now := func() string { return clock.FormatHour(s.world.Hour()) }
	switch e.Kind {
	case town.BlockEvent:
		if m.doing.interruptions == 0 {
			m.begin(e.Text, e.Tick)
		}
		if s.townsfolk <= fewTownsfolk {
			s.tellFirst(1, e, e.Text+e.To, "%s is due at %s (%s)", e.Text, e.To, now())
		}
		if w := s.world; e.Tick == 0 && w.SlotOf(e.Who) < 0 && !w.Watched(e.Who) {
			m.begin(distant, 0)
		}
	case town.DepartEvent:
		if m.day.walks++; s.townsfolk <= fewTownsfolk {
			s.tellFirst(1, e, e.To, "sets off for %s (%s)", e.To, now())
		}
	case town.ArriveEvent:
		if s.townsfolk <= fewTownsfolk && e.Tick > 0 {
			s.tellFirst(1, e, e.To, "is at %s (%s)", e.To, now())
		}
	case town.StuckEvent:
		s.tellFirst(1, e, e.To, "finds no way to %s", e.To)
	case town.InterruptEvent:
		m.doing.interruptions++
		m.begin(e.From, e.Tick)
		if s.townsfolk <= fewTownsfolk && e.From != town.TalkInterruption || e.From == town.RoleInterruption {
			s.tellFirst(1, e, e.From, "leaves %s for %s", e.Text, e.From)
		}
	case town.ResumeEvent:
		if m.doing.interruptions--; m.doing.interruptions == 0 {
			m.begin(e.Text, e.Tick)
		}
		if s.townsfolk <= fewTownsfolk || e.From == town.RoleInterruption {
			s.tellFirst(1, e, e.From, "is done with %s, and takes up %s", e.From, e.Text)
		}
	case world.VanishEvent:
		if !s.world.Watched(e.Who) {
			m.begin(distant, e.Tick)
		}
	case world.AppearEvent:
		if status, err := town.StatusOf(s.world.World, e.Who); err == nil {
			m.begin(cmp.Or(status.Interruption, status.Block.ID), e.Tick)
		}
	case world.DeathEvent, world.DespawnEvent:
		m.begin("", e.Tick)
	case engine.FinalEvent:
		m.begin("", e.Tick)
		m.day.destination = strings.TrimPrefix(e.From, schedule.LocationPrefix)
	}
}

func (s *story) days() []string {
	if s.townsfolk == 0 {
		return nil
	}
	rows := []string{"Townsfolk\tAlive\tWalks\tAt the end\tTime in each block"}
	for _, p := range s.parts {
		if p.day != nil {
			rows = append(rows, fmt.Sprintf("%s\t%d of %d\t%d\t%s\t%s", p.name, p.alive, p.size, p.day.walks, p.day.destination, shares(p.day.ticks, 4)))
		}
	}
	return rows
}
