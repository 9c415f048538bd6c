package launcher

import (
	"context"
	"fmt"
	"os"

	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/launcher/internal/monitor"
)

// runMonitored runs the job with a monitor and PMI supervision, which the user's job has and a
// build does not. When the job is over it prints the statistics and finishes the trace.
func (j *job) runMonitored() error {
	cfg := j.cfg
	m, err := monitor.New(monitor.Config{
		Stats: cfg.Stats, Trace: cfg.Trace, Metrics: cfg.Metrics,
		Ask: j.pmi.Ask, RankName: j.placement.rankName, Logf: logf,
	})
	if err != nil {
		return err
	}
	j.monitor = m
	j.pmi.Supervise(pmi.Supervision{
		KeepGoing: cfg.KeepGoing, Topics: m.Topics(), Reported: m.HandleReport,
		InitStarted: func(rank int, foreign bool) { j.post(func() { j.recordLibrary(rank, foreign) }) },
		Overdue:     func(rank, peer int) { j.post(func() { j.shrinkOverdue(rank, peer) }) },
		Late:        func(rank, peer int) { j.post(func() { j.shrinkLate(rank, peer) }) },
		Kill:        func(rank, peer int) { j.post(func() { j.killForProgram(rank, peer) }) },
		LeftOut: func(rank, peer int) {
			barriers := j.pmi.BarriersOpened() // read now, while the rank waits and cannot enter another barrier
			j.post(func() { j.shrinkLeftOut(rank, peer, barriers) })
		},
	})
	ctx, stop := context.WithCancel(context.Background())
	if cfg.StallAfter > 0 {
		go j.watchForStalls(ctx)
	}
	err = j.run()
	stop()
	if cfg.Stats {
		logf("%s", m.Statistics())
	}
	if closeErr := m.Close(); err == nil {
		return closeErr
	} else if closeErr != nil {
		logf("%v", closeErr)
	}
	return err
}

// logf prints a message directly to standard error. It is for when the job has no console: before
// it starts and after it ends.
func logf(format string, args ...any) { fmt.Fprintf(os.Stderr, "gorun: "+format+"\n", args...) }

// watchForStalls prints a report each time that the job stalls, until ctx ends. After a report, the
// job must make progress before there is another.
func (j *job) watchForStalls(ctx context.Context) {
	stall.Watch(ctx, j.cfg.StallAfter, j.monitor.Activities, func() {
		j.reportWaits(stall.Headline(j.cfg.StallAfter), func(bool) {
			if j.cfg.StallAbort {
				j.fail(newError(codeFailure, "ended the stalled job (--stall-abort)"))
			}
		})
	})
}

// reportWaits asks the ranks what they are waiting for. The event loop then prints the report, if
// there is one, under headline, and calls next with whether it printed. Neither happens if the job
// has begun to shut down meanwhile.
//
// reportWaits blocks, so the event loop must call it on a new goroutine.
func (j *job) reportWaits(headline string, next func(printed bool)) {
	var report string
	if j.monitor != nil {
		report = j.monitor.StallReport()
		if j.cfg.Stats {
			j.monitor.RefreshUsage() // the ranks may be killed before they send their final usage
		}
	}
	j.post(func() {
		if j.phase != phaseRunning {
			return
		}
		if report != "" {
			j.console.logf("%s\n%s", headline, report)
		}
		next(report != "")
	})
}

// timedOut ends a job that has exceeded Config.Timeout, after a report of what its ranks are
// waiting for.
func (j *job) timedOut() {
	go j.reportWaits("time is up, and this is where the ranks are", func(bool) {
		j.fail(newError(codeTimeout, "the job did not end within its --timeout of %v", j.cfg.Timeout))
	})
}
