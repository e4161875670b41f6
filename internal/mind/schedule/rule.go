package schedule

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// Stage is a kind of rule. Rules are applied stage by stage, so a later stage has the last word.
type Stage uint8

// The stages.
const (
	Base Stage = iota // the schedule's own blocks
	DayPattern
	Variation
	WeatherRule
	SocialRule
)

func (s Stage) String() string {
	return [...]string{"base", "day pattern", "variation", "weather rule", "social rule"}[s]
}

// Prefix returns what the ids of the stage's rules start with.
func (s Stage) Prefix() string {
	return [...]string{"", "pattern.", "variation.", "weather.", "social."}[s]
}

// DefaultSocialPriority is the priority of a social rule that gives none.
const DefaultSocialPriority = 50

// Rule changes the day, when its condition holds.
type Rule struct {
	ID    string
	Stage Stage
	Owner *Schedule // in whose file it stands
	Condition
	Chance   float64
	Suppress pack.Patterns // of block ids
	Changes  []Change
	// Participants are the NpcIds of a social rule, in lower case, the owner's first. Its one change adds their block.
	Participants []string
	Source       jsondoc.Source

	question uint64 // that its Chance puts to the day seed
}

// Hindrance returns the key of the first part of a rule that keeps it from applying, or "" if it applies.
// It does not look at other rules: of the day patterns that apply, only the first is taken.
func (r *Rule) Hindrance(c *Circumstances) string {
	if key := r.Owner.Book.hindrance(&r.Condition, c); key != "" {
		return key
	}
	if r.Stage == SocialRule && c.Present != nil &&
		(c.Present[r.Owner.key] == 0 || slices.ContainsFunc(r.Participants, func(npc string) bool { return c.Present[npc] == 0 })) {
		return "Participants"
	}
	if !r.lucky(c) {
		return "Chance"
	}
	return ""
}

func (r *Rule) lucky(c *Circumstances) bool {
	if r.Chance == 1 {
		return true
	}
	if lucky, settled := c.Luck[r]; settled {
		return lucky
	}
	copy := c.Copy
	if r.Stage == SocialRule {
		copy = 0 // all who take part must draw alike
	}
	dice := c.dice(r.question, copy)
	return dice.Float() < r.Chance
}

type whenFile struct {
	RuleId jsondoc.Name `check:"required" doc:"Starts with pattern., variation., weather. or social., after the list that it is in."`
	conditionFile
	Chance *float64 `check:"min=0,max=1" doc:"From 0 to 1, drawn from the day's seed. A variation needs it."`
}

type ruleFile struct {
	jsondoc.Source
	whenFile
	Suppress names `refers:"block" doc:"The blocks to take out. * stands for any text."`
	Blocks   []struct {
		blockFile
		Replaces jsondoc.Name `refers:"block" doc:"The earlier block that this one changes, under a new id."`
	} `doc:"One with the id of an earlier block changes that, and gives only the keys that differ. Any other is added."`
}

type socialFile struct {
	whenFile
	Participants  names        `check:"required" refers:"npc" doc:"The others who take part. Each must have a schedule."`
	MinFriendship *float64     `doc:"The least friendship of the schedule's NPC with each of them."`
	BlockId       jsondoc.Name `defines:"block" doc:"The id of their block. Default: block. and the rule's id."`
	doingFile
	timesFile
	Priority         *int `check:"min=0,max=1000000" doc:"It gives way to a block with a higher one. Default: 50."`
	SuppressCommands bool `doc:"Once the NPC is there, the schedule leaves it to the game until EndTime."`
}

func (r *reader) newRule(f *whenFile, source jsondoc.Source, s *Schedule, stage Stage) *Rule {
	checkID(f.RuleId, "the RuleId of a "+stage.String(), stage.Prefix(), r.log)
	r.once("rule", f.RuleId)
	return &Rule{ID: f.RuleId.Text, Stage: stage, Owner: s, Condition: r.readCondition(&f.conditionFile, s),
		Chance: *cmp.Or(f.Chance, new(1.0)), Source: source, question: digest(fold(s.NpcID), " ", fold(f.RuleId.Text))}
}

// readRules reads one stage. Its blocks can change those of the stages before.
func (r *reader) readRules(files []ruleFile, s *Schedule, stage Stage) {
	earlier := maps.Clone(r.spellings)
	for i := range files {
		f := &files[i]
		rule := r.newRule(&f.whenFile, f.Source, s, stage)
		if key := map[Stage]string{Variation: "Chance", WeatherRule: "Weather"}[stage]; key != "" && r.lacks(f.Source, key) {
			r.log.Error(diag.MissingAttribute, f.Span("RuleId"), "a %s needs %q", stage, key)
		}
		if len(f.Suppress)+len(f.Blocks) == 0 && stage != DayPattern && r.file.spares(f.Source) { // an empty pattern keeps later ones from applying
			r.log.Error(diag.MissingAttribute, f.Span("RuleId"), `a %s needs "Blocks" or "Suppress"`, stage)
		}
		r.readChanges(f, rule, earlier)
		r.checkSuppress(f, rule)
		s.Rules = append(s.Rules, rule)
	}
}

func (r *reader) readChanges(f *ruleFile, rule *Rule, earlier map[string]string) {
	for _, id := range f.Suppress {
		rule.Suppress = append(rule.Suppress, fold(id.Text))
	}
	var added []jsondoc.Name
	for i := range f.Blocks {
		entry := &f.Blocks[i]
		r.once("block of "+rule.ID, entry.BlockId)
		c := Change{r.readBlock(&entry.blockFile), earlier[fold(cmp.Or(entry.Replaces.Text, entry.BlockId.Text))],
			entry.Has("StartTime"), entry.Has("EndTime"), entry.Has("Priority"), entry.Has("LeaveEarly"), 0}
		switch {
		case entry.BlockId.Span.File == nil:
		case c.Target == "" && entry.Replaces.Span.File != nil:
			r.missingBlock(entry.Replaces, earlier)
		case c.Target != "" && rule.Suppress.Match(fold(c.Target)):
			// The rule puts the block back, with what it leaves out taken from the base.
			if j := slices.IndexFunc(rule.Owner.Blocks, func(b Block) bool { return b.ID == c.Target }); j >= 0 {
				whole := rule.Owner.Blocks[j]
				c.apply(&whole)
				c.Block, c.putsBack = whole, j+1
			} else {
				r.requireWhole(&entry.blockFile, &c.Block)
			}
			c.Target = ""
		case c.Target == "" && entry.Has("Replaces"): // which is no text
		case c.Target == "" && len(r.lacking(entry.Source, "LocationId", "StartTime", "EndTime")) > 0 && (!c.start && !c.end || !entry.Has("Activity") && !entry.Has("ActivityType")):
			// It gives so little that it is meant as a change.
			r.missingBlock(entry.BlockId, earlier)
		case c.Target == "":
			r.requireWhole(&entry.blockFile, &c.Block)
			r.checkSplit(rule, &c.Block, &entry.timesFile)
		default:
			r.requireAnimation(&c.Block)
		}
		if c.Target != "" && c.Target != c.ID && !rule.Suppress.Match(c.folded) && !slices.ContainsFunc(rule.Changes, func(d Change) bool { return d.Target == c.ID && d.ID != c.ID }) {
			if j := slices.IndexFunc(rule.Owner.Blocks, func(b Block) bool { return b.ID == c.ID }); j >= 0 {
				r.log.Error(diag.DuplicateID, entry.BlockId.Span, "the day would have two blocks with the id %s", c.ID).Note(rule.Owner.Blocks[j].Source.Span("BlockId"), "here is the other")
			}
		}
		if earlier[fold(c.ID)] == "" {
			added = append(added, entry.BlockId)
		}
		if rule.Stage == Variation && c.Target != "" && c.Target != c.ID {
			r.warnDropped(entry.BlockId.Span, c.Target)
		}
		rule.Changes = append(rule.Changes, c)
	}
	checkOrdering(added, r.log)
	for i := range rule.Owner.Blocks {
		r.checkDropped(rule, &rule.Owner.Blocks[i])
	}
}

// checkDropped warns of a variation that takes a block out and puts one with another id in its time.
func (r *reader) checkDropped(rule *Rule, b *Block) {
	if rule.Stage != Variation || b.Length() == 0 || slices.ContainsFunc(rule.Changes, func(c Change) bool { return c.ID == b.ID || c.Target == b.ID }) {
		return
	}
	for _, c := range rule.Changes {
		hides := c.Length() == DayMinutes || modulo(b.Start-c.Start, DayMinutes)+b.Length() <= c.Length()
		kept := c.putsBack > 0 && rule.Owner.Blocks[c.putsBack-1].ID == c.ID
		if c.Target == "" && !kept && c.Length() > 0 && (c.putsBack > 0 || c.start && c.end) && (hides || rule.Suppress.Match(fold(b.ID)) && (c.Covers(b.Start) || b.Covers(c.Start))) {
			r.warnDropped(c.Source.Span("BlockId"), b.ID)
			return
		}
	}
}

func (r *reader) warnDropped(at diag.Span, id string) {
	r.log.Warn(diag.DroppedID, at, "on the days of this variation the id %s is gone, and saves and analytics lose track of it", id).
		Help("keep that BlockId, and give only the keys that change")
}

func (r *reader) missingBlock(id jsondoc.Name, known map[string]string) {
	if !r.unnamed {
		d := r.log.Error(diag.MissingReference, id.Span, "no block %q comes before this rule", id.Text)
		r.suggest(d, id.Text, len(known), func() []string { return slices.Sorted(maps.Values(known)) })
	}
}

func (r *reader) checkSuppress(f *ruleFile, rule *Rule) {
	for i, pattern := range rule.Suppress {
		found := pattern == "*" || r.spellings[pattern] != "" || f.Suppress[i].Span.File == nil
		for id := range r.spellings {
			if found = found || pack.Match(pattern, id); found {
				break
			}
		}
		if !found {
			r.missingBlock(f.Suppress[i], r.spellings)
		}
	}
}

func (r *reader) readSocial(f *socialFile, s *Schedule) *Rule {
	rule := r.newRule(&f.whenFile, f.Source, s, SocialRule)
	rule.Participants = []string{s.npcKey}
	for _, id := range f.Participants {
		if r.requireNpc(id); !slices.Contains(rule.Participants, fold(id.Text)) && len(rule.Participants) <= MaxCapacity {
			rule.Participants = append(rule.Participants, fold(id.Text))
			if f.MinFriendship != nil {
				rule.Friendships = append(rule.Friendships, Threshold{PairOf(s.NpcID, id.Text), *f.MinFriendship})
			}
		}
	}
	if count := len(rule.Participants); f.Has("Participants") && r.file.spares(f.Source) && (count < 2 || count > MaxCapacity) {
		r.log.Error(diag.BadValue, f.Span("Participants"), "a social rule has 2 to %d participants, %s among them", MaxCapacity, s.NpcID)
	}
	entry := blockFile{f.BlockId, f.doingFile, f.timesFile, cmp.Or(f.Priority, new(DefaultSocialPriority))}
	entry.BlockId.Text = cmp.Or(f.BlockId.Text, BlockPrefix+rule.ID)
	r.once("block", f.BlockId)
	b := r.readBlock(&entry)
	r.fillActivity(&b, socialising)
	b.SuppressCommands = f.SuppressCommands
	if lacking := r.lacking(f.Source, "LocationId", "StartTime", "EndTime"); lacking != nil {
		r.log.Error(diag.MissingAttribute, f.Span("RuleId"), "a social rule needs %s", strings.Join(lacking, ", "))
	}
	r.checkSplit(rule, &b, &f.timesFile)
	rule.Changes = []Change{{Block: b}}
	return rule
}

// fillActivity gives a block what it leaves out.
func (r *reader) fillActivity(b *Block, usual *Activity) {
	whole := *cmp.Or(r.activities[foldActivity(b.Type)], usual)
	whole.overlay(&b.Activity)
	b.Activity = whole
	r.requireAnimation(b)
}
