package server_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/server/wire"
)

const calls = "/throng.v1.WorldService/"

func TestJSONAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	n := start(t, "", server.Options{})
	n.create("vale", true, nil)
	for _, tt := range []struct {
		rule, call, body string
		headers          []string
		status           int
		want             string
	}{
		{"no body is no fields", "ListWorlds", "", nil, 200, `"tick": ?"0"`},
		{"a byte-order mark and CRLF do no harm", "GetWorld", "\uFEFF{\r\n\"world\": \"Vale\", \"with_hash\": true}\r\n", nil, 200, `"hash": ?"[0-9a-f]{16}"`},
		{"a misspelt field is named", "Step", `{"world": "vale", "tiks": 3}`, nil, 400, `tiks`},
		{"NaN fails its input alone", "Feed", `{"world": "vale", "inputs": [{"addPlayer": {"at": {"x": "NaN"}}}, {"addPlayer": {}}]}`, nil, 200, `"ids".*REASON_INVALID`},
		{"an error has its reason", "GetWorld", `{"world": "dale"}`, nil, 404, `REASON_NO_WORLD`},
		{"a web page cannot call", "ListWorlds", "{}", []string{"Origin", "https://example.com"}, 401, `only programs that call localhost`},
		{"nor can it by a name that it has pointed here", "ListWorlds", "{}", []string{"Host", "example.com:7470"}, 401, `only programs that call localhost`},
		{"localhost can", "ListWorlds", "{}", []string{"Host", "localhost:7470"}, 200, `vale`},
	} {
		if answer, text := n.http("POST", calls+tt.call, tt.body, tt.headers...); answer.StatusCode != tt.status || !regexp.MustCompile(tt.want).MatchString(text) {
			t.Errorf("%s: %d %s", tt.rule, answer.StatusCode, text)
		}
	}
	if answer, _ := n.http("POST", calls+"Step", `{"world": "vale", "ticks": 1801}`); answer.Header.Get(wire.ReasonHeader) != "REASON_INVALID" {
		t.Errorf("the headers are %v", answer.Header)
	}
}

func TestLimitsOfSizeAndRate(t *testing.T) {
	t.Parallel()
	n, ctx := start(t, "", server.Options{MaxRate: 5}), t.Context()
	n.create("vale", true, nil)
	wantReason(t, errOf(n.Feed(ctx, &api.FeedRequest{World: "vale", Inputs: slices.Repeat([]*api.Input{{}}, 100_001)})), wire.TooLarge)
	wantReason(t, errOf(n.Feed(ctx, &api.FeedRequest{World: "vale", Inputs: inputs(`{"spawn": {"role": "Sheep", "count": 100001}}`)})), wire.TooLarge)
	wantReason(t, errOf(n.Feed(ctx, &api.FeedRequest{World: "vale", Inputs: inputs(`{"spawn": {"role": "Wolf", "flock": "Pack", "count": 60000}}`)})), wire.TooLarge)
	wantReason(t, errOf(n.Feed(ctx, &api.FeedRequest{World: "vale", RequestId: strings.Repeat("x", 129)})), wire.Invalid)
	var err error
	for tries := 0; err == nil && tries < 10_000; tries++ {
		_, err = n.Feed(ctx, &api.FeedRequest{World: "vale"})
	}
	wantReason(t, err, wire.TooFast)
	n.create("other", true, nil) // each world has its own
}

func TestHealthAndMetrics(t *testing.T) {
	t.Parallel()
	n := start(t, "", server.Options{})
	n.create("vale", true, nil)
	n.feed("vale", herd, `{"spawn": {"role": "Wolf"}}`, `{"spawn": {"monster": "orchard_boar", "at": {"x": 900}}}`, `{"addPlayer": {}}`)
	n.step("vale", 100)
	_, metrics := n.http("GET", "/metrics", "")
	for _, want := range []string{`throng_tick_seconds_count\{world="vale"\} 100`, `throng_role_tick_seconds\{role="Sheep",world="vale"\} (0\.0|[1-9])`,
		`throng_role_awake_npcs\{role="Sheep",world="vale"\} 20`, `throng_npcs\{world="vale"\} 22`, `throng_awake_npcs\{world="vale"\} 21`,
		`throng_queued_requests\{world="vale"\} 0`, `throng_inputs_total\{world="vale"\} 4`, `throng_calls_total\{call="Step",code="ok"\} 1`} {
		if !regexp.MustCompile(want).MatchString(metrics) {
			t.Errorf("there is no %s", want)
		}
	}
	must(n.DeleteWorld(t.Context(), &api.DeleteWorldRequest{World: "vale"}))
	if _, metrics := n.http("GET", "/metrics", ""); strings.Contains(metrics, "vale") {
		t.Error("a deleted world still has metrics")
	}
	if answer, _ := n.http("GET", "/healthz", ""); answer.StatusCode != http.StatusOK {
		t.Error(answer.Status)
	}
	if _, text := n.http("POST", "/grpc.health.v1.Health/Check", "{}"); !strings.Contains(text, `SERVING"`) || strings.Contains(text, "NOT") {
		t.Error(text)
	}
}
