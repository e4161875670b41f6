package packs_test

import (
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

func TestABotFinishesEveryQuestOfTheValley(t *testing.T) {
	c := open(t, content.Source{Place: "valley", Files: packs.Valley()})
	for _, id := range c.Book().NpcIDs() {
		if sp := c.Quests().Speaker(id); sp == nil || sp.Greeting == nil {
			t.Errorf("%s has nothing to say", id)
		}
	}
	done := map[string]bool{}
	for _, entry := range c.Scenarios() {
		if entry.ID == "Every_Quest" {
			must(must(scenario.Load(c, entry))(t).Run(t.Context(), scenario.Options{OnEvent: func(e *world.Event) error {
				done[e.Text] = done[e.Text] || e.Kind == journal.EndEvent
				return nil
			}}))(t)
		}
	}
	for _, q := range c.Quests().Quests {
		if !done[q.ID] {
			t.Errorf("%s is not finished", q.ID)
		}
	}
}
