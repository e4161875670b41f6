// Package host is the builders for what only a game client can show. Each is an event for the host.
package host

import (
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{playAnimation, animationSensor, playSound, spawnParticles, appearance, modelAttachment, displayName, mount}
}

var animationSlots = []string{"Action", "Status", "Face"}

const slotDoc = "The layer of animation."

// DeclareAnimation declares the animation that an action plays, and returns its slot and name.
func DeclareAnimation(a *role.Attrs) (slot, animation string) {
	slot = animationSlots[a.Enum("Slot", slotDoc, animationSlots...).Fixed().Required()]
	animation = a.Text("Animation", "The model's animation. Without one, the layer is cleared.").Optional()
	if slot != "Action" { // those come from the item in hand
		a.CheckAnimation("Animation", animation)
	}
	return slot, animation
}

// onChange tells the host only when a setting gets another value, since roles repeat them every tick.
func onChange(a *role.Attrs, sort, setting string, value uint32) *role.Action {
	cell, tell := a.Named(sort, setting, 1), a.HostEvent()
	return role.Do(func(n *role.NPC) {
		if *n.Word(cell) != value {
			*n.Word(cell) = value
			tell(n)
		}
	})
}

// told is a digest that differs even from that of a setting never made.
func told(value string) uint32 { return role.Digest("=" + value) }

var playAnimation = role.DefineAction("PlayAnimation", "Plays an animation. One that is playing already goes on, except on the Action layer.", func(a *role.Attrs) *role.Action {
	slot, animation := DeclareAnimation(a)
	if slot != "Action" {
		return onChange(a, "animation", slot, role.Digest(animation))
	}
	cell, digest, tell := a.Named("animation", slot, 1), role.Digest(animation), a.HostEvent()
	return role.Do(func(n *role.NPC) {
		*n.Word(cell) = digest
		tell(n)
	})
})

var animationSensor = role.DefineSensor("Animation", "Matches if an animation was the last to be played on a layer.", func(a *role.Attrs) role.Sensor {
	cell := a.Named("animation", animationSlots[a.Enum("Slot", slotDoc, animationSlots...).Required()], 1)
	digest := role.Digest(a.Text("Animation", "The animation.").NonEmpty().Required())
	return func(n *role.NPC) bool { return *n.Word(cell) == digest }
})

var playSound = role.DefineAction("PlaySound", "Plays a sound.", func(a *role.Attrs) *role.Action {
	a.Asset("SoundEventId", "The sound.", assets.Sound).Required()
	return role.Do(a.HostEvent())
})

var spawnParticles = role.DefineAction("SpawnParticles", "Shows particles.", func(a *role.Attrs) *role.Action {
	a.Asset("ParticleSystem", "The particles.", assets.Particles).Required()
	a.Float("Range", "From how many blocks away they are seen.").Above(0).Or(75)
	a.Offset("Offset", "Where they are, from the NPC's feet.").Optional()
	a.Text("TargetNodeName", "A part of the model to fix them to.").Optional()
	a.Bool("IsDetachedFromModel", "They stay behind when the NPC moves.").Or(false)
	return role.Do(a.HostEvent())
})

var appearance = role.DefineAction("Appearance", "Changes the NPC's model.", func(a *role.Attrs) *role.Action {
	a.Approximate("leaves the hit box as it was")
	return onChange(a, "look", "model", told(a.Asset("Appearance", "The model.", assets.Model).Fixed().Required().Text))
})

var modelAttachment = role.DefineAction("ModelAttachment", "Changes a part of the NPC's model.", func(a *role.Attrs) *role.Action {
	slot := a.Text("Slot", "The part.").NonEmpty().Required()
	return onChange(a, "attachment", slot, told(a.Text("Attachment", "What goes there, or nothing.").Required()))
})

var displayName = role.DefineAction("DisplayName", "Changes the name shown above the NPC.", func(a *role.Attrs) *role.Action {
	return onChange(a, "look", "name", told(a.Text("DisplayName", "The name.").Required()))
})

var mount = role.DefineAction("Mount", "Lets the interacting player ride the NPC.", func(a *role.Attrs) *role.Action {
	for _, axis := range [...]string{"AnchorX", "AnchorY", "AnchorZ"} {
		a.Float(axis, "Where the rider sits, along this axis.").Required()
	}
	a.Text("MovementConfig", "How it moves while ridden.").Required()
	return role.Do(a.HostEvent())
})
