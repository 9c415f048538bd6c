package agent

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

const (
	promptDelay = 500 * time.Millisecond // how long an unfinished line waits for its end
	minRead     = 4 << 10
	maxRead     = 64 << 10 // what a pipe holds
)

// A lineBuffer holds the output of one stream until it makes whole lines.
type lineBuffer struct {
	held     []byte
	readSize int       // grows with use, so quiet ranks cost little
	lastSent time.Time // or when the oldest byte held came, if that is later
	send     func([]byte)
}

// room returns the place for the next read.
func (b *lineBuffer) room() []byte {
	size := min(max(b.readSize, minRead), agentproto.MaxData-len(b.held))
	b.held = slices.Grow(b.held, size)
	return b.held[len(b.held):][:size]
}

// add takes in n bytes that were read into room.
func (b *lineBuffer) add(n int, now time.Time) {
	old := len(b.held)
	if old == 0 {
		b.lastSent = now
	}
	b.held = b.held[:old+n]
	b.readSize = min(max(b.readSize, 2*n), maxRead)

	end := bytes.LastIndexByte(b.held[old:], '\n')
	if end < 0 && now.Sub(b.lastSent) >= promptDelay {
		// A progress bar redraws its line without ever ending it or falling silent.
		end = bytes.LastIndexByte(b.held[old:], '\r')
	}
	if end >= 0 {
		b.flush(old + end + 1)
		b.lastSent = now
	} else if len(b.held) == agentproto.MaxData {
		b.flush(len(b.held))
	}
}

func (b *lineBuffer) flush(n int) {
	if n > 0 {
		b.send(b.held[:n])
		b.held = slices.Delete(b.held, 0, n)
	}
}

// relayOutput sends what a rank writes to pipe. Lines are assembled here rather
// than in gorun, because only here is a silent rank distinct from a slow link.
func (a *agent) relayOutput(pipe *os.File, kind agentproto.Kind, rank int) {
	defer func() { _ = pipe.Close() }()
	b := lineBuffer{send: func(lines []byte) { _ = a.conn.SendBulk(kind, rank, lines) }}
	for {
		var deadline time.Time
		if len(b.held) > 0 {
			deadline = time.Now().Add(promptDelay)
		}
		_ = pipe.SetReadDeadline(deadline)
		// After setting the deadline, so as not to undo the one from finishOutput.
		last := a.childless.Load()
		n, err := 0, os.ErrDeadlineExceeded
		if !last {
			n, err = pipe.Read(b.room())
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			// A deadline also passes while the agent is kept off the CPU.
			n = readNow(pipe, b.room())
		}
		if n > 0 {
			b.add(n, time.Now())
			continue
		}
		if !last && a.childless.Load() {
			continue
		}
		b.flush(len(b.held))
		if last || !errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
	}
}

// readNow reads what pipe holds, whatever its deadline, without waiting.
func readNow(pipe *os.File, p []byte) (n int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), p) })
	}
	return max(n, 0)
}

// finishOutput sends what the pipes still hold. It does not wait for their end:
// a rank may have handed one to a process outside the job, as ssh does.
func (a *agent) finishOutput() {
	a.childless.Store(true)
	for _, pipe := range a.outputs {
		_ = pipe.SetReadDeadline(time.Now())
	}
	a.relays.Wait()
}
