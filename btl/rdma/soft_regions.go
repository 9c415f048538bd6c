package rdma

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/mpool"
)

var errRemoteAccess = errors.New("remote access error: a key, its bounds or its rights do not allow the operation")

// A softRegion lies in its owner's heap, where peers check it.
type softRegion struct {
	key             atomic.Uint64 // its offset there, and a generation; zero while it is free
	address, length uint64
	access          uint64
	heapOffset      uint64     // of its bytes, plus one, if they are in the heap too
	wire            btl.Region // how the wire reaches them
	_               [8]byte
}

const (
	maxRegions     = 4096
	generationBits = 24
)

// A regionTable is a rank's softRegions.
type regionTable struct {
	heap    *mpool.Heap
	through btl.RDMA // any endpoint of the wire: its registrations serve all peers

	mu         sync.Mutex
	free       []*softRegion
	generation uint64
}

func newRegionTable(heap *mpool.Heap) (*regionTable, error) {
	memory, err := heap.Alloc(maxRegions * int(unsafe.Sizeof(softRegion{})))
	if err != nil {
		return nil, err
	}
	t, regions := &regionTable{heap: heap}, unsafe.Slice((*softRegion)(unsafe.Pointer(&memory[0])), maxRegions)
	for i := range regions {
		t.free = append(t.free, &regions[i])
	}
	return t, nil
}

func (t *regionTable) add(buf []byte, access btl.Access) (k keys, err error) {
	if access <= btl.LocalWrite {
		return keys{}, nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.free) == 0 {
		return keys{}, btl.ErrBusy
	}
	r := t.free[len(t.free)-1]
	if r.wire, err = t.through.Register(buf, access); err != nil {
		return keys{}, err
	}
	t.free = t.free[:len(t.free)-1]
	r.address, r.length, r.access, r.heapOffset = addressOf(buf), uint64(len(buf)), uint64(access), 0
	if offset, shared := t.heap.Locate(buf); shared {
		r.heapOffset = offset + 1
	}
	own, _ := t.heap.Locate(unsafe.Slice((*byte)(unsafe.Pointer(r)), 1))
	t.generation = t.generation%(1<<generationBits-1) + 1
	r.key.Store(own<<generationBits | t.generation)
	return keys{remote: r.key.Load(), handle: unsafe.Pointer(r)}, nil
}

func (t *regionTable) remove(k keys) {
	r := (*softRegion)(k.handle)
	if r == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	r.key.Store(0)
	if r.heapOffset == 0 && t.through != nil { // the wire holds nothing for the heap, or once it is closed
		t.through.Deregister(r.wire)
	}
	t.free = append(t.free, r)
}

// access does a read, write or atomic, after a device's checks.
func (p *softPair) access(w *work) error {
	mapper, wire := p.endpoint.(btl.Mapper), p.endpoint.(btl.RDMA)
	entry, err := mapper.Map(w.remote.Token>>generationBits&^7, int(unsafe.Sizeof(softRegion{})))
	if err != nil {
		return err
	}
	r, length := (*softRegion)(unsafe.Pointer(&entry[0])), uint64(len(w.bytes))
	needed := [...]btl.Access{read: btl.RemoteRead, write: btl.RemoteWrite, fetchAdd: btl.RemoteAny, compareAndSwap: btl.RemoteAny}[w.opcode]
	if w.remote.Token == 0 || r.key.Load() != w.remote.Token {
		return fmt.Errorf("%w (no such region)", errRemoteAccess)
	}
	offset := w.remote.Address - r.address
	if offset > r.length || length > r.length-offset || btl.Access(r.access) != needed && btl.Access(r.access) != btl.RemoteAny {
		return errRemoteAccess
	}
	switch {
	case w.opcode == read:
		return wire.Get(w.bytes, btl.Region{}, r.wire.Key, int(offset), btl.Op(p.rank))
	case w.opcode == write:
		return wire.Put(w.bytes, btl.Region{}, r.wire.Key, int(offset), btl.Op(p.rank))
	case r.heapOffset == 0: // the kernel has no atomics on another process's memory
		return btl.ErrUnavailable
	}
	target, err := mapper.Map(r.heapOffset-1+offset, 8)
	if err == nil {
		binary.NativeEndian.PutUint64(w.bytes, update((*atomic.Uint64)(unsafe.Pointer(&target[0])), w))
	}
	return err
}

func update(word *atomic.Uint64, w *work) (previous uint64) {
	if w.opcode == fetchAdd {
		return word.Add(w.a) - w.a
	}
	for {
		if previous = word.Load(); previous != w.a || word.CompareAndSwap(w.a, w.b) {
			return previous
		}
	}
}
