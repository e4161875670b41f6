package scenario

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

func formatSeconds(seconds float64) string {
	return prose.Round(seconds, 2) + " s"
}

// formatTick writes a time so that those of a list line up.
func formatTick(seconds float64) string { return fmt.Sprintf("%6.1f s", seconds) }

func formatPlace(p geom.Vec3) string {
	return fmt.Sprintf("[%s, %s, %s]", prose.Round(p.X, 1), prose.Round(p.Y, 1), prose.Round(p.Z, 1))
}

func times(count string) string {
	if count == "1" {
		return "once"
	}
	return count + " times"
}

// fieldText quotes a message, the only field that is prose, so that its end shows.
func fieldText(key, text string) string {
	if key == "message" {
		return strconv.Quote(text)
	}
	return text
}

// fieldWords leaves out the key of an id that begins with it, such as block.work.
func fieldWords(key, value string) string {
	if strings.HasPrefix(value, key+".") {
		return value
	}
	return key + " " + value
}

// describeEvent words an event with the names that Expect has for its fields.
func describeEvent(e *world.Event) string {
	words := []string{e.WhoName + ":", string(e.Kind)}
	for _, f := range engine.Fields[e.Kind] {
		switch value := f.Of(e).(type) {
		case string:
			words = append(words, fieldWords(f.Key, fieldText(f.Key, value)))
		case float64:
			words = append(words, f.Key, prose.Round(value, 1))
		case bool:
			words = append(words, f.Key, strconv.FormatBool(value))
		case geom.Vec3:
			words = append(words, f.Key, formatPlace(value))
		}
	}
	for _, d := range e.Details {
		if e.Kind == role.ActionEvent { // the others' are among their fields
			words = append(words, d.Key, fmt.Sprint(d.Value))
		}
	}
	return strings.TrimPrefix(strings.Join(words, " "), ": ")
}
