//go:build linux

// The functions that need nothing of Go. Programs call some of them before MPI_Init, and may then still
// fork.

#include <string.h>
#include <time.h>

#include "front.h"

static MPI_F08_status ignored[2];
MPI_Fint *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE;
MPI_F08_status *MPI_F08_STATUS_IGNORE = &ignored[0], *MPI_F08_STATUSES_IGNORE = &ignored[1];
struct MPIR_T_pvar_handle_s *const MPI_T_PVAR_ALL_HANDLES = (struct MPIR_T_pvar_handle_s *)ignored;

int PMPI_Initialized(int *flag) {
	if (!flag) return MPI_ERR_ARG;
	*flag = gorun_phase() != GORUN_STARTING;
	return MPI_SUCCESS;
}
ALIAS(MPI_Initialized)

int PMPI_Finalized(int *flag) {
	if (!flag) return MPI_ERR_ARG;
	*flag = gorun_phase() == GORUN_FINALIZED;
	return MPI_SUCCESS;
}
ALIAS(MPI_Finalized)

int PMPI_Get_version(int *version, int *subversion) {
	if (!version || !subversion) return MPI_ERR_ARG;
	*version = MPI_VERSION;
	*subversion = MPI_SUBVERSION;
	return MPI_SUCCESS;
}
ALIAS(MPI_Get_version)

int PMPI_Get_library_version(char *version, int *resultlen) {
	if (!version || !resultlen) return MPI_ERR_ARG;
	*resultlen = (int)strlen(strcpy(version, "gorun libmpi: MPI 4.1, with MPICH's binary interface"));
	return MPI_SUCCESS;
}
ALIAS(MPI_Get_library_version)

static double seconds(struct timespec t) { return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec; }

double PMPI_Wtime(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return seconds(now);
}
ALIAS(MPI_Wtime)

double PMPI_Wtick(void) {
	struct timespec resolution;
	clock_getres(CLOCK_MONOTONIC, &resolution);
	return seconds(resolution);
}
ALIAS(MPI_Wtick)

// MPI_Pcontrol is only for a profiling library to define.
int PMPI_Pcontrol(const int level, ...) { return MPI_SUCCESS; }
ALIAS(MPI_Pcontrol)

int PMPI_Get_address(const void *location, MPI_Aint *address) {
	if (!address) return MPI_ERR_ARG;
	*address = (MPI_Aint)location;
	return MPI_SUCCESS;
}
ALIAS(MPI_Get_address)

int PMPI_Address(void *location, MPI_Aint *address) { return PMPI_Get_address(location, address); }
ALIAS(MPI_Address)

MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint disp) { return (MPI_Aint)((uintptr_t)base + (uintptr_t)disp); }
ALIAS(MPI_Aint_add)

MPI_Aint PMPI_Aint_diff(MPI_Aint addr1, MPI_Aint addr2) { return (MPI_Aint)((uintptr_t)addr1 - (uintptr_t)addr2); }
ALIAS(MPI_Aint_diff)

// A status is the same five integers in every language.
#define STATUS_CONVERSION(name, From, To)                             \
	int P##name(const From *from, To *to) {                       \
		if ((uintptr_t)from <= 1 || (uintptr_t)to <= 1) return MPI_ERR_ARG; \
		memcpy(to, from, sizeof(MPI_Status));                 \
		return MPI_SUCCESS;                                   \
	}                                                             \
	ALIAS(name)

STATUS_CONVERSION(MPI_Status_c2f, MPI_Status, MPI_Fint)
STATUS_CONVERSION(MPI_Status_f2c, MPI_Fint, MPI_Status)
STATUS_CONVERSION(MPI_Status_c2f08, MPI_Status, MPI_F08_status)
STATUS_CONVERSION(MPI_Status_f082c, MPI_F08_status, MPI_Status)
STATUS_CONVERSION(MPI_Status_f2f08, MPI_Fint, MPI_F08_status)
STATUS_CONVERSION(MPI_Status_f082f, MPI_F08_status, MPI_Fint)

// MPIR_Dup_fn is MPI_COMM_DUP_FN and its kin.
int MPIR_Dup_fn(MPI_Comm object, int keyval, void *extra, void *in, void *out, int *flag) {
	*(void **)out = in;
	*flag = 1;
	return MPI_SUCCESS;
}

// Programs built for MPICH ask whether they may pass a GPU's memory. They may not.

int PMPIX_GPU_query_support(int kind, int *supported) {
	*supported = 0;
	return MPI_SUCCESS;
}
ALIAS(MPIX_GPU_query_support)

int PMPIX_Query_cuda_support(void) { return 0; }
ALIAS(MPIX_Query_cuda_support)

int PMPIX_Query_hip_support(void) { return 0; }
ALIAS(MPIX_Query_hip_support)

int PMPIX_Query_ze_support(void) { return 0; }
ALIAS(MPIX_Query_ze_support)
