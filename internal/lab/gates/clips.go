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
)

// How far a joint may be from a pose that it holds, which leaves room to breathe and tremble.
const (
	holdDegrees = 12
	holdShift   = 0.05 // of the size
	holdGrowth  = 0.15 // of its scale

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
func (b *body) clipSet(clips []art.Clip) Check {
	var absent, faults []string
	named := map[string]int{}
	for _, a := range b.Animations {
		named[art.Plain(a.Name)]++
	}
	for _, clip := range clips {
		switch a := b.animation(clip.Name); {
		case a == nil:
			absent = append(absent, clip.Name)
		case named[art.Plain(clip.Name)] > 1:
			faults = append(faults, fmt.Sprintf("%d clips are named %s", named[art.Plain(clip.Name)], clip.Name))
		case !b.moves(a):
			faults = append(faults, clip.Name+" moves nothing")
		}
	}
	if absent != nil {
		faults = slices.Insert(faults, 0, fmt.Sprintf("it lacks %d of its %d clips: %s", len(absent), len(clips), some(absent, ", ", 12)))
	}
	return verdict("clips", faults, "all %d clips", len(clips))
}

// moves reports whether any key of a clip differs from the rest pose.
func (b *body) moves(a *gltf.Animation) bool {
	for _, c := range a.Channels {
		if c.Node == gltf.None {
			continue
		} else if c.Values == nil { // of shape keys, which are not read
			return true
		}
		rest, each := b.Nodes[c.Node].Transform, len(c.Values)/len(c.Times)
		was := map[string][]float64{"translation": rest.Translation[:], "rotation": rest.Rotation[:], "scale": rest.Scale[:]}[c.Path]
		for i := each / 2; i < len(c.Values); i += each { // a spline has its tangents to either side
			for k, x := range was {
				if math.Abs(float64(c.Values[i][k])-x) > 1e-4*max(1, math.Abs(x)) {
					return true
				}
			}
		}
	}
	return false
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
			faults = append(faults, fmt.Sprintf("%s lasts %s s, and the bestiary has %s s", clip.Name, brief(a.Seconds()), brief(clip.Seconds)))
		} else if fault := b.hold(r, a, clip); fault != "" {
			faults = append(faults, fault)
		}
	}
	if timed == 0 {
		return check("timings", Missing, "it has no clip to time")
	}
	return verdict("timings", faults, "%s within a frame of the bestiary", count(timed, "timed clip"))
}

func brief(x float64) string { return fmt.Sprint(math.Round(x*1000) / 1000) }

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
				vector(is.Scale[:]).Dist(vector(was.Scale[:])) > holdGrowth*length(vector(was.Scale[:])) {
				return node
			}
		}
		return gltf.None
	}
	for _, seconds := range samples(a, from, to) {
		if joint := leaves(seconds); joint != gltf.None {
			return fmt.Sprintf("%s must hold its pose from %s to %s s, and %.40s is out of it at %s s",
				clip.Name, brief(clip.HoldFrom), brief(clip.HoldTo), b.Nodes[joint].Name, brief(seconds))
		}
	}
	if clip.Seconds-clip.HoldTo > 2*art.Frame && !slices.ContainsFunc(samples(a, to, clip.HoldTo+strikeWithin), func(seconds float64) bool { return leaves(seconds) != gltf.None }) {
		return fmt.Sprintf("%s must strike at %s s, and still holds its pose %v s later", clip.Name, brief(clip.HoldTo), strikeWithin)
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
			faults = append(faults, fmt.Sprintf("%s %s, and the server %s", n.key, brief(n.got), brief(n.want)))
		}
	}
	if faults == nil {
		return ""
	}
	return "has " + strings.Join(faults, "; ")
}
