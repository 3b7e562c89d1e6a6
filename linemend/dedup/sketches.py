"""A sketch is a vector's shadow on a few random directions. Sketches can be compared many at a time.

By Fisher's transformation, atanh of two sketches' cosine is normal about atanh of the true one, with a variance of
1 / (directions - 2).
"""

import math

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtr

from linemend._support.arrays import Array

_DEVIATIONS = 5  # A close pair's sketches stray further less than once in a million times.
_DIRECTIONS = np.array([48, 64, 96, 128, 192, 256, 384, 512])
_REAL_COSINE = 100_000  # What one costs, in directions.
_SAMPLE = 256


def sketch(vectors: csr_array, similarity: float) -> tuple[Array, float]:
    """The sketches, and the cosine that a close pair's will reach."""
    directions = _directions(vectors, similarity)
    sketches = vectors @ np.random.default_rng(0).standard_normal((vectors.shape[1], directions), np.float32)
    sketches /= np.sqrt(np.einsum("ij,ij->i", sketches, sketches))[:, None].clip(1e-9)
    return sketches, math.tanh(math.atanh(similarity) - _DEVIATIONS / math.sqrt(directions - 2))


def _directions(vectors: csr_array, similarity: float) -> int:
    """Where many pairs are nearly close, it pays to tell them from close ones with more directions."""
    sample = vectors[:: vectors.shape[0] // _SAMPLE + 1]
    cosines = (sample @ sample.T).toarray()
    shortfalls = math.atanh(similarity) - np.arctanh(cosines[cosines < similarity])
    passing = ndtr(_DEVIATIONS - np.outer(np.sqrt(_DIRECTIONS - 2), shortfalls)).sum(axis=1) / cosines.size
    return int(_DIRECTIONS[np.argmin(_DIRECTIONS + _REAL_COSINE * passing)])
