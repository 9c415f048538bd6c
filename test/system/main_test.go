//go:build system

// Package system tests gorun on real infrastructure: several hosts, sshd, firewalls, Slurm and
// other MPIs. Package testbed makes the hosts. The tests need root and the build tag system, so run
// them with scripts/system-tests.
package system

import (
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }
