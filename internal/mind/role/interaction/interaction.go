// Package interaction is the builders of a role's InteractionInstruction, which runs for each player nearby.
package interaction

import (
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/host"
	"github.com/throng/throng/internal/mind/role/schema"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		canInteract, setInteractable, hasInteracted, interactionContext, lockOnGuest,
		hasTask, completeTask, startObjective, openShop, openBarterShop,
	}
}

var canInteract = role.DefineSensor("CanInteract", "Matches if the player is in view, and the NPC has one of some attitudes to them.", func(a *role.Attrs) role.Sensor {
	a.Only(schema.InInteraction)
	view, attitudes := a.Sector("ViewSector"), a.Attitudes("Attitudes", "The attitudes.").Or("Neutral", "Friendly", "Revered")
	return func(n *role.NPC) bool {
		return attitudes[n.AttitudeTo(n.World().SlotOf(n.Guest.ID), n.Guest.Kind)] != 0 && view.Holds(n, n.Guest.Pos)
	}
})

var setInteractable = role.DefineAction("SetInteractable", "Lets the player use the NPC, or stops letting them.", func(a *role.Attrs) *role.Action {
	a.Only(schema.InInteraction)
	a.Offers()
	open, hint := a.Bool("Interactable", "Which of the two.").Or(true), a.Text("Hint", "The key of the text that the prompt shows.").Fixed().Optional()
	a.Bool("ShowPrompt", "Show the prompt.").Fixed().Or(true)
	return role.Do(func(n *role.NPC) { n.Offer(n.Guest.ID, open, hint) })
})

var hasInteracted = role.DefineSensor("HasInteracted", "Matches once for each plain use by the player.", func(a *role.Attrs) role.Sensor {
	a.Only(schema.InInteraction)
	return func(n *role.NPC) bool { return n.TakeUse(0) }
})

var interactionContext = role.DefineSensor("InteractionContext", "Matches once for each use by the player in some context.", func(a *role.Attrs) role.Sensor {
	a.Only(schema.InInteraction)
	context := role.Digest(a.Text("Context", "The context, such as Shear.").NonEmpty().Required())
	return func(n *role.NPC) bool { return n.TakeUse(context) }
})

var lockOnGuest = role.DefineAction("LockOnInteractionTarget", "Puts the player in a target slot.", func(a *role.Attrs) *role.Action {
	a.Only(schema.InInteraction)
	slot := a.Slot("TargetSlot", "The slot.").Or(role.LockedTarget)
	return role.Do(func(n *role.NPC) { slot.Set(n, n.Guest.ID) })
})

var hasTask = role.DefineSensor("HasTask", "Matches if the player has one of some tasks with the NPC, which only the host can say.", func(a *role.Attrs) role.Sensor {
	a.Only(schema.InInteraction)
	a.Texts("TasksById", "The tasks.").NonEmpty().Required()
	return a.AskHost()
})

var completeTask = role.DefineAction("CompleteTask", "Asks the host to complete the player's task.", func(a *role.Attrs) *role.Action {
	a.Only(schema.InInteraction)
	host.DeclareAnimation(a)
	a.Bool("PlayAnimation", "Play that animation.").Or(true)
	return role.Do(a.HostEvent())
})

// forHost declares an action that has the host show the player an asset.
func forHost(name, doc, attribute string, sort *assets.Sort) *schema.Builder {
	return role.DefineAction(name, doc, func(a *role.Attrs) *role.Action {
		a.Only(schema.InInteraction)
		a.Asset(attribute, "The "+sort.Noun+".", sort).Required()
		return role.Do(a.HostEvent())
	})
}

var (
	startObjective = forHost("StartObjective", "Asks the host to give the player an objective.", "Objective", assets.Objective)
	openShop       = forHost("OpenShop", "Asks the host to open a shop for the player.", "Shop", assets.Shop)
	openBarterShop = forHost("OpenBarterShop", "Asks the host to open a barter shop for the player.", "Shop", assets.BarterShop)
)
