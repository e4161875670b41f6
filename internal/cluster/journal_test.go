package cluster

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want(t *testing.T, what string, err, cause error) {
	t.Helper()
	if !errors.Is(err, cause) {
		t.Errorf("%s gives %v, and should %v", what, err, cause)
	}
}

func embed(t *testing.T, folder string, most int64) *Store {
	s := must(Embed(folder, most, slog.New(slog.DiscardHandler)))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func newJournal(t *testing.T) *Journal {
	t.Parallel()
	return must(embed(t, "", 0).Create(t.Context(), "w"))
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// entries returns the texts of those that follow one.
func entries(t *testing.T, j *Journal, after uint64) (texts []string) {
	for {
		e, err := j.Next(t.Context(), after)
		if err != nil {
			want(t, "reading beyond the end", err, ErrMissing)
			return texts
		}
		texts, after = append(texts, string(e.Data)), e.Number
	}
}

func TestOfThoseWhoAppendAtOnePlaceOneWins(t *testing.T) {
	j, ctx := newJournal(t), t.Context()
	var winners []string
	for last := uint64(0); len(winners) < 10; last = must(j.Last(ctx)).Number {
		var racers sync.WaitGroup
		won := make(chan string, 4)
		for _, name := range []string{"a", "b", "c", "d"} {
			racers.Go(func() {
				if _, err := j.Append(ctx, last, []byte(name), false); err == nil {
					won <- name
				} else {
					want(t, "a late append", err, ErrFenced)
				}
			})
		}
		if racers.Wait(); len(won) != 1 {
			t.Fatalf("%d have appended after entry %d", len(won), last)
		}
		winners = append(winners, <-won)
		must(j.PutBlob(ctx, []byte("a blob fences nobody off")))
	}
	if got := entries(t, j, 0); !slices.Equal(got, winners) {
		t.Errorf("the journal has %q, and should %q", got, winners)
	}
}

// lossy loses the answer to the first write, and has something happen before the next try.
type lossy struct {
	jetstream.JetStream
	lands     bool
	meanwhile func()
}

func (l *lossy) PublishMsg(ctx context.Context, m *nats.Msg, options ...jetstream.PublishOpt) (*jetstream.PubAck, error) {
	meanwhile := l.meanwhile
	if l.meanwhile = nil; meanwhile == nil {
		return l.JetStream.PublishMsg(ctx, m, options...)
	} else if l.lands {
		must(l.JetStream.PublishMsg(ctx, m, options...))
	}
	meanwhile()
	return nil, context.DeadlineExceeded
}

func TestAWriteWhoseAnswerIsLostIsMadeOnce(t *testing.T) {
	for name, c := range map[string]struct {
		lands, rival bool
		err          error
		want         []string
	}{
		"it has landed":         {true, false, nil, []string{"mine"}},
		"it has not":            {false, false, nil, []string{"mine"}},
		"a rival has followed":  {true, true, nil, []string{"mine", "rival"}},
		"a rival has its place": {false, true, ErrFenced, []string{"rival"}},
	} {
		t.Run(name, func(t *testing.T) {
			j, ctx := newJournal(t), t.Context()
			first := must(j.Append(ctx, 0, nil, false))
			j.store.js = &lossy{j.store.js, c.lands, func() {
				if c.rival {
					must(j.Append(ctx, must(j.Last(ctx)).Number, []byte("rival"), false))
				}
			}}
			number, err := j.Append(ctx, first, []byte("mine"), false)
			if want(t, "it", err, c.err); err == nil && string(must(j.At(ctx, number)).Data) != "mine" {
				t.Errorf("entry %d is another", number)
			}
			if got := entries(t, j, first); !slices.Equal(got, c.want) {
				t.Errorf("the journal has %q, and should %q", got, c.want)
			}
		})
	}
}

func TestBytesOfAnyLengthComeBack(t *testing.T) {
	j, ctx := newJournal(t), t.Context()
	last := uint64(0)
	for i, size := range []int{0, 1, partSize, partSize + 1, 3 * partSize} {
		data, name := noise(size), string(rune('a'+i))
		_, err := j.store.File(ctx, name)
		want(t, "a file that was never stored", err, ErrMissing)
		want(t, "storing it twice", errors.Join(j.store.PutFile(ctx, name, data), j.store.PutFile(ctx, name, data)), nil)
		last = must(j.Append(ctx, last, data, false))
		for kind, got := range map[string][]byte{"a blob": must(j.Blob(ctx, must(j.PutBlob(ctx, data)))), "an entry": must(j.Last(ctx)).Data, "a file": must(j.store.File(ctx, name))} {
			if !bytes.Equal(got, data) {
				t.Errorf("%s of %d bytes comes back as %d others", kind, size, len(got))
			}
		}
	}
}

func TestWhatIsTrimmedIsNeverSkippedInSilence(t *testing.T) {
	j, ctx := newJournal(t), t.Context()
	first := must(j.Append(ctx, 0, []byte("first"), false))
	old := must(j.PutBlob(ctx, []byte("old")))
	second := must(j.Append(ctx, first, []byte("second"), false))
	kept := must(j.PutBlob(ctx, []byte("kept")))
	must(j.Append(ctx, second, []byte("third"), false))
	if want(t, "trimming nothing", j.Trim(ctx, 0), nil); len(entries(t, j, 0)) != 3 {
		t.Fatal("it has trimmed something")
	}
	want(t, "trimming", j.Trim(ctx, second), nil)
	_, err := j.Next(ctx, 0)
	want(t, "reading from the start", err, ErrTrimmed)
	_, err = j.At(ctx, first)
	want(t, "an old entry", err, ErrTrimmed)
	_, err = j.Blob(ctx, old)
	want(t, "an old blob", err, ErrTrimmed)
	_, err = j.Append(ctx, first, nil, false)
	want(t, "appending to an old entry", err, ErrFenced)
	if got := entries(t, j, first); !slices.Equal(got, []string{"second", "third"}) || string(must(j.Blob(ctx, kept))) != "kept" {
		t.Errorf("%q are left", got)
	}
}

func TestNothingReachesAJournalsNamesake(t *testing.T) {
	old, ctx := newJournal(t), t.Context()
	want(t, "deleting", old.Delete(ctx), nil)
	j := must(old.store.Create(ctx, old.Name))
	_, err := old.Append(ctx, 0, []byte("late"), false)
	want(t, "a late append", err, ErrMissing)
	_, err = old.PutBlob(ctx, []byte("late"))
	want(t, "a late blob", err, ErrMissing)
	_, err = old.store.Send(ctx, old.Name, old.ID, nil)
	want(t, "late mail", err, ErrMissing)
	must(j.Append(ctx, 0, []byte("new"), false))
	want(t, "a late trim and deletion", errors.Join(old.Trim(ctx, 9), old.Delete(ctx)), nil)
	if got := entries(t, j, 0); !slices.Equal(got, []string{"new"}) {
		t.Errorf("the new journal has %q", got)
	}
}

func TestAFullStoreKeepsRoomForGettingOutOfIt(t *testing.T) {
	for name, folder := range map[string]string{"memory": "", "disk": t.TempDir()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, data := t.Context(), noise(100<<10)
			j, last := must(embed(t, folder, 1<<20).Create(ctx, "w")), uint64(0)
			for range 7 {
				last = must(j.Append(ctx, last, data, false))
			}
			_, err := j.Append(ctx, last, data, false)
			want(t, "an entry beyond three quarters", err, ErrFull)
			must(j.PutBlob(ctx, noise(200<<10)))
			_, err = j.PutBlob(ctx, data)
			want(t, "a second snapshot", err, ErrFull)
			last = must(j.Append(ctx, last, data, true))
			_, err = j.Append(ctx, last, data, true)
			want(t, "a vital entry beyond the limit", err, ErrFull)
			want(t, "trimming", j.Trim(ctx, last), nil)
			must(j.Append(ctx, last, data, false))
		})
	}
}

func TestAFolderIsOneStoresAndOutlastsIt(t *testing.T) {
	t.Parallel()
	ctx, folder, log := t.Context(), t.TempDir(), slog.New(slog.DiscardHandler)
	s := must(Embed(folder, 0, log))
	must(must(s.Create(ctx, "w")).Append(ctx, 0, []byte("kept"), false))
	if _, err := Embed(folder, 0, log); err == nil {
		t.Error("a second store has opened it")
	}
	want(t, "closing", s.Close(), nil)
	s = embed(t, folder, 0)
	if names, got := must(s.Journals(ctx)), entries(t, must(s.Open(ctx, "w")), 0); !slices.Equal(names, []string{"w"}) || !slices.Equal(got, []string{"kept"}) {
		t.Errorf("it has %q, with %q", names, got)
	}
}
