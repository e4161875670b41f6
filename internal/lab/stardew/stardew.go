// Package stardew turns Stardew Valley's schedule files into a pack.
//
// [Import] reads the files and reports their faults, and [Pack.Write] puts the result in a folder.
// The same files give the same bytes. docs/stardew.md says what becomes of each part.
package stardew

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
)

// Pack is the result of an import.
type Pack struct {
	Files  []File
	NpcIDs []string
	// What the files had. Skipped counts Content Patcher's changes to other things than schedules.
	Keys, Stops, Maps, Skipped int
}

// File is one file of a pack.
type File struct {
	Path string // under the pack's folder, with slashes
	Text string
}

// Import converts some files. It reports every fault, and returns nil if any is an error.
func Import(files []string, log *diag.Log) *Pack {
	before := log.Raised()
	cast, skipped := read(files, log)
	p := &Pack{Skipped: skipped}
	for _, c := range cast {
		c.arrange(log)
		for _, e := range c.entries {
			p.Keys++
			for _, v := range e.versions {
				if replacedMap(e.key) == "" {
					p.Stops += v.plan.count()
				}
			}
		}
	}
	if len(cast) == 0 && log.Raised() == before {
		log.Error(diag.NothingToCheck, diag.Span{}, "the files have no schedule").Help("a change's Target must be Characters/schedules/NAME")
	}
	if log.Raised() > before {
		return nil
	}
	ground := survey(cast)
	if p.Maps = ground.named; len(ground.maps) > maxMaps {
		log.Error(diag.Limit, diag.Span{}, "an import has at most %d maps", maxMaps)
		return nil
	}
	p.add(pack.SettingsFile, writeSettings(), log)
	p.add(schedule.LocationsFolder+"/Maps.json", writeLocations(ground), log)
	for _, c := range cast {
		p.NpcIDs = append(p.NpcIDs, schedule.NpcPrefix+c.id())
		p.add(schedule.SchedulesFolder+"/"+c.slug+".json", writeSchedule(c, ground, log), log)
	}
	if log.Raised() > before {
		return nil
	}
	return p
}

func (p *Pack) add(path, text string, log *diag.Log) {
	if text = stamp(text); len(text) > pack.MaxFileSize {
		log.Error(diag.Limit, diag.Span{}, "%s would be larger than the limit of %d MiB", path, pack.MaxFileSize>>20)
	}
	p.Files = append(p.Files, File{path, text})
}
