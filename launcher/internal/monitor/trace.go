package monitor

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
)

// A trace is a file in Chrome's trace event format, written as the events arrive. In that format's
// terms each rank is a process, with one thread for its messages and one for each lane of its
// calls. (Calls that overlap in time have different lanes.)
type trace struct {
	rankName func(rank int) string
	epoch    int64 // time zero of the trace, in nanoseconds since 1970

	mu      sync.Mutex
	file    *os.File // nil once closed
	out     *bufio.Writer
	offsets map[int]time.Duration // by host, what to add to its clock; shared, so that its ranks stay in step
	inCall  map[track]bool        // for each track written so far, whether a call is under way on it
	latest  float64               // the time of the latest event, in microseconds
}

// A track is one row of the timeline.
type track struct{ rank, thread int }

// messageThread is the thread of a rank's messages. Lane n of its calls is thread n+1.
const messageThread = 0

// A traceEvent is one event as the format defines it. The phases used here are B and E (a call
// begins and ends), X (a complete slice), s and f (a flow arrow starts and finishes) and M
// (metadata).
type traceEvent struct {
	Name     string     `json:"name,omitempty"`
	Category string     `json:"cat,omitempty"`
	Phase    string     `json:"ph"`
	Micros   float64    `json:"ts"`
	Duration float64    `json:"dur,omitempty"`
	Process  int        `json:"pid"`
	Thread   int        `json:"tid"`
	ID       string     `json:"id,omitempty"`
	Binding  string     `json:"bp,omitempty"`
	Args     *traceArgs `json:"args,omitempty"`
}

type traceArgs struct {
	Name  string `json:"name,omitempty"`
	Peer  *int   `json:"peer,omitempty"`
	Tag   *int   `json:"tag,omitempty"`
	Bytes *int   `json:"bytes,omitempty"`
}

// createTrace creates the file and writes the start of its JSON. rankName labels the ranks.
func createTrace(path string, rankName func(int) string) (*trace, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("--trace must name a file that can be written: %w", err)
	}
	t := &trace{
		rankName: rankName, epoch: time.Now().UnixNano(), file: file, out: bufio.NewWriter(file),
		offsets: map[int]time.Duration{}, inCall: map[track]bool{},
	}
	_, _ = t.out.WriteString(`{"displayTimeUnit":"ns","traceEvents":[`) // close reports any error
	return t, nil
}

// write appends an event to a track, after the events that name the track if it is new. The caller
// holds t.mu.
func (t *trace) write(on track, e traceEvent) {
	if _, known := t.inCall[on]; !known {
		if len(t.inCall) > 0 {
			_ = t.out.WriteByte(',')
		}
		t.inCall[on] = false
		thread := "messages"
		if on.thread != messageThread {
			thread = fmt.Sprint("calls ", on.thread)
		}
		t.encode(on, traceEvent{Name: "process_name", Phase: "M", Args: &traceArgs{Name: t.rankName(on.rank)}})
		t.write(on, traceEvent{Name: "thread_name", Phase: "M", Args: &traceArgs{Name: thread}})
	}
	_ = t.out.WriteByte(',')
	t.encode(on, e)
}

// encode writes e as JSON, with the process and thread ids of its track.
func (t *trace) encode(on track, e traceEvent) {
	// Perfetto reserves id 0 for the kernel, and needs thread ids to be unique across processes.
	e.Process, e.Thread = on.rank+1, on.thread<<16+on.rank+1
	_ = json.NewEncoder(t.out).Encode(e)
}

// add writes a batch of a rank's events, with their times converted to gorun's clock. The first
// batch from a host fixes that host's clock offset.
func (t *trace) add(rank int, batch *observe.Batch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if batch == nil || t.file == nil {
		return
	}
	if _, known := t.offsets[batch.Host]; !known {
		t.offsets[batch.Host] = batch.Offset
		if batch.Offset.Abs() <= batch.Uncertain {
			t.offsets[batch.Host] = 0 // within the error of measurement, the clocks agree
		}
	}
	for _, e := range batch.Events {
		micros := float64(e.Time+int64(t.offsets[batch.Host])-t.epoch) / 1e3
		t.latest = max(t.latest, micros)
		on := track{rank, e.Lane + 1}
		switch e.Kind {
		case observe.Began:
			t.write(on, traceEvent{Name: e.Name, Phase: "B", Micros: micros})
			t.inCall[on] = true
		case observe.Ended:
			t.write(on, traceEvent{Phase: "E", Micros: micros})
			t.inCall[on] = false
		case observe.Left, observe.Matched:
			t.addMessage(rank, micros, e)
		}
	}
}

// addMessage writes the sending or the matching of a message as one end of an arrow. An arrow must
// be attached to a slice, so it also writes a very short one. Both ends derive the same id from the
// sender, the receiver and the message's ordinal.
func (t *trace) addMessage(rank int, micros float64, e observe.Event) {
	slice := traceEvent{Name: "send", Phase: "X", Micros: micros, Duration: 0.01, Args: &traceArgs{Peer: &e.Peer, Tag: &e.Tag, Bytes: &e.Bytes}}
	arrow := traceEvent{Name: "message", Category: "message", Phase: "s", Micros: micros, ID: fmt.Sprint(rank, "-", e.Peer, "-", e.Ordinal)}
	if e.Kind == observe.Matched {
		slice.Name = "receive"
		arrow.Phase = "f"
		arrow.Binding = "e" // attach to the enclosing slice
		arrow.ID = fmt.Sprint(e.Peer, "-", rank, "-", e.Ordinal)
	}
	t.write(track{rank, messageThread}, slice)
	t.write(track{rank, messageThread}, arrow)
}

// close finishes the file. Calls that never returned are ended at the time of the latest event.
func (t *trace) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for on, inCall := range t.inCall {
		if inCall {
			t.write(on, traceEvent{Phase: "E", Micros: t.latest, Args: &traceArgs{Name: "never returned"}})
		}
	}
	_, _ = t.out.WriteString("]}\n")
	err := errors.Join(t.out.Flush(), t.file.Close())
	t.file = nil
	if err != nil {
		return fmt.Errorf("writing the trace: %w", err)
	}
	return nil
}
