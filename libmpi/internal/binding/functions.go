// Code generated from mpi.table by libmpi/internal/generate. DO NOT EDIT.

package binding

func init() {
	functions = []function{
		{decode: unsupported, anytime: true},
		{name: "MPI_Init", decode: MPI_Init, parameters: "argc argv", anytime: true},
		{name: "MPI_Init_thread", decode: MPI_Init_thread, parameters: "argc argv required provided", anytime: true},
		{name: "MPI_Finalize", decode: MPI_Finalize, parameters: ""},
		{name: "MPI_Abort", decode: MPI_Abort, parameters: "comm errorcode"},
		{name: "MPI_Query_thread", decode: MPI_Query_thread, parameters: "provided"},
		{name: "MPI_Is_thread_main", decode: MPI_Is_thread_main, parameters: "flag"},
		{name: "MPI_Get_processor_name", decode: MPI_Get_processor_name, parameters: "name resultlen", anytime: true},
		{name: "MPI_Get_hw_resource_info", decode: MPI_Get_hw_resource_info, parameters: "info"},
		{name: "MPI_Alloc_mem", decode: MPI_Alloc_mem, parameters: "size info baseptr"},
		{name: "MPI_Free_mem", decode: MPI_Free_mem, parameters: "base"},
		{name: "MPI_Send", decode: MPI_Send, parameters: "buf count type dest tag comm", timed: true},
		{name: "MPI_Rsend", decode: MPI_Rsend, parameters: "buf count type dest tag comm", timed: true},
		{name: "MPI_Ssend", decode: MPI_Ssend, parameters: "buf count type dest tag comm", timed: true},
		{name: "MPI_Bsend", decode: MPI_Bsend, parameters: "buf count type dest tag comm", timed: true},
		{name: "MPI_Recv", decode: MPI_Recv, parameters: "buf count type source tag comm status", timed: true},
		{name: "MPI_Sendrecv", decode: MPI_Sendrecv, parameters: "sendbuf sendcount sendtype dest sendtag recvbuf recvcount recvtype source recvtag comm status", timed: true},
		{name: "MPI_Sendrecv_replace", decode: MPI_Sendrecv_replace, parameters: "buf count type dest sendtag source recvtag comm status", timed: true},
		{name: "MPI_Isend", decode: MPI_Isend, parameters: "buf count type dest tag comm request", timed: true},
		{name: "MPI_Irsend", decode: MPI_Irsend, parameters: "buf count type dest tag comm request", timed: true},
		{name: "MPI_Issend", decode: MPI_Issend, parameters: "buf count type dest tag comm request", timed: true},
		{name: "MPI_Ibsend", decode: MPI_Ibsend, parameters: "buf count type dest tag comm request", timed: true},
		{name: "MPI_Irecv", decode: MPI_Irecv, parameters: "buf count type source tag comm request", timed: true},
		{name: "MPI_Isendrecv", decode: MPI_Isendrecv, parameters: "sendbuf sendcount sendtype dest sendtag recvbuf recvcount recvtype source recvtag comm request", timed: true},
		{name: "MPI_Isendrecv_replace", decode: MPI_Isendrecv_replace, parameters: "buf count type dest sendtag source recvtag comm request", timed: true},
		{name: "MPI_Send_init", decode: MPI_Send_init, parameters: "buf count type dest tag comm request"},
		{name: "MPI_Rsend_init", decode: MPI_Rsend_init, parameters: "buf count type dest tag comm request"},
		{name: "MPI_Ssend_init", decode: MPI_Ssend_init, parameters: "buf count type dest tag comm request"},
		{name: "MPI_Bsend_init", decode: MPI_Bsend_init, parameters: "buf count type dest tag comm request"},
		{name: "MPI_Recv_init", decode: MPI_Recv_init, parameters: "buf count type source tag comm request"},
		{name: "MPI_Probe", decode: MPI_Probe, parameters: "source tag comm status", timed: true},
		{name: "MPI_Iprobe", decode: MPI_Iprobe, parameters: "source tag comm flag status", polls: true},
		{name: "MPI_Mprobe", decode: MPI_Mprobe, parameters: "source tag comm message status", timed: true},
		{name: "MPI_Improbe", decode: MPI_Improbe, parameters: "source tag comm flag message status", polls: true},
		{name: "MPI_Mrecv", decode: MPI_Mrecv, parameters: "buf count type message status", timed: true},
		{name: "MPI_Imrecv", decode: MPI_Imrecv, parameters: "buf count type message request", timed: true},
		{name: "MPI_Buffer_attach", decode: MPI_Buffer_attach, parameters: "buffer size"},
		{name: "MPI_Buffer_detach", decode: MPI_Buffer_detach, parameters: "buffer_addr size", timed: true},
		{name: "MPI_Buffer_flush", decode: MPI_Buffer_flush, parameters: "", timed: true},
		{name: "MPI_Buffer_iflush", decode: MPI_Buffer_iflush, parameters: "request"},
		{name: "MPI_Comm_attach_buffer", decode: MPI_Comm_attach_buffer, parameters: "comm buffer size"},
		{name: "MPI_Comm_detach_buffer", decode: MPI_Comm_detach_buffer, parameters: "comm buffer_addr size", timed: true},
		{name: "MPI_Comm_flush_buffer", decode: MPI_Comm_flush_buffer, parameters: "comm", timed: true},
		{name: "MPI_Comm_iflush_buffer", decode: MPI_Comm_iflush_buffer, parameters: "comm request"},
		{name: "MPI_Psend_init", decode: MPI_Psend_init, parameters: "buf partitions count datatype dest tag comm info request"},
		{name: "MPI_Precv_init", decode: MPI_Precv_init, parameters: "buf partitions count datatype source tag comm info request"},
		{name: "MPI_Pready", decode: MPI_Pready, parameters: "partition request", timed: true},
		{name: "MPI_Pready_range", decode: MPI_Pready_range, parameters: "low high request", timed: true},
		{name: "MPI_Pready_list", decode: MPI_Pready_list, parameters: "length partitions request", timed: true},
		{name: "MPI_Parrived", decode: MPI_Parrived, parameters: "request partition flag", polls: true},
		{name: "MPI_Start", decode: MPI_Start, parameters: "request", timed: true},
		{name: "MPI_Startall", decode: MPI_Startall, parameters: "count requests", timed: true},
		{name: "MPI_Wait", decode: MPI_Wait, parameters: "request status", timed: true},
		{name: "MPI_Waitall", decode: MPI_Waitall, parameters: "count requests statuses", timed: true},
		{name: "MPI_Waitany", decode: MPI_Waitany, parameters: "count requests index status", timed: true},
		{name: "MPI_Waitsome", decode: MPI_Waitsome, parameters: "count requests outcount indices statuses", timed: true},
		{name: "MPI_Test", decode: MPI_Test, parameters: "request flag status", polls: true},
		{name: "MPI_Testall", decode: MPI_Testall, parameters: "count requests flag statuses", polls: true},
		{name: "MPI_Testany", decode: MPI_Testany, parameters: "count requests index flag status", polls: true},
		{name: "MPI_Testsome", decode: MPI_Testsome, parameters: "count requests outcount indices statuses", polls: true},
		{name: "MPI_Request_get_status", decode: MPI_Request_get_status, parameters: "request flag status", polls: true},
		{name: "MPI_Request_get_status_all", decode: MPI_Request_get_status_all, parameters: "count requests flag statuses", polls: true},
		{name: "MPI_Request_get_status_any", decode: MPI_Request_get_status_any, parameters: "count requests index flag status", polls: true},
		{name: "MPI_Request_get_status_some", decode: MPI_Request_get_status_some, parameters: "count requests outcount indices statuses", polls: true},
		{name: "MPI_Request_free", decode: MPI_Request_free, parameters: "request"},
		{name: "MPI_Cancel", decode: MPI_Cancel, parameters: "request"},
		{name: "MPI_Grequest_start", decode: MPI_Grequest_start, parameters: "query_fn free_fn cancel_fn extra_state request"},
		{name: "MPI_Grequest_complete", decode: MPI_Grequest_complete, parameters: "request"},
		{name: "MPI_Get_count", decode: MPI_Get_count, parameters: "status datatype count"},
		{name: "MPI_Get_elements", decode: MPI_Get_elements, parameters: "status datatype count"},
		{name: "MPI_Get_elements_x", decode: MPI_Get_elements_x, parameters: "status datatype count"},
		{name: "MPI_Test_cancelled", decode: MPI_Test_cancelled, parameters: "status flag"},
		{name: "MPI_Status_set_elements", decode: MPI_Status_set_elements, parameters: "status datatype count"},
		{name: "MPI_Status_set_elements_x", decode: MPI_Status_set_elements_x, parameters: "status datatype count"},
		{name: "MPI_Status_set_cancelled", decode: MPI_Status_set_cancelled, parameters: "status flag"},
		{name: "MPI_Status_get_source", decode: MPI_Status_get_source, parameters: "status source"},
		{name: "MPI_Status_get_tag", decode: MPI_Status_get_tag, parameters: "status tag"},
		{name: "MPI_Status_get_error", decode: MPI_Status_get_error, parameters: "status error"},
		{name: "MPI_Status_set_source", decode: MPI_Status_set_source, parameters: "status source"},
		{name: "MPI_Status_set_tag", decode: MPI_Status_set_tag, parameters: "status tag"},
		{name: "MPI_Status_set_error", decode: MPI_Status_set_error, parameters: "status error"},
		{name: "MPI_Type_contiguous", decode: MPI_Type_contiguous, parameters: "count oldtype newtype"},
		{name: "MPI_Type_vector", decode: MPI_Type_vector, parameters: "count blocklength stride oldtype newtype"},
		{name: "MPI_Type_create_hvector", decode: MPI_Type_create_hvector, parameters: "count blocklength stride oldtype newtype"},
		{name: "MPI_Type_indexed", decode: MPI_Type_indexed, parameters: "count blocklengths displacements oldtype newtype"},
		{name: "MPI_Type_create_hindexed", decode: MPI_Type_create_hindexed, parameters: "count blocklengths displacements oldtype newtype"},
		{name: "MPI_Type_create_indexed_block", decode: MPI_Type_create_indexed_block, parameters: "count blocklength displacements oldtype newtype"},
		{name: "MPI_Type_create_hindexed_block", decode: MPI_Type_create_hindexed_block, parameters: "count blocklength displacements oldtype newtype"},
		{name: "MPI_Type_create_struct", decode: MPI_Type_create_struct, parameters: "count blocklengths displacements types newtype"},
		{name: "MPI_Type_create_subarray", decode: MPI_Type_create_subarray, parameters: "ndims sizes subsizes starts order oldtype newtype"},
		{name: "MPI_Type_create_darray", decode: MPI_Type_create_darray, parameters: "size rank ndims gsizes distribs dargs psizes order oldtype newtype"},
		{name: "MPI_Type_create_resized", decode: MPI_Type_create_resized, parameters: "oldtype lb extent newtype"},
		{name: "MPI_Type_hvector", decode: MPI_Type_hvector, parameters: "count blocklength stride oldtype newtype"},
		{name: "MPI_Type_hindexed", decode: MPI_Type_hindexed, parameters: "count blocklengths displacements oldtype newtype"},
		{name: "MPI_Type_struct", decode: MPI_Type_struct, parameters: "count blocklengths displacements types newtype"},
		{name: "MPI_Type_dup", decode: MPI_Type_dup, parameters: "oldtype newtype"},
		{name: "MPI_Type_create_f90_integer", decode: MPI_Type_create_f90_integer, parameters: "r newtype"},
		{name: "MPI_Type_create_f90_real", decode: MPI_Type_create_f90_real, parameters: "p r newtype"},
		{name: "MPI_Type_create_f90_complex", decode: MPI_Type_create_f90_complex, parameters: "p r newtype"},
		{name: "MPI_Type_match_size", decode: MPI_Type_match_size, parameters: "typeclass size newtype"},
		{name: "MPI_Type_get_value_index", decode: MPI_Type_get_value_index, parameters: "value_type index_type newtype"},
		{name: "MPI_Type_commit", decode: MPI_Type_commit, parameters: "datatype"},
		{name: "MPI_Type_free", decode: MPI_Type_free, parameters: "datatype"},
		{name: "MPI_Type_size", decode: MPI_Type_size, parameters: "datatype size"},
		{name: "MPI_Type_size_c", decode: MPI_Type_size_c, parameters: "datatype size"},
		{name: "MPI_Type_size_x", decode: MPI_Type_size_x, parameters: "datatype size"},
		{name: "MPI_Type_get_extent", decode: MPI_Type_get_extent, parameters: "datatype lb extent"},
		{name: "MPI_Type_get_extent_x", decode: MPI_Type_get_extent_x, parameters: "datatype lb extent"},
		{name: "MPI_Type_get_true_extent", decode: MPI_Type_get_true_extent, parameters: "datatype lb extent"},
		{name: "MPI_Type_get_true_extent_x", decode: MPI_Type_get_true_extent_x, parameters: "datatype lb extent"},
		{name: "MPI_Type_extent", decode: MPI_Type_extent, parameters: "datatype extent"},
		{name: "MPI_Type_lb", decode: MPI_Type_lb, parameters: "datatype displacement"},
		{name: "MPI_Type_ub", decode: MPI_Type_ub, parameters: "datatype displacement"},
		{name: "MPI_Type_get_envelope", decode: MPI_Type_get_envelope, parameters: "datatype integers addresses datatypes combiner"},
		{name: "MPI_Type_get_envelope_c", decode: MPI_Type_get_envelope_c, parameters: "datatype integers addresses counts datatypes combiner"},
		{name: "MPI_Type_get_contents", decode: MPI_Type_get_contents, parameters: "datatype max_integers max_addresses max_datatypes integers addresses types"},
		{name: "MPI_Type_get_contents_c", decode: MPI_Type_get_contents_c, parameters: "datatype max_integers max_addresses max_counts max_datatypes integers addresses counts types"},
		{name: "MPI_Type_set_name", decode: MPI_Type_set_name, parameters: "datatype name"},
		{name: "MPI_Type_get_name", decode: MPI_Type_get_name, parameters: "datatype name resultlen"},
		{name: "MPI_Pack", decode: MPI_Pack, parameters: "inbuf incount intype outbuf outsize position comm"},
		{name: "MPI_Unpack", decode: MPI_Unpack, parameters: "inbuf insize position outbuf outcount outtype comm"},
		{name: "MPI_Pack_size", decode: MPI_Pack_size, parameters: "count datatype comm size"},
		{name: "MPI_Pack_external", decode: MPI_Pack_external, parameters: "datarep inbuf incount intype outbuf outsize position"},
		{name: "MPI_Unpack_external", decode: MPI_Unpack_external, parameters: "datarep inbuf insize position outbuf outcount outtype"},
		{name: "MPI_Pack_external_size", decode: MPI_Pack_external_size, parameters: "datarep count datatype size"},
		{name: "MPI_Barrier", decode: MPI_Barrier, parameters: "comm", timed: true},
		{name: "MPI_Ibarrier", decode: MPI_Ibarrier, parameters: "comm request", timed: true},
		{name: "MPI_Barrier_init", decode: MPI_Barrier_init, parameters: "comm info request", timed: true},
		{name: "MPI_Bcast", decode: MPI_Bcast, parameters: "buf count type root comm", timed: true},
		{name: "MPI_Ibcast", decode: MPI_Ibcast, parameters: "buf count type root comm request", timed: true},
		{name: "MPI_Bcast_init", decode: MPI_Bcast_init, parameters: "buf count type root comm info request", timed: true},
		{name: "MPI_Gather", decode: MPI_Gather, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype root comm", timed: true},
		{name: "MPI_Igather", decode: MPI_Igather, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype root comm request", timed: true},
		{name: "MPI_Gather_init", decode: MPI_Gather_init, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype root comm info request", timed: true},
		{name: "MPI_Gatherv", decode: MPI_Gatherv, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype root comm", timed: true},
		{name: "MPI_Igatherv", decode: MPI_Igatherv, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype root comm request", timed: true},
		{name: "MPI_Gatherv_init", decode: MPI_Gatherv_init, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype root comm info request", timed: true},
		{name: "MPI_Scatter", decode: MPI_Scatter, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype root comm", timed: true},
		{name: "MPI_Iscatter", decode: MPI_Iscatter, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype root comm request", timed: true},
		{name: "MPI_Scatter_init", decode: MPI_Scatter_init, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype root comm info request", timed: true},
		{name: "MPI_Scatterv", decode: MPI_Scatterv, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcount recvtype root comm", timed: true},
		{name: "MPI_Iscatterv", decode: MPI_Iscatterv, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcount recvtype root comm request", timed: true},
		{name: "MPI_Scatterv_init", decode: MPI_Scatterv_init, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcount recvtype root comm info request", timed: true},
		{name: "MPI_Allgather", decode: MPI_Allgather, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm", timed: true},
		{name: "MPI_Iallgather", decode: MPI_Iallgather, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm request", timed: true},
		{name: "MPI_Allgather_init", decode: MPI_Allgather_init, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm info request", timed: true},
		{name: "MPI_Allgatherv", decode: MPI_Allgatherv, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype comm", timed: true},
		{name: "MPI_Iallgatherv", decode: MPI_Iallgatherv, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype comm request", timed: true},
		{name: "MPI_Allgatherv_init", decode: MPI_Allgatherv_init, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype comm info request", timed: true},
		{name: "MPI_Alltoall", decode: MPI_Alltoall, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm", timed: true},
		{name: "MPI_Ialltoall", decode: MPI_Ialltoall, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm request", timed: true},
		{name: "MPI_Alltoall_init", decode: MPI_Alltoall_init, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm info request", timed: true},
		{name: "MPI_Alltoallv", decode: MPI_Alltoallv, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcounts recvdispls recvtype comm", timed: true},
		{name: "MPI_Ialltoallv", decode: MPI_Ialltoallv, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcounts recvdispls recvtype comm request", timed: true},
		{name: "MPI_Alltoallv_init", decode: MPI_Alltoallv_init, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcounts recvdispls recvtype comm info request", timed: true},
		{name: "MPI_Alltoallw", decode: MPI_Alltoallw, parameters: "sendbuf sendcounts senddispls sendtypes recvbuf recvcounts recvdispls recvtypes comm", timed: true},
		{name: "MPI_Ialltoallw", decode: MPI_Ialltoallw, parameters: "sendbuf sendcounts senddispls sendtypes recvbuf recvcounts recvdispls recvtypes comm request", timed: true},
		{name: "MPI_Alltoallw_init", decode: MPI_Alltoallw_init, parameters: "sendbuf sendcounts senddispls sendtypes recvbuf recvcounts recvdispls recvtypes comm info request", timed: true},
		{name: "MPI_Reduce", decode: MPI_Reduce, parameters: "sendbuf recvbuf count datatype op root comm", timed: true},
		{name: "MPI_Ireduce", decode: MPI_Ireduce, parameters: "sendbuf recvbuf count datatype op root comm request", timed: true},
		{name: "MPI_Reduce_init", decode: MPI_Reduce_init, parameters: "sendbuf recvbuf count datatype op root comm info request", timed: true},
		{name: "MPI_Allreduce", decode: MPI_Allreduce, parameters: "sendbuf recvbuf count datatype op comm", timed: true},
		{name: "MPI_Iallreduce", decode: MPI_Iallreduce, parameters: "sendbuf recvbuf count datatype op comm request", timed: true},
		{name: "MPI_Allreduce_init", decode: MPI_Allreduce_init, parameters: "sendbuf recvbuf count datatype op comm info request", timed: true},
		{name: "MPI_Reduce_scatter_block", decode: MPI_Reduce_scatter_block, parameters: "sendbuf recvbuf count datatype op comm", timed: true},
		{name: "MPI_Ireduce_scatter_block", decode: MPI_Ireduce_scatter_block, parameters: "sendbuf recvbuf count datatype op comm request", timed: true},
		{name: "MPI_Reduce_scatter_block_init", decode: MPI_Reduce_scatter_block_init, parameters: "sendbuf recvbuf count datatype op comm info request", timed: true},
		{name: "MPI_Reduce_scatter", decode: MPI_Reduce_scatter, parameters: "sendbuf recvbuf recvcounts datatype op comm", timed: true},
		{name: "MPI_Ireduce_scatter", decode: MPI_Ireduce_scatter, parameters: "sendbuf recvbuf recvcounts datatype op comm request", timed: true},
		{name: "MPI_Reduce_scatter_init", decode: MPI_Reduce_scatter_init, parameters: "sendbuf recvbuf recvcounts datatype op comm info request", timed: true},
		{name: "MPI_Scan", decode: MPI_Scan, parameters: "sendbuf recvbuf count datatype op comm", timed: true},
		{name: "MPI_Iscan", decode: MPI_Iscan, parameters: "sendbuf recvbuf count datatype op comm request", timed: true},
		{name: "MPI_Scan_init", decode: MPI_Scan_init, parameters: "sendbuf recvbuf count datatype op comm info request", timed: true},
		{name: "MPI_Exscan", decode: MPI_Exscan, parameters: "sendbuf recvbuf count datatype op comm", timed: true},
		{name: "MPI_Iexscan", decode: MPI_Iexscan, parameters: "sendbuf recvbuf count datatype op comm request", timed: true},
		{name: "MPI_Exscan_init", decode: MPI_Exscan_init, parameters: "sendbuf recvbuf count datatype op comm info request", timed: true},
		{name: "MPI_Neighbor_allgather", decode: MPI_Neighbor_allgather, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm", timed: true},
		{name: "MPI_Ineighbor_allgather", decode: MPI_Ineighbor_allgather, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm request", timed: true},
		{name: "MPI_Neighbor_allgather_init", decode: MPI_Neighbor_allgather_init, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm info request", timed: true},
		{name: "MPI_Neighbor_allgatherv", decode: MPI_Neighbor_allgatherv, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype comm", timed: true},
		{name: "MPI_Ineighbor_allgatherv", decode: MPI_Ineighbor_allgatherv, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype comm request", timed: true},
		{name: "MPI_Neighbor_allgatherv_init", decode: MPI_Neighbor_allgatherv_init, parameters: "sendbuf sendcount sendtype recvbuf recvcounts recvdispls recvtype comm info request", timed: true},
		{name: "MPI_Neighbor_alltoall", decode: MPI_Neighbor_alltoall, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm", timed: true},
		{name: "MPI_Ineighbor_alltoall", decode: MPI_Ineighbor_alltoall, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm request", timed: true},
		{name: "MPI_Neighbor_alltoall_init", decode: MPI_Neighbor_alltoall_init, parameters: "sendbuf sendcount sendtype recvbuf recvcount recvtype comm info request", timed: true},
		{name: "MPI_Neighbor_alltoallv", decode: MPI_Neighbor_alltoallv, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcounts recvdispls recvtype comm", timed: true},
		{name: "MPI_Ineighbor_alltoallv", decode: MPI_Ineighbor_alltoallv, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcounts recvdispls recvtype comm request", timed: true},
		{name: "MPI_Neighbor_alltoallv_init", decode: MPI_Neighbor_alltoallv_init, parameters: "sendbuf sendcounts senddispls sendtype recvbuf recvcounts recvdispls recvtype comm info request", timed: true},
		{name: "MPI_Neighbor_alltoallw", decode: MPI_Neighbor_alltoallw, parameters: "sendbuf sendcounts senddispls sendtypes recvbuf recvcounts recvdispls recvtypes comm", timed: true},
		{name: "MPI_Ineighbor_alltoallw", decode: MPI_Ineighbor_alltoallw, parameters: "sendbuf sendcounts senddispls sendtypes recvbuf recvcounts recvdispls recvtypes comm request", timed: true},
		{name: "MPI_Neighbor_alltoallw_init", decode: MPI_Neighbor_alltoallw_init, parameters: "sendbuf sendcounts senddispls sendtypes recvbuf recvcounts recvdispls recvtypes comm info request", timed: true},
		{name: "MPI_Reduce_local", decode: MPI_Reduce_local, parameters: "sendbuf recvbuf count datatype op"},
		{name: "MPI_Op_create", decode: MPI_Op_create, parameters: "function commute op"},
		{name: "MPI_Op_free", decode: MPI_Op_free, parameters: "op"},
		{name: "MPI_Op_commutative", decode: MPI_Op_commutative, parameters: "op commute"},
		{name: "MPI_Group_size", decode: MPI_Group_size, parameters: "group size"},
		{name: "MPI_Group_rank", decode: MPI_Group_rank, parameters: "group rank"},
		{name: "MPI_Group_translate_ranks", decode: MPI_Group_translate_ranks, parameters: "group1 n ranks1 group2 ranks2"},
		{name: "MPI_Group_compare", decode: MPI_Group_compare, parameters: "group1 group2 result"},
		{name: "MPI_Group_union", decode: MPI_Group_union, parameters: "group1 group2 newgroup"},
		{name: "MPI_Group_intersection", decode: MPI_Group_intersection, parameters: "group1 group2 newgroup"},
		{name: "MPI_Group_difference", decode: MPI_Group_difference, parameters: "group1 group2 newgroup"},
		{name: "MPI_Group_incl", decode: MPI_Group_incl, parameters: "group n ranks newgroup"},
		{name: "MPI_Group_excl", decode: MPI_Group_excl, parameters: "group n ranks newgroup"},
		{name: "MPI_Group_range_incl", decode: MPI_Group_range_incl, parameters: "group n ranges newgroup"},
		{name: "MPI_Group_range_excl", decode: MPI_Group_range_excl, parameters: "group n ranges newgroup"},
		{name: "MPI_Group_free", decode: MPI_Group_free, parameters: "group"},
		{name: "MPI_Comm_rank", decode: MPI_Comm_rank, parameters: "comm rank"},
		{name: "MPI_Comm_size", decode: MPI_Comm_size, parameters: "comm size"},
		{name: "MPI_Comm_group", decode: MPI_Comm_group, parameters: "comm group"},
		{name: "MPI_Comm_compare", decode: MPI_Comm_compare, parameters: "comm1 comm2 result"},
		{name: "MPI_Comm_test_inter", decode: MPI_Comm_test_inter, parameters: "comm flag"},
		{name: "MPI_Comm_remote_size", decode: MPI_Comm_remote_size, parameters: "comm size"},
		{name: "MPI_Comm_remote_group", decode: MPI_Comm_remote_group, parameters: "comm group"},
		{name: "MPI_Comm_set_name", decode: MPI_Comm_set_name, parameters: "comm name"},
		{name: "MPI_Comm_get_name", decode: MPI_Comm_get_name, parameters: "comm name resultlen"},
		{name: "MPI_Comm_set_info", decode: MPI_Comm_set_info, parameters: "comm info"},
		{name: "MPI_Comm_get_info", decode: MPI_Comm_get_info, parameters: "comm info"},
		{name: "MPI_Comm_get_parent", decode: MPI_Comm_get_parent, parameters: "parent"},
		{name: "MPI_Comm_dup", decode: MPI_Comm_dup, parameters: "comm newcomm"},
		{name: "MPI_Comm_dup_with_info", decode: MPI_Comm_dup_with_info, parameters: "comm info newcomm"},
		{name: "MPI_Comm_idup", decode: MPI_Comm_idup, parameters: "comm newcomm request", timed: true},
		{name: "MPI_Comm_idup_with_info", decode: MPI_Comm_idup_with_info, parameters: "comm info newcomm request", timed: true},
		{name: "MPI_Comm_split", decode: MPI_Comm_split, parameters: "comm color key newcomm"},
		{name: "MPI_Comm_split_type", decode: MPI_Comm_split_type, parameters: "comm split_type key info newcomm"},
		{name: "MPI_Comm_create", decode: MPI_Comm_create, parameters: "comm group newcomm"},
		{name: "MPI_Comm_create_group", decode: MPI_Comm_create_group, parameters: "comm group tag newcomm", timed: true},
		{name: "MPI_Intercomm_create", decode: MPI_Intercomm_create, parameters: "local_comm local_leader peer_comm remote_leader tag newcomm"},
		{name: "MPI_Intercomm_merge", decode: MPI_Intercomm_merge, parameters: "comm high newcomm"},
		{name: "MPI_Comm_free", decode: MPI_Comm_free, parameters: "comm"},
		{name: "MPI_Comm_disconnect", decode: MPI_Comm_disconnect, parameters: "comm"},
		{name: "MPI_Topo_test", decode: MPI_Topo_test, parameters: "comm status"},
		{name: "MPI_Dims_create", decode: MPI_Dims_create, parameters: "nnodes ndims dims"},
		{name: "MPI_Cart_create", decode: MPI_Cart_create, parameters: "comm ndims dims periods reorder newcomm"},
		{name: "MPI_Cart_sub", decode: MPI_Cart_sub, parameters: "comm remain_dims newcomm"},
		{name: "MPI_Cart_map", decode: MPI_Cart_map, parameters: "comm ndims dims periods newrank"},
		{name: "MPI_Cartdim_get", decode: MPI_Cartdim_get, parameters: "comm ndims"},
		{name: "MPI_Cart_get", decode: MPI_Cart_get, parameters: "comm maxdims dims periods coords"},
		{name: "MPI_Cart_rank", decode: MPI_Cart_rank, parameters: "comm coords rank"},
		{name: "MPI_Cart_coords", decode: MPI_Cart_coords, parameters: "comm rank maxdims coords"},
		{name: "MPI_Cart_shift", decode: MPI_Cart_shift, parameters: "comm direction disp source dest"},
		{name: "MPI_Graph_create", decode: MPI_Graph_create, parameters: "comm nnodes index edges reorder newcomm"},
		{name: "MPI_Graph_map", decode: MPI_Graph_map, parameters: "comm nnodes index edges newrank"},
		{name: "MPI_Graphdims_get", decode: MPI_Graphdims_get, parameters: "comm nnodes nedges"},
		{name: "MPI_Graph_get", decode: MPI_Graph_get, parameters: "comm maxindex maxedges index edges"},
		{name: "MPI_Graph_neighbors_count", decode: MPI_Graph_neighbors_count, parameters: "comm rank nneighbors"},
		{name: "MPI_Graph_neighbors", decode: MPI_Graph_neighbors, parameters: "comm rank maxneighbors neighbors"},
		{name: "MPI_Dist_graph_create", decode: MPI_Dist_graph_create, parameters: "comm n sources degrees destinations weights info reorder newcomm"},
		{name: "MPI_Dist_graph_create_adjacent", decode: MPI_Dist_graph_create_adjacent, parameters: "comm indegree sources sourceweights outdegree destinations destweights info reorder newcomm"},
		{name: "MPI_Dist_graph_neighbors_count", decode: MPI_Dist_graph_neighbors_count, parameters: "comm indegree outdegree weighted"},
		{name: "MPI_Dist_graph_neighbors", decode: MPI_Dist_graph_neighbors, parameters: "comm maxindegree sources sourceweights maxoutdegree destinations destweights"},
		{name: "MPI_Comm_create_keyval", decode: MPI_Comm_create_keyval, parameters: "copy_fn delete_fn keyval extra_state"},
		{name: "MPI_Type_create_keyval", decode: MPI_Type_create_keyval, parameters: "copy_fn delete_fn keyval extra_state"},
		{name: "MPI_Win_create_keyval", decode: MPI_Win_create_keyval, parameters: "copy_fn delete_fn keyval extra_state"},
		{name: "MPI_Keyval_create", decode: MPI_Keyval_create, parameters: "copy_fn delete_fn keyval extra_state"},
		{name: "MPI_Comm_free_keyval", decode: MPI_Comm_free_keyval, parameters: "keyval"},
		{name: "MPI_Type_free_keyval", decode: MPI_Type_free_keyval, parameters: "keyval"},
		{name: "MPI_Win_free_keyval", decode: MPI_Win_free_keyval, parameters: "keyval"},
		{name: "MPI_Keyval_free", decode: MPI_Keyval_free, parameters: "keyval"},
		{name: "MPI_Comm_set_attr", decode: MPI_Comm_set_attr, parameters: "comm keyval value"},
		{name: "MPI_Type_set_attr", decode: MPI_Type_set_attr, parameters: "datatype keyval value"},
		{name: "MPI_Win_set_attr", decode: MPI_Win_set_attr, parameters: "win keyval value"},
		{name: "MPI_Attr_put", decode: MPI_Attr_put, parameters: "comm keyval value"},
		{name: "MPI_Comm_get_attr", decode: MPI_Comm_get_attr, parameters: "comm keyval value flag"},
		{name: "MPI_Type_get_attr", decode: MPI_Type_get_attr, parameters: "datatype keyval value flag"},
		{name: "MPI_Win_get_attr", decode: MPI_Win_get_attr, parameters: "win keyval value flag"},
		{name: "MPI_Attr_get", decode: MPI_Attr_get, parameters: "comm keyval value flag"},
		{name: "MPI_Comm_delete_attr", decode: MPI_Comm_delete_attr, parameters: "comm keyval"},
		{name: "MPI_Type_delete_attr", decode: MPI_Type_delete_attr, parameters: "datatype keyval"},
		{name: "MPI_Win_delete_attr", decode: MPI_Win_delete_attr, parameters: "win keyval"},
		{name: "MPI_Attr_delete", decode: MPI_Attr_delete, parameters: "comm keyval"},
		{name: "MPI_Info_create", decode: MPI_Info_create, parameters: "info", anytime: true},
		{name: "MPI_Info_create_env", decode: MPI_Info_create_env, parameters: "argc argv info", anytime: true},
		{name: "MPI_Info_dup", decode: MPI_Info_dup, parameters: "info newinfo", anytime: true},
		{name: "MPI_Info_free", decode: MPI_Info_free, parameters: "info", anytime: true},
		{name: "MPI_Info_set", decode: MPI_Info_set, parameters: "info key value", anytime: true},
		{name: "MPI_Info_delete", decode: MPI_Info_delete, parameters: "info key", anytime: true},
		{name: "MPI_Info_get", decode: MPI_Info_get, parameters: "info key valuelen value flag", anytime: true},
		{name: "MPI_Info_get_string", decode: MPI_Info_get_string, parameters: "info key buflen value flag", anytime: true},
		{name: "MPI_Info_get_valuelen", decode: MPI_Info_get_valuelen, parameters: "info key valuelen flag", anytime: true},
		{name: "MPI_Info_get_nkeys", decode: MPI_Info_get_nkeys, parameters: "info nkeys", anytime: true},
		{name: "MPI_Info_get_nthkey", decode: MPI_Info_get_nthkey, parameters: "info n key", anytime: true},
		{name: "MPI_Comm_create_errhandler", decode: MPI_Comm_create_errhandler, parameters: "function errhandler"},
		{name: "MPI_Win_create_errhandler", decode: MPI_Win_create_errhandler, parameters: "function errhandler"},
		{name: "MPI_File_create_errhandler", decode: MPI_File_create_errhandler, parameters: "function errhandler"},
		{name: "MPI_Errhandler_create", decode: MPI_Errhandler_create, parameters: "function errhandler"},
		{name: "MPI_Comm_set_errhandler", decode: MPI_Comm_set_errhandler, parameters: "comm errhandler"},
		{name: "MPI_Win_set_errhandler", decode: MPI_Win_set_errhandler, parameters: "win errhandler"},
		{name: "MPI_File_set_errhandler", decode: MPI_File_set_errhandler, parameters: "fh errhandler"},
		{name: "MPI_Errhandler_set", decode: MPI_Errhandler_set, parameters: "comm errhandler"},
		{name: "MPI_Comm_get_errhandler", decode: MPI_Comm_get_errhandler, parameters: "comm errhandler"},
		{name: "MPI_Win_get_errhandler", decode: MPI_Win_get_errhandler, parameters: "win errhandler"},
		{name: "MPI_File_get_errhandler", decode: MPI_File_get_errhandler, parameters: "fh errhandler"},
		{name: "MPI_Errhandler_get", decode: MPI_Errhandler_get, parameters: "comm errhandler"},
		{name: "MPI_Comm_call_errhandler", decode: MPI_Comm_call_errhandler, parameters: "comm errorcode"},
		{name: "MPI_Win_call_errhandler", decode: MPI_Win_call_errhandler, parameters: "win errorcode"},
		{name: "MPI_File_call_errhandler", decode: MPI_File_call_errhandler, parameters: "fh errorcode"},
		{name: "MPI_Errhandler_free", decode: MPI_Errhandler_free, parameters: "errhandler", anytime: true},
		{name: "MPI_Error_class", decode: MPI_Error_class, parameters: "errorcode errorclass", anytime: true},
		{name: "MPI_Error_string", decode: MPI_Error_string, parameters: "errorcode string resultlen", anytime: true},
		{name: "MPI_Add_error_class", decode: MPI_Add_error_class, parameters: "errorclass", anytime: true},
		{name: "MPI_Add_error_code", decode: MPI_Add_error_code, parameters: "errorclass errorcode", anytime: true},
		{name: "MPI_Add_error_string", decode: MPI_Add_error_string, parameters: "errorcode string", anytime: true},
		{name: "MPI_Remove_error_class", decode: MPI_Remove_error_class, parameters: "errorclass", anytime: true},
		{name: "MPI_Remove_error_code", decode: MPI_Remove_error_code, parameters: "errorcode", anytime: true},
		{name: "MPI_Remove_error_string", decode: MPI_Remove_error_string, parameters: "errorcode", anytime: true},
		{name: "MPI_Win_create", decode: MPI_Win_create, parameters: "base size disp_unit info comm win"},
		{name: "MPI_Win_allocate", decode: MPI_Win_allocate, parameters: "size disp_unit info comm baseptr win"},
		{name: "MPI_Win_allocate_shared", decode: MPI_Win_allocate_shared, parameters: "size disp_unit info comm baseptr win"},
		{name: "MPI_Win_create_dynamic", decode: MPI_Win_create_dynamic, parameters: "info comm win"},
		{name: "MPI_Win_shared_query", decode: MPI_Win_shared_query, parameters: "win rank size disp_unit baseptr"},
		{name: "MPI_Win_attach", decode: MPI_Win_attach, parameters: "win base size"},
		{name: "MPI_Win_detach", decode: MPI_Win_detach, parameters: "win base"},
		{name: "MPI_Win_free", decode: MPI_Win_free, parameters: "win"},
		{name: "MPI_Win_get_group", decode: MPI_Win_get_group, parameters: "win group"},
		{name: "MPI_Win_set_name", decode: MPI_Win_set_name, parameters: "win name"},
		{name: "MPI_Win_get_name", decode: MPI_Win_get_name, parameters: "win name resultlen"},
		{name: "MPI_Win_set_info", decode: MPI_Win_set_info, parameters: "win info"},
		{name: "MPI_Win_get_info", decode: MPI_Win_get_info, parameters: "win info"},
		{name: "MPI_Put", decode: MPI_Put, parameters: "origin_buf origin_count origin_type target_rank target_disp target_count target_type win", timed: true},
		{name: "MPI_Get", decode: MPI_Get, parameters: "origin_buf origin_count origin_type target_rank target_disp target_count target_type win", timed: true},
		{name: "MPI_Accumulate", decode: MPI_Accumulate, parameters: "origin_buf origin_count origin_type target_rank target_disp target_count target_type op win", timed: true},
		{name: "MPI_Get_accumulate", decode: MPI_Get_accumulate, parameters: "origin_buf origin_count origin_type result_buf result_count result_type target_rank target_disp target_count target_type op win", timed: true},
		{name: "MPI_Fetch_and_op", decode: MPI_Fetch_and_op, parameters: "origin result datatype target_rank target_disp op win", timed: true},
		{name: "MPI_Compare_and_swap", decode: MPI_Compare_and_swap, parameters: "origin compare result datatype target_rank target_disp win", timed: true},
		{name: "MPI_Rput", decode: MPI_Rput, parameters: "origin_buf origin_count origin_type target_rank target_disp target_count target_type win request", timed: true},
		{name: "MPI_Rget", decode: MPI_Rget, parameters: "origin_buf origin_count origin_type target_rank target_disp target_count target_type win request", timed: true},
		{name: "MPI_Raccumulate", decode: MPI_Raccumulate, parameters: "origin_buf origin_count origin_type target_rank target_disp target_count target_type op win request", timed: true},
		{name: "MPI_Rget_accumulate", decode: MPI_Rget_accumulate, parameters: "origin_buf origin_count origin_type result_buf result_count result_type target_rank target_disp target_count target_type op win request", timed: true},
		{name: "MPI_Win_fence", decode: MPI_Win_fence, parameters: "assertion win"},
		{name: "MPI_Win_post", decode: MPI_Win_post, parameters: "group assertion win"},
		{name: "MPI_Win_start", decode: MPI_Win_start, parameters: "group assertion win"},
		{name: "MPI_Win_complete", decode: MPI_Win_complete, parameters: "win"},
		{name: "MPI_Win_wait", decode: MPI_Win_wait, parameters: "win"},
		{name: "MPI_Win_test", decode: MPI_Win_test, parameters: "win flag"},
		{name: "MPI_Win_lock", decode: MPI_Win_lock, parameters: "lock_type rank assertion win"},
		{name: "MPI_Win_unlock", decode: MPI_Win_unlock, parameters: "rank win"},
		{name: "MPI_Win_lock_all", decode: MPI_Win_lock_all, parameters: "assertion win"},
		{name: "MPI_Win_unlock_all", decode: MPI_Win_unlock_all, parameters: "win"},
		{name: "MPI_Win_flush", decode: MPI_Win_flush, parameters: "rank win", timed: true},
		{name: "MPI_Win_flush_local", decode: MPI_Win_flush_local, parameters: "rank win", timed: true},
		{name: "MPI_Win_flush_all", decode: MPI_Win_flush_all, parameters: "win"},
		{name: "MPI_Win_flush_local_all", decode: MPI_Win_flush_local_all, parameters: "win"},
		{name: "MPI_Win_sync", decode: MPI_Win_sync, parameters: "win", polls: true},
		{name: "MPI_File_open", decode: MPI_File_open, parameters: "comm filename amode info fh", timed: true},
		{name: "MPI_File_close", decode: MPI_File_close, parameters: "fh", timed: true},
		{name: "MPI_File_delete", decode: MPI_File_delete, parameters: "filename info"},
		{name: "MPI_File_set_size", decode: MPI_File_set_size, parameters: "fh size", timed: true},
		{name: "MPI_File_preallocate", decode: MPI_File_preallocate, parameters: "fh size", timed: true},
		{name: "MPI_File_get_size", decode: MPI_File_get_size, parameters: "fh size"},
		{name: "MPI_File_get_group", decode: MPI_File_get_group, parameters: "fh group"},
		{name: "MPI_File_get_amode", decode: MPI_File_get_amode, parameters: "fh amode"},
		{name: "MPI_File_set_info", decode: MPI_File_set_info, parameters: "fh info"},
		{name: "MPI_File_get_info", decode: MPI_File_get_info, parameters: "fh info"},
		{name: "MPI_File_set_view", decode: MPI_File_set_view, parameters: "fh disp etype filetype datarep info", timed: true},
		{name: "MPI_File_get_view", decode: MPI_File_get_view, parameters: "fh disp etype filetype datarep"},
		{name: "MPI_File_get_type_extent", decode: MPI_File_get_type_extent, parameters: "fh datatype extent"},
		{name: "MPI_File_get_byte_offset", decode: MPI_File_get_byte_offset, parameters: "fh offset disp"},
		{name: "MPI_File_set_atomicity", decode: MPI_File_set_atomicity, parameters: "fh flag", timed: true},
		{name: "MPI_File_get_atomicity", decode: MPI_File_get_atomicity, parameters: "fh flag"},
		{name: "MPI_File_sync", decode: MPI_File_sync, parameters: "fh", timed: true},
		{name: "MPI_File_seek", decode: MPI_File_seek, parameters: "fh offset whence"},
		{name: "MPI_File_get_position", decode: MPI_File_get_position, parameters: "fh offset"},
		{name: "MPI_File_seek_shared", decode: MPI_File_seek_shared, parameters: "fh offset whence", timed: true},
		{name: "MPI_File_get_position_shared", decode: MPI_File_get_position_shared, parameters: "fh offset"},
		{name: "MPI_File_read_at", decode: MPI_File_read_at, parameters: "fh offset buf count type status", timed: true},
		{name: "MPI_File_write_at", decode: MPI_File_write_at, parameters: "fh offset buf count type status", timed: true},
		{name: "MPI_File_read_at_all", decode: MPI_File_read_at_all, parameters: "fh offset buf count type status", timed: true},
		{name: "MPI_File_write_at_all", decode: MPI_File_write_at_all, parameters: "fh offset buf count type status", timed: true},
		{name: "MPI_File_read", decode: MPI_File_read, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_write", decode: MPI_File_write, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_read_all", decode: MPI_File_read_all, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_write_all", decode: MPI_File_write_all, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_read_shared", decode: MPI_File_read_shared, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_write_shared", decode: MPI_File_write_shared, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_read_ordered", decode: MPI_File_read_ordered, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_write_ordered", decode: MPI_File_write_ordered, parameters: "fh buf count type status", timed: true},
		{name: "MPI_File_iread_at", decode: MPI_File_iread_at, parameters: "fh offset buf count type request", timed: true},
		{name: "MPI_File_iwrite_at", decode: MPI_File_iwrite_at, parameters: "fh offset buf count type request", timed: true},
		{name: "MPI_File_iread_at_all", decode: MPI_File_iread_at_all, parameters: "fh offset buf count type request", timed: true},
		{name: "MPI_File_iwrite_at_all", decode: MPI_File_iwrite_at_all, parameters: "fh offset buf count type request", timed: true},
		{name: "MPI_File_iread", decode: MPI_File_iread, parameters: "fh buf count type request", timed: true},
		{name: "MPI_File_iwrite", decode: MPI_File_iwrite, parameters: "fh buf count type request", timed: true},
		{name: "MPI_File_iread_all", decode: MPI_File_iread_all, parameters: "fh buf count type request", timed: true},
		{name: "MPI_File_iwrite_all", decode: MPI_File_iwrite_all, parameters: "fh buf count type request", timed: true},
		{name: "MPI_File_iread_shared", decode: MPI_File_iread_shared, parameters: "fh buf count type request", timed: true},
		{name: "MPI_File_iwrite_shared", decode: MPI_File_iwrite_shared, parameters: "fh buf count type request", timed: true},
		{name: "MPI_File_read_at_all_begin", decode: MPI_File_read_at_all_begin, parameters: "fh offset buf count type", timed: true},
		{name: "MPI_File_write_at_all_begin", decode: MPI_File_write_at_all_begin, parameters: "fh offset buf count type", timed: true},
		{name: "MPI_File_read_all_begin", decode: MPI_File_read_all_begin, parameters: "fh buf count type", timed: true},
		{name: "MPI_File_write_all_begin", decode: MPI_File_write_all_begin, parameters: "fh buf count type", timed: true},
		{name: "MPI_File_read_ordered_begin", decode: MPI_File_read_ordered_begin, parameters: "fh buf count type", timed: true},
		{name: "MPI_File_write_ordered_begin", decode: MPI_File_write_ordered_begin, parameters: "fh buf count type", timed: true},
		{name: "MPI_File_read_at_all_end", decode: MPI_File_read_at_all_end, parameters: "fh buf status"},
		{name: "MPI_File_write_at_all_end", decode: MPI_File_write_at_all_end, parameters: "fh buf status"},
		{name: "MPI_File_read_all_end", decode: MPI_File_read_all_end, parameters: "fh buf status"},
		{name: "MPI_File_write_all_end", decode: MPI_File_write_all_end, parameters: "fh buf status"},
		{name: "MPI_File_read_ordered_end", decode: MPI_File_read_ordered_end, parameters: "fh buf status"},
		{name: "MPI_File_write_ordered_end", decode: MPI_File_write_ordered_end, parameters: "fh buf status"},
	}
}

func MPI_Init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(initialize(p0, p1))
}

func MPI_Init_thread(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	p2 := d.integer(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(initThread(p0, p1, p2, p3))
}

func MPI_Finalize(call *Call) error {
	d := decoder{Call: call}
	if d.failed() {
		return d.failure()
	}
	return d.raise(finalize())
}

func MPI_Abort(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(abortJob(p0, p1))
}

func MPI_Query_thread(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(queryThread(p0))
}

func MPI_Is_thread_main(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(isThreadMain(p0))
}

func MPI_Get_processor_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outText(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getProcessorName(p0, p1))
}

func MPI_Get_hw_resource_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getHwResourceInfo(p0))
}

func MPI_Alloc_mem(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.hints(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(allocMem(p0, p1, p2))
}

func MPI_Free_mem(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(freeMem(p0))
}

func MPI_Send(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(send(p0, p1, p2, p3))
}

func MPI_Rsend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(send(p0, p1, p2, p3))
}

func MPI_Ssend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(ssend(p0, p1, p2, p3))
}

func MPI_Bsend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(bsend(p0, p1, p2, p3))
}

func MPI_Recv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.status(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(recv(p0, p1, p2, p3, p4))
}

func MPI_Sendrecv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.data(5)
	p4 := d.integer(8)
	p5 := d.integer(9)
	p6 := d.comm(10)
	p7 := d.status(11)
	if d.failed() {
		return d.failure()
	}
	return d.raise(sendrecv(p0, p1, p2, p3, p4, p5, p6, p7))
}

func MPI_Sendrecv_replace(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.integer(5)
	p4 := d.integer(6)
	p5 := d.comm(7)
	p6 := d.status(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(sendrecvReplace(p0, p1, p2, p3, p4, p5, p6))
}

func MPI_Isend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(isend(p0, p1, p2, p3, p4))
}

func MPI_Irsend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(isend(p0, p1, p2, p3, p4))
}

func MPI_Issend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(issend(p0, p1, p2, p3, p4))
}

func MPI_Ibsend(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(ibsend(p0, p1, p2, p3, p4))
}

func MPI_Irecv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(irecv(p0, p1, p2, p3, p4))
}

func MPI_Isendrecv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.data(5)
	p4 := d.integer(8)
	p5 := d.integer(9)
	p6 := d.comm(10)
	p7 := d.outHandle(11)
	if d.failed() {
		return d.failure()
	}
	return d.raise(isendrecv(p0, p1, p2, p3, p4, p5, p6, p7))
}

func MPI_Isendrecv_replace(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.integer(5)
	p4 := d.integer(6)
	p5 := d.comm(7)
	p6 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(isendrecvReplace(p0, p1, p2, p3, p4, p5, p6))
}

func MPI_Send_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(sendInit(p0, p1, p2, p3, p4))
}

func MPI_Rsend_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(sendInit(p0, p1, p2, p3, p4))
}

func MPI_Ssend_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(ssendInit(p0, p1, p2, p3, p4))
}

func MPI_Bsend_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(bsendInit(p0, p1, p2, p3, p4))
}

func MPI_Recv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.integer(4)
	p3 := d.comm(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(recvInit(p0, p1, p2, p3, p4))
}

func MPI_Probe(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.comm(2)
	p3 := d.status(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(probe(p0, p1, p2, p3))
}

func MPI_Iprobe(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.comm(2)
	p3 := d.out32(3)
	p4 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(iprobe(p0, p1, p2, p3, p4))
}

func MPI_Mprobe(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.comm(2)
	p3 := d.outHandle(3)
	p4 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(mprobe(p0, p1, p2, p3, p4))
}

func MPI_Improbe(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.comm(2)
	p3 := d.out32(3)
	p4 := d.outHandle(4)
	p5 := d.status(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(improbe(p0, p1, p2, p3, p4, p5))
}

func MPI_Mrecv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.outHandle(3)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(mrecv(p0, p1, p2))
}

func MPI_Imrecv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.outHandle(3)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(imrecv(p0, p1, p2))
}

func MPI_Buffer_attach(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(bufferAttach(p0, p1))
}

func MPI_Buffer_detach(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out64(0)
	p1 := d.outCount(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(bufferDetach(p0, p1))
}

func MPI_Buffer_flush(call *Call) error {
	d := decoder{Call: call}
	if d.failed() {
		return d.failure()
	}
	return d.raise(bufferFlush())
}

func MPI_Buffer_iflush(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(bufferIflush(p0))
}

func MPI_Comm_attach_buffer(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.address(1)
	p2 := d.integer(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commAttachBuffer(p0, p1, p2))
}

func MPI_Comm_detach_buffer(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out64(1)
	p2 := d.outCount(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commDetachBuffer(p0, p1, p2))
}

func MPI_Comm_flush_buffer(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commFlushBuffer(p0))
}

func MPI_Comm_iflush_buffer(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commIflushBuffer(p0, p1))
}

func MPI_Psend_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.datatype(3)
	p4 := d.integer(4)
	p5 := d.integer(5)
	p6 := d.comm(6)
	p7 := d.hints(7)
	p8 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(psendInit(p0, p1, p2, p3, p4, p5, p6, p7, p8))
}

func MPI_Precv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.datatype(3)
	p4 := d.integer(4)
	p5 := d.integer(5)
	p6 := d.comm(6)
	p7 := d.hints(7)
	p8 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(precvInit(p0, p1, p2, p3, p4, p5, p6, p7, p8))
}

func MPI_Pready(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.handle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(pready(p0, p1))
}

func MPI_Pready_range(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.handle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(preadyRange(p0, p1, p2))
}

func MPI_Pready_list(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.array32(1)
	p2 := d.handle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(preadyList(p0, p1, p2))
}

func MPI_Parrived(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.integer(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(parrived(p0, p1, p2))
}

func MPI_Start(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(start(p0))
}

func MPI_Startall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(startall(p0))
}

func MPI_Wait(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	p1 := d.status(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(wait(p0, p1))
}

func MPI_Waitall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(waitall(p0, p1))
}

func MPI_Waitany(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.status(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(waitany(p0, p1, p2))
}

func MPI_Waitsome(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.array32(3)
	p3 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(waitsome(p0, p1, p2, p3))
}

func MPI_Test(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	p1 := d.out32(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(test(p0, p1, p2))
}

func MPI_Testall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.status(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(testall(p0, p1, p2))
}

func MPI_Testany(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.out32(3)
	p3 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(testany(p0, p1, p2, p3))
}

func MPI_Testsome(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.array32(3)
	p3 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(testsome(p0, p1, p2, p3))
}

func MPI_Request_get_status(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.out32(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(requestGetStatus(p0, p1, p2))
}

func MPI_Request_get_status_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.status(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(requestGetStatusAll(p0, p1, p2))
}

func MPI_Request_get_status_any(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.out32(3)
	p3 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(requestGetStatusAny(p0, p1, p2, p3))
}

func MPI_Request_get_status_some(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handles(0)
	p1 := d.out32(2)
	p2 := d.array32(3)
	p3 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(requestGetStatusSome(p0, p1, p2, p3))
}

func MPI_Request_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(requestFree(p0))
}

func MPI_Cancel(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cancel(p0))
}

func MPI_Grequest_start(call *Call) error {
	d := decoder{Call: call}
	p0 := d.generalized(0)
	p1 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(grequestStart(p0, p1))
}

func MPI_Grequest_complete(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(grequestComplete(p0))
}

func MPI_Get_count(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.datatype(1)
	p2 := d.outCount(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getCount(p0, p1, p2))
}

func MPI_Get_elements(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.datatype(1)
	p2 := d.outCount(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getElements(p0, p1, p2))
}

func MPI_Get_elements_x(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.datatype(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getElements(p0, p1, p2))
}

func MPI_Test_cancelled(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(testCancelled(p0, p1))
}

func MPI_Status_set_elements(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.datatype(1)
	p2 := d.integer(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusSetElements(p0, p1, p2))
}

func MPI_Status_set_elements_x(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.datatype(1)
	p2 := d.integer(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusSetElements(p0, p1, p2))
}

func MPI_Status_set_cancelled(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusSetCancelled(p0, p1))
}

func MPI_Status_get_source(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusGetSource(p0, p1))
}

func MPI_Status_get_tag(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusGetTag(p0, p1))
}

func MPI_Status_get_error(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusGetError(p0, p1))
}

func MPI_Status_set_source(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusSetSource(p0, p1))
}

func MPI_Status_set_tag(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusSetTag(p0, p1))
}

func MPI_Status_set_error(call *Call) error {
	d := decoder{Call: call}
	p0 := d.realStatus(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(statusSetError(p0, p1))
}

func MPI_Type_contiguous(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.datatype(1)
	p3 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeContiguous(p0, p1, p2, p3))
}

func MPI_Type_vector(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.integer(1)
	p3 := d.integer(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeVector(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_create_hvector(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.integer(1)
	p3 := d.integer(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateHvector(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_indexed(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.arrayCount(1)
	p3 := d.arrayCount(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeIndexed(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_create_hindexed(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.arrayCount(1)
	p3 := d.array64(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateHindexed(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_create_indexed_block(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.integer(1)
	p3 := d.arrayCount(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateIndexedBlock(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_create_hindexed_block(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.integer(1)
	p3 := d.array64(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateHindexedBlock(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_create_struct(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.arrayCount(1)
	p3 := d.array64(2)
	p4 := d.array32(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateStruct(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_create_subarray(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.arrayCount(1)
	p3 := d.arrayCount(2)
	p4 := d.arrayCount(3)
	p5 := d.integer(4)
	p6 := d.datatype(5)
	p7 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateSubarray(p0, p1, p2, p3, p4, p5, p6, p7))
}

func MPI_Type_create_darray(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.integer(1)
	p3 := d.integer(2)
	p4 := d.arrayCount(3)
	p5 := d.array32(4)
	p6 := d.array32(5)
	p7 := d.array32(6)
	p8 := d.integer(7)
	p9 := d.datatype(8)
	p10 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateDarray(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10))
}

func MPI_Type_create_resized(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.datatype(0)
	p2 := d.integer(1)
	p3 := d.integer(2)
	p4 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateResized(p0, p1, p2, p3, p4))
}

func MPI_Type_hvector(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.integer(1)
	p3 := d.integer(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateHvector(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_hindexed(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.array32(1)
	p3 := d.array64(2)
	p4 := d.datatype(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateHindexed(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_struct(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.integer(0)
	p2 := d.array32(1)
	p3 := d.array64(2)
	p4 := d.array32(3)
	p5 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateStruct(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_dup(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeDup(p0, p1))
}

func MPI_Type_create_f90_integer(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateF90Integer(p0, p1))
}

func MPI_Type_create_f90_real(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateF90Real(p0, p1, p2))
}

func MPI_Type_create_f90_complex(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateF90Complex(p0, p1, p2))
}

func MPI_Type_match_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeMatchSize(p0, p1, p2))
}

func MPI_Type_get_value_index(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.datatype(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetValueIndex(p0, p1, p2))
}

func MPI_Type_commit(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCommit(p0))
}

func MPI_Type_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeFree(p0))
}

func MPI_Type_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeSize(p0, p1))
}

func MPI_Type_size_c(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeSize(p0, p1))
}

func MPI_Type_size_x(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeSize(p0, p1))
}

func MPI_Type_get_extent(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetExtent(p0, p1, p2))
}

func MPI_Type_get_extent_x(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetExtent(p0, p1, p2))
}

func MPI_Type_get_true_extent(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetTrueExtent(p0, p1, p2))
}

func MPI_Type_get_true_extent_x(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetTrueExtent(p0, p1, p2))
}

func MPI_Type_extent(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeExtent(p0, p1))
}

func MPI_Type_lb(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeLb(p0, p1))
}

func MPI_Type_ub(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeUb(p0, p1))
}

func MPI_Type_get_envelope(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out32(1)
	p2 := d.out32(2)
	p3 := d.out32(3)
	p4 := d.out32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetEnvelope(p0, p1, p2, p3, p4))
}

func MPI_Type_get_envelope_c(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.out64(1)
	p2 := d.out64(2)
	p3 := d.out64(3)
	p4 := d.out64(4)
	p5 := d.out32(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetEnvelopeC(p0, p1, p2, p3, p4, p5))
}

func MPI_Type_get_contents(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.integer(3)
	p4 := d.array32(4)
	p5 := d.array64(5)
	p6 := d.array32(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetContents(p0, p1, p2, p3, p4, p5, p6))
}

func MPI_Type_get_contents_c(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.integer(3)
	p4 := d.integer(4)
	p5 := d.array32(5)
	p6 := d.array64(6)
	p7 := d.array64(7)
	p8 := d.array32(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetContentsC(p0, p1, p2, p3, p4, p5, p6, p7, p8))
}

func MPI_Type_set_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.text(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeSetName(p0, p1))
}

func MPI_Type_get_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.outText(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeGetName(p0, p1, p2))
}

func MPI_Pack(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.address(3)
	p2 := d.integer(4)
	p3 := d.outCount(5)
	p4 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(pack(p0, p1, p2, p3, p4))
}

func MPI_Unpack(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.integer(1)
	p2 := d.outCount(2)
	p3 := d.data(3)
	p4 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(unpack(p0, p1, p2, p3, p4))
}

func MPI_Pack_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.datatype(1)
	p2 := d.comm(2)
	p3 := d.outCount(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(packSize(p0, p1, p2, p3))
}

func MPI_Pack_external(call *Call) error {
	d := decoder{Call: call}
	p0 := d.text(0)
	p1 := d.data(1)
	p2 := d.address(4)
	p3 := d.integer(5)
	p4 := d.out64(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(packExternal(p0, p1, p2, p3, p4))
}

func MPI_Unpack_external(call *Call) error {
	d := decoder{Call: call}
	p0 := d.text(0)
	p1 := d.address(1)
	p2 := d.integer(2)
	p3 := d.out64(3)
	p4 := d.data(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(unpackExternal(p0, p1, p2, p3, p4))
}

func MPI_Pack_external_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.text(0)
	p1 := d.integer(1)
	p2 := d.datatype(2)
	p3 := d.out64(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(packExternalSize(p0, p1, p2, p3))
}

func MPI_Barrier(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	if d.failed() {
		return d.failure()
	}
	k := p0.collectiveToRun()
	return d.raise(k.run(k.barrier()))
}

func MPI_Ibarrier(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	k := p0.collectiveToStart()
	return d.raise(k.start(k.barrier(), p1))
}

func MPI_Barrier_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.hints(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	k := p0.collectiveToPersist()
	return d.raise(k.persist(k.barrier(), p1, p2))
}

func MPI_Bcast(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.comm(4)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.bcast(p0, p1)))
}

func MPI_Ibcast(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.comm(4)
	p3 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.bcast(p0, p1), p3))
}

func MPI_Bcast_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.integer(3)
	p2 := d.comm(4)
	p3 := d.hints(5)
	p4 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.bcast(p0, p1), p3, p4))
}

func MPI_Gather(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.integer(6)
	p3 := d.comm(7)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToRun()
	return d.raise(k.run(k.gather(p0, p1, p2)))
}

func MPI_Igather(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.integer(6)
	p3 := d.comm(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToStart()
	return d.raise(k.start(k.gather(p0, p1, p2), p4))
}

func MPI_Gather_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.integer(6)
	p3 := d.comm(7)
	p4 := d.hints(8)
	p5 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToPersist()
	return d.raise(k.persist(k.gather(p0, p1, p2), p4, p5))
}

func MPI_Gatherv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.integer(7)
	p3 := d.comm(8)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToRun()
	return d.raise(k.run(k.gatherv(p0, p1, p2)))
}

func MPI_Igatherv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.integer(7)
	p3 := d.comm(8)
	p4 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToStart()
	return d.raise(k.start(k.gatherv(p0, p1, p2), p4))
}

func MPI_Gatherv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.integer(7)
	p3 := d.comm(8)
	p4 := d.hints(9)
	p5 := d.outHandle(10)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToPersist()
	return d.raise(k.persist(k.gatherv(p0, p1, p2), p4, p5))
}

func MPI_Scatter(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.integer(6)
	p3 := d.comm(7)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToRun()
	return d.raise(k.run(k.scatter(p0, p1, p2)))
}

func MPI_Iscatter(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.integer(6)
	p3 := d.comm(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToStart()
	return d.raise(k.start(k.scatter(p0, p1, p2), p4))
}

func MPI_Scatter_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.integer(6)
	p3 := d.comm(7)
	p4 := d.hints(8)
	p5 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToPersist()
	return d.raise(k.persist(k.scatter(p0, p1, p2), p4, p5))
}

func MPI_Scatterv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.data(4)
	p2 := d.integer(7)
	p3 := d.comm(8)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToRun()
	return d.raise(k.run(k.scatterv(p0, p1, p2)))
}

func MPI_Iscatterv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.data(4)
	p2 := d.integer(7)
	p3 := d.comm(8)
	p4 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToStart()
	return d.raise(k.start(k.scatterv(p0, p1, p2), p4))
}

func MPI_Scatterv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.data(4)
	p2 := d.integer(7)
	p3 := d.comm(8)
	p4 := d.hints(9)
	p5 := d.outHandle(10)
	if d.failed() {
		return d.failure()
	}
	k := p3.collectiveToPersist()
	return d.raise(k.persist(k.scatterv(p0, p1, p2), p4, p5))
}

func MPI_Allgather(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.allgather(p0, p1)))
}

func MPI_Iallgather(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.allgather(p0, p1), p3))
}

func MPI_Allgather_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.hints(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.allgather(p0, p1), p3, p4))
}

func MPI_Allgatherv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.comm(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.allgatherv(p0, p1)))
}

func MPI_Iallgatherv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.comm(7)
	p3 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.allgatherv(p0, p1), p3))
}

func MPI_Allgatherv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.comm(7)
	p3 := d.hints(8)
	p4 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.allgatherv(p0, p1), p3, p4))
}

func MPI_Alltoall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.alltoall(p0, p1)))
}

func MPI_Ialltoall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.alltoall(p0, p1), p3))
}

func MPI_Alltoall_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.hints(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.alltoall(p0, p1), p3, p4))
}

func MPI_Alltoallv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.vector(4)
	p2 := d.comm(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.alltoallv(p0, p1)))
}

func MPI_Ialltoallv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.vector(4)
	p2 := d.comm(8)
	p3 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.alltoallv(p0, p1), p3))
}

func MPI_Alltoallv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.vector(4)
	p2 := d.comm(8)
	p3 := d.hints(9)
	p4 := d.outHandle(10)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.alltoallv(p0, p1), p3, p4))
}

func MPI_Alltoallw(call *Call) error {
	d := decoder{Call: call}
	p0 := d.typedVector(0)
	p1 := d.typedVector(4)
	p2 := d.comm(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.alltoallw(p0, p1)))
}

func MPI_Ialltoallw(call *Call) error {
	d := decoder{Call: call}
	p0 := d.typedVector(0)
	p1 := d.typedVector(4)
	p2 := d.comm(8)
	p3 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.alltoallw(p0, p1), p3))
}

func MPI_Alltoallw_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.typedVector(0)
	p1 := d.typedVector(4)
	p2 := d.comm(8)
	p3 := d.hints(9)
	p4 := d.outHandle(10)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.alltoallw(p0, p1), p3, p4))
}

func MPI_Reduce(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.integer(5)
	p2 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.reduce(p0, p1)))
}

func MPI_Ireduce(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.integer(5)
	p2 := d.comm(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.reduce(p0, p1), p3))
}

func MPI_Reduce_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.integer(5)
	p2 := d.comm(6)
	p3 := d.hints(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.reduce(p0, p1), p3, p4))
}

func MPI_Allreduce(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToRun()
	return d.raise(k.run(k.allreduce(p0)))
}

func MPI_Iallreduce(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToStart()
	return d.raise(k.start(k.allreduce(p0), p2))
}

func MPI_Allreduce_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.hints(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToPersist()
	return d.raise(k.persist(k.allreduce(p0), p2, p3))
}

func MPI_Reduce_scatter_block(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToRun()
	return d.raise(k.run(k.reduceScatterBlock(p0)))
}

func MPI_Ireduce_scatter_block(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToStart()
	return d.raise(k.start(k.reduceScatterBlock(p0), p2))
}

func MPI_Reduce_scatter_block_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.hints(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToPersist()
	return d.raise(k.persist(k.reduceScatterBlock(p0), p2, p3))
}

func MPI_Reduce_scatter(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	p2 := d.arrayCount(2)
	p3 := d.datatype(3)
	p4 := d.handle(4)
	p5 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	k := p5.collectiveToRun()
	return d.raise(k.run(k.reduceScatter(p0, p1, p2, p3, p4)))
}

func MPI_Ireduce_scatter(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	p2 := d.arrayCount(2)
	p3 := d.datatype(3)
	p4 := d.handle(4)
	p5 := d.comm(5)
	p6 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	k := p5.collectiveToStart()
	return d.raise(k.start(k.reduceScatter(p0, p1, p2, p3, p4), p6))
}

func MPI_Reduce_scatter_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	p2 := d.arrayCount(2)
	p3 := d.datatype(3)
	p4 := d.handle(4)
	p5 := d.comm(5)
	p6 := d.hints(6)
	p7 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p5.collectiveToPersist()
	return d.raise(k.persist(k.reduceScatter(p0, p1, p2, p3, p4), p6, p7))
}

func MPI_Scan(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToRun()
	return d.raise(k.run(k.scan(p0)))
}

func MPI_Iscan(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToStart()
	return d.raise(k.start(k.scan(p0), p2))
}

func MPI_Scan_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.hints(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToPersist()
	return d.raise(k.persist(k.scan(p0), p2, p3))
}

func MPI_Exscan(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToRun()
	return d.raise(k.run(k.exscan(p0)))
}

func MPI_Iexscan(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.outHandle(6)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToStart()
	return d.raise(k.start(k.exscan(p0), p2))
}

func MPI_Exscan_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	p1 := d.comm(5)
	p2 := d.hints(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p1.collectiveToPersist()
	return d.raise(k.persist(k.exscan(p0), p2, p3))
}

func MPI_Neighbor_allgather(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.neighborAllgather(p0, p1)))
}

func MPI_Ineighbor_allgather(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.neighborAllgather(p0, p1), p3))
}

func MPI_Neighbor_allgather_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.hints(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.neighborAllgather(p0, p1), p3, p4))
}

func MPI_Neighbor_allgatherv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.comm(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.neighborAllgatherv(p0, p1)))
}

func MPI_Ineighbor_allgatherv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.comm(7)
	p3 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.neighborAllgatherv(p0, p1), p3))
}

func MPI_Neighbor_allgatherv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.vector(3)
	p2 := d.comm(7)
	p3 := d.hints(8)
	p4 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.neighborAllgatherv(p0, p1), p3, p4))
}

func MPI_Neighbor_alltoall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.neighborAlltoall(p0, p1)))
}

func MPI_Ineighbor_alltoall(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.outHandle(7)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.neighborAlltoall(p0, p1), p3))
}

func MPI_Neighbor_alltoall_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.comm(6)
	p3 := d.hints(7)
	p4 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.neighborAlltoall(p0, p1), p3, p4))
}

func MPI_Neighbor_alltoallv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.vector(4)
	p2 := d.comm(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.neighborAlltoallv(p0, p1)))
}

func MPI_Ineighbor_alltoallv(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.vector(4)
	p2 := d.comm(8)
	p3 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.neighborAlltoallv(p0, p1), p3))
}

func MPI_Neighbor_alltoallv_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.vector(0)
	p1 := d.vector(4)
	p2 := d.comm(8)
	p3 := d.hints(9)
	p4 := d.outHandle(10)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.neighborAlltoallv(p0, p1), p3, p4))
}

func MPI_Neighbor_alltoallw(call *Call) error {
	d := decoder{Call: call}
	p0 := d.wideVector(0)
	p1 := d.wideVector(4)
	p2 := d.comm(8)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToRun()
	return d.raise(k.run(k.neighborAlltoallw(p0, p1)))
}

func MPI_Ineighbor_alltoallw(call *Call) error {
	d := decoder{Call: call}
	p0 := d.wideVector(0)
	p1 := d.wideVector(4)
	p2 := d.comm(8)
	p3 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToStart()
	return d.raise(k.start(k.neighborAlltoallw(p0, p1), p3))
}

func MPI_Neighbor_alltoallw_init(call *Call) error {
	d := decoder{Call: call}
	p0 := d.wideVector(0)
	p1 := d.wideVector(4)
	p2 := d.comm(8)
	p3 := d.hints(9)
	p4 := d.outHandle(10)
	if d.failed() {
		return d.failure()
	}
	k := p2.collectiveToPersist()
	return d.raise(k.persist(k.neighborAlltoallw(p0, p1), p3, p4))
}

func MPI_Reduce_local(call *Call) error {
	d := decoder{Call: call}
	p0 := d.operands(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(reduceLocal(p0))
}

func MPI_Op_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.isLarge(0)
	p1 := d.address(0)
	p2 := d.integer(1)
	p3 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(opCreate(p0, p1, p2, p3))
}

func MPI_Op_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(opFree(p0))
}

func MPI_Op_commutative(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(opCommutative(p0, p1))
}

func MPI_Group_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupSize(p0, p1))
}

func MPI_Group_rank(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupRank(p0, p1))
}

func MPI_Group_translate_ranks(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.group(3)
	p4 := d.array32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupTranslateRanks(p0, p1, p2, p3, p4))
}

func MPI_Group_compare(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.group(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupCompare(p0, p1, p2))
}

func MPI_Group_union(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.group(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupUnion(p0, p1, p2))
}

func MPI_Group_intersection(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.group(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupIntersection(p0, p1, p2))
}

func MPI_Group_difference(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.group(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupDifference(p0, p1, p2))
}

func MPI_Group_incl(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupIncl(p0, p1, p2, p3))
}

func MPI_Group_excl(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupExcl(p0, p1, p2, p3))
}

func MPI_Group_range_incl(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupRangeIncl(p0, p1, p2, p3))
}

func MPI_Group_range_excl(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupRangeExcl(p0, p1, p2, p3))
}

func MPI_Group_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(groupFree(p0))
}

func MPI_Comm_rank(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commRank(p0, p1))
}

func MPI_Comm_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commSize(p0, p1))
}

func MPI_Comm_group(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commGroup(p0, p1))
}

func MPI_Comm_compare(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.comm(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commCompare(p0, p1, p2))
}

func MPI_Comm_test_inter(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commTestInter(p0, p1))
}

func MPI_Comm_remote_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commRemoteSize(p0, p1))
}

func MPI_Comm_remote_group(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commRemoteGroup(p0, p1))
}

func MPI_Comm_set_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.text(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commSetName(p0, p1))
}

func MPI_Comm_get_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.outText(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commGetName(p0, p1, p2))
}

func MPI_Comm_set_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.hints(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commSetInfo(p0, p1))
}

func MPI_Comm_get_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commGetInfo(p0, p1))
}

func MPI_Comm_get_parent(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commGetParent(p0))
}

func MPI_Comm_dup(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commDup(p0, p1))
}

func MPI_Comm_dup_with_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.hints(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commDupWithInfo(p0, p1, p2))
}

func MPI_Comm_idup(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.outHandle(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commIdup(p0, p1, p2))
}

func MPI_Comm_idup_with_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.hints(1)
	p2 := d.outHandle(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commIdupWithInfo(p0, p1, p2, p3))
}

func MPI_Comm_split(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commSplit(p0, p1, p2, p3))
}

func MPI_Comm_split_type(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.hints(3)
	p4 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commSplitType(p0, p1, p2, p3, p4))
}

func MPI_Comm_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.group(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commCreate(p0, p1, p2))
}

func MPI_Comm_create_group(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.group(1)
	p2 := d.integer(2)
	p3 := d.outHandle(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commCreateGroup(p0, p1, p2, p3))
}

func MPI_Intercomm_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.handle(2)
	p3 := d.integer(3)
	p4 := d.integer(4)
	p5 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(intercommCreate(p0, p1, p2, p3, p4, p5))
}

func MPI_Intercomm_merge(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(intercommMerge(p0, p1, p2))
}

func MPI_Comm_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.commRef(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commFree(p0))
}

func MPI_Comm_disconnect(call *Call) error {
	d := decoder{Call: call}
	p0 := d.commRef(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commFree(p0))
}

func MPI_Topo_test(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(topoTest(p0, p1))
}

func MPI_Dims_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(dimsCreate(p0, p1, p2))
}

func MPI_Cart_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.integer(4)
	p5 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartCreate(p0, p1, p2, p3, p4, p5))
}

func MPI_Cart_sub(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.array32(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartSub(p0, p1, p2))
}

func MPI_Cart_map(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.out32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartMap(p0, p1, p2, p3, p4))
}

func MPI_Cartdim_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartdimGet(p0, p1))
}

func MPI_Cart_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.array32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartGet(p0, p1, p2, p3, p4))
}

func MPI_Cart_rank(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.array32(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartRank(p0, p1, p2))
}

func MPI_Cart_coords(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.array32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartCoords(p0, p1, p2, p3))
}

func MPI_Cart_shift(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.out32(3)
	p4 := d.out32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(cartShift(p0, p1, p2, p3, p4))
}

func MPI_Graph_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.integer(4)
	p5 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(graphCreate(p0, p1, p2, p3, p4, p5))
}

func MPI_Graph_map(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.out32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(graphMap(p0, p1, p2, p3, p4))
}

func MPI_Graphdims_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(graphdimsGet(p0, p1, p2))
}

func MPI_Graph_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.array32(3)
	p4 := d.array32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(graphGet(p0, p1, p2, p3, p4))
}

func MPI_Graph_neighbors_count(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(graphNeighborsCount(p0, p1, p2))
}

func MPI_Graph_neighbors(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.array32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(graphNeighbors(p0, p1, p2, p3))
}

func MPI_Dist_graph_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.array32(4)
	p5 := d.array32(5)
	p6 := d.hints(6)
	p7 := d.integer(7)
	p8 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(distGraphCreate(p0, p1, p2, p3, p4, p5, p6, p7, p8))
}

func MPI_Dist_graph_create_adjacent(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.integer(4)
	p5 := d.array32(5)
	p6 := d.array32(6)
	p7 := d.hints(7)
	p8 := d.integer(8)
	p9 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	return d.raise(distGraphCreateAdjacent(p0, p1, p2, p3, p4, p5, p6, p7, p8, p9))
}

func MPI_Dist_graph_neighbors_count(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.out32(1)
	p2 := d.out32(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(distGraphNeighborsCount(p0, p1, p2, p3))
}

func MPI_Dist_graph_neighbors(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.array32(2)
	p3 := d.array32(3)
	p4 := d.integer(4)
	p5 := d.array32(5)
	p6 := d.array32(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(distGraphNeighbors(p0, p1, p2, p3, p4, p5, p6))
}

func MPI_Comm_create_keyval(call *Call) error {
	d := decoder{Call: call}
	p0 := d.keyval(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commCreateKeyval(p0))
}

func MPI_Type_create_keyval(call *Call) error {
	d := decoder{Call: call}
	p0 := d.keyval(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(typeCreateKeyval(p0))
}

func MPI_Win_create_keyval(call *Call) error {
	d := decoder{Call: call}
	p0 := d.keyval(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winCreateKeyval(p0))
}

func MPI_Keyval_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.keyval(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commCreateKeyval(p0))
}

func MPI_Comm_free_keyval(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(freeKeyval(p0))
}

func MPI_Type_free_keyval(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(freeKeyval(p0))
}

func MPI_Win_free_keyval(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(freeKeyval(p0))
}

func MPI_Keyval_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(freeKeyval(p0))
}

func MPI_Comm_set_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.integer(1)
	p2 := d.address(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setAttr(p0, p1, p2))
}

func MPI_Type_set_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.integer(1)
	p2 := d.address(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setAttr(p0, p1, p2))
}

func MPI_Win_set_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.integer(1)
	p2 := d.address(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setAttr(p0, p1, p2))
}

func MPI_Attr_put(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.address(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setAttr(p0, p1, p2))
}

func MPI_Comm_get_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.integer(1)
	p2 := d.out64(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commGetAttr(p0, p1, p2, p3))
}

func MPI_Type_get_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.integer(1)
	p2 := d.out64(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getAttr(p0, p1, p2, p3))
}

func MPI_Win_get_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.integer(1)
	p2 := d.out64(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winGetAttr(p0, p1, p2, p3))
}

func MPI_Attr_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	p2 := d.out64(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(commGetAttr(p0, p1, p2, p3))
}

func MPI_Comm_delete_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(deleteAttr(p0, p1))
}

func MPI_Type_delete_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.datatype(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(deleteAttr(p0, p1))
}

func MPI_Win_delete_attr(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(deleteAttr(p0, p1))
}

func MPI_Attr_delete(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(deleteAttr(p0, p1))
}

func MPI_Info_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoCreate(p0))
}

func MPI_Info_create_env(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.address(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoCreateEnv(p0, p1, p2))
}

func MPI_Info_dup(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoDup(p0, p1))
}

func MPI_Info_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoFree(p0))
}

func MPI_Info_set(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.text(1)
	p2 := d.text(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoSet(p0, p1, p2))
}

func MPI_Info_delete(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.text(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoDelete(p0, p1))
}

func MPI_Info_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.text(1)
	p2 := d.integer(2)
	p3 := d.outText(3)
	p4 := d.out32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoGet(p0, p1, p2, p3, p4))
}

func MPI_Info_get_string(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.text(1)
	p2 := d.out32(2)
	p3 := d.address(3)
	p4 := d.out32(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoGetString(p0, p1, p2, p3, p4))
}

func MPI_Info_get_valuelen(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.text(1)
	p2 := d.out32(2)
	p3 := d.out32(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoGetValuelen(p0, p1, p2, p3))
}

func MPI_Info_get_nkeys(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoGetNkeys(p0, p1))
}

func MPI_Info_get_nthkey(call *Call) error {
	d := decoder{Call: call}
	p0 := d.info(0)
	p1 := d.integer(1)
	p2 := d.outText(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(infoGetNthkey(p0, p1, p2))
}

func MPI_Comm_create_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(createErrhandler(p0, p1))
}

func MPI_Win_create_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(createErrhandler(p0, p1))
}

func MPI_File_create_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(createErrhandler(p0, p1))
}

func MPI_Errhandler_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(createErrhandler(p0, p1))
}

func MPI_Comm_set_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.errhandler(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setErrhandler(p0, p1))
}

func MPI_Win_set_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.errhandler(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setErrhandler(p0, p1))
}

func MPI_File_set_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.fileOrNull(0)
	p1 := d.errhandler(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setErrhandler(p0, p1))
}

func MPI_Errhandler_set(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.errhandler(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(setErrhandler(p0, p1))
}

func MPI_Comm_get_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getErrhandler(p0, p1))
}

func MPI_Win_get_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getErrhandler(p0, p1))
}

func MPI_File_get_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.fileOrNull(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getErrhandler(p0, p1))
}

func MPI_Errhandler_get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.earlyComm(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getErrhandler(p0, p1))
}

func MPI_Comm_call_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.comm(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(callErrhandler(p0, p1))
}

func MPI_Win_call_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(callErrhandler(p0, p1))
}

func MPI_File_call_errhandler(call *Call) error {
	d := decoder{Call: call}
	p0 := d.fileOrNull(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(callErrhandler(p0, p1))
}

func MPI_Errhandler_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.outHandle(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(errhandlerFree(p0))
}

func MPI_Error_class(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(errorClass(p0, p1))
}

func MPI_Error_string(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.outText(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(errorString(p0, p1, p2))
}

func MPI_Add_error_class(call *Call) error {
	d := decoder{Call: call}
	p0 := d.out32(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(addErrorClass(p0))
}

func MPI_Add_error_code(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(addErrorCode(p0, p1))
}

func MPI_Add_error_string(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.text(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(addErrorString(p0, p1))
}

func MPI_Remove_error_class(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(removeErrorCode(p0))
}

func MPI_Remove_error_code(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(removeErrorCode(p0))
}

func MPI_Remove_error_string(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(removeErrorString(p0))
}

func MPI_Win_create(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.hints(3)
	p4 := d.comm(4)
	p5 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winCreate(p0, p1, p2, p3, p4, p5))
}

func MPI_Win_allocate(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.hints(2)
	p3 := d.comm(3)
	p4 := d.out64(4)
	p5 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winAllocate(p0, p1, p2, p3, p4, p5))
}

func MPI_Win_allocate_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.hints(2)
	p3 := d.comm(3)
	p4 := d.out64(4)
	p5 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winAllocateShared(p0, p1, p2, p3, p4, p5))
}

func MPI_Win_create_dynamic(call *Call) error {
	d := decoder{Call: call}
	p0 := d.hints(0)
	p1 := d.comm(1)
	p2 := d.outHandle(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winCreateDynamic(p0, p1, p2))
}

func MPI_Win_shared_query(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.integer(1)
	p2 := d.out64(2)
	p3 := d.outCount(3)
	p4 := d.out64(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winSharedQuery(p0, p1, p2, p3, p4))
}

func MPI_Win_attach(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.address(1)
	p2 := d.integer(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winAttach(p0, p1, p2))
}

func MPI_Win_detach(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.address(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winDetach(p0, p1))
}

func MPI_Win_free(call *Call) error {
	d := decoder{Call: call}
	p0 := d.windowRef(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winFree(p0))
}

func MPI_Win_get_group(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winGetGroup(p0, p1))
}

func MPI_Win_set_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.text(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winSetName(p0, p1))
}

func MPI_Win_get_name(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.outText(1)
	p2 := d.out32(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winGetName(p0, p1, p2))
}

func MPI_Win_set_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.hints(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winSetInfo(p0, p1))
}

func MPI_Win_get_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winGetInfo(p0, p1))
}

func MPI_Put(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.target(3)
	p2 := d.window(7)
	if d.failed() {
		return d.failure()
	}
	return d.raise(put(p0, p1, p2))
}

func MPI_Get(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.target(3)
	p2 := d.window(7)
	if d.failed() {
		return d.failure()
	}
	return d.raise(get(p0, p1, p2))
}

func MPI_Accumulate(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.target(3)
	p2 := d.handle(7)
	p3 := d.window(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(accumulate(p0, p1, p2, p3))
}

func MPI_Get_accumulate(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.target(6)
	p3 := d.handle(10)
	p4 := d.window(11)
	if d.failed() {
		return d.failure()
	}
	return d.raise(getAccumulate(p0, p1, p2, p3, p4))
}

func MPI_Fetch_and_op(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	p2 := d.datatype(2)
	p3 := d.integer(3)
	p4 := d.integer(4)
	p5 := d.handle(5)
	p6 := d.window(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fetchAndOp(p0, p1, p2, p3, p4, p5, p6))
}

func MPI_Compare_and_swap(call *Call) error {
	d := decoder{Call: call}
	p0 := d.address(0)
	p1 := d.address(1)
	p2 := d.address(2)
	p3 := d.datatype(3)
	p4 := d.integer(4)
	p5 := d.integer(5)
	p6 := d.window(6)
	if d.failed() {
		return d.failure()
	}
	return d.raise(compareAndSwap(p0, p1, p2, p3, p4, p5, p6))
}

func MPI_Rput(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.target(3)
	p2 := d.window(7)
	p3 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(rput(p0, p1, p2, p3))
}

func MPI_Rget(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.target(3)
	p2 := d.window(7)
	p3 := d.outHandle(8)
	if d.failed() {
		return d.failure()
	}
	return d.raise(rget(p0, p1, p2, p3))
}

func MPI_Raccumulate(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.target(3)
	p2 := d.handle(7)
	p3 := d.window(8)
	p4 := d.outHandle(9)
	if d.failed() {
		return d.failure()
	}
	return d.raise(raccumulate(p0, p1, p2, p3, p4))
}

func MPI_Rget_accumulate(call *Call) error {
	d := decoder{Call: call}
	p0 := d.data(0)
	p1 := d.data(3)
	p2 := d.target(6)
	p3 := d.handle(10)
	p4 := d.window(11)
	p5 := d.outHandle(12)
	if d.failed() {
		return d.failure()
	}
	return d.raise(rgetAccumulate(p0, p1, p2, p3, p4, p5))
}

func MPI_Win_fence(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.window(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winFence(p0, p1))
}

func MPI_Win_post(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.window(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winPost(p0, p1, p2))
}

func MPI_Win_start(call *Call) error {
	d := decoder{Call: call}
	p0 := d.group(0)
	p1 := d.integer(1)
	p2 := d.window(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winStart(p0, p1, p2))
}

func MPI_Win_complete(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winComplete(p0))
}

func MPI_Win_wait(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winWait(p0))
}

func MPI_Win_test(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winTest(p0, p1))
}

func MPI_Win_lock(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	p3 := d.window(3)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winLock(p0, p1, p2, p3))
}

func MPI_Win_unlock(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.window(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winUnlock(p0, p1))
}

func MPI_Win_lock_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.window(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winLockAll(p0, p1))
}

func MPI_Win_unlock_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winUnlockAll(p0))
}

func MPI_Win_flush(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.window(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winFlush(p0, p1))
}

func MPI_Win_flush_local(call *Call) error {
	d := decoder{Call: call}
	p0 := d.integer(0)
	p1 := d.window(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winFlushLocal(p0, p1))
}

func MPI_Win_flush_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winFlushAll(p0))
}

func MPI_Win_flush_local_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winFlushLocalAll(p0))
}

func MPI_Win_sync(call *Call) error {
	d := decoder{Call: call}
	p0 := d.window(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(winSync(p0))
}

func MPI_File_open(call *Call) error {
	d := decoder{Call: call}
	p0 := d.handle(0)
	p1 := d.text(1)
	p2 := d.integer(2)
	p3 := d.hints(3)
	p4 := d.out64(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileOpen(p0, p1, p2, p3, p4))
}

func MPI_File_close(call *Call) error {
	d := decoder{Call: call}
	p0 := d.fileRef(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileClose(p0))
}

func MPI_File_delete(call *Call) error {
	d := decoder{Call: call}
	p0 := d.text(0)
	p1 := d.hints(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileDelete(p0, p1))
}

func MPI_File_set_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSetSize(p0, p1))
}

func MPI_File_preallocate(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(filePreallocate(p0, p1))
}

func MPI_File_get_size(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetSize(p0, p1))
}

func MPI_File_get_group(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetGroup(p0, p1))
}

func MPI_File_get_amode(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetAmode(p0, p1))
}

func MPI_File_set_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.hints(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSetInfo(p0, p1))
}

func MPI_File_get_info(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.outHandle(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetInfo(p0, p1))
}

func MPI_File_set_view(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.datatype(2)
	p3 := d.datatype(3)
	p4 := d.text(4)
	p5 := d.hints(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSetView(p0, p1, p2, p3, p4, p5))
}

func MPI_File_get_view(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.out64(1)
	p2 := d.outHandle(2)
	p3 := d.outHandle(3)
	p4 := d.outText(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetView(p0, p1, p2, p3, p4))
}

func MPI_File_get_type_extent(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.datatype(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetTypeExtent(p0, p1, p2))
}

func MPI_File_get_byte_offset(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.out64(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetByteOffset(p0, p1, p2))
}

func MPI_File_set_atomicity(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSetAtomicity(p0, p1))
}

func MPI_File_get_atomicity(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.out32(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetAtomicity(p0, p1))
}

func MPI_File_sync(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSync(p0))
}

func MPI_File_seek(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSeek(p0, p1, p2))
}

func MPI_File_get_position(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetPosition(p0, p1))
}

func MPI_File_seek_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.integer(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileSeekShared(p0, p1, p2))
}

func MPI_File_get_position_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.out64(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileGetPositionShared(p0, p1))
}

func MPI_File_read_at(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.status(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadAt(p0, p1, p2, p3))
}

func MPI_File_write_at(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.status(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteAt(p0, p1, p2, p3))
}

func MPI_File_read_at_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.status(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadAtAll(p0, p1, p2, p3))
}

func MPI_File_write_at_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.status(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteAtAll(p0, p1, p2, p3))
}

func MPI_File_read(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileRead(p0, p1, p2))
}

func MPI_File_write(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWrite(p0, p1, p2))
}

func MPI_File_read_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadAll(p0, p1, p2))
}

func MPI_File_write_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteAll(p0, p1, p2))
}

func MPI_File_read_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadShared(p0, p1, p2))
}

func MPI_File_write_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteShared(p0, p1, p2))
}

func MPI_File_read_ordered(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadOrdered(p0, p1, p2))
}

func MPI_File_write_ordered(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.status(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteOrdered(p0, p1, p2))
}

func MPI_File_iread_at(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIreadAt(p0, p1, p2, p3))
}

func MPI_File_iwrite_at(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIwriteAt(p0, p1, p2, p3))
}

func MPI_File_iread_at_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIreadAtAll(p0, p1, p2, p3))
}

func MPI_File_iwrite_at_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	p3 := d.outHandle(5)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIwriteAtAll(p0, p1, p2, p3))
}

func MPI_File_iread(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIread(p0, p1, p2))
}

func MPI_File_iwrite(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIwrite(p0, p1, p2))
}

func MPI_File_iread_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIreadAll(p0, p1, p2))
}

func MPI_File_iwrite_all(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIwriteAll(p0, p1, p2))
}

func MPI_File_iread_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIreadShared(p0, p1, p2))
}

func MPI_File_iwrite_shared(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	p2 := d.outHandle(4)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileIwriteShared(p0, p1, p2))
}

func MPI_File_read_at_all_begin(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadAtAllBegin(p0, p1, p2))
}

func MPI_File_write_at_all_begin(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.integer(1)
	p2 := d.data(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteAtAllBegin(p0, p1, p2))
}

func MPI_File_read_all_begin(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadAllBegin(p0, p1))
}

func MPI_File_write_all_begin(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteAllBegin(p0, p1))
}

func MPI_File_read_ordered_begin(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileReadOrderedBegin(p0, p1))
}

func MPI_File_write_ordered_begin(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.data(1)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileWriteOrderedBegin(p0, p1))
}

func MPI_File_read_at_all_end(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.address(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileEndSplit(p0, p1, p2))
}

func MPI_File_write_at_all_end(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.address(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileEndSplit(p0, p1, p2))
}

func MPI_File_read_all_end(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.address(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileEndSplit(p0, p1, p2))
}

func MPI_File_write_all_end(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.address(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileEndSplit(p0, p1, p2))
}

func MPI_File_read_ordered_end(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.address(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileEndSplit(p0, p1, p2))
}

func MPI_File_write_ordered_end(call *Call) error {
	d := decoder{Call: call}
	p0 := d.file(0)
	p1 := d.address(1)
	p2 := d.status(2)
	if d.failed() {
		return d.failure()
	}
	return d.raise(fileEndSplit(p0, p1, p2))
}
