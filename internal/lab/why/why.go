// Package why explains what one NPC decided in one tick of a recording, and why it did not do something else.
//
// [Ask] replays a short stretch with that NPC's turns traced, which changes no event. The [Answer] is plain
// data, and is the JSON of `throng why`. The text is written from that data alone.
package why

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/trace"
)

const (
	// lookBack is the least seconds before the tick in which a change of state is seen. The replay begins at the snapshot before that.
	lookBack = 20
	// lookAhead is the most seconds after it in which a first turn is waited for.
	lookAhead = 10
)

// Question is what is asked.
type Question struct {
	Who  string
	Tick int64
	Not  string // a state, an ability, a phase or a block; may be empty
}

// Mistake is an error in a question, and not in the recording.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// Time is a tick.
type Time struct {
	Tick    int64   `json:"tick"`
	Seconds float64 `json:"seconds"`
}

func (t Time) String() string { return trace.Seconds(t.Seconds) }

// Answer is how things stood with an NPC in a tick.
type Answer struct {
	Who string `json:"who"`
	Time
	Role     string `json:"role,omitempty"`
	Monster  string `json:"monster,omitempty"`
	Schedule string `json:"schedule,omitempty"`
	// State is that at the end of the tick.
	State string `json:"state,omitempty"`
	Block string `json:"block,omitempty"`
	// Absence is set if it had no ordinary turn in the tick.
	Absence *Absence `json:"absence,omitempty"`

	// Entries are how it came to its main state, its sub-state and its block, as far as that happened from Watched on.
	Entries []Entry `json:"entries"`
	Watched Time    `json:"watched"`
	// Turn is the tick that Minds and Goals are about. It is the nearest turn, if there was none in the tick.
	Turn  Time          `json:"turn"`
	Minds []*trace.Turn `json:"minds"`
	// Goals has what was asked with Not, and then the states that the routes to it lie under.
	Goals []*trace.Goal `json:"goals,omitempty"`

	// Parted says that the replay went another way than the recording, so that the answer is about the replay alone.
	Parted bool `json:"parted,omitempty"`

	history history // of one that a [Watch] gave
}

// Absence is why an NPC had no turn.
type Absence struct {
	Reason string `json:"reason"` // asleep, distant, detail, spawnLock, dead, faulted or gone
	Says   string `json:"says"`
}

// Entry is a change of state, or a block that became due.
type Entry struct {
	Time
	From  string        `json:"from,omitempty"`
	To    string        `json:"to"`
	Says  string        `json:"says,omitempty"`
	Cause []*trace.Step `json:"cause,omitempty"`
}

// Ask answers a question about a recording. It seeks once, and then replays at most a minute. Workers may be 0.
func Ask(r *replay.Recording, c *content.Content, q Question, workers int) (*Answer, error) {
	if q.Tick < r.First || q.Tick > r.Last || r.First == r.Last {
		return nil, Mistake(fmt.Sprintf("the recording runs from %s to %s", trace.Seconds(r.Seconds(r.First)), trace.Seconds(r.Seconds(r.Last))))
	}
	q.Tick = min(q.Tick, r.Last-1) // the very end has no tick of its own
	p, err := r.Seek(c, r.SnapshotBefore(q.Tick-int64(lookBack*r.Rate)), workers)
	if err != nil {
		return nil, err
	}
	f := follow(p.World, q)
	for last := min(r.Last, q.Tick+int64(lookAhead*r.Rate)); p.World.Tick() < last && !f.done(); {
		events, err := p.Step()
		if err != nil {
			return nil, err
		}
		f.see(events)
	}
	if f.mistake != nil {
		return nil, f.mistake
	}
	f.answer.Parted = p.Parted != nil
	return f.finish(), nil
}

// WriteJSON prints the answer as it is.
func (a *Answer) WriteJSON(to io.Writer) error {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(a)
}
