package world

import "github.com/throng/throng/internal/geom"

// EventKind is an event's name in the event stream.
type EventKind string

// The kinds of event that the world and every mind share. A mind may add its own.
const (
	SpawnEvent        EventKind = "spawn"         // Text is the species, which Sort has a word for, From its Role; Health, At
	DespawnEvent      EventKind = "despawn"       //
	StateEvent        EventKind = "state"         // From, To
	LogEvent          EventKind = "log"           // Text
	AttackEvent       EventKind = "attack"        // Text is the attack, Other its target
	DamageEvent       EventKind = "damage"        // Who is hurt by Other; Amount, Health; Push is the knockback, Text the blast if any
	StrikeEvent       EventKind = "strike"        // as damage, but the host is to deal it. To is the cause
	DeathEvent        EventKind = "death"         // Who, whose role or else species is Sort, is killed by Other
	JoinEvent         EventKind = "join"          // Who joins the flock that Other leads
	LeaveEvent        EventKind = "leave"         // Who is in no flock any more
	DropEvent         EventKind = "drop"          // Who drops Amount of the item Text, At
	PickUpEvent       EventKind = "pickup"        // Who takes Amount of the item Text
	InventoryEvent    EventKind = "inventory"     // Who gains Amount, or loses, of the item Text, through Other
	InteractEvent     EventKind = "interact"      // Who is used by Other, in the context Text
	RefuseEvent       EventKind = "refuse"        // Who does not let Other use it, for the reason Text
	PromptEvent       EventKind = "prompt"        // Who offers itself to Other, with the hint Text
	UnpromptEvent     EventKind = "unprompt"      // Who no longer does
	RoleEvent         EventKind = "role"          // Who changes From one role To another
	EffectEvent       EventKind = "effect"        // Who comes under the effect Text, through Other
	EffectEndEvent    EventKind = "effect-end"    // Who is no longer under the effect Text
	ShootEvent        EventKind = "shoot"         // Who launches a projectile At a place, at Other; Push is its velocity
	BuildEvent        EventKind = "build"         // Who puts the block Text, At
	DoorEvent         EventKind = "door"          // Who comes into the door At, or leaves it, as the detail "open" says
	TelegraphEvent    EventKind = "telegraph"     // Who marks the blast Text At a place, toward Push; Amount is its serial, Health the tick of its hit; see BlastIn
	TelegraphEndEvent EventKind = "telegraph-end" // the one with the serial Amount ends, as To says
	AppearEvent       EventKind = "appear"        // Who, a resident, has a body again, At
	VanishEvent       EventKind = "vanish"        // Who, a resident, is distant
	FaultEvent        EventKind = "fault"         // Text
)

// Event is something that happened. Its kind says which fields it uses.
type Event struct {
	Tick               int64
	Kind               EventKind
	Who, Other         ID
	WhoName, OtherName string
	Text, Sort         string
	From, To           string
	Amount, Health     float64
	At, Push           geom.Vec3
	Details            []Detail `archive:"-"` // of a mind's own kinds; shared, and never changed
}

// Detail is a named value of an event: a string, a float64, a bool, or a list or map of those.
type Detail struct {
	Key   string
	Value any
}

func (w *World) stamp(who ID, e *Event) {
	e.Tick, e.Who, e.WhoName, e.OtherName = w.settings.Tick, who, w.Name(who), w.Name(e.Other)
}

func (w *World) emit(who ID, e Event) {
	w.stamp(who, &e)
	w.events.add(e)
}

// Emit reports an event about anyone, between two steps.
func (w *World) Emit(who ID, e Event) { w.emit(who, e) }

// Emit reports an event about the actor.
func (a *Actor) Emit(e Event) { a.EmitAbout(a.ID, e) }

// EmitAbout reports an event about anyone.
func (a *Actor) EmitAbout(who ID, e Event) {
	if a.world.stamp(who, &e); a.share == a.world.shares[0] {
		a.world.events.add(e) // its events come first anyway, and it runs on the world's own goroutine
	} else {
		a.events.add(e)
	}
}

func (w *World) collectEvents(s *share) {
	w.events.list = append(w.events.list, s.events.list...)
	s.events.empty(w.burst() / len(w.dealt))
}
