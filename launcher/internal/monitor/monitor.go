// Package monitor collects what the ranks of a running job report about themselves, and turns it
// into stall reports, statistics, Prometheus metrics and traces.
//
// The data travels over gorun's extension of PMI, in two ways. The ranks send reports unasked on
// the [Monitor.Topics], which the launcher passes to [Monitor.HandleReport]. And the Monitor asks
// all ranks questions, through [Config.Ask]. Package observe defines the contents of both.
//
// The files are monitor.go (collection, and stall reports), stats.go (--stats), metrics.go
// (--metrics) and trace.go (--trace).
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

// A Config says what a Monitor should produce, and how it reaches the job.
type Config struct {
	Stats   bool   // collect what Statistics needs
	Trace   string // if set, the file to write the trace to
	Metrics string // if set, where to serve metrics: HOST:PORT, or a port on loopback

	// Ask puts a question to all ranks, and returns their answers by rank.
	Ask func(ctx context.Context, topic string) []pmi.Answer
	// RankName returns a rank's label in the trace.
	RankName func(rank int) string
	// Logf prints a message for the user.
	Logf func(format string, args ...any)
}

// A Monitor collects the reports of one job. Its methods may be called concurrently.
type Monitor struct {
	Config
	trace  *trace       // nil without Config.Trace
	server *http.Server // nil without Config.Metrics

	mu    sync.Mutex
	usage map[int]*observe.Usage // by rank, the latest totals
	final map[int]bool           // by rank, whether those are the totals from the rank's end
}

// New returns a Monitor, which the caller must close. It creates the trace file and starts serving
// metrics at once, so that a bad path or a busy port is found before any rank starts.
func New(config Config) (_ *Monitor, err error) {
	m := &Monitor{Config: config, usage: map[int]*observe.Usage{}, final: map[int]bool{}}
	if config.Metrics != "" {
		if err = m.serveMetrics(); err != nil {
			return nil, err
		}
	}
	if config.Trace != "" {
		if m.trace, err = createTrace(config.Trace, config.RankName); err != nil {
			return nil, errors.Join(err, m.Close())
		}
	}
	return m, nil
}

// Topics returns the topics that the ranks should report on without being asked.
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

// HandleReport takes a report that a rank has sent unasked: its final usage, or a batch of its
// trace. It ignores other topics, and data that does not decode.
func (m *Monitor) HandleReport(rank int, topic string, data []byte) {
	switch {
	case topic == observe.TopicUsage:
		m.storeUsage(rank, observe.Decode[observe.Usage](data), true)
	case topic == observe.TopicTrace && m.trace != nil:
		m.trace.add(rank, observe.Decode[observe.Batch](data))
	}
}

// storeUsage records u, unless it is nil, as a rank's latest usage. A final usage is never
// replaced, since the answer to an earlier question may be stored after it.
func (m *Monitor) storeUsage(rank int, u *observe.Usage, final bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if u != nil && !m.final[rank] {
		m.usage[rank] = u
		m.final[rank] = final
	}
}

// usageSnapshot returns the latest usage of each rank that has sent any.
func (m *Monitor) usageSnapshot() map[int]*observe.Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.usage)
}

// answerTimeout is how long a rank has to answer a question.
const answerTimeout = 2 * time.Second

func (m *Monitor) ask(topic string) []pmi.Answer {
	ctx, cancel := context.WithTimeout(context.Background(), answerTimeout)
	defer cancel()
	return m.Ask(ctx, topic)
}

// Activities returns the activity of each rank that is still in the job, for stall.Watch. A rank
// that does not answer in time counts as waiting, since it is not going to unblock the others. The
// result is nil if no rank answers, or if any has not finished Init.
func (m *Monitor) Activities() (activities []observe.Activity) {
	answered := false
	for _, answer := range m.ask(observe.TopicActivity) {
		switch activity := observe.Decode[observe.Activity](answer.Data); {
		case activity != nil:
			activities = append(activities, *activity)
			answered = true
		case errors.Is(answer.Err, context.DeadlineExceeded):
			activities = append(activities, observe.Activity{Waiting: true})
		case !errors.Is(answer.Err, pmi.ErrGone):
			return nil
		}
	}
	if !answered {
		return nil
	}
	return activities
}

// StallReport asks the ranks what they are waiting for, and returns that as text. The result is
// empty if no rank is between Init and its end, as in a job that does not use the library.
func (m *Monitor) StallReport() string {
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
