package world

import "slices"

// Kind numbers the roles of one body of content, for groups and attitudes.
type Kind int32

// The kinds that are no role.
const (
	PlayerKind Kind = iota
	SelfKind        // in a group: whatever the asker is
	itemKind
	TownsfolkKind // those who have a schedule and no role
	MonsterKind
	FirstKind // of the roles
)

// Group is a set of kinds. The nil Group is empty.
type Group []uint64

// With returns g and a kind. It may change g.
func (g Group) With(k Kind) Group {
	for int(k>>6) >= len(g) {
		g = append(g, 0)
	}
	g[k>>6] |= 1 << (k & 63)
	return g
}

// Union returns the kinds in g or other.
func (g Group) Union(other Group) Group {
	g = append(slices.Clone(g), make(Group, max(0, len(other)-len(g)))...)
	for i, bits := range other {
		g[i] |= bits
	}
	return g
}

// Minus returns the kinds in g that are not in other.
func (g Group) Minus(other Group) Group {
	g = slices.Clone(g)
	for i := range min(len(g), len(other)) {
		g[i] &^= other[i]
	}
	return g
}

// Lists reports whether g has the very kind.
func (g Group) Lists(k Kind) bool { return int(k>>6) < len(g) && g[k>>6]>>(k&63)&1 != 0 }

// Has reports whether a kind is in g, as seen by one of the asker's kind.
func (g Group) Has(asker, k Kind) bool { return g.Lists(k) || k == asker && g.Lists(SelfKind) }

// Attitude is how one body regards another. It causes nothing until a mind asks.
type Attitude uint8

// The attitudes. Where several apply, the later one wins.
const (
	NoAttitude Attitude = iota
	Ignore
	Hostile
	Neutral
	Friendly
	Revered
)

// AttitudeNames lists the attitudes from Ignore on.
var AttitudeNames = []string{"Ignore", "Hostile", "Neutral", "Friendly", "Revered"}

// Attitudes is how a species regards others.
type Attitudes struct {
	ByKind        []Attitude // where it has none, a default applies
	Players, NPCs Attitude
}

// MaxOverrides is toward how many individuals a body can hold an attitude of its own.
const MaxOverrides = 8

type override struct {
	slot       uint32
	until      uint32 // in the body's age
	generation uint16 // enough of it to tell the slot's next bodies apart
	attitude   Attitude
}

type overrides [MaxOverrides]override

// held returns the actor's overrides, or nil.
func (a *Actor) held() *overrides {
	if a.overrides != 0 {
		return a.world.overrides.at(a.overrides)
	} else if a.overriding {
		return &a.newOverrides
	}
	return nil
}

// AttitudeTo returns how the actor regards a body of the given kind in the given slot.
func (a *Actor) AttitudeTo(slot int32, kind Kind) Attitude {
	if held := a.held(); held != nil {
		for i := range held {
			if o := &held[i]; o.slot == uint32(slot) && o.until > a.Age && o.generation == uint16(a.world.generations[slot]) {
				return o.attitude
			}
		}
	}
	return a.Species.attitudeTo(kind)
}

func (s *Species) attitudeTo(kind Kind) Attitude {
	table, entry := &s.Attitudes, kind
	if kind == s.Kind {
		entry = SelfKind
	}
	switch {
	case int(entry) < len(table.ByKind) && table.ByKind[entry] != NoAttitude:
		return table.ByKind[entry]
	case kind == PlayerKind:
		return table.Players
	}
	return table.NPCs
}

// OverrideAttitude sets the actor's attitude toward one body for a time. With
// no room left, it forgets the override that would end first.
func (a *Actor) OverrideAttitude(toward ID, attitude Attitude, seconds float64) {
	if a.ViewOf(toward) == nil {
		return
	}
	slot := a.world.SlotOf(toward)
	o := override{uint32(slot), a.After(seconds), uint16(a.world.generations[slot]), attitude}
	// A pool cannot grow while minds run, so a body's first overrides wait with its worker.
	if a.overrides == 0 {
		if !a.overriding {
			a.overriding, a.newOverrides = true, overrides{}
		}
		a.queue(effect{override: o, apply: func(w *World, e *effect) {
			if b := w.body(e.from); b != nil {
				w.overrides.need(&b.overrides).put(e.override)
			}
		}})
	}
	a.held().put(o)
}

func (list *overrides) put(o override) {
	i := slices.IndexFunc(list[:], func(other override) bool { return other.slot == o.slot && other.until != 0 })
	if i < 0 {
		i = 0
		for j := range list {
			if list[j].until < list[i].until {
				i = j
			}
		}
	}
	list[i] = o
}

// lapseOverrides gives back the room of the actor's overrides once all have ended.
func (a *Actor) lapseOverrides() {
	if a.overrides == 0 || slices.ContainsFunc(a.held()[:], func(o override) bool { return o.until > a.Age }) {
		return
	}
	a.queue(effect{apply: func(w *World, e *effect) {
		if b := w.body(e.from); b != nil {
			w.overrides.free(b.overrides)
			b.overrides = 0
		}
	}})
}
