package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// A round starts new jobs, since each job has its own luck with memory, and sweeps over
// the rows many times. At each row the contenders take one short turn each, in random
// order. So all of them meet the same states of the machine, and each row meets many.
const (
	sweeps      = 12
	leastSweeps = 2 // for a row whose single iterations are longer than a turn

	// For some milliseconds after a job wakes, caches are cold, its ranks may share a
	// core, and the Go runtime's monitor thread interrupts them very often.
	warmup = 6 * time.Millisecond
)

// A turn is one contender's time at one row.
type turn struct {
	round         int
	micros        float64 // for one message or call
	before, after float64 // microseconds for a cache line between two cores
}

func (s *comparison) measure(ctx context.Context, contenders []contender, rows []*row) error {
	var kinds []jobKind
	for _, r := range rows {
		if !slices.Contains(kinds, r.jobKind) {
			kinds = append(kinds, r.jobKind)
		}
	}
	for number := range s.rounds {
		s.progress.Printf("round %d of %d", number+1, s.rounds)
		for _, kind := range kinds {
			r := round{number: number, scratch: s.scratch, contenders: contenders, jobs: map[string]*job{}}
			if err := r.run(ctx, slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.jobKind != kind })); err != nil {
				return err
			}
		}
	}
	return nil
}

// A round holds the jobs of one kind.
type round struct {
	number     int
	scratch    string
	contenders []contender
	jobs       map[string]*job // by contender, from its first turn
	cacheLine  float64         // microseconds, as timed after the last turn
}

func (r *round) run(ctx context.Context, rows []*row) error {
	defer func() {
		for _, j := range r.jobs {
			j.stop()
		}
	}()
	for _, row := range rows {
		if err := r.forEachContender(ctx, row, r.prepare); err != nil {
			return err
		}
	}
	r.cacheLine = timeCacheLine()
	spent := make([]time.Duration, len(rows))
	for sweep := range sweeps {
		for i, row := range rows {
			length, _ := row.turnLength()
			share := time.Duration(len(r.contenders)) * 2 * (warmup + length)
			if spent[i] > time.Duration(sweep)*share && sweep%(sweeps/leastSweeps) != 0 {
				continue
			}
			start := time.Now()
			if err := r.forEachContender(ctx, row, r.record); err != nil {
				return err
			}
			spent[i] += time.Since(start)
		}
	}
	return nil
}

func (r *round) forEachContender(ctx context.Context, row *row, do func(context.Context, contender, *row) error) error {
	for _, i := range rand.Perm(len(r.contenders)) {
		if c := r.contenders[i]; c.Name == ours || !row.oursAlone {
			if err := do(ctx, c, row); err != nil {
				return fmt.Errorf("%s on %s: %w", row.name, c.Version, err)
			}
		}
	}
	return nil
}

// prepare starts the job. In the first round it also checks the data and finds the pace.
func (r *round) prepare(ctx context.Context, c contender, row *row) (err error) {
	if row.program != benchmarks {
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
		_, err = r.jobs[c.Name].run(row.order(1, 0, false)) // which touches the buffers
		return err
	}
	row.pace[c.Name], err = r.jobs[c.Name].run(row.order(1, 0, true))
	for i := 0; i < 2 && err == nil; i++ {
		_, err = r.takeTurn(c, row)
	}
	return err
}

func (r *round) record(ctx context.Context, c contender, row *row) (err error) {
	t := turn{round: r.number, before: r.cacheLine}
	if row.program == benchmarks {
		t.micros, err = r.takeTurn(c, row)
	} else {
		t.micros, err = c.timeProgram(ctx, row.series)
	}
	r.cacheLine = timeCacheLine()
	t.after = r.cacheLine
	row.turns[c.Name] = append(row.turns[c.Name], t)
	return err
}

// takeTurn also corrects the pace, though not fully for a turn that was held up. Where
// delays are what the row measures, it is a lucky turn that would mislead: the next
// could take seconds.
func (r *round) takeTurn(c contender, row *row) (micros float64, err error) {
	length, step := row.turnLength()
	pace := max(row.pace[c.Name], 1e-8)
	iterations := max(int(length.Seconds()/pace)/step, 1) * step
	seconds, err := r.jobs[c.Name].run(row.order(iterations, 1+int(warmup.Seconds()/pace), false))
	if each := seconds / float64(iterations); row.byMean {
		row.pace[c.Name] = max(each, pace/4)
	} else {
		row.pace[c.Name] = min(each, 1.5*pace)
	}
	return seconds * 1e6 / float64(iterations*row.messages), err
}

// turnLength returns how long to time a turn, and what its iterations are a multiple of.
// Where threads or ranks may outnumber the cores, a turn spans several time slices.
func (k jobKind) turnLength() (length time.Duration, step int) {
	switch {
	case k.threads:
		return 15 * time.Millisecond, 100 // or starting the threads would be much of it
	case k.ranks > 2:
		return 10 * time.Millisecond, k.ranks // so that each rank is the root as often
	}
	return 2 * time.Millisecond, 1
}
