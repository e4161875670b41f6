// Package fairness measures whether players can get out of a monster's telegraphs in time.
//
// [Judge] gives a monster's [Report]: for each ability the margin of the worst starting
// point, and for a boss the checks of its arena and of a fight with a whole raid.
// [WriteText] prints reports, they marshal as JSON, and [Ability.HeatMap] draws one ability.
// The same monster and options always give the same report.
package fairness

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Options describes the players. Start from [Defaults].
type Options struct {
	RoundTrip, Reaction time.Duration
	Speed               float64 // blocks a second
	Players             int     // in a raid
	Spread              float64 // blocks between neighbours in it
}

// Defaults returns the usual players.
func Defaults() Options {
	return Options{RoundTrip: 200 * time.Millisecond, Reaction: 250 * time.Millisecond, Speed: 6, Players: 40, Spread: 2}
}

// The limits of what is judged.
const (
	MaxPlayers     = 200
	MaxArenaRadius = 128 // blocks. An entrance may be twice as far from the centre
)

// Validate says what is wrong with the options.
func (o *Options) Validate() error {
	switch {
	case o.RoundTrip < 0 || o.RoundTrip > 10*time.Second:
		return errors.New("the round trip is from 0 to 10s")
	case o.Reaction < 0 || o.Reaction > 10*time.Second:
		return errors.New("the reaction time is from 0 to 10s")
	case !(o.Speed >= 0.1 && o.Speed <= 100):
		return errors.New("the speed is from 0.1 to 100 blocks a second")
	case o.Players < 1 || o.Players > MaxPlayers:
		return fmt.Errorf("a raid has from 1 to %d players", MaxPlayers)
	case !(o.Spread >= 0 && o.Spread <= 20):
		return errors.New("the spread is from 0 to 20 blocks")
	}
	return nil
}

// lag returns the seconds from a mark until an escape starts to count.
func (o *Options) lag() float64 { return (o.RoundTrip + o.Reaction).Seconds() }

// ticks rounds up as a world does.
func ticks(seconds float64) int {
	return int(math.Ceil(float64(seconds*world.DefaultTickRate) - 1e-6))
}

func seconds(ticks int) float64 { return float64(ticks) / world.DefaultTickRate }

// Number is a measure that is infinite where there is no escape. In JSON it has three decimals, or is null.
type Number float64

func (n Number) finite() bool { return !math.IsInf(float64(n), 0) }

// MarshalJSON implements [encoding/json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.finite() {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, math.Round(float64(n)*1000)/1000+0, 'f', -1, 64), nil
}

// Point is x, y and z.
type Point [3]Number

func pointOf(p geom.Vec3) Point { return Point{Number(p.X), Number(p.Y), Number(p.Z)} }

// Report is how fair one monster is.
type Report struct {
	Monster     string     `json:"monster"`
	Fair        bool       `json:"fair"`
	Abilities   []*Ability `json:"abilities"`
	Layout      []Check    `json:"layout,omitempty"`      // of a boss's arena
	Readability []Check    `json:"readability,omitempty"` // of a boss's fight
}

// Ability is how fair one ability is. Each case includes the one before it.
type Ability struct {
	ID         string  `json:"id"`
	Shape      string  `json:"shape"`
	TelegraphS float64 `json:"telegraphS"`
	Fair       bool    `json:"fair"`
	MarginMs   Number  `json:"marginMs"` // of the worst case
	// FairTelegraphS is the smallest fair telegraphS, in hundredths of a second.
	FairTelegraphS Number `json:"fairTelegraphS"`

	Alone    *Case `json:"alone"`              // one mark on open ground
	Walls    *Case `json:"walls,omitempty"`    // one mark in the arena; nil without an arena
	Overlaps *Case `json:"overlaps,omitempty"` // nil if nothing can overlap it
}

// Worst returns the case that decides.
func (a *Ability) Worst() *Case {
	worst := a.Alone
	for _, c := range []*Case{a.Walls, a.Overlaps} {
		if c != nil && c.MarginMs < worst.MarginMs {
			worst = c
		}
	}
	return worst
}

// Case is the worst starting point under some conditions. On open ground the mark is at 0, 0, 0, and otherwise places are the map's.
type Case struct {
	MarginMs Number  `json:"marginMs"`
	Distance Number  `json:"distance"` // blocks that the player runs
	WaitMs   Number  `json:"waitMs"`   // for an earlier mark to land
	Start    Point   `json:"start"`
	Escape   []Point `json:"escape"` // the way from the start
	Mark     Point   `json:"mark"`
	Toward   Point   `json:"toward"`
	With     string  `json:"with,omitempty"` // what overlaps

	trial *trial
	scene scene
}

// Check is one measure of a boss against its threshold.
type Check struct {
	ID    string `json:"id"`
	OK    bool   `json:"ok"`
	Value Number `json:"value"`
	Limit Number `json:"limit"`
	Text  string `json:"text"`
	At    *Point `json:"at,omitempty"` // a place that shows the fault
}

// Judge measures a monster of some content, which must not be broken.
func Judge(ctx context.Context, c *content.Content, m *monster.Monster, o Options) (*Report, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	r, g := &Report{Monster: m.ID, Abilities: []*Ability{}}, &ground{}
	if m.Boss != nil {
		arena, walker := m.Boss.Arena, c.MonsterSpecies(m).Walker()
		var stage *ground
		switch {
		case arena == nil:
			stage = survey(monster.Place{Terrain: terrain.New(terrain.Grass), Radius: geom.Clamp(m.LeashRadius, 2, MaxArenaRadius)}, nil, walker)
		case arena.Radius > MaxArenaRadius || arena.Entrance != nil && arena.At.Toward(*arena.Entrance).Len() > 2*MaxArenaRadius:
			return nil, fmt.Errorf("the arena of %s is too large to judge: the limits are a radius of %d blocks, and an entrance within %d of the centre",
				m.ID, MaxArenaRadius, 2*MaxArenaRadius)
		default:
			g = survey(arena.Place, arena.Entrance, walker)
			stage, r.Layout = g, g.checkLayout(m, &o)
		}
		var err error
		if r.Readability, err = checkReadability(ctx, c, m, stage, &o); err != nil {
			return nil, fmt.Errorf("cannot simulate a fight with %s: %w", m.ID, err)
		}
	}
	r.Fair = !slices.ContainsFunc(slices.Concat(r.Layout, r.Readability), func(c Check) bool { return !c.OK })
	for _, a := range m.Abilities {
		judged := judgeAbility(ctx, trial{Options: &o, ground: g, monster: m, ability: a, count: 1})
		r.Abilities, r.Fair = append(r.Abilities, judged), r.Fair && judged.Fair
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r, nil
}
