package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	partSize = 512 << 10 // NATS takes 1 MiB a message

	// Files are in a plain stream, since reading an object store takes a consumer, which may be put on a server that has died.
	filesStream  = "THRONG_FILES"
	fileSubjects = "throng.file."
)

// putParts stores bytes of any length under some subject's numbered children, and returns how many. One that lands twice does no harm.
func (s *Store) putParts(ctx context.Context, subject string, data []byte, exists func(context.Context) error) (parts int, err error) {
	for ; len(data) > 0 && err == nil; parts++ {
		part := data[:min(len(data), partSize)]
		data, err = data[len(part):], s.put(ctx, subject+"."+strconv.Itoa(parts), part, exists)
	}
	return parts, err
}

func (s *Store) put(ctx context.Context, subject string, data []byte, exists func(context.Context) error) error {
	return retry(ctx, 2*tryFor, func(ctx context.Context) error {
		_, err := s.js.Publish(ctx, subject, data, jetstream.WithRetryAttempts(0))
		if errors.Is(err, jetstream.ErrNoStreamResponse) && errors.Is(exists(ctx), ErrMissing) {
			return ErrMissing
		}
		return s.judged(err)
	})
}

func (s *Store) parts(ctx context.Context, stream jetstream.Stream, subject string, parts int) (data []byte, err error) {
	for i := range parts {
		part, err := s.get(ctx, stream, subject+"."+strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
		data = append(data, part...)
	}
	return data, nil
}

func (s *Store) get(ctx context.Context, stream jetstream.Stream, subject string) (data []byte, err error) {
	err = retry(ctx, tryFor, func(ctx context.Context) error {
		message, err := stream.GetLastMsgForSubject(ctx, subject)
		if err == nil {
			data = message.Data
		}
		return s.judged(err)
	})
	return data, err
}

// PutBlob stores a snapshot of any length, and returns what [Journal.Blob] finds it by. It is trimmed with the entries before it.
// It may use room that entries may not, since it is what lets them be trimmed.
func (j *Journal) PutBlob(ctx context.Context, data []byte) (string, error) {
	return j.putBlob(ctx, data, snapshot)
}

func (j *Journal) putBlob(ctx context.Context, data []byte, n need) (string, error) {
	if err := j.store.own.room(len(data), n); err != nil {
		return "", err
	}
	id := rand.Text()
	parts, err := j.store.putParts(ctx, j.subject("blob."+id), data, j.exists)
	if err != nil {
		_ = j.purge(ctx, jetstream.WithPurgeSubject(j.subject("blob."+id+".*"))) // or else the next trim takes them
		return "", err
	}
	return fmt.Sprint(id, " ", parts), nil
}

// Blob returns what [Journal.PutBlob] has stored, or [ErrTrimmed].
func (j *Journal) Blob(ctx context.Context, blob string) ([]byte, error) {
	var id string
	var parts int
	if _, err := fmt.Sscan(blob, &id, &parts); err != nil {
		return nil, err
	}
	data, err := j.store.parts(ctx, j.stream, j.subject("blob."+id), parts)
	if errors.Is(err, ErrMissing) {
		return nil, ErrTrimmed
	}
	return data, err
}

// PutFile stores some bytes for good, under a digest of them. The count of their parts is written last.
func (s *Store) PutFile(ctx context.Context, digest string, data []byte) error {
	stream, _, err := s.findFile(ctx, digest)
	if !errors.Is(err, ErrMissing) {
		return err
	} else if err = s.own.room(len(data), ordinary); err == nil && stream == nil {
		err = s.create(ctx, jetstream.StreamConfig{Name: filesStream, Subjects: []string{fileSubjects + ">"}, MaxMsgsPerSubject: 1})
	}
	if err != nil {
		return err
	}
	exists := func(context.Context) error { return nil } // that stream is never deleted
	parts, err := s.putParts(ctx, fileSubjects+digest, data, exists)
	if err != nil {
		return err
	}
	return s.put(ctx, fileSubjects+digest, []byte(strconv.Itoa(parts)), exists)
}

// File returns what [Store.PutFile] has stored.
func (s *Store) File(ctx context.Context, digest string) ([]byte, error) {
	stream, parts, err := s.findFile(ctx, digest)
	if err != nil {
		return nil, err
	}
	return s.parts(ctx, stream, fileSubjects+digest, parts)
}

func (s *Store) findFile(ctx context.Context, digest string) (stream jetstream.Stream, parts int, err error) {
	if stream, err = s.stream(ctx, filesStream); err != nil {
		return nil, 0, err
	}
	count, err := s.get(ctx, stream, fileSubjects+digest)
	if err == nil {
		parts, err = strconv.Atoi(string(count))
	}
	return stream, parts, err
}
