// Package lsp is the language server: it speaks the Language Server Protocol for package desk.
//
// Messages are dealt with in order. Only checks run beside them, so that typing never waits for one.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/throng/throng/internal/content"
)

// Options says what a server loads.
type Options struct {
	// Content has the packs that lie under that of each open file, and the bases. Their places are absolute.
	Content content.Options
	Version string
	Log     io.Writer // for Throng's own faults
}

// ErrNoShutdown says that the editor went without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type server struct {
	Options
	conn    jsonrpc2.Conn
	ctx     context.Context // ends with the server
	exit    func()
	working sync.WaitGroup

	mutex             sync.Mutex
	started, shutDown bool
	snippets          bool
	projects          []*project
	documents         map[uri.URI]*document
	copies            copies
}

// Serve talks to an editor until that ends it, or goes, or the context ends.
func Serve(ctx context.Context, editor io.ReadWriteCloser, o Options) error {
	s := &server{Options: o, conn: jsonrpc2.NewConn(jsonrpc2.NewStream(editor)), documents: map[uri.URI]*document{}}
	s.ctx, s.exit = context.WithCancel(ctx)
	s.conn.Go(ctx, s.handle)
	var err error
	select {
	case <-s.ctx.Done():
	case <-s.conn.Done():
		if err = s.conn.Err(); errors.Is(err, io.EOF) {
			err = nil
		}
	}
	s.mutex.Lock()
	s.exit()
	if !s.shutDown && ctx.Err() == nil && err == nil {
		err = ErrNoShutdown
	}
	s.shutDown = true
	s.mutex.Unlock()
	s.working.Wait()
	for _, p := range s.projects {
		err = errors.Join(err, p.Close())
	}
	return errors.Join(err, os.RemoveAll(s.copies.folder))
}

// method decodes a message's parameters for what answers it.
func method[P any](answer func(*server, *P) any) func(*server, []byte) (any, error) {
	return func(s *server, raw []byte) (any, error) {
		params := new(P)
		if err := protocol.Unmarshal(raw, params); err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
		}
		return answer(s, params), nil
	}
}

var methods = map[string]func(*server, []byte) (any, error){
	protocol.MethodInitialize:             method((*server).initialize),
	protocol.MethodTextDocumentDidOpen:    method((*server).didOpen),
	protocol.MethodTextDocumentDidChange:  method((*server).didChange),
	protocol.MethodTextDocumentDidClose:   method((*server).didClose),
	protocol.MethodTextDocumentCompletion: method((*server).complete),
	protocol.MethodTextDocumentHover:      method((*server).hover),
	protocol.MethodTextDocumentDefinition: method((*server).definitions),
	protocol.MethodTextDocumentReferences: method((*server).references),
	protocol.MethodTextDocumentCodeAction: method((*server).fixes),
}

func (s *server) handle(_ context.Context, request *jsonrpc2.Request) (any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var result any
	var err error
	switch answer := methods[request.Method()]; {
	case request.Method() == protocol.MethodExit:
		s.exit()
	case s.shutDown:
		err = jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case !s.started && request.Method() != protocol.MethodInitialize:
		err = jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize comes first")
	case request.Method() == protocol.MethodShutdown:
		s.shutDown = true
	case answer == nil:
		err = jsonrpc2.NewError(jsonrpc2.MethodNotFound, "Throng has no method "+request.Method())
	default:
		if !s.survive(func() { result, err = answer(s, request.Params()) }) {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, "a fault in Throng, which its log has")
		}
	}
	if !request.IsCall() {
		return nil, nil // an error would end the connection
	} else if err != nil {
		return nil, err
	}
	data, err := protocol.Marshal(result)
	return jsonrpc2.RawMessage(data), err
}

// survive keeps a fault in one answer from costing the editor its server.
func (s *server) survive(job func()) (done bool) {
	defer func() {
		if fault := recover(); fault != nil {
			_, _ = fmt.Fprintf(s.Log, "throng: %v\n%s", fault, debug.Stack()) // there is nowhere else to say so
		}
	}()
	job()
	return true
}

func (s *server) notify(method string, params any) {
	if data, err := protocol.Marshal(params); err == nil {
		_ = s.conn.Notify(s.ctx, method, jsonrpc2.RawMessage(data)) // Serve learns of an editor that is gone
	}
}

func (s *server) initialize(p *protocol.InitializeParams) any {
	s.started = true
	if text := p.Capabilities.TextDocument; text != nil && text.Completion != nil && text.Completion.CompletionItem != nil {
		can := text.Completion.CompletionItem.SnippetSupport
		s.snippets = can != nil && *can
	}
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "throng", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull)},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{`"`, "(", "."}},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, CodeActionProvider: yes,
		},
	}
}
