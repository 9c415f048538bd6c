//go:build system

package system

import (
	"strings"
	"syscall"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// The classes of errors, which are the exit codes of the jobs that they end.
const (
	errType        = 3
	errArg         = 12
	errTruncate    = 14
	errIntern      = 16
	errNotSame     = 35
	errUnsupported = 44
	errRMARange    = 55
)

func TestMistakesInCAreExplained(t *testing.T) {
	t.Parallel()
	host, mistakes := testbed.NewCluster(t).A, buildForMPICH(t, "mistakes.c")
	for _, test := range []struct {
		mistake string
		code    int
		stdout  string
		stderr  []string
	}{
		{"different_collectives", errNotSame, "", []string{"rank 0 called Bcast(", "rank 1 called Allreduce("}},
		{"different_counts", errNotSame, "", []string{"MPI_Allreduce", "(4 elements", "(5 elements"}},
		{"truncation", errTruncate, "", []string{"MPI_Recv", "has 32 bytes and the buffer holds 8"}},
		{"wrong_datatype", errType, "", []string{"MPI_Recv", "of float32 and the buffer of int32", "libmpi_check_types"}},
		{"missing_function", errUnsupported, "", []string{"MPI_Open_port: unsupported operation"}},
		{"bad_send_buffer", errIntern, "", []string{"there is no memory to use at 0x"}},
		{"bad_receive_buffer", errIntern, "", []string{"there is no memory to use at 0x"}},
		{"bad_buffer_between_calls", errIntern, "", []string{"there is no memory to use at 0x"}},
		{"null_result", errArg, "", []string{"MPI_Comm_dup", "newcomm is NULL"}},
		{"give_up", 7, "the last words", []string{"rank 1 aborted the job"}},
		{"abort_in_a_handler", int(syscall.SIGALRM), "", []string{"code 14"}},
		{"abort_within_printf", int(syscall.SIGALRM), "the last words", []string{"code 14"}},
		{"abort_after_finalize", 7, "the last words", []string{"MPI_Abort with the code 7"}},
		{"past_attached_memory", errRMARange, "put 1 is done", []string{"outside the window"}},
		{"past_allocated_memory", errRMARange, "put at 4 is done", []string{"16 bytes at the displacement 5"}},
		{"detached_memory", errRMARange, "put 1 is done", []string{"outside the window"}},
	} {
		for _, transport := range []string{"sm", "tcp"} {
			t.Run(test.mistake+"/"+transport, func(t *testing.T) {
				r := testbed.Run(t, gorunOn(t, host, "-n 2 --libmpi --btl self,"+transport, mistakes, test.mistake))
				if r.Code != test.code || strings.TrimSpace(r.Stdout) != test.stdout || strings.Contains(r.Stderr, "goroutine") {
					t.Errorf("want exit code %d, the output %q and no trace of Go's stacks, got %v", test.code, test.stdout, r)
				}
				wantAll(t, r.Stderr, test.stderr...)
			})
		}
	}

	t.Run("wrong_datatype/unchecked", func(t *testing.T) {
		job := gorunOn(t, host, "-n 2 --libmpi --mca libmpi_check_types 0", mistakes, "wrong_datatype")
		wantSortedLines(t, job, "received 0x3f800000") // the bits of 1.0f
	})
}

func TestDeadlockInPythonGetsAStallReport(t *testing.T) {
	t.Parallel()
	job := gorunOn(t, testbed.NewCluster(t).A, "-n 2 --libmpi --stall-after 1s", python(t, "python/deadlock.py")...)
	// On a busy machine, an earlier report may say that a rank has yet to start.
	p := testbed.Start(t, job)
	p.AwaitOutput("cycle: rank 0 -> rank 1 -> rank 0", 1)
	wantAll(t, p.Output(), "rank 0: waiting in MPI_Recv for a message from rank 1, tag 42", "rank 1: waiting in MPI_Barrier")
}

func TestSignalsForkAndThreadsKeepWorking(t *testing.T) {
	t.Parallel()
	host, process := testbed.NewCluster(t).A, buildForMPICH(t, "process.c")
	for _, use := range []string{"signals", "no_signal_stack", "fork", "threads", "locked_stdout"} {
		for _, transport := range []string{"sm", "tcp"} {
			t.Run(use+"/"+transport, func(t *testing.T) {
				job := gorunOn(t, host, "-n 2 --libmpi --btl self,"+transport, process, use)
				wantSortedLines(t, job, "ok", "ok")
			})
		}
	}
	t.Run("Python", func(t *testing.T) {
		const sum = "the pools' results add up to 110"
		job := gorunOn(t, host, "-n 2 --libmpi", python(t, "python/process.py")...)
		wantSortedLines(t, job, "a child ran", "a child ran", "handled SIGINT", "handled SIGUSR1", sum, sum)
	})
}
