package role

import (
	"fmt"
	"hash/fnv"

	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Program is a compiled role's behaviour. It never changes, and all NPCs of the role share it.
type Program struct {
	instructions       []*instruction
	interaction, death *instruction
	edges              []edge // by priority
	withMotion         []*instruction
	states             stateTable
	start              uint32
	busy               []stateRef
	uses               Cell // the interactions that wait to be sensed
	offers             bool // it decides whom it lets interact

	// The block reaches from transient up to kept.
	transient, kept Cell
	layout          []Entry
	named           map[entryKey]Cell
	stamps          map[Cell]stamp
	build           uint64 // a digest of which builders it is made of, and in which order
	saved           world.Layout
	controllers     [3]*Controller // by medium

	all        resettable
	picks      []Cell // Random picks that outlast a state's reset
	ownStates  []Cell // components' states that do not
	namedReset []namedReset

	draws     []draw
	drawn     []drawn
	onSpawn   []func(*NPC)
	afterTick []func(*NPC)
	deciders  []func(*NPC)
	unmuted   Cell // 0 if nothing mutes State actions
}

func newProgram() *Program { return &Program{kept: commonCells, named: map[entryKey]Cell{}} }

func (p *Program) finish() {
	h := fnv.New64a()
	_, _ = fmt.Fprint(h, p.build, p.transient, p.kept, p.layout, p.states.names, len(p.withMotion), len(p.edges)) // a hash takes any bytes
	p.saved = world.Layout{Sort: "role", Fingerprint: h.Sum64(), Words: p.Words(), States: p.states.names,
		Parts: []world.Part{{Sort: stateSort, At: int(stateCell - p.transient), Words: 1}}}
	for _, e := range p.layout {
		p.saved.Parts = append(p.saved.Parts, world.Part{Sort: e.Sort, Name: e.Name, At: int(e.Cell - p.transient), Words: e.Words})
	}
}

// Words implements [world.Mind].
func (p *Program) Words() int { return int(p.kept - p.transient) }

// Layout implements [world.Mind].
func (p *Program) Layout() *world.Layout { return &p.saved }

// Bind implements [world.Mind].
func (p *Program) Bind(a *world.Actor) world.Thinker {
	return &NPC{Actor: a, program: p, origin: p.transient}
}

// NPC is what sensors, actions and motions see: the body whose turn it is, and its block.
type NPC struct {
	*world.Actor
	// Found is what the sensor of the running instruction has handed on.
	Found Found
	// Guest is the player that the interaction instruction is running for.
	Guest *world.View
	// Variables is room for the values of an expression.
	Variables [2]expr.Value

	program    *Program
	memory     []uint32
	origin     Cell // of the memory
	body, head offer
	succeeded  bool // something did, inside the nearest TreeMode instruction
}

// Found is a body or a place that a sensor hands to its instruction.
type Found struct {
	Body *world.View // nil for a mere place
	At   geom.Vec3
	Some bool
	// Wanted holds the least and the greatest distance to keep from it, or is 0.
	Wanted Cell
}

// Set copies field by field. A copy of the whole would wait for the writes that have just filled it.
func (f *Found) Set(to *Found) {
	f.Body, f.At.X, f.At.Y, f.At.Z, f.Some, f.Wanted = to.Body, to.At.X, to.At.Y, to.At.Z, to.Some, to.Wanted
}

// Hand hands on a body, and reports whether there is one.
func (n *NPC) Hand(body *world.View) bool {
	if body != nil {
		n.Found.Body, n.Found.At, n.Found.Some, n.Found.Wanted = body, body.Pos, true, 0
	}
	return body != nil
}

// HandPlace hands on a place.
func (n *NPC) HandPlace(at geom.Vec3) {
	n.Found.Body, n.Found.At, n.Found.Some, n.Found.Wanted = nil, at, true, 0
}

// FoundLiving reports whether the sensor handed on a player or an NPC.
func FoundLiving(n *NPC) bool { return n.Found.Body != nil && n.Found.Body.Class != world.Item }

// FoundAny reports whether the sensor handed on anything.
func FoundAny(n *NPC) bool { return n.Found.Some }

// FoundID returns the body that the sensor handed on, or Nobody.
func (n *NPC) FoundID() world.ID {
	if n.Found.Body == nil {
		return world.Nobody
	}
	return n.Found.Body.ID
}

// Start implements [world.Thinker].
func (n *NPC) Start(memory []uint32) {
	p := n.program
	n.memory = memory
	*n.Word(stateCell) = p.start
	if len(p.drawn) > 0 {
		results := p.roll(&n.Dice)
		for _, d := range p.drawn {
			n.SetFloat(d.cell, numberIn(&results[d.draw], d.item, d.spec))
		}
	}
	for _, start := range p.onSpawn {
		start(n)
	}
}

// Think implements [world.Thinker].
func (n *NPC) Think(memory []uint32) {
	n.think(memory)
	for _, goOn := range n.program.afterTick {
		goOn(n)
	}
}

func (n *NPC) think(memory []uint32) {
	p := n.program
	n.memory, n.body.from, n.head.from = memory, nil, nil
	n.decide()
	if *n.Word(dueCell) != 0 {
		n.runResets()
	}
	if !n.Alive {
		if p.death != nil {
			n.runSection(p.death)
		}
		return
	}
	if p.interaction != nil {
		n.greetGuests()
	}
	if *n.Word(transitionCell) == 0 || n.runTransition() {
		n.walk(p.instructions)
	}
	n.runMotions()
}

// Hear implements [world.Thinker].
func (n *NPC) Hear(memory []uint32, m *world.Message) {
	n.memory = memory
	switch m.Topic {
	case world.Signal:
		if cell, listens := n.program.named[entryKey{mailboxSort, m.Name}]; listens {
			Mailbox(cell).put(n, m)
		}
	case world.SetTarget:
		if cell, has := n.program.named[entryKey{TargetSort, m.Name}]; has {
			n.SetEntity(cell, m.About)
		}
	case world.SetState:
		if state, has := n.program.states.find(m.Name); has {
			n.setState(state, true)
		}
	case world.Use:
		n.noteUse(m)
	default:
		n.hearSetting(m)
	}
}

// Send gives another NPC a message by the next tick, or the NPC itself at once.
func (n *NPC) Send(to world.ID, m world.Message) {
	if to == n.ID {
		n.Hear(n.memory, &m)
	} else {
		n.Tell(to, m)
	}
}

// State implements [world.Thinker].
func (n *NPC) State(memory []uint32) string {
	n.memory = memory
	return n.StateName()
}

// StateName returns the NPC's state, as Main.Sub.
func (n *NPC) StateName() string { return n.program.states.name(*n.Word(stateCell)) }

// Busy implements [world.Thinker].
func (n *NPC) Busy(memory []uint32) bool {
	n.memory = memory
	return n.busy()
}
