package clip

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func valley(t *testing.T) *content.Content {
	return testkit.Open(t, testkit.Files{"Maps/Flat.json": "{}"}, content.Source{Place: "valley", Files: packs.Valley()})
}

func plan(t *testing.T, text string, o Options) (*Clip, error) {
	t.Helper()
	s, err := scenario.Parse(valley(t), "Test", text)
	if err != nil {
		t.Fatal(err)
	}
	return OfScenario(t.Context(), s, o)
}

func mustPlan(t *testing.T, text string, o Options) *Clip {
	t.Helper()
	c, err := plan(t, text, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func write(t *testing.T, c *Clip) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := c.Write(t.Context(), &file, MinSize, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// replay calls see with each frame of a file as a viewer shows it, and returns the hundredths of a second that it lasts.
func replay(t *testing.T, file []byte, see func(int, *image.RGBA)) (lasts int) {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for i, part := range g.Image {
		var colours [256]color.RGBA
		for j, c := range part.Palette {
			colours[j] = color.RGBAModel.Convert(c).(color.RGBA)
		}
		for j, index := range part.Pix {
			if c := colours[index]; c.A != 0 {
				screen.SetRGBA(part.Rect.Min.X+j%part.Stride, part.Rect.Min.Y+j/part.Stride, c)
			}
		}
		see(i, screen)
		lasts += g.Delay[i]
	}
	return lasts
}

var testStage = newPainter(new(Clip), MinSize).stage

func count(picture *image.RGBA, holds func(color.RGBA) bool) (n int) {
	for y := testStage.Min.Y; y < testStage.Max.Y; y++ {
		for x := range testStage.Max.X {
			if holds(picture.RGBAAt(x, y)) {
				n++
			}
		}
	}
	return n
}

func is(want color.RGBA) func(color.RGBA) bool { return func(c color.RGBA) bool { return c == want } }

func TestAFileShowsEveryPictureAndStoresOnlyChanges(t *testing.T) {
	palette, size, dice := color.Palette{ink, white, danger, gold}, image.Pt(300, 200), rand.New(rand.NewPCG(1, 2))
	var file bytes.Buffer
	var want [][]byte
	e, picture := newEncoder(&file, size, palette), image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		picture.Set(i%size.X, i/size.X, palette[dice.IntN(4)])
	}
	first := 0
	for i := range 40 {
		if i%5 != 4 { // some are like the one before
			at := image.Pt(dice.IntN(size.X), dice.IntN(size.Y))
			draw.Draw(picture, image.Rectangle{at, at.Add(image.Pt(9, 9))}, image.NewUniform(palette[i%4]), image.Point{}, draw.Src)
		}
		if err := e.add(picture, 7); err != nil {
			t.Fatal(err)
		}
		if want = append(want, slices.Clone(picture.Pix)); i == 0 {
			first = file.Len()
		}
	}
	if err := e.close(); err != nil || file.Len()-first > first/4 {
		t.Errorf("the first frame takes %d bytes, and 39 small changes %d: %v", first, file.Len()-first, err)
	}
	if lasts := replay(t, file.Bytes(), func(i int, got *image.RGBA) {
		if !bytes.Equal(got.Pix, want[i]) {
			t.Errorf("frame %d differs", i)
		}
	}); lasts != 280 {
		t.Errorf("it lasts %d hundredths", lasts)
	}
}

func TestPace(t *testing.T) {
	for _, tt := range []struct {
		rule     string
		duration int
		o        Options
		want     string
	}{
		{"it plays as it happens", 4, Options{}, "60 frames from tick 0, 4.0 s of 4.0, 0 notes"},
		{"a part", 60, Options{At: 10, For: 2}, "30 frames from tick 300, 2.0 s of 2.0, 0 notes"},
		{"it ends with the scenario", 12, Options{At: 10, Speed: 2}, "15 frames from tick 300, 1.0 s of 2.0, 0 notes"},
		{"slow motion holds each tick", 1, Options{Speed: 0.25}, "30 frames from tick 0, 4.0 s of 1.0, 0 notes"},
		{"a minute just fits", 60, Options{}, "900 frames from tick 0, 60.0 s of 60.0, 0 notes"},
		{"more is sped up, with a note", 600, Options{Speed: 2}, "900 frames from tick 0, 60.0 s of 600.0, 1 notes"},
		{"however fast, it shows no more than there is", 3, Options{Speed: MaxSpeed}, "1 frames from tick 0, 0.1 s of 3.0, 0 notes"},
	} {
		c := mustPlan(t, fmt.Sprintf(`{"Duration": %d, "Players": [{"Name": "ada"}]}`, tt.duration), tt.o)
		if got := fmt.Sprintf("%d frames from tick %d, %.1f s of %.1f, %d notes", c.Frames(), c.frames[0].tick, c.Seconds(), c.Simulated(), len(c.Notes)); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.rule, got, tt.want)
		}
	}
}

// Two fights, far apart, one after the other.
const twoFights = `{"Duration": 12,
	"NPCs": [{"Name": "east", "Monster": "clover_snail", "At": [500, 0, 0]}, {"Name": "west", "Monster": "clover_snail", "At": [-500, 0, 0]},
		{"Name": "sheep", "Role": "Sheep", "At": [0, 0, 300], "Count": 30, "Spread": 10}],
	"Players": [{"Name": "ada", "At": [502, 0, 0]}, {"Name": "bo", "At": [-502, 0, 0]}],
	"Script": [{"Second": 0, "Who": "ada", "Do": "Hit", "Target": "east", "Damage": 1}, {"Second": 2, "Who": "ada", "Do": "Hit", "Target": "east", "Damage": 1000},
		{"Second": 8, "Who": "bo", "Do": "Hit", "Target": "west", "Damage": 1}, {"Second": 10, "Who": "bo", "Do": "Hit", "Target": "west", "Damage": 1000}]}`

func TestTheCameraGoesToWhatHappensAndKeepsStill(t *testing.T) {
	views := mustPlan(t, twoFights, Options{}).aim(testStage)
	for second, x := range map[int]float64{1: 500, 2: 500, 8: -500, 10: -500} {
		if a := views[second*FrameRate+1].area(testStage); !a.Near(geom.Vec3{X: x}, 0) || a.Max.X-a.Min.X > 50 {
			t.Errorf("at second %d it shows %v, and the fight is at x = %v", second, a, x)
		}
	}
	if moves := len(slices.Compact(views)); moves > 3 {
		t.Errorf("it has %d views", moves)
	}
}

func TestFollow(t *testing.T) {
	c := mustPlan(t, `{"Duration": 20, "NPCs": [{"Name": "boar", "Monster": "orchard_boar", "At": [0, 0, -300]}],
		"Players": [{"Name": "Ada"}, {"Name": "bait", "At": [2, 0, -300]}],
		"Script": [{"Second": 1, "Who": "Ada", "Do": "Move", "To": [90, 0, 20], "Speed": 6}, {"Second": 12, "Who": "Ada", "Do": "Teleport", "To": [9000, 0, 0]}]}`, Options{Follow: "ada"})
	views := c.aim(testStage)
	if err := c.watch(t.Context(), func(int) scene.Area { return scene.Everywhere }, func(i int, w *engine.World, _ *scene.Scene) error {
		if a, at := views[i].area(testStage), w.Body(w.Called("Ada")).Pos; !a.Near(at, 0) || a.Max.X-a.Min.X > 70 {
			t.Errorf("frame %d shows %v, and she is at %v", i, a, at)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	if _, err := plan(t, twoFights, Options{Follow: "shep", For: 1}); !errors.Is(err, ErrNothingToShow) || !strings.Contains(err.Error(), `did you mean "sheep"`) {
		t.Errorf("following nobody: %v", err)
	}
}

func TestTheSameCallGivesTheSameBytes(t *testing.T) {
	o := Options{Follow: "sheep", For: 3}
	first := write(t, mustPlan(t, twoFights, o))
	if !bytes.Equal(first, write(t, mustPlan(t, twoFights, o))) {
		t.Error("two clips differ")
	}
	if o.Seed = new(uint64(2)); bytes.Equal(first, write(t, mustPlan(t, twoFights, o))) {
		t.Error("the seed changes nothing")
	}
}

func TestNightIsDark(t *testing.T) {
	c := mustPlan(t, `{"Duration": 1, "Script": [{"Second": 0.5, "Do": "SetTime", "To": "23:00"}]}`, Options{})
	var bright []int
	replay(t, write(t, c), func(_ int, picture *image.RGBA) {
		bright = append(bright, count(picture, func(c color.RGBA) bool { return c.G > 150 }))
	})
	if all := testStage.Dx() * testStage.Dy(); bright[0] < all*9/10 || bright[len(bright)-1] > all/10 {
		t.Errorf("of %d pixels, these are bright: %v", all, bright)
	}
}

func TestAThrongIsDrawn(t *testing.T) {
	c := mustPlan(t, `{"Duration": 0.2, "NPCs": [{"Role": "Sheep", "Count": 2000, "Spread": 30}]}`, Options{})
	replay(t, write(t, c), func(i int, picture *image.RGBA) {
		if got := count(picture, is(c.species[0].coat)); got < 2000 {
			t.Errorf("frame %d has %d pixels of sheep", i, got)
		}
	})
}

func TestAMarkerAndASpokenLineAreDrawn(t *testing.T) {
	c := mustPlan(t, `{"Map": "Valley", "Time": "10:00", "Duration": 2, "NPCs": [{"Schedule": "npc.maud"}], "Players": [{"Name": "ada", "At": [29.5, 0, 79.5]}],
		"Script": [{"Second": 1, "Who": "ada", "Do": "Interact", "Target": "maud"}]}`, Options{})
	replay(t, write(t, c), func(i int, picture *image.RGBA) {
		if marker, bubble := count(picture, is(jade)), count(picture, is(white)); marker < 30 || bubble > 1500 != (i > FrameRate) {
			t.Errorf("frame %d has %d pixels of jade, and %d of white", i, marker, bubble)
		}
	})
}

func TestItStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := mustPlan(t, twoFights, Options{}).Write(ctx, io.Discard, MinSize, func(done, _ int64) {
		if cancel(); done > 1 {
			t.Error("it went on")
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
