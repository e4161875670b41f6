package source

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
)

// warnUnreachable finds instructions that an earlier one always keeps from
// running. What a parameter can switch off is meant to, and does not count.
func warnUnreachable(f *File, log *diag.Log) {
	for _, list := range f.lists {
		enders := map[string]*Node{} // by their sensor; "" always matches
		for _, n := range list {
			if n == nil || n.Params != nil {
				continue
			}
			if always := enders[""]; always != nil {
				log.Warn(diag.Unreachable, n.Span, "this instruction is never reached").
					Note(always.Span, `this one always matches and ends the list; does it lack "Continue": true?`)
				break
			}
			sensor, known := sensorKey(n)
			main, _, _ := strings.Cut(sensor, "\x00")
			for _, key := range []string{sensor, main} {
				if earlier := enders[key]; known && earlier != nil {
					log.Warn(diag.Unreachable, n.Span, "this instruction is never reached").
						Note(earlier.Span, "this one matches whenever it would, and ends the list")
					break
				}
			}
			if known && endsList(n.content()) {
				enders[sensor] = n
			} else if goesOn(n.content()) {
				clear(enders) // it may change what their sensors test
			}
		}
	}
}

// content returns the builder behind a chain of literal references, or nil.
func (n *Node) content() *Node {
	for n != nil && n.Ref != nil {
		if n.Ref.File == nil {
			return n.Ref.Local
		}
		n = n.Ref.File.Body
	}
	return n
}

// sensorKey returns a text that is equal for sensors that match alike, and "" for one that always does.
func sensorKey(instruction *Node) (key string, known bool) {
	n := instruction.content()
	if n == nil || n.Bad {
		return "", false
	}
	field := n.Field("Sensor")
	if field == nil {
		return "", true
	}
	switch sensor := field.Children[0]; {
	case sensor == nil || sensor.Bad || sensor.Builder == nil || sensor.isTrue("Once") || !sensor.alwaysEnabled():
		return "", false
	case sensor.Is("Any"):
		return "", true
	case instruction.Ref != nil:
		return "", false // its names mean something else there
	case sensor.Is("State"):
		state := sensor.Field("State").States[0]
		return strings.TrimSuffix("state "+state.Main+"\x00"+state.Sub, "\x00"), true
	case sensor.Builder.Open:
		return "", false
	default:
		var text strings.Builder
		flatten(&text, sensor.JSON)
		return text.String(), !strings.Contains(strings.ToLower(text.String()), "random") && !strings.Contains(text.String(), "Reference")
	}
}

func flatten(text *strings.Builder, v *jsondoc.Value) {
	if jsondoc.IsRemark(v.Key) {
		return
	}
	value := expr.ListOf(expr.StringOf(v.Key), expr.StringOf(v.Str), expr.NumberOf(v.Num), expr.BoolOf(v.Bool))
	text.WriteString(value.Format())
	for i := range v.Items {
		flatten(text, &v.Items[i])
	}
	text.WriteByte(';')
}

func (n *Node) alwaysEnabled() bool { return n.Field("Enabled") == nil || n.isTrue("Enabled") }

// goesOn reports whether the walk may get past an instruction that has run.
func goesOn(n *Node) bool { return n == nil || n.Bad || n.isTrue("Continue") || n.isTrue("TreeMode") }

func endsList(n *Node) bool { return !goesOn(n) && stays(n) }

// sensorStays reports whether a sensor is sure not to be disabled, itself or through its members.
func sensorStays(n *Node) bool {
	if n == nil || n.Ref != nil || !n.alwaysEnabled() {
		return false
	}
	for _, f := range n.Fields {
		if f.Attr.Kind == schema.Sensor {
			return slices.ContainsFunc(f.Children, sensorStays)
		}
	}
	return true
}

// stays reports whether an instruction is sure not to be removed when an NPC is made.
func stays(n *Node) bool {
	if n == nil || n.Builder == nil || !n.alwaysEnabled() {
		return false
	}
	if sensor := n.Field("Sensor"); sensor != nil && !sensorStays(sensor.Children[0]) {
		return false
	}
	if children := n.Field("Instructions"); children != nil {
		for _, child := range children.Children {
			if child != nil && child.Params == nil && stays(child) {
				return true
			}
		}
	}
	for _, name := range [...]string{"Actions", "BodyMotion", "HeadMotion"} {
		if f := n.Field(name); f != nil && f.Children[0].content() != nil { // a computed reference may name nothing
			return true
		}
	}
	return false
}
