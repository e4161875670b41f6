package role

import "github.com/throng/throng/internal/world"

// The sorts of named cells that the host can set.
const (
	FlagSort     = "flag"
	PositionSort = "position"
	TargetSort   = "target"
	AnswerSort   = "answer"
)

// The cells of an answer: whether it matches, then the body or the place that it hands on.
const (
	answerBody  = 1
	answerPlace = answerBody + EntityWords
	answerWords = answerPlace + PlaceWords
)

// What the first of those holds.
const (
	answersNo = iota
	answersYes
	answersPlace
)

// AskHost returns a sensor that matches only while the host, or a scenario, says that its type does.
func (a *Attrs) AskHost() Sensor {
	if a.Describing() {
		a.builder.Hosted = true
		return nil
	}
	cell := a.Named(AnswerSort, a.node.JSON.Get("Type").Text(), answerWords)
	return func(n *NPC) bool {
		if *n.Word(cell) == answersPlace {
			n.HandPlace(n.Place(cell + answerPlace))
		} else {
			n.Hand(n.Find(n.Entity(cell + answerBody)))
		}
		return *n.Word(cell) != answersNo
	}
}

// hearSetting takes a message that sets a flag, a position or an answer. One for a name that the role lacks is dropped.
func (n *NPC) hearSetting(m *world.Message) {
	sort := map[world.Topic]string{world.SetFlag: FlagSort, world.StorePosition: PositionSort, world.Answer: AnswerSort}[m.Topic]
	cell, has := n.program.named[entryKey{sort, m.Name}]
	switch {
	case !has:
	case m.Topic == world.StorePosition:
		n.SetPlace(cell, m.At)
		n.SetFlag(cell+PlaceWords, true)
	case m.Topic == world.SetFlag:
		n.SetFlag(cell, m.On)
	default:
		n.SetEntity(cell+answerBody, m.About)
		n.SetPlace(cell+answerPlace, m.At)
		if n.SetFlag(cell, m.On); m.On && m.HasAt {
			*n.Word(cell) = answersPlace
		}
	}
}
