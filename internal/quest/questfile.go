package quest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
)

// usualRadius is how near a place counts as reaching it.
const usualRadius = 3

type names = jsondoc.OneOrMore[jsondoc.Name]

type questFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Id       jsondoc.Name   `check:"required" defines:"quest" doc:"Letters, digits, _ and -."`
	Title    string         `doc:"For the quest log. Default: from the id."`
	Kind     jsondoc.Name   `as:"quest kind" doc:"A main quest has gold markers, and a side quest jade ones. Default: side."`
	Giver    jsondoc.Name   `check:"required" refers:"npc" doc:"The NpcId of whoever offers it."`
	Requires names          `refers:"quest" doc:"The quests that must be done first."`
	If       *jsondoc.Value `as:"quest condition" doc:"What else must hold for it to be on offer, of quests and flags."`
	Offer    *jsondoc.Value `check:"required" as:"dialogue" doc:"The giver's dialogue. If nothing in it accepts the quest, it ends with a menu that does."`
	Steps    []stepFile     `check:"required" doc:"They are taken in order."`
	Rewards  struct {
		jsondoc.CamelCase
		Xp    float64                  `check:"min=0,max=1e15" doc:"An event for the game."`
		Items jsondoc.OneOrMore[stack] `doc:"What the player gets."`
		Flags names                    `defines:"flag" doc:"The player's flags that are set."`
		Facts names                    `doc:"The world's facts that are set, which schedules can test."`
	} `doc:"What the last step brings."`
}

type stepFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Id       jsondoc.Name   `doc:"Saves keep it. Default: like kill_orchard_boar."`
	Text     string         `doc:"For the quest log."`
	Talk     jsondoc.Name   `refers:"npc" doc:"The NpcId to talk to."`
	Kill     jsondoc.Name   `refers:"monster,role" doc:"The monster or the role to kill."`
	Collect  jsondoc.Name   `refers:"item" doc:"The item to carry."`
	Reach    *jsondoc.Value `as:"place" doc:"The location or the place to go to."`
	Count    int            `check:"min=1,max=1000000" doc:"How many to kill or collect. Default: 1."`
	Keep     bool           `doc:"What was collected is not taken."`
	Radius   float64        `check:"min=0.5,max=10000" doc:"How many blocks from the place count as there. Default: 3."`
	Dialogue *jsondoc.Value `as:"dialogue" doc:"What is said in a talk step."`
	Reminder *jsondoc.Value `as:"dialogue" doc:"What the giver says meanwhile."`
}

// stack is an item's id, or an object with a count too.
type stack struct {
	item  jsondoc.Name
	count int32
}

type stackFile struct {
	jsondoc.CamelCase
	Item  jsondoc.Name `check:"required" refers:"item" doc:"Its id."`
	Count int          `check:"min=1,max=1000000" doc:"How many. Default: 1."`
}

// DecodeJSON implements [jsondoc.Decoder].
func (s *stack) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	f := stackFile{Item: jsondoc.Name{Text: v.Str, Span: v.Span}, Count: 1}
	if v.Kind != jsondoc.String {
		jsondoc.Decode(v, &f, log, diag.Error)
	}
	*s = stack{f.Item, int32(f.Count)}
}

// oneOf returns which of some keys an object has, and reports if that is not exactly one.
func (r *reader) oneOf(in jsondoc.Source, noun string, keys ...string) string {
	given := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !in.Has(key) })
	switch {
	case len(given) == 1:
		return given[0]
	case len(given) > 1:
		r.log.Error(diag.BrokenRule, in.Span(given[1]), "%s does one thing, and this has both %q and %q", noun, given[0], given[1]).Help("make it two, in the order that they are to happen")
	case in.Span("").File != nil:
		r.log.Error(diag.MissingAttribute, in.Span(""), "%s needs %s", noun, diag.Either(keys))
	}
	return ""
}

// onlyWith reports the keys that mean nothing beside the one that says what an object does. Each is listed with those that take it.
func (r *reader) onlyWith(in jsondoc.Source, does string, takers ...string) {
	for _, entry := range takers {
		key, with, _ := strings.Cut(entry, ": ")
		if does != "" && in.Has(key) && !slices.Contains(strings.Fields(with), does) {
			r.log.Error(diag.IgnoredKey, in.Span(key), "%q goes with %s, and not with %s", key, diag.Either(strings.Fields(with)), does)
		}
	}
}

// declareQuest makes a quest and its steps, so that any dialogue can name them.
func (r *reader) declareQuest(f *questFile) *Quest {
	r.checkID(f.Id, "quest")
	q := &Quest{ID: f.Id.Text, Title: cmp.Or(f.Title, prose.Title(f.Id.Text)), Main: strings.EqualFold(f.Kind.Text, "main"), Giver: r.speaker(f.Giver),
		XP: f.Rewards.Xp, Var: r.variable(QuestVar, f.Id), Span: f.Id.Span}
	r.book.Quests, r.book.quests[strings.ToLower(q.ID)] = append(r.book.Quests, q), q
	if f.Has("kind") && !q.Main && !strings.EqualFold(f.Kind.Text, "side") {
		r.log.Error(diag.BadValue, f.Span("kind"), `kind is "main" or "side"`)
	}
	if f.Has("steps") && len(f.Steps) == 0 {
		r.log.Error(diag.BadValue, f.Span("steps"), "a quest has at least one step")
	} else if len(f.Steps) > MaxSteps {
		r.log.Error(diag.Limit, f.Span("steps"), "a quest has at most %d steps", MaxSteps)
		f.Steps = nil
	}
	for i := range f.Steps {
		step := r.readStep(&f.Steps[i])
		step.Quest, step.Stage = q, int32(i+1)
		for base, n := step.ID, 2; !f.Steps[i].Has("id") && q.Step(step.ID) != nil; n++ {
			step.ID = fmt.Sprintf("%s_%d", base, n)
		}
		if other := q.Step(step.ID); other != nil {
			r.log.Error(diag.DuplicateID, f.Steps[i].Id.Span, "%s has the step %s twice", q.ID, step.ID).Note(other.Span, "here is the other")
		}
		q.Steps = append(q.Steps, step)
	}
	return q
}

func (r *reader) readStep(f *stepFile) *Step {
	task := r.oneOf(f.Source, "a step", "talk", "kill", "collect", "reach")
	r.onlyWith(f.Source, task, "count: kill collect", "keep: collect", "radius: reach", "dialogue: talk")
	r.checkID(f.Id, "step")
	step := &Step{Task: Task(task), Target: cmp.Or(f.Talk, f.Kill, f.Collect), Count: int32(max(f.Count, 1)), Keeps: f.Keep, Span: f.Span(task), Scene: &Scene{Kind: TaskScene}}
	switch step.Task {
	case Talk:
		sp := r.speaker(f.Talk)
		step.Text, step.Target.Text, step.Scene = "Talk to "+sp.Name, sp.NpcID, &Scene{Kind: StepScene, Speaker: sp}
		if !f.Has("dialogue") {
			r.log.Error(diag.MissingAttribute, step.Span, `a talk step needs "dialogue"`)
		}
	case Kill:
		if f.Kill.Span.File != nil {
			step.Target.Text = cmp.Or(r.Foe(f.Kill), f.Kill.Text)
		}
		step.Text = "Defeat " + prose.Title(step.Target.Text)
	case Collect:
		step.Text, step.Item = "Collect "+prose.Title(step.Target.Text), r.variable(ItemVar, f.Collect)
	case Reach:
		step.Radius, step.Target.Span = cmp.Or(f.Radius, usualRadius), f.Reach.Span
		step.At, step.Target.Text = r.place(f.Reach)
		step.Text = "Go to " + cmp.Or(prose.Title(lastPart(step.Target.Text)), "the marked place")
	}
	step.ID = cmp.Or(f.Id.Text, strings.ToLower(strings.TrimSuffix(task+"_"+lastPart(step.Target.Text), "_")))
	step.Text = cmp.Or(f.Text, step.Text)
	return step
}

func (r *reader) quest(id jsondoc.Name) *Quest {
	q := r.book.Quest(id.Text)
	if q == nil && id.Span.File != nil {
		r.log.Error(diag.MissingReference, id.Span, "there is no quest %q", id.Text).Suggest(id.Text, r.book.QuestIDs())
	}
	return q
}

// step finds one that is named as quest.step.
func (r *reader) step(id jsondoc.Name) *Step {
	questID, stepID, whole := strings.Cut(id.Text, ".")
	if !whole {
		r.log.Error(diag.BadValue, id.Span, "a step is named as quest.step")
		return nil
	}
	q := r.quest(jsondoc.Name{Text: questID, Span: id.Span})
	if q == nil {
		return nil
	}
	step := q.Step(stepID)
	if step == nil {
		r.log.Error(diag.MissingReference, id.Span, "%s has no step %q", q.ID, stepID).Help("it has %s", strings.Join(q.StepIDs(), ", "))
	}
	return step
}

func (r *reader) readQuest(f *questFile, q *Quest) {
	open := Condition{Parts: []Condition{between(q.Var, 0, 0)}}
	for _, id := range f.Requires {
		if other := r.quest(id); other != nil {
			q.Requires, open.Parts = append(q.Requires, other), append(open.Parts, atLeast(other.Var, other.Done()))
		}
	}
	q.If = r.condition(f.If)
	if slices.ContainsFunc(q.If.Tests(nil), func(t Test) bool { return r.book.Variables[t.Var].Kind > FlagVar }) {
		r.log.Error(diag.BadValue, f.If.Span, "whether a quest is on offer follows from quests and flags alone, so that its marker does too").
			Help("test items, facts, the weather and the hour in the offer")
	}
	open.Parts = append(open.Parts, q.If)
	q.Offer = r.scene(&Scene{Kind: OfferScene, Speaker: q.Giver, Quest: q, Open: open, Span: f.Span("offer")}, f.Offer)
	for i, step := range q.Steps {
		file, s := &f.Steps[i], step.Scene
		s.Quest, s.Step, s.Open, s.Span = q, step, between(q.Var, step.Stage, step.Stage), step.Span
		if step.Task == Talk {
			r.scene(s, file.Dialogue)
		} else {
			r.task(s)
		}
		if file.Reminder != nil && s.Speaker == q.Giver {
			r.log.Warn(diag.IgnoredKey, file.Reminder.Span, "this reminder is never said: the step is to talk to the giver")
		} else if file.Reminder != nil {
			r.scene(&Scene{Kind: ReminderScene, Speaker: q.Giver, Quest: q, Step: step, Open: s.Open, Span: file.Reminder.Span}, file.Reminder)
		}
	}
	for _, s := range f.Rewards.Items {
		q.Rewards = append(q.Rewards, r.adder(s, 1))
	}
	for _, name := range f.Rewards.Flags {
		q.Rewards = append(q.Rewards, r.setter(FlagVar, name, 1))
	}
	for _, name := range f.Rewards.Facts {
		q.Rewards = append(q.Rewards, r.setter(FactVar, name, 1))
	}
}

// task compiles what happens when the world finds a step complete.
func (r *reader) task(s *Scene) {
	var ops []Op
	if step := s.Step; step.Task == Collect {
		if ops = append(ops, Op{Do: Unless, If: atLeast(step.Item, step.Count), Span: s.Span}); !step.Keeps {
			ops = append(ops, Op{Do: Add, Var: step.Item, Amount: -step.Count, Span: s.Span})
		}
	}
	s.Entry = r.emit(append(ops, Op{Do: Advance, Quest: s.Quest, Amount: s.Step.Stage, Span: s.Span}, Op{Do: End})...)
	r.book.Scenes = append(r.book.Scenes, s)
}
