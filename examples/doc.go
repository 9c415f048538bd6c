// Package examples holds whole programs that use gorun, one to a directory. Run one from the root
// of the repository with gorun -n 4 ./examples/NAME; its package comment gives any other flags.
// Start with ring, then read heat.
//
//   - ring: Sendrecv between neighbors
//   - heat: a Cartesian grid, a halo exchange with views and persistent requests, and .npy checkpoints
//   - mesh: an irregular mesh, with a sparse exchange, a graph and views by index
//   - cg: Allgatherv and Allreduce in a conjugate gradient solver
//   - samplesort: collectives that work out their own counts
//   - unknownsize: Mprobe and RecvAlloc
//   - delivery: the two completions of IsendTracked
//   - segments: one-sided segments and notifications
//   - checkpoint: saving a job's state on SIGTERM, and resuming from it
//   - taskfarm: a job that survives the death of its workers
//   - fft: handing a communicator to FFTW, a C library; it needs the build tag fftw
package examples
