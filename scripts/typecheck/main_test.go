package main

import (
	"strings"
	"testing"
)

func TestFindsWhatOnlyOneSystemLacks(t *testing.T) {
	epoll := []string{"./testdata/epoll"}
	if err := check("linux", "arm64", epoll); err != nil {
		t.Error(err)
	}
	if err := check("darwin", "arm64", epoll); err == nil || !strings.Contains(err.Error(), "undefined: syscall.EpollCreate1") {
		t.Errorf("got %v for darwin, which has no epoll", err)
	}
}
