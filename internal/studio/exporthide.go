package studio

import (
	"encoding/binary"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/lab/scene"
)

// folderHider puts the names of some folders in place of their paths. It works on whole JSON, so that no field is forgotten.
type folderHider struct{ plain, escaped *strings.Replacer }

func hiderOf(folders []string) folderHider {
	var plain, escaped []string
	for _, folder := range folders {
		if whole, err := filepath.Abs(folder); err == nil && whole != filepath.Dir(whole) {
			plain = append(plain, whole, filepath.Base(whole), filepath.ToSlash(whole), filepath.Base(whole))
		}
	}
	for _, text := range plain {
		quoted, _ := json.Marshal(text) // text always can be
		escaped = append(escaped, string(quoted[1:len(quoted)-1]))
	}
	return folderHider{strings.NewReplacer(plain...), strings.NewReplacer(escaped...)}
}

func (h folderHider) inJSON(text []byte) []byte { return []byte(h.escaped.Replace(string(text))) }

// frameOf encodes a scene, whose only text outside the frame's head is the names.
func (h folderHider) frameOf(s *scene.Scene) []byte {
	for i := range s.Bodies {
		s.Bodies[i].Name = h.plain.Replace(s.Bodies[i].Name)
	}
	frame := s.AppendFrame(nil)
	end := 4 + binary.LittleEndian.Uint32(frame)
	head := h.inJSON(frame[4:end])
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(head))), head, frame[end:])
}
