//go:build outages && unix

package outages

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"connectrpc.com/connect"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/api/throng/v1/throngv1connect"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/server/wire"
)

func refused(t *testing.T, err error, want api.Reason) {
	t.Helper()
	if wire.ReasonOf(err) != want || connect.CodeOf(err) != wire.Errorf(want, "").Code() {
		t.Errorf("got %v (%v), and want %v", err, wire.ReasonOf(err), want)
	}
}

type issuer struct {
	certificate *x509.Certificate
	key         ed25519.PrivateKey
	pool        *x509.CertPool
}

// authority is whom the tests' clients trust, and the nodes know nothing of.
var authority = sync.OnceValue(func() issuer {
	public, key, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().Add(time.Hour), DNSNames: []string{"authority.invalid"}}
	der, _ := x509.CreateCertificate(rand.Reader, template, template, public, key)
	a := issuer{key: key, pool: x509.NewCertPool()}
	a.certificate, _ = x509.ParseCertificate(der)
	a.pool.AddCert(a.certificate)
	return a
})

// certify returns the flags for a certificate of a node's own.
func certify(t *testing.T) []string {
	public, key, _ := ed25519.GenerateKey(nil)
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}},
		authority().certificate, public, authority().key)
	check(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	check(t, err)
	file := filepath.Join(t.TempDir(), "node.pem")
	check(t, os.WriteFile(file, append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...), 0o600))
	return []string{"--tls-cert", file, "--tls-key", file}
}

// guarded checks that a node tells nothing without the token, and that each of the calls tried is one that it serves with it.
func guarded(t *testing.T, n *node, secret string) {
	type call struct{ method, path, contentType, body string }
	const empty = "\x00\x00\x00\x00\x00"
	calls := []call{{"GET", "/metrics", "", ""},
		{"POST", "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", "application/grpc", empty},
		{"POST", "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", "application/grpc", empty}}
	service := api.File_throng_v1_service_proto.Services().ByName("WorldService")
	for i := range service.Methods().Len() {
		m := service.Methods().Get(i)
		path := fmt.Sprintf("/%s/%s", service.FullName(), m.Name())
		calls = append(calls, call{"POST", path, "application/grpc", empty}, call{"POST", path, "application/grpc-web", empty})
		if m.IsStreamingClient() || m.IsStreamingServer() {
			calls = append(calls, call{"POST", path, "application/connect+proto", empty})
		} else {
			calls = append(calls, call{"POST", path, "application/json", "{}"})
		}
	}
	for _, c := range calls {
		for _, header := range []http.Header{{}, {"Authorization": {"Bearer"}}, {"Authorization": {"Bearer " + token[1:]}}, {"Authorization": {"Basic " + token}},
			{"Throng-Passed-On": {"1"}}, {"Authorization": {"Bearer " + token}}} {
			r, _ := http.NewRequestWithContext(t.Context(), c.method, n.url+c.path, strings.NewReader(c.body))
			r.Header = header
			r.Header.Set("Content-Type", c.contentType)
			answer, err := n.transport.RoundTrip(r)
			check(t, err)
			body, err := io.ReadAll(answer.Body)
			check(t, errors.Join(err, answer.Body.Close()))
			all := fmt.Sprint(answer.Header, answer.Trailer, string(body))
			if told := strings.Contains(all, wire.NoToken.String()); header.Get("Authorization") == "Bearer "+token {
				if told || answer.StatusCode != http.StatusOK && answer.StatusCode != http.StatusBadRequest {
					t.Errorf("with the token, %v gives %s %s", c, answer.Status, all)
				}
			} else if !told || strings.Contains(all, secret) || len(body) > 400 {
				t.Errorf("with %v, %v gives %s %s", header, c, answer.Status, all)
			}
		}
	}
}

func TestWithoutTheTokenNothingIsReadable(t *testing.T) {
	t.Parallel()
	n := serve(t, "alone", "--ephemeral")
	guarded(t, n, newGame(t, n, "secret", false).world)
}

func TestNodesWithTLSServeOnlyTheirToken(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, 1)
	a, b := serve(t, "a", append(certify(t), "--nats", nats.urls)...), serve(t, "b", append(certify(t), "--nats", nats.urls)...)
	games := begin(t, a, 2)
	playing := playThrough(a, b, spread(t, len(games), a, b), games)
	for _, n := range []*node{a, b} {
		if guarded(t, n, playing[0].world); !strings.HasPrefix(n.url, "https://") {
			t.Errorf("%s serves %s", n.name, n.url)
		}
	}
	plain := new(http.Transport)
	if _, err := throngv1connect.NewWorldServiceClient(&http.Client{Transport: plain}, strings.Replace(a.url, "https", "http", 1)).
		ListWorlds(t.Context(), new(api.ListWorldsRequest)); err == nil || connect.IsWireError(err) {
		t.Errorf("a call without TLS gives %v", err)
	}
	audit(t, playing...)

	// Being on the same NATS does not make up for the token.
	file := filepath.Join(t.TempDir(), "token")
	check(t, os.WriteFile(file, []byte("another"), 0o600))
	stranger := serve(t, "stranger", append(certify(t), "--nats", nats.urls, "--token-file", file)...)
	r, _ := http.NewRequestWithContext(t.Context(), "POST", stranger.url+throngv1connect.WorldServiceListBodiesProcedure, strings.NewReader(`{"world": "world0"}`))
	r.Header = http.Header{"Authorization": {"Bearer another"}, "Content-Type": {"application/json"}}
	answer, err := stranger.transport.RoundTrip(r)
	check(t, err)
	defer answer.Body.Close()
	if body, _ := io.ReadAll(answer.Body); !bytes.Contains(body, []byte("has another token")) {
		t.Errorf("a node with another token gets %s", body)
	}
}

func TestBadRequestsGetTypedErrorsAndTheWorldGoesOn(t *testing.T) {
	t.Parallel()
	nodes := startNATS(t, 1).join(t, "a", "b")
	games := begin(t, nodes[0], 2)
	spread(t, len(games), nodes...)
	g, ctx := games[0].watch().play(rest), t.Context()
	const nobody = 1 << 40
	nan := &api.Vec3{X: math.NaN()}
	for _, n := range nodes { // one runs the world, and the other passes the calls on
		for _, c := range []struct {
			request *api.FeedRequest
			want    api.Reason
		}{
			{&api.FeedRequest{World: g.world, Inputs: []*api.Input{addPlayer(strings.Repeat("x", server.MaxRequest), 0)}}, wire.TooLarge},
			{&api.FeedRequest{World: g.world, Inputs: []*api.Input{{Input: &api.Input_Spawn{Spawn: &api.Spawn{Role: "Sheep", Count: math.MaxInt32}}}}}, wire.TooLarge},
			{&api.FeedRequest{World: "nowhere"}, wire.NoWorld},
			{&api.FeedRequest{World: "no.where"}, wire.Invalid},
			{&api.FeedRequest{World: g.world, RequestId: "dummy"}, wire.IDReused},
		} {
			for _, by := range []way{byFeed, g.byStream()} {
				_, err := by(ctx, n, c.request)
				refused(t, err, c.want)
			}
		}
		for input, want := range map[*api.Input]api.Reason{
			spawn("lost", math.NaN()):                                                  wire.Invalid,
			addPlayer("lost", math.Inf(1)):                                             wire.Invalid,
			{Input: &api.Input_Place{Place: &api.Place{Who: g.dummy, At: nan}}}:        wire.Invalid,
			{Input: &api.Input_Hit{Hit: &api.Hit{Who: g.dummy, Damage: math.NaN()}}}:   wire.Invalid,
			{Input: &api.Input_Place{Place: &api.Place{Who: nobody, At: &api.Vec3{}}}}: wire.NoBody,
			{Input: &api.Input_Spawn{Spawn: &api.Spawn{Role: "Unicorn"}}}:              wire.NoContent,
		} {
			answer, err := n.Feed(ctx, &api.FeedRequest{World: g.world, Inputs: []*api.Input{input}})
			if check(t, err); len(answer.GetFailures()) != 1 || answer.GetFailures()[0].GetReason() != want {
				t.Errorf("%v gives %v, and should fail with %v", input, answer, want)
			}
		}
		_, err := n.ListBodies(ctx, &api.ListBodiesRequest{World: g.world, Ids: []uint64{nobody}})
		refused(t, err, wire.NoBody)
		_, err = n.ListBodies(ctx, &api.ListBodiesRequest{World: g.world, Interest: &api.Interest{Circles: []*api.Circle{{At: nan, Radius: 1}}}})
		refused(t, err, wire.Invalid)
		_, err = n.HandOver(ctx, &api.HandOverRequest{World: g.world, ToWorld: games[1].world, Who: nobody})
		refused(t, err, wire.NoBody)
		_, err = n.HandOver(ctx, &api.HandOverRequest{World: g.world, ToWorld: games[1].world, Who: g.dummy, At: nan})
		refused(t, err, wire.Invalid)
		_, err = n.HandOver(ctx, &api.HandOverRequest{World: g.world, ToWorld: "nowhere", Who: g.dummy})
		refused(t, err, wire.NoWorld)
	}
	goOn(g)
	audit(t, g) // its twin has had none of them
	unbroken(t, g)
}
