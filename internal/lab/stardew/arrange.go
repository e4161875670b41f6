package stardew

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

// What the names of the host's facts start with.
const (
	marriedFact = "married."
	mailFact    = "mail."
	closedFact  = "closed."
	heartsFact  = "hearts."
	busFact     = mailFact + "ccVault" // the letter that says that the bus runs
)

// pattern is one of the pack's day patterns.
type pattern struct {
	occasion *occasion
	branch
}

// swap sends the stops on a closed map elsewhere.
type swap struct {
	entry *entry
	branch
	onMap string
}

// claim is a key on one of its occasions.
type claim struct {
	*entry
	occasion
	wins     [maxHearts + 1]seasonSet // when it is the one that is picked, for each number of hearts
	rivals   []*entry                 // that take its days when it has the best chance
	branches []branch
}

// arrange puts a character's keys in the game's order, and reports the commands that lead nowhere and the keys that are dead.
func (c *character) arrange(log *diag.Log) {
	f, never, before := &follower{character: c, log: log}, map[*entry]string{}, log.Raised()
	var claims []*claim
	for _, e := range c.entries {
		var occasions []occasion
		if occasions, never[e] = occasionsOf(e.key, c.name); occasions == nil {
			f.branches(e, everyDay()) // for its faults
		}
		for _, o := range occasions {
			from := everyDay().in(o.seasons)
			if from.least = o.hearts; o.rank == onBus {
				from.facts = []string{busFact}
			}
			claims = append(claims, &claim{entry: e, occasion: o, branches: f.branches(e, from)})
		}
	}
	slices.SortStableFunc(claims, func(a, b *claim) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.hearts, a.hearts)) })
	contest(claims)
	for _, cl := range claims {
		for _, b := range cl.branches {
			if cl.takes(b) {
				use(b.path)
			}
		}
	}
	c.list(claims)
	c.findSwaps(f)
	c.settle(f)
	c.spareTargets(log.Raised() > before)
	for _, e := range c.entries {
		c.judge(e, never[e], claims, log)
	}
}

func use(path []*entry) {
	for _, e := range path {
		e.used = true
	}
}

func (cl *claim) takes(b branch) bool {
	return slices.ContainsFunc(cl.wins[b.least:b.below], func(s seasonSet) bool { return s&b.seasons != 0 })
}

// contest plays the game's choice on every day, in every weather, married or not, with any number of hearts.
func contest(claims []*claim) {
	sure := make([]seasonSet, len(claims))
	for i, cl := range claims {
		if cl.rank != onHalfOfRain && cl.rank != onBus {
			sure[i] = cl.sureIn()
		}
	}
	for _, weather := range []sky{dry, wet, greenRain} {
		for _, married := range []bool{false, true} {
			for hearts := range maxHearts + 1 {
				var taken [yearDays]*entry
				for i, cl := range claims {
					if cl.rank.married() == married && hearts >= cl.hearts && (cl.sky == anySky || cl.sky == weather || cl.sky == wet && weather != dry) {
						cl.try(&taken, hearts, sure[i])
					}
				}
			}
		}
	}
}

func (cl *claim) try(taken *[yearDays]*entry, hearts int, sure seasonSet) {
	first := cl.rivals == nil
	for day, rival := range taken {
		switch {
		case !cl.covers(day):
		case rival == nil:
			if cl.wins[hearts] |= 1 << (day / seasonDays); sure.has(day / seasonDays) {
				taken[day] = cl.entry
			}
		case first && !slices.Contains(cl.rivals, rival):
			cl.rivals = append(cl.rivals, rival)
		}
	}
}

// sureIn returns the seasons in which the entry is there, whatever the facts.
func (e *entry) sureIn() (sure seasonSet) {
	for _, v := range e.versions {
		if v.plan == nil && !v.faulty {
			sure &^= v.seasons
		} else if v.fact == "" {
			sure |= v.seasons
		}
	}
	return sure
}

// list makes the day patterns. A key that is outranked keeps its own, so that it is there once what hides it is deleted.
func (c *character) list(claims []*claim) {
	kept := map[*entry]bool{}
	for _, cl := range claims {
		for _, b := range cl.branches {
			if cl.takes(b) || !cl.used && !kept[cl.entry] {
				c.patterns = append(c.patterns, pattern{&cl.occasion, b})
			}
		}
		kept[cl.entry] = true
	}
	if len(c.patterns) > schedule.MaxRules {
		return // which is refused
	}
	// A pattern without a plan is needed only to keep a later one from its days.
	for i := len(c.patterns) - 1; i >= 0; i-- {
		if p := c.patterns[i]; p.stops == nil && !slices.ContainsFunc(c.patterns[i+1:], p.hides) {
			c.patterns, c.needless = slices.Delete(c.patterns, i, i+1), slices.Insert(c.needless, 0, p)
		}
	}
	if i := slices.IndexFunc(c.patterns, func(p pattern) bool { return p.occasion.rank > onceMarried }); i >= 0 {
		c.patterns = slices.Insert(c.patterns, i, pattern{&occasion{rank: onceMarried, seasons: allSeasons}, everyDay()})
	}
}

// hides reports whether a later pattern has stops, and can apply together with p.
func (p pattern) hides(later pattern) bool {
	a, b := p.occasion, later.occasion
	clash := func(facts, lacks []string) bool {
		return slices.ContainsFunc(facts, func(fact string) bool { return prose.Has(lacks, fact) })
	}
	return later.stops != nil && (a.rank == onGreenRain && b.sky != dry || a.rank.married() == b.rank.married()) &&
		p.seasons&later.seasons != 0 && (a.mask == 0 || b.mask == 0 || a.mask&b.mask != 0) &&
		max(p.least, later.least) < min(p.below, later.below) && !clash(p.facts, later.lacks) && !clash(later.facts, p.lacks)
}

// settle finds the bed, which is where the default plan ends, and completes the stops that depend on it.
func (c *character) settle(f *follower) {
	var way []*entry
	c.home = spot{facing: down}
	for _, key := range []string{"default", "spring"} {
		if e := c.entry(key); e != nil && way == nil {
			for _, b := range f.branches(e, everyDay()) {
				if stops := complete(b.stops, spot{}); len(stops) > 0 && stops[len(stops)-1].onMap != "" {
					c.home, way = stops[len(stops)-1].spot, b.path
				}
			}
		}
	}
	finish := func(b *branch) {
		if b.stops = complete(b.stops, c.home); slices.ContainsFunc(b.stops, func(s stop) bool { return s.bed }) {
			use(way)
		}
	}
	for i := range c.patterns {
		finish(&c.patterns[i].branch)
	}
	for i := range c.swaps {
		finish(&c.swaps[i].branch)
	}
}

func complete(stops []stop, home spot) []stop {
	stops = slices.Clone(stops)
	for i := range stops {
		if s := &stops[i]; s.bed {
			facing := s.facing
			if s.spot = home; facing >= 0 {
				s.facing = facing
			}
		} else if s.sameMap {
			s.onMap = stops[i-1].onMap
		}
	}
	return stops
}

func (c *character) findSwaps(f *follower) {
	visited := map[string]bool{}
	for _, p := range c.patterns {
		for _, s := range p.stops {
			visited[fold(s.onMap)] = visited[fold(s.onMap)] || !s.bed
		}
	}
	for _, e := range c.entries {
		if name := replacedMap(e.key); name != "" && visited[fold(name)] {
			from := everyDay()
			from.facts, e.used = []string{closedFact + name}, true
			for _, b := range f.branches(e, from) {
				if len(b.path) == 1 { // and not the default plan, for a substitute that is closed too
					c.swaps = append(c.swaps, swap{e, b, name})
				}
			}
		}
	}
}

// spareTargets keeps a key from being called dead because a fault hides the way to it.
func (c *character) spareTargets(commandsFail bool) {
	for _, e := range c.entries {
		for _, v := range e.versions {
			if !v.unread() && !commandsFail {
				continue
			}
			words := strings.FieldsFunc(v.value.Str, endsWord)
			for i := 1; i < len(words); i++ {
				if target := c.entry(words[i]); target != nil && fold(words[i-1]) == "goto" {
					target.spared = true
				}
			}
		}
	}
}

// judge reports a key that no day's plan comes from, and notes why an entry is not in the pack.
func (c *character) judge(e *entry, never string, claims []*claim, log *diag.Log) {
	if e.used {
		return
	}
	dead := func(why string) *diag.Diagnostic {
		return log.Warn(diag.DeadKey, e.at, "%.60q is never used: %s", e.key, why)
	}
	i := slices.IndexFunc(claims, func(cl *claim) bool { return cl.entry == e })
	switch {
	case e.spared && i < 0:
		e.outcome = "only an entry that is left out leads to it"
	case e.spared:
	case i >= 0 && claims[i].wins == [maxHearts + 1]seasonSet{}:
		dead(fmt.Sprintf("on each of its days it is outranked by %s", someKeys(claims[i].rivals)))
	case i >= 0 && e.versions[len(e.versions)-1].when != always && !e.versions[len(e.versions)-1].unread():
		e.outcome = "its When rules out each day on which it would be picked"
		dead(e.outcome)
	case i >= 0: // it has a fault, which is reported
	case fold(e.key) == "default":
		e.outcome = "no plan needs it for a bed or a closed map"
	case hasToken(e.key):
		e.outcome = "only Content Patcher knows its token's value"
		log.Warn(diag.NotComputable, e.at, "only Content Patcher knows this token's value, so the entry is left out")
	case replacedMap(e.key) != "":
		e.outcome = fmt.Sprintf("no plan of %s goes to %.60s", c.name, replacedMap(e.key))
		dead(e.outcome)
	default:
		e.outcome = never + ", and no GOTO in use leads to it"
		dead(e.outcome).Help("%s", keyHint(e.key, c.name))
	}
}

func someKeys(entries []*entry) string {
	const most = 8
	var keys []string
	for _, e := range entries[:min(len(entries), most)] {
		keys = append(keys, e.key)
	}
	if len(entries) > most {
		return fmt.Sprintf("%s or one of %d more", strings.Join(keys, ", "), len(entries)-most)
	}
	return diag.Either(keys)
}
