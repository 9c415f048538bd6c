package bootstrap

import (
	"context"
	"fmt"
	"math"
	"net"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// connectToLauncher takes over the descriptor that a PMI launcher left, and reads the rank and the
// size from the launcher's variables.
func (j *Job) connectToLauncher(ctx context.Context, env environment) (err error) {
	if j.Rank, j.Size, err = env.rankAndSize("PMI_RANK", "PMI_SIZE"); err != nil {
		return err
	}
	fd, err := env.number(launcherVariable, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	if !isInheritedSocket(fd) {
		return fmt.Errorf("%s is %d, but this process inherited no such socket: a wrapper between the launcher and this program "+
			"must leave that descriptor open; to run the program as a job of one rank, set %[1]s=%[3]s", launcherVariable, fd, noLauncher)
	}
	j.LauncherPID = peerProcess(fd)

	// The connection is a copy that closes on exec, so children get neither descriptor.
	file := os.NewFile(uintptr(fd), launcherVariable)
	conn, err := net.FileConn(file)
	_ = file.Close()
	if err != nil {
		return err
	}
	if j.client, err = pmi.Connect(ctx, conn, "the launcher"); err != nil {
		return err
	}
	j.printsAbort = !j.client.Extended()
	return nil
}

// awaitOutputRead waits, up to exitTimeout, for the launcher to read what this rank has written to
// standard output and error. MPICH's mpiexec drops whatever is still in the pipes when it gets an
// abort.
func awaitOutputRead() {
	deadline := time.Now().Add(exitTimeout)
	for (holdsUnreadOutput(unix.Stdout) || holdsUnreadOutput(unix.Stderr)) && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
}

// hasLauncherSocket reports whether PMI_FD names a socket that this process inherited.
func (e environment) hasLauncherSocket() bool {
	fd, err := e.number(launcherVariable, 0, math.MaxInt32)
	return err == nil && isInheritedSocket(fd)
}

// isInheritedSocket reports whether fd is a connected Unix stream socket that this process
// inherited. PMI_FD may have been passed on without its descriptor, whose number may since have
// gone to something else. The close-on-exec flag tells the two apart: whatever Go opens has it,
// and whatever survived an exec does not.
func isInheritedSocket(fd int) bool {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	if err != nil || flags&unix.FD_CLOEXEC != 0 {
		return false
	}
	kind, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE)
	if err != nil || kind != unix.SOCK_STREAM {
		return false
	}
	peer, err := unix.Getpeername(fd)
	_, isUnix := peer.(*unix.SockaddrUnix)
	return err == nil && isUnix
}
