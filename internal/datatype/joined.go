package datatype

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/gorun-mpi/mpi/pml"
)

// A Joined lets code that plans with slices, and touches no byte of them, work on views. It packs
// some views end to end in thought, and gives out placeholders: slices of the right lengths, in
// address space that has no memory. Whoever carries the plan out asks [Joined.Offset] whether a
// pointer is a placeholder, and if so goes through the Joined to the elements.
//
// The zero Joined has no views. Call Add for each, and then Reserve.
type Joined struct {
	views []pml.Buffer
	ends  []int  // the packed bytes up to the end of each view
	space []byte // the placeholder for all of them
}

// Reset removes the views.
func (j *Joined) Reset() {
	clear(j.views)
	j.views, j.ends, j.space = j.views[:0], j.ends[:0], nil
}

// Add appends a view.
func (j *Joined) Add(view pml.Buffer) {
	j.ends = append(j.ends, j.start(len(j.views))+len(view.Bytes))
	j.views = append(j.views, view)
}

// Reserve gets the address space for the placeholders.
func (j *Joined) Reserve() (err error) {
	j.space, err = placeholder(j.start(len(j.views)))
	return err
}

// start returns the offset of view i, or for the number of views that of the end.
func (j *Joined) start(i int) int {
	if i == 0 {
		return 0
	}
	return j.ends[i-1]
}

// Placeholder returns the slice that stands for count views, from the first on.
func (j *Joined) Placeholder(first, count int) []byte {
	return j.space[j.start(first):j.start(first+count)]
}

// Offset returns which of the packed bytes p stands for, or false if p is in no placeholder.
func (j *Joined) Offset(p *byte) (offset int, ok bool) {
	distance := uintptr(unsafe.Pointer(p)) - uintptr(unsafe.Pointer(unsafe.SliceData(j.space)))
	return int(distance), distance < uintptr(len(j.space))
}

// ViewAt returns the view that has one of the packed bytes, and that byte's offset within it.
func (j *Joined) ViewAt(offset int) (view pml.Buffer, within int) {
	i, _ := slices.BinarySearch(j.ends, offset+1)
	return j.views[i], offset - j.start(i)
}

// Pack fills part with the packed bytes from offset on.
func (j *Joined) Pack(part []byte, offset int) {
	for len(part) > 0 {
		view, within := j.ViewAt(offset)
		n := min(len(part), len(view.Bytes)-within)
		Pack(part[:n], view, within)
		part, offset = part[n:], offset+n
	}
}

// Unpack stores part as the packed bytes from offset on.
func (j *Joined) Unpack(part []byte, offset int) {
	for len(part) > 0 {
		view, within := j.ViewAt(offset)
		n := min(len(part), len(view.Bytes)-within)
		Unpack(view, part[:n], within)
		part, offset = part[n:], offset+n
	}
}

// addressSpace is the largest reservation so far. All placeholders in the process share it, since
// none is ever read or written. One that it has replaced may still be in use, and so stays mapped.
var addressSpace atomic.Pointer[[]byte]

// placeholder returns a slice of n bytes that takes no memory, and that faults if it is touched.
func placeholder(n int) ([]byte, error) {
	if space := addressSpace.Load(); space != nil && n <= len(*space) {
		return (*space)[:n:n], nil
	}
	space, err := syscall.Mmap(-1, 0, max(2*min(n, math.MaxInt/2), 1<<20), syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("views of %d bytes need twice that much address space, which `ulimit -v` limits: %w", n, err)
	}
	addressSpace.Store(&space)
	return space[:n:n], nil
}
