package coll

import (
	"testing"

	"github.com/gorun-mpi/mpi/internal/tso"
)

// See model_test.go.
func TestNoWakeUpIsLostInAnyOrder(t *testing.T) { tso.RunTagged(t) }
