package gates

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/prose"
)

// How far a joint may be from a pose that it holds, which leaves room to breathe and tremble.
const (
	holdDegrees = 12
	holdShift   = 0.05 // of the size
	holdGrowth  = 0.15 // of its scale

	mostDrift = 0.1 // of the size: how far over the ground a clip may take the body

	strikeWithin = 0.3  // seconds after the hold, for a blow that starts slowly
	mostSamples  = 600  // of a hold
	rounding     = 1e-4 // of a time that was written as a float32
)

func (b *body) animation(name string) *gltf.Animation {
	name = art.Plain(name)
	if i := slices.IndexFunc(b.Animations, func(a gltf.Animation) bool { return art.Plain(a.Name) == name }); i >= 0 {
		return &b.Animations[i]
	}
	return nil
}

// clipSet wants each clip once, and not as a mere name.
func (b *body) clipSet(r bound, clips []art.Clip) Check {
	var absent, faults []string
	named := map[string]int{}
	for _, a := range b.Animations {
		named[art.Plain(a.Name)]++
	}
	owners, rigged := b.owners(r), !slices.Contains(r.nodes, gltf.None)
	ofRig := func(node int) bool { // without the rig, any node will do
		return node != gltf.None && (!rigged || owners[node] != gltf.None && (b.joints[node] || r.nodes[owners[node]] == node))
	}
	for _, clip := range clips {
		// Some may be one held pose. The strike of an ability is a matter of its timing.
		held := clip.Kind == art.Ability || clip.Kind == art.Break
		switch a := b.animation(clip.Name); {
		case a == nil:
			absent = append(absent, clip.Name)
		case named[art.Plain(clip.Name)] > 1:
			faults = append(faults, fmt.Sprintf("%d clips are named %s", named[art.Plain(clip.Name)], clip.Name))
		case !slices.ContainsFunc(a.Channels, func(c gltf.Channel) bool { return ofRig(c.Node) && b.moves(c, held) }):
			faults = append(faults, clip.Name+" moves no joint of the rig")
		case rigged:
			if far := b.drift(r, a, clip); far > mostDrift*b.size {
				faults = append(faults, fmt.Sprintf("%s takes the body %s m over the ground, and clips play in place", clip.Name, prose.Round(far, 3)))
			}
		}
	}
	if absent != nil {
		faults = slices.Insert(faults, 0, fmt.Sprintf("it lacks %d of its %d clips: %s", len(absent), len(clips), some(absent, ", ", 12)))
		var spare []string
		for _, a := range b.Animations {
			if !slices.ContainsFunc(clips, func(clip art.Clip) bool { return art.Plain(clip.Name) == art.Plain(a.Name) }) {
				spare = append(spare, fmt.Sprintf("%.60q", a.Name))
			}
		}
		if spare != nil {
			faults[0] += " (it has " + some(spare, ", ", 6) + ")"
		}
	}
	return verdict("clips", faults, "all %d clips", len(clips))
}

// moves reports whether the keys of a channel differ from each other or, if a held pose will do, from the rest pose.
func (b *body) moves(c gltf.Channel, held bool) bool {
	if c.Values == nil { // of shape keys
		return false
	}
	rest, each := b.Nodes[c.Node].Transform, len(c.Values)/len(c.Times)
	was := map[string][]float64{"translation": rest.Translation[:], "rotation": rest.Rotation[:], "scale": rest.Scale[:]}[c.Path]
	for k := 0; k < len(was) && !held; k++ {
		was[k] = float64(c.Values[each/2][k])
	}
	for i := each / 2; i < len(c.Values); i += each { // a spline has its tangents to either side
		same, opposite := true, c.Path == "rotation" // which is the same turn
		for k, x := range was {
			is, hair := float64(c.Values[i][k]), 1e-4*max(1, math.Abs(x))
			same, opposite = same && math.Abs(is-x) <= hair, opposite && math.Abs(is+x) <= hair
		}
		if !same && !opposite {
			return true
		}
	}
	return false
}

// drift returns how far a clip takes the root over the ground. A gait may hide that in the hips, so those must end where they began.
func (b *body) drift(r bound, a *gltf.Animation, clip art.Clip) (far float64) {
	const steps = 8
	part := &gltf.Animation{}
	for node := r.nodes[1]; node != gltf.None; node = b.parents[node] {
		for _, c := range a.Channels {
			if c.Node == node {
				part.Channels = append(part.Channels, c)
			}
		}
	}
	at := func(step int) []gltf.Matrix { return b.World(b.PoseAt(part, a.Seconds()*float64(step)/steps)) }
	over := func(from, to []gltf.Matrix, node int) float64 {
		way := vector(to[node][12:]).Sub(vector(from[node][12:]))
		return geom.Vec3{X: way.X, Z: way.Z}.Len()
	}
	if clip.Name == "walk" || clip.Name == "run" {
		far = over(at(0), at(steps), r.nodes[1])
	}
	// A declared rig may begin at the hips, which sway and fall.
	if art.Plain(r.Joints[0].Name) == "root" && slices.ContainsFunc(part.Channels, func(c gltf.Channel) bool { return c.Node != r.nodes[1] }) {
		for step := range steps + 1 {
			far = max(far, over(b.rest, at(step), r.nodes[0]))
		}
	}
	return far
}

// timings leaves the clips that are absent to clipSet.
func (b *body) timings(r bound, clips []art.Clip) Check {
	var faults []string
	timed := 0
	for _, clip := range clips {
		a := b.animation(clip.Name)
		if a == nil || !clip.Timed {
			continue
		}
		if timed++; math.Abs(a.Seconds()-clip.Seconds) > art.Frame+rounding {
			faults = append(faults, fmt.Sprintf("%s lasts %s s, and the bestiary has %s s", clip.Name, prose.Round(a.Seconds(), 3), prose.Round(clip.Seconds, 3)))
		} else if fault := b.hold(r, a, clip); fault != "" {
			faults = append(faults, fault)
		}
	}
	if timed == 0 {
		return check("timings", Missing, "it has no clip to time")
	}
	return verdict("timings", faults, "%s within a frame of the bestiary", prose.Count(timed, "timed clip"))
}

// hold compares the pose at each key of an ability's hold, and between them, with that in its middle.
func (b *body) hold(r bound, a *gltf.Animation, clip art.Clip) (fault string) {
	from, to := clip.HoldFrom+art.Frame, clip.HoldTo-art.Frame
	if from >= to {
		return ""
	}
	joints := slices.DeleteFunc(slices.Clone(r.nodes), func(node int) bool { return node == gltf.None })
	if len(joints) < len(r.nodes) { // without the rig, all that it moves must hold
		joints = b.Under(b.Roots...)
	}
	held := b.PoseAt(a, (from+to)/2)
	heldWorld := b.World(held)
	_, least := geom.SinCos(holdDegrees / 2)
	leaves := func(seconds float64) (joint int) {
		pose := b.PoseAt(a, seconds)
		world := b.World(pose)
		for _, node := range joints {
			was, is := &held[node], &pose[node]
			turn := gltf.Compose(is.Rotation, [4]float64{-was.Rotation[0], -was.Rotation[1], -was.Rotation[2], was.Rotation[3]})
			if math.Abs(turn[3]) < least || vector(world[node][12:]).Dist(vector(heldWorld[node][12:])) > holdShift*b.size ||
				vector(is.Scale[:]).Dist(vector(was.Scale[:])) > holdGrowth*vector(was.Scale[:]).Len() {
				return node
			}
		}
		return gltf.None
	}
	for _, seconds := range samples(a, from, to) {
		if joint := leaves(seconds); joint != gltf.None {
			return fmt.Sprintf("%s must hold its pose from %s to %s s, and %.40s is out of it at %s s",
				clip.Name, prose.Round(clip.HoldFrom, 3), prose.Round(clip.HoldTo, 3), b.Nodes[joint].Name, prose.Round(seconds, 3))
		}
	}
	if clip.Seconds-clip.HoldTo > 2*art.Frame && !slices.ContainsFunc(samples(a, to, clip.HoldTo+strikeWithin), func(seconds float64) bool { return leaves(seconds) != gltf.None }) {
		return fmt.Sprintf("%s must strike at %s s, and still holds its pose %v s later", clip.Name, prose.Round(clip.HoldTo, 3), strikeWithin)
	}
	return ""
}

func vector(v []float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

// samples returns two times, the keys between them, and the middles of those, where a spline may swing out.
func samples(a *gltf.Animation, from, to float64) (times []float64) {
	keys := []float64{from, to}
	for _, c := range a.Channels {
		for _, t := range c.Times {
			if float64(t) > from && float64(t) < to {
				keys = append(keys, float64(t))
			}
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	for i := 0; i+1 < len(keys); i += 1 + 2*len(keys)/mostSamples {
		times = append(times, keys[i], (keys[i]+keys[i+1])/2)
	}
	return append(times, to)
}

// telegraphs holds each ability's decal against the server's.
func (b *body) telegraphs(clips []art.Clip) Check {
	var faults []string
	for _, clip := range clips {
		if want := clip.Telegraph; want != nil {
			if fault := mismatch(b.animation(clip.Name), want); fault != "" {
				faults = append(faults, clip.Name+" "+fault)
			}
		}
	}
	return verdict("binding", faults, "each decal has the server's shape, size, fill time and aim lock")
}

func mismatch(a *gltf.Animation, want *art.Telegraph) string {
	var extras struct{ Telegraph json.RawMessage }
	if a == nil {
		return "is not in the model"
	} else if json.Unmarshal(a.Extras, &extras) != nil || extras.Telegraph == nil {
		right, _ := json.Marshal(want) // it is plain data
		return fmt.Sprintf("has no extras.telegraph, which would be %s", right)
	}
	// An artist's tool may only let a property be text.
	var text string
	if json.Unmarshal(extras.Telegraph, &text) == nil {
		extras.Telegraph = []byte(text)
	}
	var got art.Telegraph
	if json.Unmarshal(extras.Telegraph, &got) != nil {
		return "has an extras.telegraph that is no object with texts for shape and aimLock, and numbers for the rest"
	}
	if !strings.EqualFold(got.Shape, want.Shape) {
		return fmt.Sprintf("has shape %.20q, and the server %q", got.Shape, want.Shape)
	}
	var faults []string
	if !strings.EqualFold(got.AimLock, want.AimLock) {
		faults = append(faults, fmt.Sprintf("aimLock %.20q, and the server %q", got.AimLock, want.AimLock))
	}
	const hair = 0.005 // metres or degrees
	for _, n := range []struct {
		key               string
		got, want, leeway float64
	}{
		{"fillS", got.Fill, want.Fill, art.Frame + rounding}, {"radius", got.Radius, want.Radius, hair}, {"innerRadius", got.InnerRadius, want.InnerRadius, hair},
		{"angle", got.Angle, want.Angle, hair}, {"length", got.Length, want.Length, hair}, {"width", got.Width, want.Width, hair},
	} {
		if math.Abs(n.got-n.want) > n.leeway {
			faults = append(faults, fmt.Sprintf("%s %s, and the server %s", n.key, prose.Round(n.got, 3), prose.Round(n.want, 3)))
		}
	}
	if faults == nil {
		return ""
	}
	return "has " + strings.Join(faults, "; ")
}
