package draft

import (
	"strings"

	"github.com/throng/throng/internal/jsondoc"
)

// Mend writes what is whole of a tree as JSON, with each value on the line that it had.
func Mend(root *Node) string {
	var text strings.Builder
	line := 0
	var write func(n *Node)
	write = func(n *Node) {
		for ; line < n.Line; line++ {
			text.WriteByte('\n')
		}
		if n.Kind < jsondoc.Array {
			if n.Kind == jsondoc.String || n.IsKey() {
				text.WriteString(jsondoc.Compact(n.Text))
			} else {
				text.WriteString(n.Text)
			}
			return
		}
		brackets := map[jsondoc.Kind]string{jsondoc.Array: "[]", jsondoc.Object: "{}"}[n.Kind]
		text.WriteByte(brackets[0])
		for _, item := range n.Items {
			if item.Kind < jsondoc.Array && !item.Whole || n.Kind == jsondoc.Object && item.Key == nil {
				continue
			} else if item.Key != nil {
				write(item.Key)
				text.WriteByte(':')
			}
			write(item)
			text.WriteByte(',')
		}
		text.WriteByte(brackets[1])
	}
	write(root)
	return text.String()
}
