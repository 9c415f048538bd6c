"""Uses signals and child processes between MPI calls, on two ranks. Each prints a line for each part."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from types import FrameType

from mpi4py import MPI

world = MPI.COMM_WORLD


def say(text: str) -> None:
    os.write(sys.stdout.fileno(), f"{text}\n".encode())


def interrupt(number: int, _: FrameType | None) -> None:
    raise InterruptedError(signal.Signals(number).name)


def signals() -> None:
    """Has rank 1 signal rank 0, which cannot leave its call before that. The handler runs after it."""
    signal.signal(signal.SIGUSR1, interrupt)
    if world.rank == 0:
        try:
            world.Sendrecv(os.getpid().to_bytes(4), 1, recvbuf=bytearray(), source=1)
            while True:
                time.sleep(0.01)
        except InterruptedError as error:
            say(f"handled {error}")
    else:
        pid = bytearray(4)
        world.Recv(pid, 0)
        os.kill(int.from_bytes(pid), signal.SIGUSR1)
        world.Send(b"", 0)
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            say("handled SIGINT")


def children() -> None:
    say(subprocess.check_output(["echo", "a child ran"], text=True).strip())
    with multiprocessing.get_context("fork").Pool(2) as pool:
        mine = sum(pool.map(abs, range(-10, 0)))
    say(f"the pools' results add up to {world.allreduce(mine)}")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    signals()
    children()
