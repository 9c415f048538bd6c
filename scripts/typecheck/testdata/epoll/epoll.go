// Package epoll is valid only on Linux, and only the body of its function shows that.
package epoll

import "syscall"

func create() (int, error) { return syscall.EpollCreate1(0) }
