package tso

import "slices"

// A Word stands in for an atomic.Uint64, as Go compiles that for x86. Load is a plain load. Every
// other method of atomic.Uint64 is a locked instruction, which waits until the thread's buffer is
// empty. Move is the plain store that only assembly can make.
type Word struct{ value uint64 }

// Load returns the thread's latest buffered store to w, or else what is in memory.
func (w *Word) Load() uint64 {
	t := running
	if t == nil {
		return w.value
	}
	t.await(access{})
	for _, s := range slices.Backward(t.buffer) {
		if s.word == w {
			return t.recordAccess("loads its own", s.value)
		}
	}
	return t.recordAccess("loads", w.value)
}

// Move is a plain store, which waits in the thread's buffer.
func (w *Word) Move(value uint64) {
	t := running
	if t == nil {
		w.value = value
		return
	}
	t.log("buffers", value)
	t.buffer = append(t.buffer, store{w, value})
}

// Fence waits until the thread's buffer is empty.
func Fence() {
	if t := running; t != nil {
		t.await(access{fenced: true})
		t.recordAccess("fences", 0)
	}
}

// Store is Move and Fence in one step.
func (w *Word) Store(value uint64) {
	t := running
	if t == nil {
		w.value = value
		return
	}
	t.await(access{fenced: true})
	t.recordAccess("stores", value)
	t.write(store{w, value})
}

// Swap stores value, and returns the old value.
func (w *Word) Swap(value uint64) uint64 {
	return w.update(access{fenced: true}, func(uint64) uint64 { return value })
}

// Or sets the bits of mask, and returns the old value.
func (w *Word) Or(mask uint64) uint64 {
	return w.update(access{fenced: true}, func(old uint64) uint64 { return old | mask })
}

// Add adds delta, and returns the new value.
func (w *Word) Add(delta uint64) uint64 {
	return delta + w.update(access{fenced: true}, func(old uint64) uint64 { return old + delta })
}

// CompareAndSwap stores value if w holds expected, and reports whether it did.
func (w *Word) CompareAndSwap(expected, value uint64) bool {
	return expected == w.update(access{fenced: true}, func(old uint64) uint64 {
		if old == expected {
			return value
		}
		return old
	})
}

// update replaces w's value with change's result, in one step under the conditions of a, and
// returns the old value.
func (w *Word) update(a access, change func(old uint64) uint64) (old uint64) {
	t := running
	if t == nil {
		old, w.value = w.value, change(w.value)
		return old
	}
	t.await(a)
	old = t.recordAccess("updates", w.value)
	t.write(store{w, change(old)})
	return old
}

// A Doorbell stands in for a rank's doorbell: a wake-up through the kernel, which is a fence on both
// sides.
type Doorbell struct{ pending Word }

// Ring ends the present or the next Sleep.
func (b *Doorbell) Ring() { b.pending.Store(1) }

// Sleep returns once Ring has been called, and resets the Doorbell. Only a thread of the model may call
// it.
func (b *Doorbell) Sleep() {
	b.pending.update(access{fenced: true, awaits: &b.pending}, func(uint64) uint64 { return 0 })
}
