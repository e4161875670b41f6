package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/mind/schedule"
)

func (a *app) review(*cobra.Command, *content.Content, *scheduleFlags, []*schedule.Schedule, bool) error {
	return errors.New("not yet")
}
