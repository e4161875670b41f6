package studio

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"

	"github.com/coder/websocket"

	"github.com/throng/throng/internal/pack"
)

//go:embed web
var embedded embed.FS

// web is the page's files.
var web, _ = fs.Sub(embedded, "web") // the name is valid

// policy keeps the page from running or fetching anything but the studio's own files, whatever a pack's text holds.
const policy = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"

// ServeHTTP refuses what another site has a browser ask for.
func (s *Studio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !isOwnHost(r) || !isOwnOrigin(r) {
		http.Error(w, "the studio answers only its own page, at the address that it listens on", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-cache")
	s.mux.ServeHTTP(w, r)
}

// isOwnHost takes no name but localhost, since any other can be made to lead here.
func isOwnHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	named, err := netip.ParseAddr(host)
	if err != nil || named.IsLoopback() {
		return err == nil || strings.EqualFold(host, "localhost")
	}
	local, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return isTCP && local.AddrPort().Addr().Unmap().WithZone("") == named.Unmap().WithZone("")
}

func isOwnOrigin(r *http.Request) bool {
	// A picture is asked for without an Origin. Only a link to the page may come from elsewhere.
	if site := r.Header.Get("Sec-Fetch-Site"); strings.HasSuffix(site, "-site") && r.URL.Path != "/" {
		return false
	}
	origin, given := r.Header["Origin"]
	return !given || len(origin) == 1 && strings.EqualFold(origin[0], "http://"+r.Host)
}

func (s *Studio) servePage() {
	files := http.FileServerFS(web)
	s.mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if kind := map[string]string{".js": "text/javascript", ".css": "text/css"}[path.Ext(r.URL.Path)]; kind != "" {
			w.Header().Set("Content-Type", kind+"; charset=utf-8") // on Windows the registry may say otherwise
		}
		files.ServeHTTP(w, r)
	})
}

// nothing is what a call takes or gives that needs no data.
type nothing struct{}

// answer serves POST /api/NAME, as {"result": …} or {"error": "…"}. An error is the user's to read, and so no fault of the exchange.
func answer[In, Out any](s *Studio, name string, serve func(context.Context, In) (Out, error)) {
	s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		var in In
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" { // which no form can send
			http.Error(w, "a call is JSON", http.StatusUnsupportedMediaType)
			return
		} else if body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, pack.MaxFileSize)); err != nil {
			status := http.StatusBadRequest
			if _, large := errors.AsType[*http.MaxBytesError](err); large {
				status = http.StatusRequestEntityTooLarge
			}
			http.Error(w, err.Error(), status)
			return
		} else if err := json.Unmarshal(body, &in); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		data, err := func() (_ []byte, err error) {
			defer survive(&err)
			out, err := serve(r.Context(), in)
			if err != nil {
				return nil, err
			}
			return json.Marshal(map[string]any{"result": out})
		}()
		if err != nil {
			data, _ = json.Marshal(map[string]string{"error": err.Error()}) // text always can be
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data) // the page has gone
	})
}

// stream serves a websocket at /api/NAME, until the function returns. Its context ends with the studio's.
func stream(s *Studio, name string, serve func(context.Context, *websocket.Conn)) {
	s.mux.HandleFunc("GET /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return // it has answered
		}
		defer func() { _ = socket.CloseNow() }() // the page may have done so
		serve(s.ctx, socket)
	})
}
