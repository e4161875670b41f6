package engine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
)

func load(c *content.Content, file []byte) (*engine.World, error) {
	save, err := engine.OpenSave(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	w, _, err := engine.LoadSave(c, save, 2)
	return w, err
}

func TestABusyWorldThatIsSavedGoesOnAlike(t *testing.T) {
	eachCast(t, func(t *testing.T, newWorld func(world.Config) *engine.World) {
		w := newWorld(world.Config{Seed: 5, WakeRadius: 70, DetailRadius: 25})
		for _, ticks := range []int{0, 47, 101} {
			play(t, w, ticks)
			spawn(t, w, w.Met()[0].Name, "", w.Body(world.ID{Generation: 1}).Home) // so that an event is waiting
			var file bytes.Buffer
			if err := w.Save(&file, nil); err != nil {
				t.Fatal(err)
			}
			loaded, err := load(w.Content, file.Bytes())
			if err != nil {
				t.Fatal(err)
			}
			if play(t, loaded, 60) != play(t, w, 60) {
				t.Fatalf("a world saved at tick %d went another way", w.Tick()-60)
			}
		}
	})
}

// forger changes the bytes of a save's world, and makes the checksums right again.
type forger struct {
	content              *content.Content
	before, world, after []byte
	packer               *zstd.Encoder
}

func newForger(t testing.TB) *forger {
	folder := filepath.Join("..", "..", "testdata", "format1")
	file, readErr := os.ReadFile(filepath.Join(folder, "noon.save"))
	c, openErr := content.Open(content.Options{Packs: []content.Source{{Place: filepath.Join(folder, "pack")}}})
	packer, packErr := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16))
	unpacker, unpackErr := zstd.NewReader(nil)
	if err := errors.Join(readErr, openErr, packErr, unpackErr); err != nil {
		t.Fatal(err)
	}
	for at := 16; ; {
		end := at + 36 + int(binary.LittleEndian.Uint64(file[at+12:]))
		if archive.Name(file[at:at+4]) == engine.WorldPart {
			unpacked, err := unpacker.DecodeAll(file[at+36:end], nil)
			if err != nil {
				t.Fatal(err)
			}
			return &forger{c, file[: at+12 : at+12], unpacked, file[end:], packer}
		}
		at = end
	}
}

// try takes four bytes for each change: where, and what to put there. It reports whether the world loaded.
func (f *forger) try(changes []byte) bool {
	forged := bytes.Clone(f.world)
	for ; len(changes) >= 4; changes = changes[4:] {
		forged[int(binary.LittleEndian.Uint32(changes)&(1<<24-1))%len(forged)] = changes[3]
	}
	packed, table := f.packer.EncodeAll(forged, nil), crc32.MakeTable(crc32.Castagnoli)
	file := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(f.before, uint64(len(packed))), uint64(len(forged)))
	file = binary.LittleEndian.AppendUint32(file, crc32.Checksum(packed, table))
	file = binary.LittleEndian.AppendUint32(file, crc32.Checksum(file[len(file)-32:], table))
	w, err := load(f.content, append(append(file, packed...), f.after...))
	if err != nil {
		return false
	}
	for range 35 {
		for _, e := range w.Step() {
			engine.AppendJSON(nil, &e)
		}
	}
	for b := range w.Bodies {
		w.StateOf(b)
	}
	return w.Hash() != ""
}

// FuzzForgedSave wants a refusal or a world that runs, and never a panic or a tick without end.
func FuzzForgedSave(f *testing.F) {
	forge := newForger(f)
	f.Add([]byte{})
	f.Add([]byte{200, 1, 0, 255, 90, 20, 0, 127})
	f.Fuzz(func(_ *testing.T, changes []byte) { forge.try(changes) })
}

func TestAForgedSaveIsRefusedOrRuns(t *testing.T) {
	forge, dice, loaded := newForger(t), rng.New(1, 1), 0
	const tries = 300
	for range tries {
		// The terrain, which comes last and is most of the bytes, gets less than its share.
		at := uint32(dice.Intn(len(forge.world) / (1 + 3*dice.Intn(2))))
		if forge.try(binary.LittleEndian.AppendUint32(nil, at|uint32([]int{1, 3, 127, 255}[dice.Intn(4)])<<24)) {
			loaded++
		}
	}
	if !forge.try(nil) || loaded < tries/10 || loaded > tries*9/10 {
		t.Errorf("%d of %d loaded", loaded, tries)
	}
}
