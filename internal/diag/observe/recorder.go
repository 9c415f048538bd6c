package observe

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// A Recorder adds up the time that a rank spends in each of the library's calls, and may also keep
// a trace of calls and messages. Its methods are safe from any goroutine. A rank that records
// nothing has a nil Recorder, on which every method but RecordMessage may be called, and does
// nothing.
type Recorder struct {
	// OnBegin, unless nil, is called as each call begins, and need not return. Polling says that the
	// call came through BeginPoll. It must be set before the first call.
	OnBegin func(name string, polling bool)

	epoch time.Time     // the moments kept as durations count from here
	send  func([]Event) // nil unless tracing

	mu          sync.Mutex               // guards the fields from here to events
	lanes       []bool                   // which lanes have a call under way; see Event.Lane
	active      int                      // how many calls are under way
	activeSince time.Duration            // when active last rose from zero
	inCalls     time.Duration            // the time with at least one call under way
	calls       map[string]time.Duration // the time in calls, by name
	events      []Event                  // not sent yet

	sendMu sync.Mutex // held while a batch is sent, to keep the batches in order; taken before mu
}

// batchEvents bounds a trace's memory: a call that finds this many events unsent sends them before
// it begins.
const batchEvents = 16 << 10

// NewRecorder returns a Recorder. If send is not nil, the Recorder keeps a trace, and passes it to
// send in batches. send owns each batch, and may block.
func NewRecorder(send func([]Event)) *Recorder {
	return &Recorder{epoch: time.Now(), send: send, calls: map[string]time.Duration{}}
}

// A Span is a call in progress.
type Span struct {
	recorder *Recorder
	name     string
	lane     int // -1 if the call is not traced
	start    time.Duration
}

// Begin records the start of a call. The caller must End the span.
func (r *Recorder) Begin(name string) Span {
	if r == nil {
		return Span{}
	}
	return r.begin(name, false)
}

// BeginPoll is Begin for a call that is made in tight loops, such as Test. The call is timed but
// not traced, since it would flood the trace.
func (r *Recorder) BeginPoll(name string) Span {
	if r == nil {
		return Span{}
	}
	return r.begin(name, true)
}

func (r *Recorder) begin(name string, polling bool) Span {
	if r.OnBegin != nil {
		r.OnBegin(name, polling)
	}
	r.mu.Lock()
	if len(r.events) >= batchEvents {
		r.mu.Unlock()
		r.Flush()
		r.mu.Lock()
	}
	defer r.mu.Unlock()
	s := Span{r, name, -1, time.Since(r.epoch)}
	r.active++
	if r.active == 1 {
		r.activeSince = s.start
	}
	if r.send != nil && !polling {
		s.lane = slices.Index(r.lanes, false)
		if s.lane < 0 {
			s.lane = len(r.lanes)
			r.lanes = append(r.lanes, true)
		}
		r.lanes[s.lane] = true
		r.add(s.start, Event{Kind: Began, Name: name, Lane: s.lane})
	}
	return s
}

// End records the end of the call.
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
	r.active--
	if r.active == 0 {
		r.inCalls += now - r.activeSince
	}
	if s.lane >= 0 {
		r.lanes[s.lane] = false
		r.add(now, Event{Kind: Ended, Lane: s.lane})
	}
}

// RecordMessage adds a message's event to the trace. It never waits for a batch to be sent, so it
// may be called with the engine locked.
func (r *Recorder) RecordMessage(at time.Time, e Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(at.Sub(r.epoch), e)
}

// add appends an event that happened at the given time after the epoch. The caller holds r.mu.
func (r *Recorder) add(at time.Duration, e Event) {
	e.Time = r.epoch.UnixNano() + int64(at) // at is monotonic, so setting the clock distorts nothing
	r.events = append(r.events, e)
}

// Flush sends the events recorded so far.
func (r *Recorder) Flush() {
	if r == nil {
		return
	}
	r.sendMu.Lock()
	defer r.sendMu.Unlock()
	r.mu.Lock()
	events := r.events
	r.events = nil
	r.mu.Unlock()
	if len(events) > 0 {
		r.send(events)
	}
}

// CallTimes returns the time with at least one call under way, and the time in calls by name.
// Neither includes a stretch that has not ended yet.
func (r *Recorder) CallTimes() (time.Duration, map[string]time.Duration) {
	if r == nil {
		return 0, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.inCalls, maps.Clone(r.calls)
}
