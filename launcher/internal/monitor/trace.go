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

// A trace is a file in Chrome's trace event format, written as the events come.
// Each rank is a process there, with a thread for its messages and one for each
// lane of its calls.
type trace struct {
	name  func(rank int) string
	epoch int64

	mu      sync.Mutex
	file    *os.File // nil once closed
	out     *bufio.Writer
	offsets map[int]time.Duration // by host, so that its ranks stay in step
	open    map[track]bool        // whether a call is under way there
	latest  float64
}

type track struct{ rank, thread int }

const messageThread = 0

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

func createTrace(path string, name func(int) string) (*trace, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("--trace must name a file that can be written: %w", err)
	}
	t := &trace{
		name: name, epoch: time.Now().UnixNano(), file: file, out: bufio.NewWriter(file),
		offsets: map[int]time.Duration{}, open: map[track]bool{},
	}
	_, _ = t.out.WriteString(`{"displayTimeUnit":"ns","traceEvents":[`) // close reports any error
	return t, nil
}

func (t *trace) write(on track, e traceEvent) {
	if _, known := t.open[on]; !known {
		if len(t.open) > 0 {
			_ = t.out.WriteByte(',')
		}
		t.open[on] = false
		thread := "messages"
		if on.thread != messageThread {
			thread = fmt.Sprint("calls ", on.thread)
		}
		t.encode(on, traceEvent{Name: "process_name", Phase: "M", Args: &traceArgs{Name: t.name(on.rank)}})
		t.write(on, traceEvent{Name: "thread_name", Phase: "M", Args: &traceArgs{Name: thread}})
	}
	_ = t.out.WriteByte(',')
	t.encode(on, e)
}

func (t *trace) encode(on track, e traceEvent) {
	// Perfetto keeps 0 for the kernel, and wants no two processes to share a thread's number.
	e.Process, e.Thread = on.rank+1, on.thread<<16+on.rank+1
	_ = json.NewEncoder(t.out).Encode(e)
}

func (t *trace) add(rank int, batch *observe.Batch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if batch == nil || t.file == nil {
		return
	}
	if _, known := t.offsets[batch.Host]; !known {
		if t.offsets[batch.Host] = batch.Offset; batch.Offset.Abs() <= batch.Uncertain {
			t.offsets[batch.Host] = 0 // as far as can be told, it is gorun's own clock
		}
	}
	for _, e := range batch.Events {
		micros := float64(e.Time+int64(t.offsets[batch.Host])-t.epoch) / 1e3
		t.latest = max(t.latest, micros)
		switch on := (track{rank, e.Lane + 1}); e.Kind {
		case observe.Began:
			t.write(on, traceEvent{Name: e.Name, Phase: "B", Micros: micros})
			t.open[on] = true
		case observe.Ended:
			t.write(on, traceEvent{Phase: "E", Micros: micros})
			t.open[on] = false
		case observe.Left, observe.Matched:
			t.addMessage(rank, micros, e)
		}
	}
}

// addMessage writes one end of an arrow, and the sliver that it is tied to.
func (t *trace) addMessage(rank int, micros float64, e observe.Event) {
	sliver := traceEvent{Name: "send", Phase: "X", Micros: micros, Duration: 0.01, Args: &traceArgs{Peer: &e.Peer, Tag: &e.Tag, Bytes: &e.Bytes}}
	arrow := traceEvent{Name: "message", Category: "message", Phase: "s", Micros: micros, ID: fmt.Sprint(rank, "-", e.Peer, "-", e.Ordinal)}
	if e.Kind == observe.Matched {
		sliver.Name, arrow.Phase, arrow.Binding, arrow.ID = "receive", "f", "e", fmt.Sprint(e.Peer, "-", rank, "-", e.Ordinal)
	}
	t.write(track{rank, messageThread}, sliver)
	t.write(track{rank, messageThread}, arrow)
}

// close ends the calls that never returned, at the time of the last event.
func (t *trace) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for on, open := range t.open {
		if open {
			t.write(on, traceEvent{Phase: "E", Micros: t.latest, Args: &traceArgs{Name: "never returned"}})
		}
	}
	_, _ = t.out.WriteString("]}\n")
	err := errors.Join(t.out.Flush(), t.file.Close())
	if t.file = nil; err != nil {
		return fmt.Errorf("writing the trace: %w", err)
	}
	return nil
}
