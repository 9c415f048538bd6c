package btltest

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/presence"
)

// rdmaPair returns ranks 0 and 1, connected, and their endpoints to each other as btl.RDMA. It
// skips the test if they do not implement that.
func (w *world) rdmaPair() (a, b *rank, ours, theirs btl.RDMA) {
	a, b = w.connectedPair()
	ours, ok := a.transport.Endpoint(1).(btl.RDMA)
	if !ok {
		w.Skip("the endpoint does not implement RDMA")
	}
	return a, b, ours, b.transport.Endpoint(0).(btl.RDMA)
}

// retryWhileBusy polls and repeats try while it returns btl.ErrBusy. It returns true if try
// succeeds, and false if it returns btl.ErrUnavailable. Any other error fails the test.
func (w *world) retryWhileBusy(try func() error) bool {
	w.Helper()
	var err error
	w.until("RDMA resources", func() bool {
		err = try()
		return !errors.Is(err, btl.ErrBusy)
	})
	if err != nil && !errors.Is(err, btl.ErrUnavailable) {
		w.Fatalf("%q wraps neither ErrUnavailable nor ErrBusy", err)
	}
	return err == nil
}

// register registers buf. ok is false if registration is unavailable.
func (w *world) register(rdma btl.RDMA, buf []byte, access btl.Access) (region btl.Region, ok bool) {
	w.Helper()
	ok = w.retryWhileBusy(func() (err error) {
		region, err = rdma.Register(buf, access)
		return err
	})
	return region, ok
}

// A transferFunc is the Get or the Put of a btl.RDMA.
type transferFunc func(buf []byte, local btl.Region, remote btl.Key, offset int, op btl.Op) error

// transfer starts a Get or a Put. It returns nil if that is not available.
func (w *world) transfer(r *rank, start transferFunc, buf []byte, local btl.Region, remote btl.Key, offset int) *operation {
	w.Helper()
	started := w.retryWhileBusy(func() error { return start(buf, local, remote, offset, r.lastOp+1) })
	if !started {
		return nil
	}
	op := &operation{peer: 1 - r.id, seed: len(buf), buf: buf, rdma: true}
	r.track(op)
	return op
}

// checkRDMA gets and puts ranges of several sizes and alignments.
func checkRDMA(w *world) {
	a, _, _, _ := w.rdmaPair()
	chunk := min(a.limits(1).RDMAChunk, 4<<20)
	worked := false
	for _, size := range []int{1, 63, 4096, 65537, chunk} {
		for _, offset := range []int{0, 1, 4096} {
			got, put := w.checkTransfer(true, min(size, chunk), offset), w.checkTransfer(false, min(size, chunk), offset)
			worked = worked || got || put
		}
	}
	if !worked {
		w.Skip("every Get and Put was unavailable")
	}
}

// checkTransfer gets or puts size bytes between the middles of two regions, and checks that exactly
// those bytes have changed. It returns false if the transfer was unavailable.
func (w *world) checkTransfer(get bool, size, offset int) bool {
	a, b, ours, theirs := w.rdmaPair()
	const margin = 128
	local, remote := slices.Clone(pattern(1, size+2*margin)), slices.Clone(pattern(2, offset+size+margin))
	wantLocal, wantRemote := slices.Clone(local), slices.Clone(remote)
	start, localAccess, remoteAccess := ours.Put, btl.LocalRead, btl.RemoteWrite
	if get {
		start, localAccess, remoteAccess = ours.Get, btl.LocalWrite, btl.RemoteRead
		copy(wantLocal[margin:margin+size], remote[offset:])
	} else {
		copy(wantRemote[offset:offset+size], local[margin:])
	}
	localRegion, ok := w.register(ours, local, localAccess)
	if !ok {
		return false
	}
	defer ours.Deregister(localRegion)
	remoteRegion, ok := w.register(theirs, remote, remoteAccess)
	if !ok {
		return false
	}
	defer theirs.Deregister(remoteRegion)
	op := w.transfer(a, start, local[margin:margin+size], localRegion, remoteRegion.Key, offset)
	if op == nil {
		return false
	}
	done := a.sleepUntil("a transfer without the peer's help", func() bool { return op.done })
	if !done || errors.Is(op.err, btl.ErrUnavailable) {
		return false
	}
	a.checkSucceeded(op)
	w.exchange(a, b, newFrame(0, 8, 0))
	if !bytes.Equal(local, wantLocal) || !bytes.Equal(remote, wantRemote) {
		w.Errorf("wrong bytes after moving %d at offset %d (get: %v)", size, offset, get)
	}
	return true
}

// checkRDMAWithDeadPeer closes the peer during a Get. The Get must end before Failed, no Get may
// start afterwards, and Deregister must still work.
func checkRDMAWithDeadPeer(w *world) {
	a, b, ours, theirs := w.rdmaPair()
	size := min(a.limits(1).RDMAChunk, 1<<16)
	buf := make([]byte, size)
	local, ok := w.register(ours, buf, btl.LocalWrite)
	remote, remoteOK := w.register(theirs, make([]byte, size), btl.RemoteRead)
	if !ok || !remoteOK {
		w.Skip("registration is unavailable")
	}
	if op := w.transfer(a, ours.Get, buf, local, remote.Key, 0); op == nil {
		w.Log("Get is unavailable")
	}
	b.close()
	a.sleepUntil("Failed", func() bool { return a.failures[1] != nil })
	if err := ours.Get(buf, local, remote.Key, 0, 0); err == nil {
		w.Error("Get started after Failed, so its Done must come too late or never")
	}
	ours.Deregister(local)
	w.pollBriefly()
}

// A byteSource fills a body with its first bytes.
type byteSource []byte

func (s byteSource) Fill(body []byte) { copy(body, s) }

// checkPacker packs frames of many sizes, first with the two ranks taking turns and then with one
// rank sending alone.
func checkPacker(w *world) {
	a, b := w.connectedPair()
	if _, ok := a.transport.Endpoint(1).(btl.Packer); !ok {
		w.Skip("the endpoint does not implement Packer")
	}
	a.unpacks, b.unpacks = true, true
	for _, senders := range [][]*rank{{a, b}, {a}} {
		for i, size := range streamSizes(a.limits(1)) {
			from := senders[i%len(senders)]
			f, least, n := newFrame(i, 1+i%btl.MaxHeader, size), 1+i%size, 0
			w.until("room for a frame", func() bool {
				n = from.transport.Endpoint(1-from.id).(btl.Packer).Pack(f.header, least, size, byteSource(f.body))
				return n > 0
			})
			if n > size || n < size && n%least != 0 {
				w.Fatalf("Pack took %d bytes, not %d or a smaller multiple of %d", n, size, least)
			}
			w.expect(from, w.ranks[1-from.id], frame{f.header, f.body[:n]})
		}
	}
}

// checkPresence checks that PeerWaiting follows the peer's SetWaiting.
func checkPresence(w *world) {
	a, b := w.connectedPair()
	observer, ok := a.transport.Endpoint(1).(btl.Presence)
	if !ok {
		w.Skip("the endpoint does not implement Presence")
	}
	reporter := presence.ReporterOf(b.transport)
	if reporter == nil {
		w.Fatal("the endpoint implements Presence, but the transport does not implement PresenceReporter")
	}
	for _, waiting := range []bool{true, false, true, false} {
		reporter.SetWaiting(waiting)
		w.pollUntil("PeerWaiting to follow SetWaiting", func() bool { return observer.PeerWaiting() == waiting })
	}
	checkRequestWake(w, a, b)
}

// checkRequestWake checks when b's RequestWake is granted, and that a's WakePeers then wakes b.
func checkRequestWake(w *world, a, b *rank) {
	waker, sleeper := presence.ReporterOf(a.transport), presence.ReporterOf(b.transport)
	w.armUntilAsleep(a, func() {})
	if granted := sleeper.RequestWake(); granted {
		w.Error("RequestWake was granted while a peer was armed")
	}
	w.armUntilAsleep(b, func() {}) // this uses up earlier wake-ups
	a.poll()
	b.poll()
	for range 2 {
		if granted := sleeper.RequestWake(); !granted {
			w.Error("RequestWake was refused for no reason")
		}
	}
	waker.WakePeers()
	b.awaitWake("the peer's WakePeers")
	next := sleeper.RequestWake()
	later := sleeper.RequestWake()
	if next || !later {
		w.Error("a peer's WakePeers must make the next RequestWake fail, and only the next")
	}
}
