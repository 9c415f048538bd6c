package mpool

import (
	"errors"
	"fmt"
)

// A PeerHeap is another rank's [Heap], mapped arena by arena as it is needed.
// It is for one goroutine at a time.
type PeerHeap struct {
	fd     int
	arenas [maxArenas][]byte // nil until first used
	kept   [maxArenas]bool   // Keep has handed out a part of the arena, so it is never unmapped
}

// OpenHeap returns the peer's heap behind fd, a copy of that peer's [Heap.Fd]. The PeerHeap owns fd
// from then on.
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

// Keep is like Bytes, but the bytes stay mapped even after Close, so that any goroutine may use
// them without asking whether the peer is still there.
func (p *PeerHeap) Keep(offset uint64, n int) ([]byte, error) {
	data, err := p.Bytes(offset, n)
	if err == nil {
		p.kept[arenaAt(offset)] = true
	}
	return data, err
}

// Close closes the descriptor and unmaps the arenas, except those that Keep has used. Closing again
// does nothing.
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
