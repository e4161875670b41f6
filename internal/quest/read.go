package quest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
)

// The limits of a book.
const (
	MaxQuests    = 10_000
	MaxSteps     = 256 // of one quest
	MaxOps       = 1_000_000
	MaxVariables = 50_000
	maxReach     = 20_000_000 // ops, counted for each scene that can lead to them
)

// Sources is what a book is read from.
type Sources struct {
	Packs []*pack.Pack // later ones over earlier ones
	// Schedules is called only if there is a file to read.
	Schedules func() *schedule.Book
	// Foe returns the id of a monster or a role as it is spelt. If there is none, it has reported that.
	Foe func(id jsondoc.Name) string
	// Item warns of an item that the packs should have, and do not.
	Item     func(id jsondoc.Name)
	Gestures []string
}

type bookFile struct {
	jsondoc.CamelCase
	Quests     []*jsondoc.Value `as:"quest" doc:"A later pack's quest replaces one with the same id whole."`
	Speakers   []*jsondoc.Value `as:"speaker" doc:"The names and greetings of townsfolk."`
	Dialogues  []*jsondoc.Value `as:"named dialogue" doc:"Those that a goto or a schedule's block can name."`
	Typewriter *jsondoc.Value   `as:"typewriter" doc:"How lines appear."`
	Words      *jsondoc.Value   `as:"words" doc:"The choices that no dialogue writes out."`
	Start      *jsondoc.Value   `as:"place" doc:"Where players begin, for the check: a location or a place."`
	FromHost   struct {
		jsondoc.CamelCase
		Flags  jsondoc.OneOrMore[jsondoc.Name] `defines:"flag" doc:"Flags that the game sets."`
		Items  jsondoc.OneOrMore[jsondoc.Name] `refers:"item" doc:"Items that the game gives."`
		Spawns jsondoc.OneOrMore[jsondoc.Name] `refers:"monster,role" doc:"Monsters and roles that the game spawns."`
	} `doc:"What the game supplies, so that the check counts on it."`
}

type speakerFile struct {
	jsondoc.CamelCase
	Npc      jsondoc.Name   `check:"required" refers:"npc" doc:"Its NpcId."`
	Name     string         `doc:"What players see. Default: from the id."`
	Greeting *jsondoc.Value `as:"dialogue" doc:"What it says when there is nothing else."`
}

type dialogueFile struct {
	jsondoc.CamelCase
	Id       jsondoc.Name   `check:"required" defines:"dialogue" doc:"What a goto or a block calls it."`
	Dialogue *jsondoc.Value `check:"required" as:"dialogue" doc:"A line, an entry or a list of those."`
}

// shelf holds entries by id, in the order of the files. A later one takes the place of an earlier.
type shelf[T any] struct {
	entries []shelved[T]
	numbers map[string]int
}

type shelved[T any] struct {
	file *T
	id   jsondoc.Name
	pack *pack.Pack
}

func (s *shelf[T]) add(list []*jsondoc.Value, noun string, p *pack.Pack, id func(*T) jsondoc.Name, log *diag.Log) {
	for _, v := range list {
		file, named := new(T), *v
		named.Key = "a " + noun
		jsondoc.Decode(&named, file, log, diag.Error)
		e := shelved[T]{file, id(file), p}
		key := strings.ToLower(e.id.Text)
		if i, twice := s.numbers[key]; twice {
			pack.ReportClash(log, noun, s.entries[i].id, e.id, s.entries[i].pack == p)
			s.entries[i] = e
		} else if e.id.Span.File != nil {
			if s.numbers == nil {
				s.numbers = map[string]int{}
			}
			s.numbers[key], s.entries = len(s.entries), append(s.entries, e)
		}
	}
}

type reader struct {
	Sources
	book *Book
	log  *diag.Log

	shared    map[string]int // the entry of each dialogue that has an id, in lower case
	sharedIDs []string
	leaps     []leap // to those
	written   map[Var]bool
	tested    []mention // flags and facts
}

type mention struct {
	Var
	diag.Span
}

// Read reads every quest and dialogue, and reports the faults that show without playing them.
func Read(from Sources, log *diag.Log) *Book {
	b := &Book{Ops: []Op{{Do: End}}, Typewriter: usualTypewriter, Words: Words{Accept: "Accept", Decline: "Not now", Chat: "Something else", Goodbye: "Goodbye"},
		FromHost: map[string]bool{}, quests: map[string]*Quest{}, speakers: map[string]*Speaker{}, variables: map[Variable]Var{}}
	r := &reader{Sources: from, book: b, log: log, shared: map[string]int{}, written: map[Var]bool{}}
	if !slices.ContainsFunc(from.Packs, func(p *pack.Pack) bool { return len(p.List(Folder)) > 0 }) {
		return b
	}
	r.book.Schedules = from.Schedules()
	if b.Weathers = slices.Clone(r.book.Schedules.Calendar.Weathers); b.Weathers != nil {
		b.OnlyThoseWeathers = true
	}
	before := log.Raised()
	r.readAll()
	if b.Broken = log.Raised() > before; !b.Broken {
		r.finishScenes()
		r.doubtFlags()
		b.Broken = log.Raised() > before
	}
	return b
}

func (r *reader) readAll() {
	var quests shelf[questFile]
	var speakers shelf[speakerFile]
	var dialogues shelf[dialogueFile]
	var hostFlags []jsondoc.Name
	lost := false
	for _, p := range r.Packs {
		for _, e := range p.List(Folder) {
			if strings.HasPrefix(e.ID, "!") {
				continue
			}
			if !p.Base {
				r.book.Files++
			}
			var f bookFile
			if root := e.Read(r.log); root == nil || !jsondoc.Decode(root, &f, r.log, diag.Error) {
				lost = true
			}
			r.readSettings(&f)
			hostFlags = append(hostFlags, f.FromHost.Flags...)
			quests.add(f.Quests, "quest", p, func(f *questFile) jsondoc.Name { return f.Id }, r.log)
			speakers.add(f.Speakers, "speaker", p, func(f *speakerFile) jsondoc.Name { return f.Npc }, r.log)
			dialogues.add(f.Dialogues, "dialogue", p, func(f *dialogueFile) jsondoc.Name { return f.Id }, r.log)
		}
	}
	if len(quests.entries) > MaxQuests {
		r.log.Error(diag.Limit, quests.entries[MaxQuests].id.Span, "the packs have at most %d quests", MaxQuests)
		return
	} else if lost { // all that it defines would seem to be missing
		return
	}
	for _, e := range speakers.entries {
		sp := r.speaker(e.id)
		sp.Name = cmp.Or(e.file.Name, sp.Name)
	}
	for _, e := range quests.entries {
		r.declareQuest(e.file).Own = !e.pack.Base
	}
	for _, e := range dialogues.entries {
		r.shared[strings.ToLower(e.id.Text)], r.sharedIDs = r.compile(e.file.Dialogue, &Scene{}), append(r.sharedIDs, e.id.Text)
	}
	for i, e := range quests.entries {
		r.readQuest(e.file, r.book.Quests[i])
	}
	for _, e := range speakers.entries {
		if sp := r.speaker(e.id); e.file.Greeting != nil {
			sp.Greeting = r.scene(&Scene{Kind: GreetingScene, Speaker: sp, Span: e.id.Span}, e.file.Greeting)
		}
	}
	r.addWorkTalk()
	r.addHostFlags(hostFlags)
	r.land()
}

func (r *reader) readSettings(f *bookFile) {
	if f.Typewriter != nil {
		jsondoc.Decode(f.Typewriter, &r.book.Typewriter, r.log, diag.Error)
	}
	if f.Words != nil {
		jsondoc.Decode(f.Words, &r.book.Words, r.log, diag.Error)
	}
	if f.Start != nil {
		at, _ := r.place(f.Start)
		r.book.Start = &at
	}
	for _, name := range slices.Concat(f.FromHost.Items, f.FromHost.Spawns) {
		r.book.FromHost[strings.ToLower(name.Text)] = true
	}
}

// place reads a LocationId or [x, y, z].
func (r *reader) place(v *jsondoc.Value) (at geom.Vec3, location string) {
	if v.Kind == jsondoc.String {
		if l := r.book.Schedules.Location(v.Str); l != nil {
			return l.At, l.ID
		}
		r.log.Error(diag.MissingReference, v.Span, "there is no location %q", v.Str).Suggest(v.Str, r.book.Schedules.LocationIDs())
		return at, v.Str
	}
	var xyz [3]float64
	if jsondoc.Decode(v, &xyz, r.log, diag.Error) {
		if at = (geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}); !at.Valid() {
			r.log.Error(diag.Limit, v.Span, "a place must be within %d blocks of the origin", geom.MaxCoordinate)
		}
	}
	return at, ""
}

// speaker returns the one with an NpcId, and makes it when it is first named.
func (r *reader) speaker(id jsondoc.Name) *Speaker {
	if sp := r.book.Speaker(id.Text); sp != nil {
		return sp
	}
	sp := &Speaker{NpcID: id.Text, Name: prose.Title(lastPart(id.Text)), Span: id.Span}
	if known := r.book.Schedules.OfNpc(id.Text); known != nil {
		sp.NpcID = known[0].NpcID
	} else if id.Span.File != nil {
		d := r.log.Error(diag.MissingReference, id.Span, "no schedule has the NpcId %q", id.Text).Suggest(id.Text, r.book.Schedules.NpcIDs())
		if i := slices.IndexFunc(r.book.Schedules.Schedules, func(s *schedule.Schedule) bool {
			return strings.EqualFold(s.ID, id.Text) || strings.EqualFold(lastPart(s.NpcID), id.Text)
		}); i >= 0 {
			d.Help("did you mean %q?", r.book.Schedules.Schedules[i].NpcID)
		}
		return sp
	}
	r.book.Speakers, r.book.speakers[strings.ToLower(id.Text)] = append(r.book.Speakers, sp), sp
	return sp
}

func lastPart(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }

// addWorkTalk gives each NPC the dialogues that its schedule's blocks name.
func (r *reader) addWorkTalk() {
	for _, s := range r.book.Schedules.Schedules {
		if s.Broken {
			continue
		}
		for block := range s.EachBlock {
			key := strings.ToLower(block.Dialogue)
			entry, known := r.shared[key]
			if !known {
				continue // the key is the host's
			}
			sp := r.speaker(jsondoc.Name{Text: s.NpcID, Span: block.Source.Span("Dialogue")})
			if sp.AtWork == nil {
				sp.AtWork = map[string]*Scene{}
			}
			if sp.AtWork[key] == nil {
				sp.AtWork[key] = &Scene{Kind: GreetingScene, Speaker: sp, Entry: entry, Span: block.Source.Span("Dialogue")}
				r.book.Scenes = append(r.book.Scenes, sp.AtWork[key])
			}
		}
	}
}

func (r *reader) addHostFlags(names []jsondoc.Name) {
	for _, name := range names {
		for _, value := range [...]int32{1, 0} {
			r.book.Scenes = append(r.book.Scenes, &Scene{Kind: HostScene, Entry: r.emit(r.setter(FlagVar, name, value), Op{Do: End}), Span: name.Span})
		}
	}
}

func (r *reader) variable(kind VarKind, name jsondoc.Name) Var {
	v, known := r.book.Lookup(kind, name.Text)
	if known {
		return v
	}
	if v = Var(len(r.book.Variables)); v == MaxVariables {
		r.log.Error(diag.Limit, name.Span, "the packs have at most %d quests, flags, items and facts together", MaxVariables)
	}
	switch {
	case name.Text == "" && name.Span.File != nil:
		r.log.Error(diag.BadValue, name.Span, "a name must not be empty")
	case kind == ItemVar:
		r.Item(name)
	}
	r.book.Variables, r.book.variables[Variable{kind, strings.ToLower(name.Text)}] = append(r.book.Variables, Variable{kind, name.Text}), v
	return v
}

// doubtFlags finds a flag or a fact that is misspelt in one place.
func (r *reader) doubtFlags() {
	set := map[VarKind][]string{}
	for v, variable := range r.book.Variables {
		if r.written[Var(v)] {
			set[variable.Kind] = append(set[variable.Kind], variable.Name)
		}
	}
	for _, m := range r.tested {
		switch v := r.book.Variables[m.Var]; {
		case r.written[m.Var]:
		case v.Kind == FlagVar:
			r.log.Warn(diag.MissingReference, m.Span, "nothing sets the flag %q", v.Name).Help(`if the game does, list it under "fromHost": {"flags": […]}`).Suggest(v.Name, set[FlagVar])
		case diag.Closest(v.Name, set[FactVar]) != "": // any other is the game's
			r.log.Warn(diag.MissingReference, m.Span, "no reward sets the fact %q", v.Name).Suggest(v.Name, set[FactVar])
		}
		r.written[m.Var] = true // one warning is enough
	}
}

var idPattern = regexp.MustCompile(`^[\p{L}\p{N}_-]+$`)

func (r *reader) checkID(id jsondoc.Name, noun string) {
	if id.Span.File != nil && !idPattern.MatchString(id.Text) {
		r.log.Error(diag.BadID, id.Span, "the id of a %s is letters, digits, _ and -", noun)
	}
}
