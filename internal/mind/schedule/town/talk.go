package town

import (
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

// TalkInterruption is the id of the interruption that a conversation is. It lies over any other, and ends none.
const TalkInterruption = schedule.InterruptionPrefix + "talk"

// The reasons for which an NPC does not talk.
const (
	Asleep = "asleep"
	Busy   = "busy"
)

// Ear returns why an NPC would not talk now, or "", and the Dialogue key of what it is doing.
func Ear(w *world.World, id world.ID) (refusal, dialogue string, err error) {
	err = consult(w, id, func(p *person) {
		d := p.duty()
		if dialogue = d.Active.Block.Dialogue; d.pause != nil {
			dialogue = ""
		}
		switch step, _ := p.step(&d); {
		case p.Faulted || p.memory[roleEndsWord] != 0 || p.is(staged) || d.pause != nil && d.pause.Priority >= schedule.DefaultInterruptionPriority:
			refusal = Busy
		case step == string(schedule.Sleep) || d.due && d.block.Sleeps() && p.is(there):
			refusal = Asleep
		}
	})
	return refusal, dialogue, err
}

// Attend has an NPC leave off and turn to a player or, with nobody, take up what is due. It keeps its seat.
func Attend(w *world.World, id, player world.ID) error {
	return instruct(w, id, func(p *person) {
		was := p.partner()
		p.memory[partnerWord], p.memory[partnerWord+1] = player.Slot, player.Generation
		if (was == world.Nobody) == (player == world.Nobody) {
			return
		}
		d, kind := p.duty(), ResumeEvent
		if player != world.Nobody {
			kind = InterruptEvent
			p.stopSteps()
			p.set(departTold, false)
			p.Intent = world.Intent{Move: world.Stand}
		}
		p.tell(kind, d.Active.Block, d.Active.Location, world.Event{From: TalkInterruption, Amount: schedule.DefaultInterruptionPriority - 1})
	})
}

func (p *person) partner() world.ID {
	return world.ID{Slot: p.memory[partnerWord], Generation: p.memory[partnerWord+1]}
}

// attends reports whether the NPC is in a conversation, and has it face the player.
func (p *person) attends() bool {
	if p.partner() == world.Nobody {
		return false
	}
	if player := p.Find(p.partner()); player != nil {
		p.Intent.Face, p.Intent.Look, p.Intent.LookAt, p.Intent.LookRate = p.Pos.Toward(player.Pos).Unit(p.Heading), true, p.World().Eyes(player), 1
	}
	return true
}
