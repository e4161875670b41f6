package role

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// Filters is filters that must all pass.
type Filters struct {
	List []Filter // the costly ones last
	// Sieve passes at least those that the list does, and is much quicker.
	Sieve world.Sieve
}

// Sift says that the filter being declared passes nobody whom a sieve does not.
func (a *Attrs) Sift(s world.Sieve) { a.sieve = s }

// AddSift returns the number of a sift, for [world.Actor.NearSifted].
func (a *Attrs) AddSift(s world.Sift) int { return a.c.species.AddSift(s) }

// Pass reports whether a body passes them all.
func (f Filters) Pass(n *NPC, other *world.View) bool {
	for _, filter := range f.List {
		if !filter(n, other) {
			return false
		}
	}
	return true
}

// Filters declares a list of filters.
func (a *Attrs) Filters(name, doc string) Attr[Filters] {
	return declareNodes(a, name, doc, schema.Filter, true, func(a *Attrs, s *schema.Attr, v *value) Filters {
		outer := a.c.filterList
		a.c.filterList = a
		built := buildAll[*builtFilter](a, s, v)
		a.c.filterList = outer
		list := Filters{List: make([]Filter, 0, len(built))}
		for _, costly := range [...]bool{false, true} {
			for _, f := range built {
				if f.costly == costly {
					list.List, a.costly = append(list.List, f.pass), a.costly || costly
					list.Sieve.Narrow(f.sieve)
				}
			}
		}
		return list
	})
}

// Filter declares one filter, which counts as a member of the list around this one.
func (a *Attrs) Filter(name, doc string) Attr[Filter] {
	return declareNodes(a, name, doc, schema.Filter, false, func(a *Attrs, s *schema.Attr, v *value) Filter {
		built := buildOne[*builtFilter](a, s, v)
		if built == nil {
			return nil
		}
		a.costly = built.costly
		return built.pass
	})
}

// Prioritiser declares how a sensor ranks attitudes, which is nil if it does not. It counts among the sensor's filters.
func (a *Attrs) Prioritiser(name, doc string) *Ranking {
	outer := a.c.filterList
	a.c.filterList = a
	defer func() { a.c.filterList = outer }()
	return One[*Ranking](a, name, doc, schema.Prioritiser).Optional()
}

type seenFilter struct {
	builder *schema.Builder
	at      diag.Span
}

// countFilter refuses a second filter of one type in a list.
func (c *compiler) countFilter(n *source.Node) {
	b, list := n.Builder, c.filterList
	if list == nil || b.Name == "And" || b.Name == "Or" || b.Name == "Not" || b.Open {
		return
	}
	if i := slices.IndexFunc(list.filters, func(f seenFilter) bool { return f.builder.Name == b.Name }); i >= 0 {
		first := list.filters[i]
		c.report(c.log.Error(diag.DuplicateFilter, n.Span, "the list has a filter of type %s already", b.Name).
			Help("join them into one, or put one of them inside an And").Note(first.at, "%s is here", first.builder.Title()))
		return
	}
	list.filters = append(list.filters, seenFilter{b, n.Span})
}

// SelfFilters declares a list of filters that are about the NPC itself.
func (a *Attrs) SelfFilters(name, doc string) Filters {
	a.c.place.InSelf = true
	defer func() { a.c.place.InSelf = false }()
	return a.Filters(name, doc).Required()
}
