package assets

import (
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// What stands in for an attack whose chain is missing.
const (
	fallbackDelay  = 0.3
	fallbackReach  = 2.5
	fallbackDamage = 5
)

const (
	// MaxChainSteps is how many interactions one use of an attack may run.
	MaxChainSteps = 10_000
	maxSwings     = 60
	maxRepeats    = 16
)

// Attack is a root interaction, laid out for the world.
type Attack struct {
	world.Attack
	Reading
	// Problem says why the root cannot serve as an attack, or is "".
	Problem string
}

type attackKey struct {
	id   string
	vars *jsondoc.Value
}

// Attack lays out a root interaction, given the variables that its Replace
// steps read, which may be nil. Without an id it gives the fallback attack.
func (l *Library) Attack(ref jsondoc.Name, vars *jsondoc.Value) *Attack {
	key := attackKey{strings.ToLower(ref.Text), vars}
	if known := l.attacks[key]; known != nil {
		return known
	}
	a, before := &Attack{Attack: world.Attack{Name: ref.Text, Style: world.Melee}}, l.Log.Raised()
	root := &jsondoc.Value{Kind: jsondoc.String, Str: ref.Text, Span: ref.Span}
	if found := l.inherit(RootInteraction, root, 0); found.fields != nil {
		a.readTags(found)
	}
	for swings := 1; len(a.Swings) < swings && !a.Broken; {
		c := chain{Library: l, attack: a, vars: vars, turn: len(a.Swings), turns: swings}
		c.layOut(root)
		a.Swings, swings = append(a.Swings, c.swing), c.turns
	}
	a.Broken = a.Broken || l.Log.Raised() > before
	l.attacks[key] = a
	return a
}

func (a *Attack) readTags(root inheritance) {
	tag, styles := root.fields.Get("Tags").Get("Attack"), 0
	a.Style = world.Unstyled
	for _, name := range tag.List() {
		if style, ok := map[string]world.Style{"Melee": world.Melee, "Ranged": world.Ranged, "Block": world.Blocking}[name.Str]; ok {
			a.Style = style
			styles++
		}
	}
	if tag == nil && root.absent == "" {
		a.Problem = `has no "Attack" among its Tags`
	} else if styles > 1 {
		a.Problem = "is tagged with more than one of Melee, Ranged and Block"
	}
}

// chain lays out one swing of an attack.
type chain struct {
	*Library
	attack      *Attack
	vars        *jsondoc.Value
	turn, turns int // which swing this is, of how many
	swing       world.Swing
	running     map[diag.Span]bool // the interactions on the way to this step
	failed      bool               // a step has, so its branch goes no further
	steps       int
	hit         *world.Strike // the strike whose victim the steps are about
	absent      string        // the first interaction that the packs lack
	absentAt    float64
	unaimed     []world.Strike // by steps of unknown type that have damage, but no Selector around them
}

func (c *chain) layOut(root *jsondoc.Value) {
	c.running = map[diag.Span]bool{}
	c.swing.Seconds = c.root(root, 0)
	if len(c.swing.Strikes) == 0 && len(c.unaimed) > 0 {
		c.swing.Strikes = c.unaimed
		c.attack.note("%s has damage without a Selector: it hits the target within %v blocks", root.Str, fallbackReach)
	}
	if c.absent == "" && root.Str != "" || len(c.swing.Strikes) > 0 {
		return
	}
	if c.attack.Style == world.Blocking {
		c.attack.note("%s blocks no damage", root.Str)
		return
	}
	at, wounds := c.absentAt+fallbackDelay, c.fallbackWounds()
	c.swing.Seconds = max(c.swing.Seconds, at)
	c.swing.Strikes = []world.Strike{{Start: at, End: at, Volume: world.Volume{Form: world.Reach, Far: fallbackReach}, Wounds: wounds}}
	what := "an attack with a held item is not simulated"
	if c.absent != "" {
		what = "the interaction " + c.absent + " is missing"
	}
	c.attack.note("%s: it hits after %v s within %v blocks, for %s", what, fallbackDelay, fallbackReach, jsondoc.FormatNumber(wounds[0].Amount))
}

// fallbackWounds returns the first damage that the variables hold.
func (c *chain) fallbackWounds() []world.Wound {
	damage := c.damageIn(c.vars)
	for i := 0; damage == nil && i < len(c.vars.List()); i++ {
		if root := &c.vars.Items[i]; !jsondoc.IsRemark(root.Key) && isStep(root) {
			damage = c.damageNamedBy(root)
		}
	}
	if damage != nil {
		return []world.Wound{c.wound(damage)}
	}
	return []world.Wound{{Amount: fallbackDamage}}
}

// damageIn returns the first interaction with damage that is written out within v, or nil.
func (c *chain) damageIn(v *jsondoc.Value) *jsondoc.Value {
	if v.Get("DamageCalculator") != nil {
		return c.inherit(Interaction, v, 0).fields
	}
	for i := range v.List() {
		if found := c.damageIn(&v.Items[i]); found != nil {
			return found
		}
	}
	return nil
}

// damageNamedBy is damageIn for a root whose interactions, or their parents, are files.
func (c *chain) damageNamedBy(root *jsondoc.Value) *jsondoc.Value {
	steps := c.inherit(RootInteraction, root, 0).fields.Get("Interactions").List()
	for i := range steps {
		if !isStep(&steps[i]) {
			continue
		}
		if found := c.damageIn(c.inherit(Interaction, &steps[i], 0).fields); found != nil {
			return found
		}
	}
	return nil
}

func isStep(v *jsondoc.Value) bool { return v.Kind == jsondoc.String || v.Kind == jsondoc.Object }

// enter resolves the next step of the chain, or returns nil if it cannot be taken.
func (c *chain) enter(s *Sort, v *jsondoc.Value, now float64) *jsondoc.Value {
	if v == nil || v.Kind == jsondoc.Null || c.attack.Broken || c.failed {
		return nil
	}
	found := c.inherit(s, v, 0)
	c.attack.Broken = found.broken
	if c.steps++; c.steps > MaxChainSteps {
		c.Log.Error(diag.Limit, v.Span, "the attack %s passes the limit of %d interactions", c.attack.Name, MaxChainSteps)
		c.attack.Broken = true
	}
	if found.fields == nil || s == Interaction && found.absent != "" && found.fields.Get("Type") == nil && found.fields.Get("DamageCalculator") == nil {
		c.lack(found.absent, now)
	}
	if found.fields != nil && c.running[found.fields.Span] {
		c.attack.note("%s leads back to itself: it runs once", c.attack.Name)
		return nil
	}
	return found.fields
}

// lack stands in for a step that the packs do not have.
func (c *chain) lack(id string, now float64) {
	if c.hit != nil && len(c.hit.Wounds) == 0 {
		c.hit.Wounds = c.fallbackWounds()
		c.attack.note("the interaction %s is missing: it deals %s", id, jsondoc.FormatNumber(c.hit.Wounds[0].Amount))
	} else if c.hit == nil && c.absent == "" {
		c.absent, c.absentAt = id, now
	}
}

// root runs a list of interactions from a time, and returns when they end.
func (c *chain) root(v *jsondoc.Value, now float64) float64 {
	if v != nil && v.Kind == jsondoc.Array {
		return c.serial(v, now)
	}
	if v = c.enter(RootInteraction, v, now); v == nil {
		return now
	}
	defer c.within(v)()
	return c.serial(v.Get("Interactions"), now)
}

func (c *chain) within(v *jsondoc.Value) (leave func()) {
	c.running[v.Span] = true
	return func() { delete(c.running, v.Span) }
}

func (c *chain) serial(list *jsondoc.Value, now float64) float64 {
	for i := range list.List() {
		now = c.interaction(&list.Items[i], now)
	}
	return now
}

// interaction runs one interaction and what follows it, and returns when that ends.
func (c *chain) interaction(v *jsondoc.Value, now float64) float64 {
	if v != nil && v.Kind == jsondoc.Array {
		return c.serial(v, now)
	}
	if v = c.enter(Interaction, v, now); v == nil {
		return now
	}
	defer c.within(v)()
	end := now + max(0, c.number(v.Get("RunTime"), 0))
	switch kind := v.Get("Type").Text(); {
	case kind == "Serial":
		return c.serial(v.Get("Interactions"), now)
	case kind == "Parallel":
		return c.parallel(v.Get("Interactions").List(), now)
	case kind == "Chaining":
		return c.chaining(v, now)
	case kind == "Charging":
		return c.charging(v.Get("Next"), now)
	case kind == "Replace":
		if root := c.vars.Get(v.Get("Var").Text()); root != nil {
			return c.root(root, now)
		}
		if v.Get("DefaultValue") == nil {
			now = c.interaction(v.Get("Failed"), now)
			c.failed = true
		}
		return c.root(v.Get("DefaultValue"), now)
	case kind == "Repeat":
		end = c.repeat(v, now, end-now)
	case kind == "LaunchProjectile" || kind == "Projectile":
		c.shot(v, now)
	case kind == "ApplyEffect":
		c.applyEffect(v, now)
	case kind == "Selector":
		c.selector(v, now, end)
	case v.Get("DamageCalculator") != nil:
		if c.hit != nil {
			c.hit.Wounds = append(c.hit.Wounds, c.wound(v))
		} else if kind != "DamageEntity" {
			c.unaimed = append(c.unaimed, world.Strike{Start: now, End: end,
				Volume: world.Volume{Form: world.Reach, Far: fallbackReach}, Wounds: []world.Wound{c.wound(v)}})
		}
	case strings.HasSuffix(kind, "Condition"):
		c.attack.note("the interaction type %s always passes", kind)
	case kind != "Simple" && kind != "":
		c.attack.note("the interaction type %s only takes its time", kind)
		if kind == "ApplyForce" {
			c.attack.Gaps |= world.LacksCharge
		}
	}
	return c.interaction(v.Get("Next"), end)
}

// parallel goes on with its first root. The others run beside it.
func (c *chain) parallel(roots []jsondoc.Value, now float64) float64 {
	end := now
	failed := false
	for i := range roots {
		if ends := c.root(&roots[i], now); i == 0 {
			end, failed = ends, c.failed
		}
		c.failed = false
	}
	c.failed = failed
	return end
}

func (c *chain) chaining(v *jsondoc.Value, now float64) float64 {
	next := v.Get("Next").List()
	if len(next) == 0 {
		return now
	}
	// There are as many swings as it takes every Chaining to come round together.
	for step := c.turns; c.turns%len(next) != 0 && c.turns+step <= maxSwings; {
		c.turns += step
	}
	c.attack.Allowance = c.number(v.Get("ChainingAllowance"), 0)
	return c.interaction(&next[c.turn%len(next)], now)
}

func (c *chain) charging(byTime *jsondoc.Value, now float64) float64 {
	c.attack.note("the interaction type Charging goes on at once with its last entry")
	if entries := byTime.List(); len(entries) > 0 {
		return c.interaction(&entries[len(entries)-1], now)
	}
	return now
}

func (c *chain) repeat(v *jsondoc.Value, now, atLeast float64) float64 {
	times := c.number(v.Get("Repeat"), 1)
	if times < 0 || times > maxRepeats {
		c.attack.note("the interaction type Repeat stops after %d rounds", maxRepeats)
		times = maxRepeats
	}
	for range int(times) {
		now = max(now+atLeast, c.root(v.Get("ForkInteractions"), now))
	}
	return now
}
