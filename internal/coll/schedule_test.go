package coll

import (
	"slices"
	"testing"
)

func TestAResetScheduleKeepsLittleRoomAndNoBuffer(t *testing.T) {
	var s schedule
	for _, n := range []int{3, 100 * maxKeptSteps, 3} {
		for peer := range int32(n) {
			s.send(peer, make([]byte, 1))
		}
		for i, step := range s.steps {
			if int(step.peer) != i {
				t.Fatalf("step %d of %d is the send to %d", i, n, step.peer)
			}
		}
		used := s.steps
		s.reset()
		if cap(s.steps) > 2*maxKeptSteps {
			t.Errorf("after %d steps there is still room for %d", n, cap(s.steps))
		}
		if slices.ContainsFunc(slices.Concat(used, s.steps[:cap(s.steps)]), func(s step) bool { return s.src != nil }) {
			t.Errorf("after %d steps a buffer is still held", n)
		}
	}
}
