package studio

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"path"
	"regexp"
)

// exportPage has no text of a pack but its title: all else is in base 64, which cannot end an element.
// Its policy lets it fetch nothing.
const exportPage = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src data: 'sha256-%s'; style-src data:; img-src data: blob:; base-uri 'none'">
<title>%s · Throng replay</title>
<link rel="icon" href="%s">
<link rel="stylesheet" href="%s">
<script type="importmap">%s</script>
<script type="module" src="%s"></script>
</head>
<body>
<noscript>This replay needs JavaScript.</noscript>
<script type="application/gzip" id="reel">`

// WriteHTML writes one page that needs no other file.
func (r *Reel) WriteHTML(to io.Writer) error {
	const entry = "timeline/replay.js"
	modules := map[string]string{}
	if err := gatherModules(entry, modules); err != nil {
		return err
	}
	imports, importsErr := json.Marshal(map[string]any{"imports": modules})
	head, headErr := json.Marshal(r.head)
	icon, err := fs.ReadFile(web, "icon.svg")
	var styles []byte
	for _, name := range []string{"base.css", "map/map.css", "timeline/timeline.css", "timeline/replay.css"} {
		text, problem := fs.ReadFile(web, name)
		styles, err = append(styles, text...), cmp.Or(err, problem)
	}
	if err = cmp.Or(err, importsErr, headErr); err != nil {
		return err
	}
	sum := sha256.Sum256(imports)
	_, err = fmt.Fprintf(to, exportPage, base64.StdEncoding.EncodeToString(sum[:]), html.EscapeString(r.head.Name), dataURL("image/svg+xml", icon),
		dataURL("text/css", styles), imports, dataURL("text/javascript", []byte(`import '`+modulePrefix+entry+`';`)))

	text := base64.NewEncoder(base64.StdEncoding, to)
	packed := gzip.NewWriter(text)
	_, _ = packed.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(head))), head...)) // Close returns the error
	for _, f := range r.frames {
		_, _ = packed.Write(f.data)
	}
	if err = cmp.Or(err, packed.Close(), text.Close()); err == nil {
		_, err = io.WriteString(to, "</script>\n</body>\n</html>\n")
	}
	return err
}

func dataURL(kind string, data []byte) string {
	return "data:" + kind + ";charset=utf-8;base64," + base64.StdEncoding.EncodeToString(data)
}

const modulePrefix = "throng/"

var relativeImport = regexp.MustCompile(`\b(from|import) ?["'](\.\.?/[^"']+\.js)["']`)

// gatherModules adds a module and all that it imports to an import map. A data: URL has no folder, so each import gets a whole name.
func gatherModules(name string, modules map[string]string) error {
	if _, has := modules[modulePrefix+name]; has {
		return nil
	}
	modules[modulePrefix+name] = ""
	text, err := fs.ReadFile(web, name)
	text = relativeImport.ReplaceAllFunc(text, func(statement []byte) []byte {
		relative := relativeImport.FindSubmatch(statement)[2]
		other := path.Join(path.Dir(name), string(relative))
		err = cmp.Or(err, gatherModules(other, modules))
		return bytes.Replace(statement, relative, []byte(modulePrefix+other), 1)
	})
	modules[modulePrefix+name] = dataURL("text/javascript", text)
	return err
}
