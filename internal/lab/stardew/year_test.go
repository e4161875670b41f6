package stardew_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/stardew"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/testkit"
)

// convert imports the first of some files, given as name, text, name, text. Those whose name begins with + are imported too.
func convert(t testing.TB, files ...string) (*stardew.Pack, []diag.Diagnostic) {
	t.Helper()
	folder := t.TempDir()
	var named []string
	for i := 0; i < len(files); i += 2 {
		name, also := strings.CutPrefix(files[i], "+")
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
		if i == 0 || also {
			named = append(named, path)
		}
	}
	var log diag.Log
	return stardew.Import(named, &log), log.Sorted()
}

func open(t testing.TB, p *stardew.Pack, faults []diag.Diagnostic) *content.Content {
	t.Helper()
	if p == nil {
		t.Fatalf("the import failed:\n%v", diag.Failure(faults))
		return nil
	}
	files := testkit.Files{}
	for _, f := range p.Files {
		files[f.Path] = f.Text
	}
	c := testkit.Open(t, files)
	if c.Book(); len(c.Diagnostics()) > 0 {
		t.Fatalf("the pack has faults:\n%v", diag.Failure(c.Diagnostics()))
	}
	return c
}

var locationPattern = regexp.MustCompile(`^location\.(.+)\.x(-?\d+)y(-?\d+)\.(\w+)$`)

// laid returns the stops of a day as the engine has them.
func laid(s *schedule.Schedule, name string, in situation) (visits []visit) {
	c := schedule.Circumstances{Day: in.day, Weather: in.weather, Facts: map[string]bool{"married." + strings.ToLower(name): in.married},
		Friendships: map[schedule.Pair]float64{schedule.PairOf(s.NpcID, schedule.Player): float64(in.hearts)}, Luck: map[*schedule.Rule]bool{}}
	for _, fact := range in.facts {
		c.Facts[fact] = true
	}
	for _, rule := range s.Rules {
		if rule.Chance == 0.5 {
			c.Luck[rule] = in.lucky
		}
	}
	var plan schedule.Plan
	s.Lay(&plan, s.Choose(nil, &c), "")
	for _, segment := range plan.Segments {
		if segment.Laid == nil {
			continue
		}
		b := segment.Block
		v := visit{0, b.LeaveEarly, "home", strings.Join(b.Animations, " "), b.Dialogue}
		if segment.Start > 0 {
			v.minute = segment.Start + s.Book.Calendar.DayStart
		}
		if m := locationPattern.FindStringSubmatch(b.Location.ID); m != nil {
			facing := (int(math.Round(math.Atan2(b.Location.Facing.X, -b.Location.Facing.Z)/math.Pi*2)) + 4) % 4
			v.place = fmt.Sprint(strings.ToLower(m[1]), " ", m[2], " ", m[3], " ", facing)
		}
		visits = append(visits, v)
	}
	return visits
}

// compare goes through a year, and returns on how many days there is no plan.
func compare(t *testing.T, c *content.Content, o oracle, in situation) (empty int) {
	t.Helper()
	s := c.Book().Schedule("schedule." + o.name)
	for in.day = range 112 {
		got, want := laid(s, o.name, in), o.day(in)
		if !slices.Equal(got, want) {
			t.Fatalf("%s in %+v has\n%v\nwant\n%v\nof %q", o.name, in, got, want, o.plans)
		} else if want == nil {
			empty++
		}
	}
	return empty
}

func TestRealFiles(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "schedules/stardew"), "*.json"))
	var log diag.Log
	p := stardew.Import(files, &log)
	c := open(t, p, log.Sorted())
	if got, want := [...]int{len(p.NpcIDs), p.Keys, p.Stops, p.Maps}, [...]int{28, 207, 1930, 46}; got != want {
		t.Errorf("characters, keys, stops and maps are %v, want %v", got, want)
	}
	if got, want := places(log.Sorted()), "Sandy.json:3:5 warning dead-key, Victor.json:48:3 warning dead-key"; got != want {
		t.Errorf("the import reports %s, want %s", got, want)
	}
	c.Check()
	for _, d := range c.Diagnostics() {
		if d.Code != diag.NeverApplies || !strings.HasSuffix(d.Span.Path(), "Sandy.json") {
			t.Errorf("check reports:\n%v", diag.Failure{d})
		}
	}
	withEmptyDays := 0
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		o := newOracle(t, strings.TrimSuffix(filepath.Base(file), ".json"), string(text))
		withEmptyDays += min(1, compare(t, c, o, situation{weather: "Clear"}))
		for _, in := range []situation{{weather: "Rain"}, {weather: "GreenRain"}, {weather: "Clear", married: true}, {weather: "Storm", married: true},
			{weather: "Clear", hearts: 10, facts: []string{"closed.jojamart"}}} {
			compare(t, c, o, in)
		}
	}
	if withEmptyDays != 12 {
		t.Errorf("%d characters have dry days without a plan, want 12", withEmptyDays)
	}
}

// randomFile draws keys of every kind, and gives them stops and commands of every kind.
func randomFile(dice *rand.Rand, name string) string {
	pick := func(from ...string) string { return from[dice.IntN(len(from))] }
	stops := func() string {
		return pick("", "0 Inn 1 2/") + fmt.Sprintf(`%s %s %d %d%s%s%s`, pick("600", "a930"), pick("Mill", "JojaMart", "Railroad"), dice.IntN(40), dice.IntN(40),
			pick("", " 0", " 3"), pick("", " sweep"), pick("", ` \"Lines/Day:good morning\"`)) + pick("", "/1210 -1 7 1", "/a1800 Inn 9 9/2600 bed", "/2400 Inn 9 9")
	}
	jump := func() string { return "GOTO " + pick("season", "NO_SCHEDULE", "Errand", "chain", "spring") }
	plans := []string{`"errand": "` + stops() + `"`, `"chain": "MAIL key/GOTO errand/GOTO season"`, `"spring": "700 Inn 3 3/2200 Inn 4 4 1"`}
	for _, extra := range []string{`"default": "800 Inn 5 5 0"`, `"JojaMart_Replacement": "Mill 8 8 3"`, `"summer": "` + stops() + `"`, `"Winter": "GOTO errand"`} {
		if dice.IntN(2) == 0 {
			plans = append(plans, extra)
		}
	}
	for _, key := range strings.Fields(`GreenRain marriage_SquidFest_2 marriage_SquidFest marriage_winter_12 marriage_fall_2 marriageJob marriage_Tue
		marriage_Sat TroutDerby_1 troutderby NightMarket_3 DesertFestival summer_20 spring_16 2_8 2_4 2 16 bus rain2 RAIN fall_Tue_4 fall_Tue_8 fall_Tue
		spring_Tue_4 Tue_4 Tue_8 Tue Wed spring_Tue spring_Fri spring_Wed`) {
		if dice.IntN(2) == 0 {
			plans = append(plans, fmt.Sprintf(`"%s": "%s"`, key, pick(stops(), stops(), jump(), "NOT friendship "+name+" 6/"+stops(),
				"NOT friendship Ivo 2 "+name+" 4/"+jump(), "MAIL key/"+jump()+"/"+stops(), "MAIL ccVault/900 Inn 7 7/"+jump())))
		}
	}
	dice.Shuffle(len(plans), func(i, j int) { plans[i], plans[j] = plans[j], plans[i] })
	return "{\n" + strings.Join(plans, ",\n") + "\n}"
}

func TestRandomFilesKeepTheGamesPrecedence(t *testing.T) {
	for seed := range uint64(12) {
		dice := rand.New(rand.NewPCG(seed, 0))
		name := []string{"Wren", "Pam", "Penny", "Maru"}[seed%4]
		text := randomFile(dice, name)
		p, faults := convert(t, name+".json", text)
		c, o := open(t, p, faults), newOracle(t, name, text)
		for i := range 24 {
			in := situation{weather: []string{"Clear", "Snow", "Rain", "Storm", "Clear", "GreenRain"}[i%6], married: i/6 == 0, lucky: dice.IntN(2) == 0, hearts: dice.IntN(11)}
			for _, fact := range []string{"mail.key", "mail.ccvault", "hearts.ivo.2", "closed.jojamart", "closed.railroad"} {
				if dice.IntN(3) == 0 {
					in.facts = append(in.facts, fact)
				}
			}
			compare(t, c, o, in)
		}
	}
}

func TestTilesKeepTheirDistancesAndMapsDoNotOverlap(t *testing.T) {
	p, faults := convert(t, "Wren.json", `{"spring": "700 Inn 3 4/800 -2 30/900 Mill 3 4/1000 Mill -2 30"}`)
	book := open(t, p, faults).Book()
	var corners [][4]float64
	for _, name := range []string{"Inn", "Mill"} {
		a, b := book.Location("location."+name+".x3y4.down").At, book.Location("location."+name+".x-2y30.down").At
		if a.X-b.X != 5 || b.Z-a.Z != 26 {
			t.Errorf("the tiles of %s lie at %v and %v", name, a, b)
		}
		corners = append(corners, [4]float64{b.X, a.X, a.Z, b.Z})
	}
	if a, b := corners[0], corners[1]; a[0] <= b[1] && b[0] <= a[1] && a[2] <= b[3] && b[2] <= a[3] {
		t.Errorf("the maps overlap: %v", corners)
	}
}

func TestCheckFindsNothingOfTheImportsMaking(t *testing.T) {
	p, faults := convert(t, "Wren.json", `{
		"Mon": "0 First_Floor 1 1/600 Mine_2 900 900/610 Stop1 1 1/a620 Mine_2 1 1/630 Stop2 1 1/640 Stop1 1 1/650 Stop1 1 1/2600 bed",
		"Tue": "0 JojaMart 4 4", "Wed": "MAIL x/GOTO NO_SCHEDULE/GOTO Mon", "Thu_4": "900 Joja_Mart 4 4/1000 Zoë's 1 1", "rain2": "GOTO Wed",
		"marriage_Sun": "GOTO NO_SCHEDULE", "5": "GOTO NO_SCHEDULE", "6": "GOTO NO_SCHEDULE",
		"Fri": "900 Railroad 1 1", "marriage_Sat": "900 Stop1 1 1/1000 bed", "JojaMart_Replacement": "Stop1 3 3 1 sweep", "default": "900 Stop2 5 5"
	}`, "+Still.json", `{}`)
	c := open(t, p, faults)
	if c.Check(); len(faults)+len(c.Diagnostics()) > 0 {
		t.Errorf("got:\n%v", diag.Failure(append(faults, c.Diagnostics()...)))
	}
}
