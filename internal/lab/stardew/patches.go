package stardew

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// mod is a content pack for Content Patcher.
type mod struct {
	folder string
	name   string // of the character, for a change without a Target
	names  *strings.Replacer
}

// when is the condition of a change.
type when struct {
	seasons seasonSet
	fact    string // stands for all that is not a season, or is ""
}

var always = when{seasons: allSeasons}

// tokens returns what fills in {{ModId}}, if the folder has a manifest.
func (r *reader) tokens(folder string) *strings.Replacer {
	var pairs []string
	if id := member(pack.Loose(filepath.Join(folder, "manifest.json")).Read(new(diag.Log)), "UniqueID").Text(); id != "" && len(id) <= 200 {
		for _, spelling := range []string{"ModId", "ModID", "modId", "modid"} {
			pairs = append(pairs, "{{"+spelling+"}}", id, "{{ "+spelling+" }}", id)
		}
	}
	return strings.NewReplacer(pairs...)
}

// patches goes through the Changes of a file.
func (r *reader) patches(root *jsondoc.Value, m *mod, outer when) {
	if r.seen[root] {
		return
	}
	r.seen[root] = true
	changes := member(root, "Changes")
	if changes == nil || changes.Kind != jsondoc.Array {
		r.log.Error(diag.WrongType, cmp.Or(changes, root).Span, "the file needs a list of Changes")
		return
	}
	for i := range changes.Items {
		v := &changes.Items[i]
		switch action := member(v, "Action"); {
		case v.Kind != jsondoc.Object:
			r.log.Error(diag.WrongType, v.Span, "a change must be an object, and not %s", v.Describe())
		case fold(action.Text()) == "include":
			for _, name := range list(member(v, "FromFile")) {
				if file := r.fromFile(v, name, m); r.seen[file] {
					r.log.Warn(diag.IgnoredKey, member(v, "FromFile").Span, "%s has been read already, and counts only once", name)
				} else if file != nil {
					r.patches(file, m, r.when(v, outer, m))
				}
			}
		default:
			r.patch(v, m, outer)
		}
	}
}

// list returns the items of a list, or of text with commas.
func list(v *jsondoc.Value) (items []string) {
	texts := []string{v.Text()}
	for _, item := range v.List() {
		texts = append(texts, item.Str)
	}
	for item := range strings.SplitSeq(strings.Join(texts, ","), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

var (
	scheduleTarget = regexp.MustCompile(`(?is)^Characters[/\\]+schedules[/\\]+(.*?)(?:\.xnb|\.json)?$`)
	targetToken    = regexp.MustCompile(`(?i)\{\{\s*Target(WithoutPath)?\s*\}\}`)
)

// targets returns the characters that a change is for.
func (r *reader) targets(v *jsondoc.Value, m *mod) (names []string) {
	target := member(v, "Target")
	if target == nil {
		return []string{m.name}
	}
	for _, asset := range list(target) {
		asset = m.names.Replace(asset)
		switch parts := scheduleTarget.FindStringSubmatch(asset); {
		case parts == nil && strings.HasPrefix(asset, "{{"):
			r.log.Warn(diag.NotComputable, target.Span, "only Content Patcher knows whether %.80q is a schedule, so it is left out", asset)
		case parts == nil:
		case strings.Trim(parts[1], ". ") == "" || strings.ContainsAny(parts[1], `/\`):
			r.log.Error(diag.BadValue, target.Span, "%.80q is not the name of a character", parts[1]).Help("a Target is Characters/schedules/NAME")
		default:
			if names = append(names, parts[1]); hasToken(parts[1]) {
				r.log.Warn(diag.NotComputable, target.Span, "only Content Patcher knows this token's value, so the character is called %s", slug(parts[1]))
			}
		}
	}
	return names
}

func (r *reader) patch(v *jsondoc.Value, m *mod, outer when) {
	names := r.targets(v, m)
	if len(names) == 0 {
		r.skipped++
		return
	}
	entries, from, beyond := member(v, "Entries"), member(v, "FromFile"), false
	for _, key := range []string{"Fields", "TextOperations", "TargetField"} {
		if other := member(v, key); other != nil {
			r.log.Warn(diag.IgnoredKey, other.KeySpan(), "the import cannot apply %s, so that edit is left out", key).Help("give whole plans under Entries")
			if beyond = true; key == "TargetField" { // which makes Entries mean something else
				return
			}
		}
	}
	if entries == nil && from == nil && !beyond {
		r.log.Warn(diag.IgnoredKey, v.Span, "this change has neither Entries nor FromFile, so it gives nothing")
	} else if entries != nil && entries.Kind != jsondoc.Object {
		r.log.Error(diag.WrongType, entries.Span, "Entries must be an object with keys and plans, and not %s", entries.Kind)
		return
	}
	ch := change{at: cmp.Or(member(v, "Target"), v).Span, when: r.when(v, outer, m), names: m.names}
	if ch.when.fact != "" {
		r.log.Warn(diag.NotComputable, cmp.Or(member(v, "When"), v).KeySpan(), "only the game can test this change's When, so it holds while the host sets the fact %q", ch.when.fact)
	}
	for _, name := range names {
		if ch.name = name; from != nil {
			path := targetToken.ReplaceAllStringFunc(from.Str, func(token string) string {
				if strings.Contains(fold(token), "without") {
					return name
				}
				return "Characters/schedules/" + name
			})
			if file := r.fromFile(v, path, m); file != nil {
				r.seen[file] = true
				ch.entries, ch.whole = cmp.Or(member(file, "Entries"), file), fold(member(v, "Action").Text()) != "editdata"
				r.changes = append(r.changes, ch)
			}
		}
		if entries != nil {
			ch.entries, ch.whole = entries, false
			r.changes = append(r.changes, ch)
		}
	}
}

// fromFile reads a file of the mod, or warns that it cannot.
func (r *reader) fromFile(change *jsondoc.Value, name string, m *mod) *jsondoc.Value {
	var problem string
	path := filepath.FromSlash(strings.ReplaceAll(m.names.Replace(name), `\`, "/"))
	if hasToken(path) {
		problem = "only Content Patcher knows its token's value"
	} else if !filepath.IsLocal(path) {
		problem = "it is not within the mod's folder"
	} else if _, err := os.Stat(filepath.Join(m.folder, path)); err != nil {
		problem = "there is no such file in " + m.folder
	} else {
		return r.open(filepath.Join(m.folder, path))
	}
	r.log.Warn(diag.Unreadable, member(change, "FromFile").Span, "%.200q is left out: %s", name, problem)
	return nil
}

// when joins the condition of a change to that of the Include around it.
func (r *reader) when(change *jsondoc.Value, w when, m *mod) when {
	var tests []string
	for _, test := range member(change, "When").List() {
		values, set := list(&test), seasonSet(0)
		if test.Kind == jsondoc.Bool || test.Kind == jsondoc.Number {
			values = []string{test.Span.File.Text[test.Span.Start:test.Span.End]}
		}
		plain := fold(strings.Trim(test.Key, "{} ")) == "season"
		for _, value := range values {
			i := slices.Index(seasons, fold(value))
			plain, set = plain && i >= 0, set|1<<max(i, 0)
		}
		if plain {
			w.seasons &= set
		} else {
			tests = append(tests, m.names.Replace(test.Key+"="+strings.Join(values, ",")))
		}
	}
	if slices.Sort(tests); len(tests) > 0 {
		if w.fact == "" {
			w.fact = "when."
		} else {
			w.fact += "&"
		}
		w.fact += strings.Join(strings.Fields(strings.Join(tests, "&")), "")
	}
	return w
}
