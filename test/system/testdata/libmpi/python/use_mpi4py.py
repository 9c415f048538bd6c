"""Uses mpi4py as its users do: with objects, arrays, windows, files and threads."""

import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from mpi4py import MPI
from mpi4py.util import dtlib, pkl5
from transcript import note

world = MPI.COMM_WORLD
rank, size = world.rank, world.size
left, right = (rank - 1) % size, (rank + 1) % size


def pickled() -> None:
    request = world.isend({"from": rank, "path": [left, right]}, right, tag=3)
    status = MPI.Status()
    note("recv", world.recv(status=status), status.source, status.tag)
    request.wait()
    world.barrier()
    note("sendrecv", zlib.crc32(world.sendrecv(bytes([rank]) * 300_000, right, source=left)))
    note("bcast", world.bcast(("mesh", rank), root=1))
    note("scatter", world.scatter(["x" * i for i in range(size)], root=2))
    note("gather", world.gather({rank}, root=0))
    note("alltoall", world.alltoall([(rank, i) for i in range(size)]))
    note("allreduce", world.allreduce([rank]))
    note("scan", world.scan(str(rank)))
    note("out of band", pkl5.Intracomm(world).bcast(np.arange(50_000) + rank, root=2).sum())


def buffers() -> None:
    matrix = np.arange(12.0).reshape(3, 4) + 100 * rank
    column, got = MPI.DOUBLE.Create_vector(3, 1, 4).Commit(), np.zeros(3)
    world.Sendrecv([matrix, 1, column], right, recvbuf=got, source=left)
    column.Free()
    note("a column", got.tolist())

    records = np.array([(rank, rank / 4)] * 2, np.dtype([("id", "i2"), ("mass", "f8")], align=True))
    record = dtlib.from_numpy_dtype(records.dtype).Commit()
    world.Bcast([records, record], root=1)
    note("records", records.tolist(), dtlib.to_numpy_dtype(record))
    record.Free()

    counts = [i + 1 for i in range(size)]
    gathered = np.zeros(sum(counts), "i4")
    world.Allgatherv(np.full(rank + 1, rank, "i4"), [gathered, counts])
    note("Allgatherv", gathered.tolist())
    waves = np.arange(100_000) * (rank + 1j)
    world.Iallreduce(MPI.IN_PLACE, waves).Wait()
    note("Iallreduce", waves[1], zlib.crc32(waves))


def multiply(first: MPI.buffer, second: MPI.buffer, _: MPI.Datatype) -> None:
    a, b = (np.frombuffer(operand, "i8").reshape(-1, 2, 2) for operand in (first, second))
    b[:] = a @ b


def user_operation() -> None:
    matrix, op = MPI.INT64_T.Create_contiguous(4).Commit(), MPI.Op.Create(multiply, commute=False)
    mine, product = np.array([[1, rank + 1], [rank, 2]], "i8"), np.zeros((2, 2), "i8")
    world.Allreduce([mine, matrix], [product, matrix], op)
    note("a product of matrices", product.tolist())
    op.Free()
    matrix.Free()


def one_sided() -> None:
    window = MPI.Win.Allocate(8 * (size + 1), 8, comm=world)
    memory = np.frombuffer(window.tomemory(), "f8")
    memory[:] = 0
    window.Fence()
    window.Put(np.array([rank + 0.5]), right, target=rank)
    window.Accumulate(np.array([rank + 1.0]), 0, target=size)
    window.Fence(MPI.MODE_NOSUCCEED)
    note("the window", memory.tolist())
    total = np.zeros(1)
    window.Lock(0, MPI.LOCK_SHARED)
    window.Get(total, 0, target=size)
    window.Unlock(0)
    note("Get", total.tolist())
    window.Free()


def files() -> None:
    file = MPI.File.Open(world, "matrix", MPI.MODE_CREATE | MPI.MODE_WRONLY)
    columns = MPI.INT.Create_subarray([4, 2 * size], [4, 2], [0, 2 * rank]).Commit()
    file.Set_view(0, MPI.INT, columns)
    file.Write_all(np.arange(8, dtype="i4") + 10 * rank)
    file.Close()
    columns.Free()
    world.Barrier()
    note("the file", np.frombuffer(Path("matrix").read_bytes(), "i4").tolist())


def converse(tag: int, comm: MPI.Intracomm) -> list[int]:
    """Passes numbers round the world, which all threads use, and adds them on the thread's own comm."""
    received = [world.sendrecv(i * tag + rank, right, tag, source=left, recvtag=tag) for i in range(5)]
    return [sum(comm.allgather(number)) for number in received]


def threads() -> None:
    note("threads may call at once", MPI.Query_thread() == MPI.THREAD_MULTIPLE)
    comms = [world.Dup() for _ in range(3)]
    with ThreadPoolExecutor(len(comms)) as pool:
        note("threads", list(pool.map(converse, range(len(comms)), comms)))
    for comm in comms:
        comm.Free()


if __name__ == "__main__":
    for part in (pickled, buffers, user_operation, one_sided, files, threads):
        part()
