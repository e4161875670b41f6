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
	Id            jsondoc.Name   `check:"required" refers:"role" doc:"The role to spawn."` //nolint:revive // messages spell the key as the field is spelled
	Weight        *float64       `check:"min=0,max=1e15" doc:"How often it is drawn. Default: 1."`
	Flock         *jsondoc.Value `as:"flock or id" doc:"The flock that it leads: an id, or one written out."`
	SpawnBlockSet jsondoc.Name   `refers:"block set" doc:"The blocks that it may spawn on."`
	SpawnFluidTag string         `doc:"The fluid that it spawns in. Default: dry ground."`
}

type windowFile struct {
	DayTimeRange   *[2]float64 `check:"min=0,max=24" doc:"The first and the last hour."`
	MoonPhaseRange *[2]float64 `check:"min=0" doc:"The first and the last phase of the moon."`
}

func (f windowFile) window() spawn.Window {
	return spawn.Window{Hours: *cmp.Or(f.DayTimeRange, &spawn.Always.Hours), Phases: *cmp.Or(f.MoonPhaseRange, &spawn.Always.Phases)}
}

// ruleFile is a world rule or a beacon.
type ruleFile struct {
	jsondoc.Source
	NPCs              []ruleEntry `check:"required" doc:"What it spawns. One entry is drawn by weight."`
	Environments      []string    `doc:"Where it applies. A world rule needs them."`
	DayTimeRange      *[2]float64 `check:"min=0,max=24" doc:"The first and the last hour in which it spawns."`
	MoonPhaseRange    *[2]float64 `check:"min=0" doc:"The first and the last phase of the moon in which it spawns."`
	ScaleDayTimeRange bool        `doc:"Throng does nothing with it."`
	LightRanges       struct {
		jsondoc.Source
		Light      *[2]float64 `check:"min=0,max=100" doc:"Of the brightest light there."`
		SkyLight   *[2]float64 `check:"min=0,max=100" doc:"Of the light from the sky, whatever the hour."`
		Sunlight   *[2]float64 `check:"min=0,max=100" doc:"Of the light from the sky at this hour."`
		RedLight   *[2]float64 `check:"min=0,max=100" doc:"Of red light. Throng reads the light of blocks."`
		GreenLight *[2]float64 `check:"min=0,max=100" doc:"Of green light. Throng reads the light of blocks."`
		BlueLight  *[2]float64 `check:"min=0,max=100" doc:"Of blue light. Throng reads the light of blocks."`
	} `doc:"The least and the most light at the spot, in percent."`
	Despawn *windowFile    `doc:"When its NPCs go."`
	Tags    *jsondoc.Value `doc:"For the game."`

	MoonPhaseWeightModifiers []float64 `check:"min=0,max=1e15" doc:"A factor on the weights for each phase of the moon."`

	// Of beacons alone.
	BeaconRadius                float64        `check:"min=0,max=1000000" doc:"A beacon spawns for players within this many blocks. Default: 20."`
	SpawnRadius                 float64        `check:"min=0,max=1000000" doc:"How far from a player a beacon looks for a spot. Default: 15."`
	TargetDistanceFromPlayer    float64        `check:"min=0" doc:"The distance from the player that a beacon prefers. Default: 15."`
	MinDistanceFromPlayer       float64        `check:"min=0" doc:"The nearest to a player that a beacon spawns. Default: 5."`
	YRange                      [2]float64     `check:"min=-4096,max=4096" doc:"How far below and above a beacon looks for a spot. Default: [-5, 5]."`
	MaxSpawnedNPCs              int            `check:"min=0,max=5000000" doc:"The most NPCs that a beacon has at once. Default: 1."`
	ConcurrentSpawnsRange       [2]int         `check:"min=0,max=10000" doc:"The least and the most spawns of a beacon's round. Default: [1, 1]."`
	NPCIdleDespawnTime          float64        `check:"min=0" doc:"The seconds after which a beacon's NPCs go when no player is near. Default: 10."`
	InitialSpawnDelayRange      [2]float64     `check:"min=0,max=1e15" doc:"The least and the most seconds before a beacon's first round."`
	SpawnAfterGameTimeRange     [2]duration    `doc:"The least and the most game time between a beacon's rounds."`
	SpawnAfterRealTimeRange     [2]duration    `doc:"The least and the most real time between a beacon's rounds."`
	BeaconVacantDespawnGameTime duration       `doc:"The game time without players after which a beacon that an environment raised goes."`
	NPCSpawnState               string         `doc:"The state that a beacon's NPCs start in."`
	NPCSpawnSubState            string         `doc:"The sub-state that they start in."`
	TargetSlot                  string         `doc:"The slot in which they are handed the player. Default: LockedTarget."`
	SpawnSuppression            jsondoc.Name   `refers:"spawn suppression" doc:"What the beacon keeps from spawning near it."`
	Model                       *jsondoc.Value `doc:"For the game."`
	OverrideSpawnSuppressors    *jsondoc.Value `doc:"Throng does nothing with it."`
}

type markerFile struct {
	jsondoc.Source
	NPCs []struct {
		Name                jsondoc.Name   `refers:"role" doc:"The role to spawn."`
		Weight              *float64       `check:"min=0,max=1e15" doc:"How often it is drawn. Default: 1."`
		Flock               *jsondoc.Value `as:"flock or id" doc:"The flock that it leads: an id, or one written out."`
		RealtimeRespawnTime float64        `check:"min=0" doc:"With RealtimeRespawn, the real seconds from its death until the next."`
		SpawnAfterGameTime  duration       `doc:"Otherwise, the game time from its death until the next."`
	} `check:"required" doc:"What it spawns. One entry is drawn by weight."`
	RealtimeRespawn      bool           `doc:"The wait is real time, and not game time."`
	ManualTrigger        bool           `doc:"It spawns only when a role triggers it."`
	ExclusionRadius      float64        `check:"min=0" doc:"It does not spawn while a player is within this many blocks."`
	DeactivationDistance float64        `check:"min=0" doc:"Its NPCs go when no player is within this many blocks. Default: 40."`
	DeactivationTime     float64        `check:"min=0" doc:"The seconds after which they do. Default: 5."`
	MaxDropHeight        float64        `check:"min=0,max=4096" doc:"How far below the marker the ground may be. Default: 2."`
	Model                *jsondoc.Value `doc:"For the game."`
	Tags                 *jsondoc.Value `doc:"For the game."`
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

type suppressionFile struct {
	SuppressionRadius    float64        `check:"min=0" doc:"How many blocks it reaches. Default: 10."`
	SuppressedGroups     []jsondoc.Name `refers:"group" doc:"Who cannot spawn there. Default: everyone."`
	SuppressSpawnMarkers bool           `doc:"It holds back markers too."`
	Tags                 *jsondoc.Value `doc:"For the game."`
}

func (r *spawnReader) suppression(doc *pack.Document) *spawn.Suppression {
	f := suppressionFile{SuppressionRadius: 10}
	jsondoc.Decode(doc.Root, &f, r.log, diag.Warning)
	s := &spawn.Suppression{Name: doc.ID, Radius: f.SuppressionRadius, All: len(f.SuppressedGroups) == 0, Markers: f.SuppressSpawnMarkers}
	for _, id := range f.SuppressedGroups {
		group, status := r.assets.Group(id)
		s.Roles = s.Roles.Union(group)
		r.note(status)
	}
	return s
}
