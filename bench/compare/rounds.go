package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// A comparison consists of rounds. Each round starts new jobs, since a job's speed depends on the
// memory pages that it happens to get, and then sweeps over the rows many times. At each row, the
// implementations take one short turn each, in random order. So all implementations meet the same
// states of the machine, and each row meets many states.

const (
	sweeps    = 12 // in a round
	minSweeps = 2  // for a row in which one iteration is longer than a turn should be

	// warmup is the untimed start of each turn. For some milliseconds after a job wakes, caches are
	// cold, its ranks may share a core, and the Go runtime's monitor thread interrupts them very
	// often.
	warmup = 6 * time.Millisecond
)

// A turn is one measurement of one implementation at one row.
type turn struct {
	round         int
	micros        float64 // for one message or call
	before, after float64 // what timeCacheLine returned before and after the turn
}

// measure runs all the rounds, and records the turns in the rows. Within a round, it runs the rows
// of one jobKind at a time.
func (s *comparison) measure(ctx context.Context, implementations []implementation, rows []*row) error {
	var kinds []jobKind
	for _, r := range rows {
		if !slices.Contains(kinds, r.jobKind) {
			kinds = append(kinds, r.jobKind)
		}
	}
	for number := range s.rounds {
		s.progress.Printf("round %d of %d", number+1, s.rounds)
		for _, kind := range kinds {
			r := round{number: number, scratch: s.scratch, implementations: implementations, jobs: map[string]*job{}}
			if err := r.run(ctx, slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.jobKind != kind })); err != nil {
				return err
			}
		}
	}
	return nil
}

// A round holds the state of one round for the rows of one jobKind.
type round struct {
	number          int
	scratch         string
	implementations []implementation
	jobs            map[string]*job // by implementation; started when first needed
	cacheLine       float64         // what timeCacheLine last returned
}

// run starts the jobs, sweeps over the rows, and stops the jobs. A row that has used more than its
// share of time sits out sweeps until it is back within its share, but runs in at least minSweeps.
func (r *round) run(ctx context.Context, rows []*row) error {
	defer func() {
		for _, j := range r.jobs {
			j.stop()
		}
	}()
	for _, row := range rows {
		if err := r.forEachImplementation(ctx, row, r.prepare); err != nil {
			return err
		}
	}
	r.cacheLine = timeCacheLine()
	spent := make([]time.Duration, len(rows))
	for sweep := range sweeps {
		for i, row := range rows {
			length, _ := row.turnLength()
			share := time.Duration(len(r.implementations)) * 2 * (warmup + length)
			if spent[i] > time.Duration(sweep)*share && sweep%(sweeps/minSweeps) != 0 {
				continue
			}
			start := time.Now()
			if err := r.forEachImplementation(ctx, row, r.record); err != nil {
				return err
			}
			spent[i] += time.Since(start)
		}
	}
	return nil
}

// forEachImplementation calls do for each implementation that runs the row, in random order.
func (r *round) forEachImplementation(ctx context.Context, row *row, do func(context.Context, implementation, *row) error) error {
	for _, i := range rand.Perm(len(r.implementations)) {
		if c := r.implementations[i]; c.Name == gorunName || !row.gorunOnly {
			if err := do(ctx, c, row); err != nil {
				return fmt.Errorf("%s on %s: %w", row.name, c.Version, err)
			}
		}
	}
	return nil
}

// prepare readies an implementation for a row's turns, and starts its job if need be. In the first
// round it also validates the data, and runs two unrecorded turns to estimate the time per
// iteration.
func (r *round) prepare(ctx context.Context, c implementation, row *row) (err error) {
	if row.program != benchProgram {
		return nil
	}
	if r.jobs[c.Name] == nil {
		j, err := startJob(ctx, r.scratch, row.ranks, func(dir string) []string { return c.turnsCommand(row.jobKind, dir) })
		if err != nil {
			return err
		}
		r.jobs[c.Name] = j
	}
	if r.number > 0 {
		_, err = r.jobs[c.Name].run(row.turnArgs(1, 0, false)) // so that the new job allocates and touches the buffers
		return err
	}
	row.iterationSeconds[c.Name], err = r.jobs[c.Name].run(row.turnArgs(1, 0, true))
	for i := 0; i < 2 && err == nil; i++ {
		_, err = r.runTurn(c, row)
	}
	return err
}

// record runs one turn and adds it to the row, with the timings of a cache line around it.
func (r *round) record(ctx context.Context, c implementation, row *row) (err error) {
	t := turn{round: r.number, before: r.cacheLine}
	if row.program == benchProgram {
		t.micros, err = r.runTurn(c, row)
	} else {
		t.micros, err = c.timeProgram(ctx, row.series)
	}
	r.cacheLine = timeCacheLine()
	t.after = r.cacheLine
	row.turns[c.Name] = append(row.turns[c.Name], t)
	return err
}

// runTurn runs as many iterations as should fill a turn, and returns the microseconds per message
// or call.
//
// It also updates the estimated time per iteration, within a limit so that one outlier cannot
// mislead it. Normally the outlier is a turn that was held up, so the estimate may grow only by
// half. In a byMean row, delays are what is measured and the outlier is a turn without any, after
// which the next turn could take seconds. There the estimate may fall only to a quarter.
func (r *round) runTurn(c implementation, row *row) (micros float64, err error) {
	length, step := row.turnLength()
	estimate := max(row.iterationSeconds[c.Name], 1e-8)
	iterations := max(int(length.Seconds()/estimate)/step, 1) * step
	seconds, err := r.jobs[c.Name].run(row.turnArgs(iterations, 1+int(warmup.Seconds()/estimate), false))
	each := seconds / float64(iterations)
	if row.byMean {
		row.iterationSeconds[c.Name] = max(each, estimate/4)
	} else {
		row.iterationSeconds[c.Name] = min(each, 1.5*estimate)
	}
	return seconds * 1e6 / float64(iterations*row.messages), err
}

// turnLength returns how long the timed part of a turn should last, and the step of which its
// iteration count must be a multiple. Where threads or ranks may outnumber the cores, a turn spans
// several of the scheduler's time slices.
func (k jobKind) turnLength() (length time.Duration, step int) {
	switch {
	case k.threads:
		return 15 * time.Millisecond, 100 // with fewer, starting the threads would dominate
	case k.ranks > 2:
		return 10 * time.Millisecond, k.ranks // so that each rank is the root as often
	}
	return 2 * time.Millisecond, 1
}
