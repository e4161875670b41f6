package jsondoc

import (
	"encoding/json"
	"strings"
)

// Compact writes a value as JSON on one line, with <, > and & as they are. It is for what can always be written:
// texts, finite numbers and what [Value.Plain] returns.
func Compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}
