// Package monitor is gorun's eye on a running job: it asks the ranks about
// themselves, and makes stall reports, statistics, metrics and traces of that.
package monitor

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// Config says what is wanted.
type Config struct {
	Stats   bool
	Trace   string // a file
	Metrics string // an address, or a port on loopback

	Ask  func(ctx context.Context, topic string) []pmi.Answer
	Name func(rank int) string
	Say  func(format string, args ...any)
}

// A Monitor follows one job.
type Monitor struct {
	Config
	trace  *trace
	server *http.Server

	mu    sync.Mutex
	usage map[int]*observe.Usage // the latest of each rank
	final map[int]bool
}

// New fails at once if the trace cannot be written or the address is taken.
func New(config Config) (_ *Monitor, err error) {
	m := &Monitor{Config: config, usage: map[int]*observe.Usage{}, final: map[int]bool{}}
	if config.Metrics != "" {
		if err = m.serveMetrics(); err != nil {
			return nil, err
		}
	}
	if config.Trace != "" {
		if m.trace, err = createTrace(config.Trace, config.Name); err != nil {
			return nil, errors.Join(err, m.Close())
		}
	}
	return m, nil
}

// Topics are those that the ranks should report on.
func (m *Monitor) Topics() (topics []string) {
	if m.Stats || m.Metrics != "" {
		topics = append(topics, observe.TopicUsage)
	}
	if m.Stats {
		topics = append(topics, observe.TopicCalls)
	}
	if m.trace != nil {
		topics = append(topics, observe.TopicTrace)
	}
	return topics
}

// Reported takes a rank's report.
func (m *Monitor) Reported(rank int, topic string, data []byte) {
	switch {
	case topic == observe.TopicUsage:
		m.keep(rank, observe.Decode[observe.Usage](data), true)
	case topic == observe.TopicTrace && m.trace != nil:
		m.trace.add(rank, observe.Decode[observe.Batch](data))
	}
}

func (m *Monitor) keep(rank int, u *observe.Usage, final bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if u != nil && !m.final[rank] {
		m.usage[rank], m.final[rank] = u, final
	}
}

func (m *Monitor) known() map[int]*observe.Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.usage)
}

// patience is how long a rank has to answer.
const patience = 2 * time.Second

func (m *Monitor) ask(topic string) []pmi.Answer {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return m.Ask(ctx, topic)
}

// Activities is for stall.Await. A rank that does not answer counts as waiting: it is
// not going to help the others.
func (m *Monitor) Activities() (pulses []observe.Activity) {
	answered := false
	for _, answer := range m.ask(observe.TopicActivity) {
		switch pulse := observe.Decode[observe.Activity](answer.Data); {
		case pulse != nil:
			pulses, answered = append(pulses, *pulse), true
		case errors.Is(answer.Err, context.DeadlineExceeded):
			pulses = append(pulses, observe.Activity{Waiting: true})
		case !errors.Is(answer.Err, pmi.ErrGone):
			return nil
		}
	}
	if !answered {
		return nil
	}
	return pulses
}

// Report says what every rank is waiting for. It is empty if none of them uses the library.
func (m *Monitor) Report() string {
	var ranks []stall.Rank
	ready := false
	for _, answer := range m.ask(observe.TopicState) {
		r := stall.Rank{State: observe.Decode[observe.State](answer.Data), Absence: "not answering: is it stopped, or in a debugger?"}
		switch {
		case errors.Is(answer.Err, pmi.ErrNotReady):
			r.Absence = "not through Init yet"
		case errors.Is(answer.Err, pmi.ErrGone):
			r.Absence = "ended"
		default:
			ready = true
		}
		ranks = append(ranks, r)
	}
	if !ready {
		return ""
	}
	return stall.Report(ranks)
}

// Close finishes the trace, and stops serving metrics.
func (m *Monitor) Close() (err error) {
	if m.server != nil {
		err = m.server.Close()
	}
	if m.trace != nil {
		err = errors.Join(err, m.trace.close())
	}
	return err
}
