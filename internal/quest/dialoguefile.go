package quest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
)

// The limits of a dialogue.
const (
	MaxChoices = 64
	MaxText    = 4000 // bytes of a line or a choice
)

// endLabel is where any dialogue can go to.
const endLabel = "end"

// entryFile is one entry of a dialogue, unless that is only a line's text.
type entryFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Say       jsondoc.Name             `doc:"A line. {player} in it is the player's name."`
	By        jsondoc.Name             `refers:"npc" doc:"Who says it: player, or another's NpcId."`
	Gesture   jsondoc.Name             `as:"gesture" doc:"What the speaker does meanwhile."`
	CharsPerS float64                  `check:"min=1,max=10000" doc:"How fast this line appears."`
	Choices   []*jsondoc.Value         `as:"choice" doc:"A menu."`
	If        *jsondoc.Value           `as:"quest condition" doc:"The entry is passed over unless this holds."`
	Then      *jsondoc.Value           `as:"dialogue" doc:"Groups entries, for an if."`
	Else      *jsondoc.Value           `as:"dialogue" doc:"What is said when the if does not hold."`
	Label     jsondoc.Name             `defines:"label" doc:"Names this point, for a goto."`
	Goto      jsondoc.Name             `refers:"label,dialogue" doc:"A label of this dialogue, end, or one of the dialogues, from which it does not come back."`
	Set       names                    `defines:"flag" doc:"Flags that the player gets."`
	Clear     names                    `refers:"flag" doc:"Flags that the player loses."`
	Give      jsondoc.OneOrMore[stack] `doc:"Items that the player gets."`
	Take      jsondoc.OneOrMore[stack] `doc:"Items that the player loses, as many as there are."`
	Accept    *jsondoc.Value           `refers:"quest" as:"own quest" doc:"Begins a quest: true in its offer, or its id."`
	Advance   *jsondoc.Value           `refers:"quest" as:"own quest" doc:"Completes a talk step: true in that step, or quest, or quest.step."`
}

type choiceFile struct {
	jsondoc.CamelCase
	Text jsondoc.Name   `check:"required" doc:"What the player says."`
	If   *jsondoc.Value `as:"quest condition" doc:"The choice is shown only if this holds."`
	Then *jsondoc.Value `as:"dialogue" doc:"What follows."`
	Goto jsondoc.Name   `refers:"label,dialogue" doc:"Where it goes after that: a label, end, or one of the dialogues. Default: on behind the menu."`
}

// leap is a jump whose label has yet to be found.
type leap struct {
	at     int
	to     jsondoc.Name
	labels []string // of its own dialogue
}

// compiler turns one dialogue into ops.
type compiler struct {
	*reader
	of     *Scene
	labels map[string]int
	named  []string
	jumps  []leap
}

// emit returns where the first of some ops lies.
func (r *reader) emit(ops ...Op) int {
	at := len(r.book.Ops)
	if r.book.Ops = append(r.book.Ops, ops...); at <= MaxOps && len(r.book.Ops) > MaxOps {
		r.log.Error(diag.Limit, ops[0].Span, "the packs' dialogues have at most %d entries", MaxOps)
	}
	return at
}

func (r *reader) setter(kind VarKind, name jsondoc.Name, value int32) Op {
	v := r.variable(kind, name)
	r.written[v] = r.written[v] || value != 0
	return Op{Do: Set, Var: v, Amount: value, Span: name.Span}
}

func (r *reader) adder(s stack, sign int32) Op {
	return Op{Do: Add, Var: r.variable(ItemVar, s.item), Amount: sign * s.count, Span: s.item.Span}
}

// scene adds one that has a speaker.
func (r *reader) scene(s *Scene, dialogue *jsondoc.Value) *Scene {
	s.Entry, r.book.Scenes = r.compile(dialogue, s), append(r.book.Scenes, s)
	if s.Quest != nil {
		s.Speaker.Topics = append(s.Speaker.Topics, s)
	}
	return s
}

func (r *reader) compile(dialogue *jsondoc.Value, of *Scene) (entry int) {
	c := &compiler{reader: r, of: of, labels: map[string]int{}}
	entry = len(r.book.Ops)
	c.entries(dialogue)
	c.labels[endLabel] = r.emit(Op{Do: End})
	for _, jump := range c.jumps {
		if to, own := c.labels[strings.ToLower(jump.to.Text)]; own {
			r.book.Ops[jump.at].To = to
		} else {
			jump.labels = c.named
			r.leaps = append(r.leaps, jump)
		}
	}
	return entry
}

// land ends the jumps to shared dialogues.
func (r *reader) land() {
	for _, jump := range r.leaps {
		to, found := r.shared[strings.ToLower(jump.to.Text)]
		if r.book.Ops[jump.at].To = to; !found {
			r.log.Error(diag.MissingReference, jump.to.Span, "there is no label or dialogue %q", jump.to.Text).
				Suggest(jump.to.Text, slices.Concat(jump.labels, r.sharedIDs, []string{endLabel}))
		}
	}
}

func (c *compiler) here() int { return len(c.book.Ops) }

func (c *compiler) entries(v *jsondoc.Value) {
	switch {
	case v == nil:
	case v.Kind == jsondoc.String:
		c.emit(Op{Do: Say, Line: &Line{Text: c.text(jsondoc.Name{Text: v.Str, Span: v.Span})}, Span: v.Span})
	case v.Kind == jsondoc.Array:
		for i := range v.Items {
			c.entries(&v.Items[i])
		}
	case v.Kind == jsondoc.Object:
		f, named := entryFile{}, *v
		if named.Key = "an entry of a dialogue"; jsondoc.Decode(&named, &f, c.log, diag.Error) {
			c.entry(&f)
		}
	default:
		c.log.Error(diag.WrongType, v.Span, "a dialogue is a line, an object or a list of those, not %s", v.Describe())
	}
}

func (c *compiler) text(t jsondoc.Name) string {
	if strings.TrimSpace(t.Text) == "" {
		c.log.Error(diag.BadValue, t.Span, "a line or a choice must not be empty")
	} else if len(t.Text) > MaxText {
		c.log.Error(diag.Limit, t.Span, "a line or a choice has at most %d bytes", MaxText)
	}
	return t.Text
}

func (c *compiler) entry(f *entryFile) {
	does := c.oneOf(f.Source, "an entry of a dialogue", "say", "choices", "then", "label", "goto", "set", "clear", "give", "take", "accept", "advance")
	c.onlyWith(f.Source, does, "by: say", "gesture: say", "charsPerS: say")
	if f.If == nil {
		if c.act(does, f); f.Else != nil {
			c.log.Error(diag.MissingAttribute, f.Else.Span, `"else" needs "if"`)
		}
		return
	}
	fork := c.emit(Op{Do: Unless, If: c.condition(f.If), Span: f.If.Span})
	c.act(does, f)
	if c.book.Ops[fork].To = c.here(); f.Else != nil {
		over := c.emit(Op{Do: Jump, Span: f.Else.Span})
		c.book.Ops[fork].To = c.here()
		c.entries(f.Else)
		c.book.Ops[over].To = c.here()
	}
}

func (c *compiler) act(does string, f *entryFile) {
	switch does {
	case "say":
		c.emit(Op{Do: Say, Line: c.line(f), Span: f.Say.Span})
	case "choices":
		c.menu(f)
	case "then":
		c.entries(f.Then)
	case "label":
		key := strings.ToLower(f.Label.Text)
		if _, twice := c.labels[key]; twice || key == endLabel {
			c.log.Error(diag.DuplicateID, f.Label.Span, "this dialogue has the label %q already", f.Label.Text)
		}
		c.labels[key], c.named = c.here(), append(c.named, f.Label.Text)
	case "goto":
		c.jump(f.Goto)
	case "accept":
		c.accept(f.Accept)
	case "advance":
		c.advance(f.Advance)
	}
	for _, name := range f.Set {
		c.emit(c.setter(FlagVar, name, 1))
	}
	for _, name := range f.Clear {
		c.emit(c.setter(FlagVar, name, 0))
	}
	for _, s := range f.Give {
		c.emit(c.adder(s, 1))
	}
	for _, s := range f.Take {
		c.emit(c.adder(s, -1))
	}
}

func (c *compiler) jump(to jsondoc.Name) {
	c.jumps = append(c.jumps, leap{at: c.emit(Op{Do: Jump, Span: to.Span}), to: to})
}

func (c *compiler) line(f *entryFile) *Line {
	line := &Line{Text: c.text(f.Say), Gesture: f.Gesture.Text, Speed: f.CharsPerS}
	if strings.EqualFold(f.By.Text, Player) {
		line.By = Player
	} else if f.Has("by") {
		line.By = c.speaker(f.By).Name
	}
	if i := prose.Index(c.Gestures, line.Gesture); i >= 0 {
		line.Gesture = c.Gestures[i]
	} else if f.Has("gesture") {
		c.log.Warn(diag.MissingAsset, f.Gesture.Span, "townsfolk have no gesture %q", line.Gesture).
			Help("they have %s", strings.Join(c.Gestures, ", ")).Suggest(line.Gesture, c.Gestures)
	}
	return line
}

// menu lays each choice's entries after the menu. They all go on behind the last.
func (c *compiler) menu(f *entryFile) {
	at := c.emit(Op{Do: Ask, Span: f.Span("choices")})
	if len(f.Choices) == 0 || len(f.Choices) > MaxChoices {
		c.log.Error(diag.BadValue, f.Span("choices"), "a menu has 1 to %d choices", MaxChoices)
		return
	}
	var choices []Choice
	var ends []int
	for _, v := range f.Choices {
		file, named := choiceFile{Text: jsondoc.Name{Text: v.Str, Span: v.Span}}, *v
		if named.Key = "a choice"; v.Kind != jsondoc.String && !jsondoc.Decode(&named, &file, c.log, diag.Error) {
			continue
		}
		choices = append(choices, Choice{Text: c.text(file.Text), If: c.condition(file.If), To: c.here(), Span: file.Text.Span})
		if c.entries(file.Then); strings.EqualFold(file.Goto.Text, endLabel) {
			c.emit(Op{Do: End, Abrupt: true, Span: file.Goto.Span})
		} else if file.Goto.Span.File != nil {
			c.jump(file.Goto)
		} else {
			ends = append(ends, c.emit(Op{Do: Jump, Span: v.Span}))
		}
	}
	for _, end := range ends {
		c.book.Ops[end].To = c.here()
	}
	c.book.Ops[at].Choices = choices
}

// subject returns the id that accept or advance names. True means the scene's own, and gives "".
func (c *compiler) subject(v *jsondoc.Value, own SceneKind, where string) (id jsondoc.Name, ok bool) {
	switch {
	case v.Kind == jsondoc.String && v.Str != "":
		return jsondoc.Name{Text: v.Str, Span: v.Span}, true
	case v.Kind != jsondoc.Bool || !v.Bool:
		c.log.Error(diag.WrongType, v.Span, "%s is true, or the id of a quest", v.Key)
	case c.of.Quest == nil || c.of.Kind != own:
		c.log.Error(diag.BadValue, v.Span, "%s can be true only in %s", v.Key, where).Help("give the id of the quest")
	default:
		return id, true
	}
	return id, false
}

func (c *compiler) accept(v *jsondoc.Value) {
	if id, ok := c.subject(v, OfferScene, "a quest's offer"); ok {
		c.emit(Op{Do: Accept, Quest: cmp.Or(c.quest(id), c.of.Quest), Span: v.Span})
	}
}

func (c *compiler) advance(v *jsondoc.Value) {
	id, ok := c.subject(v, StepScene, "the dialogue of a step")
	step := c.of.Step
	switch {
	case !ok:
		return
	case strings.Contains(id.Text, "."):
		step = c.step(id)
	case id.Text != "":
		c.emit(Op{Do: Advance, Quest: c.quest(id), Span: v.Span})
		return
	}
	if step != nil {
		if c.emit(Op{Do: Advance, Quest: step.Quest, Amount: step.Stage, Span: v.Span}); step.Task != Talk {
			c.log.Error(diag.BadValue, v.Span, "dialogue can advance only a talk step, and %s is to %s", step, step.Task)
		}
	}
}
