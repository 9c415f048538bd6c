//go:build verbs

package rdma

// #include "verbs.h"
import "C"

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/internal/transport/handshake"
	"github.com/gorun-mpi/mpi/internal/transport/mailbox"
	"github.com/gorun-mpi/mpi/internal/transport/mesh"
)

// verbs drives a device through libibverbs.
type verbs struct {
	*openPort
	config  Config
	wake    func()
	pd      *C.struct_ibv_pd
	channel *C.struct_ibv_comp_channel
	cq      *C.struct_ibv_cq
	srq     *C.struct_ibv_srq
	inline  int

	mesh       *mesh.Mesh[*queuePair]
	channelFd  *os.File
	background sync.WaitGroup

	pairs  map[int]*queuePair // an ended one stays until quiesce, or the receives that it took would be lost
	ending []*queuePair
	events fifo.Queue[completion]
	wc     *[batchSize]C.struct_ibv_wc

	mailbox  mailbox.Mailbox[connEvent]
	mu       sync.Mutex // guards byNumber, which the mesh's goroutines write
	byNumber map[C.uint32_t]int

	calls, emptyPolls int
	registrations     atomic.Int64
}

const batchSize = 32

func openVerbs(config Config, receives int, wake func()) (_ provider, err error) {
	v := &verbs{config: config, wake: wake, pairs: map[int]*queuePair{}, byNumber: map[C.uint32_t]int{}, wc: new([batchSize]C.struct_ibv_wc)}
	if v.openPort, err = findPort(config.Port); err != nil {
		return nil, err
	}
	if err := v.createQueues(receives); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", v.name, err), v.close())
	}
	v.mesh = mesh.New(mesh.Config[*queuePair]{
		Identity:  handshake.Identity{Rank: config.Rank, Size: config.Size, Secret: config.Secret},
		Listeners: config.Listeners, Addresses: config.Addresses, Timeout: config.ConnectTimeout,
		Setup: v.setUp, Ready: v.ready,
	})
	return v, nil
}

func (v *verbs) createQueues(receives int) (err error) {
	failure := func(call string) error { return fmt.Errorf("%s (is ulimit -l too low?): %w", call, err) }
	if receives > int(v.device.max_srq_wr) || queueDepth > int(v.device.max_qp_wr) {
		return errors.New("its queues are too short, or it has no shared receive queues")
	}
	if v.pd, err = C.ibv_alloc_pd(v.context); v.pd == nil {
		return failure("ibv_alloc_pd")
	}
	if v.channel, err = C.ibv_create_comp_channel(v.context); v.channel == nil {
		return failure("ibv_create_comp_channel")
	}
	entries := min(receives+v.config.Size*queueDepth, int(v.device.max_cqe))
	if v.cq, err = C.ibv_create_cq(v.context, C.int(entries), nil, v.channel, 0); v.cq == nil {
		return failure("ibv_create_cq")
	}
	attr := C.struct_ibv_srq_init_attr{attr: C.struct_ibv_srq_attr{max_wr: C.uint32_t(receives), max_sge: 1}}
	if v.srq, err = C.ibv_create_srq(v.pd, &attr); v.srq == nil { //nolint:gocritic // it sees cgo's pointer check
		return failure("ibv_create_srq")
	}
	// No call tells how much a device can send inline, so try.
	for v.inline = 256; ; v.inline = v.inline / 2 &^ 31 {
		qp, err := v.createQP()
		if err == nil {
			C.ibv_destroy_qp(qp)
			return v.watchChannel()
		} else if v.inline == 0 {
			return err
		}
	}
}

// watchChannel has Go's poller wait for completion events.
func (v *verbs) watchChannel() error {
	fd, err := unix.FcntlInt(uintptr(v.channel.fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return err
	}
	err = unix.SetNonblock(fd, true)
	v.channelFd = os.NewFile(uintptr(fd), "completion channel")
	raw, _ := v.channelFd.SyscallConn() // fails only for a nil file
	if err == nil {
		v.background.Go(func() {
			_ = raw.Read(func(uintptr) bool { // until the file is closed
				if C.take_events(v.channel) > 0 {
					v.wake()
				}
				return false
			})
		})
	}
	return err
}

func (v *verbs) properties() properties {
	return properties{
		maxMessage: int(v.attr.max_msg_sz), maxInline: v.inline,
		atomics: v.device.atomic_cap != C.IBV_ATOMIC_NONE, coherent: v.device.atomic_cap == C.IBV_ATOMIC_GLOB,
	}
}

func (v *verbs) describe() string {
	return fmt.Sprintf("%d cgo calls, %d registrations and %d empty polls on %s port %d (GID %d, MTU %d)",
		v.calls, v.registrations.Load(), v.emptyPolls, v.name, v.number, v.gidIndex, 128<<v.mtu)
}

func (v *verbs) rights(access btl.Access) C.unsigned {
	all := C.unsigned(C.IBV_ACCESS_LOCAL_WRITE | C.IBV_ACCESS_REMOTE_READ | C.IBV_ACCESS_REMOTE_WRITE)
	if v.device.atomic_cap != C.IBV_ATOMIC_NONE {
		all |= C.IBV_ACCESS_REMOTE_ATOMIC
	}
	return [...]C.unsigned{
		btl.LocalRead: 0, btl.LocalWrite: C.IBV_ACCESS_LOCAL_WRITE, btl.RemoteRead: C.IBV_ACCESS_REMOTE_READ,
		btl.RemoteWrite: C.IBV_ACCESS_LOCAL_WRITE | C.IBV_ACCESS_REMOTE_WRITE, btl.RemoteAny: all,
	}[access]
}

func (v *verbs) register(buf []byte, access btl.Access) (keys, error) {
	if uint64(len(buf)) > uint64(v.device.max_mr_size) {
		return keys{}, btl.ErrUnavailable
	}
	v.registrations.Add(1)
	r := C.register_memory(v.pd, C.uintptr_t(addressOf(buf)), C.size_t(len(buf)), v.rights(access))
	switch errno := syscall.Errno(r.error); {
	case r.mr != nil:
		return keys{local: uint32(r.mr.lkey), remote: uint64(r.mr.rkey), handle: unsafe.Pointer(r.mr)}, nil
	case errno == syscall.ENOMEM || errno == syscall.EPERM || errno == syscall.EAGAIN:
		return keys{}, errno
	default: // memory that cannot be pinned, such as some files'
		return keys{}, fmt.Errorf("%w: %w", btl.ErrUnavailable, errno)
	}
}

func (v *verbs) deregister(k keys) { C.ibv_dereg_mr((*C.struct_ibv_mr)(k.handle)) }

func (v *verbs) postReceives(memory []byte, stride int, k keys, buffers []int32) error {
	v.calls++
	return check("ibv_post_srq_recv",
		C.post_receives(v.srq, C.uint64_t(addressOf(memory)), C.uint32_t(stride), C.uint32_t(k.local), (*C.int32_t)(&buffers[0]), C.int(len(buffers))))
}

func (v *verbs) post(peer int, w *work) {
	p := v.pairs[peer]
	if p.cause != nil {
		return
	}
	var flags C.unsigned
	if w.signalled {
		flags |= C.IBV_SEND_SIGNALED
	}
	if w.inline {
		flags |= C.IBV_SEND_INLINE
	}
	v.calls++
	result := C.post_send(p.qp, C.uint64_t(peer)<<32|C.uint64_t(w.number), C.int(w.opcode), flags,
		C.uint64_t(addressOf(w.bytes)), C.uint32_t(len(w.bytes)), C.uint32_t(w.localKey),
		C.uint64_t(w.remote.Address), C.uint32_t(w.remote.Token), C.uint64_t(w.a), C.uint64_t(w.b))
	if result != 0 {
		v.end(p, check("ibv_post_send", result))
	} else if w.signalled {
		p.signalled.Push(w.number)
	}
}

func (v *verbs) poll(into []completion) (n int) {
	if v.events.Empty() {
		v.gather(0)
	}
	for ; n < len(into) && !v.events.Empty(); n++ {
		into[n] = v.events.Pop()
	}
	return n
}

func (v *verbs) arm() bool {
	return v.events.Empty() && v.gather(1) == 0 && v.events.Empty() && len(v.ending) == 0
}

// gather turns news and completions into events, and returns how many completions there were.
func (v *verbs) gather(notify C.int) int {
	if v.mailbox.Pending() {
		v.readMailbox()
	}
	ending := len(v.ending)
	n := int(C.poll_cq(v.cq, notify, &v.wc[0], batchSize))
	if n > 0 {
		v.calls++
	} else {
		v.emptyPolls++
	}
	for i := range n {
		v.complete(&v.wc[i])
	}
	if n < 0 {
		for _, p := range v.pairs {
			p.signalled = fifo.Queue[uint32]{}
			v.end(p, errors.New("this rank's completion queue has failed"))
		}
	}
	if n <= 0 && ending > 0 { // so all that those peers sent has been seen
		v.reportEnded()
	}
	return n
}

// complete reads only what is valid even in a completion with an error.
func (v *verbs) complete(wc *C.struct_ibv_wc) {
	number := uint32(wc.wr_id)
	if wc.wr_id&C.RECEIVE_ID != 0 {
		v.mu.Lock()
		peer, known := v.byNumber[wc.qp_num]
		v.mu.Unlock()
		c := completion{kind: received, peer: peer, number: number}
		if known && wc.status == C.IBV_WC_SUCCESS && !v.pair(peer).reported {
			c.length = int(wc.byte_len)
		}
		v.events.Push(c)
		return
	}
	p := v.pairs[int(wc.wr_id>>32)]
	if !p.signalled.Empty() && *p.signalled.Front() == number {
		p.signalled.Pop()
	}
	if wc.status != C.IBV_WC_SUCCESS {
		v.end(p, fmt.Errorf("its queue pair on %s is in error: %s", v.name, C.GoString(C.ibv_wc_status_str(wc.status))))
		p.spoiled = true
	} else if !p.spoiled && !p.reported {
		v.events.Push(completion{kind: finished, peer: p.rank, number: number})
	}
}

func (v *verbs) close() error {
	v.quiesce()
	if v.channelFd != nil {
		_ = v.channelFd.Close()
	}
	v.background.Wait()
	var errs []error
	if v.srq != nil {
		errs = append(errs, check("ibv_destroy_srq", C.ibv_destroy_srq(v.srq)))
	}
	if v.cq != nil {
		errs = append(errs, check("ibv_destroy_cq", C.ibv_destroy_cq(v.cq)))
	}
	if v.channel != nil {
		errs = append(errs, check("ibv_destroy_comp_channel", C.ibv_destroy_comp_channel(v.channel)))
	}
	if v.pd != nil { // this fails if any registration is left
		errs = append(errs, check("ibv_dealloc_pd", C.ibv_dealloc_pd(v.pd)))
	}
	C.ibv_close_device(v.context)
	return errors.Join(errs...)
}
