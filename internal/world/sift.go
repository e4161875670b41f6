package world

import "slices"

// Mark is what most searches ask about a body, small enough to travel with its
// place. They can pass a neighbour over without fetching its view from memory.
type Mark uint32

// Mark returns a body's mark.
func (v *View) Mark() Mark { return Mark(v.Kind)<<1 | Mark(oneIf(v.flock != 0)) }

// Kind returns the body's kind.
func (m Mark) Kind() Kind { return Kind(m >> 1) }

// InFlock reports whether the body is in a flock.
func (m Mark) InFlock() bool { return m&1 != 0 }

// Sieve tells bodies apart by their marks alone. The zero Sieve passes all.
type Sieve struct {
	Include, Exclude Group // Include is nil for all
	Loners           bool  // only those in no flock
}

// Passes reports whether a mark passes, as seen by one of the asker's kind.
func (s *Sieve) Passes(asker Kind, m Mark) bool {
	return (!s.Loners || !m.InFlock()) && (s.Include == nil || s.Include.Has(asker, m.Kind())) && (s.Exclude == nil || !s.Exclude.Has(asker, m.Kind()))
}

// Narrow has s also hold back some of those whom another sieve does.
func (s *Sieve) Narrow(by Sieve) {
	if s.Loners = s.Loners || by.Loners; s.Include == nil && s.Exclude == nil {
		s.Include, s.Exclude = by.Include, by.Exclude
	}
}

// Sift is whom a search is for. A sheep that looks out for wolves then never walks through the sheep.
type Sift struct {
	Sieve
	OtherKinds bool
	Disregards [Revered + 1]bool // by attitude
}

func (s *Sift) passes(asker *Species, m Mark) bool {
	return s.Passes(asker.Kind, m) && (!s.OtherKinds || m.Kind() != asker.Kind) && !s.Disregards[asker.attitudeTo(m.Kind())]
}

// AddSift returns the number by which the species' minds name a sift to [Actor.NearSifted].
func (s *Species) AddSift(sift Sift) int {
	i := slices.IndexFunc(s.sifts, func(other Sift) bool {
		return other.OtherKinds == sift.OtherKinds && other.Disregards == sift.Disregards && other.Loners == sift.Loners &&
			(other.Include == nil) == (sift.Include == nil) && slices.Equal(other.Include, sift.Include) && slices.Equal(other.Exclude, sift.Exclude)
	})
	if i < 0 {
		i, s.sifts = len(s.sifts), append(s.sifts, sift)
	}
	return i
}

// NearSifted is [Actor.Near] for a search that wants only those who pass a sift. It may return others too.
func (a *Actor) NearSifted(class Class, radius float64, number int) []Neighbour {
	n, w := &a.sifted, a.world
	if class != NPC || radius <= a.nearby[NPC].radius {
		return a.Near(class, radius)
	}
	if number == a.sift && radius <= n.radius {
		return n.found
	}
	sift := &a.Species.sifts[number]
	g := w.census[NPC].siftedFor(w.awakeOf[a.species], a.Species, sift, &w.sifted[a.species][number])
	if g == nil {
		return a.Near(class, radius)
	}
	a.sift, n.radius, n.found = number, radius, g.around(a.Pos, radius, w.SlotOf(a.ID), n.found[:0])
	if held := a.held(); held != nil && sift.Disregards != [Revered + 1]bool{} {
		// Its attitude to these is not that to their kind.
		for i := range held {
			if held[i].until <= a.Age {
				continue
			}
			slot := int32(held[i].slot)
			if v := &w.views[slot]; v.Alive && v.Class == NPC && v.ID != a.ID && !sift.passes(a.Species, v.Mark()) && !w.bodies[slot].Asleep {
				n.found = append(n.found, a.Neighbour(v))
			}
		}
	}
	return n.found
}
