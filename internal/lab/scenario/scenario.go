// Package scenario runs a cast of NPCs and scripted players in a world, and judges what happens.
//
// [Load] reads and checks a file against some content. [Scenario.Run] may then
// be called any number of times, also at once.
package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// DefaultDuration is the seconds that a scenario runs for unless it says.
const DefaultDuration = 60

// Scenario is a checked scenario file.
type Scenario struct {
	file
	Name, Path string

	root    *jsondoc.Value
	content *content.Content
	terrain *terrain.Terrain
	quests  *quest.Book

	npcIDs        map[string]bool // that a friendship can name, in lower case
	arrivals      []*npc          // an entry for each role whose NPCs may be spawned during a run
	anyoneArrives bool            // spawn rules may bring others too
}

type file struct {
	jsondoc.Source
	Description string        `doc:"A line for the summary."`
	Seed        int64         `check:"min=0" doc:"The same seed gives the same events. Default: 1."`
	Duration    clock.Seconds `doc:"How long it runs: seconds, or text such as 5m. Default: 60."`
	Time        clock.Hour    `doc:"The clock at the start. Default: 12:00."`
	society
	wilds
	DayLength    clock.Seconds `doc:"The seconds of a game day. Default: as the packs say, else 1440."`
	Weather      string        `as:"weather" doc:"Default: Clear."`
	Map          jsondoc.Name  `refers:"map" doc:"Default: flat ground at y = 0."`
	WakeRadius   float64       `check:"above=0" doc:"NPCs farther than this from every player sleep."`
	DetailRadius float64       `check:"above=0" doc:"NPCs farther than this from every player take fewer turns."`
	NPCs         []npc         `doc:"Who is there."`
	Players      []player      `doc:"They do what the Script or their Bot says."`
	Paths        []patrol      `doc:"Patrol paths, for roles to find and walk."`
	Spawning     spawning      `doc:"Has spawn rules bring NPCs."`
	FlockGrowth  *bool         `doc:"Flocks breed."`
	Script       []step        `doc:"What happens when."`
	Expect       []expectation `doc:"What throng test judges."`
}

// place is [x, y, z].
type place [3]float64

func (p place) vector() geom.Vec3 { return geom.Vec3{X: p[0], Y: p[1], Z: p[2]} }

// DecodeJSON implements [jsondoc.Decoder].
func (p *place) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if jsondoc.Decode(v, (*[3]float64)(p), log, diag.Error) && !p.vector().Valid() {
		log.Error(diag.Limit, v.Span, "a place must be within %d blocks of the origin", geom.MaxCoordinate)
	}
}

type npc struct {
	jsondoc.Source
	Name     string         `defines:"cast" doc:"What the Script and Expect call it. Default: its id."`
	Role     jsondoc.Name   `refers:"role" doc:"Its role."`
	Schedule jsondoc.Name   `refers:"schedule,npc" doc:"Its schedule. With a *, one NPC for each that fits."`
	Flock    jsondoc.Name   `refers:"flock" doc:"It leads a flock of the size that this file draws."`
	At       place          `doc:"Where it stands: [x, y, z]."`
	LookAt   *place         `doc:"The place that it faces."`
	Health   float64        `check:"above=0,max=1e30" doc:"Replaces its maximum."`
	Count    int            `check:"min=1" doc:"That many, called name#1, name#2 and so on."`
	Spread   float64        `check:"min=0,max=1000000" doc:"They stand within this many blocks of At."`
	Monster  jsondoc.Name   `refers:"monster" doc:"In place of a role or a schedule."`
	Elite    bool           `doc:"It is the monster's elite."`
	Linked   bool           `doc:"The monsters share their attackers, and give up together."`
	Watched  bool           `doc:"With a schedule: it emits events even while distant."`
	DryRun   bool           `doc:"With a schedule: it never moves."`
	Second   *clock.Seconds `doc:"It arrives then."`

	schedule *schedule.Schedule
	monster  *monster.Monster
	party    *engine.Party // nil for one with a schedule and no role
	roles    []*role.Role  // that its NPCs have, or can change to
}

// numbered reports whether the entry's NPCs are called name#1, name#2 and so on.
func (n *npc) numbered() bool { return n.Count > 0 || n.Flock.Text != "" }

// most returns how many NPCs the entry can bring.
func (n *npc) most() int {
	size := 1
	if n.party != nil && n.party.Flock != nil {
		size = n.party.Flock.Largest()
	}
	return size * min(max(n.Count, 1), world.MaxNPCs+1)
}

type player struct {
	jsondoc.Source
	Name      string         `check:"required" defines:"cast" doc:"What the Script and Expect call it."`
	At        place          `doc:"Where it stands: [x, y, z]."`
	LookAt    *place         `doc:"The place that it faces."`
	Health    float64        `check:"above=0,max=1e30" doc:"Default: 100."`
	Holding   string         `refers:"item" doc:"The item in its hand."`
	Crouching bool           `doc:"It starts crouched."`
	Count     int            `check:"min=1,max=1000" doc:"That many, called name#1, name#2 and so on."`
	Spread    float64        `check:"min=0,max=1000000" doc:"They stand within this many blocks of At."`
	Bot       *tactics       `doc:"It plays by itself."`
	Second    *clock.Seconds `doc:"It arrives then."`
}

// Load reads a scenario. Its faults, and those of the roles that it needs, go to the content's log.
func Load(c *content.Content, entry pack.Entry) (*Scenario, error) {
	return load(c, entry.ID, entry.Path(), entry.Read)
}

// LoadToResume is [Load] without Expect, which a resumed run does not judge, and which may name what an edit has taken away.
func LoadToResume(c *content.Content, entry pack.Entry) (*Scenario, error) {
	return load(c, entry.ID, entry.Path(), func(log *diag.Log) *jsondoc.Value {
		root := entry.Read(log)
		if root == nil {
			return nil
		}
		rest := *root
		rest.Items = slices.DeleteFunc(slices.Clone(root.Items), func(m jsondoc.Value) bool { return strings.EqualFold(m.Key, "Expect") })
		return &rest
	})
}

// Parse is [Load] for a text that is in no file.
func Parse(c *content.Content, name, text string) (*Scenario, error) {
	file := &diag.File{Path: name + ".json", Text: text}
	return load(c, name, file.Path, func(log *diag.Log) *jsondoc.Value { return jsondoc.Parse(file, log) })
}

func load(c *content.Content, name, path string, read func(*diag.Log) *jsondoc.Value) (*Scenario, error) {
	s := &Scenario{file: file{Seed: 1, Duration: DefaultDuration, Time: 12, Weather: world.DefaultWeather},
		Name: name, Path: path, content: c}
	sound := c.Report(func(log *diag.Log) {
		if s.root = read(log); s.root != nil {
			jsondoc.Decode(s.root, &s.file, log, diag.Error)
		}
	})
	if slices.ContainsFunc(s.NPCs, npc.isPattern) {
		book := c.Book()
		sound = c.Report(func(log *diag.Log) { s.expandSchedules(book, log) }) && sound
	}
	var err error
	if s.terrain, err = c.Map(s.Map); err != nil {
		sound = false
	}
	for i := range s.NPCs {
		if n := &s.NPCs[i]; n.Schedule.Span.File != nil {
			sound = s.linkSchedule(n) == nil && sound
		} else if n.Monster.Span.File != nil {
			sound = s.linkMonster(n) == nil && sound
		} else if n.Role.Span.File != nil {
			n.Name = cmp.Or(n.Name, n.Role.Text)
			n.party, err = engine.Gather(c, n.Role, n.Flock)
			sound = sound && err == nil
		}
	}
	s.learnNpcIDs()
	for i := range s.Script {
		if st := &s.Script[i]; st.Has("Block") {
			st.block = c.Block(s.Map.Text, st.Block)
		}
	}
	sound = s.Spawning.link(c) && sound
	sound = s.linkWilds() && sound
	sound = s.linkQuests() && sound
	s.findKin()
	if !c.Report(s.check) || !sound {
		return nil, c.Err()
	}
	return s, nil
}

func (s *Scenario) learnNpcIDs() {
	if s.npcIDs = map[string]bool{schedule.Player: true}; s.schedules() != nil {
		for _, id := range s.content.Book().NpcIDs() {
			s.npcIDs[strings.ToLower(id)] = true
		}
	}
}

// Tests reports whether the scenario expects anything.
func (s *Scenario) Tests() bool { return len(s.Expect) > 0 }

// FirstSeed returns the seed that the file gives.
func (s *Scenario) FirstSeed() uint64 { return uint64(s.Seed) }

func (s *Scenario) check(log *diag.Log) {
	s.advise(log)
	if s.Has("DayLength") && s.DayLength < 0.001 {
		log.Error(diag.BadValue, s.Span("DayLength"), "DayLength must be above 0")
	}
	s.checkCast(log)
	s.checkPaths(log)
	s.checkTownsfolk(log)
	s.checkMonsters(log)
	for i := range s.Script {
		s.checkStep(&s.Script[i], log)
	}
	slices.SortStableFunc(s.Script, func(a, b step) int { return cmp.Compare(a.Second, b.Second) })
	for i := range s.Expect {
		s.checkExpectation(&s.Expect[i], log, false)
	}
}

func (s *Scenario) checkCast(log *diag.Log) {
	taken, total := map[string]diag.Span{}, 0
	claim := func(name string, at diag.Span) {
		if first, twice := taken[strings.ToLower(name)]; twice && name != "" {
			log.Error(diag.DuplicateID, at, "two entries are called %q", name).Help("give each its own Name").Note(first, "here is the other")
		} else if strings.ContainsAny(name, "#*?") {
			log.Error(diag.BadValue, at, "a Name cannot have #, * or ? in it")
		}
		taken[strings.ToLower(name)] = at
	}
	for i := range s.NPCs {
		n := &s.NPCs[i]
		claim(n.Name, n.Span("Name"))
		if total <= world.MaxNPCs && total+n.most() > world.MaxNPCs {
			log.Error(diag.Limit, n.Span("Count"), "the scenario passes the limit of 5,000,000 NPCs in a world")
		}
		total += n.most()
	}
	for _, p := range s.Players {
		if claim(p.Name, p.Span("Name")); p.Name == "" && p.Has("Name") {
			log.Error(diag.BadValue, p.Span("Name"), "Name must not be empty")
		}
		if p.Bot != nil {
			s.checkBot(p.Bot, log)
		}
	}
}
