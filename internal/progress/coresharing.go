package progress

import "time"

// coreSharing detects that a spinning rank shares its core with another, although the host
// has a core for each.
//
// The kernel likes to wake a thread on its waker's core. Two ranks that poll then take turns
// on that core, at a hundred times the latency, until the load balancer parts them some ten
// milliseconds later. The time lost in yields shows this much sooner, so that one of the two
// can migrate.
type coreSharing struct {
	windowStart time.Duration
	lost        time.Duration // in slow yields, since windowStart
	slowYields  int           // since windowStart
	migratedAt  time.Duration // zero if the rank never has
}

const (
	slowYield     = 5 * time.Microsecond // in a yield this long, another thread must have run
	sharingWindow = 2 * time.Millisecond

	// A timer or a wake-up also takes the core, but for less time than this, and only once.
	tolerableLoss       = 150 * time.Microsecond
	tolerableSlowYields = 2

	// migrateEvery limits migrations, which are no cure on a machine that is simply full.
	migrateEvery = 5 * time.Millisecond
)

// recordYield takes the start and end of a yield, and reports whether the caller should now
// migrate to another core.
func (s *coreSharing) recordYield(from, to time.Duration) (migrate bool) {
	if to-from < slowYield {
		return false
	}
	if from-s.windowStart > sharingWindow {
		s.windowStart, s.lost, s.slowYields = from, 0, 0
	}
	s.lost += to - from
	s.slowYields++
	if s.lost <= tolerableLoss || s.slowYields <= tolerableSlowYields || s.migratedAt != 0 && to-s.migratedAt < migrateEvery {
		return false
	}
	*s = coreSharing{migratedAt: to}
	return true
}
