package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// The limits of a model. Each of its files is held to [pack.MaxFileSize] too.
const (
	maxValues      = 1_000_000  // in its JSON
	maxNodes       = 10_000     // and as many images
	maxNumbers     = 16_000_000 // in accessors, counted for each use: a small file can name the same bytes many times
	maxBufferBytes = 64 << 20
)

// Load reads a .glb or .gltf file, and returns the other files that it uses too: buffers, and the images that are there.
// It reads nothing outside the file's pack. The error is a [diag.Failure].
func Load(file pack.Entry) (m *Model, uses []pack.Entry, err error) {
	file = file.Fenced()
	data, err := file.Bytes()
	if err != nil {
		return nil, nil, diag.Failure{{Severity: diag.Error, Code: diag.Unreadable, Span: file.Span(), Message: "cannot read the file: " + err.Error()}}
	}
	r := &reader{file: &diag.File{Path: file.Path()}, beside: file.Relative}
	m, err = r.read(data)
	return m, r.uses, err
}

// Decode reads a model that needs no other file. The error is a [diag.Failure].
func Decode(data []byte) (*Model, error) {
	alone := func(string) (pack.Entry, error) { return pack.Entry{}, errors.New("the model lies in no folder") }
	return (&reader{file: &diag.File{Path: "model"}, beside: alone}).read(data)
}

type value = jsondoc.Value

// reader stops at the first damage, by a panic that read turns into an error.
type reader struct {
	file   *diag.File
	beside func(name string) (pack.Entry, error)
	uses   []pack.Entry

	text    string // the JSON
	chunk   []byte // the binary part of a GLB
	root    *value
	buffers map[int][]byte
	loaded  int    // bytes of buffers
	numbers int    // read so far
	part    string // what is being read, for messages
}

func (r *reader) read(data []byte) (m *Model, err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case diag.Failure:
			m, err = nil, caught
		default:
			panic(caught)
		}
	}()
	r.parse(data)
	r.version()
	m = &Model{Extras: r.extras(r.get(r.root, "asset"))}
	m.Materials = each(r, "materials", "material", r.material)
	m.Meshes = each(r, "meshes", "mesh", r.mesh)
	r.limit(len(r.list(r.root, "nodes")), maxNodes, "nodes")
	m.Nodes = each(r, "nodes", "node", r.node)
	m.Skins = each(r, "skins", "skin", r.skin)
	m.Animations = each(r, "animations", "animation", r.animation)
	m.Roots = r.scene(m)
	r.bind(m)
	m.Lost = r.images()
	return m, nil
}

func (r *reader) stop(code diag.Code, at *value, hint, format string, args ...any) {
	d := diag.Diagnostic{Severity: diag.Error, Code: code, Span: diag.Span{File: r.file}, Message: fmt.Sprintf(format, args...), Hint: hint}
	if at != nil && r.file.Text != "" { // a GLB has no lines to point at
		d.Span = at.Span
	}
	if r.part != "" {
		d.Message = r.part + ": " + d.Message
	}
	panic(diag.Failure{d})
}

func (r *reader) fail(at *value, format string, args ...any) {
	r.stop(diag.BadModel, at, "", format, args...)
}

func (r *reader) limit(count, most int, what string) {
	if count > most {
		r.stop(diag.Limit, nil, "", "the model has more than the limit of %d %s", most, what)
	}
}

func (r *reader) spend(numbers int) {
	r.numbers += min(numbers, maxNumbers+1)
	r.limit(r.numbers, maxNumbers, "numbers")
}

func (r *reader) parse(data []byte) {
	packed := bytes.HasPrefix(data, []byte("glTF"))
	if packed {
		data = r.unpack(data)
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what it cannot decode
	r.text = strings.ToValidUTF8(strings.TrimRight(string(data), "\x00"), "\uFFFD")
	switch start := strings.TrimSpace(r.text); {
	case strings.HasPrefix(start, "version https://git-lfs"):
		r.stop(diag.BadModel, nil, "run git lfs pull", "the file is a pointer of Git LFS, and not the model")
	case start == "" && !packed:
		r.fail(nil, "the file is empty")
	case !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "/") && !packed:
		r.fail(nil, "the file is neither GLB nor glTF's JSON")
	}
	r.limit(strings.Count(r.text, ",")+strings.Count(r.text, "[")+strings.Count(r.text, "{"), maxValues, "values in its JSON")
	source, log := &diag.File{Path: r.file.Path, Text: r.text}, new(diag.Log)
	if !packed {
		r.file = source
	}
	if r.root = jsondoc.Parse(source, log); r.root == nil && packed {
		r.fail(nil, "its JSON is damaged: %s", log.Sorted()[0].Message)
	} else if r.root == nil {
		panic(diag.Failure(log.Sorted()))
	}
}

// unpack returns the JSON of a GLB, and keeps its binary chunk.
func (r *reader) unpack(data []byte) (text []byte) {
	const header, chunkHeader = 12, 8
	if len(data) < header+chunkHeader {
		r.fail(nil, "the file is cut short: it has only %d bytes", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		r.fail(nil, "the file is GLB %d, and only version 2 is read", version)
	}
	switch size := int64(binary.LittleEndian.Uint32(data[8:])); {
	case size > int64(len(data)):
		r.fail(nil, "the file is cut short: it has %d of its %d bytes", len(data), size)
	case size < header+chunkHeader:
		r.fail(nil, "its header gives a length of only %d bytes", size)
	default:
		data = data[header:size]
	}
	for i := 0; len(data) > 0; i++ {
		if len(data) < chunkHeader || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-chunkHeader) {
			r.fail(nil, "chunk %d runs past the end of the file", i)
		}
		kind, body := string(data[4:chunkHeader]), data[chunkHeader:][:binary.LittleEndian.Uint32(data)]
		switch {
		case i == 0 && kind != "JSON":
			r.fail(nil, "its first chunk is not JSON")
		case i == 0:
			text = body
		case kind == "BIN\x00" && r.chunk == nil:
			r.chunk = body
		}
		data = data[chunkHeader+len(body):]
	}
	return text
}

// harmless begins the names of the extensions that change no shape, or in a way that is read.
var harmless = []string{"KHR_mesh_quantization", "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_", "EXT_lights_", "KHR_xmp", "KHR_animation_pointer"}

func (r *reader) version() {
	if version := r.root.Get("asset").Get("version"); version.Text() == "" {
		r.fail(nil, "the file is not glTF: it has no asset.version")
	} else if !strings.HasPrefix(version.Text(), "2.") {
		r.fail(version, "the file is glTF %.20q, and only version 2 is read", version.Text())
	}
	for _, required := range r.list(r.root, "extensionsRequired") {
		switch name := required.Text(); {
		case strings.Contains(name, "draco"):
			r.stop(diag.BadModel, &required, "export it without compression", "its meshes are compressed with Draco, which Throng cannot read")
		case strings.Contains(name, "meshopt"):
			r.stop(diag.BadModel, &required, "export it without compression", "its meshes are compressed with meshopt, which Throng cannot read")
		case !slices.ContainsFunc(harmless, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
			r.stop(diag.BadModel, &required, "export it without that", "it needs the extension %.60q, which Throng cannot read", name)
		}
	}
}

// images notes the files of textures. One that is not there is no damage, since the rest can still be judged.
func (r *reader) images() (lost []string) {
	list := r.list(r.root, "images")
	r.limit(len(list), maxNodes, "images")
	for _, image := range list {
		if uri := image.Get("uri").Text(); uri != "" && !isData(uri) {
			if _, err := r.use(uri); err != nil {
				lost = append(lost, fmt.Sprintf("%.80q: %v", uri, err))
			}
		}
	}
	return lost
}

func isData(uri string) bool { return len(uri) > 5 && strings.EqualFold(uri[:5], "data:") }

// use finds the file that a uri names. Some exporters leave a % in a name as it is.
func (r *reader) use(uri string) (file pack.Entry, err error) {
	name, bad := url.PathUnescape(uri)
	if bad != nil {
		name = uri
	}
	if file, err = r.beside(name); err != nil && name != uri {
		if literal, missing := r.beside(uri); missing == nil {
			file, err = literal, nil
		}
	}
	if err == nil && !slices.Contains(r.uses, file) {
		r.uses = append(r.uses, file)
	}
	return file, err
}

// each reads the entries of a list at the top of the file.
func each[T any](r *reader, key, noun string, read func(*value) T) (all []T) {
	for i, v := range r.list(r.root, key) {
		if r.part = fmt.Sprint(noun, " ", i); v.Get("name").Text() != "" {
			r.part += fmt.Sprintf(" (%.40q)", v.Get("name").Text())
		}
		all = append(all, read(&v))
	}
	r.part = ""
	return all
}

// get returns a member of an object, or nil. The object may be nil too.
func (r *reader) get(v *value, key string) *value {
	if v != nil && v.Kind != jsondoc.Object {
		r.fail(v, "there must be an object with %s, not %s", key, v.Describe())
	}
	if members := len(v.List()); members > 32 { // it is searched for each use
		r.spend(members)
	}
	if member := v.Get(key); member != nil && member.Kind != jsondoc.Null {
		return member
	}
	return nil
}

func (r *reader) need(v *value, key string) *value {
	member := r.get(v, key)
	if member == nil {
		r.fail(v, "%s is missing", key)
	}
	return member
}

func (r *reader) list(v *value, key string) []value {
	member := r.get(v, key)
	if member != nil && member.Kind != jsondoc.Array {
		r.fail(member, "%s must be a list, not %s", key, member.Describe())
	}
	return member.List()
}

// whole returns a number that cannot be negative, or fallback for nil.
func (r *reader) whole(v *value, fallback int) int {
	if v == nil {
		return fallback
	}
	if v.Kind != jsondoc.Number || v.Num < 0 || v.Num > math.MaxInt32 || v.Num != math.Floor(v.Num) {
		r.fail(v, "%s must be a whole number from 0 to %d, not %s", nameOf(v), math.MaxInt32, v.Describe())
	}
	return int(v.Num)
}

func nameOf(v *value) string {
	if v.Key == "" {
		return "an index"
	}
	return v.Key
}

// index returns a place in a list at the top of the file, or None for nil.
func (r *reader) index(v *value, list string) int {
	i := r.whole(v, None)
	if count := len(r.list(r.root, list)); i >= count {
		r.fail(v, "%s is %d, and the list of %s has %d", nameOf(v), i, list, count)
	}
	return i
}

// entry returns what an index names.
func (r *reader) entry(index *value, list string) *value {
	return &r.list(r.root, list)[r.index(index, list)]
}

// floats overwrites some numbers, and reports whether the key is there.
func (r *reader) floats(v *value, key string, into []float64) bool {
	member := r.get(v, key)
	if member == nil {
		return false
	}
	list := r.list(v, key)
	if len(list) != len(into) || slices.ContainsFunc(list, func(x value) bool { return x.Kind != jsondoc.Number || math.Abs(x.Num) > math.MaxFloat32 }) {
		r.fail(member, "%s must be %d numbers that fit a float", key, len(into))
	}
	for i := range into {
		into[i] = list[i].Num
	}
	return true
}

func (r *reader) extras(v *value) json.RawMessage {
	extras := r.get(v, "extras")
	if extras == nil {
		return nil
	}
	text := []byte(r.text[extras.Span.Start:extras.Span.End])
	if !json.Valid(text) { // it has comments
		text, _ = json.Marshal(extras.Plain()) // what was parsed can be written
	}
	return text
}
