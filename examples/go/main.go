// Command go is a game beside a world that runs in real time. It pushes terrain, streams a player's positions,
// and watches around her, missing nothing when the watch drops.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/api/throng/v1/throngv1connect"
)

// ground is the height of the land's surface.
const ground = 4

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Print("usage: go run ./examples/go URL")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// bearer sends the token with every call.
type bearer struct{ http.Client }

func (b *bearer) Do(r *http.Request) (*http.Response, error) {
	if token := os.Getenv("THRONG_TOKEN"); token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	return b.Client.Do(r)
}

type game struct {
	throng    throngv1connect.WorldServiceClient
	world     string
	wolf, ada uint64
	tick      int64 // of the last frame
}

func run(url string) error {
	// FeedStream goes both ways, which takes HTTP/2.
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetHTTP2(true)
	transport.Protocols.SetUnencryptedHTTP2(true)
	g := &game{throng: throngv1connect.NewWorldServiceClient(&bearer{http.Client{Transport: transport}}, url), world: "go-" + rand.Text()}

	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if _, err := g.throng.CreateWorld(ctx, &api.CreateWorldRequest{World: g.world, Config: &api.WorldConfig{Streamed: true}}); err != nil {
		return err
	}
	played := g.play(ctx)
	_, err := g.throng.DeleteWorld(context.Background(), &api.DeleteWorldRequest{World: g.world})
	return errors.Join(played, err)
}

func (g *game) play(ctx context.Context) error {
	fed, err := g.feed(ctx, chunk(0, 0), chunk(1, 0),
		&api.Input{Input: &api.Input_Spawn{Spawn: &api.Spawn{Role: "Wolf", At: &api.Vec3{X: 12, Y: ground, Z: 8}}}},
		&api.Input{Input: &api.Input_AddPlayer{AddPlayer: &api.AddPlayer{Name: "ada", At: &api.Vec3{X: 20, Y: ground, Z: 8}}}})
	if err != nil {
		return err
	}
	g.wolf, g.ada, g.tick = fed.Spawned[0].Ids[0], fed.Spawned[1].Ids[0], fed.Tick

	walked := make(chan error, 1)
	go func() { walked <- g.walk(ctx) }()
	err = g.watch(ctx, func(frame *api.Frame) bool {
		for _, body := range frame.Entered {
			fmt.Printf("%s is in sight, at a height of %.0f\n", body.Name, body.At.Y)
		}
		return frame.Tick >= fed.Tick+20
	})
	if err := errors.Join(err, <-walked); err != nil {
		return err
	}

	fmt.Printf("the watch was dropped at tick %d, and ada hits the wolf unseen\n", g.tick)
	if _, err := g.feed(ctx, &api.Input{Input: &api.Input_Hit{Hit: &api.Hit{Who: g.wolf, By: g.ada, Damage: 5}}}); err != nil {
		return err
	}
	time.Sleep(300 * time.Millisecond)

	hits, height := 0, 0.0
	err = g.watch(ctx, func(frame *api.Frame) (bitten bool) {
		for _, body := range frame.Entered {
			if body.Id == g.wolf {
				height = body.At.Y
			}
		}
		for _, move := range frame.Moves {
			if move.Id == g.wolf {
				height = move.Y
			}
		}
		for _, e := range frame.Events {
			if e.Kind != "damage" {
				continue
			}
			fmt.Printf("tick %d: %s loses %.1f\n", e.Tick, e.Name, e.Fields.Fields["amount"].GetNumberValue())
			if e.Who == g.wolf {
				hits++
			}
			bitten = bitten || e.Who == g.ada
		}
		return bitten
	})
	if err == nil && (hits != 1 || height != ground) {
		return fmt.Errorf("the wolf should be hit once and stand at %d, but was hit %d times and is at %v", ground, hits, height)
	}
	return err
}

// chunk is one of the game's own, 16 blocks each way: stone below, and air above.
func chunk(x, z int32) *api.Input {
	cells := make([]uint32, 16*16*16) // X changes fastest, then Z, then Y
	for i := range 16 * 16 * ground {
		cells[i] = 1
	}
	return &api.Input{Input: &api.Input_PutBlocks{PutBlocks: &api.PutBlocks{
		At: &api.Cell{X: 16 * x, Z: 16 * z}, Size: &api.Cell{X: 16, Y: 16, Z: 16},
		Palette: []*api.Block{{}, {Name: "Stone", Solid: true}}, Cells: cells,
	}}}
}

func (g *game) feed(ctx context.Context, inputs ...*api.Input) (*api.FeedResponse, error) {
	return applied(g.throng.Feed(ctx, &api.FeedRequest{World: g.world, Inputs: inputs}))
}

// applied makes an error of an input that failed, which does not fail its call.
func applied(fed *api.FeedResponse, err error) (*api.FeedResponse, error) {
	if err == nil && len(fed.Failures) > 0 {
		return nil, errors.New(fed.Failures[0].Message)
	}
	return fed, err
}

// walk takes ada toward the wolf for a second. It sends her place 30 times, and does not wait for the answers.
func (g *game) walk(ctx context.Context) error {
	stream, err := g.throng.FeedStream(ctx)
	if err != nil {
		return err
	}
	const steps = 30
	go func() {
		for i := range steps {
			place := &api.Place{Who: g.ada, At: &api.Vec3{X: 20 - float64(i)/5, Y: ground, Z: 8}}
			if stream.Send(&api.FeedRequest{World: g.world, Inputs: []*api.Input{{Input: &api.Input_Place{Place: place}}}}) != nil {
				return // Receive says why
			}
			time.Sleep(time.Second / 30)
		}
	}()
	for i := 0; i < steps && err == nil; i++ {
		_, err = applied(stream.Receive())
	}
	return errors.Join(err, stream.CloseRequest(), stream.CloseResponse())
}

// watch goes on from the last frame, and hands over the frames around ada until done has had enough.
func (g *game) watch(ctx context.Context, done func(*api.Frame) bool) error {
	ctx, drop := context.WithCancel(ctx)
	defer drop()
	stream, err := g.throng.Watch(ctx, &api.WatchRequest{World: g.world, FromTick: new(g.tick),
		Interest: &api.Interest{Circles: []*api.Circle{{Around: g.ada, Radius: 30}}}})
	if err != nil {
		return err
	}
	for stream.Receive() {
		frame := stream.Msg().Frame
		g.tick = frame.Tick
		if done(frame) {
			return nil
		}
	}
	return errors.Join(errors.New("the watch ended early"), stream.Err())
}
