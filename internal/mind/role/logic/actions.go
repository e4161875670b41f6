package logic

import (
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

var nothing = role.DefineAction("Nothing", "Does nothing.", func(*role.Attrs) *role.Action { return role.Do(func(*role.NPC) {}) })

var logAction = role.DefineAction("Log", "Reports a message as a log event.", func(a *role.Attrs) *role.Action {
	message := a.Text("Message", "The message.").Required()
	return role.Do(func(n *role.NPC) { n.Emit(world.Event{Kind: world.LogEvent, Text: message}) })
})

var sequence = role.DefineAction("Sequence", "Runs a list of actions as one.", func(a *role.Attrs) *role.Action {
	blocking := a.Bool("Blocking", "Run one action at a time, each waiting for the one before.").Fixed().Or(false)
	atomic := a.Bool("Atomic", "Run the actions only when all are ready.").Fixed().Or(false)
	list := a.NestedActions("Actions", "The actions.").Arrange(a, blocking, atomic)
	if list == nil {
		return nil
	}
	return &role.Action{Ready: list.Ready, Run: list.Run}
})

type weighted struct {
	*role.Action
	weight role.Number
}

var weightedAction = role.Define(schema.WeightedAction, "WeightedAction", "One choice of a Random action.", func(a *role.Attrs) any {
	choice := weighted{role.One[*role.Action](a, "Action", "What is done.", schema.Action).Required(), a.Number("Weight", "Its odds.").Above(0).Required()}
	if choice.Action == nil {
		return nil
	}
	return choice
})

var randomAction = role.DefineAction("Random", "Picks one of the actions that are ready, and keeps to it until it is done.", func(a *role.Attrs) *role.Action {
	choices, picked := role.Many[weighted](a, "Actions", "The choices.", schema.WeightedAction).Required(), a.UntilReset(1)
	return &role.Action{
		Ready: func(n *role.NPC) bool {
			if i := *n.Word(picked); i != 0 {
				return choices[i-1].IsReady(n)
			}
			ready := false
			for _, c := range choices {
				ready = c.IsReady(n) || ready // asking starts a Timeout, so all are asked
			}
			return ready
		},
		Run: func(n *role.NPC) bool {
			i := n.Word(picked)
			if *i == 0 {
				*i = uint32(1 + n.Dice.Pick(len(choices), func(i int) float64 {
					if !choices[i].IsReady(n) {
						return 0
					}
					return choices[i].weight.Of(n)
				}))
			}
			if *i == 0 || choices[*i-1].Run(n) {
				*i = 0
			}
			return *i == 0
		},
	}
})

var timeout = role.DefineAction("Timeout", "Is ready after a delay, runs its action, and starts over. It holds back later actions only in a blocking or atomic list.",
	func(a *role.Attrs) *role.Action {
		delay := a.Range("Delay", "Seconds to wait, from when it is first asked whether it is ready.").AtLeast(0).Or(1, 1)
		after := a.Bool("DelayAfter", "Run first, and wait afterwards.").Fixed().Or(false)
		inner := role.One[*role.Action](a, "Action", "What to do when the time is up.", schema.Action).Optional()
		// The cell holds one of these two, or else the age at which the wait ends, plus 1.
		const fresh, armed = 0, 1
		until := a.UntilReset(1)
		a.Explain(func(t *role.Telling) {
			if end := *t.Word(until); end > t.Age+1 {
				t.Say("%v s are left, %v", trace.Beside(t.Seconds(end-t.Age-1), 0), t.Is("Delay"))
			} else if end > armed {
				t.Say("the time is up, %v", t.Is("Delay"))
			}
		})
		return &role.Action{
			Ready: func(n *role.NPC) bool {
				if inner != nil && !inner.IsReady(n) {
					return false
				}
				end := n.Word(until)
				if *end == armed || *end == fresh && !after {
					*end = n.After(delay.Draw(n)) + 1
				}
				return n.Age+1 >= *end
			},
			Run: func(n *role.NPC) bool {
				if inner != nil {
					inner.Run(n)
				}
				*n.Word(until) = armed
				return true
			},
		}
	})

var debugFlags = strings.Fields(`BeaconMessages BlockCollisions Collisions DisplayAnim DisplayCustom DisplayFlock DisplayFreeSlots DisplayHP
	DisplayInternalId DisplayLightLevel DisplayName DisplaySpeed DisplayStamina DisplayState DisplayTarget DisplayTime Flock FlockDamage
	MotionControllerMove MotionControllerSteer Overlaps Pathfinder ProbeBlockCollisions SteeringRole TraceFail TraceSensorFailures
	TraceSuccess ValidateMath ValidatePositions VisAvoidance VisSeparation`)

var testAction = role.DefineAction("Test", "Does nothing. The game tests its loader with it.", func(a *role.Attrs) *role.Action {
	const doc = "A value of this type."
	a.Bool("Boolean", doc).Deprecated().Or(true)
	a.Float("Double", doc).Deprecated().Or(0)
	a.Float("Float", doc).Deprecated().Or(0)
	a.Int("Int", doc).Deprecated().Or(0)
	a.Text("String", doc).Deprecated().Or("Test")
	a.Enum("Enum", doc, debugFlags...).Deprecated().Or("Collisions")
	a.Enums("EnumSet", doc, debugFlags...).Deprecated().Or("Flock", "Collisions")
	a.Asset("Asset", doc, assets.Anything).Deprecated().Or("Sheep")
	a.Floats("DoubleArray", doc).Length(0, 10).Deprecated().Or(1, 2)
	a.Texts("StringArray", doc).Length(0, 10).Deprecated().Or("a", "b")
	return role.Do(func(*role.NPC) {})
})
