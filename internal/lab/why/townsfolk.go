package why

import (
	"fmt"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// describeDay adds what a schedule has due, which takes no turn, and returns the ids of its blocks. Unless Not may be one of those, it is left alone.
func (f *follower) describeDay(s *schedule.Schedule, mayBeBlock bool) (blocks []string) {
	w, a := f.world, &f.answer
	for b := range s.EachBlock {
		blocks = append(blocks, b.ID)
	}
	blocks = append(blocks, s.Fallback.ID)
	circumstances, minute, err := town.CircumstancesOf(w.World, f.id)
	if err != nil {
		return blocks // the dead have no day
	}
	moment := timeline.DescribeMoment(s, timeline.Query{Circumstances: circumstances, Minute: minute, DayLength: w.DayLength()})
	turn := moment.Turn()
	if f.pinned {
		turn.Steps = append(moment.Plan(), turn.Steps[1:]...)
	}
	status, _ := town.StatusOf(w.World, f.id) // it lives
	a.Block, a.Minds = status.Block.ID, append(a.Minds, turn)
	planned := moment.Due().Name
	dropped := fmt.Sprintf("an interruption that does not resume has dropped %s for today, so %s is due in its place", planned, a.Block)
	if planned != a.Block {
		turn.Notes = append(turn.Notes, sentence(dropped))
	}
	if block := spelled(f.Not, blocks); block != "" && mayBeBlock {
		goal := moment.Goal(block)
		if goal.Reached = block == a.Block; block == planned && !goal.Reached {
			goal.Routes = []*trace.Route{{By: "the day's plan", Obstacle: trace.Preempted, Says: dropped, Step: moment.Due()}}
		}
		a.Goals = append(a.Goals, goal)
	}
	return blocks
}

// noteStatus says who has the body at the end of the tick, and where it is bound.
func (f *follower) noteStatus(turn *trace.Turn, b *world.Body) {
	status, err := town.StatusOf(f.world.World, f.id)
	note := func(format string, args ...any) { turn.Notes = append(turn.Notes, fmt.Sprintf(format, args...)) }
	switch {
	case err != nil:
		return
	case status.Interruption == town.RoleInterruption:
		yields := f.world.SpeciesOf(&b.View).Minds[0].(*town.Mind).YieldStates()
		note("Its role has the body: the schedule has it only in %s.", diag.Either(yields))
		return
	case status.Interruption != "":
		note("%s has taken the block's place.", status.Interruption)
	}
	switch {
	case status.Suppressed:
		note("Its commands are suppressed, so the schedule leaves it alone.")
	case status.Destination == "":
		note("It stays where it is.")
	case !status.Arrived:
		note("It is on its way to %s, %s blocks off.", status.Destination, trace.Number(b.Pos.Dist(status.Spot)))
	case status.Step != "":
		note("It is at %s, in the step %s.", status.Destination, status.Step)
	default:
		note("It is at %s.", status.Destination)
	}
}

// sentence is for a clause that begins with a word of ours.
func sentence(clause string) string { return prose.Capital(clause) + "." }
