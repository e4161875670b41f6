package blockout_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/lab/blockout"
	"github.com/throng/throng/internal/lab/render"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

type subject struct {
	id      string
	monster *monster.Monster
	model   *gltf.Model
	clips   []art.Clip
	rig     *art.Rig
}

// subjects are the monsters of the demo and of the extremes, and a townsperson in each outfit.
var subjects = sync.OnceValue(func() (list []subject) {
	for _, source := range []content.Source{{Place: "valley", Files: packs.Valley()}, {Place: "testdata/extremes"}} {
		c, err := content.Open(content.Options{Packs: []content.Source{source}})
		if err != nil {
			panic(err)
		}
		catalog := c.Art(new(diag.Log))
		for _, m := range c.Bestiary().Monsters {
			rig := catalog.Rig(m.BodyFamily)
			if rig == nil {
				rig = art.RigOf("quadruped")
			}
			list = append(list, subject{m.ID, m, blockout.Monster(m, rig.Joints...), art.Clips(m), rig})
		}
	}
	for _, outfit := range art.Outfits {
		list = append(list, subject{outfit, nil, blockout.Townsperson("npc."+outfit, outfit), art.TownsfolkClips(), art.RigOf(art.Humanoid)})
	}
	return list
})

func each(t *testing.T, test func(*testing.T, subject)) {
	for _, s := range subjects() {
		t.Run(s.id, func(t *testing.T) { test(t, s) })
	}
}

func (s subject) node(name string) int {
	return slices.IndexFunc(s.model.Nodes, func(n gltf.Node) bool { return n.Name == name })
}

// at returns the figure at a share of a clip's length.
func (s subject) at(clip int, share float64) *render.Figure {
	a := &s.model.Animations[clip]
	return render.Posed(s.model, s.model.PoseAt(a, share*a.Seconds()))
}

func heights(f *render.Figure) (low, high float64) {
	box := f.Bounds(render.From(0, 0), math.Inf(-1))
	return -box.Max.Y, -box.Min.Y
}

// moved returns the farthest that any joint is from where it was.
func moved(a, b *render.Figure) (most float64) {
	for i := range a.World {
		most = max(most, a.At(i).Dist(b.At(i)))
	}
	return most
}

func TestTheMeshIsClosedAndFacesOut(t *testing.T) {
	each(t, func(t *testing.T, s subject) {
		triangles, blended := 0, false
		for _, mesh := range s.model.Meshes {
			edges := map[[2][3]float32]int{}
			for _, part := range mesh.Parts {
				volume := 0.0
				for _, corners := range part.Triangles {
					a, b, c := part.Positions[corners[0]], part.Positions[corners[1]], part.Positions[corners[2]]
					edges[[2][3]float32{a, b}]++
					edges[[2][3]float32{b, c}]++
					edges[[2][3]float32{c, a}]++
					volume += float64(a[0]*(b[1]*c[2]-b[2]*c[1]) + a[1]*(b[2]*c[0]-b[0]*c[2]) + a[2]*(b[0]*c[1]-b[1]*c[0]))
				}
				if triangles += len(part.Triangles); volume <= 0 {
					t.Errorf("%s is inside out", s.model.Materials[part.Material].Name)
				}
				blended = blended || slices.ContainsFunc(part.Influences[0], func(i gltf.Influence) bool { return i.Weights[1] > 0 })
			}
			for edge, count := range edges {
				if back := edges[[2][3]float32{edge[1], edge[0]}]; count != 1 || back != 1 {
					t.Fatalf("the edge %v of %s is taken %d times, and %d times back", edge, mesh.Name, count, back)
				}
			}
		}
		if triangles > 4000 || !blended {
			t.Errorf("%d triangles, blended weights: %v", triangles, blended)
		}
	})
}

func TestItHasItsRigAndStandsInItsHitBox(t *testing.T) {
	each(t, func(t *testing.T, s subject) {
		parents := s.model.Parents()
		for _, j := range s.rig.Joints {
			if i := s.node(j.Name); i < 0 || j.Parent != "" && parents[i] != s.node(j.Parent) {
				t.Errorf("it lacks %v", j)
			}
		}
		if reached := s.model.Under(s.model.Roots...); len(reached) != len(s.model.Nodes) {
			t.Errorf("the scene has %d of %d nodes", len(reached), len(s.model.Nodes))
		}
		box := world.DefaultShape
		if s.monster != nil {
			box = s.monster.Shape
		}
		low, high := heights(render.Posed(s.model, s.model.RestPose()))
		if math.Abs(low) > 0.02*high || high > 1.001*box.Height || high < 0.6*min(box.Height, box.Width) {
			t.Errorf("it stands from %.3f to %.3f m, in %+v", low, high, box)
		}
	})
}

func TestTheClipsDoWhatTheyAreCalled(t *testing.T) {
	each(t, func(t *testing.T, s subject) {
		rest := render.Posed(s.model, s.model.RestPose())
		_, height := heights(rest)
		head := max(s.node("head"), s.node("Head"))
		for i, c := range s.clips {
			a, first, middle, last := s.model.Animations[i], s.at(i, 0), s.at(i, 0.5), s.at(i, 1)
			expect := func(holds bool, what string) {
				if !holds {
					t.Errorf("%s: want that it %s", c.Name, what)
				}
			}
			expect(a.Name == c.Name && math.Abs(a.Seconds()-c.Seconds) < 1e-5, "is as long as it must be")
			switch {
			case c.Name == "walk" || c.Name == "run":
				expect(moved(first, middle) > 0.12*height && moved(first, last) < 1e-5*height, "takes steps, and loops")
			case c.Name == "spawn":
				expect(moved(first, last) > 0.5*height && moved(last, rest) < 0.02*height, "comes up, and stands")
			case c.Kind == art.Attack:
				expect(s.at(i, 0.65).At(head).Z < first.At(head).Z && last.At(head).Z > first.At(head).Z+0.1*height, "draws back, and strikes")
			case c.Kind == art.Ability:
				from, to := s.at(i, c.HoldFrom/c.Seconds), s.at(i, c.HoldTo/c.Seconds-1e-5)
				expect(moved(from, to) < 1e-4*height && moved(from, rest) > 0.08*height, "holds a pose of its own")
				expect(c.Seconds-c.HoldTo < 0.1 || moved(to, s.at(i, (c.HoldTo+0.15)/c.Seconds)) > 0.15*height, "then strikes")
				expect(strings.Contains(string(a.Extras), fmt.Sprintf(`{"telegraph":{"shape":%q,"fillS":%v,`, c.Telegraph.Shape, c.Telegraph.Fill)), "has its telegraph")
			case c.Kind == art.Death:
				low, _ := heights(last)
				sunk := func(joint int) bool { return last.At(joint).Y < 0.75*rest.At(joint).Y }
				const upright = 5 // of a matrix: how far its Y points up
				expect(low < 0.03*height && (sunk(head) && (sunk(1) || s.rig.Name == "serpent") || last.World[1][upright] < 0.2), "ends lying down")
			case c.Kind == art.Reaction:
				expect(moved(first, s.at(i, 0.3)) > 0.05*height && moved(first, last) < 1e-5*height, "reels, and stands again")
			}
		}
	})
}

func TestThePinnedHash(t *testing.T) {
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "testdata/extremes"}}})
	if err != nil {
		t.Fatal(err)
	}
	hash := sha256.New()
	for _, m := range c.Bestiary().Monsters {
		hash.Write(blockout.GLB(blockout.Monster(m)))
	}
	hash.Write(blockout.GLB(blockout.Townsperson("npc.ann", "travel")))
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "0e78b86a8e55d043"; got != want {
		t.Errorf("the blockouts' hash is %s, want %s", got, want)
	}
}

func TestAFileTellsWhetherItWasChanged(t *testing.T) {
	model := blockout.Townsperson("npc.ann", "town")
	glb, sheet := blockout.GLB(model), blockout.PNG(blockout.Turnaround(model, "Ann", "", world.DefaultShape))
	if _, err := gltf.Decode(glb); err != nil {
		t.Error(err)
	}
	if _, err := png.Decode(bytes.NewReader(sheet)); err != nil {
		t.Error(err)
	}
	for _, file := range [][]byte{glb, sheet} {
		if !art.BlockoutStamp.Holds(file) {
			t.Errorf("%q counts as changed", file[:4])
		}
		for _, at := range []int{5, len(file) / 2, len(file) - 1} {
			changed := slices.Clone(file)
			if changed[at]++; art.BlockoutStamp.Holds(changed) || art.BlockoutStamp.Holds(file[:at]) {
				t.Errorf("%q counts as untouched with byte %d changed, or cut there", file[:4], at)
			}
		}
	}
	if art.BlockoutStamp.Holds(model.GLB()) || art.BlockoutStamp.Holds([]byte("Throng blockout ")) {
		t.Error("a file without a stamp counts as untouched")
	}
}
