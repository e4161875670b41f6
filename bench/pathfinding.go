package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

//go:embed peer/paths.js
var pathsScript string

// timePathfinding returns the milliseconds a query of the npm package installed in a folder.
func timePathfinding(folder string, walls [][]bool, trips []trip) (float64, error) {
	var queries [][4]int32
	for _, t := range trips {
		queries = append(queries, [4]int32{t.from.X, t.from.Z, t.to.X, t.to.Z})
	}
	message, err := json.Marshal(map[string]any{"walls": walls, "queries": queries})
	if err != nil {
		return 0, err
	}
	node := exec.Command("node", "--max-old-space-size=2048", "-e", pathsScript)
	node.Dir, node.Stdin, node.Stderr = folder, bytes.NewReader(message), os.Stderr
	output, err := node.Output()
	if err != nil {
		return 0, fmt.Errorf("running pathfinding: %w", err)
	}
	var answers []struct{ Millis, Length float64 }
	if err := json.Unmarshal(output, &answers); err != nil {
		return 0, fmt.Errorf("reading from pathfinding: %w", err)
	}
	total := 0.0
	for i, a := range answers {
		if err := trips[i].expect("pathfinding", a.Length); err != nil {
			return 0, err
		}
		total += a.Millis
	}
	return total / float64(len(trips)), nil
}
