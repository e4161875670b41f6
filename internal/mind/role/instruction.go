package role

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
)

// instruction is a sensor with either children, or actions and motions.
type instruction struct {
	// A State sensor is tested here, without a call: most instructions fail on one.
	stateCell            Cell
	stateMask, stateIs   uint32
	once                 Cell   // 0 if the sensor has no Once
	sensor               Sensor // nil: it matches
	children             []*instruction
	actions              *ActionList
	continues            bool
	tree, invert, counts bool // counts: matching is a success for TreeMode
	random               *randomPick

	body, head *Motion
	number     uint32  // among those with a motion, from 1
	cells      stretch // of its actions
	weight     Number
}

// randomPick is how a Random instruction chooses. Its cells are the child, from 1, and the ticks left.
type randomPick struct {
	cell    Cell
	lasts   Range
	forever bool
}

var plainInstruction = Define(schema.Instruction, "Instruction", "Runs its actions and motions, or its nested instructions, while its sensor matches.",
	func(a *Attrs) any { return buildInstruction(a, a.Text("Name", nameDoc).Fixed().Optional(), buildPlain) })

var localInstruction = Define(schema.Instruction, "Reference", "Defines an instruction for Local references in the same file. It does nothing where it stands.",
	func(a *Attrs) any { return buildInstruction(a, a.Text("Name", nameDoc).Fixed().Required(), buildPlain) })

var randomInstruction = Define(schema.Instruction, "Random", "Picks one nested instruction by weight, whatever its sensor says, and keeps to it.",
	func(a *Attrs) any {
		return buildInstruction(a, a.Text("Name", nameDoc).Fixed().Optional(), buildRandom)
	})

const nameDoc = "What ResetInstructions and Local references know it by."

func buildInstruction(a *Attrs, name string, buildBody func(*Attrs, *instruction)) any {
	c, in := a.c, &instruction{}
	a.Text("Tag", "A label for other tools.").Fixed().NonEmpty().Optional()
	a.Switch()
	in.continues = a.Bool("Continue", "Go on to the next instruction even after a match.").Fixed().Or(false)
	in.weight = a.Number("Weight", "Its odds under a Random instruction.").Above(0).Or(1)
	in.tree = a.Bool("TreeMode", "Go on to the next instruction unless something inside succeeded.").Fixed().Or(false)
	in.invert = a.Bool("InvertTreeModeResult", "Report the opposite outcome to the TreeMode instruction around it.").Or(false)
	in.counts = !in.continues && !in.tree && !in.invert
	a.RuleIf("TreeMode", "true", schema.AllFalse, "Continue")

	start, supplied, within := c.mark(), c.place.Supplied, c.within
	defer func() { c.place.Supplied, c.within = supplied, within }()
	if !a.Describing() {
		c.place.Supplied = a.node.Supplies
	}
	sensor := One[*builtSensor](a, "Sensor", "When it matches. Without one, always.", schema.Sensor).Optional()
	if sensor == nil && a.Given("Sensor") && !c.failed {
		return nil
	}
	if sensor != nil {
		in.takeSensor(a, sensor)
	}
	buildBody(a, in)
	if in.once != 0 && (in.body != nil || in.head != nil) {
		c.report(c.log.Error(diag.OnceWithMotion, sensor.node.Field("Once").JSON.KeySpan(), "a sensor with Once cannot drive a motion, which needs it every tick").
			Note(a.node.Span, "the instruction with the motion is here"))
	}
	if name != "" {
		c.named[name] = append(c.named[name], c.since(start))
	}
	if in.actions == nil && in.body == nil && in.head == nil && len(in.children) == 0 {
		return nil
	}
	return in
}

func (in *instruction) takeSensor(a *Attrs, sensor *builtSensor) {
	if sensor.once {
		in.once = a.UntilReset(1)
	}
	if guard := a.node.Guard; len(guard) > 0 && guard[0].Main != "" {
		a.c.within.guard = guard
	}
	switch {
	case sensor.state != nil:
		in.stateCell, in.stateMask, in.stateIs = sensor.state.cell, sensor.state.mask, sensor.state.value&sensor.state.mask
	case !sensor.node.Is("Any") || sensor.node.Builder.Open:
		in.sensor, a.c.within.cause = sensor.match, a.node.Field("Sensor").Children[0]
	}
}

func buildPlain(a *Attrs, in *instruction) {
	c := a.c
	c.within.aims, c.within.aim = false, Aim{}
	in.body = One[*Motion](a, "BodyMotion", "How the body moves, unless an earlier instruction has said.", schema.BodyMotion).Optional()
	in.head = One[*Motion](a, "HeadMotion", "How the head moves, unless an earlier instruction has said.", schema.HeadMotion).Optional()
	blocking := a.Bool("ActionsBlocking", "Run one action at a time, each waiting for the one before.").Fixed().Or(false)
	atomic := a.Bool("ActionsAtomic", "Run the actions only when all are ready.").Fixed().Or(false)
	start := c.mark()
	in.actions = a.Actions("Actions", "What it does.").Optional().Arrange(a, blocking, atomic)
	if !blocking {
		in.cells = c.since(start).cells
	}
	if in.body != nil || in.head != nil {
		c.program.withMotion = append(c.program.withMotion, in)
		in.number = uint32(len(c.program.withMotion))
	}
	in.children = a.instructions()
	for _, own := range [...]string{"BodyMotion", "HeadMotion", "Actions"} {
		a.Rule(schema.AtMostOne, own, "Instructions")
	}
}

func buildRandom(a *Attrs, in *instruction) {
	resets := a.Bool("ResetOnStateChange", "Pick anew after a change of state.").Or(true)
	lasts := a.Range("ExecuteFor", "For how many seconds of running a pick holds.").Above(0).Or(schema.Unbounded, schema.Unbounded)
	in.random = &randomPick{lasts: lasts, forever: !a.Given("ExecuteFor")}
	if resets {
		in.random.cell = a.UntilReset(2)
	} else {
		in.random.cell = a.Remember(2)
		a.c.program.picks = append(a.c.program.picks, in.random.cell)
	}
	in.children = a.instructions()
}

func (a *Attrs) instructions() []*instruction {
	return Many[*instruction](a, "Instructions", "Tried from the top every tick, until one matches that does not Continue.", schema.Instruction).Optional()
}

// Aim is how true an NPC's shots are.
type Aim struct {
	Misses float64 // the chance of that
	Spread float64 // by how many blocks at most
}

// Aims says that the motion being declared lines the NPC up for its instruction's Attack.
func (a *Attrs) Aims(aim Aim) { a.c.within.aims, a.c.within.aim = true, aim }

// Aimed reports whether the instruction has such a motion.
func (a *Attrs) Aimed() bool { return a.c.within.aims }

// Aim returns how true that motion aims.
func (a *Attrs) Aim() Aim { return a.c.within.aim }

// Miss draws by how many blocks to the left a shot is off.
func (aim Aim) Miss(n *NPC) float64 {
	if aim.Misses == 0 || n.Dice.Float() >= aim.Misses {
		return 0
	}
	return n.Dice.Between(-aim.Spread, aim.Spread)
}
