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

// AttitudeTo returns how the actor regards a body of the given kind in the given slot.
func (a *Actor) AttitudeTo(slot int32, kind Kind) Attitude {
	for i := range a.overrides[:a.overrideCount] {
		if o := &a.overrides[i]; o.slot == uint32(slot) && o.until > a.Age && o.generation == uint16(a.world.generations[slot]) {
			return o.attitude
		}
	}
	table, entry := &a.Species.Attitudes, kind
	if kind == a.Kind {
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
	held, slot := a.overrides[:a.overrideCount], uint32(a.world.SlotOf(toward))
	i := slices.IndexFunc(held, func(o override) bool { return o.slot == slot })
	if i < 0 {
		i = 0
		for j := range held {
			if held[j].until < held[i].until {
				i = j
			}
		}
		if len(held) == 0 || held[i].until > a.Age && len(held) < MaxOverrides {
			i = len(held)
			a.overrideCount++
		}
	}
	a.overrides[i] = override{slot, a.After(seconds), uint16(a.world.generations[slot]), attitude}
}
