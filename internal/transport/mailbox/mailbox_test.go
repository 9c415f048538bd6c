package mailbox

import (
	"testing"
	"testing/synctest"
)

// The reader sleeps whenever the mailbox looks empty, as a rank does. A lost event or
// wake-up leaves it asleep, which synctest reports as a deadlock.
func TestASleepingReaderGetsEveryEventInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const writers, each = 4, 2000
		type event struct{ writer, number int }
		var m Mailbox[event]
		woken := make(chan struct{}, 1)
		wake := func() {
			select {
			case woken <- struct{}{}:
			default:
			}
		}
		for writer := range writers {
			go func() {
				for number := range each {
					m.Post(event{writer, number}, wake)
				}
			}()
		}
		var next [writers]int
		for taken := 0; taken < writers*each; {
			if !m.Pending() {
				<-woken
			}
			for _, e := range m.Take() {
				if e.number != next[e.writer] {
					t.Fatalf("writer %d's event %d came in place of %d", e.writer, e.number, next[e.writer])
				}
				next[e.writer]++
				taken++
			}
		}
		if m.Pending() {
			t.Error("the mailbox is empty, but says that events are pending")
		}
	})
}
