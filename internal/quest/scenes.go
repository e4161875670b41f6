package quest

import (
	"slices"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/diag"
)

// finishScenes works out where each scene can lead, and gives a tail to those that would else never move their quest on.
func (r *reader) finishScenes() {
	b, total := r.book, 0
	for _, s := range b.Scenes {
		s.Reach, s.Plain = b.reach(s.Entry)
		moves := slices.ContainsFunc(s.Reach, func(at int) bool {
			op := &b.Ops[at]
			return op.Quest == s.Quest && (s.Kind == OfferScene && op.Do == Accept || s.Kind == StepScene && op.Do == Advance && (op.Amount == 0 || op.Amount == s.Step.Stage))
		})
		switch at := len(b.Ops); {
		case s.Kind == OfferScene && !moves:
			choices := []Choice{{Text: b.Words.Accept, To: at + 1, Span: s.Span}, {Text: b.Words.Decline, To: at + 2, Span: s.Span}}
			s.Tail = r.emit(Op{Do: Ask, Choices: choices, Span: s.Span}, Op{Do: Accept, Quest: s.Quest, Span: s.Span}, Op{Do: End})
		case s.Kind == StepScene && !moves:
			s.Tail = r.emit(Op{Do: Advance, Quest: s.Quest, Amount: s.Step.Stage, Span: s.Span}, Op{Do: End})
		}
		if s.Tail != 0 {
			tail, _ := b.reach(s.Tail)
			s.Reach, s.Plain = append(s.Reach, tail...), false
		}
		if total += len(s.Reach); total > maxReach {
			r.log.Error(diag.Limit, s.Span, "the dialogues have over %d entries, if those that are shared are counted at each use", maxReach)
			return
		}
	}
	b.Program = b.digest()
}

// reach lists the ops that one can lead to, and reports whether they are lines alone, and never go back.
func (b *Book) reach(entry int) (list []int, plain bool) {
	const open, closed = 1, 2
	type visit struct {
		at     int
		leaves bool
	}
	marks, stack := map[int]int{}, []visit{{at: entry}}
	for plain = true; len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; v.leaves {
			marks[v.at] = closed
			continue
		} else if marks[v.at] != 0 {
			plain = plain && marks[v.at] == closed
			continue
		}
		op := &b.Ops[v.at]
		marks[v.at], list, stack = open, append(list, v.at), append(stack, visit{v.at, true})
		plain = plain && (op.Do == End || op.Do == Say || op.Do == Jump || op.Do == Unless)
		for _, c := range op.Choices {
			stack = append(stack, visit{at: c.To})
		}
		if op.Do == Jump || op.Do == Unless {
			stack = append(stack, visit{at: op.To})
		}
		if op.Do != End && op.Do != Jump && op.Do != Ask {
			stack = append(stack, visit{at: v.at + 1})
		}
	}
	slices.Sort(list)
	return list, plain
}

// digest covers the shape of the dialogues, and not their words: a typo can be mended under a conversation.
func (b *Book) digest() string {
	var shape []int
	var speakers []string
	for i := range b.Ops {
		op := &b.Ops[i]
		shape = append(shape, int(op.Do), op.To, len(op.Choices))
		for _, c := range op.Choices {
			shape = append(shape, c.To)
		}
	}
	for _, s := range b.Scenes {
		if shape = append(shape, int(s.Kind), s.Entry, s.Tail); s.Speaker != nil {
			speakers = append(speakers, s.Speaker.NpcID)
		}
	}
	return archive.Digest(&shape, &speakers, new(b.QuestIDs()))
}
