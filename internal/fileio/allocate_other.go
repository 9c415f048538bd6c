//go:build !linux

package fileio

import (
	"errors"
	"os"
)

// allocate is only for the C interface, which needs Linux.
func allocate(*os.File, int64) error { return errors.ErrUnsupported }
