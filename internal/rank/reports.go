package rank

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/pml"
)

// Answer implements pmi.NoticeHandler. It returns the encoded report on a topic that gorun asks
// about, or nil for an unknown topic.
func (rt *Runtime) Answer(topic string) []byte {
	<-rt.engineStarted
	switch topic {
	case observe.TopicActivity:
		return observe.Encode(rt.Activity())
	case observe.TopicState:
		return observe.Encode(rt.State())
	case observe.TopicUsage:
		return observe.Encode(rt.Usage())
	}
	return nil
}

// PeerDied implements pmi.NoticeHandler. It passes on a death that gorun has seen, which the
// transports may not have: they know only of the peers that they are connected to.
func (rt *Runtime) PeerDied(rank int, reason string) {
	<-rt.engineStarted
	if uint(rank) < uint(rt.Size) {
		rt.Comms.PeerDied(rank, errors.New(reason))
	}
}

// Activity returns the counters from which a stall is detected. It is cheap and wakes no waiter,
// so it can be sampled while the job runs.
func (rt *Runtime) Activity() observe.Activity {
	u := rt.Engine.Usage()
	total := u.Total()
	moves := u.Waits + u.Moves + total.Sent.Messages
	for _, tally := range total.Received {
		moves += tally.Messages + tally.Bytes
	}
	var self syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &self)
	return observe.Activity{Waiting: u.Waiting > 0 || rt.finalizing.Load(), Moves: moves, CPU: time.Duration(self.Utime.Nano() + self.Stime.Nano())}
}

// Usage returns the rank's traffic so far and the memory that it holds, for metrics and
// statistics.
func (rt *Runtime) Usage() observe.Usage {
	e := rt.Engine.Usage()
	u := observe.Usage{
		Sizes: e.Sizes[:], Retries: e.Retries,
		Fallbacks: map[string]uint64{"get_unavailable": e.GetsUnavailable, "put_unavailable": e.PutsUnavailable, "out_of_resources": e.RetriesExhausted},
		Posted:    e.Posted, Unexpected: e.Unexpected, Transfers: e.Transfers, UnexpectedBytes: e.UnexpectedBytes,
		PoolBytes: rt.memoryUse.pool, HeapBytes: rt.Heap.Used(), Elapsed: time.Since(rt.started), Waited: e.Waited,
	}
	if rt.memoryUse.pinned != nil {
		u.PinnedBytes = rt.memoryUse.pinned()
	}
	u.InCalls, u.Calls = rt.Recorder.CallTimes()
	for _, t := range e.Traffic {
		link := observe.Link{Peer: t.Peer, Transport: rt.transportName(t.Peer), Sent: observe.Tally(t.Sent)}
		for i, tally := range t.Received {
			link.Received[i] = observe.Tally(tally)
		}
		u.Links = append(u.Links, link)
	}
	return u
}

// maxHeld is how many unreceived messages a State lists.
const maxHeld = 1024

// State returns what the rank is waiting for and the messages that it has not received, for a
// stall report. It briefly wakes every parked goroutine, which records its own stack.
func (rt *Runtime) State() observe.State {
	s := observe.State{Finalizing: rt.finalizing.Load(), Entered: rt.Comms.LatestCalls(), Members: map[uint64][]int32{}}
	for _, w := range rt.Engine.Waits() {
		s.Waits = append(s.Waits, rt.describeWait(w, s.Members))
	}
	rt.Engine.Locked(func(p *pml.PML) {
		for e := range p.Unreceived() {
			if _, userContext := coll.CommOf(e.Context); userContext && len(s.Held) < maxHeld {
				s.Held = append(s.Held, toMessage(e))
			}
		}
	})
	slices.SortFunc(s.Held, compareMessages)
	return s
}

// describeWait converts one of the engine's waits for a report. It also adds to members the ranks
// of each communicator that the wait involves.
func (rt *Runtime) describeWait(w progress.Wait, members map[uint64][]int32) (d observe.Wait) {
	d.Call, d.Site = findUserCall(w.Callers)
	if w.Supervised { // a collective
		d.Communicator, _ = coll.CommOf(w.Context)
		d.Collective = w.Tag
		members[d.Communicator] = rt.Comms.Ranks(d.Communicator)
		if d.Call == "" {
			d.Call = "nonblocking " + w.Name
		}
		return d
	}
	d.Call = cmp.Or(d.Call, "a nonblocking call")
	for _, e := range w.Requests {
		if e.Peer != pml.NoPeer {
			message := toMessage(e)
			d.For = append(d.For, message)
			members[message.Communicator] = rt.Comms.Ranks(message.Communicator)
		}
	}
	slices.SortFunc(d.For, compareMessages)
	return d
}

// toMessage converts one of the PML's requests or unreceived messages for a report.
func toMessage(e pml.Entry) observe.Message {
	kinds := [...]observe.MessageKind{
		pml.Posted: observe.Receive, pml.Moving: observe.Transfer, pml.Starved: observe.Starved,
		pml.Announced: observe.Send, pml.Promised: observe.Answer, pml.Held: observe.Held,
	}
	id, _ := coll.CommOf(e.Context)
	return observe.Message{Kind: kinds[e.State], Peer: int(e.Peer), Tag: int(e.Tag), Communicator: id, Bytes: e.Bytes, Purpose: e.Purpose}
}

func compareMessages(a, b observe.Message) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Peer, b.Peer), cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.Communicator, b.Communicator))
}

// module is the prefix of the names of this library's functions in a stack trace.
const module = "github.com/gorun-mpi/mpi"

// apiPackages are what follows module in the names of the functions that a program calls.
var apiPackages = []string{".", "/rma.", "/mpiio.", "/npy."}

// cFunctions follows module in the names of the functions through which C enters. Go's stack does not
// show their callers.
const cFunctions = "/libmpi/internal/binding.MPI_"

// findUserCall finds where a stack passes from the program into one of apiPackages. It returns the
// function that the program called, such as "Recv", and the caller's location, such as
// "heat/main.go:21". Both are empty if the stack has no such call, as on a goroutine of the
// library's own.
func findUserCall(callers []uintptr) (call, location string) {
	frames := runtime.CallersFrames(callers)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name, ours := strings.CutPrefix(strings.ReplaceAll(frame.Function, "[...]", ""), module)
		ours = ours && !strings.HasSuffix(frame.File, "_test.go")
		switch public := slices.ContainsFunc(apiPackages, func(p string) bool { return strings.HasPrefix(name, p) }); {
		case ours && strings.HasPrefix(name, cFunctions):
			return name[strings.LastIndex(name, ".")+1:], ""
		case ours && strings.HasPrefix(name, "/libmpi/"): // between a C function and the API
		case ours && public:
			call = name[strings.LastIndex(name, ".")+1:]
		case ours && strings.HasPrefix(name, "/internal/"):
			call = "" // the library itself made the call
		case call != "":
			return call, fmt.Sprintf("%s:%d", filepath.Join(filepath.Base(filepath.Dir(frame.File)), filepath.Base(frame.File)), frame.Line)
		}
	}
	return "", ""
}

// reportOwnStalls prints what this rank waits for, each time that it has waited for the given time
// with nothing moving, until ctx ends. It stands in for gorun's report on the whole job where
// another launcher, or none, started the ranks.
func (rt *Runtime) reportOwnStalls(ctx context.Context, after time.Duration) {
	activities := func() []observe.Activity { return []observe.Activity{rt.Activity()} }
	stall.Watch(ctx, after, activities, func() {
		ranks := make([]stall.Rank, rt.Size)
		ranks[rt.Rank].State = new(rt.State())
		rt.log(fmt.Sprintf("nothing has moved here for %v\n%s", after, stall.Report(ranks)))
	})
}

// startReporting sets up the reports on the topics that gorun has asked for, and the rank's own
// stall reports if mpi_stall_after is set. It returns the PML's trace hook, or nil if there is no
// tracing. The goroutines that it starts outlive ctx, and run until stopReporters is called.
func (rt *Runtime) startReporting(ctx context.Context, boot *bootstrap.Job, topics []string) func(pml.Event) {
	ctx, rt.stopReporters = context.WithCancel(context.WithoutCancel(ctx))
	rt.sendFinalReports = func() {
		rt.Recorder.Flush()
		if slices.Contains(topics, observe.TopicUsage) {
			_ = boot.Report(ctx, observe.TopicUsage, observe.Encode(rt.Usage())) // best effort
		}
	}
	if after := params.StallAfter.In(rt.Settings); after > 0 {
		rt.reporters.Go(func() {
			<-rt.engineStarted
			rt.reportOwnStalls(ctx, after)
		})
	}
	return rt.startRecorder(ctx, boot, topics)
}
