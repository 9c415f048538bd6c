package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/gorun-mpi/mpi"
)

var requestScenarios = defineScenarios(map[string]scenario{
	"zero request": func(ctx context.Context, _ *mpi.Comm) {
		var none mpi.Request
		value(none.Wait(ctx))
		must(errors.Join(none.Cancel(), none.Free(), mpi.WaitAll(ctx, none), mpi.WaitAll(ctx)))
		i, _, err := mpi.WaitAny(ctx, none)
		must(err)
		equal(i, -1)
	},

	"WaitAny": func(ctx context.Context, c *mpi.Comm) {
		order := []int{2, 0, 1}
		switch c.Rank() {
		case 0:
			for _, tag := range order {
				must(mpi.Send(ctx, c, make([]byte, long), 1, tag))
				value(mpi.Recv[byte](ctx, c, nil, 1, 0))
			}
		case 1:
			var reqs []mpi.Request
			for tag := range order {
				reqs = append(reqs, mpi.Irecv(c, make([]byte, long), 0, tag))
			}
			for _, want := range order {
				i, st, err := mpi.WaitAny(ctx, reqs...)
				must(err)
				equal([2]int{i, st.Tag}, [2]int{want, want})
				equal(reqs[i], mpi.Request{})
				must(mpi.Send[byte](ctx, c, nil, 0, 0))
			}
		}
	},

	"WaitAll finishes all despite errors": func(ctx context.Context, c *mpi.Comm) {
		me, statuses := c.Rank(), make([]mpi.Status, 5)
		err := mpi.WaitAllStatus(ctx, statuses,
			mpi.Irecv(c, make([]int, 1), me, 1), mpi.Irecv(c, make([]int, 3), me, 2),
			mpi.Isend(c, make([]int, 2), me, 1), mpi.Isend(c, make([]int, 2), me, 2), mpi.Isend(c, []int{}, -1, 0))
		wantError(err, mpi.ErrTruncated)
		wantError(err, mpi.ErrInvalidArgument)
		equal(statuses[1], mpi.Status{Source: me, Tag: 2, Count: 2})
	},

	"Test and Free": func(_ context.Context, c *mpi.Comm) {
		switch c.Rank() {
		case 0:
			must(mpi.Isend(c, pattern(long, 5), 1, 0).Free())
		case 1:
			buf := make([]byte, long)
			for req, done := mpi.Irecv(c, buf, 0, 0), false; !done; {
				var err error
				_, done, err = req.Test()
				must(err)
			}
			checkPattern(buf, 5)
		}
	},

	"Cancel": func(ctx context.Context, c *mpi.Comm) {
		next := (c.Rank() + 1) % c.Size()
		for _, req := range []mpi.Request{
			mpi.Irecv(c, []int{0}, mpi.AnySource, 9), mpi.Issend(c, []int{1}, next, 0), mpi.Isend(c, make([]int, long), next, 0),
		} {
			must(req.Cancel())
			wantError(errorOf(req.Wait(ctx)), mpi.ErrCancelled)
		}
		must(c.Barrier(ctx))
		got := []int{0}
		value(mpi.Sendrecv(ctx, c, []int{2}, next, 0, got, mpi.AnySource, 0))
		equal(got[0], 2)
	},
})

var contextScenarios = defineScenarios(map[string]scenario{
	"deadlines": func(ctx context.Context, c *mpi.Comm) {
		next := (c.Rank() + 1) % c.Size()
		for _, call := range []func(context.Context) error{
			func(ctx context.Context) error { return errorOf(mpi.Recv(ctx, c, []int{0}, next, 1)) },
			func(ctx context.Context) error { return mpi.Ssend(ctx, c, []int{0}, next, 2) },
			func(ctx context.Context) error { return mpi.Send(ctx, c, make([]int, long), next, 2) },
			func(ctx context.Context) error {
				return errorOf(mpi.Sendrecv(ctx, c, make([]int, long), next, 2, []int{0}, next, 1))
			},
		} {
			soon, cancel := context.WithTimeout(ctx, 2*time.Millisecond)
			err := call(soon)
			cancel()
			wantError(err, context.DeadlineExceeded)
			wantError(err, mpi.ErrCancelled)
		}
	},

	"an ended Wait consumes nothing": func(ctx context.Context, c *mpi.Comm) {
		ended, cancel := context.WithCancel(ctx)
		cancel()
		got := []int{0}
		complete, live := mpi.Isend(c, got, mpi.ProcNull, 0), mpi.Irecv(c, got, c.Rank(), 0)
		wantError(errorOf(live.Wait(ended)), context.Canceled)
		wantError(mpi.WaitAll(ended, complete, live), context.Canceled)
		_, _, err := mpi.WaitAny(ended, live)
		wantError(err, context.Canceled)
		must(mpi.Send(ctx, c, []int{3}, c.Rank(), 0))
		must(mpi.WaitAll(ctx, complete, live))
		equal(got[0], 3)
	},

	// Both sides give up at random moments. What the sender counts as delivered
	// must be exactly what the receiver got.
	"delivered or cancelled, never both": func(ctx context.Context, c *mpi.Comm) {
		const rounds, endTag = 200, 1000
		var outcomes [rounds]bool
		buf := make([]byte, long)
		for i := range rounds {
			soon, cancel := context.WithTimeout(ctx, time.Duration((i*7+c.Rank()*i*i)%300)*time.Microsecond)
			var err error
			switch c.Rank() {
			case 0:
				err = mpi.Ssend(soon, c, buf[:i%2*long], 1, i)
				outcomes[i] = err == nil
			case 1:
				var st mpi.Status
				if st, err = mpi.Recv(soon, c, buf, 0, mpi.AnyTag); err == nil {
					outcomes[st.Tag] = true
				}
			}
			cancel()
			expect(err == nil || errors.Is(err, mpi.ErrCancelled), "%v", err)
		}
		must(c.Barrier(ctx))
		if c.Rank() < 2 {
			theirs := make([][rounds]bool, 1)
			value(mpi.Sendrecv(ctx, c, [][rounds]bool{outcomes}, 1-c.Rank(), endTag, theirs, 1-c.Rank(), endTag))
			equal(theirs[0], outcomes)
		}
	},
})
