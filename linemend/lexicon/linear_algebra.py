"""Small operations on vectors that the encoders and the ranking share."""

import numpy as np

from linemend._support.arrays import Array

_SAMPLE = 20_000  # The vectors from which principal axes are estimated.


def normalise(vectors: Array) -> Array:
    """Scales a vector, or each row, to length 1. A zero vector stays zero."""
    scaled: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


def dot_rows(matrix: Array, vectors: Array) -> Array:
    """The dot product of each row with a vector, or with each of several.

    `@` rounds a row according to its position. Here equal rows give equal results, so tied terms keep their order.
    """
    products: Array = np.einsum("ij,...j->i...", matrix, vectors)
    return products


def principal_axes(vectors: Array) -> tuple[Array, Array, int]:
    """The sum of squares along each axis (greatest last), the axes as columns, and how many vectors were sampled."""
    sample = vectors[:: len(vectors) // _SAMPLE + 1]
    spreads, axes = np.linalg.eigh(sample.T @ sample)
    return spreads, axes, len(sample)
