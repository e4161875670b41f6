package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// tactics is a Bot in a file: the name of a tactic, or an object.
type tactics struct {
	bot.Orders
	target jsondoc.Name
	quests []jsondoc.Name
	span   diag.Span
}

type botKeys struct {
	jsondoc.Source
	Do        jsondoc.Name                    `check:"required" as:"tactic" doc:"Its tactic."`
	Target    jsondoc.Name                    `refers:"cast" doc:"Default: any monster within 60 blocks."`
	Damage    *float64                        `check:"min=0,max=1e30" doc:"Of each hit. Default: 10."`
	Every     *clock.Seconds                  `doc:"Seconds between hits. Default: 1."`
	Range     *float64                        `check:"min=0,max=1000" doc:"Its reach, from edge to edge."`
	Weight    *jsondoc.Value                  `as:"weights" doc:"Of its hits, or a list that is taken in turn. Default: light."`
	Hits      *int                            `check:"min=0,max=1000" doc:"Of Hide, those before it goes. Of Burst, those in one tick. Default: 1."`
	Speed     *float64                        `check:"min=0,max=100" doc:"Blocks a second. Default: 6."`
	Dodge     *bool                           `doc:"It heeds telegraphs. Default: true."`
	Reaction  *float64                        `check:"min=0,max=10" doc:"Seconds. Default: 0.25."`
	RoundTrip *float64                        `check:"min=0,max=10" doc:"Seconds. Default: 0.2."`
	Circle    float64                         `check:"above=0,max=1000" doc:"Of Kite: it runs in a circle of this radius."`
	To        *place                          `doc:"Of Hide: where it goes."`
	Teleport  bool                            `doc:"Of Hide: it jumps there."`
	Shoot     bool                            `doc:"Of Hide: it goes on hitting when it can."`
	Quests    jsondoc.OneOrMore[jsondoc.Name] `refers:"quest" doc:"Of Quest: those that it plays. Default: all."`
}

const (
	dodgingKeys = "Speed Reaction RoundTrip"
	hittingKeys = "Target Damage Every Range Weight Dodge " + dodgingKeys
)

// keysOf has the keys that each tactic takes beside Do.
var keysOf = [...]string{bot.Fight: hittingKeys, bot.Dodge: dodgingKeys, bot.Kite: hittingKeys + " Circle",
	bot.Hide: hittingKeys + " Hits To Teleport Shoot", bot.Burst: hittingKeys + " Hits", bot.Quest: "Quests Damage Every Range Weight Dodge " + dodgingKeys}

// DecodeJSON implements [jsondoc.Decoder].
func (t *tactics) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	var k botKeys
	switch v.Kind {
	case jsondoc.String:
		k.Do = jsondoc.Name{Text: v.Str, Span: v.Span}
	case jsondoc.Object:
		jsondoc.Decode(v, &k, log, diag.Error)
	default:
		log.Error(diag.BadValue, v.Span, `a bot is the name of a tactic, or an object with "Do"`).Help("it can %s", diag.Either(bot.Tactics))
	}
	i := prose.Index(bot.Tactics, k.Do.Text)
	if i < 0 {
		if k.Do.Span.File != nil {
			log.Error(diag.BadValue, k.Do.Span, "a bot cannot %q", k.Do.Text).Help("it can %s", diag.Either(bot.Tactics)).Suggest(k.Do.Text, bot.Tactics)
		}
		return
	}
	t.Orders, t.target, t.quests, t.span = k.orders(bot.Tactic(i), log), k.Target, k.Quests, k.Do.Span
	if v.Kind == jsondoc.Object {
		k.check(t.Do, log)
	}
}

func (k *botKeys) check(do bot.Tactic, log *diag.Log) {
	takes := strings.Fields(keysOf[do])
	for _, key := range strings.Fields(keysOf[bot.Hide] + " Circle Quests") {
		if k.Has(key) && !slices.Contains(takes, key) {
			log.Error(diag.IgnoredKey, k.Span(key), "%s takes no %s", do, key).Help("it takes %s", cmp.Or(strings.Join(takes, ", "), "nothing"))
		}
	}
	switch {
	case do == bot.Hide && k.Teleport && k.To == nil:
		log.Error(diag.MissingAttribute, k.Span("Teleport"), `Teleport needs "To"`)
	case do == bot.Burst && k.Hits != nil && *k.Hits == 0:
		log.Error(diag.BadValue, k.Span("Hits"), "a burst has at least one hit")
	case k.Every != nil && *k.Every <= 0:
		log.Error(diag.BadValue, k.Span("Every"), "Every must be above 0")
	}
}

func (k *botKeys) orders(do bot.Tactic, log *diag.Log) bot.Orders {
	o := bot.Usual(do)
	o.Damage, o.Range, o.Speed = *cmp.Or(k.Damage, &o.Damage), *cmp.Or(k.Range, &o.Range), *cmp.Or(k.Speed, &o.Speed)
	o.Reaction, o.RoundTrip = *cmp.Or(k.Reaction, &o.Reaction), *cmp.Or(k.RoundTrip, &o.RoundTrip)
	o.Every, o.Hits, o.Dodge = *cmp.Or((*float64)(k.Every), &o.Every), *cmp.Or(k.Hits, &o.Hits), *cmp.Or(k.Dodge, &o.Dodge)
	o.Circle, o.Teleport, o.Shoot = k.Circle, k.Teleport, k.Shoot
	for _, name := range k.Quests {
		o.Quests = append(o.Quests, name.Text)
	}
	if k.To != nil {
		o.To = new(k.To.vector())
	}
	if k.Weight == nil {
		return o
	}
	list := []jsondoc.Value{*k.Weight}
	if k.Weight.Kind == jsondoc.Array && len(k.Weight.Items) > 0 {
		list = k.Weight.Items
	}
	for i := range list {
		var w weight
		w.DecodeJSON(&list[i], log)
		o.Weights = append(o.Weights, world.Weight(w))
	}
	return o
}

// give puts a player under the orders.
func (t *tactics) give(r *run, player world.ID) error {
	o := t.Orders
	o.Wants, o.Wanted = t.target.Text, r.wanted(t.target.Text)
	return r.crew.Order(player, o)
}

// wanted returns the test for a bot's target, or nil for no name.
func (r *run) wanted(name string) func(*world.Body) bool {
	if name == "" {
		return nil
	}
	return func(b *world.Body) bool { return answersTo(r.world.Name(b.ID), name) }
}

func (t *tactics) String() string {
	if t.Do == bot.Stop {
		return "stops playing as a bot"
	}
	if t.target.Text != "" {
		return fmt.Sprintf("plays %s against %s", t.Do, t.target.Text)
	}
	return "plays " + t.Do.String()
}

var botVerbs = []*verb{{
	name: "SetBot", needs: "Who To", playersOnly: true, to: func(s *step) any { return &s.tactics },
	check:  func(s *Scenario, st *step, log *diag.Log) { s.checkBot(&st.tactics, log) },
	words:  func(s *step) string { return s.tactics.String() },
	direct: func(s *step, r *run, who world.ID) error { return s.tactics.give(r, who) },
}}

func (s *Scenario) checkBot(t *tactics, log *diag.Log) {
	s.checkName(t.target, log)
	s.checkQuestBot(t, log)
}

// startBots gives the players their first orders.
func (r *run) startBots() error {
	r.crew = bot.NewCrew(r.world.World).Guide(r.world)
	for i := range r.Scenario.Players {
		if err := r.startBot(&r.Scenario.Players[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) startBot(p *player) error {
	if p.Bot == nil {
		return nil
	}
	for _, id := range r.cast.find(p.Name) {
		if err := p.Bot.give(r, id); err != nil {
			return fmt.Errorf("%s: %w", p.Span("Bot"), err)
		}
	}
	return nil
}

// botTargets returns the names that bots go for. It may come before the steps are checked.
func (s *Scenario) botTargets() (names []jsondoc.Name) {
	for _, p := range s.Players {
		if p.Bot != nil {
			names = append(names, p.Bot.target)
		}
	}
	for _, st := range s.Script {
		if st.To != nil && st.To.Kind == jsondoc.Object {
			names = append(names, jsondoc.Name{Text: st.To.Get("Target").Text()})
		}
	}
	return names
}
