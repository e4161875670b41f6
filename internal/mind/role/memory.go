package role

import (
	"hash/fnv"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Cell is a place in an NPC's block. All cells start as zero.
//
// Cells that a reset clears count down from -1 in the order of the file, so that
// those of any instruction are one stretch. The others count up from 0.
type Cell int32

// The words that values take.
const (
	FloatWords   = 2
	EntityWords  = 2
	HeadingWords = 2 * FloatWords
	PlaceWords   = 3 * FloatWords
)

// The cells that every role has.
const (
	stateCell      Cell = iota
	dueCell             // which resets wait for the next tick
	bodyWinnerCell      // the instruction whose motion ran last
	headWinnerCell
	transitionCell     // the edge that is running, plus 1
	transitionFromCell // the main state that was left
	commonCells
)

// Entry is a named part of a program's block.
type Entry struct {
	Sort, Name string // such as "timer" and "Nap"
	Cell       Cell
	Words      int
}

type entryKey struct{ sort, name string }

// stretch is the cells from low up to, but without, high.
type stretch struct{ low, high Cell }

func (c *compiler) remember(words int) Cell {
	c.program.kept += Cell(words)
	return c.program.kept - Cell(words)
}

// Remember returns cells that last for the NPC's life.
func (a *Attrs) Remember(words int) Cell { return a.c.remember(words) }

// UntilReset returns cells that go back to zero when their instruction is reset.
func (a *Attrs) UntilReset(words int) Cell {
	a.c.program.transient -= Cell(words)
	return a.c.program.transient
}

// Scratch returns cells that hold only while the body motion being declared
// runs. Only one does at a time, so all share them, and its Start must set them.
func (a *Attrs) Scratch(words int) Cell {
	const room = 11
	if a.scratch += Cell(words); a.scratch > room {
		panic(a.builder.Title() + " asks for too much scratch")
	}
	return a.Named("scratch", "body motion", room) + a.scratch - Cell(words)
}

// Named returns lasting cells that are shared by all in the role who ask for the same sort and name.
func (a *Attrs) Named(sort, name string, words int) Cell {
	p, key := a.c.program, entryKey{sort, name}
	cell, known := p.named[key]
	if !known {
		cell = a.Remember(words)
		p.named[key], p.layout = cell, append(p.layout, Entry{sort, name, cell, words})
	}
	return cell
}

// Word returns a cell.
func (n *NPC) Word(c Cell) *uint32 { return &n.memory[c-n.origin] }

func (n *NPC) clear(s stretch) {
	clear(n.memory[s.low-n.origin : s.high-n.origin])
}

// SetFlag writes true or false.
func (n *NPC) SetFlag(c Cell, to bool) {
	if *n.Word(c) = 0; to {
		*n.Word(c) = 1
	}
}

// Float reads a number.
func (n *NPC) Float(c Cell) float64 {
	words := n.memory[c-n.origin:][:FloatWords]
	return math.Float64frombits(uint64(words[0]) | uint64(words[1])<<32)
}

// SetFloat writes a number.
func (n *NPC) SetFloat(c Cell, x float64) {
	bits := math.Float64bits(x)
	*n.Word(c), *n.Word(c + 1) = uint32(bits), uint32(bits>>32)
}

// Entity reads a body's id.
func (n *NPC) Entity(c Cell) world.ID { return world.ID{Slot: *n.Word(c), Generation: *n.Word(c + 1)} }

// SetEntity writes a body's id.
func (n *NPC) SetEntity(c Cell, id world.ID) { *n.Word(c), *n.Word(c + 1) = id.Slot, id.Generation }

// Direction reads a heading.
func (n *NPC) Direction(c Cell) geom.Vec2 {
	return geom.Vec2{X: n.Float(c), Z: n.Float(c + FloatWords)}
}

// SetDirection writes a heading.
func (n *NPC) SetDirection(c Cell, d geom.Vec2) {
	n.SetFloat(c, d.X)
	n.SetFloat(c+FloatWords, d.Z)
}

// Place reads a position.
func (n *NPC) Place(c Cell) geom.Vec3 {
	return geom.Vec3{X: n.Float(c), Z: n.Float(c + FloatWords), Y: n.Float(c + HeadingWords)}
}

// SetPlace writes a position.
func (n *NPC) SetPlace(c Cell, p geom.Vec3) {
	n.SetDirection(c, p.Flat())
	n.SetFloat(c+HeadingWords, p.Y)
}

// Digest returns a word that stands for a name in a cell. Only "" gives 0.
func Digest(name string) uint32 {
	if name == "" {
		return 0
	}
	h := fnv.New32a()
	_, _ = h.Write([]byte(name)) // a hash takes any bytes
	return h.Sum32() | 1
}
