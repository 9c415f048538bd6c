package bench

import (
	"bytes"
	"slices"
	"testing"
)

func TestPatternSeesEveryBit(t *testing.T) {
	for size := range 26 {
		message := make([]byte, size)
		(&patternPayload{rank: 3}).write(message)
		receiver := patternPayload{peer: 3}
		if !receiver.matches(message) {
			t.Fatalf("%d sound bytes are refused", size)
		}
		for bit := range 8 * size {
			message[bit/8] ^= 1 << (bit % 8)
			if receiver.matches(message) {
				t.Errorf("a flip of bit %d in %d bytes goes unseen", bit, size)
			}
			message[bit/8] ^= 1 << (bit % 8)
		}
	}
}

func TestPatternSeesMisplacedData(t *testing.T) {
	message := make([]byte, 64)
	(&patternPayload{rank: 3}).write(message)
	if (&patternPayload{peer: 3}).matches(slices.Concat(message[32:], message[:32])) {
		t.Error("swapped halves go unseen")
	}
	for _, size := range []int{1, 8, 64} {
		if (&patternPayload{peer: 2}).matches(message[:size]) {
			t.Errorf("%d bytes from another sender go unseen", size)
		}
		for _, later := range []uint64{1, defaultWindow} {
			if (&patternPayload{peer: 3, checked: later}).matches(message[:size]) {
				t.Errorf("%d bytes that are %d messages old go unseen", size, later)
			}
		}
	}
}

func TestFreshTouchesOneByteInEachLine(t *testing.T) {
	message := make([]byte, 2*cacheLine+1)
	f := freshPayload{written: 5}
	f.write(message)
	f.read(message)
	if bytes.Count(message, []byte{5}) != 3 || message[2*cacheLine] != 5 || f.sum != 15 || f.written != 6 {
		t.Errorf("%+v after %v", f, message)
	}
}
