package mpool

import (
	"errors"
	"fmt"
	"math/bits"
)

// A heap's file is a row of arenas, each twice the size of the one before. No
// block crosses an arena's end, so an offset alone tells a peer what to map.
const (
	firstArena = 4 << 20
	maxArenas  = 23 // the last has 16 TiB
)

func arenaSize(i int) int  { return firstArena << i }
func arenaStart(i int) int { return arenaSize(i) - firstArena }

func arenaAt(offset uint64) int { return bits.Len64(offset/firstArena+1) - 1 }

// A PeerHeap is another rank's [Heap], mapped arena by arena as it is needed.
// It is for one goroutine at a time.
type PeerHeap struct {
	fd     int
	arenas [maxArenas][]byte
	kept   [maxArenas]bool
}

// OpenHeap takes over fd, a copy of a peer's [Heap.Fd].
func OpenHeap(fd int) *PeerHeap { return &PeerHeap{fd: fd} }

// Bytes returns the n bytes at an offset that the peer got from [Heap.Locate].
// They stay mapped until Close.
func (p *PeerHeap) Bytes(offset uint64, n int) ([]byte, error) {
	i := arenaAt(offset)
	if i >= maxArenas || n < 0 || n > arenaStart(i+1)-int(offset) {
		return nil, fmt.Errorf("%d bytes at offset %d are not in the peer's heap", n, offset)
	}
	if p.arenas[i] == nil {
		data, err := mapRange(p.fd, arenaStart(i), arenaSize(i))
		if err != nil {
			return nil, err
		}
		p.arenas[i] = data
	}
	start := int(offset) - arenaStart(i)
	return p.arenas[i][start : start+n : start+n], nil
}

// Keep is like Bytes, but they stay mapped even after Close, so that any
// goroutine may use them without asking whether the peer is still there.
func (p *PeerHeap) Keep(offset uint64, n int) ([]byte, error) {
	data, err := p.Bytes(offset, n)
	if err == nil {
		p.kept[arenaAt(offset)] = true
	}
	return data, err
}

// Close unmaps what is not kept. Closing again does nothing.
func (p *PeerHeap) Close() error {
	err := closeFd(&p.fd)
	for i, data := range p.arenas {
		if !p.kept[i] {
			err = errors.Join(err, unmap(data))
		}
	}
	clear(p.arenas[:])
	return err
}
