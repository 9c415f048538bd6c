package agent

import (
	"io"
	"os"
	"syscall"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

// A rank is a process and the agent's ends of its descriptors.
type rank struct {
	number, pid         int
	stdin               *os.File // nil unless the agent feeds it
	stdout, stderr, pmi *os.File
	exit                chan agentproto.Exit
}

// open makes the rank's descriptors. It returns the process's ends, which the
// caller closes even after an error: stdin, stdout, stderr and PMI.
func (r *rank) open(inheritStdin bool) (ends []int, err error) {
	var stdin int
	switch {
	case r.number != 0:
		stdin, err = syscall.Open(os.DevNull, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	case inheritStdin:
		stdin, err = syscall.Dup(0)
		syscall.CloseOnExec(stdin)
	default:
		r.stdin, stdin, err = proc.PipeToChild()
	}
	if err != nil {
		return nil, err
	}
	ends = append(ends, stdin)
	for _, step := range []struct {
		ours **os.File
		open func() (*os.File, int, error)
	}{{&r.stdout, proc.PipeFromChild}, {&r.stderr, proc.PipeFromChild}, {&r.pmi, proc.SocketToChild}} {
		var end int
		if *step.ours, end, err = step.open(); err != nil {
			return ends, err
		}
		ends = append(ends, end)
	}
	return ends, nil
}

func (r *rank) close() {
	for _, f := range []*os.File{r.stdin, r.stdout, r.stderr, r.pmi} {
		_ = f.Close() // harmless on nil
	}
}

func closeAll(fds []int) {
	for _, fd := range fds {
		_ = syscall.Close(fd)
	}
}

// reaped ends the rank's PMI stream after what it has already written, even if
// a process that it left behind holds the socket open.
func (r *rank) reaped(status syscall.WaitStatus) {
	if raw, err := r.pmi.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = syscall.Shutdown(int(fd), syscall.SHUT_RD) })
	}
	if status.Signaled() {
		r.exit <- agentproto.Exit{Signal: status.Signal()}
	} else {
		r.exit <- agentproto.Exit{Code: status.ExitStatus()}
	}
}

// relay connects a rank that has started to the link.
func (a *agent) relay(r *rank) {
	a.outputs = append(a.outputs, r.stdout, r.stderr)
	a.relays.Go(func() { a.relayOutput(r.stdout, agentproto.Stdout, r.number) })
	a.relays.Go(func() { a.relayOutput(r.stderr, agentproto.Stderr, r.number) })
	a.relays.Go(func() {
		_, _ = io.Copy(a.conn.Writer(agentproto.PMI, r.number), r.pmi)
		a.conn.Send(agentproto.Exited, r.number, (<-r.exit).Encode())
		a.replies[r.number].Close()
		_ = r.pmi.Close()
	})
	go func() {
		for reply := range a.replies[r.number].All {
			_, _ = r.pmi.Write(reply)
		}
	}()
	if r.stdin != nil {
		go a.relayStdin(r.stdin)
	}
}

// relayStdin stops giving credit when rank 0 closes its input, so gorun stops reading.
func (a *agent) relayStdin(pipe *os.File) {
	defer func() { _ = pipe.Close() }()
	for f := range a.stdin.All {
		if _, err := pipe.Write(f.Data); err != nil || len(f.Data) == 0 {
			return
		}
		a.conn.Consumed(f)
	}
}
