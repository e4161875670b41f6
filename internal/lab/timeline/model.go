// Package timeline says what a schedule makes of one day, and why.
//
// [Describe] gives one NPC's [Sheet] and [DescribeAll] the [Town]. Both are plain
// data, and are the JSON of `throng schedule`. The text and the SVG are drawn
// from that data alone, so the three cannot disagree.
package timeline

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// Sheet is the day of one NPC, with the ground that it is spent on.
type Sheet struct {
	Occasion
	*Day
	Ground *Ground `json:"ground"`
}

// Town is the day of several NPCs.
type Town struct {
	Occasion
	NPCs []*Day `json:"npcs"`
}

// Occasion is the moment that was asked about.
type Occasion struct {
	Date string `json:"date"`
	Time Time   `json:"time"`
	// PlanDate is that of the plan which is shown. Before DayStart it is the day before Date.
	PlanDate  string   `json:"planDate"`
	DayStart  string   `json:"dayStart"`
	Occasions []string `json:"occasions,omitempty"` // of PlanDate: holidays, and market day
	Weather   string   `json:"weather"`
	Seed      uint64   `json:"seed"`
	DayLength float64  `json:"dayLength"` // seconds
	Facts     []string `json:"facts,omitempty"`
	Notes     []string `json:"notes,omitempty"` // what may surprise

	dayStart int
}

// Time is a minute of the plan. One of another day's plan lies below 0, or from 1440 up.
type Time struct {
	Clock  string `json:"clock"`
	Minute int    `json:"minute"` // since DayStart
}

// Day is what one schedule makes of the occasion.
type Day struct {
	Schedule   string       `json:"schedule"`
	NPC        string       `json:"npc"`
	Source     Source       `json:"source"`
	Current    Current      `json:"current"`
	Next       *Next        `json:"next"` // nil if the current block goes on through tomorrow
	Path       *Path        `json:"path"` // the one being walked, else the next; nil if there is none before tomorrow ends
	Segments   []Segment    `json:"segments"`
	Walks      []Walk       `json:"walks"`
	Suppressed []Suppressed `json:"suppressed"`
	Rules      []Rule       `json:"rules"`
	Locations  []Location   `json:"locations"` // those of this day, in the order of the first visit
}

// The states of [Current].
const (
	There   = "there"
	Walking = "walking"
	Waiting = "waiting" // it is early at the place of a later block
)

// Current is what is due at the time.
type Current struct {
	Segment  int    `json:"segment"` // an index
	Block    string `json:"block"`
	Location string `json:"location"`
	State    string `json:"state"`
	// Bound is where the NPC should be or walk to. That is a later block's place once it is time to set off.
	Bound Target `json:"bound"`
	At    Point  `json:"at"` // by the plan; a running NPC takes a spot nearby
}

// Point is x, y and z.
type Point [3]float64

func (p Point) String() string {
	return fmt.Sprintf("[%s,%s,%s]", jsondoc.FormatNumber(p[0]), jsondoc.FormatNumber(p[1]), jsondoc.FormatNumber(p[2]))
}

// Target is a block at a location.
type Target struct {
	Block    string `json:"block"`
	Location string `json:"location"`
}

// Next is the next transition.
type Next struct {
	Target
	Time    Time `json:"time"`
	Minutes int  `json:"minutes"` // from now
}

// Segment is some minutes in which one block is active.
type Segment struct {
	Start Time `json:"start"`
	End   Time `json:"end"`
	Target
	Activity         string `json:"activity"` // its name, or else its type
	ActivityType     string `json:"activityType"`
	ActivityTag      string `json:"activityTag"`
	BehaviorTag      string `json:"behaviorTag"`
	InteractionTag   string `json:"interactionTag"`
	Animation        string `json:"animation,omitempty"`
	Dialogue         string `json:"dialogue,omitempty"`
	Priority         int    `json:"priority"`
	Seat             bool   `json:"seat"` // it reserves one
	SuppressCommands bool   `json:"suppressCommands,omitempty"`
	Why              Why    `json:"why"`
}

// Source is a line of a file.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// SourceOf returns where a span begins.
func SourceOf(at diag.Span) Source {
	line, _ := at.Position()
	return Source{at.Path(), line}
}

func (s Source) String() string { return fmt.Sprintf("%s:%d", filepath.Base(s.File), s.Line) }

// Origin is a stage of the precedence, and the place where it speaks.
type Origin struct {
	Stage  string `json:"stage"` // base, dayPattern, variation, weatherRule, socialRule or fallback
	Rule   string `json:"rule,omitempty"`
	Source Source `json:"source"`
}

// Why is how a block came to have a segment.
type Why struct {
	Origin           // that brought it in
	Changes []Change `json:"changes,omitempty"` // in the order in which they were made
	Beat    []Rival  `json:"beat,omitempty"`
	// BeatMore counts the rivals that Beat has no room for.
	BeatMore int `json:"beatMore,omitempty"`
}

// Change is what one rule did to a block.
type Change struct {
	Origin
	Keys []Key `json:"keys"`
}

// Key is one value that a rule changed.
type Key struct {
	Key  string `json:"key"`
	From string `json:"from"`
	To   string `json:"to"`
}

// Rival is a block that covers some of a segment, and lost.
type Rival struct {
	Block string `json:"block"`
	Origin
	Minutes int    `json:"minutes"` // that it lost
	Step    string `json:"step"`    // of the precedence: stage, priority, length or order
	Reason  string `json:"reason"`
}

// Suppressed is a block that a rule took out.
type Suppressed struct {
	Block  string `json:"block"`
	Start  string `json:"start"`
	End    string `json:"end"`
	Source Source `json:"source"`
	By     Origin `json:"by"`
}

// Path is the way from one location to another.
type Path struct {
	From    string  `json:"from"`
	To      string  `json:"to"`
	Block   string  `json:"block"` // that it is walked for
	Leave   Time    `json:"leave"`
	Length  float64 `json:"length"` // blocks
	Found   bool    `json:"found"`  // if not, no way leads there, and the corners are the straight line
	Corners []Point `json:"corners"`
}

// Walk is a path with its timing, for an NPC that is not disturbed.
type Walk struct {
	Path
	Arrive   Time `json:"arrive"`   // at full speed, from the middle of one place to that of the other
	ArriveBy Time `json:"arriveBy"` // allowing for corners and the farthest spots
	Due      Time `json:"due"`
	Punctual bool `json:"punctual"`         // it is meant to be there by Due, and not to set off then
	Wait     int  `json:"wait"`             // minutes from Arrive to Due
	Late     int  `json:"late"`             // minutes from Due to ArriveBy, if it is Punctual
	Missed   bool `json:"missed,omitempty"` // the block is over before Arrive
}

// Rule is whether a rule applied. One that did has its effects, and one that did not has its hindrance.
type Rule struct {
	Origin
	Applied bool `json:"applied"`
	// Failed is the key of the first condition that does not hold. It is "Order" for a day pattern that an earlier one hides.
	Failed   string `json:"failed,omitempty"`
	Needs    string `json:"needs,omitempty"`
	Has      string `json:"has,omitempty"`
	HiddenBy string `json:"hiddenBy,omitempty"`
	Settled  bool   `json:"settled,omitempty"` // its Chance was given, and not drawn

	Adds       []string `json:"adds,omitempty"`
	Changes    []string `json:"changes,omitempty"`
	Suppresses []string `json:"suppresses,omitempty"`
	Misses     []string `json:"misses,omitempty"` // blocks that it would change, and that the day lacks
}

// Location is a place of the day.
type Location struct {
	ID       string `json:"id"`
	At       Point  `json:"at"`
	Capacity int    `json:"capacity,omitempty"`
	Source   Source `json:"source"`
	Stroll   []Stop `json:"stroll,omitempty"` // the spots that an NPC goes round there
}

// Stop is one spot of a stroll.
type Stop struct {
	At        Point   `json:"at"`
	Pause     float64 `json:"pause"` // real seconds
	Animation string  `json:"animation,omitempty"`
}

// WriteJSON prints the sheet as it is.
func (s *Sheet) WriteJSON(to io.Writer) error { return writeJSON(to, s) }

// WriteJSON prints the town as it is.
func (t *Town) WriteJSON(to io.Writer) error { return writeJSON(to, t) }

func writeJSON(to io.Writer, value any) error {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
