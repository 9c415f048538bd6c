/*
 * What cgo cannot call directly: libibverbs' macros and inline functions, and
 * structures with unions. Each of the hot ones is one call for a whole batch.
 * Addresses of Go's memory come as integers; the registrar has pinned it.
 */
#include <errno.h>
#include <infiniband/verbs.h>
#include <stdlib.h>
#include <string.h>

#define RECEIVE_ID (1ULL << 63)

enum { OP_SEND, OP_READ, OP_WRITE, OP_FETCH_ADD, OP_COMPARE_AND_SWAP };

static inline int query_port(struct ibv_context *context, uint8_t port, struct ibv_port_attr *attr)
{
	return ibv_query_port(context, port, attr);
}

static inline int query_gid(struct ibv_context *context, uint32_t port, uint32_t index, struct ibv_gid_entry *entry)
{
	return ibv_query_gid_ex(context, port, index, entry, 0);
}

/* Registrations are many, so the errno comes back in the result and cgo need not allocate it. */
struct registered {
	struct ibv_mr *mr;
	int error;
};

static inline struct registered register_memory(struct ibv_pd *pd, uintptr_t address, size_t length, unsigned access)
{
	struct ibv_mr *mr = ibv_reg_mr(pd, (void *)address, length, access);
	return (struct registered){mr, mr == NULL ? errno : 0};
}

static inline int post_send(struct ibv_qp *qp, uint64_t id, int op, unsigned flags, uint64_t address, uint32_t length,
			    uint32_t lkey, uint64_t remote, uint32_t rkey, uint64_t a, uint64_t b)
{
	static const enum ibv_wr_opcode opcodes[] = {
		IBV_WR_SEND, IBV_WR_RDMA_READ, IBV_WR_RDMA_WRITE, IBV_WR_ATOMIC_FETCH_AND_ADD, IBV_WR_ATOMIC_CMP_AND_SWP,
	};
	struct ibv_sge sge = {.addr = address, .length = length, .lkey = lkey};
	struct ibv_send_wr wr = {.wr_id = id, .sg_list = &sge, .num_sge = 1, .opcode = opcodes[op], .send_flags = flags}, *bad;
	if (op >= OP_FETCH_ADD) {
		wr.wr.atomic.remote_addr = remote;
		wr.wr.atomic.rkey = rkey;
		wr.wr.atomic.compare_add = a;
		wr.wr.atomic.swap = b;
	} else {
		wr.wr.rdma.remote_addr = remote;
		wr.wr.rdma.rkey = rkey;
	}
	return ibv_post_send(qp, &wr, &bad);
}

static inline int post_receives(struct ibv_srq *srq, uint64_t base, uint32_t stride, uint32_t lkey, const int32_t *buffers, int n)
{
	struct ibv_sge sges[n];
	struct ibv_recv_wr wrs[n], *bad;
	for (int i = 0; i < n; i++) {
		sges[i] = (struct ibv_sge){.addr = base + (uint64_t)buffers[i] * stride, .length = stride, .lkey = lkey};
		wrs[i] = (struct ibv_recv_wr){
			.wr_id = RECEIVE_ID | buffers[i], .next = i + 1 < n ? &wrs[i + 1] : NULL, .sg_list = &sges[i], .num_sge = 1,
		};
	}
	return ibv_post_srq_recv(srq, wrs, &bad);
}

/* Asking for an event first and polling second leaves no moment in which a completion goes unseen. */
static inline int poll_cq(struct ibv_cq *cq, int notify, struct ibv_wc *wc, int n)
{
	if (notify && ibv_req_notify_cq(cq, 0) != 0)
		return -1;
	return ibv_poll_cq(cq, n, wc);
}

/* The channel does not block. Every event must be acknowledged, or destroying the queue hangs. */
static inline int take_events(struct ibv_comp_channel *channel)
{
	struct ibv_cq *cq;
	void *context;
	int events = 0;
	for (; ibv_get_cq_event(channel, &cq, &context) == 0; events++)
		ibv_ack_cq_events(cq, 1);
	return events;
}
