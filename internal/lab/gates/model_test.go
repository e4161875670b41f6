package gates

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/lab/blockout"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

var demo = sync.OnceValues(func() (*content.Content, error) {
	return content.Open(content.Options{Packs: []content.Source{{Place: "valley", Files: packs.Valley()}}})
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func demoSubject(name string) *subject {
	c := must(demo())
	return must(find(c, c.Art(new(diag.Log)), name))
}

func (s *subject) blockout(outfit string) *gltf.Model {
	if s.monster != nil {
		return blockout.Monster(s.monster)
	}
	return blockout.Townsperson(s.id, outfit)
}

// modelGates returns the automatic gates of a model that has been through a file: all, or as far as one of them.
func (s *subject) modelGates(m *gltf.Model, until string) (checks []Check) {
	stages := []func() []Check{s.mesh, s.binding, s.animations, s.rigging}
	if s.body = newBody(must(gltf.Decode(m.GLB()))); s.monster == nil {
		stages = []func() []Check{s.gestures, s.dressed}
	}
	for _, stage := range stages {
		if !slices.ContainsFunc(checks, func(c Check) bool { return c.ID == until }) {
			checks = append(checks, stage()...)
		}
	}
	return checks
}

func TestEveryBlockoutPassesTheGatesOfAModel(t *testing.T) {
	ids, _ := everyone(must(demo()))
	if len(ids) < 46 {
		t.Fatalf("the demo has only %d subjects", len(ids))
	}
	for i, id := range ids {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			s := demoSubject(id)
			checks := s.modelGates(s.blockout(art.Outfits[i%len(art.Outfits)]), "")
			for _, c := range checks {
				if c.Status != Passed {
					t.Errorf("%s: %s", c.ID, c.Text)
				}
			}
			if len(checks) != 8 {
				t.Errorf("it met %d gates", len(checks))
			}
		})
	}
}

func TestMeasuresMatchTheTableOfRealModels(t *testing.T) {
	table := string(must(os.ReadFile(testkit.Shared(t, "models/README.md"))))
	rows := regexp.MustCompile("(?m)^\\| `(.+?)`.*?\\| (\\d+ \\| \\d+ \\| \\d+ \\| \\d+) \\| (.*) \\|").FindAllStringSubmatch(table, -1)
	if len(rows) == 0 {
		t.Fatal("the table has no rows")
	}
	for _, row := range rows {
		model, _, err := gltf.Load(pack.Loose(testkit.Shared(t, "models/"+row[1])))
		m, clips := Measure(must(model, err)), []string{}
		for name, seconds := range m.Clips {
			clips = append(clips, fmt.Sprint(name, " ", seconds))
		}
		want := slices.DeleteFunc(strings.Split(row[3], ", "), func(clip string) bool { return clip == "none" })
		slices.Sort(clips)
		slices.Sort(want)
		if got := fmt.Sprint(m.Triangles, " | ", m.OpenEdges, " | ", m.NonManifoldEdges, " | ", m.Joints); got != row[2] || !slices.Equal(clips, want) {
			t.Errorf("%s has %s and %v, want %s and %v", row[1], got, clips, row[2], want)
		}
	}
}

// The thresholds must not be fitted to blockouts alone.
func TestARealArtistsSkinningPasses(t *testing.T) {
	m, _, err := gltf.Load(pack.Loose(testkit.Shared(t, "models/Fox.glb")))
	b, rig := newBody(must(m, err)), &art.Rig{}
	for _, joint := range m.Skins[0].Joints {
		rig.Joints = append(rig.Joints, art.Joint{Name: m.Nodes[joint].Name, Parent: m.Nodes[b.parents[joint]].Name})
	}
	for _, c := range []Check{b.skeleton(b.bind(rig), ""), b.skinning(b.bind(rig))} {
		if c.Status != Passed {
			t.Error(c.Text)
		}
	}
}

func TestMeasuresCountCopiesAndEveryClip(t *testing.T) {
	flat := gltf.Part{Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, Triangles: [][3]uint32{{0, 1, 2}, {0, 0, 1}}}
	other := gltf.Part{Positions: [][3]float32{{float32(math.Copysign(0, -1)), 0, 0}, {1, 0, 0}, {0, 0, 1}}, Triangles: [][3]uint32{{1, 0, 2}}}
	shows := gltf.Node{Skin: gltf.None, Transform: gltf.Rest}
	got := Measure(&gltf.Model{Nodes: []gltf.Node{shows, shows, shows}, Roots: []int{0, 1}, Meshes: []gltf.Mesh{{Parts: []gltf.Part{flat, other}}},
		Animations: []gltf.Animation{{Name: "a"}, {Name: "a"}, {}}})
	if got.Triangles != 6 || got.OpenEdges != 4 || got.NonManifoldEdges != 0 || fmt.Sprint(slices.Sorted(maps.Keys(got.Clips))) != "[#2 a a#1]" {
		t.Errorf("got %+v", got)
	}
}

// spoiler changes a blockout.
type spoiler struct{ *gltf.Model }

func (m spoiler) node(name string) int {
	return slices.IndexFunc(m.Nodes, func(n gltf.Node) bool { return strings.HasPrefix(n.Name, name) })
}

func (m spoiler) joint(name string) uint16 {
	return uint16(slices.Index(m.Skins[0].Joints, m.node(name)))
}

func (m spoiler) clip(name string) *gltf.Animation {
	return &m.Animations[slices.IndexFunc(m.Animations, func(a gltf.Animation) bool { return strings.HasPrefix(a.Name, name) })]
}

func (m spoiler) drop(name string) { m.clip(name).Name = "spare" }

// parts returns those of the outfit, or else of the body.
func (m spoiler) parts(outfit bool) []gltf.Part {
	i := slices.IndexFunc(m.Nodes, func(n gltf.Node) bool {
		return n.Mesh != gltf.None && strings.HasPrefix(n.Name, outfitPrefix) == outfit
	})
	return m.Meshes[m.Nodes[i].Mesh].Parts
}

func (m spoiler) weigh(outfit bool, change func(*gltf.Influence)) {
	for _, p := range m.parts(outfit) {
		for v := range p.Influences[0] {
			change(&p.Influences[0][v])
		}
	}
}

// rebind gives all that mostly follows one joint to another.
func (m spoiler) rebind(from, to string) {
	was, now := m.joint(from), m.joint(to)
	m.weigh(false, func(i *gltf.Influence) {
		if i.Joints[0] == was && i.Weights[0] > 0.5 {
			*i = gltf.Influence{Joints: [4]uint16{now}, Weights: [4]float32{1}}
		}
	})
}

// wrap hangs the scene from a new node.
func (m spoiler) wrap() *gltf.Node {
	m.Nodes = append(m.Nodes, gltf.Node{Name: "Armature", Children: m.Roots, Mesh: gltf.None, Skin: gltf.None, Transform: gltf.Rest})
	m.Roots = []int{len(m.Nodes) - 1}
	return &m.Nodes[m.Roots[0]]
}

// slide makes a clip do nothing but move a node along Z.
func (m spoiler) slide(clip, node string, from, to float32) {
	m.clip(clip).Channels = []gltf.Channel{{Node: m.node(node), Path: "translation", Interpolation: "LINEAR", Times: []float32{0, 1}, Values: [][4]float32{{2: from}, {2: to}}}}
}

// pad adds triangles without area, until the model has so many.
func (m spoiler) pad(triangles int) {
	p := &m.parts(false)[0]
	p.Triangles = append(p.Triangles, make([][3]uint32, triangles-Measure(m.Model).Triangles)...)
}

// delay moves the last key of a clip.
func (m spoiler) delay(name string, frames float64) {
	a := m.clip(name)
	end := a.Seconds() + frames*art.Frame
	for i := range a.Channels {
		c := &a.Channels[i]
		c.Times = slices.Clone(c.Times)
		for k := range c.Times {
			c.Times[k] = min(c.Times[k], float32(end))
		}
		c.Times[len(c.Times)-1] = float32(end)
	}
}

// nod gives the head of the first ability these keys alone: a time, and then degrees.
func (m spoiler) nod(keys ...float64) {
	a, c := m.clip("ability_"), gltf.Channel{Node: m.node("head"), Path: "rotation", Interpolation: "LINEAR"}
	for key := range slices.Chunk(append(keys, a.Seconds(), 60), 2) {
		q := gltf.Turn([3]float64{1, 0, 0}, key[1])
		c.Times, c.Values = append(c.Times, float32(key[0])), append(c.Values, [4]float32{float32(q[0]), 0, 0, float32(q[3])})
	}
	a.Channels = []gltf.Channel{c}
}

func (m spoiler) decal(change func(*art.Telegraph)) {
	var extras map[string]*art.Telegraph
	a := m.clip("ability_")
	must(0, json.Unmarshal(a.Extras, &extras))
	change(extras["telegraph"])
	a.Extras = must(json.Marshal(extras))
}

func TestEachGateFailsAModel(t *testing.T) {
	const fox, boar, regent, asha = "reed_fox", "orchard_boar", "bellbound_regent", "asha"
	clips := art.Clips(demoSubject(fox).monster)
	ability := clips[slices.IndexFunc(clips, func(c art.Clip) bool { return c.Telegraph != nil })]
	from, to := ability.HoldFrom, ability.HoldTo
	large := ""
	for _, m := range must(demo()).Bestiary().Monsters {
		if m.Size == "large" {
			large = m.ID
		}
	}
	for _, tt := range []struct {
		rule, subject string
		spoil         func(m spoiler)
		gate, says    string // none, if it must still pass
	}{
		{"the whole budget may be used", fox, func(m spoiler) { m.pad(4000) }, "", ""},
		{"small", fox, func(m spoiler) { m.pad(4001) }, "budget", "over the budget of 4000"},
		{"medium", boar, func(m spoiler) { m.pad(8001) }, "budget", "over the budget of 8000"},
		{"large", large, func(m spoiler) { m.pad(14001) }, "budget", "over the budget of 14000"},
		{"boss", regent, func(m spoiler) { m.pad(40001) }, "budget", "over the budget of 40000"},
		{"townsfolk", asha, func(m spoiler) { m.pad(14001) }, "budget", "over the budget of 14000"},
		{"an empty scene", fox, func(m spoiler) { m.Roots = []int{m.node("root")} }, "budget", "no triangles"},
		{"a face twice", fox, func(m spoiler) { p := &m.parts(false)[0]; p.Triangles = append(p.Triangles, p.Triangles[0]) }, "manifold", "3 non-manifold edges"},
		{"a hole is no fault", fox, func(m spoiler) { p := &m.parts(false)[0]; p.Triangles = p.Triangles[1:] }, "", ""},

		{"a joint is absent", fox, func(m spoiler) { m.Nodes[m.node("jaw")].Name = "chin" }, "joints", "1 of the 21 joints of the quadruped rig: jaw"},
		{"not the shared skeleton", asha, func(m spoiler) { m.Nodes[m.node("hand_l")].Name = "paw" }, "joints", "humanoid rig: hand_l"},
		{"two joints have changed places", fox, func(m spoiler) {
			a, b := &m.Nodes[m.node("neck")], &m.Nodes[m.node("tail_1")]
			a.Name, b.Name = b.Name, a.Name
		}, "joints", "neck must hang from chest"},
		{"an exporter's names", fox, func(m spoiler) {
			for _, joint := range m.Skins[0].Joints {
				m.Nodes[joint].Name = "mixamorig:" + strings.Replace(strings.ToUpper(m.Nodes[joint].Name), "_", ".", 1)
			}
			for i := range m.Animations {
				m.Animations[i].Name = "Armature|" + strings.ToUpper(m.Animations[i].Name) + []string{"", "|BaseLayer", "|Base Layer"}[i%3]
			}
		}, "", ""},
		{"a vertex without weights", fox, func(m spoiler) { m.parts(false)[0].Influences[0][3] = gltf.Influence{} }, "skinning", "no joint of the rig moves"},
		{"a statue", fox, func(m spoiler) {
			m.weigh(false, func(i *gltf.Influence) { *i = gltf.Influence{Weights: [4]float32{1}} })
		}, "skinning", "only 1 of"},
		{"a stray weight", fox, func(m spoiler) {
			p := &m.parts(false)[0]
			v := slices.IndexFunc(p.Influences[0], func(i gltf.Influence) bool { return i.Joints[0] == m.joint("hips") })
			p.Influences[0][v] = gltf.Influence{Joints: [4]uint16{m.joint("jaw")}, Weights: [4]float32{1}}
		}, "skinning", "it stretches"},
		{"a foot on the head", boar, func(m spoiler) { m.rebind("front_foot_l", "head") }, "skinning", "(weighted to head) leaves what it touched"},
		{"a foot on the other", boar, func(m spoiler) { m.rebind("front_foot_l", "front_foot_r") }, "skinning", "comes apart"},
		{"a jaw on the tail", boar, func(m spoiler) { m.rebind("jaw", "tail_2") }, "skinning", "comes apart"},
		{"left for right", fox, func(m spoiler) { m.wrap().Scale[0] = -1 }, "joints", "front_upper_l is to the right of front_upper_r"},
		{"centimetres", fox, func(m spoiler) { m.wrap().Scale = [3]float64{100, 100, 100} }, "size", "in metres"},
		{"a hundredth", fox, func(m spoiler) { m.wrap().Scale = [3]float64{0.01, 0.01, 0.01} }, "size", "in metres"},
		{"half as large again", fox, func(m spoiler) { m.wrap().Scale = [3]float64{1.5, 1.5, 1.5} }, "", ""},
		{"Z up", boar, func(m spoiler) { m.wrap().Rotation = gltf.Turn([3]float64{1, 0, 0}, 90) }, "size", "Y up"},
		{"only a camera moves", fox, func(m spoiler) { m.wrap(); m.slide("walk", "Armature", 0, 0.01) }, "clips", "walk moves no joint"},
		{"a frozen walk", fox, func(m spoiler) { m.slide("walk", "head", 1, 1) }, "clips", "walk moves no joint"},
		{"root motion", fox, func(m spoiler) { m.slide("attack", "root", 0, 2) }, "clips", "attack takes the body 2 m"},
		{"the same in the hips", fox, func(m spoiler) { m.slide("run", "hips", 0, 2) }, "clips", "run takes the body 2 m"},
		{"a rag", asha, func(m spoiler) {
			for i, parts := 0, m.parts(true); i < len(parts); i++ {
				parts[i].Triangles = parts[i].Triangles[:1]
			}
		}, "outfit", "next to nothing"},
		{"weights that have bled far", fox, func(m spoiler) {
			m.weigh(false, func(i *gltf.Influence) {
				*i = gltf.Influence{Joints: [4]uint16{i.Joints[0], m.joint("jaw"), m.joint("tail_2")}, Weights: [4]float32{0.2, 0.4, 0.4}}
			})
		}, "skinning", "it collapses"},

		{"no walk", fox, func(m spoiler) { m.drop("walk") }, "clips", `clips: walk (it has "spare")`},
		{"no reaction", fox, func(m spoiler) { m.drop("reaction_") }, "clips", "clips: reaction_"},
		{"no break pressure", regent, func(m spoiler) { m.drop("break_pressure") }, "clips", "clips: break_pressure"},
		{"no phase", regent, func(m spoiler) { m.drop("phase_") }, "clips", "clips: phase_"},
		{"no talk and no gesture", asha, func(m spoiler) { m.drop("talk"); m.drop("bow") }, "clips", "clips: talk, bow"},
		{"a mere name", fox, func(m spoiler) {
			m.clip("run").Channels = []gltf.Channel{{Node: m.node("head"), Path: "scale", Interpolation: "STEP", Times: []float32{0, 1}, Values: [][4]float32{{1, 1, 1}, {1, 1, 1}}}}
		}, "clips", "run moves no joint"},
		{"one name twice", fox, func(m spoiler) { m.Animations = append(m.Animations, *m.clip("run")) }, "clips", "2 clips are named run"},
		{"one frame off", fox, func(m spoiler) { m.delay("ability_", 1); m.delay("attack", -1) }, "", ""},
		{"too long", fox, func(m spoiler) { m.delay("ability_", 1.1) }, "timings", ability.Name + " lasts"},
		{"too short", fox, func(m spoiler) { m.delay("attack", -1.1) }, "timings", "attack lasts"},
		{"a hold may tremble", fox, func(m spoiler) { m.nod(from, -20, from+0.1, -24, from+0.2, -17, to, -20, to+0.1, 20) }, "", ""},
		{"no hold", fox, func(m spoiler) { m.nod(0, -60) }, "timings", "must hold its pose"},
		{"a twitch in the hold", fox, func(m spoiler) { m.nod(from+0.1, -20, from+0.11, 20, from+0.12, -20, to, -20, to+0.1, 20) }, "timings", "head is out of it"},
		{"an early strike", fox, func(m spoiler) { m.nod(to-0.15, -20, to-0.05, 20, to+0.1, 60) }, "timings", "must hold its pose"},
		{"no strike", fox, func(m spoiler) { m.nod(0, 60) }, "timings", "must strike at"},

		{"no decal", fox, func(m spoiler) { m.clip("ability_").Extras = nil }, "binding", `would be {"shape"`},
		{"a decal as text", fox, func(m spoiler) {
			m.clip("ability_").Extras = must(json.Marshal(map[string]string{"telegraph": string(must(json.Marshal(ability.Telegraph)))}))
		}, "", ""},
		{"another shape", fox, func(m spoiler) { m.decal(func(d *art.Telegraph) { d.Shape = "star" }) }, "binding", `shape "star"`},
		{"another size", fox, func(m spoiler) { m.decal(func(d *art.Telegraph) { d.Radius += 0.1 }) }, "binding", "has radius"},
		{"another fill time", fox, func(m spoiler) { m.decal(func(d *art.Telegraph) { d.Fill += 0.04 }) }, "binding", "has fillS"},
		{"another aim lock", fox, func(m spoiler) { m.decal(func(d *art.Telegraph) { d.AimLock = "never" }) }, "binding", `aimLock "never"`},

		{"no outfit", asha, func(m spoiler) { m.Nodes[m.node(outfitPrefix)].Name = "clothes" }, "outfit", "no mesh node named outfit_town, outfit_trainer or"},
		{"not of the kit", asha, func(m spoiler) { m.Nodes[m.node(outfitPrefix)].Name = "outfit_royal" }, "outfit", "no outfit of the kit"},
		{"a pole", asha, func(m spoiler) { m.Nodes[m.node(outfitPrefix)].Name = "Outfit_Trainer_North.001" }, "", ""},
		{"too tight", asha, func(m spoiler) {
			for _, p := range m.parts(true) {
				for v := range p.Positions {
					p.Positions[v][2] *= 0.7
				}
			}
		}, "clipping", "pokes through the town outfit at rest"},
		{"one lump comes through", asha, func(m spoiler) {
			for _, p := range m.parts(false) {
				for v, at := range p.Positions {
					if math.Abs(float64(at[0])) < 0.01 && at[1] > 1.1 && at[1] < 1.3 && at[2] < -0.05 {
						p.Positions[v][2] -= 0.05
					}
				}
			}
		}, "clipping", "at rest"},
		{"cloth that stays behind", asha, func(m spoiler) {
			m.weigh(true, func(i *gltf.Influence) {
				for k, joint := range i.Joints {
					if joint == m.joint("leg_upper_l") || joint == m.joint("leg_lower_l") || joint == m.joint("leg_foot_l") {
						i.Joints[k] = m.joint("hips")
					}
				}
			})
		}, "clipping", " s of "},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			t.Parallel()
			s := demoSubject(tt.subject)
			m, met := s.blockout("town"), tt.gate == ""
			tt.spoil(spoiler{m})
			checks := s.modelGates(m, tt.gate)
			for _, c := range checks {
				if met = met || c.ID == tt.gate && c.Status == Failed && strings.Contains(c.Text, tt.says); tt.gate == "" && c.Status != Passed {
					t.Errorf("%s: %s", c.ID, c.Text)
				}
			}
			if !met {
				t.Errorf("%s does not fail with %q: %v", tt.gate, tt.says, checks)
			}
		})
	}
}

// FuzzGates holds that no model which can be read upsets a gate.
func FuzzGates(f *testing.F) {
	subjects := []*subject{demoSubject("reed_fox"), demoSubject("asha")}
	for _, s := range subjects {
		m := s.blockout("town")
		m.Animations = m.Animations[min(7, len(m.Animations)-1):][:1]
		f.Add(m.GLB())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := gltf.Decode(data)
		if err != nil {
			return
		}
		monster, person := subjects[0], subjects[1]
		monster.body, person.body = newBody(m), newBody(m)
		if _, err := json.Marshal([]any{Measure(m), monster.mesh(), monster.rigging(), monster.animations(), monster.binding(), person.dressed()}); err != nil {
			t.Error(err)
		}
	})
}
