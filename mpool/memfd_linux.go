//go:build !portable

package mpool

import (
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

// newMemfd returns an empty anonymous file. It is sealed against shrinking, so that no rank can
// make another's mapping fault.
func newMemfd(name string) (fd int, err error) {
	fd, err = unix.MemfdCreate(name, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return -1, fmt.Errorf("create shared memory: %w", err)
	}
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL); err != nil {
		_ = unix.Close(fd)
		return -1, fmt.Errorf("seal shared memory: %w", err)
	}
	return fd, nil
}

// grow extends a file to size bytes. The new part has no pages.
func grow(fd, size int) error {
	if err := unix.Ftruncate(fd, int64(size)); err != nil {
		return fmt.Errorf("grow shared memory to %d bytes (is `ulimit -f` too low?): %w", size, err)
	}
	return nil
}

// mapRange maps n bytes of a file from offset on. The file may be a peer's, so mapRange first
// checks that it is long enough and can never shrink.
func mapRange(fd, offset, n int) ([]byte, error) {
	if seals, err := unix.FcntlInt(uintptr(fd), unix.F_GET_SEALS, 0); err != nil || seals&unix.F_SEAL_SHRINK == 0 {
		return nil, errors.New("map shared memory: the file is not sealed against shrinking")
	}
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return nil, fmt.Errorf("map shared memory: %w", err)
	}
	if stat.Size < int64(offset+n) {
		return nil, fmt.Errorf("map shared memory: the file has %d bytes, not %d", stat.Size, offset+n)
	}
	data, err := unix.Mmap(fd, int64(offset), n, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("map %d bytes of shared memory (is `ulimit -v` or vm.max_map_count too low?): %w", n, err)
	}
	return data, nil
}

// reserve gives a range its pages, so that touching it cannot raise SIGBUS.
func reserve(fd, offset, n int) error {
	// A signal undoes the whole of a fallocate, and Go's scheduler sends many. So go in short steps.
	const step = 2 << 20
	if n > step { // the kernel would try, and end some process for want of memory
		if limit, err := machineMemory(); err == nil && n > limit {
			return fmt.Errorf("cannot reserve %d bytes of shared memory: the machine has %d", n, limit)
		}
	}
	for done := 0; done < n; {
		err := unix.Fallocate(fd, 0, int64(offset+done), int64(min(step, n-done)))
		switch {
		case err == nil:
			done += step
		case !errors.Is(err, unix.EINTR):
			return fmt.Errorf("reserve %d bytes of shared memory (is the host, or the cgroup's memory.max, short of memory?): %w", n, err)
		}
	}
	return nil
}

// release returns whole pages to the system. They read as zeros afterwards.
func release(fd, offset, n int) error {
	return unix.Fallocate(fd, unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, int64(offset), int64(n))
}

// machineMemory returns the bytes of RAM and swap.
func machineMemory() (int, error) {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return 0, fmt.Errorf("find the size of memory: %w", err)
	}
	return int(info.Totalram+info.Totalswap) * int(info.Unit), nil
}
