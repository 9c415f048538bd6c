package onesided

import (
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// Notifications is how many a segment of the program's has.
const Notifications = 4096

// A control block lives in the owner's heap for as long as its segment. The
// notifications, if the segment has any, follow it.
type control struct {
	// Every atomic operation that a processor does holds this lock; see atomiclock.go.
	// That is the segment's one atomic domain; a device joins it only if it is coherent.
	holder   atomic.Uint64
	coherent atomic.Uint64 // such a device has, so 64-bit words need atomic instructions too
	scratch  [2]uint64     // for the holder
	_        [32]byte

	sleeping atomic.Uint64 // the number of the owner's sleep, until it has been sent a wake-up
	_        [56]byte
}

type notifications [Notifications]atomic.Uint64

// controlBytes returns the size of a segment's control block with its notifications.
// The library's segments have none: they are windows, in which nobody can wait for one.
func controlBytes(private bool) int {
	if private {
		return int(unsafe.Sizeof(control{}))
	}
	return int(unsafe.Sizeof(control{}) + unsafe.Sizeof(notifications{}))
}

// A grant admits one rank to a segment's memory. It is never freed, and is reused
// only for the same rank, so even a stale handle may touch it.
//
// The rank marks it and then reads the generation; the owner clears the generation
// and then reads the marks. So at least one of them sees the other.
type grant struct {
	generation atomic.Uint64
	marks      atomic.Int64
}

func (g *grant) enter(generation uint64) bool {
	if g.marks.Add(1); g.generation.Load() == generation {
		return true
	}
	g.leave()
	return false
}

func (g *grant) leave() {
	releasing(&g.generation)
	g.marks.Add(-1)
}

func overlay[T any](memory []byte) *T { return (*T)(unsafe.Pointer(&memory[0])) }

func bytesOf[T any](value *T) []byte { return datatype.Bytes(unsafe.Slice(value, 1)) }

// A memory is a segment as this process sees it, whoever owns it.
type memory struct {
	node          *Service
	data          []byte
	control       *control
	notifications *notifications // may be nil
}

// setControl takes a block of controlBytes.
func (m *memory) setControl(block []byte) {
	m.control = overlay[control](block)
	if rest := block[unsafe.Sizeof(control{}):]; len(rest) > 0 {
		m.notifications = overlay[notifications](rest)
	}
}

// lockedBytes is the most that an accumulation does before it lets others in.
const lockedBytes = 32 << 10

// accumulate returns the part of src that it has not done, for want of the lock.
func (m *memory) accumulate(src []byte, offset int, op reduce.Op, width int, patience time.Duration) (rest []byte, v verdict) {
	for dst := m.data[offset:][:len(src)]; len(src) > 0; {
		n := len(src)
		if op.ID != reduce.Replace { // whose elements can have any size
			n = min(n, lockedBytes)
		}
		if v = m.lock(patience); v.refusal != accepted {
			break
		}
		if m.control.coherent.Load() != 0 && width == 8 && n%8 == 0 && aligned(dst, 8) {
			m.combineWords(dst[:n], src, op)
		} else {
			op.Combine(dst[:n], dst[:n], src[:n])
		}
		m.unlock()
		m.node.Engine.RecordActivity()
		dst, src = dst[n:], src[n:]
	}
	return src, v
}

func (m *memory) combineWords(dst, src []byte, op reduce.Op) {
	before, after := &m.control.scratch[0], &m.control.scratch[1]
	for i := 0; i < len(dst); i += 8 {
		for word := overlay[atomic.Uint64](dst[i:]); ; {
			*before = word.Load()
			if op.Combine(bytesOf(after), bytesOf(before), src[i:i+8]); word.CompareAndSwap(*before, *after) {
				break
			}
		}
	}
}

func aligned(b []byte, width int) bool { return uintptr(unsafe.Pointer(&b[0]))&uintptr(width-1) == 0 }

func (m *memory) holds(offset int, n uint64) bool {
	return offset >= 0 && offset <= len(m.data) && n <= uint64(len(m.data)-offset)
}

// update does a fetchAdd or compareAndSwap, and returns what the integer held.
func (m *memory) update(f *frame, patience time.Duration) (previous uint64, v verdict) {
	width := int(f.flag)
	if width == 0 || width > 8 || !m.holds(f.offset, uint64(width)) || !aligned(m.data[f.offset:], width) {
		return 0, verdict{refusal: isOutOfRange}
	}
	target := m.data[f.offset:][:width]
	if v = m.lock(patience); v.refusal != accepted {
		return 0, v
	}
	switch {
	case width == 8 && m.control.coherent.Load() != 0:
		previous = updateWord(overlay[atomic.Uint64](target), f)
	case width == 8:
		previous = wire.Uint64(target)
		wire.PutUint64(target, f.applyTo(previous))
	default:
		var word [8]byte
		copy(word[:], target)
		previous = wire.Uint64(word[:])
		wire.PutUint64(word[:], f.applyTo(previous))
		copy(target, word[:])
	}
	m.unlock()
	return previous, v
}

func (f *frame) applyTo(value uint64) uint64 {
	switch {
	case f.kind == fetchAdd:
		return value + f.a
	case value == f.a:
		return f.b
	}
	return value
}

func updateWord(word *atomic.Uint64, f *frame) uint64 {
	for {
		if previous := word.Load(); word.CompareAndSwap(previous, f.applyTo(previous)) {
			return previous
		}
	}
}

// notify returns the number of the sleep that the owner has to be woken from, or zero.
func (m *memory) notify(index int, value uint64) (sleep uint64) {
	if m.notifications == nil {
		return 0
	}
	releasing(&m.notifications[index])
	m.notifications[index].Store(value)
	return m.control.sleeping.Load()
}

// woken spares other ranks a wake-up for the same sleep. It comes after the wake-up
// has been sent, so that a rank that stops in between silences nobody.
func (m *memory) woken(sleep uint64) { m.control.sleeping.CompareAndSwap(sleep, 0) }
