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

// foregroundPoll is how often gorun, in the background, checks whether it has the terminal again.
const foregroundPoll = 100 * time.Millisecond

// inBackground reports whether standard input is a terminal with another process group in the
// foreground.
func inBackground() bool {
	foreground, err := unix.IoctlGetInt(0, unix.TIOCGPGRP)
	return err == nil && foreground != syscall.Getpgrp()
}

// sendStdin sends gorun's standard input to the agent of rank 0. If the input cannot be read, as
// under nohup, rank 0 sees it end.
func sendStdin(conn *agentproto.Conn) {
	// With SIGTTIN ignored, reading the terminal from the background fails with EIO instead of
	// stopping gorun.
	signal.Ignore(syscall.SIGTTIN)
	if err := conn.SendStream(agentproto.Stdin, 0, foregroundStdin{}); err != nil {
		conn.Send(agentproto.Stdin, 0, nil)
	}
}

// foregroundStdin reads standard input. While gorun is in the background, Read waits for it to
// return to the foreground.
type foregroundStdin struct{}

func (foregroundStdin) Read(p []byte) (int, error) {
	for {
		n, err := os.Stdin.Read(p)
		if !errors.Is(err, syscall.EIO) || !inBackground() {
			return n, err
		}
		time.Sleep(foregroundPoll)
	}
}
