package cli

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/fairness"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/prose"
)

func (a *app) fairnessCommand() *cobra.Command {
	o := fairness.Defaults()
	var format, pictures string
	command := &cobra.Command{
		Use:   "fairness [MONSTER...]",
		Short: "Measure whether players can escape monsters' telegraphs",
		Long: `Fairness gives, for each ability, the time that a player at the worst starting point has to spare: on open ground,
among the walls of a boss's arena, and with overlapping attacks. It also gives the smallest fair telegraphS.
For a boss it tests the arena's layout, and how readable a fight with a whole raid is.
With no monster named, it judges all. With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng fairness
  throng fairness bellbound_regent --rtt 300ms --png maps`,
		ValidArgsFunction: a.offer(noFiles, monsterIDs),
		RunE: func(command *cobra.Command, args []string) error {
			if err := o.Validate(); err != nil {
				return err
			}
			return a.with(a.packsOrDemo(), func(c *content.Content) error {
				reports, err := judgeMonsters(command.Context(), c, args, o)
				if err == nil && pictures != "" {
					err = a.writeHeatMaps(command.Context(), reports, pictures)
				}
				if err != nil {
					return err
				}
				fair := !slices.ContainsFunc(reports, func(r *fairness.Report) bool { return !r.Fair })
				if err := a.writeFairness(reports, o, format, fair); err != nil || !fair {
					return exit{failed, err}
				}
				return nil
			})
		},
	}
	flags := command.Flags()
	flags.Var(period{&o.RoundTrip, "ms"}, "rtt", "the network's round trip; a bare number is milliseconds")
	flags.Var(period{&o.Reaction, "ms"}, "reaction", "a player's reaction time, likewise")
	flags.Var((*decimal)(&o.Speed), "speed", "a player's speed, in blocks a second")
	flags.IntVar(&o.Players, "players", o.Players, "`N` players in a raid")
	flags.Var((*decimal)(&o.Spread), "spread", "the blocks between neighbours in a raid")
	flags.StringVar(&pictures, "png", "", "write a heat map of each ability into `DIR`")
	formatFlag(command, &format, "json")
	return command
}

// monstersNamed returns those with some ids, or without any all of the packs' own.
func monstersNamed(c *content.Content, ids []string) (list []*monster.Monster, err error) {
	if b := c.Bestiary(); len(ids) == 0 {
		for _, m := range b.Monsters {
			if m.Own || !slices.ContainsFunc(b.Monsters, func(m *monster.Monster) bool { return m.Own }) {
				ids = append(ids, m.ID)
			}
		}
		// A file that cannot be read may hide monsters.
		if faults := c.Diagnostics(); slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }) {
			return nil, failure(diag.Failure(faults))
		}
	}
	if len(ids) == 0 {
		return nil, failure(errors.New("there are no monsters to judge: a pack has them in Monsters/bestiary.json"))
	}
	for _, id := range ids {
		switch m, err := c.Monster(jsondoc.Name{Text: id}); {
		case errors.Is(err, content.ErrNotFound):
			if _, missing := os.Stat(id); missing == nil {
				err = fmt.Errorf("%w; a pack is named with --pack", err)
			}
			return nil, exit{wrongCall, err}
		case err != nil:
			return nil, failure(err)
		case !slices.Contains(list, m):
			list = append(list, m)
		}
	}
	return list, nil
}

func judgeMonsters(ctx context.Context, c *content.Content, ids []string, o fairness.Options) (reports []*fairness.Report, err error) {
	monsters, err := monstersNamed(c, ids)
	if err != nil {
		return nil, err
	}
	for _, m := range monsters {
		r, err := fairness.Judge(ctx, c, m, o)
		if ctx.Err() != nil {
			return nil, exit{interrupted, nil}
		} else if err != nil {
			return nil, failure(err)
		}
		reports = append(reports, r)
	}
	return reports, nil
}

func (a *app) writeFairness(reports []*fairness.Report, o fairness.Options, format string, fair bool) error {
	if format == "text" {
		return fairness.WriteText(a.stdout, reports, o)
	}
	return writeJSON(a.stdout, struct {
		Fair       bool               `json:"fair"`
		RttMs      float64            `json:"rttMs"`
		ReactionMs float64            `json:"reactionMs"`
		Speed      float64            `json:"speed"`
		Players    int                `json:"players"`
		Spread     float64            `json:"spread"`
		Monsters   []*fairness.Report `json:"monsters"`
	}{fair, float64(o.RoundTrip) / 1e6, float64(o.Reaction) / 1e6, o.Speed, o.Players, o.Spread, reports})
}

// writeHeatMaps names each file MONSTER-ABILITY.png. Ids have only letters, digits and underscores.
func (a *app) writeHeatMaps(ctx context.Context, reports []*fairness.Report, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return exit{wrongCall, err}
	}
	written := 0
	for _, r := range reports {
		for _, ability := range r.Abilities {
			if ctx.Err() != nil {
				return exit{interrupted, nil}
			}
			picture, err := ability.HeatMap()
			if err != nil {
				return failure(err)
			}
			w, finish, err := a.output(filepath.Join(folder, r.Monster+"-"+ability.ID+".png"))
			if err != nil {
				return err
			}
			if err := errors.Join(png.Encode(w, picture), finish()); err != nil {
				return failure(err)
			}
			written++
		}
	}
	a.note("note: wrote %s into %s", prose.Count(written, "heat map"), diag.Printable(folder))
	return nil
}
