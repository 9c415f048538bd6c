package mpool

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// resident returns how many bytes of a file have pages.
func resident(fd int) int {
	var stat unix.Stat_t
	must(0, unix.Fstat(fd, &stat))
	return int(stat.Blocks) * 512
}

func TestFileIsSharedReservedAndSealed(t *testing.T) {
	const size = 8 << 20
	f := must(Create(size))
	if got := resident(f.Fd()); got != 0 {
		t.Errorf("a new file takes %d bytes", got)
	}
	if err := f.Reserve(1<<20, 5<<20); err != nil || resident(f.Fd()) < 5<<20 {
		t.Errorf("Reserve: %v, with %d bytes resident", err, resident(f.Fd()))
	}
	if f.Reserve(size-1, 2) == nil {
		t.Error("reserved past the end")
	}
	if unix.Ftruncate(f.Fd(), 0) == nil {
		t.Error("the file can shrink")
	}
	if _, err := Open(must(unix.Dup(f.Fd())), size+1); err == nil {
		t.Error("opened more than the file has")
	}
	peer := must(Open(must(unix.Dup(f.Fd())), size))
	f.Bytes()[size-1] = 7
	must(0, errors.Join(f.Close(), f.Close()))
	if peer.Bytes()[size-1] != 7 {
		t.Error("the peer does not see the write")
	}
	must(0, peer.Close())
}

func TestOpenRefusesAFileThatCouldShrink(t *testing.T) {
	plain := must(os.Create(t.TempDir() + "/plain"))
	must(0, plain.Truncate(4096))
	if _, err := Open(must(unix.Dup(int(plain.Fd()))), 4096); err == nil {
		t.Error("no error")
	}
	must(0, plain.Close())
}

const tester Owner = "the test"

// chunksUnder counts the chunks that the blocks overlap.
func chunksUnder(h *Heap, blocks [][]byte) int {
	overlapped := map[int]bool{}
	for _, buf := range blocks {
		offset, _ := h.Locate(buf)
		for chunk := int(offset) / chunkSize; chunk*chunkSize < int(offset)+len(buf); chunk++ {
			overlapped[chunk] = true
		}
	}
	return len(overlapped)
}

func TestHeapAgainstAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := must(NewHeap())
		peer := OpenHeap(must(unix.Dup(h.Fd())))
		var live [][]byte
		free := func(i int) {
			buf := live[i]
			offset, ok := h.Locate(buf[len(buf)/2:])
			view := must(peer.Bytes(offset-uint64(len(buf)/2), len(buf)))
			if !ok || bytes.Count(view, []byte{byte(len(buf)) | 1}) != len(buf) {
				t.Fatalf("the peer does not see a block of %d bytes as it was written", len(buf))
			}
			must(0, h.FreeFor(tester, buf))
			live = slices.Delete(live, i, i+1)
		}
		for range rapid.IntRange(1, 40).Draw(t, "steps") {
			if len(live) > 0 && rapid.IntRange(0, 2).Draw(t, "action") == 0 {
				free(rapid.IntRange(0, len(live)-1).Draw(t, "block"))
				continue
			}
			n := rapid.IntRange(1, rapid.SampledFrom([]int{200, 20000, 200_000, 5 << 20}).Draw(t, "scale")).Draw(t, "size")
			buf := must(h.AllocFor(tester, n))
			if got, want := resident(h.Fd()), chunksUnder(h, append(live, buf))*chunkSize; got < want || got > want+maxIdle {
				t.Fatalf("%d bytes are resident, and the blocks' chunks have %d", got, want)
			}
			if len(buf) != n || cap(buf) != n || address(buf)%64 != 0 || bytes.Count(buf, []byte{0}) != n {
				t.Fatalf("Alloc(%d) is not that many aligned zeros", n)
			}
			copy(buf, bytes.Repeat([]byte{byte(n) | 1}, n))
			live = append(live, buf)
		}
		for len(live) > 0 {
			free(0)
		}
		if left := resident(h.Fd()); left > maxIdle {
			t.Fatalf("%d bytes are resident in an empty heap", left)
		}
		must(0, errors.Join(h.Close(), peer.Close()))
	})
}

func newHeap(t *testing.T) *Heap {
	h := must(NewHeap())
	t.Cleanup(func() { must(0, h.Close()) })
	return h
}

func TestAllocReservesAndReusesMemory(t *testing.T) {
	h := newHeap(t)
	for range 20 {
		buf := must(h.Alloc(3 << 20))
		if got := resident(h.Fd()); got < len(buf) {
			t.Fatalf("only %d bytes are reserved", got)
		}
		must(0, h.Free(buf))
	}
	if h.fileSize != firstArena {
		t.Errorf("the file grew to %d bytes", h.fileSize)
	}
}

func TestHeapRefusesMisuse(t *testing.T) {
	h := newHeap(t)
	for _, n := range []int{-1, h.limit + 1, 1<<63 - 1} {
		if _, err := h.Alloc(n); err == nil {
			t.Errorf("Alloc(%d) succeeded", n)
		}
	}
	buf, freed := must(h.Alloc(256)), must(h.Alloc(256))
	must(0, errors.Join(h.Free(freed), h.Free(must(h.Alloc(0)))))
	for name, bad := range map[string][]byte{"foreign": make([]byte, 8), "interior": buf[64:], "freed": freed} {
		if h.Free(bad) == nil {
			t.Errorf("freed a %s slice", name)
		}
	}
	must(0, h.Free(buf[:0]))
}

func TestPeerHeapChecksRanges(t *testing.T) {
	h := newHeap(t)
	must(h.Alloc(1))
	peer := OpenHeap(must(unix.Dup(h.Fd())))
	for offset, n := range map[uint64]int{0: -1, 1: firstArena, firstArena: 1, 1 << 50: 1, 1<<64 - 1: 2} {
		if _, err := peer.Bytes(offset, n); err == nil {
			t.Errorf("got %d bytes at %d", n, offset)
		}
	}
	must(0, peer.Close())
}

func TestLookUpsAllocateNothing(t *testing.T) {
	h := newHeap(t)
	buf, foreign := must(h.Alloc(100)), make([]byte, 100)
	peer := OpenHeap(must(unix.Dup(h.Fd())))
	if n := testing.AllocsPerRun(100, func() {
		offset, _ := h.Locate(buf[10:])
		must(peer.Bytes(offset, 90))
		if _, ok := h.Locate(foreign); ok {
			t.Error("located a foreign slice")
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
	must(0, peer.Close())
}

func TestHeapFromManyGoroutines(t *testing.T) {
	h := newHeap(t)
	var group sync.WaitGroup
	for g := range 8 {
		group.Go(func() {
			for i := range 20 {
				buf := must(h.Alloc(1 + g*i<<14))
				if _, ok := h.Locate(buf); !ok {
					t.Error("a block is not in the heap")
				}
				must(0, h.Free(buf))
			}
		})
	}
	group.Wait()
}

func TestLiveBlockOutlastsClose(t *testing.T) {
	h := newHeap(t)
	buf := must(h.Alloc(100))
	buf[99] = 7
	must(0, h.Close())
	if _, err := h.Alloc(1); err == nil || h.Free(buf) == nil || buf[99] != 7 {
		t.Error("the heap is still in use, or the block is gone")
	}
}
