//go:build !linux || portable

package sm

import "errors"

// Only Linux has cross-memory attach; see attach_linux.go. Elsewhere no peer is attachable, so Get
// and Put reach only the shared heap.

type direction uint8

const (
	reading direction = iota
	writing
)

func crossCopy(direction, int, []byte, uint64) error { return errors.ErrUnsupported }

func attachable(int, uint64, uint64) int { return 0 }

func allowAttach(int) {}
