package schedule

import (
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
)

// Forms describes the files of townsfolk, whose days are named by a calendar.
func Forms(b *form.Book, c *Calendar) {
	text, number := form.Plain(jsondoc.String), form.Plain(jsondoc.Number)
	var activities []string
	for _, a := range standardActivities {
		activities = append(activities, a.Name)
	}
	weathers := c.Weathers
	if weathers == nil {
		weathers = CommonWeathers
	}
	short := b.Define("short schedule", form.Of[liteFile](b))
	b.Define("schedule", form.Either(form.Of[liteList](b).Marked("Npcs"), short.Marked("Spots", "Loop"), form.Of[scheduleFile](b)))
	b.Define("locations", form.Of[locationsFile](b))
	b.Define("activities", form.Of[activitiesFile](b))
	b.Define("interruptions", form.Of[interruptionsFile](b))
	b.Define("calendar", form.Of[calendarFile](b))
	b.Define("activity", form.Suchlike(activities...))
	b.Define("step", form.OneOf(actions...))
	b.Define("weather", form.Suchlike(weathers...))
	b.Define("season", form.Suchlike(c.seasonNames()...))
	form.Set[locationEntry](b, form.Either(form.Of[strollEntry](b).Marked("Spots", "Loop"), form.Of[locationFile](b)))
	form.Set[stopFile](b, form.Either(form.ID("location"), form.Of[[3]float64](b), form.Of[stopKeys](b)))
	form.Set[Facing](b, form.Either(form.Suchlike(compass...), number))
	form.Set[TimeOfDay](b, form.Either(text, number))
	form.Set[dayName](b, form.Either(b.Define("day", form.Suchlike(c.dayWords()...)), number))
	form.Set[levels](b, form.Map(form.Key{Doc: "How good friends they are.", Form: number, Names: form.Link{Refers: []string{"npc"}}}))
}
