package progress

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"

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
		defer e.catchFaults()()
		result = work(ctx)
	}()
	return id
}

// catchFaults has a fault on the calling goroutine go to Config.OnFault. The caller defers the result.
func (e *Engine) catchFaults() func() {
	if e.config.OnFault == nil {
		return func() {}
	}
	debug.SetPanicOnFault(true)
	return func() {
		value := recover()
		if fault, ok := value.(interface{ Addr() uintptr }); ok {
			e.config.OnFault(fault.Addr())
		}
		if value != nil {
			panic(value)
		}
	}
}

// A Count counts calls that are under way. As a [Condition] it is met at zero, which the engine sees at
// the next call on it.
type Count struct{ atomic.Int32 }

// Met implements Condition.
func (c *Count) Met() bool { return c.Load() == 0 }

// Arm implements Condition. It has nothing to do.
func (c *Count) Arm() {}

type callName string

func (n callName) String() string { return string(n) }

// A backgroundContext is that of a wait by a goroutine of Go, while the program may be busy. Such a wait
// is in stall reports, but does not make the rank count as waiting.
type backgroundContext struct{ context.Context }
