package audit

import (
	"slices"

	"github.com/throng/throng/internal/diag"
)

// visit is a stay that the NPC must leave almost as soon as it begins, to be on time for the next.
type visit struct {
	stay
	next  stay
	takes int // the way to the next
	*example
}

// brief is the most, as a fraction of a stay, that counts as none of it.
const brief = 0.1

// seeVisits keeps the simplest example of each. A walk that takes longer still is a late arrival, and is reported as that.
func (c *walkCheck) seeVisits(stays []stay, e *example) {
	for i := 1; i+1 < len(stays); i++ {
		st, next := stays[i], stays[i+1]
		if st.entry == nil || next.entry == nil || !st.early || !next.early || st.passing || st.resumed || st.pinnedUntil > st.start {
			continue
		}
		v := &visit{st, next, c.minutes(st.at, next.at), e}
		if left := next.start - v.takes - st.start; left < 0 || float64(left) > brief*float64(next.start-st.start) {
			continue
		}
		if j := slices.IndexFunc(c.visits, func(known *visit) bool { return known.entry == st.entry }); j < 0 {
			c.visits = append(c.visits, v)
		} else if e.compare(c.visits[j].example) < 0 {
			c.visits[j] = v
		}
	}
}

func (c *walkCheck) reportVisits() {
	for _, v := range c.visits {
		code, what, calendar := diag.Late, v.entry.ID, c.book.Calendar
		if v.social != nil {
			code, what = diag.AbsentPartner, v.social.ID
		}
		c.log.Warn(code, nameOf(v.entry), "%s has next to no time for %s%s: it begins at %s, and the NPC must leave at %s to be at %s by %s",
			c.y.NpcID, what, c.words(v.example), calendar.Clock(v.start), calendar.Clock(v.next.start-v.takes), v.next.at.ID, calendar.Clock(v.next.start)).
			Help(`make it longer, bring the places nearer, or give %s "LeaveEarly": false`, v.next.entry.ID)
	}
}
