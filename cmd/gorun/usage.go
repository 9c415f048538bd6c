package main

const usage = `gorun starts a program as the ranks of a job.

Usage:
  gorun [flags] PROGRAM [ARG...] [: -n N [flags] PROGRAM [ARG...]]...
  gorun [flags] info                 show the parameters, transports and memory use
  gorun [flags] bench TEST [flags]   measure latency or bandwidth; see gorun bench -h
  gorun cc [-show] ARG...            compile and link a C program for gorun, as mpicc does
Examples:
  gorun -n 4 ./examples/heat         build a Go package or file, and run 4 ranks here
  gorun -H node1:8,node2:8 ./solver input.dat
  gorun --map-by ppr:1:socket --report-bindings ./hybrid
For each program (before the first, they apply to all):
  -n, -np N             how many ranks (default: one for each slot, or each CPU here)
  -H, --host LIST       hosts and their slots, such as a:2,b (default: the allocation, or here)
  --hostfile FILE       the same from a file, in Open MPI's or MPICH's syntax
  -x NAME[=VALUE]       set a variable for the ranks; --wdir DIR sets their working directory
  --mca NAME VALUE      set a parameter; --btl LIST sets the transports, such as sm,tcp
  --libmpi              run a program that was built for MPICH, such as mpi4py, on gorun's MPI
  -race, -tags, -gcflags, -ldflags, --build-flags FLAGS   are passed to go build
Placement (a UNIT is socket, numa, l3cache, core or hwthread):
  -N, --ppn N           ranks on each host
  --map-by HOW[:PE=n]   slot (default), node, seq, UNIT or ppr:N:UNIT; PE=n gives a rank n cores
  --bind-to UNIT|none   pin each rank (default: to the unit that it is mapped by, or none)
  --rank-by HOW         number the ranks by slot, node, fill, span or UNIT
  --use-hwthread-cpus   count hardware threads, not cores; --oversubscribe lets ranks share PEs
  --display-map, --report-bindings, --dry-run   show the placement; the last starts no rank
Other hosts:
  --ssh COMMAND         how to reach a host, such as 'ssh -p 2222' (or set GORUN_SSH)
  --ssh-fanout N        reach at most N hosts directly, and the rest through those (default 32)
  --host-timeout TIME   end the job when a host is silent this long (default 1m)
  --encrypt             put every connection between hosts under TLS
Running:
  --tag-output          start each line of output with its rank; --timestamp-output with the time
  --output-filename DIR also write each rank's output to files; --stdin RANK|all|none picks readers
  --timeout TIME        end the job after TIME, such as 90 (seconds) or 2h
  --kill-after TIME     how long ranks have to act on Ctrl-C or SIGTERM (default 5s)
  --keep-going          when a rank dies, tell the others and let them go on
  -v, --verbose         print the hosts and the transports chosen; also --version and -h, --help
Looking inside (SIGQUIT, or Ctrl-\, prints who waits for whom at any time):
  --stall-after TIME    print that when all ranks have waited so long (default 30s; 0: never)
  --stall-abort         and then end the job
  --stats               end with a table of time in communication and of traffic
  --trace FILE          write a timeline that Perfetto opens
  --metrics [HOST:]PORT serve /metrics for Prometheus; a bare port means loopback
  --cpuprofile FILE, --memprofile FILE   write each rank's profile to FILE.RANK

Most flags of mpirun and mpiexec work too, such as --allow-run-as-root, as docs/mpirun.md lists.
gorun exits with the code of the rank that caused a failure, or 128 + its signal.
`
