package stardew

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
)

// maxSteps bounds the following of one character's commands, which can fork at each.
const maxSteps = 20_000

// closable are the maps that the game closes.
var closable = []string{"CommunityCenter", "JojaMart", "Railroad"}

// branch is one way through an entry's commands. No two branches of an entry hold together.
type branch struct {
	seasons      seasonSet
	least, below int      // the player's hearts with the character
	facts, lacks []string // that are set, and that are not
	path         []*entry // from the key to the entry that has the stops
	stops        []stop   // none for a day without a plan
}

func everyDay() branch { return branch{seasons: allSeasons, below: maxHearts + 1} }

func (b branch) possible() bool { return b.seasons != 0 && b.least < b.below }

func (b branch) in(seasons seasonSet) branch {
	b.seasons &= seasons
	return b
}

// fork returns the branch with a fact set, and without it.
func (b branch) fork(fact string) (with, without branch) {
	switch with, without = b, b; {
	case prose.Has(b.facts, fact):
		without.seasons = 0
	case prose.Has(b.lacks, fact):
		with.seasons = 0
	default:
		with.facts, without.lacks = append(slices.Clip(b.facts), fact), append(slices.Clip(b.lacks), fact)
	}
	return with, without
}

// follower follows one character's commands.
type follower struct {
	*character
	log   *diag.Log
	steps int
	found []branch
}

// branches returns what an entry comes to. Where a When leaves the character without that entry, no branch holds.
func (f *follower) branches(e *entry, from branch) []branch {
	f.found = nil
	f.enter(e, len(e.versions), from, func(branch) {})
	return f.found
}

func (f *follower) goesOn(b branch) bool {
	if !b.possible() {
		return false
	}
	if f.steps += 1 + len(b.path)/16; f.steps > maxSteps {
		f.log.Error(diag.Limit, f.at, "the commands of %s take more than %d steps to follow", f.name, maxSteps)
	}
	return f.steps <= maxSteps
}

// enter follows the last that holds of an entry's first versions.
func (f *follower) enter(e *entry, versions int, b branch, absent func(branch)) {
	if !f.goesOn(b) {
		return
	} else if versions == 0 {
		absent(b)
		return
	}
	v := &e.versions[versions-1]
	holds, fails := b.in(v.seasons), branch{}
	if v.fact != "" {
		holds, fails = holds.fork(v.fact)
	}
	if v.plan != nil {
		holds.path = append(slices.Clip(holds.path), e)
		f.follow(v.plan, holds)
	} else if holds.possible() {
		absent(holds)
	}
	f.enter(e, versions-1, fails, absent)
	f.enter(e, versions-1, b.in(^v.seasons), absent)
}

func (f *follower) follow(p *plan, b branch) {
	switch {
	case !f.goesOn(b):
	case p.stops != nil:
		f.arrive(p.stops, b)
	case p.letter != "":
		with, without := b.fork(mailFact + p.letter)
		f.follow(p.then, with)
		f.follow(p.otherwise, without)
	case p.then != nil:
		for _, friend := range p.friendships {
			reached := b
			if strings.EqualFold(friend.with, f.name) || friend.hearts == 0 {
				reached.least, b.below = max(b.least, friend.hearts), min(b.below, friend.hearts)
			} else { // a rule can ask only for its own NPC's friendships
				reached, b = b.fork(fmt.Sprint(heartsFact, friend.with, ".", friend.hearts))
			}
			f.follow(p.then, reached)
		}
		f.follow(p.otherwise, b)
	case p.goTo.is("NO_SCHEDULE"):
		f.end(b)
	case p.goTo.is("season"):
		rest := b
		for i, name := range seasons[1:] {
			if f.entry(name) != nil {
				f.goTo(name, p.goTo.at, b.in(2<<i), func(b branch) { f.toSpring(p.goTo.at, b) })
				rest = rest.in(^(2 << i))
			}
		}
		f.toSpring(p.goTo.at, rest)
	case p.implied:
		f.toSpring(p.goTo.at, b)
	case f.entry(p.goTo.text) == nil:
		var keys []string
		for _, e := range f.entries {
			keys = append(keys, e.key)
		}
		f.log.Error(diag.BadStop, p.goTo.at, "%s has no entry %.60q to go to", f.name, p.goTo.text).
			Help("if another file has it, import that one too").Suggest(p.goTo.text, keys)
	default:
		f.goTo(p.goTo.text, p.goTo.at, b, func(b branch) { f.strand(p.goTo.text, p.goTo.at, b) })
	}
}

func (f *follower) end(b branch) { f.found = append(f.found, b) }

func (f *follower) toSpring(at diag.Span, b branch) {
	f.goTo("spring", at, b, func(b branch) { f.strand("spring", at, b) })
}

// strand ends a branch that leads to an entry which is not there on its days.
func (f *follower) strand(key string, at diag.Span, b branch) {
	if e := f.entry(key); e == nil || !slices.ContainsFunc(e.versions, func(v version) bool { return v.unread() }) { // that is reported
		f.log.Warn(diag.MissingReference, at, "on some days this leads to %q, which %s does not have then, so there is no plan", key, f.name)
	}
	f.end(b)
}

func (f *follower) goTo(key string, at diag.Span, b branch, absent func(branch)) {
	e := f.entry(key)
	switch i := slices.Index(b.path, e); {
	case !b.possible():
	case e == nil:
		absent(b)
	case i >= 0:
		f.log.Error(diag.BadStop, at, "this goes round in a circle: %s", keysOf(append(slices.Clip(b.path[i:]), e), " -> "))
	case replacedMap(e.key) != "":
		f.log.Error(diag.BadStop, at, "%s is a place, and not a plan to go to", e.key)
	default:
		f.enter(e, len(e.versions), b, absent)
	}
}

func keysOf(path []*entry, between string) string {
	var keys []string
	for _, e := range path {
		keys = append(keys, e.key)
	}
	return strings.Join(keys, between)
}

// arrive ends a branch at some stops, or at the default plan while one of their maps is closed and has no replacement.
func (f *follower) arrive(stops []stop, b branch) {
	spare := f.entry("default")
	for _, name := range closable {
		visits := slices.ContainsFunc(stops, func(s stop) bool { return strings.EqualFold(s.onMap, name) })
		if visits && spare != nil && !slices.Contains(b.path, spare) && f.entry(name+"_Replacement") == nil {
			var closed branch
			closed, b = b.fork(closedFact + name)
			f.fallBack(spare, closed, stops)
		}
	}
	if b.stops = stops; b.possible() {
		f.end(b)
	}
}

// fallBack follows the default plan. That may lead back to the entry that it stands in for, which is no circle.
func (f *follower) fallBack(spare *entry, b branch, stops []stop) {
	first, way := len(f.found), b.path
	b.path = nil
	f.enter(spare, len(spare.versions), b, func(b branch) {
		b.stops = stops
		f.end(b)
	})
	for i := range f.found[first:] {
		f.found[first+i].path = slices.Concat(way, f.found[first+i].path)
	}
}
