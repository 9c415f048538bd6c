package onesided

import (
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// Notifications is the number of notifications in a segment. A segment with a private id has none.
const Notifications = 4096

// A control block holds the words through which a segment's owner and its direct origins
// synchronize. It lives in the owner's heap for as long as the segment, and the notifications, if
// there are any, follow it. The padding gives sleeping a cache line of its own.
type control struct {
	// lockHolder is the atomic lock, which a processor holds for every accumulation and fetch; see
	// atomiclock.go. A device cannot take it, and so does atomics only once coherent is set.
	lockHolder atomic.Uint64
	coherent   atomic.Uint64 // nonzero: 64-bit words need atomic instructions; see makeCoherent
	scratch    [2]uint64     // for the lock's holder; see combineWords
	_          [32]byte

	// sleeping is nonzero while the owner needs a wake-up for the next notification. Its value
	// numbers the sleep; see notifications.go.
	sleeping atomic.Uint64
	_        [56]byte
}

// notifications are a segment's notification words. Zero means not set.
type notifications [Notifications]atomic.Uint64

// controlBytes returns the size of a segment's control block with its notifications. A private
// segment has no notifications: it is part of a window, which has no call to wait for one.
func controlBytes(private bool) int {
	if private {
		return int(unsafe.Sizeof(control{}))
	}
	return int(unsafe.Sizeof(control{}) + unsafe.Sizeof(notifications{}))
}

// A grant lets one rank access a segment's memory directly, until the owner revokes it. A peer's
// grant lies in the owner's heap. It is never freed, and is reused only for the same rank, so even
// a stale handle may safely touch it.
//
// To enter, the rank increments accesses and then reads generation. To revoke, the owner clears
// generation and then reads accesses. At least one of them sees the other's write: either the rank
// backs out, or the owner waits for it to leave.
type grant struct {
	generation atomic.Uint64 // of the segment that the rank may access; zero once revoked
	accesses   atomic.Int64  // how many of the rank's accesses are in progress
}

// tryEnter begins an access to the segment of the given generation. It returns false if the grant
// has been revoked; otherwise the caller must call leave.
func (g *grant) tryEnter(generation uint64) bool {
	g.accesses.Add(1)
	if g.generation.Load() == generation {
		return true
	}
	g.leave()
	return false
}

// leave ends an access.
func (g *grant) leave() {
	raceRelease(&g.generation)
	g.accesses.Add(-1)
}

// overlay views the start of memory as a T. The memory must be long enough, and aligned for T.
func overlay[T any](memory []byte) *T { return (*T)(unsafe.Pointer(&memory[0])) }

// bytesOf is the inverse of overlay: it returns the memory that value occupies.
func bytesOf[T any](value *T) []byte { return datatype.Bytes(unsafe.Slice(value, 1)) }

// A segmentMemory is a segment's memory as this process has it mapped. The owner's Segment and a
// direct origin's Handle both embed one, so both run the same code on the same words.
type segmentMemory struct {
	service       *Service // this rank's
	data          []byte
	control       *control
	notifications *notifications // nil in a private segment
	attached      *extents       // nil unless data is the address space; the engine's lock guards it
}

// setControl points m at its control block and notifications, in a block of controlBytes bytes.
func (m *segmentMemory) setControl(block []byte) {
	m.control = overlay[control](block)
	if rest := block[unsafe.Sizeof(control{}):]; len(rest) > 0 {
		m.notifications = overlay[notifications](rest)
	}
}

// maxBytesPerLock is the most that an accumulation combines before it releases the atomic lock to
// let others in. It is a multiple of the size of every element that is combined arithmetically.
const maxBytesPerLock = 32 << 10

// accumulate combines src, whose elements have width bytes, into the segment at offset. If it
// cannot get the atomic lock, it returns the part of src that is left, and the reason.
func (m *segmentMemory) accumulate(src []byte, offset int, op reduce.Op, width int, spinTime time.Duration) (rest []byte, st status) {
	for dst := m.data[offset:][:len(src)]; len(src) > 0; {
		n := len(src)
		if op.ID != reduce.Replace { // Replace takes elements of any size, which a cut might split
			n = min(n, maxBytesPerLock)
		}
		st = m.lockAtomics(spinTime)
		if st.code != statusOK {
			break
		}
		m.combine(dst[:n], src[:n], nil, &op, width)
		m.unlockAtomics()
		m.service.Engine.RecordActivity()
		dst, src = dst[n:], src[n:]
	}
	return src, st
}

// combine combines src, unless it is empty, into dst, a part of the segment whose elements have width
// bytes. It first copies dst to previous, unless that is empty. The atomic lock is held.
func (m *segmentMemory) combine(dst, src, previous []byte, op *reduce.Op, width int) {
	if m.control.coherent.Load() != 0 && width == 8 && len(dst)%8 == 0 && aligned(dst, 8) {
		m.combineWords(dst, src, previous, op)
		return
	}
	if len(previous) > 0 {
		copy(previous, dst)
	}
	if len(src) > 0 {
		op.Combine(dst, dst, src)
	}
}

// combineWords is combine for 64-bit words that a device may be updating: it takes one word at a
// time, with compare-and-swap. The operands go in the control block's scratch words, since local
// variables passed to op.Combine would be allocated.
func (m *segmentMemory) combineWords(dst, src, previous []byte, op *reduce.Op) {
	before, after := &m.control.scratch[0], &m.control.scratch[1]
	for i := 0; i < len(dst); i += 8 {
		for word := overlay[atomic.Uint64](dst[i:]); ; {
			*before = word.Load()
			if len(src) == 0 {
				break
			}
			op.Combine(bytesOf(after), bytesOf(before), src[i:i+8])
			if word.CompareAndSwap(*before, *after) {
				break
			}
		}
		if len(previous) > 0 {
			copy(previous[i:], bytesOf(before))
		}
	}
}

// aligned reports whether b starts at a multiple of width, which is a power of two.
func aligned(b []byte, width int) bool { return uintptr(unsafe.Pointer(&b[0]))&uintptr(width-1) == 0 }

// contains reports whether the n bytes at offset lie within the segment.
func (m *segmentMemory) contains(offset int, n uint64) bool {
	return offset >= 0 && offset <= len(m.data) && n <= uint64(len(m.data)-offset) &&
		(m.attached == nil || m.attached.cover(offset, offset+int(n)))
}

// fetchAndOp carries out a frameFetchAdd or frameCompareAndSwap under the atomic lock, and returns
// the integer's previous value.
func (m *segmentMemory) fetchAndOp(f *frame, spinTime time.Duration) (previous uint64, st status) {
	width := int(f.flag)
	if width == 0 || width > 8 || !m.contains(f.offset, uint64(width)) {
		return 0, status{code: statusOutOfRange}
	}
	target := m.data[f.offset:][:width]
	st = m.lockAtomics(spinTime)
	if st.code != statusOK {
		return 0, st
	}
	switch {
	case width == 8 && m.control.coherent.Load() != 0 && aligned(target, 8):
		previous = fetchAndOpWord(overlay[atomic.Uint64](target), f)
	case width == 8:
		previous = byteOrder.Uint64(target)
		byteOrder.PutUint64(target, f.applyTo(previous))
	default:
		var word [8]byte
		copy(word[:], target)
		previous = byteOrder.Uint64(word[:])
		byteOrder.PutUint64(word[:], f.applyTo(previous))
		copy(target, word[:])
	}
	m.unlockAtomics()
	return previous, st
}

// applyTo returns what a frameFetchAdd or frameCompareAndSwap makes of an integer that holds value.
func (f *frame) applyTo(value uint64) uint64 {
	switch {
	case f.kind == frameFetchAdd:
		return value + f.a
	case value == f.a:
		return f.b
	}
	return value
}

// fetchAndOpWord is fetchAndOp for a word that a device may be updating at the same time.
func fetchAndOpWord(word *atomic.Uint64, f *frame) uint64 {
	for {
		previous := word.Load()
		if word.CompareAndSwap(previous, f.applyTo(previous)) {
			return previous
		}
	}
}

// notify sets a notification. If the owner is asleep it returns the number of that sleep, and the
// caller must send a wake-up and then call markWoken. Otherwise it returns zero.
func (m *segmentMemory) notify(index int, value uint64) (sleep uint64) {
	if m.notifications == nil {
		return 0
	}
	raceRelease(&m.notifications[index])
	m.notifications[index].Store(value)
	return m.control.sleeping.Load()
}

// markWoken records that the owner has been sent a wake-up for the given sleep, so that other ranks
// need not send one. It must come after the wake-up: if it came first, a rank that stopped in
// between would leave the owner asleep and keep the other ranks from waking it.
func (m *segmentMemory) markWoken(sleep uint64) { m.control.sleeping.CompareAndSwap(sleep, 0) }
