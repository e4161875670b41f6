package drill

import "github.com/throng/throng/internal/mind/monster"

// Stance is a way to fight in which a monster may use an ability.
type Stance struct {
	Health   float64 // the monster's, in percent
	Gap      float64 // from its edge to the player's
	Patience float64 // seconds in which its tree can get to the ability
}

// Stances lists all that the monster's tree can tell apart, for each ability in turn.
func Stances(m *monster.Monster) (list []Stance) {
	for _, a := range m.Abilities {
		for _, health := range healths(m, a.Phases) {
			for _, gap := range gaps(m, a.MinRange, a.Range) {
				list = append(list, Stance{health, gap, a.Opening + a.Track + round(m) + phaseTime(m)})
			}
		}
	}
	return list
}
