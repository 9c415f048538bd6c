package launcher

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// foregroundPoll is how often a job in the background looks whether it has the terminal.
const foregroundPoll = 100 * time.Millisecond

// inBackground reports whether standard input is a terminal that another job has.
func inBackground() bool {
	foreground, err := unix.IoctlGetInt(0, unix.TIOCGPGRP)
	return err == nil && foreground != syscall.Getpgrp()
}

// sendStdin feeds rank 0. Input that cannot be read, as under nohup, counts as ended.
func sendStdin(conn *agentproto.Conn) {
	// Reading a terminal from the background then fails, and does not stop the job.
	signal.Ignore(syscall.SIGTTIN)
	if conn.SendStream(agentproto.Stdin, 0, patientStdin{}) != nil {
		conn.Send(agentproto.Stdin, 0, nil)
	}
}

// patientStdin reads standard input, waiting while the job is in the background.
type patientStdin struct{}

func (patientStdin) Read(p []byte) (int, error) {
	for {
		n, err := os.Stdin.Read(p)
		if !errors.Is(err, syscall.EIO) || !inBackground() {
			return n, err
		}
		time.Sleep(foregroundPoll)
	}
}
