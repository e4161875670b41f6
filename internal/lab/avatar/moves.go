// Package avatar is for a person who plays in a live world: what can be put there, what a player sees, and the steps that its keys stand for.
//
// Nothing here changes a world. It words steps and entries of a scenario, so that whatever is done can be saved as one.
package avatar

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

const (
	reach  = quest.TalkRange - 0.5 // so that an NPC's next stride does not take it out of range
	stroke = 48                    // blocks that one step of the script walks while a key is held
)

var errNoPlayer = errors.New("the player is dead or gone")

// object words keys and their values, which are JSON already. It leaves out those with no value.
func object(pairs ...string) string {
	var members []string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			members = append(members, quote(pairs[i])+": "+pairs[i+1])
		}
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func quote(text string) string {
	if text == "" {
		return ""
	}
	data, _ := json.Marshal(text) // any text can be
	return string(data)
}

func place(at geom.Vec3) string {
	return fmt.Sprintf("[%s, %s, %s]", prose.Round(at.X, 2), prose.Round(at.Y, 2), prose.Round(at.Z, 2))
}

func living(w *engine.World, player world.ID) (*world.Body, error) {
	if b := w.Body(player); b != nil && b.Alive && b.Class == world.Player {
		return b, nil
	}
	return nil, errNoPlayer
}

func isWalking(b *world.Body) bool {
	return b.Intent.Move == world.Travel || b.Intent.Move == world.Glide
}

// isBound reports whether a body walks to somewhere near a place.
func isBound(b *world.Body, to geom.Vec3, within float64) bool {
	return isWalking(b) && b.Intent.Goal.At.Toward(to).Len() <= within
}

func move(w *engine.World, b *world.Body, to geom.Vec3, speed float64) string {
	return object("Who", quote(w.Name(b.ID)), "Do", `"Move"`, "To", place(to), "Speed", prose.Round(speed, 2))
}

// halt goes a little ahead, so that rounding does not turn the player about.
func halt(w *engine.World, b *world.Body, speed float64) []string {
	const ahead = 0.05
	if !isWalking(b) || isBound(b, b.Pos, 2*ahead) {
		return nil
	}
	to, _ := w.Terrain().Wade(b.Pos, b.Heading.Scale(ahead), world.Players.Walker())
	return []string{move(w, b, to, speed)}
}

// furthest returns where one stroke ends. A sweep stops well short of a wall, so it is tried again from there.
func furthest(w *engine.World, at geom.Vec3, way geom.Vec2) geom.Vec3 {
	for tries, whole := 0, false; tries < 3 && !whole; tries++ {
		at, whole = w.Terrain().Wade(at, way.Scale(stroke), world.Players.Walker())
	}
	return at
}

// Steer returns the steps that send a player as far as it can go in one direction, or along the wall that it stands at.
// With no direction it stops. There are none if it does that already.
func Steer(w *engine.World, player world.ID, direction geom.Vec2, speed float64) ([]string, error) {
	const least, margin = 0.3, 0.05
	b, err := living(w, player)
	if err != nil {
		return nil, err
	}
	for _, way := range []geom.Vec2{direction, {X: direction.X}, {Z: direction.Z}} {
		way = way.Unit(geom.Vec2{})
		if isWalking(b) && b.Intent.Speed == speed && b.Pos.Toward(b.Intent.Goal.At).Unit(geom.Vec2{}).Dot(way) > 0.99 {
			return nil, nil
		} else if to := furthest(w, b.Pos, way); b.Pos.Toward(to).Len() >= least {
			return []string{move(w, b, to.Shift(way.Scale(-margin)), speed)}, nil
		}
	}
	return halt(w, b, speed), nil
}

// Approach returns the steps that bring a player on towards an NPC. Once it is near, they stop it and have it interact, and it is done.
// Ask again as the world goes on, with underWay set. If it must give up, the steps stop it.
func Approach(w *engine.World, player, npc world.ID, speed float64, underWay bool) (steps []string, done bool, err error) {
	b, err := living(w, player)
	if err != nil {
		return nil, true, err
	}
	target := w.Body(npc)
	if target == nil || !target.Alive || target.Class != world.NPC {
		return nil, true, errors.New("nobody is there to interact with")
	}
	distance := b.Pos.Dist(target.Pos)
	switch slack := max(1.5, distance/3); { // from afar it need not follow each stride
	case distance <= reach || distance <= quest.TalkRange && underWay && (!isWalking(b) || b.FindsNoWay()):
		if isMute(w, player, npc) {
			return halt(w, b, speed), true, fmt.Errorf("%s has nothing to say", w.Name(npc))
		}
		return append(halt(w, b, speed), object("Who", quote(w.Name(player)), "Do", `"Interact"`, "Target", quote(w.Name(npc)))), true, nil
	case underWay && b.Intent.Goal.At.Toward(target.Pos).Len() <= slack && (!isWalking(b) || b.FindsNoWay()):
		return halt(w, b, speed), true, fmt.Errorf("%s cannot get to %s", w.Name(player), w.Name(npc))
	case isBound(b, target.Pos, slack):
		return nil, false, nil
	}
	return []string{move(w, b, target.Pos, speed)}, false, nil
}

// isMute reports whether an NPC is a townsperson who would not even refuse, since it has neither a role nor anything to say.
func isMute(w *engine.World, player, npc world.ID) bool {
	_, dialogue, err := town.Ear(w.World, npc)
	if err != nil || w.SpeciesOf(&w.Body(npc).View).Role != "" || w.Content.Quests().Broken {
		return false
	}
	book, state := w.QuestState(player)
	speaker := journal.SpeakerOf(w.World, book, npc)
	return speaker == nil || speaker.Agenda(state, dialogue) == nil
}

// TakeOver returns the step that stops a player's bot, if it has one.
func TakeOver(l *scenario.Live, player world.ID) []string {
	if !l.IsBot(player) {
		return nil
	}
	return []string{object("Who", quote(l.World().Name(player)), "Do", `"SetBot"`, "To", `"Stop"`)}
}

// TurnPage returns the step that sets the date some days on, or back.
func TurnPage(w *engine.World, days int) ([]string, error) {
	if w.Day()+days < 0 {
		return nil, errors.New("this is the first day of the calendar")
	}
	return []string{object("Do", `"SetDate"`, "To", quote(w.Content.Calendar().Date(w.Day()+days).String()))}, nil
}
