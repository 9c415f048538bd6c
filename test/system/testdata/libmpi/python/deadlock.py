"""Deadlocks: rank 0 waits for a message that rank 1 would send only after a barrier."""

from mpi4py import MPI

world = MPI.COMM_WORLD
if world.rank == 0:
    world.Recv(bytearray(8), source=1, tag=42)
world.Barrier()
if world.rank == 1:
    world.Send(bytearray(8), dest=0, tag=42)
