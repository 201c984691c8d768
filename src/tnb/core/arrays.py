"""The array types of the package, and sparse rows in the form that kernels take."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


class SparseRows(NamedTuple):
    """A CSR matrix. Offsets are 64-bit, so the number of entries may pass 2**31."""

    indptr: Ints
    # Unsigned, because numba tests every signed index for wrap-around.
    indices: NDArray[np.uint32]
    data: Floats
    n_columns: int

    @classmethod
    def from_csr(cls, matrix: "csr_matrix") -> "SparseRows":
        """View a SciPy CSR matrix, copying only the arrays that have another type."""
        indices = np.require(matrix.indices, np.int32, ["C", "W"]).view(np.uint32)
        indptr = np.require(matrix.indptr, np.int64, ["C", "W"])
        return cls(
            indptr, indices, np.require(matrix.data, np.float64, ["C", "W"]), matrix.shape[1]
        )

    def to_csr(self) -> "csr_matrix":
        from scipy import sparse

        shape = (len(self.indptr) - 1, self.n_columns)
        return sparse.csr_matrix((self.data, self.indices.view(np.int32), self.indptr), shape)


def aligned_zeros(size: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    memory = np.zeros(size + 8)
    start = -memory.ctypes.data % 64 // 8
    return memory[start : start + size]
