package studio

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/prose"
)

var (
	playFileName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_ -]{0,59}$`)
	// A pack must unpack on Windows too.
	playDeviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// playFile is a scenario of what has been done. It has its text only if it was not written.
type playFile struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
}

func (s *Studio) servePlaySaving() {
	answer(s, "play-save", func(_ context.Context, in struct {
		Name     string
		Download bool
	}) (playFile, error) {
		name := strings.TrimSpace(in.Name)
		if strings.EqualFold(filepath.Ext(name), ".json") {
			name = strings.TrimSpace(name[:len(name)-len(".json")])
		}
		if !playFileName.MatchString(name) {
			return playFile{}, errors.New("a name has up to 60 letters, digits, spaces, _ and -, and begins with a letter or a digit")
		} else if playDeviceName.MatchString(name) {
			return playFile{}, fmt.Errorf("no file can be called %s on Windows", name)
		}
		text, err := s.world().Scenario()
		switch folders := s.options.Folders; {
		case err != nil || in.Download:
			return playFile{name + ".json", text}, err
		case len(folders) == 0:
			return playFile{}, errOutside
		case prose.Has(s.packs().scenarios, name):
			return playFile{}, fmt.Errorf("there is a scenario called %s already", name)
		default:
			last := folders[len(folders)-1]
			file := playScenarioFolder(last) + "/" + name + ".json"
			return playFile{Name: file}, s.write(filepath.Join(last, file), nil, []byte(text))
		}
	})
}

// playScenarioFolder returns its name as a pack spells it.
func playScenarioFolder(pack string) string {
	entries, _ := os.ReadDir(pack) // writing will say what is wrong
	for _, e := range entries {
		if strings.EqualFold(e.Name(), assets.Scenario.Folder) {
			return e.Name()
		}
	}
	return assets.Scenario.Folder
}
