package launcher

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/link"
)

// foregroundPoll is how often a job in the background looks whether it has the terminal.
const foregroundPoll = 100 * time.Millisecond

func stdinIsTerminal() bool {
	_, err := unix.IoctlGetWinsize(0, unix.TIOCGWINSZ)
	return err == nil
}

// sendStdin feeds rank 0. Input that cannot be read, as under nohup, counts as ended.
func sendStdin(conn *link.Conn) {
	var err error
	if stdinIsTerminal() {
		// A read from the background then fails, and does not stop the job.
		signal.Ignore(syscall.SIGTTIN)
		err = conn.SendStream(link.Stdin, 0, terminal{})
	} else {
		err = conn.SendStream(link.Stdin, 0, os.Stdin)
	}
	if err != nil {
		conn.Send(link.Stdin, 0, nil)
	}
}

// terminal reads standard input, waiting while the job is in the background.
type terminal struct{}

func (terminal) Read(p []byte) (int, error) {
	for {
		n, err := os.Stdin.Read(p)
		if !errors.Is(err, syscall.EIO) || !stdinIsTerminal() {
			return n, err
		}
		time.Sleep(foregroundPoll)
	}
}
