package stardew_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

// The oracle plays the game's rules one day at a time, and shares no code with the importer.
type oracle struct {
	name  string
	plans map[string]string // by key, in lower case
}

type situation struct {
	day            int
	weather        string
	married, lucky bool
	hearts         int
	facts          []string // in lower case
}

// visit is a stop. Its minute counts from midnight, and is 0 for where the day begins.
type visit struct {
	minute              int
	arrive              bool
	place               string // "map x y facing", or "home"
	animation, dialogue string
}

func newOracle(t *testing.T, name, text string) oracle {
	t.Helper()
	var plans map[string]string
	plain, err := hujson.Standardize([]byte(strings.TrimPrefix(text, "\uFEFF") + "\n"))
	if err == nil {
		err = json.Unmarshal(plain, &plans)
	}
	if err != nil {
		t.Fatal(err)
	}
	o := oracle{strings.ToLower(name), map[string]string{}}
	for key, plan := range plans {
		o.plans[strings.ToLower(key)] = plan
	}
	return o
}

func (s situation) season() string { return []string{"spring", "summer", "fall", "winter"}[s.day/28] }

func (o oracle) keys(s situation) (keys []string) {
	season, day := s.season(), s.day%28+1
	weekday := []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}[day%7]
	raining := s.weather == "Rain" || s.weather == "Storm" || s.weather == "GreenRain"
	add := func(holds bool, format string, args ...any) {
		if holds {
			keys = append(keys, strings.ToLower(fmt.Sprintf(format, args...)))
		}
	}
	withHearts := func(key string) {
		for hearts := s.hearts; hearts > 0; hearts-- {
			add(true, "%s_%d", key, hearts)
		}
		add(true, "%s", key)
	}
	add(s.weather == "GreenRain", "greenrain")
	prefix := map[bool]string{true: "marriage_"}[s.married]
	for name, days := range map[string][]int{"DesertFestival": {14, 15, 16}, "TroutDerby": {47, 48}, "SquidFest": {95, 96}, "NightMarket": {98, 99, 100}} {
		add(slices.Contains(days, s.day), "%s%s_%d", prefix, name, s.day-days[0]+1)
		add(slices.Contains(days, s.day), "%s%s", prefix, name)
	}
	add(true, "%s%s_%d", prefix, season, day)
	if s.married {
		add(strings.Contains(map[string]string{"penny": "tue wed fri", "maru": "tue thu", "harvey": "tue thu"}[o.name], weekday), "marriagejob")
		add(!raining, "marriage_%s", weekday)
		return keys
	}
	withHearts(strconv.Itoa(day))
	add(o.name == "pam" && slices.Contains(s.facts, "mail.ccvault"), "bus")
	add(raining && s.lucky, "rain2")
	add(raining, "rain")
	withHearts(season + "_" + weekday)
	withHearts(weekday)
	return append(keys, season, "spring_"+weekday, "spring")
}

func (o oracle) day(s situation) []visit {
	for _, key := range o.keys(s) {
		if plan, found := o.plans[key]; found {
			return o.detour(o.visits(o.run(plan, s), s), s)
		}
	}
	return nil
}

// detour keeps a day out of the maps that are closed.
func (o oracle) detour(visits []visit, s situation) []visit {
	for i, v := range visits {
		name := strings.Fields(v.place)[0]
		if !slices.Contains(s.facts, "closed."+name) {
			continue
		}
		if other, found := o.plans[name+"_replacement"]; found {
			visits[i].place = strings.ToLower(other)
		} else if spare, found := o.plans["default"]; found {
			return o.visits(o.run(spare, s), s)
		}
	}
	return visits
}

// run carries out a plan's commands, and returns its stops.
func (o oracle) run(plan string, s situation) string {
	first, rest, _ := strings.Cut(plan, "/")
	words := append(strings.Fields(strings.ToLower(first)), "")
	switch words[0] {
	case "goto":
		if _, found := o.plans[s.season()]; words[1] == "season" {
			words[1] = map[bool]string{true: s.season(), false: "spring"}[found]
		}
		return o.run(o.plans[words[1]], s)
	case "not":
		for i := 2; i+1 < len(words); i += 2 {
			hearts, _ := strconv.Atoi(words[i+1])
			if words[i] == o.name && s.hearts >= hearts || slices.Contains(s.facts, "hearts."+words[i]+"."+words[i+1]) {
				return o.run("GOTO spring", s)
			}
		}
		return o.run(rest, s)
	case "mail":
		before, after, _ := strings.Cut(rest, "/")
		return o.run(map[bool]string{false: before, true: after}[slices.Contains(s.facts, "mail."+words[1])], s)
	}
	return plan
}

var stopPattern = regexp.MustCompile(`(a?)(\d+)(?: ([A-Za-z]\w*))?(?: (-?\d+ -?\d+))?(?: (\d))?(?: (\w+))?(?: "([^"]*)")? *(?:/|$)`)

func (o oracle) visits(plan string, s situation) (visits []visit) {
	for _, m := range stopPattern.FindAllStringSubmatch(plan, -1) {
		time, _ := strconv.Atoi(m[2])
		if m[3] == "" {
			m[3] = strings.Fields(visits[len(visits)-1].place)[0]
		}
		place := strings.ToLower(m[3]) + " " + m[4] + " " + (m[5] + "2")[:1]
		if m[3] == "bed" {
			place = "home"
			for _, key := range []string{"spring", "default"} {
				if usual := o.run(o.plans[key], s); usual != "" && !strings.HasSuffix(usual, "bed") {
					all := o.visits(usual, s)
					place = all[len(all)-1].place
				}
			}
		}
		visits = append(visits, visit{time/100*60 + time%100, m[1] == "a", place, m[6], m[7]})
	}
	return visits
}
