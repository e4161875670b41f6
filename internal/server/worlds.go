package server

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/server/zone"
)

const (
	pieceSize = 1 << 20
	maxSave   = 1 << 30
)

// service is a node as the API has it.
type service struct{ *Node }

func (s service) CreateWorld(ctx context.Context, r *api.CreateWorldRequest) (*api.CreateWorldResponse, error) {
	packs := s.packs.Load()
	w, err := wire.NewWorld(packs.Content(), r.GetConfig())
	if err != nil {
		return nil, err
	}
	info, err := s.found(ctx, r, nil, w, packs)
	return &api.CreateWorldResponse{World: info}, err
}

func (s service) LoadWorld(ctx context.Context, stream *connect.ClientStream[api.LoadWorldRequest]) (*api.LoadWorldResponse, error) {
	var first *api.CreateWorldRequest
	var save []byte
	for stream.Receive() {
		m := stream.Msg()
		first = cmp.Or(first, &api.CreateWorldRequest{World: m.GetWorld(), RequestId: m.GetRequestId(), Stepped: m.GetStepped()})
		if _, err := nameOf(first.GetWorld()); err != nil {
			return nil, err
		} else if save = append(save, m.GetSave()...); len(save) > maxSave {
			return nil, wire.Errorf(wire.TooLarge, "a save has at most 1 GiB")
		}
	}
	if err := stream.Err(); err != nil {
		return nil, err
	}
	packs := s.packs.Load()
	w, changes, err := zone.Load(save, packs, 1)
	if err != nil {
		return nil, wire.Errorf(wire.FailureOf(err).GetReason(), "cannot load the save: %v", err)
	}
	info, err := s.found(ctx, first, save, w, packs)
	return &api.LoadWorldResponse{World: info, Changes: wire.Changes(changes)}, err
}

// found stores a new world, and waits until some node runs it.
func (s service) found(ctx context.Context, r *api.CreateWorldRequest, save []byte, w *engine.World, packs *zone.Packs) (*api.World, error) {
	name, err := nameOf(r.GetWorld())
	if err = cmp.Or(err, identify(&r.RequestId)); err != nil {
		return nil, err
	}
	nodes, room := s.nodes(false), 0
	for _, p := range nodes {
		room += max(0, p.Room-len(p.Holds))
	}
	if !s.healthy() {
		return nil, errStopping()
	} else if room == 0 && cluster.Holder(nodes, name) == nil {
		return nil, wire.Errorf(wire.TooMany, "every node runs as many worlds as it may")
	} else if err := s.host.Found(ctx, name, r, save, w, packs); err != nil {
		return nil, err
	}
	got, err := s.GetWorld(ctx, &api.GetWorldRequest{World: name})
	return got.GetWorld(), err
}

func (n *Node) nodes(withInfo bool) []*cluster.Peer {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return append(n.roll.Peers(), n.self(withInfo))
}

func (s service) ListWorlds(ctx context.Context, _ *api.ListWorldsRequest) (*api.ListWorldsResponse, error) {
	nodes, answer := s.nodes(true), new(api.ListWorldsResponse)
	names, err := s.Store.Journals(ctx)
	if err != nil { // NATS is choosing a leader
		s.mutex.Lock()
		names = slices.Collect(maps.Keys(s.known))
		s.mutex.Unlock()
	}
	for _, name := range slices.Sorted(slices.Values(names)) {
		info := new(api.World)
		if holder := cluster.Holder(nodes, name); holder != nil {
			_ = proto.Unmarshal(holder.Holds[name].Info, info) // it is then listed by name alone
		} else if _, err := s.journalOf(ctx, name); wire.ReasonOf(err) == wire.NoWorld {
			continue
		} else if err != nil {
			return nil, err
		}
		info.Name, answer.Worlds = name, append(answer.Worlds, info)
	}
	return answer, nil
}

func (s service) GetWorld(ctx context.Context, r *api.GetWorldRequest) (*api.GetWorldResponse, error) {
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.GetWorldResponse, error) {
		answer, err := z.Get(ctx, r.GetWithHash())
		if err == nil {
			answer.World = s.stamped(answer.GetWorld())
		}
		return answer, err
	}, func(ctx context.Context, c client) (*api.GetWorldResponse, error) { return c.GetWorld(ctx, r) })
}

func (s service) SnapshotWorld(ctx context.Context, r *api.SnapshotWorldRequest, stream *connect.ServerStream[api.SnapshotWorldResponse]) error {
	whole, err := route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.SnapshotWorldResponse, error) {
		save, tick, err := z.Save(ctx)
		return &api.SnapshotWorldResponse{Save: save, Tick: tick}, err
	}, func(ctx context.Context, c client) (*api.SnapshotWorldResponse, error) {
		pieces, err := c.SnapshotWorld(ctx, r)
		if err != nil {
			return nil, err
		}
		defer func() { _ = pieces.Close() }() // its error is that of the stream
		whole := new(api.SnapshotWorldResponse)
		for pieces.Receive() {
			whole.Save, whole.Tick = append(whole.Save, pieces.Msg().GetSave()...), pieces.Msg().GetTick()
		}
		return whole, pieces.Err()
	})
	if err != nil {
		return err
	}
	for piece := range slices.Chunk(whole.GetSave(), pieceSize) {
		if err := deliver(ctx, stream.Send, &api.SnapshotWorldResponse{Save: piece, Tick: whole.GetTick()}); err != nil {
			return err
		}
	}
	return nil
}

func (s service) ReloadWorld(ctx context.Context, r *api.ReloadWorldRequest) (*api.ReloadWorldResponse, error) {
	if err := identify(&r.RequestId); err != nil {
		return nil, err
	}
	return route(ctx, s.Node, r.GetWorld(), func(z *zone.Zone) (*api.ReloadWorldResponse, error) {
		return z.Reload(ctx, r.GetRequestId(), s.readPacks)
	}, func(ctx context.Context, c client) (*api.ReloadWorldResponse, error) { return c.ReloadWorld(ctx, r) })
}

func (s service) DeleteWorld(ctx context.Context, r *api.DeleteWorldRequest) (*api.DeleteWorldResponse, error) {
	name, err := nameOf(r.GetWorld())
	if err != nil {
		return nil, err
	}
	answer, err := route(ctx, s.Node, name, func(z *zone.Zone) (*api.DeleteWorldResponse, error) {
		return new(api.DeleteWorldResponse), z.Delete(ctx)
	},
		func(ctx context.Context, c client) (*api.DeleteWorldResponse, error) { return c.DeleteWorld(ctx, r) })
	if own, _, _ := s.holding(name); own.problem != nil {
		return new(api.DeleteWorldResponse), s.deleteBroken(ctx, name, own)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if own := s.held[name]; own != nil && own.zone != nil && errors.Is(own.zone.Err(), zone.ErrDeleted) {
		own.zone = nil // so that a new world of its name is not taken for it
	}
	return answer, err
}

func (s service) deleteBroken(ctx context.Context, name string, own holding) error {
	j, err := s.Store.Open(ctx, name)
	if err == nil {
		err = j.Delete(ctx)
	}
	if err != nil && !errors.Is(err, cluster.ErrMissing) {
		return zone.Stored(err)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if now := s.held[name]; now != nil && now.retry == own.retry && now.problem != nil {
		now.problem = nil
		close(now.retry)
	}
	return nil
}
