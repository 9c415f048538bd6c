package progress

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gorun-mpi/mpi/pml"
)

// Go calls work on a new goroutine, and returns a request that completes with its result. It is for
// nonblocking calls that a [Task] cannot serve, because they make system calls or run the program's
// code. Cancelling the request ends work's context. The name is that of the call, for warnings.
func (e *Engine) Go(name string, work func(context.Context) pml.Result) pml.ID {
	ctx, cancel := context.WithCancel(context.Background())
	e.enter()
	defer e.leave()
	id := e.pml.PromiseFor(pml.NoPeer, callName(name))
	e.cancels[id] = cancel
	go func() {
		result := pml.Result{Err: fmt.Errorf("%w: its goroutine was ended", pml.ErrCancelled)} // by runtime.Goexit
		defer e.Locked(func(p *pml.PML) {
			cancel()
			delete(e.cancels, id)
			p.Resolve(id, result)
			if freed := !p.Complete(id); freed && e.closed != nil && errors.Is(result.Err, e.closed) {
				e.cutShort = append(e.cutShort, name)
			}
		})
		result = work(ctx)
	}()
	return id
}

// WaitGoroutines waits for the goroutines of Go, after Close. Those that need other ranks have failed by
// then, and the rest run to their ends. It returns the names of those that Close made fail and whose
// requests were abandoned, since nobody else can report them.
func (e *Engine) WaitGoroutines() (cutShort []string) {
	var running []pml.ID
	e.Locked(func(*pml.PML) { running = slices.Collect(maps.Keys(e.cancels)) })
	for _, id := range running {
		<-e.Done(id)
	}
	e.Locked(func(*pml.PML) { cutShort = e.cutShort })
	return cutShort
}

type callName string

func (n callName) String() string { return string(n) }

// A backgroundContext is that of a wait by a goroutine of Go, while the program may be busy. Such a wait
// is in stall reports, but does not make the rank count as waiting.
type backgroundContext struct{ context.Context }
