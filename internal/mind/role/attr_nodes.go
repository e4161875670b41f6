package role

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

func declareNodes[T any](a *Attrs, name, doc string, kind schema.Kind, list bool, read func(*Attrs, *schema.Attr, *value) T) Attr[T] {
	return declare(a, name, doc, schema.Object, list, read).with(func(s *schema.Attr) { s.Kind = kind })
}

func (a *Attrs) childrenOf(spec *schema.Attr) []*source.Node {
	if i := a.fieldOf(spec); i >= 0 {
		return a.node.Fields[i].Children
	}
	return nil
}

func buildOne[T any](a *Attrs, spec *schema.Attr, _ *value) (built T) {
	for _, child := range a.childrenOf(spec) {
		built, _ = a.c.node(child).(T)
	}
	return built
}

func buildAll[T any](a *Attrs, spec *schema.Attr, _ *value) []T {
	children := a.childrenOf(spec)
	list := make([]T, 0, len(children))
	for _, child := range children {
		if built, ok := a.c.node(child).(T); ok {
			list = append(list, built)
		}
	}
	return list
}

// One declares a builder of some kind, whose function returns a T. It is read as the zero T if it is absent or disabled.
func One[T any](a *Attrs, name, doc string, kind schema.Kind) Attr[T] {
	return declareNodes(a, name, doc, kind, false, buildOne[T])
}

// Many declares a list of builders. It is read without those that are disabled.
func Many[T any](a *Attrs, name, doc string, kind schema.Kind) Attr[[]T] {
	return declareNodes(a, name, doc, kind, true, buildAll[T])
}

// Sensor declares a sensor. It is read as nil if it is disabled.
func (a *Attrs) Sensor(name, doc string) Attr[Sensor] {
	return declareNodes(a, name, doc, schema.Sensor, false, func(a *Attrs, s *schema.Attr, v *value) Sensor {
		if built := buildOne[*builtSensor](a, s, v); built != nil {
			return built.match
		}
		return nil
	})
}

// Sensors declares a list of sensors.
func (a *Attrs) Sensors(name, doc string) Attr[[]Sensor] {
	return declareNodes(a, name, doc, schema.Sensor, true, func(a *Attrs, s *schema.Attr, v *value) (list []Sensor) {
		for _, built := range buildAll[*builtSensor](a, s, v) {
			list = append(list, built.match)
		}
		return list
	})
}

// Filters is filters that must all pass, the costly ones last.
type Filters []Filter

// Pass reports whether a body passes them all.
func (f Filters) Pass(n *NPC, other *world.View) bool {
	for _, filter := range f {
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
		list := make(Filters, 0, len(built))
		for _, costly := range [...]bool{false, true} {
			for _, f := range built {
				if f.costly == costly {
					list, a.costly = append(list, f.pass), a.costly || costly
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
