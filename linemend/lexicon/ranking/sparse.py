"""Small operations on sparse matrices."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array, diags_array


def normalise_rows(matrix: csr_array) -> csr_array:
    return (diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix).tocsr()


def indicator_matrix(rows: Iterable[list[int]], width: int | None = None) -> csr_array:
    """A 1 in each of the columns that a row lists."""
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += row
        ends.append(len(columns))
    shape = (len(ends) - 1, max(columns, default=-1) + 1 if width is None else width)
    return csr_array((np.ones(len(columns), np.float32), np.array(columns, np.int32), np.array(ends, np.int32)), shape)
