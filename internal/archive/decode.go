package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// inflation is how many bytes of memory a byte of a part may ask for. A list of empty options needs the most.
const inflation = 32

var errShort = errors.New("it ends in the middle of a value")

type decoder struct {
	data []byte
	room int64 // the bytes that may yet be allocated
	err  error
}

// take returns the next bytes, or nil once there has been an error.
func (d *decoder) take(count int) []byte {
	if d.err == nil && count > len(d.data) {
		d.err = errShort
	}
	if d.err != nil {
		return nil
	}
	taken := d.data[:count]
	d.data = d.data[count:]
	return taken
}

func (d *decoder) number(width int) (n uint64) {
	for i, b := range d.take(width) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// count reads how many values of some size follow, and makes sure that there is room for them.
func (d *decoder) count(size uintptr) int {
	count, read := binary.Uvarint(d.data)
	if d.err == nil && (read <= 0 || count > uint64(len(d.data)-read)) {
		d.err = errShort
	}
	if d.take(max(read, 0)); !d.afford(int64(count) * int64(size)) {
		return 0
	}
	return int(count)
}

func (d *decoder) afford(size int64) bool {
	if d.room -= size; d.err == nil && d.room < 0 {
		d.err = errors.New("it asks for more memory than its size explains")
	}
	return d.err == nil
}

// getter reads a value into a place that is zero.
type getter func(d *decoder, p unsafe.Pointer)

// decode reads data of some shape into the zero value that a pointer points at. Fields that the data lacks stay zero.
func decode(data []byte, get getter, pointer any) error {
	d := &decoder{data: data, room: inflation*int64(len(data)) + 1<<20}
	if get(d, reflect.ValueOf(pointer).UnsafePointer()); d.err == nil && len(d.data) > 0 {
		return errors.New("there are bytes left over")
	}
	return d.err
}

func getterOf(stored, wanted *shape, name string) (getter, error) {
	switch {
	case stored == nil:
		return nil, fmt.Errorf("%s has no kind", name)
	case stored.isNumber() && wanted.isNumber() && (stored.Kind[0] == 'f') == (wanted.Kind[0] == 'f'):
		return numberGetter(stored.Kind, wanted.Kind), nil
	case stored.Kind != wanted.Kind || stored.Len < 0 || stored.Len > wanted.Len || stored.Kind != kindRecord && len(stored.Of) != len(wanted.Of):
		return nil, fmt.Errorf("%s is of another kind than this release reads", name)
	case stored.Kind == kindBool:
		return func(d *decoder, p unsafe.Pointer) { *(*bool)(p) = d.number(1) != 0 }, nil
	case stored.Kind == kindText:
		return func(d *decoder, p unsafe.Pointer) { *(*string)(p) = string(d.take(d.count(1))) }, nil
	case stored.Kind == kindRecord:
		return recordGetter(stored, wanted)
	}
	item := wanted.Of[0]
	get, err := getterOf(stored.Of[0], item, name)
	if err != nil {
		return nil, err
	}
	size, copied := int(item.goType.Size()), littleEndian && item.isNumber() && item.Kind == stored.Of[0].Kind
	run := func(d *decoder, p unsafe.Pointer, count int) {
		if copied {
			copy(unsafe.Slice((*byte)(p), count*size), d.take(count*size))
			return
		}
		for i := 0; i < count && d.err == nil; i++ {
			get(d, unsafe.Add(p, i*size))
		}
	}
	switch stored.Kind {
	case kindArray:
		return func(d *decoder, p unsafe.Pointer) { run(d, p, stored.Len) }, nil
	case kindList:
		return func(d *decoder, p unsafe.Pointer) {
			if count := d.count(uintptr(size)); count > 0 {
				list := reflect.MakeSlice(wanted.goType, count, count)
				reflect.NewAt(wanted.goType, p).Elem().Set(list)
				run(d, list.UnsafePointer(), count)
			}
		}, nil
	}
	return func(d *decoder, p unsafe.Pointer) {
		if d.number(1) != 0 && d.afford(int64(size)) {
			*(*unsafe.Pointer)(p) = reflect.New(item.goType).UnsafePointer()
			get(d, *(*unsafe.Pointer)(p))
		}
	}, nil
}

// recordGetter refuses a field that it has no place for: to pass it over would lose it.
func recordGetter(stored, wanted *shape) (getter, error) {
	getters, offsets := make([]getter, len(stored.Of)), make([]uintptr, len(stored.Of))
	left := slices.Clone(wanted.Of)
	for i, field := range stored.Of {
		at := slices.IndexFunc(left, func(s *shape) bool { return field != nil && s.Name == field.Name })
		if at < 0 {
			return nil, errors.New("it has a field that this release does not know")
		}
		get, err := getterOf(field, left[at], "the field "+left[at].Name)
		if err != nil {
			return nil, err
		}
		getters[i], offsets[i] = get, left[at].offset
		left = slices.Delete(left, at, at+1)
	}
	return func(d *decoder, p unsafe.Pointer) {
		for i, get := range getters {
			get(d, unsafe.Add(p, offsets[i]))
		}
	}, nil
}

// numberGetter reads one kind of number into another, as a conversion in Go would.
func numberGetter(stored, wanted string) getter {
	from, to := widths[stored], widths[wanted]
	return func(d *decoder, p unsafe.Pointer) {
		bits := d.number(from)
		switch unused := 64 - 8*from; {
		case from == to:
		case stored[0] == 'i':
			bits = uint64(int64(bits) << unused >> unused)
		case stored[0] == 'f' && from == 4:
			bits = math.Float64bits(float64(math.Float32frombits(uint32(bits))))
		case stored[0] == 'f':
			bits = uint64(math.Float32bits(float32(math.Float64frombits(bits))))
		}
		switch to {
		case 1:
			*(*uint8)(p) = uint8(bits)
		case 2:
			*(*uint16)(p) = uint16(bits)
		case 4:
			*(*uint32)(p) = uint32(bits)
		default:
			*(*uint64)(p) = bits
		}
	}
}
