package assets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// StatFile is what Throng takes from a stat's file.
type StatFile struct {
	Initial, Min, Max float64
	// An NPC regains this much a second, once it has been unhurt for some seconds.
	Regain, RegainAfter float64
}

// Stat returns a stat.
func (l *Library) Stat(ref jsondoc.Name) (*StatFile, Status) {
	return load(l, &l.stats, Stat, ref, func(doc *pack.Document) (*StatFile, Status) {
		get := func(key string) float64 { return l.number(doc.Root.Get(key), 0) }
		s := &StatFile{Initial: get("InitialValue"), Min: get("Min"), Max: max(get("Min"), get("Max"))}
		for _, rule := range doc.Root.Get("Regenerating").List() {
			after, applies := l.appliesToNPCs(rule.Get("Conditions").List())
			if amount, interval := l.number(rule.Get("Amount"), 0), l.number(rule.Get("Interval"), 1); applies && interval > 0 {
				if rule.Get("RegenType").Text() == "Percentage" {
					amount *= s.Max - s.Min
				}
				s.Regain, s.RegainAfter = geom.Clamp(amount/interval, -largest, largest), after
				break
			}
		}
		return s, Found
	})
}

// appliesToNPCs judges the conditions of a regeneration for a living NPC that is doing nothing special.
func (l *Library) appliesToNPCs(conditions []jsondoc.Value) (unhurtFor float64, applies bool) {
	for i := range conditions {
		id := conditions[i].Get("Id").Text()
		if id == "NoDamageTaken" {
			unhurtFor = l.number(conditions[i].Get("Delay"), 0)
		}
		if holds := slices.Contains([]string{"Alive", "NoDamageTaken", "RegenHealth", "Stat"}, id); holds == conditions[i].Get("Inverse").IsTrue() {
			return 0, false
		}
	}
	return unhurtFor, true
}

// missingEffectLasts is the seconds of an effect that the packs lack.
const missingEffectLasts = 10

// EffectFile is an effect, for the world.
type EffectFile struct {
	world.Status
	Approximation string
	Broken        bool
}

// Effect returns an effect, with what it inherits. Every use of one id gets the same.
func (l *Library) Effect(ref jsondoc.Name) *EffectFile {
	key := strings.ToLower(ref.Text)
	if known := l.effects[key]; known != nil {
		return known
	}
	before := l.Log.Raised()
	found := l.inherit(Effect, &jsondoc.Value{Kind: jsondoc.String, Str: ref.Text, Span: ref.Span}, 0)
	e, v := &EffectFile{Status: world.Status{Name: ref.Text, Seconds: missingEffectLasts, Pace: 1}}, found.fields
	if l.effects == nil {
		l.effects = map[string]*EffectFile{}
	}
	l.effects[key] = e
	if v == nil {
		e.Approximation = fmt.Sprintf("the effect %s is missing: it lasts %d s and does nothing", ref.Text, missingEffectLasts)
	} else {
		l.readEffect(e, v)
	}
	e.Broken = found.broken || l.Log.Raised() > before
	return e
}

func (l *Library) readEffect(e *EffectFile, v *jsondoc.Value) {
	e.Name = l.Index(Effect).Get(e.Name, l.Log).ID
	if e.Seconds = max(0, l.number(v.Get("Duration"), 0)); v.Get("Infinite").IsTrue() {
		e.Seconds = -1
	}
	e.Every, e.Shields = max(0, l.number(v.Get("DamageCalculatorCooldown"), 0)), v.Get("Invulnerable").IsTrue()
	e.Damage = l.baseDamage(v.Get("DamageCalculator"))
	if e.Heal = l.number(v.Get("StatModifiers").Get("Health"), 0); v.Get("ValueType").Text() == "Percent" {
		e.Heal, e.HealFraction = 0, e.Heal/100
	}
	looks := v.Get("ApplicationEffects")
	if e.Pace = max(0, l.number(looks.Get("HorizontalSpeedMultiplier"), 1)); looks.Get("MovementEffects").Get("DisableAll").IsTrue() {
		e.Pace = 0
	}
	if v.Get("DamageResistance") != nil {
		e.Approximation = "the effect " + e.Name + " resists no damage"
	}
}

func (l *Library) baseDamage(calculator *jsondoc.Value) (sum float64) {
	causes := calculator.Get("BaseDamage").List()
	for i := range causes {
		if !jsondoc.IsRemark(causes[i].Key) {
			sum += l.number(&causes[i], 0)
		}
	}
	return sum
}

// StartingEffect returns the effect that a combat configuration, given by its id or written out, applies at spawn.
func (l *Library) StartingEffect(config *jsondoc.Value) jsondoc.Name {
	if doc := l.Index(Balancing).Get(config.Text(), l.Log); doc != nil {
		config = doc.Root
	}
	if id := config.Get("EntityEffect"); id != nil {
		return nameOf(id)
	}
	return jsondoc.Name{}
}
