package blockout

import (
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/geom"
)

// key is a posture at a share of a clip's length.
type key struct {
	at float64
	posture
}

// standing is the posture that clips start from and end in.
var standing posture

// eased returns keys with more between them, so that each move starts and stops softly.
func eased(keys ...key) []key {
	const steps = 5
	all := []key{keys[0]}
	for i, to := range keys[1:] {
		from := keys[i]
		for step := 1; step < steps && from.posture != to.posture && to.at > from.at; step++ {
			t := float64(step) / steps
			k := key{at: geom.Lerp(from.at, to.at, t)}
			for c := range k.posture {
				k.posture[c] = geom.Lerp(from.posture[c], to.posture[c], mul(mul(t, t), 3-mul(2, t)))
			}
			all = append(all, k)
		}
		all = append(all, to)
	}
	return all
}

// through goes from standing through some postures, at an even pace, and back.
func through(postures ...posture) []key {
	keys := []key{{0, standing}}
	for i, p := range postures {
		keys = append(keys, key{float64(i+1) / float64(len(postures)+1), p})
	}
	return eased(append(keys, key{1, standing})...)
}

// loop returns a clip that ends as it starts. Its postures are a function of the sine and cosine of one turn.
func loop(at func(sin, cos float64) posture) (keys []key) {
	const steps = 16
	for i := range steps + 1 {
		t := mul(float64(i%steps), 1.0/steps)
		p := at(geom.SinCos(mul(360, t)))
		p[phase] = t
		keys = append(keys, key{float64(i) / steps, p})
	}
	return keys
}

// motion returns the keys of a clip.
func motion(c art.Clip, person bool) []key {
	style := strings.ToLower(strings.TrimPrefix(c.Name, art.ClipName(c.Kind, "")))
	switch c.Kind {
	case art.Locomotion:
		return gait(c.Name, person)
	case art.Attack:
		return eased(key{0, standing}, key{0.65, posture{rise: -0.1, surge: -0.25, pitch: -8, nod: -22, reach: -0.6, gape: 1, spread: 0.6, tail: 0.8}},
			key{1, posture{rise: -0.14, surge: 0.4, pitch: 9, nod: 10, reach: 1, tail: 1.4}})
	case art.Ability:
		return ability(c)
	case art.Reaction:
		return reaction(c, style)
	case art.Death:
		return death(style)
	case art.Break:
		if !c.Timed {
			return loop(func(sin, cos float64) posture {
				return posture{rise: mul(cos, 0.03) - 0.16, lean: mul(sin, 5), nod: 18, look: mul(sin, 16), gape: 0.5, reach: -0.4, spread: 0.3}
			})
		}
		down := posture{rise: -0.36, pitch: 7, nod: 30, reach: 0.8, gape: 0.6, tail: -0.7, spread: 0.4}
		panting := down
		panting[rise], panting[look], panting[gape] = -0.3, 18, 0.2
		return eased(key{0, standing}, key{0.05, recoil}, key{0.14, down}, key{0.32, panting}, key{0.5, down}, key{0.68, panting}, key{0.86, down}, key{1, standing})
	case art.Phase:
		roar := func(way float64) posture {
			return posture{pitch: -30, paw: 1, tuck: 0.5, nod: -15, look: way, reach: 0.4, gape: 1, spread: 1, tail: 1}
		}
		return through(posture{rise: -0.28, nod: 25, reach: -1}, roar(0), roar(28), roar(-28), slam)
	}
	return gesture(c.Name)
}

var (
	recoil = posture{surge: -0.22, rise: -0.08, pitch: -9, nod: -22, look: 14, reach: -0.7, gape: 0.6, spread: 0.4}
	slam   = posture{rise: -0.26, surge: 0.12, pitch: 6, nod: 16, reach: 1, spread: 0.5, tail: 1.2}
	fallen = posture{side: 1, loose: 1, tuck: 0.85, nod: 12, gape: 0.4}
)

func gait(name string, person bool) []key {
	upright := func(p posture, elbow float64) posture {
		if person {
			p[elbows], p[nod], p[reach], p[spread] = elbow, 0, 0, 0
		}
		return p
	}
	switch name {
	case "idle_2":
		if person {
			return through(posture{look: 40, twist: 8}, posture{look: 40, twist: 8, lean: 3}, posture{look: -35, lean: -3}, posture{look: -35, twist: -8})
		}
		return through(posture{look: 40, bend: 0.4, wag: 1}, posture{look: -40, bend: -0.4, wag: -1, spread: 0.4},
			posture{nod: 35, reach: 1, rise: -0.08, pitch: 5}, posture{nod: 30, reach: 1, rise: -0.08, pitch: 5, gape: 0.6, wag: 1})
	case "walk":
		return loop(func(sin, cos float64) posture {
			return upright(posture{stride: 0.6, rise: -0.015 - mul(mul(cos, cos), 0.04), sway: sin, swayOn: cos, nod: mul(mul(sin, cos), 8)}, 14)
		})
	case "run":
		return loop(func(sin, cos float64) posture {
			p := posture{stride: 1.05, rise: -0.11, jump: mul(mul(cos, cos), 0.04), sway: mul(sin, 1.4), swayOn: mul(cos, 1.4), reach: 0.6, tail: 0.8, spread: 0.35}
			if p[pitch] = mul(mul(sin, cos), 6); person {
				p[pitch] = 14
			}
			return upright(p, 70)
		})
	case "turn":
		return loop(func(sin, _ float64) posture {
			return posture{sidle: 0.35, rise: -0.03, bend: 0.8, look: 30, twist: 8 + mul(sin, 3), sway: mul(sin, 0.4)}
		})
	case "spawn":
		return eased(key{0, posture{jump: -1, rise: -0.3, nod: 25, reach: -1}}, key{0.45, posture{jump: 0.08, pitch: -16, paw: 1, nod: -20, gape: 1, spread: 1}},
			key{0.65, posture{rise: -0.18, lean: 6}}, key{0.82, posture{lean: -5, wag: 1}}, key{1, standing})
	}
	return loop(func(sin, cos float64) posture {
		breath := 1 - cos
		return posture{rise: mul(breath, -0.004), pitch: mul(breath, -0.8), nod: mul(breath, 2.5), wag: mul(sin, 0.4), armsOut: breath, elbows: mul(breath, 3), spread: mul(breath, 0.02)}
	})
}

// ability holds a pose that tells the shape, and then strikes. If there is no time before the hold, the host blends into it.
func ability(c art.Clip) []key {
	held, blow := posture{pitch: -34, paw: 1, tuck: 0.7, nod: -8, reach: -0.5, gape: 0.8, spread: 1, tail: 0.6}, slam
	switch c.Telegraph.Shape {
	case "line":
		held = posture{rise: -0.22, surge: -0.3, pitch: 9, nod: 18, reach: -0.9, tail: 1.6, spread: 0.35}
		blow = posture{rise: -0.06, surge: 0.65, jump: 0.06, pitch: -8, paw: 0.6, nod: -12, reach: 1.2, gape: 1, spread: 0.8}
	case "cone":
		held = posture{rise: -0.12, surge: -0.12, twist: 20, bend: 1, look: 35, nod: -14, reach: -0.6, gape: 0.7, spread: 0.7, wag: -1}
		blow = posture{rise: -0.14, surge: 0.25, twist: -20, bend: -1, look: -35, reach: 1, gape: 1, spread: 1, wag: 1}
	case "ring":
		held = posture{rise: -0.32, nod: 22, reach: -1.2, tail: 1.2, bend: -0.5}
		blow = posture{jump: 0.22, pitch: -12, nod: -25, reach: 0.6, gape: 1, spread: 1, bend: 0.5}
	}
	from, to := c.HoldFrom/c.Seconds, c.HoldTo/c.Seconds
	if c.Seconds-c.HoldTo < 0.001 { // the times of a file could not tell the blow from the hold
		return eased(key{0, standing}, key{from, held}, key{1, held})
	}
	return eased(key{0, standing}, key{from, held}, key{to, held}, key{to + min(mul(1-to, 0.3), 0.15/c.Seconds), blow}, key{1, standing})
}

func reaction(c art.Clip, style string) []key {
	switch {
	case c.Lifts: // the server lifts the body, so the clip only flails
		return through(posture{pitch: -35, loose: 1, tuck: 0.2, nod: -25, gape: 1, spread: 1, tail: -1, reach: -0.6},
			posture{pitch: -15, lean: 25, loose: 1, tuck: 0.8, nod: 15, bend: 0.8, spread: 0.5}, posture{rise: -0.25, nod: 15, spread: 0.7})
	case c.Seconds >= 1 || strings.Contains(style, "down"):
		return eased(key{0, standing}, key{0.1, recoil}, key{0.3, fallen}, key{0.65, fallen}, key{0.87, posture{rise: -0.28, nod: 15}}, key{1, standing})
	case c.Timed:
		return through(recoil, posture{surge: -0.15, rise: -0.2, lean: 12, nod: 16, look: -20, bend: -0.6}, posture{rise: -0.08, lean: -6})
	}
	return eased(key{0, standing}, key{0.3, recoil}, key{1, standing})
}

func death(style string) []key {
	is := func(styles ...string) bool { return slices.Contains(styles, style) }
	falling, end := posture{rise: -0.3, pitch: 8, lean: 8, nod: 25, gape: 0.5}, fallen
	switch {
	case is("flip", "roll", "curl"):
		end[over], end[tuck], end[nod] = 1, 0.3, 0
		falling = posture{side: 1, over: 0.4, loose: 1, spread: 1}
		if is("flip") {
			falling[jump] = 0.4
		}
	case is("thrown", "tumble"):
		end[surge], end[twist] = -0.9, 30
		falling = posture{surge: -0.5, jump: 0.12, pitch: -30, side: 0.5, loose: 1, gape: 1, spread: 1}
		if is("thrown") {
			end[surge], falling[surge], falling[jump] = -1.6, -0.9, 0.45
		}
	case is("withdraw"):
		end[hide], end[gape] = 1, 0
	}
	bounce := end
	bounce[jump] = 0.03
	return eased(key{0, standing}, key{0.13, recoil}, key{0.38, falling}, key{0.62, end}, key{0.72, bounce}, key{0.84, end}, key{1, end})
}

func gesture(name string) []key {
	wave := func(high, way float64) posture {
		return posture{rightUp: high, rightOut: 25, rightElbow: 75, rightWave: way, look: -5, lean: -3}
	}
	switch name {
	case "greet":
		raised := wave(60, -25)
		raised[gape], raised[nod] = 1, 8
		return through(wave(60, -25), raised)
	case "farewell":
		return through(wave(105, -40), wave(105, 10), wave(105, -40), wave(105, 10))
	case "nod":
		return through(posture{nod: 28}, posture{nod: -5}, posture{nod: 24})
	case "shake_head":
		return through(posture{look: 35}, posture{look: -35}, posture{look: 30}, posture{look: -25})
	case "point":
		pointing := posture{rightUp: 85, twist: 10, look: -12, pitch: 4}
		return through(pointing, pointing)
	case "shrug":
		shrugging := posture{armsOut: 22, elbows: 75, rightWave: -25, nod: -8, lean: 5, rise: 0.01}
		return through(shrugging, shrugging)
	case "bow":
		bowing := posture{pitch: 50, surge: -0.08, nod: 15, rightUp: 25, rightElbow: 70, rightWave: 45}
		return through(bowing, bowing)
	case "laugh":
		back, forth := posture{pitch: -12, nod: -22, gape: 1, elbows: 55}, posture{pitch: -3, nod: -10, gape: 0.4, elbows: 62, rise: -0.02}
		return through(back, forth, back, forth, back)
	}
	return loop(func(sin, cos float64) posture {
		return posture{gape: math.Abs(mul(mul(sin, cos), 2)), nod: mul(mul(sin, cos), 9), look: mul(sin, 7), elbows: 25 - mul(sin, 10),
			rightUp: 14, rightElbow: 35 + mul(sin, 24), rightWave: mul(cos, -16)}
	})
}
