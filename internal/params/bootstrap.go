package params

import "time"

// BootstrapTimeout bounds the wait for other ranks in a job with no launcher.
var BootstrapTimeout = duration("bootstrap_timeout", 5*time.Minute, 100*time.Millisecond, 30*24*time.Hour,
	"With no launcher, how long rank 0 waits for the other ranks to start, and they for it.")
