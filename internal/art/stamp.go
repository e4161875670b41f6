package art

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// Stamp is a mark that the hash of the rest of its file follows. So a file tells by itself whether anyone has worked on it,
// even after the bestiary has changed and would give another.
type Stamp string

// The stamps.
const (
	BlockoutStamp Stamp = "Throng blockout "
	ClipStamp     Stamp = "Throng clip "
)

// HashAround returns the digits of a stamp. It leaves out those, and the four bytes after them: in a PNG they are a checksum of the digits.
func HashAround(file []byte, at int) []byte {
	sum := sha256.Sum256(slices.Concat(file[:at], file[min(at+2*sha256.Size+4, len(file)):]))
	return hex.AppendEncode(nil, sum[:])
}

// Holds reports whether a file has the stamp, and is as it was stamped.
func (s Stamp) Holds(file []byte) bool {
	before, after, found := bytes.Cut(file, []byte(s))
	return found && bytes.HasPrefix(after, HashAround(file, len(before)+len(s)))
}

// EvidenceMark begins the comment of an evidence clip. What [Shown] returns follows, with a space between.
const EvidenceMark = "Throng evidence "

// Shown returns whom an evidence clip of a monster shows, and a digest of all that the bestiary says of its fight.
func Shown(m *monster.Monster) (who, digest string) {
	hash := sha256.New()
	add := func(values ...any) { _, _ = fmt.Fprintln(hash, values...) } // a hash takes any bytes
	add(m.Name, m.Level, m.Neutral, m.HP, m.XP, m.Speed, m.AggroRadius, m.LeashRadius, m.WanderRadius, m.Leash, m.Shape.Width, m.Shape.Height,
		m.BodyFamily, m.Bestiary.Combat.WeightClasses[m.WeightClass], m.Drops, m.Basic, m.ReactionSet.Deaths, m.Bestiary.Combat.MaxStun, m.Bestiary.Combat.Poise)
	for _, a := range m.Abilities {
		numbers := *a
		numbers.Source = jsondoc.Source{}
		add(numbers)
	}
	for weight := range world.Weight(len(world.Weights)) {
		for state := range monster.State(len(monster.States)) {
			reaction, clip := m.Reaction(weight, state)
			add(*reaction, clip)
		}
	}
	var walk func(*tree.Bound)
	walk = func(b *tree.Bound) {
		add(b.Kind, b.Radius, b.HP, b.Seconds, b.ID, b.Scope, b.Weight, b.Params, len(b.Children))
		for _, child := range b.Children {
			walk(child)
		}
	}
	walk(m.Tree.Root)
	if m.Boss != nil {
		add(m.Boss.Break)
		for _, p := range m.Boss.Phases {
			add(p.ID, p.HP, p.Transition, p.Mandatory, p.Least)
			for _, s := range p.Summons {
				add(s.Monster.ID, s.Count)
			}
		}
	}
	if who = m.ID; m.Elite {
		who += ".elite"
	}
	return who, hex.EncodeToString(hash.Sum(nil)[:8])
}
