package rdma

import (
	"crypto/sha256"
	"errors"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/sm"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/mpool"
)

// soft emulates a device. Its wire is the shared-memory transport: sends are
// frames there, and reads and writes are its single copies, made by the initiator
// alone once it has checked the target's table of regions.
type soft struct {
	wire    btl.Transport
	regions *regionTable
	pairs   map[int]*softPair
	busy    []*softPair // those with work that has not finished

	memory   []byte
	stride   int
	receives fifo.Queue[int32]
	events   fifo.Queue[completion]
}

type softPair struct {
	rank     int
	endpoint btl.Endpoint
	waiting  fifo.Queue[softWork]
	started  fifo.Queue[completion] // signalled work, which finishes with the wire's next poll
	greeted  bool                   // so the wire is connected
	busy     bool
	ended    bool
}

type softWork struct {
	work
	copied [softInline]byte
}

const softInline = 128

var softHeader = []byte{0} // with no body, a greeting

func openSoft(config Config, wake func()) (provider, error) {
	frame := prefixBytes + btl.MaxHeader + config.EagerLimit
	layout, err := mpool.Plan(sm.Needs(sm.Sizes{Ranks: len(config.Soft), EagerLimit: frame, QueueDepth: queueDepth, PipelineDepth: 4}), mpool.Budget{})
	if err != nil {
		return nil, err
	}
	s := &soft{pairs: map[int]*softPair{}}
	if s.regions, err = newRegionTable(config.Heap); err != nil {
		return nil, err
	}
	s.wire, err = sm.New(sm.Config{
		Rank: config.Rank, Size: config.Size, Ranks: config.Soft, Layout: layout, Heap: config.Heap, SingleCopy: true, Launcher: config.Launcher,
		Secret: sha256.Sum256(append(config.Secret[:], "soft"...)), // so its sockets are not those of package sm's own transport
	}, wake)
	return s, err
}

func (s *soft) properties() properties {
	return properties{maxMessage: 1 << 30, maxInline: softInline, atomics: true, coherent: true}
}

func (s *soft) describe() string { return "the provider is soft, an emulation" }

func (s *soft) pair(peer int) *softPair {
	p := s.pairs[peer]
	if p == nil {
		p = &softPair{rank: peer, endpoint: s.wire.Endpoint(peer), busy: true}
		s.pairs[peer], s.regions.through = p, p.endpoint.(btl.RDMA)
		s.busy = append(s.busy, p)
	}
	return p
}

func (s *soft) connect(peer int)                 { s.pair(peer) }
func (s *soft) disconnect(peer int, cause error) { s.pair(peer).fail(cause) }

func (p *softPair) fail(cause error) {
	p.ended, p.waiting = true, fifo.Queue[softWork]{}
	p.endpoint.Drop(cause)
}

func (s *soft) register(buf []byte, access btl.Access) (keys, error) {
	return s.regions.add(buf, access)
}
func (s *soft) deregister(k keys) { s.regions.remove(k) }

func (s *soft) postReceives(memory []byte, stride int, _ keys, buffers []int32) error {
	s.memory, s.stride = memory, stride
	for _, buffer := range buffers {
		s.receives.Push(buffer)
	}
	return nil
}

func (s *soft) post(peer int, w *work) {
	p := s.pairs[peer]
	if p.ended {
		return
	}
	if !p.waiting.Empty() || !p.start(w, w.bytes) {
		queued := softWork{work: *w}
		if w.inline {
			copy(queued.copied[:], w.bytes)
		}
		p.waiting.Push(queued)
	}
	if !p.busy {
		p.busy, s.busy = true, append(s.busy, p)
	}
}

// start reports whether the wire had room.
func (p *softPair) start(w *work, bytes []byte) bool {
	var err error
	if w.opcode == send {
		if !p.endpoint.Send(softHeader, bytes) {
			return false
		}
	} else if err = p.access(w); errors.Is(err, btl.ErrBusy) {
		return false
	} else if errors.Is(err, errRemoteAccess) { // which breaks a real queue pair too
		p.endpoint.Drop(err)
		p.ended = true
	}
	if w.signalled && !p.ended {
		p.started.Push(completion{kind: finished, peer: p.rank, number: w.number, err: err})
	}
	return true
}

func (p *softPair) resume() {
	if !p.greeted && p.endpoint.Send(softHeader, nil) {
		p.greeted = true
		p.started.Push(completion{kind: connected, peer: p.rank})
	}
	for !p.waiting.Empty() && !p.ended {
		w := p.waiting.Front()
		bytes := w.bytes
		if w.inline {
			bytes = w.copied[:len(bytes)]
		}
		if !p.start(&w.work, bytes) {
			return
		}
		p.waiting.Pop()
	}
}

func (s *soft) poll(into []completion) (n int) {
	if !s.receives.Empty() {
		s.wire.Poll((*softHandler)(s))
		busy := s.busy[:0]
		for _, p := range s.busy {
			for !p.started.Empty() && !p.ended {
				s.events.Push(p.started.Pop())
			}
			p.resume()
			if p.busy = !p.ended && (!p.greeted || p.waiting.Len()+p.started.Len() > 0); p.busy {
				busy = append(busy, p)
			}
		}
		s.busy = busy
	}
	for ; n < len(into) && !s.events.Empty(); n++ {
		into[n] = s.events.Pop()
	}
	return n
}

func (s *soft) arm() bool {
	for _, p := range s.busy {
		if p.resume(); !p.started.Empty() && !p.ended {
			return false
		}
	}
	return s.events.Empty() && s.wire.Arm()
}

func (s *soft) quiesce() {
	if s.wire != nil {
		_ = s.wire.Close() // which can fail only to unmap
		s.wire, s.regions.through = nil, nil
	}
}

func (s *soft) close() error {
	s.quiesce()
	return nil
}

// softHandler takes the wire's events.
type softHandler soft

func (h *softHandler) Frame(peer int, _, body []byte) (more bool) {
	s := (*soft)(h)
	if s.pair(peer); len(body) == 0 {
		return true
	}
	buffer := s.receives.Pop()
	into := s.memory[int(buffer)*s.stride:][:min(len(body), s.stride)]
	cpu.Copy(into, body)
	s.events.Push(completion{kind: received, peer: peer, number: uint32(buffer), length: len(into)})
	return !s.receives.Empty()
}

func (h *softHandler) Place(int, []byte, int) ([]byte, btl.Op) { return nil, 0 }

// Done has an error only if the peer left during a read, whose bytes are then in doubt.
func (h *softHandler) Done(peer btl.Op, err error) {
	if err != nil {
		h.pairs[int(peer)].ended = true
	}
}

func (h *softHandler) Failed(peer int, err error) {
	(*soft)(h).pair(peer).ended = true
	h.events.Push(completion{kind: failed, peer: peer, err: err})
}
