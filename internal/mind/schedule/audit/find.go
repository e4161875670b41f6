package audit

import "github.com/throng/throng/internal/mind/schedule"

// FindDay looks among the days that [Check] tries for the simplest whose plan passes a test, while some facts hold, which are in lower case.
// It words that as the end of a message: " on Wednesday, Spring 3, in Rain".
func FindDay(s *schedule.Schedule, facts []string, test func(*schedule.Plan) bool) (words string, found bool) {
	l := newLogic(s.Book, s)
	for _, name := range facts {
		l.atom(inputName{kind: fact, name: name}, 1, 1).low = 1
	}
	var plan schedule.Plan
	for _, d := range l.explore(s).days {
		if s.Lay(&plan, d.rules, ""); test(&plan) {
			return l.words(d.example), true
		}
	}
	return "", false
}
