package jobs

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

var (
	soakKills = flag.Int("soak.kills", 20, "how many ranks TestKillSoak kills")
	soakSeed  = flag.Uint64("soak.seed", 0, "the seed of TestKillSoak's first job; 0 draws one")
	soakJobs  = flag.Int("soak.jobs", 4, "how many jobs TestKillSoak runs at once")
)

// TestKillSoak kills and stops the ranks of busy jobs at random moments. A seed
// fixes a job's size, traffic and signals, but not where the signals find the ranks.
func TestKillSoak(t *testing.T) {
	first := *soakSeed
	if first == 0 {
		first = rand.Uint64N(1<<32) + 1
	}
	fmt.Printf("soak: -soak.seed %d\n", first)
	var jobs, plannedKills, kills, stops atomic.Int64
	start := time.Now()
	report := func() {
		fmt.Printf("soak: %d kills and %d stops in %v\n", kills.Load(), stops.Load(), time.Since(start).Round(time.Second))
	}
	var workers sync.WaitGroup
	for range *soakJobs {
		dir := t.TempDir()
		workers.Go(func() {
			for !t.Failed() {
				plan := planSoak(first + uint64(jobs.Add(1)-1))
				planned := int64(plan.guaranteedKills())
				plannedBefore := plannedKills.Add(planned) - planned
				if plannedBefore >= int64(*soakKills) {
					return
				}
				job := startSoak(t, plan, dir)
				job.killVictims()
				if err := job.finish(); err != nil {
					t.Errorf("%v\nin %v\n%s", err, plan, strings.Join(job.output, "\n"))
					return
				}
				stops.Add(int64(job.stops))
				killed := int64(len(job.reportedDead()))
				total := kills.Add(killed)
				if total%100 < killed { // the total has passed a multiple of 100
					report()
				}
			}
		})
	}
	workers.Wait()
	report()
}

// A soakPlan is what a seed decides about one job. The test and the ranks each compute it from the
// seed.
type soakPlan struct {
	seed     uint64
	setup    setup
	ranks    int
	victims  []int // in the order of their deaths
	recovers bool  // or else the first death ends the job
	lateKill bool  // the ranks do not wait for the last death, so it races with Finalize
}

// planSoak returns a seed's plan. Consecutive seeds cycle through the transports, and in every
// other cycle the jobs do not recover.
func planSoak(seed uint64) soakPlan {
	setups, random := append(processTransports(), mixedHosts), rand.New(rand.NewPCG(seed, 0))
	round, turn := seed/uint64(len(setups)), seed%uint64(len(setups))
	p := soakPlan{seed: seed, setup: setups[turn], ranks: 3 + random.IntN(6), recovers: round%2 == 0}
	p.victims = random.Perm(p.ranks)[:1]
	if p.recovers {
		p.victims = random.Perm(p.ranks)[:p.ranks-1-random.IntN(2)]
		p.lateKill = len(p.victims) > 1 && random.IntN(3) == 0
	}
	if random.IntN(4) == 0 {
		p.setup = p.setup.with("mpi_spin_time=0")
	}
	return p
}

// guaranteedKills returns how many victims are certain to die before the job ends.
func (p soakPlan) guaranteedKills() int {
	if p.lateKill {
		return len(p.victims) - 1
	}
	return len(p.victims)
}

func (p soakPlan) String() string {
	return fmt.Sprintf("the job of -soak.seed %d: %d ranks on %s, victims %v, recovers: %t", p.seed, p.ranks, p.setup.name, p.victims, p.recovers)
}

// A soakJob is a running job, seen from outside.
type soakJob struct {
	soakPlan
	random *rand.Rand
	dir    string // its working and temporary directory
	wait   func() error
	lines  *bufio.Scanner

	processes map[int]*os.Process // by rank
	agent     *os.Process
	ready     int      // ranks that are through Init
	output    []string // every line except the "started" and "ready" ones
	stops     int
}

// startSoak starts the plan's job, and returns once every rank has a process. It also waits until
// every rank is through Init, except in some jobs that need not recover: a death during Init always
// ends the job.
func startSoak(t *testing.T, plan soakPlan, dir string) *soakJob {
	s := plan.setup
	s.wrapper = []string{"sh", "-c", `echo started $PMI_RANK $$ $PPID && exec "$@"`, "sh"}
	s.env = []string{fmt.Sprint(seedEnv, "=", plan.seed)}
	s.launch.KeepGoing, s.launch.Timeout = plan.recovers, time.Minute
	cmd := s.command(t, plan.ranks, "traffic while ranks are killed")
	output := value(cmd.StdoutPipe())
	cmd.Stderr, cmd.Dir, cmd.Env = cmd.Stdout, dir, append(cmd.Env, "TMPDIR="+dir)
	must(cmd.Start())
	j := &soakJob{
		soakPlan: plan, random: rand.New(rand.NewPCG(plan.seed, 1)), dir: dir,
		wait: cmd.Wait, lines: bufio.NewScanner(output), processes: map[int]*os.Process{},
	}
	duringInit := !plan.recovers && j.random.IntN(4) == 0
	j.readUntil(func() bool { return len(j.processes) == plan.ranks && (duringInit || j.ready == plan.ranks) })
	return j
}

// readUntil reads and records the job's output until enough returns true, or the output ends.
func (j *soakJob) readUntil(enough func() bool) {
	for !enough() && j.lines.Scan() {
		var rank, pid, parent int
		line := j.lines.Text()
		if _, err := fmt.Sscanf(line, "started %d %d %d", &rank, &pid, &parent); err == nil {
			// These hold pidfds, so a signal cannot reach the next owner of an id.
			j.processes[rank] = value(os.FindProcess(pid))
			if j.agent == nil {
				j.agent = value(os.FindProcess(parent))
			}
		} else if line == readyLine {
			j.ready++
		} else {
			j.output = append(j.output, line)
		}
	}
}

// killVictims kills the plan's victims. Around some of the deaths it stops a rank, which may be the
// victim itself. In a job that does not recover, it sometimes leaves that rank stopped for gorun to
// end.
func (j *soakJob) killVictims() {
	if len(j.processes) < j.ranks {
		return
	}
	living := j.random.Perm(j.ranks)
	for _, victim := range j.victims {
		if j.random.IntN(3) > 0 {
			j.signal(victim, syscall.SIGKILL)
		} else {
			stopped := living[j.random.IntN(len(living))]
			j.signal(stopped, syscall.SIGSTOP)
			if j.random.IntN(3) == 0 {
				j.signal(stopped, syscall.SIGCONT)
			}
			j.signal(victim, syscall.SIGKILL)
			if j.recovers || j.random.IntN(4) > 0 {
				j.signal(stopped, syscall.SIGCONT)
			}
		}
		living = slices.DeleteFunc(living, func(rank int) bool { return rank == victim })
	}
}

// signal pauses for a random time, and then signals a rank. Short pauses land in the recovery from
// the last death, and long ones in the traffic after it.
func (j *soakJob) signal(rank int, sig syscall.Signal) {
	time.Sleep(time.Duration(j.random.Int64N(int64(2*time.Millisecond) << j.random.IntN(8))))
	alive := j.processes[rank].Signal(sig) == nil
	if alive && sig == syscall.SIGSTOP {
		j.stops++
	}
}

// finish waits for the job to end, and checks its outcome and what it left behind.
func (j *soakJob) finish() error {
	j.readUntil(func() bool { return false })
	err := j.wait()
	return errors.Join(j.checkOutcome(err), j.checkLeftovers())
}

var deathLine = regexp.MustCompile(`^(?:gorun: )?rank (\d+) was killed by signal 9 `)

// reportedDead returns the ranks whose deaths gorun has reported.
func (j *soakJob) reportedDead() (ranks []int) {
	for _, line := range j.output {
		if match := deathLine.FindStringSubmatch(line); match != nil {
			ranks = append(ranks, value(strconv.Atoi(match[1])))
		}
	}
	return slices.Sorted(slices.Values(ranks))
}

// checkOutcome checks gorun's exit status, and that the output is just gorun's line about each
// victim. Any other line is a failure: a rank that finds a wrong byte or a wrong error panics, and
// a hang ends in a report.
func (j *soakJob) checkOutcome(exit error) error {
	reportedDead := j.reportedDead()
	are := func(victims []int) bool { return slices.Equal(reportedDead, slices.Sorted(slices.Values(victims))) }
	switch {
	case (exit == nil) != j.recovers:
		return fmt.Errorf("gorun ended with: %v", exit) //nolint:errorlint // it may be nil
	case !are(j.victims) && !are(j.victims[:j.guaranteedKills()]):
		return fmt.Errorf("gorun blamed ranks %v", reportedDead)
	case len(slices.DeleteFunc(slices.Clone(j.output), j.isInitError)) > len(reportedDead):
		return errors.New("the job had more to say than who died")
	}
	return nil
}

// isInitError recognizes what a rank may print if the victim died during Init.
func (j *soakJob) isInitError(line string) bool {
	return strings.HasPrefix(line, "mpi: Init: ") && strings.Contains(line, fmt.Sprintf("rank %d has ended", j.victims[0]))
}

// checkLeftovers checks that no process or file of the job is left. That covers memfds and abstract
// sockets too, since they go with the last process that holds them.
func (j *soakJob) checkLeftovers() (err error) {
	check := func(name string, p *os.Process) {
		wasAlive := p.Kill() == nil
		if wasAlive {
			err = errors.Join(err, fmt.Errorf("%s outlived gorun", name))
		}
		must(p.Release())
	}
	for rank, p := range j.processes {
		check(fmt.Sprint("rank ", rank), p)
	}
	if j.agent != nil {
		check("the agent", j.agent)
	}
	if files := slices.Concat(value(filepath.Glob(j.dir+"/*")), value(filepath.Glob("/dev/shm/*gorun*"))); len(files) > 0 {
		err = errors.Join(err, fmt.Errorf("the job left %v", files))
	}
	return err
}
