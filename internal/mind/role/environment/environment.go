// Package environment is the builders that sense time, weather, light and blocks.
package environment

import (
	"math"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world/terrain"
)

// Builders returns the family.
func Builders() []*schema.Builder {
	return []*schema.Builder{
		timeSensor, weather, light, inWater, inAir, onGround,
		block, resetBlockSensors, blockType, standingOnBlock, insideBlock, blockChange, searchRay, resetSearchRays,
		canPlaceBlock, setBlockToPlace, placeBlock,
	}
}

var timeSensor = role.DefineSensor("Time", "Matches during some hours of the day. The sun rises at 6 and sets at 18.", func(a *role.Attrs) role.Sensor {
	period := a.Range("Period", "The first and the last hour. It wraps past midnight if the first is larger.").Between(0, 24).Ordered(schema.AnyOrder).Required()
	byDay := a.Bool("CheckDay", "The period is of the day.").Fixed().Or(true)
	if a.Bool("CheckYear", "The period is of the year.").Fixed().Or(false) {
		a.Approximate("knows no year: CheckYear is ignored")
	}
	a.Bool("ScaleDayTimeRange", "Stretch the hours to fit the daylight. Here day and night are equally long.").Fixed().Or(true)
	a.Explain(func(t *role.Telling) { t.Say("it is %v, %v", clock.FormatHour(t.World().Hour()), t.Is("Period")) })
	return func(n *role.NPC) bool {
		hour, first, last := n.World().Hour(), period.Low.Of(n), period.High.Of(n)
		if first > last {
			return !byDay || hour >= first || hour <= last
		}
		return !byDay || hour >= first && hour <= last
	}
})

var weather = role.DefineSensor("Weather", "Matches in some weathers.", func(a *role.Attrs) role.Sensor {
	names := a.Patterns("Weathers", "Their ids, in which * stands for any text.", assets.Weather).Required()
	a.Explain(func(t *role.Telling) {
		t.Say("the weather is %v, %v", t.World().Word(t.World().Weather()), t.Is("Weathers"))
	})
	return func(n *role.NPC) bool { return names.Match(n.World().Lower(n.World().Weather())) }
})

var light = role.DefineSensor("Light", "Matches if the light where a body stands is in some ranges, each from 0 to 100.", func(a *role.Attrs) role.Sensor {
	a.Approximate("knows only white light, and sky light only straight from above")
	level := func(name, doc string) role.Range { return a.Range(name, doc).Between(0, 100).Or(0, 100) }
	brightest, sky, sun := level("LightRange", "The brighter of sunlight and blocks' light."), level("SkyLightRange", "How open the sky is."),
		level("SunlightRange", "The sky's light at this hour.")
	colours := [...]role.Range{level("RedLightRange", "Blocks' red light."), level("GreenLightRange", "Blocks' green light."),
		level("BlueLightRange", "Blocks' blue light.")}
	slot := a.Slot("UseTargetSlot", "Measure at this slot's occupant, and not at the NPC.").Optional()
	return func(n *role.NPC) bool {
		body := &n.View
		if slot != 0 {
			if body = slot.Get(n); body == nil {
				return false
			}
		}
		cell, open := body.Pos.Up(0.5).Cell(), 0.0
		if n.Terrain().UnderSky(cell) {
			open = 100
		}
		// Dawn and dusk each take the two hours around sunrise and sunset.
		daylight := open * geom.Clamp((7-math.Abs(n.World().Hour()-12))/2, 0, 1)
		glow := n.Terrain().Glow(cell) * 100 / terrain.MaxLight
		return sky.Holds(n, open) && sun.Holds(n, daylight) && brightest.Holds(n, max(daylight, glow)) &&
			colours[0].Holds(n, glow) && colours[1].Holds(n, glow) && colours[2].Holds(n, glow)
	}
})

func isWet(n *role.NPC) bool { return n.Terrain().WaterAt(n.Pos) != terrain.Dry }

var inWater = role.DefineSensor("InWater", "Matches when the NPC's feet are in water.", func(*role.Attrs) role.Sensor { return isWet })

var inAir = role.DefineSensor("InAir", "Matches when the NPC is neither on the ground nor in water.", func(*role.Attrs) role.Sensor {
	return func(n *role.NPC) bool { return !n.OnGround() && !isWet(n) }
})

var onGround = role.DefineSensor("OnGround", "Matches when the NPC stands on a block.", func(*role.Attrs) role.Sensor {
	return func(n *role.NPC) bool { return n.OnGround() }
})
