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

// A softRegion is an emulated memory region. The record lies in its owner's shared heap, so that a
// peer can map it and make the checks that the owner's device would.
//
// The region's remote key is the record's offset in the heap, above generationBits bits of
// generation. The offset lets a peer find the record, and the generation makes a stale key fail
// after the record has been reused.
type softRegion struct {
	key             atomic.Uint64 // the remote key; zero while the record is free
	address, length uint64        // of the registered bytes, in the owner's address space
	access          uint64        // a btl.Access
	heapOffset      uint64        // one more than the bytes' offset in the heap; zero if they lie elsewhere
	shm             btl.Region    // their registration with the shared-memory transport
	_               [8]byte
}

const (
	maxRegions     = 4096
	generationBits = 24
)

// A regionTable allocates a rank's softRegions.
type regionTable struct {
	heap      *mpool.Heap
	registrar btl.RDMA // any endpoint of soft.shm, whose registrations serve all peers

	mu         sync.Mutex // guards free and generation
	free       []*softRegion
	generation uint64 // of the latest key; never zero in a key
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

// add registers buf. Local access needs no record, and gets zero keys.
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
	r.shm, err = t.registrar.Register(buf, access)
	if err != nil {
		return keys{}, err
	}
	t.free = t.free[:len(t.free)-1]
	r.address, r.length, r.access, r.heapOffset = addressOf(buf), uint64(len(buf)), uint64(access), 0
	if offset, shared := t.heap.Locate(buf); shared {
		r.heapOffset = offset + 1
	}
	entryOffset, _ := t.heap.Locate(unsafe.Slice((*byte)(unsafe.Pointer(r)), 1))
	t.generation = t.generation%(1<<generationBits-1) + 1
	r.key.Store(entryOffset<<generationBits | t.generation) // last, since it publishes the record
	return keys{remote: r.key.Load(), handle: unsafe.Pointer(r)}, nil
}

// remove invalidates the key of a region from add, and frees its record.
func (t *regionTable) remove(k keys) {
	r := (*softRegion)(k.handle)
	if r == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	r.key.Store(0)
	// The shared-memory transport keeps nothing for bytes in the heap, or once it has been closed.
	if r.heapOffset == 0 && t.registrar != nil {
		t.registrar.Deregister(r.shm)
	}
	t.free = append(t.free, r)
}

// access carries out a read, write or atomic on the peer's memory. Like a device, it first checks
// the key, the bounds and the access rights, and returns errRemoteAccess if they do not allow w.
func (p *softPair) access(w *workRequest) error {
	mapper, shm := p.endpoint.(btl.Mapper), p.endpoint.(btl.RDMA)
	entry, err := mapper.Map(w.remote.Token>>generationBits&^7, int(unsafe.Sizeof(softRegion{})))
	if err != nil {
		return err
	}
	r, length := (*softRegion)(unsafe.Pointer(&entry[0])), uint64(len(w.bytes))
	needed := [...]btl.Access{opRead: btl.RemoteRead, opWrite: btl.RemoteWrite, opFetchAdd: btl.RemoteAny, opCompareAndSwap: btl.RemoteAny}[w.opcode]
	if w.remote.Token == 0 || r.key.Load() != w.remote.Token {
		return fmt.Errorf("%w (no such region)", errRemoteAccess)
	}
	offset := w.remote.Address - r.address
	if offset > r.length || length > r.length-offset || btl.Access(r.access) != needed && btl.Access(r.access) != btl.RemoteAny {
		return errRemoteAccess
	}
	switch {
	case w.opcode == opRead:
		return shm.Get(w.bytes, btl.Region{}, r.shm.Key, int(offset), btl.Op(p.rank))
	case w.opcode == opWrite:
		return shm.Put(w.bytes, btl.Region{}, r.shm.Key, int(offset), btl.Op(p.rank))
	case r.heapOffset == 0: // the kernel has no atomics on another process's memory
		return btl.ErrUnavailable
	}
	target, err := mapper.Map(r.heapOffset-1+offset, 8)
	if err == nil {
		binary.NativeEndian.PutUint64(w.bytes, applyAtomic((*atomic.Uint64)(unsafe.Pointer(&target[0])), w))
	}
	return err
}

// applyAtomic applies the atomic request w to word, and returns what the word held before.
func applyAtomic(word *atomic.Uint64, w *workRequest) (previous uint64) {
	if w.opcode == opFetchAdd {
		return word.Add(w.compareAdd) - w.compareAdd
	}
	for {
		previous = word.Load()
		if previous != w.compareAdd {
			return previous
		}
		if word.CompareAndSwap(w.compareAdd, w.swap) {
			return previous
		}
	}
}
