package schedule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// StrollID is the id of the one block of a short schedule.
const StrollID = BlockPrefix + "stroll"

// liteFile is a short schedule. It stands for one that idles all day at a location with a stroll.
type liteFile struct {
	jsondoc.Source
	NpcId jsondoc.Name `check:"required" defines:"npc" doc:"Starts with npc. Social rules, friendships and quests name the NPC by it."`
	strollFile
	whereFile
	ScheduleId jsondoc.Name              `defines:"schedule" doc:"Default: schedule. and the rest of the NpcId."`
	WalkSpeed  float64                   `check:"min=0.1,max=1000" doc:"Blocks a second. Default: 3."`
	Animation  jsondoc.OneOrMore[string] `doc:"A name for the host, or a list from which the day's seed picks one."`
	Dialogue   string                    `refers:"dialogue" doc:"A dialogue to say in place of the greeting, or else a key for the host."`
	asidesFile
}

// draft is a schedule as it was decoded.
type draft struct {
	scheduleFile
	decoded
	pack *pack.Pack

	lite   *liteFile
	stroll *Location // of a short one
}

type liteList struct {
	whereFile
	Npcs []*jsondoc.Value `check:"required" as:"short schedule" doc:"Short schedules: each is an NpcId with Spots or a Loop."`
}

// drafts decodes a file of the Schedules folder: one schedule, or a list of short ones.
func (r *reader) drafts(root *jsondoc.Value, from *pack.Pack) (list []*draft) {
	if root.Kind != jsondoc.Object || !slices.ContainsFunc(root.Items, func(m jsondoc.Value) bool { return strings.EqualFold(m.Key, "Npcs") }) {
		if isStroll(root, "Blocks") {
			return []*draft{r.liteDraft(root, whereFile{}, from)}
		}
		d := &draft{pack: from}
		d.decoded = r.decode(root, &d.scheduleFile)
		return []*draft{d}
	}
	var file liteList
	if !r.decode(root, &file).sound {
		r.lostSchedules = append(r.lostSchedules, root.Span.File)
		return nil
	}
	for _, v := range file.Npcs {
		list = append(list, r.liteDraft(v.Called("an entry of Npcs"), file.whereFile, from))
	}
	return list
}

func (r *reader) liteDraft(v *jsondoc.Value, shared whereFile, from *pack.Pack) *draft {
	f := new(liteFile)
	d := &draft{decoded: r.decode(v, f), pack: from, lite: f}
	for _, slip := range d.slips {
		if strings.EqualFold(slip.Span.File.Text[slip.Span.Start:slip.Span.End], `"Blocks"`) {
			slip.Help("a schedule with Blocks strolls at a location: give the spots a LocationId in the Locations folder")
		}
	}
	f.whereFile, f.Speed = f.within(shared), cmp.Or(f.Speed, f.WalkSpeed)
	d.scheduleFile = scheduleFile{Source: f.Source, ScheduleId: f.ScheduleId, NpcId: f.NpcId,
		WalkSpeed: cmp.Or(f.WalkSpeed, max(f.Speed, DefaultWalkSpeed)), Blocks: []blockFile{}, asidesFile: f.asidesFile}
	if !f.Has("ScheduleId") && f.NpcId.Text != "" {
		d.ScheduleId.Text = SchedulePrefix + withoutPrefix(f.NpcId.Text, NpcPrefix) // with no span, so a bad NpcId is one fault
	}
	return d
}

func withoutPrefix(id, prefix string) string {
	if len(id) > len(prefix) && strings.EqualFold(id[:len(prefix)], prefix) {
		return id[len(prefix):]
	}
	return id
}

// name returns the ScheduleId, with the text that it comes from.
func (d *draft) name() jsondoc.Name {
	return jsondoc.Name{Text: d.ScheduleId.Text, Span: cmp.Or(d.ScheduleId.Span, d.NpcId.Span)}
}

// addOwnStroll gives a short schedule its location.
func (r *reader) addOwnStroll(d *draft) {
	id := d.name()
	id.Text = LocationPrefix + withoutPrefix(id.Text, SchedulePrefix) + ".stroll"
	d.stroll = r.addStroll(id, d.Source, unlaid{strollFile: d.lite.strollFile, where: d.lite.whereFile, pack: d.pack}, d.sound)
}

// strollBlock returns the one block of a short schedule.
func (r *reader) strollBlock(d *draft) Block {
	b := Block{ID: r.spell(StrollID), Activity: *idling, Location: d.stroll, End: DayMinutes, LeaveEarly: true, Dialogue: d.lite.Dialogue, Source: d.Source, folded: StrollID}
	if b.Animations = d.lite.Animation; d.stroll != nil {
		r.needLocation(d.stroll)
	}
	return b
}
