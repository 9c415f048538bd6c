package launcher

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// Wrappers such as timeout(1) signal both their child and its group. Signals
// this close together count as one.
const echoTime = 100 * time.Millisecond

func notifySignals() chan os.Signal {
	signals := make(chan os.Signal, 16)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGTSTP)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// With this caught, a write to a closed standard output returns an error.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signals
}

func (j *job) onSignal(sig syscall.Signal) {
	switch sig {
	case syscall.SIGUSR1, syscall.SIGUSR2:
		j.signalRanks(agentproto.Signal, sig)
	case syscall.SIGTSTP:
		j.suspend()
	case syscall.SIGQUIT:
		j.quit()
	default:
		j.interrupt(sig)
	}
}

// interrupt passes the first signal on. Each later one cuts a wait short.
func (j *job) interrupt(sig syscall.Signal) {
	first := j.interrupted.IsZero()
	if first {
		j.interrupted = time.Now()
	} else if time.Since(j.interrupted) < echoTime {
		return
	}
	e := failf(codeSignalBase+int(sig), "the job was interrupted by %s", unix.SignalName(sig))
	if j.phase < stopping {
		j.stop(cmp.Or(j.ledger.verdict(), e), sig, j.cfg.KillAfter)
		return
	}
	j.outcome = cmp.Or(j.outcome, e)
	j.advance()
}

func (j *job) agentSignaled(host string, sig syscall.Signal) {
	if j.phase < stopping {
		j.interrupted = time.Now()
		e := failf(codeSignalBase+int(sig), "the job was interrupted by %s to gorun's agent on %s", unix.SignalName(sig), host)
		j.stop(e, sig, j.cfg.KillAfter)
	}
}

// suspend is Ctrl-Z: it stops the ranks and this process, until the shell continues it.
func (j *job) suspend() {
	j.signalRanks(agentproto.Signal, syscall.SIGTSTP)
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	conns := j.conns()
	for _, conn := range conns {
		select {
		case <-conn.Pause():
		case <-ctx.Done():
		}
	}
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	if os.Getpid() != 1 { // a container's first process cannot stop itself
		<-continued
	}
	for _, conn := range conns {
		conn.Resume()
	}
	j.signalRanks(agentproto.Signal, syscall.SIGCONT)
}

func (j *job) conns() []*agentproto.Conn {
	var conns []*agentproto.Conn
	for _, h := range j.hosts {
		if conn := h.connected(); conn != nil {
			conns = append(conns, conn)
		}
	}
	return conns
}
