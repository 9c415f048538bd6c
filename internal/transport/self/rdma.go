package self

import "github.com/gorun-mpi/mpi/btl"

// regions are the buffers that a rank has opened to its peers, by token.
type regions struct {
	open map[uint64][]byte
	last uint64
}

func (e *endpoint) Register(buf []byte, _ btl.Access) (btl.Region, error) {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	r := &e.from.regions
	if r.open == nil {
		r.open = map[uint64][]byte{}
	}
	r.last++
	r.open[r.last] = buf
	return btl.Region{Key: btl.Key{Token: r.last}}, nil
}

func (e *endpoint) Deregister(region btl.Region) {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	delete(e.from.regions.open, region.Key.Token)
}

func (e *endpoint) Get(dst []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.access(remote, offset, len(dst), op, func(theirs []byte) { copy(dst, theirs) })
}

func (e *endpoint) Put(src []byte, _ btl.Region, remote btl.Key, offset int, op btl.Op) error {
	return e.access(remote, offset, len(src), op, func(theirs []byte) { copy(theirs, src) })
}

// access copies under the lock, so that it cannot outlast the peer's Close.
func (e *endpoint) access(remote btl.Key, offset, n int, op btl.Op, transfer func(theirs []byte)) error {
	e.from.network.mu.Lock()
	defer e.from.network.mu.Unlock()
	theirs := e.to.regions.open[remote.Token]
	if e.severed || offset > len(theirs)-n {
		return btl.ErrUnavailable
	}
	transfer(theirs[offset : offset+n])
	e.from.post(event{kind: done, via: e, op: op}, nil, nil)
	return nil
}
