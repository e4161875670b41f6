package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// society is what a scenario says about the world of its townsfolk, at the start.
type society struct {
	Date        jsondoc.Name              `as:"day" doc:"Such as Autumn 14. Default: the first day."`
	Facts       jsondoc.OneOrMore[string] `doc:"Names that hold, for schedules' rules."`
	Friendships []friendship              `doc:"For schedules' rules."`

	day int
}

type friendship struct {
	Between [2]jsondoc.Name `check:"required" refers:"cast,npc" doc:"Two names or NpcIds, or player."`
	Level   float64         `check:"required" doc:"How good friends they are."`
}

// orderKeys are those of a step that only townsfolk's verbs take.
type orderKeys struct {
	Interruption     jsondoc.Name    `refers:"interruption" doc:"Its id."`
	Priority         *int            `check:"min=0,max=1000000" doc:"Default: as the schedule declares, else 100."`
	Minutes          float64         `check:"above=0,max=43200" doc:"Of game time. Default: as the schedule declares, else 60."`
	Resume           *bool           `doc:"The interrupted block goes on afterwards."`
	Location         string          `refers:"location" doc:"Where it goes meanwhile."`
	Activity         string          `as:"activity" refers:"activity" doc:"What it does there."`
	Animation        string          `doc:"And the clip that it plays."`
	SuppressCommands bool            `doc:"It is left to the host, once it is there."`
	Fact             string          `doc:"The fact's name."`
	Between          [2]jsondoc.Name `refers:"cast,npc" doc:"Two names or NpcIds, or player."`

	date  jsondoc.Name
	day   int
	level float64
}

const orderKeyNames = "Interruption Priority Minutes Resume Location Activity Animation SuppressCommands Fact Between"

func (k *orderKeys) order() town.Order {
	return town.Order{ID: k.Interruption.Text, Priority: k.Priority, Minutes: k.Minutes, Resume: k.Resume,
		Location: k.Location, Activity: k.Activity, Animation: k.Animation, SuppressCommands: k.SuppressCommands}
}

var townVerbs = []*verb{
	{name: "SetDate", needs: "To", to: func(s *step) any { return &s.date },
		check: func(s *Scenario, st *step, log *diag.Log) { st.day = s.readDate(st.date, log) },
		input: func(s *step, _ *world.Body, _ world.ID) world.Input { return world.SetDay{Day: s.day} },
		words: func(s *step) string { return "the date is set to " + s.date.Text }},
	{name: "SetFact", needs: "Fact", may: "To", to: toTruth,
		check: func(s *Scenario, st *step, log *diag.Log) { s.checkFact(st.Fact, st.Span("Fact"), log) },
		act:   func(s *step, w *engine.World) error { return w.Feed(engine.SetFact{Fact: s.Fact, On: s.on()}) },
		words: func(s *step) string { return s.Fact + s.either(" holds", " no longer holds") }},
	{name: "SetFriendship", needs: "Between To", to: func(s *step) any { return &s.level },
		check: func(s *Scenario, st *step, log *diag.Log) { s.readPair(&st.Between, log) },
		act: func(s *step, w *engine.World) error {
			return w.Feed(engine.SetFriendship{A: s.Between[0].Text, B: s.Between[1].Text, Level: s.level})
		},
		words: func(s *step) string {
			return fmt.Sprintf("the friendship of %s and %s is %s", s.Between[0].Text, s.Between[1].Text, prose.Round(s.level, 1))
		}},
	{name: "Interrupt", needs: "Who Interruption", may: "Priority Minutes Resume Location Activity Animation SuppressCommands",
		check: (*Scenario).checkInterrupt,
		instruct: func(s *step, w *engine.World, who world.ID) error {
			return w.Feed(engine.Interrupt{Who: who, Order: s.order()})
		},
		words: func(s *step) string { return "is sent " + s.Interruption.Text }},
	{name: "EndInterruption", needs: "Who", may: "Interruption",
		check: func(s *Scenario, st *step, log *diag.Log) { s.checkInterruption(st.Interruption, log) },
		instruct: func(s *step, w *engine.World, who world.ID) error {
			return w.Feed(engine.EndInterruption{Who: who, Interruption: s.Interruption.Text})
		},
		words: func(s *step) string { return "is let off " + cmp.Or(s.Interruption.Text, "its interruption") }},
	switches("SuppressCommands", "has its commands suppressed", "takes commands again", func(w *engine.World, who world.ID, on bool) error {
		return w.Feed(engine.SuppressCommands{Who: who, On: on})
	}),
	switches("DryRun", "begins a dry run", "ends its dry run", func(w *engine.World, who world.ID, on bool) error { return w.Feed(engine.DryRun{Who: who, On: on}) }),
	switches("Watch", "is watched", "is no longer watched", func(w *engine.World, who world.ID, on bool) error { return w.Apply(world.Watch{Who: who, On: on}) }),
}

func switches(name, on, off string, set func(*engine.World, world.ID, bool) error) *verb {
	return &verb{name: name, needs: "Who", may: "To", to: toTruth, words: func(s *step) string { return s.either(on, off) },
		instruct: func(s *step, w *engine.World, who world.ID) error { return set(w, who, s.on()) }}
}

// shortName returns "asha" for "npc.merchant.asha".
func shortName(s *schedule.Schedule) string {
	return cmp.Or(s.NpcID[strings.LastIndex(s.NpcID, ".")+1:], s.NpcID)
}

func (n npc) isPattern() bool { return strings.ContainsAny(n.Schedule.Text, "*?") }

// expandSchedules makes an entry for each schedule that a pattern fits, but for those that have one of their own.
func (s *Scenario) expandSchedules(book *schedule.Book, log *diag.Log) {
	taken := map[string]bool{}
	for _, n := range s.NPCs {
		if n.Second == nil { // how a run begins does not depend on who comes later
			taken[strings.ToLower(n.Name)], taken[strings.ToLower(n.Schedule.Text)] = true, true
		}
	}
	var entries []npc
	for _, n := range s.NPCs {
		if !n.isPattern() {
			entries = append(entries, n)
			continue
		}
		if n.Has("Name") {
			log.Error(diag.IgnoredKey, n.Span("Name"), "the NPCs of several schedules are named after their NpcIds")
		}
		checkFits(n.Schedule, "no schedule fits", book.ScheduleIDs(), log)
		for _, each := range book.Schedules {
			if id, npcID := each.Keys(); fits(id, n.Schedule.Text) && !taken[id] && !taken[npcID] {
				entry := n
				if entry.Name, entry.Schedule.Text = shortName(each), each.ID; taken[strings.ToLower(entry.Name)] {
					entry.Name = each.ID
				}
				entries, taken[id], taken[strings.ToLower(entry.Name)] = append(entries, entry), true, true
			}
		}
	}
	s.NPCs = entries
}

// linkSchedule finds an entry's schedule, and its role if it has one.
func (s *Scenario) linkSchedule(n *npc) (err error) {
	if n.schedule, err = s.content.Schedule(n.Schedule); err != nil {
		n.Name = cmp.Or(n.Name, n.Schedule.Text)
		return err
	}
	n.Name = cmp.Or(n.Name, shortName(n.schedule))
	if role := cmp.Or(n.Role, n.schedule.Role); role.Text != "" {
		n.party, err = engine.Gather(s.content, role, jsondoc.Name{})
	}
	return err
}

func (s *Scenario) checkTownsfolk(log *diag.Log) {
	s.day = s.readDate(s.Date, log)
	for i := range s.Friendships {
		s.readPair(&s.Friendships[i].Between, log)
	}
	for _, fact := range s.Facts {
		s.checkFact(fact, s.Span("Facts"), log)
	}
	var ground *schedule.Survey
	for i := range s.NPCs {
		n := &s.NPCs[i]
		switch {
		case !n.Has("Role") && !n.Has("Schedule") && !n.Has("Monster"):
			log.Error(diag.MissingAttribute, n.Span(""), `an entry of NPCs needs "Role", "Schedule" or "Monster"`)
		case !n.Has("Schedule") && (n.Has("Watched") || n.Has("DryRun")):
			log.Error(diag.IgnoredKey, n.Span(""), `Watched and DryRun need a "Schedule"`)
		case n.Has("Schedule") && n.Has("Flock"):
			log.Error(diag.IgnoredKey, n.Span("Flock"), "an NPC with a schedule brings no flock")
		case n.schedule != nil && n.schedule.Locations[0].Map != "" && !strings.EqualFold(n.schedule.Locations[0].Map, s.Map.Text):
			log.Error(diag.NoWay, n.Schedule.Span, "this schedule's locations lie on the map %s, and the scenario plays on %s",
				n.schedule.Locations[0].Map, schedule.MapWords(s.Map.Text)).Help(`add "Map": %q`, n.schedule.Locations[0].Map)
		case n.schedule != nil:
			ground = s.checkWalks(n, ground, log)
		}
		if n.Has("Schedule") && n.Has("Spread") && !n.Has("At") {
			log.Warn(diag.IgnoredKey, n.Span("Spread"), `Spread needs "At" here: without that, the NPCs start where their schedule has them`)
		}
	}
}

// checkWalks tries a schedule on what the scenario changes: a map that its locations do not name, and the length of the day.
// It returns the survey of that map, if it has made one.
func (s *Scenario) checkWalks(n *npc, ground *schedule.Survey, log *diag.Log) *schedule.Survey {
	roads := schedule.Roads{Ground: n.schedule.Ground(), DayLength: cmp.Or(float64(s.DayLength), s.content.DayLength())}
	if s.terrain != nil && n.schedule.Locations[0].Map == "" {
		if ground == nil {
			ground = schedule.NewSurvey(s.terrain)
		}
		roads.Ground = ground
		for _, l := range n.schedule.Locations {
			if !ground.Stands(l.At) {
				log.Error(diag.NotWalkable, n.Schedule.Span, "nobody can stand at %s on the map %s", l.ID, s.Map.Text).
					Help(`give the location a "Map", and check tests it there`).Note(l.Source.Span("At"), "it lies here")
			}
		}
	}
	if roads.Ground == n.schedule.Ground() && roads.DayLength >= s.content.DayLength() || roads.DayLength < 0.001 {
		return ground
	}
	agenda := schedule.Agenda{Schedule: n.schedule}
	for _, w := range agenda.Walks(schedule.Circumstances{Day: s.day, Weather: s.Weather, Seed: s.FirstSeed()}, roads) {
		if w.Late() > 0 {
			log.Warn(diag.Late, n.Schedule.Span, "in this scenario the walk to %s takes %s of game time, so %s is late for %s, and skips the block before",
				w.To.ID, schedule.FormatMinutes(roads.Minutes(n.schedule, w.From, w.To)), n.Name, w.Block.ID).Help("raise DayLength or WalkSpeed")
			break
		}
	}
	return ground
}

func (s *Scenario) readDate(date jsondoc.Name, log *diag.Log) int {
	day, err := s.content.Calendar().ParseDate(date.Text)
	if err != nil && date.Span.File != nil {
		log.Error(diag.BadValue, date.Span, "%v", err)
	}
	return day
}

// schedulesOf returns those of everyone that a name means. It is not sure if one of them did not load.
func (s *Scenario) schedulesOf(name string) (list []*schedule.Schedule, sure bool) {
	npcs, players := s.meant(name)
	sure = len(npcs)+players > 0
	for _, n := range npcs {
		if sure = sure && n.Has("Schedule") == (n.schedule != nil); n.schedule != nil {
			list = append(list, n.schedule)
		}
	}
	return list, sure
}

// readPair turns the names of entries into NpcIds, and those of players into the player.
func (s *Scenario) readPair(pair *[2]jsondoc.Name, log *diag.Log) {
	for i, name := range pair {
		list, sure := s.schedulesOf(name.Text)
		_, players := s.meant(name.Text)
		switch {
		case name.Span.File == nil || s.npcIDs[strings.ToLower(name.Text)]:
		case len(list) == 1:
			pair[i].Text = list[0].NpcID
		case players > 0 && len(list) == 0:
			pair[i].Text = schedule.Player
		case sure || !slices.ContainsFunc(s.NPCs, func(n npc) bool { return n.Has("Schedule") && n.schedule == nil }):
			var known []string
			for _, n := range s.NPCs {
				if n.schedule != nil {
					known = append(known, n.Name, n.schedule.NpcID)
				}
			}
			log.Error(diag.BadValue, name.Span, "%q is not one NPC with a schedule, nor a player", name.Text).Suggest(name.Text, known)
		}
	}
}

func (s *Scenario) checkFact(fact string, at diag.Span, log *diag.Log) {
	list, sure := s.schedulesOf("*")
	var known []string
	for _, name := range s.quests.Names(quest.FactVar) {
		known = append(known, strings.ToLower(name))
	}
	var gather func(*schedule.Condition)
	gather = func(c *schedule.Condition) {
		known = append(known, c.Facts...)
		for i := range c.Unless {
			gather(&c.Unless[i])
		}
	}
	for _, each := range list {
		for _, rule := range each.Rules {
			gather(&rule.Condition)
		}
	}
	if sure && !slices.Contains(known, strings.ToLower(fact)) {
		log.Warn(diag.MatchesNothing, at, "no rule of the scenario's schedules tests the fact %q", fact).Suggest(fact, known)
	}
}

// checkHasSchedule refuses a step for townsfolk that names none.
func (s *Scenario) checkHasSchedule(st *step, log *diag.Log) {
	if list, sure := s.schedulesOf(st.Who.Text); sure && len(list) == 0 {
		log.Error(diag.BadValue, st.Who.Span, "%s is for NPCs with a schedule, and %s has none", st.verb.name, st.Who.Text)
	}
}

func (s *Scenario) checkInterrupt(st *step, log *diag.Log) {
	list, _ := s.schedulesOf(st.Who.Text)
	var declared []string
	for _, each := range list {
		if _, err := new(st.order()).Resolve(each); err != nil && st.Interruption.Span.File != nil {
			log.Error(diag.BadValue, st.Interruption.Span, "%v", err)
		}
		for _, in := range each.Interruptions {
			declared = append(declared, in.ID)
		}
	}
	id := st.Interruption.Text
	if closest := diag.Closest(id, declared); closest != "" && !prose.Has(declared, id) {
		log.Warn(diag.MatchesNothing, st.Interruption.Span, "no schedule declares %s, so the NPC only idles", id).Suggest(id, declared)
	}
}

// checkInterruption refuses an interruption that cannot happen in the scenario.
func (s *Scenario) checkInterruption(id jsondoc.Name, log *diag.Log) {
	known := []string{town.RoleInterruption, town.TalkInterruption}
	for _, st := range s.Script {
		if strings.EqualFold(st.Do.Text, "Interrupt") {
			known = append(known, st.Interruption.Text)
		}
	}
	checkFits(id, "the script sends no interruption", known, log)
}

func checkFits(name jsondoc.Name, problem string, known []string, log *diag.Log) {
	if name.Span.File != nil && !slices.ContainsFunc(known, func(k string) bool { return fits(k, name.Text) }) {
		log.Error(diag.BadValue, name.Span, "%s %q", problem, name.Text).Suggest(name.Text, known)
	}
}

// checkDay refuses a block, a location or a step that nobody meant by an expectation can have.
func (s *Scenario) checkDay(x *expectation, log *diag.Log) {
	s.checkInterruption(x.Interruption, log)
	if x.kind() == town.ActivityEvent {
		checkFits(x.Step, "there is no step", []string{"Work", "Sit", "Sleep", "Socialise", "Idle", "Animate", town.WaitForSeat, town.WaitForCompany}, log)
	}
	who := cmp.Or(x.Who.Text, "*")
	list, sure := s.schedulesOf(who)
	if !sure || x.kind() == world.BuildEvent {
		return
	}
	var ids, blocks, locations []string
	for _, each := range list {
		ids = append(ids, each.ID)
		for b := range each.EachBlock {
			blocks = append(blocks, b.ID)
		}
		for _, l := range each.Locations {
			locations = append(locations, l.ID)
		}
	}
	for _, st := range s.Script {
		blocks, locations = append(blocks, st.Interruption.Text), append(locations, st.Location)
	}
	who = strings.ReplaceAll(who, "*", "anyone")
	checkFits(x.Schedule, who+" has no schedule", ids, log)
	checkFits(x.Block, who+" has no block", blocks, log)
	checkFits(x.Location, who+" never goes to", locations, log)
}

// startSociety comes before anyone is spawned, since it decides where they start.
func (s *Scenario) startSociety(w *engine.World) error {
	err := w.Apply(world.SetDay{Day: s.day})
	for _, fact := range s.Facts {
		err = cmp.Or(err, town.SetFact(w.World, fact, true))
	}
	for _, f := range s.Friendships {
		err = cmp.Or(err, town.SetFriendship(w.World, s.content.Book(), f.Between[0].Text, f.Between[1].Text, f.Level))
	}
	return err
}

func (s *Scenario) schedules() (list []*schedule.Schedule) {
	for _, n := range s.NPCs {
		if n.schedule != nil {
			list = append(list, n.schedule)
		}
	}
	return list
}
