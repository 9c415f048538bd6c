package params

// The shared-memory transport.
var (
	SMEagerLimit = size("btl_sm_eager_limit", 256<<10, 64, 1<<20,
		"Longest message that is sent through shared memory without waiting for its receive.")
	SMFragmentSize = size("btl_sm_max_send_size", 32<<10, 4<<10, 8<<20,
		"Size of the blocks in which a message is pipelined through shared memory.")
	SMPipelineDepth = integer("btl_sm_pipeline_depth", 0, 0, 1024,
		"Blocks that one-way traffic to a peer goes round in; 0 takes 1.5 times the L2 cache.")
	SMQueueDepth = integer("btl_sm_queue_depth", 256, 8, 1<<15,
		"Slots of 64 B in the queue from one rank to another; a power of two. A message takes one, or up to nine if it has 33 to 512 B.")
	SMSplitMin = size("btl_sm_split_min", 0, 0, 1<<40,
		"Shortest rendezvous of which each side has the kernel copy half; 0 takes half the L2 cache on Intel's processors, and never splits on others. 1024g never splits on any.")
	SMSingleCopy = choice("btl_sm_single_copy_mechanism", []string{"cma", "none"},
		"cma copies long messages straight between processes, where the kernel allows it; none never tries.")
)
