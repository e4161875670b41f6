package movingai

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/geom"
)

// Query asks for the way between the centres of two cells.
type Query struct {
	From, To geom.Vec3
	Optimal  float64 // the shortest way's length, as the file gives it
}

// ReadQueries reads a .scen file.
func ReadQueries(text string) (queries []Query, err error) {
	for number, line := range lines(text) {
		fields := strings.Fields(line)
		if queries == nil && strings.EqualFold(fields[0], "version") {
			continue
		}
		q, err := readQuery(fields)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		queries = append(queries, q)
	}
	return queries, nil
}

func readQuery(fields []string) (Query, error) {
	if len(fields) < 9 {
		return Query{}, fmt.Errorf("a query has 9 fields, not %d", len(fields))
	}
	// Counted from the end, since the map's name may have spaces.
	fields = fields[len(fields)-5:]
	var at [4]float64
	for i, name := range [...]string{"start's x", "start's y", "goal's x", "goal's y"} {
		n, err := strconv.Atoi(fields[i])
		if err != nil || n < 0 || n >= geom.MaxCoordinate {
			return Query{}, fmt.Errorf("the %s must be a whole number from 0 to %d, not %.20q", name, geom.MaxCoordinate-1, fields[i])
		}
		at[i] = float64(n) + 0.5
	}
	optimal, err := strconv.ParseFloat(fields[4], 64)
	if err != nil || math.IsNaN(optimal) {
		return Query{}, fmt.Errorf("the length must be a number, not %.20q", fields[4])
	}
	return Query{geom.Vec3{X: at[0], Z: at[1]}, geom.Vec3{X: at[2], Z: at[3]}, optimal}, nil
}
