package params

import "time"

// How a rank waits.
var (
	SpinTime = duration("mpi_spin_time", 100*time.Microsecond, 0, time.Hour,
		"How long a waiting rank polls before it sleeps.")
	YieldWhenIdle = choice("mpi_yield_when_idle", []string{"auto", "1", "0"},
		"Whether a polling rank offers its core to others from the start; auto does when the host's ranks outnumber its cores.")
)
