package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/watch"
)

// watch does a job on the packs, and again whenever their files or their bases' change, until Ctrl-C.
func (a *app) watch(ctx context.Context, list []content.Source, job func(*content.Content) error) error {
	places, err := a.placesOf(list)
	if err != nil {
		return err
	}
	stamp, heading := places.Stamp(), "checking"
	for {
		if colours(a.stdout) {
			_, _ = fmt.Fprint(a.stdout, "\x1b[H\x1b[2J") // the job reports an output that is gone
		}
		a.note("%s %s", time.Now().Format(time.TimeOnly), heading)
		err := a.with(list, job)
		if _, judged := a.report(err); !judged {
			return err
		}
		a.note("Watching for changes. Ctrl-C ends it.")
		now := places.Wait(ctx, stamp)
		if now == nil {
			return nil
		}
		stamp, heading = now, someOf(now.Changes(stamp))+" changed"
		if others, _ := a.placesOf(list); !slices.Equal(others, places) { // throng.json names other bases, whose faults the job reports
			places, stamp = others, others.Stamp()
		}
	}
}

// placesOf returns them even if it fails for one that is not there yet.
func (a *app) placesOf(list []content.Source) (watch.Places, error) {
	var places []string
	c, err := content.Open(content.Options{Packs: list, Bases: sources(a.bases)}.Noting(&places))
	if err != nil {
		return places, exit{wrongCall, err}
	}
	return places, c.Close()
}
