package progress

import (
	"context"
	"fmt"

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
		})
		result = work(ctx)
	}()
	return id
}

type callName string

func (n callName) String() string { return string(n) }
