package jobs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

// readyLine is what a rank prints once it is through Init.
const readyLine = "ready"

var _ = defineScenarios(map[string]scenario{
	// The ranks' side of TestKillSoak.
	"traffic while ranks are killed": func(ctx context.Context, world *mpi.Comm) {
		plan := planSoak(value(strconv.ParseUint(os.Getenv(seedEnv), 10, 64)))
		fmt.Println(readyLine)
		for c, epoch := world, uint64(0); ; epoch++ {
			w := &workload{ctx: ctx, c: c, shared: rand.New(rand.NewPCG(plan.seed, 2+epoch))}
			err := w.run(c.Size() <= plan.ranks-plan.guaranteedKills())
			if err != nil {
				plan.checkError(world, err)
				if !plan.recovers {
					exitOnError(c)
				}
				must(c.Revoke())
			}
			done := value(c.Agree(ctx, err == nil))
			// Free the window only after Agree, or the barrier in Free could match a slower rank's Fence.
			plan.checkError(world, w.free())
			if done {
				return
			}
			survivors := value(c.Shrink(ctx))
			if c != world {
				must(c.Free())
			}
			c = survivors
		}
	},
})

// exitOnError ends a rank in one of the ways that programs do on an error.
func exitOnError(c *mpi.Comm) {
	if rand.IntN(2) == 0 {
		c.Abort(3)
	}
	os.Exit(3)
}

var failedRankInError = regexp.MustCompile(mpi.ErrPeerFailed.Error() + `: rank (\d+)`)

// checkError allows only the errors that a death explains. In a job that recovers, every rank that
// is reported as failed must be one of the victims.
func (p soakPlan) checkError(world *mpi.Comm, err error) {
	if err == nil {
		return
	}
	expect(errors.Is(err, mpi.ErrPeerFailed) || errors.Is(err, mpi.ErrRevoked) || errors.Is(err, rma.ErrStale), "%v", err)
	namedDead := world.Failed()
	for _, match := range failedRankInError.FindAllStringSubmatch(err.Error(), -1) {
		namedDead = append(namedDead, value(strconv.Atoi(match[1])))
	}
	for _, rank := range namedDead {
		expect(!p.recovers || slices.Contains(p.victims, rank), "rank %d is alive, but taken for dead after: %v", rank, err)
	}
}

// A workload is random traffic on one communicator, in which every byte that
// arrives is checked.
type workload struct {
	ctx    context.Context
	c      *mpi.Comm
	shared *rand.Rand // gives all ranks the same numbers
	window *rma.Window[int64]
	heap   []byte // from Alloc
}

const (
	longestMessage = 1 << 19
	windowWords    = 1 << 14
)

// run does random steps until one fails. If last is set, no more deaths are certain to come, so it
// stops after a few steps.
func (w *workload) run(last bool) (err error) {
	w.heap = value(mpi.Alloc[byte](w.c, 2*longestMessage))
	steps := []func() error{w.exchange, w.exchange, w.allreduce, w.bcast, w.alltoall, w.putAndFence, w.lockAndGet}
	for i := 0; err == nil && (!last || i < len(steps)); i++ {
		err = steps[w.shared.IntN(len(steps))]()
	}
	return err
}

func (w *workload) free() (err error) {
	if w.window != nil {
		err = w.window.Free(w.ctx)
	}
	must(mpi.Free(w.c, w.heap))
	return err
}

// length returns a random length up to limit, with each order of magnitude about equally likely.
func (w *workload) length(limit int) int { return w.shared.IntN(limit>>w.shared.IntN(13) + 1) }

// neighbors returns the ranks at a random distance after and before this one.
func (w *workload) neighbors() (next, previous int) {
	rank, size := w.c.Rank(), w.c.Size()
	distance := w.shared.IntN(size)
	return (rank + distance) % size, (rank + size - distance) % size
}

func (w *workload) exchange() error {
	next, previous := w.neighbors()
	n, seed, tag := w.length(longestMessage), w.shared.Int(), w.shared.IntN(1<<30)
	out, in, source := w.heap[:n], w.heap[longestMessage:][:n], previous
	if rand.IntN(2) == 0 {
		out, in = make([]byte, n), make([]byte, n)
	}
	if rand.IntN(4) == 0 {
		source = mpi.AnySource
	}
	send := mpi.Isend[byte]
	if rand.IntN(4) == 0 {
		send = mpi.Issend[byte]
	}
	sending := send(w.c, fill(out, seed+w.c.Rank()), next, tag)
	status, err := mpi.Recv(w.ctx, w.c, in, source, tag)
	if err == nil {
		equal(status.Source, previous)
		checkPattern(in, seed+previous)
	} else {
		must(w.c.Revoke()) // the receive that the send waits for may have failed too
	}
	return errors.Join(err, errorOf(sending.Wait(w.ctx)))
}

func (w *workload) allreduce() error {
	n, from := w.length(windowWords), w.shared.IntN(1<<20)
	sums := numbers(w.c.Rank(), from, n)
	if err := mpi.Allreduce(w.ctx, w.c, sums, sums, mpi.Sum); err != nil {
		return err
	}
	equalSlices("sums", sums, tabulate(n, func(i int) (sum int64) {
		for rank := range w.c.Size() {
			sum += number(rank, from+i)
		}
		return sum
	}))
	return nil
}

func (w *workload) bcast() error {
	buf, seed, root := make([]byte, w.length(longestMessage)), w.shared.Int(), w.shared.IntN(w.c.Size())
	if w.c.Rank() == root {
		fill(buf, seed)
	}
	if err := mpi.Bcast(w.ctx, w.c, buf, root); err != nil {
		return err
	}
	checkPattern(buf, seed)
	return nil
}

func (w *workload) alltoall() error {
	n, from := w.length(windowWords/4), w.shared.IntN(1<<20)
	in := make([]int64, n*w.c.Size())
	if err := mpi.Alltoall(w.ctx, w.c, numbers(w.c.Rank(), from, len(in)), in); err != nil {
		return err
	}
	for rank := range w.c.Size() {
		equalSlices("blocks", in[rank*n:][:n], numbers(rank, from+w.c.Rank()*n, n))
	}
	return nil
}

// fence calls Fence on the window, or makes the window if there is none yet.
func (w *workload) fence() (err error) {
	switch {
	case w.window != nil:
		return w.window.Fence(w.ctx)
	case w.shared.IntN(2) == 0:
		w.window, err = rma.AllocWindow[int64](w.ctx, w.c, 2*windowWords)
	default:
		w.window, err = rma.BindWindow(w.ctx, w.c, make([]int64, 2*windowWords))
	}
	return err
}

// putAndFence uses the first half of the window.
func (w *workload) putAndFence() error {
	if err := w.fence(); err != nil {
		return err
	}
	next, previous := w.neighbors()
	n, from := w.length(windowWords), w.shared.IntN(1<<20)
	if err := rma.Put(w.window.At(next), numbers(w.c.Rank(), from, n), 0); err != nil {
		return err
	}
	if err := w.fence(); err != nil {
		return err
	}
	equalSlices("put", w.window.Data()[:n], numbers(previous, from, n))
	return nil
}

// lockAndGet has all ranks compete for the lock on one rank's window, and use its second half.
func (w *workload) lockAndGet() error {
	if err := w.fence(); err != nil {
		return err
	}
	target, n := w.shared.IntN(w.c.Size()), 1+w.length(windowWords-1)
	r, out, back := w.window.At(target), numbers(w.c.Rank(), rand.IntN(1<<20), n), make([]int64, n)
	held, err := w.window.Lock(w.ctx, rma.Exclusive, target)
	if err != nil {
		return err
	}
	err = errors.Join(rma.Accumulate(r, out, windowWords, mpi.Replace), r.Flush(w.ctx))
	previous, addErr := rma.FetchAdd(w.ctx, r, 1, windowWords)
	if err := errors.Join(err, addErr, rma.Get(r, back, windowWords), held.Unlock(w.ctx)); err != nil {
		return err
	}
	equal(previous, out[0])
	out[0]++
	equalSlices("read back", back, out)
	return nil
}
