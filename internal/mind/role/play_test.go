package role_test

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

// play is one rule of the game: a role, a scene around it, and what must come of them.
//
// All its JSON is short: words need no quotes, <hi> is a Log action, and ~2 is a Timeout of two seconds.
type play struct {
	rule  string
	do    string // the instructions of the role Me
	role  string // its other members
	files testkit.Files

	me      string // more members of its entry: it is called "me", and stands at the origin facing +X
	npcs    string // other entries; the role Rock does nothing
	ada     string // more members of the player "ada", who is there only if this gives her place
	script  string
	scene   string  // other members of the scenario
	seconds float64 // 0 is six ticks

	show string // kinds of event to tell beside logs and faults
	// want lists what happens, in the order of first appearance, with its ticks: "hi@0-2,5 other:hi@1".
	// If it has no @, the ticks do not matter.
	want   string
	expect string // entries of the scenario's Expect, which are judged with several seeds
}

var (
	shortLog     = regexp.MustCompile(`<(\w+)>`)
	shortTimeout = regexp.MustCompile(`~([\d.]+)`)
	shortWord    = regexp.MustCompile(`"[^"]*"|-?\d[\d.]*(?:e-?\d+)?|[A-Za-z_$.][\w$.*]*`)
)

func longhand(short string) string {
	short = shortLog.ReplaceAllString(short, `{Type: Log, Message: "$1"}`)
	short = shortTimeout.ReplaceAllString(short, `{Type: Timeout, Delay: [$1, $1]}`)
	return shortWord.ReplaceAllStringFunc(short, func(word string) string {
		if strings.ContainsAny(word[:1], `"-0123456789`) || word == "true" || word == "false" {
			return word
		}
		return `"` + word + `"`
	})
}

func commas(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}

// shortRole returns a role with some instructions and other members.
func shortRole(instructions string, members ...string) string {
	return testkit.Role(longhand(commas(append(members, "Instructions: ["+instructions+"]")...)))
}

func (p *play) pack() testkit.Files {
	files := testkit.Files{"Me": shortRole(p.do, p.role), "Rock": shortRole(""),
		"Server/NPC/Groups/Kin.json":   `{IncludeRoles: [$self]}`,
		"Server/NPC/Groups/Rocks.json": `{IncludeRoles: [Rock]}`,
		"Server/NPC/Groups/All.json":   `{IncludeRoles: ["*"]}`,
		"Server/NPC/Flocks/Trio.json":  `{Size: [3, 3]}`,
	}
	maps.Copy(files, p.files)
	for name, text := range files {
		files[name] = longhand(text)
	}
	notePlayed(files)
	return files
}

func (p *play) scenario() string {
	players := ""
	if p.ada != "" {
		players = "{Name: ada, " + p.ada + "}"
	}
	me := "{" + commas("Name: me, Role: Me, At: [0, 0, 0], LookAt: [9, 0, 0]", p.me) + "}"
	return longhand(fmt.Sprintf("{Duration: %v, NPCs: [%s], Players: [%s], Script: [%s], %s}",
		cmp.Or(p.seconds, 0.2), commas(me, p.npcs), players, p.script, commas("Expect: ["+p.expect+"]", p.scene)))
}

func (p *play) events(t *testing.T) []world.Event {
	t.Helper()
	events, _ := testkit.Run(t, p.pack(), p.scenario(), scenario.Options{Workers: 1})
	return events
}

// transcript words events as [play.want] does.
func (p *play) transcript(events []world.Event) string {
	var lines []string
	ticks := map[string][]int64{}
	for _, e := range events {
		line := e.Text
		switch {
		case e.Kind == world.LogEvent:
		case e.Kind == world.DamageEvent && strings.Contains(p.show, "damage"):
			line = fmt.Sprintf("damage(%v)", e.Amount)
		case e.Kind == world.FaultEvent || slices.Contains(strings.Fields(p.show), string(e.Kind)):
			line = fmt.Sprintf("%s(%s)", e.Kind, commas(e.Text, e.To, e.OtherName))
		default:
			continue
		}
		if e.WhoName != "me" {
			line = e.WhoName + ":" + line
		}
		if ticks[line] == nil {
			lines = append(lines, line)
		}
		ticks[line] = append(ticks[line], e.Tick)
	}
	for i, line := range lines {
		if strings.Contains(p.want, "@") {
			lines[i] += "@" + tickRuns(ticks[line])
		}
	}
	return strings.ReplaceAll(strings.Join(lines, " "), ", ", ",")
}

func tickRuns(ticks []int64) string {
	var runs []string
	for len(ticks) > 0 {
		n := 1
		for n < len(ticks) && ticks[n] == ticks[n-1]+1 {
			n++
		}
		run := fmt.Sprint(ticks[0])
		if n > 1 {
			run += fmt.Sprint("-", ticks[n-1])
		}
		runs, ticks = append(runs, run), ticks[n:]
	}
	return strings.Join(runs, ",")
}

func playAll(t *testing.T, plays []play) {
	t.Helper()
	for _, p := range plays {
		t.Run(p.rule, func(t *testing.T) {
			if p.expect != "" {
				testkit.Expect(t, p.pack(), p.scenario(), 3)
			}
			if p.expect == "" || p.want != "" {
				if got := p.transcript(p.events(t)); got != p.want {
					t.Errorf("got  %s\nwant %s", got, p.want)
				}
			}
		})
	}
}

// Parts that many plays use.
const (
	sensorYes = `{Type: Any}`
	sensorNo  = `{Type: Switch, Switch: false}`
	sensorOff = `{Type: Any, Enabled: false}`
	seesAda   = `{Type: Player, Range: 50}`
	seesMob   = `{Type: Mob, Range: 50}`
	nearAda   = `At: [3, 0, 0]`
)

// logIf returns an instruction that logs a word while a sensor matches, and continues.
func logIf(sensor, word string) string { return doIf(sensor, "<"+word+">") }

func doIf(sensor, actions string) string {
	return `{Continue: true, Sensor: ` + sensor + `, Actions: [` + actions + `]},`
}

// doFirst returns an instruction that runs some actions in the first tick, and continues.
func doFirst(actions string) string { return doIf(`{Type: Any, Once: true}`, actions) }

// doAt returns an instruction that runs one action at a tick, and at each later multiple of it, and continues.
func doAt(tick int, action string) string {
	return fmt.Sprintf(`{Continue: true, ActionsAtomic: true, Actions: [~%.9f, %s]},`, (float64(tick)-0.5)/30, action)
}

// onceAt is doAt for the first time alone, until a reset.
func onceAt(tick int, action string) string {
	return doAt(tick, `{Type: Nothing, Once: true}, `+action)
}

// logIfAda logs a word while the player passes a filter.
func logIfAda(filter, word string) string {
	return logIf(`{Type: Player, Range: 50, Filters: [`+filter+`]}`, word)
}

// tellWhom returns an instruction whose event names whom a sensor hands on.
func tellWhom(sensor string) string { return doIf(sensor, `{Type: PlaySound, SoundEventId: Ping}`) }
