// Package monster reads a bestiary: monsters with their abilities and behaviour
// trees, elites, bosses, the areas that they live in, and how they react to hits.
//
// [Read] gives the [Bestiary], which never changes. Package tree compiles the
// behaviour, and package brain runs it in a world.
package monster

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// WakeRadius is how near a player must be for a monster to be awake, unless the world says otherwise.
const WakeRadius = world.UsualWakeRadius

// Monster is an entry of the bestiary.
type Monster struct {
	ID, Name string
	Level    int
	Neutral  bool // it ignores players until it is damaged
	HP, XP   float64
	Speed    float64 // blocks a second, at a run

	OpensDoors bool

	AggroRadius, LeashRadius, WanderRadius float64
	Leash                                  Leash

	Size        Size
	Shape       world.Shape
	BodyFamily  string
	WeightClass int // among those of the combat states
	ReactionSet *ReactionSet
	HitMaterial *HitMaterial
	Portrait    string
	Drops       []Drop

	Basic     BasicAttack
	Abilities []*Ability
	Tree      *tree.Tree
	TreeID    string // "" for the standard one
	Boss      *Boss  // nil for any other

	Elite   bool     // this is the elite variant
	AsElite *Monster // that variant, or nil for a boss and for the variant itself

	Bestiary *Bestiary
	Source   jsondoc.Source
	Own      bool // it is of a pack, and not of a base
	Broken   bool // it, or something that it needs, has an error. Only ID and Source can be relied on
}

// What an elite has more of.
const (
	EliteHP   = 3
	EliteXP   = 3
	EliteAura = 1.25 // how much larger the host is to draw it
	// EliteRoadGap is the least blocks between an elite's place and any road.
	EliteRoadGap = 25
)

// Nameplate returns what stands above it.
func (m *Monster) Nameplate() string {
	if m.Elite {
		return "★ " + m.Name
	}
	return m.Name
}

// Size is a class of body, which gives the hit box unless the monster does.
type Size string

// The sizes.
const (
	Small    Size = "small"
	Medium   Size = "medium"
	Large    Size = "large"
	BossSize Size = "boss"
)

// BodyFamilies are the shared rigs. A boss may name its own.
var BodyFamilies = []string{"quadruped", "insectoid", "reptile", "serpent", "bird", "shelled"}

// Leash is when a monster gives up, beside being too far from home. Its times are in seconds.
type Leash struct {
	NoPath     float64 // without a way to its target, after which it forgets that target
	NoProgress float64 // without one of the events below, after which it goes home
	Return     float64 // on the way home, after which it is put there
	Refresh    Refresh
}

// Refresh is a set of the events that count as progress.
type Refresh uint8

// The events.
const (
	OnHit     Refresh = 1 << iota // its basic attack lands
	OnDamaged                     // it is hit and is not stuck, or by someone in its reach
	OnClosing                     // it gets nearer to its target than it has been since the last refresh
)

// Refreshes names the events, in the order of their bits.
var Refreshes = []string{"hit", "damaged", "closing"}

// Drop is an item that a death may leave.
type Drop struct {
	Item     string
	Chance   float64
	Min, Max int
}

// BasicAttack is the blow that needs no telegraph. Its times are in seconds.
type BasicAttack struct {
	Damage           float64
	Range            float64 // from the monster's edge to the target's
	Windup, Cooldown float64
}

// AimLock says when and where a telegraph is fixed. It never moves once it shows.
type AimLock string

// The rules.
const (
	AtCast  AimLock = "cast"   // on the target, as the cast begins
	Tracked AimLock = "track"  // on the target, after turning with it for a while
	Led     AimLock = "lead"   // on where the target will be, if it keeps going
	Ahead   AimLock = "facing" // the way that the monster faces
)

// Ability is a telegraphed attack. Its times are in seconds.
type Ability struct {
	ID, Name string
	world.Blast
	// OnTarget lays the shape around a target, and not from the monster. Count of them get one each, by threat.
	OnTarget bool
	Count    int

	AimLock  AimLock
	Track    float64 // before the telegraph shows, if AimLock is Tracked
	Cast     float64 // for which the monster then holds its pose. If that is less than Fill, its next attack can overlap
	Recovery float64 // for which it stands afterwards
	Dash     bool    // it rushes along its line while it recovers

	MinRange, Range float64 // from the monster's edge to the target's
	Interruptible   bool
	// Opening is from the start of a fight until it can first be used. The cooldowns count from the end of a cast, by its outcome.
	Opening, Cooldown, InterruptedCooldown, FailedCooldown float64
	Phases                                                 uint32 // a bit for each in which it may be used

	Source jsondoc.Source
}

// Boss is what a boss has beside.
type Boss struct {
	Phases  []Phase // at least one; the first has all of its health
	Break   Break
	Arena   *Arena  // may be nil
	Respawn float64 // real seconds after its death; 0: never
}

// Phase is a stretch of a boss's health.
type Phase struct {
	ID         string
	HP         float64 // the percent at which it begins
	Transition float64 // seconds in which the boss does nothing, and takes no damage
	// Mandatory keeps any hit from taking the boss past the phase's start, and then past its end within Least seconds.
	Mandatory bool
	Least     float64
	Summons   []Summons
	Source    jsondoc.Source
}

// Summons is some monsters that a phase begins with.
type Summons struct {
	Monster *Monster
	Count   int

	id jsondoc.Name
}

// Break is how hits wear a boss down until it drops its guard.
type Break struct {
	Pressure    float64    // that it takes; 0: it never breaks
	ByHit       [3]float64 // what a hit of each weight adds
	Decay       float64    // a second
	Seconds     float64    // that it is broken for
	Immune      float64    // seconds after that in which nothing adds pressure
	DamageTaken float64    // a factor, while it is broken
}

// Place is a circle on a map.
type Place struct {
	Map     string
	Terrain *terrain.Terrain // of the map; open flat ground if there is none
	At      geom.Vec3
	Radius  float64
}

// Arena is where a boss is fought. It never leaves it.
type Arena struct {
	Place
	Entrance *geom.Vec3 // where players come in; may be nil
	Source   jsondoc.Source
}

// Area is where monsters live.
type Area struct {
	ID string
	Place
	Dwellers []Dwellers
	// Elite is the monster of which the area has one elite, or nil.
	Elite                 *Monster
	Respawn, EliteRespawn float64 // real seconds

	Source      jsondoc.Source
	Own, Broken bool
}

// Dwellers is Count monsters, or that many linked groups of GroupSize.
type Dwellers struct {
	Monster          *Monster
	Count, GroupSize int
}
