// Package wire turns the messages of the API into what the engine takes, and back.
package wire

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"connectrpc.com/connect"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/world"
)

// The reasons, under shorter names.
const (
	Invalid     = api.Reason_REASON_INVALID
	NoWorld     = api.Reason_REASON_NO_WORLD
	NoBody      = api.Reason_REASON_NO_BODY
	NoContent   = api.Reason_REASON_NO_CONTENT
	BadContent  = api.Reason_REASON_BAD_CONTENT
	WorldExists = api.Reason_REASON_WORLD_EXISTS
	NotStepped  = api.Reason_REASON_NOT_STEPPED
	IDReused    = api.Reason_REASON_REQUEST_ID_REUSED
	NoTick      = api.Reason_REASON_NO_TICK
	TooLarge    = api.Reason_REASON_TOO_LARGE
	TooFast     = api.Reason_REASON_TOO_FAST
	TooMany     = api.Reason_REASON_TOO_MANY
	StorageFull = api.Reason_REASON_STORAGE_FULL
	TooSlow     = api.Reason_REASON_TOO_SLOW
	NoToken     = api.Reason_REASON_NO_TOKEN
	Unavailable = api.Reason_REASON_UNAVAILABLE
	Fault       = api.Reason_REASON_FAULT
)

var codes = map[api.Reason]connect.Code{
	Invalid: connect.CodeInvalidArgument, NoWorld: connect.CodeNotFound, NoBody: connect.CodeNotFound, NoContent: connect.CodeNotFound,
	BadContent: connect.CodeFailedPrecondition, WorldExists: connect.CodeAlreadyExists, NotStepped: connect.CodeFailedPrecondition,
	IDReused: connect.CodeAlreadyExists, NoTick: connect.CodeOutOfRange, TooLarge: connect.CodeResourceExhausted, TooFast: connect.CodeResourceExhausted,
	TooMany: connect.CodeResourceExhausted, StorageFull: connect.CodeResourceExhausted, TooSlow: connect.CodeResourceExhausted,
	NoToken: connect.CodeUnauthenticated, Unavailable: connect.CodeUnavailable, Fault: connect.CodeInternal,
}

// ReasonHeader repeats an error's reason, for clients that do not decode details.
const ReasonHeader = "Throng-Reason"

// Errorf returns an error that a handler can return as it is.
func Errorf(reason api.Reason, format string, args ...any) *connect.Error {
	return Detailed(&api.Error{Reason: reason}, fmt.Sprintf(format, args...))
}

// Detailed is [Errorf] with more than a reason.
func Detailed(e *api.Error, message string) *connect.Error {
	err := connect.NewError(codes[e.GetReason()], errors.New(valid(message)))
	detail, _ := connect.NewErrorDetail(e) // that message always encodes
	err.AddDetail(detail)
	err.Meta().Set(ReasonHeader, e.GetReason().String())
	return err
}

// ReasonOf returns that of an error from [Errorf], on this node or another. It is 0 for any other.
func ReasonOf(err error) api.Reason { return DetailOf(err).GetReason() }

// DetailOf returns nil unless the error has a reason.
func DetailOf(err error) *api.Error {
	if typed, is := errors.AsType[*connect.Error](err); is {
		for _, detail := range typed.Details() {
			if value, _ := detail.Value(); value != nil {
				if e, ours := value.(*api.Error); ours {
					return e
				}
			}
		}
	}
	return nil
}

// FailureOf sorts an error of the engine. Whatever it has no other reason for is the caller's mistake.
func FailureOf(err error) *api.Failure {
	if typed, is := errors.AsType[*connect.Error](err); is {
		return &api.Failure{Reason: ReasonOf(typed), Message: typed.Message()}
	}
	f := &api.Failure{Reason: Invalid, Message: valid(err.Error())}
	switch _, broken := errors.AsType[diag.Failure](err); {
	case errors.Is(err, world.ErrGone):
		f.Reason = NoBody
	case errors.Is(err, diag.ErrNotFound):
		f.Reason = NoContent
	case broken:
		f.Reason = BadContent
	case errors.Is(err, world.ErrFull):
		f.Reason = TooMany
	}
	return f
}

// Refused returns the error of a call that has failed in that way, or nil.
func Refused(f *api.Failure) error {
	if f == nil {
		return nil
	}
	return Errorf(f.GetReason(), "%s", f.GetMessage())
}

// Typed is [FailureOf] for a whole call.
func Typed(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return Refused(FailureOf(err))
}

// valid mends a pack's text, since protobuf refuses a whole message for one bad byte.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
