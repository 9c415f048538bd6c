// Package observe defines the reports that a rank gives about itself (reports.go), and the
// Recorder that times and traces its calls (recorder.go). Package rank fills the reports in. Stall
// reports, statistics, metrics and traces are made from them.
//
// The reports travel to gorun as gobs, so either side may be the newer, provided that fields keep
// their names and constants their values.
package observe

import (
	"bytes"
	"encoding/gob"
	"time"
)

// The topics name the reports. gorun either asks a rank about a topic when it needs the report,
// or lists the topic when the rank finishes Init, and the rank then acts on it unasked.
const (
	TopicActivity = "pulse" // an Activity, when asked; the word on the wire differs
	TopicState    = "state" // a State, when asked
	TopicUsage    = "usage" // a Usage, when asked; if listed, also once at the end
	TopicCalls    = "calls" // if listed, the rank times its calls, for its Usage
	TopicTrace    = "trace" // if listed, the rank sends a Batch every so often
)

// Report is the set of types that travel as reports.
type Report interface {
	Activity | State | Usage | Batch
}

// Encode returns a report as a gob.
func Encode[R Report](report R) []byte {
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(report) // these types always encode
	return data.Bytes()
}

// Decode undoes Encode. It returns nil if data is not a report of type R.
func Decode[R Report](data []byte) *R {
	report := new(R)
	if gob.NewDecoder(bytes.NewReader(data)).Decode(report) != nil {
		return nil
	}
	return report
}

// An Activity is a cheap sample of a rank. Two samples tell whether the rank was stalled in
// between.
type Activity struct {
	Waiting bool          // some goroutine is blocked in the library
	Moves   uint64        // changes whenever any bytes move, or a wait begins
	CPU     time.Duration // used by the rank's process so far
}

// A State says what a rank is waiting for. Its peers are ranks of the job, not of a communicator.
type State struct {
	Waits      []Wait
	Held       []Message          // messages that no receive has matched, up to a limit
	Finalizing bool               // the rank has called Finalize
	Entered    map[uint64]int32   // by communicator, the number of the latest collective entered
	Members    map[uint64][]int32 // by communicator, its ranks; only for those that Waits involve
}

// A Wait is a blocked goroutine, or a nonblocking collective that is waiting.
type Wait struct {
	Call, Site string    // the call and where it was made, as in "Recv" and "heat/main.go:21"
	For        []Message // the requests that it waits for, unless it is a collective

	Collective   int32  // the collective's number on its communicator, or zero if it is none
	Communicator uint64 // the collective's communicator
}

// Any is the wildcard for a Message's Peer or Tag.
const Any = -1

// A Message describes an unfinished request, or a message that has arrived and has not been
// received.
type Message struct {
	Kind         MessageKind
	Peer, Tag    int
	Communicator uint64
	Bytes        int
	// Purpose says what an Answer is for, or is empty. If there is a peer, the peer's name completes it.
	Purpose string
}

// A MessageKind says what a Message is, and how far it has got.
type MessageKind uint8

// The values travel to gorun, so new kinds go at the end.
const (
	Receive  MessageKind = iota + 1 // a receive that no message has matched
	Send                            // a send that no receive has matched
	Starved                         // a send that flow control holds back
	Transfer                        // a send or receive that has matched, or waits for a connection
	Answer                          // a wait for the answer to a one-sided request, or for a nonblocking collective
	Held                            // a message that has arrived, and that no receive has matched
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

// A Usage is a rank's totals so far, and what it holds now.
type Usage struct {
	Links     []Link
	Sizes     []uint64          // Sizes[c] counts the received messages for which c is the least with 4^c >= bytes
	Fallbacks map[string]uint64 // steps down the ladder, by reason
	Retries   uint64            // of a registration, get or put that was out of resources

	Posted, Unexpected, Transfers                      int // the lengths of the PML's queues
	UnexpectedBytes, PoolBytes, HeapBytes, PinnedBytes int

	Elapsed, Waited time.Duration            // since the engine started; and of that, with a goroutine blocked
	InCalls         time.Duration            // with at least one call under way; only if calls are timed
	Calls           map[string]time.Duration // the time in calls, by name; only if calls are timed
}

// A Batch is part of a rank's trace.
type Batch struct {
	Host      int           // the number of the rank's host, whose ranks share a clock
	Offset    time.Duration // added to the events' times, gives times on gorun's clock
	Uncertain time.Duration // how far off Offset may be
	Events    []Event
}

// An Event is the start or end of a call, or the departure or matching of a message.
type Event struct {
	Time int64 // in nanoseconds since 1970
	Kind EventKind
	Name string // the call's name, for Began
	Lane int    // the call's row in the trace viewer; calls that overlap have different lanes

	Peer, Tag, Bytes int    // of a message
	Ordinal          uint64 // identifies a message among those from one rank to another, at both ends
}

// An EventKind says what an Event marks.
type EventKind uint8

// The values travel to gorun, so new kinds go at the end.
const (
	Began   EventKind = iota + 1 // a call began
	Ended                        // a call ended
	Left                         // a message was handed to a transport
	Matched                      // a message was matched with a receive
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
