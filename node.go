package throng

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
)

// Node is a leaf of your own for monsters' behaviour trees.
//
// Its functions may run for many monsters at once. If one panics, that monster stands down with a
// fault event, and the rest go on. To keep a world deterministic, they must depend on nothing but their NodeCall.
type Node struct {
	// Tick is called whenever the tree tries the node, and then in every tick for as long as it returns [NodeRunning].
	Tick func(NodeCall) NodeStatus
	// Abort, which may be nil, is called once if the node is ended while it is running:
	// by a node that comes before it, a stun, the leash or the monster's death.
	Abort func(NodeCall)
}

// NodeStatus is how a [Node] stands.
type NodeStatus uint8

// The statuses.
const (
	NodeRunning = NodeStatus(tree.Running)
	NodeSuccess = NodeStatus(tree.Success)
	NodeFailure = NodeStatus(tree.Failure)
)

// DefineNode adds a type of node, whose name takes any letter case, for what this loader loads.
// It panics if the node has no Tick, or the name is that of a built-in node.
func (l *Loader) DefineNode(name string, node Node) {
	if node.Tick == nil || tree.IsBuiltIn(name) {
		panic(fmt.Sprintf("throng: the node %q needs a Tick, and a name that no built-in node has", name))
	}
	inner := &brain.Node{Tick: func(call brain.Call) tree.Status {
		status := node.Tick(NodeCall{call})
		if status > NodeFailure {
			panic(fmt.Sprintf("the node %s returned %d, which is no NodeStatus", name, status))
		}
		return tree.Status(status)
	}}
	if node.Abort != nil {
		inner.Abort = func(call brain.Call) { node.Abort(NodeCall{call}) }
	}
	if l.nodes == nil {
		l.nodes = map[string]*brain.Node{}
	}
	l.nodes[strings.ToLower(name)] = inner
}

// NodeCall is the monster that a [Node] is running for, and what its tree wrote for the node. It holds only during that call.
type NodeCall struct{ call brain.Call }

func param[T any](c NodeCall, key string, fallback T) T {
	if value, ok := c.call.Leaf.Params[strings.ToLower(key)].(T); ok {
		return value
	}
	return fallback
}

// Text returns a key of the node, or the fallback if that is absent or no text.
// What the short form has in brackets is under the key "argument".
func (c NodeCall) Text(key, fallback string) string { return param(c, key, fallback) }

// Number is [NodeCall.Text] for a number.
func (c NodeCall) Number(key string, fallback float64) float64 {
	if text := c.Text(key, ""); text != "" { // the short form gives only text
		if number, err := strconv.ParseFloat(text, 64); err == nil && number-number == 0 {
			return number
		}
	}
	return param(c, key, fallback)
}

// Bool is [NodeCall.Text] for true or false.
func (c NodeCall) Bool(key string, fallback bool) bool { return param(c, key, fallback) }

// Starts reports whether the tree is trying the node anew.
func (c NodeCall) Starts() bool { return c.call.Starts }

// Seconds returns how long the node has been running.
func (c NodeCall) Seconds() float64 { return c.call.Seconds }

// Self returns the monster. Its State is hidden.
func (c NodeCall) Self() Body {
	body := describe(c.call.World(), &c.call.View)
	body.Facing = flat(c.call.Heading)
	return body
}

// Home returns where the monster was spawned.
func (c NodeCall) Home() Vec3 { return Vec3(c.call.Home) }

// Target returns whom the monster is fighting, if anyone, as they stood when the tick began.
func (c NodeCall) Target() (Body, bool) {
	if c.call.Target == nil {
		return Body{}, false
	}
	return describe(c.call.World(), c.call.Target), true
}

// MoveTo has the monster go toward a place in this tick, around what is in the way, at a share of its speed from 0 to 1.
// A place beyond its leash stands for the nearest one within it. It reports whether the monster is there.
func (c NodeCall) MoveTo(at Vec3, speed float64) (arrived bool) {
	a, to := c.call.Actor, checkedPlace(at)
	offset, most := a.Home.Toward(to), max(brain.MonsterOf(a.Species).LeashRadius-1, 0)
	if length := offset.Len(); length > most {
		to = geom.Vec3{X: a.Home.X, Y: to.Y, Z: a.Home.Z}.Shift(offset.Scale(most / length))
	}
	goal := nav.Goal{At: to, Within: 0.3, Below: -1.5, Above: 1.5}
	if a.Intent.Move, arrived = world.Stand, goal.Reached(a.Pos, 0); !arrived && speed > 0 {
		a.Intent.Move, a.Intent.Goal, a.Intent.Speed = world.Travel, goal, min(speed, 1)
	}
	return arrived
}

// Face has the monster turn toward a place in this tick.
func (c NodeCall) Face(at Vec3) {
	c.call.Intent.Face = c.call.Pos.Toward(checkedPlace(at)).Unit(c.call.Heading)
}

func checkedPlace(at Vec3) geom.Vec3 {
	if !geom.Vec3(at).Valid() {
		panic(fmt.Sprintf("a node named the place %v, which is not within the world", at))
	}
	return geom.Vec3(at)
}

// Random draws from the monster's own stream, from 0 to below 1.
func (c NodeCall) Random() float64 { return c.call.Dice.Float() }

// Log reports a message as a log event.
func (c NodeCall) Log(message string) { c.call.Emit(world.Event{Kind: world.LogEvent, Text: message}) }
