package schedule

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// Action is what a step does.
type Action string

// The actions.
const (
	Reserve   Action = "Reserve" // take a seat, if the location has a Capacity. It takes no time
	Work      Action = "Work"
	Sit       Action = "Sit"
	Sleep     Action = "Sleep"
	Socialise Action = "Socialise" // needs company
	Idle      Action = "Idle"
	Animate   Action = "Animate"
)

var actions = []string{string(Reserve), string(Work), string(Sit), string(Sleep), string(Socialise), string(Idle), string(Animate)}

// Step is one part of an activity.
type Step struct {
	Do        Action
	Animation string  // "" for the block's
	Minutes   float64 // 0: until the block ends. If the last step has some, the steps repeat
}

// Activity is what an NPC does at a place.
type Activity struct {
	Name, Type                               string
	ActivityTag, BehaviorTag, InteractionTag string
	Animations                               []string // one is picked for the day
	Steps                                    []Step
	Definition                               jsondoc.Source // in the Activities folder, if it is from there
}

// Reserves reports whether the activity takes a seat.
func (a *Activity) Reserves() bool { return len(a.Steps) > 0 && a.Steps[0].Do == Reserve }

func standard(name, interaction string, do ...Action) *Activity {
	a := &Activity{name, name, ActivityTagPrefix + name, BehaviorTagPrefix + name, InteractionPrefix + interaction, nil, nil, jsondoc.Source{}}
	for _, action := range do {
		a.Steps = append(a.Steps, Step{Do: action})
	}
	return a
}

var (
	idling             = standard("Idle", "None", Idle)
	socialising        = standard("Socialise", "Conversation", Reserve, Socialise)
	standardActivities = []*Activity{
		standard("Work", "Workstation", Reserve, Work), standard("Sit", "Seat", Reserve, Sit), standard("Eat", "Seat", Reserve, Sit),
		standard("Sleep", "Bed", Reserve, Sleep), socialising, idling, standard("Travel", "None", Idle), standard("Custom", "None", Reserve, Animate),
	}
)

// foldActivity gives every spelling of an activity or an action one key.
func foldActivity(name string) string {
	switch name = fold(name); name {
	case "socialize", "social":
		return "socialise"
	case "leisure", "rest":
		return "idle"
	case "customanimation":
		return "custom"
	}
	return name
}

// activityFile is the keys that say what is done, wherever they stand.
type activityFile struct {
	ActivityType   jsondoc.Name              `refers:"activity" as:"activity" doc:"The activity whose steps are run."`
	ActivityTag    jsondoc.Name              `doc:"For the host. It starts with Schedule.Activity."`
	BehaviorTag    jsondoc.Name              `doc:"For the host. It starts with Behavior.Schedule."`
	InteractionTag jsondoc.Name              `doc:"For the host. It starts with Interaction."`
	Animation      jsondoc.OneOrMore[string] `doc:"A name for the host, or a list from which the day's seed picks one."`
	Steps          []stepFile                `doc:"What is done there, in order."`
}

type stepFile struct {
	jsondoc.Source
	Do        jsondoc.Name `check:"required" as:"step" doc:"What the step does. Reserve takes a seat, and comes first."`
	Animation string       `doc:"A name for the host, in place of the block's."`
	Minutes   float64      `check:"min=0.01,max=1440" doc:"The game minutes that it lasts. Default: until the block ends."`
}

const maxSteps = 64

// readActivity returns what the keys give, and leaves the rest empty.
func (r *reader) readActivity(f *activityFile) Activity {
	checkID(f.ActivityTag, "ActivityTag", ActivityTagPrefix, r.log)
	checkID(f.BehaviorTag, "BehaviorTag", BehaviorTagPrefix, r.log)
	checkID(f.InteractionTag, "InteractionTag", InteractionPrefix, r.log)
	a := Activity{"", f.ActivityType.Text, f.ActivityTag.Text, f.BehaviorTag.Text, f.InteractionTag.Text, f.Animation, r.readSteps(f.Steps), jsondoc.Source{}}
	switch known := r.activities[foldActivity(a.Type)]; {
	case f.ActivityType.Span.File == nil:
	case a.Type == "":
		r.log.Error(diag.BadValue, f.ActivityType.Span, "ActivityType must not be empty")
	case known != nil && a.Steps == nil:
		if a.Steps = known.Steps; a.Animations == nil {
			a.Animations = known.Animations
		}
	case a.Steps == nil && (len(f.Steps) > 0 || r.lostActivities != nil): // that error is enough
		a.Steps = idling.Steps
	case a.Steps == nil:
		a.Steps = idling.Steps
		r.suggestActivity(r.log.Warn(diag.UnknownType, f.ActivityType.Span, "no activity is called %q, so the NPC only idles there", a.Type).
			Help("give Steps, define it under Activities, or use %s", r.activityChoices()), a.Type)
	}
	return a
}

func (r *reader) readSteps(files []stepFile) (steps []Step) {
	for i, f := range files {
		known := slices.IndexFunc(actions, func(a string) bool { return fold(a) == foldActivity(f.Do.Text) })
		switch last := i == len(files)-1; {
		case f.Do.Span.File == nil:
		case i == maxSteps:
			r.log.Error(diag.Limit, f.Do.Span, "an activity has at most %d steps", maxSteps)
			return steps
		case known < 0:
			r.log.Error(diag.BadValue, f.Do.Span, "a step cannot %q", f.Do.Text).Help("it can %s", diag.Either(actions)).Suggest(f.Do.Text, actions)
		case Action(actions[known]) == Reserve && (i > 0 || last || f.Keys() > 1):
			r.log.Error(diag.BadValue, f.Do.Span, "Reserve comes first, has no other keys, and needs a step after it")
		case Action(actions[known]) != Reserve && !last && r.lacks(f.Source, "Minutes"):
			r.log.Error(diag.MissingAttribute, f.Do.Span, `this step needs "Minutes", or the next is never reached`)
		default:
			steps = append(steps, Step{Action(actions[known]), f.Animation, f.Minutes})
		}
	}
	return steps
}

// overlay takes from another activity whatever that gives.
func (a *Activity) overlay(b *Activity) {
	if b.Type != "" {
		a.Name, a.Type, a.Animations = b.Name, b.Type, nil
	}
	a.ActivityTag, a.BehaviorTag = cmp.Or(b.ActivityTag, a.ActivityTag), cmp.Or(b.BehaviorTag, a.BehaviorTag)
	a.InteractionTag = cmp.Or(b.InteractionTag, a.InteractionTag)
	if b.Steps != nil {
		a.Steps = b.Steps
	}
	if len(b.Animations) > 0 {
		a.Animations = b.Animations
	}
}

type activitiesFile struct {
	Activities []struct {
		jsondoc.Source
		Name jsondoc.Name `check:"required" defines:"activity" doc:"What blocks call it."`
		activityFile
	} `check:"required" doc:"Activities that blocks can name, beside the built-in ones."`
}

// readActivities reads one file of the Activities folder.
func (r *reader) readActivities(entry pack.Entry) {
	var file activitiesFile
	before := r.log.Raised()
	root, lost := r.read(entry)
	if r.lostActivities = append(r.lostActivities, lost...); root == nil {
		return
	}
	r.file = r.decode(root, &file)
	var read []string
	for _, f := range file.Activities {
		if f.Name.Span.File == nil {
			continue
		}
		checkID(jsondoc.Name{Text: ActivityTagPrefix + f.Name.Text, Span: f.Name.Span}, "with this Name, the ActivityTag", ActivityTagPrefix, r.log)
		key, own := foldActivity(f.Name.Text), r.readActivity(&f.activityFile)
		a := standard(f.Name.Text, "None", Idle)
		if like := r.activities[foldActivity(own.Type)]; like != nil {
			a.InteractionTag = like.InteractionTag
		}
		a.overlay(&own)
		a.Name, a.Definition = f.Name.Text, f.Source
		r.claim("activity", f.Name, entry.Pack)
		if r.activities[key] == nil {
			r.activityNames = append(r.activityNames, a.Name)
		}
		r.activities[key], read = a, append(read, key)
	}
	for _, key := range read {
		if r.brokenActivities[key] = nil; r.log.Raised() > before {
			r.brokenActivities[key] = root.Span.File
		}
	}
	if !r.file.sound && len(read) < max(len(file.Activities), 1) {
		r.lostActivities = append(r.lostActivities, root.Span.File)
	}
}

// Sleeps reports whether the NPC sleeps through all of the activity.
func (a *Activity) Sleeps() bool {
	return !slices.ContainsFunc(a.Steps, func(s Step) bool { return s.Do != Reserve && s.Do != Sleep })
}
