package chronicle

import (
	"strings"

	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// Sort is a family of events, which are drawn alike and filtered together.
type Sort string

// The sorts. All but the last three have a mark in their lane.
const (
	Hit       Sort = "hit"
	Death     Sort = "death"
	Attack    Sort = "attack"
	Telegraph Sort = "telegraph"
	Log       Sort = "log"
	Quest     Sort = "quest" // and talk
	Fault     Sort = "fault"
	Reload    Sort = "reload"
	State     Sort = "state"
	Schedule  Sort = "schedule"
	Other     Sort = "other"
)

func (s Sort) marked() bool { return s != State && s != Schedule && s != Other }

const reloadEvent world.EventKind = "reload"

// telling is how a kind of event is told, after the name of whom it is about. What stands in [ ] is left out if its field is empty.
type telling struct {
	sort  Sort
	words string // none for one that is not worth telling
}

var tellings = map[world.EventKind]*telling{
	reloadEvent:             {Reload, "The packs are reloaded"},
	world.SpawnEvent:        {Other, "enters the world[ as {text}]"},
	world.DespawnEvent:      {Other, "is removed"},
	world.StateEvent:        {State, "goes[ from {from}] to {to}"},
	world.LogEvent:          {Log, "logs “{text}”"},
	world.AttackEvent:       {Attack, "attacks[ {other}][ with {text}]"},
	world.DamageEvent:       {Hit, "is hit[ by {other}][ with {text}] for {amount}, and has {health} left"},
	world.StrikeEvent:       {Hit, "is struck[ by {other}][ with {text}] for {amount}"},
	world.DeathEvent:        {Death, "dies[, killed by {other}]"},
	world.JoinEvent:         {Other, "joins the flock[ of {other}]"},
	world.LeaveEvent:        {Other, "leaves its flock"},
	world.DropEvent:         {Other, "drops {amount} {text}"},
	world.PickUpEvent:       {Other, "picks up {amount} {text}"},
	world.InventoryEvent:    {Other, "has its {text} changed by {amount}[, through {other}]"},
	world.InteractEvent:     {Other, "is used[ by {other}][ ({text})]"},
	world.RefuseEvent:       {Other, "refuses[ {other}]: {text}"},
	world.PromptEvent:       {Other, "invites[ {other}] to interact[: {text}]"},
	world.UnpromptEvent:     {},
	world.RoleEvent:         {State, "changes its role[ from {from}] to {to}"},
	world.EffectEvent:       {Other, "comes under {text}[, through {other}]"},
	world.EffectEndEvent:    {Other, "is no longer under {text}"},
	world.ShootEvent:        {Attack, "shoots[ at {other}]"},
	world.BuildEvent:        {Other, "puts down a block of {text}"},
	world.DoorEvent:         {},
	world.TelegraphEvent:    {Telegraph, "marks the ground for {text}"},
	world.TelegraphEndEvent: {Telegraph, "ends the telegraph of {text}: {to}"},
	world.AppearEvent:       {Schedule, "is simulated again"},
	world.VanishEvent:       {Schedule, "becomes distant"},
	world.FaultEvent:        {Fault, "fails: {text}"},
	role.ActionEvent:        {Other, "asks the game for {text}[, at {other}]"},
	town.BlockEvent:         {Schedule, "is due for {text}[ at {to}]"},
	town.DepartEvent:        {Schedule, "sets off[ for {to}]"},
	town.ArriveEvent:        {Schedule, "arrives[ at {to}]"},
	town.StuckEvent:         {Fault, "finds no way[ to {to}]"},
	town.ActivityEvent:      {Schedule, "begins {from}[ at {to}]"},
	town.InterruptEvent:     {Schedule, "leaves {text} for {from}"},
	town.ResumeEvent:        {Schedule, "goes back to {text} after {from}"},
	town.SuppressEvent:      {Schedule, "is left alone by its schedule"},
	town.UnsuppressEvent:    {Schedule, "follows its schedule again"},
	brain.TargetEvent:       {Other, "turns on[ {other}]"},
	brain.LeashEvent:        {State, "gives up: {text}"},
	brain.ResetEvent:        {State, "resets[: {text}]"},
	brain.EvadeEvent:        {Hit, "evades a hit[ by {other}]: {text}"},
	brain.CastEvent:         {Attack, "casts {text}[ at {other}]"},
	brain.CastEndEvent:      {Other, "ends {text}: {to}"},
	brain.ReactionEvent:     {Other, "reacts: {text}"},
	brain.PhaseEvent:        {State, "enters the phase {to}"},
	brain.BreakEvent:        {State, "is broken for {amount} s"},
	brain.XPEvent:           {Other, "earns {amount} XP[ for {other}]"},
	journal.TalkEvent:       {Quest, "is spoken to[ by {other}]"},
	journal.SayEvent:        {Quest, "says[ to {other}][, as {from}]: “{text}”"},
	journal.RevealEvent:     {},
	journal.MenuEvent:       {Other, "has[ {other}] choose"},
	journal.ChooseEvent:     {Quest, "is answered[ by {other}]: “{text}”"},
	journal.TalkEndEvent:    {Other, "stops talking[ to {other}]: {text}"},
	journal.StartEvent:      {Quest, "accepts the quest {text}[ from {other}]"},
	journal.StepEvent:       {Quest, "comes to the step {from} of {text}[: {to}]"},
	journal.ProgressEvent:   {Quest, "has {amount} of {health} for {text}"},
	journal.EndEvent:        {Quest, "finishes the quest {text}, for {amount} XP"},
	journal.MarkerEvent:     {},
}

// tellingOf copes with the kinds of a plug-in's mind too.
func tellingOf(kind world.EventKind) *telling {
	if t := tellings[kind]; t != nil {
		return t
	}
	return &telling{Other, "reports " + strings.NewReplacer("[", "", "{", "").Replace(string(kind)) + "[: {text}]"}
}

func (e *entry) field(name string) string {
	text := e.text
	switch name {
	case "other":
		return e.otherName
	case "amount":
		return prose.Round(e.amount, 1)
	case "health":
		return prose.Round(e.health, 1)
	case "from":
		text = e.from
	case "to":
		text = e.to
	}
	switch e.sort {
	case Schedule:
		return short(text)
	case State:
		return strings.TrimSuffix(text, ".Default")
	}
	return text
}

// String returns what happened, without whom it is about.
func (e *entry) String() string {
	var out []byte
	optional, empty := 0, false
	for words := e.words; words != ""; words = words[1:] {
		switch words[0] {
		case '[':
			optional, empty = len(out), false
		case ']':
			if empty {
				out = out[:optional]
			}
		case '{':
			end := strings.IndexByte(words, '}')
			value := e.field(words[1:end])
			out, words, empty = append(out, value...), words[end:], value == ""
		default:
			out = append(out, words[0])
		}
	}
	return string(out)
}
