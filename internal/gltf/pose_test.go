package gltf_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/throng/throng/internal/gltf"
)

// bentArm has a shoulder at the origin and an elbow 1 m along X. Its three vertices are on the upper arm, on both, and on the lower.
func bentArm() *gltf.Model {
	elbow, unbind := gltf.Rest, gltf.Identity
	elbow.Translation[0], unbind[12] = 1, -1
	aside := gltf.Transform{Translation: [3]float64{0, 5, 0}, Rotation: gltf.Rest.Rotation, Scale: [3]float64{2, 2, 2}}
	return &gltf.Model{
		Roots: []int{1, 2, 3},
		Nodes: []gltf.Node{
			{Name: "elbow", Mesh: gltf.None, Skin: gltf.None, Transform: elbow},
			{Name: "shoulder", Children: []int{0}, Mesh: gltf.None, Skin: gltf.None, Transform: gltf.Rest},
			{Name: "skinned", Transform: aside}, {Name: "rigid", Skin: gltf.None, Transform: aside},
		},
		Skins:     []gltf.Skin{{Joints: []int{1, 0}, InverseBind: []gltf.Matrix{gltf.Identity, unbind}}},
		Materials: []gltf.Material{{Name: "red", Colour: [4]float64{1, 0, 0, 1}}},
		Meshes: []gltf.Mesh{{Name: "arm", Parts: []gltf.Part{{
			Positions: [][3]float32{{0, 1, 0}, {2, 0, 0}, {3, 0, 0}}, Triangles: [][3]uint32{{0, 1, 2}},
			Influences: [][]gltf.Influence{{
				{Weights: [4]float32{1}}, {Joints: [4]uint16{0, 1}, Weights: [4]float32{0.5, 0.5}}, {Joints: [4]uint16{1}, Weights: [4]float32{1}},
			}},
		}}}},
	}
}

func wantNear(t *testing.T, what string, got, want []float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) < 1e-6) {
			t.Errorf("%s is %v, want %v", what, got, want)
			return
		}
	}
}

func TestPlace(t *testing.T) {
	m := bentArm()
	pose := m.RestPose()
	pose[0].Rotation = gltf.Turn([3]float64{0, 0, 1}, 90)
	pose[1].Translation[2] = 7
	world := m.World(pose)
	skinned := m.Place(2, world)[0]
	wantNear(t, "a vertex of the shoulder, which its own node does not move,", skinned[0][:], []float64{0, 1, 7})
	wantNear(t, "a vertex of both joints", skinned[1][:], []float64{1.5, 0.5, 7})
	wantNear(t, "a vertex of the elbow", skinned[2][:], []float64{1, 2, 7})
	wantNear(t, "a vertex without a skin", m.Place(3, world)[0][2][:], []float64{6, 5, 0})
}

func TestCompose(t *testing.T) {
	both := gltf.Rest
	both.Rotation = gltf.Compose(gltf.Turn([3]float64{1, 0, 0}, 90), gltf.Turn([3]float64{0, 0, 1}, 90))
	matrix := both.Matrix()
	got := matrix.Point([3]float64{1, 0, 0})
	wantNear(t, "X, turned about Z and then about X,", got[:], []float64{0, 0, 1})
}

func TestPoseAt(t *testing.T) {
	two := [][4]float32{{2}, {4}}
	for _, tt := range []struct {
		rule, interpolation string
		values              [][4]float32
		at, want            float64
	}{
		{"a line", "LINEAR", two, 1.5, 2.5},
		{"the first key holds before it", "LINEAR", two, 0, 2},
		{"the last holds after it", "LINEAR", two, 9, 4},
		{"a step waits", "STEP", two, 2.99, 2},
		{"a step owns its time", "STEP", two, 3, 4},
		{"a flat spline eases", "CUBICSPLINE", [][4]float32{{}, {2}, {}, {}, {4}, {}}, 1.5, 2.3125},
		{"tangents are by the second", "CUBICSPLINE", [][4]float32{{9}, {2}, {1}, {1}, {4}, {9}}, 1.5, 2.5},
		{"a spline ends on its value", "CUBICSPLINE", [][4]float32{{9}, {2}, {1}, {1}, {4}, {9}}, 5, 4},
	} {
		clip := &gltf.Animation{Channels: []gltf.Channel{{Path: "translation", Interpolation: tt.interpolation, Times: []float32{1, 3}, Values: tt.values}}}
		wantNear(t, tt.rule, bentArm().PoseAt(clip, tt.at)[0].Translation[:], []float64{tt.want})
	}
}

func TestARotationTakesTheShortWayAtAnEvenSpeed(t *testing.T) {
	about := [3]float64{0, 1, 0}
	end := gltf.Turn(about, 160)
	clip := &gltf.Animation{Channels: []gltf.Channel{{Path: "rotation", Interpolation: "LINEAR", Times: []float32{0, 1},
		Values: [][4]float32{{3: 1}, {0, float32(-end[1]), 0, float32(-end[3])}}}}}
	for _, at := range []float64{0.1, 0.3, 0.5, 0.85} {
		want := gltf.Turn(about, 160*at)
		wantNear(t, "the rotation", bentArm().PoseAt(clip, at)[0].Rotation[:], want[:])
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	m := bentArm()
	m.Extras = []byte(`{"by":"us"}`)
	m.Animations = []gltf.Animation{{Name: "flex", Extras: []byte(`{"a":1}`), Channels: []gltf.Channel{
		{Path: "rotation", Interpolation: "STEP", Times: []float32{0, 1}, Values: [][4]float32{{3: 1}, {1}}},
		{Node: 1, Path: "scale", Interpolation: "CUBICSPLINE", Times: []float32{0, 1}, Values: [][4]float32{{}, {1, 1, 1}, {}, {}, {2, 2, 2}, {}}},
	}}}
	if read, err := gltf.Decode(m.GLB()); err != nil || !reflect.DeepEqual(read, m) {
		t.Errorf("read %+v, %v\nwant %+v", read, err, m)
	}
}
