package params

// The point-to-point layer.
var (
	PMLProtocol = choice("pml_protocol", []string{"auto", "get", "put", "send"},
		"The rung on which a long message starts: get, put or send; auto chooses by the transport, the buffers and whether the sender is waiting.")
	PMLRetriesLimit = integer("pml_rdma_retries_limit", 5, 1, 1000,
		"Tries at a registration, get or put that is out of resources, before that range is sent instead.")
	PMLUnexpectedLimit = size("pml_unexpected_limit", 64<<20, 64<<10, 1<<40,
		"Memory that a rank may hold for messages that it has not asked for yet, bookkeeping included.")
	PMLInject = subset("pml_inject",
		[]string{"register_unavailable", "register_busy", "get_unavailable", "get_busy", "put_unavailable", "put_busy"},
		"Failures to inject into the transports, to exercise the ladder.")
	PMLInjectEvery = integer("pml_inject_every", 1, 1, 1<<30,
		"Of the calls that pml_inject names, fail one in this many.")
	PMLVerbose = boolean("pml_base_verbose", false,
		"Each rank prints, as it finalizes, which rungs carried the bytes that it received, and what RDMA asked of its provider.")
)

// Safeguards: against huge allocations, and against relying on buffered sends.
var (
	RecvAllocLimit = size("mpi_recv_alloc_limit", 1<<30, 0, 1<<50,
		"Longest message for which RecvAlloc allocates.")
	BsendLimit = size("mpi_bsend_limit", 1<<30, 0, 1<<50,
		"Memory that a rank may hold for copies of the messages that Bsend has yet to send.")
	CheckTypes = boolean("libmpi_check_types", true,
		"In MPI's C interface, refuse a message whose datatype is not the receive's, such as MPI_INT for MPI_UNSIGNED.")
	PMLSynchronous = boolean("pml_synchronous_sends", false,
		"Every send waits for its receive, as Ssend does. A program that then stalls works only thanks to buffering.")
)
