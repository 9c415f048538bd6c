"""A worker of manager/main.go, which explains the calls."""

import numpy as np
from mpi4py import MPI
from mpi4py.util import dtlib

world = MPI.COMM_WORLD
rank = world.rank
PARTICLE = np.dtype([("mass", "f8"), ("id", "i4"), ("kind", "i4")], align=True)
PADDED = np.dtype([("mass", "f8"), ("id", "i4")], align=True)


def echo(datatype: MPI.Datatype) -> None:
    message = [bytearray(8), datatype]
    world.Recv(message, 0)
    world.Send(message, 0)


def refuse(array: np.ndarray) -> None:
    datatype = dtlib.from_numpy_dtype(array.dtype).Commit()
    try:
        world.Recv([array, datatype], 0)
    except MPI.Exception as error:
        assert error.Get_error_class() == MPI.ERR_TYPE, error
    else:
        raise AssertionError(f"a buffer of {array.dtype} took the message")
    world.Send([array, datatype], 0)
    datatype.Free()


def matching() -> None:
    values = np.zeros(2)
    world.Recv(values, 0)
    world.Send(2 * values, 0)
    for datatype in (MPI.BYTE, MPI.PACKED, MPI.INT):
        echo(datatype)

    particles, datatype = np.zeros(1, PARTICLE), dtlib.from_numpy_dtype(PARTICLE).Commit()
    world.Recv([particles, datatype], 0)
    mass, identity, kind = particles[0]
    world.Send([np.array([(2 * mass, kind, identity)], PARTICLE), datatype], 0)
    datatype.Free()


def mismatching() -> None:
    refuse(np.zeros(1, "f8"))
    refuse(np.zeros(2, "i4"))
    refuse(np.zeros(4, PADDED))


def collectives() -> None:
    value = np.zeros(1)
    world.Bcast(value, 0)
    world.Allreduce(value * rank, value)
    assert value[0] == 15.5
    world.Gather(np.array([rank], "i4"), None, 0)
    values = np.full(100_000, rank, "i8")
    world.Allreduce(MPI.IN_PLACE, values, MPI.MAX)
    assert (values == 3).all()
    world.Barrier()


def communicators() -> None:
    mine, total, neighbors = np.array([rank], "i4"), np.zeros(1, "i4"), np.zeros(2, "i4")
    half = world.Split(rank % 2, -rank)
    half.Allreduce(mine, total)
    assert total[0] == (1 + 3 if rank % 2 else 0 + 2)
    half.Free()

    ring = world.Create_cart([4], periods=[True])
    ring.Neighbor_allgather(mine, neighbors)
    assert neighbors.tolist() == [rank - 1, (rank + 1) % 4]
    ring.Free()


if __name__ == "__main__":
    for part in (matching, mismatching, collectives, communicators):
        part()
    print(f"rank {rank}: Python is done")
