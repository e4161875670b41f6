package desk

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// What takes knowing the role format, beyond its forms.

func (s *shelf) role(id string) *file { return s.named(assets.Role.Noun)[strings.ToLower(id)] }

// class returns the kind of place that a reference to a role file can fill.
func (f *file) class() string {
	if f.root().Get("Type").Str() == source.Component {
		return f.root().Get("Class").Str()
	}
	return string(schema.Role)
}

func (f *file) spawnable() bool {
	kind := f.root().Get("Type").Str()
	return kind == source.Generic || kind == source.Variant
}

// modifyAround returns the nearest Modify, from a node outward.
func modifyAround(n *draft.Node) *draft.Node {
	for ; n != nil && n.Name() != "Modify"; n = n.Parent {
	}
	return n
}

// modified returns the file whose parameters are set by the Modify around a node, or nil. A computed reference counts for its default.
func (s *shelf) modified(f *file, n *draft.Node) *file {
	modify := modifyAround(n.Parent)
	if modify == nil {
		return nil
	}
	reference := modify.Parent.Get("Reference")
	if modify.Parent.Get("Local").IsTrue() {
		return f
	} else if compute := reference.Get("Compute"); compute != nil {
		reference = f.root().Get("Parameters").Get(strings.TrimSpace(compute.Str())).Get("Value")
	}
	return s.role(reference.Str())
}

// passedTo returns the place of the attribute that reads a value under Parameters or Modify, however many files it is handed through.
func (s *shelf) passedTo(f *file, value *draft.Node) place {
	for range assets.MaxReferences {
		if value.Parent.Kind == jsondoc.Array {
			value = value.Parent
		}
		parameter := value.Name()
		if modifyAround(value) == nil {
			parameter = value.Parent.Name()
		} else if f = s.modified(f, value); f == nil {
			break
		}
		var handed *draft.Node
		for _, m := range f.allMentions() {
			if m.text != parameter || m.node.Name() != "Compute" || strings.TrimSpace(m.node.Text) != parameter {
				continue
			} else if p := f.placeOf(m.node.Parent); !slices.Contains(p.link().Refers, formats.Passed) {
				return p.entries()
			} else if handed == nil && modifyAround(m.node) != nil {
				handed = m.node.Parent
			}
		}
		if value = handed; value == nil {
			break
		}
	}
	return place{}
}

// entries returns the place of a list's entries or, if it takes no list, the same.
func (p place) entries() place {
	if lists := p.choices(jsondoc.Array); len(lists) > 0 {
		return place{lists[0].Entry, p.key}
	}
	return p
}

// wholeState gives ".Sub" the main state that an instruction around it senses, if any does.
func wholeState(n *draft.Node, state string) string {
	for ; n != nil && strings.HasPrefix(state, "."); n = n.Parent {
		state = mainState(n.Get("Sensor")) + state
	}
	return state
}

func mainState(sensor *draft.Node) string {
	if sensor.Get("Type").Str() == "State" {
		return world.MainState(sensor.Get("State").Str())
	}
	for _, inner := range sensor.Get("Sensors").List() {
		if main := mainState(inner); main != "" {
			return main
		}
	}
	return ""
}
