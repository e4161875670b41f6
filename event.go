package throng

import (
	"bytes"
	"cmp"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// EventKind is an event's name, as in the event stream of throng run. Later releases may add kinds.
type EventKind string

// The kinds, with the fields that each uses beside Tick and Who.
const (
	SpawnEvent     EventKind = "spawn"      // Text is the role, the schedule or the monster; Health, At
	DespawnEvent   EventKind = "despawn"    // it is gone, as a corpse or not
	StateEvent     EventKind = "state"      // From, To
	LogEvent       EventKind = "log"        // Text
	AttackEvent    EventKind = "attack"     // Text is the attack, Other its target
	DamageEvent    EventKind = "damage"     // Who is hurt by Other; Amount, Health, Knockback; Text is the ability, if any
	StrikeEvent    EventKind = "strike"     // with [Config.HostDamage], in place of damage: Other would hurt Who; Amount, Knockback; Text is the ability, To the cause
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
	DoorEvent      EventKind = "door"       // Who comes into the door whose lowest corner is At, or leaves it, as the field "open" says
	ActionEvent    EventKind = "action"     // for the game to carry out: Text is its type, Other whom it is about; see Attribute
	FaultEvent     EventKind = "fault"      // Who has stood down; Text says why
)

// The kinds that townsfolk add. In the first seven, Text is a block, and To is its location.
const (
	BlockEvent      EventKind = "block"      // the block is due
	DepartEvent     EventKind = "depart"     // Who sets off for it
	ArriveEvent     EventKind = "arrive"     // Who has reached its place
	StuckEvent      EventKind = "stuck"      // Who finds no way there, and keeps trying
	ActivityEvent   EventKind = "activity"   // Who begins the step From, with the field "animation"
	InterruptEvent  EventKind = "interrupt"  // the interruption From, whose priority is Amount, takes its place
	ResumeEvent     EventKind = "resume"     // the interruption From is over
	SuppressEvent   EventKind = "suppress"   // the schedule leaves Who alone
	UnsuppressEvent EventKind = "unsuppress" // it no longer does
	AppearEvent     EventKind = "appear"     // Who is no longer distant, and stands At
	VanishEvent     EventKind = "vanish"     // Who is distant
)

// The kinds that monsters add. [Event.Field] has what is not named here.
const (
	TargetEvent       EventKind = "target"        // Who turns on Other
	CastEvent         EventKind = "cast"          // Who begins the ability Text, at Other
	TelegraphEvent    EventKind = "telegraph"     // Who marks the ground; see [Event.Telegraph]
	TelegraphEndEvent EventKind = "telegraph-end" // the mark whose ID is Amount has "hit" or is "cancelled", as To says
	CastEndEvent      EventKind = "cast-end"      // the ability Text has the outcome To, and is ready again in Amount seconds
	ReactionEvent     EventKind = "reaction"      // to a hit by Other, Who shows the reaction Text with the clip To, and is stunned for Amount seconds
	EvadeEvent        EventKind = "evade"         // a hit by Other does nothing to Who; Text says why
	PhaseEvent        EventKind = "phase"         // Who goes From one phase To the next
	BreakEvent        EventKind = "break"         // Who is broken for Amount seconds
	LeashEvent        EventKind = "leash"         // Who gives up; Text is the cause
	ResetEvent        EventKind = "reset"         // Who is as it was spawned, At its home; Text is the cause
	XPEvent           EventKind = "xp"            // Who, a player, gains Amount for the death of Other
)

// The kinds that conversations add. Who is the NPC, and Other the player.
const (
	TalkEvent    EventKind = "talk"     // one begins
	SayEvent     EventKind = "say"      // From says Text, which takes Amount seconds to appear; To is the gesture
	RevealEvent  EventKind = "reveal"   // the player has the whole line shown at once
	MenuEvent    EventKind = "menu"     // see [World.Conversation]
	ChooseEvent  EventKind = "choose"   // the player takes the choice Text
	TalkEndEvent EventKind = "talk-end" // Text is the reason
)

// The kinds that quests add. Who is the player, and Text the quest.
const (
	QuestStartEvent    EventKind = "quest-start"    // it is accepted, from Other
	QuestStepEvent     EventKind = "quest-step"     // the step From begins, whose words are To
	QuestProgressEvent EventKind = "quest-progress" // the step From has Amount of the kills or items that it needs
	QuestEndEvent      EventKind = "quest-end"      // it is done, and earns Amount of XP
	MarkerEvent        EventKind = "marker"         // the NPC whose NpcId is the field "npc" shows the symbol From in the colour To, or nothing
)

// Event is something that happened. Each [EventKind] says which of its fields count. The others mean nothing.
type Event struct {
	Tick           int64
	Kind           EventKind
	Who, Other     ID
	Text           string
	From, To       string // states, as Main.Sub, or roles
	Amount, Health float64
	At, Knockback  Vec3
	Velocity       Vec3 // in blocks a second

	whoName, otherName, sort string
	details                  []world.Detail
}

func (e *Event) set(from *world.Event) {
	e.Tick, e.Kind, e.Who, e.Other = from.Tick, EventKind(from.Kind), idOf(from.Who), idOf(from.Other)
	e.Text, e.From, e.To, e.Amount, e.Health = from.Text, from.From, from.To, from.Amount, from.Health
	e.whoName, e.otherName, e.sort, e.details = from.WhoName, from.OtherName, from.Sort, from.Details
	if e.At, e.Knockback, e.Velocity = Vec3(from.At), Vec3(from.Push), (Vec3{}); e.Kind == ShootEvent || e.Kind == TelegraphEvent {
		e.Knockback, e.Velocity = Vec3{}, e.Knockback
	}
}

func (e *Event) inner() *world.Event {
	return &world.Event{Tick: e.Tick, Kind: world.EventKind(e.Kind), Who: e.Who.inner(), Other: e.Other.inner(), WhoName: e.whoName,
		OtherName: e.otherName, Text: e.Text, Sort: e.sort, From: e.From, To: e.To, Amount: e.Amount, Health: e.Health,
		At: geom.Vec3(e.At), Push: geom.Vec3(cmp.Or(e.Knockback, e.Velocity)), Details: e.details}
}

// Attribute returns what the role gives for one attribute of an action, as
// encoding/json would decode it, or nil. Do not change what it returns.
func (e Event) Attribute(name string) any {
	for _, d := range e.details {
		if d.Key == name {
			return d.Value
		}
	}
	return nil
}

// Field returns a field of the event by its name in the event stream, such as "nameplate" or "material":
// a string, a float64, a bool or a [Vec3]. It is nil if the event has none.
func (e Event) Field(name string) any {
	for _, f := range engine.Fields[world.EventKind(e.Kind)] {
		if f.Key != name {
			continue
		}
		value := f.Of(e.inner())
		if place, isPlace := value.(geom.Vec3); isPlace {
			return Vec3(place)
		}
		return value
	}
	return nil
}

// MarshalJSON returns the event as throng run --events writes it.
func (e Event) MarshalJSON() ([]byte, error) {
	return bytes.TrimSpace(engine.AppendJSON(nil, e.inner())), nil
}
