package server

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"
	"time"

	"connectrpc.com/connect"
	"connectrpc.com/grpchealth"
	"connectrpc.com/grpcreflect"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/throng/throng/api/throng/v1/throngv1connect"
	"github.com/throng/throng/internal/server/wire"
)

// MaxRequest is the most bytes in one message, after unpacking.
const MaxRequest = 16 << 20

const (
	// drainFor is the longest that a node takes to stop.
	drainFor = 25 * time.Second
	// sendFor is how long a client that reads nothing keeps its stream.
	sendFor = time.Minute
)

// Serve answers on a listener until the context ends, and then drains and stops the node.
func (n *Node) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: n.handler(), Protocols: new(http.Protocols), ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 10 * time.Minute,
		MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(n.Log.Handler(), slog.LevelDebug),
		HTTP2: &http.HTTP2Config{MaxConcurrentStreams: 4096, SendPingTimeout: time.Minute, WriteByteTimeout: sendFor}}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	failed := make(chan error, 1)
	go func() {
		if n.Certificate == nil {
			failed <- server.Serve(listener)
			return
		}
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{*n.Certificate}}
		failed <- server.ServeTLS(listener, "", "")
	}()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	n.Log.Info("draining")
	last, cancel := context.WithTimeout(context.Background(), drainFor)
	defer cancel()
	n.drain(last)
	n.endStreams()
	calls, cancel := context.WithTimeout(last, 3*time.Second)
	defer cancel()
	if server.Shutdown(calls) != nil {
		_ = server.Close() // what is left does not read its answers
	}
	n.stop(last)
	n.Log.Info("stopped")
	return err
}

func (n *Node) handler() http.Handler {
	// Frames are mostly numbers that do not pack, and packing them would cost more than the tick.
	options := connect.WithHandlerOptions(connect.WithReadMaxBytes(MaxRequest), connect.WithCompressMinBytes(math.MaxInt))
	own := connect.WithHandlerOptions(options, connect.WithCodec(binary{}), connect.WithCodec(text("json")), connect.WithCodec(text("json; charset=utf-8")),
		connect.WithInterceptors(newTally(n.registry)),
		connect.WithRecover(func(_ context.Context, spec connect.Spec, _ http.Header, fault any) error {
			n.Log.Error("a fault has failed a call", "call", spec.Procedure, "fault", fmt.Sprint(fault), "stack", string(debug.Stack()))
			return wire.Errorf(wire.Fault, "a fault in Throng: %v", fault)
		}))
	guarded, open := http.NewServeMux(), http.NewServeMux()
	reflector := grpcreflect.NewStaticReflector(throngv1connect.WorldServiceName, grpchealth.HealthV1ServiceName)
	guarded.Handle(throngv1connect.NewWorldServiceHandler(service{n}, own))
	guarded.Handle(grpcreflect.NewHandlerV1(reflector, options))
	guarded.Handle(grpcreflect.NewHandlerV1Alpha(reflector, options))
	guarded.Handle("GET /metrics", promhttp.HandlerFor(n.registry, promhttp.HandlerOpts{}))

	// Probes cannot carry a token, and learn only whether the node serves.
	open.Handle(grpchealth.NewHandler(health{n}, options))
	open.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !n.healthy() {
			http.Error(w, "not serving", http.StatusServiceUnavailable)
			return
		}
		_, _ = fmt.Fprintln(w, "ok") // the caller has gone
	})
	open.Handle("/", n.guard(guarded))
	return open
}

type health struct{ *Node }

func (h health) Check(_ context.Context, r *grpchealth.CheckRequest) (*grpchealth.CheckResponse, error) {
	if r.Service != "" && r.Service != throngv1connect.WorldServiceName {
		return nil, connect.NewError(connect.CodeNotFound, errors.New("there is no such service"))
	} else if !h.healthy() {
		return &grpchealth.CheckResponse{Status: grpchealth.StatusNotServing}, nil
	}
	return &grpchealth.CheckResponse{Status: grpchealth.StatusServing}, nil
}

type controllerKey struct{}

func (n *Node) guard(next http.Handler) http.Handler {
	refusals, token := connect.NewErrorWriter(), sha256.Sum256([]byte(n.Token))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		var err error
		switch sum := sha256.Sum256([]byte(given)); {
		case n.Token != "" && (!strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(sum[:], token[:]) == 0):
			w.Header().Set("WWW-Authenticate", "Bearer")
			err = wire.Errorf(wire.NoToken, `send the token as "Authorization: Bearer TOKEN"`)
		case n.Token == "" && (!isLocal(r.Host) || r.Header.Get("Origin") != ""): // or any web page that the user opens could call it
			err = wire.Errorf(wire.NoToken, "without a token, only programs that call localhost are served")
		case r.ContentLength > MaxRequest && !strings.Contains(r.Header.Get("Content-Type"), "connect+") && !strings.Contains(r.Header.Get("Content-Type"), "grpc"):
			err = errTooLarge()
		case strings.HasPrefix(r.Header.Get("Content-Type"), "application/grpc") && r.URL.Path != throngv1connect.WorldServiceFeedStreamProcedure &&
			strings.HasPrefix(r.URL.Path, "/"+throngv1connect.WorldServiceName) && firstLength(r) > MaxRequest:
			err = errTooLarge()
		}
		if err != nil {
			_ = refusals.Write(w, r, err) // the caller has gone
			return
		}
		ctx := context.WithValue(r.Context(), controllerKey{}, http.NewResponseController(w))
		if r.Header.Get(passedHeader) != "" {
			ctx = context.WithValue(ctx, passedKey{}, true)
		}
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// firstLength peeks at that of a gRPC call's first message. Connect refuses a unary one before any interceptor can give that a reason.
func firstLength(r *http.Request) (length int64) {
	var envelope [5]byte
	n, _ := io.ReadFull(r.Body, envelope[:]) // the handler meets the same error
	r.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(envelope[:n]), r.Body), r.Body}
	for _, b := range envelope[1:] {
		length = length<<8 | int64(b)
	}
	return length
}

func errTooLarge() error { return wire.Errorf(wire.TooLarge, "a request has at most 16 MiB") }

func isLocal(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// deliver sends one message of a stream. A client that takes nothing of it for too long loses the stream.
func deliver[M any](ctx context.Context, send func(*M) error, message *M) error {
	controller := ctx.Value(controllerKey{}).(*http.ResponseController)
	if err := cmp.Or(controller.SetWriteDeadline(time.Now().Add(sendFor)), send(message), controller.SetWriteDeadline(time.Time{})); err != nil {
		return undelivered{connect.NewError(connect.CodeCanceled, err)}
	}
	return nil
}
