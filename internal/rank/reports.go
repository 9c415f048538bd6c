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
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// Answer implements pmi.Listener.
func (m *Runtime) Answer(topic string) []byte {
	<-m.running
	switch topic {
	case observe.TopicActivity:
		return observe.Encode(m.Activity())
	case observe.TopicState:
		return observe.Encode(m.State())
	case observe.TopicUsage:
		return observe.Encode(m.Usage())
	}
	return nil
}

// PeerDied implements pmi.Listener.
func (m *Runtime) PeerDied(rank int, reason string) {
	<-m.running
	if uint(rank) < uint(m.Size) {
		m.Comms.PeerDied(rank, errors.New(reason))
	}
}

// Activity is cheap, and disturbs nothing.
func (m *Runtime) Activity() observe.Activity {
	u := m.Engine.Usage()
	total := u.Total()
	moves := u.Waits + u.Moves + total.Sent.Messages
	for _, tally := range total.Received {
		moves += tally.Messages + tally.Bytes
	}
	var self syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &self)
	return observe.Activity{Waiting: u.Waiting > 0 || m.leaving.Load(), Moves: moves, CPU: time.Duration(self.Utime.Nano() + self.Stime.Nano())}
}

// Usage is for metrics and statistics.
func (m *Runtime) Usage() observe.Usage {
	e := m.Engine.Usage()
	u := observe.Usage{
		Sizes: e.Sizes[:], Retries: e.Retries,
		Fallbacks: map[string]uint64{"get_unavailable": e.GetsUnavailable, "put_unavailable": e.PutsUnavailable, "out_of_resources": e.RetriesExhausted},
		Posted:    e.Posted, Unexpected: e.Unexpected, Transfers: e.Transfers, UnexpectedBytes: e.UnexpectedBytes,
		PoolBytes: m.footprint.pool, HeapBytes: m.Heap.Used(), Elapsed: time.Since(m.started), Waited: e.Waited,
	}
	if m.footprint.pinned != nil {
		u.PinnedBytes = m.footprint.pinned()
	}
	u.InCalls, u.Calls = m.Recorder.Times()
	for _, t := range e.Traffic {
		link := observe.Link{Peer: t.Peer, Transport: m.transportTo(t.Peer), Sent: observe.Tally(t.Sent)}
		for i, tally := range t.Received {
			link.Received[i] = observe.Tally(tally)
		}
		u.Links = append(u.Links, link)
	}
	return u
}

// maxHeld is how many unreceived messages a State lists.
const maxHeld = 1024

// State is for stall reports.
func (m *Runtime) State() observe.State {
	s := observe.State{Finalizing: m.leaving.Load(), Entered: m.Comms.Entered(), Members: map[uint64][]int32{}}
	for _, w := range m.Engine.Waits() {
		s.Waits = append(s.Waits, m.describeWait(w, s.Members))
	}
	m.Engine.Locked(func(p *pml.PML) {
		for e := range p.Unreceived() {
			if _, programs := coll.CommOf(e.Context); programs && len(s.Held) < maxHeld {
				s.Held = append(s.Held, messageOf(e))
			}
		}
	})
	slices.SortFunc(s.Held, compareMessages)
	return s
}

func (m *Runtime) describeWait(w progress.Wait, members map[uint64][]int32) (d observe.Wait) {
	if d.Call, d.Site = locate(w.Callers); w.Supervised {
		d.Communicator, _ = coll.CommOf(w.Context)
		d.Collective, members[d.Communicator] = w.Tag, m.Comms.Ranks(d.Communicator)
		if d.Call == "" {
			d.Call = "nonblocking " + w.Name
		}
		return d
	}
	for _, e := range w.Requests {
		if e.Peer != pml.NoPeer {
			message := messageOf(e)
			d.For, members[message.Communicator] = append(d.For, message), m.Comms.Ranks(message.Communicator)
		}
	}
	slices.SortFunc(d.For, compareMessages)
	return d
}

func messageOf(e pml.Entry) observe.Message {
	kinds := [...]observe.MessageKind{
		pml.Posted: observe.Receive, pml.Moving: observe.Transfer, pml.Starved: observe.Starved,
		pml.Announced: observe.Send, pml.Promised: observe.Answer, pml.Held: observe.Held,
	}
	id, _ := coll.CommOf(e.Context)
	return observe.Message{Kind: kinds[e.State], Peer: int(e.Peer), Tag: int(e.Tag), Communicator: id, Bytes: e.Bytes}
}

func compareMessages(a, b observe.Message) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Peer, b.Peer), cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.Communicator, b.Communicator))
}

const module = "github.com/gorun-mpi/mpi"

// locate finds, in a stack, the program's call of the library and where it was made.
func locate(callers []uintptr) (call, site string) {
	frames := runtime.CallersFrames(callers)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name, ours := strings.CutPrefix(strings.ReplaceAll(frame.Function, "[...]", ""), module)
		switch public := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "/rma."); {
		case ours && public && !strings.HasSuffix(frame.File, "_test.go"):
			call = name[strings.LastIndex(name, ".")+1:]
		case call != "":
			return call, fmt.Sprintf("%s:%d", filepath.Join(filepath.Base(filepath.Dir(frame.File)), filepath.Base(frame.File)), frame.Line)
		}
	}
	return "", ""
}

// reportOwnStalls is for a rank that has no gorun to see the whole job.
func (m *Runtime) reportOwnStalls(ctx context.Context, after time.Duration) {
	pulse := func() []observe.Activity { return []observe.Activity{m.Activity()} }
	for again := false; stall.Await(ctx, after, again, pulse); again = true {
		ranks := make([]stall.Rank, m.Size)
		ranks[m.Rank].State = new(m.State())
		m.note(fmt.Sprintf("nothing has moved here for %v\n%s", after, stall.Report(ranks)))
	}
}
