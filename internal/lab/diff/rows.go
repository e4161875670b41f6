package diff

import (
	"slices"

	"github.com/throng/throng/internal/lab/sheet"
)

// section is a row of a sheet, with the deeper ones that follow it.
type section struct {
	sheet.Row
	rows []sheet.Row
}

func sections(rows []sheet.Row) (list []section) {
	for len(rows) > 0 {
		end := 1 + slices.IndexFunc(rows[1:], func(r sheet.Row) bool { return r.Depth <= rows[0].Depth })
		if end == 0 {
			end = len(rows)
		}
		list, rows = append(list, section{rows[0], rows[1:end]}), rows[end:]
	}
	return list
}

// listsByKey names the list that the rows with a key form. The value of those that end in Id tells them apart.
var listsByKey = map[string]string{"BlockId": "Blocks", "RuleId": "Rules", "InterruptionId": "Interruptions", "drop": "drops", "summons": "summons"}

// fromRows returns rows as the members of an object.
func fromRows(rows []sheet.Row) (members []*node) {
	lists := map[string]*node{}
	for _, s := range sections(rows) {
		name := listsByKey[s.Key]
		if name == "" {
			members = append(members, newLeaf(s.Key, s.Value, s.At))
			continue
		}
		if lists[name] == nil {
			lists[name] = newGroup(list, name, s.At)
			members = append(members, lists[name])
		}
		if s.Key == "drop" || s.Key == "summons" {
			lists[name].with(newLeaf("", s.Value, s.At))
		} else {
			lists[name].with(entryOf(s.Row, s.rows))
		}
	}
	return members
}

// entryOf returns an entry of a list, which is known by an id.
func entryOf(id sheet.Row, rows []sheet.Row) *node {
	n := newGroup(object, "", id.At, fromRows(rows)...)
	n.id, n.value = fold(id.Value), id.Value
	return n
}
