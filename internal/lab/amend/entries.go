package amend

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// place is where in the files a block's value is set.
type place struct {
	rule  *schedule.Rule  // nil for the ordinary day
	entry *schedule.Block // nil if the rule needs a new one
	at    diag.Span       // of the entry, or of the list that a new one goes in
	id    string          // by which a new one names the block
	// inherited is the value that the block has if this entry gives none.
	inherited string
}

// places returns the entries that went into a block, the last one first.
func places(p *schedule.Plan, b *schedule.Laid) (list []place) {
	for entry := range p.Entries(b) {
		found := place{entry: entry, at: entry.Source.Span("")}
		for _, rule := range p.Rules {
			for i := range rule.Changes {
				if &rule.Changes[i].Block == entry {
					found.rule = rule
				}
			}
		}
		list = append(list, found)
	}
	return list
}

// rulesFor returns the rules of a day that an edit of a block can be kept to: those that touch it, and those that could.
func rulesFor(p *schedule.Plan, b *schedule.Laid) (rules []*schedule.Rule) {
	list := places(p, b)
	for _, rule := range p.Rules {
		if slices.ContainsFunc(list, func(e place) bool { return e.rule == rule }) ||
			rule.Stage > b.Stage() && rule.Stage != schedule.SocialRule && len(rule.Changes) > 0 {
			rules = append(rules, rule)
		}
	}
	return rules
}

// target returns where an edit of a key goes: to the entry that the value comes from, or to a rule if that has a later word.
func target(p *schedule.Plan, b *schedule.Laid, rule *schedule.Rule, key string) (found place) {
	if !slices.Contains(rulesFor(p, b), rule) {
		rule = nil
	}
	list := places(p, b)
	for i, e := range list {
		earlier := list[i+1:]
		if found = e; slices.Index(p.Rules, e.rule) < slices.Index(p.Rules, rule) {
			found, earlier = place{rule: rule, at: rule.Source.Span("Blocks"), id: e.entry.ID}, list[i:]
		} else if !e.entry.Source.Has(key) && (rule == nil || e.rule != rule) {
			continue
		}
		if j := slices.IndexFunc(earlier, func(e place) bool { return e.entry.Source.Has(key) }); j >= 0 {
			found.inherited = valueOf(earlier[j].entry, key)
		}
		break
	}
	return found
}

// lock says why a place cannot be edited, or returns "".
func (e *Editor) lock(p place) string {
	if why := e.locked(p.at.File); why != "" {
		return why
	} else if p.entry != nil && p.entry.Source.Has("NpcId") {
		return "a short schedule strolls all day, and has no times or location to edit: its Spots or Loop are in the file"
	}
	return ""
}

func gapWords(s *schedule.Schedule) string {
	if s.HasFallback {
		return "the fallback has no times: it fills what the blocks leave"
	}
	return "no block covers this, and the file has no Fallback: move a block here"
}
