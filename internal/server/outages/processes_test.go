//go:build outages && unix

package outages

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"connectrpc.com/connect"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/throng/throng/api/throng/v1/throngv1connect"
)

// patience is for how long anything may take. It is spent only by a test that fails.
const patience = 60 * time.Second

// token is that of every node.
var token = rand.Text()

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits until a condition has no more to complain of.
func eventually(t *testing.T, condition func() error) {
	t.Helper()
	for giveUp := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if err := condition(); err == nil {
			return
		} else if time.Now().After(giveUp) {
			t.Fatalf("after %v: %v", patience, err)
		}
	}
}

func unless(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func since(began time.Time) time.Duration { return time.Since(began).Round(10 * time.Millisecond) }

// process is one that ends with its test, which shows the last of its log if it has failed.
type process struct {
	name    string
	command *exec.Cmd
	ended   chan struct{}
}

func start(t *testing.T, name string, command *exec.Cmd) *process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	defer log.Close()
	command.Stderr, command.SysProcAttr = log, diesWithParent()
	check(t, command.Start())
	p := &process{name, command, make(chan struct{})}
	go func() {
		_ = command.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.kill()
		text, _ := os.ReadFile(log.Name())
		if regexp.MustCompile(`(?m)^panic:|^fatal error:|a fault has|DATA RACE`).Match(text) {
			t.Errorf("%s has had a fault:\n%s", name, text)
		} else if t.Failed() {
			t.Logf("the log of %s ends:\n%s", name, text[max(0, len(text)-2000):])
		}
	})
	return p
}

func (p *process) signal(s syscall.Signal) { _ = p.command.Process.Signal(s) } // it may have ended

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

func (p *process) alive() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func (p *process) awaitEnd(t *testing.T) {
	t.Helper()
	eventually(t, func() error { return unless(!p.alive(), "%s still runs", p.name) })
}

// drain stops it as an operator would.
func (p *process) drain(t *testing.T) {
	t.Helper()
	p.signal(syscall.SIGTERM)
	if p.awaitEnd(t); !p.command.ProcessState.Success() {
		t.Fatalf("%s has ended with %v", p.name, p.command.ProcessState)
	}
}

// node is a `throng serve` of the demo, and a client of it.
type node struct {
	*process
	throngv1connect.WorldServiceClient
	url       string
	cut       string
	transport *http.Transport
}

func serve(t *testing.T, name string, flags ...string) *node {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	output, input, err := os.Pipe()
	check(t, err)
	defer output.Close()
	command := exec.Command(self, append([]string{"serve", "--listen", "127.0.0.1:0", "--node", name, "--workers", "1"}, flags...)...)
	n := &node{cut: filepath.Join(t.TempDir(), "cut")}
	command.Dir, command.Stdout = filepath.Dir(n.cut), input
	command.Env = append(os.Environ(), asThrong+"="+n.cut, "THRONG_TOKEN="+token, "TMPDIR="+command.Dir)
	n.process = start(t, name, command)
	check(t, errors.Join(input.Close(), output.SetReadDeadline(time.Now().Add(patience))))
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("%s has printed no address: %v", name, err)
	}
	n.transport = &http.Transport{Protocols: new(http.Protocols), TLSClientConfig: &tls.Config{RootCAs: authority().pool},
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if !n.alive() { // its port may be another's by now
				return nil, errors.New(name + " has ended")
			}
			return new(net.Dialer).DialContext(ctx, network, address)
		}}
	n.transport.Protocols.SetHTTP2(true)
	n.transport.Protocols.SetUnencryptedHTTP2(true)
	n.url = strings.TrimSpace(line)
	n.WorldServiceClient = throngv1connect.NewWorldServiceClient(n, n.url, connect.WithGRPC())
	return n
}

// Do implements [connect.HTTPClient].
func (n *node) Do(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", "Bearer "+token)
	return n.transport.RoundTrip(r)
}

// dieAt has the node kill itself at a step of the next hand-over.
func (n *node) dieAt(t *testing.T, step string) { check(t, os.WriteFile(n.cut, []byte(step), 0o600)) }

func (n *node) metric(t *testing.T, name string) float64 {
	t.Helper()
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, n.url+"/metrics", nil)
	answer, err := n.Do(r)
	check(t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	check(t, err)
	_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
	number, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(number, 64)
	check(t, err)
	return value
}

// brokers is a cluster of NATS servers.
type brokers struct {
	servers map[string]*process
	urls    string
	js      jetstream.JetStream
}

func startNATS(t *testing.T, count int) *brokers {
	t.Helper()
	program, err := natsServer()
	check(t, err)
	// The servers must know each other's ports beforehand. Each is held until its server starts.
	var ports []net.Listener
	var urls, routes []string
	for i := range 2 * count {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		if ports = append(ports, l); i < count {
			urls = append(urls, "nats://"+l.Addr().String())
		} else {
			routes = append(routes, strconv.Quote("nats://"+l.Addr().String()))
		}
	}
	b := &brokers{servers: map[string]*process{}, urls: strings.Join(urls, ",")}
	for i := range count {
		name, folder := fmt.Sprint("nats", i), t.TempDir()
		config := fmt.Sprintf("server_name: %s\nlisten: %q\njetstream { store_dir: %q, sync_interval: always }\n", name, ports[i].Addr(), folder)
		if count > 1 {
			config += fmt.Sprintf("cluster { name: throng, listen: %q, routes: [%s] }\n", ports[count+i].Addr(), strings.Join(routes, ", "))
		}
		file := filepath.Join(folder, "nats.conf")
		check(t, errors.Join(os.WriteFile(file, []byte(config), 0o600), ports[i].Close(), ports[count+i].Close()))
		b.servers[name] = start(t, name, exec.Command(program, "-c", file))
	}
	var conn *nats.Conn
	eventually(t, func() (err error) {
		conn, err = nats.Connect(b.urls)
		return err
	})
	t.Cleanup(conn.Close)
	b.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(time.Second))
	check(t, err)
	eventually(t, func() error {
		_, err := b.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "READY", Replicas: count})
		return err
	})
	return b
}

// leaderOf returns the server that takes the writes of a world.
func (b *brokers) leaderOf(t *testing.T, world string) (leader *process) {
	t.Helper()
	eventually(t, func() error {
		stream, err := b.js.Stream(t.Context(), "THRONG_WORLD_"+world)
		if err != nil {
			return err
		}
		info := stream.CachedInfo()
		leader = b.servers[info.Cluster.Leader]
		return unless(leader != nil && info.Config.Replicas == len(b.servers), "%s has the leader %q and %d replicas", world, info.Cluster.Leader, info.Config.Replicas)
	})
	return leader
}

// join starts nodes on the cluster.
func (b *brokers) join(t *testing.T, names ...string) (nodes []*node) {
	t.Helper()
	for _, name := range names {
		nodes = append(nodes, serve(t, name, "--nats", b.urls, "--snapshot-every", "2s", "--keep", "1h"))
	}
	return nodes
}
