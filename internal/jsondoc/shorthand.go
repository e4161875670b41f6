package jsondoc

// Expand returns the object for which a value is short: one that has it under a key. An object stands for itself.
// Messages call the result by the noun.
func (v *Value) Expand(noun, key string) *Value {
	if v.Kind != Object {
		v = &Value{Kind: Object, Span: v.Span, Items: []Value{*v.Called(key)}}
	}
	return v.Called(noun)
}

// Called returns the same value, for messages to call by a noun. That is for an entry of a list which is decoded by itself.
func (v *Value) Called(noun string) *Value {
	named := *v
	named.Key = noun
	return &named
}
