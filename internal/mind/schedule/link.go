package schedule

import "github.com/throng/throng/internal/diag"

// link hands the social rules to all who take part, and finds who comes where.
func (r *reader) link() {
	var social []*Rule
	for _, s := range r.book.Schedules {
		if !s.Broken {
			first := len(s.Rules)
			for first > 0 && s.Rules[first-1].Stage == SocialRule {
				first--
			}
			// Each gets them back below, so that all see them in the same order.
			social, s.Rules = append(social, s.Rules[first:]...), s.Rules[:first:first]
		}
	}
	for _, rule := range social {
		rule.Owner.Rules = append(rule.Owner.Rules, rule)
		for _, npc := range rule.Participants[1:] {
			for _, s := range r.book.byNpc[npc] {
				if len(s.Rules) <= MaxRules { // one too many is enough to report
					s.Rules = append(s.Rules, rule)
				}
			}
		}
	}
	for _, s := range r.book.Schedules {
		if before := r.log.Raised(); !s.Broken {
			if len(s.Rules) > MaxRules {
				r.log.Error(diag.Limit, s.Source.Span("NpcId"), "a schedule has at most %d rules, the social rules of others that name its NPC included", MaxRules)
			}
			r.gatherLocations(s)
			r.checkCoverage(s)
			s.Broken = r.log.Raised() > before
		}
	}
}

// EachBlock yields every block that a schedule's file and its social rules give, each as far as it is given.
func (s *Schedule) EachBlock(yield func(*Block) bool) {
	for i := range s.Blocks {
		if !yield(&s.Blocks[i]) {
			return
		}
	}
	for _, rule := range s.Rules {
		for i := range rule.Changes {
			if !yield(&rule.Changes[i].Block) {
				return
			}
		}
	}
	for i := range s.Interruptions {
		if !yield(&s.Interruptions[i].Block) {
			return
		}
	}
	yield(&s.Fallback)
}

func (r *reader) gatherLocations(s *Schedule) {
	s.ranks = map[*Location]int{}
	for b := range s.EachBlock {
		l := b.Location
		if _, known := s.ranks[l]; l == nil || known {
			continue
		}
		s.visit(l)
		for _, stop := range l.Stops() {
			s.visit(stop.Location)
		}
		if home := s.Locations[0]; l.Ground != home.Ground {
			r.log.Error(diag.NoWay, b.Source.Span("LocationId"), "%s cannot get here: %s lies on %s, and %s on %s",
				s.NpcID, l.ID, MapWords(l.Map), home.ID, MapWords(home.Map)).Help("a world has one map")
			s.needs = append(s.needs, b.Source.Span("").File)
			return
		}
	}
	if len(s.Locations) == 0 {
		r.log.Error(diag.BadValue, s.Source.Span("Blocks"), "a schedule needs at least one block")
	}
}

func (s *Schedule) visit(l *Location) {
	if _, known := s.ranks[l]; !known {
		s.ranks[l], s.Locations = l.users, append(s.Locations, l)
		l.users++
	}
}

// MapWords words a map's id for a message.
func MapWords(id string) string {
	if id == "" {
		return "open flat ground"
	}
	return "the map " + id
}

// checkCoverage judges the schedule's own blocks. The days that its rules make are for package audit.
func (r *reader) checkCoverage(s *Schedule) {
	if len(s.Locations) == 0 || !s.FullDay {
		return
	}
	var plan Plan
	s.Lay(&plan, nil, "")
	for _, f := range plan.Flaws() {
		s.ReportFlaw(f, "", r.log)
	}
}
