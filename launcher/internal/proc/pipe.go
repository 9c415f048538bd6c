package proc

import (
	"os"
	"syscall"
)

// PipeToChild returns the end of a pipe to write to, and the end for a child.
func PipeToChild() (ours *os.File, theirs int, err error) {
	return pair(func() (fds [2]int, err error) {
		err = syscall.Pipe(fds[:])
		return [2]int{fds[1], fds[0]}, err
	})
}

// PipeFromChild returns the end of a pipe to read from, and the end for a child.
func PipeFromChild() (ours *os.File, theirs int, err error) {
	return pair(func() (fds [2]int, err error) {
		err = syscall.Pipe(fds[:])
		return fds, err
	})
}

// SocketToChild returns one end of a socket pair, and the end for a child.
func SocketToChild() (ours *os.File, theirs int, err error) {
	return pair(func() ([2]int, error) { return syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0) })
}

// pair gives the first end to Go's poller, and leaves the second blocking, as
// programs expect. Both are closed on exec.
func pair(open func() ([2]int, error)) (*os.File, int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := open()
	if err != nil {
		return nil, -1, err
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	_ = syscall.SetNonblock(fds[0], true) // cannot fail on an open descriptor
	return os.NewFile(uintptr(fds[0]), "pipe"), fds[1], nil
}
