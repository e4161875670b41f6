package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

type scheduleFlags struct {
	date, weather, format             string
	time                              timeOfDay
	seed                              uint64
	with, without, facts, friendships []string
	review                            bool
}

func (a *app) scheduleCommand() *cobra.Command {
	f := scheduleFlags{time: timeOfDay{hour: 12}}
	command := &cobra.Command{
		Use:   "schedule [NPC]",
		Short: "Show an NPC's day and why each block won, or review its schedule",
		Long: `Schedule shows the day of an NPC: its blocks, its walks, what is due now and next, and why each block won.
NPC is a ScheduleId, an NpcId, or a part of one. With none, it shows everyone's day, a row each.
With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng schedule
  throng schedule asha --date Market --time 17:30 --weather Rain
  throng schedule asha --date "Autumn 14" --format svg > asha.svg
  throng schedule --review`,
		Args:              counted(0, `schedule takes one NPC at most; put a date in quotes, as in --date "Spring 4"`),
		ValidArgsFunction: a.offer(noFiles, npcIDs, shortNames),
		RunE: func(command *cobra.Command, args []string) error {
			if err := f.checkReview(); err != nil {
				return err
			}
			return a.with(a.packsOrDemo(), func(c *content.Content) error { return a.schedule(command.Context(), c, &f, args) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.date, "date", "", "the `DATE`, such as \"Spring 4\", Saturday or Market (default: the first day)")
	flags.Var(&f.time, "time", "the time of day; one before the calendar's DayStart is in the plan of the day before (default: 12:00)")
	flags.StringVar(&f.weather, "weather", "Clear", "the weather's `NAME`")
	flags.Uint64Var(&f.seed, "seed", 1, "the world's seed `N`, from which each Chance is drawn")
	flags.StringArrayVar(&f.with, "with", nil, "a `RULE` whose Chance comes up; repeatable")
	flags.StringArrayVar(&f.without, "without", nil, "a `RULE` whose Chance does not; repeatable")
	flags.StringArrayVar(&f.facts, "fact", nil, "this `FACT` holds; repeatable")
	flags.StringArrayVar(&f.friendships, "friendship", nil, "`WHO=LEVEL`: the NPC's friendship with another or with player; A+B=LEVEL for any pair; repeatable")
	formatFlag(command, &f.format, "json", "svg")
	flags.BoolVar(&f.review, "review", false, "answer the review checklist, by checking the schedule and running it for a day")
	return command
}

func (a *app) schedule(ctx context.Context, c *content.Content, f *scheduleFlags, args []string) error {
	if err := c.SettingsErr(); err != nil {
		return failure(err)
	}
	book := c.Book()
	// A base's townsfolk count only if the packs have none.
	list := slices.DeleteFunc(slices.Clone(book.Schedules), func(s *schedule.Schedule) bool { return !s.Own })
	if len(list) == 0 {
		list = book.Schedules
	}
	if len(list) == 0 {
		return failure(cmp.Or(c.Err(), errors.New("the packs have no schedule: those lie in the Schedules folder")))
	}
	if len(args) > 0 {
		s, err := timeline.Find(book, args[0])
		if err != nil {
			a.noteUnread(c)
			return exit{wrongCall, err}
		}
		list = []*schedule.Schedule{s}
	}
	if f.review {
		return a.review(ctx, c, f, list, len(args) == 0)
	}
	if len(args) > 0 {
		if _, err := c.Schedule(jsondoc.Name{Text: list[0].ID}); err != nil {
			return failure(err)
		}
	}
	q, err := a.query(c, f, list)
	if err != nil {
		return exit{wrongCall, err}
	}
	if len(args) > 0 {
		sheet := timeline.Describe(list[0], q)
		return failure(a.writeView(sheet, sheet.Notes, f.format))
	}
	sound := slices.DeleteFunc(slices.Clone(list), func(s *schedule.Schedule) bool { return s.Broken })
	town := timeline.DescribeAll(book.Calendar, sound, q)
	if len(sound) < len(list) {
		town.Notes = append(town.Notes, fmt.Sprintf("Left out for their errors: %d of %s.", len(list)-len(sound), prose.Count(len(list), "schedule")))
	}
	return failure(cmp.Or(a.writeView(town, town.Notes, f.format), c.Err()))
}

// noteUnread explains why a schedule that is in the folder may not be found.
func (a *app) noteUnread(c *content.Content) {
	if c.Err() != nil {
		a.note("note: the packs have errors, which may hide a schedule; 'throng check' lists them")
	}
}

type view interface {
	WriteText(io.Writer) error
	WriteJSON(io.Writer) error
	WriteSVG(io.Writer) error
}

func (a *app) writeView(v view, notes []string, format string) error {
	for _, note := range notes {
		a.note("note: %s", diag.Printable(note))
	}
	return map[string]func(io.Writer) error{"text": v.WriteText, "json": v.WriteJSON, "svg": v.WriteSVG}[format](a.stdout)
}

// query reads the flags that say which day is meant.
func (a *app) query(c *content.Content, f *scheduleFlags, list []*schedule.Schedule) (q timeline.Query, err error) {
	q.Seed, q.Weather, q.DayLength = f.seed, strings.TrimSpace(f.weather), c.DayLength()
	if q.Day, err = c.Calendar().ParseDate(f.date); err != nil {
		return q, fmt.Errorf("--date: %w", err)
	}
	q.Minute = int(math.Round(f.time.hour*3600)) / 60
	weathers, facts := timeline.Asked(list)
	isIt := func(name string) bool { return strings.EqualFold(name, q.Weather) }
	switch known := c.Calendar().Weathers; {
	case q.Weather == "":
		return q, errors.New("--weather takes a name, such as Rain")
	case isIt("Clear") || slices.ContainsFunc(weathers, isIt):
	case known != nil && !slices.ContainsFunc(known, isIt):
		return q, fmt.Errorf("--weather: the calendar has %s, and not %q%s", diag.Printable(diag.Either(known)), q.Weather, slip(q.Weather, known))
	default:
		a.note("note: no rule here names the weather %q%s", q.Weather, slip(q.Weather, weathers))
	}
	q.Facts = map[string]bool{}
	for _, fact := range f.facts {
		if q.Facts[strings.ToLower(fact)] = true; !slices.Contains(facts, strings.ToLower(fact)) {
			a.note("note: no rule here asks for the fact %q%s", fact, slip(fact, facts))
		}
	}
	if q.Luck, err = luck(f, list); err != nil {
		return q, err
	}
	q.Friendships = map[schedule.Pair]float64{}
	for _, text := range f.friendships {
		if err := befriend(q.Friendships, text, c.Book(), list); err != nil {
			return q, fmt.Errorf("--friendship: %w", err)
		}
	}
	return q, nil
}

func slip(written string, known []string) string {
	if closest := diag.Closest(written, known); closest != "" {
		return fmt.Sprintf("; did you mean %q?", closest)
	}
	return ""
}

func luck(f *scheduleFlags, list []*schedule.Schedule) (map[*schedule.Rule]bool, error) {
	settled := map[*schedule.Rule]bool{}
	for i, name := range slices.Concat(f.with, f.without) {
		lucky := i < len(f.with)
		rules, err := timeline.FindRules(list, name)
		if err != nil {
			return nil, err
		}
		for _, rule := range rules {
			if settled[rule] && !lucky {
				return nil, fmt.Errorf("--with and --without both name %s", rule.ID)
			}
			settled[rule] = lucky
		}
	}
	return settled, nil
}

// befriend reads WHO=LEVEL, which is about each NPC of the list, or A+B=LEVEL.
func befriend(levels map[schedule.Pair]float64, text string, book *schedule.Book, list []*schedule.Schedule) error {
	who, number, _ := strings.Cut(text, "=")
	level, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	names := strings.Split(who, "+")
	if err != nil || math.IsNaN(level) || math.IsInf(level, 0) || len(names) > 2 {
		return fmt.Errorf("write it as in player=6 or asha+bram=60, and not %q", text)
	}
	for i, name := range names {
		if names[i] = schedule.Player; !strings.EqualFold(strings.TrimSpace(name), schedule.Player) {
			if names[i], err = timeline.FindNpc(book, name); err != nil {
				return err
			}
		}
	}
	if len(names) == 2 {
		levels[schedule.PairOf(names[0], names[1])] = level
		return nil
	}
	for _, s := range list {
		levels[schedule.PairOf(s.NpcID, names[0])] = level
	}
	return nil
}
