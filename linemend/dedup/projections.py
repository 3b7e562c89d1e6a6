"""Random projections: short dense vectors whose cosines estimate those of the long sparse ones, and cost far less.

By Fisher's transformation, atanh of two projections' cosine is normally distributed about atanh of the true one, with
a variance of 1 / (directions - 2).
"""

import math

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtr

from linemend._support.arrays import Array

_DEVIATIONS = 5  # A close pair's projections stray further less than once in a million times.
_DIRECTIONS = np.array([48, 64, 96, 128, 192, 256, 384, 512])
_EXACT_COSINE_COST = 100_000  # In multiples of what one direction costs a pair.
_SAMPLE = 256


def project(vectors: csr_array, similarity: float) -> tuple[Array, float]:
    """The projections, and the cosine that those of any pair at `similarity` or above will reach."""
    directions = _directions(vectors, similarity)
    projections = vectors @ np.random.default_rng(0).standard_normal((vectors.shape[1], directions), np.float32)
    projections /= np.sqrt(np.einsum("ij,ij->i", projections, projections))[:, None].clip(1e-9)
    return projections, math.tanh(math.atanh(similarity) - _DEVIATIONS / math.sqrt(directions - 2))


def _directions(vectors: csr_array, similarity: float) -> int:
    """Where many pairs are nearly close, it pays to tell them from close ones with more directions."""
    sample = vectors[:: vectors.shape[0] // _SAMPLE + 1]
    cosines = (sample @ sample.T).toarray()
    shortfalls = math.atanh(similarity) - np.arctanh(cosines[cosines < similarity])
    passing = ndtr(_DEVIATIONS - np.outer(np.sqrt(_DIRECTIONS - 2), shortfalls)).sum(axis=1) / cosines.size
    return int(_DIRECTIONS[np.argmin(_DIRECTIONS + _EXACT_COSINE_COST * passing)])
