package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// ErrTooLate says that an entry is sound, but must wait for the next tick, since a file could not bring it in this order.
var ErrTooLate = errors.New("in one tick the NPCs arrive first, then the players, and then the steps are taken")

// Bring adds an entry of [NPCsKey] or [PlayersKey], written without its Second, now. If it is refused, nothing has changed.
func (l *Live) Bring(list, entry string) error {
	var (
		n   npc
		p   player
		err error
	)
	s, log, in, text := l.draft(), new(diag.Log), npcStage, ""
	switch list {
	case NPCsKey:
		if text, err = l.read(entry, "an NPC", &n, log); err == nil {
			err = cmp.Or(s.addNPC(&n, log), l.hasRoom(n.At, n.Spread, n.most()))
		}
	case PlayersKey:
		if text, err = l.read(entry, "a player", &p, log); err == nil {
			in, s.Players, err = playerStage, append(s.Players, p), l.hasRoom(p.At, p.Spread, max(p.Count, 1))
		}
	default:
		err = fmt.Errorf("a scenario brings %s and %s", NPCsKey, PlayersKey)
	}
	if err != nil {
		return err
	}
	if s.anyoneArrives {
		s.admitNamed(s.botTargets()...)
	}
	s.checkCast(log)
	if err := cmp.Or(plain(log.Sorted()), l.checkPatterns(s)); err != nil {
		return err
	} else if l.reached > in {
		return ErrTooLate
	} else if err := l.reach(in); err != nil {
		return err
	}
	if in == npcStage {
		err = l.run.bringNPCs(context.Background(), &n)
	} else {
		err = cmp.Or(l.run.bringPlayers(&p), l.run.startBot(&p))
	}
	if err == nil {
		s.Duration, l.run.Scenario = l.run.Scenario.Duration, s
		l.add(in, text)
	}
	return err
}

// checkPatterns refuses a cast in which the pattern of some step would mean one who cannot take it.
func (l *Live) checkPatterns(s *Scenario) error {
	for _, st := range l.steps {
		if !strings.ContainsAny(st.Who.Text+st.Target.Text, "*?") {
			continue
		}
		var was, now diag.Log
		if l.draft().checkLate(new(st), &was); was.Raised() > 0 { // a reload has outdated it
			continue
		}
		if s.checkLate(new(st), &now); now.Raised() > 0 {
			return fmt.Errorf("a step of the scenario would mean it too: %w", plain(now.Sorted()))
		}
	}
	return nil
}

// hasRoom refuses beforehand what the world would when some of them are in it already.
func (l *Live) hasRoom(at place, spread float64, count int) error {
	if !(geom.Vec3{X: math.Abs(at[0]) + spread, Z: math.Abs(at[2]) + spread}).Valid() {
		return fmt.Errorf("all must be within %d blocks of the origin", geom.MaxCoordinate)
	} else if count > l.run.world.Room() {
		return world.ErrFull
	}
	return nil
}

// addNPC links and checks one more entry, as loading does.
func (s *Scenario) addNPC(n *npc, log *diag.Log) error {
	// With no place in a file, an id that is not there stays out of the packs' log.
	bare := *n
	bare.Role.Span, bare.Flock.Span, bare.Schedule.Span, bare.Monster.Span = diag.Span{}, diag.Span{}, diag.Span{}, diag.Span{}
	var err error
	switch {
	case n.Has("Schedule"):
		err = s.linkSchedule(&bare)
	case n.Has("Monster"):
		err = s.linkMonster(&bare)
	case n.Has("Role"):
		bare.Name = cmp.Or(n.Name, n.Role.Text)
		bare.party, err = engine.Gather(s.content, bare.Role, bare.Flock)
	}
	if faults, broken := errors.AsType[diag.Failure](err); broken {
		return fmt.Errorf("%s cannot be brought while the packs have errors, such as: %w", bare.Name, cmp.Or(plain(faults), err))
	} else if err != nil {
		return err
	}
	bare.Role, bare.Flock, bare.Schedule, bare.Monster = n.Role, n.Flock, n.Schedule, n.Monster
	alone := *s
	alone.NPCs, alone.Friendships, alone.Script = []npc{bare}, nil, nil
	alone.checkTownsfolk(log)
	alone.checkMonsters(log)
	alone.findKin()
	*n = alone.NPCs[0]
	s.NPCs, s.arrivals, s.anyoneArrives = append(s.NPCs, *n), alone.arrivals, s.anyoneArrives || alone.anyoneArrives
	if n.schedule != nil && len(s.npcIDs) == 1 {
		s.learnNpcIDs()
	}
	return nil
}

// FreeName returns a name for a new entry: the wanted one without what no name can hold, and with a number if that may mean anybody else.
func (l *Live) FreeName(wanted string) string {
	s, taken := l.run.Scenario, map[string]bool{}
	for _, n := range s.entries() {
		taken[strings.ToLower(n.Name)] = true
	}
	for _, p := range s.Players {
		taken[strings.ToLower(p.Name)] = true
	}
	for _, a := range l.run.cast.late {
		taken[strings.ToLower(entryOf(a.name))] = true
	}
	wanted = cmp.Or(strings.TrimSpace(strings.NewReplacer("#", "", "*", "", "?", "").Replace(wanted)), "someone")
	name := wanted
	for number := 2; taken[strings.ToLower(name)]; number++ {
		name = wanted + "_" + strconv.Itoa(number)
	}
	return name
}
