// Package quest reads quests and dialogue, and plays them on a player's [State].
//
// All that can happen is a [Scene]: an offer, a step, a reminder or a greeting. One machine, [Play], runs
// them for package journal in a world, and for package audit in every state that a player can reach.
// Markers are a function of the state alone.
package quest

import (
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

// Folder is where a pack has quests.json, and any more files like it.
const Folder = "Quests"

// TalkRange is how near, in blocks, a player must be to talk to an NPC.
const TalkRange = 3

// Book is the quests and dialogue of some packs. It never changes.
type Book struct {
	Quests    []*Quest   // in the order of the files
	Speakers  []*Speaker // likewise
	Scenes    []*Scene
	Variables []Variable
	Ops       []Op
	Weathers  []string // that the weather's variable counts, from 1; 0 is any other
	// OnlyThoseWeathers says that the calendar has no other.
	OnlyThoseWeathers bool

	Schedules  *schedule.Book // nil if there is no file
	Typewriter Typewriter
	Words      Words
	Start      *geom.Vec3      // where players begin, if the files say
	FromHost   map[string]bool // the items, monsters and roles that the game supplies, in lower case
	// Program differs between books in which a conversation cannot carry on.
	Program string

	Files  int  // of the packs, and not of their bases
	Broken bool // a file has an error, and nothing can be played

	quests    map[string]*Quest
	speakers  map[string]*Speaker
	variables map[Variable]Var
}

// Words are those of the choices that no file writes out.
type Words struct {
	jsondoc.CamelCase
	Accept  string `doc:"Takes an offer."`
	Decline string `doc:"Turns an offer down."`
	Chat    string `doc:"Leads to the greeting, among other topics."`
	Goodbye string `doc:"Leaves the list of topics."`
}

// Quest returns the quest with an id, or nil.
func (b *Book) Quest(id string) *Quest { return b.quests[strings.ToLower(id)] }

// Speaker returns the one with an NpcId, or nil.
func (b *Book) Speaker(npcID string) *Speaker { return b.speakers[strings.ToLower(npcID)] }

// QuestIDs lists the quests' ids.
func (b *Book) QuestIDs() (ids []string) {
	for _, q := range b.Quests {
		ids = append(ids, q.ID)
	}
	return ids
}

// Quest is some steps, which a player takes in order and once.
type Quest struct {
	ID, Title string
	Main      bool
	Giver     *Speaker
	Requires  []*Quest
	If        Condition // what else must hold of the quest state for it to be offered
	Offer     *Scene
	Steps     []*Step // at least one
	XP        float64
	Rewards   []Op // each a Set or an Add
	// Var holds the stage: 0 before it is accepted, n during the nth step, and one more once it is done.
	Var Var

	Span diag.Span
	Own  bool // it is of a pack, and not of a base
}

// Done returns the stage of a quest that is finished.
func (q *Quest) Done() int32 { return int32(len(q.Steps)) + 1 }

// Current returns the step that a player is at, or nil.
func (q *Quest) Current(s State) *Step {
	if stage := s[q.Var]; stage > 0 && stage < q.Done() {
		return q.Steps[stage-1]
	}
	return nil
}

// Step returns the step with an id, or nil.
func (q *Quest) Step(id string) *Step {
	for _, step := range q.Steps {
		if strings.EqualFold(step.ID, id) {
			return step
		}
	}
	return nil
}

// StepIDs lists the steps' ids.
func (q *Quest) StepIDs() (ids []string) {
	for _, step := range q.Steps {
		ids = append(ids, step.ID)
	}
	return ids
}

// Task is what a step asks for.
type Task string

// The tasks.
const (
	Talk    Task = "talk"
	Kill    Task = "kill"
	Collect Task = "collect"
	Reach   Task = "reach"
)

// Step is one of a quest.
type Step struct {
	ID, Text string
	Quest    *Quest
	Stage    int32
	Task     Task
	Target   jsondoc.Name // the NpcId, the monster or role, the item, or the location if there is one
	Count    int32        // 1, but for kills and items
	Item     Var
	Keeps    bool // the items are not taken
	At       geom.Vec3
	Radius   float64
	Scene    *Scene // that finishes it
	Span     diag.Span
}

// String returns the step's whole id, as quest.step.
func (s *Step) String() string { return s.Quest.ID + "." + s.ID }

// Speaker is a townsperson who can be talked to.
type Speaker struct {
	NpcID, Name string
	Topics      []*Scene          // about quests, in the order of the files
	Greeting    *Scene            // may be nil
	AtWork      map[string]*Scene // in place of that, by the Dialogue key of the block that is due, in lower case
	Span        diag.Span         // where it is first named
}

// SceneKind is what a scene is for.
type SceneKind uint8

// The kinds. The last two have no speaker.
const (
	OfferScene SceneKind = iota
	StepScene
	ReminderScene
	GreetingScene
	TaskScene // a kill, a collection or an arrival is complete
	HostScene // the game sets or clears a flag
)

// Scene is a way into the book's ops.
type Scene struct {
	Kind    SceneKind
	Speaker *Speaker
	Quest   *Quest    // nil for a greeting and for the host's
	Step    *Step     // of a step, a task or a reminder
	Open    Condition // when it can be played, by the quest state alone
	Entry   int
	// Tail, unless it is 0, is where it goes on when it comes to its end. That accepts or advances a quest whose dialogue does not.
	Tail  int
	Reach []int // the ops that it can lead to
	Plain bool  // it is lines alone, and cannot go round
	Span  diag.Span
}
