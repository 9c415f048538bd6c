// Code generated from mpi.table by libmpi/internal/generate. DO NOT EDIT.

//go:build linux

#include "fast.h"
#include "front.h"

int PMPI_Init(int *argc, char ***argv) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)argc;
	call.arguments[1] = (intptr_t)argv;
	return gorun_call(&call, 1, 0);
}
ALIAS(MPI_Init)
int PMPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)argc;
	call.arguments[1] = (intptr_t)argv;
	call.arguments[2] = (intptr_t)required;
	call.arguments[3] = (intptr_t)provided;
	return gorun_call(&call, 2, 0);
}
ALIAS(MPI_Init_thread)
int PMPI_Finalize(void) {
	struct gorun_call call;
	return gorun_call(&call, 3, 0);
}
ALIAS(MPI_Finalize)
int PMPI_Abort(MPI_Comm comm, int errorcode) {
	if (fast_Abort(comm, errorcode)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)errorcode;
	return gorun_call(&call, 4, 0);
}
ALIAS(MPI_Abort)
int PMPI_Query_thread(int *provided) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)provided;
	return gorun_call(&call, 5, 0);
}
ALIAS(MPI_Query_thread)
int PMPI_Is_thread_main(int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)flag;
	return gorun_call(&call, 6, 0);
}
ALIAS(MPI_Is_thread_main)
int PMPI_Get_processor_name(char *name, int *resultlen) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)name;
	call.arguments[1] = (intptr_t)resultlen;
	return gorun_call(&call, 7, 0);
}
ALIAS(MPI_Get_processor_name)
int PMPI_Get_hw_resource_info(MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	return gorun_call(&call, 8, 0);
}
ALIAS(MPI_Get_hw_resource_info)
int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *baseptr) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)info;
	call.arguments[2] = (intptr_t)baseptr;
	return gorun_call(&call, 9, 0);
}
ALIAS(MPI_Alloc_mem)
int PMPI_Free_mem(void *base) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)base;
	return gorun_call(&call, 10, 0);
}
ALIAS(MPI_Free_mem)
int PMPI_Send(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 11, 0);
}
ALIAS(MPI_Send)
int PMPI_Send_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 11, 1);
}
ALIAS(MPI_Send_c)
int PMPI_Rsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 12, 0);
}
ALIAS(MPI_Rsend)
int PMPI_Rsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 12, 1);
}
ALIAS(MPI_Rsend_c)
int PMPI_Ssend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 13, 0);
}
ALIAS(MPI_Ssend)
int PMPI_Ssend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 13, 1);
}
ALIAS(MPI_Ssend_c)
int PMPI_Bsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 14, 0);
}
ALIAS(MPI_Bsend)
int PMPI_Bsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 14, 1);
}
ALIAS(MPI_Bsend_c)
int PMPI_Recv(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)status;
	return gorun_call(&call, 15, 0);
}
ALIAS(MPI_Recv)
int PMPI_Recv_c(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)status;
	return gorun_call(&call, 15, 1);
}
ALIAS(MPI_Recv_c)
int PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)recvbuf;
	call.arguments[6] = (intptr_t)recvcount;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)source;
	call.arguments[9] = (intptr_t)recvtag;
	call.arguments[10] = (intptr_t)comm;
	call.arguments[11] = (intptr_t)status;
	return gorun_call(&call, 16, 0);
}
ALIAS(MPI_Sendrecv)
int PMPI_Sendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)recvbuf;
	call.arguments[6] = (intptr_t)recvcount;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)source;
	call.arguments[9] = (intptr_t)recvtag;
	call.arguments[10] = (intptr_t)comm;
	call.arguments[11] = (intptr_t)status;
	return gorun_call(&call, 16, 1);
}
ALIAS(MPI_Sendrecv_c)
int PMPI_Sendrecv_replace(void *buf, int count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)source;
	call.arguments[6] = (intptr_t)recvtag;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)status;
	return gorun_call(&call, 17, 0);
}
ALIAS(MPI_Sendrecv_replace)
int PMPI_Sendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)source;
	call.arguments[6] = (intptr_t)recvtag;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)status;
	return gorun_call(&call, 17, 1);
}
ALIAS(MPI_Sendrecv_replace_c)
int PMPI_Isend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 18, 0);
}
ALIAS(MPI_Isend)
int PMPI_Isend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 18, 1);
}
ALIAS(MPI_Isend_c)
int PMPI_Irsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 19, 0);
}
ALIAS(MPI_Irsend)
int PMPI_Irsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 19, 1);
}
ALIAS(MPI_Irsend_c)
int PMPI_Issend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 20, 0);
}
ALIAS(MPI_Issend)
int PMPI_Issend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 20, 1);
}
ALIAS(MPI_Issend_c)
int PMPI_Ibsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 21, 0);
}
ALIAS(MPI_Ibsend)
int PMPI_Ibsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 21, 1);
}
ALIAS(MPI_Ibsend_c)
int PMPI_Irecv(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 22, 0);
}
ALIAS(MPI_Irecv)
int PMPI_Irecv_c(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 22, 1);
}
ALIAS(MPI_Irecv_c)
int PMPI_Isendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)recvbuf;
	call.arguments[6] = (intptr_t)recvcount;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)source;
	call.arguments[9] = (intptr_t)recvtag;
	call.arguments[10] = (intptr_t)comm;
	call.arguments[11] = (intptr_t)request;
	return gorun_call(&call, 23, 0);
}
ALIAS(MPI_Isendrecv)
int PMPI_Isendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)recvbuf;
	call.arguments[6] = (intptr_t)recvcount;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)source;
	call.arguments[9] = (intptr_t)recvtag;
	call.arguments[10] = (intptr_t)comm;
	call.arguments[11] = (intptr_t)request;
	return gorun_call(&call, 23, 1);
}
ALIAS(MPI_Isendrecv_c)
int PMPI_Isendrecv_replace(void *buf, int count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)source;
	call.arguments[6] = (intptr_t)recvtag;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 24, 0);
}
ALIAS(MPI_Isendrecv_replace)
int PMPI_Isendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)sendtag;
	call.arguments[5] = (intptr_t)source;
	call.arguments[6] = (intptr_t)recvtag;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 24, 1);
}
ALIAS(MPI_Isendrecv_replace_c)
int PMPI_Send_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 25, 0);
}
ALIAS(MPI_Send_init)
int PMPI_Send_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 25, 1);
}
ALIAS(MPI_Send_init_c)
int PMPI_Rsend_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 26, 0);
}
ALIAS(MPI_Rsend_init)
int PMPI_Rsend_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 26, 1);
}
ALIAS(MPI_Rsend_init_c)
int PMPI_Ssend_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 27, 0);
}
ALIAS(MPI_Ssend_init)
int PMPI_Ssend_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 27, 1);
}
ALIAS(MPI_Ssend_init_c)
int PMPI_Bsend_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 28, 0);
}
ALIAS(MPI_Bsend_init)
int PMPI_Bsend_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)dest;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 28, 1);
}
ALIAS(MPI_Bsend_init_c)
int PMPI_Recv_init(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 29, 0);
}
ALIAS(MPI_Recv_init)
int PMPI_Recv_init_c(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 29, 1);
}
ALIAS(MPI_Recv_init_c)
int PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)source;
	call.arguments[1] = (intptr_t)tag;
	call.arguments[2] = (intptr_t)comm;
	call.arguments[3] = (intptr_t)status;
	return gorun_call(&call, 30, 0);
}
ALIAS(MPI_Probe)
int PMPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)source;
	call.arguments[1] = (intptr_t)tag;
	call.arguments[2] = (intptr_t)comm;
	call.arguments[3] = (intptr_t)flag;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 31, 0);
}
ALIAS(MPI_Iprobe)
int PMPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)source;
	call.arguments[1] = (intptr_t)tag;
	call.arguments[2] = (intptr_t)comm;
	call.arguments[3] = (intptr_t)message;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 32, 0);
}
ALIAS(MPI_Mprobe)
int PMPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)source;
	call.arguments[1] = (intptr_t)tag;
	call.arguments[2] = (intptr_t)comm;
	call.arguments[3] = (intptr_t)flag;
	call.arguments[4] = (intptr_t)message;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 33, 0);
}
ALIAS(MPI_Improbe)
int PMPI_Mrecv(void *buf, int count, MPI_Datatype type, MPI_Message *message, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)message;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 34, 0);
}
ALIAS(MPI_Mrecv)
int PMPI_Mrecv_c(void *buf, MPI_Count count, MPI_Datatype type, MPI_Message *message, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)message;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 34, 1);
}
ALIAS(MPI_Mrecv_c)
int PMPI_Imrecv(void *buf, int count, MPI_Datatype type, MPI_Message *message, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)message;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 35, 0);
}
ALIAS(MPI_Imrecv)
int PMPI_Imrecv_c(void *buf, MPI_Count count, MPI_Datatype type, MPI_Message *message, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)message;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 35, 1);
}
ALIAS(MPI_Imrecv_c)
int PMPI_Buffer_attach(void *buffer, int size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buffer;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 36, 0);
}
ALIAS(MPI_Buffer_attach)
int PMPI_Buffer_attach_c(void *buffer, MPI_Count size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buffer;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 36, 1);
}
ALIAS(MPI_Buffer_attach_c)
int PMPI_Buffer_detach(void *buffer_addr, int *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buffer_addr;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 37, 0);
}
ALIAS(MPI_Buffer_detach)
int PMPI_Buffer_detach_c(void *buffer_addr, MPI_Count *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buffer_addr;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 37, 1);
}
ALIAS(MPI_Buffer_detach_c)
int PMPI_Buffer_flush(void) {
	struct gorun_call call;
	return gorun_call(&call, 38, 0);
}
ALIAS(MPI_Buffer_flush)
int PMPI_Buffer_iflush(MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	return gorun_call(&call, 39, 0);
}
ALIAS(MPI_Buffer_iflush)
int PMPI_Comm_attach_buffer(MPI_Comm comm, void *buffer, int size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)buffer;
	call.arguments[2] = (intptr_t)size;
	return gorun_call(&call, 40, 0);
}
ALIAS(MPI_Comm_attach_buffer)
int PMPI_Comm_attach_buffer_c(MPI_Comm comm, void *buffer, MPI_Count size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)buffer;
	call.arguments[2] = (intptr_t)size;
	return gorun_call(&call, 40, 1);
}
ALIAS(MPI_Comm_attach_buffer_c)
int PMPI_Comm_detach_buffer(MPI_Comm comm, void *buffer_addr, int *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)buffer_addr;
	call.arguments[2] = (intptr_t)size;
	return gorun_call(&call, 41, 0);
}
ALIAS(MPI_Comm_detach_buffer)
int PMPI_Comm_detach_buffer_c(MPI_Comm comm, void *buffer_addr, MPI_Count *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)buffer_addr;
	call.arguments[2] = (intptr_t)size;
	return gorun_call(&call, 41, 1);
}
ALIAS(MPI_Comm_detach_buffer_c)
int PMPI_Comm_flush_buffer(MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	return gorun_call(&call, 42, 0);
}
ALIAS(MPI_Comm_flush_buffer)
int PMPI_Comm_iflush_buffer(MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)request;
	return gorun_call(&call, 43, 0);
}
ALIAS(MPI_Comm_iflush_buffer)
int PMPI_Psend_init(const void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)partitions;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)dest;
	call.arguments[5] = (intptr_t)tag;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 44, 0);
}
ALIAS(MPI_Psend_init)
int PMPI_Precv_init(void *buf, int partitions, MPI_Count count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)partitions;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)source;
	call.arguments[5] = (intptr_t)tag;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 45, 0);
}
ALIAS(MPI_Precv_init)
int PMPI_Pready(int partition, MPI_Request request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)partition;
	call.arguments[1] = (intptr_t)request;
	return gorun_call(&call, 46, 0);
}
ALIAS(MPI_Pready)
int PMPI_Pready_range(int low, int high, MPI_Request request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)low;
	call.arguments[1] = (intptr_t)high;
	call.arguments[2] = (intptr_t)request;
	return gorun_call(&call, 47, 0);
}
ALIAS(MPI_Pready_range)
int PMPI_Pready_list(int length, const int partitions[], MPI_Request request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)length;
	call.arguments[1] = (intptr_t)partitions;
	call.arguments[2] = (intptr_t)request;
	return gorun_call(&call, 48, 0);
}
ALIAS(MPI_Pready_list)
int PMPI_Parrived(MPI_Request request, int partition, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	call.arguments[1] = (intptr_t)partition;
	call.arguments[2] = (intptr_t)flag;
	return gorun_call(&call, 49, 0);
}
ALIAS(MPI_Parrived)
int PMPI_Start(MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	return gorun_call(&call, 50, 0);
}
ALIAS(MPI_Start)
int PMPI_Startall(int count, MPI_Request requests[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	return gorun_call(&call, 51, 0);
}
ALIAS(MPI_Startall)
int PMPI_Wait(MPI_Request *request, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	call.arguments[1] = (intptr_t)status;
	return gorun_call(&call, 52, 0);
}
ALIAS(MPI_Wait)
int PMPI_Waitall(int count, MPI_Request requests[], MPI_Status *statuses) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)statuses;
	return gorun_call(&call, 53, 0);
}
ALIAS(MPI_Waitall)
int PMPI_Waitany(int count, MPI_Request requests[], int *index, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)index;
	call.arguments[3] = (intptr_t)status;
	return gorun_call(&call, 54, 0);
}
ALIAS(MPI_Waitany)
int PMPI_Waitsome(int count, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)outcount;
	call.arguments[3] = (intptr_t)indices;
	call.arguments[4] = (intptr_t)statuses;
	return gorun_call(&call, 55, 0);
}
ALIAS(MPI_Waitsome)
int PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	call.arguments[1] = (intptr_t)flag;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 56, 0);
}
ALIAS(MPI_Test)
int PMPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status *statuses) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)flag;
	call.arguments[3] = (intptr_t)statuses;
	return gorun_call(&call, 57, 0);
}
ALIAS(MPI_Testall)
int PMPI_Testany(int count, MPI_Request requests[], int *index, int *flag, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)index;
	call.arguments[3] = (intptr_t)flag;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 58, 0);
}
ALIAS(MPI_Testany)
int PMPI_Testsome(int count, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)outcount;
	call.arguments[3] = (intptr_t)indices;
	call.arguments[4] = (intptr_t)statuses;
	return gorun_call(&call, 59, 0);
}
ALIAS(MPI_Testsome)
int PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	call.arguments[1] = (intptr_t)flag;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 60, 0);
}
ALIAS(MPI_Request_get_status)
int PMPI_Request_get_status_all(int count, const MPI_Request requests[], int *flag, MPI_Status *statuses) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)flag;
	call.arguments[3] = (intptr_t)statuses;
	return gorun_call(&call, 61, 0);
}
ALIAS(MPI_Request_get_status_all)
int PMPI_Request_get_status_any(int count, const MPI_Request requests[], int *index, int *flag, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)index;
	call.arguments[3] = (intptr_t)flag;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 62, 0);
}
ALIAS(MPI_Request_get_status_any)
int PMPI_Request_get_status_some(int count, const MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)requests;
	call.arguments[2] = (intptr_t)outcount;
	call.arguments[3] = (intptr_t)indices;
	call.arguments[4] = (intptr_t)statuses;
	return gorun_call(&call, 63, 0);
}
ALIAS(MPI_Request_get_status_some)
int PMPI_Request_free(MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	return gorun_call(&call, 64, 0);
}
ALIAS(MPI_Request_free)
int PMPI_Cancel(MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	return gorun_call(&call, 65, 0);
}
ALIAS(MPI_Cancel)
int PMPI_Grequest_start(MPI_Grequest_query_function *query_fn, MPI_Grequest_free_function *free_fn, MPI_Grequest_cancel_function *cancel_fn, void *extra_state, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)query_fn;
	call.arguments[1] = (intptr_t)free_fn;
	call.arguments[2] = (intptr_t)cancel_fn;
	call.arguments[3] = (intptr_t)extra_state;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 66, 0);
}
ALIAS(MPI_Grequest_start)
int PMPI_Grequest_complete(MPI_Request request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)request;
	return gorun_call(&call, 67, 0);
}
ALIAS(MPI_Grequest_complete)
int PMPI_Get_count(const MPI_Status *status, MPI_Datatype datatype, int *count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 68, 0);
}
ALIAS(MPI_Get_count)
int PMPI_Get_count_c(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 68, 1);
}
ALIAS(MPI_Get_count_c)
int PMPI_Get_elements(const MPI_Status *status, MPI_Datatype datatype, int *count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 69, 0);
}
ALIAS(MPI_Get_elements)
int PMPI_Get_elements_c(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 69, 1);
}
ALIAS(MPI_Get_elements_c)
int PMPI_Get_elements_x(const MPI_Status *status, MPI_Datatype datatype, MPI_Count *count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 70, 0);
}
ALIAS(MPI_Get_elements_x)
int PMPI_Test_cancelled(const MPI_Status *status, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)flag;
	return gorun_call(&call, 71, 0);
}
ALIAS(MPI_Test_cancelled)
int PMPI_Status_set_elements(MPI_Status *status, MPI_Datatype datatype, int count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 72, 0);
}
ALIAS(MPI_Status_set_elements)
int PMPI_Status_set_elements_c(MPI_Status *status, MPI_Datatype datatype, MPI_Count count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 72, 1);
}
ALIAS(MPI_Status_set_elements_c)
int PMPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype datatype, MPI_Count count) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)count;
	return gorun_call(&call, 73, 0);
}
ALIAS(MPI_Status_set_elements_x)
int PMPI_Status_set_cancelled(MPI_Status *status, int flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)flag;
	return gorun_call(&call, 74, 0);
}
ALIAS(MPI_Status_set_cancelled)
int PMPI_Status_get_source(const MPI_Status *status, int *source) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)source;
	return gorun_call(&call, 75, 0);
}
ALIAS(MPI_Status_get_source)
int PMPI_Status_get_tag(const MPI_Status *status, int *tag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)tag;
	return gorun_call(&call, 76, 0);
}
ALIAS(MPI_Status_get_tag)
int PMPI_Status_get_error(const MPI_Status *status, int *error) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)error;
	return gorun_call(&call, 77, 0);
}
ALIAS(MPI_Status_get_error)
int PMPI_Status_set_source(MPI_Status *status, int source) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)source;
	return gorun_call(&call, 78, 0);
}
ALIAS(MPI_Status_set_source)
int PMPI_Status_set_tag(MPI_Status *status, int tag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)tag;
	return gorun_call(&call, 79, 0);
}
ALIAS(MPI_Status_set_tag)
int PMPI_Status_set_error(MPI_Status *status, int error) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)status;
	call.arguments[1] = (intptr_t)error;
	return gorun_call(&call, 80, 0);
}
ALIAS(MPI_Status_set_error)
int PMPI_Type_contiguous(int count, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)oldtype;
	call.arguments[2] = (intptr_t)newtype;
	return gorun_call(&call, 81, 0);
}
ALIAS(MPI_Type_contiguous)
int PMPI_Type_contiguous_c(MPI_Count count, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)oldtype;
	call.arguments[2] = (intptr_t)newtype;
	return gorun_call(&call, 81, 1);
}
ALIAS(MPI_Type_contiguous_c)
int PMPI_Type_vector(int count, int blocklength, int stride, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)stride;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 82, 0);
}
ALIAS(MPI_Type_vector)
int PMPI_Type_vector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)stride;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 82, 1);
}
ALIAS(MPI_Type_vector_c)
int PMPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)stride;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 83, 0);
}
ALIAS(MPI_Type_create_hvector)
int PMPI_Type_create_hvector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)stride;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 83, 1);
}
ALIAS(MPI_Type_create_hvector_c)
int PMPI_Type_indexed(int count, const int blocklengths[], const int displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 84, 0);
}
ALIAS(MPI_Type_indexed)
int PMPI_Type_indexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 84, 1);
}
ALIAS(MPI_Type_indexed_c)
int PMPI_Type_create_hindexed(int count, const int blocklengths[], const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 85, 0);
}
ALIAS(MPI_Type_create_hindexed)
int PMPI_Type_create_hindexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 85, 1);
}
ALIAS(MPI_Type_create_hindexed_c)
int PMPI_Type_create_indexed_block(int count, int blocklength, const int displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 86, 0);
}
ALIAS(MPI_Type_create_indexed_block)
int PMPI_Type_create_indexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 86, 1);
}
ALIAS(MPI_Type_create_indexed_block_c)
int PMPI_Type_create_hindexed_block(int count, int blocklength, const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 87, 0);
}
ALIAS(MPI_Type_create_hindexed_block)
int PMPI_Type_create_hindexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 87, 1);
}
ALIAS(MPI_Type_create_hindexed_block_c)
int PMPI_Type_create_struct(int count, const int blocklengths[], const MPI_Aint displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)types;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 88, 0);
}
ALIAS(MPI_Type_create_struct)
int PMPI_Type_create_struct_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)types;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 88, 1);
}
ALIAS(MPI_Type_create_struct_c)
int PMPI_Type_create_subarray(int ndims, const int sizes[], const int subsizes[], const int starts[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)ndims;
	call.arguments[1] = (intptr_t)sizes;
	call.arguments[2] = (intptr_t)subsizes;
	call.arguments[3] = (intptr_t)starts;
	call.arguments[4] = (intptr_t)order;
	call.arguments[5] = (intptr_t)oldtype;
	call.arguments[6] = (intptr_t)newtype;
	return gorun_call(&call, 89, 0);
}
ALIAS(MPI_Type_create_subarray)
int PMPI_Type_create_subarray_c(int ndims, const MPI_Count sizes[], const MPI_Count subsizes[], const MPI_Count starts[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)ndims;
	call.arguments[1] = (intptr_t)sizes;
	call.arguments[2] = (intptr_t)subsizes;
	call.arguments[3] = (intptr_t)starts;
	call.arguments[4] = (intptr_t)order;
	call.arguments[5] = (intptr_t)oldtype;
	call.arguments[6] = (intptr_t)newtype;
	return gorun_call(&call, 89, 1);
}
ALIAS(MPI_Type_create_subarray_c)
int PMPI_Type_create_darray(int size, int rank, int ndims, const int gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)ndims;
	call.arguments[3] = (intptr_t)gsizes;
	call.arguments[4] = (intptr_t)distribs;
	call.arguments[5] = (intptr_t)dargs;
	call.arguments[6] = (intptr_t)psizes;
	call.arguments[7] = (intptr_t)order;
	call.arguments[8] = (intptr_t)oldtype;
	call.arguments[9] = (intptr_t)newtype;
	return gorun_call(&call, 90, 0);
}
ALIAS(MPI_Type_create_darray)
int PMPI_Type_create_darray_c(int size, int rank, int ndims, const MPI_Count gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)ndims;
	call.arguments[3] = (intptr_t)gsizes;
	call.arguments[4] = (intptr_t)distribs;
	call.arguments[5] = (intptr_t)dargs;
	call.arguments[6] = (intptr_t)psizes;
	call.arguments[7] = (intptr_t)order;
	call.arguments[8] = (intptr_t)oldtype;
	call.arguments[9] = (intptr_t)newtype;
	return gorun_call(&call, 90, 1);
}
ALIAS(MPI_Type_create_darray_c)
int PMPI_Type_create_resized(MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)oldtype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	call.arguments[3] = (intptr_t)newtype;
	return gorun_call(&call, 91, 0);
}
ALIAS(MPI_Type_create_resized)
int PMPI_Type_create_resized_c(MPI_Datatype oldtype, MPI_Count lb, MPI_Count extent, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)oldtype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	call.arguments[3] = (intptr_t)newtype;
	return gorun_call(&call, 91, 1);
}
ALIAS(MPI_Type_create_resized_c)
int PMPI_Type_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklength;
	call.arguments[2] = (intptr_t)stride;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 92, 0);
}
ALIAS(MPI_Type_hvector)
int PMPI_Type_hindexed(int count, int blocklengths[], MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)oldtype;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 93, 0);
}
ALIAS(MPI_Type_hindexed)
int PMPI_Type_struct(int count, int blocklengths[], MPI_Aint displacements[], MPI_Datatype types[], MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)blocklengths;
	call.arguments[2] = (intptr_t)displacements;
	call.arguments[3] = (intptr_t)types;
	call.arguments[4] = (intptr_t)newtype;
	return gorun_call(&call, 94, 0);
}
ALIAS(MPI_Type_struct)
int PMPI_Type_dup(MPI_Datatype oldtype, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)oldtype;
	call.arguments[1] = (intptr_t)newtype;
	return gorun_call(&call, 95, 0);
}
ALIAS(MPI_Type_dup)
int PMPI_Type_create_f90_integer(int r, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)r;
	call.arguments[1] = (intptr_t)newtype;
	return gorun_call(&call, 96, 0);
}
ALIAS(MPI_Type_create_f90_integer)
int PMPI_Type_create_f90_real(int p, int r, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)p;
	call.arguments[1] = (intptr_t)r;
	call.arguments[2] = (intptr_t)newtype;
	return gorun_call(&call, 97, 0);
}
ALIAS(MPI_Type_create_f90_real)
int PMPI_Type_create_f90_complex(int p, int r, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)p;
	call.arguments[1] = (intptr_t)r;
	call.arguments[2] = (intptr_t)newtype;
	return gorun_call(&call, 98, 0);
}
ALIAS(MPI_Type_create_f90_complex)
int PMPI_Type_match_size(int typeclass, int size, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)typeclass;
	call.arguments[1] = (intptr_t)size;
	call.arguments[2] = (intptr_t)newtype;
	return gorun_call(&call, 99, 0);
}
ALIAS(MPI_Type_match_size)
int PMPI_Type_get_value_index(MPI_Datatype value_type, MPI_Datatype index_type, MPI_Datatype *newtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)value_type;
	call.arguments[1] = (intptr_t)index_type;
	call.arguments[2] = (intptr_t)newtype;
	return gorun_call(&call, 100, 0);
}
ALIAS(MPI_Type_get_value_index)
int PMPI_Type_commit(MPI_Datatype *datatype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	return gorun_call(&call, 101, 0);
}
ALIAS(MPI_Type_commit)
int PMPI_Type_free(MPI_Datatype *datatype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	return gorun_call(&call, 102, 0);
}
ALIAS(MPI_Type_free)
int PMPI_Type_size(MPI_Datatype datatype, int *size) {
	if (fast_Type_size(datatype, size)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 103, 0);
}
ALIAS(MPI_Type_size)
int PMPI_Type_size_c(MPI_Datatype datatype, MPI_Count *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 104, 0);
}
ALIAS(MPI_Type_size_c)
int PMPI_Type_size_x(MPI_Datatype datatype, MPI_Count *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 105, 0);
}
ALIAS(MPI_Type_size_x)
int PMPI_Type_get_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 106, 0);
}
ALIAS(MPI_Type_get_extent)
int PMPI_Type_get_extent_c(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 106, 1);
}
ALIAS(MPI_Type_get_extent_c)
int PMPI_Type_get_extent_x(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 107, 0);
}
ALIAS(MPI_Type_get_extent_x)
int PMPI_Type_get_true_extent(MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 108, 0);
}
ALIAS(MPI_Type_get_true_extent)
int PMPI_Type_get_true_extent_c(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 108, 1);
}
ALIAS(MPI_Type_get_true_extent_c)
int PMPI_Type_get_true_extent_x(MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)lb;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 109, 0);
}
ALIAS(MPI_Type_get_true_extent_x)
int PMPI_Type_extent(MPI_Datatype datatype, MPI_Aint *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)extent;
	return gorun_call(&call, 110, 0);
}
ALIAS(MPI_Type_extent)
int PMPI_Type_lb(MPI_Datatype datatype, MPI_Aint *displacement) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)displacement;
	return gorun_call(&call, 111, 0);
}
ALIAS(MPI_Type_lb)
int PMPI_Type_ub(MPI_Datatype datatype, MPI_Aint *displacement) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)displacement;
	return gorun_call(&call, 112, 0);
}
ALIAS(MPI_Type_ub)
int PMPI_Type_get_envelope(MPI_Datatype datatype, int *integers, int *addresses, int *datatypes, int *combiner) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)integers;
	call.arguments[2] = (intptr_t)addresses;
	call.arguments[3] = (intptr_t)datatypes;
	call.arguments[4] = (intptr_t)combiner;
	return gorun_call(&call, 113, 0);
}
ALIAS(MPI_Type_get_envelope)
int PMPI_Type_get_envelope_c(MPI_Datatype datatype, MPI_Count *integers, MPI_Count *addresses, MPI_Count *counts, MPI_Count *datatypes, int *combiner) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)integers;
	call.arguments[2] = (intptr_t)addresses;
	call.arguments[3] = (intptr_t)counts;
	call.arguments[4] = (intptr_t)datatypes;
	call.arguments[5] = (intptr_t)combiner;
	return gorun_call(&call, 114, 0);
}
ALIAS(MPI_Type_get_envelope_c)
int PMPI_Type_get_contents(MPI_Datatype datatype, int max_integers, int max_addresses, int max_datatypes, int integers[], MPI_Aint addresses[], MPI_Datatype types[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)max_integers;
	call.arguments[2] = (intptr_t)max_addresses;
	call.arguments[3] = (intptr_t)max_datatypes;
	call.arguments[4] = (intptr_t)integers;
	call.arguments[5] = (intptr_t)addresses;
	call.arguments[6] = (intptr_t)types;
	return gorun_call(&call, 115, 0);
}
ALIAS(MPI_Type_get_contents)
int PMPI_Type_get_contents_c(MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses, MPI_Count max_counts, MPI_Count max_datatypes, int integers[], MPI_Aint addresses[], MPI_Count counts[], MPI_Datatype types[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)max_integers;
	call.arguments[2] = (intptr_t)max_addresses;
	call.arguments[3] = (intptr_t)max_counts;
	call.arguments[4] = (intptr_t)max_datatypes;
	call.arguments[5] = (intptr_t)integers;
	call.arguments[6] = (intptr_t)addresses;
	call.arguments[7] = (intptr_t)counts;
	call.arguments[8] = (intptr_t)types;
	return gorun_call(&call, 116, 0);
}
ALIAS(MPI_Type_get_contents_c)
int PMPI_Type_set_name(MPI_Datatype datatype, const char *name) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)name;
	return gorun_call(&call, 117, 0);
}
ALIAS(MPI_Type_set_name)
int PMPI_Type_get_name(MPI_Datatype datatype, char *name, int *resultlen) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)name;
	call.arguments[2] = (intptr_t)resultlen;
	return gorun_call(&call, 118, 0);
}
ALIAS(MPI_Type_get_name)
int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype intype, void *outbuf, int outsize, int *position, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)inbuf;
	call.arguments[1] = (intptr_t)incount;
	call.arguments[2] = (intptr_t)intype;
	call.arguments[3] = (intptr_t)outbuf;
	call.arguments[4] = (intptr_t)outsize;
	call.arguments[5] = (intptr_t)position;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 119, 0);
}
ALIAS(MPI_Pack)
int PMPI_Pack_c(const void *inbuf, MPI_Count incount, MPI_Datatype intype, void *outbuf, MPI_Count outsize, MPI_Count *position, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)inbuf;
	call.arguments[1] = (intptr_t)incount;
	call.arguments[2] = (intptr_t)intype;
	call.arguments[3] = (intptr_t)outbuf;
	call.arguments[4] = (intptr_t)outsize;
	call.arguments[5] = (intptr_t)position;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 119, 1);
}
ALIAS(MPI_Pack_c)
int PMPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount, MPI_Datatype outtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)inbuf;
	call.arguments[1] = (intptr_t)insize;
	call.arguments[2] = (intptr_t)position;
	call.arguments[3] = (intptr_t)outbuf;
	call.arguments[4] = (intptr_t)outcount;
	call.arguments[5] = (intptr_t)outtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 120, 0);
}
ALIAS(MPI_Unpack)
int PMPI_Unpack_c(const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype outtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)inbuf;
	call.arguments[1] = (intptr_t)insize;
	call.arguments[2] = (intptr_t)position;
	call.arguments[3] = (intptr_t)outbuf;
	call.arguments[4] = (intptr_t)outcount;
	call.arguments[5] = (intptr_t)outtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 120, 1);
}
ALIAS(MPI_Unpack_c)
int PMPI_Pack_size(int count, MPI_Datatype datatype, MPI_Comm comm, int *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)comm;
	call.arguments[3] = (intptr_t)size;
	return gorun_call(&call, 121, 0);
}
ALIAS(MPI_Pack_size)
int PMPI_Pack_size_c(MPI_Count count, MPI_Datatype datatype, MPI_Comm comm, MPI_Count *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)count;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)comm;
	call.arguments[3] = (intptr_t)size;
	return gorun_call(&call, 121, 1);
}
ALIAS(MPI_Pack_size_c)
int PMPI_Pack_external(const char *datarep, const void *inbuf, int incount, MPI_Datatype intype, void *outbuf, MPI_Aint outsize, MPI_Aint *position) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datarep;
	call.arguments[1] = (intptr_t)inbuf;
	call.arguments[2] = (intptr_t)incount;
	call.arguments[3] = (intptr_t)intype;
	call.arguments[4] = (intptr_t)outbuf;
	call.arguments[5] = (intptr_t)outsize;
	call.arguments[6] = (intptr_t)position;
	return gorun_call(&call, 122, 0);
}
ALIAS(MPI_Pack_external)
int PMPI_Pack_external_c(const char *datarep, const void *inbuf, MPI_Count incount, MPI_Datatype intype, void *outbuf, MPI_Count outsize, MPI_Count *position) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datarep;
	call.arguments[1] = (intptr_t)inbuf;
	call.arguments[2] = (intptr_t)incount;
	call.arguments[3] = (intptr_t)intype;
	call.arguments[4] = (intptr_t)outbuf;
	call.arguments[5] = (intptr_t)outsize;
	call.arguments[6] = (intptr_t)position;
	return gorun_call(&call, 122, 1);
}
ALIAS(MPI_Pack_external_c)
int PMPI_Unpack_external(const char *datarep, const void *inbuf, MPI_Aint insize, MPI_Aint *position, void *outbuf, int outcount, MPI_Datatype outtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datarep;
	call.arguments[1] = (intptr_t)inbuf;
	call.arguments[2] = (intptr_t)insize;
	call.arguments[3] = (intptr_t)position;
	call.arguments[4] = (intptr_t)outbuf;
	call.arguments[5] = (intptr_t)outcount;
	call.arguments[6] = (intptr_t)outtype;
	return gorun_call(&call, 123, 0);
}
ALIAS(MPI_Unpack_external)
int PMPI_Unpack_external_c(const char *datarep, const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype outtype) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datarep;
	call.arguments[1] = (intptr_t)inbuf;
	call.arguments[2] = (intptr_t)insize;
	call.arguments[3] = (intptr_t)position;
	call.arguments[4] = (intptr_t)outbuf;
	call.arguments[5] = (intptr_t)outcount;
	call.arguments[6] = (intptr_t)outtype;
	return gorun_call(&call, 123, 1);
}
ALIAS(MPI_Unpack_external_c)
int PMPI_Pack_external_size(const char *datarep, int count, MPI_Datatype datatype, MPI_Aint *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datarep;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)datatype;
	call.arguments[3] = (intptr_t)size;
	return gorun_call(&call, 124, 0);
}
ALIAS(MPI_Pack_external_size)
int PMPI_Pack_external_size_c(const char *datarep, MPI_Count count, MPI_Datatype datatype, MPI_Count *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datarep;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)datatype;
	call.arguments[3] = (intptr_t)size;
	return gorun_call(&call, 124, 1);
}
ALIAS(MPI_Pack_external_size_c)
int PMPI_Barrier(MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	return gorun_call(&call, 125, 0);
}
ALIAS(MPI_Barrier)
int PMPI_Ibarrier(MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)request;
	return gorun_call(&call, 126, 0);
}
ALIAS(MPI_Ibarrier)
int PMPI_Barrier_init(MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)info;
	call.arguments[2] = (intptr_t)request;
	return gorun_call(&call, 127, 0);
}
ALIAS(MPI_Barrier_init)
int PMPI_Bcast(void *buf, int count, MPI_Datatype type, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)root;
	call.arguments[4] = (intptr_t)comm;
	return gorun_call(&call, 128, 0);
}
ALIAS(MPI_Bcast)
int PMPI_Bcast_c(void *buf, MPI_Count count, MPI_Datatype type, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)root;
	call.arguments[4] = (intptr_t)comm;
	return gorun_call(&call, 128, 1);
}
ALIAS(MPI_Bcast_c)
int PMPI_Ibcast(void *buf, int count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)root;
	call.arguments[4] = (intptr_t)comm;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 129, 0);
}
ALIAS(MPI_Ibcast)
int PMPI_Ibcast_c(void *buf, MPI_Count count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)root;
	call.arguments[4] = (intptr_t)comm;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 129, 1);
}
ALIAS(MPI_Ibcast_c)
int PMPI_Bcast_init(void *buf, int count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)root;
	call.arguments[4] = (intptr_t)comm;
	call.arguments[5] = (intptr_t)info;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 130, 0);
}
ALIAS(MPI_Bcast_init)
int PMPI_Bcast_init_c(void *buf, MPI_Count count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)buf;
	call.arguments[1] = (intptr_t)count;
	call.arguments[2] = (intptr_t)type;
	call.arguments[3] = (intptr_t)root;
	call.arguments[4] = (intptr_t)comm;
	call.arguments[5] = (intptr_t)info;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 130, 1);
}
ALIAS(MPI_Bcast_init_c)
int PMPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 131, 0);
}
ALIAS(MPI_Gather)
int PMPI_Gather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 131, 1);
}
ALIAS(MPI_Gather_c)
int PMPI_Igather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 132, 0);
}
ALIAS(MPI_Igather)
int PMPI_Igather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 132, 1);
}
ALIAS(MPI_Igather_c)
int PMPI_Gather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 133, 0);
}
ALIAS(MPI_Gather_init)
int PMPI_Gather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 133, 1);
}
ALIAS(MPI_Gather_init_c)
int PMPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 134, 0);
}
ALIAS(MPI_Gatherv)
int PMPI_Gatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 134, 1);
}
ALIAS(MPI_Gatherv_c)
int PMPI_Igatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 135, 0);
}
ALIAS(MPI_Igatherv)
int PMPI_Igatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 135, 1);
}
ALIAS(MPI_Igatherv_c)
int PMPI_Gatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 136, 0);
}
ALIAS(MPI_Gatherv_init)
int PMPI_Gatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 136, 1);
}
ALIAS(MPI_Gatherv_init_c)
int PMPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 137, 0);
}
ALIAS(MPI_Scatter)
int PMPI_Scatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 137, 1);
}
ALIAS(MPI_Scatter_c)
int PMPI_Iscatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 138, 0);
}
ALIAS(MPI_Iscatter)
int PMPI_Iscatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 138, 1);
}
ALIAS(MPI_Iscatter_c)
int PMPI_Scatter_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 139, 0);
}
ALIAS(MPI_Scatter_init)
int PMPI_Scatter_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)root;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 139, 1);
}
ALIAS(MPI_Scatter_init_c)
int PMPI_Scatterv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcount;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 140, 0);
}
ALIAS(MPI_Scatterv)
int PMPI_Scatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcount;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 140, 1);
}
ALIAS(MPI_Scatterv_c)
int PMPI_Iscatterv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcount;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 141, 0);
}
ALIAS(MPI_Iscatterv)
int PMPI_Iscatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcount;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 141, 1);
}
ALIAS(MPI_Iscatterv_c)
int PMPI_Scatterv_init(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcount;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 142, 0);
}
ALIAS(MPI_Scatterv_init)
int PMPI_Scatterv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcount;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)root;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 142, 1);
}
ALIAS(MPI_Scatterv_init_c)
int PMPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 143, 0);
}
ALIAS(MPI_Allgather)
int PMPI_Allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 143, 1);
}
ALIAS(MPI_Allgather_c)
int PMPI_Iallgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 144, 0);
}
ALIAS(MPI_Iallgather)
int PMPI_Iallgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 144, 1);
}
ALIAS(MPI_Iallgather_c)
int PMPI_Allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 145, 0);
}
ALIAS(MPI_Allgather_init)
int PMPI_Allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 145, 1);
}
ALIAS(MPI_Allgather_init_c)
int PMPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 146, 0);
}
ALIAS(MPI_Allgatherv)
int PMPI_Allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 146, 1);
}
ALIAS(MPI_Allgatherv_c)
int PMPI_Iallgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 147, 0);
}
ALIAS(MPI_Iallgatherv)
int PMPI_Iallgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 147, 1);
}
ALIAS(MPI_Iallgatherv_c)
int PMPI_Allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 148, 0);
}
ALIAS(MPI_Allgatherv_init)
int PMPI_Allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 148, 1);
}
ALIAS(MPI_Allgatherv_init_c)
int PMPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 149, 0);
}
ALIAS(MPI_Alltoall)
int PMPI_Alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 149, 1);
}
ALIAS(MPI_Alltoall_c)
int PMPI_Ialltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 150, 0);
}
ALIAS(MPI_Ialltoall)
int PMPI_Ialltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 150, 1);
}
ALIAS(MPI_Ialltoall_c)
int PMPI_Alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 151, 0);
}
ALIAS(MPI_Alltoall_init)
int PMPI_Alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 151, 1);
}
ALIAS(MPI_Alltoall_init_c)
int PMPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 152, 0);
}
ALIAS(MPI_Alltoallv)
int PMPI_Alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 152, 1);
}
ALIAS(MPI_Alltoallv_c)
int PMPI_Ialltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 153, 0);
}
ALIAS(MPI_Ialltoallv)
int PMPI_Ialltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 153, 1);
}
ALIAS(MPI_Ialltoallv_c)
int PMPI_Alltoallv_init(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 154, 0);
}
ALIAS(MPI_Alltoallv_init)
int PMPI_Alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 154, 1);
}
ALIAS(MPI_Alltoallv_init_c)
int PMPI_Alltoallw(const void *sendbuf, const int sendcounts[], const int senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 155, 0);
}
ALIAS(MPI_Alltoallw)
int PMPI_Alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 155, 1);
}
ALIAS(MPI_Alltoallw_c)
int PMPI_Ialltoallw(const void *sendbuf, const int sendcounts[], const int senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 156, 0);
}
ALIAS(MPI_Ialltoallw)
int PMPI_Ialltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 156, 1);
}
ALIAS(MPI_Ialltoallw_c)
int PMPI_Alltoallw_init(const void *sendbuf, const int sendcounts[], const int senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 157, 0);
}
ALIAS(MPI_Alltoallw_init)
int PMPI_Alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 157, 1);
}
ALIAS(MPI_Alltoallw_init_c)
int PMPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)root;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 158, 0);
}
ALIAS(MPI_Reduce)
int PMPI_Reduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)root;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 158, 1);
}
ALIAS(MPI_Reduce_c)
int PMPI_Ireduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)root;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 159, 0);
}
ALIAS(MPI_Ireduce)
int PMPI_Ireduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)root;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 159, 1);
}
ALIAS(MPI_Ireduce_c)
int PMPI_Reduce_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)root;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 160, 0);
}
ALIAS(MPI_Reduce_init)
int PMPI_Reduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)root;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 160, 1);
}
ALIAS(MPI_Reduce_init_c)
int PMPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 161, 0);
}
ALIAS(MPI_Allreduce)
int PMPI_Allreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 161, 1);
}
ALIAS(MPI_Allreduce_c)
int PMPI_Iallreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 162, 0);
}
ALIAS(MPI_Iallreduce)
int PMPI_Iallreduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 162, 1);
}
ALIAS(MPI_Iallreduce_c)
int PMPI_Allreduce_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 163, 0);
}
ALIAS(MPI_Allreduce_init)
int PMPI_Allreduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 163, 1);
}
ALIAS(MPI_Allreduce_init_c)
int PMPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 164, 0);
}
ALIAS(MPI_Reduce_scatter_block)
int PMPI_Reduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 164, 1);
}
ALIAS(MPI_Reduce_scatter_block_c)
int PMPI_Ireduce_scatter_block(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 165, 0);
}
ALIAS(MPI_Ireduce_scatter_block)
int PMPI_Ireduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 165, 1);
}
ALIAS(MPI_Ireduce_scatter_block_c)
int PMPI_Reduce_scatter_block_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 166, 0);
}
ALIAS(MPI_Reduce_scatter_block_init)
int PMPI_Reduce_scatter_block_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 166, 1);
}
ALIAS(MPI_Reduce_scatter_block_init_c)
int PMPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)recvcounts;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 167, 0);
}
ALIAS(MPI_Reduce_scatter)
int PMPI_Reduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)recvcounts;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 167, 1);
}
ALIAS(MPI_Reduce_scatter_c)
int PMPI_Ireduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)recvcounts;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 168, 0);
}
ALIAS(MPI_Ireduce_scatter)
int PMPI_Ireduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)recvcounts;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 168, 1);
}
ALIAS(MPI_Ireduce_scatter_c)
int PMPI_Reduce_scatter_init(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)recvcounts;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 169, 0);
}
ALIAS(MPI_Reduce_scatter_init)
int PMPI_Reduce_scatter_init_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)recvcounts;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 169, 1);
}
ALIAS(MPI_Reduce_scatter_init_c)
int PMPI_Scan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 170, 0);
}
ALIAS(MPI_Scan)
int PMPI_Scan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 170, 1);
}
ALIAS(MPI_Scan_c)
int PMPI_Iscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 171, 0);
}
ALIAS(MPI_Iscan)
int PMPI_Iscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 171, 1);
}
ALIAS(MPI_Iscan_c)
int PMPI_Scan_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 172, 0);
}
ALIAS(MPI_Scan_init)
int PMPI_Scan_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 172, 1);
}
ALIAS(MPI_Scan_init_c)
int PMPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 173, 0);
}
ALIAS(MPI_Exscan)
int PMPI_Exscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	return gorun_call(&call, 173, 1);
}
ALIAS(MPI_Exscan_c)
int PMPI_Iexscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 174, 0);
}
ALIAS(MPI_Iexscan)
int PMPI_Iexscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)request;
	return gorun_call(&call, 174, 1);
}
ALIAS(MPI_Iexscan_c)
int PMPI_Exscan_init(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 175, 0);
}
ALIAS(MPI_Exscan_init)
int PMPI_Exscan_init_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	call.arguments[5] = (intptr_t)comm;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 175, 1);
}
ALIAS(MPI_Exscan_init_c)
int PMPI_Neighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 176, 0);
}
ALIAS(MPI_Neighbor_allgather)
int PMPI_Neighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 176, 1);
}
ALIAS(MPI_Neighbor_allgather_c)
int PMPI_Ineighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 177, 0);
}
ALIAS(MPI_Ineighbor_allgather)
int PMPI_Ineighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 177, 1);
}
ALIAS(MPI_Ineighbor_allgather_c)
int PMPI_Neighbor_allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 178, 0);
}
ALIAS(MPI_Neighbor_allgather_init)
int PMPI_Neighbor_allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 178, 1);
}
ALIAS(MPI_Neighbor_allgather_init_c)
int PMPI_Neighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 179, 0);
}
ALIAS(MPI_Neighbor_allgatherv)
int PMPI_Neighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	return gorun_call(&call, 179, 1);
}
ALIAS(MPI_Neighbor_allgatherv_c)
int PMPI_Ineighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 180, 0);
}
ALIAS(MPI_Ineighbor_allgatherv)
int PMPI_Ineighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 180, 1);
}
ALIAS(MPI_Ineighbor_allgatherv_c)
int PMPI_Neighbor_allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 181, 0);
}
ALIAS(MPI_Neighbor_allgatherv_init)
int PMPI_Neighbor_allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcounts;
	call.arguments[5] = (intptr_t)recvdispls;
	call.arguments[6] = (intptr_t)recvtype;
	call.arguments[7] = (intptr_t)comm;
	call.arguments[8] = (intptr_t)info;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 181, 1);
}
ALIAS(MPI_Neighbor_allgatherv_init_c)
int PMPI_Neighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 182, 0);
}
ALIAS(MPI_Neighbor_alltoall)
int PMPI_Neighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	return gorun_call(&call, 182, 1);
}
ALIAS(MPI_Neighbor_alltoall_c)
int PMPI_Ineighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 183, 0);
}
ALIAS(MPI_Ineighbor_alltoall)
int PMPI_Ineighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)request;
	return gorun_call(&call, 183, 1);
}
ALIAS(MPI_Ineighbor_alltoall_c)
int PMPI_Neighbor_alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 184, 0);
}
ALIAS(MPI_Neighbor_alltoall_init)
int PMPI_Neighbor_alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcount;
	call.arguments[2] = (intptr_t)sendtype;
	call.arguments[3] = (intptr_t)recvbuf;
	call.arguments[4] = (intptr_t)recvcount;
	call.arguments[5] = (intptr_t)recvtype;
	call.arguments[6] = (intptr_t)comm;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 184, 1);
}
ALIAS(MPI_Neighbor_alltoall_init_c)
int PMPI_Neighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 185, 0);
}
ALIAS(MPI_Neighbor_alltoallv)
int PMPI_Neighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 185, 1);
}
ALIAS(MPI_Neighbor_alltoallv_c)
int PMPI_Ineighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 186, 0);
}
ALIAS(MPI_Ineighbor_alltoallv)
int PMPI_Ineighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 186, 1);
}
ALIAS(MPI_Ineighbor_alltoallv_c)
int PMPI_Neighbor_alltoallv_init(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 187, 0);
}
ALIAS(MPI_Neighbor_alltoallv_init)
int PMPI_Neighbor_alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtype;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtype;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 187, 1);
}
ALIAS(MPI_Neighbor_alltoallv_init_c)
int PMPI_Neighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 188, 0);
}
ALIAS(MPI_Neighbor_alltoallw)
int PMPI_Neighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	return gorun_call(&call, 188, 1);
}
ALIAS(MPI_Neighbor_alltoallw_c)
int PMPI_Ineighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 189, 0);
}
ALIAS(MPI_Ineighbor_alltoallw)
int PMPI_Ineighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 189, 1);
}
ALIAS(MPI_Ineighbor_alltoallw_c)
int PMPI_Neighbor_alltoallw_init(const void *sendbuf, const int sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 190, 0);
}
ALIAS(MPI_Neighbor_alltoallw_init)
int PMPI_Neighbor_alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)sendcounts;
	call.arguments[2] = (intptr_t)senddispls;
	call.arguments[3] = (intptr_t)sendtypes;
	call.arguments[4] = (intptr_t)recvbuf;
	call.arguments[5] = (intptr_t)recvcounts;
	call.arguments[6] = (intptr_t)recvdispls;
	call.arguments[7] = (intptr_t)recvtypes;
	call.arguments[8] = (intptr_t)comm;
	call.arguments[9] = (intptr_t)info;
	call.arguments[10] = (intptr_t)request;
	return gorun_call(&call, 190, 1);
}
ALIAS(MPI_Neighbor_alltoallw_init_c)
int PMPI_Reduce_local(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	return gorun_call(&call, 191, 0);
}
ALIAS(MPI_Reduce_local)
int PMPI_Reduce_local_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)sendbuf;
	call.arguments[1] = (intptr_t)recvbuf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)op;
	return gorun_call(&call, 191, 1);
}
ALIAS(MPI_Reduce_local_c)
int PMPI_Op_create(MPI_User_function *function, int commute, MPI_Op *op) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)function;
	call.arguments[1] = (intptr_t)commute;
	call.arguments[2] = (intptr_t)op;
	return gorun_call(&call, 192, 0);
}
ALIAS(MPI_Op_create)
int PMPI_Op_create_c(MPI_User_function_c *function, int commute, MPI_Op *op) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)function;
	call.arguments[1] = (intptr_t)commute;
	call.arguments[2] = (intptr_t)op;
	return gorun_call(&call, 192, 1);
}
ALIAS(MPI_Op_create_c)
int PMPI_Op_free(MPI_Op *op) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)op;
	return gorun_call(&call, 193, 0);
}
ALIAS(MPI_Op_free)
int PMPI_Op_commutative(MPI_Op op, int *commute) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)op;
	call.arguments[1] = (intptr_t)commute;
	return gorun_call(&call, 194, 0);
}
ALIAS(MPI_Op_commutative)
int PMPI_Group_size(MPI_Group group, int *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 195, 0);
}
ALIAS(MPI_Group_size)
int PMPI_Group_rank(MPI_Group group, int *rank) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)rank;
	return gorun_call(&call, 196, 0);
}
ALIAS(MPI_Group_rank)
int PMPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2, int ranks2[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group1;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)ranks1;
	call.arguments[3] = (intptr_t)group2;
	call.arguments[4] = (intptr_t)ranks2;
	return gorun_call(&call, 197, 0);
}
ALIAS(MPI_Group_translate_ranks)
int PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group1;
	call.arguments[1] = (intptr_t)group2;
	call.arguments[2] = (intptr_t)result;
	return gorun_call(&call, 198, 0);
}
ALIAS(MPI_Group_compare)
int PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group1;
	call.arguments[1] = (intptr_t)group2;
	call.arguments[2] = (intptr_t)newgroup;
	return gorun_call(&call, 199, 0);
}
ALIAS(MPI_Group_union)
int PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group1;
	call.arguments[1] = (intptr_t)group2;
	call.arguments[2] = (intptr_t)newgroup;
	return gorun_call(&call, 200, 0);
}
ALIAS(MPI_Group_intersection)
int PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group1;
	call.arguments[1] = (intptr_t)group2;
	call.arguments[2] = (intptr_t)newgroup;
	return gorun_call(&call, 201, 0);
}
ALIAS(MPI_Group_difference)
int PMPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)ranks;
	call.arguments[3] = (intptr_t)newgroup;
	return gorun_call(&call, 202, 0);
}
ALIAS(MPI_Group_incl)
int PMPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)ranks;
	call.arguments[3] = (intptr_t)newgroup;
	return gorun_call(&call, 203, 0);
}
ALIAS(MPI_Group_excl)
int PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)ranges;
	call.arguments[3] = (intptr_t)newgroup;
	return gorun_call(&call, 204, 0);
}
ALIAS(MPI_Group_range_incl)
int PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)ranges;
	call.arguments[3] = (intptr_t)newgroup;
	return gorun_call(&call, 205, 0);
}
ALIAS(MPI_Group_range_excl)
int PMPI_Group_free(MPI_Group *group) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	return gorun_call(&call, 206, 0);
}
ALIAS(MPI_Group_free)
int PMPI_Comm_rank(MPI_Comm comm, int *rank) {
	if (fast_Comm_rank(comm, rank)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)rank;
	return gorun_call(&call, 207, 0);
}
ALIAS(MPI_Comm_rank)
int PMPI_Comm_size(MPI_Comm comm, int *size) {
	if (fast_Comm_size(comm, size)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 208, 0);
}
ALIAS(MPI_Comm_size)
int PMPI_Comm_group(MPI_Comm comm, MPI_Group *group) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)group;
	return gorun_call(&call, 209, 0);
}
ALIAS(MPI_Comm_group)
int PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm1;
	call.arguments[1] = (intptr_t)comm2;
	call.arguments[2] = (intptr_t)result;
	return gorun_call(&call, 210, 0);
}
ALIAS(MPI_Comm_compare)
int PMPI_Comm_test_inter(MPI_Comm comm, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)flag;
	return gorun_call(&call, 211, 0);
}
ALIAS(MPI_Comm_test_inter)
int PMPI_Comm_remote_size(MPI_Comm comm, int *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 212, 0);
}
ALIAS(MPI_Comm_remote_size)
int PMPI_Comm_remote_group(MPI_Comm comm, MPI_Group *group) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)group;
	return gorun_call(&call, 213, 0);
}
ALIAS(MPI_Comm_remote_group)
int PMPI_Comm_set_name(MPI_Comm comm, const char *name) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)name;
	return gorun_call(&call, 214, 0);
}
ALIAS(MPI_Comm_set_name)
int PMPI_Comm_get_name(MPI_Comm comm, char *name, int *resultlen) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)name;
	call.arguments[2] = (intptr_t)resultlen;
	return gorun_call(&call, 215, 0);
}
ALIAS(MPI_Comm_get_name)
int PMPI_Comm_set_info(MPI_Comm comm, MPI_Info info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 216, 0);
}
ALIAS(MPI_Comm_set_info)
int PMPI_Comm_get_info(MPI_Comm comm, MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 217, 0);
}
ALIAS(MPI_Comm_get_info)
int PMPI_Comm_get_parent(MPI_Comm *parent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)parent;
	return gorun_call(&call, 218, 0);
}
ALIAS(MPI_Comm_get_parent)
int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)newcomm;
	return gorun_call(&call, 219, 0);
}
ALIAS(MPI_Comm_dup)
int PMPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)info;
	call.arguments[2] = (intptr_t)newcomm;
	return gorun_call(&call, 220, 0);
}
ALIAS(MPI_Comm_dup_with_info)
int PMPI_Comm_idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)newcomm;
	call.arguments[2] = (intptr_t)request;
	return gorun_call(&call, 221, 0);
}
ALIAS(MPI_Comm_idup)
int PMPI_Comm_idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)info;
	call.arguments[2] = (intptr_t)newcomm;
	call.arguments[3] = (intptr_t)request;
	return gorun_call(&call, 222, 0);
}
ALIAS(MPI_Comm_idup_with_info)
int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)color;
	call.arguments[2] = (intptr_t)key;
	call.arguments[3] = (intptr_t)newcomm;
	return gorun_call(&call, 223, 0);
}
ALIAS(MPI_Comm_split)
int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)split_type;
	call.arguments[2] = (intptr_t)key;
	call.arguments[3] = (intptr_t)info;
	call.arguments[4] = (intptr_t)newcomm;
	return gorun_call(&call, 224, 0);
}
ALIAS(MPI_Comm_split_type)
int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)group;
	call.arguments[2] = (intptr_t)newcomm;
	return gorun_call(&call, 225, 0);
}
ALIAS(MPI_Comm_create)
int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)group;
	call.arguments[2] = (intptr_t)tag;
	call.arguments[3] = (intptr_t)newcomm;
	return gorun_call(&call, 226, 0);
}
ALIAS(MPI_Comm_create_group)
int PMPI_Intercomm_create(MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm, int remote_leader, int tag, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)local_comm;
	call.arguments[1] = (intptr_t)local_leader;
	call.arguments[2] = (intptr_t)peer_comm;
	call.arguments[3] = (intptr_t)remote_leader;
	call.arguments[4] = (intptr_t)tag;
	call.arguments[5] = (intptr_t)newcomm;
	return gorun_call(&call, 227, 0);
}
ALIAS(MPI_Intercomm_create)
int PMPI_Intercomm_merge(MPI_Comm comm, int high, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)high;
	call.arguments[2] = (intptr_t)newcomm;
	return gorun_call(&call, 228, 0);
}
ALIAS(MPI_Intercomm_merge)
int PMPI_Comm_free(MPI_Comm *comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	return gorun_call(&call, 229, 0);
}
ALIAS(MPI_Comm_free)
int PMPI_Comm_disconnect(MPI_Comm *comm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	return gorun_call(&call, 230, 0);
}
ALIAS(MPI_Comm_disconnect)
int PMPI_Topo_test(MPI_Comm comm, int *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)status;
	return gorun_call(&call, 231, 0);
}
ALIAS(MPI_Topo_test)
int PMPI_Dims_create(int nnodes, int ndims, int dims[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)nnodes;
	call.arguments[1] = (intptr_t)ndims;
	call.arguments[2] = (intptr_t)dims;
	return gorun_call(&call, 232, 0);
}
ALIAS(MPI_Dims_create)
int PMPI_Cart_create(MPI_Comm comm, int ndims, const int dims[], const int periods[], int reorder, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)ndims;
	call.arguments[2] = (intptr_t)dims;
	call.arguments[3] = (intptr_t)periods;
	call.arguments[4] = (intptr_t)reorder;
	call.arguments[5] = (intptr_t)newcomm;
	return gorun_call(&call, 233, 0);
}
ALIAS(MPI_Cart_create)
int PMPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)remain_dims;
	call.arguments[2] = (intptr_t)newcomm;
	return gorun_call(&call, 234, 0);
}
ALIAS(MPI_Cart_sub)
int PMPI_Cart_map(MPI_Comm comm, int ndims, const int dims[], const int periods[], int *newrank) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)ndims;
	call.arguments[2] = (intptr_t)dims;
	call.arguments[3] = (intptr_t)periods;
	call.arguments[4] = (intptr_t)newrank;
	return gorun_call(&call, 235, 0);
}
ALIAS(MPI_Cart_map)
int PMPI_Cartdim_get(MPI_Comm comm, int *ndims) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)ndims;
	return gorun_call(&call, 236, 0);
}
ALIAS(MPI_Cartdim_get)
int PMPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)maxdims;
	call.arguments[2] = (intptr_t)dims;
	call.arguments[3] = (intptr_t)periods;
	call.arguments[4] = (intptr_t)coords;
	return gorun_call(&call, 237, 0);
}
ALIAS(MPI_Cart_get)
int PMPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)coords;
	call.arguments[2] = (intptr_t)rank;
	return gorun_call(&call, 238, 0);
}
ALIAS(MPI_Cart_rank)
int PMPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)maxdims;
	call.arguments[3] = (intptr_t)coords;
	return gorun_call(&call, 239, 0);
}
ALIAS(MPI_Cart_coords)
int PMPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *source, int *dest) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)direction;
	call.arguments[2] = (intptr_t)disp;
	call.arguments[3] = (intptr_t)source;
	call.arguments[4] = (intptr_t)dest;
	return gorun_call(&call, 240, 0);
}
ALIAS(MPI_Cart_shift)
int PMPI_Graph_create(MPI_Comm comm, int nnodes, const int index[], const int edges[], int reorder, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)nnodes;
	call.arguments[2] = (intptr_t)index;
	call.arguments[3] = (intptr_t)edges;
	call.arguments[4] = (intptr_t)reorder;
	call.arguments[5] = (intptr_t)newcomm;
	return gorun_call(&call, 241, 0);
}
ALIAS(MPI_Graph_create)
int PMPI_Graph_map(MPI_Comm comm, int nnodes, const int index[], const int edges[], int *newrank) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)nnodes;
	call.arguments[2] = (intptr_t)index;
	call.arguments[3] = (intptr_t)edges;
	call.arguments[4] = (intptr_t)newrank;
	return gorun_call(&call, 242, 0);
}
ALIAS(MPI_Graph_map)
int PMPI_Graphdims_get(MPI_Comm comm, int *nnodes, int *nedges) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)nnodes;
	call.arguments[2] = (intptr_t)nedges;
	return gorun_call(&call, 243, 0);
}
ALIAS(MPI_Graphdims_get)
int PMPI_Graph_get(MPI_Comm comm, int maxindex, int maxedges, int index[], int edges[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)maxindex;
	call.arguments[2] = (intptr_t)maxedges;
	call.arguments[3] = (intptr_t)index;
	call.arguments[4] = (intptr_t)edges;
	return gorun_call(&call, 244, 0);
}
ALIAS(MPI_Graph_get)
int PMPI_Graph_neighbors_count(MPI_Comm comm, int rank, int *nneighbors) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)nneighbors;
	return gorun_call(&call, 245, 0);
}
ALIAS(MPI_Graph_neighbors_count)
int PMPI_Graph_neighbors(MPI_Comm comm, int rank, int maxneighbors, int neighbors[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)maxneighbors;
	call.arguments[3] = (intptr_t)neighbors;
	return gorun_call(&call, 246, 0);
}
ALIAS(MPI_Graph_neighbors)
int PMPI_Dist_graph_create(MPI_Comm comm, int n, const int sources[], const int degrees[], const int destinations[], const int weights[], MPI_Info info, int reorder, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)sources;
	call.arguments[3] = (intptr_t)degrees;
	call.arguments[4] = (intptr_t)destinations;
	call.arguments[5] = (intptr_t)weights;
	call.arguments[6] = (intptr_t)info;
	call.arguments[7] = (intptr_t)reorder;
	call.arguments[8] = (intptr_t)newcomm;
	return gorun_call(&call, 247, 0);
}
ALIAS(MPI_Dist_graph_create)
int PMPI_Dist_graph_create_adjacent(MPI_Comm comm, int indegree, const int sources[], const int sourceweights[], int outdegree, const int destinations[], const int destweights[], MPI_Info info, int reorder, MPI_Comm *newcomm) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)indegree;
	call.arguments[2] = (intptr_t)sources;
	call.arguments[3] = (intptr_t)sourceweights;
	call.arguments[4] = (intptr_t)outdegree;
	call.arguments[5] = (intptr_t)destinations;
	call.arguments[6] = (intptr_t)destweights;
	call.arguments[7] = (intptr_t)info;
	call.arguments[8] = (intptr_t)reorder;
	call.arguments[9] = (intptr_t)newcomm;
	return gorun_call(&call, 248, 0);
}
ALIAS(MPI_Dist_graph_create_adjacent)
int PMPI_Dist_graph_neighbors_count(MPI_Comm comm, int *indegree, int *outdegree, int *weighted) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)indegree;
	call.arguments[2] = (intptr_t)outdegree;
	call.arguments[3] = (intptr_t)weighted;
	return gorun_call(&call, 249, 0);
}
ALIAS(MPI_Dist_graph_neighbors_count)
int PMPI_Dist_graph_neighbors(MPI_Comm comm, int maxindegree, int sources[], int sourceweights[], int maxoutdegree, int destinations[], int destweights[]) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)maxindegree;
	call.arguments[2] = (intptr_t)sources;
	call.arguments[3] = (intptr_t)sourceweights;
	call.arguments[4] = (intptr_t)maxoutdegree;
	call.arguments[5] = (intptr_t)destinations;
	call.arguments[6] = (intptr_t)destweights;
	return gorun_call(&call, 250, 0);
}
ALIAS(MPI_Dist_graph_neighbors)
int PMPI_Comm_create_keyval(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval, void *extra_state) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)copy_fn;
	call.arguments[1] = (intptr_t)delete_fn;
	call.arguments[2] = (intptr_t)keyval;
	call.arguments[3] = (intptr_t)extra_state;
	return gorun_call(&call, 251, 0);
}
ALIAS(MPI_Comm_create_keyval)
int PMPI_Type_create_keyval(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval, void *extra_state) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)copy_fn;
	call.arguments[1] = (intptr_t)delete_fn;
	call.arguments[2] = (intptr_t)keyval;
	call.arguments[3] = (intptr_t)extra_state;
	return gorun_call(&call, 252, 0);
}
ALIAS(MPI_Type_create_keyval)
int PMPI_Win_create_keyval(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval, void *extra_state) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)copy_fn;
	call.arguments[1] = (intptr_t)delete_fn;
	call.arguments[2] = (intptr_t)keyval;
	call.arguments[3] = (intptr_t)extra_state;
	return gorun_call(&call, 253, 0);
}
ALIAS(MPI_Win_create_keyval)
int PMPI_Keyval_create(MPI_Copy_function *copy_fn, MPI_Delete_function *delete_fn, int *keyval, void *extra_state) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)copy_fn;
	call.arguments[1] = (intptr_t)delete_fn;
	call.arguments[2] = (intptr_t)keyval;
	call.arguments[3] = (intptr_t)extra_state;
	return gorun_call(&call, 254, 0);
}
ALIAS(MPI_Keyval_create)
int PMPI_Comm_free_keyval(int *keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)keyval;
	return gorun_call(&call, 255, 0);
}
ALIAS(MPI_Comm_free_keyval)
int PMPI_Type_free_keyval(int *keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)keyval;
	return gorun_call(&call, 256, 0);
}
ALIAS(MPI_Type_free_keyval)
int PMPI_Win_free_keyval(int *keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)keyval;
	return gorun_call(&call, 257, 0);
}
ALIAS(MPI_Win_free_keyval)
int PMPI_Keyval_free(int *keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)keyval;
	return gorun_call(&call, 258, 0);
}
ALIAS(MPI_Keyval_free)
int PMPI_Comm_set_attr(MPI_Comm comm, int keyval, void *value) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	return gorun_call(&call, 259, 0);
}
ALIAS(MPI_Comm_set_attr)
int PMPI_Type_set_attr(MPI_Datatype datatype, int keyval, void *value) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	return gorun_call(&call, 260, 0);
}
ALIAS(MPI_Type_set_attr)
int PMPI_Win_set_attr(MPI_Win win, int keyval, void *value) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	return gorun_call(&call, 261, 0);
}
ALIAS(MPI_Win_set_attr)
int PMPI_Attr_put(MPI_Comm comm, int keyval, void *value) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	return gorun_call(&call, 262, 0);
}
ALIAS(MPI_Attr_put)
int PMPI_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	call.arguments[3] = (intptr_t)flag;
	return gorun_call(&call, 263, 0);
}
ALIAS(MPI_Comm_get_attr)
int PMPI_Type_get_attr(MPI_Datatype datatype, int keyval, void *value, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	call.arguments[3] = (intptr_t)flag;
	return gorun_call(&call, 264, 0);
}
ALIAS(MPI_Type_get_attr)
int PMPI_Win_get_attr(MPI_Win win, int keyval, void *value, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	call.arguments[3] = (intptr_t)flag;
	return gorun_call(&call, 265, 0);
}
ALIAS(MPI_Win_get_attr)
int PMPI_Attr_get(MPI_Comm comm, int keyval, void *value, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)keyval;
	call.arguments[2] = (intptr_t)value;
	call.arguments[3] = (intptr_t)flag;
	return gorun_call(&call, 266, 0);
}
ALIAS(MPI_Attr_get)
int PMPI_Comm_delete_attr(MPI_Comm comm, int keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)keyval;
	return gorun_call(&call, 267, 0);
}
ALIAS(MPI_Comm_delete_attr)
int PMPI_Type_delete_attr(MPI_Datatype datatype, int keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)datatype;
	call.arguments[1] = (intptr_t)keyval;
	return gorun_call(&call, 268, 0);
}
ALIAS(MPI_Type_delete_attr)
int PMPI_Win_delete_attr(MPI_Win win, int keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)keyval;
	return gorun_call(&call, 269, 0);
}
ALIAS(MPI_Win_delete_attr)
int PMPI_Attr_delete(MPI_Comm comm, int keyval) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)keyval;
	return gorun_call(&call, 270, 0);
}
ALIAS(MPI_Attr_delete)
int PMPI_Info_create(MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	return gorun_call(&call, 271, 0);
}
ALIAS(MPI_Info_create)
int PMPI_Info_create_env(int argc, char *argv[], MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)argc;
	call.arguments[1] = (intptr_t)argv;
	call.arguments[2] = (intptr_t)info;
	return gorun_call(&call, 272, 0);
}
ALIAS(MPI_Info_create_env)
int PMPI_Info_dup(MPI_Info info, MPI_Info *newinfo) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)newinfo;
	return gorun_call(&call, 273, 0);
}
ALIAS(MPI_Info_dup)
int PMPI_Info_free(MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	return gorun_call(&call, 274, 0);
}
ALIAS(MPI_Info_free)
int PMPI_Info_set(MPI_Info info, const char *key, const char *value) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)key;
	call.arguments[2] = (intptr_t)value;
	return gorun_call(&call, 275, 0);
}
ALIAS(MPI_Info_set)
int PMPI_Info_delete(MPI_Info info, const char *key) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)key;
	return gorun_call(&call, 276, 0);
}
ALIAS(MPI_Info_delete)
int PMPI_Info_get(MPI_Info info, const char *key, int valuelen, char *value, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)key;
	call.arguments[2] = (intptr_t)valuelen;
	call.arguments[3] = (intptr_t)value;
	call.arguments[4] = (intptr_t)flag;
	return gorun_call(&call, 277, 0);
}
ALIAS(MPI_Info_get)
int PMPI_Info_get_string(MPI_Info info, const char *key, int *buflen, char *value, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)key;
	call.arguments[2] = (intptr_t)buflen;
	call.arguments[3] = (intptr_t)value;
	call.arguments[4] = (intptr_t)flag;
	return gorun_call(&call, 278, 0);
}
ALIAS(MPI_Info_get_string)
int PMPI_Info_get_valuelen(MPI_Info info, const char *key, int *valuelen, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)key;
	call.arguments[2] = (intptr_t)valuelen;
	call.arguments[3] = (intptr_t)flag;
	return gorun_call(&call, 279, 0);
}
ALIAS(MPI_Info_get_valuelen)
int PMPI_Info_get_nkeys(MPI_Info info, int *nkeys) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)nkeys;
	return gorun_call(&call, 280, 0);
}
ALIAS(MPI_Info_get_nkeys)
int PMPI_Info_get_nthkey(MPI_Info info, int n, char *key) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)n;
	call.arguments[2] = (intptr_t)key;
	return gorun_call(&call, 281, 0);
}
ALIAS(MPI_Info_get_nthkey)
int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *function, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)function;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 282, 0);
}
ALIAS(MPI_Comm_create_errhandler)
int PMPI_Win_create_errhandler(MPI_Comm_errhandler_function *function, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)function;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 283, 0);
}
ALIAS(MPI_Win_create_errhandler)
int PMPI_File_create_errhandler(MPI_File_errhandler_function *function, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)function;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 284, 0);
}
ALIAS(MPI_File_create_errhandler)
int PMPI_Errhandler_create(MPI_Comm_errhandler_function *function, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)function;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 285, 0);
}
ALIAS(MPI_Errhandler_create)
int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 286, 0);
}
ALIAS(MPI_Comm_set_errhandler)
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 287, 0);
}
ALIAS(MPI_Win_set_errhandler)
int PMPI_File_set_errhandler(MPI_File fh, MPI_Errhandler errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 288, 0);
}
ALIAS(MPI_File_set_errhandler)
int PMPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 289, 0);
}
ALIAS(MPI_Errhandler_set)
int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 290, 0);
}
ALIAS(MPI_Comm_get_errhandler)
int PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 291, 0);
}
ALIAS(MPI_Win_get_errhandler)
int PMPI_File_get_errhandler(MPI_File fh, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 292, 0);
}
ALIAS(MPI_File_get_errhandler)
int PMPI_Errhandler_get(MPI_Comm comm, MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)errhandler;
	return gorun_call(&call, 293, 0);
}
ALIAS(MPI_Errhandler_get)
int PMPI_Comm_call_errhandler(MPI_Comm comm, int errorcode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)errorcode;
	return gorun_call(&call, 294, 0);
}
ALIAS(MPI_Comm_call_errhandler)
int PMPI_Win_call_errhandler(MPI_Win win, int errorcode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)errorcode;
	return gorun_call(&call, 295, 0);
}
ALIAS(MPI_Win_call_errhandler)
int PMPI_File_call_errhandler(MPI_File fh, int errorcode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)errorcode;
	return gorun_call(&call, 296, 0);
}
ALIAS(MPI_File_call_errhandler)
int PMPI_Errhandler_free(MPI_Errhandler *errhandler) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errhandler;
	return gorun_call(&call, 297, 0);
}
ALIAS(MPI_Errhandler_free)
int PMPI_Error_class(int errorcode, int *errorclass) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorcode;
	call.arguments[1] = (intptr_t)errorclass;
	return gorun_call(&call, 298, 0);
}
ALIAS(MPI_Error_class)
int PMPI_Error_string(int errorcode, char *string, int *resultlen) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorcode;
	call.arguments[1] = (intptr_t)string;
	call.arguments[2] = (intptr_t)resultlen;
	return gorun_call(&call, 299, 0);
}
ALIAS(MPI_Error_string)
int PMPI_Add_error_class(int *errorclass) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorclass;
	return gorun_call(&call, 300, 0);
}
ALIAS(MPI_Add_error_class)
int PMPI_Add_error_code(int errorclass, int *errorcode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorclass;
	call.arguments[1] = (intptr_t)errorcode;
	return gorun_call(&call, 301, 0);
}
ALIAS(MPI_Add_error_code)
int PMPI_Add_error_string(int errorcode, const char *string) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorcode;
	call.arguments[1] = (intptr_t)string;
	return gorun_call(&call, 302, 0);
}
ALIAS(MPI_Add_error_string)
int PMPI_Remove_error_class(int errorclass) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorclass;
	return gorun_call(&call, 303, 0);
}
ALIAS(MPI_Remove_error_class)
int PMPI_Remove_error_code(int errorcode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorcode;
	return gorun_call(&call, 304, 0);
}
ALIAS(MPI_Remove_error_code)
int PMPI_Remove_error_string(int errorcode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)errorcode;
	return gorun_call(&call, 305, 0);
}
ALIAS(MPI_Remove_error_string)
int PMPI_Win_create(void *base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)base;
	call.arguments[1] = (intptr_t)size;
	call.arguments[2] = (intptr_t)disp_unit;
	call.arguments[3] = (intptr_t)info;
	call.arguments[4] = (intptr_t)comm;
	call.arguments[5] = (intptr_t)win;
	return gorun_call(&call, 306, 0);
}
ALIAS(MPI_Win_create)
int PMPI_Win_create_c(void *base, MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)base;
	call.arguments[1] = (intptr_t)size;
	call.arguments[2] = (intptr_t)disp_unit;
	call.arguments[3] = (intptr_t)info;
	call.arguments[4] = (intptr_t)comm;
	call.arguments[5] = (intptr_t)win;
	return gorun_call(&call, 306, 1);
}
ALIAS(MPI_Win_create_c)
int PMPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)disp_unit;
	call.arguments[2] = (intptr_t)info;
	call.arguments[3] = (intptr_t)comm;
	call.arguments[4] = (intptr_t)baseptr;
	call.arguments[5] = (intptr_t)win;
	return gorun_call(&call, 307, 0);
}
ALIAS(MPI_Win_allocate)
int PMPI_Win_allocate_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)disp_unit;
	call.arguments[2] = (intptr_t)info;
	call.arguments[3] = (intptr_t)comm;
	call.arguments[4] = (intptr_t)baseptr;
	call.arguments[5] = (intptr_t)win;
	return gorun_call(&call, 307, 1);
}
ALIAS(MPI_Win_allocate_c)
int PMPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)disp_unit;
	call.arguments[2] = (intptr_t)info;
	call.arguments[3] = (intptr_t)comm;
	call.arguments[4] = (intptr_t)baseptr;
	call.arguments[5] = (intptr_t)win;
	return gorun_call(&call, 308, 0);
}
ALIAS(MPI_Win_allocate_shared)
int PMPI_Win_allocate_shared_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)size;
	call.arguments[1] = (intptr_t)disp_unit;
	call.arguments[2] = (intptr_t)info;
	call.arguments[3] = (intptr_t)comm;
	call.arguments[4] = (intptr_t)baseptr;
	call.arguments[5] = (intptr_t)win;
	return gorun_call(&call, 308, 1);
}
ALIAS(MPI_Win_allocate_shared_c)
int PMPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)info;
	call.arguments[1] = (intptr_t)comm;
	call.arguments[2] = (intptr_t)win;
	return gorun_call(&call, 309, 0);
}
ALIAS(MPI_Win_create_dynamic)
int PMPI_Win_shared_query(MPI_Win win, int rank, MPI_Aint *size, int *disp_unit, void *baseptr) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)size;
	call.arguments[3] = (intptr_t)disp_unit;
	call.arguments[4] = (intptr_t)baseptr;
	return gorun_call(&call, 310, 0);
}
ALIAS(MPI_Win_shared_query)
int PMPI_Win_shared_query_c(MPI_Win win, int rank, MPI_Aint *size, MPI_Aint *disp_unit, void *baseptr) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)size;
	call.arguments[3] = (intptr_t)disp_unit;
	call.arguments[4] = (intptr_t)baseptr;
	return gorun_call(&call, 310, 1);
}
ALIAS(MPI_Win_shared_query_c)
int PMPI_Win_attach(MPI_Win win, void *base, MPI_Aint size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)base;
	call.arguments[2] = (intptr_t)size;
	return gorun_call(&call, 311, 0);
}
ALIAS(MPI_Win_attach)
int PMPI_Win_detach(MPI_Win win, const void *base) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)base;
	return gorun_call(&call, 312, 0);
}
ALIAS(MPI_Win_detach)
int PMPI_Win_free(MPI_Win *win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 313, 0);
}
ALIAS(MPI_Win_free)
int PMPI_Win_get_group(MPI_Win win, MPI_Group *group) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)group;
	return gorun_call(&call, 314, 0);
}
ALIAS(MPI_Win_get_group)
int PMPI_Win_set_name(MPI_Win win, const char *name) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)name;
	return gorun_call(&call, 315, 0);
}
ALIAS(MPI_Win_set_name)
int PMPI_Win_get_name(MPI_Win win, char *name, int *resultlen) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)name;
	call.arguments[2] = (intptr_t)resultlen;
	return gorun_call(&call, 316, 0);
}
ALIAS(MPI_Win_get_name)
int PMPI_Win_set_info(MPI_Win win, MPI_Info info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 317, 0);
}
ALIAS(MPI_Win_set_info)
int PMPI_Win_get_info(MPI_Win win, MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 318, 0);
}
ALIAS(MPI_Win_get_info)
int PMPI_Put(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win) {
	if (fast_Put(origin_buf, origin_count, origin_type, target_rank, target_disp, target_count, target_type, win)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	return gorun_call(&call, 319, 0);
}
ALIAS(MPI_Put)
int PMPI_Put_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win) {
	if (fast_Put(origin_buf, origin_count, origin_type, target_rank, target_disp, target_count, target_type, win)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	return gorun_call(&call, 319, 1);
}
ALIAS(MPI_Put_c)
int PMPI_Get(void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win) {
	if (fast_Get(origin_buf, origin_count, origin_type, target_rank, target_disp, target_count, target_type, win)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	return gorun_call(&call, 320, 0);
}
ALIAS(MPI_Get)
int PMPI_Get_c(void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win) {
	if (fast_Get(origin_buf, origin_count, origin_type, target_rank, target_disp, target_count, target_type, win)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	return gorun_call(&call, 320, 1);
}
ALIAS(MPI_Get_c)
int PMPI_Accumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)op;
	call.arguments[8] = (intptr_t)win;
	return gorun_call(&call, 321, 0);
}
ALIAS(MPI_Accumulate)
int PMPI_Accumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)op;
	call.arguments[8] = (intptr_t)win;
	return gorun_call(&call, 321, 1);
}
ALIAS(MPI_Accumulate_c)
int PMPI_Get_accumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, void *result_buf, int result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)result_buf;
	call.arguments[4] = (intptr_t)result_count;
	call.arguments[5] = (intptr_t)result_type;
	call.arguments[6] = (intptr_t)target_rank;
	call.arguments[7] = (intptr_t)target_disp;
	call.arguments[8] = (intptr_t)target_count;
	call.arguments[9] = (intptr_t)target_type;
	call.arguments[10] = (intptr_t)op;
	call.arguments[11] = (intptr_t)win;
	return gorun_call(&call, 322, 0);
}
ALIAS(MPI_Get_accumulate)
int PMPI_Get_accumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, void *result_buf, MPI_Count result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)result_buf;
	call.arguments[4] = (intptr_t)result_count;
	call.arguments[5] = (intptr_t)result_type;
	call.arguments[6] = (intptr_t)target_rank;
	call.arguments[7] = (intptr_t)target_disp;
	call.arguments[8] = (intptr_t)target_count;
	call.arguments[9] = (intptr_t)target_type;
	call.arguments[10] = (intptr_t)op;
	call.arguments[11] = (intptr_t)win;
	return gorun_call(&call, 322, 1);
}
ALIAS(MPI_Get_accumulate_c)
int PMPI_Fetch_and_op(const void *origin, void *result, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin;
	call.arguments[1] = (intptr_t)result;
	call.arguments[2] = (intptr_t)datatype;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)op;
	call.arguments[6] = (intptr_t)win;
	return gorun_call(&call, 323, 0);
}
ALIAS(MPI_Fetch_and_op)
int PMPI_Compare_and_swap(const void *origin, const void *compare, void *result, MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin;
	call.arguments[1] = (intptr_t)compare;
	call.arguments[2] = (intptr_t)result;
	call.arguments[3] = (intptr_t)datatype;
	call.arguments[4] = (intptr_t)target_rank;
	call.arguments[5] = (intptr_t)target_disp;
	call.arguments[6] = (intptr_t)win;
	return gorun_call(&call, 324, 0);
}
ALIAS(MPI_Compare_and_swap)
int PMPI_Rput(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 325, 0);
}
ALIAS(MPI_Rput)
int PMPI_Rput_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 325, 1);
}
ALIAS(MPI_Rput_c)
int PMPI_Rget(void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 326, 0);
}
ALIAS(MPI_Rget)
int PMPI_Rget_c(void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)win;
	call.arguments[8] = (intptr_t)request;
	return gorun_call(&call, 326, 1);
}
ALIAS(MPI_Rget_c)
int PMPI_Raccumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)op;
	call.arguments[8] = (intptr_t)win;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 327, 0);
}
ALIAS(MPI_Raccumulate)
int PMPI_Raccumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)target_rank;
	call.arguments[4] = (intptr_t)target_disp;
	call.arguments[5] = (intptr_t)target_count;
	call.arguments[6] = (intptr_t)target_type;
	call.arguments[7] = (intptr_t)op;
	call.arguments[8] = (intptr_t)win;
	call.arguments[9] = (intptr_t)request;
	return gorun_call(&call, 327, 1);
}
ALIAS(MPI_Raccumulate_c)
int PMPI_Rget_accumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, void *result_buf, int result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)result_buf;
	call.arguments[4] = (intptr_t)result_count;
	call.arguments[5] = (intptr_t)result_type;
	call.arguments[6] = (intptr_t)target_rank;
	call.arguments[7] = (intptr_t)target_disp;
	call.arguments[8] = (intptr_t)target_count;
	call.arguments[9] = (intptr_t)target_type;
	call.arguments[10] = (intptr_t)op;
	call.arguments[11] = (intptr_t)win;
	call.arguments[12] = (intptr_t)request;
	return gorun_call(&call, 328, 0);
}
ALIAS(MPI_Rget_accumulate)
int PMPI_Rget_accumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, void *result_buf, MPI_Count result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)origin_buf;
	call.arguments[1] = (intptr_t)origin_count;
	call.arguments[2] = (intptr_t)origin_type;
	call.arguments[3] = (intptr_t)result_buf;
	call.arguments[4] = (intptr_t)result_count;
	call.arguments[5] = (intptr_t)result_type;
	call.arguments[6] = (intptr_t)target_rank;
	call.arguments[7] = (intptr_t)target_disp;
	call.arguments[8] = (intptr_t)target_count;
	call.arguments[9] = (intptr_t)target_type;
	call.arguments[10] = (intptr_t)op;
	call.arguments[11] = (intptr_t)win;
	call.arguments[12] = (intptr_t)request;
	return gorun_call(&call, 328, 1);
}
ALIAS(MPI_Rget_accumulate_c)
int PMPI_Win_fence(int assertion, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)assertion;
	call.arguments[1] = (intptr_t)win;
	return gorun_call(&call, 329, 0);
}
ALIAS(MPI_Win_fence)
int PMPI_Win_post(MPI_Group group, int assertion, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)assertion;
	call.arguments[2] = (intptr_t)win;
	return gorun_call(&call, 330, 0);
}
ALIAS(MPI_Win_post)
int PMPI_Win_start(MPI_Group group, int assertion, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)group;
	call.arguments[1] = (intptr_t)assertion;
	call.arguments[2] = (intptr_t)win;
	return gorun_call(&call, 331, 0);
}
ALIAS(MPI_Win_start)
int PMPI_Win_complete(MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 332, 0);
}
ALIAS(MPI_Win_complete)
int PMPI_Win_wait(MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 333, 0);
}
ALIAS(MPI_Win_wait)
int PMPI_Win_test(MPI_Win win, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	call.arguments[1] = (intptr_t)flag;
	return gorun_call(&call, 334, 0);
}
ALIAS(MPI_Win_test)
int PMPI_Win_lock(int lock_type, int rank, int assertion, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)lock_type;
	call.arguments[1] = (intptr_t)rank;
	call.arguments[2] = (intptr_t)assertion;
	call.arguments[3] = (intptr_t)win;
	return gorun_call(&call, 335, 0);
}
ALIAS(MPI_Win_lock)
int PMPI_Win_unlock(int rank, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)rank;
	call.arguments[1] = (intptr_t)win;
	return gorun_call(&call, 336, 0);
}
ALIAS(MPI_Win_unlock)
int PMPI_Win_lock_all(int assertion, MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)assertion;
	call.arguments[1] = (intptr_t)win;
	return gorun_call(&call, 337, 0);
}
ALIAS(MPI_Win_lock_all)
int PMPI_Win_unlock_all(MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 338, 0);
}
ALIAS(MPI_Win_unlock_all)
int PMPI_Win_flush(int rank, MPI_Win win) {
	if (fast_Win_flush(rank, win)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)rank;
	call.arguments[1] = (intptr_t)win;
	return gorun_call(&call, 339, 0);
}
ALIAS(MPI_Win_flush)
int PMPI_Win_flush_local(int rank, MPI_Win win) {
	if (fast_Win_flush_local(rank, win)) return MPI_SUCCESS;
	struct gorun_call call;
	call.arguments[0] = (intptr_t)rank;
	call.arguments[1] = (intptr_t)win;
	return gorun_call(&call, 340, 0);
}
ALIAS(MPI_Win_flush_local)
int PMPI_Win_flush_all(MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 341, 0);
}
ALIAS(MPI_Win_flush_all)
int PMPI_Win_flush_local_all(MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 342, 0);
}
ALIAS(MPI_Win_flush_local_all)
int PMPI_Win_sync(MPI_Win win) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)win;
	return gorun_call(&call, 343, 0);
}
ALIAS(MPI_Win_sync)
int PMPI_File_open(MPI_Comm comm, const char *filename, int amode, MPI_Info info, MPI_File *fh) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)comm;
	call.arguments[1] = (intptr_t)filename;
	call.arguments[2] = (intptr_t)amode;
	call.arguments[3] = (intptr_t)info;
	call.arguments[4] = (intptr_t)fh;
	return gorun_call(&call, 344, 0);
}
ALIAS(MPI_File_open)
int PMPI_File_close(MPI_File *fh) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	return gorun_call(&call, 345, 0);
}
ALIAS(MPI_File_close)
int PMPI_File_delete(const char *filename, MPI_Info info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)filename;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 346, 0);
}
ALIAS(MPI_File_delete)
int PMPI_File_set_size(MPI_File fh, MPI_Offset size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 347, 0);
}
ALIAS(MPI_File_set_size)
int PMPI_File_preallocate(MPI_File fh, MPI_Offset size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 348, 0);
}
ALIAS(MPI_File_preallocate)
int PMPI_File_get_size(MPI_File fh, MPI_Offset *size) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)size;
	return gorun_call(&call, 349, 0);
}
ALIAS(MPI_File_get_size)
int PMPI_File_get_group(MPI_File fh, MPI_Group *group) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)group;
	return gorun_call(&call, 350, 0);
}
ALIAS(MPI_File_get_group)
int PMPI_File_get_amode(MPI_File fh, int *amode) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)amode;
	return gorun_call(&call, 351, 0);
}
ALIAS(MPI_File_get_amode)
int PMPI_File_set_info(MPI_File fh, MPI_Info info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 352, 0);
}
ALIAS(MPI_File_set_info)
int PMPI_File_get_info(MPI_File fh, MPI_Info *info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)info;
	return gorun_call(&call, 353, 0);
}
ALIAS(MPI_File_get_info)
int PMPI_File_set_view(MPI_File fh, MPI_Offset disp, MPI_Datatype etype, MPI_Datatype filetype, const char *datarep, MPI_Info info) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)disp;
	call.arguments[2] = (intptr_t)etype;
	call.arguments[3] = (intptr_t)filetype;
	call.arguments[4] = (intptr_t)datarep;
	call.arguments[5] = (intptr_t)info;
	return gorun_call(&call, 354, 0);
}
ALIAS(MPI_File_set_view)
int PMPI_File_get_view(MPI_File fh, MPI_Offset *disp, MPI_Datatype *etype, MPI_Datatype *filetype, char *datarep) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)disp;
	call.arguments[2] = (intptr_t)etype;
	call.arguments[3] = (intptr_t)filetype;
	call.arguments[4] = (intptr_t)datarep;
	return gorun_call(&call, 355, 0);
}
ALIAS(MPI_File_get_view)
int PMPI_File_get_type_extent(MPI_File fh, MPI_Datatype datatype, MPI_Aint *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 356, 0);
}
ALIAS(MPI_File_get_type_extent)
int PMPI_File_get_type_extent_c(MPI_File fh, MPI_Datatype datatype, MPI_Count *extent) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)datatype;
	call.arguments[2] = (intptr_t)extent;
	return gorun_call(&call, 356, 1);
}
ALIAS(MPI_File_get_type_extent_c)
int PMPI_File_get_byte_offset(MPI_File fh, MPI_Offset offset, MPI_Offset *disp) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)disp;
	return gorun_call(&call, 357, 0);
}
ALIAS(MPI_File_get_byte_offset)
int PMPI_File_set_atomicity(MPI_File fh, int flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)flag;
	return gorun_call(&call, 358, 0);
}
ALIAS(MPI_File_set_atomicity)
int PMPI_File_get_atomicity(MPI_File fh, int *flag) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)flag;
	return gorun_call(&call, 359, 0);
}
ALIAS(MPI_File_get_atomicity)
int PMPI_File_sync(MPI_File fh) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	return gorun_call(&call, 360, 0);
}
ALIAS(MPI_File_sync)
int PMPI_File_seek(MPI_File fh, MPI_Offset offset, int whence) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)whence;
	return gorun_call(&call, 361, 0);
}
ALIAS(MPI_File_seek)
int PMPI_File_get_position(MPI_File fh, MPI_Offset *offset) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	return gorun_call(&call, 362, 0);
}
ALIAS(MPI_File_get_position)
int PMPI_File_seek_shared(MPI_File fh, MPI_Offset offset, int whence) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)whence;
	return gorun_call(&call, 363, 0);
}
ALIAS(MPI_File_seek_shared)
int PMPI_File_get_position_shared(MPI_File fh, MPI_Offset *offset) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	return gorun_call(&call, 364, 0);
}
ALIAS(MPI_File_get_position_shared)
int PMPI_File_read_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 365, 0);
}
ALIAS(MPI_File_read_at)
int PMPI_File_read_at_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 365, 1);
}
ALIAS(MPI_File_read_at_c)
int PMPI_File_write_at(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 366, 0);
}
ALIAS(MPI_File_write_at)
int PMPI_File_write_at_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 366, 1);
}
ALIAS(MPI_File_write_at_c)
int PMPI_File_read_at_all(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 367, 0);
}
ALIAS(MPI_File_read_at_all)
int PMPI_File_read_at_all_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 367, 1);
}
ALIAS(MPI_File_read_at_all_c)
int PMPI_File_write_at_all(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 368, 0);
}
ALIAS(MPI_File_write_at_all)
int PMPI_File_write_at_all_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)status;
	return gorun_call(&call, 368, 1);
}
ALIAS(MPI_File_write_at_all_c)
int PMPI_File_read(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 369, 0);
}
ALIAS(MPI_File_read)
int PMPI_File_read_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 369, 1);
}
ALIAS(MPI_File_read_c)
int PMPI_File_write(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 370, 0);
}
ALIAS(MPI_File_write)
int PMPI_File_write_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 370, 1);
}
ALIAS(MPI_File_write_c)
int PMPI_File_read_all(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 371, 0);
}
ALIAS(MPI_File_read_all)
int PMPI_File_read_all_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 371, 1);
}
ALIAS(MPI_File_read_all_c)
int PMPI_File_write_all(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 372, 0);
}
ALIAS(MPI_File_write_all)
int PMPI_File_write_all_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 372, 1);
}
ALIAS(MPI_File_write_all_c)
int PMPI_File_read_shared(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 373, 0);
}
ALIAS(MPI_File_read_shared)
int PMPI_File_read_shared_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 373, 1);
}
ALIAS(MPI_File_read_shared_c)
int PMPI_File_write_shared(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 374, 0);
}
ALIAS(MPI_File_write_shared)
int PMPI_File_write_shared_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 374, 1);
}
ALIAS(MPI_File_write_shared_c)
int PMPI_File_read_ordered(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 375, 0);
}
ALIAS(MPI_File_read_ordered)
int PMPI_File_read_ordered_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 375, 1);
}
ALIAS(MPI_File_read_ordered_c)
int PMPI_File_write_ordered(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 376, 0);
}
ALIAS(MPI_File_write_ordered)
int PMPI_File_write_ordered_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)status;
	return gorun_call(&call, 376, 1);
}
ALIAS(MPI_File_write_ordered_c)
int PMPI_File_iread_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 377, 0);
}
ALIAS(MPI_File_iread_at)
int PMPI_File_iread_at_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 377, 1);
}
ALIAS(MPI_File_iread_at_c)
int PMPI_File_iwrite_at(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 378, 0);
}
ALIAS(MPI_File_iwrite_at)
int PMPI_File_iwrite_at_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 378, 1);
}
ALIAS(MPI_File_iwrite_at_c)
int PMPI_File_iread_at_all(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 379, 0);
}
ALIAS(MPI_File_iread_at_all)
int PMPI_File_iread_at_all_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 379, 1);
}
ALIAS(MPI_File_iread_at_all_c)
int PMPI_File_iwrite_at_all(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 380, 0);
}
ALIAS(MPI_File_iwrite_at_all)
int PMPI_File_iwrite_at_all_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	call.arguments[5] = (intptr_t)request;
	return gorun_call(&call, 380, 1);
}
ALIAS(MPI_File_iwrite_at_all_c)
int PMPI_File_iread(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 381, 0);
}
ALIAS(MPI_File_iread)
int PMPI_File_iread_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 381, 1);
}
ALIAS(MPI_File_iread_c)
int PMPI_File_iwrite(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 382, 0);
}
ALIAS(MPI_File_iwrite)
int PMPI_File_iwrite_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 382, 1);
}
ALIAS(MPI_File_iwrite_c)
int PMPI_File_iread_all(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 383, 0);
}
ALIAS(MPI_File_iread_all)
int PMPI_File_iread_all_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 383, 1);
}
ALIAS(MPI_File_iread_all_c)
int PMPI_File_iwrite_all(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 384, 0);
}
ALIAS(MPI_File_iwrite_all)
int PMPI_File_iwrite_all_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 384, 1);
}
ALIAS(MPI_File_iwrite_all_c)
int PMPI_File_iread_shared(MPI_File fh, void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 385, 0);
}
ALIAS(MPI_File_iread_shared)
int PMPI_File_iread_shared_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 385, 1);
}
ALIAS(MPI_File_iread_shared_c)
int PMPI_File_iwrite_shared(MPI_File fh, const void *buf, int count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 386, 0);
}
ALIAS(MPI_File_iwrite_shared)
int PMPI_File_iwrite_shared_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	call.arguments[4] = (intptr_t)request;
	return gorun_call(&call, 386, 1);
}
ALIAS(MPI_File_iwrite_shared_c)
int PMPI_File_read_at_all_begin(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	return gorun_call(&call, 387, 0);
}
ALIAS(MPI_File_read_at_all_begin)
int PMPI_File_read_at_all_begin_c(MPI_File fh, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	return gorun_call(&call, 387, 1);
}
ALIAS(MPI_File_read_at_all_begin_c)
int PMPI_File_write_at_all_begin(MPI_File fh, MPI_Offset offset, const void *buf, int count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	return gorun_call(&call, 388, 0);
}
ALIAS(MPI_File_write_at_all_begin)
int PMPI_File_write_at_all_begin_c(MPI_File fh, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)offset;
	call.arguments[2] = (intptr_t)buf;
	call.arguments[3] = (intptr_t)count;
	call.arguments[4] = (intptr_t)type;
	return gorun_call(&call, 388, 1);
}
ALIAS(MPI_File_write_at_all_begin_c)
int PMPI_File_read_all_begin(MPI_File fh, void *buf, int count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 389, 0);
}
ALIAS(MPI_File_read_all_begin)
int PMPI_File_read_all_begin_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 389, 1);
}
ALIAS(MPI_File_read_all_begin_c)
int PMPI_File_write_all_begin(MPI_File fh, const void *buf, int count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 390, 0);
}
ALIAS(MPI_File_write_all_begin)
int PMPI_File_write_all_begin_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 390, 1);
}
ALIAS(MPI_File_write_all_begin_c)
int PMPI_File_read_ordered_begin(MPI_File fh, void *buf, int count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 391, 0);
}
ALIAS(MPI_File_read_ordered_begin)
int PMPI_File_read_ordered_begin_c(MPI_File fh, void *buf, MPI_Count count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 391, 1);
}
ALIAS(MPI_File_read_ordered_begin_c)
int PMPI_File_write_ordered_begin(MPI_File fh, const void *buf, int count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 392, 0);
}
ALIAS(MPI_File_write_ordered_begin)
int PMPI_File_write_ordered_begin_c(MPI_File fh, const void *buf, MPI_Count count, MPI_Datatype type) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)count;
	call.arguments[3] = (intptr_t)type;
	return gorun_call(&call, 392, 1);
}
ALIAS(MPI_File_write_ordered_begin_c)
int PMPI_File_read_at_all_end(MPI_File fh, void *buf, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 393, 0);
}
ALIAS(MPI_File_read_at_all_end)
int PMPI_File_write_at_all_end(MPI_File fh, const void *buf, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 394, 0);
}
ALIAS(MPI_File_write_at_all_end)
int PMPI_File_read_all_end(MPI_File fh, void *buf, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 395, 0);
}
ALIAS(MPI_File_read_all_end)
int PMPI_File_write_all_end(MPI_File fh, const void *buf, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 396, 0);
}
ALIAS(MPI_File_write_all_end)
int PMPI_File_read_ordered_end(MPI_File fh, void *buf, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 397, 0);
}
ALIAS(MPI_File_read_ordered_end)
int PMPI_File_write_ordered_end(MPI_File fh, const void *buf, MPI_Status *status) {
	struct gorun_call call;
	call.arguments[0] = (intptr_t)fh;
	call.arguments[1] = (intptr_t)buf;
	call.arguments[2] = (intptr_t)status;
	return gorun_call(&call, 398, 0);
}
ALIAS(MPI_File_write_ordered_end)
MPI_Fint PMPI_Comm_c2f(MPI_Comm handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Comm_c2f)
MPI_Comm PMPI_Comm_f2c(MPI_Fint handle) { return (MPI_Comm)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Comm_f2c)
MPI_Fint PMPI_Type_c2f(MPI_Datatype handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Type_c2f)
MPI_Datatype PMPI_Type_f2c(MPI_Fint handle) { return (MPI_Datatype)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Type_f2c)
MPI_Fint PMPI_Group_c2f(MPI_Group handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Group_c2f)
MPI_Group PMPI_Group_f2c(MPI_Fint handle) { return (MPI_Group)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Group_f2c)
MPI_Fint PMPI_Info_c2f(MPI_Info handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Info_c2f)
MPI_Info PMPI_Info_f2c(MPI_Fint handle) { return (MPI_Info)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Info_f2c)
MPI_Fint PMPI_Request_c2f(MPI_Request handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Request_c2f)
MPI_Request PMPI_Request_f2c(MPI_Fint handle) { return (MPI_Request)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Request_f2c)
MPI_Fint PMPI_Op_c2f(MPI_Op handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Op_c2f)
MPI_Op PMPI_Op_f2c(MPI_Fint handle) { return (MPI_Op)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Op_f2c)
MPI_Fint PMPI_Errhandler_c2f(MPI_Errhandler handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Errhandler_c2f)
MPI_Errhandler PMPI_Errhandler_f2c(MPI_Fint handle) { return (MPI_Errhandler)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Errhandler_f2c)
MPI_Fint PMPI_Win_c2f(MPI_Win handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Win_c2f)
MPI_Win PMPI_Win_f2c(MPI_Fint handle) { return (MPI_Win)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Win_f2c)
MPI_Fint PMPI_File_c2f(MPI_File handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_File_c2f)
MPI_File PMPI_File_f2c(MPI_Fint handle) { return (MPI_File)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_File_f2c)
MPI_Fint PMPI_Message_c2f(MPI_Message handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Message_c2f)
MPI_Message PMPI_Message_f2c(MPI_Fint handle) { return (MPI_Message)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Message_f2c)
MPI_Fint PMPI_Session_c2f(MPI_Session handle) { return (MPI_Fint)(intptr_t)handle; }
ALIAS(MPI_Session_c2f)
MPI_Session PMPI_Session_f2c(MPI_Fint handle) { return (MPI_Session)(uintptr_t)(uint32_t)handle; }
ALIAS(MPI_Session_f2c)
int PMPI_Comm_spawn(const char * p0, char ** p1, int p2, MPI_Info p3, int p4, MPI_Comm p5, MPI_Comm * p6, int * p7) { return gorun_unsupported("MPI_Comm_spawn", p5); }
ALIAS(MPI_Comm_spawn)
int PMPI_Comm_spawn_multiple(int p0, char ** p1, char *** p2, const int * p3, const MPI_Info * p4, int p5, MPI_Comm p6, MPI_Comm * p7, int * p8) { return gorun_unsupported("MPI_Comm_spawn_multiple", p6); }
ALIAS(MPI_Comm_spawn_multiple)
int PMPI_Comm_accept(const char * p0, MPI_Info p1, int p2, MPI_Comm p3, MPI_Comm * p4) { return gorun_unsupported("MPI_Comm_accept", p3); }
ALIAS(MPI_Comm_accept)
int PMPI_Comm_connect(const char * p0, MPI_Info p1, int p2, MPI_Comm p3, MPI_Comm * p4) { return gorun_unsupported("MPI_Comm_connect", p3); }
ALIAS(MPI_Comm_connect)
int PMPI_Comm_join(int p0, MPI_Comm * p1) { return gorun_unsupported("MPI_Comm_join", MPI_COMM_NULL); }
ALIAS(MPI_Comm_join)
int PMPI_Open_port(MPI_Info p0, char * p1) { return gorun_unsupported("MPI_Open_port", MPI_COMM_NULL); }
ALIAS(MPI_Open_port)
int PMPI_Close_port(const char * p0) { return gorun_unsupported("MPI_Close_port", MPI_COMM_NULL); }
ALIAS(MPI_Close_port)
int PMPI_Publish_name(const char * p0, MPI_Info p1, const char * p2) { return gorun_unsupported("MPI_Publish_name", MPI_COMM_NULL); }
ALIAS(MPI_Publish_name)
int PMPI_Unpublish_name(const char * p0, MPI_Info p1, const char * p2) { return gorun_unsupported("MPI_Unpublish_name", MPI_COMM_NULL); }
ALIAS(MPI_Unpublish_name)
int PMPI_Lookup_name(const char * p0, MPI_Info p1, char * p2) { return gorun_unsupported("MPI_Lookup_name", MPI_COMM_NULL); }
ALIAS(MPI_Lookup_name)
int PMPI_Register_datarep(const char * p0, MPI_Datarep_conversion_function * p1, MPI_Datarep_conversion_function * p2, MPI_Datarep_extent_function * p3, void * p4) { return gorun_unsupported("MPI_Register_datarep", MPI_COMM_NULL); }
ALIAS(MPI_Register_datarep)
int PMPI_Register_datarep_c(const char * p0, MPI_Datarep_conversion_function_c * p1, MPI_Datarep_conversion_function_c * p2, MPI_Datarep_extent_function * p3, void * p4) { return gorun_unsupported("MPI_Register_datarep_c", MPI_COMM_NULL); }
ALIAS(MPI_Register_datarep_c)
int PMPI_Session_init(MPI_Info p0, MPI_Errhandler p1, MPI_Session * p2) { return gorun_unsupported("MPI_Session_init", MPI_COMM_NULL); }
ALIAS(MPI_Session_init)
int PMPI_Session_finalize(MPI_Session * p0) { return gorun_unsupported("MPI_Session_finalize", MPI_COMM_NULL); }
ALIAS(MPI_Session_finalize)
int PMPI_Session_get_info(MPI_Session p0, MPI_Info * p1) { return gorun_unsupported("MPI_Session_get_info", MPI_COMM_NULL); }
ALIAS(MPI_Session_get_info)
int PMPI_Session_get_num_psets(MPI_Session p0, MPI_Info p1, int * p2) { return gorun_unsupported("MPI_Session_get_num_psets", MPI_COMM_NULL); }
ALIAS(MPI_Session_get_num_psets)
int PMPI_Session_get_nth_pset(MPI_Session p0, MPI_Info p1, int p2, int * p3, char * p4) { return gorun_unsupported("MPI_Session_get_nth_pset", MPI_COMM_NULL); }
ALIAS(MPI_Session_get_nth_pset)
int PMPI_Session_get_pset_info(MPI_Session p0, const char * p1, MPI_Info * p2) { return gorun_unsupported("MPI_Session_get_pset_info", MPI_COMM_NULL); }
ALIAS(MPI_Session_get_pset_info)
int PMPI_Session_create_errhandler(MPI_Session_errhandler_function * p0, MPI_Errhandler * p1) { return gorun_unsupported("MPI_Session_create_errhandler", MPI_COMM_NULL); }
ALIAS(MPI_Session_create_errhandler)
int PMPI_Session_set_errhandler(MPI_Session p0, MPI_Errhandler p1) { return gorun_unsupported("MPI_Session_set_errhandler", MPI_COMM_NULL); }
ALIAS(MPI_Session_set_errhandler)
int PMPI_Session_get_errhandler(MPI_Session p0, MPI_Errhandler * p1) { return gorun_unsupported("MPI_Session_get_errhandler", MPI_COMM_NULL); }
ALIAS(MPI_Session_get_errhandler)
int PMPI_Session_call_errhandler(MPI_Session p0, int p1) { return gorun_unsupported("MPI_Session_call_errhandler", MPI_COMM_NULL); }
ALIAS(MPI_Session_call_errhandler)
int PMPI_Session_attach_buffer(MPI_Session p0, void * p1, int p2) { return gorun_unsupported("MPI_Session_attach_buffer", MPI_COMM_NULL); }
ALIAS(MPI_Session_attach_buffer)
int PMPI_Session_attach_buffer_c(MPI_Session p0, void * p1, MPI_Count p2) { return gorun_unsupported("MPI_Session_attach_buffer_c", MPI_COMM_NULL); }
ALIAS(MPI_Session_attach_buffer_c)
int PMPI_Session_detach_buffer(MPI_Session p0, void * p1, int * p2) { return gorun_unsupported("MPI_Session_detach_buffer", MPI_COMM_NULL); }
ALIAS(MPI_Session_detach_buffer)
int PMPI_Session_detach_buffer_c(MPI_Session p0, void * p1, MPI_Count * p2) { return gorun_unsupported("MPI_Session_detach_buffer_c", MPI_COMM_NULL); }
ALIAS(MPI_Session_detach_buffer_c)
int PMPI_Session_flush_buffer(MPI_Session p0) { return gorun_unsupported("MPI_Session_flush_buffer", MPI_COMM_NULL); }
ALIAS(MPI_Session_flush_buffer)
int PMPI_Session_iflush_buffer(MPI_Session p0, MPI_Request * p1) { return gorun_unsupported("MPI_Session_iflush_buffer", MPI_COMM_NULL); }
ALIAS(MPI_Session_iflush_buffer)
int PMPI_Group_from_session_pset(MPI_Session p0, const char * p1, MPI_Group * p2) { return gorun_unsupported("MPI_Group_from_session_pset", MPI_COMM_NULL); }
ALIAS(MPI_Group_from_session_pset)
int PMPI_Comm_create_from_group(MPI_Group p0, const char * p1, MPI_Info p2, MPI_Errhandler p3, MPI_Comm * p4) { return gorun_unsupported("MPI_Comm_create_from_group", MPI_COMM_NULL); }
ALIAS(MPI_Comm_create_from_group)
int PMPI_Intercomm_create_from_groups(MPI_Group p0, int p1, MPI_Group p2, int p3, const char * p4, MPI_Info p5, MPI_Errhandler p6, MPI_Comm * p7) { return gorun_unsupported("MPI_Intercomm_create_from_groups", MPI_COMM_NULL); }
ALIAS(MPI_Intercomm_create_from_groups)
int PMPI_T_init_thread(int p0, int * p1) { return gorun_unsupported("MPI_T_init_thread", MPI_COMM_NULL); }
ALIAS(MPI_T_init_thread)
int PMPI_T_finalize(void) { return gorun_unsupported("MPI_T_finalize", MPI_COMM_NULL); }
ALIAS(MPI_T_finalize)
int PMPI_T_category_changed(int * p0) { return gorun_unsupported("MPI_T_category_changed", MPI_COMM_NULL); }
ALIAS(MPI_T_category_changed)
int PMPI_T_category_get_num(int * p0) { return gorun_unsupported("MPI_T_category_get_num", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_num)
int PMPI_T_category_get_index(const char * p0, int * p1) { return gorun_unsupported("MPI_T_category_get_index", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_index)
int PMPI_T_category_get_info(int p0, char * p1, int * p2, char * p3, int * p4, int * p5, int * p6, int * p7) { return gorun_unsupported("MPI_T_category_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_info)
int PMPI_T_category_get_num_events(int p0, int * p1) { return gorun_unsupported("MPI_T_category_get_num_events", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_num_events)
int PMPI_T_category_get_categories(int p0, int p1, int * p2) { return gorun_unsupported("MPI_T_category_get_categories", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_categories)
int PMPI_T_category_get_cvars(int p0, int p1, int * p2) { return gorun_unsupported("MPI_T_category_get_cvars", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_cvars)
int PMPI_T_category_get_pvars(int p0, int p1, int * p2) { return gorun_unsupported("MPI_T_category_get_pvars", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_pvars)
int PMPI_T_category_get_events(int p0, int p1, int * p2) { return gorun_unsupported("MPI_T_category_get_events", MPI_COMM_NULL); }
ALIAS(MPI_T_category_get_events)
int PMPI_T_enum_get_info(MPI_T_enum p0, int * p1, char * p2, int * p3) { return gorun_unsupported("MPI_T_enum_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_enum_get_info)
int PMPI_T_enum_get_item(MPI_T_enum p0, int p1, int * p2, char * p3, int * p4) { return gorun_unsupported("MPI_T_enum_get_item", MPI_COMM_NULL); }
ALIAS(MPI_T_enum_get_item)
int PMPI_T_cvar_get_num(int * p0) { return gorun_unsupported("MPI_T_cvar_get_num", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_get_num)
int PMPI_T_cvar_get_index(const char * p0, int * p1) { return gorun_unsupported("MPI_T_cvar_get_index", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_get_index)
int PMPI_T_cvar_get_info(int p0, char * p1, int * p2, int * p3, MPI_Datatype * p4, MPI_T_enum * p5, char * p6, int * p7, int * p8, int * p9) { return gorun_unsupported("MPI_T_cvar_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_get_info)
int PMPI_T_cvar_handle_alloc(int p0, void * p1, MPI_T_cvar_handle * p2, int * p3) { return gorun_unsupported("MPI_T_cvar_handle_alloc", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_handle_alloc)
int PMPI_T_cvar_handle_free(MPI_T_cvar_handle * p0) { return gorun_unsupported("MPI_T_cvar_handle_free", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_handle_free)
int PMPI_T_cvar_read(MPI_T_cvar_handle p0, void * p1) { return gorun_unsupported("MPI_T_cvar_read", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_read)
int PMPI_T_cvar_write(MPI_T_cvar_handle p0, const void * p1) { return gorun_unsupported("MPI_T_cvar_write", MPI_COMM_NULL); }
ALIAS(MPI_T_cvar_write)
int PMPI_T_pvar_get_num(int * p0) { return gorun_unsupported("MPI_T_pvar_get_num", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_get_num)
int PMPI_T_pvar_get_index(const char * p0, int p1, int * p2) { return gorun_unsupported("MPI_T_pvar_get_index", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_get_index)
int PMPI_T_pvar_get_info(int p0, char * p1, int * p2, int * p3, int * p4, MPI_Datatype * p5, MPI_T_enum * p6, char * p7, int * p8, int * p9, int * p10, int * p11, int * p12) { return gorun_unsupported("MPI_T_pvar_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_get_info)
int PMPI_T_pvar_session_create(MPI_T_pvar_session * p0) { return gorun_unsupported("MPI_T_pvar_session_create", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_session_create)
int PMPI_T_pvar_session_free(MPI_T_pvar_session * p0) { return gorun_unsupported("MPI_T_pvar_session_free", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_session_free)
int PMPI_T_pvar_handle_alloc(MPI_T_pvar_session p0, int p1, void * p2, MPI_T_pvar_handle * p3, int * p4) { return gorun_unsupported("MPI_T_pvar_handle_alloc", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_handle_alloc)
int PMPI_T_pvar_handle_free(MPI_T_pvar_session p0, MPI_T_pvar_handle * p1) { return gorun_unsupported("MPI_T_pvar_handle_free", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_handle_free)
int PMPI_T_pvar_start(MPI_T_pvar_session p0, MPI_T_pvar_handle p1) { return gorun_unsupported("MPI_T_pvar_start", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_start)
int PMPI_T_pvar_stop(MPI_T_pvar_session p0, MPI_T_pvar_handle p1) { return gorun_unsupported("MPI_T_pvar_stop", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_stop)
int PMPI_T_pvar_reset(MPI_T_pvar_session p0, MPI_T_pvar_handle p1) { return gorun_unsupported("MPI_T_pvar_reset", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_reset)
int PMPI_T_pvar_read(MPI_T_pvar_session p0, MPI_T_pvar_handle p1, void * p2) { return gorun_unsupported("MPI_T_pvar_read", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_read)
int PMPI_T_pvar_readreset(MPI_T_pvar_session p0, MPI_T_pvar_handle p1, void * p2) { return gorun_unsupported("MPI_T_pvar_readreset", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_readreset)
int PMPI_T_pvar_write(MPI_T_pvar_session p0, MPI_T_pvar_handle p1, const void * p2) { return gorun_unsupported("MPI_T_pvar_write", MPI_COMM_NULL); }
ALIAS(MPI_T_pvar_write)
int PMPI_T_source_get_num(int * p0) { return gorun_unsupported("MPI_T_source_get_num", MPI_COMM_NULL); }
ALIAS(MPI_T_source_get_num)
int PMPI_T_source_get_info(int p0, char * p1, int * p2, char * p3, int * p4, MPI_T_source_order * p5, MPI_Count * p6, MPI_Count * p7, MPI_Info * p8) { return gorun_unsupported("MPI_T_source_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_source_get_info)
int PMPI_T_source_get_timestamp(int p0, MPI_Count * p1) { return gorun_unsupported("MPI_T_source_get_timestamp", MPI_COMM_NULL); }
ALIAS(MPI_T_source_get_timestamp)
int PMPI_T_event_get_num(int * p0) { return gorun_unsupported("MPI_T_event_get_num", MPI_COMM_NULL); }
ALIAS(MPI_T_event_get_num)
int PMPI_T_event_get_index(const char * p0, int * p1) { return gorun_unsupported("MPI_T_event_get_index", MPI_COMM_NULL); }
ALIAS(MPI_T_event_get_index)
int PMPI_T_event_get_info(int p0, char * p1, int * p2, int * p3, MPI_Datatype * p4, MPI_Aint * p5, int * p6, MPI_T_enum * p7, MPI_Info * p8, char * p9, int * p10, int * p11) { return gorun_unsupported("MPI_T_event_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_event_get_info)
int PMPI_T_event_handle_alloc(int p0, void * p1, MPI_Info p2, MPI_T_event_registration * p3) { return gorun_unsupported("MPI_T_event_handle_alloc", MPI_COMM_NULL); }
ALIAS(MPI_T_event_handle_alloc)
int PMPI_T_event_handle_free(MPI_T_event_registration p0, void * p1, MPI_T_event_free_cb_function * p2) { return gorun_unsupported("MPI_T_event_handle_free", MPI_COMM_NULL); }
ALIAS(MPI_T_event_handle_free)
int PMPI_T_event_handle_get_info(MPI_T_event_registration p0, MPI_Info * p1) { return gorun_unsupported("MPI_T_event_handle_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_event_handle_get_info)
int PMPI_T_event_handle_set_info(MPI_T_event_registration p0, MPI_Info p1) { return gorun_unsupported("MPI_T_event_handle_set_info", MPI_COMM_NULL); }
ALIAS(MPI_T_event_handle_set_info)
int PMPI_T_event_register_callback(MPI_T_event_registration p0, MPI_T_cb_safety p1, MPI_Info p2, void * p3, MPI_T_event_cb_function * p4) { return gorun_unsupported("MPI_T_event_register_callback", MPI_COMM_NULL); }
ALIAS(MPI_T_event_register_callback)
int PMPI_T_event_callback_get_info(MPI_T_event_registration p0, MPI_T_cb_safety p1, MPI_Info * p2) { return gorun_unsupported("MPI_T_event_callback_get_info", MPI_COMM_NULL); }
ALIAS(MPI_T_event_callback_get_info)
int PMPI_T_event_callback_set_info(MPI_T_event_registration p0, MPI_T_cb_safety p1, MPI_Info p2) { return gorun_unsupported("MPI_T_event_callback_set_info", MPI_COMM_NULL); }
ALIAS(MPI_T_event_callback_set_info)
int PMPI_T_event_set_dropped_handler(MPI_T_event_registration p0, MPI_T_event_dropped_cb_function * p1) { return gorun_unsupported("MPI_T_event_set_dropped_handler", MPI_COMM_NULL); }
ALIAS(MPI_T_event_set_dropped_handler)
int PMPI_T_event_read(MPI_T_event_instance p0, int p1, void * p2) { return gorun_unsupported("MPI_T_event_read", MPI_COMM_NULL); }
ALIAS(MPI_T_event_read)
int PMPI_T_event_copy(MPI_T_event_instance p0, void * p1) { return gorun_unsupported("MPI_T_event_copy", MPI_COMM_NULL); }
ALIAS(MPI_T_event_copy)
int PMPI_T_event_get_timestamp(MPI_T_event_instance p0, MPI_Count * p1) { return gorun_unsupported("MPI_T_event_get_timestamp", MPI_COMM_NULL); }
ALIAS(MPI_T_event_get_timestamp)
int PMPI_T_event_get_source(MPI_T_event_instance p0, int * p1) { return gorun_unsupported("MPI_T_event_get_source", MPI_COMM_NULL); }
ALIAS(MPI_T_event_get_source)
int PMPIX_Allreduce_enqueue(void) { return gorun_unsupported("MPIX_Allreduce_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Allreduce_enqueue)
int PMPIX_Allreduce_enqueue_c(void) { return gorun_unsupported("MPIX_Allreduce_enqueue_c", MPI_COMM_NULL); }
ALIAS(MPIX_Allreduce_enqueue_c)
int PMPIX_Send_enqueue(void) { return gorun_unsupported("MPIX_Send_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Send_enqueue)
int PMPIX_Send_enqueue_c(void) { return gorun_unsupported("MPIX_Send_enqueue_c", MPI_COMM_NULL); }
ALIAS(MPIX_Send_enqueue_c)
int PMPIX_Recv_enqueue(void) { return gorun_unsupported("MPIX_Recv_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Recv_enqueue)
int PMPIX_Recv_enqueue_c(void) { return gorun_unsupported("MPIX_Recv_enqueue_c", MPI_COMM_NULL); }
ALIAS(MPIX_Recv_enqueue_c)
int PMPIX_Isend_enqueue(void) { return gorun_unsupported("MPIX_Isend_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Isend_enqueue)
int PMPIX_Isend_enqueue_c(void) { return gorun_unsupported("MPIX_Isend_enqueue_c", MPI_COMM_NULL); }
ALIAS(MPIX_Isend_enqueue_c)
int PMPIX_Irecv_enqueue(void) { return gorun_unsupported("MPIX_Irecv_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Irecv_enqueue)
int PMPIX_Irecv_enqueue_c(void) { return gorun_unsupported("MPIX_Irecv_enqueue_c", MPI_COMM_NULL); }
ALIAS(MPIX_Irecv_enqueue_c)
int PMPIX_Wait_enqueue(void) { return gorun_unsupported("MPIX_Wait_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Wait_enqueue)
int PMPIX_Waitall_enqueue(void) { return gorun_unsupported("MPIX_Waitall_enqueue", MPI_COMM_NULL); }
ALIAS(MPIX_Waitall_enqueue)
int PMPIX_Request_is_complete(void) { return gorun_unsupported("MPIX_Request_is_complete", MPI_COMM_NULL); }
ALIAS(MPIX_Request_is_complete)
int PMPIX_Comm_agree(void) { return gorun_unsupported("MPIX_Comm_agree", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_agree)
int PMPIX_Comm_revoke(void) { return gorun_unsupported("MPIX_Comm_revoke", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_revoke)
int PMPIX_Comm_shrink(void) { return gorun_unsupported("MPIX_Comm_shrink", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_shrink)
int PMPIX_Comm_get_failed(void) { return gorun_unsupported("MPIX_Comm_get_failed", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_get_failed)
int PMPIX_Comm_failure_ack(void) { return gorun_unsupported("MPIX_Comm_failure_ack", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_failure_ack)
int PMPIX_Comm_failure_get_acked(void) { return gorun_unsupported("MPIX_Comm_failure_get_acked", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_failure_get_acked)
int PMPIX_Comm_get_stream(void) { return gorun_unsupported("MPIX_Comm_get_stream", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_get_stream)
int PMPIX_Comm_test_threadcomm(void) { return gorun_unsupported("MPIX_Comm_test_threadcomm", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_test_threadcomm)
int PMPIX_Comm_create_errhandler_x(void) { return gorun_unsupported("MPIX_Comm_create_errhandler_x", MPI_COMM_NULL); }
ALIAS(MPIX_Comm_create_errhandler_x)
int PMPIX_File_create_errhandler_x(void) { return gorun_unsupported("MPIX_File_create_errhandler_x", MPI_COMM_NULL); }
ALIAS(MPIX_File_create_errhandler_x)
int PMPIX_Win_create_errhandler_x(void) { return gorun_unsupported("MPIX_Win_create_errhandler_x", MPI_COMM_NULL); }
ALIAS(MPIX_Win_create_errhandler_x)
int PMPIX_Session_create_errhandler_x(void) { return gorun_unsupported("MPIX_Session_create_errhandler_x", MPI_COMM_NULL); }
ALIAS(MPIX_Session_create_errhandler_x)
int PMPIX_Op_create_x(void) { return gorun_unsupported("MPIX_Op_create_x", MPI_COMM_NULL); }
ALIAS(MPIX_Op_create_x)
int PMPIX_Info_set_hex(void) { return gorun_unsupported("MPIX_Info_set_hex", MPI_COMM_NULL); }
ALIAS(MPIX_Info_set_hex)
int PMPIX_Start_progress_thread(void) { return gorun_unsupported("MPIX_Start_progress_thread", MPI_COMM_NULL); }
ALIAS(MPIX_Start_progress_thread)
int PMPIX_Stop_progress_thread(void) { return gorun_unsupported("MPIX_Stop_progress_thread", MPI_COMM_NULL); }
ALIAS(MPIX_Stop_progress_thread)
int PMPIX_Stream_create(void) { return gorun_unsupported("MPIX_Stream_create", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_create)
int PMPIX_Stream_free(void) { return gorun_unsupported("MPIX_Stream_free", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_free)
int PMPIX_Stream_comm_create(void) { return gorun_unsupported("MPIX_Stream_comm_create", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_comm_create)
int PMPIX_Stream_comm_create_multiplex(void) { return gorun_unsupported("MPIX_Stream_comm_create_multiplex", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_comm_create_multiplex)
int PMPIX_Stream_progress(void) { return gorun_unsupported("MPIX_Stream_progress", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_progress)
int PMPIX_Stream_send(void) { return gorun_unsupported("MPIX_Stream_send", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_send)
int PMPIX_Stream_send_c(void) { return gorun_unsupported("MPIX_Stream_send_c", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_send_c)
int PMPIX_Stream_recv(void) { return gorun_unsupported("MPIX_Stream_recv", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_recv)
int PMPIX_Stream_recv_c(void) { return gorun_unsupported("MPIX_Stream_recv_c", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_recv_c)
int PMPIX_Stream_isend(void) { return gorun_unsupported("MPIX_Stream_isend", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_isend)
int PMPIX_Stream_isend_c(void) { return gorun_unsupported("MPIX_Stream_isend_c", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_isend_c)
int PMPIX_Stream_irecv(void) { return gorun_unsupported("MPIX_Stream_irecv", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_irecv)
int PMPIX_Stream_irecv_c(void) { return gorun_unsupported("MPIX_Stream_irecv_c", MPI_COMM_NULL); }
ALIAS(MPIX_Stream_irecv_c)
int PMPIX_Threadcomm_init(void) { return gorun_unsupported("MPIX_Threadcomm_init", MPI_COMM_NULL); }
ALIAS(MPIX_Threadcomm_init)
int PMPIX_Threadcomm_start(void) { return gorun_unsupported("MPIX_Threadcomm_start", MPI_COMM_NULL); }
ALIAS(MPIX_Threadcomm_start)
int PMPIX_Threadcomm_finish(void) { return gorun_unsupported("MPIX_Threadcomm_finish", MPI_COMM_NULL); }
ALIAS(MPIX_Threadcomm_finish)
int PMPIX_Threadcomm_free(void) { return gorun_unsupported("MPIX_Threadcomm_free", MPI_COMM_NULL); }
ALIAS(MPIX_Threadcomm_free)
int PMPIX_Grequest_start(void) { return gorun_unsupported("MPIX_Grequest_start", MPI_COMM_NULL); }
ALIAS(MPIX_Grequest_start)
int PMPIX_Grequest_class_create(void) { return gorun_unsupported("MPIX_Grequest_class_create", MPI_COMM_NULL); }
ALIAS(MPIX_Grequest_class_create)
int PMPIX_Grequest_class_allocate(void) { return gorun_unsupported("MPIX_Grequest_class_allocate", MPI_COMM_NULL); }
ALIAS(MPIX_Grequest_class_allocate)
int PMPIX_Type_iov(void) { return gorun_unsupported("MPIX_Type_iov", MPI_COMM_NULL); }
ALIAS(MPIX_Type_iov)
int PMPIX_Type_iov_len(void) { return gorun_unsupported("MPIX_Type_iov_len", MPI_COMM_NULL); }
ALIAS(MPIX_Type_iov_len)
int PMPIX_Async_start(void) { return gorun_unsupported("MPIX_Async_start", MPI_COMM_NULL); }
ALIAS(MPIX_Async_start)
int PMPIX_Async_spawn(void) { return gorun_unsupported("MPIX_Async_spawn", MPI_COMM_NULL); }
ALIAS(MPIX_Async_spawn)
int PMPIX_Async_get_state(void) { return gorun_unsupported("MPIX_Async_get_state", MPI_COMM_NULL); }
ALIAS(MPIX_Async_get_state)
int PMPII_Comm_get_attr(void) { return gorun_unsupported("MPII_Comm_get_attr", MPI_COMM_NULL); }
ALIAS(MPII_Comm_get_attr)
int PMPII_Comm_set_attr(void) { return gorun_unsupported("MPII_Comm_set_attr", MPI_COMM_NULL); }
ALIAS(MPII_Comm_set_attr)
int PMPII_Type_get_attr(void) { return gorun_unsupported("MPII_Type_get_attr", MPI_COMM_NULL); }
ALIAS(MPII_Type_get_attr)
int PMPII_Type_set_attr(void) { return gorun_unsupported("MPII_Type_set_attr", MPI_COMM_NULL); }
ALIAS(MPII_Type_set_attr)
int PMPII_Win_get_attr(void) { return gorun_unsupported("MPII_Win_get_attr", MPI_COMM_NULL); }
ALIAS(MPII_Win_get_attr)
int PMPII_Win_set_attr(void) { return gorun_unsupported("MPII_Win_set_attr", MPI_COMM_NULL); }
ALIAS(MPII_Win_set_attr)
int PMPII_Keyval_set_proxy(void) { return gorun_unsupported("MPII_Keyval_set_proxy", MPI_COMM_NULL); }
ALIAS(MPII_Keyval_set_proxy)
int PMPII_Grequest_set_lang_f77(void) { return gorun_unsupported("MPII_Grequest_set_lang_f77", MPI_COMM_NULL); }
ALIAS(MPII_Grequest_set_lang_f77)
