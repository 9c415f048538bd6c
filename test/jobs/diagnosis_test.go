package jobs

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

const stallAfter = 300 * time.Millisecond

// runFailing runs a job that must fail, and returns its output.
func (s setup) runFailing(t *testing.T, ranks int, name string) string {
	t.Helper()
	output, err := s.command(t, ranks, name).CombinedOutput()
	if err == nil {
		t.Errorf("the job succeeded:\n%s", output)
	}
	return string(output)
}

func TestStallReports(t *testing.T) {
	for _, test := range []struct {
		scenario string
		setup    setup
		ranks    int
		phrases  []string
	}{
		{"wrong tag", tcp, 3, []string{
			"rank 0: waiting in Recv at jobs/diagnosis_test.go:", "for a message from rank 1, tag 7, on the world communicator",
			"ranks 1-2: finished, and waiting in Finalize", "near miss: rank 0 holds an unreceived message from rank 1 with tag 8, but asks for tag 7",
		}},
		{"all send first", sm.with("pml_synchronous_sends=1"), 4, []string{
			"ranks 0-3: waiting in Send at", "for a receive of its 8 bytes by rank (own+1) mod 4", "cycle: rank 0 -> rank 1 -> rank 2 -> rank 3 -> rank 0",
		}},
		{"one stays out", sm, 4, []string{
			"ranks 0-1,3: waiting in Barrier at", "not entered: Barrier, collective 13 on communicator 0.1 (ranks 0-3), by rank 2",
			"rank 2: waiting in WaitNotify at",
		}},
		{"a flood that nobody drains", sm.with("pml_unexpected_limit=64k"), 2, []string{"flow control holds back rank 0's send", "(3 goroutines)"}},
	} {
		t.Run(test.scenario, func(t *testing.T) {
			t.Parallel()
			test.setup.launch.StallAfter, test.setup.launch.StallAbort = stallAfter, true
			wantPhrases(t, test.setup.runFailing(t, test.ranks, test.scenario), append(test.phrases, "the job has stalled", "--stall-abort")...)
		})
	}
}

func TestComputingIsNoStall(t *testing.T) {
	s := sm
	s.launch.StallAfter, s.launch.StallAbort = stallAfter, true
	if output := s.run(t, 2, "slow, but not stalled"); output != "" {
		t.Error(output)
	}
}

func TestReportAtTimeout(t *testing.T) {
	s := sm.with("mpi_stall_after=100ms")
	s.launch.Timeout = 4 * time.Second // by which the ranks must have started
	output := s.runFailing(t, 2, "wrong tag")
	wantPhrases(t, output, "time is up", "rank 1: finished", "--timeout")
	equal(strings.Count(output, "rank 0: nothing has moved here"), 1)
}

// startAndScan starts a job. The function until reads the job's standard error up to a line that
// matches the pattern, and returns the match.
func (s setup) startAndScan(t *testing.T, ranks int, name string) (launcher *os.Process, until func(pattern string) string) {
	cmd := s.command(t, ranks, name)
	output := bufio.NewScanner(value(cmd.StderrPipe()))
	must(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context kills it
	return cmd.Process, func(pattern string) string {
		for output.Scan() {
			if match := regexp.MustCompile(pattern).FindString(output.Text()); match != "" {
				return match
			}
		}
		t.Fatalf("the job ended without printing %q", pattern)
		return ""
	}
}

func TestSIGQUITAndMetrics(t *testing.T) {
	s := mixedHosts
	s.launch.Metrics = "0"
	launcher, until := s.startAndScan(t, 4, "traffic and then silence")
	url := until(`http://127\.0\.0\.1:\S+`)
	until("silence")
	for range 2 {
		must(launcher.Signal(syscall.SIGQUIT))
		until(`rank 0: waiting in Recv`)
	}

	response := value(http.Get(url))
	page := string(value(io.ReadAll(response.Body)))
	must(response.Body.Close())
	wantPhrases(t, page,
		`gorun_received_bytes_total{protocol="send",rank="1",transport="tcp"} 300000`, `gorun_sent_messages_total{rank="3",transport="sm"}`,
		`gorun_queue_depth{queue="posted",rank="0"} 1`, `gorun_received_message_size_bytes_bucket{rank="2",le="1.048576e+06"}`,
		`gorun_ladder_fallbacks_total{rank="0",reason="get_unavailable"} 0`, `gorun_wait_seconds_total{rank="0"}`, `gorun_pool_bytes{pool="queues",rank="0"}`)
	if problems := value(promlint.New(strings.NewReader(page)).Lint()); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestStatistics(t *testing.T) {
	s := sm
	s.launch.Stats = true
	output := regexp.MustCompile(` +`).ReplaceAllString(s.run(t, 2, "slow, but not stalled"), " ")
	wantPhrases(t, output, "in communication", "imbalance: rank 1 computed", "1 -> 0 2 16B sm", "eager 2 16B sm", "Recv")
}

func TestTraceOfAnAbortedJob(t *testing.T) {
	s := mixedHosts
	s.launch.Trace, s.launch.StallAfter, s.launch.StallAbort = filepath.Join(t.TempDir(), "trace.json"), stallAfter, true
	s.runFailing(t, 4, "traffic and then silence")
	var trace struct {
		TraceEvents []struct {
			Name, Ph, ID string
			Ts           float64
			Pid, Tid     int
		}
	}
	must(json.Unmarshal(value(os.ReadFile(s.launch.Trace)), &trace))
	depth, calls, starts, ends := map[int]int{}, map[string]int{}, map[string]float64{}, map[string]float64{}
	for _, e := range trace.TraceEvents {
		switch e.Ph {
		case "B":
			depth[e.Tid]++
			calls[e.Name]++
		case "E":
			depth[e.Tid]--
		case "s":
			starts[e.ID] = e.Ts
		case "f":
			ends[e.ID] = e.Ts
		}
	}
	for thread, open := range depth {
		expect(open == 0, "thread %d has %d calls open", thread, open)
	}
	expect(calls["Sendrecv"] == 4 && calls["Barrier"] == 4 && calls["Recv"] == 1 && len(starts) > 4 && len(starts) == len(ends), "%v, %d arrows", calls, len(starts))
	for id, start := range starts {
		expect(ends[id] > start, "arrow %s goes from %v back to %v", id, start, ends[id])
	}
}

var _ = defineScenarios(map[string]scenario{
	"wrong tag": func(ctx context.Context, c *mpi.Comm) {
		switch c.Rank() {
		case 0:
			value(mpi.Recv(ctx, c, []int{0}, 1, 7))
		case 1:
			must(mpi.Send(ctx, c, []int{0}, 0, 8))
		}
	},

	"all send first": func(ctx context.Context, c *mpi.Comm) {
		must(mpi.Send(ctx, c, []int{0}, (c.Rank()+1)%c.Size(), 0))
		value(mpi.Recv(ctx, c, []int{0}, mpi.AnySource, 0))
	},

	"one stays out": func(ctx context.Context, world *mpi.Comm) {
		c := value(world.Dup(ctx))
		for range 12 {
			must(c.Barrier(ctx))
		}
		if c.Rank() == 2 {
			_, _, err := value(rma.Alloc[int](c, 0, 1)).WaitNotify(ctx, 0, 1)
			must(err)
		}
		must(c.Barrier(ctx))
	},

	"a flood that nobody drains": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 0 {
			for range 1000 {
				mpi.Isend(c, []int{0}, 1, 0)
			}
			must(mpi.Send(ctx, c, []int{0}, 1, 0))
		}
		var all sync.WaitGroup
		for range 3 {
			all.Go(func() { value(mpi.Recv(ctx, c, []int{0}, 0, 1)) })
		}
		all.Wait()
	},

	// First a rank sleeps outside the library; then it computes on one goroutine while another waits.
	"slow, but not stalled": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 0 {
			must(errors.Join(errorOf(mpi.Recv(ctx, c, []int{0}, 1, 0)), errorOf(mpi.Recv(ctx, c, []int{0}, 1, 0))))
			return
		}
		time.Sleep(2 * stallAfter)
		must(mpi.Send(ctx, c, []int{0}, 0, 0))
		computing, done := context.WithCancel(ctx)
		go func() {
			for start := time.Now(); time.Since(start) < 2*stallAfter; {
				pattern(1000, 0)
			}
			done()
		}()
		wantError(errorOf(mpi.Recv(computing, c, []int{0}, 0, 0)), context.Canceled)
		must(mpi.Send(ctx, c, []int{0}, 0, 0))
	},

	"traffic and then silence": func(ctx context.Context, c *mpi.Comm) {
		value(mpi.Sendrecv(ctx, c, make([]byte, long), (c.Rank()+1)%c.Size(), 0, make([]byte, long), mpi.AnySource, 0))
		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			time.AfterFunc(50*time.Millisecond, func() { fmt.Fprintln(os.Stderr, "silence") })
			value(mpi.Recv(ctx, c, []int{0}, 1, 0))
		}
	},
})
