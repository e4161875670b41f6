package cli

import (
	"context"
	"errors"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/review"
	"github.com/throng/throng/internal/mind/schedule"
)

// checkReview refuses the flags that a review would have to ignore.
func (f *scheduleFlags) checkReview() error {
	switch {
	case !f.review:
		return nil
	case f.format == "svg":
		return errors.New("with --review, --format is text or json")
	case f.time.given:
		return errors.New("--review runs the whole day, so it takes no --time")
	case len(f.with)+len(f.without) > 0:
		return errors.New("--review runs a real world, which draws each Chance itself: in place of --with and --without, pick a --date or a --seed")
	}
	return nil
}

func (a *app) review(ctx context.Context, c *content.Content, f *scheduleFlags, list []*schedule.Schedule, everyone bool) error {
	q, err := a.query(c, f, list)
	if err != nil {
		return exit{wrongCall, err}
	}
	bar := a.progress("Review")
	report, err := review.Run(ctx, c, list, review.Options{Circumstances: q.Circumstances, Everyone: everyone, OnProgress: bar.update})
	if bar.end(); ctx.Err() != nil {
		return exit{interrupted, errors.New("the review was interrupted")}
	} else if err != nil {
		return failure(err)
	}
	if f.format == "json" {
		err = report.WriteJSON(a.stdout)
	} else {
		err = report.WriteText(a.stdout)
	}
	if err != nil || !report.Passed {
		return exit{failed, err}
	}
	return nil
}
