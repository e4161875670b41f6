package server

import (
	"context"
	"path"

	"connectrpc.com/connect"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/throng/throng/internal/server/wire"
)

// tally counts the calls by how they end, and gives a reason to the errors that Connect itself makes within a stream.
type tally struct{ calls *prometheus.CounterVec }

func newTally(registry prometheus.Registerer) tally {
	return tally{promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Namespace: "throng", Name: "calls_total", Help: "The calls that have ended."},
		[]string{"call", "code"})}
}

func (t tally) count(spec connect.Spec, err error) error {
	code := "ok"
	if err != nil {
		code = connect.CodeOf(err).String()
	}
	t.calls.WithLabelValues(path.Base(spec.Procedure), code).Inc()
	if err != nil && connect.CodeOf(err) == connect.CodeResourceExhausted && wire.ReasonOf(err) == 0 {
		return errTooLarge()
	}
	return err
}

func (t tally) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, r connect.AnyRequest) (connect.AnyResponse, error) {
		answer, err := next(ctx, r)
		return answer, t.count(r.Spec(), err)
	}
}

func (tally) WrapStreamingClient(next connect.StreamingClientFunc) connect.StreamingClientFunc {
	return next
}

func (t tally) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return func(ctx context.Context, c connect.StreamingHandlerConn) error {
		return t.count(c.Spec(), next(ctx, c))
	}
}
