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

// FuzzFrames checks that, whatever an origin sends, the owner writes nothing outside its segment,
// and nothing inside unless the frame has the segment's id and generation.
func FuzzFrames(f *testing.F) {
	var space [headerBytes]byte
	for k := framePut; k <= frameResume; k++ {
		for _, offset := range []int{-8, 0, 8, 64, 1 << 62} {
			for generation := range uint64(2) {
				f.Add(bytes.Clone((&frame{kind: k, flag: 8, generation: generation, offset: offset, a: 5, requestID: 1}).encode(&space)), []byte("sixteen bytes in"))
			}
		}
	}
	f.Fuzz(func(t *testing.T, header, body []byte) {
		heap, err := mpool.NewHeap()
		if err != nil {
			t.Fatal(err)
		}
		svc, doorbell := &Service{}, progress.NewDoorbell()
		transport := self.NewNetwork().Join(0, doorbell.Ring)
		engine := progress.New(progress.Config{}, pml.Config{Size: 1, Transports: []btl.Transport{transport}, Route: transport.Endpoint, Service: svc}, doorbell)
		svc.Start(Config{Engine: engine, Heap: heap, Failures: new(failures.Log)})
		engine.Start()
		memory := make([]byte, 64)
		s, err := svc.Bind(0, memory[16:32], pml.Untyped)
		if err == nil {
			err = s.Register(t.Context(), []int32{0})
		}
		if err != nil {
			t.Fatal("no segment", err)
		}
		_ = engine.Do(func(*pml.PML) { _ = svc.Frame(0, header, body) })
		_ = engine.Close(ErrStale)
		_ = heap.Free(s.controlBlock)
		_ = heap.Close()
		if f, _ := decode(header); f.id == 0 && f.generation == s.generation {
			clear(memory[16:32])
		}
		if !bytes.Equal(memory, make([]byte, 64)) {
			t.Errorf("the memory holds %v", memory)
		}
	})
}
