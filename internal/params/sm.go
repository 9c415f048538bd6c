package params

// The shared-memory transport.
var (
	SMEagerLimit = size("btl_sm_eager_limit", 32<<10, 64, 1<<20,
		"Longest message that is sent through shared memory without waiting for its receive.")
	SMFragmentSize = size("btl_sm_max_send_size", 64<<10, 4<<10, 8<<20,
		"Longest fragment in which a long message is pipelined through shared memory; at least the eager limit.")
	SMPipelineDepth = integer("btl_sm_pipeline_depth", 8, 2, 1024,
		"Fragments that may be on their way to one peer.")
	SMQueueDepth = integer("btl_sm_queue_depth", 256, 8, 1<<15,
		"Frames that one rank may have queued for another; a power of two.")
	SMSingleCopy = choice("btl_sm_single_copy_mechanism", []string{"cma", "none"},
		"cma copies long messages straight between processes, where the kernel allows it; none never tries.")
)
