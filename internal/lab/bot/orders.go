package bot

import (
	"errors"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Tactic is what a bot is about.
type Tactic uint8

// The tactics.
const (
	Stop  Tactic = iota // it is an ordinary player, whom the crew leaves alone
	Fight               // closes to its range, hits, and takes on whatever attacks it
	Dodge               // stands, and only dodges
	Kite                // hits from a distance while backing off
	Hide                // hits, and then goes out of sight or to a place
	Burst               // lands all of its hits in one tick
	Quest               // talks, fights, collects and walks its way through quests
)

// Tactics names them.
var Tactics = []string{"Stop", "Fight", "Dodge", "Kite", "Hide", "Burst", "Quest"}

func (t Tactic) String() string { return Tactics[t] }

// The player whom telegraphs are measured against, unless somebody says otherwise.
const (
	UsualRoundTrip = 0.2  // seconds
	UsualReaction  = 0.25 // seconds
	UsualSpeed     = 6    // blocks a second
)

// Limits of [Orders].
const (
	MaxDelay = 10 // seconds, of each of the reaction and the round trip
	MaxSpeed = 100
	MaxHits  = 1000
	MaxRange = 1000
)

// Orders is how a bot plays. Start from [Usual], since 0 means 0.
type Orders struct {
	Do Tactic
	// Target is whom it goes for. Without one it takes the nearest that is Wanted, and without that the nearest monster in view.
	Target world.ID
	Wanted func(*world.Body) bool `archive:"-"`
	Wants  string                 // says whom, for whoever has to make Wanted anew after a save

	Damage  float64
	Every   float64        // seconds between hits. With 0, a burst comes only once
	Range   float64        // from edge to edge
	Weights []world.Weight // taken in turn; none: light
	Hits    int            // in a burst, or before it hides

	Speed               float64 // blocks a second
	Dodge               bool
	Reaction, RoundTrip float64 // seconds

	Circle   float64    // Kite: the radius at which it runs round where it first saw its target; 0: straight away
	To       *geom.Vec3 // Hide: where it goes; nil: out of sight
	Teleport bool       // Hide: it jumps there
	Shoot    bool       // Hide: it goes on hitting whenever it has sight and range

	Quests []string // Quest: patterns of those that it is to finish; nil: all
}

// Usual returns the orders that a tactic has by default.
func Usual(do Tactic) Orders {
	o := Orders{Do: do, Damage: 10, Every: 1, Range: 2, Hits: 1, Speed: UsualSpeed, Dodge: true, Reaction: UsualReaction, RoundTrip: UsualRoundTrip}
	switch do {
	case Kite:
		o.Range = 12
	case Hide:
		o.Range = 30
	case Burst:
		o.Range, o.Damage, o.Every = 30, 1e9, 0
	}
	return o
}

func within(x, most float64) bool { return x >= 0 && x <= most }

func (o *Orders) check() error {
	switch {
	case int(o.Do) >= len(Tactics) || slices.ContainsFunc(o.Weights, func(w world.Weight) bool { return int(w) >= len(world.Weights) }):
		return errors.New("a bot has an unknown tactic or weight")
	case !within(o.Reaction, MaxDelay) || !within(o.RoundTrip, MaxDelay):
		return errors.New("a bot's reaction and round trip are 0 to 10 seconds")
	case !within(o.Speed, MaxSpeed):
		return errors.New("a bot's speed is 0 to 100 blocks a second")
	case !within(o.Range, MaxRange) || !within(o.Circle, MaxRange) || o.Hits < 0 || o.Hits > MaxHits:
		return errors.New("a bot's range, circle and hits are 0 to 1,000")
	case !within(o.Damage, math.MaxFloat32) || !within(o.Every, math.MaxFloat32):
		return errors.New("a bot's damage and the time between its hits are finite, and at least 0")
	case o.To != nil && !o.To.Valid() || o.Teleport && o.To == nil:
		return errors.New("a bot has no valid place to hide at")
	}
	return nil
}
