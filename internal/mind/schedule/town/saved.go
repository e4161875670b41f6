package town

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// State is a town as plain data, but for the terrain that it last surveyed.
type State struct {
	seed        uint64
	facts       []string
	friendships []savedFriendship
	pauses      []pauseState
	surveyed    *uint32 // the version of that terrain
	nextSurvey  int64
}

type pauseState struct {
	who           world.ID
	order         Order
	at            geom.Vec3
	ends, rewound float64
	interrupted   string
	drops         []drop
	defined       bool
}

// StateOf returns that of a world's town, and the terrain that its travel times go by, if it has any yet.
func StateOf(w *world.World) (*State, *terrain.Terrain) {
	t := townOf(w)
	if t.ground == nil {
		return t.Saved().(*State), nil
	}
	return t.Saved().(*State), t.ground.Terrain()
}

// Saved implements [world.Commons].
func (t *Town) Saved() any {
	s := &State{seed: t.seed, facts: slices.Sorted(maps.Keys(t.facts)), friendships: t.savedFriendships(), nextSurvey: t.nextSurvey}
	for _, id := range slices.SortedFunc(maps.Keys(t.pauses), func(a, b world.ID) int { return cmp.Compare(a.Slot, b.Slot) }) {
		p := t.pauses[id]
		s.pauses = append(s.pauses, pauseState{id, p.order, p.at, p.ends, p.rewound, p.interrupted, p.drops, p.Defined})
	}
	if t.ground != nil {
		s.surveyed = new(t.ground.version)
	}
	return s
}

func (t *Town) savedFriendships() (list []savedFriendship) {
	for pair, level := range t.friendships {
		list = append(list, savedFriendship{pair, level})
	}
	slices.SortFunc(list, func(a, b savedFriendship) int { return slices.Compare(a.Between[:], b.Between[:]) })
	return list
}

// Setting is what a saved town needs to run again.
type Setting struct {
	Book *schedule.Book
	// Folk are the living townsfolk. One who is set aside has no schedule.
	Folk iter.Seq2[world.ID, *schedule.Schedule]
	// Origin is the terrain of the world's map, or nil. Surveyed is that which [StateOf] returned.
	Origin, Surveyed *terrain.Terrain
}

// Load adds the town to a world's commons. It returns the ids of the interruptions that their NPCs can no longer have, which end.
func (s *State) Load(commons map[string]world.Commons, in Setting) (ended []string) {
	t := newTown(s.seed, in.Origin)
	t.nextSurvey, commons[commonsName] = s.nextSurvey, t
	for _, fact := range s.facts {
		t.facts[fact] = true
	}
	for _, f := range s.friendships {
		t.friendships[f.Between] = f.Level
	}
	pauses := map[world.ID]*pauseState{}
	for i := range s.pauses {
		pauses[s.pauses[i].who] = &s.pauses[i]
	}
	var known *schedule.Survey
	for id, follows := range in.Folk {
		if follows != nil {
			scheduleKey, npcKey := follows.Keys()
			t.present[scheduleKey]++
			t.present[npcKey]++
			if ground := follows.Ground(); in.Surveyed != nil && ground.Terrain().IsCopyOf(in.Surveyed) {
				known = ground
			}
		}
		if saved := pauses[id]; saved != nil {
			if t.pauses[id] = saved.load(follows); t.pauses[id] == nil {
				delete(t.pauses, id)
				ended = append(ended, saved.order.ID)
			}
		}
	}
	if in.Surveyed != nil {
		if known == nil {
			known = schedule.NewSurvey(in.Surveyed.Clone())
		}
		t.ground = groundOf(known, in.Surveyed.Version(), len(in.Book.Locations))
	}
	return ended
}

// load returns nil for one that a schedule refuses, or has lost.
func (s *pauseState) load(follows *schedule.Schedule) *pause {
	p := &pause{order: s.order, at: s.at, ends: s.ends, rewound: s.rewound, interrupted: s.interrupted, drops: s.drops}
	if p.Defined = s.defined; follows == nil {
		return p
	}
	var err error
	if p.Interruption, err = s.order.Resolve(follows); err != nil || s.defined && !p.Defined || !p.at.Valid() {
		return nil
	}
	return p
}
