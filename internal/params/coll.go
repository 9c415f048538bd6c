package params

// The collectives. All ranks must have the same values.
var (
	CollBcast     = algorithm("bcast", "Bcast", "binomial", "scatter_allgather")
	CollGather    = algorithm("gather", "Gather", "linear", "binomial")
	CollScatter   = algorithm("scatter", "Scatter", "linear", "binomial")
	CollAllgather = algorithm("allgather", "Allgather and Allgatherv", "bruck", "ring")
	CollAlltoall  = algorithm("alltoall", "Alltoall", "bruck", "linear", "pairwise")
	CollReduce    = algorithm("reduce", "Reduce", "binomial", "rabenseifner")
	CollAllreduce = algorithm("allreduce", "Allreduce (the ring only if the operation is commutative)",
		"recursive_doubling", "rabenseifner", "segmented_ring")

	CollSegment = size("coll_tuned_allreduce_algorithm_segmentsize", 256<<10, 64, 1<<30,
		"Longest piece that the segmented ring passes on.")
	CollSharedMemory = boolean("coll_shared_memory", true,
		"The ranks of a host run collectives in memory that they share, where that beats messages.")
	CollHierarchy = boolean("coll_hierarchy", true,
		"Collectives cross the network through one rank on each host.")
	CollCheckFirst = boolean("coll_check_first", false,
		"All ranks compare their arguments before each collective, so that every one of them hears of a mismatch at once. It costs a barrier.")
)

// algorithm declares the parameter that forces one of the named algorithms for a collective. key
// goes into the parameter's name, and calls into its help.
func algorithm(key, calls string, names ...string) Param[string] {
	return choice("coll_tuned_"+key+"_algorithm", append([]string{"auto"}, names...),
		"The algorithm for "+calls+"; auto chooses by size and number of ranks.")
}
