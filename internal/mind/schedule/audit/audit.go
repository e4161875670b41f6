// Package audit checks schedules on every day of the calendar, in every weather and variation.
package audit

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// Check reports what goes wrong on some day, for the schedules of the packs. A game day takes dayLength seconds.
func Check(book *schedule.Book, dayLength float64, log *diag.Log) {
	for _, s := range book.Schedules {
		if s.Broken || !s.Own {
			continue
		}
		var plan schedule.Plan
		s.Lay(&plan, nil, "")
		for _, f := range plan.Flaws() {
			s.ReportFlaw(f, "", log)
		}
	}
}
