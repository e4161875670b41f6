package replay

import (
	"fmt"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/prose"
)

// Verdict says where the replay has parted from its recording, or is nil.
func (p *Player) Verdict() error {
	if p.Parted == nil {
		return nil
	}
	what, cause := "the world", "with the same content: another release of Throng, or Go plug-ins, made the recording"
	if p.Parted.Events {
		what = "the events"
	}
	if len(p.Changes.Files) > 0 {
		cause = "as the content differs"
	}
	return fmt.Errorf("the replay parts from the recording between %s and %s, in %s, %s", p.recording.Time(p.Parted.From), p.recording.Time(p.Parted.To), what, cause)
}

// Doubts returns, as sentences, each reason why what has been played may not be all that happened, or not as it did.
func (p *Player) Doubts() (list []string) {
	if r := p.recording; r.Flaw != nil {
		list = append(list, fmt.Sprintf("The recording was never closed (%v), and opens up to %s.", r.Flaw, r.Time(r.Last)))
	}
	if list = append(list, differences(p.Changes)...); p.Parted != nil {
		list = append(list, "T"+p.Verdict().Error()[1:]+".")
	}
	return list
}

func differences(c *engine.Changes) (list []string) {
	const listed = 3
	if len(c.Files) > 0 {
		list = append(list, "The content differs from that of the recording, in "+prose.First(c.Files, listed)+".")
	}
	for _, m := range c.Missing[:min(len(c.Missing), listed)] {
		list = append(list, "In this content, "+m.String()+".")
	}
	return list
}
