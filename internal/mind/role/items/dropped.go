// Package items is the builders for what NPCs carry, drop and pick up.
package items

import (
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{droppedItem, dropItem, pickUpItem, inventoryAction, inventoryFilter, itemInHand}
}

const patternsDoc = "Their ids, in which * stands for any text."

func matches(n *role.NPC, patterns pack.Patterns, item world.Symbol) bool {
	return item != 0 && patterns.Match(n.World().Lower(item))
}

// nearest returns the nearest dropped item in range that is wanted, or nil.
func nearest(n *role.NPC, reach float64, wanted func(*world.View) bool) (best *world.View) {
	limit := reach * reach
	for _, near := range n.Near(world.Item, reach) {
		if item := n.ViewAt(near.Slot); near.DistSq <= limit && wanted(item) {
			best, limit = item, near.DistSq
		}
	}
	return best
}

var droppedItem = role.DefineSensor("DroppedItem", "Finds the nearest item on the ground that is listed, or that it has a listed attitude to.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.ADrop)
	reach, view := a.Number("Range", "The greatest distance, in blocks.").Above(0).Required(), a.Sector("ViewSector")
	needsSight := a.Bool("LineOfSight", "No opaque block may lie between.").Or(false)
	listed := a.Patterns("Items", patternsDoc+" With neither these nor attitudes, any item will do.", assets.Item).Optional()
	attitudes, byAttitude := a.Enums("Attitudes", "Attitudes, as the role's ItemAttitudeGroup gives them.", assets.ItemAttitudeNames...).Or(), a.Role().ItemAttitudes
	if len(attitudes) > 0 {
		a.Approximate("takes the words of an item's id for its tags")
	}
	feltAbout := func(n *role.NPC, item world.Symbol) (attitude int) {
		for i, patterns := range byAttitude {
			if matches(n, patterns, item) {
				attitude = i
			}
		}
		return attitude
	}
	return func(n *role.NPC) bool {
		return n.Hand(nearest(n, reach.Of(n), func(item *world.View) bool {
			wanted := len(listed)+len(attitudes) == 0 || matches(n, listed, item.Hand) || slices.Contains(attitudes, feltAbout(n, item.Hand))
			return wanted && view.Holds(n, item.Pos) && (!needsSight || n.Sees(item))
		}))
	}
})

// cooldown keeps an action from being ready for a while after it has run.
type cooldown struct {
	delay role.Range
	until role.Cell
}

func declareCooldown(a *role.Attrs) cooldown {
	return cooldown{a.Range("Delay", "Seconds before it is ready again.").AtLeast(0).Or(1, 1), a.UntilReset(1)}
}

func (c cooldown) over(n *role.NPC) bool { return n.Age >= *n.Word(c.until) }

func (c cooldown) start(n *role.NPC) { *n.Word(c.until) = n.After(c.delay.Draw(n)) }

var dropItem = role.DefineAction("DropItem", "Throws an item, or what a drop list gives, on the ground. It lands at once.", func(a *role.Attrs) *role.Action {
	wait, item := declareCooldown(a), a.Asset("Item", "The item.", assets.Item).Optional().Text
	drops := a.Drops("DropList", "The drop list.").Optional()
	if item != "" {
		drops = &world.Drops{Item: item, Min: 1, Max: 1}
	}
	distance := a.Range("Distance", "How many blocks away it lands.").Fixed().AtLeast(0).Or(1, 1)
	sector := a.Range("DropSector", "How many degrees to the left of straight ahead.").Fixed().Between(-360, 360).Or(0, 0)
	a.Float("ThrowSpeed", "How fast it flies.").Fixed().Above(0).Or(1)
	a.Bool("PitchHigh", "It takes the higher of the two arcs.").Fixed().Or(false)
	a.Rule(schema.ExactlyOne, "Item", "DropList")
	return role.DoIf(wait.over, func(n *role.NPC) {
		wait.start(n)
		at := n.Pos.Shift(n.Heading.Turn(sector.Draw(n)).Scale(min(distance.Draw(n), terrain.MaxReach)))
		if !n.Terrain().Sees(n.World().Eyes(&n.View), at.Up(0.5)) {
			at = n.Pos // a wall stops it
		}
		n.Toss(drops, at)
	})
})

var pickUpItem = role.DefineAction("PickUpItem", "Takes the item that the sensor found. Of two NPCs who reach for one, one gets it.", func(a *role.Attrs) *role.Action {
	wait, reach := declareCooldown(a), a.Number("Range", "The greatest distance, in blocks.").Above(0).Or(1)
	into := [...]world.Section{world.Hotbar, world.Storage, world.Nowhere}[a.Enum("StorageTarget", "Where it goes.", "Hotbar", "Inventory", "Destroy").Or("Hotbar")]
	hoovers := a.Bool("Hoover", "Take the nearest listed item, with no sensor.").Fixed().Or(false)
	listed := a.Patterns("Items", patternsDoc+" Only for Hoover; without any, all are taken.", assets.Item).Optional()
	a.NeedsIf("Hoover", "false", schema.ADrop)
	choose := func(n *role.NPC) *world.View {
		if hoovers {
			return nearest(n, reach.Of(n), func(item *world.View) bool { return len(listed) == 0 || matches(n, listed, item.Hand) })
		}
		if item := n.Found.Body; item != nil && item.Class == world.Item && n.Pos.Dist(item.Pos) <= reach.Of(n) {
			return item
		}
		return nil
	}
	return role.DoIf(func(n *role.NPC) bool { return wait.over(n) && choose(n) != nil }, func(n *role.NPC) {
		wait.start(n)
		n.PickUp(choose(n).ID, into)
	})
})
