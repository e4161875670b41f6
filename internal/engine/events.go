package engine

import (
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// The kinds of event that end a run.
const (
	FinalEvent world.EventKind = "final" // Who is alive, At, with Health, in the state To and the block Text, bound for From
	DoneEvent  world.EventKind = "done"  // Text is the hash, Amount the faults, and To is set if the run was cut short
)

// Field is one of an event's fields in the event stream.
type Field struct {
	Key string
	// Of returns a string, a float64, a bool, a geom.Vec3 or a map, or nil if the event lacks the field.
	Of func(*world.Event) any
}

func text(key string, of func(*world.Event) string) Field {
	return Field{key, func(e *world.Event) any {
		if s := of(e); s != "" {
			return s
		}
		return nil
	}}
}

func subject(key string) Field { return Field{key, func(e *world.Event) any { return e.Text }} }

func optional(key string) Field { return text(key, func(e *world.Event) string { return e.Text }) }

func other(key string) Field { return text(key, func(e *world.Event) string { return e.OtherName }) }

func amount(key string) Field { return Field{key, func(e *world.Event) any { return e.Amount }} }

// spawned returns what a spawn event's NPC is made from, if that is of some sort.
func spawned(e *world.Event, sort string) string {
	if e.Sort != sort {
		return ""
	}
	return e.Text
}

var (
	health       = Field{"health", func(e *world.Event) any { return e.Health }}
	at           = Field{"at", func(e *world.Event) any { return e.At }}
	from         = text("from", func(e *world.Event) string { return e.From })
	to           = text("to", func(e *world.Event) string { return e.To })
	velocity     = Field{"velocity", func(e *world.Event) any { return e.Push }}
	origin       = text("role", func(e *world.Event) string { return cmp.Or(spawned(e, "role"), e.From) })
	follows      = text("schedule", func(e *world.Event) string { return spawned(e, "schedule") })
	block        = subject("block")
	location     = text("location", func(e *world.Event) string { return e.To })
	interruption = text("interruption", func(e *world.Event) string { return e.From })
	step         = text("step", func(e *world.Event) string { return e.From })
	animation    = text("animation", func(e *world.Event) string { return e.Sort })
	push         = Field{"knockback", func(e *world.Event) any {
		if e.Push == (geom.Vec3{}) {
			return nil
		}
		return e.Push
	}}
	attributes = Field{"attributes", func(e *world.Event) any {
		values := make(map[string]any, len(e.Details))
		for _, d := range e.Details {
			values[d.Key] = d.Value
		}
		return values
	}}
	interrupted = Field{"interrupted", func(e *world.Event) any {
		if e.To == "" {
			return nil
		}
		return true
	}}
)

func detail(key string) Field {
	return Field{key, func(e *world.Event) any {
		for _, d := range e.Details {
			if d.Key == key {
				return d.Value
			}
		}
		return nil
	}}
}

// measure is a size of a telegraph's shape, if that has it.
func measure(key string, of func(*geom.Figure) float64) Field {
	return Field{key, func(e *world.Event) any {
		if size := of(&world.BlastIn(e).Figure); size > 0 {
			return size
		}
		return nil
	}}
}

var (
	outcome = text("outcome", func(e *world.Event) string { return e.To })

	telegraphFields = []Field{
		subject("ability"), amount("id"), text("shape", func(e *world.Event) string { return world.BlastIn(e).Figure.Outline.String() }), at,
		{"toward", func(e *world.Event) any { return e.Push }},
		measure("radius", func(f *geom.Figure) float64 { return f.Radius }), measure("innerRadius", func(f *geom.Figure) float64 { return f.Inner }),
		measure("angle", func(f *geom.Figure) float64 { return f.Angle }), measure("length", func(f *geom.Figure) float64 { return f.Length }),
		measure("width", func(f *geom.Figure) float64 { return f.Width }), {"hitTick", func(e *world.Event) any { return e.Health }},
	}
	reactionFields = []Field{
		other("by"), detail("hit"), text("combatState", func(e *world.Event) string { return e.From }), subject("reaction"),
		text("clip", func(e *world.Event) string { return e.To }), amount("seconds"), detail("material"), detail("impact"),
	}
)

// Fields lists, for each kind of event, the fields that it has beside tick, event and who.
var Fields = map[world.EventKind][]Field{
	world.SpawnEvent: {origin, follows, text("monster", func(e *world.Event) string { return spawned(e, brain.Sort) }), health, at,
		detail("nameplate"), detail("level"), detail("elite"), detail("aura")},
	world.DespawnEvent:      {},
	world.StateEvent:        {from, to},
	world.LogEvent:          {subject("message")},
	world.AttackEvent:       {optional("attack"), other("target")},
	world.DamageEvent:       {other("by"), amount("amount"), health, push, optional("ability")},
	world.StrikeEvent:       {other("by"), amount("amount"), push, optional("ability"), text("cause", func(e *world.Event) string { return e.To })},
	world.DeathEvent:        {other("by")},
	world.JoinEvent:         {other("leader")},
	world.LeaveEvent:        {},
	world.DropEvent:         {subject("item"), amount("amount"), at},
	world.PickUpEvent:       {subject("item"), amount("amount")},
	world.InventoryEvent:    {subject("item"), amount("amount"), other("by")},
	world.PromptEvent:       {other("target"), optional("hint")},
	world.UnpromptEvent:     {other("target")},
	world.InteractEvent:     {other("by"), optional("context")},
	world.RefuseEvent:       {other("by"), subject("reason")},
	world.RoleEvent:         {from, to},
	world.EffectEvent:       {subject("effect"), other("by")},
	world.EffectEndEvent:    {subject("effect")},
	world.ShootEvent:        {other("target"), at, velocity},
	world.BuildEvent:        {subject("block"), at},
	world.DoorEvent:         {at, detail("open")},
	role.ActionEvent:        {subject("type"), other("target"), attributes},
	town.BlockEvent:         {block, location},
	town.DepartEvent:        {block, location},
	town.ArriveEvent:        {block, location},
	town.StuckEvent:         {block, location},
	town.ActivityEvent:      {block, location, step, animation},
	town.InterruptEvent:     {interruption, amount("priority"), block, location},
	town.ResumeEvent:        {interruption, block, location},
	town.SuppressEvent:      {},
	town.UnsuppressEvent:    {},
	world.TelegraphEvent:    telegraphFields,
	world.TelegraphEndEvent: {subject("ability"), amount("id"), outcome},
	brain.TargetEvent:       {other("target")},
	brain.LeashEvent:        {subject("cause")},
	brain.ResetEvent:        {subject("cause"), at, health},
	brain.EvadeEvent:        {other("by"), subject("reason")},
	brain.CastEvent:         {subject("ability"), other("target")},
	brain.CastEndEvent:      {subject("ability"), outcome, amount("cooldown")},
	brain.ReactionEvent:     reactionFields,
	brain.PhaseEvent:        {from, to},
	brain.BreakEvent:        {amount("seconds")},
	brain.XPEvent:           {amount("amount"), subject("monster"), other("target")},
	journal.TalkEvent:       {other("by")},
	journal.SayEvent: {other("target"), text("speaker", func(e *world.Event) string { return e.From }), subject("text"), amount("seconds"),
		text("gesture", func(e *world.Event) string { return e.To })},
	journal.RevealEvent:   {other("by")},
	journal.MenuEvent:     {other("target"), detail("choices")},
	journal.ChooseEvent:   {other("by"), subject("text")},
	journal.TalkEndEvent:  {other("by"), subject("reason")},
	journal.StartEvent:    {subject("quest"), other("by")},
	journal.StepEvent:     {subject("quest"), step, text("text", func(e *world.Event) string { return e.To })},
	journal.ProgressEvent: {subject("quest"), step, amount("amount"), {"needed", func(e *world.Event) any { return e.Health }}},
	journal.EndEvent:      {subject("quest"), amount("xp"), other("by")},
	journal.MarkerEvent: {text("npc", func(e *world.Event) string { return e.Sort }), text("marker", func(e *world.Event) string { return e.From }),
		text("colour", func(e *world.Event) string { return e.To }), optional("quest")},
	world.AppearEvent: {at},
	world.VanishEvent: {},
	world.FaultEvent:  {subject("message")},
	FinalEvent:        {at, health, text("state", func(e *world.Event) string { return e.To }), optional("block"), text("location", func(e *world.Event) string { return e.From })},
	DoneEvent:         {subject("hash"), amount("faults"), interrupted},
}

// AppendJSON appends an event as one line of JSON.
func AppendJSON(line []byte, e *world.Event) []byte {
	line = strconv.AppendInt(append(line, `{"tick":`...), e.Tick, 10)
	add := func(key string, value any) {
		if v, isPlace := value.(geom.Vec3); isPlace {
			value = [...]float64{v.X + 0, v.Y + 0, v.Z + 0} // adding 0 turns -0 into 0
		}
		if data, err := json.Marshal(value); err == nil && value != nil { // only a number that is not finite fails, and the world has none
			line = append(append(append(append(line, `,"`...), key...), `":`...), data...)
		}
	}
	if add("event", e.Kind); e.WhoName != "" {
		add("who", e.WhoName)
	}
	for _, f := range Fields[e.Kind] {
		add(f.Key, f.Of(e))
	}
	return append(line, "}\n"...)
}
