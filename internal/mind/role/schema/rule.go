package schema

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
)

// Test is what a rule demands of its attributes.
type Test string

// The tests.
const (
	NotAbove   Test = "le" // the first is at most the second
	AnyTrue    Test = "anyTrue"
	AllFalse   Test = "allFalse"
	ExactlyOne Test = "exactlyOne"
	AtLeastOne Test = "atLeastOne"
	AtMostOne  Test = "atMostOne"
	Present    Test = "present"
	Requires   Test = "requires" // the sensor supplies one of Targets
)

// What a rule's condition can ask, beside a value.
const (
	IsSet   = "set"
	IsUnset = "unset"
)

// Rule ties attributes of one builder together.
type Rule struct {
	Test    Test
	Attrs   []*Attr
	Targets Target
	// If is not nil, the rule applies only while that attribute is as Is says.
	If *Attr
	Is string
}

// Place is what surrounds a builder in a role.
type Place struct {
	Section     Section // 0 if not known
	Supplied    Target  // by the instruction's sensor
	InSelf      bool
	InComponent bool
}

// Values gives the value of a node's attribute, or its default. It returns nil
// for one that is not known yet. An object counts as true.
type Values func(*Attr) *expr.Value

// Breach is a rule that a node breaks.
type Breach struct {
	Code diag.Code
	Problem
	Attrs []*Attr // that have a part in it
}

// Breaches tests a node against its builder's rules, as far as its values are known.
func (b *Builder) Breaches(place Place, values Values, report func(Breach)) {
	refuse := func(code diag.Code, format string, args ...any) {
		report(Breach{Code: code, Problem: Problem{Message: b.Title() + " " + fmt.Sprintf(format, args...)}})
	}
	if b.Only != 0 && place.Section != 0 && b.Only&place.Section == 0 {
		refuse(diag.WrongSection, "belongs under %s, not %s", b.Only, place.Section)
	}
	if b.NotInSelf && place.InSelf {
		refuse(diag.WrongSection, "compares two bodies, so it cannot be in a Self sensor")
	}
	if b.ComponentOnly && !place.InComponent {
		refuse(diag.WrongSection, "can be used only in a component")
	}
	if b.Requires != 0 && b.Requires&place.Supplied == 0 {
		report(b.lacksTarget(b.Requires, ""))
	}
	for i := range b.Rules {
		r := &b.Rules[i]
		switch {
		case !r.applies(values):
		case r.Test != Requires:
			if message := r.check(values); message != "" {
				report(Breach{diag.BrokenRule, Problem{Message: "in " + b.Title() + ", " + message + r.condition()}, r.Attrs})
			}
		case r.Targets&place.Supplied == 0:
			report(b.lacksTarget(r.Targets, r.condition()))
		}
	}
}

func (b *Builder) lacksTarget(wanted Target, condition string) Breach {
	return Breach{Code: diag.NeedsTarget, Problem: Problem{
		fmt.Sprintf("%s needs %s from the sensor of its own instruction%s", b.Title(), wanted, condition),
		"a sensor hands nothing down to nested instructions or to transitions"}}
}

func (r *Rule) condition() string {
	if r.If == nil {
		return ""
	}
	return " when " + r.If.Name + " is " + r.Is
}

func isSet(v *expr.Value) bool { return v.Num != 0 || v.Str != "" || len(v.Items) > 0 }

func (r *Rule) applies(values Values) bool {
	if r.If == nil {
		return true
	}
	switch v := values(r.If); {
	case v == nil:
		return false
	case r.Is == IsSet || r.Is == "true":
		return isSet(v)
	case r.Is == IsUnset || r.Is == "false":
		return !isSet(v)
	default:
		return strings.EqualFold(v.Str, r.Is)
	}
}

// check returns what is wrong, or "".
func (r *Rule) check(values Values) string {
	set := 0
	for _, a := range r.Attrs {
		if v := values(a); v == nil {
			return ""
		} else if isSet(v) {
			set++
		}
	}
	switch {
	case r.Test == NotAbove:
		if low, high := values(r.Attrs[0]), values(r.Attrs[1]); low.Num > high.Num {
			return fmt.Sprintf("%s must not be above %s", r.Attrs[0].quote(low), r.Attrs[1].quote(high))
		}
	case r.Test == AnyTrue && set == 0:
		return r.names() + " must be true"
	case r.Test == AllFalse && set > 0:
		return r.names() + " must not be true"
	case set == 0 && (r.Test == ExactlyOne || r.Test == AtLeastOne || r.Test == Present):
		return r.names() + " must be given"
	case set > 1 && (r.Test == ExactlyOne || r.Test == AtMostOne):
		return "there may be " + r.names() + " but not both"
	}
	return ""
}

func (a *Attr) quote(v *expr.Value) string {
	if v == &a.Default {
		return a.Name + " (" + v.Format() + " by default)"
	}
	return a.Name + " (" + v.Format() + ")"
}

func (r *Rule) names() string {
	names := make([]string, len(r.Attrs))
	for i, a := range r.Attrs {
		names[i] = a.Name
	}
	return diag.Either(names)
}
