package blockout

import "github.com/throng/throng/internal/geom"

// person draws a body, and over it an outfit. All that is left to chance is drawn first, so one is the same in each outfit.
func (b *body) person(outfit string) {
	tone := b.dice.Float()
	skin := paint{"skin", 24, geom.Lerp(0.25, 0.55, tone), geom.Lerp(0.97, 0.48, tone)}
	hair := []paint{{"hair", 25, 0.3, 0.15}, {"hair", 24, 0.6, 0.33}, {"hair", 42, 0.58, 0.85}, {"hair", 16, 0.75, 0.62}, {"hair", 40, 0.04, 0.78}}[b.dice.Intn(5)]
	cloth := paint{"cloth", b.dice.Between(0, 360), b.dice.Between(0.4, 0.62), b.dice.Between(0.5, 0.75)}
	trousers := paint{"trousers", b.dice.Between(20, 230), 0.3, 0.34}
	style, broad, height := b.dice.Intn(5), b.dice.Between(0.15, 0.175), b.dice.Between(1.66, 1.8)

	b.girth = 1
	trunk := b.tube(skin, limbSides, []knot{
		oval(0, 0.92, 0, 0.15, 0.095).on("hips"), oval(0, 1.07, 0, broad-0.035, 0.088).on("hips spine"),
		oval(0, 1.23, 0, broad-0.01, 0.1).on("spine chest"), oval(0, 1.36, 0, broad, 0.085).on("chest"),
	})
	b.ball(skin, limbSides, "chest", xyz(0, 1.37, 0), xyz(broad+0.04, 0.05, 0.06))
	b.pin("hips", xyz(0, 0.93, 0))
	b.pin("spine", xyz(0, 1.07, 0))
	b.pin("chest", xyz(0, 1.23, 0))
	b.pin("neck", xyz(0, 1.47, 0))
	b.tube(skin, limbSides, []knot{round(0, 1.42, 0, 0.05).on("chest"), round(0, 1.49, 0, 0.046).on("chest neck"), round(0, 1.56, 0.005, 0.046).on("neck")})
	b.around(xyz(0, 1.63, 0.01), 1, func() { b.face(skin, hair, style) })
	var arms, legs [][]ring
	palm := xyz(broad+0.155, 0.812, 0.028)
	b.both(func() {
		x := broad + 0.02
		arms = append(arms, b.tube(skin, limbSides, b.chain("arm_upper_* arm_lower_* hand_*", round(x, 1.35, 0, 0.046), round(x+0.075, 1.11, -0.015, 0.038), round(x+0.125, 0.88, 0.02, 0.027))))
		b.ball(skin, trimSides, "hand_*", palm, xyz(0.027, 0.06, 0.045))
		legs = append(legs, b.tube(skin, limbSides, b.limb("leg", 0, round(0.085, 0.89, 0, 0.068), round(0.095, 0.5, 0.035, 0.052), round(0.1, 0.1, -0.01, 0.034))))
	})

	b.mesh = "outfit_" + outfit
	b.cover(trousers, withEnds(trunk[:3], true, false), 0.012)
	b.cover(cloth, withEnds(trunk, false, true), 0.022)
	b.ball(cloth, limbSides, "chest", xyz(0, 1.37, 0), xyz(broad+0.07, 0.068, 0.08))
	b.cover(leather, trunk[1:3], 0.029)
	side := 0
	b.both(func() {
		arm, leg := arms[side], legs[side]
		side++
		b.cover(trousers, withEnds(leg, true, true), 0.012)
		b.ball(leather, limbSides, "leg_foot_*", xyz(0.1, 0.055, 0.04), xyz(0.058, 0.055, 0.13))
		if outfit != "town" { // gloves
			b.ball(leather, trimSides, "hand_*", palm, xyz(0.035, 0.07, 0.053))
		}
		switch outfit {
		case "trainer":
			b.cover(cloth, withEnds(arm, true, true), 0.01)
			b.cover(leather, arm[3:], 0.018)
			b.ball(paint{"steel", 210, 0.12, 0.75}, limbSides, "arm_upper_*", xyz(broad+0.045, 1.375, 0), xyz(0.088, 0.065, 0.085))
		case "travel":
			b.cover(cloth, withEnds(arm, true, true), 0.013)
			b.cover(leather, leg[3:], 0.022)
		default:
			b.cover(ivory, withEnds(arm[:4], true, false), 0.013)
		}
	})
	switch outfit {
	case "trainer":
		b.ball(paint{"steel", 210, 0.12, 0.75}, limbSides, "chest", xyz(0, 1.29, 0.075), xyz(0.125, 0.115, 0.06))
	case "travel":
		b.ball(leather, limbSides, "chest", xyz(0, 1.22, -0.19), xyz(0.15, 0.19, 0.11))
		b.trim(ivory, "chest", round(-0.19, 1.42, -0.19, 0.055), round(0.19, 1.42, -0.19, 0.055))
		b.ball(cloth.shade("mantle", 1, 0.6), limbSides, "chest", xyz(0, 1.41, -0.01), xyz(broad+0.04, 0.075, 0.135))
	default:
		for _, y := range []float64{1.34, 1.28} {
			b.ball(ivory, trimSides, "chest", xyz(0, y, 0.224-mul(y, 0.083)), xyz(0.012, 0.012, 0.008))
		}
	}
	b.fit(1, height)
	b.girth = 0.7
}

// withEnds returns the rings of a tube along with those of its domes, for a cover that is to close over them.
func withEnds(rings []ring, first, last bool) []ring {
	var all []ring
	if first {
		all = append(all, rings[0].shrunk(0.15, -1.1), rings[0].shrunk(0.72, -0.7))
	}
	if all = append(all, rings...); last {
		all = append(all, rings[len(rings)-1].shrunk(0.72, 0.7), rings[len(rings)-1].shrunk(0.15, 1.1))
	}
	return all
}

func (b *body) face(skin, hair paint, style int) {
	b.pin("head", xyz(0, -0.09, -0.01))
	b.pin("jaw", xyz(0, -0.03, 0))
	b.ball(skin, trunkSides, "head", vec{}, xyz(0.098, 0.125, 0.105))
	b.trim(skin, "head", round(0, 0.005, 0.094, 0.008), round(0, -0.025, 0.106, 0.014))
	b.trim(skin.shade("lips", 1.5, 0.62), "jaw", round(-0.027, -0.055, 0.084, 0.003), round(0, -0.062, 0.087, 0.006), round(0.027, -0.055, 0.084, 0.003))
	b.ball(hair, trunkSides, "head", xyz(0, 0.047, -0.022), xyz(0.11, 0.104, 0.116))
	b.both(func() {
		b.ball(white, trimSides, "head", xyz(0.038, 0.006, 0.088), xyz(0.021, 0.013, 0.012))
		b.ball(black, 4, "head", xyz(0.038, 0.006, 0.097), xyz(0.011, 0.012, 0.006))
		b.ball(hair, 4, "head", xyz(0.04, 0.033, 0.089), xyz(0.024, 0.005, 0.01))
		b.ball(skin, 4, "head", xyz(0.097, -0.012, 0), xyz(0.014, 0.028, 0.02))
	})
	switch style {
	case 1: // long
		b.ball(hair, limbSides, "head", xyz(0, -0.04, -0.05), xyz(0.122, 0.15, 0.09))
	case 2: // a bun
		b.ball(hair, limbSides, "head", xyz(0, 0.125, -0.085), xyz(0.055, 0.055, 0.055))
	case 3: // a ponytail
		b.trim(hair, "head", round(0, 0.07, -0.12, 0.03), round(0, 0, -0.17, 0.04), round(0, -0.15, -0.16, 0.012))
	case 4: // a fringe
		b.trim(hair, "head", round(0.04, 0.11, 0.03, 0.035), round(-0.025, 0.085, 0.075, 0.03), round(-0.08, 0.04, 0.06, 0.012))
	}
}
