package world

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Class is the broad sort of a body.
type Class uint8

// The classes.
const (
	NPC Class = iota
	Player
	Item // lies on the ground
	classCount
)

// Species is all that the bodies of one role share. It never changes once a world has met it.
type Species struct {
	Name  string
	Sort  string // the word for it in events, such as "role"
	Class Class
	// Variant tells apart those of one name, such as a monster and its elite.
	Variant int
	Kind    Kind
	Minds   []Mind // by priority
	// Haunts are the places that its routine leads to, if it has one. Role then names the role that it has too, if any.
	Haunts  []geom.Vec3
	Role    string
	OwnRole bool // and that is not the one that its routine names

	MaxHealth    float64
	Invulnerable bool
	// Spared are those who cannot hurt it. SparedByFlock adds its flock mates.
	Spared         Group
	SparedByFlock  bool
	KnockbackScale float64
	SpawnLock      float64 // seconds before its minds first run
	DeathTime      float64 // seconds that its corpse stays
	Drops          *Drops
	DropsCarried   bool // it also leaves what it has stored or picked up

	Shape       Shape
	Legs        Legs
	OpensDoors  bool
	Drives      [3]Drive // by medium, for air and water
	Vitals      Vitals
	StartsUnder *Status
	Listens     bool // its minds read the happenings
	Separation  Separation
	Attitudes   Attitudes
	Flocking    Flocking
	Gear        Gear
	Attacks     []*Attack
	Blasts      []*Blast
	Feels       bool // its first mind is a [Victim]
	// Sleeps has it sleep beyond [UsualWakeRadius] even in a world without a wake radius, and never while it is busy.
	Sleeps  bool
	Details []Detail // for its spawn event

	// Approximations says, in words for the user, what a run of it only approximates.
	Approximations []string
	Gaps           Gaps     // and this, for programs
	IdleActions    []string // the types of its actions that are a plug-in's, and so only events

	walker, reckless terrain.Walker
	standsFor        *SavedSpecies // if it only holds NPCs that are set aside
	sifts            []Sift
	marks            []Detail // for the events of its blasts
}

// Gaps is a set of the approximations that can make a sound NPC look faulty.
type Gaps uint8

// The gaps.
const (
	LacksPlugin Gaps = 1 << iota // it uses a plug-in's type that no code defines
	LacksMotion                  // and one of those is a motion, so it stands still
	LacksCharge                  // a game would carry it to its target as it attacks
)

// Shape is a body's hit box and where its eyes are, in blocks.
type Shape struct{ Width, Height, EyeHeight float64 }

// DefaultShape is the shape of a body without a model.
var DefaultShape = Shape{Width: 0.8, Height: 1.8, EyeHeight: 1.6}

// Legs is how a body walks. Speeds are in blocks or degrees a second.
type Legs struct {
	Speed, Acceleration    float64
	TurnRate, HeadTurnRate float64
	Gravity                float64
	FallSpeed, SinkSpeed   float64 // the fastest, in air and in water
	Climb, Drop            float64 // blocks
	ClimbSpeed             float64
	RunsAbove              float64 // the fraction of Speed that counts as running
}

// Separation is how a walking body keeps clear of other NPCs.
type Separation struct {
	Distance   float64 // 0: it does not
	Weight     float64
	Avoids     bool // it queues, and steps round others, on open ground too. On a searched path all do
	StandsFirm bool // it makes room only while it walks
	// Close to its target it allows less room: TargetDistance at Near, blending to Distance at Far.
	TargetDistance, Near, Far float64
}

// Flocking is how a body behaves in flocks.
type Flocking struct {
	CanLead     bool
	CorpseStays bool
	Allowed     Group // who may join a flock that it founds
}

// Finish completes a species once its fields are set, and returns it.
func (s *Species) Finish() *Species {
	// The terrain tests every block that a body covers, so its size there is bounded.
	const most = 16
	s.walker = terrain.Walker{
		Radius: min(max(s.Shape.Width/2, terrain.MinRadius), most), Height: min(max(s.Shape.Height, 0.1), 2*most),
		Climb: min(s.Legs.Climb, 4*most), Drop: min(s.Legs.Drop, 16*most), Opens: s.OpensDoors,
	}
	s.reckless = s.walker
	s.reckless.Reckless = true
	s.marks = nil
	for _, blast := range s.Blasts {
		s.marks = append(s.marks, Detail{Value: blast})
	}
	return s
}

// Walker returns the species' size and reach on the terrain.
func (s *Species) Walker() *terrain.Walker { return &s.walker }

// The speeds, in blocks a second, from which a player counts as running and sprinting.
const (
	playerRuns    = 3.5
	playerSprints = 7
)

// Players is the species of every player. Their top speed is 1, so that a
// scripted walk's fraction of it is a speed.
var Players = (&Species{
	Name: "Player", Sort: "player", Class: Player, Kind: PlayerKind, MaxHealth: 100, KnockbackScale: 1, Shape: DefaultShape, OpensDoors: true,
	Legs: Legs{Speed: 1, Acceleration: math.MaxFloat32, TurnRate: math.MaxFloat32, HeadTurnRate: math.MaxFloat32,
		Gravity: 32, FallSpeed: 50, SinkSpeed: 4, Climb: 1.3, Drop: 4, ClimbSpeed: 10, RunsAbove: playerRuns},
	Flocking: Flocking{CanLead: true},
	Gear:     Gear{HotbarSize: maxHotbar, OffHandSize: maxOffHand, StorageSize: maxStorage},
}).Finish()

var items = (&Species{Name: "Item", Sort: "item", Class: Item, Kind: itemKind, MaxHealth: 1, Invulnerable: true,
	Shape: Shape{Width: 0.5, Height: 0.5, EyeHeight: 0.25}}).Finish()
