package sm

import "runtime"

// pins keeps in place the Go memory whose address a peer has been given. It reuses its Pinners, so
// that a registration seldom allocates.
type pins struct {
	all  []*runtime.Pinner // by handle, less one
	free []uint64          // the handles that pin nothing
}

// pin pins buf until release, and returns a handle, which is not zero.
func (p *pins) pin(buf []byte) uint64 {
	if len(p.free) == 0 {
		p.all = append(p.all, new(runtime.Pinner))
		p.free = append(p.free, uint64(len(p.all)))
	}
	last := len(p.free) - 1
	handle := p.free[last]
	p.free = p.free[:last]
	p.all[handle-1].Pin(&buf[0])
	return handle
}

func (p *pins) release(handle uint64) {
	p.all[handle-1].Unpin()
	p.free = append(p.free, handle)
}

func (p *pins) releaseAll() {
	for _, pinner := range p.all {
		pinner.Unpin()
	}
}
