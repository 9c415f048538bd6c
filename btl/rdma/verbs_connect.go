//go:build verbs

package rdma

// #include "verbs.h"
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"time"
	"unsafe"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
	"github.com/gorun-mpi/mpi/internal/transport/mesh"
)

// A queuePair is a reliable connection. The authenticated socket that set it up
// stays open, since an idle queue pair never notices that its peer has gone.
type queuePair struct {
	rank      int
	qp        *C.struct_ibv_qp // nil until it is connected
	lifeline  net.Conn
	signalled fifo.Queue[uint32] // work whose completion is sure to come

	cause    error // of its end
	spoiled  bool  // some work has failed, so no later completion vouches for it
	reported bool
}

// An introduction is what the peer needs for its side.
type introduction struct {
	Number, Sequence    uint32
	EagerLimit, Credits uint32
	LID                 uint16
	MTU, Reads          uint8
	GID                 [16]byte
}

func (v *verbs) createQP() (*C.struct_ibv_qp, error) {
	attr := C.struct_ibv_qp_init_attr{
		send_cq: v.cq, recv_cq: v.cq, srq: v.srq, qp_type: C.IBV_QPT_RC,
		cap: C.struct_ibv_qp_cap{max_send_wr: queueDepth, max_send_sge: 1, max_inline_data: C.uint32_t(v.inline)},
	}
	qp, err := C.ibv_create_qp(v.pd, &attr) //nolint:gocritic // it sees cgo's pointer check
	if qp == nil {
		return nil, fmt.Errorf("ibv_create_qp (is ulimit -l too low?): %w", err)
	}
	return qp, nil
}

// setUp runs in the background.
func (v *verbs) setUp(peer int, conn net.Conn, _ mesh.Retry) (*queuePair, error) {
	qp, err := v.createQP()
	if err != nil {
		return nil, err
	}
	v.mu.Lock()
	v.byNumber[qp.qp_num] = peer
	v.mu.Unlock()
	if err := v.introduce(qp, conn); err != nil {
		C.ibv_destroy_qp(qp)
		return nil, err
	}
	return &queuePair{qp: qp, lifeline: conn}, nil
}

func (v *verbs) introduce(qp *C.struct_ibv_qp, conn net.Conn) error {
	ours := introduction{
		Number: uint32(qp.qp_num), Sequence: rand.Uint32N(1 << 24), EagerLimit: uint32(v.config.EagerLimit), Credits: uint32(v.config.Credits),
		LID: uint16(v.attr.lid), MTU: uint8(v.mtu), Reads: uint8(min(v.device.max_qp_rd_atom, v.device.max_qp_init_rd_atom, 16)), GID: v.gid,
	}
	theirs, err := trade(conn, ours)
	if err != nil {
		return err
	}
	if theirs.EagerLimit != ours.EagerLimit || theirs.Credits != ours.Credits {
		return errors.New("its btl_rdma_eager_limit or btl_rdma_credits differs from this rank's; give all ranks the same")
	}
	if err := v.bringUp(qp, ours, theirs); err != nil {
		return err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		const probes = 4
		interval := max(v.config.PeerTimeout/(probes+1), time.Second)
		if err := tcp.SetKeepAliveConfig(net.KeepAliveConfig{Enable: true, Idle: interval, Interval: interval, Count: probes}); err != nil {
			return err
		}
	}
	_, err = trade(conn, true) // neither sends until both can receive
	return err
}

func trade[T any](conn net.Conn, ours T) (theirs T, err error) {
	if err = binary.Write(conn, binary.LittleEndian, ours); err == nil {
		err = binary.Read(conn, binary.LittleEndian, &theirs)
	}
	return theirs, err
}

// bringUp makes the three transitions, each with the attributes that ibv_modify_qp(3) requires.
func (v *verbs) bringUp(qp *C.struct_ibv_qp, ours, theirs introduction) error {
	reads := C.uint8_t(min(ours.Reads, theirs.Reads))
	attr := C.struct_ibv_qp_attr{
		port_num: C.uint8_t(v.number), qp_access_flags: v.rights(btl.RemoteAny) &^ C.IBV_ACCESS_LOCAL_WRITE,
		path_mtu: C.enum_ibv_mtu(min(ours.MTU, theirs.MTU)), dest_qp_num: C.uint32_t(theirs.Number),
		rq_psn: C.uint32_t(theirs.Sequence), sq_psn: C.uint32_t(ours.Sequence), max_dest_rd_atomic: reads, max_rd_atomic: reads,
		ah_attr: C.struct_ibv_ah_attr{dlid: C.uint16_t(theirs.LID), port_num: C.uint8_t(v.number)},

		min_rnr_timer: 12, // 0.64 ms
		rnr_retry:     7,  // for ever: a receiver that is out of buffers is only slow
		timeout:       18, // about a second...
		retry_cnt:     7,  // ...this many times over, before the peer counts as gone
	}
	if v.isEthernet() {
		attr.ah_attr.is_global, attr.ah_attr.grh.sgid_index, attr.ah_attr.grh.hop_limit = 1, C.uint8_t(v.gidIndex), 64
		*(*[16]byte)(unsafe.Pointer(&attr.ah_attr.grh.dgid)) = theirs.GID
	}
	for _, step := range []struct {
		name  string
		state C.enum_ibv_qp_state
		mask  C.int
	}{
		{"INIT", C.IBV_QPS_INIT, C.IBV_QP_PKEY_INDEX | C.IBV_QP_PORT | C.IBV_QP_ACCESS_FLAGS},
		{"RTR", C.IBV_QPS_RTR, C.IBV_QP_AV | C.IBV_QP_PATH_MTU | C.IBV_QP_DEST_QPN | C.IBV_QP_RQ_PSN | C.IBV_QP_MAX_DEST_RD_ATOMIC | C.IBV_QP_MIN_RNR_TIMER},
		{"RTS", C.IBV_QPS_RTS, C.IBV_QP_SQ_PSN | C.IBV_QP_MAX_QP_RD_ATOMIC | C.IBV_QP_RETRY_CNT | C.IBV_QP_RNR_RETRY | C.IBV_QP_TIMEOUT},
	} {
		attr.qp_state = step.state
		if err := check("ibv_modify_qp to "+step.name, C.ibv_modify_qp(qp, &attr, step.mask|C.IBV_QP_STATE)); err != nil {
			return fmt.Errorf("%s cannot reach it (leave rdma out of --btl to use TCP): %w", v.name, err)
		}
	}
	return nil
}

// connEvent is how the mesh's goroutines reach poll.
type connEvent struct {
	peer int
	made *queuePair
	err  error
}

func (v *verbs) report(n connEvent) { v.mailbox.Post(n, v.wake) }

func (v *verbs) ready(peer int, made *queuePair, err error) {
	if v.report(connEvent{peer, made, err}); err == nil {
		v.background.Go(func() {
			_, _ = io.Copy(io.Discard, made.lifeline)
			v.report(connEvent{peer: peer, err: errors.New("its process has ended, or its host cannot be reached")})
		})
	}
}

func (v *verbs) readMailbox() {
	all := v.mailbox.Take()
	for _, n := range all {
		p := v.pair(n.peer)
		if n.err != nil {
			v.end(p, n.err)
		} else if p.qp, p.lifeline = n.made.qp, n.made.lifeline; p.cause == nil {
			v.events.Push(completion{kind: connected, peer: n.peer})
		} else {
			p.cut()
		}
	}
}

func (v *verbs) pair(peer int) *queuePair {
	if v.pairs[peer] == nil {
		v.pairs[peer] = &queuePair{rank: peer}
	}
	return v.pairs[peer]
}

func (v *verbs) connect(peer int) {
	if p := v.pair(peer); p.qp == nil && p.cause == nil {
		v.mesh.Connect(peer)
	}
}

func (v *verbs) disconnect(peer int, cause error) { v.end(v.pair(peer), cause) }

func (v *verbs) end(p *queuePair, cause error) {
	if p.cause == nil {
		p.cause, v.ending = cause, append(v.ending, p)
		p.cut()
	}
}

// cut shuts the peer out of our memory, and has the device flush our work.
func (p *queuePair) cut() {
	if p.qp != nil {
		attr := C.struct_ibv_qp_attr{qp_state: C.IBV_QPS_ERR}
		C.ibv_modify_qp(p.qp, &attr, C.IBV_QP_STATE)
		_ = p.lifeline.Close()
	}
}

func (v *verbs) reportEnded() {
	v.ending = slices.DeleteFunc(v.ending, func(p *queuePair) bool {
		if p.reported = p.signalled.Empty(); p.reported {
			v.events.Push(completion{kind: failed, peer: p.rank, err: p.cause})
		}
		return p.reported
	})
}

func (v *verbs) quiesce() {
	if v.mesh != nil {
		v.mesh.Close()
	}
	v.readMailbox()
	for _, p := range v.pairs {
		if p.qp != nil {
			C.ibv_destroy_qp(p.qp)
			_ = p.lifeline.Close()
			p.qp = nil
		}
	}
}
