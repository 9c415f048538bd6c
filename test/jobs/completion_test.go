package jobs

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

func TestWaysToComplete(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp}, 2, "tests and partial waits", "requests in a select", "one buffer both ways")
}

func TestBufferedSends(t *testing.T) {
	runOn(t, []setup{inProcess.with("mpi_bsend_limit=1m"), sm.with("mpi_bsend_limit=1m"), tcp.with("mpi_bsend_limit=1m")}, 2, "buffered sends")
}

func TestPartitionedMessages(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp, overRDMA}, 2, "random partitions", "early partitions", "mistakes with partitions", "rounds that must end")
	runOn(t, []setup{inProcess, sm.withKeepGoing()}, 2, "partitions from a rank that died")
}

func TestPersistentAndGobCollectives(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp}, 4, "persistent collectives", "persistent collectives out of order", "nonblocking gobs", "a decoder that panics")
}

type panicsInDecoding struct{}

func (panicsInDecoding) GobEncode() ([]byte, error) { return []byte{1}, nil }
func (*panicsInDecoding) GobDecode([]byte) error    { panic("cannot") }

// eventually calls done until it returns true.
func eventually(done func() bool) {
	for !done() {
		time.Sleep(50 * time.Microsecond)
	}
}

var _ = defineScenarios(map[string]scenario{
	"tests and partial waits": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 1 {
			for _, tags := range [][]int{{2}, {3, 0, 9}, {1}, {5, 4}} {
				must(c.Barrier(ctx))
				for _, tag := range tags {
					must(mpi.Send(ctx, c, make([]int, tag), 0, tag))
				}
			}
			return
		}
		reqs := tabulate(4, func(tag int) mpi.Request { return mpi.Irecv(c, make([]int, 2), 1, tag) })
		index, _, done, err := mpi.TestAny(reqs...)
		expect(index == -1 && !done && err == nil && !value(mpi.TestAll(reqs...)) && value(mpi.TestSome(nil, reqs...)) == nil, "a test found something")
		wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(mpi.WaitSome(ctx, nil, reqs...)) }), context.DeadlineExceeded)

		must(c.Barrier(ctx))
		var status mpi.Status
		eventually(func() bool { index, status, done, err = mpi.TestAny(reqs...); return done })
		expect(index == 2 && status == mpi.Status{Source: 1, Tag: 2, Count: 2} && err == nil && reqs[2] == mpi.Request{}, "TestAny gave %d, %v, %v", index, status, err)

		must(c.Barrier(ctx))
		value(mpi.Recv(ctx, c, make([]int, 9), 1, 9))
		equal(value(mpi.TestAll(reqs...)), false)
		some, err := mpi.WaitSome(ctx, make([]mpi.Completion, 1), reqs...)
		wantError(err, mpi.ErrTruncated)
		expect(len(some) == 3 && some[1] == mpi.Completion{Status: mpi.Status{Source: 1}} && some[2].Index == 3 && errors.Is(some[2].Err, mpi.ErrTruncated), "WaitSome gave %v", some)

		must(c.Barrier(ctx))
		eventually(func() bool { some = value(mpi.TestSome(some[:0], reqs...)); return len(some) > 0 })
		equalSlices("TestSome", some, []mpi.Completion{{Index: 1, Status: mpi.Status{Source: 1, Tag: 1, Count: 1}}})
		index, _, done, err = mpi.TestAny(reqs...)
		expect(index == -1 && done && err == nil && value(mpi.WaitSome(ctx, nil, reqs...)) == nil, "something is left")

		reqs, statuses := []mpi.Request{mpi.Irecv(c, make([]int, 9), 1, 4), {}, mpi.Irecv(c, make([]int, 9), 1, 5)}, make([]mpi.Status, 3)
		must(c.Barrier(ctx))
		eventually(func() bool { return value(mpi.TestAllStatus(statuses, reqs...)) })
		equalSlices("TestAllStatus", statuses, []mpi.Status{{Source: 1, Tag: 4, Count: 4}, {}, {Source: 1, Tag: 5, Count: 5}})
		wantError(errorOf(mpi.TestAll(reqs...)), mpi.ErrInvalidRequest)
	},

	"requests in a select": func(ctx context.Context, c *mpi.Comm) {
		peer, in := 1-c.Rank(), make([]byte, long)
		receive := mpi.Irecv(c, in, peer, 0)
		select {
		case <-receive.Done():
			panic("it is done before the send")
		case <-time.After(5 * time.Millisecond):
		}
		equal(receive.Done(), receive.Done())
		barrier := c.Ibarrier()
		<-barrier.Done()
		send := mpi.Isend(c, pattern(long, c.Rank()), peer, 0)
		<-send.Done()
		<-receive.Done()
		checkPattern(in, peer)
		equal(value(mpi.TestAll(barrier, send, receive)), true)
		<-receive.Done() // it has been consumed

		// The channel does not keep other calls from the request.
		never := mpi.Irecv(c, in, peer, 1)
		done := never.Done()
		wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(never.Wait(ctx)) }), context.DeadlineExceeded)
		must(never.Cancel())
		<-done
		wantError(errorOf(never.Wait(ctx)), mpi.ErrCancelled)
	},

	"one buffer both ways": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{0, short, long} {
			buf := pattern(n, c.Rank())
			equal(value(mpi.SendrecvReplace(ctx, c, buf, 1-c.Rank(), 2, mpi.AnySource, 2)), mpi.Status{Source: 1 - c.Rank(), Tag: 2, Count: n})
			checkPattern(buf, 1-c.Rank())
		}
		wantErrorFrom("SendrecvReplace", errorOf(mpi.SendrecvReplace(ctx, c, one(), 0, 0, 7, 0)))
	},

	// Both ranks send before they receive, which with Send would be a deadlock.
	"buffered sends": func(ctx context.Context, c *mpi.Comm) {
		peer, buf, lengths := 1-c.Rank(), make([]byte, long), []int{long, short, long, 0, long}
		for i, n := range lengths {
			must(mpi.Bsend(c, fill(buf[:n], i), peer, 0))
		}
		wantError(mpi.Bsend(c, buf, peer, 0), mpi.ErrBufferFull, "300000 bytes", "mpi_bsend_limit")
		wantError(withShortTimeout(ctx, c.FlushBuffered), context.DeadlineExceeded)
		must(c.Barrier(ctx))
		for i, n := range lengths {
			equal(value(mpi.Recv(ctx, c, buf, peer, 0)).Count, n)
			checkPattern(buf[:n], i)
		}
		must(c.FlushBuffered(ctx))

		revoked := value(c.Dup(ctx))
		must(errors.Join(mpi.Bsend(revoked, buf, peer, 7), c.Barrier(ctx), revoked.Revoke()))
		wantError(c.FlushBuffered(ctx), mpi.ErrRevoked, "tag 7")
		must(c.FlushBuffered(ctx))

		// A message that is still buffered at Finalize arrives all the same.
		if c.Rank() == 0 {
			must(mpi.Bsend(c, fill(buf, 9), 1, 0))
		} else {
			time.Sleep(10 * time.Millisecond)
			value(mpi.Recv(ctx, c, buf, 0, 0))
			checkPattern(buf, 9)
		}
	},

	// Two sends with one tag are under way in each direction, beside an ordinary message.
	"random partitions": func(ctx context.Context, c *mpi.Comm) {
		peer, divisors := 1-c.Rank(), []int{1, 2, 3, 4, 6, 12}
		for seed := range uint64(scaled(8, 3)) {
			random := rand.New(rand.NewPCG(seed, 3))
			n, sendParts, recvParts := 12*(1+randomCount(random)/2), divisors[random.IntN(6)], divisors[random.IntN(6)]
			out, in := [2][]int64{make([]int64, n), make([]int64, n)}, [2][]int64{make([]int64, n), make([]int64, n)}
			recvs := tabulate(2, func(i int) *mpi.PartitionedRecv { return mpi.PrecvInit(c, in[i], recvParts, peer, 5) })
			early := recvs[0].Start() // perhaps before the peer has its send
			sends := tabulate(2, func(i int) *mpi.PartitionedSend { return mpi.PsendInit(c, out[i], sendParts, peer, 5) })
			for round := range 3 {
				if round > 0 {
					early = recvs[0].Start()
				}
				reqs := []mpi.Request{early, recvs[1].Start(), sends[1].Start(), sends[0].Start()}
				var goroutines sync.WaitGroup
				for _, k := range random.Perm(2 * sendParts) {
					goroutines.Go(func() {
						i, part, length := k%2, k/2, n/sendParts
						copy(out[i][part*length:], numbers(c.Rank(), round+i+part*length, length))
						must(sends[i].Ready(part))
					})
				}
				for part, length := 0, n/recvParts; part < recvParts; part++ {
					eventually(func() bool { return value(recvs[1].Arrived(part)) })
					equalSlices("a partition", in[1][part*length:][:length], numbers(peer, round+1+part*length, length))
				}
				value(mpi.Sendrecv(ctx, c, one(), peer, 5, one(), mpi.AnySource, mpi.AnyTag))
				statuses := make([]mpi.Status, 4)
				must(mpi.WaitAllStatus(ctx, statuses, reqs...))
				goroutines.Wait()
				equal(statuses[0], mpi.Status{Source: peer, Tag: 5, Count: n})
				equalSlices("the whole", in[0], numbers(peer, round, n))
			}
		}
	},

	"early partitions": func(ctx context.Context, c *mpi.Comm) {
		buf := make([]int, 6)
		if c.Rank() == 0 {
			send := mpi.PsendInit(c, []int{1, 2, 3, 4, 5, 6}, 3, 1, 0)
			req := send.Start()
			must(errors.Join(send.Ready(2), send.Ready(1), c.Barrier(ctx), send.Ready(0), errorOf(req.Wait(ctx))))
			return
		}
		recv := mpi.PrecvInit(c, buf, 2, 0, 0)
		req := recv.Start()
		eventually(func() bool { return value(recv.Arrived(1)) })
		equalSlices("the second half", buf[3:], []int{4, 5, 6})
		equal(value(recv.Arrived(0)), false)
		must(errors.Join(c.Barrier(ctx), errorOf(req.Wait(ctx))))
		equal(value(recv.Arrived(0)), true)
	},

	"mistakes with partitions": func(ctx context.Context, world *mpi.Comm) {
		c, wait := value(world.Self().Dup(ctx)), func(r mpi.Request) error { return errorOf(r.Wait(ctx)) }
		wantError(wait(mpi.PsendInit(c, two(), 3, 0, 0).Start()), mpi.ErrInvalidArgument, "PsendInit", "2 elements do not make 3")
		wantError(mpi.PsendInit(c, two(), 0, 0, 0).Ready(0), mpi.ErrInvalidArgument, "0 equal partitions")
		wantError(wait(mpi.PrecvInit(c, two(), 1, mpi.AnySource, 0).Start()), mpi.ErrInvalidArgument, "neither AnySource")
		sendEmpty, recvEmpty := mpi.PsendInit(c, []int{}, 1, 0, 9), mpi.PrecvInit(c, []int{}, 1, 0, 9)
		for range 2 { // in the second round the two ends have found each other
			sent, received := sendEmpty.Start(), recvEmpty.Start()
			equal(value(recvEmpty.Arrived(0)), false)
			must(errors.Join(sendEmpty.Ready(0), wait(sent), wait(received)))
		}
		nobody := mpi.PsendInit(c, two(), 2, mpi.ProcNull, 0)
		must(errors.Join(wait(nobody.Start()), nobody.Ready(1)))

		send, short, other := mpi.PsendInit(c, two(), 2, 0, 0), mpi.PrecvInit(c, one(), 1, 0, 0), mpi.PrecvInit(c, []float64{0}, 1, 0, 1)
		wantError(send.Ready(0), mpi.ErrInvalidArgument, "call Start first")
		wantError(errorOf(short.Arrived(0)), mpi.ErrInvalidArgument, "call Start first")
		req := send.Start()
		must(send.Ready(0))
		wantError(send.Ready(0), mpi.ErrInvalidArgument, "partition 0", "ready already")
		wantError(send.Ready(2), mpi.ErrInvalidArgument, "0 to 1")
		wantError(wait(send.Start()), mpi.ErrInvalidArgument, "not complete")
		truncated := short.Start()
		eventually(func() bool { return errors.Is(errorOf(short.Arrived(0)), mpi.ErrTruncated) })
		ints := mpi.PsendInit(c, one(), 1, 0, 1)
		must(errors.Join(ints.Start().Free(), ints.Ready(0)))
		wantError(wait(other.Start()), mpi.ErrTypeMismatch, "int64", "float64")

		unmatched := mpi.PrecvInit(c, one(), 1, 0, 2).Start()
		must(c.Revoke())
		wantError(wait(unmatched), mpi.ErrRevoked)
		wantError(wait(truncated), mpi.ErrTruncated)
		wantError(wait(req), mpi.ErrRevoked) // although a partition is not ready
		wantError(send.Ready(1), mpi.ErrRevoked)
	},

	"rounds that must end": func(ctx context.Context, world *mpi.Comm) {
		const long = 4 << 20
		c := value(world.Dup(ctx))
		freeWithManyMore := func() {
			must(c.Free())
			for range 40 {
				must(value(world.Dup(ctx)).Free())
			}
		}
		if c.Rank() == 0 {
			tooLong, late := mpi.PsendInit(c, make([]byte, long), 2, 1, 0), mpi.PsendInit(c, pattern(long, 1), 2, 1, 1)
			for range 2 {
				req := tooLong.Start()
				must(errors.Join(tooLong.Ready(0), tooLong.Ready(1), errorOf(req.Wait(ctx))))
			}
			req := late.Start()
			freeWithManyMore()
			must(errors.Join(late.Ready(0), late.Ready(1), errorOf(req.Wait(ctx))))
			return
		}
		buf := make([]byte, long)
		short, late := mpi.PrecvInit(c, buf[:long/4], 2, 0, 0), mpi.PrecvInit(c, buf, 2, 0, 1)
		for range 2 {
			wantError(errorOf(short.Start().Wait(ctx)), mpi.ErrTruncated)
		}
		req := late.Start()
		freeWithManyMore()
		value(req.Wait(ctx))
		equal(value(late.Arrived(1)), true)
		checkPattern(buf, 1)
	},

	// The receiver is likely to learn of the setup, the partitions and the death in one poll.
	"partitions from a rank that died": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 1 {
			must(c.Barrier(ctx))
			send := mpi.PsendInit(c, pattern(4, 1), 2, 0, 0)
			req := send.Start()
			must(errors.Join(send.Ready(0), send.Ready(1), errorOf(req.Wait(ctx))))
			mpitest.Kill(c)
		}
		buf := make([]byte, 4)
		recv, send := mpi.PrecvInit(c, buf, 2, 1, 0), mpi.PsendInit(c, two(), 2, 1, 0)
		received, unready := recv.Start(), send.Start()
		must(c.Barrier(ctx))
		time.Sleep(500 * time.Microsecond)
		value(received.Wait(ctx))
		checkPattern(buf, 1)
		for _, req := range []func() mpi.Request{func() mpi.Request { return unready }, send.Start, recv.Start} {
			wantError(errorOf(req().Wait(ctx)), mpi.ErrPeerFailed)
		}
	},

	"a decoder that panics": func(ctx context.Context, c *mpi.Comm) {
		var v panicsInDecoding
		wantError(errorOf(mpi.IbcastGob(c, &v, 0).Wait(ctx)), mpi.ErrTypeMismatch, "panicked")
		req := mpi.IrecvGob(c, &v, c.Rank(), 0)
		must(mpi.SendGob(ctx, c, v, c.Rank(), 0))
		wantError(errorOf(req.Wait(ctx)), mpi.ErrTypeMismatch, "panicked")
	},

	"persistent collectives": func(ctx context.Context, c *mpi.Comm) {
		n, me, ones := c.Size(), c.Rank(), slices.Repeat(one(), c.Size())
		mine, each, ring := one(), make([]int, n), value(c.CartCreate(ctx, []int{0}, []bool{true}))
		var ops []mpi.Persistent
		var checks []func(base int)
		// add gives an operation a buffer for its result, whose element i should be base*factor+offset(i).
		add := func(length, factor int, offset func(i int) int, prepare func(recv []int) mpi.Persistent) {
			recv := make([]int, length)
			ops = append(ops, prepare(recv))
			checks = append(checks, func(base int) {
				equalSlices("a result", recv, tabulate(length, func(i int) int { return base*factor + offset(i) }))
			})
		}
		atRoot, index := min(n-me, 1)-min(me, 1), func(i int) int { return i }
		fixed := func(offset int) func(int) int { return func(int) int { return offset } }
		add(n*atRoot, 1, index, func(recv []int) mpi.Persistent { return mpi.GatherInit(c, mine, recv, 0) })
		add(n*atRoot, 1, index, func(recv []int) mpi.Persistent { return mpi.GathervInit(c, mine, recv, ones, nil, 0) })
		add(1, 1, fixed(me), func(recv []int) mpi.Persistent { return mpi.ScatterInit(c, each, recv, 0) })
		add(1, 1, fixed(me), func(recv []int) mpi.Persistent { return mpi.ScattervInit(c, each, ones, nil, recv, 0) })
		add(n, 1, index, func(recv []int) mpi.Persistent { return mpi.AllgatherInit(c, mine, recv) })
		add(n, 1, index, func(recv []int) mpi.Persistent { return mpi.AllgathervInit(c, mine, recv, ones, nil) })
		add(n, 1, fixed(me), func(recv []int) mpi.Persistent { return mpi.AlltoallInit(c, each, recv) })
		add(n, 1, fixed(me), func(recv []int) mpi.Persistent { return mpi.AlltoallvInit(c, each, ones, nil, recv, ones, nil) })
		add(atRoot, 1, fixed(n-1), func(recv []int) mpi.Persistent { return mpi.ReduceInit(c, mine, recv, mpi.Max, 0) })
		add(1, n, fixed(n*(n-1)/2), func(recv []int) mpi.Persistent { return mpi.AllreduceInit(c, mine, recv, mpi.Sum) })
		add(1, n, fixed(n*me), func(recv []int) mpi.Persistent { return mpi.ReduceScatterInit(c, each, recv, mpi.Sum) })
		add(1, n, fixed(n*me), func(recv []int) mpi.Persistent { return mpi.ReduceScattervInit(c, each, recv, ones, mpi.Sum) })
		add(1, me+1, fixed(me*(me+1)/2), func(recv []int) mpi.Persistent { return mpi.ScanInit(c, mine, recv, mpi.Sum) })
		add(1, me, fixed(me*(me-1)/2), func(recv []int) mpi.Persistent { return mpi.ExscanInit(c, mine, recv, mpi.Sum) })
		add(2, 1, func(i int) int { return (me + n + 2*i - 1) % n }, func(recv []int) mpi.Persistent { return mpi.NeighborAllgathervInit(ring, mine, recv, nil, nil) })
		shared := one()
		ops = append(ops, mpi.BcastInit(c, shared, 1), c.BarrierInit(), mpi.SendInit(c, mine, mpi.ProcNull, 0))
		for base := range 3 {
			mine[0], shared[0] = base+me, base+me
			copy(each, tabulate(n, func(i int) int { return base + i }))
			must(mpi.WaitAll(ctx, mpi.StartAll(nil, ops...)...))
			equal(shared[0], base+1)
			for _, check := range checks {
				check(base)
			}
		}
	},

	"persistent collectives out of order": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		ops := []mpi.Persistent{mpi.AllreduceInit(c, one(), one(), mpi.Sum), mpi.AllreduceInit(c, one(), one(), mpi.Sum)}
		wantError(errorOf(ops[min(c.Rank(), 1)].Start().Wait(ctx)), mpi.ErrMismatch, "persistent collective 1", "persistent collective 2", "same order")
	},

	"nonblocking gobs": func(ctx context.Context, c *mpi.Comm) {
		me, next, previous := c.Rank(), (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
		text := func(rank int) string { return strings.Repeat("x", rank*long/2) + "." }
		texts := tabulate(c.Size(), text)

		// Each rank's long send needs the next rank's receive to go on by itself.
		var first, second string
		receives := []mpi.Request{mpi.IrecvGob(c, &first, previous, 1), mpi.IrecvGob(c, &second, mpi.AnySource, mpi.AnyTag)}
		must(errors.Join(mpi.SendGob(ctx, c, text(me), next, 1), mpi.WaitAll(ctx, mpi.IsendGob(c, "second", next, 1))))
		equal(value(receives[1].Wait(ctx)), mpi.Status{Source: previous, Tag: 1, Count: 1})
		value(receives[0].Wait(ctx))
		expect(first == text(previous) && second == "second", "the values arrived in the wrong order")

		// The collectives keep their places, among themselves and others, and match the blocking forms.
		root, share, sum := text(me), "", []int{me}
		var gathered, all []string
		if me == 0 {
			root, gathered = value(mpi.BcastGob(ctx, c, root, 2)), value(mpi.GatherGob(ctx, c, text(me), 0))
			must(mpi.Allreduce(ctx, c, sum, sum, mpi.Sum))
			all, share = value(mpi.AllgatherGob(ctx, c, text(me))), value(mpi.ScatterGob[string](ctx, c, nil, 1))
			equalSlices("GatherGob", gathered, texts)
		} else {
			must(mpi.WaitAll(ctx, mpi.IbcastGob(c, &root, 2), mpi.IgatherGob(c, text(me), nil, 0), mpi.Iallreduce(c, sum, sum, mpi.Sum),
				mpi.IallgatherGob(c, text(me), &all), mpi.IscatterGob(c, texts, &share, 1)))
		}
		expect(root == text(2) && sum[0] == 6 && slices.Equal(all, texts) && share == text(me), "a result is wrong")

		kept := 7
		never := mpi.IrecvGob(c, &kept, next, 2)
		must(never.Cancel())
		wantError(errorOf(never.Wait(ctx)), mpi.ErrCancelled, "IrecvGob")
		wantError(mpi.WaitAll(ctx, mpi.IsendGob(c, "text", me, 3), mpi.IrecvGob(c, &kept, me, 3)), mpi.ErrTypeMismatch, "IrecvGob")
		wantError(mpi.WaitAll(ctx, mpi.IsendGob(c, func() {}, me, 3)), mpi.ErrInvalidArgument, "IsendGob")
		wantError(mpi.WaitAll(ctx, mpi.IrecvGob[int](c, nil, me, 3)), mpi.ErrInvalidArgument, "pointer for the result")
		equal(kept, 7)
		pointers := []*int{&kept, nil, &kept, &kept}
		var got *int
		err := mpi.WaitAll(ctx, mpi.IscatterGob(c, pointers, &got, 0))
		wantError(err, []error{mpi.ErrInvalidArgument, mpi.ErrTypeMismatch, nil, nil}[me])
		must(c.Barrier(ctx))
	},
})
