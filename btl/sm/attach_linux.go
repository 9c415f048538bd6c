//go:build !portable

package sm

import (
	"encoding/binary"
	"io"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Cross-memory attach: the kernel copies straight between two processes.

type direction uintptr

const (
	reading direction = unix.SYS_PROCESS_VM_READV
	writing direction = unix.SYS_PROCESS_VM_WRITEV
)

// crossCopy keeps its P, as a plain copy of the same length would: the call
// does not block, and a hand-off would wake a thread for nothing.
func crossCopy(way direction, pid int, ours []byte, theirs uint64) error {
	local := unix.Iovec{Base: &ours[0]}
	local.SetLen(len(ours))
	remote := unix.RemoteIovec{Base: uintptr(theirs), Len: len(ours)}
	n, _, errno := unix.RawSyscall6(uintptr(way), uintptr(pid),
		uintptr(unsafe.Pointer(&local)), 1, uintptr(unsafe.Pointer(&remote)), 1, 0)
	if errno != 0 {
		return errno
	}
	if int(n) < len(ours) {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// attachable returns the id of the process at the other end of socket, or zero
// if we cannot attach to it. Reading a word that only it can hold proves both
// the permission and the id, which across PID namespaces may mean another process.
func attachable(socket int, address, value uint64) int {
	peer, err := unix.GetsockoptUcred(socket, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil || peer.Pid == 0 {
		return 0
	}
	word := make([]byte, 8)
	if crossCopy(reading, int(peer.Pid), word, address) != nil || binary.NativeEndian.Uint64(word) != value {
		return 0
	}
	return int(peer.Pid)
}

// allowAttach lets the launcher's descendants attach under Yama's ptrace_scope
// 1. It fails where there is no Yama, and so no need.
func allowAttach(launcher int) { _ = unix.Prctl(unix.PR_SET_PTRACER, uintptr(launcher), 0, 0, 0) }
