package movingai

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/geom"
)

func TestCells(t *testing.T) {
	ground, err := ReadMap("Type octile\r\nWIDTH 4\r\n\r\nheight 2\r\nMap\r\n.GSW\r\n@OT.\r\n\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for z, row := range []string{"######", "#...w#", "####.#", "######"} {
		for x, want := range row {
			at := func(y int32) geom.Cell { return geom.Cell{X: int32(x - 1), Y: y, Z: int32(z - 1)} }
			if ground.At(at(2)).Solid != (want == '#') || ground.At(at(-2)).Water != (want == 'w') || ground.At(at(3)).Solid {
				t.Errorf("the column at %v is not %q", at(0), want)
			}
		}
	}
}

func TestBadMaps(t *testing.T) {
	const head = "width 2\nheight 1\nmap\n"
	for text, want := range map[string]string{
		"":                             "line 1: the file ends before",
		"hello":                        "line 1: expected type",
		"width -1":                     "line 1: the width must be",
		"width 2\nmap":                 "line 2: the width and the height",
		"width 9999\nheight 9999\nmap": "line 3: a map of 9999 by 9999 passes",
		head:                           "line 3: the file ends after 0 of 1",
		head + "...":                   "line 4: the width is 2",
		head + ".x":                    "line 4: character 2 is 'x'",
		head + "..\n..":                "line 5: the height is 1",
	} {
		if _, err := ReadMap(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("ReadMap(%q) = %v, want %s", text, err, want)
		}
	}
}

func TestQueries(t *testing.T) {
	got, err := ReadQueries("version 1\r\n\r\n0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.83\r\n0 a 9 9 0 0 0 0 0")
	want := Query{geom.Vec3{X: 1.5, Z: 2.5}, geom.Vec3{X: 3.5, Z: 4.5}, 2.83}
	if err != nil || len(got) != 2 || got[0] != want {
		t.Errorf("got %v, %v", got, err)
	}
	for _, line := range []string{"0 a 9 9 1", "0 a 9 9 x 0 0 0 0", "0 a 9 9 0 0 0 0 far"} {
		if _, err := ReadQueries("version 1\n" + line); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}
