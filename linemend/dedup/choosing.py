"""Which texts to keep, and why each other one goes."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from linemend._support.arrays import Array
from linemend._support.progress import Progress, stage
from linemend._support.records import texts_in
from linemend.dedup.clusters import cluster, cosines
from linemend.dedup.vectors import vectorise
from linemend.dedup.words import batches, count_words
from linemend.errors import UsageError

_THREADS = 3  # More take memory, and then wait for the interpreter lock while jieba's words become strings.
_COUNTING = 0.8  # The share of the time that counting words takes.


class Drop(NamedTuple):
    row: int
    reason: Literal["duplicate", "top", "keep"]
    instead: int | None = None  # The best row of a duplicate's cluster.
    similarity: float | None = None  # To that row. It is below the threshold where other rows link the two.


class Choice(NamedTuple):
    """Rows count from 0. Every row is either kept or dropped."""

    kept: list[int]  # Best first.
    dropped: list[Drop]
    wordless: int  # How many rows had no known word, and so could be no duplicate.


def deduplicate(
    texts: Iterable[str],
    scores: ArrayLike | None = None,
    *,
    similarity: float = 0.95,
    top: int | None = None,
    keep: int | None = None,
    threads: int = 0,
    progress: Progress = lambda _: None,
) -> Choice:
    """Takes the `top` texts, keeps the best of each cluster of them, and of those the best `keep`.

    A higher score is better, and NaN is worst. Between equal scores, and without scores, the earlier text wins.
    """
    texts = texts_in(list(texts), "texts")  # A pandas Series goes by its labels, and has NaN for nothing.
    values = np.zeros(len(texts)) if scores is None else np.asarray(scores, float)
    check_similarity(similarity)
    if values.shape != (len(texts),) or any(cut is not None and cut < 1 for cut in (top, keep)):
        raise UsageError("bad_option", "Give one score for each text, and cuts of 1 or more.")
    if not texts:
        return Choice([], [], 0)
    ranked = np.argsort(-values, kind="stable")
    rows = ranked[:top]
    vectors = _vectors([texts[row] for row in rows.tolist()], threads, stage(progress, 0, _COUNTING))
    best = _first_of_each(cluster(vectors, similarity, stage(progress, _COUNTING, 1 - _COUNTING)))
    is_best = best == np.arange(len(rows))
    copies, distinct = np.flatnonzero(~is_best), rows[is_best].tolist()
    kept = distinct[:keep]
    duplicates = zip(rows[copies], rows[best[copies]], cosines(vectors, copies, best[copies]), strict=True)
    dropped = [
        *(Drop(int(row), "duplicate", int(other), round(float(cosine), 4)) for row, other, cosine in duplicates),
        *(Drop(row, "keep") for row in distinct[len(kept) :]),
        *(Drop(row, "top") for row in ranked[len(rows) :].tolist()),
    ]
    return Choice(kept, dropped, int(np.count_nonzero(np.diff(vectors.indptr) == 0)))


def check_similarity(similarity: float) -> None:
    if not 0.1 <= similarity <= 1:
        raise UsageError("bad_option", "The similarity is a cosine; give a number from 0.1 to 1.")


def _vectors(texts: list[str], threads: int, progress: Progress) -> csr_array:
    with ThreadPoolExecutor(min(threads or _THREADS, _THREADS)) as pool:
        parts, counted = list(batches(texts)), []
        for counts in pool.map(count_words, parts):
            counted.append(counts)
            progress(len(counted) / len(parts))
        return vectorise(counted, pool)


def _first_of_each(labels: Array) -> Array:
    """For each row, the first row with its label."""
    _, first, cluster_of = np.unique(labels, return_index=True, return_inverse=True)
    return first[cluster_of]
