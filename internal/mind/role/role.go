package role

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// Traits is what a role says of itself that the world need not know, but its builders do.
type Traits struct {
	// Flock is how the Flock motion steers.
	Flock struct{ Alignment, Separation, Cohesion, Range float64 }
	// ItemAttitudes has the items for each of [assets.ItemAttitudeNames], or is nil.
	ItemAttitudes []pack.Patterns

	controllers      []*Controller
	model            *assets.Appearance
	interactionVars  *jsondoc.Value
	combatConfig     *jsondoc.Value
	companions       []string
	randomCompanions bool
	lostController   bool // to an error, so the one that seems absent may be there
	extended         any
}

// inherit takes what a variant puts in place of the role's own. The outermost comes first, and wins.
func (t *Traits) inherit(ref *source.Ref) {
	t.interactionVars, t.combatConfig = cmp.Or(t.interactionVars, ref.InteractionVars), cmp.Or(t.combatConfig, ref.CombatConfig)
}

var (
	generic  = Define(schema.Role, source.Generic, "A complete role, from which NPCs can be made.", buildRole)
	abstract = Define(schema.Role, source.Abstract, "A complete role that serves only as a template for variants.", buildRole)
)

// buildRole declares the settings before the behaviour, which depends on them.
func buildRole(a *Attrs) any {
	declareLooks(a)
	declareLife(a)
	declareMovement(a)
	declareAttitudes(a)
	declareFlocking(a)
	declareGear(a)
	declareCombat(a)
	declareBehaviour(a)
	return a.c.program
}

func declareLooks(a *Attrs) {
	s, t := a.c.species, &a.c.traits
	t.model = fetch(a, (*assets.Library).Model, a.Asset("Appearance", "Its model, which gives the hit box and the eye height.", assets.Model).Required(), assets.Model)
	if s.Shape = world.DefaultShape; t.model != nil {
		s.Shape = t.model.Shape()
	}
	if t.model == nil || !t.model.HasHitBox {
		a.Note(noModel)
	}
	a.Text("NameTranslationKey", "The key of its name in the game's language files.").NonEmpty().Required()
	a.Texts("DisplayNames", "Names to show above it, of which one is picked.").Fixed().EntriesNonEmpty().Optional()
	a.Text("Debug", "The game's debug displays to switch on, with commas between.").Fixed().Or("")
	a.Asset("OpaqueBlockSet", "The blocks that stop its sight. Here the terrain says which do.", assets.BlockSet).Fixed().Or("Opaque")
	a.Text("SpawnParticles", "Particles shown where it appears.").Fixed().Optional()
	a.Offset("SpawnParticlesOffset", "Where those are, from its feet.").Fixed().Optional()
	a.Float("SpawnViewDistance", "From how many blocks away they are seen.").Fixed().Above(0).Or(75)
	a.Bool("OverrideHeadPitchAngle", "Use HeadPitchAngleRange in place of the model's.").Or(true)
	a.Range("HeadPitchAngleRange", "How far its head tilts, in degrees.").Between(-90, 90).Or(-89, 89)
	a.Bool("IsMemory", "Players can collect it as a memory.").Or(false)
	a.Text("MemoriesCategory", "The category of that memory.").NonEmpty().Or("Other")
	a.Text("MemoriesNameOverride", "The memory that it counts as, if not its own.").Or("")
}

var noModel = fmt.Sprintf("no model gives a hit box: the body is %v wide and %v tall", world.DefaultShape.Width, world.DefaultShape.Height)

func declareLife(a *Attrs) {
	s := a.c.species
	health := declare(a, "MaxHealth", "Its hit points.", schema.Integer, false, readNumber).Above(0).Required()
	s.MaxHealth = health.Typical()
	a.OnSpawn(func(n *NPC) { n.MaxHealth = health.Of(n) })
	s.Invulnerable = a.Bool("Invulnerable", "Nothing hurts it.").Or(false)
	s.SpawnLock = a.Float("SpawnLockTime", "Seconds after spawning before its behaviour starts.").AtLeast(0).Or(1.5)
	s.DeathTime = a.Float("DeathAnimationTime", "Seconds that its corpse stays.").Fixed().AtLeast(0).Or(5)
	s.Drops = a.Drops("DropList", "What it leaves when it dies.").Optional()
	s.DropsCarried = a.Bool("PickupDropOnDeath", "It also leaves what it picked up.").Fixed().Or(false)
	if a.Asset("DeathInteraction", "An interaction that runs when it dies.", assets.RootInteraction).Optional().Text != "" {
		a.Note("the role's DeathInteraction is left to the host, on the death event")
	}
	a.Float("DespawnAnimationTime", "Seconds that it takes to despawn.").Fixed().AtLeast(0).Or(0.8)
	declareVitals(a)
}

func declareMovement(a *Attrs) {
	s, t := a.c.species, &a.c.traits
	holes := a.c.holes
	t.controllers = Many[*Controller](a, "MotionControllerList", "The ways in which it can move.", schema.Controller).NonEmpty().Required()
	t.lostController = a.c.holes > holes || len(t.controllers) == 0
	initial := a.Text("InitialMotionController", "The type of the one that it starts with.").NonEmpty().Optional()
	if initial != "" && !t.HasController(initial) {
		a.Refuse(diag.NeedsController, "InitialMotionController", "the role has no motion controller of type %s", initial)
	}
	install(a, t.controllers, t.Controller(initial))
	a.Float("Inertia", "How hard it is to push.").Fixed().Above(0.1).Or(1)

	separates := a.Bool("ApplySeparation", "It keeps its distance from other NPCs.").Or(false)
	s.Separation = world.Separation{
		Distance:       a.Float("SeparationDistance", "That distance, in blocks.").Above(0).Or(3),
		Weight:         a.Float("SeparationWeight", "How much that bends its way.").AtLeast(0).Or(1),
		TargetDistance: a.Float("SeparationDistanceTarget", "The distance that it keeps when close to its target.").AtLeast(0).Or(1),
		Near:           a.Float("SeparationNearRadiusTarget", "Within this of the target, that distance applies in full.").Above(0).Or(1),
		Far:            a.Float("SeparationFarRadiusTarget", "Beyond this from the target, it does not apply.").Above(0).Or(5),
	}
	if !separates {
		s.Separation = world.Separation{}
	}
	if a.Bool("ApplyAvoidance", "It steers around others that it would run into.").Fixed().Or(false) {
		s.Separation = cmp.Or(s.Separation, world.Separation{Distance: float64(2 * s.Shape.Width), Weight: 1})
		s.Separation.Avoids = true
		a.Note("ApplyAvoidance queues and steps aside in Throng's own way, whatever its settings")
	}
	a.Enum("AvoidanceMode", "How it avoids them.", "Any", "Evade", "Slowdown").Fixed().Or("Any")
	a.Float("EntityAvoidanceStrength", "How much avoidance bends its way.").Fixed().AtLeast(0).Or(1)
	a.Float("CollisionDistance", "How many blocks ahead it looks for a collision.").Fixed().Above(0).Or(5)
	a.Float("CollisionForceFalloff", "How fast avoidance fades with distance.").Fixed().Above(0).Or(2)
	a.Float("CollisionRadius", "Its radius for avoidance. Below 0, that of the hit box.").Fixed().Or(-1)
	a.Float("CollisionViewAngle", "The sector, in degrees, in which it minds others.").Fixed().Between(0, 360).Or(320)
	a.Bool("StayInEnvironment", "It keeps to the environment that it spawned in.").Fixed().Or(false)
	a.Text("AllowedEnvironments", "Other environments that it may enter.").Fixed().NonEmpty().Optional()
}

func declareAttitudes(a *Attrs) {
	a.c.species.Attitudes = world.Attitudes{
		Players: a.Attitude("DefaultPlayerAttitude", "How it regards players, unless something else says.").Or("Hostile"),
		NPCs:    a.Attitude("DefaultNPCAttitude", "How it regards NPCs, unless something else says.").Or("Neutral"),
		ByKind: fetch(a, (*assets.Library).Attitudes,
			a.Asset("AttitudeGroup", "The file of its attitudes toward groups.", assets.Attitudes).Optional(), assets.Attitudes),
	}
	a.c.traits.ItemAttitudes = fetch(a, (*assets.Library).ItemAttitudes,
		a.Asset("ItemAttitudeGroup", "The file of its attitudes toward items.", assets.ItemAttitudes).Optional(), assets.ItemAttitudes)
}

func declareFlocking(a *Attrs) {
	f, t := &a.c.species.Flocking, &a.c.traits
	t.companions = a.roles("FlockSpawnTypes", "The roles of those who are spawned in its flock.", false)
	t.randomCompanions = a.Bool("FlockSpawnTypesRandom", "Pick those at random, and not in turn.").Or(false)
	for _, id := range a.roles("FlockAllowedNPC", "The roles that may join a flock that it founds.", true) {
		if kind, known := a.c.files.Assets().Kind(id); known {
			f.Allowed = f.Allowed.With(kind)
		}
	}
	f.CanLead = a.Bool("FlockCanLead", "It can found a flock, or take one over.").Or(false)
	f.CorpseStays = a.Bool("CorpseStaysInFlock", "It leaves its flock when its corpse goes, and not when it dies.").Fixed().Or(false)
	t.Flock.Alignment = a.Float("FlockWeightAlignment", "How much the Flock motion follows the others' heading.").Fixed().Above(0).Or(1)
	t.Flock.Separation = a.Float("FlockWeightSeparation", "How much it keeps clear of them.").Fixed().Above(0).Or(1)
	t.Flock.Cohesion = a.Float("FlockWeightCohesion", "How much it is drawn to them.").Fixed().Above(0).Or(1)
	t.Flock.Range = a.Float("FlockInfluenceRange", "Within how many blocks they count.").Fixed().Above(0).Or(10)
}

func declareGear(a *Attrs) {
	a.c.species.Gear = world.Gear{
		StorageSize: a.Int("InventorySize", "Its slots for storage.").Fixed().Between(0, 36).Or(0),
		HotbarSize:  a.Int("HotbarSize", "Its slots for the main hand.").Fixed().Between(3, 8).Or(3),
		OffHandSize: a.Int("OffHandSlots", "Its slots for the other hand.").Fixed().Between(0, 4).Or(0),
		Hotbar:      a.gear("HotbarItems", "What the main hand's slots start with.").Length(0, 8).Optional(),
		OffHand:     a.gear("OffHandItems", "What the other hand's slots start with.").Length(0, 8).Optional(),
		Storage:     a.Drops("PossibleInventoryItems", "What its storage starts with.").Optional(),
		OffHandSlot: a.Int("DefaultOffHandSlot", "The other hand's slot in use, or -1 for none.").Between(-1, 4).Or(-1),
	}
	// A size with an error must not make its slots look absent.
	if gear := &a.c.species.Gear; a.lost("HotbarSize") || a.lost("OffHandSlots") {
		gear.HotbarSize, gear.OffHandSize = 8, 4
	}
	if len(a.Patterns("Armor", "What it wears.", assets.Item).Fixed().Optional()) > 0 {
		a.Note("armour is not simulated: it takes full damage")
	}
}

func declareCombat(a *Attrs) {
	s, t := a.c.species, &a.c.traits
	s.KnockbackScale = a.Float("KnockbackScale", "What knockback is multiplied by.").AtLeast(0).Or(1)
	s.Spared = a.Groups("DisableDamageGroups", "Who cannot hurt it.").Optional()
	s.SparedByFlock = a.Bool("DisableDamageFlock", "Its flock cannot hurt it.").Fixed().Or(true)
	t.interactionVars = cmp.Or(t.interactionVars, a.Embedded("InteractionVars", "Root interactions by name, for its attacks' Replace steps.").Optional())
	config := cmp.Or(t.combatConfig, a.Embedded("CombatConfig", "The id of a balancing file, or one written out.").
		with(func(s *schema.Attr) { s.Asset = assets.Balancing }).Optional())
	if a.Describing() {
		return
	}
	if effect := a.Effect(a.c.files.Assets().StartingEffect(config)); effect != nil {
		s.StartsUnder = effect
	}
	t.combatConfig = config
}

func declareBehaviour(a *Attrs) {
	c, p := a.c, a.c.program
	start, _ := source.ParseState(a.Text("StartState", "The state that it starts in.").Fixed().NonEmpty().Or(source.StartState))
	p.states.defaultSub = a.Text("DefaultSubState", "The sub-state of a state that is set without one.").Fixed().NonEmpty().Or(source.DefaultSubState)
	p.start = p.states.word(start)
	for _, state := range a.states("BusyStates", "The states in which players cannot interact with it.", schema.NamesState, true).Optional() {
		p.busy = append(p.busy, c.bind(state))
	}
	a.extend(a.Embedded("StateEvaluator", "Options that choose its state by their scores.").Optional())
	all := c.mark()
	c.place.Section = schema.InInstructions
	p.instructions = a.instructions()
	c.place.Section = schema.InInteraction
	p.interaction = One[*instruction](a, "InteractionInstruction", "Runs every tick for each player nearby.", schema.Instruction).Optional()
	if p.interaction != nil {
		p.uses = a.Remember(maxUses * useWords)
	}
	c.place.Section = schema.InDeath
	p.death = One[*instruction](a, "DeathInstruction", "Runs every tick while it is a corpse.", schema.Instruction).Optional()
	p.all = c.since(all)
	c.place.Section = schema.InTransitions
	a.transitions()
}
