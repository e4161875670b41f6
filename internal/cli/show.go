package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
)

func (a *app) showCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "show ID",
		Short: "Show what a role, a schedule or a monster resolves to, or a flock's odds",
		Long: `Show prints a role's effective values, each with the file and line that set it, and its changes of state.
Of a schedule, named by its ScheduleId or NpcId, it prints the blocks, rules, interruptions and locations likewise.
Of a monster it prints the values and abilities likewise, its phases, its tree, its reactions and its elite.
Of a flock it prints the odds of each size, and of a crowd its values and how long a trip takes.
With --format mermaid it prints only the graph of a role's states.
With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng show Wolf_Black --base game
  throng show MyWolf --pack MyMod --base game --format mermaid > states.mmd`,
		Args:              counted(1, "show takes the id of one role, schedule or monster, such as Wolf"),
		ValidArgsFunction: a.offer(noFiles, roleIDs, monsterIDs, npcIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.with(a.packsOrDemo(), func(c *content.Content) error {
				r, err := c.Describe(args[0])
				if errors.Is(err, content.ErrNotFound) && c.SettingsErr() == nil {
					return a.showOther(c, args[0], format, err)
				}
				if err = cmp.Or(err, c.SettingsErr()); err != nil {
					return failure(err)
				}
				if format == "mermaid" {
					return failure(sheet.WriteMermaid(a.stdout, r.Description))
				}
				return failure(sheet.WriteText(a.stdout, r))
			})
		},
	}
	formatFlag(command, &format, "mermaid")
	return command
}

// showOther shows an id that is no role's.
func (a *app) showOther(c *content.Content, id, format string, noRole error) error {
	_, noFlock := c.Flock(jsondoc.Name{Text: id})
	if !errors.Is(noFlock, content.ErrNotFound) {
		return a.showFlock(c, id, format, noRole)
	}
	switch m, err := c.Monster(jsondoc.Name{Text: id}); {
	case errors.Is(err, content.ErrNotFound):
		if meant := diag.Closest(id, c.Bestiary().IDs()); meant != "" {
			noRole = fmt.Errorf("%w\nthrong: for the monster, name %s", noRole, diag.Printable(meant))
		} else if c.Bestiary().Partial {
			noRole = fmt.Errorf("%w\nthrong: if it is a monster, an error in its bestiary hides it; 'throng check' shows that", noRole)
		}
	case err != nil:
		return failure(err)
	case format != "text":
		return fmt.Errorf("%s is a monster, which has a tree and no states to draw", m.ID)
	default:
		return failure(sheet.WriteMonster(a.stdout, m))
	}
	switch found, err := c.Crowd(id); {
	case errors.Is(err, content.ErrNotFound):
		if strings.HasSuffix(err.Error(), "?") {
			noRole = fmt.Errorf("%w\nthrong: %w", noRole, err)
		}
	case err != nil:
		return failure(err)
	case format != "text":
		return fmt.Errorf("%s is a crowd, which has no states to draw", found.ID)
	default:
		return failure(sheet.WriteCrowd(a.stdout, found, c.DayLength()))
	}
	if q := c.Quests().Quest(id); q != nil {
		return exit{wrongCall, fmt.Errorf("%s is a quest, at %s: 'throng check --walkthrough %[1]s' prints the way through it, and 'throng talk' plays it", diag.Printable(q.ID), q.Span)}
	}
	if len(c.Book().Schedules) == 0 {
		return a.showFlock(c, id, format, noRole)
	}
	s, err := c.Schedule(jsondoc.Name{Text: id})
	switch lower := strings.ToLower(id); {
	case errors.Is(err, content.ErrNotFound) && (strings.HasPrefix(lower, schedule.SchedulePrefix) || strings.HasPrefix(lower, schedule.NpcPrefix)):
		return exit{wrongCall, err}
	case errors.Is(err, content.ErrNotFound):
		// A part of an id may as well be a slip for a role, so it is only offered.
		if meant, err := timeline.Find(c.Book(), id); err == nil {
			noRole = fmt.Errorf("%w\nthrong: for the schedule, name %s", noRole, diag.Printable(meant.ID))
		}
		return a.showFlock(c, id, format, noRole)
	case err != nil:
		return failure(err)
	case format != "text":
		return fmt.Errorf("%s is a schedule, which has no states to draw; 'throng schedule --format svg' draws its day", s.ID)
	}
	return failure(sheet.WriteSchedule(a.stdout, s))
}

// showFlock shows an id that is no role's or schedule's.
func (a *app) showFlock(c *content.Content, id, format string, noRole error) error {
	flock, err := c.Flock(jsondoc.Name{Text: id})
	switch {
	case errors.Is(err, content.ErrNotFound) && strings.HasSuffix(err.Error(), "?"):
		return exit{wrongCall, fmt.Errorf("%w\nthrong: %w", noRole, err)} // the flocks have a suggestion
	case errors.Is(err, content.ErrNotFound) || id == "":
		return exit{wrongCall, noRole}
	case err != nil:
		return failure(err)
	case format != "text":
		return fmt.Errorf("%s is a flock, which has no states to draw", flock.Name)
	}
	// A misspelt key changes the odds, so its warning belongs with them.
	if err := diag.WriteText(a.stderr, c.Diagnostics(), colours(a.stderr)); err != nil {
		return failure(err)
	}
	return failure(sheet.WriteFlock(a.stdout, flock))
}
