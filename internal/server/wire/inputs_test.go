package wire_test

import (
	"io/fs"
	"maps"
	"math"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/throng/throng"
	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func everything() testkit.Files {
	files := testkit.Hamlet(`{"quests": [{"id": "hides", "giver": "npc.ann", "offer": ["Will you?"], "steps": [{"id": "hunt", "kill": "boar", "count": 3}]}],
		"fromHost": {"flags": ["known"]}}`)
	maps.Copy(files, testkit.Files{
		"Rat": testkit.Role(`"StartState": "Idle", "Instructions": [
			{"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [
				{"Sensor": {"Type": "Flag", "Name": "Fed"}, "Actions": [{"Type": "State", "State": "Nap"}]},
				{"Sensor": {"Type": "Target"}}, {"Sensor": {"Type": "ReadPosition", "Slot": "Hole", "Range": 5}}, {"Sensor": {"Type": "Smells"}},
				{"Sensor": {"Type": "BlockChange", "Range": 5, "BlockSet": "Stone"}}]},
			{"Sensor": {"Type": "State", "State": "Nap"}, "Actions": [{"Type": "State", "State": "Idle"}]}]`),
		"throng.json":                             `{"Plugins": [{"Type": "Smells", "Kind": "Sensor"}]}`,
		"Server/Item/Block/Sets/Stone.json":       `{"IncludeAll": true}`,
		"Server/NPC/Spawn/World/Wild.json":        `{"Environments": ["Wild"], "NPCs": [{"Id": "Rat"}]}`,
		"Server/NPC/Spawn/Beacons/Den.json":       `{"Environments": ["Wild"], "NPCs": [{"Id": "Rat"}]}`,
		"Server/NPC/Spawn/Markers/Post.json":      `{"NPCs": [{"Name": "Rat"}]}`,
		"Server/NPC/Spawn/Suppression/Quiet.json": `{"SuppressionRadius": 5}`,
	})
	return files
}

// The ids that the first rows give out.
const (
	ada, rat, boar, sow, coin = 1<<32 + 0, 1<<32 + 1, 1<<32 + 2, 1<<32 + 3, 1<<32 + 5
	ann                       = 1<<32 + 1<<31
)

var ids = strings.NewReplacer("ADA", "4294967296", "RAT", "4294967297", "BOAR", "4294967298", "SOW", "4294967299", "COIN", "4294967301", "ANN", "6442450944")

func vec(x, y, z float64) throng.Vec3 { return throng.Vec3{X: x, Y: y, Z: z} }
func cell(x, y, z int32) throng.Cell  { return throng.Cell{X: x, Y: y, Z: z} }

// twins has each input as the API takes it, and as the Go API does. They are applied in order.
var twins = []struct {
	json  string
	input any
}{
	{`{"addPlayer": {"name": "ada", "at": {"x": 1, "z": 20}, "facing": {"x": 1}, "health": 80}}`, throng.Player{Name: "ada", At: vec(1, 0, 20), Facing: vec(1, 0, 0), Health: 80}},
	{`{"spawn": {"role": "Rat", "at": {"x": 4}, "facing": {"z": 1}, "health": 9, "hostMoved": true}}`, throng.Creature{Role: "Rat", At: vec(4, 0, 0), Facing: vec(0, 0, 1), Health: 9, HostMoved: true}},
	{`{"spawn": {"monster": "boar", "at": {"x": 9}, "elite": true}}`, throng.Monster{Monster: "boar", At: vec(9, 0, 0), Elite: true}},
	{`{"spawn": {"monster": "boar", "name": "sow"}}`, throng.Monster{Monster: "boar", Name: "sow"}},
	{`{"spawn": {"schedule": "npc.ann"}}`, throng.Townsperson{Schedule: "npc.ann"}},
	{`{"drop": {"item": "Coin", "count": 2, "at": {"x": 1, "z": 21}}}`, throng.Drop{Item: "Coin", Count: 2, At: vec(1, 0, 21)}},
	{`{"pickUp": {"who": ADA, "item": COIN}}`, throng.PickUp{Who: ada, Item: coin}},
	{`{"give": {"who": ADA, "item": "Coin", "count": -1}}`, throng.Give{Who: ada, Item: "Coin", Count: -1}},
	{`{"hold": {"who": ADA, "item": "Axe"}}`, throng.Hold{Who: ada, Item: "Axe"}},
	{`{"crouch": {"who": ADA, "crouching": true}}`, throng.Crouch{Who: ada, Crouching: true}},
	{`{"interact": {"who": ANN, "by": ADA}}`, throng.Interact{Who: ann, By: ada}},
	{`{"skipLine": {"who": ADA}}`, throng.SkipLine{Who: ada}},
	{`{"choose": {"who": ADA, "choice": 1}}`, throng.Choose{Who: ada, Choice: 1}},
	{`{"interact": {"who": ANN, "by": ADA}}`, throng.Interact{Who: ann, By: ada}},
	{`{"endTalk": {"who": ADA}}`, throng.EndTalk{Who: ada}},
	{`{"setQuest": {"who": ADA, "quest": "hides", "step": "hunt", "count": 2}}`, throng.SetQuest{Who: ada, Quest: "hides", Step: "hunt", Count: 2}},
	{`{"setQuestFlag": {"who": ADA, "flag": "known", "on": true}}`, throng.SetQuestFlag{Who: ada, Flag: "known", On: true}},
	{`{"place": {"who": RAT, "at": {"x": 5, "y": 1}, "facing": {"x": -1}, "teleport": true, "blocked": true}}`,
		throng.Place{Who: rat, At: vec(5, 1, 0), Facing: vec(-1, 0, 0), Teleport: true, Blocked: true}},
	{`{"walk": {"who": ADA, "to": {"x": 7}, "speed": 3}}`, throng.Walk{Who: ada, To: vec(7, 0, 0), Speed: 3}},
	{`{"hit": {"who": BOAR, "by": ADA, "damage": 2, "weight": "WEIGHT_LAUNCH"}}`, throng.Hit{Who: boar, By: ada, Damage: 2, Weight: throng.LaunchHit}},
	{`{"hit": {"who": RAT, "damage": 2, "cause": "CAUSE_DROWNING"}}`, throng.Hit{Who: rat, Damage: 2, Cause: throng.DrowningCause}},
	{`{"setHealth": {"who": RAT, "health": 4}}`, throng.SetHealth{Who: rat, Health: 4}},
	{`{"link": {"who": [BOAR, SOW]}}`, throng.Link{Who: []throng.ID{boar, sow}}},
	{`{"addThreat": {"who": BOAR, "by": ADA, "amount": 5}}`, throng.AddThreat{Who: boar, By: ada, Amount: 5}},
	{`{"openAreas": {"areas": ["sty"]}}`, throng.OpenAreas{Areas: []string{"sty"}}},
	{`{"setFlag": {"who": RAT, "flag": "Fed", "on": true}}`, throng.SetFlag{Who: rat, Flag: "Fed", On: true}},
	{`{"setTarget": {"who": RAT, "target": ADA}}`, throng.SetTarget{Who: rat, Target: ada}},
	{`{"storePosition": {"who": RAT, "slot": "Hole", "at": {"z": 3}}}`, throng.StorePosition{Who: rat, Slot: "Hole", At: vec(0, 0, 3)}},
	{`{"answer": {"who": RAT, "sensor": "Smells", "matches": true, "target": ADA, "at": {"y": 2}}}`, throng.Answer{Who: rat, Sensor: "Smells", Matches: true, Target: ada, At: new(vec(0, 2, 0))}},
	{`{"setState": {"who": RAT, "state": "Nap"}}`, throng.SetState{Who: rat, State: "Nap"}},
	{`{"setFact": {"fact": "fair", "on": true}}`, throng.SetFact{Fact: "fair", On: true}},
	{`{"setFriendship": {"a": "npc.ann", "b": "player", "level": 3}}`, throng.SetFriendship{A: "npc.ann", B: "player", Level: 3}},
	{`{"interrupt": {"who": ANN, "interruption": "interruption.fire", "priority": 0, "minutes": 5, "resume": false, "location": "location.shop", "activity": "Work",
		"animation": "Wave", "suppressCommands": true}}`, throng.Interrupt{Who: ann, Interruption: "interruption.fire", Priority: new(0), Minutes: 5, Resume: new(false),
		Location: "location.shop", Activity: "Work", Animation: "Wave", SuppressCommands: true}},
	{`{"endInterruption": {"who": ANN}}`, throng.EndInterruption{Who: ann}},
	{`{"suppressCommands": {"who": ANN, "on": true}}`, throng.SuppressCommands{Who: ann, On: true}},
	{`{"dryRun": {"who": ANN, "on": true}}`, throng.DryRun{Who: ann, On: true}},
	{`{"watchTownsperson": {"who": ANN, "on": true}}`, throng.WatchTownsperson{Who: ann, On: true}},
	{`{"setTime": {"hour": 7.5}}`, throng.SetTime{Hour: 7.5}},
	{`{"setDay": {"day": 3}}`, throng.SetDay{Day: 3}},
	{`{"setWeather": {"weather": "Rain"}}`, throng.SetWeather{Weather: "Rain"}},
	{`{"fillBlocks": {"from": {"x": -3}, "to": {"x": -2, "y": 1, "z": 2}, "block": {"name": "Glass", "solid": true, "clear": true, "road": true, "light": 3, "harm": 1}}}`,
		throng.FillBlocks{From: cell(-3, 0, 0), To: cell(-2, 1, 2), Block: throng.Block{Name: "Glass", Solid: true, Clear: true, Road: true, Light: 3, Harm: 1}}},
	{`{"putBlocks": {"at": {"x": 30, "y": 1}, "size": {"x": 1, "y": 2, "z": 3}, "palette": [{"name": "Door", "door": true}, {"name": "Bog", "water": true, "avoid": true}], "cells": [0, 1, 1, 0, 0, 1]}}`,
		throng.PutBlocks{At: cell(30, 1, 0), Size: [3]int{1, 2, 3}, Palette: []throng.Block{{Name: "Door", Door: true}, {Name: "Bog", Water: true, Avoid: true}}, Cells: []uint16{0, 1, 1, 0, 0, 1}}},
	{`{"touchBlock": {"by": ADA, "at": {"x": -3}, "touch": "TOUCH_DESTROY"}}`, throng.TouchBlock{By: ada, At: cell(-3, 0, 0), Touch: throng.DestroyBlock}},
	{`{"dropBlocks": {"from": {"x": 100}, "to": {"x": 120, "z": 5}}}`, throng.DropBlocks{From: cell(100, 0, 0), To: cell(120, 0, 5)}},
	{`{"addPath": {"name": "Round", "stops": [{"at": {"x": 2}, "pause": 1, "facing": {"z": 1}}]}}`, throng.AddPath{Name: "Round", Stops: []throng.PathStop{{At: vec(2, 0, 0), Pause: 1, Facing: vec(0, 0, 1)}}}},
	{`{"setEnvironment": {"environment": "Wild", "from": {"x": -9}, "to": {"x": 9, "y": 9}}}`, throng.SetEnvironment{Environment: "Wild", From: cell(-9, 0, 0), To: cell(9, 9, 0)}},
	{`{"setMoonPhase": {"phase": 2}}`, throng.SetMoonPhase{Phase: 2}},
	{`{"addBeacon": {"beacon": "Den", "at": {"x": 8}, "manual": true}}`, throng.AddBeacon{Beacon: "Den", At: vec(8, 0, 0), Manual: true}},
	{`{"addMarker": {"marker": "Post", "at": {"z": 8}}}`, throng.AddMarker{Marker: "Post", At: vec(0, 0, 8)}},
	{`{"addSuppressor": {"suppression": "Quiet", "at": {"z": -8}}}`, throng.AddSuppressor{Suppression: "Quiet", At: vec(0, 0, -8)}},
	{`{"removeSpawners": {"at": {"x": 7}, "radius": 2}}`, throng.RemoveSpawners{At: vec(7, 0, 0), Radius: 2}},
	{`{"remove": {"who": RAT}}`, throng.Remove{Who: rat}},
}

func parse(json string) *api.Input {
	in := new(api.Input)
	must(0, protojson.Unmarshal([]byte(ids.Replace(json)), in))
	return in
}

func newWorld(t *testing.T) *engine.World {
	return must(wire.NewWorld(testkit.Open(t, everything()), &api.WorldConfig{Seed: 3, TickRate: 20, DayLength: 600, WakeRadius: 90, DetailRadius: 40, HostDamage: true,
		FlockGrowth: new(true), Spawning: &api.Spawning{MaxNpcs: 9, MaxNearPlayer: 4, MinDistance: 20, MaxDistance: 30}}))
}

func TestEveryInputDoesWhatItsTwinInTheGoAPIDoes(t *testing.T) {
	c := must((&throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": everything().FS()}, KeepGoing: true}).Load())
	embedded := must(c.NewWorld(throng.Config{Seed: 3, TickRate: 20, DayLength: 600, WakeRadius: 90, DetailRadius: 40, HostDamage: true,
		FlockGrowth: new(true), Spawning: &throng.Spawning{MaxNPCs: 9, MaxNearPlayer: 4, MinDistance: 20, MaxDistance: 30}}))
	served, tried := newWorld(t), map[protoreflect.Name]bool{}
	for _, twin := range twins {
		in, before := parse(twin.json), served.Hash()
		tried[in.ProtoReflect().WhichOneof(in.ProtoReflect().Descriptor().Oneofs().Get(0)).Name()] = true
		if _, err := wire.Apply(served, in); err != nil {
			t.Fatalf("%s: %v", twin.json, err)
		}
		switch in := twin.input.(type) {
		case throng.Player:
			must(embedded.AddPlayer(in))
		case throng.Creature:
			must(embedded.SpawnCreature(in))
		case throng.Monster:
			must(embedded.SpawnMonster(in))
		case throng.Townsperson:
			must(embedded.SpawnTownsfolk(in))
		case throng.Input:
			must(0, embedded.Feed(in))
		}
		if served.Hash() != embedded.Hash() || served.Hash() == before {
			t.Fatalf("%s does nothing, or not what %T does", twin.json, twin.input)
		}
	}
	for i, fields := 0, new(api.Input).ProtoReflect().Descriptor().Fields(); i < fields.Len(); i++ {
		if !tried[fields.Get(i).Name()] {
			t.Errorf("%s is not tried", fields.Get(i).Name())
		}
	}
}

// eachNumber visits every floating-point field of a message and of the messages that it has.
func eachNumber(m protoreflect.Message, visit func(protoreflect.Message, protoreflect.FieldDescriptor)) {
	for i, fields := 0, m.Descriptor().Fields(); i < fields.Len(); i++ {
		switch f := fields.Get(i); {
		case f.Kind() == protoreflect.DoubleKind:
			visit(m, f)
		case f.Kind() == protoreflect.MessageKind && f.IsList():
			for j := range m.Get(f).List().Len() {
				eachNumber(m.Get(f).List().Get(j).Message(), visit)
			}
		case f.Kind() == protoreflect.MessageKind && m.Has(f):
			eachNumber(m.Get(f).Message(), visit)
		}
	}
}

func TestANumberThatIsNotFiniteIsRefusedAnywhere(t *testing.T) {
	w, tries := newWorld(t), 0
	for _, twin := range twins {
		in, before := parse(twin.json), w.Snapshot()
		eachNumber(in.ProtoReflect(), func(m protoreflect.Message, f protoreflect.FieldDescriptor) {
			defer m.Set(f, m.Get(f))
			for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
				m.Set(f, protoreflect.ValueOfFloat64(bad))
				if _, err := wire.Apply(w, proto.CloneOf(in)); err == nil || wire.FailureOf(err).GetReason() != wire.Invalid {
					t.Errorf("%v: %v", in, err)
					w.Restore(before)
				}
				tries++
			}
		})
		must(wire.Apply(w, in))
	}
	if tries < 200 {
		t.Errorf("only %d were tried", tries)
	}
}

func TestFailuresHaveTheirReasons(t *testing.T) {
	files := everything()
	files["Broken"] = `{"Type": "Generic"}`
	w := must(wire.NewWorld(testkit.Open(t, files), nil))
	for json, want := range map[string]api.Reason{
		`{}`:                            wire.Invalid,
		`{"spawn": {}}`:                 wire.Invalid,
		`{"spawn": {"role": "Cat"}}`:    wire.NoContent,
		`{"spawn": {"monster": "elk"}}`: wire.NoContent,
		`{"spawn": {"role": "Rat", "flock": "Swarm"}}`:   wire.NoContent,
		`{"spawn": {"role": "Broken"}}`:                  wire.BadContent,
		`{"spawn": {"role": "Rat", "monster": "boar"}}`:  wire.Invalid,
		`{"spawn": {"role": "Rat", "elite": true}}`:      wire.Invalid,
		`{"spawn": {"role": "Rat", "count": -1}}`:        wire.Invalid,
		`{"spawn": {"role": "Rat", "count": 6000000}}`:   wire.TooMany,
		`{"place": {"who": 7}}`:                          wire.Invalid,
		`{"place": {"who": 7, "at": {}}}`:                wire.NoBody,
		`{"hit": {"who": 7, "weight": 9}}`:               wire.Invalid,
		`{"putBlocks": {"cells": [70000]}}`:              wire.Invalid,
		`{"fillBlocks": {"block": {"light": 256}}}`:      wire.Invalid,
		`{"fillBlocks": {"to": {"x": 2000000000}}}`:      wire.Invalid,
		`{"addMarker": {"marker": "Nowhere", "at": {}}}`: wire.NoContent,
	} {
		if _, err := wire.Apply(w, parse(json)); err == nil || wire.FailureOf(err).GetReason() != want {
			t.Errorf("%s: %v, want %v", json, err, want)
		}
	}
}

func FuzzInputs(f *testing.F) {
	for _, twin := range twins {
		f.Add(must(proto.Marshal(parse(twin.json))))
	}
	w := must(wire.NewWorld(testkit.Open(f, everything()), nil))
	for _, twin := range twins[:6] {
		must(wire.Apply(w, parse(twin.json)))
	}
	start := w.Snapshot()
	f.Fuzz(func(t *testing.T, data []byte) {
		in := new(api.Input)
		if proto.Unmarshal(data, in) != nil || in.GetSpawn().GetCount() > 100 || in.GetFillBlocks() != nil || in.GetDropBlocks() != nil {
			return // those are only slow
		}
		w.Restore(start)
		if _, err := wire.Apply(w, in); err != nil && wire.FailureOf(err).GetReason() == wire.Fault {
			t.Fatalf("%v: %v", in, err)
		}
		for range 3 {
			for _, e := range w.Step() {
				if _, err := protojson.Marshal(wire.Event(&e)); err != nil || e.Kind == "fault" {
					t.Fatalf("%v gives %v: %v", in, e, err)
				}
			}
		}
	})
}
