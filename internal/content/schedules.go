package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/audit"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Calendar returns the packs' calendar, or the usual one.
func (c *Content) Calendar() *schedule.Calendar { return c.calendar }

// DayLength returns the seconds that a game day takes, unless a world or a scenario says otherwise.
func (c *Content) DayLength() float64 { return cmp.Or(c.Settings.DayLength, world.DefaultDayLength) }

// Book returns every schedule and location, broken ones too.
func (c *Content) Book() *schedule.Book {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.readBook()
}

func (c *Content) readBook() *schedule.Book {
	if c.book == nil {
		c.book = schedule.Read(schedule.Sources{Packs: c.packs, Calendar: c.calendar, Role: c.checkScheduledRole,
			Map: c.terrain}, c.log)
	}
	return c.book
}

func (c *Content) checkScheduledRole(s *schedule.Schedule) bool {
	file := c.files.File(s.Role.Text)
	switch {
	case file == nil:
		c.files.Missing(s.Role, schema.Role)
		return false
	case file.Type != "" && !file.Spawnable():
		c.log.Error(diag.BadReference, s.Role.Span, "%s is of type %s, and no NPC can be made from it", file.ID, file.Type)
		return false
	}
	v := c.vet(file)
	if !v.sound {
		return false
	}
	var known []string
	before := c.log.Raised()
	for _, state := range v.states {
		main := world.MainState(state)
		known = append(known, main, state)
	}
	for i, state := range s.YieldStates {
		if j := prose.Index(known, state.Text); j >= 0 {
			s.YieldStates[i].Text = known[j]
		} else if state.Span.File != nil {
			c.log.Error(diag.BadState, state.Span, "%s has no state %q", file.ID, state.Text).Suggest(state.Text, known)
		}
	}
	return c.log.Raised() == before
}

// Schedule returns the schedule with a ScheduleId, or the only one with an NpcId.
func (c *Content) Schedule(id jsondoc.Name) (*schedule.Schedule, error) {
	var absent error
	found, err := fetch(c, func() (*schedule.Schedule, bool) {
		book := c.readBook()
		s, ofNpc := book.Schedule(id.Text), book.OfNpc(id.Text)
		if s == nil && len(ofNpc) == 1 {
			s = ofNpc[0]
		}
		if s != nil {
			if s.Broken {
				s.Explain(c.log)
			}
			return s, !s.Broken && c.settingsErr == nil
		}
		problem, hint := fmt.Sprintf("schedule %q", id.Text), diag.Suggestion(id.Text, slices.Concat(book.ScheduleIDs(), book.NpcIDs()))
		if len(ofNpc) > 1 {
			hint = fmt.Sprintf("that NPC has %d, so name one, such as %q", len(ofNpc), ofNpc[0].ID)
		}
		if id.Span.File != nil {
			c.log.Error(diag.MissingReference, id.Span, "there is no %s", problem).Help("%s", hint)
			return nil, false
		}
		absent = fmt.Errorf("%w %s", ErrNotFound, strings.TrimSuffix(problem+"; "+hint, "; "))
		return nil, true
	})
	if err = cmp.Or(absent, err); err != nil {
		return nil, err
	}
	return found, nil
}

// checkSchedules goes through the whole calendar, if the packs have anything to do with schedules.
func (c *Content) checkSchedules(t *Tally) {
	if !slices.ContainsFunc(c.packs, func(p *pack.Pack) bool {
		return !p.Base && slices.ContainsFunc([]string{schedule.SchedulesFolder, schedule.LocationsFolder, schedule.ActivitiesFolder, schedule.InterruptionsFolder}, p.Has)
	}) {
		return
	}
	book := c.readBook()
	t.Files += book.Files
	for _, s := range book.Schedules {
		if s.Own && !s.Broken {
			t.Schedules = append(t.Schedules, s.ID)
		}
	}
	if c.settingsErr == nil && !c.schedulesChecked {
		c.schedulesChecked = true
		audit.Check(book, c.DayLength(), c.log)
	}
}

// terrain returns a map, with the content locked.
func (c *Content) terrain(id jsondoc.Name) (*terrain.Terrain, bool) {
	ground, status := c.assets.Map(id)
	return ground, status == assets.Found
}
