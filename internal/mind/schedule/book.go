// Package schedule reads daily schedules, and says what is due when.
//
// What is due is a pure function of a [Schedule], the [Circumstances] and the
// time. So it is the same for an NPC that has walked all day, one that was just
// loaded, and one that is far away and only asked about.
//
// [Read] gives the [Book]. [Schedule.Choose] picks a day's rules, [Schedule.Lay]
// makes a [Plan] of them, and an [Agenda] adds the ways between its places.
// Package town runs that in a world, and package audit checks it on every day.
package schedule

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

// The folders of a pack that hold what schedules need.
const (
	SchedulesFolder     = "Schedules"
	LocationsFolder     = "Locations"
	ActivitiesFolder    = "Activities"
	InterruptionsFolder = "Interruptions"
)

// Book is the schedules of some packs, with their locations and calendar. It never changes.
type Book struct {
	Calendar  *Calendar
	Schedules []*Schedule // by id; broken ones too
	Locations []*Location // by id
	Files     int         // of the packs, and not of their bases

	schedules   map[string]*Schedule
	byNpc       map[string][]*Schedule
	locations   map[string]*Location
	activities  map[string]*Activity
	friendships map[Pair]float64
	faults      diag.Log // those of the bases too
}

// Schedule returns the schedule with an id, or nil.
func (b *Book) Schedule(id string) *Schedule { return b.schedules[fold(id)] }

// OfNpc returns the schedules with an NpcId.
func (b *Book) OfNpc(id string) []*Schedule { return b.byNpc[fold(id)] }

// Location returns the location with an id, or nil.
func (b *Book) Location(id string) *Location {
	if l := b.locations[fold(id)]; l != nil && !l.broken {
		return l
	}
	return nil
}

// Activity returns the activity with a name, or nil.
func (b *Book) Activity(name string) *Activity { return b.activities[foldActivity(name)] }

// Activities returns every activity, by name.
func (b *Book) Activities() (list []*Activity) {
	for _, key := range slices.Sorted(maps.Keys(b.activities)) {
		list = append(list, b.activities[key])
	}
	return list
}

func each[T any](list []*T, text func(*T) string) (texts []string) {
	for _, entry := range list {
		texts = append(texts, text(entry))
	}
	return texts
}

// ScheduleIDs lists the schedules' ids.
func (b *Book) ScheduleIDs() []string {
	return each(b.Schedules, func(s *Schedule) string { return s.ID })
}

// NpcIDs lists the NpcId of each schedule.
func (b *Book) NpcIDs() []string {
	return each(b.Schedules, func(s *Schedule) string { return s.NpcID })
}

// LocationIDs lists the locations' ids.
func (b *Book) LocationIDs() []string {
	return each(b.Locations, func(l *Location) string { return l.ID })
}

// Sources is what a book is read from.
type Sources struct {
	Packs    []*pack.Pack // later ones over earlier ones
	Calendar *Calendar
	// Map returns a map's terrain. If it cannot, it has reported why.
	Map func(id jsondoc.Name) (*terrain.Terrain, bool)
	// Role reports whether a schedule's role compiles, and has its YieldStates.
	Role func(*Schedule) bool
}

type reader struct {
	Sources
	book *Book
	log  *diag.Log

	activities       map[string]*Activity
	activityNames    []string
	brokenActivities map[string]*diag.File
	common           []*interruptionFile // the interruptions that every schedule has
	strolls          []unlaid
	surveys          map[string]*Survey
	claims           map[[2]string]claim
	friends          map[Pair]level
	// Files that could not be read. An id that is missing may be in one of them.
	lostLocations, lostActivities, lostSchedules []*diag.File
	comparisons                                  int

	// Of the schedule being read.
	schedule  *Schedule
	file      decoded
	unnamed   bool // a block's id was not read, so one that is missing may be that
	spellings map[string]string
	seen      map[[2]string]diag.Span
}

// Read reads every schedule, location and activity, and reports the faults that show without going through the calendar.
func Read(from Sources, shown *diag.Log) *Book {
	b := &Book{Calendar: from.Calendar, schedules: map[string]*Schedule{}, byNpc: map[string][]*Schedule{},
		locations: map[string]*Location{}, activities: map[string]*Activity{}, friendships: map[Pair]float64{}}
	log := &b.faults
	r := &reader{Sources: from, book: b, log: log, activities: b.activities, brokenActivities: map[string]*diag.File{},
		surveys: map[string]*Survey{}, claims: map[[2]string]claim{}, friends: map[Pair]level{}}
	for _, a := range standardActivities {
		r.activities[fold(a.Name)], r.activityNames = a, append(r.activityNames, a.Name)
	}
	r.eachFile(ActivitiesFolder, r.readActivities)
	r.eachFile(LocationsFolder, r.readLocations)
	r.eachFile(InterruptionsFolder, r.readCommonInterruptions)
	drafts := map[*Schedule]*draft{}
	var nameless []*Schedule
	r.eachFile(SchedulesFolder, func(entry pack.Entry) {
		root, lost := r.read(entry)
		if r.lostSchedules = append(r.lostSchedules, lost...); root == nil {
			return
		}
		for _, f := range r.drafts(root, entry.Pack) {
			if f.ScheduleId.Text == "" || f.NpcId.Text == "" {
				r.lostSchedules = append(r.lostSchedules, root.Span.File)
			}
			s := &Schedule{Book: b, Own: !entry.Pack.Base, Listed: f.Span("") != root.Span, ID: f.ScheduleId.Text, NpcID: f.NpcId.Text, key: fold(f.ScheduleId.Text), npcKey: fold(f.NpcId.Text), Source: f.Source}
			if drafts[s] = f; s.ID == "" {
				nameless = append(nameless, s)
				continue
			}
			r.claim("schedule", f.name(), entry.Pack)
			b.schedules[s.key] = s
		}
	})
	for _, key := range slices.Sorted(maps.Keys(b.schedules)) {
		s := b.schedules[key]
		if b.Schedules, b.byNpc[s.npcKey] = append(b.Schedules, s), append(b.byNpc[s.npcKey], s); drafts[s].lite != nil {
			r.addOwnStroll(drafts[s])
		}
	}
	if b.number(); r.strolls != nil { // first for the names that a slip is held against
		r.layStrolls()
		b.number()
	}
	for _, s := range slices.Concat(b.Schedules, nameless) {
		before, f, sound := log.Raised(), drafts[s], drafts[s].sound
		if r.schedule, r.file = s, f.decoded; f.withinLimits(log) {
			r.readSchedule(f, s)
			sound = (s.Role.Text == "" || r.Role(s)) && sound
		}
		s.Broken = !sound || s.needs != nil || log.Raised() > before
	}
	r.link()
	b.report(shown)
	return b
}

func (b *Book) number() {
	b.Locations = nil
	for i, key := range slices.Sorted(maps.Keys(b.locations)) {
		b.Locations, b.locations[key].Number = append(b.Locations, b.locations[key]), int32(i)
	}
}

func (r *reader) eachFile(folder string, read func(pack.Entry)) {
	for _, p := range r.Packs {
		for _, entry := range p.List(folder) {
			if strings.HasPrefix(entry.ID, "!") {
				continue
			}
			if read(entry); !p.Base {
				r.book.Files++
			}
		}
	}
}

type claim struct {
	at   diag.Span
	pack *pack.Pack
}

// claim notes who defines an id. The later one wins.
func (r *reader) claim(noun string, id jsondoc.Name, p *pack.Pack) {
	key := [2]string{noun, fold(id.Text)}
	if first, taken := r.claims[key]; taken {
		pack.ReportClash(r.log, noun, jsondoc.Name{Span: first.at}, id, first.pack == p)
	}
	r.claims[key] = claim{id.Span, p}
}
