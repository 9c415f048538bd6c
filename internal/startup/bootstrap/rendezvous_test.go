package bootstrap

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

const (
	testSecret   = "correct horse battery staple"
	shortTimeout = "GORUN_MCA_bootstrap_timeout=1s"
)

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// freeAddress picks a port below those that the kernel hands out, where no other
// test's connection can take it meanwhile.
func freeAddress(t *testing.T) string {
	for range 100 {
		address := fmt.Sprint("127.0.0.1:", 10000+rand.IntN(20000))
		if listener, err := net.Listen("tcp", address); err == nil {
			must(t, listener.Close())
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}

func variables(address string, rank, size int, more ...string) environment {
	return append(environment{
		fmt.Sprint("GORUN_RANK=", rank), fmt.Sprint("GORUN_SIZE=", size), "GORUN_ADDRESS=" + address, "GORUN_SECRET=" + testSecret,
	}, more...)
}

func joinAt(t *testing.T, address string, size int) []*Job {
	var joins []pendingJoin
	for rank := range size {
		joins = append(joins, startJoin(t, "x", variables(address, rank, size)))
	}
	return joined(t, joins...)
}

func finish(t *testing.T, jobs []*Job) {
	t.Helper()
	onEveryRank(t, jobs, func(j *Job) error { return errors.Join(j.Barrier(t.Context()), j.Finalize()) })
}

func TestRanksMeetInAnyOrder(t *testing.T) {
	secrets := map[[32]byte]bool{}
	for _, order := range [][]int{{0, 1, 2}, {2, 0, 1}, {1, 2, 0}} {
		address, joins := freeAddress(t), make([]pendingJoin, len(order))
		for _, rank := range order {
			// A secret read from a file often ends in a newline.
			secret := "GORUN_SECRET=" + testSecret + []string{"", "\n", "\r\n"}[rank]
			joins[rank] = startJoin(t, fmt.Sprint(rank%2), variables(address, rank, len(order), secret))
			time.Sleep(30 * time.Millisecond)
		}
		jobs := joined(t, joins...)
		for _, j := range jobs {
			secrets[j.Secret] = true
			if !slices.Equal(j.Hosts, []int{0, 1, 0}) {
				t.Errorf("rank %d has hosts %v", j.Rank, j.Hosts)
			}
		}
		finish(t, jobs)
	}
	if len(secrets) != 3 {
		t.Errorf("3 jobs have %d secrets", len(secrets))
	}
}

func TestRankZeroServesUntilTheLastRankLeaves(t *testing.T) {
	jobs := joinAt(t, freeAddress(t), 2)
	left := make(chan error)
	go func() { left <- jobs[0].Finalize() }()
	<-jobs[0].client.Context().Done()
	_, err := jobs[1].Lookup(0, hostKey)
	must(t, errors.Join(err, jobs[1].Finalize(), <-left))
}

func TestSecretsStayOffTheConnection(t *testing.T) {
	address, proxy := freeAddress(t), listen(t)
	first := startJoin(t, "x", variables(address, 0, 2))
	second := startJoin(t, "x", variables(proxy.Addr().String(), 1, 2))
	near, err := proxy.Accept()
	must(t, err)
	far := dialWhenOpen(address)
	var up, down bytes.Buffer
	var relays sync.WaitGroup
	relay := func(to, from net.Conn, record io.Writer) {
		_, _ = io.Copy(to, io.TeeReader(from, record))
		_ = to.Close()
	}
	relays.Go(func() { relay(far, near, &up) })
	relays.Go(func() { relay(near, far, &down) })
	jobs := joined(t, first, second)
	info, err := jobs[1].Lookup(0, jobInfoKey)
	must(t, err)
	finish(t, jobs)
	relays.Wait()

	if !bytes.Contains(down.Bytes(), []byte(valueEncoding.EncodeToString(info))) {
		t.Fatal("the job info did not pass the proxy")
	}
	seen, key := slices.Concat(up.Bytes(), down.Bytes(), info), sha256.Sum256([]byte(testSecret))
	keyless := hmac.New(sha256.New, nil)
	keyless.Write(info[1:33])
	for _, secret := range [][]byte{[]byte(testSecret), key[:], jobs[0].Secret[:]} {
		if bytes.Contains(keyless.Sum(seen), secret) {
			t.Errorf("%x follows from the traffic", secret)
		}
	}
}

func dialWhenOpen(address string) net.Conn {
	for ; ; time.Sleep(time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			return conn
		}
	}
}

func TestOtherConnectionsDoNotDisturbTheJob(t *testing.T) {
	address := freeAddress(t)
	first := startJoin(t, "x", variables(address, 0, 2))
	silent, junk := dialWhenOpen(address), dialWhenOpen(address)
	_, err := junk.Write([]byte("cmd=abort exitcode=1\n"))
	must(t, err)
	_, err = joinWith(t.Context(), "x", variables(address, 1, 2, "GORUN_SECRET=that of another job"))
	wantError(t, err, "another GORUN_SECRET")

	jobs := joined(t, first, startJoin(t, "x", variables(address, 1, 2)))
	_, err = joinWith(t.Context(), "x", variables(address, 1, 2))
	wantError(t, err, "two processes have GORUN_RANK=1")
	_, err = joinWith(t.Context(), "x", variables(address, 0, 2))
	wantError(t, err, "only one process has GORUN_RANK=0")
	finish(t, jobs)
	must(t, errors.Join(silent.Close(), junk.Close()))
}

func TestFailedStartsAreExplainedOnEveryRank(t *testing.T) {
	type process struct {
		rank, size int
		setting    string
		want       string
	}
	const taken, absent, sizes = "two processes have GORUN_RANK=1", "ranks 1, 3 did not reach rank 0", "give every rank the same size"
	for name, processes := range map[string][]process{
		"no rank 0":      {{1, 2, shortTimeout, "connection refused"}},
		"missing ranks":  {{0, 4, shortTimeout, absent}, {2, 4, "", absent}},
		"many missing":   {{0, 100, shortTimeout, "ranks 1, 2, 3, 4, 5, 6, 7, 8 and 91 more did not"}},
		"duplicate rank": {{0, 3, "", taken}, {1, 3, "", taken}, {1, 3, "", taken}},
		"another size":   {{0, 2, "", sizes}, {1, 3, "", sizes}},
		"beyond size":    {{0, 2, shortTimeout, "had another GORUN_SIZE"}, {2, 3, "", sizes}},
		"wrong secret": {
			{0, 2, shortTimeout, "a process on 127.0.0.1 had another GORUN_SECRET"},
			{1, 2, "GORUN_SECRET=that of another job", "has another GORUN_SECRET than rank 1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := freeAddress(t)
			var joins []pendingJoin
			for _, p := range processes {
				joins = append(joins, startJoin(t, "x", variables(address, p.rank, p.size, p.setting)))
			}
			for i, wait := range joins {
				_, err := wait()
				wantError(t, err, processes[i].want)
			}
		})
	}
}

func TestAddressOfAnotherServiceIsExplained(t *testing.T) {
	listener := listen(t)
	wait := startJoin(t, "x", variables(listener.Addr().String(), 1, 2))
	conn, err := listener.Accept()
	must(t, err)
	_, err = conn.Write([]byte("SSH-2.0-OpenSSH\r\n"))
	must(t, err)
	_, err = wait()
	wantError(t, err, "does not lead to rank 0")
	must(t, conn.Close())

	_, err = joinWith(t.Context(), "x", variables(listener.Addr().String(), 1, 2, shortTimeout))
	wantError(t, err, "did not answer")
}

func TestContextEndsTheWaitForOthers(t *testing.T) {
	for rank := range 2 {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := joinWith(ctx, "x", variables(freeAddress(t), rank, 2)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("rank %d: got %v", rank, err)
		}
		cancel()
	}
}

func TestOneRanksEndReachesTheOthers(t *testing.T) {
	die := func(j *Job) { j.client.Close() }
	abort := func(j *Job) { j.Abort(9, "out of cheese") }
	for _, c := range []struct {
		rank int
		end  func(*Job)
		want string
	}{
		{1, die, "rank 1 ended without finalizing"},
		{1, abort, "rank 1 aborted the job with code 9: out of cheese"},
		{0, abort, "rank 0 aborted the job with code 9: out of cheese"},
	} {
		jobs := joinAt(t, freeAddress(t), 3)
		c.end(jobs[c.rank])
		for _, j := range slices.Delete(jobs, c.rank, c.rank+1) {
			wantError(t, <-whenLost(j), c.want)
			if err := j.Barrier(t.Context()); err == nil || errors.Is(err, pmi.ErrLost) {
				t.Errorf("rank %d's barrier gave %v", j.Rank, err)
			}
		}
	}
}

func TestRankZeroListensWidelyOnlyIfNeeded(t *testing.T) {
	for host, want := range map[string]string{
		"127.0.0.1": "127.0.0.1:7", "::1": "[::1]:7", "localhost": "localhost:7", "192.0.2.1": ":7", "heat-0.heat": ":7",
	} {
		if got := (rendezvous{host: host, port: "7"}).listenAddress(); got != want {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}
