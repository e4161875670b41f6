package builtin_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/role/builtin"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/testkit"
)

func declared() (all []*schema.Builder) {
	c := builtin.Catalog()
	for _, kind := range c.Kinds() {
		for _, name := range c.Names(kind) {
			all = append(all, c.Find(kind, name))
		}
	}
	return all
}

func TestEverythingHasADoc(t *testing.T) {
	isSentence := func(doc string) bool { return len(doc) > 3 && strings.HasSuffix(doc, ".") }
	for _, b := range declared() {
		if !isSentence(b.Doc) {
			t.Errorf("%s has the doc %q", b.Title(), b.Doc)
		}
		for _, a := range b.Attrs {
			if !isSentence(a.Doc) {
				t.Errorf("%s of %s has the doc %q", a.Name, b.Title(), a.Doc)
			}
		}
	}
}

type listedBuilder struct {
	Kind, Name               string
	Attrs                    map[string]listedAttr
	Value                    *listedAttr
	Rules                    []map[string]any
	Provides, Requires, Only []string
	NotInSelf, ComponentOnly bool
}

type listedAttr struct {
	Type, Elem, Kind, Asset, Order, State                            string
	Required, Computable, NonEmpty, ElemNonEmpty, Unique, Deprecated bool
	Default                                                          any
	Enum                                                             []string
	Gt, Ge, Lt, Le, OrEqual                                          *float64
	MinItems, MaxItems                                               int
}

func TestDeclarationsMatchTheFormat(t *testing.T) {
	text, err := os.ReadFile(testkit.Shared(t, "spec/builders.json"))
	if err != nil {
		t.Fatal(err)
	}
	var format struct{ Builders []listedBuilder }
	if err := json.Unmarshal(text, &format); err != nil {
		t.Fatal(err)
	}
	// These two bare lists are attributes of the role here.
	folded := map[string]*listedAttr{}
	for _, b := range format.Builders {
		if b.Kind == "MotionControllerList" || b.Kind == "StateTransitionController" {
			folded[b.Kind] = b.Value
		}
	}
	catalog, unlisted := builtin.Catalog(), map[string]bool{}
	for _, b := range declared() {
		unlisted[string(b.Kind)+" "+b.Name] = true
	}
	for _, want := range format.Builders {
		if folded[want.Kind] != nil || want.Name == "Variant" {
			continue
		}
		got := catalog.Find(kindOf(want.Kind), want.Name)
		if got == nil {
			t.Errorf("the %s %s is not declared", want.Kind, want.Name)
			continue
		}
		delete(unlisted, string(got.Kind)+" "+got.Name)
		if want.Value != nil {
			want.Attrs = map[string]listedAttr{got.Attrs[0].Name: *want.Value}
		}
		delete(want.Attrs, "Parameters") // of a local definition, which package source reads like a file's
		for name, a := range want.Attrs {
			if list := folded[a.Kind]; list != nil {
				a.Type, a.Elem, a.Kind, a.NonEmpty = list.Type, list.Elem, list.Kind, list.NonEmpty
				want.Attrs[name] = a
			}
		}
		compareBuilder(t, got, want)
	}
	if len(unlisted) > 0 {
		t.Errorf("the format lacks %v", slices.Sorted(maps.Keys(unlisted)))
	}
}

func kindOf(listed string) schema.Kind { return schema.Kind(strings.TrimPrefix(listed, "Transient")) }

// differ reports each row of what, ours and the format's whose two sides print differently.
func differ(t *testing.T, where string, rows [][3]any) {
	t.Helper()
	for _, row := range rows {
		if got, want := fmt.Sprint(row[1]), fmt.Sprint(row[2]); got != want {
			t.Errorf("%s: %s is %s, want %s", where, row[0], got, want)
		}
	}
}

func targets(names []string) (set schema.Target) {
	for _, name := range names {
		set |= 1 << slices.Index([]string{"Player", "NPC", "Drop", "Position", "Path"}, name)
	}
	return set
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

func compareBuilder(t *testing.T, got *schema.Builder, want listedBuilder) {
	var only schema.Section
	for _, name := range want.Only {
		only |= schema.SectionOf(name)
	}
	var gotRules, wantRules []string
	for _, r := range got.Rules {
		condition, names := "", []string{}
		if r.If != nil {
			condition = r.If.Name + " " + r.Is
		}
		for _, a := range r.Attrs {
			names = append(names, a.Name)
		}
		gotRules = append(gotRules, fmt.Sprint(condition, r.Test, names, r.Targets))
	}
	for _, r := range want.Rules {
		wantRules = append(wantRules, listedRule(r))
	}
	differ(t, got.Title(), [][3]any{
		{"attributes", sorted(got.AttrNames()), slices.Sorted(maps.Keys(want.Attrs))},
		{"rules", sorted(gotRules), sorted(wantRules)},
		{"provides", got.Provides, targets(want.Provides)},
		{"requires", got.Requires, targets(want.Requires)},
		{"only", got.Only, only},
		{"notInSelf", got.NotInSelf, want.NotInSelf},
		{"componentOnly", got.ComponentOnly, want.ComponentOnly},
	})
	for _, a := range got.Attrs {
		if listed, ok := want.Attrs[a.Name]; ok {
			compareAttr(t, a.Name+" of "+got.Title(), a, listed)
		}
	}
}

func listedRule(r map[string]any) string {
	condition := ""
	if r["if"] != nil {
		condition = fmt.Sprint(r["if"], " ", r["is"])
	}
	for test, operands := range r {
		if list, ok := operands.([]any); ok {
			var names []string
			for _, name := range list {
				names = append(names, fmt.Sprint(name))
			}
			if test == "requires" {
				return fmt.Sprint(condition, test, []string{}, targets(names))
			}
			return fmt.Sprint(condition, test, names, targets(nil))
		}
	}
	return ""
}

var sorts = map[string]*assets.Sort{
	"Item": assets.Item, "BlockSet": assets.BlockSet, "NPCGroup": assets.Group, "ItemDropList": assets.DropList,
	"RootInteraction": assets.RootInteraction, "ModelAsset": assets.Model, "EntityStatType": assets.Stat,
	"AttitudeGroup": assets.Attitudes, "ItemAttitudeGroup": assets.ItemAttitudes, "NPCRole": assets.Role,
	"EntityEffect": assets.Effect, "Weather": assets.Weather, "BarterShopAsset": assets.BarterShop, "ShopAsset": assets.Shop,
	"SoundEvent": assets.Sound, "FlockAsset": assets.Flock, "ParticleSystem": assets.Particles, "ObjectiveAsset": assets.Objective,
	"BeaconNPCSpawn": assets.SpawnBeacon, "SpawnMarker": assets.SpawnMarker, "": assets.Anything,
}

func bound(excluded, included *float64) *schema.Bound {
	if at := cmp.Or(excluded, included); at != nil {
		return &schema.Bound{Value: *at, Excluded: excluded != nil}
	}
	return nil
}

func plain(v expr.Value) any {
	switch v.Type {
	case expr.Invalid:
		return nil
	case expr.Number:
		return v.Num
	case expr.String:
		return v.Str
	case expr.Bool:
		return v.True()
	}
	list := []any{}
	for _, item := range v.Items {
		list = append(list, plain(item))
	}
	return list
}

func compareAttr(t *testing.T, where string, got *schema.Attr, want listedAttr) {
	words := func(list []string) []string { return sorted(strings.Fields(strings.ToLower(strings.Join(list, " ")))) }
	gotDefault, wantDefault := fmt.Sprintf("%#v", plain(got.Default)), fmt.Sprintf("%#v", want.Default)
	if got.Type == schema.Enum {
		gotDefault, wantDefault = strings.ToLower(gotDefault), strings.ToLower(wantDefault)
	}
	if want.Type == "Asset" || want.Elem == "Asset" {
		differ(t, where, [][3]any{{"asset", got.Asset, sorts[want.Asset]}})
	}
	differ(t, where, [][3]any{
		{"type", got.Type, cmp.Or(want.Elem, want.Type)},
		{"list", got.List, want.Type == "Array"},
		{"kind", got.Kind, kindOf(want.Kind)},
		{"required", got.Required, want.Required},
		{"computable", got.Computable, want.Computable},
		{"default", gotDefault, wantDefault},
		{"enum", words(got.Enum), words(want.Enum)},
		{"lower bound", got.Min, bound(want.Gt, want.Ge)},
		{"upper bound", got.Max, bound(want.Lt, want.Le)},
		{"orEqual", got.MinusOne, want.OrEqual != nil && *want.OrEqual == -1},
		{"order", [...]string{"", "weak", "strict"}[got.Order], want.Order},
		{"minItems", got.MinItems, want.MinItems},
		{"maxItems", got.MaxItems, want.MaxItems},
		{"nonEmpty", got.NonEmpty, want.NonEmpty},
		{"elemNonEmpty", got.EntriesNonEmpty, want.ElemNonEmpty},
		{"unique", got.Unique, want.Unique},
		{"deprecated", got.Deprecated, want.Deprecated},
		{"names a state", got.State != schema.NoState || want.State == "", true},
	})
}
