package progress_test

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// In these tests one goroutine waits while another comes, polls, and leaves for good.
// The engine has no tick, so the wait ends only if the polling was handed on.

// A wait is a way to block until the peer has done its part.
type wait func(p *pair, tag int32) (block, peersPart func())

var waits = map[string]wait{
	"Receive": func(p *pair, tag int32) (block, peersPart func()) {
		return func() { p.check(p.engine.Receive(p.Context(), withPeer(tag), empty).Err) }, func() { p.peerSends(tag) }
	},
	"Send": func(p *pair, tag int32) (block, peersPart func()) {
		return func() { p.check(p.engine.Send(p.Context(), withPeer(tag), empty, true)) }, func() { p.peerReceives(tag) }
	},
	"WaitSome, also for a promise": func(p *pair, tag int32) (block, peersPart func()) {
		return func() {
			ids := []pml.ID{p.promise(), p.engine.StartReceive(withPeer(tag), empty)}
			p.check(p.engine.WaitSome(p.Context(), ids, 1, func(int, pml.Result) {}))
		}, func() { p.peerSends(tag) }
	},
	"Done": func(p *pair, tag int32) (block, peersPart func()) {
		return func() { <-p.engine.Done(p.engine.StartReceive(withPeer(tag), empty)) }, func() { p.peerSends(tag) }
	},
	"Done, for a task": func(p *pair, tag int32) (block, peersPart func()) {
		return func() { <-p.engine.Done(p.startTask(tag)) }, func() { p.peerSends(tag) }
	},
	"WaitPromise, for a task": func(p *pair, tag int32) (block, peersPart func()) {
		return func() { p.check(p.engine.WaitPromise(p.Context(), p.startTask(tag)).Err) }, func() { p.peerSends(tag) }
	},
	"WaitCondition": func(p *pair, _ int32) (block, peersPart func()) {
		f := new(flag)
		return func() { p.check(p.engine.WaitCondition(p.Context(), f)) }, func() {
			if f.raised.Store(true); f.armed.Swap(false) {
				p.check(p.peer.Do(func(layer *pml.PML) { layer.Note(engineRank, nil) }))
			}
		}
	},
}

// A flag is a condition as the collectives have them.
type flag struct{ raised, armed atomic.Bool }

func (f *flag) Met() bool { return f.raised.Load() }
func (f *flag) Arm()      { f.armed.Store(true) }

func (p *pair) promise() (id pml.ID) {
	p.engine.Locked(func(layer *pml.PML) { id = layer.Promise(pml.NoPeer) })
	return id
}

// never is a tag that nobody sends.
const never = 1 << 20

// A visit uses the engine, and returns or parks.
type visit func(p *pair, tag int32)

var visits = map[string]visit{
	"nobody comes": func(*pair, int32) {},
	"Test":         func(p *pair, _ int32) { p.engine.Test(p.engine.StartReceive(withPeer(never), empty)) },
	"Test succeeds": func(p *pair, tag int32) {
		id := p.engine.StartReceive(withPeer(tag), empty)
		p.peerSends(tag)
		for done := false; !done && p.Context().Err() == nil; {
			_, done = p.engine.Test(id)
		}
	},
	"Poll":     func(p *pair, _ int32) { p.engine.Poll() },
	"TryClaim": func(p *pair, _ int32) { p.engine.TryClaim(withPeer(never), byteType, 0) },
	"Do":       func(p *pair, _ int32) { p.check(p.engine.Do(func(layer *pml.PML) { layer.Progress() })) },
	"Waits":    func(p *pair, _ int32) { p.engine.Waits() },
	"many calls in quick succession": func(p *pair, _ int32) {
		for range 100 {
			p.engine.Poll()
		}
	},
	"a message for no receive": func(p *pair, tag int32) {
		p.peerSends(tag) // which the background goroutine is woken for
	},

	"Receive succeeds": func(p *pair, tag int32) {
		p.peerSends(tag)
		p.check(p.engine.Receive(p.Context(), withPeer(tag), empty).Err)
	},
	"Claim succeeds": func(p *pair, tag int32) {
		p.peerSends(tag)
		p.check(p.engine.Claim(p.Context(), withPeer(tag), byteType, 0).Err)
	},
	"Exchange succeeds": func(p *pair, tag int32) {
		p.peerSends(tag)
		_, err := p.engine.Exchange(p.Context(), withPeer(tag), empty, withPeer(tag), empty)
		p.check(err)
	},
	"Send succeeds": func(p *pair, tag int32) {
		go p.peerReceives(tag)
		p.check(p.engine.Send(p.Context(), withPeer(tag), empty, true))
	},
	"WaitAll succeeds": func(p *pair, tag int32) {
		id := p.engine.StartReceive(withPeer(tag), empty)
		p.peerSends(tag)
		p.check(p.engine.WaitAll(p.Context(), []pml.ID{id}, true, func(int, pml.Result) {}))
	},
	"Finish succeeds": func(p *pair, tag int32) {
		id := p.engine.StartReceive(withPeer(tag), empty)
		p.peerSends(tag)
		p.engine.Finish(p.Context(), []pml.ID{id}, make([]pml.Result, 1))
	},
	"WaitCondition succeeds at its first poll": func(p *pair, _ int32) { p.check(p.engine.WaitCondition(p.Context(), new(metAtSecondCheck))) },

	"Receive is cancelled":       func(p *pair, _ int32) { p.engine.Receive(p.soonOver(), withPeer(never), empty) },
	"Claim is cancelled":         func(p *pair, _ int32) { p.engine.Claim(p.soonOver(), withPeer(never), byteType, 0) },
	"Send is cancelled":          func(p *pair, _ int32) { _ = p.engine.Send(p.soonOver(), withPeer(never), empty, true) },
	"WaitCondition is cancelled": func(p *pair, _ int32) { _ = p.engine.WaitCondition(p.soonOver(), new(flag)) },
	"WaitPromise is cancelled":   func(p *pair, _ int32) { p.engine.WaitPromise(p.soonOver(), p.promise()) },
	"WaitSome is cancelled from the start": func(p *pair, _ int32) {
		ctx, cancel := context.WithCancel(p.Context())
		cancel()
		_ = p.engine.WaitSome(ctx, []pml.ID{p.engine.StartReceive(withPeer(never), empty)}, 1, func(int, pml.Result) {})
	},

	"Receive stays": func(p *pair, _ int32) {
		before := p.engine.Usage().Waits
		go p.engine.Receive(p.Context(), withPeer(never), empty)
		for p.engine.Usage().Waits == before {
			time.Sleep(50 * time.Microsecond)
		}
	},
	"a task is suspended": func(p *pair, _ int32) { p.startTask(never) },
	"a task ends": func(p *pair, tag int32) {
		id := p.startTask(tag)
		p.peerSends(tag)
		p.check(p.engine.WaitPromise(p.Context(), id).Err)
	},
}

// metAtSecondCheck is a condition that is met from the second call of Met on.
type metAtSecondCheck struct{ checks int }

func (s *metAtSecondCheck) Met() bool { s.checks++; return s.checks > 1 }
func (s *metAtSecondCheck) Arm()      {}

func (p *pair) soonOver() context.Context {
	ctx, cancel := context.WithCancel(p.Context())
	time.AfterFunc(200*time.Microsecond, cancel)
	return ctx
}

// spinTimes make a waiter park at once, and after a short spin.
var spinTimes = []time.Duration{0, 20 * time.Microsecond}

// park starts a wait, and returns once nobody is polling for it.
func (p *pair) park(block func()) (join func(what string)) {
	join = p.inBackground(block)
	p.until("the waiter to park", func() bool {
		return slices.ContainsFunc(p.engine.Waits(), func(w progress.Wait) bool { return w.Callers != nil }) && p.transport.armed.Load()
	})
	return join
}

func TestAParkedWaitOutlastsEveryVisit(t *testing.T) {
	for visitName, visit := range visits {
		for waitName, wait := range waits {
			for _, spinTime := range spinTimes {
				if !t.Run(visitName+"/"+waitName+"/"+spinTime.String(), func(t *testing.T) {
					p := newPair(t, spinTime)
					block, peersPart := wait(p, 1)
					ended := p.park(block)
					p.inBackground(func() { visit(p, 2) })("the visit")
					p.inBackground(peersPart)("the peer's part")
					ended("the end of the wait")
				}) {
					return // each failure takes long
				}
			}
		}
	}
}

// The waiters may still be polling, or about to park, as the visits begin and end.
func TestWaitsAndVisitsAtOnce(t *testing.T) {
	waitNames, visitNames := slices.Sorted(maps.Keys(waits)), slices.Sorted(maps.Keys(visits))
	// One waits for every goroutine to park, and the other would poll for the rest.
	visitNames = slices.DeleteFunc(visitNames, func(name string) bool { return name == "Waits" || name == "Receive stays" })
	for _, spinTime := range append(spinTimes, time.Millisecond) {
		t.Run(spinTime.String(), func(t *testing.T) {
			p, random, tag := newPair(t, spinTime), rand.New(rand.NewPCG(1, uint64(spinTime))), int32(0)
			for range 100 {
				var peersParts []func()
				var waiters, visitors sync.WaitGroup
				what := "a round of"
				for range 1 + random.IntN(2) {
					tag++
					name := waitNames[random.IntN(len(waitNames))]
					block, peersPart := waits[name](p, tag)
					waiters.Go(block)
					peersParts, what = append(peersParts, peersPart), what+" <"+name+">"
				}
				for range 1 + random.IntN(2) {
					tag++
					name, tag := visitNames[random.IntN(len(visitNames))], tag
					visitors.Go(func() { visits[name](p, tag) })
					what += " <" + name + ">"
				}
				p.inBackground(func() {
					visitors.Wait()
					for _, peersPart := range peersParts {
						peersPart()
					}
					waiters.Wait()
				})(what)
			}
		})
	}
}

// The visitor takes the polling over, and is gone before the waiter has noticed.
func TestAPollingWaitOutlastsABriefVisit(t *testing.T) {
	p := newPair(t, time.Hour)
	for tag := range int32(50) {
		block, peersPart := waits["Receive"](p, tag)
		ended := p.inBackground(block)
		p.until("the wait to begin", func() bool { return p.engine.Usage().Waiting == 1 })
		visits["WaitCondition succeeds at its first poll"](p, never)
		peersPart()
		ended("the end of the wait")
	}
}

// A call that does not poll can still leave the transport something to do.
func TestAParkedWaitGetsTheAnswerToABurst(t *testing.T) {
	for name, send := range map[string]func(p *pair){
		"Send":      func(p *pair) { p.check(p.engine.Send(p.Context(), withPeer(2), empty, false)) },
		"StartSend": func(p *pair) { p.engine.StartSend(withPeer(2), empty, false) },
		"Locked":    func(p *pair) { p.engine.Locked(func(layer *pml.PML) { layer.SendTracked(withPeer(2), empty) }) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newPair(t, 0)
			block, answer := waits["Receive"](p, 1)
			ended := p.park(block)
			p.transport.bursting.Store(true)
			send(p)
			p.inBackground(func() { p.peerReceives(2); answer() })("the burst to arrive")
			ended("the answer")
		})
	}
}

func TestAParkedWaitEndsWhileCallsThatDoNotPollGoOn(t *testing.T) {
	for name, wait := range waits {
		t.Run(name, func(t *testing.T) { endDuringABurst(newPair(t, 20*time.Microsecond), wait) })
	}
}

func endDuringABurst(p *pair, wait wait) {
	block, peersPart := wait(p, 1)
	ended := p.park(block)
	var stop atomic.Bool
	stopped := p.inBackground(func() {
		for !stop.Load() {
			p.engine.Locked(func(*pml.PML) {})
		}
	})
	p.until("the calls to stop arming", func() bool { // as they do once they count as a burst
		p.engine.Poll()
		return !p.transport.armed.Load()
	})
	peersPart()
	ended("the end of the wait")
	stop.Store(true)
	stopped("the last call")
}

func TestAConditionThatACallMeetsEndsItsWait(t *testing.T) {
	p, f := newPair(t, 0), new(flag)
	ended := p.park(func() { p.check(p.engine.WaitCondition(p.Context(), f)) })
	p.engine.Locked(func(*pml.PML) { f.raised.Store(true) })
	ended("the end of the wait")
}
