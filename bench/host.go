package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"connectrpc.com/connect"

	"github.com/throng/throng"
	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/api/throng/v1/throngv1connect"
)

const (
	worldName      = "herd"
	interestRadius = 48
)

// stage is what each run of the service begins with.
type stage struct {
	base, save string
	*visitors
}

func newStage(base string) (s stage, remove func(), err error) {
	folder, err := os.MkdirTemp("", "throng-bench-")
	if err != nil {
		return s, nil, err
	}
	s.save, remove = filepath.Join(folder, "herd.save"), func() { _ = os.RemoveAll(folder) } // it is temporary
	if s.base, err = filepath.Abs(base); err == nil {
		s.visitors, err = visitHerd(s.base, s.save)
	}
	if err != nil {
		remove()
	}
	return s, remove, err
}

// manner is how a world is served and played.
type manner struct {
	ephemeral, stepped, watchEach bool
	// onFrame, if set, sees each frame.
	onFrame func(*api.Frame)
}

// host is a game server with one connection to a `throng serve` of its own.
type host struct {
	throngv1connect.WorldServiceClient
	manner
	server *child
	ctx    context.Context // ends with the first failure
	fail   context.CancelCauseFunc
	jobs   sync.WaitGroup

	mutex    sync.Mutex
	visitors visitors

	in, out, frames, moves atomic.Int64
}

// counted is a connection whose bytes a host counts.
type counted struct {
	net.Conn
	*host
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.in.Add(int64(n))
	return n, err
}

func (c counted) Write(p []byte) (int, error) {
	c.out.Add(int64(len(p)))
	return c.Conn.Write(p)
}

// host serves the stage, and plays it for as long as a function runs.
func (s stage) host(m manner, during func(*host) error) (err error) {
	h := &host{manner: m, visitors: *s.visitors}
	h.visitors.players = slices.Clone(s.players)
	if h.server, err = startChild("serve", s.base, "--listen=127.0.0.1:0", "--workers=1", fmt.Sprint("--ephemeral=", m.ephemeral)); err != nil {
		return err
	}
	transport := &http.Transport{Protocols: new(http.Protocols), DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return counted{conn, h}, err
	}}
	transport.Protocols.SetUnencryptedHTTP2(true)
	h.WorldServiceClient = throngv1connect.NewWorldServiceClient(&http.Client{Transport: transport}, h.server.url, connect.WithGRPC())
	h.ctx, h.fail = context.WithCancelCause(context.Background())
	if err = h.load(s.save); err == nil {
		h.play()
		err = during(h)
	}
	err = cmp.Or(context.Cause(h.ctx), err)
	h.fail(nil)
	h.jobs.Wait()
	return h.server.stop(err)
}

func (h *host) load(path string) error {
	save, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	stream, err := h.LoadWorld(h.ctx)
	if err != nil {
		return err
	}
	_ = stream.Send(&api.LoadWorldRequest{World: worldName, Stepped: h.stepped, Save: save}) // the answer tells of a failure
	_, err = stream.CloseAndReceive()
	return err
}

func (h *host) start(job func() error) {
	h.jobs.Go(func() {
		if err := job(); err != nil {
			h.fail(err)
		}
	})
}

func (h *host) play() {
	everyone := &api.Interest{AroundPlayers: interestRadius}
	if h.stepped {
		h.start(func() error {
			return inRealTime(h.ctx, func(tick int64) error {
				answer, err := h.Step(h.ctx, &api.StepRequest{World: worldName, RequestId: fmt.Sprint(tick), Inputs: h.inputs(tick), Interest: everyone})
				h.see(answer.GetFrame())
				return cmp.Or(err, failed(answer.GetFailures()))
			})
		})
		return
	}
	interests := []*api.Interest{everyone}
	if h.watchEach {
		interests = nil
		for _, id := range h.visitors.players {
			interests = append(interests, around(id))
		}
	}
	for _, interest := range interests {
		h.start(func() error { return h.watch(h.ctx, &api.WatchRequest{World: worldName, Interest: interest}, h.see) })
	}
	h.start(h.feed)
}

func around(id throng.ID) *api.Interest {
	return &api.Interest{Circles: []*api.Circle{{Around: uint64(id), Radius: interestRadius}}}
}

func (h *host) feed() error {
	stream, err := h.FeedStream(h.ctx)
	if err != nil {
		return err
	}
	defer func() { _ = stream.CloseRequest() }() // Receive tells of every failure
	h.start(func() error {
		for {
			answer, err := stream.Receive()
			if err := cmp.Or(err, failed(answer.GetFailures())); err != nil {
				return err
			}
		}
	})
	err = inRealTime(h.ctx, func(tick int64) error {
		return stream.Send(&api.FeedRequest{World: worldName, RequestId: fmt.Sprint(tick), Inputs: h.inputs(tick)})
	})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// send is a request beside the stream.
func (h *host) send(requestID string, inputs ...*api.Input) (*api.FeedResponse, error) {
	answer, err := h.Feed(h.ctx, &api.FeedRequest{World: worldName, RequestId: requestID, Inputs: inputs})
	return answer, cmp.Or(err, failed(answer.GetFailures()))
}

func failed(failures []*api.Failure) error {
	if len(failures) > 0 {
		return fmt.Errorf("an input failed: %s", failures[0].GetMessage())
	}
	return nil
}

func (h *host) inputs(tick int64) (inputs []*api.Input) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, input := range h.visitors.inputs(tick) {
		switch in := input.(type) {
		case throng.Place:
			inputs = append(inputs, &api.Input{Input: &api.Input_Place{Place: &api.Place{Who: uint64(in.Who), At: onWire(in.At)}}})
		case throng.Hit:
			inputs = append(inputs, hit(in.Who, in.By, in.Damage))
		}
	}
	return inputs
}

func onWire(at throng.Vec3) *api.Vec3 { return &api.Vec3{X: at.X, Y: at.Y, Z: at.Z} }

func hit(who, by throng.ID, damage float64) *api.Input {
	return &api.Input{Input: &api.Input_Hit{Hit: &api.Hit{Who: uint64(who), By: uint64(by), Damage: damage}}}
}

// watch fails unless it is the context that ends it.
func (h *host) watch(ctx context.Context, r *api.WatchRequest, see func(*api.Frame)) error {
	stream, err := h.Watch(ctx, r)
	if err == nil {
		defer stream.Close()
		for stream.Receive() {
			see(stream.Msg().GetFrame())
		}
		err = cmp.Or(stream.Err(), io.ErrUnexpectedEOF)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (h *host) see(frame *api.Frame) {
	h.frames.Add(1)
	if h.moves.Add(int64(len(frame.GetMoves()))); h.onFrame != nil {
		h.onFrame(frame)
	}
}

// read adds the host's own counts to the server's, and fails unless the herd is awake.
func (h *host) read() (reading, error) {
	r, err := h.server.read()
	if err = cmp.Or(context.Cause(h.ctx), err); err != nil {
		return nil, err
	} else if r[awakeNPCs] < herdSize {
		return nil, fmt.Errorf("only %v NPCs are awake", r[awakeNPCs])
	}
	r[bytesIn], r[bytesOut], r[framesSeen], r[movesSeen] = float64(h.in.Load()), float64(h.out.Load()), float64(h.frames.Load()), float64(h.moves.Load())
	return r, nil
}
