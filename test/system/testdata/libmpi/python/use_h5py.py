"""Writes an HDF5 file from all ranks, and reads it back both with MPI and without."""

import h5py
import numpy as np
from mpi4py import MPI
from transcript import note

world = MPI.COMM_WORLD
rank, size = world.rank, world.size
FIELD = np.arange(8.0 * 4 * size * 5).reshape(8, 4 * size, 5)
LAYOUTS = {
    "contiguous": {},
    "chunked": {"chunks": (3, 5, 2)},
    "compressed": {"chunks": (4, 3, 5), "compression": "gzip"},
}


def write() -> None:
    with h5py.File("field.h5", "w", driver="mpio", comm=world) as file:
        file.attrs["ranks"] = size
        for name, layout in LAYOUTS.items():
            dataset = file.create_dataset(name, FIELD.shape, "f8", **layout)
            with dataset.collective:
                for slab in (np.s_[:4, 4 * rank : 4 * rank + 4], np.s_[4:, rank::size]):
                    dataset[slab] = FIELD[slab]
        file.create_dataset("independent", (size,), "i4")[rank] = 10 + rank


def read_together() -> None:
    with h5py.File("field.h5", "r", driver="mpio", comm=world) as file:
        for name in LAYOUTS:
            dataset = file[name]
            with dataset.collective:
                note(f"a slab of {name}", dataset[rank::size, 1::5, 2:4].tolist())


def read_alone() -> None:
    with h5py.File("field.h5", "r") as file:
        note("attributes", dict(file.attrs))
        note("independent", file["independent"][:].tolist())
        for name in LAYOUTS:
            np.testing.assert_array_equal(file[name][:], FIELD)
            note(name, file[name][:].tolist())


if __name__ == "__main__":
    write()
    read_together()
    world.Barrier()
    if rank == 0:
        read_alone()
