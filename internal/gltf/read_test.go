package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/pack"
)

// squareBytes has four positions, each followed by a number to skip; at 64 six indices; at 72 joints; at 88 weights;
// at 104 two times; at 112 two rotations; and at 128 one more position.
func squareBytes() []byte {
	var b bytes.Buffer
	for _, numbers := range []any{
		[]float32{0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0, 9}, []uint8{0, 1, 2, 1, 3, 2, 0, 0},
		bytes.Repeat([]byte{0, 1, 99, 99}, 4), bytes.Repeat([]byte{51, 204, 0, 0}, 4),
		[]float32{0, 0.5}, []int16{0, 0, 0, 32767, 0, -32768, 0, 0}, []float32{5, 6, 7},
	} {
		_ = binary.Write(&b, binary.LittleEndian, numbers) // a buffer takes anything
	}
	return b.Bytes()
}

// square returns a .gltf file in which each old text gives way to a new one.
func square(edits ...string) string {
	text := `{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"name": "body", "mesh": 0, "skin": 0}, {"name": "root", "children": [2]}, {"name": "tip", "translation": [0, 1, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1}]}],
"skins": [{"joints": [1, 2]}],
"animations": [{"name": "wave", "extras": {"a": 1}, "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}], "samplers": [{"input": 4, "output": 5}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
 {"bufferView": 1, "componentType": 5121, "count": 6.0, "type": "SCALAR"},
 {"bufferView": 1, "byteOffset": 8, "componentType": 5121, "count": 4, "type": "VEC4"},
 {"bufferView": 1, "byteOffset": 24, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
 {"bufferView": 1, "byteOffset": 40, "componentType": 5126, "count": 2, "type": "SCALAR"},
 {"bufferView": 1, "byteOffset": 48, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}],
"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 76}],
"buffers": [{"byteLength": 140, "uri": "DATA"}]}`
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			panic("the square has no " + edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return strings.Replace(text, "DATA", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(squareBytes()), 1)
}

func decoded(t testing.TB, text string) *gltf.Model {
	t.Helper()
	m, err := gltf.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const sparse = `"type": "VEC3", "sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 64}}`

func TestReadsWhatExportersWrite(t *testing.T) {
	part := func(m *gltf.Model) *gltf.Part { return &m.Meshes[0].Parts[0] }
	triangles := func(m *gltf.Model) any { return part(m).Triangles }
	positions := func(m *gltf.Model) any { return part(m).Positions }
	for _, tt := range []struct {
		rule, text string
		got        func(*gltf.Model) any
		want       string
	}{
		{"a stride skips", square(), positions, "[[0 0 0] [1 0 0] [0 1 0] [1 1 0]]"},
		{"indices", square(), triangles, "[[0 1 2] [1 3 2]]"},
		{"a strip keeps its winding", square(`"indices": 1`, `"mode": 5`), triangles, "[[0 1 2] [1 3 2]]"},
		{"a fan", square(`"indices": 1`, `"mode": 6`), triangles, "[[1 2 0] [2 3 0]]"},
		{"lines are no surface", square(`"indices": 1`, `"mode": 1`), func(m *gltf.Model) any { return len(m.Meshes[0].Parts) }, "0"},
		{"sparse", square(`"type": "VEC3"`, sparse), positions, "[[0 0 0] [1 0 0] [0 1 0] [5 6 7]]"},
		{"sparse over nothing", square(`"type": "VEC3"`, sparse, `{"bufferView": 0,`, "{"), positions, "[[0 0 0] [0 0 0] [0 0 0] [5 6 7]]"},
		{"weights in bytes, and litter in unused slots", square(), func(m *gltf.Model) any { return part(m).Influences[0][3] }, "{[0 1 0 0] [0.2 0.8 0 0]}"},
		{"rotations in shorts", square(), func(m *gltf.Model) any { return m.Animations[0].Channels }, "[{2 rotation LINEAR [0 0.5] [[0 0 0 1] [0 -1 0 0]]}]"},
		{"no scene shows every root", square(`"scene": 0, "scenes": [{"nodes": [0, 1]}],`, ""), func(m *gltf.Model) any { return m.Roots }, "[0 1]"},
		{"a file that was edited by hand", "\uFEFF// mine\r\n" + square(`{"a": 1}`, `{"a": 1, /* one */}`), func(m *gltf.Model) any { return string(m.Animations[0].Extras) }, `{"a":1}`},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			if got := fmt.Sprint(tt.got(decoded(t, tt.text))); got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestAMatrixNodeKeepsItsMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		from := gltf.Transform{Translation: [3]float64{1, 2, 3}, Rotation: gltf.Rest.Rotation}
		for axis := range 3 {
			var about [3]float64
			about[axis] = 1
			from.Rotation, from.Scale[axis] = gltf.Compose(from.Rotation, gltf.Turn(about, float64(45*random.IntN(8)))), []float64{-2, 0.01, 1, 3}[random.IntN(4)]
		}
		want := from.Matrix()
		got := decoded(t, square(`"translation": [0, 1, 0]`, `"matrix": `+strings.ReplaceAll(fmt.Sprint(want), " ", ","))).Nodes[2].Matrix()
		for i := range got {
			if math.Abs(got[i]-want[i]) > 1e-9 {
				t.Fatalf("%v became %v", want, got)
			}
		}
	}
}

func TestDamageIsADiagnostic(t *testing.T) {
	glb := string(decoded(t, square()).GLB())
	many := strings.Repeat(`{"attributes": {"POSITION": 0}, "mode": 5},`, 20)
	for want, text := range map[string]string{
		"the file is empty":       "",
		"neither GLB nor":         "\x89PNG",
		"Git LFS":                 "version https://git-lfs.github.com/spec/v1\n",
		"it has 100 of its":       glb[:100],
		"GLB 1":                   "glTF\x01" + glb[5:],
		"chunk 0 runs past":       glb[:15] + "\x7f" + glb[16:],
		"its JSON is damaged":     glb[:20] + "]" + glb[21:],
		"no asset.version":        "{}",
		`glTF "1.0"`:              square(`"2.0"`, `"1.0"`),
		"Draco":                   square(`"scene": 0`, `"extensionsRequired": ["KHR_texture_transform", "KHR_draco_mesh_compression"]`),
		"meshopt":                 square(`"scene": 0`, `"extensionsRequired": ["EXT_meshopt_compression"]`),
		`extension "ACME_voxels"`: square(`"scene": 0`, `"extensionsRequired": ["ACME_voxels"]`),
		"GPU instances":           square(`"skin": 0`, `"extensions": {"EXT_mesh_gpu_instancing": {}}`),
		`model:2:36: error: node 0 ("body"): mesh is 7, and the list of meshes has 1`: square(`"mesh": 0`, `"mesh": 7`),
		"whole number":                square(`"mesh": 0`, `"mesh": -1`),
		"their own ancestors":         square(`"translation": [0, 1, 0]`, `"children": [1]`),
		"a child twice":               square(`[2]}`, `[2, 2]}`),
		"is listed twice":             square(`[0, 1]}`, `[0, 0]}`),
		"must be 3 numbers":           square(`[0, 1, 0]`, `[0, 1]`),
		"rotation is all zeros":       square(`"translation": [0, 1, 0]`, `"rotation": [0, 0, 0, 0]`),
		"5 elements run past":         square(`"count": 4`, `"count": 5`),
		"past the end of its buffer":  square(`"byteLength": 76`, `"byteLength": 77`),
		"140 of its 141 bytes":        square(`140`, `141`),
		"stride of 4":                 square(`"byteStride": 16`, `"byteStride": 4`),
		"not base64":                  square(`DATA`, `data:;base64,!`),
		"has vertex 99":               square(`"count": 6.0`, `"count": 12`),
		"do not make whole triangles": square(`"count": 6.0`, `"count": 5`),
		"POSITION has 3":              square(`"count": 4`, `"count": 3`),
		"weighted to joint 1":         square(`[1, 2]`, `[1]`),
		"is NaN":                      square(`"byteOffset": 40`, `"byteOffset": 52`),
		"order of their times":        square(`"byteOffset": 40`, `"byteOffset": 44`),
		"2 values for 2 keys":         square(`"input": 4`, `"interpolation": "CUBICSPLINE", "input": 4`),
		"replaces element 99":         square(`"type": "VEC3"`, strings.Replace(sparse, `"byteOffset": 4`, `"byteOffset": 10`, 1)),
		"limit of 16000000 numbers":   square(`"bufferView": 0, "componentType": 5126, "count": 4`, `"componentType": 5126, "count": 2000000000`),
		"16000000 numbers":            square(`"bufferView": 0, "componentType": 5126, "count": 4`, `"componentType": 5126, "count": 1000000`, `"primitives": [`, `"primitives": [`+many),
		"values in its JSON":          square(`"scene": 0`, `"extras": [`+strings.Repeat("0,", 1_000_000)+`0]`),
	} {
		t.Run(want, func(t *testing.T) {
			_, err := gltf.Decode([]byte(text))
			faults, _ := errors.AsType[diag.Failure](err)
			var shown strings.Builder
			if _ = diag.WriteText(&shown, faults, false); !strings.Contains(shown.String(), want) {
				t.Errorf("got %.300s", &shown)
			}
		})
	}
}

func TestLoadStaysInThePack(t *testing.T) {
	top := t.TempDir()
	write := func(name string, data []byte) {
		name = filepath.Join(top, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"out.bin", "pack/Art/My Data.bin", "pack/Art/100%.bin", "pack/Shared/in.bin", "pack/Art/skin.png"} {
		write(name, squareBytes())
	}
	for link, to := range map[string]string{"leak.bin": "../../out.bin", "up": "../..", "kept.bin": "../Shared/in.bin", "leak.gltf": "../../out.gltf"} {
		if err := os.Symlink(to, filepath.Join(top, "pack/Art", link)); err != nil {
			t.Skip(err)
		}
	}
	write("out.gltf", []byte(square()))
	p, err := pack.Open(filepath.Join(top, "pack"))
	if err != nil {
		t.Fatal(err)
	}
	for uri, want := range map[string]string{
		"my%20data.bin": "", "100%.bin": "", `..\\Shared\\in.bin`: "", "kept.bin": "",
		"../../out.bin": "lies outside", "..%2F..%2Fout.bin": "lies outside", filepath.ToSlash(filepath.Join(top, "out.bin")): "lies outside",
		"file:out.bin": "lies outside", "leak.bin": "leads out of", "up/out.bin": "no such file", "none.bin": "no such file", "": "it is a folder",
	} {
		write("pack/Art/m.gltf", []byte(square("DATA", uri, `"scene": 0`, `"images": [{"uri": "skin.png"}, {"uri": "../../out.bin"}]`)))
		file, _ := p.File("Art/m.gltf")
		if _, uses, err := gltf.Load(file); want == "" && (err != nil || len(uses) != 2) || want != "" && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: uses %d files, with error %v; want %q", uri, len(uses), err, want)
		}
	}
	file, _ := p.File("Art/leak.gltf")
	if _, _, err := gltf.Load(file); !strings.Contains(fmt.Sprint(err), "leads out of") {
		t.Errorf("a model that is a link out of the pack: %v", err)
	}
	write("pack/Art/m.gltf", []byte(square("DATA", "../Shared/in.bin")))
	if _, _, err := gltf.Load(pack.Loose(filepath.Join(top, "pack/Art/m.gltf"))); !strings.Contains(fmt.Sprint(err), "lies outside") {
		t.Errorf("a model by itself left its folder: %v", err)
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	m := decoded(t, square())
	if again := decoded(t, string(m.GLB())); !reflect.DeepEqual(again.Meshes, m.Meshes) || !reflect.DeepEqual(again.Nodes, m.Nodes) || again.Animations[0].Seconds() != 0.5 {
		t.Errorf("%+v became %+v", m, again)
	}
}

// FuzzDecode holds that whatever is read can be posed.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(square()))
	f.Add([]byte(square(`"type": "VEC3"`, sparse, `"indices": 1`, `"mode": 5`, `"translation": [0, 1, 0]`, `"matrix": [1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]`)))
	f.Add(decoded(f, square()).GLB())
	f.Fuzz(readAndPose)
}

// A fuzzer seldom finds the one index that matters, so each value gets each sort of slip.
func TestNoValueCanUpsetTheReader(t *testing.T) {
	text := square(`"type": "VEC3"`, sparse)
	for _, value := range []string{`\b\d+\b`, `"\w+"`, `\[[^][]*\]`, `\{[^{}]*\}`} {
		for _, at := range regexp.MustCompile(value).FindAllStringIndex(text, -1) {
			for _, slip := range []string{"0", "1", "2", "5", "-1", "2147483647", "1e300", "null", "[]", "{}", `"x"`} {
				readAndPose(t, []byte(text[:at[0]]+slip+text[at[1]:]))
			}
		}
	}
}

func readAndPose(t *testing.T, data []byte) {
	m, err := gltf.Decode(data)
	if _, ok := errors.AsType[diag.Failure](err); ok {
		return
	} else if err != nil {
		t.Fatalf("%v is no diagnostic", err)
	}
	for i := range m.Animations {
		world := m.World(m.PoseAt(&m.Animations[i], 0.25))
		for _, node := range m.Under(m.Roots...) {
			for part, placed := range m.Place(node, world) {
				for _, corners := range m.Meshes[m.Nodes[node].Mesh].Parts[part].Triangles {
					if int(max(corners[0], corners[1], corners[2])) >= len(placed) {
						t.Fatalf("a triangle has the corners %v of %d", corners, len(placed))
					}
				}
			}
		}
	}
}
