package onesided

import (
	"bytes"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// Whatever an origin sends, the target touches nothing outside its segment, and
// nothing inside unless the frame names it.
func FuzzFrames(f *testing.F) {
	var space [headerBytes]byte
	for k := put; k <= resume; k++ {
		for _, offset := range []int{-8, 0, 8, 64, 1 << 62} {
			for generation := range uint64(2) {
				f.Add(bytes.Clone((&frame{kind: k, flag: 8, generation: generation, offset: offset, a: 5, ticket: 1}).encode(&space)), []byte("sixteen bytes in"))
			}
		}
	}
	f.Fuzz(func(t *testing.T, header, body []byte) {
		heap, err := mpool.NewHeap()
		if err != nil {
			t.Fatal(err)
		}
		node, bell := &Service{}, progress.NewDoorbell()
		transport := self.NewNetwork().Join(0, bell.Ring)
		engine := progress.New(progress.Config{}, pml.Config{Size: 1, Transports: []btl.Transport{transport}, Route: transport.Endpoint, Service: node}, bell)
		node.Start(Config{Engine: engine, Heap: heap, Failures: new(failures.Log)})
		engine.Start()
		memory := make([]byte, 64)
		s, err := node.Bind(0, memory[16:32], pml.Untyped)
		if err != nil || s.Register(t.Context(), []int32{0}) != nil {
			t.Fatal("no segment", err)
		}
		_ = engine.Do(func(*pml.PML) { _ = node.Frame(0, header, body) })
		_, _ = engine.Close(ErrStale), heap.Free(s.block)
		_ = heap.Close()
		if f, _ := decode(header); f.id == 0 && f.generation == s.generation {
			clear(memory[16:32])
		}
		if !bytes.Equal(memory, make([]byte, 64)) {
			t.Errorf("the memory holds %v", memory)
		}
	})
}
