package main

import "github.com/throng/throng/internal/mind/monster/tree"

// handState is a monster whose behaviour is the benchmark's tree, written as a programmer would without one.
type handState struct {
	leaf                    int16
	stompAt, drawAt, rushAt uint32 // when the cooldowns end
}

func (h *handState) decide(f *sensed, now uint32) tree.Decision {
	was, ended := h.leaf, f.Result != tree.Running
	if was >= lastStomp && was <= farCharge { // an attack
		if !ended {
			return tree.Decision{Leaf: was, Aborted: noLeaf}
		}
		switch was {
		case lastStomp:
			h.stompAt = now + 12*ticksASecond
		case drawnCharge, drawnStomp:
			h.drawAt = now + 4*ticksASecond
		case farCharge:
			h.rushAt = now + 6*ticksASecond
		}
	}
	open := was
	if ended {
		open = noLeaf
	}
	next, aggro := noLeaf, false
	switch {
	case open == leashLeaf || f.FromHome > 25:
		next = leashLeaf
	case f.Engaged:
		next = h.fight(f, now, open)
	case f.ToPlayer <= 10:
		aggro = true
	case open >= idleLeaf:
		next = open
	case was == idleLeaf:
		next = [4]int16{wanderFar, wanderFar, idleOn, wanderNear}[int(4*roll(f, strollDraw, now))]
	default:
		next = idleLeaf
	}
	if h.leaf = next; next == open {
		return tree.Decision{Leaf: next, Aborted: noLeaf, Aggro: aggro}
	}
	return tree.Decision{Leaf: next, Aborted: open, Starts: next != noLeaf, Aggro: aggro}
}

func (h *handState) fight(f *sensed, now uint32, open int16) int16 {
	if open == fleeLeaf || f.Health <= 15 && !f.Fled {
		return fleeLeaf
	} else if !f.Sees {
		return chaseLeaf
	}
	charge, stomp := now >= f.Ready[1] && f.ToTarget <= 14, now >= f.Ready[2] && f.ToTarget <= 3
	switch {
	case stomp && f.Health < 50 && now >= h.stompAt:
		return lastStomp
	case (charge || stomp) && now >= h.drawAt:
		if !stomp || charge && roll(f, attackDraw, now) < 0.75 {
			return drawnCharge
		}
		return drawnStomp
	case f.ToTarget <= 1.5 && now >= f.Ready[0]:
		return basicLeaf
	case charge && f.ToTarget > 8 && now >= h.rushAt:
		return farCharge
	case f.ToTarget > 1.5 || open == chaseLeaf:
		return chaseLeaf
	}
	return noLeaf
}

func roll(f *sensed, nth int, now uint32) float64 {
	return tree.Roll(uint64(f.Seed), nth, 0, float64(now/ticksASecond))
}
