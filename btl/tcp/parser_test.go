package tcp

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/btl"
)

// A recorder is a Handler that keeps a line of text for each event. It discards a streamed body
// whose header starts with an odd byte.
type recorder struct {
	lines   []string
	placed  []byte
	failure error
}

func (h *recorder) Frame(_ int, header, body []byte) bool {
	h.lines = append(h.lines, fmt.Sprintf("frame %x %x", header, body))
	return true
}

func (h *recorder) Place(_ int, header []byte, n int) ([]byte, btl.Op) {
	h.lines = append(h.lines, fmt.Sprintf("place %x %d", header, n))
	h.placed = nil
	if header[0]%2 == 0 {
		h.placed = make([]byte, n)
	}
	return h.placed, 0
}

func (h *recorder) Done(_ btl.Op, err error) {
	h.lines = append(h.lines, fmt.Sprintf("done %x %v", h.placed, err))
}

func (h *recorder) Failed(_ int, err error) { h.failure = err }

var smallLimits = btl.Limits{Eager: 1000, Fragment: 3000}

// feed passes data to a frameParser, at most chunk() bytes at a time, as reads of a socket would.
func feed(data []byte, chunk func() int) (*recorder, error) {
	h := &recorder{}
	in := frameParser{limits: smallLimits, buf: make([]byte, 0, bufferSize(smallLimits.Eager))}
	for len(data) > 0 {
		direct, buffered := in.readBuffers()
		arrived := data[:min(len(data), chunk())]
		n := copy(direct, arrived)
		n += copy(buffered, arrived[n:])
		if _, err := in.advance(n, h); err != nil {
			return h, err
		}
		data = data[n:]
	}
	return h, nil
}

func TestFramesSurviveAnySplitIntoReads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var data []byte
		var want recorder
		for range rapid.IntRange(1, 8).Draw(t, "frames") {
			header := rapid.SliceOfN(rapid.Byte(), 1, btl.MaxHeader).Draw(t, "header")
			body := make([]byte, rapid.IntRange(0, smallLimits.Fragment).Draw(t, "body"))
			for i := range body {
				body[i] = byte(i + i>>8 + len(data))
			}
			kind := streamFrame
			if len(body) == 0 || len(body) <= smallLimits.Eager && rapid.Bool().Draw(t, "sent") {
				kind = sendFrame
				want.Frame(0, header, body)
			} else if dst, op := want.Place(0, header, len(body)); dst != nil {
				copy(dst, body)
				want.Done(op, nil)
			}
			data = append(appendHead(data, kind, header, len(body)), body...)
		}
		got, err := feed(data, func() int { return rapid.IntRange(1, 5000).Draw(t, "chunk") })
		if err != nil || !slices.Equal(got.lines, want.lines) {
			t.Fatalf("got %q, %v; want %q", got.lines, err, want.lines)
		}
	})
}

// malformed holds frame heads whose prefix has a bad kind or a length out of range.
var malformed = [][]byte{
	appendHead(nil, 0, []byte{0}, 0),
	appendHead(nil, streamFrame+1, []byte{0}, 1),
	appendHead(nil, sendFrame, nil, 0),
	appendHead(nil, sendFrame, make([]byte, btl.MaxHeader+1), 0),
	appendHead(nil, sendFrame, []byte{0}, smallLimits.Eager+1),
	appendHead(nil, streamFrame, []byte{0}, 0),
	appendHead(nil, streamFrame, []byte{0}, smallLimits.Fragment+1),
	appendHead(nil, streamFrame, []byte{0}, 1<<32-1),
}

func TestMalformedFrameIsRefusedByItsPrefix(t *testing.T) {
	for _, data := range malformed {
		if h, err := feed(data[:prefixSize], func() int { return 1 }); err == nil || len(h.lines) > 0 {
			t.Errorf("%x gave %q, %v", data, h.lines, err)
		}
	}
}

// FuzzFrameParser checks that any bytes give the same events, however they are split into reads.
func FuzzFrameParser(f *testing.F) {
	for _, data := range malformed {
		f.Add(data, uint8(0))
	}
	f.Add(append(appendHead(appendHead(nil, sendFrame, []byte{1, 2}, 0), streamFrame, []byte{2}, 3), 1, 2, 3, 4), uint8(4))
	f.Fuzz(func(t *testing.T, data []byte, chunk uint8) {
		whole, wholeErr := feed(data, func() int { return len(data) })
		cut, cutErr := feed(data, func() int { return 1 + int(chunk) })
		if !slices.Equal(whole.lines, cut.lines) || (wholeErr == nil) != (cutErr == nil) {
			t.Errorf("whole: %q, %v; cut: %q, %v", whole.lines, wholeErr, cut.lines, cutErr)
		}
	})
}
