package schedule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// What an interruption has unless it says.
const (
	DefaultInterruptionPriority = 100
	DefaultInterruptionMinutes  = 60
)

// MaxInterruptionMinutes is the longest that an interruption lasts: 30 days.
const MaxInterruptionMinutes = 30 * DayMinutes

// Interruption takes the place of the blocks, for a while.
type Interruption struct {
	Block   // its times mean nothing
	Minutes float64
	// Resume has the NPC go back to the interrupted block, if that is still due. Without it, the rest of that block is dropped.
	Resume bool
	// Defined is false for one that only a host has named.
	Defined bool
}

// Interruption returns the one that the schedule declares with an id, or else one that has the defaults, and false.
func (s *Schedule) Interruption(id string) (Interruption, bool) {
	for _, known := range s.Interruptions {
		if strings.EqualFold(known.ID, id) {
			return known, true
		}
	}
	return Interruption{Block{ID: id, Activity: *idling, Priority: DefaultInterruptionPriority}, DefaultInterruptionMinutes, true, false}, false
}

type interruptionFile struct {
	InterruptionId jsondoc.Name `check:"required" defines:"interruption" doc:"Starts with interruption. The host sends it by this id."`
	doingFile
	Priority         *int    `check:"min=0,max=1000000" doc:"It is refused during a block or an interruption with a higher one. Default: 100."`
	Minutes          float64 `check:"above=0,max=43200" doc:"The game minutes after which it ends at the latest. Default: 60."`
	Resume           *bool   `doc:"Afterwards the NPC takes up whatever is due. If false, the rest of the interrupted block is dropped. Default: true."`
	SuppressCommands bool    `doc:"Once the NPC is there, the schedule leaves it to the game."`
}

func (r *reader) readInterruption(f *interruptionFile) Interruption {
	checkID(f.InterruptionId, "InterruptionId", InterruptionPrefix, r.log)
	r.once("interruption", f.InterruptionId)
	b := r.readDoing(&f.doingFile)
	r.fillActivity(&b, idling)
	b.ID, b.Priority, b.SuppressCommands = f.InterruptionId.Text, *cmp.Or(f.Priority, new(DefaultInterruptionPriority)), f.SuppressCommands
	return Interruption{b, cmp.Or(f.Minutes, DefaultInterruptionMinutes), *cmp.Or(f.Resume, new(true)), true}
}

const maxCommonInterruptions = 64

type interruptionsFile struct {
	Interruptions []interruptionFile `check:"required" doc:"Those of everyone whose schedule does not declare them."`
}

// readCommonInterruptions reads one file of the Interruptions folder.
func (r *reader) readCommonInterruptions(entry pack.Entry) {
	var file interruptionsFile
	if root, _ := r.read(entry); root == nil || !r.decode(root, &file).sound {
		return
	}
	for i := range file.Interruptions {
		f := &file.Interruptions[i]
		r.claim("interruption", f.InterruptionId, entry.Pack)
		r.common = slices.DeleteFunc(r.common, func(other *interruptionFile) bool {
			return strings.EqualFold(other.InterruptionId.Text, f.InterruptionId.Text)
		})
		if len(r.common) == maxCommonInterruptions {
			r.log.Error(diag.Limit, f.InterruptionId.Span, "the packs have at most %d interruptions for everyone", maxCommonInterruptions)
			return
		}
		r.common = append(r.common, f)
	}
}

// addCommonInterruptions gives a schedule those that it does not declare itself, and that lead to no other map.
func (r *reader) addCommonInterruptions(s *Schedule) {
	for _, f := range r.common {
		there := r.book.Location(f.LocationId.Text)
		elsewhere := there != nil && slices.ContainsFunc(s.Blocks, func(b Block) bool { return b.Location != nil && b.Location.Ground != there.Ground })
		if _, own := s.Interruption(f.InterruptionId.Text); !own && !elsewhere {
			s.Interruptions = append(s.Interruptions, r.readInterruption(f))
		}
	}
}
