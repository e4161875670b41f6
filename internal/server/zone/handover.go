package zone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// A hand-over is three records. The NPC departs from one journal into its outbox, arrives in the other under its ticket, and is settled in the first.
// Whoever runs the first world asks the second until it has an answer, and the second answers each ticket only one way.

const mostDepartures = 10_000

func (s *state) depart(order *ledger.Departure) (ticket uint64, err error) {
	id, d := world.Numbered(order.GetWho()), proto.CloneOf(order)
	if len(s.departures) >= mostDepartures {
		return 0, wire.Errorf(wire.TooMany, "10,000 NPCs are on their way out already")
	} else if d.Traveller, err = s.world.Pack(id); err != nil {
		return 0, err
	}
	b := s.world.Body(id)
	d.LeftFrom, d.Facing = wire.Vec3(b.Pos), cmp.Or(d.GetFacing(), wire.Direction(b.Heading))
	if _, schedule, _ := engine.MadeFrom(s.world.SpeciesOf(&b.View)); schedule == "" {
		d.At = cmp.Or(d.GetAt(), d.GetLeftFrom())
	}
	if err := s.world.Apply(world.Remove{Who: id}); err != nil {
		return 0, err
	}
	s.tickets++
	d.Ticket, s.departures = s.tickets, append(s.departures, d)
	return d.GetTicket(), nil
}

func (s *state) admit(d *ledger.Departure, at *api.Vec3) (world.ID, error) {
	in := engine.Arrive{Traveller: d.GetTraveller(), Facing: wire.Heading(d.GetFacing())}
	if at != nil {
		in.At = new(wire.Place(at))
	}
	return s.world.Arrive(in)
}

func (s *state) arrive(a *ledger.Arrival) *ledger.Outcome {
	if s.arrivals == nil {
		s.arrivals = map[string]*ledger.Arrivals{}
	}
	from, ticket := cmp.Or(s.arrivals[a.GetFromId()], new(ledger.Arrivals)), a.GetDeparture().GetTicket()
	if s.arrivals[a.GetFromId()] = from; from.GetOutcomes() == nil {
		from.Outcomes = map[uint64]*ledger.Outcome{}
	}
	from.SettledBelow = max(from.GetSettledBelow(), a.GetSettledBelow())
	maps.DeleteFunc(from.Outcomes, func(ticket uint64, _ *ledger.Outcome) bool { return ticket < from.GetSettledBelow() })
	if ticket < from.GetSettledBelow() { // only a late copy of a message asks this, and nobody acts on the answer
		return &ledger.Outcome{Refusal: &api.Failure{Reason: wire.Invalid, Message: "that hand-over is long settled"}}
	} else if from.GetOutcomes()[ticket] == nil {
		id, err := s.admit(a.GetDeparture(), a.GetDeparture().GetAt())
		if from.Outcomes[ticket] = (&ledger.Outcome{Number: id.Number()}); err != nil {
			from.Outcomes[ticket].Refusal = wire.FailureOf(err)
		}
	}
	return from.GetOutcomes()[ticket]
}

func settlementKey(ticket uint64) []byte { return keyOf("ticket", strconv.FormatUint(ticket, 10)) }

// settle ends a departure. An NPC that was refused comes back to where it left from.
func (s *state) settle(answer *ledger.Settlement) {
	i := slices.IndexFunc(s.departures, func(d *ledger.Departure) bool { return d.GetTicket() == answer.GetTicket() })
	if i < 0 {
		return
	}
	d, outcome := s.departures[i], proto.CloneOf(answer.GetOutcome())
	if outcome.Tick = s.world.Tick(); outcome.GetRefusal() != nil {
		id, err := s.admit(d, d.GetLeftFrom())
		if err != nil {
			s.departures[i] = proto.CloneOf(d)
			s.departures[i].Stranded = true
			return
		}
		outcome.Number = id.Number()
		outcome.Refusal.Message = fmt.Sprintf("%s did not take the NPC, which is back with the id %d: %s", d.GetTo(), id.Number(), outcome.GetRefusal().GetMessage())
	}
	s.departures = slices.Delete(s.departures, i, i+1)
	s.memo.remember(settlementKey(d.GetTicket()), 0, outcome, s.world.TickRate())
}

func (z *Zone) reached(step string) {
	if z.host.Reached != nil {
		z.host.Reached(step)
	}
}

// dispatch sees to it that each departure has a courier, and lets those who wait for a settled one go.
func (z *Zone) dispatch() {
	open := map[uint64]bool{}
	for _, d := range z.departures {
		if open[d.GetTicket()] = true; z.couriers[d.GetTicket()] == nil {
			z.couriers[d.GetTicket()] = make(chan struct{})
			go z.carry(&ledger.Arrival{FromId: z.journal.ID, Departure: d, SettledBelow: z.departures[0].GetTicket()}, z.couriers[d.GetTicket()])
		}
	}
	for ticket, settled := range z.couriers {
		if !open[ticket] {
			close(settled)
			delete(z.couriers, ticket)
		}
	}
}

// carry asks the other world to take an NPC, until its answer is in this world's journal.
func (z *Zone) carry(a *ledger.Arrival, settled <-chan struct{}) {
	z.reached("departed")
	d := a.GetDeparture()
	message, _ := proto.Marshal(a) // its texts have been in a record
	for pause := 50 * time.Millisecond; ; {
		outcome := new(ledger.Outcome)
		reply, err := z.host.Store.Send(z.ctx, d.GetTo(), d.GetToId(), message)
		if errors.Is(err, cluster.ErrMissing) {
			outcome.Refusal, err = &api.Failure{Reason: wire.NoWorld, Message: "it has been deleted"}, nil
		} else if err == nil {
			err = proto.Unmarshal(reply, outcome)
		}
		if pause = min(2*pause, time.Second); err == nil {
			z.reached("answered")
			if z.await(z.ctx, &request{commands: []*ledger.Command{{Settle: &ledger.Settlement{Ticket: d.GetTicket(), Outcome: outcome}}}}) == nil {
				z.reached("settled")
				pause = time.Minute // which only one who is stranded waits out
			}
		}
		select {
		case <-time.After(pause):
		case <-settled:
			return
		case <-z.ctx.Done():
			return
		}
	}
}

// receive answers a courier, or stays silent if there is no answer for good.
func (z *Zone) receive(message []byte) []byte {
	a := new(ledger.Arrival)
	if proto.Unmarshal(message, a) != nil {
		return nil
	}
	z.reached("received")
	r := &request{commands: []*ledger.Command{{Arrive: a}}, size: len(message)}
	ctx, cancel := context.WithTimeout(z.ctx, time.Second) // by then it has asked again
	defer cancel()
	if z.await(ctx, r) != nil {
		return nil
	}
	z.reached("arrived")
	reply, _ := proto.Marshal(r.outcomes[0]) // its texts have been made valid
	return reply
}

// HandOver sends an NPC to the world with a name and an id, and waits until it is there or back.
func (z *Zone) HandOver(ctx context.Context, h *api.HandOverRequest, to, toID string) (*api.HandOverResponse, error) {
	if !wire.Place(h.GetAt()).Valid() || !wire.Place(h.GetFacing()).Valid() {
		return nil, wire.Errorf(wire.Invalid, "the place and the facing must be finite, and within the world")
	}
	z.reached("asked")
	departed, err := z.do(ctx, h.GetRequestId(), &ledger.Command{Depart: &ledger.Departure{Who: h.GetWho(), To: to, ToId: toID, At: h.GetAt(), Facing: h.GetFacing()}}, new(request))
	if err != nil {
		return nil, err
	}
	ticket, giveUp := departed.GetNumber(), time.After(20*time.Second)
	for {
		var outcome *ledger.Outcome
		var settled <-chan struct{}
		if err := z.await(ctx, &request{run: func() error {
			outcome, settled = z.memo.recall(settlementKey(ticket), 0), z.couriers[ticket]
			return nil
		}}); err != nil {
			return nil, err
		} else if refusal := outcome.GetRefusal(); refusal != nil {
			return nil, wire.Detailed(&api.Error{Reason: refusal.GetReason(), Id: outcome.GetNumber()}, refusal.GetMessage())
		} else if outcome != nil {
			return &api.HandOverResponse{Id: outcome.GetNumber()}, nil
		}
		select {
		case <-settled:
		case <-z.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-giveUp:
			return nil, wire.Errorf(wire.Unavailable, "the NPC has left, and will arrive once %s answers", to)
		}
	}
}
