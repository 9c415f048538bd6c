package sm

import (
	"encoding/binary"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/mpool"
)

// A frameCounter is a handler that counts the frames that were given to Send or Pack.
type frameCounter struct {
	btl.Handler
	frames int
}

func (c *frameCounter) Frame(int, []byte, []byte) bool { c.frames++; return true }

// ringPair returns rank 0's endpoint for rank 1, and rank 1's transport. Their rings have depth
// slots.
func ringPair(depth int) (to *endpoint, reader *transport) {
	needs := mpool.Needs{EagerLimit: ringBody, FragmentSize: ringBody, RingBody: ringBody, RingMessages: ringMessages, QueueDepth: depth, Fragments: 2}
	ranks := onGoHeap(needs, func() {}, func() {})
	return ranks[0].endpoint(1), ranks[1]
}

// Each cache line of each body starts with the very stamp that the reader will expect in that slot
// on its next lap. The reader must take none of them for a frame.
func TestOldPayloadIsNeverAFrame(t *testing.T) {
	const depth = 16
	for name, send := range map[string]func(e *endpoint, body []byte) bool{
		"sent": func(e *endpoint, body []byte) bool { return e.Send([]byte{1}, body) },
		"packed": func(e *endpoint, body []byte) bool {
			return e.Pack([]byte{1}, 1, len(body), bodySource(body)) > 0
		},
	} {
		e, reader := ringPair(depth)
		var got frameCounter
		for sent := 1; sent < 10*depth; sent++ {
			body := make([]byte, max(8, sent%5*cacheLine))
			for line := 0; line*cacheLine < len(body); line++ {
				falseStamp := newStamp(1, 0) | sequence(e.link.out.written+uint64(1+line+depth))
				binary.LittleEndian.PutUint64(body[line*cacheLine:], uint64(falseStamp))
			}
			if !send(e, body) {
				t.Fatalf("%s: frame %d was refused", name, sent)
			}
			reader.Poll(&got)
			if got.frames != sent {
				t.Fatalf("%s: %d frames arrived of %d", name, got.frames, sent)
			}
		}
	}
}

// A reader releases slots in bulk. Those that it holds back must not keep out the longest frame.
func TestTheLongestFrameFitsOnceAllIsRead(t *testing.T) {
	for _, depth := range []int{8, 16, 256} {
		for short := range depth {
			e, reader := ringPair(depth)
			for range short {
				e.Send([]byte{1}, nil)
			}
			for range 2 {
				for events := 1; events > 0; {
					events = reader.Poll(new(frameCounter))
				}
				accepted := e.Send(make([]byte, btl.MaxHeader), make([]byte, ringBody))
				if !accepted {
					t.Fatalf("the longest frame was refused by an empty ring of %d slots, after %d short frames", depth, short)
				}
			}
		}
	}
}
