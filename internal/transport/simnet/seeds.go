package simnet

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

var (
	explore = flag.Duration("sim.for", 0, "run each simulation on new seeds for this long")
	replay  = flag.Uint64("sim.seed", 0, "run each simulation on this seed alone")
)

// Seeds runs a simulation in a subtest for each of the seeds from 1 to fixed, or for
// those that the flags ask for. It stops at the first failure, and says how to replay it.
func Seeds(t *testing.T, fixed int, simulate func(t *testing.T, seed uint64)) {
	run := func(seed uint64) {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { simulate(t, seed) }) {
			t.Fatalf("to replay this, add -run '^%s$' -sim.seed=%d", t.Name(), seed)
		}
	}
	switch {
	case *replay != 0:
		run(*replay)
	case *explore > 0:
		runs := 0
		for end := time.Now().Add(*explore); time.Now().Before(end); runs++ {
			run(max(rand.Uint64(), 1))
		}
		t.Logf("%d new seeds passed", runs)
	default:
		for seed := range uint64(fixed) {
			run(seed + 1)
		}
	}
}
