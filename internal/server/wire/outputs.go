package wire

import (
	"encoding/json"
	"math"

	"google.golang.org/protobuf/types/known/structpb"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Vec3 undoes [Place].
func Vec3(v geom.Vec3) *api.Vec3 { return &api.Vec3{X: v.X + 0, Y: v.Y + 0, Z: v.Z + 0} } // adding 0 turns -0 into 0

// Direction undoes [Heading].
func Direction(v geom.Vec2) *api.Vec3 { return Vec3(geom.Vec3{X: v.X, Z: v.Z}) }

// Event has the fields of the event stream.
func Event(e *world.Event) *api.Event {
	fields := make(map[string]*structpb.Value, len(engine.Fields[e.Kind]))
	for _, f := range engine.Fields[e.Kind] {
		if v := f.Of(e); v != nil {
			fields[f.Key] = value(v)
		}
	}
	return &api.Event{Tick: e.Tick, Kind: string(e.Kind), Who: e.Who.Number(), Name: valid(e.WhoName), Other: e.Other.Number(), Fields: &structpb.Struct{Fields: fields}}
}

func value(of any) *structpb.Value {
	switch v := of.(type) {
	case string:
		return structpb.NewStringValue(valid(v))
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) { // which JSON cannot hold
			return structpb.NewNumberValue(v)
		}
	case bool:
		return structpb.NewBoolValue(v)
	case map[string]any:
		fields := make(map[string]*structpb.Value, len(v))
		for key, each := range v {
			fields[valid(key)] = value(each)
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: fields})
	case geom.Vec3:
		return structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{value(v.X + 0), value(v.Y + 0), value(v.Z + 0)}})
	}
	result := structpb.NewNullValue()
	if data, err := json.Marshal(of); err == nil {
		_ = result.UnmarshalJSON(data) // what it cannot hold stays null
	}
	return result
}

// Telegraph returns the event with which a mark began.
func Telegraph(w *engine.World, t *world.Telegraph) *api.Event {
	blast := w.BlastOf(t)
	return Event(&world.Event{Tick: t.Begins, Kind: world.TelegraphEvent, Who: t.By, WhoName: w.Name(t.By), Text: blast.Name, Amount: float64(t.Serial),
		Health: float64(t.Hits), At: t.At, Push: geom.Vec3{}.Shift(t.Toward), Details: []world.Detail{{Value: blast}}})
}

// Body returns all of one.
func Body(w *engine.World, b *world.Body) *api.Body {
	species := w.SpeciesOf(&b.View)
	role, schedule, monster := engine.MadeFrom(species)
	body := &api.Body{Id: b.ID.Number(), Name: valid(w.Name(b.ID)), Role: valid(role), Schedule: valid(schedule), Monster: valid(monster), At: Vec3(b.Pos),
		Facing: Direction(b.Heading), Looking: Direction(b.Head), Width: species.Shape.Width, Height: species.Shape.Height, Health: b.Health,
		MaxHealth: b.MaxHealth, Alive: b.Alive, Asleep: b.Asleep, State: valid(w.StateOf(b)), Gait: api.Gait(b.Gait), HostMoved: b.HostMoved}
	if b.Class == world.Item {
		body.Item = valid(w.Word(b.Hand))
	}
	if flock := w.FlockOf(&b.View); flock != nil {
		body.Leader = flock.Leader.Number()
	}
	return body
}

// Intent returns how a body wants to move.
func Intent(b *world.Body) *api.Intent {
	in := &b.Intent
	intent := &api.Intent{Id: b.ID.Number(), Velocity: Vec3(b.WishedVelocity())}
	if in.Move == world.Travel {
		intent.Goal, intent.Within = Vec3(in.Goal.At), in.Goal.Within
	}
	if in.Face != (geom.Vec2{}) {
		intent.Facing = Direction(in.Face)
	}
	if in.Look {
		intent.LookAt = Vec3(in.LookAt)
	}
	return intent
}

// CrowdMember returns one.
func CrowdMember(m crowd.Member) *api.CrowdMember {
	return &api.CrowdMember{Crowd: valid(m.Crowd.ID), Index: int32(m.Index), At: Vec3(m.At), Facing: Direction(m.Facing), Speed: m.Speed,
		Look: valid(m.Look), Clip: valid(m.Clip), Phase: m.Phase, Rate: m.Rate}
}

// Changes returns what a load or a reload has found.
func Changes(c *engine.Changes) *api.Changes {
	changes := new(api.Changes)
	for _, file := range c.Files {
		changes.Files = append(changes.Files, valid(file))
	}
	for _, m := range c.Missing {
		changes.Missing = append(changes.Missing, valid(m.String()))
	}
	return changes
}

// Player returns a player's conversation and quests.
func Player(w *engine.World, who world.ID) (*api.GetPlayerResponse, error) {
	if b := w.Body(who); b == nil {
		return nil, Typed(world.ErrGone)
	} else if b.Class != world.Player {
		return nil, Errorf(Invalid, "%s is no player", w.Name(who))
	}
	player := &api.GetPlayerResponse{QuestFlags: w.QuestFlags(who)}
	if v, talking := w.Window(who); talking {
		player.Conversation = &api.Conversation{Npc: v.NPC.Number(), Speaker: v.By, Text: v.Text, Shown: int32(v.Shown), Choices: v.Choices}
	}
	for _, p := range w.QuestLog(who) {
		player.Quests = append(player.Quests, &api.QuestProgress{Quest: p.Quest, Title: p.Title, Main: p.Main, Done: p.Done, Step: p.Step, Text: p.Text,
			Count: int32(p.Count), Needed: int32(p.Needed)})
	}
	for _, p := range w.Pins(who) {
		pin := &api.Pin{Symbol: p.Symbol, Colour: p.Quest.Colour(), Quest: p.Quest.ID, Npc: p.NPC.Number(), At: Vec3(p.At), Radius: p.Radius}
		if p.Step != nil {
			pin.Step = p.Step.ID
		}
		player.Pins = append(player.Pins, pin)
	}
	return player, nil
}
