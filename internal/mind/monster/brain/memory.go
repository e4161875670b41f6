package brain

import (
	"unsafe"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// life is the start of a monster's block. Every field is made of whole words. Times are ages, in ticks.
type life struct {
	// What a reset leaves alone.
	facing [2]float32
	seed   uint32
	master world.ID // who summoned it
	shown  State
	cause  Cause // of the last leash

	fight
}

// fight is what a reset clears, as it does the rest of the block.
type fight struct {
	flags  flag
	target world.ID

	refreshed uint32  // when it last made progress
	closest   float32 // to its target since
	lostSince uint32  // since when it has found no way, or 0
	lostAt    [2]float32
	stalled   uint32 // ticks that it has chased without getting anywhere
	stalledAt [2]float32
	sharedAt  uint32 // when it last told those that it is linked to of its progress
	homeBy    uint32 // while it returns: when it is put there

	leafSince, leafEnds uint32
	goal                [3]float32 // from home

	casting   uint32 // the ability, plus 1
	stage     stage
	stageEnds uint32
	castAt    world.ID
	castSince uint32
	aim       [2]float32

	stunSince, stunEnds, poiseEnds uint32
	stunned                        uint32 // the combat state that it is in until then

	phase, phaseSince uint32
	unsummoned        uint32 // a bit for each phase whose summons are yet to be called
	pressure          float32
	pressedAt         uint32
	immuneEnds        uint32
}

type flag uint32

const (
	engaged flag = 1 << iota
	returning
	sees      // its target
	fled      // in this fight
	cutShort  // a stun or a phase has ended what it was doing, and Think is to tidy up
	calledOff // a monster that it is linked to has leashed
	thwarted  // it has found no way to a target, and has reached nobody since
	forsook   // and has let a target go for that
	unshared  // it has made progress since it last told them
	dismissed // its master has reset
)

func (f *fight) is(some flag) bool { return f.flags&some != 0 }

func (f *fight) set(some flag, on bool) {
	if f.flags &^= some; on {
		f.flags |= some
	}
}

// threat is an entry of the table. One with neither threat nor damage is free.
type threat struct {
	who            world.ID
	threat, damage float32
	untold         uint32 // 1 until those that it is linked to have been told
}

const (
	lifeWords   = int(unsafe.Sizeof(life{}) / 4)
	threatWords = int(unsafe.Sizeof(threat{}) / 4)
)

// beast is the thinker: the monster whose turn it is, and its block.
type beast struct {
	*world.Actor
	mind *Mind
	*life
	ready   []uint32 // its basic attack, then each ability
	branch  []uint32 // the tree's state
	table   []threat
	rest    []uint32 // all three
	senses  tree.Senses
	witness *witness    // nil but in a traced turn
	foe     *world.View // the target, during Think
	before  float64     // its health, between Brace and Feel
	noticed world.ID    // the nearest player, during Think
}

// take lays the structs over a block. They hold no pointers, and need no more than a word's alignment.
func (b *beast) take(block []uint32) {
	m := b.mind
	block = block[:m.Words()]
	b.life, b.rest = (*life)(unsafe.Pointer(&block[0])), block[lifeWords:]
	b.ready, b.branch = b.rest[:1+len(m.Abilities)], b.rest[1+len(m.Abilities):][:m.Tree.Words()]
	b.table = unsafe.Slice((*threat)(unsafe.Pointer(&b.rest[len(b.ready)+len(b.branch)])), m.threats)
}

func pack(v geom.Vec2) [2]float32 { return [2]float32{float32(v.X), float32(v.Z)} }

func unpack(v [2]float32) geom.Vec2 { return geom.Vec2{X: float64(v[0]), Z: float64(v[1])} }

// away returns where the monster is, from home.
func (b *beast) away() geom.Vec2 { return b.Home.Toward(b.Pos) }
