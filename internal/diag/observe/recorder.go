package observe

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// A Recorder times a rank's calls, and may keep a trace. A nil one does nothing.
type Recorder struct {
	epoch time.Time
	ship  func([]Event) // nil unless tracing

	mu      sync.Mutex
	lanes   []bool // in use
	active  int
	since   time.Duration // when active last rose from zero
	inCalls time.Duration
	calls   map[string]time.Duration
	events  []Event

	shipping sync.Mutex // keeps the batches in order
}

// batchEvents bounds a trace's memory: a call that finds this many waiting ships them first.
const batchEvents = 16 << 10

// NewRecorder keeps a trace if ship is not nil. That owns each batch, and may block.
func NewRecorder(ship func([]Event)) *Recorder {
	return &Recorder{epoch: time.Now(), ship: ship, calls: map[string]time.Duration{}}
}

// A Span is a call in progress.
type Span struct {
	recorder *Recorder
	name     string
	lane     int // -1 if it is not traced
	start    time.Duration
}

// Begin notes the start of a call.
func (r *Recorder) Begin(name string) Span {
	if r == nil {
		return Span{}
	}
	return r.begin(name, r.ship != nil)
}

// BeginPoll is Begin for a call that is made in tight loops, and would flood a trace.
func (r *Recorder) BeginPoll(name string) Span {
	if r == nil {
		return Span{}
	}
	return r.begin(name, false)
}

func (r *Recorder) begin(name string, traced bool) Span {
	if r.mu.Lock(); len(r.events) >= batchEvents {
		r.mu.Unlock()
		r.Flush()
		r.mu.Lock()
	}
	defer r.mu.Unlock()
	s := Span{r, name, -1, time.Since(r.epoch)}
	if r.active++; r.active == 1 {
		r.since = s.start
	}
	if traced {
		if s.lane = slices.Index(r.lanes, false); s.lane < 0 {
			s.lane, r.lanes = len(r.lanes), append(r.lanes, true)
		}
		r.lanes[s.lane] = true
		r.add(s.start, Event{Kind: Began, Name: name, Lane: s.lane})
	}
	return s
}

// End notes the end of the call.
func (s Span) End() {
	if s.recorder != nil {
		s.recorder.end(s)
	}
}

func (r *Recorder) end(s Span) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Since(r.epoch)
	r.calls[s.name] += now - s.start
	if r.active--; r.active == 0 {
		r.inCalls += now - r.since
	}
	if s.lane >= 0 {
		r.lanes[s.lane] = false
		r.add(now, Event{Kind: Ended, Lane: s.lane})
	}
}

// Mark adds a message's event to the trace. It never waits for a batch to be shipped.
func (r *Recorder) Mark(at time.Time, e Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(at.Sub(r.epoch), e)
}

func (r *Recorder) add(at time.Duration, e Event) {
	e.Time = r.epoch.UnixNano() + int64(at) // so a step of the wall clock bends nothing
	r.events = append(r.events, e)
}

// Flush ships the events so far.
func (r *Recorder) Flush() {
	if r == nil {
		return
	}
	r.shipping.Lock()
	defer r.shipping.Unlock()
	r.mu.Lock()
	events := r.events
	r.events = nil
	r.mu.Unlock()
	if len(events) > 0 {
		r.ship(events)
	}
}

// Times returns that spent in calls that have ended: in all, and by name.
func (r *Recorder) Times() (time.Duration, map[string]time.Duration) {
	if r == nil {
		return 0, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.inCalls, maps.Clone(r.calls)
}
