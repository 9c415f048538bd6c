package main

const usage = `gorun starts a program as the ranks of a job.

Usage:
  gorun [flags] PROGRAM [ARG...] [: -n N PROGRAM [ARG...]]...
  gorun [flags] info                 show the parameters, transports and memory use
  gorun [flags] bench TEST [flags]   measure latency or bandwidth; see gorun bench -h

PROGRAM is an executable, a name in PATH, or a Go package or file to build first.

Examples:
  gorun -n 4 ./examples/heat
  gorun -n 2 --tag-output hostname
  gorun -H node1:8,node2:8 ./solver input.dat
  gorun -n 1 ./manager : -n 7 ./worker
  gorun --btl tcp bench latency

Ranks:
  -n, -np N             how many (default: one for each slot, or each CPU here)
  -x NAME[=VALUE]       set a variable for the ranks; may be repeated
  --wdir DIR            their working directory
  --bind-to core|none   pin each rank to a core (default none)
  --btl LIST            the transports that they may use, such as sm,tcp
  --mca NAME VALUE      set a parameter; gorun info lists them

Hosts (default: the nodes of the Slurm allocation, or else this host):
  -H, --host LIST       hosts and their slots, such as a:2,b
  --hostfile FILE       the same from a file, in Open MPI's or MPICH's syntax
  -N, --ppn N           ranks on each host
  --map-by slot|node    fill each host in turn, or go round-robin (default slot)
  --ssh COMMAND         how to reach a host, such as 'ssh -p 2222' (or set GORUN_SSH)
  --host-timeout TIME   end the job when a host is silent this long (default 1m)
  --dry-run             print each rank's host, and start nothing

Running:
  --tag-output          start each line of output with its rank
  --timeout TIME        end the job after TIME, such as 90 (seconds) or 2h
  --kill-after TIME     how long ranks have to act on Ctrl-C or SIGTERM (default 5s)
  --keep-going          when a rank dies, tell the others and let them go on
  -v, --verbose         print the placement and the transports chosen
  --version             print gorun's version
  -h, --help            print this

Looking inside (SIGQUIT, or Ctrl-\, prints who waits for whom at any time):
  --stall-after TIME    print that when all ranks have waited so long (default 30s; 0: never)
  --stall-abort         and then end the job
  --stats               end with a table of time in communication and of traffic
  --trace FILE          write a timeline that Perfetto opens
  --metrics [HOST:]PORT serve /metrics for Prometheus; a bare port means loopback

--oversubscribe and --allow-run-as-root are accepted, and never needed.
gorun exits with the code of the rank that caused a failure, or 128 + its signal.
`
