package binding

import (
	"errors"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/rma"
)

// asSyncError gives the class MPI_ERR_RMA_SYNC to a call that package rma refuses.
func asSyncError(err error) error {
	if errors.Is(err, mpi.ErrInvalidArgument) {
		return classError{abi.ERR_RMA_SYNC, mpierr.Cause(err)}
	}
	return err
}

func winFence(_ int, w *window) error { return w.Fence(ctx) }

func winPost(g *group, _ int, w *window) error {
	origins, err := g.ranksIn(w.group)
	if err != nil {
		return err
	}
	return asSyncError(w.Post(origins...))
}

func winStart(g *group, _ int, w *window) error {
	targets, err := g.ranksIn(w.group)
	if err != nil {
		return err
	}
	return asSyncError(w.Start(ctx, targets...))
}

func winComplete(w *window) error       { return asSyncError(w.Complete(ctx)) }
func winWait(w *window) error           { return asSyncError(w.Wait(ctx)) }
func winTest(w *window, flag out) error { return asSyncError(flag.setDone(w.Test())) }

// allRanks is the key in window.locks of the lock from MPI_Win_lock_all.
const allRanks = -1

// lock takes a lock with take, unless the program asserts that nobody has one that conflicts.
func (w *window) lock(rank, assertion int, take func() (*rma.Lock, error)) (err error) {
	w.mu.Lock()
	_, held := w.locks[rank]
	_, allHeld := w.locks[allRanks]
	conflicts := held || allHeld || rank == allRanks && len(w.locks) > 0
	w.mu.Unlock()
	if conflicts {
		return errorf(abi.ERR_RMA_SYNC, "the caller holds a lock there already")
	}
	var l *rma.Lock
	if assertion&abi.MODE_NOCHECK == 0 {
		if l, err = take(); err != nil {
			return err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.locks[rank] = l
	return nil
}

// unlock ends the epoch that lock began.
func (w *window) unlock(rank int) error {
	w.mu.Lock()
	l, held := w.locks[rank]
	delete(w.locks, rank)
	w.mu.Unlock()
	switch {
	case !held:
		return errorf(abi.ERR_RMA_SYNC, "the caller holds no such lock")
	case l != nil:
		return l.Unlock(ctx)
	case rank == allRanks:
		return w.Flush(ctx)
	}
	return w.flush(rank, false)
}

func winLock(kind, rank, assertion int, w *window) error {
	mode := rma.Shared
	if kind == abi.LOCK_EXCLUSIVE {
		mode = rma.Exclusive
	} else if kind != abi.LOCK_SHARED {
		return errorf(abi.ERR_LOCKTYPE, "the lock type is %d: it must be MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE", kind)
	}
	if rank == abi.PROC_NULL {
		return nil
	}
	if err := w.checkRank(rank); err != nil {
		return err
	}
	return w.lock(rank, assertion, func() (*rma.Lock, error) { return w.Lock(ctx, mode, rank) })
}

func winUnlock(rank int, w *window) error {
	if rank == abi.PROC_NULL {
		return nil
	}
	return w.unlock(rank)
}

func winLockAll(assertion int, w *window) error {
	return w.lock(allRanks, assertion, func() (*rma.Lock, error) { return w.LockAll(ctx) })
}

func winUnlockAll(w *window) error { return w.unlock(allRanks) }

func (w *window) flush(rank int, local bool) error {
	if rank == abi.PROC_NULL {
		return nil
	}
	if err := w.checkRank(rank); err != nil {
		return err
	}
	return w.handles[rank].Flush(ctx, local)
}

func winFlush(rank int, w *window) error      { return w.flush(rank, false) }
func winFlushLocal(rank int, w *window) error { return w.flush(rank, true) }
func winFlushAll(w *window) error             { return w.Flush(ctx) }
func winFlushLocalAll(w *window) error        { return w.FlushLocal(ctx) }

// winSync polls, since a program calls it as it waits for its memory to change. Taking the engine's lock is
// the fence that MPI asks for.
func winSync(*window) error {
	process.engine.Poll()
	return nil
}
