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

// A count in a block's id is a word of its own, or ends the id. These find what stands before it, the count, and what follows.
var (
	countWord = regexp.MustCompile(`^(.*?[._-])((?:(?:step|part|slot|stop|block|no|nr)[_-]?)?\d+(?:st|nd|rd|th|am|pm)?|first|second|third|fourth|fifth)($|[._-].*)`)
	countEnd  = regexp.MustCompile(`^(.*?)(\d+)()$`)
)

// checkOrdering warns of block ids that say where the block stands, and not what it is.
// A number can also be part of a name, as in room_12 or first_aid, so some count only if another id is numbered alike.
func checkOrdering(ids []jsondoc.Name, log *diag.Log) {
	parts, counts := make([][]string, len(ids)), map[string]map[string]bool{}
	stem := func(p []string) string { return strings.TrimRight(p[1], "._-") + p[3] }
	for i, id := range ids {
		key, count := fold(id.Text), ""
		if parts[i] = countWord.FindStringSubmatch(key); parts[i] == nil {
			parts[i] = countEnd.FindStringSubmatch(key)
		}
		if parts[i] != nil {
			key, count = stem(parts[i]), parts[i][2]
		}
		if counts[key] == nil {
			counts[key] = map[string]bool{}
		}
		counts[key][count] = true
	}
	for i, p := range parts {
		if p == nil {
			continue
		}
		before, count, after := p[1], p[2], p[3]
		digits := len(count) - len(strings.TrimLeft(count, "0123456789"))
		step := digits == 0 && strings.ContainsAny(count, "0123456789")
		apart := strings.HasSuffix(before, ".") && (after == "" || after[0] == '.')
		padded := count[0] == '0' && digits > 1 && strings.ContainsAny(before[max(len(before)-1, 0):], "._-")
		// Three digits or more are a room or a year.
		if step || padded || digits > 0 && before == BlockPrefix || digits < 3 && (apart || len(counts[stem(p)]) > 1) {
			log.Warn(diag.OrderedID, ids[i].Span, "%q in this id encodes an order, which goes stale when blocks move", count).
				Help("saves and tests keep ids: name what the block is, as in block.work.morning")
		}
	}
}

// fold gives an id the spelling under which it is looked up.
func fold(id string) string { return strings.ToLower(id) }
