"""Finds each line of a converted document in its true paragraphs."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from linemend.text.characters import plain
from linemend.text.markers import find_markers
from linemend.text.prose import runs_on
from linemend_training.labels import Extent

SLACK = 6
_NOT_COMPARED = re.compile(r"[\s\x00-\x1f\u00ad\u200b\u2010-\u2015\u2212\ue000-\uf8ff\ufffd'\"‘’“”-]")
_DISTINCTIVE = 8  # Characters. A shorter line is found only as a whole paragraph, or beside a line that was found.
_END = 20  # How much of each end to look for, when a line differs from the truth somewhere inside.
_UNLISTED = 0.3  # The trust that a line which is in no true paragraph is furniture, and so stands alone.
_MOST_PLACES = 50
_FULL_LINE = 60  # Characters.


class TrueParagraph(NamedTuple):
    role: str
    text: str
    printed: str  # As it stands on the page, with its marker and raised marks.
    trust: float


def _comparable(text: str) -> str:
    return _NOT_COMPARED.sub("", unicodedata.normalize("NFKC", plain(text)))


def align(lines: list[str], truth: list[TrueParagraph], complete: bool) -> list[Extent]:
    """`complete` says that the truth lists all the text, and not only some paragraphs."""
    aligner, texts = _Aligner(truth), [_comparable(line) for line in lines]
    spans = [aligner.find(text) for text in texts]
    for row in reversed(range(len(spans) - 1)):
        if spans[row] == (None, None) and (start := spans[row + 1][0]) is not None:
            spans[row] = aligner.just_before(texts[row], start)
    extents = [aligner.extent(*span) for span in spans]
    extents = _without_doubtful_breaks(_with_furniture(extents) if complete else extents, lines)
    return list(map(_without_doubtful_end, extents, lines, strict=True))


def _without_doubtful_breaks(extents: list[Extent], lines: list[str]) -> list[Extent]:
    """A PDF's tags often end a paragraph in mid-sentence, at a page's end or where its author pressed Enter."""
    markers = find_markers(lines).classes
    for row, (above, below) in enumerate(pairwise(lines)):
        left, right = extents[row : row + 2]
        is_unsure = min(left.trust, right.trust) < 1 if above[-1].isascii() else max(left.trust, right.trust) < 1
        if left.closes and right.opens and is_unsure and not markers[row + 1] and runs_on(above, below):
            extents[row], extents[row + 1] = (
                left._replace(end=None, closes=None),
                right._replace(start=None, opens=None),
            )
    return extents


def _without_doubtful_end(extent: Extent, line: str) -> Extent:
    """The same where a footer or note comes between the halves, so that only the line itself shows it."""
    stops_short = extent.end and extent.closes and extent.trust < 1 and len(line) >= _FULL_LINE and line[-1].islower()
    return extent._replace(end=None, closes=None) if stops_short else extent


def _with_furniture(extents: list[Extent]) -> list[Extent]:
    """A line that was not found may also be garbled, which shows as a loose end in the line before or after it."""
    starts, ends = {each.start for each in extents}, {each.end for each in extents}
    padded = [Extent(), *extents, Extent()]
    return [
        Extent(opens=True, closes=True, trust=_UNLISTED)
        if not (each.start or each.end)
        and (above.closes is not False or above.end in starts)
        and (below.opens is not False or below.start in ends)
        else each
        for above, each, below in zip(padded, extents, padded[2:], strict=False)
    ]


Span = tuple[int | None, int | None]  # In all the true paragraphs' text, end to end.


class _Aligner:
    def __init__(self, truth: list[TrueParagraph]) -> None:
        texts = [_comparable(each.printed) for each in truth]
        self._truth, self._text = truth, "".join(texts)
        self._starts = [0, *accumulate(map(len, texts))]
        self._boundaries = set(self._starts)
        self._taken = bytearray(len(self._text) + 1)
        self._loose_ends: list[int] = []  # Of paragraphs that have been begun, the latest last.
        self._cursor = 0

    def find(self, text: str) -> Span:
        """Lines must come in their document's order, which tells repeated texts apart."""
        if not text:
            return None, None
        start = self._whole(text)
        span = self._by_its_ends(text) if start is None else (start, start + len(text))
        self._take(*span)
        return span

    def just_before(self, text: str, end: int) -> Span:
        start = end - len(text)
        fits = text and start >= 0 and end not in self._boundaries and self._text.startswith(text, start)
        return (start, end) if fits and not self._taken[start] else (None, None)

    def _whole(self, text: str) -> int | None:
        if self._cursor not in self._boundaries and self._text.startswith(text, self._cursor):
            return self._cursor  # Even if it is taken, since a passage may be printed twice.
        for start in (self._cursor, *self._loose_ends[:-8:-1]):
            if self._text.startswith(text, start) and not self._taken[start]:
                return start
        places = list(self._places(text))
        paragraphs = [at for at in places if at in self._boundaries and at + len(text) in self._boundaries]
        if len(text) < _DISTINCTIVE:
            places = paragraphs or [at for at in places if len(places) == 1 and len(text) > 2]
        elif len(text) < 3 * _DISTINCTIVE and text.isascii():  # A few words recur in paragraphs that are not listed.
            places = [at for at in places if at in self._boundaries or self._distance(at) < 300]
        return min(places, key=self._distance, default=None)

    def _by_its_ends(self, text: str) -> Span:
        """Phrases recur, so an end counts only if the other end, a paragraph's edge or a loose end bears it out."""
        length = min(_END if text.isascii() else _END // 2, len(text) // 2)
        if length < _DISTINCTIVE:
            return None, None
        starts = sorted(self._places(text[:length]), key=self._distance)
        ends = sorted((at + length for at in self._places(text[-length:])), key=self._distance)
        for start, end in product(starts, ends):
            if abs(end - start - len(text)) <= 0.15 * len(text) + SLACK:
                return start, end
        is_long = len(text) > 8 * length  # It may hold several paragraphs, or leave one for another column's text.
        return (
            next((at for at in starts if is_long or at in self._boundaries or at in self._loose_ends), None),
            next((at for at in ends if is_long or at in self._boundaries), None),
        )

    def _places(self, text: str) -> Iterator[int]:
        at = -1
        for _ in range(_MOST_PLACES):
            if (at := self._text.find(text, at + 1)) < 0:
                return
            if not self._taken[at]:
                yield at

    def _distance(self, at: int) -> int:
        return at - self._cursor if at >= self._cursor else 3 * (self._cursor - at)

    def _take(self, start: int | None, end: int | None) -> None:
        if start is not None and end is not None and 0 < end - start < 5000:
            self._taken[start:end] = b"\1" * (end - start)
        if end is not None:
            self._cursor = end
            if end not in self._boundaries:
                self._loose_ends.append(end)

    def extent(self, start: int | None, end: int | None) -> Extent:
        extent = Extent(trust=0)
        if start is not None:
            number = bisect_right(self._starts, start) - 1
            offset = start - self._starts[number]
            extent = Extent((number, offset), opens=offset <= 1, trust=self._truth[number].trust)
        if end is not None:
            number = bisect_right(self._starts, end - 1) - 1
            point, trust = (number, end - self._starts[number]), self._truth[number].trust
            extent = extent._replace(end=point, closes=end in self._boundaries, trust=max(extent.trust, trust))
        return extent
