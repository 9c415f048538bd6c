package onesided

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// FuzzFrames checks that, whatever an origin sends, the owner writes nothing outside its segment,
// and nothing inside unless the frame has the segment's id and generation.
func FuzzFrames(f *testing.F) {
	var space [headerBytes]byte
	for k := framePut; k < frameFlushLocal; k++ {
		for _, offset := range []int{-8, 0, 8, 64, 1 << 62} {
			for generation := range uint64(2) {
				f.Add(bytes.Clone((&frame{kind: k, flag: 8, generation: generation, offset: offset, a: 5, requestID: 1}).encode(&space)), []byte("sixteen bytes in"))
			}
		}
	}
	for _, distance := range []int64{-1, 0, 8, 9, 1 << 62} { // from where a list's one run of 8 bytes starts
		list := append(binary.AppendVarint(nil, distance), 8)
		body := byteOrder.AppendUint32(byteOrder.AppendUint32(append([]byte("8 bytes."), list...), 8), uint32(len(list)))
		for _, op := range []reduce.ID{0, reduce.Sum} {
			f.Add(bytes.Clone((&frame{kind: frameRuns, flag: uint8(op), mode: modeWrite | modeFetch, generation: 1, b: 1}).encode(&space)), body)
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
