package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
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
}

// The lists of a scenario that can be added to.
const (
	NPCsKey    = "NPCs"
	PlayersKey = "Players"
	scriptKey  = "Script"
)

// Start puts everyone in the world. Of the options it takes the seed and the workers.
func (s *Scenario) Start(ctx context.Context, o Options) (*Live, error) {
	r, err := s.begin(ctx, o)
	if err != nil {
		return nil, err
	}
	r.cue()
	return &Live{run: r, root: s.root, added: map[string][]string{}}, nil
}

// World returns the world. It must change only through the Live.
func (l *Live) World() *engine.World { return l.run.world }

// Name returns that of the scenario.
func (l *Live) Name() string { return l.run.Scenario.Name }

// Seconds returns the scenario's Duration.
func (l *Live) Seconds() float64 { return float64(l.run.Scenario.Duration) }

// Step takes one tick, with all that the script and the bots do in it.
func (l *Live) Step() ([]world.Event, error) {
	events, err := l.run.step()
	for i := range events {
		l.run.welcome(&events[i])
	}
	return events, err
}

// timed returns an entry, which is a JSON object, with the Second of the coming tick.
func (l *Live) timed(entry string) (string, error) {
	w := l.run.world
	members, isObject := strings.CutPrefix(strings.TrimSpace(entry), "{")
	if !isObject {
		return "", errors.New("an entry is a JSON object")
	}
	const digits = 1000 // rounded down, it still falls in the same tick
	return fmt.Sprintf(`{ "Second": %s, %s`, jsondoc.FormatNumber(math.Floor(float64(w.Tick())*digits/w.TickRate())/digits), strings.TrimSpace(members)), nil
}

// plain words the errors in a text that no user has seen.
func plain(faults []diag.Diagnostic) error {
	i := slices.IndexFunc(faults, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	if i < 0 {
		return nil
	}
	return errors.New(strings.TrimSuffix(faults[i].Message+"; "+faults[i].Hint, "; "))
}

// Perform takes a step of a script, written without its Second, now.
func (l *Live) Perform(entry string) error {
	text, err := l.timed(entry)
	if err != nil {
		return err
	}
	var st step
	log, endless := new(diag.Log), *l.run.Scenario
	endless.Duration = clock.Seconds(math.Inf(1))
	if root := jsondoc.Parse(&diag.File{Text: text}, log); root != nil && jsondoc.Decode(root.Called("a step"), &st, log, diag.Error) {
		if endless.arrivals = slices.Clone(endless.arrivals); endless.anyoneArrives {
			endless.admitNamed(st.Who, st.Target)
		}
		endless.checkStep(&st, log)
	}
	if err := plain(log.Sorted()); err != nil {
		return err
	} else if st.Has("Block") {
		st.block = endless.content.Block(endless.Map.Text, st.Block)
	}
	if err := l.run.admitDue(); err != nil { // a run has those who arrive in a tick before its steps
		return err
	} else if hindrance := st.perform(l.run); hindrance != "" {
		return errors.New(hindrance)
	}
	l.added[scriptKey] = append(l.added[scriptKey], text)
	return nil
}

// Bring adds an entry of [NPCsKey] or [PlayersKey], written without its Second, now.
func (l *Live) Bring(list, entry string) error {
	text, err := l.timed(entry)
	if err = cmp.Or(err, l.run.admitDue()); err != nil {
		return err
	} else if list != NPCsKey && list != PlayersKey {
		return fmt.Errorf("a scenario brings %s and %s", NPCsKey, PlayersKey)
	} else if log := new(diag.Log); jsondoc.Parse(&diag.File{Text: text}, log) == nil { // by itself, so that it cannot close the list
		return plain(log.Sorted())
	}
	was := l.run.Scenario
	l.added[list] = append(l.added[list], text)
	s, err := l.parse(was.content)
	if err == nil {
		for i := len(was.NPCs); i < len(s.NPCs) && err == nil; i++ {
			err = l.run.bringNPCs(context.Background(), &s.NPCs[i])
		}
		for i := len(was.Players); i < len(s.Players) && err == nil; i++ {
			err = cmp.Or(l.run.bringPlayers(&s.Players[i]), l.run.startBot(&s.Players[i]))
		}
	}
	if err != nil {
		l.added[list] = l.added[list][:len(l.added[list])-1]
		return err
	}
	l.run.Scenario = s
	return nil
}

// parse reads the scenario as it stands, but for its steps, which are taken already or are under way.
func (l *Live) parse(c *content.Content) (*Scenario, error) {
	was := l.run.Scenario
	file := &diag.File{Path: was.Path, Text: l.text(scriptKey)}
	s, err := load(c, was.Name, was.Path, func(log *diag.Log) *jsondoc.Value { return jsondoc.Parse(file, log) })
	if faults, ok := errors.AsType[diag.Failure](err); ok {
		own := slices.DeleteFunc(slices.Clone(faults), func(d diag.Diagnostic) bool { return d.Span.File != file })
		return nil, cmp.Or(plain(own), plain(faults))
	} else if err == nil {
		s.Duration = was.Duration
	}
	return s, err
}

// Reload has the world carry on with other content, as [engine.World.Reload] does.
func (l *Live) Reload(c *content.Content) (*engine.Changes, error) {
	changes, err := l.run.world.Reload(c)
	if err != nil {
		return nil, err
	}
	s, err := l.parse(c)
	if err != nil { // it names something that is gone, which is kept aside
		s = new(*l.run.Scenario)
		s.content = c
	}
	l.run.Scenario = s
	return changes, nil
}

// Text returns a scenario that does what has happened so far.
func (l *Live) Text() string { return l.text("") }

func (l *Live) text(without string) string {
	w := l.run.world
	members := []string{fmt.Sprintf(`"Seed": %d`, w.Seed()), fmt.Sprintf(`"Duration": %d`, int64(float64(w.Tick())/w.TickRate())+1)}
	if without != "" {
		members[1] = fmt.Sprintf(`"Duration": %v`, max(l.Seconds(), float64(w.Tick())/w.TickRate()+1))
	}
	source := func(v *jsondoc.Value) string { return v.Span.File.Text[v.Span.Start:v.Span.End] }
	lists := map[string][]string{}
	for _, m := range l.root.List() {
		is := func(key string) bool { return strings.EqualFold(m.Key, key) }
		if i := slices.IndexFunc(listKeys, is); i >= 0 {
			for _, entry := range m.List() {
				// What has yet to happen is not part of what was done.
				if without != "" || w.Ticks(secondOf(&entry)) < w.Tick() || secondOf(&entry) == 0 {
					lists[listKeys[i]] = append(lists[listKeys[i]], source(&entry))
				}
			}
		} else if !slices.ContainsFunc([]string{"Seed", "Duration", "Description", "Expect"}, is) {
			members = append(members, fmt.Sprintf("%q: %s", m.Key, source(&m)))
		}
	}
	for _, key := range listKeys {
		entries := slices.Concat(lists[key], l.added[key])
		if key == scriptKey { // of two in one tick, what was added was taken first
			entries = slices.Concat(l.added[key], lists[key])
		}
		if entries != nil && key != without {
			members = append(members, fmt.Sprintf("%q: [\n    %s\n  ]", key, strings.Join(entries, ",\n    ")))
		}
	}
	return "{\n  " + strings.Join(members, ",\n  ") + "\n}\n"
}

var listKeys = []string{NPCsKey, PlayersKey, scriptKey}

func secondOf(entry *jsondoc.Value) float64 {
	var timed struct{ Second clock.Seconds }
	jsondoc.Decode(entry, &timed, new(diag.Log), diag.Warning)
	return float64(timed.Second)
}
