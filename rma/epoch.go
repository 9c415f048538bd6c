package rma

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/mpierr"
)

// Post, Start, Complete and Wait synchronize only the ranks that access each other, with empty
// messages on the window's communicator. A target tells its origins when they may begin, and each
// origin tells its targets when it has finished.
const (
	tagPosted = iota + 1
	tagCompleted
)

// epochs is a window's state between Post and Wait, and between Start and Complete. One of each may be
// open at a time. No call holds mu while it waits.
type epochs struct {
	mu sync.Mutex

	exposed     bool
	completions []mpi.Request // of the exposure's origins

	access  accessState
	targets []int
	// posts are the receives of a Start that failed, by target. They are kept for the next. One that
	// has been consumed is the zero Request.
	posts map[int]mpi.Request
}

type accessState uint8

const (
	accessClosed   accessState = iota
	accessChanging             // a Start or Complete is waiting
	accessOpen
)

// Post opens the caller's part of the window to the given ranks, which each name the caller in a
// [Window.Start]. It does not wait. [Window.Wait] or [Window.Test] ends that exposure.
func (w *Window[T]) Post(origins ...int) error {
	if err := w.checkRanks("Post", "origins", origins); err != nil {
		return err
	}
	e := &w.epochs
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.exposed {
		return w.local.wrap("Post", mpierr.Invalid("it is exposed already: call Wait first"))
	}
	e.exposed, e.completions = true, nil
	for _, origin := range origins {
		e.completions = append(e.completions, mpi.Irecv[byte](w.comm, nil, origin, tagCompleted))
		w.signal(origin, tagPosted)
	}
	return nil
}

// signal sends an empty message, and does not wait. If it fails, so does the receive that waits for it.
func (w *Window[T]) signal(rank, tag int) { _ = mpi.Isend[byte](w.comm, nil, rank, tag).Free() }

// Wait ends the exposure that [Window.Post] began. It returns once every origin has called
// [Window.Complete], so that their operations have taken effect. If ctx ends first, the exposure goes
// on, and Wait can be called again.
func (w *Window[T]) Wait(ctx context.Context) error {
	_, err := w.endExposure("Wait", func(completions []mpi.Request) (bool, error) {
		err := mpi.WaitAll(ctx, completions...)
		return !interrupted(ctx, err), err
	})
	return err
}

// Test is [Window.Wait] without the wait: it reports whether the exposure has ended.
func (w *Window[T]) Test() (done bool, err error) {
	return w.endExposure("Test", func(completions []mpi.Request) (bool, error) { return mpi.TestAll(completions...) })
}

// endExposure does the work of Wait and Test. Finish reports whether it has consumed the requests.
func (w *Window[T]) endExposure(op string, finish func([]mpi.Request) (bool, error)) (done bool, err error) {
	if err := w.checkLive(op); err != nil {
		return false, err
	}
	e := &w.epochs
	e.mu.Lock()
	exposed, completions := e.exposed, e.completions
	e.mu.Unlock()
	if !exposed {
		return false, w.local.wrap(op, mpierr.Invalid("it is not exposed: call Post first"))
	}
	done, err = finish(completions)
	if done && !errors.Is(err, mpi.ErrInvalidRequest) { // or another goroutine is ending it
		e.mu.Lock()
		e.exposed, e.completions = false, nil
		e.mu.Unlock()
	}
	return done, w.local.wrap(op, mpierr.Cause(err))
}

// interrupted reports whether err is that of a wait whose context has ended.
func interrupted(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, ctx.Err())
}

// Start waits until each of the given ranks has named the caller in a [Window.Post]. The caller may then
// access their parts, until it calls [Window.Complete]. If ctx ends first or a target dies, Start can
// be called again, with the same targets or others; the calls of Post so far still count.
func (w *Window[T]) Start(ctx context.Context, targets ...int) error {
	if err := w.checkRanks("Start", "targets", targets); err != nil {
		return err
	}
	e := &w.epochs
	if !e.changeAccess(accessClosed, accessChanging) {
		return w.local.wrap("Start", mpierr.Invalid("an access has been started already: call Complete first"))
	}
	posts := make([]mpi.Request, len(targets))
	e.mu.Lock()
	for i, target := range targets {
		post, pending := e.posts[target]
		if !pending {
			post = mpi.Irecv[byte](w.comm, nil, target, tagPosted)
		}
		posts[i] = post
		delete(e.posts, target)
	}
	e.mu.Unlock()

	var err error
	for i := 0; i < len(posts) && err == nil; i++ {
		switch _, err = posts[i].Wait(ctx); {
		case err == nil:
			posts[i] = mpi.Request{}
		case !interrupted(ctx, err): // its next Start must fail too
			posts[i] = mpi.Irecv[byte](w.comm, nil, targets[i], tagPosted)
		}
	}

	e.mu.Lock()
	defer e.mu.Unlock()
	if err == nil {
		e.access, e.targets = accessOpen, append(e.targets[:0], targets...)
		return nil
	}
	e.access = accessClosed
	if e.posts == nil {
		e.posts = map[int]mpi.Request{}
	}
	for i, target := range targets {
		e.posts[target] = posts[i]
	}
	return w.local.wrap("Start", mpierr.Cause(err))
}

// Complete ends the access that [Window.Start] began: it flushes the targets, and tells them. If ctx ends
// first, the access goes on, and Complete can be called again.
func (w *Window[T]) Complete(ctx context.Context) error {
	if err := w.checkLive("Complete"); err != nil {
		return err
	}
	e := &w.epochs
	if !e.changeAccess(accessOpen, accessChanging) {
		return w.local.wrap("Complete", mpierr.Invalid("no access has been started: call Start first"))
	}
	var errs []error
	for _, target := range e.targets {
		if err := w.flushRank(ctx, target, false); err != nil {
			errs = append(errs, w.remotes[target].wrap("Complete", err))
		}
	}
	err := errors.Join(errs...)
	if interrupted(ctx, err) {
		e.changeAccess(accessChanging, accessOpen)
		return err
	}
	for _, target := range e.targets {
		w.signal(target, tagCompleted)
	}
	e.changeAccess(accessChanging, accessClosed)
	return err
}

// changeAccess moves the access from one state to another, and reports whether it was in the first.
func (e *epochs) changeAccess(from, to accessState) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.access != from {
		return false
	}
	e.access = to
	return true
}

// abandon withdraws the receives of a window that is being freed.
func (e *epochs) abandon() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, r := range slices.AppendSeq(e.completions, maps.Values(e.posts)) {
		_, _ = r.Cancel(), r.Free() // these fail only if a Wait has the request, which then ends
	}
	e.exposed, e.completions, e.posts = false, nil, nil
}

// checkRanks checks the window, and that the argument of that name lists distinct ranks of it.
func (w *Window[T]) checkRanks(op, name string, ranks []int) error {
	if err := w.checkLive(op); err != nil {
		return err
	}
	sorted := slices.Sorted(slices.Values(ranks))
	for i, rank := range sorted {
		if uint(rank) >= uint(len(w.remotes)) || i > 0 && rank == sorted[i-1] {
			return w.local.wrap(op, mpierr.Invalid("%s has rank %d twice, or it is not among the ranks 0 to %d", name, rank, len(w.remotes)-1))
		}
	}
	return nil
}
