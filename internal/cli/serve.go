package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/server"
)

const (
	servePort   = "7470"
	usualData   = "throng-data"
	tokenSource = "THRONG_TOKEN"
)

// Reached is [server.Options.Reached], for the tests that kill a node in the middle of a hand-over.
var Reached func(step string)

type serveFlags struct {
	server.Options
	address, advertise, data, nats, natsCredentials string
	tokenFile, certificate, key, format             string
	ephemeral                                       bool
	replicas, maxData                               int
}

func (a *app) serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve [PACK...]",
		Short: "Run worlds beside a game server, over gRPC and Connect",
		Long: `Serve runs worlds for a game server in any language: players and terrain go in, NPCs' movement and events come out.
It journals every input in a data folder, so a restart carries on exactly. Outside a pack it serves the demo.
On any address but loopback it needs a token, from ` + tokenSource + ` or --token-file.`,
		Example: `  throng serve
  throng serve MyMod --base game --data /var/lib/throng
  throng serve --nats nats://a:4222,nats://b:4222 --listen 0.0.0.0 --token-file token`,
		RunE: func(command *cobra.Command, args []string) error {
			list := a.hereOrDemo()
			if len(args)+len(a.packs) > 0 {
				var err error
				if list, err = a.named(args); err != nil {
					return err
				}
			}
			if err := f.check(command); err != nil {
				return err
			}
			c, err := a.open(list) // before a data folder is made for a pack that is not there
			if err != nil {
				return err
			}
			_ = c.Close() // it was only opened
			f.WithTests, f.Reached, f.Open = a.withTests, Reached, func() (*content.Content, error) { return a.open(list) }
			return a.serve(command.Context(), &f)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.address, "listen", usualHost+":"+servePort, "the `ADDRESS` to listen on; port 0 takes any that is free")
	flags.StringVar(&f.data, "data", usualData, "keep the journals in `DIR`")
	flags.IntVar(&f.maxData, "max-data", 0, "the journals take at most `N` MiB (default: all of the disk)")
	flags.BoolVar(&f.ephemeral, "ephemeral", false, "keep nothing on a disk")
	f.SnapshotEvery, f.Keep = server.DefaultSnapshotEvery, server.DefaultKeep
	flags.Var(period{&f.SnapshotEvery, "s"}, "snapshot-every", "take a snapshot whenever a world has run this long")
	flags.Var(period{&f.Keep, "s"}, "keep", "how much of a world's past its journal keeps")
	flags.StringVar(&f.nats, "nats", "", "join the cluster on the NATS servers at some `URLS`, parted by commas")
	flags.StringVar(&f.natsCredentials, "nats-credentials", "", "the `FILE` with which to sign in to NATS")
	flags.IntVar(&f.replicas, "replicas", 0, "keep each new journal on `N` NATS servers (default: 3 in a cluster)")
	flags.StringVar(&f.Name, "node", "", "this node's `NAME` in lists and logs (default: its address)")
	flags.StringVar(&f.advertise, "advertise", "", "the `ADDRESS` at which other nodes reach this one (default: the one that it listens on)")
	flags.StringVar(&f.tokenFile, "token-file", "", "the `FILE` that holds the token which callers must send")
	flags.StringVar(&f.certificate, "tls-cert", "", "serve TLS with the certificate in a PEM `FILE`")
	flags.StringVar(&f.key, "tls-key", "", "the PEM `FILE` of its key")
	flags.IntVar(&f.MaxRate, "max-rate", server.DefaultMaxRate, "a world takes at most `N` requests a second")
	flags.IntVar(&f.MaxWorlds, "max-worlds", server.DefaultMaxWorlds, "run at most `N` worlds on this node")
	workersFlag(command, &f.Workers)
	formatFlag(command, &f.format, "json")
	flags.Lookup("format").Usage = "write the log as text or json"
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return command
}

func (f *serveFlags) check(command *cobra.Command) error {
	given := command.Flags().Changed
	switch {
	case f.nats != "" && (f.ephemeral || given("data") || given("max-data")):
		return errors.New("with --nats the journals are on those servers, so there is no --data, --max-data or --ephemeral")
	case f.ephemeral && given("data"):
		return errors.New("--ephemeral keeps nothing, so there is no --data")
	case f.nats == "" && (given("nats") || given("replicas") || given("advertise") || given("nats-credentials")):
		return errors.New("--replicas, --advertise and --nats-credentials need --nats with a URL")
	case f.data == "":
		return errors.New("--data needs a folder")
	case f.SnapshotEvery <= 0 || f.Keep <= 0:
		return errors.New("--snapshot-every and --keep must be above 0")
	case f.MaxRate < 1 || f.MaxWorlds < 1 || f.maxData < 0 || f.maxData > 1<<40:
		return errors.New("--max-rate, --max-worlds and --max-data must be above 0")
	case f.replicas < 0 || f.replicas > 5:
		return errors.New("--replicas is from 1 to 5")
	}
	return f.readSecrets()
}

func (f *serveFlags) readSecrets() error {
	if f.Token = strings.TrimSpace(os.Getenv(tokenSource)); f.tokenFile != "" {
		data, err := os.ReadFile(f.tokenFile)
		if err == nil {
			data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		}
		if err != nil {
			return fmt.Errorf("--token-file: %w", err)
		} else if f.Token = strings.TrimSpace(string(data)); f.Token == "" {
			return fmt.Errorf("--token-file: %s is empty", f.tokenFile)
		}
	}
	if strings.ContainsFunc(f.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("a token is one word of ASCII letters, digits and signs")
	}
	if f.certificate != "" {
		pair, err := tls.LoadX509KeyPair(f.certificate, f.key)
		if f.Certificate = &pair; err != nil {
			return fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
	}
	return nil
}

func (f *serveFlags) store() (*cluster.Store, error) {
	switch {
	case f.nats != "" && f.natsCredentials != "":
		return cluster.Connect(f.nats, f.replicas, f.Log, nats.UserCredentials(f.natsCredentials))
	case f.nats != "":
		return cluster.Connect(f.nats, f.replicas, f.Log)
	case f.ephemeral:
		return cluster.Embed("", int64(f.maxData)<<20, f.Log)
	}
	return cluster.Embed(f.data, int64(f.maxData)<<20, f.Log)
}

// listen refuses to be open to the network without a token.
func (f *serveFlags) listen(ctx context.Context) (net.Listener, error) {
	host, port := hostAndPort(f.address)
	address, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(host, cmp.Or(port, servePort)))
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	} else if !address.IP.IsLoopback() && f.Token == "" {
		return nil, fmt.Errorf("%s is open to the network, so it needs a token: set %s, or give --token-file", address, tokenSource)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address.String())
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	return listener, nil
}

// addresses returns where a caller on this machine reaches the node, and where the other nodes do.
func (f *serveFlags) addresses(at net.TCPAddr) (near, far string) {
	port := strconv.Itoa(at.Port)
	near, far = at.String(), at.String()
	if at.IP.IsUnspecified() {
		towardNATS, _, _ := net.SplitHostPort(f.Store.LocalAddress())
		near, far = net.JoinHostPort(usualHost, port), net.JoinHostPort(cmp.Or(towardNATS, usualHost), port)
	}
	if f.advertise != "" {
		host, given := hostAndPort(f.advertise)
		far = net.JoinHostPort(host, cmp.Or(given, port))
	}
	return near, far
}

func (a *app) serve(ctx context.Context, f *serveFlags) (err error) {
	if f.Log = slog.New(slog.NewTextHandler(a.stderr, nil)); f.format == "json" {
		f.Log = slog.New(slog.NewJSONHandler(a.stderr, nil))
	}
	listener, err := f.listen(ctx)
	if err != nil {
		return exit{wrongCall, err}
	}
	defer func() { _ = listener.Close() }() // the server may have done so
	if f.Store, err = f.store(); err != nil {
		return failure(err)
	}
	defer func() { err = cmp.Or(err, failure(f.Store.Close())) }()
	at, scheme := *listener.Addr().(*net.TCPAddr), "http://"
	if f.Certificate != nil {
		scheme = "https://"
	} else if !at.IP.IsLoopback() {
		f.Log.Warn("without --tls-cert, the token and all else cross the network in the clear")
	}
	near, far := f.addresses(at)
	f.Name, f.URL = cmp.Or(f.Name, far), scheme+far
	node, err := server.Start(f.Options)
	if _, judged := errors.AsType[exit](err); judged {
		return err
	} else if err != nil {
		return failure(err)
	}
	select { // callers need not wait, so the address is printed once it takes worlds
	case <-node.Ready():
	case <-ctx.Done():
	case <-time.After(2 * cluster.Lease):
	}
	journals := map[bool]string{true: "memory", false: f.data}[f.ephemeral]
	if f.nats != "" {
		journals = "NATS"
	}
	f.Log.Info("serving", "address", scheme+near, "node", f.Name, "journals", journals, "version", version())
	_, _ = fmt.Fprintln(a.stdout, scheme+near) // the log has it too
	return failure(node.Serve(ctx, listener))
}
