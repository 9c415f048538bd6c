//go:build !race && !purego

#include "textflag.h"

// YIELD does nothing on a core without hardware threads, and WFE may sleep until the
// kernel's next event, far longer than a message takes. ISB waits for the pipeline to
// drain, which takes about as long as x86's PAUSE. Go's runtime spins on it too.

// func Pause()
TEXT ·Pause(SB), NOSPLIT, $0-0
	ISB $15
	RET
