package town

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// Order is an interruption as the host asks for it. What it leaves out is as the schedule declares that id, or else the default.
type Order struct {
	ID               string  `json:"id"`
	Priority         *int    `json:"priority,omitempty"`
	Minutes          float64 `json:"minutes,omitempty"`
	Resume           *bool   `json:"resume,omitempty"`
	Location         string  `json:"location,omitempty"`
	Activity         string  `json:"activity,omitempty"`
	Animation        string  `json:"animation,omitempty"`
	SuppressCommands bool    `json:"suppressCommands,omitempty"`
}

// pause is an NPC's interruption. It never changes. Its times are in [world.World.Lived].
type pause struct {
	schedule.Interruption
	order       Order
	at          geom.Vec3 // where the NPC was
	ends        float64
	interrupted string
	drops       []drop  // from when it ends; the first to be over comes first
	rewound     float64 // see [rewound], when it began
}

// drop is a block that the day goes without, until some time.
type drop struct {
	block   string
	ends    float64
	without string // its id, and those of the drops after it
}

// rewound grows when the clock is set back, and only then.
func rewound(w *world.World) float64 { return w.Lived() - w.Clock() }

// dropping returns the drops that are not over. Setting the clock back ends them, unless it is by the minute or so that keeping two clocks in step takes.
func (p *pause) dropping(w *world.World) []drop {
	if p == nil || rewound(w)-p.rewound > 2*60 {
		return nil
	}
	drops := p.drops
	for len(drops) > 0 && drops[0].ends <= lived(w) {
		drops = drops[1:]
	}
	return drops
}

// over reports whether nothing of an interruption is left.
func (p *pause) over(w *world.World) bool {
	return p == nil || p.ends <= lived(w) && len(p.dropping(w)) == 0
}

func (p *pause) setDrops(w *world.World, drops []drop) {
	p.drops, p.rewound = slices.Clone(drops), rewound(w)
	slices.SortStableFunc(p.drops, func(a, b drop) int { return cmp.Compare(a.ends, b.ends) })
	without := ""
	for i := range slices.Backward(p.drops) {
		without += " " + p.drops[i].block
		p.drops[i].without = without
	}
}

// Resolve returns what an order means for a schedule.
func (o *Order) Resolve(s *schedule.Schedule) (schedule.Interruption, error) {
	in, _ := s.Interruption(o.ID)
	if err := schedule.CheckID(o.ID, schedule.InterruptionPrefix); err != nil {
		return in, fmt.Errorf("an interruption's id %w", err)
	}
	in.Priority, in.Minutes, in.Resume = *cmp.Or(o.Priority, &in.Priority), cmp.Or(o.Minutes, in.Minutes), *cmp.Or(o.Resume, &in.Resume)
	in.SuppressCommands = in.SuppressCommands || o.SuppressCommands
	if in.Priority < 0 || in.Priority > schedule.MaxPriority {
		return in, fmt.Errorf("a priority is from 0 to %d", schedule.MaxPriority)
	} else if !(in.Minutes > 0 && in.Minutes <= schedule.MaxInterruptionMinutes) {
		return in, fmt.Errorf("an interruption lasts for more than 0 minutes, and at most %d", schedule.MaxInterruptionMinutes)
	}
	if o.Location != "" {
		if in.Location = s.Book.Location(o.Location); in.Location == nil {
			return in, fmt.Errorf("there is no location %q%s", o.Location, diag.Afterthought(o.Location, s.Book.LocationIDs()))
		} else if in.Location.Ground != s.Ground() {
			return in, fmt.Errorf("%s lies on %s, where %s is not", in.Location.ID, schedule.MapWords(in.Location.Map), s.NpcID)
		}
	}
	if o.Activity != "" {
		activity := s.Book.Activity(o.Activity)
		if activity == nil {
			return in, fmt.Errorf("there is no activity %q", o.Activity)
		}
		in.Activity = *activity
	}
	if o.Animation != "" {
		in.Animations = []string{o.Animation}
	}
	if in.Location != nil && !in.Location.Supports(&in.Activity) {
		return in, fmt.Errorf("%s does not support the activity %s", in.Location.ID, cmp.Or(in.Name, in.Type))
	}
	return in, nil
}

// Interrupt has an NPC do something else for a while. If what it is doing has a higher priority, that is a refuse event.
func Interrupt(w *world.World, id world.ID, o Order) error {
	var s *schedule.Schedule
	if err := consult(w, id, func(p *person) { s = p.Schedule }); err != nil {
		return err
	}
	in, err := o.Resolve(s)
	if err != nil {
		return err
	}
	return instruct(w, id, func(p *person) { p.interrupt(&in, o) })
}

func (p *person) interrupt(in *schedule.Interruption, o Order) {
	w, d := p.World(), p.duty()
	rival := d.block
	if p.memory[roleEndsWord] != 0 {
		rival = &schedule.Block{ID: RoleInterruption, Priority: schedule.MaxPriority}
	}
	if rival.Priority > in.Priority {
		p.Emit(world.Event{Kind: world.RefuseEvent, Text: fmt.Sprintf("%s has priority %d, and %s only %d", rival.ID, rival.Priority, in.ID, in.Priority)})
		return
	}
	o.Priority, o.Resume, o.Minutes = new(in.Priority), new(in.Resume), in.Minutes
	next := &pause{Interruption: *in, order: o, at: p.Pos, ends: w.Lived() + float64(in.Minutes*60), interrupted: d.Active.Block.ID}
	drops := slices.Clone(p.town.pauses[p.ID].dropping(w))
	if !in.Resume && d.Active.Laid != nil && !slices.ContainsFunc(drops, func(old drop) bool { return old.block == next.interrupted }) {
		ends := w.Lived() + float64(p.blockEnds(&d)*60) - w.Clock()
		if len(drops) > 0 { // else the gap after this block would be spent at its place
			ends = max(ends, drops[len(drops)-1].ends)
		}
		drops = append(drops, drop{block: next.interrupted, ends: ends})
	}
	next.setDrops(w, drops)
	if p.is(pauseTold) && (d.pause == nil || d.pause.ID != in.ID) {
		p.tell(ResumeEvent, d.Active.Block, d.Active.Location, world.Event{From: p.town.pauses[p.ID].ID})
		p.set(pauseTold, false)
	}
	p.town.pauses[p.ID] = next
	p.set(paused, true)
	p.review()
}

// blockEnds returns when the active block's own time is up, whatever lies over it until then.
func (p *person) blockEnds(d *duty) int {
	now := minute(p.World())
	return max(d.Ends, now+1+((d.Active.Block.End-now-1)%schedule.DayMinutes+schedule.DayMinutes)%schedule.DayMinutes)
}

// EndInterruption ends an NPC's interruption early. If an id is given, it ends only that one.
func EndInterruption(w *world.World, id world.ID, interruption string) error {
	return instruct(w, id, func(p *person) {
		if last := p.town.pauses[id]; last != nil && last.ends > lived(w) && (interruption == "" || strings.EqualFold(interruption, last.ID)) {
			ended := *last
			ended.ends, p.town.pauses[id] = w.Lived(), &ended
			p.review()
		}
	})
}
