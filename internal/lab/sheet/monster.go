package sheet

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// WriteMonster prints the values of a monster that is not broken, with where each came from, its tree and its reactions.
func WriteMonster(to io.Writer, m *monster.Monster) error {
	w := monsterTable{tabwriter.NewWriter(to, 0, 0, 2, ' ', 0), m}
	w.row(0, m.ID, "Monster", m.Source.Span("").Path())
	for _, r := range MonsterRows(m) {
		if r.Depth == 0 {
			w.title(r.Key)
		} else {
			w.row(r.Depth, r.Key, r.Value, r.From())
		}
	}
	w.title("Tree: " + cmp.Or(m.TreeID, "the standard one"))
	w.node(1, m.Tree.Root, false)
	w.reactions(m)
	if e := m.AsElite; e != nil {
		w.title("Its elite")
		w.row(1, "nameplate", e.Nameplate())
		w.row(1, "hp", plainly(e.HP))
		w.row(1, "xp", plainly(e.XP))
		w.row(1, "aura", plainly(monster.EliteAura))
		if w.row(1, "weightClass", weightClass(e)); e.WeightClass != m.WeightClass {
			w.reactions(e)
		}
	}
	return w.table.Flush()
}

// MonsterRows returns the values of a monster that is not broken, without its tree and its reactions.
func MonsterRows(m *monster.Monster) []Row {
	w := monsterSheet{new(rows), m}
	w.attributes()
	for i, a := range m.Abilities {
		w.title(fmt.Sprint("Ability ", i+1))
		w.ability(a)
	}
	if m.Boss != nil {
		w.boss(m.Boss, m.Source.Within("boss"))
	}
	return *w.rows
}

type monsterSheet struct {
	*rows
	*monster.Monster
}

type monsterTable struct {
	table *tabwriter.Writer
	*monster.Monster
}

func (w monsterTable) row(depth int, cells ...string) {
	for i := range cells {
		cells[i] = diag.Printable(brief(cells[i]))
	}
	_, _ = fmt.Fprintln(w.table, strings.Repeat("  ", depth)+strings.Join(cells, "\t")) // Flush returns the error
}

func (w monsterTable) title(text string) {
	w.row(0)
	w.row(0, text)
}

// values writes pairs of a key and its value, which a source gives or else is the default.
func (w monsterSheet) values(source jsondoc.Source, pairs ...any) {
	for pair := range slices.Chunk(pairs, 2) {
		w.value(1, source, fmt.Sprint(pair[0]), plainly(pair[1]))
	}
}

// group is values for an object within the source.
func (w monsterSheet) group(title string, source jsondoc.Source, key string, pairs ...any) {
	w.title(title)
	w.values(source.Within(key), pairs...)
}

func plainly(value any) string {
	switch v := value.(type) {
	case float64:
		return jsondoc.FormatNumber(v)
	case geom.Vec3:
		return fmt.Sprintf("[%s, %s, %s]", plainly(v.X), plainly(v.Y), plainly(v.Z))
	case []string:
		value = strings.Join(v, ", ")
	}
	return cmp.Or(fmt.Sprint(value), "none")
}

// marked returns the names whose bits are set.
func marked(names []string, bits uint32) (some []string) {
	for i, name := range names {
		if bits>>i&1 != 0 {
			some = append(some, name)
		}
	}
	return some
}

func weightClass(m *monster.Monster) string { return m.Bestiary.Combat.WeightClasses[m.WeightClass] }

func (w monsterSheet) attributes() {
	nature := "hostile"
	if w.Neutral {
		nature = "neutral"
	}
	w.title("Attributes")
	w.values(w.Source, "name", w.Name, "level", w.Level, "nature", nature, "hp", w.HP, "xp", w.XP, "speed", w.Speed, "aggroRadius", w.AggroRadius)
	if w.Boss != nil && w.Boss.Arena != nil {
		w.add(1, "leashRadius", plainly(w.LeashRadius), Origin{At: w.Boss.Arena.Source.Span("radius")})
	} else {
		w.values(w.Source, "leashRadius", w.LeashRadius)
	}
	w.values(w.Source, "wanderRadius", w.WanderRadius, "size", w.Size, "width", w.Shape.Width, "height", w.Shape.Height, "bodyFamily", w.BodyFamily,
		"weightClass", weightClass(w.Monster), "reactionSet", w.ReactionSet.ID, "hitMaterial", w.HitMaterial.ID, "portrait", w.Portrait, "opensDoors", w.OpensDoors)
	for _, d := range w.Drops {
		count := strings.Join(slices.Compact([]string{plainly(d.Min), plainly(d.Max)}), " to ")
		w.add(1, "drop", fmt.Sprintf("%s %s, chance %s", count, d.Item, plainly(d.Chance)), Origin{At: w.Source.Span("drops")})
	}
	w.group("Basic attack", w.Source, "basicAttack", "damage", w.Basic.Damage, "range", w.Basic.Range, "windupS", w.Basic.Windup, "cooldownS", w.Basic.Cooldown)
	w.group("Leash", w.Source, "leash", "noPathS", w.Leash.NoPath, "noProgressS", w.Leash.NoProgress, "returnS", w.Leash.Return,
		"refreshOn", marked(monster.Refreshes, uint32(w.Leash.Refresh)))
}

func (w monsterSheet) ability(a *monster.Ability) {
	f, origin := a.Figure, "self"
	if a.OnTarget {
		origin = "target"
	}
	w.values(a.Source, "id", a.ID, "name", a.Name, "shape", f.Outline)
	for pair := range slices.Chunk([]any{"radius", f.Radius, "innerRadius", f.Inner, "angle", f.Angle, "length", f.Length, "width", f.Width}, 2) {
		if pair[1] != 0.0 {
			w.values(a.Source, pair...)
		}
	}
	w.values(a.Source, "origin", origin, "count", a.Count, "damage", a.Damage, "knockback", a.Knockback, "minRange", a.MinRange, "range", a.Range, "aimLock", a.AimLock)
	if a.AimLock == monster.Tracked {
		w.values(a.Source, "trackS", a.Track)
	}
	w.values(a.Source, "telegraphS", a.Fill, "castS", a.Cast, "recoveryS", a.Recovery, "dash", a.Dash, "interruptible", a.Interruptible,
		"openingS", a.Opening, "cooldownS", a.Cooldown, "interruptedCooldownS", a.InterruptedCooldown, "failedCooldownS", a.FailedCooldown)
	if w.Boss != nil {
		w.values(a.Source, "phases", marked(w.Boss.PhaseIDs(), a.Phases))
	}
}

func (w monsterSheet) boss(b *monster.Boss, source jsondoc.Source) {
	w.title("Boss")
	if b.Respawn > 0 {
		w.values(source, "respawnS", b.Respawn)
	} else {
		w.values(source, "respawnS", "never")
	}
	if k := b.Break; k.Pressure > 0 {
		w.group("Break", source, "break", "pressure", k.Pressure, "light", k.ByHit[0], "heavy", k.ByHit[1], "launch", k.ByHit[2],
			"decayPerS", k.Decay, "brokenS", k.Seconds, "immuneS", k.Immune, "damageTaken", k.DamageTaken)
	}
	if a := b.Arena; a != nil {
		if w.group("Arena", source, "arena", "map", a.Map, "at", a.At, "radius", a.Radius); a.Entrance != nil {
			w.values(a.Source, "entrance", *a.Entrance)
		}
	}
	for i, p := range b.Phases {
		w.title(fmt.Sprint("Phase ", i+1))
		w.values(p.Source, "id", p.ID, "hp", p.HP, "transitionS", p.Transition, "mandatory", p.Mandatory, "minS", p.Least)
		for _, s := range p.Summons {
			w.values(p.Source, "summons", fmt.Sprint(s.Count, " ", s.Monster.ID))
		}
	}
}

func (w monsterTable) node(depth int, n *tree.Bound, drawn bool) {
	text, from := n.String(), "default"
	switch n.Kind {
	case tree.Cooldown:
		text += ", scope " + n.Scope.String()
	case tree.Flee:
		text += ", seconds " + plainly(n.Seconds)
	case tree.Plugin:
		text += ", of a plug-in"
	}
	if drawn {
		text += ", weight " + plainly(n.Weight)
	}
	if w.TreeID != "" || n.Kind == tree.Flee {
		from = place(n.At)
	}
	w.row(depth, text, from)
	for _, child := range n.Children {
		w.node(depth+1, child, n.Kind == tree.Random)
	}
}

func (w monsterTable) reactions(m *monster.Monster) {
	w.title("Reactions of the weight class " + weightClass(m))
	w.row(1, append([]string{""}, world.Weights[:]...)...)
	for state, name := range monster.States {
		cells := []string{name}
		for hit := range world.Weights {
			r, clip := m.Reaction(world.Weight(hit), monster.State(state))
			text := r.ID
			if clip != r.ID {
				text += " as " + clip
			}
			if r.Stun > 0 {
				text += ", " + plainly(r.Stun) + " s"
			}
			cells = append(cells, text)
		}
		w.row(1, cells...)
	}
	if !m.Elite {
		w.row(1, append([]string{"(impact)"}, m.HitMaterial.Impacts[:]...)...)
		w.row(1, append([]string{"(death)"}, m.ReactionSet.Deaths[:]...)...)
	}
}
