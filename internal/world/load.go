package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/world/terrain"
)

// Surroundings is what a saved world needs to run again.
type Surroundings struct {
	Terrain *terrain.Terrain
	Commons map[string]Commons
	// Species has one for each saved species of NPC, or nil if that is no more: its NPCs are then set aside.
	Species []*Species
	// Edited says that the content may differ from that which the world was saved with.
	Edited bool
	// Rule returns a flock file as it is now, or nil.
	Rule func(name string) *FlockRule
}

// Load returns a world, which takes over a save that has passed its Check.
func Load(saved *Saved, s Surroundings) (w *World, err error) {
	// Minds trust their blocks. One that Think trips over is a fault; this is for the rest.
	defer func() {
		if problem := recover(); problem != nil {
			w, err = nil, fmt.Errorf("its minds %w: %v", errUnsound, problem)
		}
	}()
	if w, err = New(Config{Workers: 1}); err != nil {
		return nil, err
	}
	w.state = state{plain: saved.plain, terrain: s.Terrain.Clone(), commons: s.Commons}
	for i := range saved.pending {
		w.events.add(saved.pending[i].load())
	}
	for i := range saved.Species {
		was := &saved.Species[i]
		now := [...]*Species{NPC: s.Species[i], Player: Players, Item: items}[was.class]
		if now == nil {
			now = standIn(was)
		}
		w.species = append(w.species, now)
		s.Edited = s.Edited || !slices.EqualFunc(was.minds, now.Minds, func(l *Layout, m Mind) bool { return l.Fingerprint == m.Layout().Fingerprint && l.Words == m.Words() })
	}
	for slot := range w.bodies {
		if b := &w.bodies[slot]; b.ID != Nobody {
			b.Kind = w.species[b.species].Kind
		}
	}
	var heirs []heir
	if s.Edited {
		if heirs, err = w.layOutMemory(saved.Species); err != nil {
			return nil, err
		}
	}
	w.derive()
	w.linkAttacks(saved.Species)
	w.sortAside()
	if s.Edited {
		w.adapt(saved.Species, heirs, s.Rule)
	}
	if w.settings.WakeRadius == 0 {
		for id := range w.Residents {
			w.summon(id) // one that has been aside
		}
	}
	for b := range w.Bodies {
		if w.StateOf(b); b.ID.isResident() != (w.species[b.species].Haunts != nil) {
			return nil, errors.New("its townsfolk " + errUnsound.Error())
		}
	}
	return w, nil
}

// heir is an NPC with the block that it had before an edit.
type heir struct {
	id  ID
	old []uint32
}

// layOutMemory gives every NPC a new block, of the size that its species has now. That of one who is aside keeps what it held.
func (w *World) layOutMemory(were []SavedSpecies) (heirs []heir, err error) {
	old, sizes := w.memory, make([]int, len(w.species))
	for i, s := range w.species {
		sizes[i] = s.words()
	}
	w.memory, w.freeMemory = nil, make([][]int32, len(w.species))
	move := func(id ID, species int32, at *int32) {
		block := old[*at:][:were[species].words()]
		if len(w.memory) > math.MaxInt32-sizes[species] {
			err = ErrFull
			return
		}
		if *at, w.memory = int32(len(w.memory)), extend(w.memory, sizes[species]); w.species[species].standsFor != nil {
			copy(w.memory[*at:], block)
		} else {
			heirs = append(heirs, heir{id, block})
		}
	}
	for slot := range w.bodies {
		if b := &w.bodies[slot]; b.ID != Nobody {
			move(b.ID, b.species, &b.memory)
		}
	}
	for i := range int32(len(w.residents)) {
		if r := &w.residents[i]; r.Slot == distant || r.Slot == setAside {
			move(w.residentID(i), r.Species, &r.Memory)
		}
	}
	return heirs, err
}

// linkAttacks finds what is under way among the attacks and blasts that the species have now. What they have lost is called off.
func (w *World) linkAttacks(were []SavedSpecies) {
	swingOf := func(species int32, attack *int16, swing int16) *Swing {
		attacks, name := w.species[species].Attacks, were[species].attacks[*attack]
		if int(*attack) >= len(attacks) || attacks[*attack].Name != name {
			*attack = int16(slices.IndexFunc(attacks, func(a *Attack) bool { return a.Name == name }))
		}
		if *attack < 0 || !indexes(len(attacks[*attack].Swings), swing) {
			return nil
		}
		return &attacks[*attack].Swings[swing]
	}
	for slot := range w.bodies {
		if b := &w.bodies[slot]; b.attack.running && b.attack.index >= 0 && swingOf(b.species, &b.attack.index, b.fight.swing) == nil {
			b.attack = attackView{}
		}
	}
	kept := w.projectiles[:0]
	for _, p := range w.projectiles {
		if swing := swingOf(p.species, &p.attack, p.swing); swing != nil && indexes(len(swing.Strikes), p.strike) {
			kept = append(kept, p)
		}
	}
	marked := w.telegraphs[:0]
	for _, t := range w.telegraphs {
		name := were[t.species].blasts[t.blast]
		if t.blast = int32(slices.IndexFunc(w.species[t.species].Blasts, func(b *Blast) bool { return b.Name == name })); t.blast >= 0 {
			marked = append(marked, t)
		} else {
			w.emit(t.By, Event{Kind: TelegraphEndEvent, Text: name, Amount: float64(t.Serial), To: TelegraphCancelled})
		}
	}
	w.projectiles, w.telegraphs = kept, marked
}

// adapt brings all that follows from the content up to date.
func (w *World) adapt(were []SavedSpecies, heirs []heir, ruleNamed func(string) *FlockRule) {
	kinds, renumbered := map[Kind]Kind{}, false
	for i, s := range w.species {
		kinds[were[i].kind], renumbered = s.Kind, renumbered || were[i].kind != s.Kind
	}
	for i := range w.happenings {
		w.happenings[i].Kind = kinds[w.happenings[i].Kind]
	}
	for i, rule := range w.rules {
		if now := ruleNamed(rule.Name); now != nil {
			w.rules[i] = now
		} else if renumbered {
			w.rules[i] = new(*rule)
			w.rules[i].Blocked = nil
		}
	}
	for _, h := range heirs {
		b, index := w.body(h.id), w.resident(h.id)
		if b != nil {
			w.inherit(b, &were[b.species], h.old)
			w.views[w.SlotOf(h.id)] = b.View
			continue
		}
		r, b := &w.residents[index], &w.standIn
		w.unfold(index, b)
		w.inherit(b, &were[b.species], h.old)
		r.Health, r.MaxHealth, r.Speed, r.Medium, r.Alarm = b.Health, b.MaxHealth, b.Speed, b.Medium, 0
	}
	w.applyEffects()
}

// inherit has a body and its minds carry on as what its species has become.
func (w *World) inherit(b *Body, was *SavedSpecies, old []uint32) {
	a, now := w.actors[0], w.species[b.species]
	if was.speed != now.Legs.Speed {
		b.Speed = now.Legs.Speed
	}
	// Health that a host has set, or that the NPC has drawn, is its own.
	health, most, i := b.Health, b.MaxHealth, 0
	if most == was.maxHealth {
		most = now.MaxHealth
	}
	for thinker, memory := range a.minds(b) {
		layout := now.Minds[i].Layout()
		block, before := was.blockOf(layout.Sort, old)
		switch heir, inherits := thinker.(Heir); {
		case before != nil && inherits:
			heir.Inherit(memory, block, before)
		case before != nil && before.Fingerprint == layout.Fingerprint:
			copy(memory, block)
		default:
			thinker.Start(memory)
		}
		i++
	}
	if b.Health, b.MaxHealth = min(health, most), most; !b.HostMoved && !w.terrain.Fits(b.Pos, &now.walker) {
		b.settledOn = 0 // it has grown, or the map has
	}
}

func (s *SavedSpecies) blockOf(sort string, memory []uint32) ([]uint32, *Layout) {
	for _, l := range s.minds {
		if l.Sort == sort {
			return memory[:l.Words], l
		}
		memory = memory[l.Words:]
	}
	return nil, nil
}

// Unsettle has every body look again at where it stands and goes, as it must on a terrain that was swapped for another.
func (s *Saved) Unsettle() {
	for i := range s.bodies {
		s.bodies[i].settledOn = 0
	}
	for i := range s.paths.entries {
		s.paths.entries[i].Drop()
	}
}
