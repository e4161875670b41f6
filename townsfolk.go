package throng

import (
	"cmp"
	"io"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// Townsperson describes an NPC with a schedule.
type Townsperson struct {
	Schedule string  // its ScheduleId
	Role     string  // default: the one that the schedule names, if any
	Name     string  // for people; default: its NpcId
	At       *Vec3   // default: where its schedule has it
	Health   float64 // default: that of its role, or 100
	// HostMoved leaves moving it to the game, as for a [Creature]. Feed no [Place] while it is distant.
	HostMoved bool
	DryRun    bool // see [DryRun]
	Watched   bool // see [WatchTownsperson]
}

// SpawnTownsfolk adds NPCs that follow schedules. Those who come together can start at a meeting with each other.
// Beyond the wake radius a townsperson is distant: it keeps its id and its day, and costs no time.
// With an error it returns the ids of those that it has added.
func (w *World) SpawnTownsfolk(folk ...Townsperson) (ids []ID, err error) {
	schedules, roles := make([]*schedule.Schedule, len(folk)), make([]*role.Role, len(folk))
	for i, t := range folk {
		if schedules[i], err = w.world.Content.Schedule(jsondoc.Name{Text: t.Schedule}); err == nil {
			roles[i], err = w.world.RoleBeside(schedules[i], t.Role)
		}
		if err != nil {
			return nil, public(err)
		}
	}
	if len(folk) > w.world.Room() {
		return nil, ErrFull
	}
	defer town.Expect(w.world.World, schedules)()
	for i, t := range folk {
		id, err := w.world.Settle(schedules[i], roles[i], town.Settler{Placed: t.At != nil, DryRun: t.DryRun, Watched: t.Watched,
			Arrival: world.Arrival{Name: t.Name, At: geom.Vec3(*cmp.Or(t.At, &Vec3{})), Health: t.Health, HostMoved: t.HostMoved}})
		if err != nil {
			return ids, public(err)
		}
		ids = append(ids, idOf(id))
	}
	return ids, nil
}

// Schedules lists the ScheduleIds of the packs. Those of a base can be used too, but are not listed.
func (c *Content) Schedules() []string { return slices.Clone(c.schedules) }

// ParseDate returns the day, counted from 0, of a date in the packs' calendar, such as "Spring 4" or "Autumn 14, year 2".
func (c *Content) ParseDate(date string) (day int, err error) {
	return c.content.Calendar().ParseDate(date)
}

// FormatDate words a day, as "Thursday, Spring 4".
func (c *Content) FormatDate(day int) string { return c.content.Calendar().Date(day).String() }

// Day returns the game's day, counted from 0.
func (w *World) Day() int { return w.world.Day() }

// Routine is how a townsperson's day stands.
type Routine struct {
	Schedule, NpcID string

	// Block is the one that is due, at Location. An interruption does not change that.
	Block, Location                                        string
	ActivityType, ActivityTag, BehaviorTag, InteractionTag string
	Dialogue                                               string
	Fallback                                               bool // no block covers this minute
	// NextBlock follows in MinutesLeft game minutes. It is "" if Block lasts through tomorrow.
	NextBlock   string
	MinutesLeft int

	// Destination is the location that it is at or on its way to, or "" if an interruption keeps it where it is.
	Destination string
	Spot        Vec3 // where it stands there
	Arrived     bool
	Seated      bool // it holds a seat, a bed or a station
	// Step is that of its activity, "WaitForSeat", "WaitForCompany", or "" if none is running.
	Step, Animation string

	Interruption     string // the id of the one in force, or ""
	InterruptedBlock string // the block that this began in
	Suppressed       bool   // the schedule issues no commands
	DryRun           bool
	Distant, Watched bool
	DaySeed          uint64
}

// Routine returns how a townsperson's day stands, if one with the id is alive. For a distant one it is worked out on demand.
func (w *World) Routine(id ID) (Routine, bool) {
	s, err := town.StatusOf(w.world.World, id.inner())
	if err != nil {
		return Routine{}, false
	}
	return Routine{Schedule: s.Schedule.ID, NpcID: s.Schedule.NpcID, Block: s.Block.ID, Location: s.Location, ActivityType: s.Block.Type,
		ActivityTag: s.Block.ActivityTag, BehaviorTag: s.Block.BehaviorTag, InteractionTag: s.Block.InteractionTag, Dialogue: s.Block.Dialogue,
		Fallback: s.Fallback, NextBlock: s.Next, MinutesLeft: s.MinutesLeft, Destination: s.Destination, Spot: Vec3(s.Spot), Arrived: s.Arrived,
		Seated: s.Seated, Step: s.Step, Animation: s.Animation, Interruption: s.Interruption, InterruptedBlock: s.Interrupted,
		Suppressed: s.Suppressed, DryRun: s.DryRun, Distant: s.Distant, Watched: s.Watched, DaySeed: s.DaySeed}, true
}

// SaveSchedules writes the clock, the weather, friendships, facts and every living townsperson, as lines of JSON.
func (w *World) SaveSchedules(to io.Writer) error { return town.Save(w.world.World, to) }

// LoadSchedules replaces all that with what a save holds, and returns the townsfolk's new ids. If it fails, nothing has changed.
func (w *World) LoadSchedules(from io.Reader) ([]ID, error) {
	ids, err := w.world.LoadSchedules(from)
	return idsOf(ids), public(err)
}

// SetDay moves the clock, either way, to the same time of another day. See [Content.ParseDate].
type SetDay struct{ Day int }

func (in SetDay) feed(w *engine.World) error { return w.Apply(world.SetDay(in)) }

// SetFriendship says how good friends two NPCs are, both ways. They are named by NpcId, or one is "player".
type SetFriendship struct {
	A, B  string
	Level float64
}

func (in SetFriendship) feed(w *engine.World) error {
	return w.Feed(engine.SetFriendship(in))
}

// SetFact makes a fact that schedules' rules can test hold, or no longer hold.
type SetFact struct {
	Fact string
	On   bool
}

func (in SetFact) feed(w *engine.World) error { return w.Feed(engine.SetFact(in)) }

// Interrupt has a townsperson do something else for a while. A field that is left out is as its schedule declares
// for that id, or else the default. If what it is doing has a higher priority, a [RefuseEvent] says so.
type Interrupt struct {
	Who          ID
	Interruption string  // starts with "interruption."
	Priority     *int    // default: 100
	Minutes      float64 // of game time, after which it ends; default: 60
	Resume       *bool   // default: true. If false, the rest of the interrupted block is dropped
	Location     string  // default: it stays where it is
	Activity     string  // default: "Idle"
	Animation    string
	// SuppressCommands leaves it to the game, once it is there.
	SuppressCommands bool
}

func (in Interrupt) feed(w *engine.World) error {
	return w.Feed(engine.Interrupt{Who: in.Who.inner(), Order: town.Order{ID: in.Interruption, Priority: in.Priority, Minutes: in.Minutes, Resume: in.Resume,
		Location: in.Location, Activity: in.Activity, Animation: in.Animation, SuppressCommands: in.SuppressCommands}})
}

// EndInterruption ends a townsperson's interruption early.
type EndInterruption struct {
	Who          ID
	Interruption string // only that one; default: any
}

func (in EndInterruption) feed(w *engine.World) error {
	return w.Feed(engine.EndInterruption{Who: in.Who.inner(), Interruption: in.Interruption})
}

// SuppressCommands has a townsperson's schedule issue no movement or activity, or do so again. Its blocks go on falling due.
type SuppressCommands struct {
	Who ID
	On  bool
}

func (in SuppressCommands) feed(w *engine.World) error {
	return w.Feed(engine.SuppressCommands{Who: in.Who.inner(), On: in.On})
}

// DryRun has a townsperson go through its day without navigating, or walk again.
type DryRun struct {
	Who ID
	On  bool
}

func (in DryRun) feed(w *engine.World) error {
	return w.Feed(engine.DryRun{Who: in.Who.inner(), On: in.On})
}

// WatchTownsperson has one emit its block, arrive, interrupt and resume events even while it is distant, or stop that.
type WatchTownsperson struct {
	Who ID
	On  bool
}

func (in WatchTownsperson) feed(w *engine.World) error {
	return w.Apply(world.Watch{Who: in.Who.inner(), On: in.On})
}
