package town_test

import (
	"fmt"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

func friends(t *testing.T, more string) *throng.Content {
	return load(t, testkit.Files{
		"asha": day("asha", `"Friends": {"npc.bo": 10}, "SocialRules": [{"RuleId": "social.cards", "Participants": "npc.bo", "MinFriendship": 50,
			"LocationId": "location.inn", "StartTime": "12:00", "EndTime": "13:00", "Animation": ["Deal", "Laugh"]`+more+`}],`, "work Work shop 00:00 24:00"),
		"bo": day("bo", "", "rest Idle green 00:00 24:00"),
		"cy": day("cy", "", "ale Idle inn 00:00 24:00")})
}

var befriend = throng.SetFriendship{A: "NPC.Bo", B: "npc.asha", Level: 50}

func TestFeatureSocialInteraction(t *testing.T) {
	v := open(t, friends(t, ""), throng.Config{}, "12:00")
	folk := v.settle("asha", "bo")
	want(t, "below the threshold", v.routine(folk[0]).Block, "block.work")
	v.feed(befriend)
	v.until("12:30")
	for _, id := range folk {
		if r := v.routine(id); r.Block != "block.social.cards" || !r.Seated || r.Step != "Socialise" || r.Animation != "Deal" && r.Animation != "Laugh" {
			t.Errorf("%s has %+v", r.NpcID, r)
		}
	}
	v.until("13:30")
	want(t, "afterwards", v.at(folk[0]), shop)
}

func TestNoParticipantIsAPhantom(t *testing.T) {
	v := open(t, friends(t, ""), throng.Config{}, "12:10")
	v.feed(befriend)
	asha := v.settle("asha", "cy")[0]
	want(t, "while he was never spawned", v.routine(asha).Block, "block.work")

	bo := v.settle("bo")[0]
	v.feed(throng.Interrupt{Who: bo, Interruption: "interruption.call", Location: "location.bed"})
	v.until("12:30")
	want(t, "while he is called away, and only a stranger is there", v.routine(asha).Step, "WaitForCompany")

	v.feed(throng.Hit{Who: bo, Damage: 1000})
	v.until("12:50")
	want(t, "once he is dead", v.at(asha), shop)
}

func TestThoseWhoAreSpawnedTogetherStartAtTheirMeeting(t *testing.T) {
	v := open(t, friends(t, ""), throng.Config{}, "12:10")
	v.feed(befriend)
	want(t, "her place", v.at(v.settle("asha", "bo")[0]), inn)
	v.step()
	want(t, "events", v.told(throng.BlockEvent), "block social.cards; block social.cards")
}

func TestASocialRuleCanSuppressCommands(t *testing.T) {
	v := open(t, friends(t, `, "SuppressCommands": true`), throng.Config{}, "11:30")
	v.feed(befriend)
	asha := v.settle("asha", "bo")[0]
	v.until("12:05")
	want(t, "she got there, and began", v.routine(asha).Suppressed && v.at(asha) == inn, true)
	v.told()
	aside := throng.Vec3{X: 40, Z: 40}
	v.feed(throng.Place{Who: asha, At: aside})
	v.until("12:59")
	want(t, "she neither walks back nor leaves early", v.at(asha), aside)
	want(t, "events", v.told(throng.DepartEvent, throng.ActivityEvent), "")
	v.until("13:30")
	want(t, "afterwards", v.at(asha), shop)
}

func TestFactsAndTheDateAreInputs(t *testing.T) {
	rules := `"DayPatterns": [{"RuleId": "pattern.ill", "Facts": "Asha.Ill", "Blocks": [{"BlockId": "block.work", "LocationId": "location.bed"}]},
		{"RuleId": "pattern.rest", "Days": "Weekend", "Blocks": [{"BlockId": "block.work", "LocationId": "location.green"}]}],
		"WeatherRules": [{"RuleId": "weather.ash", "Weather": "Ashfall", "Suppress": "block.work"}],`
	v, asha := alone(t, "12:00", rules, workday...)
	for _, tt := range []struct {
		in   throng.Input
		want string
	}{
		{throng.SetDay{Day: 5}, "block.work location.green"},
		{throng.SetFact{Fact: "asha.ill", On: true}, "block.work location.bed"},
		{throng.SetWeather{Weather: "ashfall"}, "block.idle location.bed"},
	} {
		v.step()
		v.feed(tt.in)
		events := v.step()
		want(t, fmt.Sprintf("the event after %T", tt.in), events[0].Text+" "+events[0].To, tt.want)
		want(t, "her block", v.routine(asha).Block, events[0].Text)
	}
}
