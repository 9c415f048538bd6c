package proc

import (
	"os"
	"syscall"
)

// PipeToChild makes a pipe, and returns its write end and, for a child, its read end.
func PipeToChild() (ours *os.File, theirs int, err error) {
	return openPair(func() (fds [2]int, err error) {
		err = syscall.Pipe(fds[:])
		return [2]int{fds[1], fds[0]}, err
	})
}

// PipeFromChild makes a pipe, and returns its read end and, for a child, its write end.
func PipeFromChild() (ours *os.File, theirs int, err error) {
	return openPair(func() (fds [2]int, err error) {
		err = syscall.Pipe(fds[:])
		return fds, err
	})
}

// SocketToChild makes a Unix socket pair, and returns one end for the caller and one for a child.
func SocketToChild() (ours *os.File, theirs int, err error) {
	return openPair(func() ([2]int, error) { return syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0) })
}

// openPair opens two connected descriptors. The first becomes a nonblocking File, which Go's poller
// serves; the second stays blocking, as a child program expects. Both are close-on-exec, and
// ForkLock keeps a concurrent fork from inheriting them before that flag is set.
func openPair(open func() ([2]int, error)) (*os.File, int, error) {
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
