package wire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

var id = world.Numbered

var errNoPlace = errors.New(`it needs a place; the origin is {}`)

// Apply applies one input, and returns whom it has added. Whatever it does with the same input and world must never change, since journals replay it.
func Apply(w *engine.World, input *api.Input) (ids []world.ID, err error) {
	defer func() {
		if fault := recover(); fault != nil { // a journal would otherwise bring down each node that replays it
			err = Errorf(Fault, "a fault in Throng: %v", fault)
		}
	}()
	switch in := input.GetInput().(type) {
	case nil:
		return nil, errors.New("the input is empty, or is one of a later release")
	case *api.Input_Spawn:
		return spawn(w, in.Spawn)
	case *api.Input_AddPlayer:
		p := in.AddPlayer
		return w.Bring(context.Background(), engine.Bring{Name: p.GetName(), At: Place(p.GetAt()), Facing: Heading(p.GetFacing()), Health: p.GetHealth()})
	}
	for _, try := range [...]func(*engine.World, *api.Input) error{toBodies, toLand, toRoles, toTownsfolk, toMonsters, toQuests, toSpawning} {
		if err = try(w, input); err != errOther { //nolint:errorlint // it is never wrapped
			return nil, err
		}
	}
	return nil, Errorf(Fault, "%T is not served", input.GetInput())
}

// errOther says that an input is of another family.
var errOther = errors.New("other")

func spawn(w *engine.World, s *api.Spawn) ([]world.ID, error) {
	switch townsfolk := s.GetSchedule() != ""; {
	case s.GetRole()+s.GetSchedule()+s.GetMonster() == "":
		return nil, errors.New("a spawn needs a role, a schedule or a monster")
	case s.GetMonster() != "" && s.GetRole()+s.GetSchedule() != "":
		return nil, errors.New("a monster has no role and no schedule")
	case s.GetFlock() != "" && (townsfolk || s.GetMonster() != ""):
		return nil, errors.New("only a role alone brings a flock")
	case s.GetElite() && s.GetMonster() == "":
		return nil, errors.New("only a monster can be an elite")
	case s.GetCount() < 0:
		return nil, errors.New("a count is 0 or more")
	case int(s.GetCount()) > w.Room():
		return nil, world.ErrFull
	}
	if s.GetElite() {
		if m, _ := w.Content.Monster(jsondoc.Name{Text: s.GetMonster()}); m != nil && m.AsElite == nil {
			return nil, fmt.Errorf("%s is a boss, which has no elite", m.ID)
		}
	}
	in := engine.Bring{Role: s.GetRole(), Flock: s.GetFlock(), Schedule: s.GetSchedule(), Monster: s.GetMonster(), Count: int(s.GetCount()),
		Name: cmp.Or(s.GetName(), s.GetMonster()), At: Place(s.GetAt()), Facing: Heading(s.GetFacing()), Spread: s.GetSpread(), Health: s.GetHealth(),
		HostMoved: s.GetHostMoved(), Elite: s.GetElite(), Placed: s.GetAt() != nil}
	if in.Schedule == "" {
		in.Name = cmp.Or(in.Name, in.Role)
	} else if in.Count > 0 {
		in.Name = cmp.Or(in.Name, in.Schedule)
	}
	return w.Bring(context.Background(), in)
}

func toBodies(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_Place:
		p := in.Place
		if p.GetAt() == nil {
			return errNoPlace
		}
		return w.Apply(world.Place{Who: id(p.GetWho()), At: Place(p.GetAt()), Facing: Heading(p.GetFacing()), Teleport: p.GetTeleport(), Blocked: p.GetBlocked()})
	case *api.Input_Remove:
		return w.Apply(world.Remove{Who: id(in.Remove.GetWho())})
	case *api.Input_Walk:
		if in.Walk.GetTo() == nil {
			return errNoPlace
		}
		return w.Apply(world.Walk{Who: id(in.Walk.GetWho()), To: Place(in.Walk.GetTo()), Speed: in.Walk.GetSpeed()})
	case *api.Input_Hit:
		h := in.Hit
		weight, weightErr := pick("weight", h.GetWeight(), world.Light, world.Heavy, world.Launching)
		cause, causeErr := pick("cause", h.GetCause(), world.ByOther, world.ByEnvironment, world.ByDrowning)
		if err := cmp.Or(weightErr, causeErr); err != nil {
			return err
		}
		return w.Apply(world.Hit{Who: id(h.GetWho()), By: id(h.GetBy()), Damage: h.GetDamage(), Weight: weight, Cause: cause})
	case *api.Input_SetHealth:
		return w.Apply(world.SetHealth{Who: id(in.SetHealth.GetWho()), Health: in.SetHealth.GetHealth()})
	case *api.Input_Interact:
		return w.Apply(world.Interact{Who: id(in.Interact.GetWho()), By: id(in.Interact.GetBy()), Context: in.Interact.GetContext()})
	case *api.Input_Hold:
		return w.Apply(world.Hold{Who: id(in.Hold.GetWho()), Item: in.Hold.GetItem()})
	case *api.Input_Crouch:
		return w.Apply(world.Crouch{Who: id(in.Crouch.GetWho()), Crouching: in.Crouch.GetCrouching()})
	case *api.Input_Drop:
		return w.Apply(world.Drop{Item: in.Drop.GetItem(), Count: int(in.Drop.GetCount()), At: Place(in.Drop.GetAt())})
	case *api.Input_Give:
		return w.Apply(world.Give{Who: id(in.Give.GetWho()), Item: in.Give.GetItem(), Count: int(in.Give.GetCount())})
	case *api.Input_PickUp:
		return w.Apply(world.PickUp{Who: id(in.PickUp.GetWho()), Item: id(in.PickUp.GetItem())})
	}
	return errOther
}

// pick returns what a value of an enum stands for.
func pick[E ~int32, T any](noun string, value E, meanings ...T) (meaning T, err error) {
	if value < 0 || int(value) >= len(meanings) {
		return meaning, fmt.Errorf("there is no %s %d", noun, value)
	}
	return meanings[value], nil
}

func toRoles(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_SetState:
		return w.Tell(id(in.SetState.GetWho()), world.Message{Topic: world.SetState, Name: in.SetState.GetState()})
	case *api.Input_SetFlag:
		return w.Tell(id(in.SetFlag.GetWho()), world.Message{Topic: world.SetFlag, Name: in.SetFlag.GetFlag(), On: in.SetFlag.GetOn()})
	case *api.Input_SetTarget:
		t := in.SetTarget
		return w.Tell(id(t.GetWho()), world.Message{Topic: world.SetTarget, Name: cmp.Or(t.GetSlot(), role.LockedTarget), About: id(t.GetTarget())})
	case *api.Input_StorePosition:
		p := in.StorePosition
		return w.Tell(id(p.GetWho()), world.Message{Topic: world.StorePosition, Name: p.GetSlot(), At: Place(p.GetAt()), HasAt: true, On: true})
	case *api.Input_Answer:
		a := in.Answer
		return w.Tell(id(a.GetWho()), world.Message{Topic: world.Answer, Name: a.GetSensor(), On: a.GetMatches(), About: id(a.GetTarget()),
			At: Place(a.GetAt()), HasAt: a.GetAt() != nil})
	}
	return errOther
}

func toTownsfolk(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_SetFact:
		return w.Feed(engine.SetFact{Fact: in.SetFact.GetFact(), On: in.SetFact.GetOn()})
	case *api.Input_SetFriendship:
		return w.Feed(engine.SetFriendship{A: in.SetFriendship.GetA(), B: in.SetFriendship.GetB(), Level: in.SetFriendship.GetLevel()})
	case *api.Input_Interrupt:
		i := cmp.Or(in.Interrupt, new(api.Interrupt))
		order := town.Order{ID: i.GetInterruption(), Minutes: i.GetMinutes(), Resume: i.Resume, Location: i.GetLocation(), Activity: i.GetActivity(),
			Animation: i.GetAnimation(), SuppressCommands: i.GetSuppressCommands()}
		if i.Priority != nil {
			order.Priority = new(int(i.GetPriority()))
		}
		return w.Feed(engine.Interrupt{Who: id(i.GetWho()), Order: order})
	case *api.Input_EndInterruption:
		return w.Feed(engine.EndInterruption{Who: id(in.EndInterruption.GetWho()), Interruption: in.EndInterruption.GetInterruption()})
	case *api.Input_SuppressCommands:
		return w.Feed(engine.SuppressCommands{Who: id(in.SuppressCommands.GetWho()), On: in.SuppressCommands.GetOn()})
	case *api.Input_DryRun:
		return w.Feed(engine.DryRun{Who: id(in.DryRun.GetWho()), On: in.DryRun.GetOn()})
	case *api.Input_WatchTownsperson:
		return w.Apply(world.Watch{Who: id(in.WatchTownsperson.GetWho()), On: in.WatchTownsperson.GetOn()})
	}
	return errOther
}

func toMonsters(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_OpenAreas:
		return w.Feed(engine.OpenAreas{Areas: in.OpenAreas.GetAreas()})
	case *api.Input_Link:
		var members []world.ID
		for _, who := range in.Link.GetWho() {
			members = append(members, id(who))
		}
		return w.Feed(engine.Link{Who: members})
	case *api.Input_AddThreat:
		return w.Feed(engine.AddThreat{Who: id(in.AddThreat.GetWho()), By: id(in.AddThreat.GetBy()), Amount: finite(in.AddThreat.GetAmount())})
	}
	return errOther
}

func toQuests(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_SkipLine:
		return w.Feed(engine.SkipLine{Who: id(in.SkipLine.GetWho())})
	case *api.Input_Choose:
		return w.Feed(engine.Choose{Who: id(in.Choose.GetWho()), Choice: int(in.Choose.GetChoice())})
	case *api.Input_EndTalk:
		return w.Feed(engine.EndTalk{Who: id(in.EndTalk.GetWho())})
	case *api.Input_SetQuest:
		q := in.SetQuest
		return w.Feed(engine.SetQuest{Who: id(q.GetWho()), At: journal.Position{Quest: q.GetQuest(), Step: q.GetStep(), Count: int(q.GetCount()), Done: q.GetDone()}})
	case *api.Input_SetQuestFlag:
		return w.Feed(engine.SetQuestFlag{Who: id(in.SetQuestFlag.GetWho()), Flag: in.SetQuestFlag.GetFlag(), On: in.SetQuestFlag.GetOn()})
	}
	return errOther
}

func toSpawning(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_SetEnvironment:
		e := in.SetEnvironment
		return w.Feed(engine.SetEnvironment{Environment: e.GetEnvironment(), From: cell(e.GetFrom()), To: cell(e.GetTo())})
	case *api.Input_SetMoonPhase:
		return w.Feed(engine.SetMoonPhase{Phase: int(in.SetMoonPhase.GetPhase())})
	case *api.Input_AddBeacon:
		return w.Feed(engine.AddBeacon{Beacon: in.AddBeacon.GetBeacon(), At: Place(in.AddBeacon.GetAt()), Manual: in.AddBeacon.GetManual()})
	case *api.Input_AddMarker:
		return w.Feed(engine.AddMarker{Marker: in.AddMarker.GetMarker(), At: Place(in.AddMarker.GetAt())})
	case *api.Input_AddSuppressor:
		return w.Feed(engine.AddSuppressor{Suppression: in.AddSuppressor.GetSuppression(), At: Place(in.AddSuppressor.GetAt())})
	case *api.Input_RemoveSpawners:
		return w.Feed(engine.RemoveSpawners{At: Place(in.RemoveSpawners.GetAt()), Radius: finite(in.RemoveSpawners.GetRadius())})
	}
	return errOther
}

// finite has the world refuse an infinity where it would take one, so that the API has one rule for all numbers.
func finite(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.NaN()
	}
	return x
}

// Place returns the origin for nil.
func Place(v *api.Vec3) geom.Vec3 { return geom.Vec3{X: v.GetX(), Y: v.GetY(), Z: v.GetZ()} }

// Heading returns the level part of a direction. A height that is no number spoils it, so that the world refuses it.
func Heading(v *api.Vec3) geom.Vec2 {
	if math.IsNaN(finite(v.GetY())) {
		return geom.Vec2{X: v.GetY()}
	}
	return Place(v).Flat()
}
