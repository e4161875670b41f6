package role

import (
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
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
