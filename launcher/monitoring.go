package launcher

import (
	"context"
	"fmt"
	"os"
	"syscall"

	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/launcher/internal/monitor"
)

// runWatched is run for the user's job, which has a monitor.
func (j *job) runWatched() error {
	cfg := j.cfg
	m, err := monitor.New(monitor.Config{
		Stats: cfg.Stats, Trace: cfg.Trace, Metrics: cfg.Metrics, Ask: j.pmi.Ask, Name: j.placement.name, Say: say,
	})
	if err != nil {
		return err
	}
	j.monitor = m
	j.pmi.Supervise(pmi.Supervision{
		KeepGoing: cfg.KeepGoing, Topics: m.Topics(), Reported: m.Reported,
		Introduced: func(rank int, foreign bool) { j.post(func() { j.introduced(rank, foreign) }) },
		Overdue:    func(rank, peer int) { j.post(func() { j.overdue(rank, peer) }) },
		Late:       func(rank, peer int) { j.post(func() { j.late(rank, peer) }) },
		LeftOut: func(rank, peer int) {
			barriers := j.pmi.BarriersOpened() // while the rank cannot enter another
			j.post(func() { j.leftOut(rank, peer, barriers) })
		},
	})
	ctx, stop := context.WithCancel(context.Background())
	if cfg.StallAfter > 0 {
		go j.watchForStalls(ctx)
	}
	err = j.run()
	if stop(); cfg.Stats {
		say("%s", m.Statistics())
	}
	if closeErr := m.Close(); err == nil {
		return closeErr
	} else if closeErr != nil {
		say("%v", closeErr)
	}
	return err
}

// say is for when the job has no console: before it starts, and after it ends.
func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "gorun: "+format+"\n", args...) }

func (j *job) watchForStalls(ctx context.Context) {
	for again := false; stall.Await(ctx, j.cfg.StallAfter, again, j.monitor.Activities); again = true {
		j.explain(stall.Headline(j.cfg.StallAfter), func(bool) {
			if j.cfg.StallAbort {
				j.fail(failf(codeFailure, "ended the stalled job (--stall-abort)"))
			}
		})
	}
}

// explain prints what the ranks are waiting for, if they can say. Then, unless the
// job has begun to end meanwhile, it has the job's goroutine call then. It blocks.
func (j *job) explain(headline string, then func(explained bool)) {
	var report string
	if j.monitor != nil {
		if report = j.monitor.Report(); j.cfg.Stats {
			j.monitor.Refresh() // in case the ranks never get to report
		}
	}
	j.post(func() {
		if j.phase != running {
			return
		}
		if report != "" {
			j.console.say("%s\n%s", headline, report)
		}
		then(report != "")
	})
}

func (j *job) timedOut() {
	go j.explain("time is up, and this is where the ranks are", func(bool) {
		j.fail(failf(codeTimeout, "the job did not end within its --timeout of %v", j.cfg.Timeout))
	})
}

// quit answers SIGQUIT with a report. Ranks that cannot make one get the signal.
func (j *job) quit() {
	if j.phase != running {
		j.interrupt(syscall.SIGQUIT)
		return
	}
	go j.explain("SIGQUIT: this is where the ranks are; the job goes on", func(explained bool) {
		if !explained {
			j.interrupt(syscall.SIGQUIT)
		}
	})
}
