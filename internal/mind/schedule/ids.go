package schedule

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// The prefixes of ids and tags.
const (
	SchedulePrefix     = "schedule."
	NpcPrefix          = "npc."
	BlockPrefix        = "block."
	LocationPrefix     = "location."
	InterruptionPrefix = "interruption."
	ActivityTagPrefix  = "Schedule.Activity."
	BehaviorTagPrefix  = "Behavior.Schedule."
	InteractionPrefix  = "Interaction."
)

const maxIDLength = 200

// CheckID returns what is wrong with an id that must have a prefix, or nil.
func CheckID(id, prefix string) error {
	odd := strings.IndexFunc(id, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune("._-", r)
	})
	switch {
	case len(id) > maxIDLength:
		return fmt.Errorf("must have at most %d characters", maxIDLength)
	case len(id) <= len(prefix) || !strings.EqualFold(id[:len(prefix)], prefix):
		return fmt.Errorf("must start with %q and a name, and %q does not", prefix, id)
	case odd >= 0:
		return fmt.Errorf("has letters, digits, dots, _ and -, and not %q", []rune(id[odd:])[0])
	}
	return nil
}

// checkID reports a bad id. One that is absent has been reported by whoever requires it.
func checkID(id jsondoc.Name, key, prefix string, log *diag.Log) {
	if err := CheckID(id.Text, prefix); err != nil && id.Span.File != nil {
		d := log.Error(diag.BadID, id.Span, "%s %v", key, err)
		if mended := prefix + id.Text; CheckID(mended, prefix) == nil && !strings.Contains(id.Text, ".") {
			d.Help("did you mean %q?", mended)
		}
	}
}

// numbering finds what may be a count in a block's id: what stands before it, a word for a step, the count, and what follows.
var numbering = regexp.MustCompile(`^(.*?)(?:((?:[._-](?:step|part|slot|stop|block|no|nr)[_-]?)?)(\d+(?:st|nd|rd|th|am|pm)?)|([._-])(first|second|third|fourth|fifth))($|[._-].*)`)

// checkOrdering warns of block ids that say where the block stands, and not what it is.
// A number can also be part of a name, as in room_12 or first_aid, so some count only if another id is numbered alike.
func checkOrdering(ids []jsondoc.Name, log *diag.Log) {
	parts, stems := make([][]string, len(ids)), map[string]map[string]bool{}
	stem := func(text string) string { return strings.TrimRight(text, "._-") }
	for i, id := range ids {
		key, count := fold(id.Text), ""
		if parts[i] = numbering.FindStringSubmatch(key); parts[i] != nil {
			key, count = stem(parts[i][1]), parts[i][3]+parts[i][5]
		}
		if stems[key] == nil {
			stems[key] = map[string]bool{}
		}
		stems[key][count] = true
	}
	for i, p := range parts {
		if p == nil {
			continue
		}
		before, step, count, after := p[1]+p[4], p[2], p[3]+p[5], p[6]
		apart := strings.HasSuffix(before, ".") && (after == "" || after[0] == '.')
		leads := before == BlockPrefix && p[3] != ""
		name := len(strings.Trim(count, "stndrhapm")) > 2 && p[3] != "" && count[0] != '0' // such as a year, or a room
		if step != "" || leads || !name && (apart || count[0] == '0' || len(stems[stem(p[1])]) > 1) {
			log.Warn(diag.OrderedID, ids[i].Span, "%q in this id encodes an order, which goes stale when blocks move", strings.TrimLeft(step, "._-")+count).
				Help("saves and tests keep ids: name what the block is, as in block.work.morning")
		}
	}
}

// fold gives an id the spelling under which it is looked up.
func fold(id string) string { return strings.ToLower(id) }
