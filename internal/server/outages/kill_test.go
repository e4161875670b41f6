//go:build outages && unix

package outages

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/zone"
)

// killOften kills a node at random moments of some games, and returns the last of its successors.
func killOften(t *testing.T, kills int, n *node, flags []string, games ...*game) *node {
	random := rand.New(rand.NewPCG(1, uint64(kills)))
	for kill := range kills {
		if kill%5 != 4 { // else it is killed while it is still taking its worlds
			games[random.IntN(len(games))].advance(3 + random.IntN(30))
		}
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		n.kill()
		n = serve(t, fmt.Sprint("start", kill+1), flags...)
		for _, g := range games {
			g.via.Store(n)
		}
	}
	return n
}

func TestTwentyKillsLoseNothing(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	flags := []string{"--data", data, "--snapshot-every", "300ms", "--keep", "24h"}
	n := serve(t, "start0", flags...)
	games := []*game{newGame(t, n, "live", false).watch().play(5 * time.Millisecond), newGame(t, n, "stepped", true).watch().play(5 * time.Millisecond)}
	n = killOften(t, 20, n, flags, games...)
	twins := audit(t, games...)
	n.drain(t)

	store, err := cluster.Embed(data, 0, slog.New(slog.DiscardHandler))
	check(t, err)
	defer store.Close()
	for i, g := range games {
		j, err := store.Open(t.Context(), g.world)
		check(t, err)
		from, to, hash, err := zone.Replay(t.Context(), j, zone.NewLibrary(store))
		check(t, err)
		// The twin has had the world's own hash. One in real time has ticked on since.
		if want := twins[i].hashAt(to); from != 0 || to != twins[i].tick || hash != want {
			t.Errorf("the journal of %s replays from tick %d to %d with the hash %s, and should from 0 to %d with %s", g.world, from, to, hash, twins[i].tick, want)
		}
		g.mutex.Lock()
		t.Logf("%s: %d requests, %d ticks, %d events over %d watches", g.world, len(g.deeds), to, len(g.events), g.watches)
		g.mutex.Unlock()
	}
}

func TestKillsWhileTheJournalIsTrimmedLoseNothing(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir(), "--snapshot-every", "100ms", "--keep", "100ms"}
	n := serve(t, "start0", flags...)
	g := newGame(t, n, "live", false).play(5 * time.Millisecond)
	killOften(t, 8, n, flags, g)
	if audit(t, g); g.get().GetWorld().GetOldestTick() == 0 {
		t.Error("nothing was trimmed")
	}
}
