//go:build system

// Package system tests gorun on real parts: several hosts, sshd, firewalls, Slurm
// and other MPIs. Run it with scripts/system-tests.
package system

import (
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }
