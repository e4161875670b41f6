package brain_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

// play runs a scenario on some monsters, and returns its events.
func play(t *testing.T, text string, entries ...string) story {
	t.Helper()
	events, result := testkit.Run(t, bestiary(entries...), "{"+text+"}", scenario.Options{Workers: 1})
	if len(result.Faults)+len(result.Skipped) > 0 {
		t.Fatal(result.Faults, result.Skipped)
	}
	return events
}

type story []world.Event

func (s story) of(kind world.EventKind) story {
	return slices.DeleteFunc(slices.Clone(s), func(e world.Event) bool { return e.Kind != kind })
}

func (s story) about(name string) story {
	return slices.DeleteFunc(slices.Clone(s), func(e world.Event) bool { return !strings.HasPrefix(e.WhoName, name) })
}

func (s story) between(from, to int64) story {
	return slices.DeleteFunc(slices.Clone(s), func(e world.Event) bool { return e.Tick < from || e.Tick >= to })
}

func (s story) first(t *testing.T, kind world.EventKind) world.Event {
	t.Helper()
	if len(s.of(kind)) == 0 {
		t.Fatalf("there was no %s event", kind)
	}
	return s.of(kind)[0]
}

// leashes fails unless the first leash has a cause, and comes between two seconds.
func (s story) leashes(t *testing.T, cause string, from, to float64) {
	t.Helper()
	if e := s.first(t, brain.LeashEvent); e.Text != cause || float64(e.Tick) < from*30 || float64(e.Tick) > to*30 {
		t.Errorf("it leashed for %s at %.1f s, and not for %s between %v and %v s", e.Text, float64(e.Tick)/30, cause, from, to)
	}
}

const (
	oneBoar = `"NPCs": [{"Name": "boar", "Monster": "boar", "At": [0, 0, 0]}], `
	pillar  = `{"Second": 0, "Do": "PutBlocks", "Block": "Stone", "At": [8, 0, 0], "To": [8, 3, 0]}`
	sniper  = `{"Name": "ada", "At": [5, 0, 3], "Health": 1e6, "Bot": {"Do": "Hide", "To": [8.5, 4, 0.5], "Teleport": true, "Shoot": true, "Damage": 1, "Dodge": false}}`
)

func TestGuarantee17NoPathOrNoProgressLeashesInTime(t *testing.T) {
	t.Run("a sniper on a pillar", func(t *testing.T) {
		// Its stomp reaches her, and she keeps hitting it, and neither keeps it in the fight.
		play(t, oneBoar+`"Duration": 15, "Players": [`+sniper+`], "Script": [`+pillar+`]`, beast("boar", stomp(`"origin": "target"`))).leashes(t, "no-path", 5, 10)
	})
	t.Run("a kiter who does no damage", func(t *testing.T) {
		play(t, oneBoar+`"Duration": 25, "Players": [{"Name": "ada", "At": [9, 0, 0], "Bot": {"Do": "Kite", "Every": 1000, "Speed": 8, "Range": 14}}]`,
			beast("boar", `"speed": 2, "leashRadius": 200, "leash": {"noProgressS": 8}`)).leashes(t, "no-progress", 8, 13)
	})
	t.Run("two snipers who would pass it back and forth", func(t *testing.T) {
		other := strings.NewReplacer("ada", "bo", "8.5", "-7.5", "[8,", "[-8,")
		play(t, oneBoar+`"Duration": 30, "Players": [`+sniper+`,`+other.Replace(sniper)+`], "Script": [`+pillar+`,`+other.Replace(pillar)+`]`,
			beast("boar", "")).leashes(t, "no-progress", 5, 20)
	})
	t.Run("one sniper does not reset the fight of the others", func(t *testing.T) {
		s := play(t, oneBoar+`"Duration": 30, "Script": [`+pillar+`], "Players": [`+strings.Replace(sniper, `"Damage": 1`, `"Damage": 9`, 1)+`,
			{"Name": "bo", "At": [-3, 0, 0], "Health": 1e6, "Bot": {"Do": "Fight", "Damage": 1}}]`, beast("boar", ""))
		want(t, "leashes", len(s.of(brain.LeashEvent)), 0)
		want(t, "it turns on the one that it can reach", slices.ContainsFunc(s.of(brain.TargetEvent), func(e world.Event) bool { return e.OtherName == "bo" }), true)
	})
}

func TestGuarantee18LinkedMonstersGoHomeTogether(t *testing.T) {
	// The kiter shoots all the while. Once they are far out, a wall closes the way home.
	s := play(t, `"Duration": 22, "NPCs": [{"Name": "boar", "Monster": "boar", "At": [0, 0, 0], "Count": 3, "Spread": 4, "Linked": true}],
		"Players": [{"Name": "ada", "At": [12, 0, 0], "Health": 1e6, "Bot": {"Do": "Kite", "Damage": 1, "Range": 40, "Every": 0.3, "Speed": 4}}],
		"Script": [{"Second": 4, "Do": "PutBlocks", "Block": "Stone", "At": [8, 0, -300], "To": [8, 3, 300]}]`, beast("boar", `"nature": "neutral", "leash": {"returnS": 7}`))
	leashes, resets := s.of(brain.LeashEvent), s.of(brain.ResetEvent)
	if len(leashes) < 3 || len(resets) < 3 {
		t.Fatalf("%d leashes and %d resets", len(leashes), len(resets))
	}
	want(t, "all three fought", len(s.between(0, 10).of(brain.TargetEvent)), 3)
	want(t, "they give up within a tick", leashes[0].Text+" "+leashes[2].Text+" "+fmt.Sprint(leashes[2].Tick-leashes[0].Tick), "distance linked 1")
	want(t, "and are home when their time is up", resets[2].Tick-leashes[2].Tick, 7*30)
	meanwhile := s.between(leashes[2].Tick+1, resets[0].Tick).about("boar")
	want(t, "hits that do nothing", len(meanwhile.of(brain.EvadeEvent)) > 10, true)
	want(t, "damage and targets on the way", len(meanwhile.of(world.DamageEvent))+len(meanwhile.of(brain.TargetEvent)), 0)
}

func TestGuarantee19OnlyDeclaredEventsRefreshALeash(t *testing.T) {
	// It is too slow to catch her, and its stomp lands on her every few seconds.
	kiter := oneBoar + `"Duration": 30, "Players": [{"Name": "ada", "At": [14, 0, 0], "Health": 1e6, "Bot": {"Do": "Kite", "Damage": 1, "Range": 16, "Dodge": false, "Circle": 14}}]`
	boar := func(events string) string {
		return beast("boar", `"speed": 1, "leashRadius": 60, "leash": {"noProgressS": 10, "refreshOn": `+events+`}, `+
			strings.Replace(stomp(`"origin": "target"`), `"radius": 4`, `"radius": 9`, 1))
	}
	s := play(t, kiter, boar(`"hit"`))
	s.leashes(t, "no-progress", 10, 11)
	want(t, "its own ability did land", len(s.between(0, 300).about("ada").of(world.DamageEvent)) >= 2, true)
	want(t, "leashes, if damage counts", len(play(t, kiter, boar(`["hit", "damaged"]`)).of(brain.LeashEvent)), 0)

	t.Run("a boss's dash and knockback do not reset it", func(t *testing.T) {
		s := play(t, oneBoar+`"Duration": 40, "Players": [{"Name": "ada", "At": [8, 0, 0], "Health": 1e6, "Bot": {"Do": "Fight", "Damage": 1, "Dodge": false}}]`,
			beast("boar", `"abilities": [{"id": "ram", "shape": "line", "length": 40, "width": 3, "telegraphS": 1, "damage": 1, "cooldownS": 3, "dash": true, "knockback": 40}],
				"aggroRadius": 9, "boss": {"arena": {"at": [0, 0, 0], "radius": 10}}`))
		want(t, "leashes", len(s.of(brain.LeashEvent)), 0)
		want(t, "it has rammed her often", len(s.of(world.TelegraphEndEvent)) >= 5, true)
	})
}

func TestGuarantee20ThresholdsFireOnceInOrder(t *testing.T) {
	king := func(mandatory bool) string {
		return beast("boar", fmt.Sprintf(`"boss": {"phases": [{"id": "a", "hp": 80}, {"id": "b", "hp": 60}, {"id": "c", "hp": 40, "mandatory": %v}, {"id": "d", "hp": 20}]}`, mandatory))
	}
	burst := oneBoar + `"Duration": 12, "Players": [{"Name": "ada", "At": [5, 0, 0], "Health": 1e6, "Bot": {"Do": "Burst", "Hits": 5, "Every": 0.1}}]`
	for _, mandatory := range []bool{false, true} {
		s, order := play(t, burst, king(mandatory)), ""
		for _, e := range s.of(brain.PhaseEvent) {
			order += e.From[:1] + e.To + " "
		}
		want(t, "the phases", order, "oa ab bc cd ")
		want(t, "ticks from the third to the death", s.first(t, world.DeathEvent).Tick-s.of(brain.PhaseEvent)[2].Tick >= 5*30, mandatory)
	}
}

func TestGuarantee21AResetEqualsAFreshSpawn(t *testing.T) {
	king := beast("boar", stomp(`"castS": 0.1`)+`, "boss": {"break": {"pressure": 1000}, "phases": [{"id": "late", "hp": 90, "summons": [{"monster": "imp", "count": 2}]}]}`)
	imp := beast("imp", `"basicAttack": {"damage": 0}`)
	// The first raid is wiped. A second, who finds the boss reset, must have the very fight that a first would.
	raider := func(name, at string) string {
		return fmt.Sprintf(`{"Name": %q, "At": %s, "Health": 1e6}`, name, at)
	}
	raid := func(name string, second int) string {
		return fmt.Sprintf(`{"Second": %d, "Who": %q, "Do": "Teleport", "To": [4, 0, 0]},
			{"Second": %[1]d, "Who": %[2]q, "Do": "SetBot", "To": {"Do": "Burst", "Damage": 30, "Every": 1, "Dodge": false, "Weight": "heavy", "Target": "boar"}}`, second, name)
	}
	cast := oneBoar + `"Duration": 40, "Players": [` + raider("ada", "[40, 0, 0]") + `,` + raider("bo", "[45, 0, 0]") + `], "Script": [`
	fresh := play(t, cast+raid("bo", 30)+`]`, king, imp)
	again := play(t, cast+raid("ada", 1)+`, {"Second": 9, "Do": "Hit", "Target": "ada", "Damage": 1e7}, `+raid("bo", 30)+`]`, king, imp)
	want(t, "the cause", again.first(t, brain.ResetEvent).Text, "wipe")
	want(t, "summons that came and went", fmt.Sprint(len(again.between(0, 280).about("imp").of(world.SpawnEvent)), len(again.between(0, 280).about("imp").of(world.DespawnEvent))), "2 2")
	words := func(s story) (lines []string) {
		for _, e := range s.between(30*30, 40*30).about("boar") {
			if e.Kind != world.TelegraphEvent && e.Kind != world.TelegraphEndEvent { // their serials go on
				lines = append(lines, fmt.Sprint(e.Tick, e.Kind, e.Text, e.From, e.To, e.Amount, e.Health))
			}
		}
		return lines
	}
	if got, first := words(again), words(fresh); !slices.Equal(got, first) || len(fresh.of(brain.PhaseEvent)) != 1 {
		t.Errorf("after a reset:\n%s\nafter a spawn:\n%s", strings.Join(got, "\n"), strings.Join(first, "\n"))
	}
}

func TestGuarantee22EveryOutcomeHasACooldown(t *testing.T) {
	boar := beast("boar", stomp(`"aimLock": "track", "trackS": 1, "interruptedCooldownS": 4, "failedCooldownS": 3`))
	for outcome, tt := range map[string]struct {
		bot      string
		cooldown int64
	}{
		brain.Finished:    {`"Dodge"`, 6},
		brain.Interrupted: {`{"Do": "Burst", "Damage": 1, "Weight": "heavy", "Every": 1.5}`, 4},
	} {
		s := play(t, oneBoar+`"Duration": 20, "Players": [{"Name": "ada", "At": [3, 0, 0], "Health": 1e6, "Bot": `+tt.bot+`}]`, boar)
		end := s.first(t, brain.CastEndEvent)
		if next := s.between(end.Tick, 9999).first(t, brain.CastEvent).Tick - end.Tick; end.To != outcome || next < tt.cooldown*30 || next > tt.cooldown*30+30 {
			t.Errorf("a cast is %s, and the next comes %d ticks later; it should be %s, and %d s", end.To, next, outcome, tt.cooldown)
		}
	}
	t.Run("a failed one", func(t *testing.T) {
		// She ducks behind a wall while it tracks her, and it comes round that at once.
		s := play(t, oneBoar+`"Duration": 9, "Script": [{"Second": 0, "Do": "PutBlocks", "Block": "Stone", "At": [3, 0, 2], "To": [3, 3, 4]}],
			"Players": [{"Name": "ada", "At": [5, 0, 0], "Health": 1e6, "Bot": {"Do": "Hide", "To": [4.5, 0, 4], "Damage": 1}}]`,
			strings.Replace(boar, `"trackS": 1`, `"trackS": 2`, 1))
		end := s.first(t, brain.CastEndEvent)
		want(t, "its end, and the ticks to the next", fmt.Sprint(end.To, " ", s.between(end.Tick, 9999).first(t, brain.CastEvent).Tick-end.Tick >= 90), "failed true")
	})
	t.Run("rates depend on time alone", func(t *testing.T) {
		var casts []int
		for _, rate := range []int{10, 30, 120} {
			a := open(t, throng.Config{TickRate: rate}, beast("boar", stomp(``)))
			a.spawn("boar", 0)
			a.player(2)
			for range 120 * rate {
				a.step()
			}
			casts = append(casts, len(a.told(throng.CastEvent)))
		}
		if slices.Min(casts) < 15 || slices.Max(casts)-slices.Min(casts) > 1 {
			t.Errorf("in two minutes, at 10, 30 and 120 ticks a second, it casts %v times", casts)
		}
	})
}

// A client that knows only the event must foretell every hit and every miss.
func TestGuarantee23OneEventDefinesTheHit(t *testing.T) {
	shapes := []string{`"circle", "radius": 5, "origin": "target", "aimLock": "lead"`, `"ring", "radius": 8, "innerRadius": 3`,
		`"cone", "radius": 9, "angle": 200, "aimLock": "track"`, `"line", "length": 12, "width": 4, "castS": 0.2`}
	var abilities []string
	for i, shape := range shapes {
		abilities = append(abilities, fmt.Sprintf(`{"id": "a%d", "shape": %s, "telegraphS": %v, "damage": 1, "cooldownS": 1, "range": 30}`, i, shape, 0.4+0.31*float64(i)))
	}
	c := testkit.Open(t, bestiary(beast("boar", `"hp": 1e9, "abilities": [`+strings.Join(abilities, ",")+`], "boss": {}`)))
	w, err := engine.New(c, world.Config{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.SpawnMonster(c.Bestiary().Monster("boar"), world.Arrival{})
	crew := bot.NewCrew(w.World)
	for i := range 12 {
		orders := bot.Usual(bot.Fight)
		orders.Range, orders.RoundTrip, orders.Dodge = float64(1+i/2), 0.1*float64(i%8), i%4 > 0
		id, problem := w.World.Spawn(world.Players, world.Arrival{Name: fmt.Sprint(i), At: geom.Vec3{X: float64(i) - 6, Z: 5}, Health: 1e6, HostMoved: true})
		err = cmp.Or(err, problem, crew.Order(id, orders))
	}
	var marks []mark
	outcomes := map[string]int{}
	for err == nil && w.Tick() < 45*30 {
		err = crew.Act()
		tick, events, hits := w.Tick(), w.Step(), map[string]int{}
		for i, e := range events {
			if e.Kind == world.TelegraphEvent {
				marks = append(marks, mark{})
				err = cmp.Or(err, json.Unmarshal(engine.AppendJSON(nil, &events[i]), &marks[len(marks)-1]))
			} else if e.Kind == world.DamageEvent && e.Text != "" {
				hits[e.WhoName+e.Text]++
			}
		}
		for _, m := range marks {
			for player := range w.Players {
				if m.HitTick == tick {
					outcomes[fmt.Sprint(m.Shape, m.covers(player.Pos))]++
				}
				if m.HitTick == tick && m.covers(player.Pos) {
					hits[w.Name(player.ID)+m.Ability]--
				}
			}
		}
		for who, unforeseen := range hits {
			want(t, fmt.Sprint("hits less those foretold, of ", who, " at tick ", tick), unforeseen, 0)
		}
		crew.See(events)
	}
	if err != nil || len(outcomes) != 8 {
		t.Errorf("each shape should both hit and miss: %v, %v", outcomes, err)
	}
}

// mark is a telegraph as a client reads it, with geometry of its own.
type mark struct {
	Ability, Shape                            string
	At, Toward                                [3]float64
	Radius, InnerRadius, Angle, Length, Width float64
	HitTick                                   int64
}

func (m *mark) covers(feet geom.Vec3) bool {
	x, z := feet.X-m.At[0], feet.Z-m.At[2]
	ahead, aside, distance := x*m.Toward[0]+z*m.Toward[2], math.Abs(x*m.Toward[2]-z*m.Toward[0]), math.Hypot(x, z)
	if m.Shape == "line" {
		return ahead >= 0 && ahead <= m.Length && aside <= m.Width/2
	}
	return distance <= m.Radius && distance >= m.InnerRadius && (m.Shape != "cone" || math.Atan2(aside, ahead)*180/math.Pi <= m.Angle/2)
}

func TestOneThatFightsFromAfarStaysInTheFightWhileItIsHit(t *testing.T) {
	for _, tactic := range []string{"Fight", "Kite"} {
		s := play(t, oneBoar+`"Duration": 60, "Players": [{"Name": "ada", "At": [9, 0, 0], "Health": 1e6, "Bot": {"Do": "`+tactic+`", "Range": 8, "Damage": 1}}]`,
			beast("boar", `"leashRadius": 900, "tree": {"type": "Sequence", "children": ["Aggro", {"type": "Selector", "children": ["UseAbility(1)", "Chase(7)"]}]}, `+
				stomp(`"origin": "target"`)))
		want(t, "leashes, against "+tactic, len(s.of(brain.LeashEvent)), 0)
	}
}
