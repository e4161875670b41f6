package jsondoc

// Expand returns the object for which a value is short: one that has it under a key. An object stands for itself.
// Messages call the result by the noun.
func (v *Value) Expand(noun, key string) *Value {
	whole := *v
	if v.Kind != Object {
		member := *v
		member.Key = key
		whole = Value{Kind: Object, Span: v.Span, Items: []Value{member}}
	}
	whole.Key = noun
	return &whole
}
