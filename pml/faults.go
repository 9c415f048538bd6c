package pml

import "github.com/gorun-mpi/mpi/btl"

// Faults make a healthy transport decline, to exercise the ladder. Each error
// is nil, [btl.ErrUnavailable] or [btl.ErrBusy].
type Faults struct {
	Register, Get, Put error
	Every              int // of the calls named above, fail only each Every-th
}

// withFaults wraps rdma in the configured faults, if there are any.
func (p *PML) withFaults(rdma btl.RDMA) btl.RDMA {
	if f := p.config.Faults; f.Register == nil && f.Get == nil && f.Put == nil {
		return rdma
	}
	return faultyRDMA{rdma, p}
}

// A faultyRDMA fails the calls that Config.Faults names, and passes on the rest.
type faultyRDMA struct {
	btl.RDMA
	pml *PML
}

// inject counts a call for which fault is configured, and returns fault if it is that call's turn
// to fail.
func (f faultyRDMA) inject(fault error) error {
	if fault == nil {
		return nil
	}
	f.pml.faultableCalls++
	if f.pml.faultableCalls%max(f.pml.config.Faults.Every, 1) != 0 {
		return nil
	}
	return fault
}

func (f faultyRDMA) Register(buf []byte, access btl.Access) (btl.Region, error) {
	if err := f.inject(f.pml.config.Faults.Register); err != nil {
		return btl.Region{}, err
	}
	return f.RDMA.Register(buf, access)
}

func (f faultyRDMA) Get(dst []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if err := f.inject(f.pml.config.Faults.Get); err != nil {
		return err
	}
	return f.RDMA.Get(dst, local, remote, offset, op)
}

func (f faultyRDMA) Put(src []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error {
	if err := f.inject(f.pml.config.Faults.Put); err != nil {
		return err
	}
	return f.RDMA.Put(src, local, remote, offset, op)
}
