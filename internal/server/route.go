package server

import (
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"strings"
	"time"

	"connectrpc.com/connect"

	"github.com/throng/throng/api/throng/v1/throngv1connect"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/server/zone"
)

// patience is for how long a call waits for its world to have a node.
const patience = 20 * time.Second

type client = throngv1connect.WorldServiceClient

var worldName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func nameOf(world string) (string, error) {
	if !worldName.MatchString(world) {
		return "", wire.Errorf(wire.Invalid, "a world's name is 1 to 64 letters, digits, hyphens and underscores, and not %.80q", world)
	}
	return strings.ToLower(world), nil
}

// identify gives a request an id if it has none, so that the node itself can safely try it again.
func identify(requestID *string) error {
	if len(*requestID) > 128 {
		return wire.Errorf(wire.Invalid, "a request_id has at most 128 bytes")
	} else if *requestID == "" {
		*requestID = rand.Text()
	}
	return nil
}

func noWorld(name string) error {
	return wire.Errorf(wire.NoWorld, "there is no world called %s", name)
}

// journalOf returns that of a world which exists.
func (n *Node) journalOf(ctx context.Context, name string) (*cluster.Journal, error) {
	j, err := n.Store.Open(ctx, name)
	if err == nil {
		_, err = j.Last(ctx)
	}
	if errors.Is(err, cluster.ErrMissing) {
		return nil, noWorld(name)
	}
	return j, zone.Stored(err)
}

func (n *Node) holding(name string) (h holding, held, draining bool) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if own := n.held[name]; own != nil {
		return *own, true, n.draining
	}
	return holding{}, false, n.draining
}

// route makes a call on the node that runs a world, and again on the next if the world moves meanwhile. So the call must be safe to repeat.
func route[R any](ctx context.Context, n *Node, world string, local func(*zone.Zone) (R, error), remote func(context.Context, client) (R, error)) (result R, err error) {
	name, err := nameOf(world)
	if err != nil {
		return result, err
	}
	for giveUp := time.Now().Add(patience); ; {
		changed := n.roll.Changed()
		own, held, draining := n.holding(name)
		switch {
		case own.zone != nil:
			if result, err = local(own.zone); errors.Is(err, zone.ErrDeleted) {
				return result, noWorld(name)
			} else if !errors.Is(err, zone.ErrMoved) {
				return result, err
			}
		case own.problem != nil:
			return result, wire.Typed(own.problem)
		case held:
		case passedOn(ctx): // it goes no further, so that nodes which disagree make no circle
			return result, wire.Errorf(wire.Unavailable, "%s does not run %s", n.Name, name)
		default:
			if holder := cluster.Holder(n.roll.Peers(), name); holder != nil {
				if result, err = passOn(ctx, n, name, holder, remote); !unanswered(ctx, err) {
					return result, relayed(err)
				}
			} else if _, err := n.journalOf(ctx, name); err != nil {
				return result, err
			} else if draining && len(n.roll.Peers()) == 0 {
				return result, errStopping()
			} else {
				n.want(name)
			}
		}
		if time.Now().After(giveUp) {
			return result, wire.Errorf(wire.Unavailable, "no node has answered for %s in %v", name, patience)
		}
		select {
		case <-changed:
		case <-time.After(cluster.BeatEvery / 5):
		case <-ctx.Done():
			return result, ctx.Err()
		}
	}
}

func errStopping() error { return wire.Errorf(wire.Unavailable, "the node is stopping") }

// passOn gives up when the holder loses its lease, since one that is paused never answers.
func passOn[R any](ctx context.Context, n *Node, name string, holder *cluster.Peer, remote func(context.Context, client) (R, error)) (R, error) {
	call, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for {
			select {
			case <-call.Done():
				return
			case <-time.After(cluster.BeatEvery):
			}
			peers := n.roll.Peers()
			if now := cluster.Holder(peers, name); now != nil && now.ID != holder.ID || !cluster.Among(peers, holder) {
				cancel()
			}
		}
	}()
	return remote(call, n.peers.client(holder))
}

// unanswered reports whether a call that was passed on has failed for want of a node, and not by its world's answer.
func unanswered(ctx context.Context, err error) bool {
	if err == nil || ctx.Err() != nil {
		return false
	} else if _, ours := errors.AsType[undelivered](err); ours {
		return false
	}
	return !connect.IsWireError(err) || connect.CodeOf(err) == connect.CodeUnavailable || connect.CodeOf(err) == connect.CodeCanceled
}

// undelivered is a failure to send to the node's own caller.
type undelivered struct{ error }

func (u undelivered) Unwrap() error { return u.error }

// relayed drops the headers that another node's error carries.
func relayed(err error) error {
	if reason := wire.ReasonOf(err); reason == wire.NoToken {
		return wire.Errorf(wire.Fault, "the node that runs the world has another token than this one")
	} else if reason != 0 {
		return wire.Detailed(wire.DetailOf(err), wire.FailureOf(err).GetMessage())
	}
	return err
}
