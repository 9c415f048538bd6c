// Package observe holds what a rank can tell about itself, and the recorder of its
// calls. The reports travel to gorun as gobs, so either side may be the newer.
package observe

import (
	"bytes"
	"encoding/gob"
	"time"
)

// The topics of gorun's questions, and of the reports that it asks for up front.
const (
	TopicActivity = "pulse"
	TopicState    = "state"
	TopicUsage    = "usage" // also reported, once, at the end
	TopicCalls    = "calls" // makes ranks time their calls, for Usage
	TopicTrace    = "trace" // reported in batches
)

// A Report is any of them.
type Report interface {
	Activity | State | Usage | Batch
}

// Encode is the inverse of Decode.
func Encode[R Report](report R) []byte {
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(report) // these types always encode
	return data.Bytes()
}

// Decode returns nil unless data is such a report.
func Decode[R Report](data []byte) *R {
	report := new(R)
	if gob.NewDecoder(bytes.NewReader(data)).Decode(report) != nil {
		return nil
	}
	return report
}

// A Activity is enough to tell whether a rank is stalled.
type Activity struct {
	Waiting bool          // some goroutine is blocked in the library
	Moves   uint64        // changes whenever any bytes move, or a wait begins
	CPU     time.Duration // used by its process so far
}

// A State is what a rank is waiting for. Peers are ranks of the job.
type State struct {
	Waits      []Wait
	Held       []Message // that no receive has matched; the first so many
	Finalizing bool
	Entered    map[uint64]int32   // by communicator, the number of its latest collective
	Members    map[uint64][]int32 // of the communicators that it is waiting on
}

// A Wait is a blocked goroutine.
type Wait struct {
	Call, Site string // as in "Recv" and "main.go:21"
	For        []Message

	Collective   int32 // its number, or zero
	Communicator uint64
}

// Any is a wildcard in a Message.
const Any = -1

// A Message is one that is held, or an operation that waits.
type Message struct {
	Kind         MessageKind
	Peer, Tag    int
	Communicator uint64
	Bytes        int
}

// A MessageKind says where a Message stands.
type MessageKind uint8

// New kinds go at the end.
const (
	Receive  MessageKind = iota + 1 // that nothing has matched
	Send                            // that no receive has matched
	Starved                         // a send that flow control holds back
	Transfer                        // that has matched, or waits for a connection
	Answer                          // to a one-sided request
	Held
)

// A Tally counts messages and their bytes.
type Tally struct{ Messages, Bytes uint64 }

// Protocols name the elements of Link.Received.
var Protocols = [...]string{"eager", "get", "put", "send"}

// A Link is the traffic with one peer.
type Link struct {
	Peer      int
	Transport string
	Sent      Tally
	Received  [len(Protocols)]Tally
}

// Usage is a rank's totals so far, and what it holds now.
type Usage struct {
	Links     []Link
	Sizes     []uint64          // received messages, by the least c with 4^c >= bytes
	Fallbacks map[string]uint64 // by reason
	Retries   uint64

	Posted, Unexpected, Transfers                      int
	UnexpectedBytes, PoolBytes, HeapBytes, PinnedBytes int

	Elapsed, Waited time.Duration
	InCalls         time.Duration            // with at least one under way; only with TopicCalls
	Calls           map[string]time.Duration // likewise
}

// A Batch is part of a rank's trace.
type Batch struct {
	Host      int
	Offset    time.Duration // to add to its times, for those of gorun's clock
	Uncertain time.Duration // how far off that may be
	Events    []Event
}

// An Event is the start or end of a call, or of a message's flight.
type Event struct {
	Time int64 // in nanoseconds since 1970
	Kind EventKind
	Name string // of a call
	Lane int    // calls that overlap have different ones

	Peer, Tag, Bytes int
	Ordinal          uint64 // among the messages from one rank to another
}

// An EventKind says what an Event marks.
type EventKind uint8

// New kinds go at the end.
const (
	Began EventKind = iota + 1
	Ended
	Left
	Matched
)

func (t *Tally) add(other Tally) {
	t.Messages += other.Messages
	t.Bytes += other.Bytes
}

// ByTransport adds up the links of each transport.
func (u *Usage) ByTransport() map[string]Link {
	sums := map[string]Link{}
	for _, link := range u.Links {
		sum := sums[link.Transport]
		sum.Sent.add(link.Sent)
		for i, tally := range link.Received {
			sum.Received[i].add(tally)
		}
		sums[link.Transport] = sum
	}
	return sums
}
