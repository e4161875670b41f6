package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/geom"
)

const (
	visitorCount = 200
	walkRadius   = 40 // of each one's round
	walkSpeed    = 4
	hitEvery     = 5 * ticksASecond
	usualDamage  = 5
)

// visitors is the players among the herd. Each walks a round of its own, and now and then hits the NPC who was nearest at first.
type visitors struct {
	players, victims, npcs []throng.ID
	centres                []throng.Vec3
}

func newVisitors() *visitors {
	v, dice := new(visitors), rand.New(rand.NewPCG(3, 3))
	along := func() float64 { return walkRadius + dice.Float64()*(herdSide(herdSize)-2*walkRadius) }
	for range visitorCount {
		v.centres = append(v.centres, throng.Vec3{X: along(), Z: along()})
	}
	return v
}

func (v *visitors) at(player int, tick int64) throng.Vec3 {
	sin, cos := math.Sincos(float64(player) + float64(tick)*walkSpeed/walkRadius/ticksASecond)
	return throng.Vec3{X: v.centres[player].X + walkRadius*cos, Z: v.centres[player].Z + walkRadius*sin}
}

// meet finds the players of a world, and their victims.
func (v *visitors) meet(w *throng.World) *visitors {
	var npcs, players []throng.Body
	v.players, v.victims, v.npcs = nil, nil, nil
	for b := range w.Bodies() {
		if b.Role == "" {
			players = append(players, b)
		} else {
			npcs, v.npcs = append(npcs, b), append(v.npcs, b.ID)
		}
	}
	for _, p := range players {
		away := func(b throng.Body) float64 { return geom.Vec3(b.At).DistSq(geom.Vec3(p.At)) }
		v.players = append(v.players, p.ID)
		v.victims = append(v.victims, slices.MinFunc(npcs, func(a, b throng.Body) int { return cmp.Compare(away(a), away(b)) }).ID)
	}
	return v
}

func (v *visitors) inputs(tick int64) (inputs []throng.Input) {
	for i, id := range v.players {
		if inputs = append(inputs, throng.Place{Who: id, At: v.at(i, tick)}); (tick+int64(i))%hitEvery == 0 {
			inputs = append(inputs, throng.Hit{Who: v.victims[i], By: id, Damage: usualDamage})
		}
	}
	return inputs
}

// visitHerd saves the herd with its visitors, once its first seconds have been played.
func visitHerd(base, path string) (*visitors, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	w, err := content.NewWorld(throng.Config{Seed: 1})
	if err != nil {
		return nil, err
	}
	v, err := newVisitors(), addHerd(w, herdSize, throng.Vec3{})
	for i := range visitorCount {
		_, problem := w.AddPlayer(throng.Player{Name: fmt.Sprint("player", i), At: v.at(i, 0), Health: 1e9})
		err = cmp.Or(err, problem)
	}
	for v.meet(w); w.Tick() < firstSecond*ticksASecond && err == nil; w.Step() {
		err = w.Feed(v.inputs(w.Tick())...)
	}
	return v.meet(w), cmp.Or(err, w.SaveFile(path))
}

// inRealTime calls a function for each tick that follows the first seconds, until it fails or the context ends.
func inRealTime(ctx context.Context, do func(tick int64) error) error {
	for began, tick := time.Now(), int64(0); ctx.Err() == nil; tick++ {
		time.Sleep(time.Until(began.Add(time.Duration(tick) * time.Second / ticksASecond)))
		if err := do(firstSecond*ticksASecond + tick); err != nil {
			return err
		}
	}
	return nil
}

// embed is a game that has the visited herd in its own process. Its inputs are worked out beforehand, as a server's are by its host.
func embed(base, path string) error {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return err
	}
	w, _, err := content.LoadWorldFile(path, throng.LoadOptions{Workers: 1})
	if err != nil {
		return err
	}
	v, script := newVisitors().meet(w), map[int64][]throng.Input{}
	for tick := range int64(2 * (settling + snapshotPeriod) / time.Second * ticksASecond) {
		script[w.Tick()+tick] = v.inputs(w.Tick() + tick)
	}
	taken := promauto.NewCounter(prometheus.CounterOpts{Name: ticksTaken})
	fmt.Println(httptest.NewServer(promhttp.Handler()).URL)
	return inRealTime(context.Background(), func(tick int64) error {
		err := w.Feed(script[tick]...)
		w.Step()
		taken.Inc()
		return err
	})
}
