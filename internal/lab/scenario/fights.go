package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// fights is what a summary says of an entry's fights with, or as, monsters.
type fights struct {
	casts, leashes, phases counts
	cutShort, breaks       int

	xp float64
	bot.Tally
}

// counts is how often each of some things has happened, in the order that they first did.
type counts []count

type count struct {
	what  string
	times int
}

func (c *counts) add(what string) {
	if i := slices.IndexFunc(*c, func(c count) bool { return c.what == what }); i >= 0 {
		(*c)[i].times++
	} else {
		*c = append(*c, count{what, 1})
	}
}

func (c counts) String() string {
	var words []string
	for _, each := range c {
		if each.times > 1 {
			each.what += fmt.Sprintf(" x%d", each.times)
		}
		words = append(words, each.what)
	}
	return cmp.Or(strings.Join(words, ", "), "-")
}

func (s *story) seeFight(m *member, e *world.Event) {
	switch f := &m.fights; e.Kind {
	case brain.CastEvent:
		if f.casts.add(e.Text); !m.late { // or summons would crowd their boss out
			s.tellFirst(1, e, e.Text, "casts %s at %s", e.Text, cmp.Or(e.OtherName, "nobody"))
		}
	case brain.CastEndEvent:
		if e.To != brain.Finished {
			f.cutShort++
		}
	case brain.PhaseEvent:
		f.phases.add(e.To)
		s.tellFirst(1, e, e.To, "enters the phase %s", e.To)
	case brain.BreakEvent:
		f.breaks++
		s.tellFirst(1, e, "", "is broken for %s", formatSeconds(e.Amount))
	case brain.LeashEvent:
		f.leashes.add(e.Text)
		s.join(s.tellFirst(1, e, e.Text, "gives up: %s", e.Text), m, e.Tick)
	case brain.ResetEvent:
		s.join(s.tellFirst(1, e, "", "resets"), m, e.Tick)
	case brain.XPEvent:
		f.xp += e.Amount
	}
}

// tallyBots must come before the story is closed.
func (s *story) tallyBots(crew *bot.Crew) {
	for id, m := range s.members {
		tally := crew.Tally(id)
		m.fights.Dodged += tally.Dodged
		m.fights.Caught += tally.Caught
	}
}

func orDash(n float64) string {
	if n == 0 {
		return "-"
	}
	return prose.Round(n, 1)
}

// headed puts a head on a table, unless that is empty.
func headed(head string, rows []string) []string {
	if len(rows) == 0 {
		return nil
	}
	return append([]string{head}, rows...)
}

func (s *story) monsters() (rows []string) {
	for _, p := range s.parts {
		if f := &p.fights; len(f.casts)+len(f.leashes)+len(f.phases)+f.breaks > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s", p.name, f.phases, orDash(float64(f.breaks)), f.leashes, orDash(float64(f.cutShort)), f.casts))
		}
	}
	return headed("Monster\tPhases\tBreaks\tLeashes\tCasts cut short\tCasts", rows)
}

func (s *story) players() (rows []string) {
	for _, p := range s.parts {
		if f := &p.fights; f.xp > 0 || f.Dodged+f.Caught > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s", p.name, orDash(f.xp), orDash(float64(f.Dodged)), orDash(float64(f.Caught))))
		}
	}
	return headed("Player\tXP\tTelegraphs dodged\tNot dodged", rows)
}
