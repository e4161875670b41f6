// Package reference writes the pages under docs/builders from the builders' declarations.
package reference

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/prose"
)

const generated = "<!-- Generated: go test ./internal/lab/reference -update -->\n\n"

const introduction = `# Builders

A builder is what a ` + "`Type`" + ` selects in a role file. Each has one of three marks. None has been compared with a running Hytale server.

| Mark | Means |
|---|---|
| Simulated | Throng carries it out. |
| Host event | Only a game can. An action is an ` + "`action`" + ` [event](../events.md), and a [scenario](../scenarios.md#script) can answer for a sensor. |
| Approximated | Throng falls short of the format in the way stated, and a run says so. |

A run also lists what is approximated only for some values. An attribute takes ` + "`{\"Compute\": \"...\"}`" + ` unless it is marked fixed or holds other builders.

| Kind | Simulated | Host event | Approximated |
|---|---|---|---|
`

// Pages returns a page for each kind, and an index, by file name.
func Pages(catalog *schema.Catalog) map[string]string {
	pages, index := map[string]string{}, generated+introduction
	for _, kind := range catalog.Kinds() {
		var overview, sections strings.Builder
		counts := map[string]int{}
		for _, name := range catalog.Names(kind) {
			b := catalog.Find(kind, name)
			counts[mark(b)]++
			fmt.Fprintf(&overview, "| [%s](#%s) | %s |\n", name, strings.ToLower(name), mark(b))
			writeBuilder(&sections, b)
		}
		page := fmt.Sprintf("%s# %s builders\n\n[All kinds, and what the marks mean](README.md)\n", generated, prose.Capital(kind.Noun()))
		if len(catalog.Names(kind)) > 1 {
			page += "\n| Type | Mark |\n|---|---|\n" + overview.String()
		}
		pages[fileOf(kind)] = page + sections.String()
		index += fmt.Sprintf("| [%s](%s) | %d | %d | %d |\n", prose.Capital(kind.Noun()), fileOf(kind), counts[simulated], counts[hosted], counts[approximated])
	}
	pages["README.md"] = index
	return pages
}

// The marks.
const (
	simulated    = "Simulated"
	hosted       = "Host event"
	approximated = "Approximated"
)

func mark(b *schema.Builder) string {
	switch {
	case b.Approximation != "":
		return approximated
	case b.Hosted:
		return hosted
	}
	return simulated
}

func fileOf(kind schema.Kind) string { return strings.ReplaceAll(kind.Noun(), " ", "-") + ".md" }

func code(text string) string { return "`" + text + "`" }

func writeBuilder(to *strings.Builder, b *schema.Builder) {
	fmt.Fprintf(to, "\n## %s\n\n%s\n", b.Name, Summary(b))
	if len(b.Attrs) > 0 {
		to.WriteString("\n| Attribute | Takes | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, a := range b.Attrs {
		cells := []string{code(a.Name), takes(a), fallback(a), a.Doc}
		if a.Deprecated {
			cells[3] = "Deprecated. " + a.Doc
		}
		for i := range cells {
			cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
		}
		fmt.Fprintf(to, "| %s |\n", strings.Join(cells, " | "))
	}
	if list := rules(b); len(list) > 0 {
		fmt.Fprintf(to, "\n- %s.\n", strings.Join(list, ".\n- "))
	}
}

// Summary says in Markdown what a builder does, and how far Throng carries that out.
func Summary(b *schema.Builder) string {
	text := fmt.Sprintf("%s\n\n**%s.**", b.Doc, mark(b))
	if b.Approximation != "" {
		text += fmt.Sprintf(" %s %s.", prose.Capital(b.Title()), b.Approximation)
	}
	return text
}

// Accepts says in a line of Markdown, without links, what an attribute takes and what it is if left out.
func Accepts(a *schema.Attr) string {
	text := strings.Replace(takes(a), link(a.Kind), a.Kind.Noun(), 1)
	if usual := fallback(a); a.Required {
		text += "; " + usual
	} else if usual != "" {
		text += "; by default " + usual
	}
	return text
}

func link(kind schema.Kind) string { return fmt.Sprintf("[%s](%s)", kind.Noun(), fileOf(kind)) }

func fallback(a *schema.Attr) string {
	switch {
	case a.Required:
		return "required"
	case a.Default.Type == expr.Invalid:
		return ""
	}
	huge := jsondoc.FormatNumber(schema.Unbounded)
	return code(strings.NewReplacer("-"+huge, "no limit", huge, "no limit").Replace(a.Default.Format()))
}

func takes(a *schema.Attr) string {
	words := []string{typeOf(a)}
	add := func(applies bool, format string, args ...any) {
		if applies {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	bound := func(b *schema.Bound, included, excluded string) {
		if b != nil && b.Value < schema.Unbounded && b.Value > -schema.Unbounded {
			add(!b.Excluded, "%s %s", included, jsondoc.FormatNumber(b.Value))
			add(b.Excluded, "%s %s", excluded, jsondoc.FormatNumber(b.Value))
		}
	}
	switch {
	case !a.List:
	case a.MinItems > 0 && a.MinItems == a.MaxItems:
		words[0] = fmt.Sprintf("list of %d: %s", a.MinItems, words[0])
	case a.MaxItems > 0:
		words[0] = fmt.Sprintf("list of up to %d: %s", a.MaxItems, words[0])
	default:
		words[0] = "list: " + words[0]
	}
	bound(a.Min, "at least", "above")
	bound(a.Max, "at most", "below")
	add(a.MinusOne, "or -1")
	add(a.Order == schema.Ascending, "ascending")
	add(a.Order == schema.StrictlyAscending, "strictly ascending")
	add(a.NonEmpty, "not empty")
	add(a.EntriesNonEmpty, "no entry empty")
	add(a.Unique, "each once")
	add(!a.Computable && a.Type != schema.Object && a.Type != schema.Embedded, "fixed")
	return strings.Join(words, ", ")
}

func typeOf(a *schema.Attr) string {
	switch {
	case a.Type == schema.Object:
		return link(a.Kind)
	case a.Type == schema.Asset:
		return a.Asset.Noun + " id"
	case a.Type == schema.Enum:
		choices := slices.Clone(a.Enum)
		for i := range choices {
			choices[i] = code(choices[i])
		}
		return diag.Either(choices)
	case a.State != schema.NoState:
		return "state"
	}
	return map[schema.Type]string{schema.Boolean: "true or false", schema.Integer: "whole number", schema.Double: "number",
		schema.String: "text", schema.Duration: "ISO 8601 duration", schema.Embedded: "JSON"}[a.Type]
}

func rules(b *schema.Builder) (list []string) {
	add := func(applies bool, text string) {
		if applies {
			list = append(list, text)
		}
	}
	add(b.Provides != 0, "Hands on "+b.Provides.String())
	add(b.Requires != 0, "Needs "+b.Requires.String()+" from its instruction's sensor")
	add(b.Only != 0, "Stands only under "+b.Only.String())
	add(b.NotInSelf, "Cannot be in a `Self` sensor")
	add(b.ComponentOnly, "Stands only in a component")
	for _, r := range b.Rules {
		text := demand(r)
		if r.If != nil {
			text += " when " + code(r.If.Name) + " is " + r.Is
		}
		list = append(list, text)
	}
	return list
}

func demand(r schema.Rule) string {
	var names []string
	for _, a := range r.Attrs {
		names = append(names, code(a.Name))
	}
	switch r.Test {
	case schema.NotAbove:
		return names[0] + " must not be above " + names[1]
	case schema.AnyTrue:
		return diag.Either(names) + " must be true"
	case schema.AllFalse:
		return diag.Either(names) + " must not be true"
	case schema.ExactlyOne:
		return "Takes exactly one of " + strings.Join(names, ", ")
	case schema.AtMostOne:
		return "Takes at most one of " + strings.Join(names, ", ")
	case schema.Requires:
		return "Needs " + r.Targets.String() + " from its instruction's sensor"
	}
	return diag.Either(names) + " must be given"
}
