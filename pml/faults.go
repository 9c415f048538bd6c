package pml

import "github.com/gorun-mpi/mpi/btl"

// Faults make a healthy transport decline, to exercise the ladder. Each error
// is nil, [btl.ErrUnavailable] or [btl.ErrBusy].
type Faults struct {
	Register, Get, Put error
	Every              int // of the calls named above, fail only each Every-th
}

func (p *PML) withFaults(rdma btl.RDMA) btl.RDMA {
	if f := p.config.Faults; f.Register == nil && f.Get == nil && f.Put == nil {
		return rdma
	}
	return faultyRDMA{rdma, p}
}

type faultyRDMA struct {
	btl.RDMA
	pml *PML
}

func (f faultyRDMA) shouldFail(fault error) bool {
	if fault == nil {
		return false
	}
	f.pml.faultableCalls++
	return f.pml.faultableCalls%max(f.pml.config.Faults.Every, 1) == 0
}

func (f faultyRDMA) Register(buf []byte, access btl.Access) (btl.Region, error) {
	if fault := f.pml.config.Faults.Register; f.shouldFail(fault) {
		return btl.Region{}, fault
	}
	return f.RDMA.Register(buf, access)
}

func (f faultyRDMA) Get(dst []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if fault := f.pml.config.Faults.Get; f.shouldFail(fault) {
		return fault
	}
	return f.RDMA.Get(dst, local, remote, offset, op)
}

func (f faultyRDMA) Put(src []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if fault := f.pml.config.Faults.Put; f.shouldFail(fault) {
		return fault
	}
	return f.RDMA.Put(src, local, remote, offset, op)
}
