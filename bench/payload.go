package bench

import (
	"bytes"
	"encoding/binary"
)

// A payload is what the program does with a message's bytes. It sees messages
// in the order sent, and keeps none.
type payload interface {
	write(message []byte) // just before the send
	read(message []byte)  // once the receive is complete
}

const cacheLine = 64

// fresh writes and reads one byte in each cache line. That moves the lines
// between cores just as using every byte would, and leaves a compiler nothing
// to vectorize, so that C and Go pay the same.
type fresh struct {
	written, sum byte
}

func (f *fresh) write(message []byte) {
	value := f.written
	for i := uint(0); i < uint(len(message)); i += cacheLine { // unsigned needs no bounds check
		message[i] = value
	}
	f.written++
}

func (f *fresh) read(message []byte) {
	var sum byte
	for i := uint(0); i < uint(len(message)); i += cacheLine {
		sum += message[i]
	}
	f.sum += sum
}

// pattern writes and checks every byte. A byte depends on the sender, the
// message and the offset, so data that is stale or misplaced shows too.
type pattern struct {
	rank, peer       int
	written, checked uint64 // messages so far
	wrong            int    // messages found damaged
}

func patternWord(sender int, sequence uint64, offset int) uint64 {
	x := (uint64(sender)<<52 ^ sequence<<30 ^ uint64(offset)) + 1
	x *= 0x9e3779b97f4a7c15
	return x ^ x>>32 ^ x>>56
}

func (p *pattern) write(message []byte) {
	i := 0
	for ; i+8 <= len(message); i += 8 {
		binary.LittleEndian.PutUint64(message[i:], patternWord(p.rank, p.written, i))
	}
	var tail [8]byte
	binary.LittleEndian.PutUint64(tail[:], patternWord(p.rank, p.written, i))
	copy(message[i:], tail[:])
	p.written++
}

func (p *pattern) read(message []byte) {
	if !p.holds(message) {
		p.wrong++
	}
	p.checked++
}

func (p *pattern) holds(message []byte) bool {
	i := 0
	for ; i+8 <= len(message); i += 8 {
		if binary.LittleEndian.Uint64(message[i:]) != patternWord(p.peer, p.checked, i) {
			return false
		}
	}
	var tail [8]byte
	binary.LittleEndian.PutUint64(tail[:], patternWord(p.peer, p.checked, i))
	return bytes.HasPrefix(tail[:], message[i:])
}
