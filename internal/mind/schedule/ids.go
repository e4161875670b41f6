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

var ordering = regexp.MustCompile(`(?i)(?:^|[._-])(\d+(?:st|nd|rd|th|am|pm)?|(?:step|part|slot|stop|block|no|nr)\d+|first|second|third|fourth|fifth)(?:$|[._-])`)

// checkOrdering warns of block ids that say where the block stands, and not what it is.
func checkOrdering(ids []jsondoc.Name, log *diag.Log) {
	stem := func(id jsondoc.Name) string { return strings.TrimRight(fold(id.Text), "0123456789") }
	stems := map[string]int{}
	for _, id := range ids {
		stems[stem(id)]++
	}
	for _, id := range ids {
		number := ""
		if parts := ordering.FindStringSubmatch(id.Text); parts != nil {
			number = parts[1]
		} else if stems[stem(id)] > 1 {
			number = strings.TrimPrefix(fold(id.Text), stem(id))
		}
		if number != "" {
			log.Warn(diag.OrderedID, id.Span, "%q in this id encodes an order, which goes stale when blocks move", number).
				Help("saves and tests keep ids: name what the block is, as in block.work.morning")
		}
	}
}

// fold gives an id the spelling under which it is looked up.
func fold(id string) string { return strings.ToLower(id) }
