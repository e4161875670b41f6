package hunt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// The sorts of subject.
const (
	Role     = "role"
	Monster  = "monster"
	Schedule = "schedule"
)

// Subject is a role, a monster or a schedule to hunt in.
type Subject struct {
	Sort, ID string
	NpcID    string // of a schedule
}

// Subjects checks the packs, and lists what they have that loads. The error has the faults of the rest.
func Subjects(c *content.Content) (list []Subject, err error) {
	tally := c.Check()
	for _, id := range tally.Roles {
		list = append(list, Subject{Sort: Role, ID: id})
	}
	for _, id := range tally.Monsters {
		list = append(list, Subject{Sort: Monster, ID: id})
	}
	for _, id := range tally.Schedules {
		list = append(list, Subject{Schedule, id, c.Book().Schedule(id).NpcID})
	}
	return list, c.Err()
}

// prey is a subject, with what its trials are made from.
type prey struct {
	Subject
	content  *content.Content
	role     *role.Role // with its description; a schedule may have one too
	monster  *monster.Monster
	schedule *schedule.Schedule

	gaps          world.Gaps
	idleActions   []string
	health, speed float64
	swims, armed  bool
	guessed       []string // attacks whose reach is a fallback, since the packs lack their files
}

// lacks reports whether the subject has a gap, which may be all that is wrong with it.
func (p *prey) lacks(gap world.Gaps) bool { return p.gaps&gap != 0 }

func study(c *content.Content, s Subject) (p *prey, err error) {
	p = &prey{Subject: s, content: c}
	switch id := (jsondoc.Name{Text: s.ID}); s.Sort {
	case Monster:
		if p.monster, err = c.Monster(id); err == nil {
			p.health, p.speed, p.armed = p.monster.HP, p.monster.Speed, true
			p.gaps = c.MonsterSpecies(p.monster).Gaps
		}
	case Schedule:
		if p.schedule, err = c.Schedule(id); err == nil && p.schedule.Role.Text != "" {
			err = p.studyRole(p.schedule.Role.Text)
		}
	default:
		err = p.studyRole(s.ID)
	}
	return p, err
}

// studyRole spawns one on dry land, which shows how it moves.
func (p *prey) studyRole(id string) error {
	party, err := engine.Gather(p.content, jsondoc.Name{Text: id}, jsondoc.Name{})
	if err != nil {
		return err
	}
	if p.role, err = p.content.Describe(id); err != nil {
		return err
	}
	w, err := engine.New(p.content, world.Config{Workers: 1})
	if err != nil {
		return err
	}
	ids, err := w.Spawn(party, world.Arrival{}, engine.Namer(quarry, false))
	if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	b := w.Body(ids[0])
	p.gaps, p.idleActions = party.Role.Species[0].Gaps, party.Role.Species[0].IdleActions
	p.health, p.speed, p.swims = b.MaxHealth, b.Speed, b.Medium == terrain.InWater
	for _, a := range w.SpeciesOf(&b.View).Attacks {
		harms, _ := scenario.Harms(a)
		p.armed = p.armed || harms
		for _, swing := range a.Swings {
			if slices.ContainsFunc(swing.Strikes, func(s world.Strike) bool { return s.Volume.Form == world.Reach }) {
				p.guessed = include(p.guessed, a.Name)
			}
		}
	}
	return nil
}

func (p *prey) trials(seed uint64, first bool) []*trial {
	if p.schedule != nil {
		return p.days(seed, first)
	}
	return p.fights(seed)
}

// leash is a role's promise to leave a state beyond some distance from its leash point.
type leash struct {
	role.Change
	blocks float64
}

// leashes returns the longest for each main state. One that has other conditions too promises nothing.
func (p *prey) leashes() (list []leash) {
	if p.role == nil {
		return nil
	}
	for _, c := range p.role.Description.Changes {
		cause := p.role.Description.Causes[c]
		if !cause.OnLeash || cause.Blocks > longestLeash || world.MainState(c.From) == world.MainState(c.To) {
			continue
		}
		if i := slices.IndexFunc(list, func(l leash) bool { return l.From == c.From }); i < 0 {
			list = append(list, leash{c, cause.Blocks})
		} else if cause.Blocks > list[i].blocks {
			list[i] = leash{c, cause.Blocks}
		}
	}
	return list
}

// longestLeash is the most blocks that a lure is worth running for.
const longestLeash = 500

// family returns what variants that share their behaviour have in common.
func (p *prey) family() string {
	if p.Sort != Role {
		return p.Sort + " " + p.ID
	}
	chain := p.role.Description.Chain
	return cmp.Or(chain[len(chain)-1].ID, p.ID)
}
