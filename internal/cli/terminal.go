package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/throng/throng/internal/diag"
)

func terminal(w io.Writer) (*os.File, bool) {
	file, ok := w.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd()))
}

// colours reports whether to colour what is written somewhere.
func colours(w io.Writer) bool {
	file, ok := terminal(w)
	return ok && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && takesEscapes(file)
}

const (
	quietFor = time.Second      // a job that is over by then shows no progress
	logEvery = 10 * time.Second // where there is no terminal to draw on
)

// progress shows how far a long job is: as a bar on a terminal, else as a line now and then.
type progress struct {
	app   *app
	label string
	due   time.Time
	bar   *progressbar.ProgressBar
}

func (a *app) progress(label string) *progress {
	return &progress{app: a, label: diag.Printable(label), due: time.Now().Add(quietFor)}
}

// Errors in drawing are dropped: the job matters more than its bar.
func (p *progress) update(done, total int64) {
	now := time.Now()
	if now.Before(p.due) {
		return
	}
	if _, ok := terminal(p.app.stderr); !ok {
		p.app.note("%s: %d%%", p.label, 100*done/total)
		p.due = now.Add(logEvery)
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.app.stderr), progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetTheme(progressbar.ThemeASCII), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set64(done)
	p.due = now.Add(quietFor / 10)
}

func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
