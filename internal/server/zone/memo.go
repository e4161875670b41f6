package zone

import (
	"crypto/sha256"
	"hash/crc32"

	"google.golang.org/protobuf/proto"

	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
)

// A request is remembered for two minutes of the world's time, and in any case while it is among the last few.
const (
	rememberSeconds = 120
	rememberLeast   = 4096
	rememberBytes   = 64 << 20 // cuts both short
	bytesEach       = 200      // beside its outcome
)

func keyOf(kind, id string) []byte {
	sum := sha256.Sum256([]byte(kind + " " + id))
	return sum[:16]
}

// NewCommand stamps a command as that of a request, and returns its size.
func NewCommand(requestID string, c *ledger.Command) (size int, err error) {
	data, err := proto.Marshal(c)
	if c.GetReload() != nil {
		data = []byte("reload") // a retry may find other packs on the disk
	}
	c.Key, c.Sum = keyOf("request", requestID), crc32.ChecksumIEEE(data)
	return len(data), wire.Typed(err)
}

// memo is what has come of the requests that may yet be retried.
type memo struct {
	order []*ledger.Memory // these never change, so a checkpoint can share them
	byKey map[string]*ledger.Memory
	bytes int
}

func (m *memo) add(memory *ledger.Memory) {
	if m.byKey == nil {
		m.byKey = map[string]*ledger.Memory{}
	}
	m.order, m.byKey[string(memory.GetKey())] = append(m.order, memory), memory
	m.bytes += len(memory.GetOutcome()) + bytesEach
}

func (m *memo) remember(key []byte, sum uint32, outcome *ledger.Outcome, tickRate float64) {
	data, _ := proto.Marshal(outcome) // its texts have been made valid
	m.add(&ledger.Memory{Key: key, Sum: sum, Tick: outcome.GetTick(), Outcome: data})
	for len(m.order) > 1 && m.bytes > rememberBytes || len(m.order) > rememberLeast && float64(outcome.GetTick()-m.order[0].GetTick()) > rememberSeconds*tickRate {
		delete(m.byKey, string(m.order[0].GetKey()))
		m.bytes -= len(m.order[0].GetOutcome()) + bytesEach
		m.order[0], m.order = nil, m.order[1:]
	}
}

func errIDReused() error {
	return wire.Errorf(wire.IDReused, "a different request has had this request_id")
}

// recall returns nil for a request that is new.
func (m *memo) recall(key []byte, sum uint32) *ledger.Outcome {
	memory, outcome := m.byKey[string(key)], new(ledger.Outcome)
	if memory == nil {
		return nil
	} else if memory.GetSum() != sum {
		outcome.Refusal = wire.FailureOf(errIDReused())
	} else if err := proto.Unmarshal(memory.GetOutcome(), outcome); err != nil {
		outcome.Refusal = wire.FailureOf(wire.Errorf(wire.Fault, "the answer to this request is damaged: %v", err))
	}
	return outcome
}
