package review

import (
	"fmt"
	"slices"
	"strings"
)

// The indexes of the questions.
const (
	ids = iota
	uniqueBlocks
	coverage
	locations
	paths
	activities
	rules
	interruptions
	views
	detail
)

type question struct {
	id, title string
	figures   [][2]string // a key, and its words
}

// Figures whose key starts with "most" are the greatest that was met. All others are sums.
var questions = [...]question{
	ids: {"ids", "Ids and tags have their prefixes, and will last",
		[][2]string{{"ids", "ids and tags read"}}},
	uniqueBlocks: {"uniqueBlocks", "No block id is used twice",
		[][2]string{{"blocks", "blocks of the ordinary day"}, {"distinctIds", "different ids"}}},
	coverage: {"coverage", "Every minute of the day is accounted for, once",
		[][2]string{{"fullDay", "schedules that require the full day"}, {"coveredMinutes", "minutes of the ordinary day with a block"},
			{"fallbackMinutes", "left to the fallback"}}},
	locations: {"locations", "Each block's location is in the registry, and can be stood at and reached",
		[][2]string{{"references", "references"}, {"bound", "bound"}}},
	paths: {"paths", "The NPC walks to each place in time",
		[][2]string{{"walks", "walks measured"}, {"blocksLong", "their length in blocks"}, {"arrived", "arrived"}, {"late", "late"}, {"mostWait", "longest wait in minutes"}}},
	activities: {"activities", "Activities happen only at their place, which has room for them",
		[][2]string{{"events", "activity events"}, {"atPlace", "at the place"}, {"mostDistance", "farthest from its middle, in blocks"}, {"seatWaits", "waits for a seat"}}},
	rules: {"rules", "The rules leave a sound day, whatever the date, weather or luck",
		[][2]string{{"rules", "rules"}, {"days", "different days laid out"}}},
	interruptions: {"interruptions", "An interruption, a save and a load bring it back to the right block and place",
		[][2]string{{"interruptions", "interruptions"}, {"gaveWay", "refused by a higher Priority"}, {"loads", "saves loaded"}, {"loadedAlike", "alike"}, {"returns", "returns to what is due"}}},
	views: {"views", "The timeline, which the editor draws too, shows what the running NPC does",
		[][2]string{{"minutes", "minutes compared for block and location"}, {"moments", "moments for next transition and destination too"}, {"differences", "differences"}}},
	detail: {"detail", "Far from players it keeps its block and destination, without walking or acting",
		[][2]string{{"minutes", "minutes compared with the near NPC"}, {"differences", "differences"}, {"jumps", "jumps from place to place"}, {"bodilyEvents", "walk or activity events"}}},
}

func newLine(q question) Line {
	return Line{ID: q.id, Title: q.title, Figures: map[string]int{}, Reasons: []Reason{}, Unchecked: []string{}}
}

func (l *Line) count(key string, value int) {
	if strings.HasPrefix(key, "most") {
		l.Figures[key] = max(l.Figures[key], value)
	} else {
		l.Figures[key] += value
	}
}

// skip names a part of the question that is not checked.
func (l *Line) skip(part string) {
	if !slices.Contains(l.Unchecked, part) {
		l.Unchecked = append(l.Unchecked, part)
	}
}

// leaveOpen is skip for a part without which the line cannot pass.
func (l *Line) leaveOpen(part string) {
	l.skip(part)
	l.open = true
}

func (l *Line) conclude(q question) {
	var parts []string
	for _, figure := range q.figures {
		if value, measured := l.Figures[figure[0]]; measured {
			parts = append(parts, fmt.Sprintf("%s: %d", figure[1], value))
		}
	}
	if l.Evidence, l.Verdict = strings.Join(parts, "; "), Passed; len(l.Reasons) > 0 {
		l.Verdict = Failed
	} else if l.open {
		l.Verdict = NotChecked
	}
}

// mostNamed is how many of a list an answer names.
const mostNamed = 3
