package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/clip"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
)

// clipCall is one call of clip.
type clipCall struct {
	*app
	clip.Options
	out, size    string
	at, length   duration
	seed         uint64
	elite, force bool

	pixels image.Point
	given  func(flag string) bool
}

func (a *app) clipCommand() *cobra.Command {
	f := clipCall{app: a, Options: clip.Options{Speed: 1}}
	command := &cobra.Command{
		Use:   "clip [SCENARIO | MONSTER]",
		Short: "Draw a scenario, or a monster's evidence clip, as an animated GIF",
		Long: `Clip simulates a scenario, and draws it from above. It finds the scenario as run does. Bare, it clips the demo.
Of a monster it makes the evidence clip: ten seconds of idle, aggro, a telegraph, a light, a heavy and a launch hit, and its death.`,
		Example: `  throng clip
  throng clip orchard_boar
  throng clip Demo --at 30s --for 15s --follow shepherd
  throng clip cabbage_beetle --pack MyPack --out MyPack/Art`,
		Args:              counted(0, "clip takes one scenario or monster; name packs with --pack"),
		ValidArgsFunction: a.offer(orFiles, scenarioIDs, monsterIDs),
		RunE: func(command *cobra.Command, args []string) error {
			if err := f.read(command); err != nil {
				return err
			}
			list, loose, wanted := a.scenarioPacks(args)
			err := a.with(list, func(c *content.Content) error { return f.run(command.Context(), c, wanted, loose) })
			if err != nil && command.Context().Err() != nil {
				return exit{status: interrupted}
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.out, "out", "", "the `FILE` to write, or the folder for it (default: NAME.gif, or ID.evidence.gif, here)")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed `N`, in place of the scenario's, or of 1 for a monster")
	flags.Var(&f.at, "at", "begin that far into the run, such as 12.5s or 10m")
	flags.Var(&f.length, "for", "how long to show, such as 90s or 5m (default: to the scenario's end)")
	flags.Var((*decimal)(&f.Speed), "speed", "play this many times as fast; a clip of over a minute is sped up anyway")
	flags.StringVar(&f.size, "size", "640x480", "the `PIXELS` across, or across and down")
	flags.StringVar(&f.Follow, "follow", "", "keep the camera on the NPC or player with this `NAME`")
	flags.BoolVar(&f.elite, "elite", false, "show the monster's elite")
	flags.BoolVar(&f.force, "force", false, "also replace a file that is not an untouched clip")
	return command
}

func (f *clipCall) read(command *cobra.Command) error {
	if f.given = command.Flags().Changed; f.given("seed") {
		f.Seed = &f.seed
	}
	f.At, f.For = f.at.seconds, f.length.seconds
	across, down, both := strings.Cut(strings.ReplaceAll(strings.ToLower(f.size), "×", "x"), "x")
	f.pixels.X, _ = strconv.Atoi(strings.TrimSpace(across)) // what is no number is out of range
	if f.pixels.Y = f.pixels.X * clip.DefaultSize.Y / clip.DefaultSize.X; both {
		f.pixels.Y, _ = strconv.Atoi(strings.TrimSpace(down))
	}
	switch least, most := clip.MinSize, clip.MaxSize; {
	case !f.pixels.In(image.Rectangle{least, most.Add(image.Pt(1, 1))}):
		return fmt.Errorf("--size is from %dx%d to %dx%d, such as 800 or 800x450", least.X, least.Y, most.X, most.Y)
	case f.given("for") && f.For == 0:
		return errors.New("--for must be above 0")
	case f.At+f.For > clock.MaxSeconds:
		return errors.New("--at and --for must end within a year")
	case !(f.Speed >= clip.MinSpeed && f.Speed <= clip.MaxSpeed):
		return fmt.Errorf("--speed is from %v to %d", clip.MinSpeed, clip.MaxSpeed)
	case f.given("follow") && f.Follow == "", f.given("out") && f.out == "":
		return errors.New("--follow and --out each take a name")
	}
	return nil
}

// run finds the subject. Of a scenario and a monster with one name it is the scenario, unless the name is exactly the monster's alone.
func (f *clipCall) run(ctx context.Context, c *content.Content, wanted string, loose bool) error {
	if loose {
		return f.scenario(ctx, c, pack.Loose(wanted))
	}
	entry, noScenario := findScenario(c, wanted)
	if noScenario == nil && (entry.ID == wanted || !strings.EqualFold(entry.ID, wanted) || strings.ToLower(wanted) != wanted || c.Bestiary().Monster(wanted) == nil) {
		return f.scenario(ctx, c, entry)
	}
	m, err := c.Monster(jsondoc.Name{Text: wanted})
	switch {
	case !errors.Is(err, content.ErrNotFound):
		if err = cmp.Or(err, c.SettingsErr()); err != nil {
			return failure(err)
		}
		return f.monster(ctx, c, m)
	case wanted == "":
		return exit{wrongCall, noScenario}
	case c.Bestiary().Partial:
		err = fmt.Errorf("%w; an error in a bestiary may hide it, which 'throng check' shows", err)
	}
	return exit{wrongCall, fmt.Errorf("%w\nthrong: %w", noScenario, err)}
}

func (f *clipCall) scenario(ctx context.Context, c *content.Content, entry pack.Entry) error {
	if f.elite {
		return errors.New(`--elite is for a monster; in a scenario, give its entry "Elite": true`)
	}
	s, err := scenario.Load(c, entry)
	if err = cmp.Or(err, c.SettingsErr()); err != nil {
		return failure(err)
	}
	f.warn(s)
	return f.write(ctx, s.Name, func() (*clip.Clip, error) {
		bar := f.progress("simulating " + s.Name)
		defer bar.end()
		f.Progress = bar.update
		return clip.OfScenario(ctx, s, f.Options)
	})
}

func (f *clipCall) monster(ctx context.Context, c *content.Content, m *monster.Monster) error {
	for _, flag := range []string{"at", "for", "speed", "follow"} {
		if f.given(flag) {
			return fmt.Errorf("--%s is for a scenario: the evidence clip of %s always has its ten seconds", flag, m.ID)
		}
	}
	name := m.ID
	if f.elite && m.AsElite == nil {
		return fmt.Errorf("%s is a boss, which has no elite", m.ID)
	} else if f.elite {
		m, name = m.AsElite, name+".elite"
	}
	return f.write(ctx, name+art.EvidenceSuffix, func() (*clip.Clip, error) {
		planned, err := clip.OfMonster(ctx, c, m, *cmp.Or(f.Seed, new(uint64(1))))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.ID, err)
		}
		return planned, nil
	})
}

func (f *clipCall) write(ctx context.Context, name string, plan func() (*clip.Clip, error)) error {
	path, err := gifPath(f.out, name, f.force)
	if err != nil {
		return exit{wrongCall, err}
	}
	c, err := plan()
	if errors.Is(err, clip.ErrNothingToShow) {
		return exit{wrongCall, err}
	} else if err != nil {
		return failure(err)
	}
	bar := f.progress("drawing " + name)
	if err = os.MkdirAll(filepath.Dir(path), 0o755); err == nil {
		err = archive.Replace(path, func(w io.Writer) error { return c.Write(ctx, w, f.pixels, bar.update) })
	}
	if bar.end(); err != nil {
		return failure(err)
	}
	for _, line := range c.Notes {
		f.note("note: %s", diag.Printable(line))
	}
	_, err = fmt.Fprintf(f.stdout, "Wrote %s: %.1f s of simulation in %.1f s, %s\n", diag.Printable(path), c.Simulated(), c.Seconds(), prose.Count(c.Frames(), "frame"))
	if len(c.Faults) > 0 {
		err = fmt.Errorf("the run had %s, the first of %s", prose.Count(len(c.Faults), "fault"), diag.Printable(c.Faults[0]))
	}
	return failure(err)
}

// gifPath returns the file that --out stands for. A new name is a folder unless it has an extension.
func gifPath(out, name string, force bool) (string, error) {
	info, err := os.Stat(out)
	switch extension := filepath.Ext(out); {
	case err == nil && info.IsDir(), err != nil && extension == "":
		out = filepath.Join(out, name+".gif")
	case err != nil && !strings.EqualFold(extension, ".gif"):
		return "", fmt.Errorf("a clip is a GIF, so %s must end in .gif, or in %c for a new folder", out, filepath.Separator)
	}
	lost, err := wouldLose(out, art.ClipStamp, force)
	if err == nil && lost {
		err = fmt.Errorf("%s is not an untouched clip, and would be lost (--force replaces it)", diag.Printable(out))
	}
	return out, err
}
