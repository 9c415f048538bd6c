// Package pmi speaks version 1.1 of the Process Management Interface, the line protocol between a
// rank and its launcher that MPICH and Slurm also speak. PMI offers a key-value store, a barrier
// and abort. Ranks put their addresses in the store, pass the barrier, and get each other's.
//
// A rank calls [Connect] for a [Client]. A launcher makes one [Server] for the job, and calls its
// Serve for each rank.
//
// # The protocol
//
// A line is a list of key=value words, the first of which names the command:
//
//	cmd=get kvsname=gorun key=address
//	cmd=get_result rc=0 value=AAEC
//
// # gorun's extension
//
// gorun's server adds gorun=VERSION to its answer to init, and only a client that saw this sends
// requests of the form cmd=gorun op=NAME. Each is answered with cmd=gorun_ack. Once a client has
// sent op=hello, the server may send it notices, which have the same form and get no answer. Both
// sides ignore an op or a field that they do not know.
//
//	request        what the rank says
//	hello          I speak the extension; the answer gives the appnum
//	abort          end the job, for this reason
//	peer_failed    I saw that rank die
//	peer_late      that rank is keeping me waiting in Shrink: tell the user
//	peer_overdue   that rank has kept me waiting in Shrink for too long: kill it
//	peer_left_out  I have finished a Shrink without that rank
//	kill_peer      my program wants that rank killed; the answer says whether it will be
//	ready          I have finished Init; the answer lists the topics to report on
//	tell           here is a part of a report, or of the answer to a question
//	clock          what time is it?
//
//	notice         what the launcher says
//	end            the job is over
//	ask            answer this question (only after ready)
//	died           the job goes on without that rank (only after ready)
//
// # The files
//
//	message.go             the line format
//	mapping.go             the notation of PMI_process_mapping
//	client.go              the client's standard calls
//	client_requests.go     how the client matches answers to requests
//	client_extension.go    the client's side of the extension
//	server.go              the store and the barrier
//	server_connection.go   how the server handles one rank's requests
//	server_supervision.go  reports, questions, and going on without a rank
//	openmpi.go             stopping Open MPI, which speaks no PMI, from running alone
package pmi
