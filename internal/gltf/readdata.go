package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"math"
	"strings"
)

// The types of components.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	singleFloat   = 5126
)

var (
	componentBytes = map[int]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, singleFloat: 4}
	elementWidths  = map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

func (r *reader) buffer(index *value) []byte {
	i, v := r.index(index, "buffers"), r.entry(index, "buffers")
	if data, ok := r.buffers[i]; ok {
		return data
	}
	var data []byte
	switch uri := r.get(v, "uri"); {
	case uri == nil && (i > 0 || r.chunk == nil):
		r.fail(v, "buffer %d has no uri, and the file has no binary chunk for it", i)
	case uri == nil:
		data = r.chunk
	case isData(uri.Text()):
		kind, text, _ := strings.Cut(uri.Text(), ",")
		var err error
		if data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=")); err != nil || !strings.HasSuffix(kind, ";base64") {
			r.fail(v, "the data of buffer %d is not base64", i)
		}
	default:
		file, err := r.use(uri.Text())
		if err == nil {
			data, err = file.Bytes()
		}
		if err != nil {
			r.fail(uri, "cannot read the buffer %.200q: %v", uri.Text(), err)
		}
	}
	r.loaded += len(data)
	r.limit(r.loaded, maxBufferBytes, "bytes in buffers")
	size := r.whole(r.need(v, "byteLength"), 0)
	if size > len(data) {
		r.fail(v, "buffer %d is cut short: it has %d of its %d bytes", i, len(data), size)
	}
	if r.buffers == nil {
		r.buffers = map[int][]byte{}
	}
	r.buffers[i] = data[:size]
	return data[:size]
}

// layout is how some elements are stored.
type layout struct {
	count, width, component int
	normalised              bool
}

// stored reads the elements that an object with a bufferView and a byteOffset points at.
func (r *reader) stored(v *value, l layout) []float32 {
	index := r.need(v, "bufferView")
	view := r.entry(index, "bufferViews")
	data := r.buffer(r.need(view, "buffer"))
	start, length := r.whole(r.get(view, "byteOffset"), 0), r.whole(r.need(view, "byteLength"), 0)
	if start > len(data) || length > len(data)-start {
		r.fail(view, "bufferView %d runs past the end of its buffer", int(index.Num))
	}
	size := componentBytes[l.component]
	offset, stride := r.whole(r.get(v, "byteOffset"), 0), r.whole(r.get(view, "byteStride"), 0)
	if stride == 0 {
		stride = size * l.width
	} else if stride < size*l.width {
		r.fail(view, "bufferView %d has a stride of %d bytes, for elements of %d", int(index.Num), stride, size*l.width)
	}
	if l.count > 0 && int64(offset)+int64(stride)*int64(l.count-1)+int64(size*l.width) > int64(length) {
		r.fail(v, "%d elements run past the end of bufferView %d", l.count, int(index.Num))
	}
	numbers := make([]float32, 0, l.count*l.width)
	for i := range l.count {
		for j := range l.width {
			x := l.number(data[start+offset+i*stride+j*size:])
			if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
				r.fail(v, "element %d in bufferView %d is %v, and not a number", i, int(index.Num), x)
			}
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// number reads one component. An index that a float32 cannot hold is past the limits anyway.
func (l layout) number(data []byte) float32 {
	var x, most float32
	switch l.component {
	case signedByte:
		x, most = float32(int8(data[0])), math.MaxInt8
	case unsignedByte:
		x, most = float32(data[0]), math.MaxUint8
	case signedShort:
		x, most = float32(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case unsignedShort:
		x, most = float32(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case unsignedInt:
		return float32(binary.LittleEndian.Uint32(data))
	default:
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	}
	if l.normalised {
		return max(x/most, -1)
	}
	return x
}

func (r *reader) component(v *value) int {
	component := r.whole(r.need(v, "componentType"), 0)
	if componentBytes[component] == 0 {
		r.fail(v, "%d is no componentType", component)
	}
	return component
}

// accessor returns the numbers of the accessor that an index names, which must be of a type.
func (r *reader) accessor(index *value, kind string) []float32 {
	v := r.entry(index, "accessors")
	if got := r.need(v, "type"); got.Text() != kind {
		r.fail(got, "%s needs an accessor of type %s, not %.20q", nameOf(index), kind, got.Text())
	}
	l := layout{r.whole(r.need(v, "count"), 0), elementWidths[kind], r.component(v), r.get(v, "normalized").IsTrue()}
	r.spend(min(l.count, maxNumbers+1) * l.width)
	var numbers []float32
	if r.get(v, "bufferView") == nil {
		numbers = make([]float32, l.count*l.width)
	} else {
		numbers = r.stored(v, l)
	}
	sparse := r.get(v, "sparse")
	if sparse == nil {
		return numbers
	}
	all := l.count
	if l.count = r.whole(r.need(sparse, "count"), 0); l.count > all {
		r.fail(sparse, "accessor %d replaces %d of its %d elements", int(index.Num), l.count, all)
	}
	places, values := r.need(sparse, "indices"), r.stored(r.need(sparse, "values"), l)
	for i, place := range r.stored(places, layout{count: l.count, width: 1, component: r.component(places)}) {
		if !isIndex(place, all) {
			r.fail(places, "accessor %d replaces element %v, and has %d", int(index.Num), place, all)
		}
		copy(numbers[int(place)*l.width:], values[i*l.width:][:l.width])
	}
	return numbers
}

func isIndex(x float32, count int) bool {
	return x >= 0 && x < float32(count) && x == float32(int(x))
}
