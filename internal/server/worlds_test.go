package server_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/throng/throng"
	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func TestWorldsAreCreatedListedAndDeleted(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{MaxWorlds: 2}), t.Context()
	create := &api.CreateWorldRequest{World: "Vale", RequestId: "one", Stepped: true, Config: &api.WorldConfig{TickRate: 20}}
	must(n.CreateWorld(ctx, create))
	n.feed("VALE", herd)
	if w := must(n.CreateWorld(ctx, create)).GetWorld(); w.GetName() != "vale" || w.GetNpcs() != 20 || w.GetTickRate() != 20 || w.GetNode() != "here" {
		t.Errorf("a retry gives %v", w)
	}
	wantReason(t, errOf(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "vale"})), wire.WorldExists)
	wantReason(t, errOf(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "a.b"})), wire.Invalid)
	wantReason(t, errOf(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "x", Config: &api.WorldConfig{Map: "Moon"}})), wire.NoContent)
	wantReason(t, errOf(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "x", Config: &api.WorldConfig{TickRate: -1}})), wire.Invalid)
	n.create("cave", false, nil)
	wantReason(t, errOf(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "third"})), wire.TooMany)
	wantReason(t, errOf(n.Step(ctx, &api.StepRequest{World: "cave"})), wire.NotStepped)
	if list := must(n.ListWorlds(ctx, &api.ListWorldsRequest{})).GetWorlds(); len(list) != 2 || list[0].GetName() != "cave" || list[1].GetNpcs() != 20 {
		t.Errorf("the list is %v", list)
	}

	frames := must(n.Watch(ctx, &api.WatchRequest{World: "vale"}))
	frames.Receive()
	must(n.DeleteWorld(ctx, &api.DeleteWorldRequest{World: "vale"}))
	frames.Receive()
	wantReason(t, frames.Err(), wire.NoWorld)
	wantReason(t, errOf(n.GetWorld(ctx, &api.GetWorldRequest{World: "vale"})), wire.NoWorld)
	if w := must(n.CreateWorld(ctx, create)).GetWorld(); w.GetNpcs() != 0 {
		t.Errorf("a new world with the name is %v", w)
	}
}

func TestARetryIsAnsweredAsTheFirstTime(t *testing.T) {
	t.Parallel()
	folder, ctx := t.TempDir(), t.Context()
	n := start(t, folder, server.Options{})
	must(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "vale", RequestId: "c", Stepped: true}))
	wantReason(t, errOf(n.CreateWorld(ctx, &api.CreateWorldRequest{World: "vale", RequestId: "c"})), wire.IDReused)
	feed := &api.FeedRequest{World: "vale", RequestId: "a", Inputs: inputs(herd, `{"remove": {"who": 9}}`, raid)}
	step := &api.StepRequest{World: "vale", RequestId: "b", Ticks: 90, Whole: true, Inputs: inputs(`{"addPlayer": {}}`)}
	fed, stepped := must(n.Feed(ctx, feed)), must(n.Step(ctx, step))
	if f := fed.GetFailures(); len(f) != 1 || f[0].GetInput() != 1 || f[0].GetReason() != wire.NoBody || fed.GetSpawned()[1].GetInput() != 2 {
		t.Errorf("the answer is %v", fed)
	}
	n.step("vale", 10)
	hash := n.get("vale").GetHash()
	for _, when := range []string{"at once", "after a restart"} {
		if !proto.Equal(must(n.Feed(ctx, feed)), fed) || !proto.Equal(must(n.Step(ctx, step)), stepped) || n.get("vale").GetHash() != hash {
			t.Errorf("a retry %s is answered otherwise, or changes the world", when)
		}
		wantReason(t, errOf(n.Feed(ctx, &api.FeedRequest{World: "vale", RequestId: "a", Inputs: inputs(herd)})), wire.IDReused)
		n.stop()
		n = start(t, folder, server.Options{})
	}
}

func TestASnapshotIsASaveAndLoadsAsAWorld(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{}), t.Context()
	n.create("vale", true, &api.WorldConfig{Map: "Valley"})
	n.feed("vale", herd, raid, `{"openAreas": {"areas": ["*"]}}`)
	n.step("vale", 50)
	var save []byte
	for pieces := must(n.SnapshotWorld(ctx, &api.SnapshotWorldRequest{World: "vale"})); pieces.Receive(); {
		save = append(save, pieces.Msg().GetSave()...)
	}
	load := func(name string, save []byte) (*api.LoadWorldResponse, error) {
		stream := must(n.LoadWorld(ctx))
		for piece := range slices.Chunk(save, 1000) {
			must(0, stream.Send(&api.LoadWorldRequest{World: name, Stepped: true, Save: piece}))
		}
		return stream.CloseAndReceive()
	}
	must(load("twin", save))
	wantReason(t, errOf(load("half", save[:len(save)/2])), wire.Invalid)
	c := must((&throng.Loader{Packs: []string{"valley"}, Files: map[string]fs.FS{"valley": packs.Valley()}}).Load())
	embedded, changes, err := c.LoadWorld(bytes.NewReader(save), throng.LoadOptions{})
	if err != nil || len(changes.Files) > 0 {
		t.Fatal(changes, err)
	}
	for range 60 {
		embedded.Step()
	}
	n.step("vale", 60)
	if n.step("twin", 60); n.get("vale").GetHash() != embedded.Hash() || n.get("twin").GetHash() != embedded.Hash() {
		t.Error("the three worlds have parted")
	}
}

func crier(word string) string {
	return testkit.Role(fmt.Sprintf(`"Instructions": [{"Actions": [{"Type": "Log", "Message": %q}]}]`, word))
}

func cries(f *api.Frame) (words string) {
	for _, e := range f.GetEvents() {
		words += e.GetFields().GetFields()["message"].GetStringValue()
	}
	return words
}

func TestAWorldKeepsItsPacksUntilItIsReloaded(t *testing.T) {
	t.Parallel()
	folder, ctx, files := t.TempDir(), t.Context(), testkit.Files{"Crier": crier("a")}
	n := start(t, folder, server.Options{Open: opening(files)})
	n.create("town", true, nil)
	n.feed("town", `{"spawn": {"role": "Crier"}}`)
	n.step("town", 5)
	n.stop()
	files["Crier"] = crier("b")
	n = start(t, folder, server.Options{Open: opening(files)})
	said := cries(n.step("town", 2))

	files["Crier"] = `{"Type": "Generic", "Helth": 1}`
	err := errOf(n.ReloadWorld(ctx, &api.ReloadWorldRequest{World: "town"}))
	if wantReason(t, err, wire.BadContent); !strings.Contains(err.Error(), "Crier.json:1") {
		t.Error(err)
	}
	said += cries(n.step("town", 1))
	files["Crier"] = crier("c")
	reload := &api.ReloadWorldRequest{World: "town", RequestId: "r"}
	changes := must(n.ReloadWorld(ctx, reload)).GetChanges()
	if files["Crier"] = "{"; !proto.Equal(must(n.ReloadWorld(ctx, reload)).GetChanges(), changes) {
		t.Error("a retry reads the disk again")
	}
	if said += cries(n.step("town", 2)); said != "aaacc" || !slices.Equal(changes.GetFiles(), []string{"Server/NPC/Roles/Crier.json"}) {
		t.Errorf("it says %q, and the changes are %v", said, changes)
	}
	retold := ""
	for frames := must(n.Watch(ctx, &api.WatchRequest{World: "town", FromTick: new(int64(5))})); len(retold) < 5 && frames.Receive(); {
		retold += cries(frames.Msg().GetFrame())
	}
	if retold != said {
		t.Errorf("the past is retold as %q", retold)
	}
}

func folderSize(folder string) (size int64) {
	_ = filepath.WalkDir(folder, func(_ string, e fs.DirEntry, err error) error {
		if err == nil {
			if info, err := e.Info(); err == nil && !e.IsDir() {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}

func TestOldJournalIsTrimmed(t *testing.T) {
	t.Parallel()
	folder, ctx := t.TempDir(), t.Context()
	n := start(t, folder, server.Options{SnapshotEvery: time.Second, Keep: 2 * time.Second})
	n.create("vale", true, nil)
	// Each of these takes 1 MiB, and so more than one message.
	chunk := &api.PutBlocks{Size: &api.Cell{X: 128, Y: 64, Z: 128}, Palette: []*api.Block{{}}, Cells: make([]uint32, 1<<20)}
	for range 24 {
		must(n.Step(ctx, &api.StepRequest{World: "vale", Ticks: 30, Inputs: []*api.Input{{Input: &api.Input_PutBlocks{PutBlocks: chunk}}}}))
	}
	for tries := 0; n.get("vale").GetWorld().GetOldestTick() < 24*30 || folderSize(folder) > 12<<20; tries++ {
		if n.step("vale", 30); tries > 2000 {
			t.Fatalf("the journal takes %d bytes: %v", folderSize(folder), n.get("vale"))
		}
	}
	frames := must(n.Watch(ctx, &api.WatchRequest{World: "vale", FromTick: new(int64(1))}))
	frames.Receive()
	wantReason(t, frames.Err(), wire.NoTick)
}

func TestDamageToAFolderIsTold(t *testing.T) {
	t.Parallel()
	whole := t.TempDir()
	n := start(t, whole, server.Options{})
	n.create("vale", true, nil)
	for i := range 20 {
		n.feed("vale", fmt.Sprintf(`{"addPlayer": {"name": "player-%02d"}}`, i))
	}
	crashed := filepath.Join(t.TempDir(), "data")
	must(0, os.CopyFS(crashed, os.DirFS(whole)))
	n.stop()
	spoil := func(folder string, how func([]byte) []byte) {
		path := must(filepath.Glob(filepath.Join(folder, "jetstream/*/streams/THRONG_WORLD_vale/msgs/*.blk")))[0]
		must(0, os.WriteFile(path, how(must(os.ReadFile(path))), 0o600))
	}

	spoil(whole, func(data []byte) []byte { return data[:len(data)-200] })
	for range 2 {
		if _, err := cluster.Embed(whole, 0, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "vale has lost its end") {
			t.Fatalf("a folder that was cut short opens with %v", err)
		}
	}
	must(0, os.Remove(filepath.Join(whole, "ends.json")))
	if players := start(t, whole, server.Options{}).get("vale").GetWorld().GetPlayers(); players != 20 {
		t.Errorf("what is left has %d players", players)
	}

	spoil(crashed, func(data []byte) []byte { return bytes.Replace(data, []byte("player-07"), []byte("player-70"), 1) })
	var log strings.Builder
	must(0, must(cluster.Embed(crashed, 0, slog.New(slog.NewTextHandler(&log, nil)))).Close())
	if !strings.Contains(log.String(), `has lost inputs" world=vale`) {
		t.Errorf("a spoiled entry is dropped with the log %q", &log)
	}
}

var newFormat = flag.Bool("new-format", false, "write testdata/format1 again, which is right only while that format is unreleased")

// The folder is as a kill leaves it: a snapshot, and then records of every sort.
func TestADataFolderOfFormat1Opens(t *testing.T) {
	t.Parallel()
	const kept = "testdata/format1"
	files, folder, ctx := testkit.Files{"Crier": crier("a")}, t.TempDir(), t.Context()
	feed := &api.FeedRequest{World: "here", RequestId: "first", Inputs: inputs(`{"spawn": {"role": "Crier", "name": "cal", "count": 3}}`)}
	if *newFormat {
		n := start(t, folder, server.Options{Open: opening(files)})
		n.create("here", true, nil)
		n.create("there", true, nil)
		ids := must(n.Feed(ctx, feed)).GetSpawned()[0].GetIds()
		n.step("here", 301)
		files["Crier"] = crier("b")
		must(n.ReloadWorld(ctx, &api.ReloadWorldRequest{World: "here"}))
		n.feed("here", fmt.Sprintf(`{"hit": {"who": %d, "damage": 30}}`, ids[0]))
		must(n.HandOver(ctx, &api.HandOverRequest{World: "here", Who: ids[0], ToWorld: "there"}))
		n.step("here", 9)
		must(0, os.RemoveAll(kept))
		must(0, os.CopyFS(kept, os.DirFS(folder)))
		folder = t.TempDir()
	}
	must(0, os.CopyFS(folder, os.DirFS(kept)))
	n := start(t, folder, server.Options{Open: opening(testkit.Files{})})
	must(n.Feed(ctx, feed))
	if here, there := n.bodies("here"), n.bodies("there"); len(here) != 2 || len(there) != 1 || there[0].GetName() != "cal#1" || there[0].GetHealth() != 70 {
		t.Errorf("here are %v, and there %v", here, there)
	}
	if frame := n.step("here", 1); frame.GetTick() != 311 || cries(frame) != "bb" {
		t.Errorf("the next frame is %v", frame)
	}
}
