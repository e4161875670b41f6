package clip

import (
	"cmp"
	"slices"
)

// evidenceFrames makes ten seconds.
const evidenceFrames = 10 * FrameRate

// stretch is some ticks of a fight, and the frames that it gets.
type stretch struct {
	from, to int64
	frames   int
}

// whole returns the frames that it takes at its real speed.
func (s *stretch) whole() int { return max(1, int(s.to-s.from)/ticksPerFrame) }

func (s *stretch) speed() float64 { return float64(s.whole()) / float64(s.frames) }

// cut fits a fight into ten seconds. No tick is left out: what lies between the beats is sped up first.
func (c *Clip) cut(t *take) {
	list := stretches(t)
	total := func() (sum int) {
		for _, s := range list {
			sum += s.frames
		}
		return sum
	}
	// If even the beats are too long, the longest gives way.
	for total() > evidenceFrames {
		longest := slices.MaxFunc(list, func(a, b *stretch) int { return cmp.Compare(a.frames, b.frames) })
		longest.frames--
	}
	// Spare frames go to whatever is nearest to its real speed, since a little haste only looks like a fault. Then they go to both ends.
	first, last := list[0], list[len(list)-1]
	for spare := evidenceFrames - total(); spare > 0; spare-- {
		var next *stretch
		for _, s := range list {
			lacks := s.whole() - s.frames
			switch {
			case lacks == 0:
			case next == nil, lacks <= spare && lacks < next.whole()-next.frames, next.whole()-next.frames > spare && s.speed() > next.speed():
				next = s
			}
		}
		switch {
		case next != nil:
			next.frames++
		case spare%2 == 0 && first.from >= ticksPerFrame:
			first.from, first.frames = first.from-ticksPerFrame, first.frames+1
		default:
			last.to, last.frames = last.to+ticksPerFrame, last.frames+1
		}
	}
	c.ends = last.to
	for _, s := range list {
		for i := range s.frames {
			c.frames = append(c.frames, frame{tick: s.from + int64(i)*(s.to-s.from)/int64(s.frames),
				seconds: float64(len(c.frames)+1) / FrameRate, speed: s.speed(), hurried: s.frames < s.whole()})
		}
	}
	for i, b := range t.beats {
		first := slices.IndexFunc(c.frames, func(f frame) bool { return f.tick >= b.tick })
		// A cast may begin in the tick of the aggro. That has its caption as the player comes, and for a moment after.
		switch lands := slices.IndexFunc(c.frames, func(f frame) bool { return f.tick >= b.ends }); b.name {
		case "aggro":
			first -= 4
		case "telegraph":
			first = max(first, min(c.chapters[i-1].first+11, (first+lands+1)/2))
		}
		c.chapters = append(c.chapters, chapter{b.name, b.caption, first})
	}
}

// stretches divides a fight, and gives each part the frames that it needs to be understood.
func stretches(t *take) (list []*stretch) {
	const (
		longestFill = 40 // frames
		glimpse     = 4  // frames, in which to read that time flies
	)
	// The ticks that are kept after each beat.
	holds := map[string]int64{"aggro": 20, "telegraph": 10, "light": 24, "heavy": 26, "launch": 30, "phase": 24, "death": 36}
	idle := t.beats[0]
	keys := []stretch{{from: idle.ends - 30, to: idle.ends}}
	for _, b := range t.beats[1:] {
		if b.ends > b.tick {
			keys = append(keys, stretch{from: b.tick, to: b.ends})
		}
		keys = append(keys, stretch{from: b.ends, to: b.ends + holds[b.name]})
	}
	keys = slices.CompactFunc(keys, func(a, b stretch) bool { return a.from == b.from })
	for i, key := range keys {
		var gap *stretch
		if i+1 < len(keys) {
			if next := keys[i+1].from; next-key.to <= glimpse*ticksPerFrame {
				key.to = next
			} else {
				gap = &stretch{from: key.to, to: next, frames: glimpse}
			}
		}
		key.frames = min(key.whole(), longestFill)
		if list = append(list, &key); gap != nil {
			list = append(list, gap)
		}
	}
	return list
}
