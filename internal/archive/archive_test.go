package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
)

type inner struct {
	on    bool
	small int8
	At    [2]float32
}

type sample struct {
	Count   int
	text    string
	inner   inner
	list    []inner
	words   []uint32
	lists   [][]string
	some    *inner
	none    *inner
	renamed float64 `archive:"height"`
	left    func()  `archive:"-"`
}

func newSample() *sample {
	return &sample{Count: -5, text: "höhe", inner: inner{true, -3, [2]float32{1.5, -2}}, list: []inner{{small: 1}, {on: true}},
		words: slices.Repeat([]uint32{7, math.MaxUint32}, flushAt/4), lists: [][]string{{"a", ""}, nil}, some: &inner{small: 9}, none: nil, renamed: math.Inf(1)}
}

func written(t testing.TB, values ...any) []byte {
	var file bytes.Buffer
	w := NewWriter(&file, Save)
	for i, v := range values {
		if err := w.Write("test", int64(i), v); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func read(file []byte, into any) error {
	r, err := Open(bytes.NewReader(file), int64(len(file)), Save)
	if err != nil {
		return err
	} else if r.Flaw != nil {
		return r.Flaw
	}
	_, err = r.Find("test", into)
	return err
}

func TestAValueComesBackAsItWas(t *testing.T) {
	var got sample
	if err := read(written(t, newSample()), &got); err != nil || !reflect.DeepEqual(&got, newSample()) || got.left != nil {
		t.Errorf("got %+v, %v", got.inner, err)
	}
}

func TestALaterTypeReadsAnEarlierValue(t *testing.T) {
	file := written(t, &struct {
		kept, moved int16
		height      float32
		row         [2]uint8
	}{-7, 3, 1.5, [2]uint8{1, 2}})
	var later struct {
		added  string
		Moved  int16
		kept   int64
		raised float64 `archive:"height"`
		row    [3]uint16
	}
	if err := read(file, &later); err != nil || later.kept != -7 || later.Moved != 3 || later.raised != 1.5 || later.row != [3]uint16{1, 2} || later.added != "" {
		t.Errorf("got %+v, %v", later, err)
	}
	for why, into := range map[string]any{
		"does not know": &struct{ kept int16 }{},
		"another kind":  &struct{ kept string }{},
	} {
		if err := read(file, into); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

func TestEveryCutAndEveryFlippedBitIsRefused(t *testing.T) {
	file := written(t, newSample())
	for size := range file {
		if err := read(file[:size], new(sample)); !errors.Is(err, ErrCut) {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
	for i := range file {
		spoiled := slices.Clone(file)
		spoiled[i] ^= 1 << (i % 8)
		if err := read(spoiled, new(sample)); !errors.Is(err, ErrDamaged) && (i >= 8 || !errors.Is(err, ErrForeign)) {
			t.Fatalf("byte %d: %v", i, err)
		}
	}
	newer := sealed(binary.LittleEndian.AppendUint32([]byte(Save.Signature), Format+1))
	for want, file := range map[string][]byte{
		"it is from a newer release: it has format 2, and this one reads up to 1": append(newer, file[leadSize:]...),
		"it is not a save, but a recording":                                       []byte(Recording.Signature + "...."),
		"it is not a Throng save":                                                 []byte(`{"Duration": 5}`),
		"it is damaged: there are bytes after its end":                            append(slices.Clone(file), 0),
	} {
		if err := read(file, new(sample)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func decodeAs(data []byte, stored *shape, pointer any) error {
	get, err := getterOf(stored, shapeOf(reflect.TypeOf(pointer).Elem()), "the part")
	if err != nil {
		return err
	}
	return decode(data, get, pointer)
}

func TestAListCannotAskForMoreThanItsBytesExplain(t *testing.T) {
	var into []struct{ large [1 << 20]byte }
	stored := &shape{Kind: kindList, Of: []*shape{{Kind: kindRecord}}}
	if err := decodeAs(append(binary.AppendUvarint(nil, 9000), make([]byte, 9000)...), stored, &into); err == nil || into != nil {
		t.Errorf("got %d, %v", len(into), err)
	}
}

func FuzzRead(f *testing.F) {
	small := newSample()
	small.words = small.words[:4]
	var value bytes.Buffer
	_, _ = encode(&value, small)
	f.Add(written(f, small))
	f.Add(value.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = read(data, new(sample))
		// Past the checksums: whatever reads must be written as the same value again.
		var first, second sample
		if decodeAs(data, shapeOf(reflect.TypeFor[sample]()), &first) == nil && (read(written(t, &first), &second) != nil || Digest(&first) != Digest(&second)) {
			t.Error("the value changed")
		}
	})
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func writing(text string, then func() error) func(io.Writer) error {
	return func(to io.Writer) error {
		_, err := io.WriteString(to, text)
		return errors.Join(err, then())
	}
}

func TestAFullDiskLeavesTheEarlierFileWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "world.save")
	if err := Replace(path, writing("earlier", func() error { return nil })); err != nil {
		t.Fatal(err)
	}
	if err := Replace(path, writing("lat", func() error { return syscall.ENOSPC })); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
	holds(t, path, "earlier")
}

func TestAKillLeavesTheEarlierFileWhole(t *testing.T) {
	if path := os.Getenv("DIE_SAVING"); path != "" {
		_ = Replace(path, writing("lat", func() error {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}))
	}
	path := filepath.Join(t.TempDir(), "world.save")
	if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
		t.Fatal(err)
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "DIE_SAVING="+path)
	if child.Run() == nil {
		t.Fatal("the child lived")
	}
	if drafts, _ := filepath.Glob(path + ".*.tmp"); len(drafts) != 1 {
		t.Fatal("the child did not die while it wrote")
	}
	holds(t, path, "earlier")
}
