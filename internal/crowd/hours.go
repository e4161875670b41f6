package crowd

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

type hoursFile struct {
	StartTime *schedule.TimeOfDay `doc:"The time of day from which members set off. Default: all day."`
	EndTime   *schedule.TimeOfDay `doc:"The time of day up to which they do. One before StartTime makes it overnight."`
	schedule.DatesFile
}

// hours is when members set off.
type hours struct {
	calendar *schedule.Calendar
	dates    schedule.Condition
	// Both are in days. As in a schedule, the hours before DayStart belong to the day before, so opens may be above 1.
	opens, lasts float64
}

func (f *hoursFile) read(object jsondoc.Source, calendar *schedule.Calendar, log *diag.Log) *hours {
	dayStart := float64(calendar.DayStart) / schedule.DayMinutes
	h := &hours{calendar, calendar.ReadDates(&f.DatesFile, log), dayStart, 1}
	switch {
	case f.StartTime == nil && f.EndTime == nil:
		if h.dates.Days == nil && h.dates.Seasons == nil {
			return nil
		}
	case f.StartTime == nil:
		log.Error(diag.MissingAttribute, object.Span("EndTime"), `EndTime needs a "StartTime"`)
	case f.EndTime == nil:
		log.Error(diag.MissingAttribute, object.Span("StartTime"), `StartTime needs an "EndTime"`)
	default:
		schedule.CheckRange("crowd", f.StartTime, f.EndTime, log)
		start, end := float64(f.StartTime.Minute()%schedule.DayMinutes*60), float64(f.EndTime.Minute()*60)
		if end <= start {
			end += secondsPerDay
		}
		if h.opens, h.lasts = start/secondsPerDay, (end-start)/secondsPerDay; start < float64(calendar.DayStart*60) {
			h.opens++
		}
	}
	return h
}

func (h *hours) has(day float64) bool {
	d := int(day)
	return (h.dates.Days == nil || h.calendar.Has(h.dates.Days, d)) && (h.dates.Seasons == nil || h.calendar.Has(h.dates.Seasons, d))
}

// ever reports whether the calendar has a day for them.
func (h *hours) ever() bool {
	for day := range h.calendar.Period() {
		if h.has(float64(day)) {
			return true
		}
	}
	return false
}
