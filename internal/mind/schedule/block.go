package schedule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// MaxPriority is the highest priority. The lowest is 0.
const MaxPriority = 1_000_000

// Block is a stretch of the day, with what is done then, and where.
type Block struct {
	ID string
	Activity
	Location   *Location // nil only for a fallback or an interruption, which then stays where it is
	Start, End int       // minutes after midnight; it is overnight if End is the lower
	Priority   int
	// LeaveEarly has the NPC set off in time to be there at Start. Without it, it sets off at Start.
	LeaveEarly bool
	// SuppressCommands has the schedule leave the NPC alone, from when it is there until End.
	SuppressCommands bool
	Dialogue         string         // the key of a line, for the host
	Source           jsondoc.Source // of the last entry that changed it

	folded string // the ID, for patterns
}

// Length returns the minutes that the block lasts.
func (b *Block) Length() int {
	if b.End-b.Start == DayMinutes {
		return DayMinutes
	}
	return modulo(b.End-b.Start, DayMinutes)
}

// Covers reports whether the block lasts through a minute after midnight.
func (b *Block) Covers(minute int) bool { return modulo(minute-b.Start, DayMinutes) < b.Length() }

// doingFile is the keys that say what is done, and where.
type doingFile struct {
	jsondoc.Source
	Activity jsondoc.Name `refers:"activity" as:"activity" doc:"What is done. It supplies the type, the tags and the priority."`
	activityFile
	LocationId jsondoc.Name `refers:"location" doc:"Where it is done."`
	Dialogue   string       `refers:"dialogue" doc:"A dialogue to say in place of the greeting, or else a key for the host."`
}

type timesFile struct {
	StartTime  TimeOfDay `doc:"The time of day of its first minute."`
	EndTime    TimeOfDay `doc:"The time of day at which it is over. One before StartTime makes it overnight."`
	LeaveEarly *bool     `doc:"The NPC sets off in time to be there at StartTime. Default: true."`
}

type blockFile struct {
	BlockId jsondoc.Name `check:"required" defines:"block" doc:"Starts with block. Saves keep it, so name what the block is."`
	doingFile
	timesFile
	Priority *int `check:"min=0,max=1000000" doc:"Of two blocks that overlap, the higher wins. Default: 0."`
}

// readDoing fills a block with what the keys give.
func (r *reader) readDoing(f *doingFile) (b Block) {
	if f.Activity.Span.File != nil {
		key := foldActivity(f.Activity.Text)
		if known := r.activities[key]; known != nil {
			b.Activity = *known
			r.needActivity(key)
		} else if r.need(r.lostActivities...); r.lostActivities == nil {
			r.suggestActivity(r.log.Error(diag.MissingReference, f.Activity.Span, "there is no activity %q", f.Activity.Text).
				Help("define it in the Activities folder, or use %s", r.activityChoices()), f.Activity.Text)
		}
	}
	r.needActivity(foldActivity(f.ActivityType.Text))
	own := r.readActivity(&f.activityFile)
	b.overlay(&own)
	b.Location, b.Dialogue, b.Source = r.location(f.LocationId), f.Dialogue, f.Source
	return b
}

func (r *reader) needActivity(key string) {
	if file := r.brokenActivities[key]; file != nil {
		r.need(file)
	}
}

func (r *reader) readBlock(f *blockFile) Block {
	checkID(f.BlockId, "BlockId", BlockPrefix, r.log)
	r.unnamed = r.unnamed || f.BlockId.Text == ""
	CheckRange("block", &f.StartTime, &f.EndTime, r.log)
	b := r.readDoing(&f.doingFile)
	b.ID, b.Start, b.End = r.spell(f.BlockId.Text), f.StartTime.minute%DayMinutes, f.EndTime.minute
	b.folded = fold(b.ID)
	b.Priority, b.LeaveEarly = *cmp.Or(f.Priority, new(0)), *cmp.Or(f.LeaveEarly, new(true))
	return b
}

// spell returns a block's id as the schedule first wrote it, so that ids can be compared as they are.
func (r *reader) spell(id string) string {
	if r.spellings[fold(id)] == "" {
		r.spellings[fold(id)] = id
	}
	return r.spellings[fold(id)]
}

// requireWhole reports what a block lacks that changes no other.
func (r *reader) requireWhole(f *blockFile, b *Block) {
	lacking := r.lacking(f.Source, "LocationId", "StartTime", "EndTime")
	var supplied []string
	if r.lacks(f.Source, "Activity") {
		supplied = r.lacking(f.Source, "ActivityType", "ActivityTag", "BehaviorTag", "InteractionTag", "Priority")
	}
	if lacking = append(lacking, supplied...); lacking != nil {
		d := r.log.Error(diag.MissingAttribute, f.Span("BlockId"), "%s needs %s", cmp.Or(f.BlockId.Text, "the block"), strings.Join(lacking, ", "))
		if supplied != nil {
			d.Help(`an activity supplies the type, the tags and the priority, as in "Activity": "Work"`)
		}
	}
	r.requireAnimation(b)
}

func (r *reader) requireAnimation(b *Block) {
	if r.brokenActivities[foldActivity(b.Name)] != nil || r.misspelt(b.Source, "Animation") {
		return
	}
	if len(b.Animations) == 0 && slices.ContainsFunc(b.Steps, func(s Step) bool { return s.Do == Animate && s.Animation == "" }) {
		r.log.Error(diag.MissingAttribute, b.Source.Span("Activity"), `this activity plays an animation, so it needs "Animation"`)
	}
}

// Change is one of a rule's blocks.
type Change struct {
	Block // as far as the rule gives it
	// Target is the id of the block that it changes, wherever the day has that. If it is "", the block is added.
	Target string

	start, end, priority, leaveEarly bool // which of those it gives
	putsBack                         int  // which block of the ordinary day, counting from 1; or 0
}

func (c *Change) apply(b *Block) {
	b.overlay(&c.Activity)
	b.ID, b.Location, b.Dialogue, b.Source = c.ID, cmp.Or(c.Location, b.Location), cmp.Or(c.Dialogue, b.Dialogue), c.Source
	if b.folded = c.folded; c.start {
		b.Start = c.Start
	}
	if c.end {
		b.End = c.End
	}
	if c.priority {
		b.Priority = c.Priority
	}
	if c.leaveEarly {
		b.LeaveEarly = c.LeaveEarly
	}
}
