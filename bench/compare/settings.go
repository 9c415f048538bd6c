package main

import (
	"runtime"

	"github.com/klauspost/cpuid/v2"
)

// These are the peers' settings. docs/benchmarks.md gives the reason for each.

// openMPIFlags returns mpirun's flags for the peer ob1 or ucx.
func openMPIFlags(peer, majorVersion string, kind jobKind) string {
	flags := "--allow-run-as-root --oversubscribe "
	if kind.threads || kind.ranks > runtime.NumCPU() {
		flags += "--mca mpi_yield_when_idle 1 "
	}
	const onUCX = "--mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any -x UCX_NET_DEVICES=lo "
	switch {
	case peer == ucx && kind.transport == "tcp":
		return flags + onUCX + "-x UCX_TLS=self,tcp"
	case peer == ucx:
		return flags + onUCX
	case kind.transport == "tcp":
		return flags + "--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo"
	case majorVersion == "4":
		return flags + "--mca pml ob1 --mca btl self,vader"
	}
	return flags + "--mca pml ob1 --mca btl self,sm"
}

// intelVariables returns Intel MPI's environment variables, separated by spaces.
func intelVariables(kind jobKind) string {
	if kind.transport == "tcp" {
		return "I_MPI_FABRICS=ofi FI_PROVIDER=tcp FI_TCP_IFACE=lo"
	}
	variables := "I_MPI_FABRICS=shm"
	if cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Supports(cpuid.AVX512F) {
		variables += " I_MPI_SHM=clx_avx512"
	}
	if kind.threads {
		variables += " I_MPI_THREAD_YIELD=2"
	}
	return variables
}

// mpichVariables returns MPICH's environment variables, separated by spaces.
func mpichVariables(kind jobKind) string {
	variables := "MPIR_CVAR_CH4_NETMOD=ucx UCX_NET_DEVICES=lo "
	if kind.ranks > runtime.NumCPU() {
		variables += "MPIR_CVAR_CH4_PROGRESS_THROTTLE=1 MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT=16 "
	}
	if kind.transport == "tcp" {
		return variables + "UCX_TLS=self,tcp MPIR_CVAR_NOLOCAL=1"
	}
	return variables + "UCX_TLS=self,sm"
}
