package stardew

import (
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// The bounds of a stop.
const (
	firstTime = 600
	lastTime  = 2600
	maxTile   = 9999
	maxHearts = 14
	down      = 2 // the facing of a stop that gives none
)

// spot is a tile of a map, and a way to look.
type spot struct {
	onMap        string // "" for a home that no file locates
	x, y, facing int
}

// stop is one destination of a day.
type stop struct {
	spot
	time                int  // as the game writes it
	arrive              bool // the time is when to be there
	bed                 bool // the spot is to be filled in
	sameMap             bool // so is its map, from the stop before
	animation, dialogue string
}

// plan is stops, or a command that leads to other plans.
type plan struct {
	stops []stop
	goTo  word

	// MAIL and NOT take then if the letter has come, or any of the friendships is reached, and otherwise if not.
	letter          string
	friendships     []friendship
	then, otherwise *plan
	implied         bool // the GOTO is what NOT does, and is not written
}

type friendship struct {
	with   string
	hearts int
}

func (p *plan) count() int {
	if p == nil {
		return 0
	}
	return len(p.stops) + p.then.count() + p.otherwise.count()
}

// parser reads one entry.
type parser struct {
	log     *diag.Log
	part    part // being read
	unknown bool // a token stands where its value is needed
}

// parse reads an entry's plan. It returns nil if that has a fault, or cannot be read without the value of a token.
func parse(v *jsondoc.Value, names *strings.Replacer, log *diag.Log) *plan {
	before := log.Raised()
	if v.Kind != jsondoc.String {
		log.Error(diag.BadStop, v.Span, `a plan is text such as "900 Town 40 20 2", and not %s`, v.Describe())
		return nil
	} else if len(v.Str) > maxPlan {
		log.Error(diag.Limit, v.Span, "a plan has at most %d KiB", maxPlan>>10)
		return nil
	}
	parts := split(v)
	if len(parts) == 0 {
		log.Error(diag.BadStop, v.Span, "this plan has no stop").Help(`for a day without a plan, write "GOTO NO_SCHEDULE"`)
		return nil
	}
	for _, part := range parts {
		for i := range part {
			part[i].text = names.Replace(part[i].text)
		}
	}
	p, result := &parser{log: log}, new(plan)
	if replacedMap(v.Key) != "" {
		result.stops = []stop{p.replacement(parts)}
	} else {
		result = p.plan(parts)
	}
	if p.unknown || log.Raised() > before {
		return nil
	}
	for _, part := range parts {
		if i := slices.IndexFunc(part, func(w word) bool { return hasToken(w.text) }); i >= 0 {
			log.Warn(diag.NotComputable, part[i].at, "only Content Patcher knows this token's value, so the pack has the name as it is written")
		}
	}
	return result
}

// fail reports a fault of the current part, unless a token in it may stand for what seems wrong.
func (p *parser) fail(at diag.Span, format string, args ...any) *diag.Diagnostic {
	i := slices.IndexFunc(p.part, func(w word) bool { return w.hasToken() && !w.unclosed })
	if i < 0 {
		return p.log.Error(diag.BadStop, at, format, args...)
	}
	p.unknown = true
	p.log.Warn(diag.NotComputable, p.part[i].at, "only Content Patcher knows this token's value, so the entry is left out").Help("write the value in its place")
	return new(diag.Diagnostic)
}

func isCommand(w word) bool { return w.is("GOTO") || w.is("NOT") || w.is("MAIL") }

func (p *parser) plan(parts []part) *plan {
	if len(parts) == 0 {
		return nil
	}
	first, rest := parts[0], parts[1:]
	switch p.part = first; {
	case first[0].is("GOTO"):
		if len(first) != 2 || first[1].hasToken() {
			p.fail(first.span(), "GOTO takes one key").Help("as in GOTO spring, GOTO season or GOTO NO_SCHEDULE")
		} else if len(rest) > 0 {
			p.log.Warn(diag.IgnoredKey, rest[0].span(), "nothing after a GOTO is used")
		}
		p.plan(rest) // for its faults
		return &plan{goTo: first[len(first)-1]}
	case first[0].is("NOT"):
		friendships := p.friendships(first)
		if len(rest) == 0 {
			p.fail(first.span(), "NOT needs a plan after it, for the days before the friendship is reached")
		}
		return &plan{friendships: friendships, then: &plan{goTo: word{text: "spring", at: first.span()}, implied: true}, otherwise: p.plan(rest)}
	case first[0].is("MAIL"):
		if len(first) != 2 || len(rest) < 2 {
			p.fail(first.span(), "MAIL takes the id of a letter, and then two plans").Help("as in MAIL id/GOTO before/GOTO after")
		}
		cut := min(1, len(rest))
		return &plan{letter: first[len(first)-1].text, otherwise: p.plan(rest[:cut]), then: p.plan(rest[cut:])}
	}
	return &plan{stops: p.stops(parts)}
}

func (p *parser) friendships(words part) (list []friendship) {
	if len(words) < 4 || len(words)%2 != 0 || !words[1].is("friendship") {
		p.fail(words.span(), "NOT takes the word friendship, a name and a number of hearts").Help("as in NOT friendship Sam 6")
		return nil
	}
	for pair := range slices.Chunk(words[2:], 2) {
		hearts, ok := pair[1].number()
		if !ok || hearts < 0 {
			p.fail(pair[1].at, "%.40q is not a number of hearts", pair[1].text)
		}
		list = append(list, friendship{pair[0].text, hearts})
	}
	return list
}

func (p *parser) stops(parts []part) (stops []stop) {
	last := -1
	for i, words := range parts {
		if p.part = words; isCommand(words[0]) {
			p.fail(words.span(), "a command opens a plan, and cannot follow a stop")
			continue
		}
		var s stop
		if timed := p.time(words[0], &s); !timed && !strings.ContainsAny(words[0].text, "0123456789") {
			continue // what follows is unlikely to be a place
		} else if timed {
			if s.time <= last {
				p.fail(words[0].at, "times must go forward, and %d does not come after %d", s.time, last).Help("after midnight they go on from 2400")
			}
			last = s.time
		}
		if p.destination(words[1:], &s) && s.sameMap && i == 0 {
			p.fail(words.span(), "the first stop needs a location, since there is no map before it")
		}
		stops = append(stops, s)
	}
	return stops
}

func (p *parser) time(w word, s *stop) (ok bool) {
	digits, arrive := strings.CutPrefix(strings.ToLower(w.text), "a")
	time, err := strconv.ParseUint(digits, 10, 31)
	switch s.time, s.arrive = int(time), arrive; {
	case err != nil || w.quoted:
		p.fail(w.at, "%.40q is not a time, nor the command GOTO, NOT or MAIL", w.text).
			Help("a stop begins with hours and minutes, as in 610 or 1430").Suggest(w.text, []string{"GOTO", "MAIL"})
	case time%100 >= 60:
		p.fail(w.at, "%s is not a time: an hour has 60 minutes", w.text)
	case time > lastTime || time < firstTime && (time != 0 || arrive):
		p.fail(w.at, "%s is outside the day, which runs from %d to %d", w.text, firstTime, lastTime).Help("half past midnight is 2430, and 0 is where the day begins")
	default:
		return true
	}
	return false
}

func (p *parser) replacement(parts []part) (s stop) {
	p.part = parts[0]
	if len(parts) > 1 || p.part[0].numeric() || isCommand(p.part[0]) {
		p.fail(p.part.span(), "a replacement is one place, and has no time").Help("as in SeedShop 16 26 3")
	} else {
		p.destination(p.part, &s)
	}
	return s
}

// destination reads all of a stop but its time.
func (p *parser) destination(words []word, s *stop) (ok bool) {
	if i := slices.IndexFunc(words, func(w word) bool { return w.unclosed }); i >= 0 {
		p.fail(words[i].at, "a quote or a token is not closed here")
		return false
	}
	s.facing = down
	if s.sameMap = len(words) == 0 || words[0].numeric() || words[0].quoted; !s.sameMap {
		s.onMap, s.bed, words = words[0].text, words[0].is("bed"), words[1:]
	}
	if s.bed {
		s.facing = -1 // the bed's own
	}
	if !s.bed || len(words) > 1 && words[1].numeric() {
		if !p.tile(words, s) {
			return false
		} else if s.bed {
			p.log.Warn(diag.IgnoredKey, part(words[:2]).span(), "bed means home, so this tile is not used")
		}
		words = words[2:]
	}
	if len(words) > 0 && (words[0].numeric() || len(words) > 1 && !words[0].quoted && !words[1].quoted && !words[1].numeric()) {
		if s.facing, ok = words[0].number(); !ok || s.facing < 0 || s.facing > 3 {
			p.fail(words[0].at, "%.40q is not a facing", words[0].text).Help("0 is up, 1 right, 2 down and 3 left")
		}
		words = words[1:]
	} else if len(words) > 0 && words[0].hasToken() {
		p.fail(words[0].at, "this may be a facing")
	}
	if len(words) > 0 && !words[0].quoted && !words[0].numeric() {
		s.animation, words = words[0].text, words[1:]
	}
	if len(words) > 0 && words[0].quoted {
		s.dialogue, words = words[0].text, words[1:]
	}
	if len(words) > 0 {
		p.fail(part(words).span(), "the stop should end before %.40q", words[0].text).Help("is a slash missing, or the quotes around a dialogue?")
	}
	return true
}

func (p *parser) tile(words []word, s *stop) (ok bool) {
	if len(words) < 2 {
		p.fail(p.part.span(), "this stop needs the x and y of a tile").Help(`a stop is: time [location] x y [facing] [animation] ["dialogue"]`)
		return false
	}
	ok = true
	for i, to := range []*int{&s.x, &s.y} {
		var whole bool
		if *to, whole = words[i].number(); !whole || *to < -maxTile || *to > maxTile {
			p.fail(words[i].at, "the tile's %c must be a whole number of up to 4 digits, and not %.40q", "xy"[i], words[i].text)
			ok = false
		}
	}
	return ok
}
