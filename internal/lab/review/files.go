package review

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/audit"
)

// readFiles hands each of the check's diagnostics to the lines that it bears on.
func (report *Report) readFiles(c *content.Content, everyone bool) {
	c.Book()
	ofBook := c.Diagnostics() // before the check adds those of creatures that no schedule needs
	c.Check()
	all, byFile := c.Diagnostics(), map[*diag.File][]int{}
	for i := range all {
		for _, at := range placesOf(&all[i]) {
			byFile[at.File] = append(byFile[at.File], i)
		}
	}
	placed, unexplained := map[Reason]bool{}, false
	var other []Reason
	for _, r := range report.Schedules {
		parts, explained := partsOf(r.schedule), false
		var near []int
		for _, file := range parts.files() {
			near = append(near, byFile[file]...)
		}
		slices.Sort(near)
		for _, i := range slices.Compact(near) {
			d := &all[i]
			lines, concerns := parts.linesOf(d)
			if explained = explained || concerns && d.Severity == diag.Error; concerns && lines == nil {
				other = append(other, reasonOf(d))
			}
			for _, line := range lines {
				if placed[reasonOf(d)] = true; d.Code == diag.Limit && d.Severity == diag.Warning {
					r.Lines[line].skip(d.Message)
				} else {
					r.Lines[line].Reasons = append(r.Lines[line].Reasons, reasonOf(d))
				}
			}
		}
		r.countFiles()
		unexplained = unexplained || r.schedule.Broken && (!explained || r.Lines[locations].Figures["bound"] < r.Lines[locations].Figures["references"])
	}
	// A schedule may be broken by its role, its map, an activity, or a file that does not even parse.
	for i := range ofBook {
		if d := &ofBook[i]; d.Severity == diag.Error && (everyone || unexplained && !inSchedules(d.Span)) {
			other = append(other, reasonOf(d))
		}
	}
	for _, reason := range other {
		if !placed[reason] {
			placed[reason], report.Other = true, append(report.Other, reason)
		}
	}
}

func inSchedules(at diag.Span) bool {
	return strings.Contains(strings.ToLower("/"+filepath.ToSlash(at.Path())), strings.ToLower("/"+schedule.SchedulesFolder+"/"))
}

func placesOf(d *diag.Diagnostic) []diag.Span {
	places := []diag.Span{d.Span}
	for _, note := range d.Notes {
		places = append(places, note.Span)
	}
	return places
}

// parts is the stretches of text that make up a schedule.
type parts struct {
	file                            *diag.File
	entry                           []diag.Span // its part of a file that it shares, or nil
	rules, interruptions, locations []diag.Span
	keys                            map[int][]diag.Span // the values that a line asks about
}

func partsOf(s *schedule.Schedule) *parts {
	p := &parts{file: s.Source.Span("").File, keys: map[int][]diag.Span{ids: {s.Source.Span("ScheduleId"), s.Source.Span("NpcId")}}}
	if s.Listed {
		p.entry = []diag.Span{s.Source.Span("")}
	}
	if !s.Source.Has("NpcId") {
		p.keys[ids] = p.keys[ids][:1]
	}
	for _, rule := range s.Rules {
		p.rules = append(p.rules, rule.Source.Span(""))
	}
	for i := range s.Interruptions {
		p.interruptions = append(p.interruptions, s.Interruptions[i].Source.Span(""))
	}
	seen := map[*schedule.Location]bool{nil: true}
	for b := range s.EachBlock {
		if !seen[b.Location] {
			seen[b.Location], p.locations = true, append(p.locations, b.Location.Source.Span(""))
			for _, stop := range b.Location.Stops() {
				p.locations = append(p.locations, stop.Location.Source.Span(""))
			}
		}
		for line, keys := range map[int][]string{uniqueBlocks: {"BlockId"}, locations: {"LocationId"}, activities: {"Activity", "ActivityType", "Steps"}} {
			for _, key := range keys {
				if b.Source.Has(key) {
					p.keys[line] = append(p.keys[line], b.Source.Span(key))
				}
			}
		}
	}
	return p
}

func (p *parts) owns(at diag.Span) bool {
	return at.File == p.file && (p.entry == nil || within(at, p.entry))
}

func (p *parts) files() []*diag.File {
	files := []*diag.File{p.file}
	for _, at := range slices.Concat(p.rules, p.locations) {
		if !slices.Contains(files, at.File) {
			files = append(files, at.File)
		}
	}
	return files
}

func within(at diag.Span, parts []diag.Span) bool {
	return slices.ContainsFunc(parts, func(part diag.Span) bool { return at.File == part.File && part.Start <= at.Start && at.End <= part.End })
}

// linesOf returns the lines that a diagnostic bears on, and whether it concerns the schedule at all.
func (p *parts) linesOf(d *diag.Diagnostic) (lines []int, concerns bool) {
	places, atLocation := placesOf(d), within(d.Span, p.locations)
	own := p.owns(d.Span) || within(d.Span, p.rules)
	// These take several schedules, and stand in only one.
	shared := slices.Contains([]diag.Code{diag.DoubleBooked, diag.AbsentPartner, diag.DuplicateID, diag.BrokenRule}, d.Code) &&
		slices.ContainsFunc(places, func(at diag.Span) bool { return p.owns(at) || within(at, p.rules) })
	// A location that another schedule cannot get to may be in reach of this one.
	if d.Code == diag.NoWay && atLocation && len(d.Notes) > 0 {
		atLocation = slices.ContainsFunc(places, func(at diag.Span) bool { return p.owns(at) || within(at, p.rules) })
	}
	if !own && !shared && !atLocation {
		return nil, false
	}
	lacks := func(keys ...string) bool {
		return d.Code == diag.MissingAttribute && slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(d.Message, key+`"`) })
	}
	inRule := slices.ContainsFunc(places, func(at diag.Span) bool { return within(at, p.rules) })
	switch code := d.Code; {
	case code == diag.Limit && d.Severity == diag.Warning && atLocation:
		return []int{activities}, true
	case code == diag.Limit && d.Severity == diag.Warning:
		return []int{coverage, paths, rules}, true
	case code == diag.ReplacedID: // that is what a later pack is for
		return nil, true
	case code == diag.BadID || code == diag.OrderedID || lacks("ScheduleId", "NpcId", "BlockId", "RuleId", "InterruptionId", "Tag"):
		lines = []int{ids}
	case code == diag.DuplicateID && within(d.Span, p.keys[uniqueBlocks]):
		lines = []int{uniqueBlocks}
	case code == diag.Gap || code == diag.Overlap || code == diag.BadTime || lacks("StartTime", "EndTime") || code == diag.NeverApplies && !inRule:
		lines = []int{coverage}
	case code == diag.Late || code == diag.BlocksDoorway:
		lines = []int{paths}
	case code == diag.NoWay:
		lines = []int{locations, paths}
	case code == diag.Unsupported || code == diag.DoubleBooked || within(d.Span, p.keys[activities]):
		lines = []int{activities}
	case code == diag.AbsentPartner:
		return []int{rules}, true
	case atLocation || lacks("LocationId") || within(d.Span, p.keys[locations]):
		lines = []int{locations}
	case within(d.Span, p.keys[ids]) || code == diag.DuplicateID && !inRule && !within(d.Span, p.interruptions):
		lines = []int{ids}
	}
	if inRule {
		lines = append(lines, rules)
	}
	if within(d.Span, p.interruptions) {
		lines = append(lines, interruptions)
	}
	return lines, true
}

// countFiles gives the figures that need no run, and says what a schedule's state keeps from being checked.
func (r *Review) countFiles() {
	s, line := r.schedule, r.Lines
	if s.Fallback.ID == "" { // the last thing to be read
		for i := range line {
			line[i].leaveOpen("the schedule is past a limit, and was not read")
		}
		return
	}
	distinct := map[string]bool{}
	for i := range s.Blocks {
		distinct[s.Blocks[i].ID] = true
	}
	line[uniqueBlocks].count("blocks", len(s.Blocks))
	line[uniqueBlocks].count("distinctIds", len(distinct))
	line[rules].count("rules", len(s.Rules))
	line[ids].count("ids", 2+len(s.Rules))
	line[locations].count("bound", 0)
	explained := len(line[locations].Reasons) > 0
	for b := range s.EachBlock {
		for _, id := range []string{b.ID, b.ActivityTag, b.BehaviorTag, b.InteractionTag} {
			if id != "" && (b != &s.Fallback || s.HasFallback) {
				line[ids].count("ids", 1)
			}
		}
		if !b.Source.Has("LocationId") {
			continue
		}
		if line[locations].count("references", 1); b.Location != nil && s.Book.Location(b.Location.ID) != nil {
			line[locations].count("bound", 1)
			line[ids].count("ids", 1)
		} else if !explained {
			explained, line[locations].Reasons = true, append(line[locations].Reasons, Reason{timeline.SourceOf(b.Source.Span("LocationId")),
				diag.Error.String(), string(diag.BadReference), "this location cannot be bound, since a file of the registry or its map has an error"})
		}
	}
	if s.Broken {
		line[locations].skip("the ways between them, since the schedule has errors")
		for _, i := range []int{coverage, rules} {
			line[i].leaveOpen("the days of the calendar, since the schedule has errors")
		}
		for _, i := range []int{paths, activities, interruptions, views, detail} {
			line[i].leaveOpen("a schedule with errors cannot run")
		}
		return
	}
	r.countDays()
}

func (r *Review) countDays() {
	s, line := r.schedule, r.Lines
	var plan schedule.Plan
	s.Lay(&plan, nil, "")
	if line[coverage].count("fullDay", 0); s.FullDay {
		line[coverage].count("fullDay", 1)
	}
	for _, segment := range plan.Segments {
		line[coverage].count(map[bool]string{true: "coveredMinutes", false: "fallbackMinutes"}[segment.Laid != nil], segment.End-segment.Start)
	}
	if slices.ContainsFunc(s.Locations, func(l *schedule.Location) bool { return l.OnHostTerrain }) {
		line[locations].skip("the ground, which the game supplies")
	}
	switch {
	case !s.Own:
		for _, i := range []int{ids, coverage, rules} {
			line[i].leaveOpen("a base's schedule is not taken through the calendar, and gets no warnings: name its pack with --pack")
		}
	case len(s.Rules) == 0:
		line[rules].leaveOpen("the schedule has no rules")
	default:
		line[rules].count("days", audit.Try(s).Days)
	}
}
