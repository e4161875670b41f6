package zone

import (
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/ledger"
)

// serve writes as many requests as it can with each record, so that they share its wait for the disk.
func (z *Zone) serve(queue []*request) {
	defer func() {
		for _, r := range queue { // there are some only if the world is ending
			select {
			case <-r.done:
			default:
				r.finish(ErrMoved)
			}
		}
	}()
	for len(queue) > 0 && z.ending == nil {
		var batch []*request
		count := 0
		for size := 0; count < len(queue) && size < recordBytes; {
			r := queue[count]
			if count++; r.taken.Swap(true) {
				continue
			} else if batch, size = append(batch, r), size+r.size; r.run != nil {
				break
			}
		}
		z.commit(batch)
		queue = queue[count:]
	}
}

// newCommands returns those that are no retries. It drops what a request has behind one that will be refused for its id.
func (z *Zone) newCommands(batch []*request) (list []*ledger.Command) {
	sums := map[string]uint32{}
	for _, r := range batch {
		for i, c := range r.commands {
			key := string(c.GetKey())
			sum, known := sums[key]
			if memory := z.memo.byKey[key]; memory != nil {
				sum, known = memory.GetSum(), true
			}
			if key == "" || !known {
				list, sums[key] = append(list, c), c.GetSum()
			} else if sum != c.GetSum() {
				r.commands = r.commands[:i+1]
				break
			}
		}
	}
	return list
}

func (z *Zone) commit(batch []*request) {
	record := &ledger.Record{Commands: z.newCommands(batch)}
	var err error
	if since, steady := z.host.Steady(); len(record.GetCommands()) > 0 {
		err = z.write(record)
	} else if len(batch) > 0 && z.host.Store.Shared() && (!steady || z.confirmed.Before(since)) {
		_ = z.write(record) // its lease has lapsed, so not even a read may trust it. A refusal ends it
	}
	written, outcomes := record.GetCommands(), map[*ledger.Command]*ledger.Outcome{}
	for _, r := range batch { // before any is applied, which may push old ones out
		for _, c := range r.commands {
			outcomes[c] = z.memo.recall(c.GetKey(), c.GetSum())
		}
	}
	for _, r := range batch {
		failure := z.ending
		for i := 0; i < len(r.commands) && failure == nil; i++ {
			c := r.commands[i]
			outcome, fresh := outcomes[c], len(written) > 0 && written[0] == c
			if outcome == nil && err != nil {
				failure = err
			} else if r.repeated = !fresh; fresh {
				outcome, written = z.applyLive(c, r.packs), written[1:]
			} else if outcome == nil {
				outcome = z.memo.recall(c.GetKey(), c.GetSum()) // it is in this batch twice
			}
			r.outcomes = append(r.outcomes, outcome)
		}
		if failure == nil && r.run != nil && !r.repeated {
			failure = r.run()
		}
		z.publishFor(r)
		r.finish(failure)
	}
}

// publishFor has a caller who has stepped the world find it so in its next call.
func (z *Zone) publishFor(r *request) {
	if r.run != nil && z.ending == nil {
		z.publish()
	}
}

func (z *Zone) applyLive(c *ledger.Command, packs *Packs) *ledger.Outcome {
	outcome := z.apply(c, packs)
	z.meters.inputs.Add(float64(len(c.GetInputs())))
	if c.GetReload() != nil && z.mirror != nil {
		z.mirror.Upset()
	} else if c.GetDepart() != nil || c.GetSettle() != nil {
		z.dispatch()
	}
	return outcome
}

// write appends a record for the present tick. Any failure but a full journal ends the world on this node.
func (z *Zone) write(r *ledger.Record) error {
	r.Tick, r.Until = z.world.Tick(), z.world.Tick()
	for _, c := range r.GetCommands() {
		r.Until += int64(c.GetTicks())
	}
	if !z.stepped && !errors.Is(z.ending, errReleased) {
		r.Until += z.world.Ticks(1)
	}
	if len(r.GetMarks()) == 0 {
		r.MarksAt = z.marksAt
	}
	began := time.Now()
	number, err := appendRecord(z.ctx, z.journal, z.last, r)
	switch {
	case err == nil:
		z.meters.write.Observe(time.Since(began).Seconds())
		if z.full && len(r.GetCommands()) > 0 {
			z.log.Info("the journal has room again")
		}
		z.last, z.until, z.confirmed, z.full = number, r.GetUntil(), began, z.full && len(r.GetCommands()) == 0
		z.unsaved.add(r)
		return nil
	case errors.Is(err, cluster.ErrFull):
		if !z.full {
			z.log.Error("inputs are refused", "error", err)
		}
		z.full, z.refused = true, proto.Size(r)
		return Stored(err)
	case errors.Is(err, cluster.ErrFenced):
		z.host.Metrics.fenced.Inc()
		z.log.Warn("a write was refused, since another node has the world", "tick", r.GetTick())
	case !errors.Is(err, cluster.ErrMissing):
		z.log.Error("the world stops until its journal can be reached", "error", err)
	}
	z.ending = ErrMoved
	return ErrMoved
}

// promise notes in the journal that the world runs for another second. A tick without inputs then needs no write,
// and yet nobody who takes the world over can give it a different past.
func (z *Zone) promise() {
	if z.world.Tick() >= z.until && z.write(new(ledger.Record)) != nil && z.ending == nil {
		z.until += z.world.Ticks(1) // the journal is full, and the world goes on without the promise
	}
}
