"""Solves Poisson's equation on a square with PETSc's conjugate gradients."""

import numpy as np
from petsc4py import PETSc
from transcript import note

SIDE = 12


def laplacian() -> PETSc.Mat:
    matrix = PETSc.Mat().createAIJ(SIDE * SIDE, nnz=(5, 5))
    # The rows are dealt out in turn, so assembly has to send most of them to their owners.
    for row in range(matrix.comm.rank, SIDE * SIDE, matrix.comm.size):
        y, x = divmod(row, SIDE)
        matrix[row, row] = 4
        for j, i in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if 0 <= j < SIDE and 0 <= i < SIDE:
                matrix[row, j * SIDE + i] = -1
    matrix.assemble()
    return matrix


def main() -> None:
    matrix = laplacian()
    exact, load = matrix.createVecs()
    exact.array[:] = 1 + np.arange(*exact.getOwnershipRange()) % 7
    matrix.mult(exact, load)

    solver, solution = PETSc.KSP().create(), exact.duplicate()
    solver.setOperators(matrix)
    solver.setType("cg")
    solver.getPC().setType("bjacobi")
    solver.setTolerances(rtol=1e-10)
    solver.solve(load, solution)
    np.testing.assert_allclose(solution.array, exact.array, rtol=1e-7)

    # The last digits depend on the order in which an MPI adds.
    note("rows", *solution.getOwnershipRange())
    note("iterations", solver.getIterationNumber(), "reason", solver.getConvergedReason())
    note("norm of the load", f"{load.norm():.6f}")
    note("solution", solution.array.round(6).tolist())


if __name__ == "__main__":
    main()
