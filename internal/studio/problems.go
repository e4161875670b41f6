package studio

import (
	"context"
	"path/filepath"

	"github.com/throng/throng/internal/lab/problems"
)

// checkup is what the last check went through, and what it found.
type checkup struct {
	Checked []counted       `json:"checked"`
	Packs   []string        `json:"packs"` // their places, as the paths begin
	Files   []problems.File `json:"files"`
}

type counted struct {
	Noun  string `json:"noun"`
	Count int    `json:"count"`
}

func (s *Studio) serveProblems() {
	answer(s, "problems", func(context.Context, nothing) (checkup, error) {
		packs := s.packs()
		t := packs.tally
		out := checkup{Packs: []string{}, Files: problems.ByFile(packs.problems), Checked: []counted{{"file", t.Files}, {"role", len(t.Roles)},
			{"schedule", len(t.Schedules)}, {"monster", len(t.Monsters)}, {"crowd", len(t.Crowds)}, {"quest", len(t.Quests)}, {"scenario", len(packs.scenarios)}}}
		for _, p := range packs.Layers() {
			if !p.Base {
				out.Packs = append(out.Packs, filepath.Clean(p.Place))
			}
		}
		return out, nil
	})
}
