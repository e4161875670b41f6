package pack

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Around returns the root of the pack that any of a pack's files lies in, or "". The file's path is absolute, and it need not exist.
// Of several folders that could be, as for Server/NPC/Roles/Monsters/Rat.json, it is the nearest of those that look most like one.
func Around(file string) (root string) {
	most := 0
	for inner, folder := file, filepath.Dir(file); inner != folder; inner, folder = folder, filepath.Dir(folder) {
		if !slices.ContainsFunc(landmarks, func(name string) bool { return strings.EqualFold(name, filepath.Base(inner)) }) {
			continue
		}
		p, signs := &Pack{files: os.DirFS(folder), root: "."}, 1
		if !slices.Contains(landmarks, filepath.Base(inner)) && !p.Has(SettingsFile) && !p.Has("Server/NPC") {
			continue // any project may have a folder "maps"
		}
		for _, name := range slices.Concat(landmarks, []string{"Server/NPC", "manifest.json"}) {
			if p.Has(name) {
				signs++
			}
		}
		if signs > most {
			root, most = folder, signs
		}
	}
	return root
}
