package mpitest

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/gorun-mpi/mpi"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheFirstFailureIsNamed(t *testing.T) {
	for want, fail := range map[string]func(*mpi.Comm) error{
		"rank 1: no luck":                    func(*mpi.Comm) error { return errors.New("no luck") },
		"rank 1: panic: oops":                func(*mpi.Comm) error { panic("oops") },
		"rank 1 aborted the job with code 3": func(c *mpi.Comm) error { c.Abort(3); return errors.New("returned") },
		"rank 1: its goroutine ended":        func(*mpi.Comm) error { runtime.Goexit(); return nil },
		"the job has stalled: every rank is waiting, and nothing has moved for 100ms\n" +
			"  ranks 0,2: waiting in Recv at mpitest/mpitest_test.go:": func(*mpi.Comm) error { return nil },
	} {
		err := run(t.Context(), 3, func(_ context.Context, c *mpi.Comm) error {
			if c.Rank() == 1 {
				return fail(c)
			}
			_, err := mpi.Recv(context.Background(), c, []int{0}, 1, 0)
			return err
		}, []Option{Param("mpi_stall_after", "100ms")})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBadParameters(t *testing.T) {
	for want, option := range map[string]Option{
		"did you mean pml_protocol?":    Param("pml_protokol", "get"),
		"must be one of auto, get, put": Param("PML_PROTOCOL", "pull"),
		"must be a size from 64KiB":     Param("pml_unexpected_limit", "1k"),
	} {
		if err := run(t.Context(), 1, nil, []Option{option}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
