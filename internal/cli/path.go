package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

type pathOptions struct {
	land, queries, format, picture string
	from, to                       spot
	smooth, opens, reckless        bool
	width, height, climb, drop     decimal
}

// answer is a route and what the search says of it.
type answer struct {
	atlas.Route
	nav.Result
}

func (a *app) pathCommand() *cobra.Command {
	o := pathOptions{width: 0.8, height: 1.8, climb: 1.3, drop: 3}
	command := &cobra.Command{
		Use:   "path --map MAP (--from PLACE --to PLACE | --queries FILE.scen)",
		Short: "Find paths on a map, and print their lengths",
		Long: `Path prints the length of each path, one a line, or "unreachable",
or "gave-up" if the search met its limit before it could tell.
MAP is a .map, .png or .json file, or the id of a map in the packs.
With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng path --map Valley --from 10,25 --to 60,75 --png path.png
  throng path --map den.map --queries den.map.scen`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("path takes only flags: name the map with --map")
			}
			return o.validate()
		},
		RunE: func(command *cobra.Command, _ []string) error { return a.findPaths(command.Context(), &o) },
	}
	flags := command.Flags()
	flags.StringVar(&o.land, "map", "", "the `MAP`: an id, or a .map, .png or .json file")
	completeFlag(command, "map", a.offer(orFiles, (*content.Content).MapIDs))
	flags.StringVar(&o.queries, "queries", "", "a Moving AI .scen `FILE` of starts and goals")
	flags.Var(&o.from, "from", "the start: X,Y,Z, or X,Z for the top of the ground")
	flags.Var(&o.to, "to", "the goal, likewise")
	flags.BoolVar(&o.smooth, "smooth", false, "print the length after smoothing")
	flags.Var(&o.width, "width", "the walker's width, in blocks")
	flags.Var(&o.height, "height", "the walker's height")
	flags.Var(&o.climb, "climb", "the highest step up")
	flags.Var(&o.drop, "drop", "the deepest step down")
	flags.BoolVar(&o.opens, "opens-doors", false, "the walker opens doors, as townsfolk do")
	flags.BoolVar(&o.reckless, "reckless", false, "the walker does not mind blocks that hurt")
	flags.StringVar(&o.picture, "png", "", "draw the paths from above into `FILE`")
	formatFlag(command, &o.format, "json")
	return command
}

func (o *pathOptions) validate() error {
	switch {
	case o.land == "":
		return errors.New("name a map with --map")
	case o.from.given != o.to.given || o.from.given == (o.queries != ""):
		return errors.New("give either --from and --to, or --queries")
	case o.picture == "-":
		return errors.New("--png takes a file, since the lengths go to standard output")
	}
	within := func(flag string, value, least, most decimal) error {
		if value >= least && value <= most {
			return nil
		}
		return fmt.Errorf("--%s is from %v to %v", flag, float64(least), float64(most))
	}
	return errors.Join(within("width", o.width, 0.1, 16),
		within("height", o.height, 0.1, 64), within("climb", o.climb, 0, 64), within("drop", o.drop, 0, 4096))
}

func (a *app) findPaths(ctx context.Context, o *pathOptions) error {
	land, err := a.land(o.land)
	if err != nil {
		return err
	}
	routes := []atlas.Route{{From: o.from.on(land), To: o.to.on(land)}}
	if o.queries != "" {
		if routes, err = readQueries(o.queries, land); err != nil {
			return err
		}
	}
	walker := &terrain.Walker{Radius: max(float64(o.width/2), terrain.MinRadius), Height: float64(o.height),
		Climb: float64(o.climb), Drop: float64(o.drop), Opens: o.opens, Reckless: o.reckless}
	chart := nav.NewChart(land, walker)
	answers, lost := make([]answer, len(routes)), 0
	for i := range routes {
		if ctx.Err() != nil {
			return exit{interrupted, nil}
		}
		r := &routes[i]
		if !land.Fits(r.From, walker) || !land.Fits(r.To, walker) {
			if o.queries == "" {
				a.note("note: the walker does not fit at the start or at the goal")
			}
		} else if corners, result := chart.Way(r.From, &nav.Goal{At: r.To, Below: -0.5, Above: 0.5}); result.Found {
			r.Corners, answers[i].Result = slices.Clone(corners), result
		} else {
			answers[i].GaveUp = result.GaveUp
		}
		if answers[i].Route = *r; !answers[i].Found {
			lost++
		}
	}
	if err := a.writeTo("-", func(w io.Writer) error { return o.write(w, answers) }); err != nil {
		return err
	}
	if o.picture != "" {
		if err := a.writeTo(o.picture, func(w io.Writer) error { return png.Encode(w, atlas.Draw(land, routes)) }); err != nil {
			return err
		}
	}
	if lost > 0 {
		return failure(fmt.Errorf("no path was found for %d of %s", lost, prose.Count(len(routes), "goal")))
	}
	return nil
}

func (a *app) writeTo(path string, write func(io.Writer) error) error {
	w, finish, err := a.output(path)
	if err != nil {
		return err
	}
	return failure(errors.Join(write(w), finish()))
}

func (a *answer) smoothed() (length float64) {
	last := a.From
	for _, corner := range a.Corners {
		length, last = length+last.Toward(corner).Len(), corner
	}
	return length
}

func (o *pathOptions) write(w io.Writer, answers []answer) error {
	if o.format == "json" {
		return writeAnswersJSON(w, answers)
	}
	for _, a := range answers {
		line := "unreachable"
		if o.smooth {
			a.Length = a.smoothed()
		}
		if a.Found {
			line = fmt.Sprintf("%.6f", a.Length)
		} else if a.GaveUp {
			line = "gave-up"
		}
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
	}
	return nil
}

func writeAnswersJSON(w io.Writer, answers []answer) error {
	type route struct {
		From     [3]float64   `json:"from"`
		To       [3]float64   `json:"to"`
		Found    bool         `json:"found"`
		GaveUp   bool         `json:"gaveUp,omitempty"`
		Length   float64      `json:"length"`
		Smoothed float64      `json:"smoothed"`
		Corners  [][3]float64 `json:"corners"`
	}
	triple := func(p geom.Vec3) [3]float64 { return [3]float64{p.X, p.Y, p.Z} }
	for _, a := range answers {
		r := route{triple(a.From), triple(a.To), a.Found, a.GaveUp, a.Length, a.smoothed(), [][3]float64{}}
		for _, corner := range a.Corners {
			r.Corners = append(r.Corners, triple(corner))
		}
		if err := json.NewEncoder(w).Encode(r); err != nil {
			return err
		}
	}
	return nil
}
