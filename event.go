package throng

import (
	"bytes"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// EventKind is an event's name, as in the event stream of throng run. Later releases may add kinds.
type EventKind string

// The kinds, with the fields that each uses beside Tick and Who.
const (
	SpawnEvent     EventKind = "spawn"      // Text is the role, or the schedule; Health, At
	DespawnEvent   EventKind = "despawn"    // it is gone, as a corpse or not
	StateEvent     EventKind = "state"      // From, To
	LogEvent       EventKind = "log"        // Text
	AttackEvent    EventKind = "attack"     // Text is the attack, Other its target
	DamageEvent    EventKind = "damage"     // Who is hurt by Other; Amount, Health, Knockback
	DeathEvent     EventKind = "death"      // Who is killed by Other
	JoinEvent      EventKind = "join"       // Who joins the flock that Other leads
	LeaveEvent     EventKind = "leave"      // Who is in no flock any more
	DropEvent      EventKind = "drop"       // Who drops Amount of the item Text; At
	PickUpEvent    EventKind = "pickup"     // Who takes Amount of the item Text
	InventoryEvent EventKind = "inventory"  // Who gains Amount, or loses, of the item Text, through Other
	PromptEvent    EventKind = "prompt"     // Who lets the player Other interact; Text is the hint
	UnpromptEvent  EventKind = "unprompt"   // Who no longer does
	InteractEvent  EventKind = "interact"   // Who is used by Other; Text is the context
	RefuseEvent    EventKind = "refuse"     // Who is not; Text is the reason
	RoleEvent      EventKind = "role"       // Who changes From one role To another
	EffectEvent    EventKind = "effect"     // Who comes under the effect Text, through Other
	EffectEndEvent EventKind = "effect-end" // Who is no longer under the effect Text
	ShootEvent     EventKind = "shoot"      // Who launches a projectile at Other, from At, with Velocity
	BuildEvent     EventKind = "build"      // Who puts the block Text in the cell whose lowest corner is At
	ActionEvent    EventKind = "action"     // for the game to carry out: Text is its type, Other whom it is about; see Attribute
	FaultEvent     EventKind = "fault"      // Who has stood down; Text says why
)

// The kinds that townsfolk add. In the first seven, Text is a block, and To is its location.
const (
	BlockEvent      EventKind = "block"      // the block is due
	DepartEvent     EventKind = "depart"     // Who sets off for it
	ArriveEvent     EventKind = "arrive"     // Who has reached its place
	StuckEvent      EventKind = "stuck"      // Who finds no way there, and keeps trying
	ActivityEvent   EventKind = "activity"   // Who begins the step From; see Animation
	InterruptEvent  EventKind = "interrupt"  // the interruption From, whose priority is Amount, takes its place
	ResumeEvent     EventKind = "resume"     // the interruption From is over
	SuppressEvent   EventKind = "suppress"   // the schedule leaves Who alone
	UnsuppressEvent EventKind = "unsuppress" // it no longer does
	AppearEvent     EventKind = "appear"     // Who is no longer distant, and stands At
	VanishEvent     EventKind = "vanish"     // Who is distant
)

// Event is something that happened.
type Event struct {
	Tick           int64
	Kind           EventKind
	Who, Other     ID
	Text           string
	From, To       string // states, as Main.Sub, or roles
	Amount, Health float64
	At, Knockback  Vec3
	Velocity       Vec3 // in blocks a second

	whole world.Event
}

func (e *Event) set(from *world.Event) {
	*e = Event{from.Tick, EventKind(from.Kind), idOf(from.Who), idOf(from.Other), from.Text, from.From, from.To,
		from.Amount, from.Health, Vec3(from.At), Vec3(from.Push), Vec3{}, *from}
	if e.Kind == ShootEvent {
		e.Knockback, e.Velocity = Vec3{}, e.Knockback
	}
}

// Attribute returns what the role gives for one attribute of an action, as
// encoding/json would decode it, or nil. Do not change what it returns.
func (e Event) Attribute(name string) any {
	for _, d := range e.whole.Details {
		if d.Key == name {
			return d.Value
		}
	}
	return nil
}

// Animation returns that of an activity's step, or "".
func (e Event) Animation() string {
	if e.Kind != ActivityEvent {
		return ""
	}
	return e.whole.Sort
}

// MarshalJSON returns the event as throng run --events writes it.
func (e Event) MarshalJSON() ([]byte, error) {
	return bytes.TrimSpace(engine.AppendJSON(nil, &e.whole)), nil
}
