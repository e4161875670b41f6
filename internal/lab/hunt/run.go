package hunt

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// witness notes what one trial shows beside its verdicts, by which the flaws of other trials may be explained.
type witness struct {
	outcome

	calm       bool
	still      bool // only then do its attacks count: a player who walks into a blow proves nothing of it
	prey       *prey
	state      string
	lastAttack string
	fault      *world.Event
}

func (w *witness) see(e *world.Event) error {
	if e.Kind == world.DamageEvent && e.OtherName == quarry && w.still {
		w.landed = include(w.landed, cmp.Or(e.Text, w.lastAttack))
	}
	if e.WhoName != quarry {
		return nil
	}
	switch e.Kind {
	case world.StateEvent:
		if w.state = world.MainState(e.To); w.calm {
			w.restful = include(w.restful, w.state)
		}
	case role.ActionEvent:
		if slices.Contains(w.prey.idleActions, e.Text) {
			w.restful = include(w.restful, w.state)
		}
	case world.AttackEvent:
		w.attacks, w.lastAttack = w.attacks || w.still, e.Text
	case brain.CastEvent:
		w.attacks = w.attacks || w.still
	case world.FaultEvent:
		w.fault = cmp.Or(w.fault, new(*e))
	}
	return nil
}

// run plays a trial from its text, just as throng test would.
func (p *prey) run(ctx context.Context, t *trial) (*outcome, error) {
	s, err := scenario.Parse(p.content, "trial", t.text())
	if err != nil {
		return nil, err
	}
	w := &witness{prey: p, calm: t.calm, still: t.still}
	result, err := s.Run(ctx, scenario.Options{Workers: 1, OnEvent: w.see})
	if err != nil || result.Interrupted {
		return nil, cmp.Or(err, ctx.Err())
	}
	for i, v := range result.Verdicts {
		if t.Expect[i].FreeOf == "" && w.fault != nil {
			v.Flaws = []scenario.Flaw{{Kind: Fault, Second: float64(w.fault.Tick) / world.DefaultTickRate, Text: "stands down after a fault: " + w.fault.Text}}
		}
		for _, f := range v.Flaws {
			w.sightings = append(w.sightings, sighting{p, t, t.Expect[i], f})
		}
	}
	return &w.outcome, nil
}
