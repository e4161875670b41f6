package server

import (
	"bytes"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// binary drops the fields that it does not know. A journal would else hold inputs that did nothing here, and that a later release applies.
type binary struct{}

func (binary) Name() string { return "proto" }

func (binary) Marshal(message any) ([]byte, error) { return proto.Marshal(message.(proto.Message)) }

// MarshalAppend lets Connect reuse its buffers.
func (binary) MarshalAppend(to []byte, message any) ([]byte, error) {
	return proto.MarshalOptions{}.MarshalAppend(to, message.(proto.Message))
}

func (binary) Unmarshal(data []byte, message any) error {
	return proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, message.(proto.Message))
}

// text is JSON as people type it: a misspelt field is refused and not passed over, and an answer has its zeros.
type text string

func (t text) Name() string { return string(t) }

func (text) Marshal(message any) ([]byte, error) {
	return protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message.(proto.Message))
}

func (text) Unmarshal(data []byte, message any) error {
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))); len(data) == 0 {
		return nil
	}
	return protojson.Unmarshal(data, message.(proto.Message))
}
