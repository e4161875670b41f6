package brain

import (
	"reflect"
	"testing"
)

// A pointer, padding or a wider number in a block would break snapshots and the hash.
func TestABlockHoldsOnlyWholeWords(t *testing.T) {
	for queue := []reflect.Type{reflect.TypeFor[life](), reflect.TypeFor[threat]()}; len(queue) > 0; queue = queue[1:] {
		switch kind := queue[0]; kind.Kind() {
		case reflect.Struct:
			for field := range kind.Fields() {
				queue = append(queue, field.Type)
			}
		case reflect.Array:
			queue = append(queue, kind.Elem())
		case reflect.Uint32, reflect.Float32:
		default:
			t.Errorf("a block holds a %v", kind)
		}
	}
}
