package progress

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/pml"
)

// A countingReporter counts what its engine asks for.
type countingReporter struct {
	btl.Transport
	wakeRequests, peerWakes atomic.Int64
}

func (a *countingReporter) SetWaiting(bool)   {}
func (a *countingReporter) RequestWake() bool { return a.wakeRequests.Add(1) > 0 }
func (a *countingReporter) WakePeers()        { a.peerWakes.Add(1) }

func start(t *testing.T, config Config) (*Engine, *countingReporter) {
	doorbell := NewDoorbell()
	a := &countingReporter{Transport: self.NewNetwork().Join(0, doorbell.Ring)}
	e := New(config, pml.Config{Size: 1, Transports: []btl.Transport{a}, Route: a.Endpoint, UnexpectedLimit: 1 << 20}, doorbell)
	e.Start()
	t.Cleanup(func() { _ = e.Close(errors.New("closed")) })
	return e, a
}

// callUntil keeps the engine busy until done, which it calls with the lock held.
func callUntil(t *testing.T, e *Engine, what string, done func() bool) {
	t.Helper()
	for over, deadline := false, time.Now().Add(2*time.Minute); !over; {
		if _ = e.Do(func(*pml.PML) { over = done() }); time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

var nothing = pml.Buffer{Type: &pml.Type{Size: 1}}

func receiveNothing(e *Engine) pml.ID {
	return e.StartReceive(pml.Envelope{}, nothing)
}

func TestOnlyABusyRankOnAFullySubscribedHostSlowsItsTick(t *testing.T) {
	e, a := start(t, Config{})
	callUntil(t, e, "ticks", func() bool { return e.ticks > 4*busyAfter })
	if a.wakeRequests.Load() != 0 {
		t.Error("it asked to be woken although a core was free")
	}

	e, _ = start(t, Config{FullySubscribed: true})
	callUntil(t, e, "a request to be woken", func() bool { return e.wakeRequested })
}

func TestTicksSlowDownOnlyWhileAnOversubscribedRankPolls(t *testing.T) {
	for name, c := range map[string]struct {
		engine *Engine
		want   time.Duration
	}{
		"a core to itself": {&Engine{waits: 1, blocked: 1}, tick},
		"computing":        {&Engine{oversubscribed: true}, tick},
		"parked":           {&Engine{oversubscribed: true, blocked: 1, parked: 1}, tick},
		"short waits":      {&Engine{oversubscribed: true, waits: 1}, slowTick},
		"one long spin":    {&Engine{oversubscribed: true, blocked: 1}, slowTick},
	} {
		if got := c.engine.nextTick(0); got != c.want {
			t.Errorf("%s: the next tick is in %v, want %v", name, got, c.want)
		}
	}
}

func TestEveryWayOfWaitingWakesThePeers(t *testing.T) {
	wait := func(ctx context.Context, e *Engine) {
		id := receiveNothing(e)
		_ = e.WaitSome(ctx, []pml.ID{id}, 1, func(int, pml.Result) {})
	}
	for name, way := range map[string]struct {
		spinTime time.Duration
		wait     func(context.Context, *Engine)
	}{
		"spinning": {time.Hour, wait},
		"sleeping": {0, wait},
		"Test":     {0, func(_ context.Context, e *Engine) { e.Test(receiveNothing(e)) }},
		"Poll":     {0, func(_ context.Context, e *Engine) { e.Poll() }},
	} {
		t.Run(name, func(t *testing.T) {
			e, a := start(t, Config{FullySubscribed: true, SpinTime: way.spinTime})
			go way.wait(t.Context(), e)
			for deadline := time.Now().Add(2 * time.Minute); a.peerWakes.Load() == 0; time.Sleep(tick) {
				if time.Now().After(deadline) {
					t.Fatal("its peers were never woken")
				}
			}
		})
	}
}
