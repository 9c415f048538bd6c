package self

import "github.com/gorun-mpi/mpi/btl"

// regions are the buffers that a rank has registered. Every peer may read and write them: the
// access given to Register is not enforced.
type regions struct {
	byToken   map[uint64][]byte
	lastToken uint64
}

func (e *endpoint) Register(buf []byte, _ btl.Access) (btl.Region, error) {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	r := &e.from.regions
	if r.byToken == nil {
		r.byToken = map[uint64][]byte{}
	}
	r.lastToken++
	r.byToken[r.lastToken] = buf
	return btl.Region{Key: btl.Key{Token: r.lastToken}}, nil
}

func (e *endpoint) Deregister(region btl.Region) {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	delete(e.from.regions.byToken, region.Key.Token)
}

func (e *endpoint) Get(dst []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.access(remote, offset, len(dst), op, func(theirs []byte) { copy(dst, theirs) })
}

func (e *endpoint) Put(src []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.access(remote, offset, len(src), op, func(theirs []byte) { copy(theirs, src) })
}

// access calls transfer on n bytes at offset in the peer's region, and queues op's Done. It holds
// the lock throughout, so that the copy cannot outlast the peer's Close.
func (e *endpoint) access(remote btl.Key, offset, n int, op btl.Op, transfer func(theirs []byte)) error {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	theirs := e.to.regions.byToken[remote.Token]
	if e.disconnected || offset > len(theirs)-n {
		return btl.ErrUnavailable
	}
	transfer(theirs[offset : offset+n])
	e.from.post(event{kind: opDone, endpoint: e, op: op}, nil, nil)
	return nil
}
