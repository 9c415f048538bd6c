package bench

import (
	"bytes"
	"encoding/binary"
)

// A payload stands for what a program does with the bytes of its messages. Its methods are called
// for the messages in the order in which they are sent, and must not keep the slice.
type payload interface {
	write(message []byte) // just before the send
	read(message []byte)  // once the receive is complete
}

const cacheLine = 64

// freshPayload is the payload for --fresh. It writes and reads one byte in each cache line. That
// moves the lines between cores just as using every byte would, and leaves a compiler nothing to
// vectorize, so that C and Go pay the same.
type freshPayload struct {
	written, sum byte // messages written so far; the sum of the bytes read, which keeps the loads alive
}

func (f *freshPayload) write(message []byte) {
	value := f.written
	for i := uint(0); i < uint(len(message)); i += cacheLine { // unsigned needs no bounds check
		message[i] = value
	}
	f.written++
}

func (f *freshPayload) read(message []byte) {
	var sum byte
	for i := uint(0); i < uint(len(message)); i += cacheLine {
		sum += message[i]
	}
	f.sum += sum
}

// patternPayload is the payload for -c. It writes and checks every byte. A byte depends on the
// sender, the message's number and the offset, so stale or misplaced data is caught too.
type patternPayload struct {
	rank, peer       int
	written, checked uint64 // messages so far
	damaged          int    // messages found damaged
}

// patternWord returns the eight bytes at an offset in a sender's message of that sequence number.
func patternWord(sender int, sequence uint64, offset int) uint64 {
	x := (uint64(sender)<<52 ^ sequence<<30 ^ uint64(offset)) + 1
	x *= 0x9e3779b97f4a7c15
	return x ^ x>>32 ^ x>>56
}

func (p *patternPayload) write(message []byte) {
	i := 0
	for ; i+8 <= len(message); i += 8 {
		binary.LittleEndian.PutUint64(message[i:], patternWord(p.rank, p.written, i))
	}
	var tail [8]byte
	binary.LittleEndian.PutUint64(tail[:], patternWord(p.rank, p.written, i))
	copy(message[i:], tail[:])
	p.written++
}

func (p *patternPayload) read(message []byte) {
	if !p.matches(message) {
		p.damaged++
	}
	p.checked++
}

// matches reports whether message is the next one expected from the peer.
func (p *patternPayload) matches(message []byte) bool {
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
