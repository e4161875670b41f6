package monster

import (
	"cmp"

	_ "embed"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"

	_ "embed"
)

//go:embed combat-states.json
var usualCombat string

type names = jsondoc.OneOrMore[jsondoc.Name]

// byWeight is a name for each weight of hit.
type byWeight struct {
	jsondoc.CamelCase
	Light  jsondoc.Name `doc:"For a light hit."`
	Heavy  jsondoc.Name `doc:"For a heavy hit."`
	Launch jsondoc.Name `doc:"For a hit that launches."`
}

func (b *byWeight) list() [3]jsondoc.Name { return [3]jsondoc.Name{b.Light, b.Heavy, b.Launch} }

// combatFile is every layer's combat-states.json, one over the other.
type combatFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	WeightClasses []jsondoc.Name `defines:"weight class" doc:"Replaces the list, lightest first."`
	Reactions     []reactionFile `doc:"What a hit can do to a monster."`
	Matrix        []rowFile      `doc:"For each weight of hit, the first row that fits and names that weight gives the reaction."`
	ReactionSets  []setFile      `doc:"How sorts of body show the reactions."`
	HitMaterials  []materialFile `doc:"What hits on sorts of body look and sound like."`
	MaxStunS      float64        `check:"above=0,max=600" doc:"Seconds of one stun upon another after which a monster is unstoppable. Default: 3."`
	PoiseS        float64        `check:"above=0,max=600" doc:"Seconds for which it then is. Default: 2."`
}

type reactionFile struct {
	jsondoc.CamelCase
	Id        jsondoc.Name `check:"required" defines:"reaction" doc:"What the matrix calls it."`
	StunS     float64      `check:"min=0,max=60" doc:"Seconds for which the monster does nothing."`
	Knockback float64      `check:"min=0,max=100" doc:"Blocks a second, away from the hit."`
	Lift      float64      `check:"min=0,max=100" doc:"Blocks a second, upward."`
}

type rowFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	WeightClass names `refers:"weight class" as:"weight class" doc:"The classes that the row fits. Default: all."`
	State       names `as:"combat state" doc:"The combat states that it fits. Default: all."`
	byWeight
}

type setFile struct {
	jsondoc.CamelCase
	Id      jsondoc.Name `check:"required" defines:"reaction set" doc:"What a monster's reactionSet calls it."`
	Clips   pairs        `doc:"The animation of each reaction. Default: the reaction's id."`
	Instead pairs        `refers:"reaction" doc:"Swaps a reaction that the body cannot show for another."`
	Deaths  byWeight     `doc:"The style of a death, by the weight of the last hit. Default: collapse."`
}

type materialFile struct{ materialKeys }

type materialKeys struct {
	jsondoc.CamelCase
	Id      jsondoc.Name `check:"required" defines:"hit material" doc:"What a monster's hitMaterial calls it."`
	Impacts byWeight     `doc:"The effect for each weight of hit. Default: like ice_heavy."`
}

// DecodeJSON also takes the id alone.
func (m *materialFile) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if v.Kind == jsondoc.String {
		m.Id = jsondoc.Name{Text: v.Str, Span: v.Span}
		return
	}
	entry := *v
	entry.Key = "an entry of hitMaterials"
	jsondoc.Decode(&entry, &m.materialKeys, log, diag.Error)
}

// pairs is an object of texts.
type pairs [][2]jsondoc.Name

// DecodeJSON implements [jsondoc.Decoder].
func (p *pairs) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if v.Kind != jsondoc.Object {
		log.Error(diag.WrongType, v.Span, "%s must be an object, not %s", v.Key, v.Describe())
		return
	}
	for i := range v.Items {
		pair := [2]jsondoc.Name{{Text: v.Items[i].Key, Span: v.Items[i].KeySpan()}}
		if !jsondoc.IsRemark(pair[0].Text) && jsondoc.Decode(&v.Items[i], &pair[1], log, diag.Error) {
			*p = append(*p, pair)
		}
	}
}

const maxCombatEntries = 256

// overlay adds a later file. Its rows come first, and its entries replace those with their ids.
func (f *combatFile) overlay(later *combatFile, log *diag.Log) bool {
	if max(len(later.WeightClasses), len(later.Reactions), len(later.Matrix), len(later.ReactionSets), len(later.HitMaterials)) > maxCombatEntries {
		log.Error(diag.Limit, later.Span(""), "each list of the combat states has at most %d entries", maxCombatEntries)
		return false
	}
	once(later.WeightClasses, func(class jsondoc.Name) jsondoc.Name { return class }, log)
	if len(later.WeightClasses) > 0 {
		f.WeightClasses = later.WeightClasses
	}
	f.Source, f.Matrix = later.Source, slices.Concat(later.Matrix, f.Matrix)
	f.Reactions = merge(f.Reactions, later.Reactions, func(r reactionFile) jsondoc.Name { return r.Id }, log)
	f.ReactionSets = merge(f.ReactionSets, later.ReactionSets, func(s setFile) jsondoc.Name { return s.Id }, log)
	f.HitMaterials = merge(f.HitMaterials, later.HitMaterials, func(m materialFile) jsondoc.Name { return m.Id }, log)
	f.MaxStunS, f.PoiseS = cmp.Or(later.MaxStunS, f.MaxStunS), cmp.Or(later.PoiseS, f.PoiseS)
	return true
}

// once reports the ids that one list has twice.
func once[T any](list []T, id func(T) jsondoc.Name, log *diag.Log) {
	for i, entry := range list {
		if j := slices.IndexFunc(list[:i], func(other T) bool { return strings.EqualFold(id(other).Text, id(entry).Text) }); j >= 0 {
			log.Error(diag.DuplicateID, id(entry).Span, "%q is in this list twice", id(entry).Text).Note(id(list[j]).Span, "here is the other")
		}
	}
}

func merge[T any](list, later []T, id func(T) jsondoc.Name, log *diag.Log) []T {
	once(later, id, log)
	for _, entry := range later {
		list = append(slices.DeleteFunc(list, func(other T) bool { return strings.EqualFold(id(other).Text, id(entry).Text) }), entry)
	}
	return list
}

// readCombat returns something that can be used even if a file has errors.
func (r *reader) readCombat() *Combat {
	var f combatFile
	usual := &diag.File{Path: "the built-in combat states", Text: usualCombat, Base: true}
	jsondoc.Decode(jsondoc.Parse(usual, r.log), &f, r.log, diag.Error)
	for _, p := range r.Packs {
		if entry, ok := p.File(CombatFile); ok {
			var later combatFile
			if root := entry.Read(r.log); root == nil || !jsondoc.Decode(root, &later, r.log, diag.Error) || !f.overlay(&later, r.log) {
				r.lostCombat = true
			}
			r.count(p)
		}
	}
	c := &Combat{MaxStun: f.MaxStunS, Poise: f.PoiseS}
	for _, class := range f.WeightClasses {
		c.WeightClasses = append(c.WeightClasses, class.Text)
	}
	for _, e := range f.Reactions {
		if c.Reactions = append(c.Reactions, &Reaction{e.Id.Text, e.StunS, e.Knockback, e.Lift}); e.Lift > 0 && e.StunS == 0 {
			r.log.Error(diag.BrokenRule, e.Id.Span, "a reaction that lifts needs a stunS")
		}
	}
	reaction := func(id jsondoc.Name) *Reaction {
		return c.Reactions[r.ofCombat(id, "reaction", each(c.Reactions, func(r *Reaction) string { return r.ID }))]
	}
	for _, e := range f.ReactionSets {
		set := &ReactionSet{e.Id.Text, map[*Reaction]string{}, map[*Reaction]*Reaction{}, [3]string{}}
		for _, pair := range e.Clips {
			set.Clips[reaction(pair[0])] = pair[1].Text
		}
		for _, pair := range e.Instead {
			set.Instead[reaction(pair[0])] = reaction(pair[1])
		}
		for weight, style := range e.Deaths.list() {
			set.Deaths[weight] = cmp.Or(style.Text, "collapse")
		}
		c.Sets = append(c.Sets, set)
	}
	for _, e := range f.HitMaterials {
		material := &HitMaterial{ID: e.Id.Text}
		for weight, impact := range e.Impacts.list() {
			material.Impacts[weight] = cmp.Or(impact.Text, e.Id.Text+"_"+world.Weights[weight])
		}
		c.Materials = append(c.Materials, material)
	}
	if !r.lostCombat {
		r.readMatrix(&f, c, reaction, usual)
	}
	return c
}

func (r *reader) readMatrix(f *combatFile, c *Combat, reaction func(jsondoc.Name) *Reaction, usual *diag.File) {
	c.matrix = make([][8][3]*Reaction, len(c.WeightClasses))
	first := r.log.Raised()
	for _, row := range f.Matrix {
		own, used, before := row.Span("").File != usual, false, r.log.Raised()
		if own { // the built-in rows may name classes that the packs have replaced
			for _, class := range row.WeightClass {
				r.among(class, "weight class", c.WeightClasses)
			}
			for _, state := range row.State {
				r.oneOf(state, "state", States...)
			}
		}
		fits := func(list names, name string) bool {
			return len(list) == 0 || slices.ContainsFunc(list, func(n jsondoc.Name) bool { return strings.EqualFold(n.Text, name) })
		}
		for weight, id := range row.list() {
			given := reaction(id)
			for cell := range len(c.matrix) * len(States) {
				class, state := cell/len(States), State(cell%len(States))
				if at := &c.matrix[class][state][weight]; *at == nil && id.Span.File != nil && fits(row.WeightClass, c.WeightClasses[class]) && fits(row.State, state.String()) {
					// A row for all states leaves alone those in which a stun is not allowed.
					if guarded := state == Unstoppable || state == Broken; !guarded || given.Stun == 0 {
						*at, used = given, true
					} else if len(row.State) > 0 {
						r.log.Error(diag.BrokenRule, id.Span, "%s stuns, which nothing does to a monster that is %s", id.Text, state)
					}
				}
			}
		}
		if own && !used && r.log.Raised() == before {
			r.log.Warn(diag.NeverApplies, row.Span(""), "this row decides nothing: earlier ones cover all that it does")
		}
	}
	if r.log.Raised() > first {
		return // the gaps may be of those rows
	}
	for class := range c.matrix {
		for cell := range len(States) * 3 {
			if at := &c.matrix[class][cell/3][cell%3]; *at == nil {
				r.log.Error(diag.Gap, f.Span("matrix"), "the matrix has no reaction of the weight class %s to a %s hit, in the state %s",
					c.WeightClasses[class], world.Weights[cell%3], States[cell/3]).Help("add a row for the class, with no state")
				break
			}
		}
	}
}
