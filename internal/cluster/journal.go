package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamPrefix = "THRONG_WORLD_"
	subjects     = "throng.world."

	afterHeader = "Throng-After"
	writeHeader = "Throng-Write"
	blobHeader  = "Throng-Blob"
)

// ErrTrimmed says that the entry which comes next has been trimmed.
var ErrTrimmed = errors.New("that part of the journal has been trimmed")

// Journal is one world's stream: a chain of entries, and the blobs that they refer to.
type Journal struct {
	Name string
	// ID tells it from others that have had its name. It is in every subject, so a late write cannot reach those.
	ID string

	store  *Store
	stream jetstream.Stream
}

// Entry is one link of the chain. Numbers rise, with gaps.
type Entry struct {
	Number, After uint64
	Data          []byte
}

// Journals lists the names of all.
func (s *Store) Journals(ctx context.Context) (names []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, tryFor)
	defer cancel()
	list := s.js.StreamNames(ctx, jetstream.WithStreamListSubject(subjects+">"))
	for name := range list.Name() {
		if name, ours := strings.CutPrefix(name, streamPrefix); ours {
			names = append(names, name)
		}
	}
	return names, list.Err()
}

// Create returns the journal with a name, which it makes if there is none.
func (s *Store) Create(ctx context.Context, name string) (j *Journal, err error) {
	if j, err = s.Open(ctx, name); !errors.Is(err, ErrMissing) {
		return j, err
	} else if err := s.own.room(0, ordinary); err != nil {
		return nil, err
	}
	if err := s.create(ctx, jetstream.StreamConfig{Name: streamPrefix + name, Subjects: []string{subjects + rand.Text() + ".>"}}); err != nil {
		return nil, err
	}
	return s.Open(ctx, name)
}

// Open returns the journal with a name, or [ErrMissing].
func (s *Store) Open(ctx context.Context, name string) (*Journal, error) {
	stream, err := s.stream(ctx, streamPrefix+name)
	if err != nil {
		return nil, err
	}
	id := strings.TrimSuffix(strings.TrimPrefix(strings.Join(stream.CachedInfo().Config.Subjects, ""), subjects), ".>")
	return &Journal{Name: name, ID: id, store: s, stream: stream}, nil
}

// Delete removes the journal, unless another has taken its name.
func (j *Journal) Delete(ctx context.Context) error {
	err := retry(ctx, patience/2, func(ctx context.Context) error {
		if err := j.exists(ctx); err != nil {
			return err
		}
		return j.store.judged(j.store.js.DeleteStream(ctx, streamPrefix+j.Name))
	})
	if errors.Is(err, ErrMissing) {
		return nil
	}
	return err
}

func (j *Journal) exists(ctx context.Context) error {
	now, err := j.store.Open(ctx, j.Name)
	if err == nil && now.ID != j.ID {
		return ErrMissing
	}
	return err
}

func (j *Journal) subject(last string) string { return subjects + j.ID + "." + last }

// Append adds an entry, if the last is still the one numbered after, or 0 for none. Once it returns, the entry is on the disk.
// With [ErrFull] nothing was added. With any other error but [ErrFenced] and [ErrMissing], the entry may yet be.
// One that is vital may use some of the room that is kept in reserve.
func (j *Journal) Append(ctx context.Context, after uint64, data []byte, isVital bool) (number uint64, err error) {
	write, n := rand.Text(), ordinary
	if isVital {
		n = vital
	}
	message := &nats.Msg{Subject: j.subject("entry"), Data: data, Header: nats.Header{writeHeader: {write}, afterHeader: {strconv.FormatUint(after, 10)}}}
	if len(data) > partSize {
		blob, err := j.putBlob(ctx, data, n)
		if err != nil {
			return 0, err
		}
		message.Data, message.Header[blobHeader] = nil, []string{blob}
	}
	if err := j.store.own.room(len(message.Data), n); err != nil {
		return 0, err
	}
	doubtful := false // an earlier try may have landed, or may still
	err = retry(ctx, tryFor, func(ctx context.Context) error {
		ack, err := j.store.js.PublishMsg(ctx, message, jetstream.WithExpectLastSequencePerSubject(after), jetstream.WithRetryAttempts(0))
		if err == nil {
			number = ack.Sequence
			return nil
		}
		refused := codeOf(err) == jetstream.JSErrCodeStreamWrongLastSequence || codeOf(err) == wrongLastPending
		if err = j.store.judged(err); errors.Is(err, jetstream.ErrNoStreamResponse) && errors.Is(j.exists(ctx), ErrMissing) {
			return ErrMissing
		} else if !refused && !errors.Is(err, ErrFull) {
			doubtful = true
			return err
		}
		// What follows in the journal tells whether the refusal is the echo of our own write.
		switch next, unread := j.read(ctx, after+1, "entry"); {
		case unread == nil && next.Header.Get(writeHeader) == write:
			number = next.Sequence
			return nil
		case unread == nil:
			return ErrFenced
		case !errors.Is(unread, ErrMissing):
			return unread
		case doubtful:
			return errors.New(err.Error()) // which is no longer a sure refusal
		}
		return err
	})
	return number, err
}

// read returns the first message with a subject from some number on.
func (j *Journal) read(ctx context.Context, from uint64, subject string) (*jetstream.RawStreamMsg, error) {
	message, err := j.stream.GetMsg(ctx, from, jetstream.WithGetMsgSubject(j.subject(subject)))
	return message, j.store.judged(err)
}

// Next returns the entry that follows another, or [ErrMissing] at the end.
func (j *Journal) Next(ctx context.Context, after uint64) (Entry, error) {
	e, err := j.entry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) { return j.read(ctx, after+1, "entry") })
	if err == nil && e.After != after {
		return Entry{}, ErrTrimmed
	}
	return e, err
}

// At returns the entry with a number.
func (j *Journal) At(ctx context.Context, number uint64) (Entry, error) {
	e, err := j.entry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) { return j.read(ctx, number, "entry") })
	if err == nil && e.Number != number {
		return Entry{}, ErrTrimmed
	}
	return e, err
}

// Last returns the last entry, or [ErrMissing] if there is none.
func (j *Journal) Last(ctx context.Context) (Entry, error) {
	return j.entry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		message, err := j.stream.GetLastMsgForSubject(ctx, j.subject("entry"))
		return message, j.store.judged(err)
	})
}

func (j *Journal) entry(ctx context.Context, get func(context.Context) (*jetstream.RawStreamMsg, error)) (Entry, error) {
	var message *jetstream.RawStreamMsg
	if err := retry(ctx, tryFor, func(ctx context.Context) (err error) {
		message, err = get(ctx)
		return err
	}); err != nil {
		return Entry{}, err
	}
	after, err := strconv.ParseUint(message.Header.Get(afterHeader), 10, 64)
	if blob := message.Header.Get(blobHeader); blob != "" && err == nil {
		message.Data, err = j.Blob(ctx, blob)
	}
	return Entry{message.Sequence, after, message.Data}, err
}

// Trim removes all that came before an entry.
func (j *Journal) Trim(ctx context.Context, before uint64) error {
	if before <= 1 { // to JetStream, 0 would mean everything
		return nil
	}
	return j.purge(ctx, jetstream.WithPurgeSubject(j.subject(">")), jetstream.WithPurgeSequence(before))
}

func (j *Journal) purge(ctx context.Context, which ...jetstream.StreamPurgeOpt) error {
	if err := j.store.own.room(0, freeing); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*tryFor)
	defer cancel()
	return j.store.judged(j.stream.Purge(ctx, which...))
}

// Listen has a function answer what is sent to the journal's owner, each on a goroutine of its own. It answers nil to stay silent.
func (j *Journal) Listen(answer func([]byte) []byte) (stop func(), err error) {
	subscription, err := j.store.conn.Subscribe("throng.mail."+j.ID, func(m *nats.Msg) {
		go func() {
			if reply := answer(m.Data); reply != nil {
				_ = m.Respond(reply) // the sender asks again
			}
		}()
	})
	return func() { _ = subscription.Unsubscribe() }, err // it fails only if the connection is closed
}

// Send asks the owner of a journal, once. It returns [ErrMissing] only if that journal is no more.
func (s *Store) Send(ctx context.Context, name, id string, data []byte) ([]byte, error) {
	once, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	reply, err := s.conn.RequestWithContext(once, "throng.mail."+id, data)
	if err == nil {
		return reply.Data, nil
	} else if errors.Is((&Journal{Name: name, ID: id, store: s}).exists(ctx), ErrMissing) {
		return nil, ErrMissing
	}
	return nil, err
}
