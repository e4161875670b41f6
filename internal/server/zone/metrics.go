package zone

import (
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// sampleEvery is the ticks from one that is timed by role to the next. It is prime, so as to fall in step with nothing that minds do.
const sampleEvery = 61

// Metrics is those of a node's worlds.
type Metrics struct {
	tick, write                                            *prometheus.HistogramVec
	inputs, events, faults, dropped, cutOff                *prometheus.CounterVec
	npcs, awake, players, watchers, queue, backlog, outbox *prometheus.GaugeVec
	snapshot, snapshotBytes, roleTime, roleAwake           *prometheus.GaugeVec
	fenced                                                 prometheus.Counter
	all                                                    []*prometheus.MetricVec
}

// NewMetrics registers them.
func NewMetrics(registry prometheus.Registerer) *Metrics {
	m, add := new(Metrics), promauto.With(registry)
	gauge := func(name, help string, more ...string) *prometheus.GaugeVec {
		v := add.NewGaugeVec(prometheus.GaugeOpts{Namespace: "throng", Name: name, Help: help}, append([]string{"world"}, more...))
		m.all = append(m.all, v.MetricVec)
		return v
	}
	counter := func(name, help string) *prometheus.CounterVec {
		v := add.NewCounterVec(prometheus.CounterOpts{Namespace: "throng", Name: name, Help: help}, []string{"world"})
		m.all = append(m.all, v.MetricVec)
		return v
	}
	histogram := func(name, help string) *prometheus.HistogramVec {
		v := add.NewHistogramVec(prometheus.HistogramOpts{Namespace: "throng", Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.000125, 2, 14)}, []string{"world"})
		m.all = append(m.all, v.MetricVec)
		return v
	}
	m.tick = histogram("tick_seconds", "The time that a step of the world takes.")
	m.write = histogram("journal_write_seconds", "The time until a record is on the disk.")
	m.roleTime = gauge("role_tick_seconds", "The time in which all of a role, schedule or monster decided and moved, in a recent tick.", "role")
	m.roleAwake = gauge("role_awake_npcs", "How many of them were awake in that tick.", "role")
	m.npcs, m.awake, m.players = gauge("npcs", "The NPCs."), gauge("awake_npcs", "The NPCs that are awake."), gauge("players", "The players.")
	m.watchers = gauge("watchers", "The open Watch streams.")
	m.queue = gauge("queued_requests", "The requests that wait for the world.")
	m.backlog = gauge("queued_frames", "The frames that wait for watchers.")
	m.outbox = gauge("queued_departures", "The NPCs on their way to another world.")
	m.snapshot = gauge("snapshot_seconds", "The time that the last snapshot took, nearly all of it beside the ticks.")
	m.snapshotBytes = gauge("snapshot_bytes", "The size of the last snapshot.")
	m.inputs, m.events = counter("inputs_total", "The inputs that were journalled."), counter("events_total", "The events.")
	m.faults = counter("faults_total", "The NPCs whose mind has failed.")
	m.dropped = counter("dropped_ticks_total", "The ticks by which a world has fallen behind real time for good.")
	m.cutOff = counter("slow_watchers_total", "The watchers that were cut off.")
	m.fenced = add.NewCounter(prometheus.CounterOpts{Namespace: "throng", Name: "fenced_writes_total", Help: "The writes that were refused because another node had the world."})
	return m
}

func (m *Metrics) forget(name string) {
	for _, v := range m.all {
		v.DeletePartialMatch(prometheus.Labels{"world": name})
	}
}

// meters is those of one world.
type meters struct {
	name                                                   string
	shared                                                 *Metrics
	tick, write                                            prometheus.Observer
	inputs, events, faults, dropped, cutOff                prometheus.Counter
	npcs, awake, players, watchers, queue, backlog, outbox prometheus.Gauge
	snapshot, snapshotBytes                                prometheus.Gauge
}

func (m *Metrics) of(name string) *meters {
	return &meters{name, m, m.tick.WithLabelValues(name), m.write.WithLabelValues(name),
		m.inputs.WithLabelValues(name), m.events.WithLabelValues(name), m.faults.WithLabelValues(name), m.dropped.WithLabelValues(name), m.cutOff.WithLabelValues(name),
		m.npcs.WithLabelValues(name), m.awake.WithLabelValues(name), m.players.WithLabelValues(name), m.watchers.WithLabelValues(name),
		m.queue.WithLabelValues(name), m.backlog.WithLabelValues(name), m.outbox.WithLabelValues(name),
		m.snapshot.WithLabelValues(name), m.snapshotBytes.WithLabelValues(name)}
}

func (m *meters) show(info *api.World, watchers int) {
	m.npcs.Set(float64(info.GetNpcs()))
	m.awake.Set(float64(info.GetAwakeNpcs()))
	m.players.Set(float64(info.GetPlayers()))
	m.outbox.Set(float64(info.GetDepartures()))
	m.watchers.Set(float64(watchers))
}

// sample returns nil unless the coming step is to be timed by role.
func (m *meters) sample(w *engine.World) (read func() []world.Usage) {
	if w.Tick()%sampleEvery != 0 {
		return nil
	}
	began := time.Now()
	return w.Meter(func() int64 { return int64(time.Since(began)) })
}

func (m *meters) stepped(took time.Duration, events []world.Event, read func() []world.Usage) {
	m.tick.Observe(took.Seconds())
	m.events.Add(float64(len(events)))
	for i := range events {
		if events[i].Kind == world.FaultEvent {
			m.faults.Inc()
		}
	}
	if read == nil {
		return
	}
	byRole := map[string]world.Usage{} // a role may have several species
	for _, u := range read() {
		if name := strings.ToValidUTF8(u.Species.Name, "?"); u.Species.Class == world.NPC {
			byRole[name] = world.Usage{Awake: byRole[name].Awake + u.Awake, Time: byRole[name].Time + u.Time}
		}
	}
	for role, u := range byRole {
		m.shared.roleTime.WithLabelValues(m.name, role).Set(time.Duration(u.Time).Seconds())
		m.shared.roleAwake.WithLabelValues(m.name, role).Set(float64(u.Awake))
	}
}
