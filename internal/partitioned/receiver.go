package partitioned

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// A Receiver is the receiving end. Its methods are safe from any goroutine.
type Receiver struct {
	Config
	round
	setup    [1]setup
	setupErr error     // fails every round: there is no valid setup, or the buffer is too short
	arrivals []arrival // one for each of the sender's partitions; nil until the setup is here
	deferred bool      // a round has begun, and its receives wait for the setup
}

// An arrival is the pml.Observer of one partition.
type arrival struct {
	receiver  *Receiver
	partition int
}

// NewReceiver returns a receiver, and starts to receive its setup.
func NewReceiver(c Config) *Receiver {
	r := &Receiver{Config: c}
	c.Engine.Locked(func(p *pml.PML) {
		p.Detach(p.Receive(c.Setup, datatype.Buffer(r.setup[:], datatype.Of[setup]())), r)
	})
	return r
}

// Observe implements pml.Observer, for the setup.
func (r *Receiver) Observe(p *pml.PML, result pml.Result) {
	switch s, room := r.setup[0], len(r.Buffer.Bytes); {
	case result.Err != nil:
		r.setupErr = result.Err
	case s.Partitions < 1 || s.PartitionBytes < 0 || s.FirstTag < 0 || s.FirstTag > math.MaxInt32-s.Partitions+1:
		r.setupErr = fmt.Errorf("%w: its partitioned send is malformed", pml.ErrPeerFailed)
	default:
		if s.PartitionBytes > int64(room)/s.Partitions {
			r.setupErr = &pml.TruncationError{Length: int(s.Partitions * s.PartitionBytes), Room: room, Wanted: *r.Buffer.Type}
			r.setup[0].PartitionBytes = 0 // the partitions are received into nothing, so that the sender goes on
		}
		r.marked, r.arrivals = make([]bool, s.Partitions), make([]arrival, s.Partitions)
		for i := range r.arrivals {
			r.arrivals[i] = arrival{r, i}
		}
	}
	switch {
	case !r.deferred:
	case r.arrivals == nil:
		r.postReceives(p) // posts none
	default: // an observer must not start a request itself
		go func() { _ = r.Engine.Do(r.postReceives) }() // a closed engine has ended the round
	}
}

// Start begins a round, and returns its request.
func (r *Receiver) Start() (id pml.ID, err error) {
	closed := r.Engine.Do(func(p *pml.PML) {
		if r.deferred || r.inFlight > 0 {
			err = ErrActive
			return
		}
		id = p.PromiseFor(int(r.Setup.Peer), r)
		r.Rounds.Add(1)
		r.request, r.deferred = id, true
		if r.arrivals != nil || r.setupErr != nil {
			r.postReceives(p)
		}
	})
	return id, cmp.Or(closed, err)
}

// postReceives starts a receive for each of the sender's partitions, once the setup has come or
// failed. The engine is locked.
func (r *Receiver) postReceives(p *pml.PML) {
	r.deferred = false
	r.begin(r.request)
	r.inFlight, r.err = len(r.arrivals), r.setupErr
	if r.inFlight == 0 {
		r.finish(p)
	}
	for i := range r.arrivals {
		p.Detach(p.Receive(r.partition(&r.setup[0], i)), &r.arrivals[i])
	}
}

// Observe implements pml.Observer.
func (a *arrival) Observe(p *pml.PML, result pml.Result) {
	r := a.receiver
	r.marked[a.partition] = result.Err == nil
	r.err = cmp.Or(r.err, result.Err)
	r.inFlight--
	if r.inFlight == 0 {
		r.finish(p)
	}
}

// finish completes the round's request.
func (r *Receiver) finish(p *pml.PML) {
	result := pml.Result{Peer: r.Setup.Peer, Tag: r.Setup.Tag, Err: r.err}
	if r.err == nil {
		result.Count = int(r.setup[0].Partitions*r.setup[0].PartitionBytes) / r.Buffer.Type.Size
	}
	r.Rounds.Add(-1)
	p.Resolve(r.request, result)
}

// Arrived reports whether all that the sender has for one of the receiver's partitions is in the
// buffer, in the latest round. It polls once if not. If the round has failed, it returns the reason.
func (r *Receiver) Arrived(partition int) (arrived bool, err error) {
	check := func(*pml.PML) { arrived, err = r.hasArrived(partition) }
	r.Engine.Locked(check)
	if !arrived && err == nil {
		r.Engine.Poll()
		r.Engine.Locked(check)
	}
	return arrived, err
}

func (r *Receiver) hasArrived(partition int) (bool, error) {
	switch {
	case r.request == 0:
		return false, ErrInactive
	case r.deferred || r.err != nil:
		return false, r.err
	}
	ours, theirs := len(r.Buffer.Bytes)/r.Partitions, max(int(r.setup[0].PartitionBytes), 1)
	if ours == 0 { // empty partitions correspond by their numbers
		ours, theirs = len(r.marked), r.Partitions
	}
	first, end := partition*ours/theirs, ((partition+1)*ours+theirs-1)/theirs
	return !slices.Contains(r.marked[min(first, len(r.marked)):min(end, len(r.marked))], false), nil
}

// String is the purpose of a round's request.
func (r *Receiver) String() string {
	if r.deferred {
		return fmt.Sprintf("a partitioned send with tag %d from", r.Setup.Tag)
	}
	return fmt.Sprintf("partitions %s of the send with tag %d from", r.describeUnmarked(), r.Setup.Tag)
}
