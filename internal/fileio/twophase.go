package fileio

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A collective transfer is two-phase I/O. The file is cut into stripes, which are dealt out in turn to
// a few ranks of each host, the aggregators. Only they make system calls, and each on whole stripes, or
// as much of them as the ranks cover. The transfer goes in rounds, of one stripe for each aggregator:
//
//  1. The ranks agree on the lowest offset that any has left, so that empty parts of the file cost
//     nothing. The same step stops them all if one has had an error.
//  2. Each rank sends the aggregators the lists of its runs in their stripes.
//  3. The data moves between the ranks' views and the aggregators' stripes, with no copy in between:
//     the lists serve the aggregator as layouts. A write then goes to the file, and a read has come from
//     there.
//
// So a rank needs memory for one stripe and its lists, however long the transfer.

const (
	// stripeBytes is long enough to hide the cost of a system call, and short enough that a stripe is
	// still in the cache when it is written.
	stripeBytes = 1 << 20
	// aggregatorsPerHost can fill a host's link to a file system. More would only contend for the file.
	aggregatorsPerHost = 4
	// longRun is the mean length of a run from which a rank gains nothing by aggregation.
	longRun = stripeBytes
)

// stripes is what a File keeps for collective transfers.
type stripes struct {
	aggregators []int  // stripe i belongs to aggregators[i%len(aggregators)]
	buffer      []byte // for this rank's stripe; nil until it has had one
	covered     *coverage
}

// chooseAggregators returns the first ranks of each host.
func (f *File) chooseAggregators() (aggregators []int) {
	_, worldRanks := rank.Unwrap(f.Comm)
	chosen := map[int]int{} // by host
	for r, peer := range worldRanks {
		if host := f.Runtime.Hosts[peer]; chosen[host] < aggregatorsPerHost {
			chosen[host]++
			aggregators = append(aggregators, r)
		}
	}
	return aggregators
}

// TransferAll carries out an access together with the other ranks', and returns the number of elements.
// If it fails on one rank it fails on all, except with io.EOF.
func (f *File) TransferAll(ctx context.Context, call Call, a Access) (int, error) {
	t, own := f.newTransfer(a)
	// Only once all have come is the file as long as the ranks' earlier writes have made it.
	if err := f.Agree(ctx, call, own); err != nil {
		return 0, err
	}
	own = f.stopAtEndOfFile(&t)
	if own == nil && t.betterAlone(f.Comm.Size()) {
		own = f.transferAlone(ctx, &t)
	}
	for {
		first, err := f.agree(ctx, call, own, "", t.next())
		switch {
		case err != nil:
			return 0, err
		case first == none:
			return t.result()
		}
		r := round{File: f, transfer: &t, firstStripe: first / stripeBytes}
		if err := r.run(ctx); err != nil {
			return 0, mpierr.Cause(err)
		}
		own = r.fileErr
	}
}

// betterAlone reports whether a rank should leave the aggregators out of its transfer.
func (t *transfer) betterAlone(ranks int) bool {
	return ranks == 1 || !t.positions.Ascending() || len(t.memory.Bytes) >= longRun*t.positions.RunCount()
}

// A round is one rank's part in one round of a collective transfer.
type round struct {
	*File
	*transfer
	firstStripe int

	parts   map[int]part // what this rank has in each aggregator's stripe
	fileErr error        // of this rank's system calls; it does not end the round
}

// A part is the runs that one rank has in one stripe.
type part struct {
	starts, lengths []int // in bytes from the start of the stripe
	from, bytes     int   // where they are in the rank's packed bytes
}

// run carries out the round. It returns an error only if communication fails.
func (r *round) run(ctx context.Context) error {
	if r.stripes.aggregators == nil {
		r.stripes.aggregators = r.chooseAggregators()
	}
	r.divide()
	me := r.Comm.Rank()
	own := r.parts[me]
	delete(r.parts, me)
	lists := map[int][]int{}
	for aggregator, p := range r.parts {
		lists[aggregator] = slices.Concat(p.starts, p.lengths)
	}
	received, err := mpi.SparseExchange(ctx, r.Comm, lists)
	if err != nil {
		return err
	}
	hasStripe := own.bytes > 0 || len(received) > 0
	if hasStripe {
		r.cover(own, received)
	}
	if hasStripe && !r.writing {
		r.moveStripe()
	}
	if err := r.exchange(ctx, received); err != nil {
		return err
	}
	r.copyOwn(own)
	if hasStripe && r.writing {
		r.moveStripe()
	}
	return nil
}

// divide takes the transfer's runs in the round's stripes, and sorts them into parts.
func (r *round) divide() {
	aggregators := r.stripes.aggregators
	r.parts = map[int]part{}
	for stripe := r.next() / stripeBytes; stripe < r.firstStripe+len(aggregators); stripe = r.next() / stripeBytes {
		p, base := part{from: r.done}, stripe*stripeBytes
		for offset, length := range r.runs(r.end - r.done) {
			if offset >= base+stripeBytes {
				break
			}
			length = min(length, base+stripeBytes-offset)
			p.starts, p.lengths, p.bytes = append(p.starts, offset-base), append(p.lengths, length), p.bytes+length
		}
		r.parts[aggregators[stripe%len(aggregators)]] = p
		r.done += p.bytes
	}
}

// cover prepares this rank's stripe, and records which of its bytes the ranks have asked for.
func (r *round) cover(own part, received map[int][]int) {
	s := &r.stripes
	if s.buffer == nil {
		s.buffer, s.covered = make([]byte, stripeBytes), new(coverage)
	}
	s.covered.reset()
	s.covered.add(own.starts, own.lengths)
	for _, list := range received {
		s.covered.add(list[:len(list)/2], list[len(list)/2:])
	}
}

// moveStripe writes the covered bytes of this rank's stripe to the file, or else reads them.
func (r *round) moveStripe() {
	s := &r.stripes
	n, index := len(s.aggregators), slices.Index(s.aggregators, r.Comm.Rank())
	stripe := r.firstStripe + (index-r.firstStripe%n+n)%n
	for from, to := range s.covered.spans(r.maxGap()) {
		if r.fileErr = r.move(r.writing, s.buffer[from:to], stripe*stripeBytes+from); r.fileErr != nil {
			return
		}
	}
}

// copyOwn moves an aggregator's own part between its view and its stripe.
func (r *round) copyOwn(p part) {
	for i, start := range p.starts {
		if run := r.stripes.buffer[start:][:p.lengths[i]]; r.writing {
			datatype.Pack(run, r.memory, p.from)
		} else {
			datatype.Unpack(r.memory, run, p.from)
		}
		p.from += p.lengths[i]
	}
}

// exchange moves the parts between ranks. It is a neighborhood collective whose neighbors are those of
// this round alone: on one side the aggregators of this rank's parts, and on the other the ranks whose
// lists it has received.
func (r *round) exchange(ctx context.Context, received map[int][]int) error {
	aggregators, clients := slices.Sorted(maps.Keys(r.parts)), slices.Sorted(maps.Keys(received))
	var views datatype.Joined
	var ofView, ofStripe coll.Blocks
	views.Add(r.memory)
	for _, aggregator := range aggregators {
		ofView.Counts, ofView.Displs = append(ofView.Counts, r.parts[aggregator].bytes), append(ofView.Displs, r.parts[aggregator].from)
	}
	var err error
	for _, client := range clients {
		view, viewErr := r.viewOfStripe(received[client])
		views.Add(view)
		ofStripe.Counts, err = append(ofStripe.Counts, len(view.Bytes)), cmp.Or(err, viewErr)
	}
	collectives := rank.Collectives(r.Comm)
	if err = cmp.Or(err, views.Reserve()); err != nil {
		collectives.Reject()
		return err
	}
	ofView.Data, ofStripe.Data = views.Placeholder(0, 1), views.Placeholder(1, len(clients))
	call := coll.Call{
		Kind: coll.NeighborAlltoallv, Type: &coll.Untyped, Bytes: coll.AnyLength, Views: &views,
		Send: ofView, Recv: ofStripe, Neighbors: &coll.Neighborhood{Sources: clients, Destinations: aggregators},
	}
	if !r.writing {
		call.Send, call.Recv, call.Neighbors = ofStripe, ofView, &coll.Neighborhood{Sources: aggregators, Destinations: clients}
	}
	return collectives.Do(ctx, &call)
}

// viewOfStripe returns the bytes of this rank's stripe that a list of starts and lengths names.
func (r *round) viewOfStripe(list []int) (pml.Buffer, error) {
	runs, err := datatype.Blocks(list[:len(list)/2], list[len(list)/2:])
	if err != nil {
		return pml.Buffer{}, err
	}
	return datatype.Select(pml.Buffer{Bytes: r.stripes.buffer, Type: &coll.Untyped}, runs)
}
