package rank

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/pml"
)

// Finalize waits for every rank to call it, and releases all that this one holds.
// The engine runs on meanwhile, since a peer may still need its answers.
func (m *Runtime) Finalize(ctx context.Context) error {
	if m.leaving.Swap(true) {
		return ErrFinalized
	}
	span := m.Recorder.Begin("Finalize")
	leftovers := map[observe.Message]int{}
	m.countLeftovers(leftovers, (*pml.PML).Unfinished)
	err := m.awaitTheOthers(ctx)
	if span.End(); err == nil {
		// Once a rank has died, messages are left over through nobody's fault.
		err = m.Comms.Audit(!m.failures.AnyDeath())
		m.countLeftovers(leftovers, (*pml.PML).Unreceived)
		m.warnOf(leftovers)
	}
	if params.PMLVerbose.In(m.Settings) {
		m.Engine.Locked(func(p *pml.PML) {
			if m.note(describeCounters(p.Usage())); m.footprint.work != nil {
				m.note(fmt.Sprintf("rdma: %v; %d bytes still pinned", m.footprint.work, m.footprint.pinned()))
			}
		})
	}
	m.lastReport()
	m.stopHelpers()
	m.helpers.Wait()
	m.finalized.Store(true)
	closeErr := errors.Join(m.Engine.Close(ErrFinalized), m.Heap.Close())
	if err == nil {
		err = m.overseer.Finalize()
	}
	return errors.Join(err, closeErr)
}

// Finalized reports whether this rank has left the job.
func (m *Runtime) Finalized() bool { return m.finalized.Load() }

// Cause returns why an operation really ended with err. Peers hang up as soon as every
// rank has called Finalize, and one that is quicker than this rank has not failed.
func (m *Runtime) Cause(err error) error {
	if m.leaving.Load() && !m.failures.AnyDeath() && errors.Is(err, pml.ErrPeerFailed) {
		return ErrFinalized
	}
	return err
}

// auditEvery is how soon a rank that is finalizing sees that a peer is stuck in a
// collective that does not match its own.
const auditEvery = 200 * time.Millisecond

func (m *Runtime) awaitTheOthers(ctx context.Context) error {
	waiting, done := context.WithCancel(ctx)
	var auditor sync.WaitGroup
	defer auditor.Wait()
	defer done()
	auditor.Go(func() {
		for ticks := time.Tick(auditEvery); ; _ = m.Comms.Audit(false) { // the last audit returns what these find
			select {
			case <-waiting.Done():
				return
			case <-ticks:
			}
		}
	})
	return m.overseer.Barrier(ctx)
}

const maxLeftovers = 10

func (m *Runtime) countLeftovers(counts map[observe.Message]int, list func(*pml.PML) iter.Seq[pml.Entry]) {
	m.Engine.Locked(func(p *pml.PML) {
		for e := range list(p) {
			if _, programs := coll.CommOf(e.Context); programs && (e.State != pml.Promised || e.Peer == pml.NoPeer) {
				counts[messageOf(e)]++
			}
		}
	})
}

func (m *Runtime) warnOf(counts map[observe.Message]int) {
	var lines []string
	for i, leftover := range slices.SortedFunc(maps.Keys(counts), compareMessages) {
		if i == maxLeftovers {
			lines = append(lines, fmt.Sprintf("and %d more", len(counts)-i))
			break
		}
		line := describeLeftover(leftover)
		if counts[leftover] > 1 {
			line += fmt.Sprintf(" (%d times)", counts[leftover])
		}
		lines = append(lines, line)
	}
	if lines != nil {
		m.note("warning: finalizing with unreceived messages or unfinished requests:\n  " + strings.Join(lines, "\n  "))
	}
}

func describeLeftover(l observe.Message) string {
	envelope := stall.Envelope(l, fmt.Sprint("rank ", l.Peer), stall.Communicator(l.Communicator))
	switch l.Kind {
	case observe.Held:
		return fmt.Sprintf("an unreceived message of %d bytes from %s", l.Bytes, envelope)
	case observe.Receive:
		return "an unfinished receive from " + envelope
	case observe.Answer:
		return "an unfinished nonblocking collective"
	case observe.Transfer:
		return fmt.Sprintf("an unfinished transfer of %d bytes with %s", l.Bytes, envelope)
	default:
		return fmt.Sprintf("an unfinished send of %d bytes to %s", l.Bytes, envelope)
	}
}
