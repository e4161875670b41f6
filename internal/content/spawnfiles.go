package content

import (
	"cmp"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/spawn"
)

// duration is an ISO 8601 duration, in seconds.
type duration float64

// DecodeJSON implements [jsondoc.Decoder].
func (d *duration) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	seconds, ok := schema.ParseDuration(v.Text())
	if *d = duration(seconds); !ok {
		log.Error(diag.BadValue, v.Span, `expected a duration such as "PT15M" or "P1D", not %s`, v.Describe())
	}
}

type ruleEntry struct {
	Id            jsondoc.Name `check:"required"` //nolint:revive // messages spell the key as the field is spelled
	Weight        *float64     `check:"min=0,max=1e15"`
	Flock         *jsondoc.Value
	SpawnBlockSet jsondoc.Name
	SpawnFluidTag string
}

type windowFile struct {
	DayTimeRange   *[2]float64 `check:"min=0,max=24"`
	MoonPhaseRange *[2]float64 `check:"min=0"`
}

func (f windowFile) window() spawn.Window {
	return spawn.Window{Hours: *cmp.Or(f.DayTimeRange, &spawn.Always.Hours), Phases: *cmp.Or(f.MoonPhaseRange, &spawn.Always.Phases)}
}

// ruleFile is a world rule or a beacon.
type ruleFile struct {
	jsondoc.Source
	NPCs              []ruleEntry `check:"required"`
	Environments      []string
	DayTimeRange      *[2]float64 `check:"min=0,max=24"`
	MoonPhaseRange    *[2]float64 `check:"min=0"`
	ScaleDayTimeRange bool
	LightRanges       struct {
		jsondoc.Source
		Light, SkyLight, Sunlight, RedLight, GreenLight, BlueLight *[2]float64 `check:"min=0,max=100"`
	}
	Despawn *windowFile
	Tags    *jsondoc.Value

	MoonPhaseWeightModifiers []float64 `check:"min=0,max=1e15"`

	// Of beacons alone.
	BeaconRadius, SpawnRadius                        float64    `check:"min=0,max=1000000"`
	TargetDistanceFromPlayer, MinDistanceFromPlayer  float64    `check:"min=0"`
	YRange                                           [2]float64 `check:"min=-4096,max=4096"`
	MaxSpawnedNPCs                                   int        `check:"min=0,max=5000000"`
	ConcurrentSpawnsRange                            [2]int     `check:"min=0,max=10000"`
	NPCIdleDespawnTime                               float64    `check:"min=0"`
	InitialSpawnDelayRange                           [2]float64 `check:"min=0,max=1e15"`
	SpawnAfterGameTimeRange, SpawnAfterRealTimeRange [2]duration
	BeaconVacantDespawnGameTime                      duration
	NPCSpawnState, NPCSpawnSubState, TargetSlot      string
	SpawnSuppression                                 jsondoc.Name
	Model, OverrideSpawnSuppressors                  *jsondoc.Value
}

type markerFile struct {
	jsondoc.Source
	NPCs []struct {
		Name                jsondoc.Name
		Weight              *float64 `check:"min=0,max=1e15"`
		Flock               *jsondoc.Value
		RealtimeRespawnTime float64 `check:"min=0"`
		SpawnAfterGameTime  duration
	} `check:"required"`
	RealtimeRespawn, ManualTrigger                          bool
	ExclusionRadius, DeactivationDistance, DeactivationTime float64 `check:"min=0"`
	MaxDropHeight                                           float64 `check:"min=0,max=4096"`
	Model, Tags                                             *jsondoc.Value
}

// rule decodes a file into f, and fills in what world rules and beacons share.
func (r *spawnReader) rule(doc *pack.Document, rule *spawn.Rule, f *ruleFile) {
	jsondoc.Decode(doc.Root, f, r.log, diag.Warning)
	rule.MoonWeights = f.MoonPhaseWeightModifiers
	rule.Name, rule.When = doc.ID, windowFile{f.DayTimeRange, f.MoonPhaseRange}.window()
	if f.Despawn != nil && *f.Despawn != (windowFile{}) {
		rule.Despawn = new(f.Despawn.window())
	}
	l := &f.LightRanges
	for _, light := range []struct {
		key    string
		of     spawn.Light
		levels *[2]float64
	}{{"Light", spawn.Brightest, l.Light}, {"SkyLight", spawn.Sky, l.SkyLight}, {"Sunlight", spawn.Sun, l.Sunlight},
		{"RedLight", spawn.Glow, l.RedLight}, {"GreenLight", spawn.Glow, l.GreenLight}, {"BlueLight", spawn.Glow, l.BlueLight}} {
		if light.levels != nil {
			r.ordered(l.Source, light.key, *light.levels)
			rule.Light = append(rule.Light, spawn.LightRange{Of: light.of, Low: light.levels[0], High: light.levels[1]})
		}
	}
	for _, e := range f.NPCs {
		rule.Choices = append(rule.Choices, &spawn.Choice{Party: r.party(e.Id, e.Flock), Weight: *cmp.Or(e.Weight, new(1.0)),
			Rule: rule, Blocks: r.blocks(e.SpawnBlockSet), Fluid: e.SpawnFluidTag})
	}
	r.doubtWeights(f.Source, rule.Choices)
	r.doubtPhases(f)
}

func (r *spawnReader) ordered(in jsondoc.Source, key string, pair [2]float64) {
	if pair[0] > pair[1] {
		r.log.Error(diag.BadValue, in.Span(key), "%s must go from the smaller to the larger", key)
	}
}

func (r *spawnReader) worldRule(doc *pack.Document) *spawn.Rule {
	rule, f := new(spawn.Rule), new(ruleFile)
	if r.rule(doc, rule, f); !f.Has("Environments") {
		r.log.Error(diag.MissingAttribute, doc.Root.Span, `a world rule needs "Environments"`)
	}
	return rule
}

func (r *spawnReader) beacon(doc *pack.Document) *spawn.Beacon {
	b, f := new(spawn.Beacon), &ruleFile{BeaconRadius: 20, SpawnRadius: 15, TargetDistanceFromPlayer: 15, MinDistanceFromPlayer: 5,
		YRange: [2]float64{-5, 5}, MaxSpawnedNPCs: 1, ConcurrentSpawnsRange: [2]int{1, 1}, NPCIdleDespawnTime: 10}
	r.rule(doc, &b.Rule, f)
	b.Radius, b.SpawnRadius, b.Distance, b.MinDistance = f.BeaconRadius, f.SpawnRadius, f.TargetDistanceFromPlayer, f.MinDistanceFromPlayer
	b.Heights, b.Most, b.Round, b.FirstPause = f.YRange, f.MaxSpawnedNPCs, f.ConcurrentSpawnsRange, f.InitialSpawnDelayRange
	b.IdleTime, b.VacantTime = f.NPCIdleDespawnTime, float64(f.BeaconVacantDespawnGameTime)
	pause, key := f.SpawnAfterGameTimeRange, "SpawnAfterGameTimeRange"
	if b.RealTime = !f.Has(key); b.RealTime {
		pause, key = f.SpawnAfterRealTimeRange, "SpawnAfterRealTimeRange"
	}
	b.Pause = [2]float64{float64(pause[0]), float64(pause[1])}
	r.ordered(f.Source, key, b.Pause)
	r.ordered(f.Source, "YRange", b.Heights)
	r.ordered(f.Source, "InitialSpawnDelayRange", b.FirstPause)
	r.ordered(f.Source, "ConcurrentSpawnsRange", [2]float64{float64(b.Round[0]), float64(b.Round[1])})
	if b.State, b.Slot = f.NPCSpawnState, f.TargetSlot; b.State != "" {
		b.State, b.Slot = strings.TrimSuffix(b.State+"."+f.NPCSpawnSubState, "."), cmp.Or(b.Slot, role.LockedTarget)
	}
	if !r.link {
		r.doubtStart(b, f)
	}
	if f.SpawnSuppression.Text != "" {
		b.Suppression = readSpawn(r, suppressionSort, f.SpawnSuppression, (*spawnReader).suppression)
	}
	return b
}

func (r *spawnReader) marker(doc *pack.Document) *spawn.Marker {
	f := markerFile{DeactivationDistance: 40, DeactivationTime: 5, MaxDropHeight: 2}
	jsondoc.Decode(doc.Root, &f, r.log, diag.Warning)
	m := &spawn.Marker{Name: doc.ID, RealTime: f.RealtimeRespawn, Manual: f.ManualTrigger, Exclusion: f.ExclusionRadius,
		MaxDrop: f.MaxDropHeight, Distance: f.DeactivationDistance, Patience: f.DeactivationTime}
	for _, e := range f.NPCs {
		c := &spawn.Choice{Party: r.party(e.Name, e.Flock), Weight: *cmp.Or(e.Weight, new(1.0)), Wait: float64(e.SpawnAfterGameTime)}
		if m.RealTime {
			c.Wait = e.RealtimeRespawnTime
		}
		m.Choices = append(m.Choices, c)
	}
	r.doubtWeights(f.Source, m.Choices)
	return m
}

func (r *spawnReader) suppression(doc *pack.Document) *spawn.Suppression {
	f := struct {
		SuppressionRadius    float64 `check:"min=0"`
		SuppressedGroups     []jsondoc.Name
		SuppressSpawnMarkers bool
		Tags                 *jsondoc.Value
	}{SuppressionRadius: 10}
	jsondoc.Decode(doc.Root, &f, r.log, diag.Warning)
	s := &spawn.Suppression{Name: doc.ID, Radius: f.SuppressionRadius, All: len(f.SuppressedGroups) == 0, Markers: f.SuppressSpawnMarkers}
	for _, id := range f.SuppressedGroups {
		group, status := r.assets.Group(id)
		s.Roles = s.Roles.Union(group)
		r.note(status)
	}
	return s
}
