package quest

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/jsondoc"
)

// Typewriter is how lines appear.
type Typewriter struct {
	jsondoc.CamelCase
	CharsPerS float64 `check:"min=1,max=10000" doc:"Characters a second. Default: 40."`
	PauseS    float64 `check:"min=0,max=10" doc:"Seconds after a sentence, and half of that after a comma. Default: 0.25."`
	// HoldS is how long a whole line stands before the next comes by itself. With 0, it waits for the player.
	HoldS float64 `check:"min=0,max=100" doc:"Seconds that a whole line stands before the next comes by itself. Default: 0, which waits for the player."`
}

var usualTypewriter = Typewriter{CharsPerS: 40, PauseS: 0.25}

// Spell returns a line's text as one player hears it.
func Spell(text, player string) string { return playerName.ReplaceAllLiteralString(text, player) }

var playerName = regexp.MustCompile(`(?i)\{player\}`)

// Times returns, for each character of a text, the seconds at which it appears. Speed may be 0.
func (t *Typewriter) Times(text string, speed float64) []float64 {
	letters, now := []rune(text), 0.0
	times := make([]float64, len(letters))
	for i, letter := range letters {
		if !unicode.Is(unicode.Mn, letter) { // an accent comes with its letter
			now += 1 / cmp.Or(speed, t.CharsPerS)
		}
		times[i] = now
		switch spaced := i+1 < len(letters) && unicode.IsSpace(letters[i+1]); {
		case spaced && strings.ContainsRune(".!?…", letter) || strings.ContainsRune("。！？", letter):
			now += t.PauseS
		case spaced && strings.ContainsRune(",;:—", letter) || strings.ContainsRune("、，", letter):
			now += float64(t.PauseS / 2)
		}
	}
	return times
}

// Seconds returns how long a text takes to appear.
func (t *Typewriter) Seconds(text string, speed float64) float64 {
	if times := t.Times(text, speed); len(times) > 0 {
		return times[len(times)-1]
	}
	return 0
}
