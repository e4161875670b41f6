package blockout

import (
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
)

// control is a way in which any body can move. Its drives say what that is for each family.
type control int

// Those without a unit go from 0 to about 1, or both ways.
const (
	rise    control = iota // of the body over its feet, in lengths of a leg
	surge                  // forward, likewise
	jump                   // of body and feet, in heights; below 0 it is in the ground
	pitch                  // degrees, nose down
	twist                  // degrees, to the left
	lean                   // degrees, to the right
	side                   // it has fallen
	over                   // and rolled onto its back
	hide                   // or drawn into its shell
	bend                   // of the spine, to the left
	nod                    // degrees, down
	look                   // degrees, to the left
	reach                  // of the neck; below 0 it is drawn in
	gape                   // of the jaw
	tail                   // up
	wag                    // of the tail
	spread                 // of wings or pincers
	paw                    // the forefeet leave the ground
	loose                  // all feet do, and the body rests on whatever is lowest
	tuck                   // of the feet that are off the ground
	stride                 // the length of a step, in lengths of a leg
	sidle                  // of a step around the body's middle, to the left
	phase                  // of the stride, in turns
	sway                   // the sine of the phase, times how much the body swings with it
	swayOn                 // the cosine
	armsOut                // degrees, as are the rest, which only people have
	elbows
	rightUp
	rightOut
	rightElbow
	rightWave
	controls
)

// posture is a pose in terms that fit every body.
type posture [controls]float64

// drive turns a joint about an axis by some degrees for each unit of a control, or shifts it along one by some heights.
type drive struct {
	control control
	joint   int
	axis    vec
	gain    float64
	shifts  bool
}

// drive adds one for each of some joints that the body has. One with a * stands for both sides.
func (b *body) drive(c control, joints string, axis vec, gain float64) {
	for _, name := range strings.Fields(joints) {
		b.both(func() {
			if j := b.find(name); j >= 0 && (b.side > 0 || strings.Contains(name, "*")) {
				b.drives = append(b.drives, drive{control: c, joint: j, axis: stretched(axis, xyz(1, b.side, b.side)), gain: gain})
			}
		})
	}
}

// wave sends one down the joints of a chain as the body walks.
func (b *body) wave(chain string, degrees float64) {
	for i := 1; b.find(fmt.Sprint(chain, i)) >= 0; i++ {
		sin, cos := geom.SinCos(mul(float64(i), 60))
		b.drive(sway, fmt.Sprint(chain, i), up, mul(degrees, cos))
		b.drive(swayOn, fmt.Sprint(chain, i), up, mul(-degrees, sin))
	}
}

// wire gives the body the drives of its family. Those of one joint apply in this order.
func (b *body) wire(family string) {
	const tails = "tail_1 tail_2 tail_3 tail_4 tail_5"
	trunk := b.joints[1].name
	b.drive(nod, "head", left, 0.6)
	b.drive(look, "head", up, 0.6)
	b.drive(nod, "neck neck_2", left, 0.4)
	b.drive(look, "neck neck_2", up, 0.4)
	switch family {
	case "humanoid":
		b.wirePerson()
		return
	case "serpent":
		b.wireSerpent()
		return
	case "reptile":
		b.drive(side, "neck", left, 42)
		b.drive(side, "head", left, -45)
		b.drive(over, tails, left, 7)
		b.drive(sway, "hips", up, 12)
		b.drive(sway, "spine chest", up, -9)
	case "shelled":
		b.drives = append(b.drives, drive{reach, b.find("neck"), xyz(0, 0.3, 1), 0.25, true}, drive{hide, b.find("neck"), ahead, -0.4, true})
		b.drive(side, "head", ahead, 50)
		b.drive(side, "head", left, -35)
		b.drive(side, "neck", left, 28)
		b.drive(hide, "neck", left, -14)
		b.drive(hide, "head", left, 14)
	case "insectoid":
		b.drive(over, tails, left, -45)
	case "bird":
		b.drive(reach, "neck_1", left, 35)
		b.drive(reach, "head", left, -30)
		b.drive(spread, "wing_upper_*", ahead, 80)
		b.drive(spread, "wing_upper_*", up, -75)
		b.drive(spread, "wing_upper_*", ahead, 25)
		b.drive(swayOn, "neck_1", left, 8)
	case "quadruped":
		b.drive(reach, "neck", left, 18)
		b.drive(reach, "head", left, -18)
	}
	b.drive(gape, "jaw", left, 32)
	b.drive(gape, "pincer_* pincer_tip_*", up, 16)
	b.drive(spread, "pincer_*", left, -25)
	b.drive(bend, "spine chest", up, 16)
	b.drive(bend, "abdomen tail_1", up, -14)
	b.drive(tail, tails, left, 14)
	b.drive(pitch, "tail_1", left, -0.7)
	b.drive(wag, tails, up, 14)
	b.wave("tail_", 10)
	fallen := 88.0
	if b.sprawls {
		fallen = 2
	}
	b.drive(side, trunk, ahead, fallen)
	b.drive(over, trunk, ahead, 176-fallen)
	b.drive(lean, trunk, ahead, 1)
	b.drive(pitch, trunk, left, 1)
	b.drive(twist, trunk, up, 1)
}

// A serpent keeps its coils on the ground, and acts with its neck.
func (b *body) wireSerpent() {
	for i, name := range []string{"neck_1", "neck_2", "neck_3", "head"} {
		flat := []float64{60, 36, -36, -66}[i]
		b.drive(side, name, left, flat)
		b.drive(reach, name, left, mul(flat, 0.45))
	}
	b.drive(gape, "jaw", left, 45)
	b.drive(pitch, "neck_1 neck_2", left, 0.35)
	b.drive(rise, "neck_2", left, -40)
	b.drive(rise, "head", left, 40)
	b.drive(lean, "neck_1", ahead, 1)
	b.drive(bend, "neck_1", up, 25)
	b.drive(twist, "spine_1", up, 0.5)
	b.drive(wag, "spine_8 spine_9 spine_10", up, 16)
	b.drive(side, "spine_3 spine_4", up, -22)
	b.drive(side, "spine_6 spine_7", up, 25)
	b.wave("spine_", 20)
	b.drive(sway, "neck_1", up, -10)
	b.drive(swayOn, "neck_1", up, 17)
}

func (b *body) wirePerson() {
	b.drive(gape, "jaw", left, 7)
	b.drive(pitch, "hips", left, 0.4)
	b.drive(pitch, "spine chest", left, 0.3)
	b.drive(lean, "spine chest", ahead, 0.5)
	b.drive(twist, "hips spine chest", up, 0.33)
	b.drive(sway, "chest", up, 5)
	b.drive(rightWave, "arm_upper_r", up, 1)
	b.drive(armsOut, "arm_upper_*", ahead, 1)
	b.drive(swayOn, "arm_upper_l", left, 24)
	b.drive(swayOn, "arm_upper_r", left, -24)
	b.drive(elbows, "arm_lower_*", left, -1)
	b.drive(rightElbow, "arm_lower_r", left, -1)
	b.drive(rightUp, "arm_upper_r", left, -1)
	b.drive(rightOut, "arm_upper_r", ahead, -1)
	// A boss may have this rig too.
	b.drive(spread, "arm_upper_*", ahead, 40)
	b.drive(reach, "arm_upper_*", left, -55)
	b.drive(paw, "arm_upper_*", left, -120)
	b.drive(side, "hips", left, -88)
}

// leg is three joints, of which the last is put where it belongs and the others follow.
type leg struct {
	hip, knee, foot int
	beat            float64
	fore            bool
}

// limb pins the joints of a leg, and returns its knots.
func (b *body) limb(name string, beat float64, hip, knee, ankle knot) []knot {
	if b.side < 0 {
		beat += 0.5
	}
	b.legs = append(b.legs, leg{b.find(name + "_upper_*"), b.find(name + "_lower_*"), b.find(name + "_foot_*"), beat, name == "front"})
	return b.chain(name+"_upper_* "+name+"_lower_* "+name+"_foot_*", hip, knee, ankle)
}

// pose returns where a posture puts each joint.
func (b *body) pose(p posture) []place {
	local := make([]place, len(b.joints))
	for i, j := range b.joints {
		local[i] = place{j.at.Sub(b.joints[max(j.parent, 0)].at), unturned}
	}
	for _, d := range b.drives {
		if amount, l := mul(p[d.control], d.gain), &local[d.joint]; d.shifts {
			l.at = l.at.Add(d.axis.Scale(mul(amount, b.height)))
		} else if amount != 0 {
			l.turn = gltf.Compose(gltf.Turn(d.axis.Array(), amount), l.turn)
		}
	}
	span := mul(b.height, 0.3)
	if len(b.legs) > 0 {
		span = b.joints[b.legs[0].hip].at.Y
		local[1].at.Y += mul(p[rise], span)
	}
	local[1].at.Z += mul(p[surge], span)
	if last := len(b.legs) - 1; last > 1 {
		// It rears and bows over the legs that stay down, and not about its first joint.
		stays := b.legs[last]
		if p[pitch] > 0 {
			stays = b.legs[0]
		}
		sin, _ := geom.SinCos(p[pitch])
		local[1].at.Y += mul(mul(sin, 0.7), b.joints[stays.hip].at.Z-b.joints[1].at.Z)
	}
	places := b.gather(local)
	for _, l := range b.legs {
		b.step(l, p, span, places[b.joints[l.hip].parent], local)
	}
	places = b.gather(local)
	low := b.lowest(places)
	lift := mul(p[jump], b.height) - geom.Lerp(min(low, 0), low, p[loose])
	for i := range places[1:] {
		places[i+1].at.Y += lift
	}
	return places
}

func (b *body) gather(local []place) []place {
	places := []place{local[0]}
	for i, j := range b.joints[1:] {
		places = append(places, places[j.parent].outer(local[i+1]))
	}
	return places
}

// lowest returns the height of the lowest point that the body can rest on, or near enough.
func (b *body) lowest(places []place) float64 {
	ups := make([]vec, len(places))
	for j, p := range places {
		ups[j] = turned(up, undo(p.turn))
	}
	low := math.Inf(1)
	for _, s := range b.solids {
		for i := 0; s.bears && i < len(s.vertices); i += 3 {
			v, y := s.vertices[i], 0.0
			for j, w := range v.weights {
				if w > 0 {
					y += mul(w, places[j].at.Y+ups[j].Dot(v.at.Sub(b.joints[j].at)))
				}
			}
			low = min(low, y)
		}
	}
	return low
}

// step bends a leg so that its foot is on the ground where the stride has it, or hangs from the body.
func (b *body) step(l leg, p posture, span float64, parent place, local []place) {
	hip, knee, foot := b.joints[l.hip].at, b.joints[l.knee].at, b.joints[l.foot].at
	// For half of a stride the foot is down, and goes back at an even speed.
	t := math.Mod(p[phase]+l.beat, 1)
	along, high := 1-mul(4, t), 0.0
	if t > 0.5 {
		high, along = geom.SinCos(mul(t-0.5, 360))
		along = -along
	}
	step := ahead.Scale(p[stride]).Add(unit(up.Cross(foot)).Scale(p[sidle])).Scale(span)
	planted := foot.Add(step.Scale(mul(along, 0.5))).Up(mul(mul(high, 0.3), step.Len()))

	free, folded := p[loose], xyz(1, 0.7, 1)
	if l.fore {
		free = max(free, p[paw])
	}
	if b.sprawls {
		folded = xyz(1.5, 0, 1.5)
	}
	rest := foot.Sub(hip)
	to := between(parent.inner(place{planted, unturned}).at.Sub(local[l.hip].at), between(rest, stretched(rest, folded), p[tuck]), free)

	thigh, shin := knee.Sub(hip).Len(), foot.Sub(knee).Len()
	far := geom.Clamp(to.Len(), min(rest.Len(), mul(thigh+shin, 0.66)), max(rest.Len(), mul(thigh+shin, 0.995)))
	way := unit(to)
	out := turned(squareTo(knee.Sub(hip), unit(rest)), arc(rest, way))
	down := (mul(thigh, thigh) - mul(shin, shin) + mul(far, far)) / mul(2, far)
	bent := way.Scale(down).Add(out.Scale(math.Sqrt(max(0, mul(thigh, thigh)-mul(down, down)))))
	upper := arc(knee.Sub(hip), bent)
	lower := arc(foot.Sub(knee), turned(way.Scale(far).Sub(bent), undo(upper)))
	local[l.hip].turn, local[l.knee].turn = upper, lower
	// The sole stays level as far as the foot is planted.
	if sole := turned(up, undo(gltf.Compose(parent.turn, gltf.Compose(upper, lower)))); sole.Y > -0.5 {
		local[l.foot].turn = arc(up, between(sole, up, max(free, 1-sole.Y)/1.5))
	}
}
