package session

import (
	"errors"
	"io"
	"os"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
)

// Receive is [Open] for a recording that is in no file yet. It keeps it in one until the session is closed.
func Receive(name string, from io.Reader, c *content.Content) (s *Session, err error) {
	file, err := os.CreateTemp("", "throng-*.rec")
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(file, from)
	if err = errors.Join(err, file.Close()); err == nil {
		s, err = Open(name, file.Name(), c)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	s.takes[0].temporary = true
	return s, nil
}

// Doubts returns those of a recording, as far as it has been played through. See [replay.Player.Doubts].
func (s *Session) Doubts() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.proof == nil {
		return nil
	}
	return s.proof.Doubts()
}

// Copy writes a whole recording of the time around a tick, from the start or a reload up to the head or the next reload. The session goes on meanwhile.
func (s *Session) Copy(to io.Writer, tick int64) error {
	part, err := s.written(tick)
	if err != nil {
		return err
	} else if _, err := io.Copy(to, part); err != nil || s.live == nil {
		return err
	}
	return archive.End(to)
}

func (s *Session) written(tick int64) (io.Reader, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	t := s.takeAt(tick)
	if t.recorder != nil {
		if err := t.recorder.Flush(); err != nil {
			return nil, err
		}
	}
	info, err := t.file.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(t.file, 0, info.Size()), nil
}
