package town

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// SaveFormat is the version of what [Save] writes.
const SaveFormat = 1

// saved is the head of a save, which is its first line. Each further line is a [savedNPC].
type saved struct {
	Format      int               `json:"throngSchedules"`
	Clock       float64           `json:"clock"`
	Weather     string            `json:"weather"`
	Seed        uint64            `json:"seed,string"`
	Facts       []string          `json:"facts,omitempty"`
	Friendships []savedFriendship `json:"friendships,omitempty"`
	NPCs        int               `json:"npcs"`
}

type savedFriendship struct {
	Between schedule.Pair `json:"between"`
	Level   float64       `json:"level"`
}

type savedNPC struct {
	Name        string     `json:"name"`
	Schedule    string     `json:"schedule"`
	Role        string     `json:"role,omitempty"` // if it is not the schedule's
	Copy        uint32     `json:"copy,omitempty"`
	Block       string     `json:"block"`
	Destination string     `json:"destination,omitempty"`
	Spot        *uint32    `json:"spot,omitempty"`     // which it has there, if that is not its own
	Standing    bool       `json:"standing,omitempty"` // it is one to wait on
	DaySeed     uint64     `json:"daySeed,string"`
	At          [3]float64 `json:"at"`
	Facing      [2]float64 `json:"facing"`
	Health      float64    `json:"health"`
	MaxHealth   float64    `json:"maxHealth"`
	Pause       savedPause `json:"interruption,omitzero"`
	Suppressed  bool       `json:"suppressed,omitempty"`
	Staged      bool       `json:"staged,omitempty"`
	DryRun      bool       `json:"dryRun,omitempty"`
	Watched     bool       `json:"watched,omitempty"`
	HostMoved   bool       `json:"hostMoved,omitempty"`
	Distant     bool       `json:"distant,omitempty"`

	species *world.Species
	pause   *pause
}

// savedPause has its times as game seconds from now.
type savedPause struct {
	Order
	At          [3]float64  `json:"at"`
	Left        float64     `json:"secondsLeft"`
	Interrupted string      `json:"interrupted"`
	Dropped     []savedDrop `json:"dropped,omitempty"`
}

type savedDrop struct {
	Block string  `json:"block"`
	Left  float64 `json:"secondsLeft"`
}

func (p *pause) save(lived float64, drops []drop) savedPause {
	saved := savedPause{Order: p.order, At: p.at.Array(), Left: max(0, p.ends-lived), Interrupted: p.interrupted}
	for _, d := range drops {
		saved.Dropped = append(saved.Dropped, savedDrop{d.block, d.ends - lived})
	}
	return saved
}

// Save writes the clock, the weather, the town and its living NPCs, as lines of JSON.
func Save(w *world.World, to io.Writer) error {
	t, buffered := townOf(w), bufio.NewWriter(to)
	head := saved{Format: SaveFormat, Clock: w.Clock(), Weather: w.Word(w.Weather()), Seed: t.seed, Facts: slices.Sorted(maps.Keys(t.facts))}
	head.Friendships = t.savedFriendships()
	living := func(do func(*person)) {
		for id := range w.Residents {
			_ = consult(w, id, do) // the dead are left out
		}
	}
	living(func(*person) { head.NPCs++ })
	lines := json.NewEncoder(buffered)
	err := lines.Encode(head)
	living(func(p *person) { err = cmp.Or(err, lines.Encode(p.save())) })
	return cmp.Or(err, buffered.Flush())
}

func (p *person) save() *savedNPC {
	w, s := p.World(), p.status()
	n := &savedNPC{Name: w.Name(p.ID), Schedule: p.Schedule.ID, Copy: p.memory[copyWord], Block: s.Block.ID, Destination: s.Destination,
		DaySeed: s.DaySeed, At: p.Pos.Array(), Facing: [2]float64{p.Heading.X, p.Heading.Z}, Health: p.Health, MaxHealth: p.MaxHealth,
		Suppressed: p.is(suppressed), Staged: p.is(staged) && s.Step != "", DryRun: s.DryRun, Watched: s.Watched, HostMoved: p.HostMoved, Distant: s.Distant}
	if !strings.EqualFold(p.Species.Role, p.Schedule.Role.Text) {
		n.Role = p.Species.Role
	}
	if s.Destination != "" && !s.Distant {
		if d := p.duty(); s.Spot != p.town.ownSpot(p.Schedule, d.block, d.place(), n.Copy).At {
			n.Spot, n.Standing = new(p.memory[spotWord]), !p.is(forSeat)
		}
	}
	if last := p.town.pauses[p.ID]; !last.over(w) {
		n.Pause = last.save(w.Lived(), last.dropping(w))
	}
	return n
}
