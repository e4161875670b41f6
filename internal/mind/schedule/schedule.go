package schedule

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// What a schedule has unless it says.
const (
	DefaultWalkSpeed   = 3
	DefaultRoleMinutes = 120
	FallbackID         = "block.idle"
)

// The limits of a schedule.
const (
	MaxBlocks = 4096 // its rules' included
	MaxRules  = 512
)

// Schedule is the days of one NPC. It never changes.
type Schedule struct {
	ID, NpcID string
	Book      *Book
	FullDay   bool    // every day must be covered once
	WalkSpeed float64 // blocks a second
	Blocks    []Block
	// Rules are in the order in which they are applied. The social rules of others that name its NPC are among them.
	Rules         []*Rule
	Interruptions []Interruption
	// Fallback fills the gaps. Unless HasFallback, the file gives none, and it is to idle.
	Fallback    Block
	HasFallback bool
	// Locations are all that it can lead to. They lie on one map.
	Locations []*Location

	Role        jsondoc.Name
	YieldStates []jsondoc.Name // those of the role in which the schedule has the body
	RoleMinutes float64        // after which the role is sent back to the first of them

	Source jsondoc.Source
	Listed bool // its file has a list of short ones
	Own    bool // it is of a pack, and not of a base
	Broken bool // it, or something that it needs, has an error. Only ID, NpcID and Source can be relied on

	key, npcKey string
	ranks       map[*Location]int // its turn among those who come there
	needs       []*diag.File      // other files whose errors break it
}

// Keys returns the ScheduleId and the NpcId in lower case.
func (s *Schedule) Keys() (id, npc string) { return s.key, s.npcKey }

// Ground returns the survey of the schedule's map.
func (s *Schedule) Ground() *Survey { return s.Locations[0].Ground }

// Turn returns which of a location's spots an NPC prefers. It is the same on every day.
func (s *Schedule) Turn(l *Location, copy uint32) int { return s.ranks[l] + int(copy)*max(l.users, 1) }

// Animation picks one of a block's animations for the day, or returns "".
func (s *Schedule) Animation(b *Block, c *Circumstances) string {
	if len(b.Animations) == 0 {
		return ""
	}
	dice := c.dice(digest(s.npcKey, " ", b.ID), c.Copy)
	return b.Animations[dice.Intn(len(b.Animations))]
}

type scheduleFile struct {
	jsondoc.Source
	ScheduleId              jsondoc.Name `check:"required" defines:"schedule" doc:"Starts with schedule. A later pack's schedule with the same id replaces it whole."`
	NpcId                   jsondoc.Name `check:"required" defines:"npc" doc:"Starts with npc. Social rules, friendships and quests name the NPC by it."`
	BRequireFullDayCoverage bool         `key:"bRequireFullDayCoverage" doc:"On every day, each minute must have exactly one block."`
	WalkSpeed               float64      `check:"min=0.1,max=1000" doc:"Blocks a second. Default: 3."`
	Blocks                  []blockFile  `check:"required" doc:"The ordinary day."`
	Fallback                *struct {
		BlockId jsondoc.Name `defines:"block" doc:"Starts with block. Default: block.idle."`
		doingFile
	} `doc:"What fills the gaps. Default: the NPC idles where it was."`
	asidesFile
}

// asidesFile is the keys of a schedule beside its ordinary day.
type asidesFile struct {
	DayPatterns   []ruleFile         `doc:"Rules of which the first that applies changes the day."`
	Variations    []ruleFile         `doc:"Rules that change the day by chance."`
	WeatherRules  []ruleFile         `doc:"Rules that change the day in some weathers."`
	SocialRules   []socialFile       `doc:"Meetings, each of which adds a block to the day of all who take part."`
	Interruptions []interruptionFile `doc:"What it means for this NPC when the host interrupts it."`
	Friends       levels             `doc:"Where its friendships start, by NpcId. Any other starts at 0."`
	Role          jsondoc.Name       `refers:"role" doc:"The role whose body and behaviour the NPC has too."`
	YieldStates   names              `doc:"The role's states in which the schedule moves the body. Default: the one that it starts in, and Idle."`
	RoleMinutes   float64            `check:"above=0,max=43200" doc:"The game minutes after which the role is put back in the first of YieldStates. Default: 120."`
}

func (f *scheduleFile) withinLimits(log *diag.Log) bool {
	rules, blocks := slices.Concat(f.DayPatterns, f.Variations, f.WeatherRules), len(f.Blocks)+len(f.Interruptions)
	for i := range rules {
		blocks += len(rules[i].Blocks) + len(rules[i].Suppress)
	}
	within := blocks <= MaxBlocks && len(rules)+len(f.SocialRules) <= MaxRules
	if !within {
		log.Error(diag.Limit, f.Span("ScheduleId"), "a schedule has at most %d blocks, those of its rules included, and %d rules", MaxBlocks, MaxRules)
	}
	return within
}

// readSchedule fills a schedule, once every location and NpcId is known.
func (r *reader) readSchedule(d *draft, s *Schedule) {
	f := &d.scheduleFile
	r.spellings, r.seen, r.unnamed = map[string]string{}, map[[2]string]diag.Span{}, f.Blocks == nil
	for _, key := range []string{"Blocks", "DayPatterns", "Variations", "WeatherRules", "Replaces"} {
		r.unnamed = r.unnamed || r.misspelt(f.Source, key)
	}
	checkID(f.ScheduleId, "ScheduleId", SchedulePrefix, r.log)
	checkID(f.NpcId, "NpcId", NpcPrefix, r.log)
	s.FullDay, s.WalkSpeed = f.BRequireFullDayCoverage, cmp.Or(f.WalkSpeed, DefaultWalkSpeed)
	s.Role, s.YieldStates, s.RoleMinutes = f.Role, f.YieldStates, cmp.Or(f.RoleMinutes, DefaultRoleMinutes)
	if f.Role.Span.File != nil && f.Role.Text == "" {
		r.log.Error(diag.BadValue, f.Role.Span, "Role must not be empty")
	}
	for _, key := range []string{"YieldStates", "RoleMinutes"} {
		if f.Has(key) && r.lacks(f.Source, "Role") {
			r.log.Error(diag.IgnoredKey, f.Span(key), `%s needs a "Role"`, key)
		}
	}
	if d.lite != nil {
		s.Blocks = []Block{r.strollBlock(d)}
	}
	var ids []jsondoc.Name
	for i := range f.Blocks {
		entry := &f.Blocks[i]
		r.once("block", entry.BlockId)
		s.Blocks, ids = append(s.Blocks, r.readBlock(entry)), append(ids, entry.BlockId)
		r.requireWhole(entry, &s.Blocks[i])
	}
	checkOrdering(ids, r.log)
	r.readRules(f.DayPatterns, s, DayPattern)
	r.readRules(f.Variations, s, Variation)
	r.readRules(f.WeatherRules, s, WeatherRule)
	for i := range f.SocialRules {
		s.Rules = append(s.Rules, r.readSocial(&f.SocialRules[i], s))
	}
	for i := range f.Interruptions {
		s.Interruptions = append(s.Interruptions, r.readInterruption(&f.Interruptions[i]))
	}
	r.addCommonInterruptions(s)
	id := FallbackID
	if s.HasFallback = f.Fallback != nil; s.HasFallback {
		checkID(f.Fallback.BlockId, "BlockId", BlockPrefix, r.log)
		r.once("block", f.Fallback.BlockId)
		s.Fallback, id = r.readDoing(&f.Fallback.doingFile), cmp.Or(f.Fallback.BlockId.Text, id)
	}
	s.Fallback.ID = r.spell(id)
	r.fillActivity(&s.Fallback, idling)
	r.readFriends(f, s)
}

func (r *reader) readFriends(f *scheduleFile, s *Schedule) {
	for _, l := range f.Friends {
		pair := r.pair(s, l.with)
		if first, given := r.friends[pair]; given && first.value != l.value {
			r.log.Error(diag.BrokenRule, l.with.Span, "a friendship is the same both ways, and this one is %v here and %v there", l.value, first.value).
				Note(first.with.Span, "there")
		}
		r.friends[pair], r.book.friendships[pair] = l, l.value
	}
}

// once reports an id that one schedule has twice.
func (r *reader) once(noun string, id jsondoc.Name) {
	key := [2]string{noun, fold(id.Text)}
	if first, twice := r.seen[key]; twice && id.Span.File != nil {
		r.log.Error(diag.DuplicateID, id.Span, "there is another %s with the id %s", noun, id.Text).Note(first, "here it is")
	}
	r.seen[key] = id.Span
}
