package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// Live is a scenario that runs for as long as it is stepped, and to which steps and arrivals can be added meanwhile.
// [Live.Text] is then the scenario that does the same. Expect is not judged.
type Live struct {
	run   *run
	root  *jsondoc.Value      // of the file that it began as
	added map[string][]string // entries, by the key of their list
	steps []step              // the file's, and those that were added

	reached stage // by the coming tick
	waiting bool  // something has been added to that
}

// The lists of a scenario that can be added to.
const (
	NPCsKey    = "NPCs"
	PlayersKey = "Players"
	scriptKey  = "Script"
)

// listKeys are in the order of the stages.
var listKeys = []string{NPCsKey, PlayersKey, scriptKey}

// Start puts everyone in the world. Of the options it takes the seed and the workers.
func (s *Scenario) Start(ctx context.Context, o Options) (*Live, error) {
	r, err := s.begin(ctx, o)
	if err != nil {
		return nil, err
	}
	r.cue()
	// The events of the start come with the first step, which may name the monsters of the areas.
	for b := range r.world.Bodies {
		if b.Class == world.NPC && r.story.members[b.ID] == nil {
			r.enrol("", false, []world.ID{b.ID})
		}
	}
	return &Live{run: r, root: s.root, added: map[string][]string{}, steps: slices.Clone(s.Script)}, nil
}

// World returns the world. It must change only through the Live.
func (l *Live) World() *engine.World { return l.run.world }

// Name returns that of the scenario.
func (l *Live) Name() string { return l.run.Scenario.Name }

// Seconds returns the scenario's Duration.
func (l *Live) Seconds() float64 { return float64(l.run.Scenario.Duration) }

// Added returns how many steps and entries have been.
func (l *Live) Added() int {
	return len(l.added[NPCsKey]) + len(l.added[PlayersKey]) + len(l.added[scriptKey])
}

// IsBot reports whether a player plays by itself.
func (l *Live) IsBot(player world.ID) bool { return l.run.crew.Plays(player) }

// Step takes one tick, with all that the script and the bots do in it.
func (l *Live) Step() ([]world.Event, error) {
	events, err := l.run.step()
	for i := range events {
		l.run.welcome(&events[i])
	}
	l.reached, l.waiting = npcStage, false
	return events, err
}

// secondAt returns a short number that falls in a tick.
func (l *Live) secondAt(tick int64) float64 {
	const digits = 1000
	return math.Floor(float64(tick)*digits/l.run.world.TickRate()) / digits
}

func exactly(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// read decodes an entry, which is a JSON object, and returns its text with the Second of the coming tick.
func (l *Live) read(entry, noun string, into any, log *diag.Log) (string, error) {
	bare := jsondoc.Parse(&diag.File{Text: entry}, log)
	switch {
	case bare == nil || log.Raised() > 0:
		return "", cmp.Or(plain(log.Sorted()), errors.New(noun+" is a JSON object"))
	case bare.Kind != jsondoc.Object:
		return "", errors.New(noun + " is a JSON object")
	case slices.ContainsFunc(bare.Items, func(m jsondoc.Value) bool { return strings.EqualFold(m.Key, "Second") }):
		return "", errors.New(noun + " that is added now takes no Second")
	}
	second := l.secondAt(l.run.world.Tick())
	if script := l.run.script; len(script) > 0 { // it goes ahead of the script's own steps of this tick
		second = min(second, float64(script[0].Second))
	}
	members := []string{`"Second": ` + exactly(second)}
	for _, m := range bare.Items {
		members = append(members, keyed(&m))
	}
	text := "{ " + strings.Join(members, ", ") + " }"
	if root := jsondoc.Parse(&diag.File{Text: text}, log); root != nil {
		jsondoc.Decode(root.Called(noun), into, log, diag.Error)
	}
	return text, plain(log.Sorted())
}

func source(v *jsondoc.Value) string { return v.Span.File.Text[v.Span.Start:v.Span.End] }

func keyed(m *jsondoc.Value) string { return fmt.Sprintf("%q: %s", m.Key, source(m)) }

// plain words the errors in a text that no user has seen.
func plain(faults []diag.Diagnostic) error {
	i := slices.IndexFunc(faults, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	if i < 0 {
		return nil
	}
	return errors.New(strings.TrimSuffix(faults[i].Message+"; "+faults[i].Hint, "; "))
}

// draft returns a copy of the scenario that never ends, and that can be added to.
func (l *Live) draft() *Scenario {
	s := *l.run.Scenario
	s.Duration, s.NPCs, s.Players, s.arrivals = clock.Seconds(math.Inf(1)), slices.Clip(s.NPCs), slices.Clip(s.Players), slices.Clip(s.arrivals)
	s.Script = l.steps
	return &s
}

// checkLate is for a step that the scenario was not loaded with.
func (s *Scenario) checkLate(st *step, log *diag.Log) {
	if s.anyoneArrives {
		s.admitNamed(st.Who, st.Target)
		if st.To != nil && st.To.Kind == jsondoc.Object {
			s.admitNamed(jsondoc.Name{Text: st.To.Get("Target").Text()})
		}
	}
	s.checkStep(st, log)
}

// reach brings those whom the file has arrive in the coming tick, up to a stage of it.
func (l *Live) reach(last stage) error {
	before := l.run.entrances
	err := l.run.admitDue(last)
	if come := len(before) - len(l.run.entrances); come > 0 {
		l.reached = max(l.reached, before[come-1].stage)
	}
	return err
}

func (l *Live) add(in stage, text string) {
	l.added[listKeys[in]], l.reached, l.waiting = append(l.added[listKeys[in]], text), in, true
}

// Perform takes a step of a script, written without its Second, now. If it is refused, the run goes on as without it.
// One that is hindered after it has done a part, as for some of those that it names, is kept, and the error says so.
func (l *Live) Perform(entry string) error {
	var st step
	log, s := new(diag.Log), l.draft()
	text, err := l.read(entry, "a step", &st, log)
	if err != nil {
		return err
	}
	s.checkLate(&st, log)
	if err := plain(log.Sorted()); err != nil {
		return err
	} else if err := l.reach(scriptStage); err != nil {
		return err
	} else if st.Has("Block") {
		st.block = s.content.Block(s.Map.Text, st.Block)
	}
	before := l.run.effects
	hindrance := st.perform(l.run)
	if hindrance != "" && l.run.effects == before {
		return errors.New(hindrance)
	}
	l.add(scriptStage, text)
	if l.steps = append(l.steps, st); hindrance != "" {
		return errors.New("only a part of that was done: " + hindrance)
	}
	return nil
}

// Reload has the world carry on with other content, as [engine.World.Reload] does.
func (l *Live) Reload(c *content.Content) (*engine.Changes, error) {
	changes, err := l.run.world.Reload(c)
	if err != nil {
		return nil, err
	}
	// Without its steps, which are taken already or are lined up.
	was := l.run.Scenario
	s, err := Parse(c, was.Name, l.text(0, scriptStage))
	if err != nil { // it names something that is gone, which is kept aside
		s = new(*was)
		s.content = c
		s.quests = c.Quests()
	}
	s.Path, s.Duration = was.Path, was.Duration
	l.run.Scenario = s
	return changes, nil
}

// Text returns a scenario that does what has happened so far, and ends there.
func (l *Live) Text() string {
	end := l.run.world.Tick()
	if l.waiting || end == 0 {
		end++
	}
	return l.text(end, scriptStage+1)
}

// text has the first few of the lists, and the steps before a tick.
func (l *Live) text(end int64, lists stage) string {
	w := l.run.world
	members := []string{fmt.Sprintf(`"Seed": %d`, w.Seed()), `"Duration": ` + exactly(l.secondAt(max(end, 1)))}
	entries := map[string][]string{scriptKey: slices.Clone(l.added[scriptKey])} // of two in one tick, what was added was taken first
	for _, m := range l.root.List() {
		is := func(key string) bool { return strings.EqualFold(m.Key, key) }
		if i := slices.IndexFunc(listKeys, is); i >= 0 {
			for _, entry := range m.List() {
				if key := listKeys[i]; key != scriptKey || w.Ticks(secondOf(&entry)) < end { // the cast stays whole, since steps may name any of it
					entries[key] = append(entries[key], source(&entry))
				}
			}
		} else if !slices.ContainsFunc([]string{"Seed", "Duration", "Description", "Expect"}, is) {
			members = append(members, keyed(&m))
		}
	}
	for _, key := range listKeys[:lists] {
		if key != scriptKey {
			entries[key] = append(entries[key], l.added[key]...)
		}
		if len(entries[key]) > 0 {
			members = append(members, fmt.Sprintf("%q: [\n    %s\n  ]", key, strings.Join(entries[key], ",\n    ")))
		}
	}
	return "{\n  " + strings.Join(members, ",\n  ") + "\n}\n"
}

func secondOf(entry *jsondoc.Value) float64 {
	var timed struct{ Second clock.Seconds }
	jsondoc.Decode(entry, &timed, new(diag.Log), diag.Warning)
	return float64(timed.Second)
}
