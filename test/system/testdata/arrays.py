"""Writes .npy files with NumPy, or checks those that gorun wrote, for npy_test.go.

Usage: arrays.py write|check DIRECTORY
"""

import io
import sys
from pathlib import Path

import numpy as np

TYPES = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8", "c8", "c16"]
SHAPES = {"box": (4, 5, 6), "line": (120,), "scalar": (), "empty": (0, 3)}


def expected(code: str, shape: tuple[int, ...]) -> np.ndarray:
    """Returns the array whose element i is what npy_test.go makes of i."""
    index = np.arange(int(np.prod(shape))).reshape(shape)
    values = {"b": index % 3 == 0, "i": -index, "u": index, "f": index / 4, "c": index - 0.5j * (index + 1)}
    return np.array(values[code[0]], dtype=code)


def write(directory: Path) -> None:
    for code in TYPES:
        for name, shape in SHAPES.items():
            for version in (1, 2, 3):
                for order, prefix in (("little", "<"), ("big", ">")):
                    with open(directory / f"{code}-{name}-{version}-{order}.npy", "wb") as file:
                        np.lib.format.write_array(file, expected(code, shape).astype(prefix + code), (version, 0))
        np.save(directory / f"{code}-fortran.npy", np.asfortranarray(expected(code, SHAPES["box"])))
    for name, dtype in (("float16", np.float16), ("float128", np.longdouble), ("records", [("x", "f8")])):
        np.save(directory / f"{name}.npy", np.zeros(SHAPES["box"], dtype))


def check(directory: Path) -> None:
    for code in TYPES:
        for name, shape in SHAPES.items():
            path, want = directory / f"{code}-{name}-saved.npy", expected(code, shape)
            got, same = np.load(path), io.BytesIO()
            np.save(same, want)
            assert got.dtype == want.dtype and np.array_equal(got, want), path
            assert path.read_bytes() == same.getvalue(), f"{path} differs from what numpy.save writes"
    print("checked", len(TYPES) * len(SHAPES))


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))
