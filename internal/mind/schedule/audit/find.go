package audit

import "github.com/throng/throng/internal/mind/schedule"

// FindDay looks among the days that [Check] tries for the simplest whose plan passes a test.
// It words that as the end of a message: " on Wednesday, Spring 3, in Rain".
func FindDay(s *schedule.Schedule, test func(*schedule.Plan) bool) (words string, found bool) {
	l := newLogic(s.Book, s)
	var plan schedule.Plan
	for _, d := range l.explore(s).days {
		if s.Lay(&plan, d.rules, ""); test(&plan) {
			return l.words(d.example), true
		}
	}
	return "", false
}
