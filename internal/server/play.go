package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"connectrpc.com/connect"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/server/zone"
)

func (s service) Feed(ctx context.Context, r *api.FeedRequest) (*api.FeedResponse, error) {
	if err := identify(&r.RequestId); err != nil {
		return nil, err
	}
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.FeedResponse, error) { return z.Feed(ctx, r) },
		func(ctx context.Context, c client) (*api.FeedResponse, error) { return c.Feed(ctx, r) })
}

// FeedStream takes together all the requests that have come while the last were being written.
func (s service) FeedStream(ctx context.Context, stream *connect.BidiStream[api.FeedRequest, api.FeedResponse]) error {
	ctx, cancel := s.untilStopped(ctx)
	defer cancel()
	in := newInbox()
	go in.fill(ctx, stream.Receive)
	for {
		batch, err := in.take(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		answers, err := route(ctx, s.Node, batch[0].GetWorld(), func(z *zone.Zone) ([]*api.FeedResponse, error) { return z.FeedAll(ctx, batch) },
			func(ctx context.Context, c client) ([]*api.FeedResponse, error) { return feedAll(ctx, c, batch) })
		for _, answer := range answers {
			if err := deliver(ctx, stream.Send, answer); err != nil {
				return err
			}
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
}

func feedAll(ctx context.Context, c client, batch []*api.FeedRequest) (answers []*api.FeedResponse, err error) {
	stream, err := c.FeedStream(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.CloseResponse() }() // Receive tells of every failure
	go func() {
		for i := 0; i < len(batch) && stream.Send(batch[i]) == nil; i++ {
		}
		_ = stream.CloseRequest()
	}()
	for len(answers) < len(batch) {
		answer, err := stream.Receive()
		if err != nil {
			return answers, err
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

func (s service) Step(ctx context.Context, r *api.StepRequest) (*api.StepResponse, error) {
	if err := identify(&r.RequestId); err != nil {
		return nil, err
	}
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.StepResponse, error) { return z.Step(ctx, r) },
		func(ctx context.Context, c client) (*api.StepResponse, error) { return c.Step(ctx, r) })
}

// Watch follows its world from node to node, each time from the last frame that it has sent.
func (s service) Watch(ctx context.Context, r *api.WatchRequest, stream *connect.ServerStream[api.WatchResponse]) error {
	ctx, cancel := s.untilStopped(ctx)
	defer cancel()
	moved := errors.New("the world has moved since frames were sent")
	for {
		sent := false
		send := func(frame *api.Frame) error {
			sent, r.FromTick = true, new(frame.GetTick())
			return deliver(ctx, stream.Send, &api.WatchResponse{Frame: frame})
		}
		// After some frames the search for the world begins afresh, with all of its patience.
		_, err := route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (bool, error) {
			err := z.Watch(ctx, r, send)
			if sent && errors.Is(err, zone.ErrMoved) {
				return false, moved
			}
			return false, err
		}, func(call context.Context, c client) (bool, error) {
			err := relay(call, c, r, send)
			if sent && unanswered(ctx, err) {
				return false, undelivered{moved}
			}
			return false, err
		})
		if !errors.Is(err, moved) || ctx.Err() != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
}

func relay(ctx context.Context, c client, r *api.WatchRequest, send func(*api.Frame) error) error {
	frames, err := c.Watch(ctx, r)
	if err != nil {
		return err
	}
	defer func() { _ = frames.Close() }() // its error is that of the stream
	for frames.Receive() {
		if err := send(frames.Msg().GetFrame()); err != nil {
			return err
		}
	}
	return cmp.Or(frames.Err(), io.ErrUnexpectedEOF)
}

func (s service) ListBodies(ctx context.Context, r *api.ListBodiesRequest) (*api.ListBodiesResponse, error) {
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.ListBodiesResponse, error) { return z.Bodies(ctx, r) },
		func(ctx context.Context, c client) (*api.ListBodiesResponse, error) { return c.ListBodies(ctx, r) })
}

func (s service) GetPlayer(ctx context.Context, r *api.GetPlayerRequest) (*api.GetPlayerResponse, error) {
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.GetPlayerResponse, error) { return z.Player(ctx, r.GetWho()) },
		func(ctx context.Context, c client) (*api.GetPlayerResponse, error) { return c.GetPlayer(ctx, r) })
}

func (s service) Why(ctx context.Context, r *api.WhyRequest) (*api.WhyResponse, error) {
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.WhyResponse, error) { return z.Why(ctx, r) },
		func(ctx context.Context, c client) (*api.WhyResponse, error) { return c.Why(ctx, r) })
}

func (s service) HandOver(ctx context.Context, r *api.HandOverRequest) (*api.HandOverResponse, error) {
	to, err := nameOf(r.GetToWorld())
	if err = cmp.Or(err, identify(&r.RequestId)); err != nil {
		return nil, err
	} else if strings.EqualFold(to, r.GetWorld()) {
		return nil, wire.Errorf(wire.Invalid, "the NPC is in %s already", to)
	}
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.HandOverResponse, error) {
		j, err := s.journalOf(ctx, to)
		if err != nil {
			return nil, err
		}
		return z.HandOver(ctx, r, to, j.ID)
	}, func(ctx context.Context, c client) (*api.HandOverResponse, error) { return c.HandOver(ctx, r) })
}

// untilStopped has a stream end with the node, and say so.
func (n *Node) untilStopped(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(n.streams, func() { cancel(errStopping()) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
