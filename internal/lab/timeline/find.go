package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

// Find returns the schedule that a name means: a ScheduleId, an NpcId, or a part of one that no other has.
func Find(book *schedule.Book, name string) (*schedule.Schedule, error) {
	found, err := matches(book, name)
	if err == nil && len(found) > 1 {
		var names []string
		for _, s := range found {
			if len(book.OfNpc(s.NpcID)) == 1 {
				names = append(names, s.NpcID)
			} else {
				names = append(names, s.ID)
			}
		}
		err = fmt.Errorf("%q fits %d schedules, so name one: %s", name, len(found), diag.Printable(prose.Few(names, 8)))
	}
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

// FindNpc is [Find] for an NpcId, which several schedules may have.
func FindNpc(book *schedule.Book, name string) (string, error) {
	found, err := matches(book, name)
	if err == nil && slices.ContainsFunc(found, func(s *schedule.Schedule) bool { return !strings.EqualFold(s.NpcID, found[0].NpcID) }) {
		_, err = Find(book, name)
	}
	if err != nil {
		return "", err
	}
	return found[0].NpcID, nil
}

// matches returns the schedules that fit a name best. Whole words go before pieces, so "ann" is Ann even beside Anna.
func matches(book *schedule.Book, name string) (found []*schedule.Schedule, err error) {
	plain := strings.ToLower(strings.TrimSpace(name))
	if plain == "" {
		return nil, errors.New("the name of the NPC is empty")
	}
	hasWord := func(id string) bool { return strings.Contains("."+id+".", "."+plain+".") }
	for _, fits := range []func(id, npc string) bool{
		func(id, _ string) bool { return id == plain },
		func(_, npc string) bool { return npc == plain || npc == schedule.NpcPrefix+plain },
		func(_, npc string) bool { return hasWord(npc) },
		func(id, _ string) bool { return hasWord(id) },
		func(id, npc string) bool { return strings.Contains(id, plain) || strings.Contains(npc, plain) },
	} {
		for _, s := range book.Schedules {
			if fits(s.Keys()) {
				found = append(found, s)
			}
		}
		if found != nil {
			return found, nil
		}
	}
	known := slices.Concat(book.NpcIDs(), book.ScheduleIDs())
	for _, id := range book.NpcIDs() {
		known = append(append(known, bare(id)), strings.Split(bare(id), ".")...)
	}
	hint := cmp.Or(diag.Suggestion(plain, known), "the packs have "+diag.Printable(prose.Few(book.NpcIDs(), 8)))
	return nil, fmt.Errorf("there is no schedule or NPC %q; %s", name, hint)
}

// FindRules returns the rules of some schedules that have an id, with its prefix or without.
func FindRules(list []*schedule.Schedule, name string) (rules []*schedule.Rule, err error) {
	var known, chancy []string
	for _, s := range list {
		for _, rule := range s.Rules {
			if known = append(known, rule.ID, bare(rule.ID)); rule.Chance < 1 {
				chancy = append(chancy, rule.ID)
			}
			if strings.EqualFold(rule.ID, name) || strings.EqualFold(bare(rule.ID), name) {
				rules = append(rules, rule)
			}
		}
	}
	if rules != nil {
		return rules, nil
	}
	slices.Sort(chancy)
	hint := "none has a Chance"
	if suggestion := diag.Suggestion(name, known); suggestion != "" {
		hint = suggestion
	} else if chancy != nil {
		hint = "these have a Chance: " + prose.Few(slices.Compact(chancy), 8)
	}
	return nil, fmt.Errorf("there is no rule %q; %s", name, hint)
}

// Asked lists the weathers and the facts that the rules of some schedules ask about.
func Asked(list []*schedule.Schedule) (weathers, facts []string) {
	var gather func(*schedule.Condition)
	gather = func(when *schedule.Condition) {
		weathers, facts = append(weathers, when.Weather...), append(facts, when.Facts...)
		for i := range when.Unless {
			gather(&when.Unless[i])
		}
	}
	for _, s := range list {
		for _, rule := range s.Rules {
			gather(&rule.Condition)
		}
	}
	return weathers, facts
}
