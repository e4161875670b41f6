package town_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

// randomDay writes a schedule with gaps, overlaps, overnight blocks and every kind of rule.
func randomDay(dice *rand.Rand, name, partner string) string {
	pick := func(words string) string { return strings.Fields(words)[dice.IntN(len(strings.Fields(words)))] }
	times := func() string {
		start := dice.IntN(1440)
		end := (start + 1 + dice.IntN([]int{20, 200, 900}[dice.IntN(3)])) % 1440
		return fmt.Sprintf("%02d:%02d %02d:%02d", start/60, start%60, end/60, end%60)
	}
	place := func() string { return pick("bed shop inn green") }
	random := func(id string) string {
		return fmt.Sprintf(`%s %s %s %s "Priority": %d, "LeaveEarly": %v`, id, pick("Work Sit Sleep Idle Socialise"), place(), times(), dice.IntN(4)*40, dice.IntN(4) > 0)
	}
	ids := strings.Fields("a b c d e f")[:1+dice.IntN(6)]
	var blocks []string
	for _, id := range ids {
		blocks = append(blocks, random(id))
	}
	rule := func(id, when string) string {
		known := ids[dice.IntN(len(ids))]
		return fmt.Sprintf(`{"RuleId": %q, %s, %s}`, id, when, []string{
			`"Suppress": "block.` + known + `"`,
			`"Blocks": [{"BlockId": "block.` + known + `", "LocationId": "location.` + place() + `"}]`,
			`"Blocks": [` + block(random(id)) + `]`,
			`"Suppress": "*", "Blocks": [` + block(random(id)) + `]`,
		}[dice.IntN(4)])
	}
	start, end, _ := strings.Cut(times(), " ")
	return day(name, fmt.Sprintf(`"WalkSpeed": %d, %s "DayPatterns": [%s, %s], "Variations": [%s, %s], "WeatherRules": [%s],
		"SocialRules": [{"RuleId": "social.%s", "Participants": "npc.%s", "Chance": 0.8, "MinFriendship": 5, "LocationId": "location.%s",
			"StartTime": %q, "EndTime": %q, "SuppressCommands": %v}],`,
		10+dice.IntN(30), []string{"", `"Fallback": {"LocationId": "location.green"},`}[dice.IntN(2)],
		rule("pattern.a", `"Days": "`+pick("Monday Tuesday Wednesday Weekend")+`"`), rule("pattern.b", `"Facts": "fair"`),
		rule("variation.a", `"Chance": 0.5`), rule("variation.b", `"Chance": 0.5`), rule("weather.a", `"Weather": "Rain"`),
		name, partner, place(), start, end, dice.IntN(2) == 0), blocks...)
}

func randomInput(dice *rand.Rand) func(folk []throng.ID) throng.Input {
	who, on, kind, priority, minutes := dice.IntN(3), dice.IntN(2) == 0, dice.IntN(6), dice.IntN(130), float64(1+dice.IntN(300))
	location := []string{"", "location.inn", "location.far"}[dice.IntN(3)]
	return func(folk []throng.ID) throng.Input {
		return []throng.Input{
			throng.SetWeather{Weather: map[bool]string{true: "Rain", false: "Clear"}[on]},
			throng.SetFact{Fact: "fair", On: on},
			throng.SetFriendship{A: "npc.asha", B: "npc.bo", Level: float64(priority - 30)},
			throng.Interrupt{Who: folk[who], Interruption: "interruption.a", Priority: &priority, Minutes: minutes, Resume: &on, Location: location},
			throng.Interrupt{Who: folk[who], Interruption: "interruption.b", Minutes: minutes, Location: location, SuppressCommands: on},
			throng.EndInterruption{Who: folk[who]},
		}[kind]
	}
}

// Five worlds get the same inputs at the same minutes, for a day and a half, and are compared at every minute.
func TestGuarantee14PlayingJumpingLoadingAndDistanceAgree(t *testing.T) {
	const ticksAMinute = 2
	blocks, interrupted, walking := map[string]bool{}, 0, 0
	for seed := range uint64(40) {
		dice := rand.New(rand.NewPCG(seed, 14))
		c := load(t, testkit.Files{"asha": randomDay(dice, "asha", "bo"), "bo": randomDay(dice, "bo", "asha")})
		config := throng.Config{Seed: seed, DayLength: 1440 * ticksAMinute / 30}
		names := []string{"played", "jumped", "loaded", "distant", "roaming"}
		worlds, folk := map[string]*village{}, map[string][]throng.ID{}
		for _, name := range names {
			config := config
			config.WakeRadius = map[string]float64{"distant": 20, "roaming": 20}[name]
			worlds[name] = open(t, c, config, "00:00")
			folk[name] = worlds[name].settle("asha", "asha", "bo")
		}
		ada := worlds["roaming"].player(0)
		for minute := 1; minute < 36*60; minute++ {
			for _, name := range names {
				if v := worlds[name]; name == "jumped" {
					v.feed(throng.SetTime{Hour: float64((minute-1)%1440+1) / 60})
				} else {
					v.Step()
					v.Step()
				}
			}
			if dice.IntN(90) == 0 {
				input := randomInput(dice)
				for _, name := range names {
					worlds[name].feed(input(folk[name]))
				}
				worlds["roaming"].feed(throng.Place{Who: ada, At: []throng.Vec3{bed, shop, {X: 900}}[dice.IntN(3)], Teleport: true})
			}
			if dice.IntN(60) == 0 {
				save := worlds["loaded"].save()
				worlds["loaded"] = open(t, c, throng.Config{Seed: 99, DayLength: config.DayLength}, "12:00")
				folk["loaded"] = worlds["loaded"].load(save)
			}
			for i := range 3 {
				due := func(name string) string {
					r := worlds[name].routine(folk[name][i])
					return fmt.Sprintln(r.Block, r.Location, r.Destination, r.Interruption, r.NextBlock, r.MinutesLeft)
				}
				for _, name := range names[1:] {
					if due(name) != due("played") {
						t.Fatalf("seed %d, minute %d, NPC %d:\n%s has %splayed has %s", seed, minute, i, name, due(name), due("played"))
					}
				}
				r := worlds["played"].routine(folk["played"][i])
				blocks[r.Block] = true
				interrupted, walking = interrupted+min(len(r.Interruption), 1), walking+map[bool]int{true: 1}[r.Destination != r.Location]
			}
		}
	}
	if len(blocks) < 14 || interrupted < 1000 || walking < 1000 {
		t.Errorf("the schedules were too tame: %d blocks, %d minutes interrupted, %d bound elsewhere", len(blocks), interrupted, walking)
	}
}

// What is worked out on demand must be what the body really does. One long jump, either way, must give it too.
func TestTheBodyDoesWhatIsDue(t *testing.T) {
	arrivals := 0
	for seed := range uint64(25) {
		dice := rand.New(rand.NewPCG(seed, 15))
		c := load(t, testkit.Files{"asha": randomDay(dice, "asha", "bo"), "bo": randomDay(dice, "bo", "asha")})
		config := throng.Config{Seed: seed, DayLength: 288}
		v, jumper := open(t, c, config, "00:00"), open(t, c, config, "00:00")
		asha, twin := v.settle("asha", "bo")[0], jumper.settle("asha", "bo")[0]
		told, destination, since := "", "", 0
		for tick := range 288 * 30 {
			due := v.routine(asha) // as the coming tick will see it
			for _, e := range v.step() {
				if e.Kind == throng.BlockEvent && e.Who == asha {
					told = e.Text
				}
			}
			if due.Destination+due.Block != destination {
				destination, since = due.Destination+due.Block, tick
			}
			if v.events = nil; told != due.Block {
				t.Fatalf("seed %d, %s: the last event was for %s, and %s is due", seed, v.now(), told, due.Block)
			}
			if r := v.routine(asha); tick-since == 6*30 && r.Destination+r.Block == destination {
				if arrivals++; distance(v.at(asha), r.Spot) > 0.1 {
					t.Fatalf("seed %d, %s: she is at %v, and not at %s", seed, v.now(), v.at(asha), destination)
				}
				jumper.feed(throng.SetDay{Day: dice.IntN(9)}, throng.SetTime{Hour: dice.Float64() * 23})
				jumper.step()
				jumper.feed(throng.SetDay{Day: v.Day()}, throng.SetTime{Hour: v.Hour()})
				got := jumper.routine(twin)
				want(t, "after a jump", got.Block+got.Destination, r.Block+r.Destination)
			}
		}
	}
	if arrivals < 50 {
		t.Errorf("only %d arrivals were tested", arrivals)
	}
}
