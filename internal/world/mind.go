package world

import (
	"strings"

	"github.com/throng/throng/internal/geom"
)

// Mind is a compiled program that decides for every body of a species. All that
// it remembers about one body is a block of words, which the world keeps.
type Mind interface {
	// Words returns the size of that block.
	Words() int
	// Layout describes that block, for a later version of the mind.
	Layout() *Layout
	// Bind returns the thinker that one worker uses, for whichever body its actor stands for.
	Bind(*Actor) Thinker
}

// Thinker runs a mind on one worker. Each method gets the body's block. Only
// Think may look at other bodies or act on them.
type Thinker interface {
	// Start fills a new body's block, which is zero.
	Start(memory []uint32)
	// Think decides for one tick, for corpses too. It sets an intent only if an earlier mind has not.
	Think(memory []uint32)
	// Hear takes a message, between two runs of Think.
	Hear(memory []uint32, m *Message)
	// State names what the mind is doing.
	State(memory []uint32) string
	// Busy reports whether that is something which nothing should cut short.
	Busy(memory []uint32) bool
}

// Layout is what a save keeps of a mind.
type Layout struct {
	Sort        string // of mind. A species has at most one of each
	Fingerprint uint64 // blocks with the same one mean the same, word for word
	Words       int
	Parts       []Part
	States      []string // that the block holds by number
}

// Part is some words of a block that have a name.
type Part struct {
	Sort, Name string
	At, Words  int
}

// Find returns the words of a part in a block, or nil.
func (l *Layout) Find(block []uint32, sort, name string) []uint32 {
	for _, p := range l.Parts {
		if p.Sort == sort && p.Name == name {
			return block[p.At:][:p.Words]
		}
	}
	return nil
}

// Heir is a thinker that can carry on after its files were edited.
type Heir interface {
	// Inherit fills a zero block from one of the same sort of mind. If nothing has changed, nor does the future.
	Inherit(memory, old []uint32, was *Layout)
}

// Topic is what a message is for.
type Topic uint8

// The topics.
const (
	Signal        Topic = iota // news called Name, about a body
	SetState                   // enter the state called Name
	SetTarget                  // put a body in the slot called Name
	Use                        // a player interacts, in the context called Name
	SetFlag                    // set the flag called Name to On
	StorePosition              // store At under Name
	Answer                     // have the sensors of type Name, which only the host can answer, match if On, and hand on About or At
)

// Message is what one body tells the minds of another.
type Message struct {
	Topic Topic
	Name  string
	About ID
	At    geom.Vec3
	On    bool
	HasAt bool
	Lasts float64 // seconds; below 0 means until it is read
}

// MainState returns "Combat" for a state such as "Combat.Chase", or for "Combat" itself.
func MainState(state string) string {
	main, _, _ := strings.Cut(state, ".")
	return main
}
