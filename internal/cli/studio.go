package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/studio"
)

// The usual port is tried first, so that a bookmark keeps working.
const usualHost, usualPort = "127.0.0.1", "7460"

func (a *app) studioCommand() *cobra.Command {
	var address string
	var noOpen, paused bool
	command := &cobra.Command{
		Use:   "studio [SCENARIO | PACK | RECORDING]",
		Short: "Watch, play, debug and edit in a browser",
		Long: `Studio opens a browser on the packs: a live map, an inspector, a timeline, a schedule editor, the bestiary and the problems.
A file that is saved is reloaded into the running world. Outside a pack it opens a copy of the demo.`,
		Example: `  throng studio
  throng studio MyPack
  throng studio Hunt --pack MyMod --base game
  throng studio demo.rec`,
		Args:              counted(0, "studio takes one scenario, pack or recording"),
		ValidArgsFunction: a.offer(orFiles, scenarioIDs),
		RunE: func(command *cobra.Command, args []string) error {
			o, list, err := a.studioOn(args)
			if err != nil {
				return err
			}
			listener, err := listen(command.Context(), address)
			if err != nil {
				return exit{wrongCall, fmt.Errorf("--listen: %w", err)}
			}
			defer func() { _ = listener.Close() }() // the server may have done so
			if len(list) > 0 && list[0].Files != nil && o.Recording == "" {
				folder, err := os.MkdirTemp("", "throng-demo-")
				if err != nil {
					return failure(err)
				}
				list = sources([]string{filepath.Join(folder, demo.Place)})
				if err := os.CopyFS(list[0].Place, demo.Files); err != nil {
					return failure(errors.Join(err, os.RemoveAll(folder)))
				}
				a.note("note: the demo is built in, so this is a copy of it, in %s", list[0].Place)
				defer a.dropCopy(folder, list[0].Place)
			}
			o.Paused, o.Open = paused, func() (*content.Content, error) { return a.open(list) }
			for _, s := range list {
				if info, err := os.Stat(s.Place); err == nil && info.IsDir() && s.Files == nil {
					o.Folders = append(o.Folders, s.Place)
				}
			}
			return a.studio(command.Context(), o, listener, !noOpen)
		},
	}
	command.Flags().StringVar(&address, "listen", "", "the `ADDRESS` to listen on (default "+usualHost+":"+usualPort+", or any free port if that is taken)")
	command.Flags().BoolVar(&noOpen, "no-open", false, "print the address, and open no browser")
	command.Flags().BoolVar(&paused, "paused", false, "start each world paused")
	return command
}

// dropCopy removes the copy of the demo, unless something was saved in it.
func (a *app) dropCopy(folder, copied string) {
	same := func(a, b content.Source) bool {
		var sums [2]string
		for i, s := range [...]content.Source{a, b} {
			p, err := pack.FromFS("", s.Files)
			if err != nil {
				return false
			}
			for _, e := range p.Everything() {
				data, _ := e.Bytes() // one that cannot be read differs
				sums[i] += e.UnderRoot() + archive.Digest(&data)
			}
		}
		return sums[0] == sums[1]
	}
	if !same(demo, content.Source{Files: os.DirFS(copied)}) {
		a.note("note: what you changed in the demo is kept in %s", copied)
	} else if err := os.RemoveAll(folder); err != nil {
		a.note("note: %v", err)
	}
}

func (a *app) studioOn(args []string) (o studio.Options, list []content.Source, err error) {
	wanted := strings.Join(args, "")
	if info, problem := os.Stat(wanted); problem == nil && !info.IsDir() && !isPack(wanted) && !strings.EqualFold(filepath.Ext(wanted), ".json") {
		r, err := replay.Open(wanted)
		if err != nil {
			return o, nil, failure(err)
		}
		list, err = a.packsOf(&r.Origin, wanted)
		return studio.Options{Recording: wanted, Origin: r.Origin}, list, cmp.Or(err, r.Close())
	}
	list, loose, wanted := a.scenarioPacks(args)
	if len(args) == 0 && len(a.packs) == 0 {
		list, wanted = a.hereOrDemo(), ""
	}
	if o.Origin = a.originOf(list, pack.Entry{}, false)(""); loose {
		o.Loose = wanted
	} else {
		o.Scenario = strings.TrimSuffix(wanted, ".json")
	}
	return o, list, nil
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	var config net.ListenConfig
	host, port := hostAndPort(address)
	l, err := config.Listen(ctx, "tcp", net.JoinHostPort(host, cmp.Or(port, usualPort)))
	if err != nil && port == "" {
		return config.Listen(ctx, "tcp", net.JoinHostPort(host, "0"))
	}
	return l, err
}

// hostAndPort takes either or both. A port alone does not open it to the network.
func hostAndPort(address string) (host, port string) {
	host, port, err := net.SplitHostPort(address)
	if err != nil && strings.Trim(address, "-0123456789") == "" {
		port = address
	} else if err != nil {
		host = strings.Trim(address, "[]")
	}
	return cmp.Or(host, usualHost), port
}

func (a *app) studio(ctx context.Context, o studio.Options, listener net.Listener, opens bool) error {
	ctx, cancel := context.WithCancel(ctx)
	if !signal.Ignored(syscall.SIGHUP) { // a terminal that is closed leaves no temporary file either
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	defer cancel()
	s, err := studio.New(ctx, o)
	if _, judged := errors.AsType[exit](err); judged {
		return err
	} else if err != nil && ctx.Err() != nil {
		return exit{status: interrupted}
	} else if errors.Is(err, content.ErrNotFound) {
		return exit{wrongCall, err}
	} else if err != nil {
		return failure(err)
	}
	at := *listener.Addr().(*net.TCPAddr)
	if !at.IP.IsLoopback() {
		a.note("note: anyone who can reach %s can read the packs and change them", &at)
	}
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	url := "http://" + at.String() + "/"
	_, err = fmt.Fprintln(a.stdout, url)
	if a.note("The studio is open. Ctrl-C closes it."); opens {
		a.browse(url)
	}
	server := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // nobody is left to tell
	if problem := server.Serve(listener); !errors.Is(problem, http.ErrServerClosed) {
		err = problem
	}
	return failure(cmp.Or(err, s.Close()))
}

func (a *app) browse(url string) {
	opener := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if opener == nil {
		opener = []string{"xdg-open"}
	}
	go func() {
		if err := exec.Command(opener[0], append(opener[1:], url)...).Run(); err != nil {
			a.note("note: no browser could be opened (%v), so open the address in one", err)
		}
	}()
}
