package server

import (
	"context"

	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server/zone"
)

// readAhead is the bytes of a stream that are read before the world has taken what came earlier.
const readAhead = 1 << 20

// inbox reads a stream of feeds ahead, so that those which come during one write share the next.
type inbox struct {
	feeds   chan *api.FeedRequest
	drained chan struct{}
	next    *api.FeedRequest // was taken, and is for another world than the last batch
	err     error            // why feeds was closed
}

func newInbox() *inbox {
	return &inbox{feeds: make(chan *api.FeedRequest, zone.MaxFeeds), drained: make(chan struct{}, 1)}
}

func (in *inbox) fill(ctx context.Context, receive func() (*api.FeedRequest, error)) {
	defer close(in.feeds)
	for ahead := 0; ; {
		r, err := receive()
		if err == nil {
			err = identify(&r.RequestId)
		}
		if in.err = err; err != nil {
			return
		}
		if len(in.feeds) == 0 {
			ahead = 0
		}
		ahead += proto.Size(r)
		select {
		case in.feeds <- r:
		case <-ctx.Done():
		}
		for ahead > readAhead && len(in.feeds) > 0 && ctx.Err() == nil {
			select {
			case <-in.drained:
			case <-ctx.Done():
			}
		}
		if in.err = ctx.Err(); in.err != nil {
			return
		}
	}
}

// take waits for one request, and returns it with those for the same world that are right behind it.
func (in *inbox) take(ctx context.Context) (batch []*api.FeedRequest, err error) {
	defer func() {
		select {
		case in.drained <- struct{}{}:
		default:
		}
	}()
	if in.next == nil {
		select {
		case in.next = <-in.feeds:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if in.next == nil {
		return nil, in.err
	}
	for in.next != nil && len(batch) < zone.MaxFeeds && (batch == nil || in.next.GetWorld() == batch[0].GetWorld()) {
		if batch, in.next = append(batch, in.next), nil; len(in.feeds) > 0 {
			in.next = <-in.feeds
		}
	}
	return batch, nil
}
