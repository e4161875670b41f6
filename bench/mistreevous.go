package main

import (
	"bufio"
	"cmp"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"

	"github.com/throng/throng/internal/mind/monster/tree"
)

//go:embed peer/tree.js
var treeScript string

// mistreevous is the peer's process. It is sent each tick's senses, and answers with its decisions and its time.
type mistreevous struct {
	folder  string
	process *exec.Cmd
	to      io.WriteCloser
	from    io.Reader
	message []float64
	answer  []float64
}

func startMistreevous() (m *mistreevous, err error) {
	folder, err := installPackage("mistreevous@4.3.1")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}()
	m = &mistreevous{folder: folder, process: exec.Command("node", "--max-old-space-size=2048", "-e", treeScript, strconv.Itoa(monsters)),
		answer: make([]float64, 1+4*monsters)}
	m.process.Dir, m.process.Stderr = folder, os.Stderr
	if m.to, err = m.process.StdinPipe(); err != nil {
		return nil, err
	}
	from, err := m.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	m.from = bufio.NewReader(from)
	return m, m.process.Start()
}

func (m *mistreevous) stop() error {
	return cmp.Or(m.to.Close(), m.process.Wait(), os.RemoveAll(m.folder))
}

// decide also returns the nanoseconds that a monster took.
func (m *mistreevous) decide(now uint32, all []sensed, resets []int) ([]tree.Decision, float64, error) {
	const fields = 14
	number := map[bool]float64{true: 1}
	m.message = append(m.message[:0], float64(now))
	for i := range all {
		f := &all[i]
		m.message = append(m.message, 0, float64(f.Health), float64(f.FromHome), float64(f.ToPlayer), float64(f.ToTarget),
			float64(f.Ready[0]), float64(f.Ready[1]), float64(f.Ready[2]), number[f.Engaged], number[f.Sees], number[f.Fled],
			float64(f.Result), roll(f, attackDraw, now), roll(f, strollDraw, now))
	}
	for _, i := range resets {
		m.message[1+i*fields] = 1
	}
	if err := binary.Write(m.to, binary.NativeEndian, m.message); err != nil {
		return nil, 0, fmt.Errorf("writing to mistreevous: %w", err)
	}
	if err := binary.Read(m.from, binary.NativeEndian, m.answer); err != nil {
		return nil, 0, fmt.Errorf("reading from mistreevous: %w", err)
	}
	decisions := make([]tree.Decision, len(all))
	for i := range decisions {
		a := m.answer[1+4*i:]
		decisions[i] = tree.Decision{Leaf: int16(a[0]), Aborted: int16(a[1]), Starts: a[2] != 0, Aggro: a[3] != 0}
	}
	return decisions, m.answer[0] / monsters, nil
}
