package params

// The size of each rank's shared-memory file.
var (
	MpoolSize = size("mpool_sm_size", 0, 0, 64<<30,
		"Size of each rank's shared-memory file; room beyond what the transport needs becomes fragments. 0 computes it.")
	MpoolMaxSize = size("mpool_sm_max_size", 0, 0, 64<<30,
		"Cap on each rank's shared-memory file, met with shorter queues and fewer fragments. 0 means no cap.")
)
