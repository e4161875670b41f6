// Package blockout makes placeholder models for artists to start from, and their turnaround sheets.
//
// A blockout has the rig and the clips that package art asks for. It is a function of the subject alone:
// the same bytes on every run and processor.
package blockout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/mind/monster"
)

var families = map[string]func(*body, looks){
	"quadruped": (*body).quadruped, "insectoid": (*body).insectoid, "reptile": (*body).reptile,
	"serpent": (*body).serpent, "bird": (*body).bird, "shelled": (*body).shelled,
}

// Monster returns the blockout of one that is not broken. A boss with a family of its own is built as a quadruped.
// It also has the joints that the pack declares for its rig, each given after its parent.
func Monster(m *monster.Monster, declared ...art.Joint) *gltf.Model {
	family := strings.ToLower(m.BodyFamily)
	if art.RigOf(family) == nil {
		family = "quadruped"
	}
	b := newBody(art.RigOf(family), m.ID)
	if family == art.Humanoid {
		b.person("trainer")
	} else {
		words := strings.FieldsFunc(strings.ToLower(m.ID+" "+m.Name+" "+m.BodyFamily), func(r rune) bool { return !unicode.IsLetter(r) })
		bulk := float64(m.WeightClass) / float64(max(1, len(m.Bestiary.Combat.WeightClasses)-1))
		families[family](b, looks{b.palette(m.HitMaterial.ID), words, bulk})
	}
	b.fit(m.Shape.Width, m.Shape.Height)
	b.wire(family)
	return b.model(m.BodyFamily, declared, art.Clips(m))
}

// Townsperson returns the blockout of the one with an NpcId, in one of [art.Outfits]. Any other is taken for the first.
func Townsperson(id, outfit string, declared ...art.Joint) *gltf.Model {
	if !slices.Contains(art.Outfits, outfit) {
		outfit = ""
	}
	b := newBody(art.RigOf(art.Humanoid), id)
	b.person(cmp.Or(outfit, art.Outfits[0]))
	b.wire(art.Humanoid)
	return b.model(art.Humanoid, declared, art.TownsfolkClips())
}
