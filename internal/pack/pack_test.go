package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Files are given as "name" or "name=text".
func split(file string) (name, text string) {
	name, text, ok := strings.Cut(file, "=")
	if !ok && !strings.HasSuffix(name, `\`) {
		text = "{}"
	}
	return name, text
}

func memory(files ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for _, file := range files {
		name, text := split(file)
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func folder(t *testing.T, files ...string) string {
	t.Helper()
	place := t.TempDir()
	must(t, os.CopyFS(place, memory(files...)))
	return place
}

func zipped(t *testing.T, files ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, file := range files {
		name, text := split(file)
		entry, err := w.Create(name)
		must(t, err)
		_, err = io.WriteString(entry, text)
		must(t, err)
	}
	must(t, w.Close())
	return data.Bytes()
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	place := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(place, data, 0o600))
	return place
}

func open(t *testing.T, place string) *Pack {
	t.Helper()
	p, err := Open(place)
	must(t, err)
	t.Cleanup(func() { must(t, p.Close()) })
	return p
}

func ids(list []Entry) string {
	var all []string
	for _, e := range list {
		all = append(all, e.ID)
	}
	return strings.Join(all, " ")
}

func TestWhatAPackHolds(t *testing.T) {
	for _, tt := range []struct {
		rule, files, want string
		zipOnly           bool
	}{
		{"the root may be the place itself", "Server/NPC/a.json", "a", false},
		{"or Assets", "Assets/Server/NPC/a.json", "a", false},
		{"or a project's resources", "src/main/resources/Server/NPC/a.json Art/b.json", "a", false},
		{"letter case is ignored", "assets/server/npc/a.JSON", "a", false},
		{"files are ordered by path", "Server/NPC/z/a.json Server/NPC/b.json", "b a", false},
		{"only visible JSON counts", "Server/NPC/a.json Server/NPC/.b.json Server/NPC/.git/c.json Server/NPC/d.txt", "a", false},
		{"a zipped top folder is entered", "__MACOSX/Mod/Server/NPC/._a.json Mod/Assets/Server/NPC/a.json", "a", true},
		{"backslashes part names", `Server\NPC\a.json`, "a", true},
		{"and may end a folder's name", `Server\ Server\NPC\ Server\NPC\x\ Server\NPC\x\a.json`, "a", true},
		{"a repeated entry hides no other", "Server/NPC/a.json Server/NPC/b.json Server/NPC/a.json", "a b", true},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			files := strings.Fields(tt.files)
			places := []string{saved(t, "p.zip", zipped(t, files...)), saved(t, "p.jar", zipped(t, files...))}
			if !tt.zipOnly {
				places = append(places, folder(t, files...))
			}
			for _, place := range places {
				if got := ids(open(t, place).List("Server/NPC")); got != tt.want {
					t.Errorf("%s holds %q, want %q", place, got, tt.want)
				}
			}
		})
	}
}

func TestOpenRefuses(t *testing.T) {
	for place, want := range map[string]string{
		filepath.Join(t.TempDir(), "gone"):        "no such folder or file",
		saved(t, "p.zip", []byte("text")):         "a pack is a folder, a .zip or a .jar",
		saved(t, "p.zip", zipped(t, "notes.txt")): "is not a pack",
		folder(t, "server/main.go"):               "is not a pack",
		folder(t, "Server"):                       "is not a pack",
	} {
		if _, err := Open(place); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%s) = %v, want %q", place, err, want)
		}
	}
}

// opener is a file system made of one function.
type opener func(name string) (fs.File, error)

func (o opener) Open(name string) (fs.File, error) { return o(name) }

func TestAGoPackageIsNoPackWhereCaseIsIgnored(t *testing.T) {
	files := memory("server/main.go", "maps/maps.go")
	_, err := FromFS("p", opener(func(name string) (fs.File, error) { return files.Open(strings.ToLower(name)) }))
	if !errors.Is(err, ErrNoPack) {
		t.Errorf("got %v, want ErrNoPack", err)
	}
}

func TestSettingsAloneMakeAPack(t *testing.T) {
	place := folder(t, "Assets/Throng.json")
	p := open(t, place)
	if _, ok := p.File(SettingsFile); !ok || p.Folder() != filepath.Join(place, "Assets") {
		t.Errorf("settings found: %v, in %s", ok, p.Folder())
	}
}

func TestHolding(t *testing.T) {
	top := folder(t, "p/Scenarios/deep/a.json", "p/b.json", "p/notes/c.json")
	for file, want := range map[string]string{
		"p/Scenarios/a.json": filepath.Join(top, "p"), "p/Scenarios/deep/a.json": filepath.Join(top, "p"),
		"p/b.json": filepath.Join(top, "p"), "p/notes/c.json": "",
	} {
		if got := Holding(filepath.Join(top, filepath.FromSlash(file))); got != want {
			t.Errorf("Holding(%s) = %q, want %q", file, got, want)
		}
	}
	t.Chdir(filepath.Join(top, "p", "Scenarios"))
	if got := Holding("a.json"); got != ".." {
		t.Errorf("from within Scenarios, got %q", got)
	}
}

func TestFindGame(t *testing.T) {
	const assets = "Hytale/install/release/package/game/latest/Assets.zip"
	for _, name := range []string{"HOME", "USERPROFILE", "AppData", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("THRONG_GAME", "")
	if _, err := FindGame(); err == nil || !strings.Contains(err.Error(), filepath.FromSlash(assets)) {
		t.Errorf("without a game, got %v, want the places tried", err)
	}
	data := folder(t, assets)
	t.Setenv("XDG_DATA_HOME", data)
	if got, err := FindGame(); got != filepath.Join(data, filepath.FromSlash(assets)) {
		t.Errorf("with a game, got %q, %v", got, err)
	}
	t.Setenv("THRONG_GAME", "mine.zip")
	if got, err := FindGame(); got != "mine.zip" {
		t.Errorf("with THRONG_GAME, got %q, %v", got, err)
	}
}

func TestMatch(t *testing.T) {
	all := []string{"", "a", "ab", "aab", "abab", "[a]", "a/b"}
	for pattern, want := range map[string][]string{
		"": {""}, "**": all, "a": {"a"}, "a?": {"ab"}, "*ab": {"ab", "aab", "abab"},
		"a*a*": {"aab", "abab"}, "[a]": {"[a]"}, "a?b": {"aab", "a/b"},
	} {
		if got := slices.DeleteFunc(slices.Clone(all), func(id string) bool { return !Match(pattern, id) }); !slices.Equal(got, want) {
			t.Errorf("%q matches %q, want %q", pattern, got, want)
		}
	}
	if p := NewPatterns([]string{"Rock", "Soil_*"}); !p.Match("soil_grass") || p.Match("rock_stone") {
		t.Error("patterns must ignore letter case, and match whole ids")
	}
}
