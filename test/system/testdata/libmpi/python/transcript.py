"""Keeps what a rank sees in the file rank-N.txt, which must be the same on every MPI.

On import, rank 0 prints the first word of the library's version.
"""

from pathlib import Path

from mpi4py import MPI


def note(label: str, *values: object) -> None:
    """Adds a line to this rank's transcript."""
    with Path(f"rank-{MPI.COMM_WORLD.rank}.txt").open("a") as file:
        print(f"{label}:", *values, file=file)


if MPI.COMM_WORLD.rank == 0:
    print(MPI.Get_library_version().split()[0])
