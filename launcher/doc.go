// Package launcher starts the ranks of a job on one host or many, carries their input, output and
// signals, serves PMI to them, and says why a job failed. It is the mpirun of this project: the
// gorun command turns its flags into a [Config] and calls [Run].
//
// Each host's ranks are the children of an agent, which is a copy of the calling program. So that
// program must call [ServeAgent] before anything else.
//
// # How a job runs
//
// Run finds or builds the executables, and places the ranks on hosts and CPUs. It starts an agent on
// each host: directly on this one, and through ssh or a scheduler on the others. Each agent gets
// a plan, starts its ranks, and relays their output and PMI requests over one connection. The
// job's only PMI server is in the launcher. One goroutine, the job's event loop, records what
// happens to the ranks. When one fails, the loop works out which failure caused the others, and has
// the agents end every process.
//
// # Files
//
// Before the job starts:
//
//	launcher.go       the API
//	hostfile.go       the API for hostfiles and lists of hosts
//	hosts.go          which hosts there are, and how each is reached
//	hostlist.go       picking among the hosts of a hostfile or an allocation
//	place.go          which ranks each gets, and their CPUs
//	agents.go         starting the agents, and asking them for their hosts' topologies
//	display.go        printing the placement
//	program.go        finding each app's executable
//	build.go          building an executable from Go source
//	libmpi.go         opening the library that an app's ranks preload
//
// For each host:
//
//	plan.go           what the agent is told to run
//	host.go           handling the agent's frames, and serving PMI to its ranks
//
// For the whole job:
//
//	job.go            the event loop
//	shutdown.go       the phases in which a job is ended
//	signals.go        signals sent to the launcher
//	stdio.go          the API for input and output, and what the agents are told of them
//	console.go        the ranks' output
//	terminal.go       which streams the ranks see as terminals, and of what size
//	stdin.go          the ranks' input
//	monitoring.go     stall reports, --timeout and statistics
//
// When something goes wrong:
//
//	status.go         the record of what each rank did
//	rootcause.go      which failure caused the others
//	limits.go         explaining that an agent ran into a resource limit
//	startup.go        ranks that are late for Init, or use another MPI library
//	keepgoing.go      going on without ranks that have died
//	hung.go           killing ranks that hold up Shrink or Finalize
package launcher
