//go:build outages && unix

package outages

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server/wire"
)

// heavy returns a request that takes some bytes of the journal, and none of the world.
func (g *game) heavy(bytes int) *api.FeedRequest {
	r := g.next()
	r.Inputs = append(r.Inputs, &api.Input{Input: &api.Input_EndInterruption{EndInterruption: &api.EndInterruption{Who: 1 << 40, Interruption: strings.Repeat("x", bytes)}}})
	return r
}

// try sends a request once. The failure of its ballast is no concern.
func (g *game) try(r *api.FeedRequest) error {
	answer, err := g.via.Load().Feed(g.t.Context(), r)
	if err != nil {
		return err
	}
	r.Inputs, answer.Failures = r.Inputs[:2], nil
	return g.note(r, answer)
}

// fill feeds a world until it is refused, and returns that request.
func (g *game) fill(bytes int) *api.FeedRequest {
	g.t.Helper()
	for range 1000 {
		r := g.heavy(bytes)
		if err := g.try(r); err != nil {
			refused(g.t, err, wire.StorageFull)
			return r
		}
	}
	g.t.Fatal("the journal never fills")
	return nil
}

// ticksOn waits until a world in real time has gone beyond what it may have promised.
func (g *game) ticksOn() {
	g.t.Helper()
	w := g.get().GetWorld()
	eventually(g.t, func() error {
		return unless(g.get().GetWorld().GetTick() > w.GetTick()+int64(w.GetTickRate())+5, "%s does not tick", g.world)
	})
}

// retry waits until there is room for a request that was refused.
func (g *game) retry(r *api.FeedRequest) {
	g.t.Helper()
	eventually(g.t, func() error {
		err := g.try(r)
		if err != nil {
			refused(g.t, err, wire.StorageFull)
		}
		return err
	})
}

func restart(t *testing.T, n *node, flags []string, games ...*game) *node {
	t.Helper()
	n.kill()
	n = serve(t, n.name+"+", flags...)
	for _, g := range games {
		g.via.Store(n)
	}
	return n
}

func TestAJournalAtItsLimitGivesUpItsPast(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir(), "--max-data", "4", "--snapshot-every", "1h", "--keep", "1h"}
	n := serve(t, "node", flags...)
	games := begin(t, n, 2)
	for _, g := range games {
		g.retry(g.fill(200 << 10))
	}
	restart(t, n, flags, games...)
	audit(t, games...)
}

func TestAWorldGoesOnAtTheLimitOfData(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir(), "--max-data", "4", "--snapshot-every", "1h"}
	n := serve(t, "node", flags...)
	g, hog := newGame(t, n, "live", false), newGame(t, n, "hog", true)
	for range 12 { // it is never refused, so it keeps all of this
		check(t, hog.try(hog.heavy(200<<10)))
	}
	big := g.heavy(2 << 20)
	refused(t, g.try(big), wire.StorageFull)
	g.ticksOn()

	n = restart(t, n, flags, g, hog)
	refused(t, g.try(big), wire.StorageFull)
	g.ticksOn()
	audit(t, hog)
	_, err := n.DeleteWorld(t.Context(), &api.DeleteWorldRequest{World: hog.world})
	check(t, err)
	g.retry(big)
	restart(t, n, flags, g)
	audit(t, g)
}

func TestAWorldGoesOnWhenTheDiskIsFull(t *testing.T) {
	t.Parallel()
	onSmallDisk(t, 32, func(disk string) {
		flags := []string{"--data", filepath.Join(disk, "data"), "--snapshot-every", "500ms"}
		n := serve(t, "node", flags...)
		g, hog := newGame(t, n, "live", false), filepath.Join(disk, "hog")
		for _, restarts := range []bool{false, true} {
			for range 20 {
				check(t, g.do(byFeed, g.next()))
			}
			if err := os.WriteFile(hog, make([]byte, 32<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
				t.Fatalf("filling the disk gives %v", err)
			}
			if restarts {
				n = restart(t, n, flags, g)
			}
			r := g.fill(100 << 10)
			_, err := n.CreateWorld(t.Context(), &api.CreateWorldRequest{World: "another"})
			refused(t, err, wire.StorageFull)
			g.ticksOn()
			check(t, os.Remove(hog))
			g.retry(r)
		}
		// Now it is the journal that fills the disk.
		g.retry(g.fill(4 << 20))
		restart(t, n, flags, g)
		audit(t, g)
	})
}
