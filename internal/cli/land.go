package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
	"github.com/throng/throng/internal/world/terrain/movingai"
)

// spot is a flag for a place, with or without its height, and with or without the brackets that files have.
type spot struct {
	at           geom.Vec3
	given, onTop bool
}

func (s *spot) String() string { return "" }
func (s *spot) Type() string   { return "PLACE" }

func (s *spot) Set(text string) error {
	wrong := expected(fmt.Sprintf("X,Y,Z or X,Z, each within %d of 0", geom.MaxCoordinate))
	var n []float64
	for part := range strings.SplitSeq(strings.Trim(text, "[] "), ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil {
			return wrong
		}
		n = append(n, number)
	}
	if len(n) != 2 && len(n) != 3 {
		return wrong
	}
	// Routes run between the centres of blocks.
	*s = spot{geom.Vec3{X: math.Floor(n[0]) + 0.5, Z: math.Floor(n[len(n)-1]) + 0.5}, true, len(n) == 2}
	if !s.onTop {
		s.at.Y = math.Floor(n[1])
	}
	if !s.at.Valid() {
		return wrong
	}
	return nil
}

func (s *spot) on(t *terrain.Terrain) geom.Vec3 {
	if s.onTop {
		return t.Top(s.at)
	}
	return s.at
}

// land returns the terrain of a file, or of a map in the packs.
func (a *app) land(name string) (t *terrain.Terrain, err error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".map":
		return parseFile(name, func(data []byte) (*terrain.Terrain, error) { return movingai.ReadMap(string(data)) })
	case ".png":
		return parseFile(name, func(data []byte) (*terrain.Terrain, error) {
			heights, err := terrain.ParseHeights(data, terrain.DefaultMaxHeight, 0)
			if err != nil {
				return nil, err
			}
			return terrain.FromBase(heights)
		})
	case ".json":
		return looseMap(name)
	}
	err = a.with(a.packsOrDemo(), func(c *content.Content) (err error) {
		if t, err = c.Map(jsondoc.Name{Text: name}); errors.Is(err, content.ErrNotFound) {
			return exit{wrongCall, err}
		}
		return failure(err)
	})
	return t, err
}

func looseMap(path string) (t *terrain.Terrain, err error) {
	if _, err := os.Stat(path); err != nil {
		return nil, unreadable(path, err)
	}
	var log diag.Log
	file := pack.Loose(path)
	if root := file.Read(&log); root != nil {
		t = assets.ReadMap(file, root, &log)
	}
	return t, failure(log.Err())
}

func readQueries(path string, t *terrain.Terrain) ([]atlas.Route, error) {
	queries, err := parseFile(path, func(data []byte) ([]movingai.Query, error) { return movingai.ReadQueries(string(data)) })
	routes := make([]atlas.Route, len(queries))
	for i, q := range queries {
		routes[i] = atlas.Route{From: t.Settle(q.From), To: t.Settle(q.To)}
	}
	return routes, err
}

func parseFile[T any](path string, parse func([]byte) (T, error)) (result T, err error) {
	data, err := pack.Loose(path).Bytes()
	if err != nil {
		return result, unreadable(path, err)
	}
	if result, err = parse(data); err != nil {
		return result, failure(fmt.Errorf("%s: %w", diag.Printable(path), err))
	}
	return result, nil
}

func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return exit{wrongCall, fmt.Errorf("cannot read %s: %w", diag.Printable(path), err)}
}
