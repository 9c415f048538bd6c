//go:build !portable

package sm

import (
	"encoding/binary"
	"io"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A direction says whether a copy reads or writes the peer's memory. Its value is the number of the
// system call that does so.
type direction uintptr

const (
	reading direction = unix.SYS_PROCESS_VM_READV
	writing direction = unix.SYS_PROCESS_VM_WRITEV
)

// crossCopy copies between ours and the address theirs in process pid, by cross-memory attach: the
// kernel copies straight between the two processes.
//
// It makes a raw system call, and so keeps its P, as a plain copy of the same length would. The
// call does not block, and handing the P off would wake a thread for nothing.
func crossCopy(dir direction, pid int, ours []byte, theirs uint64) error {
	local := unix.Iovec{Base: &ours[0]}
	local.SetLen(len(ours))
	remote := unix.RemoteIovec{Base: uintptr(theirs), Len: len(ours)}
	n, _, errno := unix.RawSyscall6(uintptr(dir), uintptr(pid),
		uintptr(unsafe.Pointer(&local)), 1, uintptr(unsafe.Pointer(&remote)), 1, 0)
	if errno != 0 {
		return errno
	}
	if int(n) < len(ours) {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// attachable returns the id of the process at the other end of socket, or zero if this process
// cannot attach to it. It tests by reading the peer's probe, the random value at address. That
// proves both the permission and the id, which across PID namespaces may mean another process.
func attachable(socket int, address, value uint64) int {
	peer, err := unix.GetsockoptUcred(socket, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil || peer.Pid == 0 {
		return 0
	}
	word := make([]byte, 8)
	err = crossCopy(reading, int(peer.Pid), word, address)
	if err != nil || binary.NativeEndian.Uint64(word) != value {
		return 0
	}
	return int(peer.Pid)
}

// allowAttach lets the launcher's descendants attach to this process under Yama's ptrace_scope 1.
// It ignores the error, because the call fails on a kernel without Yama, where it is not needed.
func allowAttach(launcher int) { _ = unix.Prctl(unix.PR_SET_PTRACER, uintptr(launcher), 0, 0, 0) }
