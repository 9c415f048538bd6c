package mpi

import (
	"context"
	"math"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// probeOnly is a limit for Comm.claim that every message exceeds, so that none is claimed.
const probeOnly = -1

// claim is the common part of the probes, and of the receives that are built on them. It checks the
// arguments of op and waits for a matching message; for Iprobe and Improbe it polls once instead.
//
// If the message has at most limit bytes, claim takes it out of matching and returns a nonzero
// claim.ID. The caller must then receive or discard the message, even if err is not nil.
func (c *Comm) claim(ctx context.Context, op operation, t *datatype.Type, src, tag, limit int) (claim progress.Claim, found bool, status Status, err error) {
	nonblocking := op == opIprobe || op == opImprobe
	begin := c.recorderOrNil().Begin
	if nonblocking {
		begin = c.recorderOrNil().BeginPoll
	}
	defer begin(op.String()).End()
	from, err := c.checkEnvelope(op, src, tag, typeError(t))
	switch {
	case err != nil:
		return claim, false, Status{}, err
	case src == ProcNull:
		return claim, true, procNullStatus, nil
	case nonblocking:
		claim, found = c.engine.TryClaim(from, &t.Type, limit)
		if !found {
			return claim, false, Status{}, nil
		}
	default:
		claim = c.engine.Claim(ctx, from, &t.Type, limit)
	}
	status, err = c.statusOf(op, claim.Result)
	return claim, err == nil, status, err
}

// Probe waits for a message that [Recv] would match, and describes it without receiving it. The
// status counts elements of type T. Another goroutine may receive the message before the caller
// does; [Mprobe] prevents that.
func Probe[T any](ctx context.Context, c *Comm, src, tag int) (Status, error) {
	_, _, status, err := c.claim(ctx, opProbe, datatype.Of[T](), src, tag, probeOnly)
	return status, err
}

// Iprobe is like [Probe], but does not wait: found is false if no matching message has arrived.
func Iprobe[T any](c *Comm, src, tag int) (status Status, found bool, err error) {
	_, found, status, err = c.claim(context.Background(), opIprobe, datatype.Of[T](), src, tag, probeOnly)
	return status, found, err
}

// A Message is a message that [Mprobe] or [Improbe] has claimed, so that no other receive can match
// it. The program must pass it to [Mrecv] or call [Message.Discard]. Until then the payload of a
// long message stays with its sender.
type Message struct {
	Source int // the sender's rank in the communicator
	Tag    int
	Bytes  int // the length of the payload

	comm *Comm
	id   pml.ID // of the claim; zero if the source was ProcNull
	head [pml.PreviewBytes]byte
}

// Mprobe waits for a message that [Recv] would match, and claims it: only [Mrecv] can then receive
// it.
func Mprobe(ctx context.Context, c *Comm, src, tag int) (*Message, error) {
	return c.mprobe(ctx, opMprobe, src, tag)
}

// Improbe is like [Mprobe], but does not wait: it returns nil if no matching message has arrived.
func Improbe(c *Comm, src, tag int) (*Message, error) {
	return c.mprobe(context.Background(), opImprobe, src, tag)
}

func (c *Comm) mprobe(ctx context.Context, op operation, src, tag int) (*Message, error) {
	claim, found, status, err := c.claim(ctx, op, datatype.Of[byte](), src, tag, math.MaxInt)
	if !found {
		return nil, err
	}
	m := &Message{Source: status.Source, Tag: status.Tag, Bytes: status.Count, comm: c, id: claim.ID}
	copy(m.head[:], claim.Head)
	return m, nil
}

// Head returns the first 64 bytes of the payload, or all of a shorter payload, without receiving
// the message.
func (m *Message) Head() []byte {
	if m == nil {
		return nil
	}
	return m.head[:min(m.Bytes, len(m.head))]
}

// Mrecv receives into buf a message that [Mprobe] or [Improbe] claimed. The message has already
// matched, so the call runs to its end even if ctx ends first.
func Mrecv[T any](ctx context.Context, m *Message, buf []T) (Status, error) {
	b, err := bufferOf(buf)
	switch {
	case m == nil || m.comm == nil:
		return Status{}, callError("Mrecv", invalid("the message did not come from Mprobe"))
	case m.comm.runtime.Finalized():
		return Status{}, opMrecv.wrapError(m.Source, m.Tag, ErrFinalized)
	case err != nil:
		return Status{}, opMrecv.wrapError(m.Source, m.Tag, err)
	case m.id == 0:
		return procNullStatus, nil
	}
	return m.comm.receiveClaimed(ctx, opMrecv, m.id, b)
}

// receiveClaimed receives into b the message that the claim id holds.
func (c *Comm) receiveClaimed(ctx context.Context, op operation, id pml.ID, b pml.Buffer) (Status, error) {
	defer c.recorderOrNil().Begin(op.String()).End()
	return Request{comm: c, op: op}.statusOf(c.engine.ReceiveClaimed(ctx, id, b))
}

// Discard drops the message without moving its payload. The send succeeds, unless the sender used
// [IsendTracked], whose delivery then fails with [ErrDiscarded].
func (m *Message) Discard() error {
	if m == nil || m.id == 0 {
		return nil
	}
	if err := m.comm.checkRuntime(); err != nil {
		return callError("Discard", err)
	}
	return callError("Discard", m.comm.engine.Discard(m.id))
}
