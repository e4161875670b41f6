package server_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/api/throng/v1/throngv1connect"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// node is one in the test's own process.
type node struct {
	throngv1connect.WorldServiceClient
	t    *testing.T
	url  string
	stop func()
}

func demo() (*content.Content, error) {
	return content.Open(content.Options{Packs: []content.Source{{Place: "valley", Files: packs.Valley()}}})
}

// opening reads the files anew each time, so that a test can edit them.
func opening(files testkit.Files) func() (*content.Content, error) {
	return func() (*content.Content, error) {
		return content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: files.FS()}}})
	}
}

// start keeps the journals in a folder or, with none, in memory. By default it serves the demo.
func start(t *testing.T, folder string, o server.Options) *node {
	t.Helper()
	if o.Log = slog.New(slog.NewTextHandler(t.Output(), nil)); o.Open == nil {
		o.Open = demo
	}
	o.Store, o.Name, o.Workers = must(cluster.Embed(folder, 0, o.Log)), "here", 1
	listener, n := must(net.Listen("tcp", "127.0.0.1:0")), must(server.Start(o))
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- n.Serve(ctx, listener) }()
	transport := &http.Transport{Protocols: new(http.Protocols), HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: 64 << 10}}
	transport.Protocols.SetUnencryptedHTTP2(true)
	url := "http://" + listener.Addr().String()
	stop := sync.OnceFunc(func() {
		transport.CloseIdleConnections()
		cancel()
		must(0, <-served)
		must(0, o.Store.Close())
	})
	t.Cleanup(stop)
	return &node{throngv1connect.NewWorldServiceClient(&http.Client{Transport: transport}, url, connect.WithGRPC()), t, url, stop}
}

func (n *node) create(name string, stepped bool, config *api.WorldConfig) {
	must(n.CreateWorld(n.t.Context(), &api.CreateWorldRequest{World: name, Stepped: stepped, Config: config}))
}

func inputs(list ...string) (parsed []*api.Input) {
	for _, json := range list {
		parsed = append(parsed, new(api.Input))
		must(0, protojson.Unmarshal([]byte(json), parsed[len(parsed)-1]))
	}
	return parsed
}

// feed returns the ids of all that the inputs have added.
func (n *node) feed(world string, list ...string) (ids []uint64) {
	n.t.Helper()
	answer := must(n.Feed(n.t.Context(), &api.FeedRequest{World: world, Inputs: inputs(list...)}))
	if len(answer.GetFailures()) > 0 {
		n.t.Fatal(answer.GetFailures())
	}
	for _, s := range answer.GetSpawned() {
		ids = append(ids, s.GetIds()...)
	}
	return ids
}

func (n *node) step(world string, ticks int32) *api.Frame {
	return must(n.Step(n.t.Context(), &api.StepRequest{World: world, Ticks: ticks})).GetFrame()
}

func (n *node) get(world string) *api.GetWorldResponse {
	return must(n.GetWorld(n.t.Context(), &api.GetWorldRequest{World: world, WithHash: true}))
}

func (n *node) bodies(world string) []*api.Body {
	return must(n.ListBodies(n.t.Context(), &api.ListBodiesRequest{World: world})).GetBodies()
}

// http makes a call as curl would. Headers are names and values in turn.
func (n *node) http(method, path, body string, headers ...string) (*http.Response, string) {
	r := must(http.NewRequestWithContext(n.t.Context(), method, n.url+path, strings.NewReader(body)))
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	r.Close = true
	answer := must(http.DefaultClient.Do(r))
	defer answer.Body.Close()
	return answer, string(must(io.ReadAll(answer.Body)))
}

func errOf[T any](_ T, err error) error { return err }

func wantReason(t *testing.T, err error, want api.Reason) {
	t.Helper()
	if wire.ReasonOf(err) != want {
		t.Errorf("the error is %v, and not for %v", err, want)
	}
}

const raid = `{"spawn": {"role": "Wolf", "flock": "Pack", "at": {"x": 6}}}`
const herd = `{"spawn": {"role": "Sheep", "count": 20, "spread": 12}}`
